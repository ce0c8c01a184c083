// PNG's Paeth filter, 16 pixels at a time. It has no branch on the pixels, since text would defeat its prediction.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx512.h"

enum {
    VECTOR_PIXELS = 16,
    LAST_PIXEL = VECTOR_PIXELS - 1,
};

AVX512 static inline __m512i distance(__m512i a, __m512i b) {
    return _mm512_sub_epi8(_mm512_max_epu8(a, b), _mm512_min_epu8(a, b));
}

// Whichever neighbour is nearest to left + above - corner, with ties going in that order (section 9.4).
AVX512 static inline __m512i paeth(__m512i left, __m512i above, __m512i corner) {
    __m512i left_error = distance(above, corner);
    __m512i above_error = distance(left, corner);

    // When both others lie on the same side of the corner, its error is the sum of theirs and it cannot win.
    __mmask64 is_between = _mm512_cmple_epu8_mask(left, corner) ^ _mm512_cmple_epu8_mask(above, corner);
    __m512i corner_error = _mm512_mask_mov_epi8(_mm512_set1_epi8(-1), is_between, distance(left_error, above_error));

    __m512i other = _mm512_mask_mov_epi8(corner, _mm512_cmple_epu8_mask(above_error, corner_error), above);
    __m512i other_error = _mm512_min_epu8(above_error, corner_error);
    return _mm512_mask_mov_epi8(other, _mm512_cmple_epu8_mask(left_error, other_error), left);
}

// Sixteen pixels of a row, and those above them.
typedef struct {
    __m512i row;
    __m512i above;
} pixel_block;

AVX512 static inline __m512i differences(pixel_block these, pixel_block earlier) {
    __m512i left = _mm512_alignr_epi32(these.row, earlier.row, LAST_PIXEL);
    __m512i corner = _mm512_alignr_epi32(these.above, earlier.above, LAST_PIXEL);
    return _mm512_sub_epi8(these.row, paeth(left, these.above, corner));
}

// The places of the bytes that are stored: all of them, or all but the alphas.
AVX512 static inline __m512i stored_places(bool alpha) {
    const __mmask64 colours = 0x7777777777777777;
    return _mm512_maskz_compress_epi8(alpha ? ~(__mmask64)0 : colours, byte_places());
}

AVX512 void cp_paeth(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, bool alpha) {
    const ptrdiff_t bytes_per_pixel = alpha ? 4 : 3;
    const __m512i stored = stored_places(alpha);
    // The first pixel has nothing to its left, which counts as zero.
    pixel_block earlier = {_mm512_setzero_si512(), _mm512_setzero_si512()};

    ptrdiff_t done = 0;
    for (; done + VECTOR_PIXELS <= count; done += VECTOR_PIXELS) {
        pixel_block these = {_mm512_loadu_si512(row + done), _mm512_loadu_si512(above + done)};
        _mm512_storeu_si512(out + done * bytes_per_pixel, _mm512_permutexvar_epi8(stored, differences(these, earlier)));
        earlier = these;
    }

    __mmask16 rest = (__mmask16)_bzhi_u32(UINT16_MAX, (unsigned)(count - done));
    __mmask64 rest_bytes = _bzhi_u64(UINT64_MAX, (unsigned)((count - done) * bytes_per_pixel));
    pixel_block last = {_mm512_maskz_loadu_epi32(rest, row + done), _mm512_maskz_loadu_epi32(rest, above + done)};
    __m512i bytes = _mm512_permutexvar_epi8(stored, differences(last, earlier));
    _mm512_mask_storeu_epi8(out + done * bytes_per_pixel, rest_bytes, bytes);
}

#endif
