// Bytes into the tokens of a deflate block, 64 at a time. In a mask, bit n stands for byte n of the 64.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx512.h"
#include "matches.h"

enum {
    VECTOR_BYTES = 64,
    VECTOR_MASKS = 8,
    BATCH_VECTORS = 64,
    BATCH_BYTES = BATCH_VECTORS * VECTOR_BYTES,
    // Every token that is no literal has this bit, and no higher one.
    MATCH_BIT = 0x100,
};

static const uint64_t all_bytes = ~(uint64_t)0;

// The low bytes of a match's two tokens, by its length.
typedef struct {
    __m512i symbols;
    __m512i tails;
} short_matches;

AVX512 static inline short_matches tabulate(const cp_match *matches) {
    uint8_t symbols[VECTOR_BYTES];
    uint8_t tails[VECTOR_BYTES];
    for (int length = 0; length < VECTOR_BYTES; length++) {
        symbols[length] = (uint8_t)matches[length].symbol;
        tails[length] = (uint8_t)matches[length].tail;
    }
    return (short_matches){_mm512_loadu_si512(symbols), _mm512_loadu_si512(tails)};
}

// Those of the 64 bytes from `start` on that come before `count`.
AVX512 static inline uint64_t present(ptrdiff_t start, ptrdiff_t count) {
    if (count - start >= VECTOR_BYTES) return all_bytes;
    return count > start ? _bzhi_u64(all_bytes, (unsigned)(count - start)) : 0;
}

// Those of them that equal the byte before.
AVX512 static inline uint64_t repeats(const uint8_t *bytes, ptrdiff_t start, uint64_t wanted) {
    __m512i these = _mm512_maskz_loadu_epi8(wanted, bytes + start);
    __m512i before = _mm512_maskz_loadu_epi8(wanted, bytes + start - 1);
    return _mm512_mask_cmpeq_epi8_mask(wanted, these, before);
}

// Masks of the repeats in a batch that starts at byte `start`, after one for the vector before it, and then one more.
AVX512 static inline void mark_repeats(uint64_t *marks, const uint8_t *bytes, ptrdiff_t start, ptrdiff_t count) {
    if (start > VECTOR_BYTES && start + BATCH_BYTES + VECTOR_BYTES <= count) {
        for (int vector = -1; vector <= BATCH_VECTORS; vector++) {
            *marks++ = repeats(bytes, start + vector * VECTOR_BYTES, all_bytes);
        }
        return;
    }
    for (int vector = -1; vector <= BATCH_VECTORS; vector++) {
        ptrdiff_t first = start + vector * VECTOR_BYTES;
        // The first byte of all has none before it.
        uint64_t have_neighbour = first == 0 ? all_bytes << 1 : all_bytes;
        *marks++ = first < 0 ? 0 : repeats(bytes, first, present(first, count) & have_neighbour);
    }
}

// Of eight masks of repeats, the bits that lie among `SHORTEST_RUN` in a row. The masks on both sides are read too.
AVX512 static inline __m512i long_enough(const uint64_t *marks) {
    __m512i earlier = _mm512_loadu_si512(marks - 1);
    __m512i these = _mm512_loadu_si512(marks);
    __m512i later = _mm512_loadu_si512(marks + 1);

    _Static_assert(SHORTEST_RUN == 4, "a bit needs three neighbours");
    __m512i one_before = _mm512_shldi_epi64(these, earlier, 1);
    __m512i two_before = one_before & _mm512_shldi_epi64(these, earlier, 2);
    __m512i three_before = two_before & _mm512_shldi_epi64(these, earlier, 3);
    __m512i one_after = _mm512_shrdi_epi64(these, later, 1);
    __m512i two_after = one_after & _mm512_shrdi_epi64(these, later, 2);
    __m512i three_after = two_after & _mm512_shrdi_epi64(these, later, 3);
    return these & (three_before | (two_before & one_after) | (one_before & two_after) | three_after);
}

// Fills in a mask of the bytes in runs for each vector of a batch. It returns a bit for each that is not all one run.
AVX512 static inline uint64_t mark_runs(uint64_t *runs, const uint8_t *bytes, ptrdiff_t start, ptrdiff_t count) {
    uint64_t marks[1 + BATCH_VECTORS + 1];
    mark_repeats(marks, bytes, start, count);

    uint64_t with_literals = 0;
    for (int vector = 0; vector < BATCH_VECTORS; vector += VECTOR_MASKS) {
        __m512i masks = long_enough(marks + 1 + vector);
        _mm512_storeu_si512(runs + vector, masks);
        with_literals |= (uint64_t)_mm512_cmpneq_epi64_mask(masks, _mm512_set1_epi64(-1)) << vector;
    }
    return with_literals;
}

// Where the set bits are, from the first byte on.
AVX512 static inline __m512i places(uint64_t mask) {
    return _mm512_mask_compress_epi8(byte_places(), mask, byte_places());
}

AVX512 static inline void store_tokens(uint16_t *out, __m256i low_bytes, uint32_t of_matches) {
    __m512i tokens = _mm512_cvtepu8_epi16(low_bytes);
    _mm512_storeu_si512(out, _mm512_mask_add_epi16(tokens, of_matches, tokens, _mm512_set1_epi16(MATCH_BIT)));
}

// `runs` touch neither end of the vector. Each one's tokens take the place of its first two bytes.
AVX512 static inline uint16_t *add_vector(uint16_t *out, __m512i bytes, uint64_t literals, uint64_t runs,
                                          const short_matches *matches) {
    uint64_t starts = runs & ~(runs << 1);
    uint64_t ends = ~runs & runs << 1;
    __m512i lengths = _mm512_sub_epi8(places(ends), places(starts));
    bytes = _mm512_mask_expand_epi8(bytes, starts, _mm512_permutexvar_epi8(lengths, matches->symbols));
    bytes = _mm512_mask_expand_epi8(bytes, starts << 1, _mm512_permutexvar_epi8(lengths, matches->tails));

    uint64_t of_matches = starts | starts << 1;
    uint64_t kept = literals | of_matches;
    bytes = _mm512_mask_compress_epi8(bytes, kept, bytes);
    of_matches = _pext_u64(of_matches, kept);

    const int half = VECTOR_BYTES / 2;
    store_tokens(out, _mm512_castsi512_si256(bytes), (uint32_t)of_matches);
    store_tokens(out + half, _mm512_extracti64x4_epi64(bytes, 1), (uint32_t)(of_matches >> half));
    return out + __builtin_popcountll(kept);
}

AVX512 ptrdiff_t cp_tokenize_avx512(uint16_t *tokens, const uint8_t *bytes, ptrdiff_t count, const cp_match *matches) {
    const short_matches table = tabulate(matches);
    uint16_t *out = tokens;
    // The first byte that has no token yet. From there up to the next vector with literals, all is one run.
    ptrdiff_t covered = 0;

    for (ptrdiff_t batch = 0; batch < count; batch += BATCH_BYTES) {
        uint64_t runs[BATCH_VECTORS];
        // Going through set bits passes over the plain parts with no branch to mispredict.
        for (uint64_t left = mark_runs(runs, bytes, batch, count); left != 0; left &= left - 1) {
            int vector = __builtin_ctzll(left);
            ptrdiff_t start = batch + vector * VECTOR_BYTES;
            if (start >= count) break;

            uint64_t literals = ~runs[vector];
            int leading = __builtin_ctzll(literals);
            int trailing = __builtin_clzll(literals);
            out = add_run(out, start + leading - covered, matches);
            covered = start + VECTOR_BYTES - trailing;

            uint64_t inner_runs = runs[vector] & all_bytes << leading & all_bytes >> trailing;
            uint64_t wanted = present(start, count);
            out = add_vector(out, _mm512_maskz_loadu_epi8(wanted, bytes + start), literals & wanted, inner_runs, &table);
        }
    }
    return (covered < count ? add_run(out, count - covered, matches) : out) - tokens;
}

#endif
