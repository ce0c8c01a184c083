// Tokens into the bits of their Huffman codes, 32 at a time.
//
// A code here is "marked": it has a 1 above its last bit, so one number gives both its bits and their count.
#include "kernels.h"

#if defined(__x86_64__)
#include <immintrin.h>

// The instructions that cp_has_avx512() asks for: those of Ice Lake, Zen 4 and later processors.
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512cd,avx512vbmi,avx512vbmi2,bmi,bmi2,lzcnt,popcnt")))

enum {
    VECTOR_TOKENS = 32,
    BATCH_VECTORS = 4,
    BATCH_TOKENS = BATCH_VECTORS * VECTOR_TOKENS,
    // One instruction looks up in two vectors.
    PAGE_BITS = 6,
    PAGES = CP_TOKEN_KINDS >> PAGE_BITS,
    // Four codes are joined into each of a vector's eight words.
    LAST_WORD = 7,
};

typedef struct {
    __m512i halves[PAGES][2];
} code_table;

// Each page puts codes in the place of its own tokens, and leaves the others.
AVX512 static inline __m512i look_up(const code_table *table, __m512i tokens) {
    __m512i pages = _mm512_srli_epi16(tokens, PAGE_BITS);
    __m512i codes = tokens;
    for (int page = 0; page < PAGES; page++) {
        __mmask32 in_page = _mm512_cmpeq_epi16_mask(pages, _mm512_set1_epi16((short)page));
        codes = _mm512_mask2_permutex2var_epi16(table->halves[page][0], codes, in_page, table->halves[page][1]);
    }
    return codes;
}

// Each second code goes where the mark of the first is. Flipping its lowest bit beforehand cancels that mark.
AVX512 static inline __m512i join_in_32_bits(__m512i codes) {
    __m512i first = _mm512_and_si512(codes, _mm512_set1_epi32(UINT16_MAX));
    __m512i second = _mm512_xor_si512(_mm512_srli_epi32(codes, 16), _mm512_set1_epi32(1));
    __m512i length = _mm512_sub_epi32(_mm512_set1_epi32(31), _mm512_lzcnt_epi32(first));
    return _mm512_xor_si512(first, _mm512_sllv_epi32(second, length));
}

AVX512 static inline __m512i lengths_in_64_bits(__m512i codes) {
    return _mm512_sub_epi64(_mm512_set1_epi64(63), _mm512_lzcnt_epi64(codes));
}

AVX512 static inline __m512i join_in_64_bits(__m512i codes) {
    __m512i first = _mm512_and_si512(codes, _mm512_set1_epi64(UINT32_MAX));
    __m512i second = _mm512_xor_si512(_mm512_srli_epi64(codes, 32), _mm512_set1_epi64(1));
    return _mm512_xor_si512(first, _mm512_sllv_epi64(second, lengths_in_64_bits(first)));
}

// For each word, the sum of those before it. Each is less than 256.
AVX512 static inline __m512i sums_before(__m512i words) {
    const __m512i low_bytes = _mm512_set1_epi64(0x3830282018100800);
    const __mmask64 earlier_words = 0x7F3F1F0F07030100;
    return _mm512_sad_epu8(_mm512_maskz_permutexvar_epi8(earlier_words, low_bytes, words), _mm512_setzero_si512());
}

// Each word moved up by one, with the last of `earlier` in the first place.
AVX512 static inline __m512i previous(__m512i words, __m512i earlier) {
    return _mm512_alignr_epi64(words, earlier, LAST_WORD);
}

// Stores the first `whole_bits` of each word, one after another, and returns how many bytes they are.
AVX512 static inline int store_whole_bytes(uint8_t *out, __m512i words, __m512i whole_bits) {
    __mmask64 whole = _mm512_movepi8_mask(~_mm512_sllv_epi64(_mm512_set1_epi64(-1), whole_bits));
    _mm512_storeu_si512(out, _mm512_mask_compress_epi8(words, whole, words));
    return __builtin_popcountll(whole);
}

// Words whose bits have been moved up to where they start in a byte.
typedef struct {
    __m512i bits;
    // How many of each word's bits are in bytes that it completes.
    __m512i whole_bits;
} placed_words;

// `pending_count` is in every word. It is the bits that are left of a byte, before the words and then after them.
AVX512 static inline placed_words place(__m512i marked, __m512i *pending_count) {
    const __m512i within_byte = _mm512_set1_epi64(7);
    __m512i lengths = lengths_in_64_bits(marked);
    __m512i bits = marked ^ _mm512_sllv_epi64(_mm512_set1_epi64(1), lengths);
    __m512i offsets = sums_before(lengths);
    __m512i starts = (offsets + *pending_count) & within_byte;
    *pending_count += _mm512_permutexvar_epi64(_mm512_set1_epi64(LAST_WORD), offsets + lengths);
    return (placed_words){_mm512_sllv_epi64(bits, starts), (starts + lengths) & ~within_byte};
}

// The last word of `pending` holds the bits that are left of a byte. It returns how many bytes it completes.
AVX512 static inline int write_words(uint8_t *out, placed_words words, __m512i *pending) {
    // A word that completes no byte hands on what it was left. It has four bits at least, so the next completes one.
    __m512i own_rests = _mm512_srlv_epi64(words.bits, words.whole_bits);
    __m512i rests = _mm512_srlv_epi64(words.bits | previous(own_rests, *pending), words.whole_bits);
    __m512i bits = words.bits | previous(rests, *pending);
    *pending = rests;
    return store_whole_bytes(out, bits, words.whole_bits);
}

AVX512 ptrdiff_t cp_write_codes(cp_bit_writer *writer, const uint16_t *tokens, ptrdiff_t count,
                                const uint16_t *marked_codes) {
    code_table table;
    __builtin_memcpy(&table, marked_codes, sizeof table);
    uint8_t *out = writer->next;
    __m512i pending = _mm512_set1_epi64((long long)writer->pending);
    __m512i pending_count = _mm512_set1_epi64((long long)writer->pending_count);

    // Each step goes through a whole batch. In one loop, the processor would mostly wait for the step before.
    ptrdiff_t done = 0;
    for (; done + BATCH_TOKENS <= count; done += BATCH_TOKENS) {
        __m512i codes[BATCH_VECTORS];
        placed_words words[BATCH_VECTORS];
        for (int i = 0; i < BATCH_VECTORS; i++) {
            codes[i] = look_up(&table, _mm512_loadu_si512(tokens + done + i * VECTOR_TOKENS));
        }
        for (int i = 0; i < BATCH_VECTORS; i++) {
            codes[i] = join_in_64_bits(join_in_32_bits(codes[i]));
        }
        for (int i = 0; i < BATCH_VECTORS; i++) {
            words[i] = place(codes[i], &pending_count);
        }
        for (int i = 0; i < BATCH_VECTORS; i++) {
            out += write_words(out, words[i], &pending);
        }
    }
    *writer = (cp_bit_writer){out, (uint64_t)pending[LAST_WORD], (uint64_t)pending_count[LAST_WORD] % 8};
    return done;
}

#endif
