#include "text_encodings.h"

#include <string.h>
#include <unicode/ucnv.h>

/// The length of a sample as UTF-8, or INT32_MAX when it holds U+0000, as binary files do. Text may end with one.
static int32_t utf8_length(const char *encoding, const char *in, int32_t count) {
    UErrorCode status = U_ZERO_ERROR;
    char text[2 * ICU_SAMPLE_BYTES];
    int32_t length = ucnv_convert("UTF-8", encoding, text, sizeof text, in, count, &status);
    return U_SUCCESS(status) && (int32_t)strlen(text) + 1 >= length ? length : INT32_MAX;
}

/// Bytes that are wrongly taken for UTF-16 come to three bytes of UTF-8 a character, while the separators, digits
/// and line breaks of a table or of JSON come to one. So the right reading is shorter, at under 2.75.
///
/// ucsdet is not used: it judges by the first 15 characters, so a long Cyrillic or CJK header defeats it, and
/// loading its library would add up to a millisecond to every run.
static const char *unmarked_utf16(const char *in, int32_t count) {
    int32_t little = utf8_length("UTF-16LE", in, count);
    int32_t big = utf8_length("UTF-16BE", in, count);
    double limit = 2.75 * count / sizeof(UChar);
    if (little >= limit && big >= limit) return NULL;
    return little < big ? "UTF-16LE" : "UTF-16BE";
}

icu_detected_encoding icu_detect_encoding(const void *in, int32_t count) {
    UErrorCode status = U_ZERO_ERROR;
    const char *marked = ucnv_detectUnicodeSignature(in, count, NULL, &status);
    if (marked || count == 0 || !memchr(in, 0, count)) return (icu_detected_encoding){marked, marked != NULL};
    return (icu_detected_encoding){unmarked_utf16(in, count), false};
}

bool icu_knows_encoding(const char *encoding) {
    UErrorCode status = U_ZERO_ERROR;
    ucnv_close(ucnv_open(encoding, &status));
    return U_SUCCESS(status);
}

int32_t icu_to_utf8(const char *encoding, const void *in, int32_t count, void *out, int32_t room) {
    UErrorCode status = U_ZERO_ERROR;
    UConverter *converter = ucnv_open(encoding, &status);
    if (U_FAILURE(status)) return -1;
    ucnv_setToUCallBack(converter, UCNV_TO_U_CALLBACK_STOP, NULL, NULL, NULL, &status);
    int32_t length = ucnv_toAlgorithmic(UCNV_UTF8, converter, out, room, in, count, &status);
    ucnv_close(converter);
    return U_SUCCESS(status) ? length : -1;
}
