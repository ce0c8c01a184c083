// The styles, scripts and bodies of the gallery and the report, compiled in.
#include "assets.h"

#include <string.h>

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char gallery_css[] = {
#embed "web/gallery.css"
};
static const unsigned char gallery_html[] = {
#embed "web/gallery.html"
};
static const unsigned char gallery_js[] = {
#embed "web/gallery.js"
};
static const unsigned char list_js[] = {
#embed "web/list.js"
};
static const unsigned char page_css[] = {
#embed "web/page.css"
};
static const unsigned char page_js[] = {
#embed "web/page.js"
};
static const unsigned char report_css[] = {
#embed "web/report.css"
};
static const unsigned char report_html[] = {
#embed "web/report.html"
};
static const unsigned char report_js[] = {
#embed "web/report.js"
};
static const unsigned char viewer_js[] = {
#embed "web/viewer.js"
};

#define ASSET(path, name) if (strcmp(wanted, path) == 0) return (cp_asset){name, sizeof name}
cp_asset cp_asset_named(const char *wanted) {
    ASSET("gallery.css", gallery_css);
    ASSET("gallery.html", gallery_html);
    ASSET("gallery.js", gallery_js);
    ASSET("list.js", list_js);
    ASSET("page.css", page_css);
    ASSET("page.js", page_js);
    ASSET("report.css", report_css);
    ASSET("report.html", report_html);
    ASSET("report.js", report_js);
    ASSET("viewer.js", viewer_js);
    return (cp_asset){NULL, 0};
}
