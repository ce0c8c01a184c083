// The styles, scripts and bodies of the gallery and the report, compiled in.
#include "assets.h"

#include <string.h>

#pragma clang diagnostic ignored "-Wc23-extensions"

static const struct {
    const char *name;
    const unsigned char *text;
} assets[] = {
    {"gallery.css", (const unsigned char[]){
#embed "web/gallery.css" suffix(, 0)
    }},
    {"gallery.html", (const unsigned char[]){
#embed "web/gallery.html" suffix(, 0)
    }},
    {"gallery.js", (const unsigned char[]){
#embed "web/gallery.js" suffix(, 0)
    }},
    {"list.js", (const unsigned char[]){
#embed "web/list.js" suffix(, 0)
    }},
    {"page.css", (const unsigned char[]){
#embed "web/page.css" suffix(, 0)
    }},
    {"page.js", (const unsigned char[]){
#embed "web/page.js" suffix(, 0)
    }},
    {"report.css", (const unsigned char[]){
#embed "web/report.css" suffix(, 0)
    }},
    {"report.html", (const unsigned char[]){
#embed "web/report.html" suffix(, 0)
    }},
    {"report.js", (const unsigned char[]){
#embed "web/report.js" suffix(, 0)
    }},
    {"viewer.js", (const unsigned char[]){
#embed "web/viewer.js" suffix(, 0)
    }},
};

const char *cp_asset_named(const char *name) {
    for (size_t i = 0; i < sizeof assets / sizeof *assets; i++) {
        if (strcmp(name, assets[i].name) == 0) return (const char *)assets[i].text;
    }
    return "";
}
