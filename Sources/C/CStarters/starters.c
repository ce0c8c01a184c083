// The starters that `cardpress init` writes, compiled into the command. They are the examples in fixtures/.
#include "starters.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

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
static const unsigned char spells_card_json[] = {
#embed "../../../fixtures/spells/card.json"
};
static const unsigned char spells_spells_yaml[] = {
#embed "../../../fixtures/spells/spells.yaml"
};
static const unsigned char flashcards_words_json[] = {
#embed "../../../fixtures/flashcards/words.json"
};

#define FILE_AT(path, name) {path, name, sizeof name}
static const cp_starter_file files[] = {
    FILE_AT("collage/birthday.json", collage_birthday_json),
    FILE_AT("collage/coffee.json", collage_coffee_json),
    FILE_AT("collage/photos/cat.jpg", collage_photos_cat_jpg),
    FILE_AT("collage/photos/coffee.jpg", collage_photos_coffee_jpg),
    FILE_AT("game/art.svg", game_art_svg),
    FILE_AT("game/back.json", game_back_json),
    FILE_AT("game/card.json", game_card_json),
    FILE_AT("game/cards.csv", game_cards_csv),
    FILE_AT("game/icons.svg", game_icons_svg),
    FILE_AT("game/theme.json", game_theme_json),
    FILE_AT("playing-cards/art.svg", playing_cards_art_svg),
    FILE_AT("playing-cards/back.json", playing_cards_back_json),
    FILE_AT("playing-cards/card.json", playing_cards_card_json),
    FILE_AT("playing-cards/cards.csv", playing_cards_cards_csv),
    FILE_AT("social/card.json", social_card_json),
    FILE_AT("social/posts.csv", social_posts_csv),
    FILE_AT("spells/card.json", spells_card_json),
    FILE_AT("spells/spells.yaml", spells_spells_yaml),
    FILE_AT("flashcards/words.json", flashcards_words_json),
};

size_t cp_starter_file_count(void) { return sizeof files / sizeof *files; }
cp_starter_file cp_starter_file_at(size_t index) { return files[index]; }
