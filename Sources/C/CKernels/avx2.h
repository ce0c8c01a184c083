// What the kernels share. A vector is two halves of 128 bits, and most instructions treat each half on its own.
#pragma once
#include <immintrin.h>
#include <stdint.h>

// Only marked functions use AVX2, so the program still starts on a processor without it.
#define AVX2 __attribute__((target("avx2")))

// A pattern for a byte shuffle, the same in both halves. Each entry is the byte to take, or ZERO.
#define BOTH_HALVES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

enum {
    VECTOR_PIXELS = 8,
    ZERO = -1,
};

// Masks that blend some quarters of a vector into another.
enum {
    SECOND_QUARTER = 0x0C,
    FOURTH_QUARTER = 0xC0,
    HIGH_HALF = 0xF0,
};

AVX2 static inline __m256i load(const uint32_t *pixels) {
    return _mm256_loadu_si256((const __m256i *)pixels);
}

AVX2 static inline void store(void *out, __m256i vector) {
    _mm256_storeu_si256((__m256i *)out, vector);
}

// Two neighbouring pixels, in every quarter.
AVX2 static inline __m256i load_pair(const uint32_t *pixels) {
    return _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)pixels));
}

// Each pixel's alpha, in all four of its bytes.
AVX2 static inline __m256i alphas(__m256i pixels) {
    return _mm256_shuffle_epi8(pixels, BOTH_HALVES(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15));
}
