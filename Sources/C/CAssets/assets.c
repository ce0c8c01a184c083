// Files compiled into the program. The starters that `init` writes are the examples in fixtures/.
#include "assets.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char web_gallery_css[] = {
#embed "web/gallery.css"
};
static const unsigned char web_gallery_html[] = {
#embed "web/gallery.html"
};
static const unsigned char web_gallery_js[] = {
#embed "web/gallery.js"
};
static const unsigned char web_list_js[] = {
#embed "web/list.js"
};
static const unsigned char web_page_css[] = {
#embed "web/page.css"
};
static const unsigned char web_page_js[] = {
#embed "web/page.js"
};
static const unsigned char web_report_css[] = {
#embed "web/report.css"
};
static const unsigned char web_report_html[] = {
#embed "web/report.html"
};
static const unsigned char web_report_js[] = {
#embed "web/report.js"
};
static const unsigned char web_viewer_js[] = {
#embed "web/viewer.js"
};
static const unsigned char collage_birthday_json[] = {
#embed "../../../fixtures/collage/birthday.json"
};
static const unsigned char collage_coffee_json[] = {
#embed "../../../fixtures/collage/coffee.json"
};
static const unsigned char collage_photos_cat_jpg[] = {
#embed "../../../fixtures/collage/photos/cat.jpg"
};
static const unsigned char collage_photos_coffee_jpg[] = {
#embed "../../../fixtures/collage/photos/coffee.jpg"
};
static const unsigned char game_art_svg[] = {
#embed "../../../fixtures/game/art.svg"
};
static const unsigned char game_back_json[] = {
#embed "../../../fixtures/game/back.json"
};
static const unsigned char game_card_json[] = {
#embed "../../../fixtures/game/card.json"
};
static const unsigned char game_cards_csv[] = {
#embed "../../../fixtures/game/cards.csv"
};
static const unsigned char game_icons_svg[] = {
#embed "../../../fixtures/game/icons.svg"
};
static const unsigned char game_theme_json[] = {
#embed "../../../fixtures/game/theme.json"
};
static const unsigned char playing_cards_art_svg[] = {
#embed "../../../fixtures/playing-cards/art.svg"
};
static const unsigned char playing_cards_back_json[] = {
#embed "../../../fixtures/playing-cards/back.json"
};
static const unsigned char playing_cards_card_json[] = {
#embed "../../../fixtures/playing-cards/card.json"
};
static const unsigned char playing_cards_cards_csv[] = {
#embed "../../../fixtures/playing-cards/cards.csv"
};
static const unsigned char social_card_json[] = {
#embed "../../../fixtures/social/card.json"
};
static const unsigned char social_posts_csv[] = {
#embed "../../../fixtures/social/posts.csv"
};
static const unsigned char flashcards_words_json[] = {
#embed "../../../fixtures/flashcards/words.json"
};

#define ASSET(path, name) {path, name, sizeof name}
static const cp_asset assets[] = {
    ASSET("web/gallery.css", web_gallery_css),
    ASSET("web/gallery.html", web_gallery_html),
    ASSET("web/gallery.js", web_gallery_js),
    ASSET("web/list.js", web_list_js),
    ASSET("web/page.css", web_page_css),
    ASSET("web/page.js", web_page_js),
    ASSET("web/report.css", web_report_css),
    ASSET("web/report.html", web_report_html),
    ASSET("web/report.js", web_report_js),
    ASSET("web/viewer.js", web_viewer_js),
    ASSET("collage/birthday.json", collage_birthday_json),
    ASSET("collage/coffee.json", collage_coffee_json),
    ASSET("collage/photos/cat.jpg", collage_photos_cat_jpg),
    ASSET("collage/photos/coffee.jpg", collage_photos_coffee_jpg),
    ASSET("game/art.svg", game_art_svg),
    ASSET("game/back.json", game_back_json),
    ASSET("game/card.json", game_card_json),
    ASSET("game/cards.csv", game_cards_csv),
    ASSET("game/icons.svg", game_icons_svg),
    ASSET("game/theme.json", game_theme_json),
    ASSET("playing-cards/art.svg", playing_cards_art_svg),
    ASSET("playing-cards/back.json", playing_cards_back_json),
    ASSET("playing-cards/card.json", playing_cards_card_json),
    ASSET("playing-cards/cards.csv", playing_cards_cards_csv),
    ASSET("social/card.json", social_card_json),
    ASSET("social/posts.csv", social_posts_csv),
    ASSET("flashcards/words.json", flashcards_words_json),
};

size_t cp_asset_count(void) { return sizeof assets / sizeof *assets; }
cp_asset cp_asset_at(size_t index) { return assets[index]; }
