// The checksum of RGB rows, straight from pixels of four bytes.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

enum { VECTOR_BYTES = 3 * VECTOR_PIXELS };

// For each pixel, the sum of its bytes times their weights.
AVX2 static inline __m256i weighted(__m256i pixels, __m256i weights) {
    return _mm256_madd_epi16(_mm256_maddubs_epi16(pixels, weights), _mm256_set1_epi16(1));
}

AVX2 static inline uint64_t total(__m256i sums) {
    uint32_t lanes[VECTOR_PIXELS];
    store(lanes, sums);
    uint64_t sum = 0;
    for (int lane = 0; lane < VECTOR_PIXELS; lane++) sum += lanes[lane];
    return sum;
}

// The second sum takes in each byte once for itself, and once for every byte that follows.
AVX2 ptrdiff_t cp_add_to_adler(cp_adler_sums *sums, const uint32_t *pixels, ptrdiff_t count) {
    const __m256i once = _mm256_set1_epi32(0x00010101);
    const __m256i to_vector_end = _mm256_setr_epi8(24, 23, 22, 0, 21, 20, 19, 0, 18, 17, 16, 0, 15, 14, 13, 0, //
                                                   12, 11, 10, 0, 9, 8, 7, 0, 6, 5, 4, 0, 3, 2, 1, 0);
    __m256i bytes = _mm256_setzero_si256();
    __m256i before_vectors = bytes;
    __m256i within_vectors = bytes;

    ptrdiff_t done = 0;
    for (; done + VECTOR_PIXELS <= count; done += VECTOR_PIXELS) {
        __m256i vector = load(pixels + done);
        before_vectors = _mm256_add_epi32(before_vectors, bytes);
        bytes = _mm256_add_epi32(bytes, weighted(vector, once));
        within_vectors = _mm256_add_epi32(within_vectors, weighted(vector, to_vector_end));
    }
    sums->of_sums += 3 * (uint64_t)done * sums->of_bytes + VECTOR_BYTES * total(before_vectors) + total(within_vectors);
    sums->of_bytes += total(bytes);
    return done;
}

#endif
