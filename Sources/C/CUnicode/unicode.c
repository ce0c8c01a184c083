#include "unicode_shims.h"

#include <unicode/ubidi.h>
#include <unicode/ubrk.h>
#include <unicode/uchar.h>
#include <unicode/ucnv.h>
#include <unicode/uloc.h>
#include <unicode/unorm2.h>
#include <unicode/uscript.h>
#include <unicode/ustring.h>
#include <unicode/utf16.h>
#include <unicode/uversion.h>

void icu_version(uint8_t parts[4]) { u_getVersion(parts); }

void icu_bidi_levels(const uint16_t *text, int32_t count, uint8_t base, uint8_t *levels) {
    UErrorCode status = U_ZERO_ERROR;
    UBiDi *bidi = ubidi_openSized(count, 0, &status);
    ubidi_setPara(bidi, text, count, base, NULL, &status);
    const UBiDiLevel *found = ubidi_getLevels(bidi, &status);
    for (int32_t i = 0; U_SUCCESS(status) && i < count; i++) levels[i] = found[i];
    ubidi_close(bidi);
}

int icu_strong_level(int32_t character) {
    UCharDirection direction = u_charDirection(character);
    if (direction == U_LEFT_TO_RIGHT) return 0;
    return direction == U_RIGHT_TO_LEFT || direction == U_RIGHT_TO_LEFT_ARABIC ? 1 : -1;
}

bool icu_language_is_right_to_left(const char *tag) { return uloc_isRightToLeft(tag); }

void *icu_line_breaker(void) {
    UErrorCode status = U_ZERO_ERROR;
    return ubrk_open(UBRK_LINE, "", NULL, 0, &status);
}

void icu_close_breaker(void *breaker) { ubrk_close(breaker); }

void icu_line_breaks(void *breaker, const uint16_t *text, int32_t count, bool *allowed) {
    UErrorCode status = U_ZERO_ERROR;
    ubrk_setText(breaker, text, count, &status);
    if (U_FAILURE(status)) return;
    for (int32_t at = ubrk_next(breaker); at != UBRK_DONE && at < count; at = ubrk_next(breaker)) allowed[at] = true;
    // The iterator outlives the text, and must not point at it.
    static const UChar nothing[1];
    ubrk_setText(breaker, nothing, 0, &status);
}

uint32_t icu_script_tag(int32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    UScriptCode script = uscript_getScript(character, &status);
    if (U_FAILURE(status) || script <= USCRIPT_INHERITED || script == USCRIPT_UNKNOWN) return 0;
    const char *name = uscript_getShortName(script);
    return name ? (uint32_t)name[0] << 24 | (uint32_t)name[1] << 16 | (uint32_t)name[2] << 8 | (uint32_t)name[3] : 0;
}

bool icu_script_is_cursive(uint32_t tag) {
    UErrorCode status = U_ZERO_ERROR;
    const char name[] = {(char)(tag >> 24), (char)(tag >> 16), (char)(tag >> 8), (char)tag, 0};
    UScriptCode script = (UScriptCode)u_getPropertyValueEnum(UCHAR_SCRIPT, name);
    UChar sample[U16_MAX_LENGTH];
    int32_t count = uscript_getSampleString(script, sample, U16_MAX_LENGTH, &status);
    if (U_FAILURE(status) || count == 0) return false;
    UChar32 letter;
    U16_GET(sample, 0, 0, count, letter);
    int32_t type = u_getIntPropertyValue(letter, UCHAR_JOINING_TYPE);
    return type == U_JT_DUAL_JOINING || type == U_JT_LEFT_JOINING || type == U_JT_RIGHT_JOINING;
}

bool icu_breaks_between_letters(int32_t character) {
    UErrorCode status = U_ZERO_ERROR;
    return uscript_breaksBetweenLetters(uscript_getScript(character, &status));
}

enum { PIECE_BYTES = 16 << 10, PIVOT_UNITS = 1 << 10 };

const char *icu_marked_encoding(const void *in, size_t count) {
    UErrorCode status = U_ZERO_ERROR;
    return ucnv_detectUnicodeSignature(in, count < INT32_MAX ? (int32_t)count : INT32_MAX, NULL, &status);
}

bool icu_knows_encoding(const char *encoding) {
    UErrorCode status = U_ZERO_ERROR;
    ucnv_close(ucnv_open(encoding, &status));
    return U_SUCCESS(status);
}

size_t icu_to_utf8(const char *encoding, const void *in, size_t count, icu_utf8_sink sink, void *context) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *from = ucnv_open(encoding, &status);
    UConverter *to = ucnv_open("UTF-8", &status);
    ucnv_setToUCallBack(from, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);

    const char *start = in, *source = start;
    UChar pivot[PIVOT_UNITS], *pivot_source = pivot, *pivot_target = pivot;
    for (bool has_more = U_SUCCESS(status); has_more; has_more = status == U_BUFFER_OVERFLOW_ERROR) {
        char piece[PIECE_BYTES], *target = piece;
        status = U_ZERO_ERROR;
        ucnv_convertEx(to, from, &target, piece + PIECE_BYTES, &source, start + count, pivot, &pivot_source,
                       &pivot_target, pivot + PIVOT_UNITS, false, true, &status);
        sink(context, (const uint8_t *)piece, target - piece, source - start);
    }

    // ICU stops after the sequence that it could not read.
    char invalid[INT8_MAX];
    int8_t invalid_count = 0;
    if (from && U_FAILURE(status)) {
        status = U_ZERO_ERROR;
        invalid_count = sizeof invalid;
        ucnv_getInvalidChars(from, invalid, &invalid_count, &status);
    }
    ucnv_close(from);
    ucnv_close(to);
    return source - start - invalid_count;
}

int32_t icu_map_text(
    icu_mapping mapping, const char *language, const uint16_t *in, int32_t count, uint16_t *out, int32_t room) {
    UErrorCode status = U_ZERO_ERROR;
    int32_t length = -1;
    switch (mapping) {
    case ICU_UPPER: length = u_strToUpper(out, room, in, count, language, &status); break;
    case ICU_LOWER: length = u_strToLower(out, room, in, count, language, &status); break;
    case ICU_FOLD: length = u_strFoldCase(out, room, in, count, U_FOLD_CASE_DEFAULT, &status); break;
    case ICU_NFC: length = unorm2_normalize(unorm2_getNFCInstance(&status), in, count, out, room, &status); break;
    case ICU_NFD: length = unorm2_normalize(unorm2_getNFDInstance(&status), in, count, out, room, &status); break;
    }
    return U_SUCCESS(status) || status == U_BUFFER_OVERFLOW_ERROR ? length : -1;
}

bool icu_knows_language(const char *code) { return uloc_getISO3Language(code)[0] != 0; }

bool icu_is_caseless_match(const void *first, int32_t firstCount, const void *second, int32_t secondCount) {
    UErrorCode status = U_ZERO_ERROR;
    UChar firstUnits[ICU_LONGEST_MATCHED];
    UChar secondUnits[ICU_LONGEST_MATCHED];
    u_strFromUTF8(firstUnits, ICU_LONGEST_MATCHED, &firstCount, first, firstCount, &status);
    u_strFromUTF8(secondUnits, ICU_LONGEST_MATCHED, &secondCount, second, secondCount, &status);
    int32_t order = unorm_compare(firstUnits, firstCount, secondUnits, secondCount, U_COMPARE_IGNORE_CASE, &status);
    return U_SUCCESS(status) && order == 0;
}
