// The bundled fonts, compiled in so that nothing depends on a resource folder.
#include "fonts.h"

#pragma clang diagnostic ignored "-Wc23-extensions"

static const unsigned char Cabin_Bold[] = {
#embed "Cabin-Bold.otf"
};
static const unsigned char Cabin_BoldItalic[] = {
#embed "Cabin-BoldItalic.otf"
};
static const unsigned char Cabin_Italic[] = {
#embed "Cabin-Italic.otf"
};
static const unsigned char Cabin_Regular[] = {
#embed "Cabin-Regular.otf"
};
static const unsigned char ComicNeue_Bold[] = {
#embed "ComicNeue-Bold.otf"
};
static const unsigned char ComicNeue_BoldItalic[] = {
#embed "ComicNeue-BoldItalic.otf"
};
static const unsigned char ComicNeue_Italic[] = {
#embed "ComicNeue-Italic.otf"
};
static const unsigned char ComicNeue_Regular[] = {
#embed "ComicNeue-Regular.otf"
};
static const unsigned char CourierPrime_Bold[] = {
#embed "CourierPrime-Bold.otf"
};
static const unsigned char CourierPrime_BoldItalic[] = {
#embed "CourierPrime-BoldItalic.otf"
};
static const unsigned char CourierPrime_Italic[] = {
#embed "CourierPrime-Italic.otf"
};
static const unsigned char CourierPrime_Regular[] = {
#embed "CourierPrime-Regular.otf"
};
static const unsigned char DancingScript_Bold[] = {
#embed "DancingScript-Bold.otf"
};
static const unsigned char DancingScript_Regular[] = {
#embed "DancingScript-Regular.otf"
};
static const unsigned char Inter_Bold[] = {
#embed "Inter-Bold.otf"
};
static const unsigned char Inter_BoldItalic[] = {
#embed "Inter-BoldItalic.otf"
};
static const unsigned char Inter_Italic[] = {
#embed "Inter-Italic.otf"
};
static const unsigned char Inter_Regular[] = {
#embed "Inter-Regular.otf"
};
static const unsigned char NotoColorEmoji_Regular[] = {
#embed "NotoColorEmoji.ttf"
};
static const unsigned char NotoSansArabic_Bold[] = {
#embed "NotoSansArabic-Bold.ttf"
};
static const unsigned char NotoSansArabic_Regular[] = {
#embed "NotoSansArabic-Regular.ttf"
};
static const unsigned char NotoSansDevanagari_Bold[] = {
#embed "NotoSansDevanagari-Bold.ttf"
};
static const unsigned char NotoSansDevanagari_Regular[] = {
#embed "NotoSansDevanagari-Regular.ttf"
};
static const unsigned char NotoSansHebrew_Bold[] = {
#embed "NotoSansHebrew-Bold.ttf"
};
static const unsigned char NotoSansHebrew_Regular[] = {
#embed "NotoSansHebrew-Regular.ttf"
};
static const unsigned char NotoSansMath_Regular[] = {
#embed "NotoSansMath-Regular.ttf"
};
static const unsigned char NotoSansSymbols_Regular[] = {
#embed "NotoSansSymbols-Regular.ttf"
};
static const unsigned char NotoSansSymbols2_Regular[] = {
#embed "NotoSansSymbols2-Regular.ttf"
};
static const unsigned char NotoSansThai_Bold[] = {
#embed "NotoSansThai-Bold.ttf"
};
static const unsigned char NotoSansThai_Regular[] = {
#embed "NotoSansThai-Regular.ttf"
};
static const unsigned char NotoSerif_Bold[] = {
#embed "NotoSerif-Bold.ttf"
};
static const unsigned char NotoSerif_BoldItalic[] = {
#embed "NotoSerif-BoldItalic.ttf"
};
static const unsigned char NotoSerif_Italic[] = {
#embed "NotoSerif-Italic.ttf"
};
static const unsigned char NotoSerif_Regular[] = {
#embed "NotoSerif-Regular.ttf"
};

#define FONT(name) {#name, name, sizeof name}
static const cp_font fonts[] = {
    FONT(Cabin_Bold),
    FONT(Cabin_BoldItalic),
    FONT(Cabin_Italic),
    FONT(Cabin_Regular),
    FONT(ComicNeue_Bold),
    FONT(ComicNeue_BoldItalic),
    FONT(ComicNeue_Italic),
    FONT(ComicNeue_Regular),
    FONT(CourierPrime_Bold),
    FONT(CourierPrime_BoldItalic),
    FONT(CourierPrime_Italic),
    FONT(CourierPrime_Regular),
    FONT(DancingScript_Bold),
    FONT(DancingScript_Regular),
    FONT(Inter_Bold),
    FONT(Inter_BoldItalic),
    FONT(Inter_Italic),
    FONT(Inter_Regular),
    FONT(NotoColorEmoji_Regular),
    FONT(NotoSansArabic_Bold),
    FONT(NotoSansArabic_Regular),
    FONT(NotoSansDevanagari_Bold),
    FONT(NotoSansDevanagari_Regular),
    FONT(NotoSansHebrew_Bold),
    FONT(NotoSansHebrew_Regular),
    FONT(NotoSansMath_Regular),
    FONT(NotoSansSymbols_Regular),
    FONT(NotoSansSymbols2_Regular),
    FONT(NotoSansThai_Bold),
    FONT(NotoSansThai_Regular),
    FONT(NotoSerif_Bold),
    FONT(NotoSerif_BoldItalic),
    FONT(NotoSerif_Italic),
    FONT(NotoSerif_Regular),
};

size_t cp_font_count(void) { return sizeof fonts / sizeof *fonts; }
cp_font cp_font_at(size_t index) { return fonts[index]; }

static const unsigned char english_patterns[] = {
#embed "hyph_en_US.dic"
};

cp_font cp_english_patterns(void) { return (cp_font){"en_US", english_patterns, sizeof english_patterns}; }
