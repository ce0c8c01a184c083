// Bilinear sampling along a line.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

// Positions are 32.32 fixed point. The top seven bits of the fraction are the weight of the next pixel.
enum {
    FRACTION_BITS = 32,
    WEIGHT_BITS = 7,
    FULL_WEIGHT = 1 << WEIGHT_BITS,
};

// A rounding multiplication divides by 2^15, so a weight is shifted by this much to stand for weight / 128.
enum { ROUNDING_SHIFT = 15 - WEIGHT_BITS };

// Takes 128 from each unsigned byte, or gives it back to each signed one. The multiplications need signed channels.
AVX2 static inline __m256i flip_signs(__m256i bytes) {
    return _mm256_xor_si256(bytes, _mm256_set1_epi8(-128));
}

// Two neighbouring pixels from each of four places. Gather instructions are slower on many processors.
AVX2 static inline __m256i load_pairs(const uint32_t *a, const uint32_t *b, const uint32_t *c, const uint32_t *d) {
    __m256i low = _mm256_blend_epi32(load_pair(a), load_pair(b), SECOND_QUARTER);
    __m256i high = _mm256_blend_epi32(load_pair(c), load_pair(d), FOURTH_QUARTER);
    return _mm256_blend_epi32(low, high, HIGH_HALF);
}

// Mixes each of four pairs of pixels into 16-bit channels. `weights` has a byte for the left and one for the right.
AVX2 static inline __m256i mix_across(__m256i pairs, __m256i weights) {
    const __m256i by_channel = BOTH_HALVES(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
    return _mm256_maddubs_epi16(weights, flip_signs(_mm256_shuffle_epi8(pairs, by_channel)));
}

// Four samples as 16-bit channels, less 128. Each pointer is to the top left of a sample's four pixels.
AVX2 static inline __m256i bilinear(const uint32_t *a, const uint32_t *b, const uint32_t *c, const uint32_t *d,
                                    ptrdiff_t width, __m256i across, __m256i down) {
    __m256i top = mix_across(load_pairs(a, b, c, d), across);
    __m256i bottom = mix_across(load_pairs(a + width, b + width, c + width, d + width), across);
    __m256i mixed = _mm256_add_epi16(top, _mm256_mulhrs_epi16(_mm256_sub_epi16(bottom, top), down));

    // Multiplying by a weight of 1 divides by 128 and rounds.
    return _mm256_mulhrs_epi16(mixed, _mm256_set1_epi16(1 << ROUNDING_SHIFT));
}

// The fractions of eight positions in a row. They are the positions' low halves, and wrap as they should.
AVX2 static inline __m256i fractions(int64_t start, int64_t step) {
    __m256i offsets = _mm256_mullo_epi32(_mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7), _mm256_set1_epi32((int)step));
    return _mm256_add_epi32(_mm256_set1_epi32((int)start), offsets);
}

// For each fraction, the left pixel's weight in the low byte and the right one's in the next.
AVX2 static inline __m256i weights_across(__m256i fractions) {
    __m256i right = _mm256_srli_epi32(fractions, FRACTION_BITS - WEIGHT_BITS);
    __m256i left = _mm256_sub_epi32(_mm256_set1_epi32(FULL_WEIGHT), right);
    return _mm256_or_si256(_mm256_slli_epi32(right, 8), left);
}

// For each fraction, the lower row's weight, ready for a rounding multiplication.
AVX2 static inline __m256i weights_down(__m256i fractions) {
    return _mm256_slli_epi32(_mm256_srli_epi32(fractions, FRACTION_BITS - WEIGHT_BITS), ROUNDING_SHIFT);
}

// The bytes from a sample to the one four canvas rows below it, if the image is only turned and scaled.
static inline uintptr_t four_rows_on(ptrdiff_t width, int64_t step_x, int64_t step_y) {
    const int four_steps_shift = FRACTION_BITS - 2;
    int64_t pixels = (step_x >> four_steps_shift) * width - (step_y >> four_steps_shift);
    return sizeof(uint32_t) * (uintptr_t)pixels;
}

AVX2 ptrdiff_t cp_sample(uint32_t *out, ptrdiff_t count, const uint32_t *image, ptrdiff_t width, int64_t x, int64_t y,
                         int64_t step_x, int64_t step_y) {
    // These repeat the weights of each half's first two samples, or of its last two, for all four channels.
    const __m256i first_two = BOTH_HALVES(0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5);
    const __m256i last_two = BOTH_HALVES(8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13);
    const uintptr_t ahead = four_rows_on(width, step_x, step_y);
    __m256i fractions_x = fractions(x, step_x);
    __m256i fractions_y = fractions(y, step_y);

    ptrdiff_t done = 0;
    for (; done + VECTOR_PIXELS <= count; done += VECTOR_PIXELS) {
        const uint32_t *at[VECTOR_PIXELS];
        for (int i = 0; i < VECTOR_PIXELS; i++) {
            at[i] = image + (y >> FRACTION_BITS) * width + (x >> FRACTION_BITS);
            x += step_x;
            y += step_y;
        }

        // A slanted line defeats the processor's own prefetching, so fetch where the canvas will be four rows on.
        __builtin_prefetch((const void *)((uintptr_t)at[0] + ahead));
        __builtin_prefetch((const void *)((uintptr_t)at[4] + ahead));

        // Packing takes two samples from each vector in turn, so they are dealt out in that order.
        __m256i across = weights_across(fractions_x);
        __m256i down = weights_down(fractions_y);
        __m256i first = bilinear(at[0], at[1], at[4], at[5], width, _mm256_shuffle_epi8(across, first_two),
                                 _mm256_shuffle_epi8(down, first_two));
        __m256i last = bilinear(at[2], at[3], at[6], at[7], width, _mm256_shuffle_epi8(across, last_two),
                                _mm256_shuffle_epi8(down, last_two));
        store(out + done, flip_signs(_mm256_packs_epi16(first, last)));

        fractions_x = _mm256_add_epi32(fractions_x, _mm256_set1_epi32((int)(step_x * VECTOR_PIXELS)));
        fractions_y = _mm256_add_epi32(fractions_y, _mm256_set1_epi32((int)(step_y * VECTOR_PIXELS)));
    }
    return done;
}

#endif
