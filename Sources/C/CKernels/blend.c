// Premultiplied pixels laid over others.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

enum {
    BATCH_PIXELS = 64 * VECTOR_PIXELS,
    MASKS_IN_VECTOR = sizeof(__m256i) / VECTOR_PIXELS,
};

// Each of eight bytes, in all four bytes of a pixel.
AVX2 static inline __m256i spread(__m128i covers) {
    const int alpha_shift = 24;
    return alphas(_mm256_slli_epi32(_mm256_cvtepu8_epi32(covers), alpha_shift));
}

AVX2 static inline __m256i source_at(const uint32_t *source, ptrdiff_t step, ptrdiff_t x) {
    return step ? load(source + x) : _mm256_set1_epi32((int)*source);
}

AVX2 static inline void lay_over(uint32_t *out, __m256i top) {
    // Flipping a byte's bits takes it from 255.
    __m256i transparency = _mm256_xor_si256(alphas(top), _mm256_set1_epi8(-1));
    store(out, _mm256_add_epi32(top, scale(load(out), transparency)));
}

// A bit for each of up to 64 vectors that may have some cover.
AVX2 static inline uint64_t covered_vectors(const uint8_t *mask, int count) {
    uint64_t covered = 0;
    int vector = 0;
    for (; vector + MASKS_IN_VECTOR <= count; vector += MASKS_IN_VECTOR) {
        __m256i covers = _mm256_loadu_si256((const __m256i *)(mask + vector * VECTOR_PIXELS));
        int clear = _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(covers, _mm256_setzero_si256())));
        covered |= (uint64_t)(clear ^ ((1 << MASKS_IN_VECTOR) - 1)) << vector;
    }
    // The last few are not worth a look.
    for (; vector < count; vector++) covered |= (uint64_t)1 << vector;
    return covered;
}

AVX2 ptrdiff_t cp_blend(uint32_t *out, ptrdiff_t count, const uint32_t *source, ptrdiff_t step, const uint8_t *mask) {
    const ptrdiff_t end = count - count % VECTOR_PIXELS;
    if (!mask) {
        for (ptrdiff_t x = 0; x < end; x += VECTOR_PIXELS) lay_over(out + x, source_at(source, step, x));
        return end;
    }

    // Going through set bits passes over the gaps in a text with no branch to mispredict.
    for (ptrdiff_t start = 0; start < end; start += BATCH_PIXELS) {
        int pixels = end - start < BATCH_PIXELS ? (int)(end - start) : BATCH_PIXELS;
        for (uint64_t left = covered_vectors(mask + start, pixels / VECTOR_PIXELS); left != 0; left &= left - 1) {
            ptrdiff_t x = start + __builtin_ctzll(left) * VECTOR_PIXELS;
            __m128i covers = _mm_loadl_epi64((const __m128i *)(mask + x));
            lay_over(out + x, scale(source_at(source, step, x), spread(covers)));
        }
    }
    return end;
}

#endif
