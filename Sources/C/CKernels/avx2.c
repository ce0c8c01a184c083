#include "kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define AVX2 __attribute__((target("avx2")))
#define LOAD(p) _mm256_loadu_si256((const __m256i *)(p))
#define STORE(p, v) _mm256_storeu_si256((__m256i *)(p), v)
#define BOTH_LANES(...) _mm256_setr_epi8(__VA_ARGS__, __VA_ARGS__)

bool cp_has_avx2(void) { return __builtin_cpu_supports("avx2"); }

// Two neighbouring pixels from each of four places. Gather instructions are slower on many processors.
AVX2 static inline __m256i load_pairs(const uint32_t *a, const uint32_t *b, const uint32_t *c, const uint32_t *d) {
#define PAIR(p) _mm256_broadcastq_epi64(_mm_loadl_epi64((const __m128i *)(p)))
    return _mm256_blend_epi32(_mm256_blend_epi32(PAIR(a), PAIR(b), 0x0C), _mm256_blend_epi32(PAIR(c), PAIR(d), 0xC0), 0xF0);
}

// Four bilinear samples as 16-bit channels, less 128. `fx` holds byte pairs (128 - f, f); `fy` holds f << 8.
AVX2 static inline __m256i bilinear(const uint32_t *a, const uint32_t *b, const uint32_t *c, const uint32_t *d,
                                    ptrdiff_t width, __m256i fx, __m256i fy) {
    const __m256i by_channel = BOTH_LANES(0, 4, 1, 5, 2, 6, 3, 7, 8, 12, 9, 13, 10, 14, 11, 15);
    const __m256i sign = _mm256_set1_epi8(-128);
    __m256i top = _mm256_shuffle_epi8(load_pairs(a, b, c, d), by_channel);
    __m256i bottom = _mm256_shuffle_epi8(load_pairs(a + width, b + width, c + width, d + width), by_channel);
    top = _mm256_maddubs_epi16(fx, _mm256_xor_si256(top, sign));
    bottom = _mm256_maddubs_epi16(fx, _mm256_xor_si256(bottom, sign));
    __m256i mixed = _mm256_add_epi16(top, _mm256_mulhrs_epi16(_mm256_sub_epi16(bottom, top), fy));
    return _mm256_mulhrs_epi16(mixed, _mm256_set1_epi16(256));
}

AVX2 ptrdiff_t cp_sample(uint32_t *out, ptrdiff_t count, const uint32_t *image, ptrdiff_t width, int64_t u, int64_t v,
                         int64_t du, int64_t dv) {
    const __m256i steps = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
    const __m256i first = BOTH_LANES(0, 1, 0, 1, 0, 1, 0, 1, 4, 5, 4, 5, 4, 5, 4, 5);
    const __m256i second = BOTH_LANES(8, 9, 8, 9, 8, 9, 8, 9, 12, 13, 12, 13, 12, 13, 12, 13);
    // The low halves of the 32.32 positions are the fractions, and wrap as they should.
    __m256i us = _mm256_add_epi32(_mm256_set1_epi32((int)u), _mm256_mullo_epi32(steps, _mm256_set1_epi32((int)du)));
    __m256i vs = _mm256_add_epi32(_mm256_set1_epi32((int)v), _mm256_mullo_epi32(steps, _mm256_set1_epi32((int)dv)));
    // A slanted line defeats the processor's own prefetching, so fetch where the canvas will be four rows on.
    const uintptr_t ahead = 4 * (uintptr_t)((du >> 30) * width - (dv >> 30));
    ptrdiff_t done = 0;
    for (; done + 8 <= count; done += 8) {
        const uint32_t *at[8];
        for (int i = 0; i < 8; i++, u += du, v += dv) at[i] = image + (v >> 32) * width + (u >> 32);
        for (int i = 0; i < 8; i += 4) __builtin_prefetch((const void *)((uintptr_t)at[i] + ahead));
        __m256i fx = _mm256_srli_epi32(us, 25), fy = _mm256_slli_epi32(_mm256_srli_epi32(vs, 25), 8);
        fx = _mm256_or_si256(_mm256_slli_epi32(fx, 8), _mm256_sub_epi32(_mm256_set1_epi32(128), fx));
        __m256i a = bilinear(at[0], at[1], at[4], at[5], width, _mm256_shuffle_epi8(fx, first), _mm256_shuffle_epi8(fy, first));
        __m256i b = bilinear(at[2], at[3], at[6], at[7], width, _mm256_shuffle_epi8(fx, second), _mm256_shuffle_epi8(fy, second));
        STORE(out + done, _mm256_xor_si256(_mm256_packs_epi16(a, b), _mm256_set1_epi8(-128)));
        us = _mm256_add_epi32(us, _mm256_set1_epi32((int)(du * 8)));
        vs = _mm256_add_epi32(vs, _mm256_set1_epi32((int)(dv * 8)));
    }
    return done;
}

// Each byte of `pixels` times the same byte of `by`, over 255, rounded.
AVX2 static inline __m256i scale(__m256i pixels, __m256i by) {
    const __m256i zero = _mm256_setzero_si256(), half = _mm256_set1_epi16(128), over = _mm256_set1_epi16(257);
    __m256i low = _mm256_mullo_epi16(_mm256_unpacklo_epi8(pixels, zero), _mm256_unpacklo_epi8(by, zero));
    __m256i high = _mm256_mullo_epi16(_mm256_unpackhi_epi8(pixels, zero), _mm256_unpackhi_epi8(by, zero));
    return _mm256_packus_epi16(_mm256_mulhi_epu16(_mm256_add_epi16(low, half), over),
                               _mm256_mulhi_epu16(_mm256_add_epi16(high, half), over));
}

#define ALPHAS BOTH_LANES(3, 3, 3, 3, 7, 7, 7, 7, 11, 11, 11, 11, 15, 15, 15, 15)

AVX2 ptrdiff_t cp_blend(uint32_t *out, ptrdiff_t count, const uint32_t *source, ptrdiff_t step, const uint8_t *mask) {
    ptrdiff_t done = 0;
    for (; done + 8 <= count; done += 8) {
        __m256i top = step ? LOAD(source + done) : _mm256_set1_epi32((int)*source);
        if (mask) {
            __m128i cover = _mm_loadl_epi64((const __m128i *)(mask + done));
            if (_mm_testz_si128(cover, cover)) continue;
            top = scale(top, _mm256_shuffle_epi8(_mm256_slli_epi32(_mm256_cvtepu8_epi32(cover), 24), ALPHAS));
        }
        __m256i rest = _mm256_xor_si256(_mm256_shuffle_epi8(top, ALPHAS), _mm256_set1_epi8(-1));
        STORE(out + done, _mm256_add_epi32(top, scale(LOAD(out + done), rest)));
    }
    return done;
}

AVX2 static inline __m256i weight_pair(const int16_t *weights) { return _mm256_broadcastd_epi32(_mm_loadu_si32(weights)); }

AVX2 static inline __m256i narrow(__m256i a, __m256i b) {
    return _mm256_packs_epi32(_mm256_srai_epi32(a, 14), _mm256_srai_epi32(b, 14));
}

AVX2 ptrdiff_t cp_mix_rows(uint32_t *out, ptrdiff_t count, const uint32_t *rows, ptrdiff_t stride, const int16_t *weights,
                           ptrdiff_t taps) {
    const __m256i zero = _mm256_setzero_si256();
    ptrdiff_t done = 0;
    for (; done + 8 <= count; done += 8) {
        __m256i s0 = _mm256_set1_epi32(8192), s1 = s0, s2 = s0, s3 = s0;
        for (ptrdiff_t tap = 0; tap < taps; tap += 2) {
            // An odd last row is paired with itself; the weight after the last is 0.
            __m256i a = LOAD(rows + tap * stride + done), b = tap + 1 < taps ? LOAD(rows + (tap + 1) * stride + done) : a;
            __m256i low = _mm256_unpacklo_epi8(a, b), high = _mm256_unpackhi_epi8(a, b), w = weight_pair(weights + tap);
            s0 = _mm256_add_epi32(s0, _mm256_madd_epi16(_mm256_unpacklo_epi8(low, zero), w));
            s1 = _mm256_add_epi32(s1, _mm256_madd_epi16(_mm256_unpackhi_epi8(low, zero), w));
            s2 = _mm256_add_epi32(s2, _mm256_madd_epi16(_mm256_unpacklo_epi8(high, zero), w));
            s3 = _mm256_add_epi32(s3, _mm256_madd_epi16(_mm256_unpackhi_epi8(high, zero), w));
        }
        STORE(out + done, _mm256_packus_epi16(narrow(s0, s1), narrow(s2, s3)));
    }
    return done;
}

// Two taps of one output pixel in each lane.
AVX2 static inline __m256i mix_pair(const uint32_t *a, const uint32_t *b, const int16_t *wa, const int16_t *wb) {
    const __m256i by_channel = BOTH_LANES(0, -1, 4, -1, 1, -1, 5, -1, 2, -1, 6, -1, 3, -1, 7, -1);
    __m256i pixels = _mm256_shuffle_epi8(_mm256_blend_epi32(PAIR(a), PAIR(b), 0xF0), by_channel);
    return _mm256_madd_epi16(pixels, _mm256_blend_epi32(weight_pair(wa), weight_pair(wb), 0xF0));
}

AVX2 ptrdiff_t cp_mix_columns(uint32_t *out, ptrdiff_t count, const uint32_t *row, const int32_t *starts,
                              const int16_t *weights, ptrdiff_t taps) {
    ptrdiff_t done = 0;
    for (; done + 8 <= count; done += 8) {
        __m256i sums[4];
        for (int i = 0; i < 4; i++) sums[i] = _mm256_set1_epi32(8192);
        for (ptrdiff_t tap = 0; tap < taps; tap += 2) {
            for (int i = 0; i < 4; i++) {
                const int16_t *w = weights + (done + i) * taps + tap;
                sums[i] = _mm256_add_epi32(
                    sums[i], mix_pair(row + starts[done + i] + tap, row + starts[done + i + 4] + tap, w, w + 4 * taps));
            }
        }
        __m256i pixels = _mm256_packus_epi16(narrow(sums[0], sums[1]), narrow(sums[2], sums[3]));
        STORE(out + done, _mm256_min_epu8(pixels, _mm256_shuffle_epi8(pixels, ALPHAS)));
    }
    return done;
}

AVX2 static inline __m256i paeth(__m256i a, __m256i b, __m256i c) {
    __m256i ac = _mm256_subs_epu8(a, c), bc = _mm256_subs_epu8(b, c), zero = _mm256_setzero_si256();
    __m256i pa = _mm256_or_si256(bc, _mm256_subs_epu8(c, b)), pb = _mm256_or_si256(ac, _mm256_subs_epu8(c, a));
    // When a and b lie on the same side of c, its distance is pa + pb and it cannot win.
    __m256i same_side = _mm256_cmpeq_epi8(_mm256_cmpeq_epi8(ac, zero), _mm256_cmpeq_epi8(bc, zero));
    __m256i pc = _mm256_or_si256(same_side, _mm256_or_si256(_mm256_subs_epu8(pa, pb), _mm256_subs_epu8(pb, pa)));
    __m256i least = _mm256_min_epu8(pb, pc);
    __m256i other = _mm256_blendv_epi8(c, b, _mm256_cmpeq_epi8(least, pb));
    return _mm256_blendv_epi8(other, a, _mm256_cmpeq_epi8(_mm256_min_epu8(pa, least), pa));
}

AVX2 ptrdiff_t cp_filter(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, int filter, bool alpha) {
    const __m256i drop_alpha = BOTH_LANES(0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, -1, -1, -1, -1);
    ptrdiff_t done = 0;
    for (; done + 8 <= count; done += 8) {
        __m256i a = LOAD(row + done - 1), b = LOAD(above + done), guess = _mm256_setzero_si256();
        if (filter == 1) guess = a;
        if (filter == 2) guess = b;
        if (filter == 3) guess = _mm256_sub_epi8(_mm256_avg_epu8(a, b), _mm256_and_si256(_mm256_xor_si256(a, b), _mm256_set1_epi8(1)));
        if (filter == 4) guess = paeth(a, b, LOAD(above + done - 1));
        __m256i rest = _mm256_sub_epi8(LOAD(row + done), guess);
        if (!alpha) rest = _mm256_permutevar8x32_epi32(_mm256_shuffle_epi8(rest, drop_alpha), _mm256_setr_epi32(0, 1, 2, 4, 5, 6, 3, 7));
        STORE(out + done * (alpha ? 4 : 3), rest);
    }
    return done;
}

#else

bool cp_has_avx2(void) { return false; }
ptrdiff_t cp_sample(uint32_t *o, ptrdiff_t n, const uint32_t *i, ptrdiff_t w, int64_t u, int64_t v, int64_t du, int64_t dv) { return 0; }
ptrdiff_t cp_blend(uint32_t *o, ptrdiff_t n, const uint32_t *s, ptrdiff_t step, const uint8_t *m) { return 0; }
ptrdiff_t cp_mix_rows(uint32_t *o, ptrdiff_t n, const uint32_t *r, ptrdiff_t s, const int16_t *w, ptrdiff_t t) { return 0; }
ptrdiff_t cp_mix_columns(uint32_t *o, ptrdiff_t n, const uint32_t *r, const int32_t *s, const int16_t *w, ptrdiff_t t) { return 0; }
ptrdiff_t cp_filter(uint8_t *o, ptrdiff_t n, const uint32_t *r, const uint32_t *a, int f, bool alpha) { return 0; }

#endif
