// The two passes of the filter that shrinks pictures. Taps are taken in pairs, since one instruction weighs and adds
// two. Eight pixels' sums take four vectors: sum n has pixel n in its low half and pixel n + 4 in its high one.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

enum {
    WEIGHT_BITS = 14,
    // Starting a sum from a half makes the final shift round.
    HALF = 1 << (WEIGHT_BITS - 1),
    SUMS = 4,
};

// Two neighbouring weights, in every 32 bits.
AVX2 static inline __m256i weight_pair(const int16_t *weights) {
    return _mm256_broadcastd_epi32(_mm_loadu_si32(weights));
}

AVX2 static inline void start_sums(__m256i sums[SUMS]) {
    for (int i = 0; i < SUMS; i++) {
        sums[i] = _mm256_set1_epi32(HALF);
    }
}

// `channels` holds each channel of two taps side by side, in 16 bits each.
AVX2 static inline __m256i add_taps(__m256i sum, __m256i channels, __m256i weights) {
    return _mm256_add_epi32(sum, _mm256_madd_epi16(channels, weights));
}

// Two sums as 16-bit channels, without their fractions.
AVX2 static inline __m256i narrow(__m256i first, __m256i second) {
    return _mm256_packs_epi32(_mm256_srai_epi32(first, WEIGHT_BITS), _mm256_srai_epi32(second, WEIGHT_BITS));
}

// Eight pixels, with each channel kept within a byte.
AVX2 static inline __m256i pixels_of(const __m256i sums[SUMS]) {
    return _mm256_packus_epi16(narrow(sums[0], sums[1]), narrow(sums[2], sums[3]));
}

AVX2 ptrdiff_t cp_mix_rows(uint32_t *out, ptrdiff_t count, const uint32_t *rows, ptrdiff_t stride,
                           const int16_t *weights, ptrdiff_t taps) {
    const __m256i zero = _mm256_setzero_si256();

    ptrdiff_t done = 0;
    for (; done + VECTOR_PIXELS <= count; done += VECTOR_PIXELS) {
        // The next call will want the row after these, which is seldom in the cache.
        __builtin_prefetch(rows + (taps + 1) * stride + done);
        __builtin_prefetch(rows + taps * stride + done);
        __m256i sums[SUMS];
        start_sums(sums);
        for (ptrdiff_t tap = 0; tap < taps; tap += 2) {
            // An odd last row is paired with itself; the weight after the last is 0.
            __m256i upper = load(rows + tap * stride + done);
            __m256i lower = tap + 1 < taps ? load(rows + (tap + 1) * stride + done) : upper;
            __m256i first_two = _mm256_unpacklo_epi8(upper, lower);
            __m256i last_two = _mm256_unpackhi_epi8(upper, lower);

            __m256i pair = weight_pair(weights + tap);
            sums[0] = add_taps(sums[0], _mm256_unpacklo_epi8(first_two, zero), pair);
            sums[1] = add_taps(sums[1], _mm256_unpackhi_epi8(first_two, zero), pair);
            sums[2] = add_taps(sums[2], _mm256_unpacklo_epi8(last_two, zero), pair);
            sums[3] = add_taps(sums[3], _mm256_unpackhi_epi8(last_two, zero), pair);
        }
        store(out + done, pixels_of(sums));
    }
    return done;
}

// Two neighbouring pixels in each half, as `add_taps` takes them.
AVX2 static inline __m256i load_taps(const uint32_t *low, const uint32_t *high) {
    const __m256i by_channel = BOTH_HALVES(0, ZERO, 4, ZERO, 1, ZERO, 5, ZERO, 2, ZERO, 6, ZERO, 3, ZERO, 7, ZERO);
    __m256i both = _mm256_loadu2_m128i((const __m128i *)high, (const __m128i *)low);
    // Told nothing of where they came from, the compiler loads each half whole, which is quicker than loading less.
    __asm__("" : "+x"(both));
    return _mm256_shuffle_epi8(both, by_channel);
}

AVX2 ptrdiff_t cp_mix_columns(uint32_t *out, ptrdiff_t count, const uint32_t *row, const int32_t *starts,
                              const int16_t *weights, ptrdiff_t taps) {
    ptrdiff_t done = 0;
    for (; done + VECTOR_PIXELS <= count; done += VECTOR_PIXELS) {
        __m256i sums[SUMS];
        start_sums(sums);
        const int32_t *at = starts + done;
        for (const uint32_t *pixels = row; pixels < row + taps; pixels += 2) {
            __m256i pairs = _mm256_loadu_si256((const __m256i *)weights);
            weights += 2 * VECTOR_PIXELS;
            sums[0] = add_taps(sums[0], load_taps(pixels + at[0], pixels + at[4]), _mm256_shuffle_epi32(pairs, 0x00));
            sums[1] = add_taps(sums[1], load_taps(pixels + at[1], pixels + at[5]), _mm256_shuffle_epi32(pairs, 0x55));
            sums[2] = add_taps(sums[2], load_taps(pixels + at[2], pixels + at[6]), _mm256_shuffle_epi32(pairs, 0xAA));
            sums[3] = add_taps(sums[3], load_taps(pixels + at[3], pixels + at[7]), _mm256_shuffle_epi32(pairs, 0xFF));
        }
        // Negative weights can leave a colour above its alpha, which no premultiplied pixel may be.
        __m256i pixels = pixels_of(sums);
        store(out + done, _mm256_min_epu8(pixels, alphas(pixels)));
    }
    return done;
}

#endif
