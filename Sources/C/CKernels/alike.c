// Which pixels equal their neighbours.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

enum { HALF_WORD_PIXELS = 32 };

AVX2 static inline __m256i equal(const uint32_t *row, const uint32_t *others, int vector) {
    return _mm256_cmpeq_epi32(load(row + vector * VECTOR_PIXELS), load(others + vector * VECTOR_PIXELS));
}

// A bit for each of 32 pixels. Packing deals the results out in fours, which the permutation puts back in order.
AVX2 static inline uint32_t equal_bits(const uint32_t *row, const uint32_t *others) {
    __m256i first = _mm256_packs_epi32(equal(row, others, 0), equal(row, others, 1));
    __m256i second = _mm256_packs_epi32(equal(row, others, 2), equal(row, others, 3));
    __m256i order = _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7);
    return (uint32_t)_mm256_movemask_epi8(_mm256_permutevar8x32_epi32(_mm256_packs_epi16(first, second), order));
}

AVX2 static inline uint64_t equal_word(const uint32_t *row, const uint32_t *others) {
    return equal_bits(row, others) | (uint64_t)equal_bits(row + HALF_WORD_PIXELS, others + HALF_WORD_PIXELS) << 32;
}

AVX2 ptrdiff_t cp_mark_alike(cp_marks *marks, const uint32_t *row, const uint32_t *above, ptrdiff_t words) {
    const ptrdiff_t count = words * 2 * HALF_WORD_PIXELS;
    for (ptrdiff_t x = 0; x < count; x += 2 * HALF_WORD_PIXELS) {
        *marks++ = (cp_marks){
            .left = equal_word(row + x, row + x - 1),
            .above = equal_word(row + x, above + x),
            .above_right = equal_word(row + x, above + x + 1),
        };
    }
    return count;
}

#endif
