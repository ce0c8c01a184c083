#include "text_encodings.h"

#include <unicode/ucnv.h>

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
