// PNG's row filters, which store each byte as its difference from a prediction.
#include "kernels.h"

#if defined(__x86_64__)
#include <string.h>

#include "avx2.h"

enum {
    RGB_SIZE = 3,
    RGBA_SIZE = 4,
    BATCH_VECTORS = 32,
    BATCH_PIXELS = BATCH_VECTORS * VECTOR_PIXELS,
};

// The filter types of the PNG specification, section 9.2.
enum {
    FILTER_NONE = 0,
    FILTER_SUB = 1,
    FILTER_UP = 2,
    FILTER_AVERAGE = 3,
    FILTER_PAETH = 4,
};

// How far apart each two bytes are. One of the two differences stops at 0.
AVX2 static inline __m256i distance(__m256i a, __m256i b) {
    return _mm256_or_si256(_mm256_subs_epu8(a, b), _mm256_subs_epu8(b, a));
}

// All ones in each byte where `a` is no more than `b`.
AVX2 static inline __m256i is_at_most(__m256i a, __m256i b) {
    return _mm256_cmpeq_epi8(_mm256_min_epu8(a, b), a);
}

// The instruction rounds up and PNG rounds down, so 1 comes off where the sum is odd.
AVX2 static inline __m256i average(__m256i left, __m256i above) {
    __m256i is_odd = _mm256_and_si256(_mm256_xor_si256(left, above), _mm256_set1_epi8(1));
    return _mm256_sub_epi8(_mm256_avg_epu8(left, above), is_odd);
}

// Whichever neighbour is nearest to left + above - corner, with ties going in that order (section 9.4).
AVX2 static inline __m256i paeth(__m256i left, __m256i above, __m256i corner) {
    const __m256i zero = _mm256_setzero_si256();
    __m256i left_error = distance(above, corner);
    __m256i above_error = distance(left, corner);

    // When both others lie on the same side of the corner, its error is the sum of theirs and it cannot win.
    __m256i is_left_low = _mm256_cmpeq_epi8(_mm256_subs_epu8(left, corner), zero);
    __m256i is_above_low = _mm256_cmpeq_epi8(_mm256_subs_epu8(above, corner), zero);
    __m256i is_same_side = _mm256_cmpeq_epi8(is_left_low, is_above_low);
    __m256i corner_error = _mm256_or_si256(is_same_side, distance(left_error, above_error));

    __m256i other = _mm256_blendv_epi8(corner, above, is_at_most(above_error, corner_error));
    __m256i other_error = _mm256_min_epu8(above_error, corner_error);
    return _mm256_blendv_epi8(other, left, is_at_most(left_error, other_error));
}

// The predictions for the eight pixels at `row`.
AVX2 static inline __m256i predict(const uint32_t *row, const uint32_t *above, int filter) {
    switch (filter) {
    case FILTER_SUB: return load(row - 1);
    case FILTER_UP: return load(above);
    case FILTER_AVERAGE: return average(load(row - 1), load(above));
    case FILTER_PAETH: return paeth(load(row - 1), load(above), load(above - 1));
    default: return _mm256_setzero_si256();
    }
}

static inline int pixel_size(bool alpha) {
    return alpha ? RGBA_SIZE : RGB_SIZE;
}

// In each half: red, green and blue of four pixels, and then four zeros.
AVX2 static inline __m256i without_alpha(__m256i pixels) {
    return _mm256_shuffle_epi8(pixels, BOTH_HALVES(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, ZERO, ZERO, ZERO, ZERO));
}

AVX2 static inline void store_without_alpha(uint8_t *out, __m256i pixels) {
    __m256i halves = without_alpha(pixels);
    // The second half overwrites the zeros that end the first.
    _mm_storeu_si128((__m128i *)out, _mm256_castsi256_si128(halves));
    _mm_storeu_si128((__m128i *)(out + VECTOR_PIXELS / 2 * RGB_SIZE), _mm256_extracti128_si256(halves, 1));
}

AVX2 static inline void filter_vector(uint8_t *out, const uint32_t *row, const uint32_t *above, int filter,
                                      bool alpha) {
    __m256i differences = _mm256_sub_epi8(load(row), predict(row, above, filter));
    if (alpha) {
        store(out, differences);
    } else {
        store_without_alpha(out, differences);
    }
}

// A bit for each of up to 32 vectors in which a pixel, or the one before them, differs from the pixel above it.
AVX2 static inline uint32_t changed_vectors(const uint32_t *row, const uint32_t *above, int count) {
    // A bit for each pixel that is the same, so the highest bit of a byte tells of a vector's last.
    uint8_t same[1 + BATCH_VECTORS] = {0};
    same[0] = row[-1] == above[-1] ? UINT8_MAX : 0;
    for (int vector = 0; vector < count; vector++) {
        __m256i equal = _mm256_cmpeq_epi32(load(row + vector * VECTOR_PIXELS), load(above + vector * VECTOR_PIXELS));
        same[1 + vector] = (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(equal));
    }

    __m256i before = _mm256_loadu_si256((const __m256i *)same);
    __m256i these = _mm256_loadu_si256((const __m256i *)(same + 1));
    uint32_t unchanged = (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(these, _mm256_set1_epi8(-1)) & before);
    return ~unchanged & UINT32_MAX >> (BATCH_VECTORS - count);
}

// A guess at whether all of `count` pixels differ from those above them, as in a photo.
static inline bool seems_busy(const uint32_t *row, const uint32_t *above, int count) {
    const int probes = 4;
    int changed = 0;
    for (int probe = 0; probe < probes; probe++) {
        int x = (count - 1) * probe / (probes - 1);
        changed += row[x] != above[x];
    }
    return changed >= probes / 2;
}

// Up to 32 vectors of a row. Where nothing changes down the columns, as in most of a card, the differences are zeros.
// Going through set bits passes over those parts with no branch to mispredict.
AVX2 static inline void paeth_batch(uint8_t *out, int count, const uint32_t *row, const uint32_t *above, bool alpha) {
    if (seems_busy(row, above, count)) {
        for (int x = 0; x < count; x += VECTOR_PIXELS) {
            filter_vector(out + x * pixel_size(alpha), row + x, above + x, FILTER_PAETH, alpha);
        }
        return;
    }

    uint32_t changed = changed_vectors(row, above, count / VECTOR_PIXELS);
    memset(out, 0, count * pixel_size(alpha));
    for (; changed != 0; changed &= changed - 1) {
        int x = __builtin_ctz(changed) * VECTOR_PIXELS;
        filter_vector(out + x * pixel_size(alpha), row + x, above + x, FILTER_PAETH, alpha);
    }
}

AVX2 ptrdiff_t cp_filter(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, int filter,
                         bool alpha) {
    const ptrdiff_t end = count - count % VECTOR_PIXELS;
    if (filter == FILTER_PAETH) {
        for (ptrdiff_t x = 0; x < end; x += BATCH_PIXELS) {
            int pixels = end - x < BATCH_PIXELS ? (int)(end - x) : BATCH_PIXELS;
            paeth_batch(out + x * pixel_size(alpha), pixels, row + x, above + x, alpha);
        }
        return end;
    }
    for (ptrdiff_t x = 0; x < end; x += VECTOR_PIXELS) {
        filter_vector(out + x * pixel_size(alpha), row + x, above + x, filter, alpha);
    }
    return end;
}

#endif
