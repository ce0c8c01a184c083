// What the kernels share. A vector is two halves of 128 bits, and most instructions treat each half on its own.
#pragma once
#include <immintrin.h>
#include <stdint.h>

// Only marked functions use AVX2, so the program still starts on a processor without it.
#define AVX2 __attribute__((target("avx2,bmi,popcnt")))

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

// Each 16-bit product over 255, rounded, as (product + 128) × 257 / 65536.
AVX2 static inline __m256i over_255(__m256i products) {
    return _mm256_mulhi_epu16(_mm256_add_epi16(products, _mm256_set1_epi16(128)), _mm256_set1_epi16(257));
}

// Each byte of `pixels` times the same byte of `amounts`, over 255, rounded.
AVX2 static inline __m256i scale(__m256i pixels, __m256i amounts) {
    const __m256i zero = _mm256_setzero_si256();
    __m256i low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(pixels, zero), _mm256_unpacklo_epi8(amounts, zero));
    __m256i high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(pixels, zero), _mm256_unpackhi_epi8(amounts, zero));
    return _mm256_packus_epi16(over_255(low), over_255(high));
}
