// Which pixels equal their neighbours.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

AVX2 static inline uint8_t equal_bits(__m256i pixels, const uint32_t *others) {
    return (uint8_t)_mm256_movemask_ps(_mm256_castsi256_ps(_mm256_cmpeq_epi32(pixels, load(others))));
}

AVX2 ptrdiff_t cp_mark_alike(uint8_t *marks, ptrdiff_t stride, const uint32_t *row, const uint32_t *above,
                             ptrdiff_t vectors) {
    for (ptrdiff_t vector = 0; vector < vectors; vector++, row += VECTOR_PIXELS, above += VECTOR_PIXELS) {
        __m256i pixels = load(row);
        marks[vector] = equal_bits(pixels, above + 1);
        marks[stride + vector] = equal_bits(pixels, above - 1);
        marks[2 * stride + vector] = equal_bits(pixels, above);
        marks[3 * stride + vector] = equal_bits(pixels, row - 1);
    }
    return vectors * VECTOR_PIXELS;
}

#endif
