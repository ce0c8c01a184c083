// Bytes into the tokens of a deflate block. A batch is first searched for the edges of its runs, and tokens are then made
// from that list. Done in one loop, each run would cost several mispredicted branches.
//
// In a word, bit n stands for byte n of 64.
#include "kernels.h"

#if defined(__x86_64__)
#include "avx2.h"

// A run is bytes that each equal the byte before.
enum {
    SHORTEST_RUN = 4,
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 258,
    MATCH_TOKENS = 2,
    MATCHES_AT_ONCE = 16,
};

enum {
    VECTOR_BYTES = 32,
    VECTOR_TOKENS = 16,
    WORD_BITS = 64,
    BATCH_WORDS = 128,
    BATCH_BYTES = BATCH_WORDS * WORD_BITS,
    // So many are written whether they are there or not.
    EDGES_AT_ONCE = 4,
    LITERALS_AT_ONCE = 64,
    // A run and the byte that it repeats take five bytes at least, and have two edges.
    MOST_EDGES = BATCH_BYTES / 2,
};

// The bits that end so many repeats in a row. A repeat is a byte that equals the one after it.
typedef struct {
    uint64_t one;
    uint64_t two;
    uint64_t four;
} streaks;

// A word with a bit at each run's fourth repeat, and one after its last.
typedef struct {
    uint64_t bits;
    ptrdiff_t start;
} edge_word;

AVX2 static inline uint64_t repeats_in_vector(const uint8_t *bytes) {
    __m256i these = _mm256_loadu_si256((const __m256i *)bytes);
    __m256i next = _mm256_loadu_si256((const __m256i *)(bytes + 1));
    return (uint32_t)_mm256_movemask_epi8(_mm256_cmpeq_epi8(these, next));
}

AVX2 static inline uint64_t repeats_in_word(const uint8_t *bytes) {
    return repeats_in_vector(bytes) | repeats_in_vector(bytes + VECTOR_BYTES) << VECTOR_BYTES;
}

// `word` moved up, with the top of the word before it coming in.
static inline uint64_t moved_up(uint64_t word, uint64_t earlier, int bits) {
    return word << bits | earlier >> (WORD_BITS - bits);
}

// Takes `earlier` on by one word of repeats, and returns that word's edges.
static inline uint64_t next_edges(streaks *earlier, uint64_t repeats) {
    _Static_assert(SHORTEST_RUN == 4, "a run is two pairs of repeats");
    streaks these = {.one = repeats};
    these.two = these.one & moved_up(these.one, earlier->one, 1);
    these.four = these.two & moved_up(these.two, earlier->two, 2);
    uint64_t edges = these.four ^ moved_up(these.four, earlier->four, 1);
    *earlier = these;
    return edges;
}

// Lists the words that have edges in the batch at `start`, and returns the end of the list.
AVX2 static inline edge_word *find_edges(edge_word *out, streaks *earlier, const uint8_t *bytes, ptrdiff_t start,
                                         ptrdiff_t count) {
    // The last byte has none after it, so every run has ended there.
    const ptrdiff_t last = count - 1;
    for (int word = 0; word < BATCH_WORDS && start <= last; word++, start += WORD_BITS) {
        uint64_t repeats = repeats_in_word(bytes + start);
        if (__builtin_expect(last - start < WORD_BITS, false)) repeats &= ((uint64_t)1 << (last - start)) - 1;

        // A word without edges is overwritten by the next, which spares a branch.
        uint64_t edges = next_edges(earlier, repeats);
        *out = (edge_word){edges, start};
        out += edges != 0;
    }
    return out;
}

AVX2 static inline ptrdiff_t *add_places(ptrdiff_t *out, edge_word word) {
    ptrdiff_t *end = out + __builtin_popcountll(word.bits);
    do {
        for (int edge = 0; edge < EDGES_AT_ONCE; edge++) {
            *out++ = word.start + (ptrdiff_t)_tzcnt_u64(word.bits);
            word.bits &= word.bits - 1;
        }
    } while (word.bits != 0);
    return end;
}

AVX2 static inline uint16_t *add_literals(uint16_t *out, const uint8_t *bytes, ptrdiff_t count) {
    ptrdiff_t done = 0;
    do {
        for (int vector = 0; vector < LITERALS_AT_ONCE / VECTOR_TOKENS; vector++, done += VECTOR_TOKENS) {
            store(out + done, _mm256_cvtepu8_epi16(_mm_loadu_si128((const __m128i *)(bytes + done))));
        }
    } while (done < count);
    return out + count;
}

static inline uint16_t *add_match(uint16_t *out, cp_match match) {
    __builtin_memcpy(out, &match, sizeof match);
    return out + MATCH_TOKENS;
}

// It writes more than are asked for, since a loop of any length would be mispredicted in every row.
static inline uint16_t *add_matches(uint16_t *out, cp_match match, ptrdiff_t count) {
    for (ptrdiff_t done = 0; done < count; done += MATCHES_AT_ONCE) {
        for (int place = 0; place < MATCHES_AT_ONCE; place++) {
            add_match(out + (done + place) * MATCH_TOKENS, match);
        }
    }
    return out + count * MATCH_TOKENS;
}

// Divides a run so that no part is too short for a match.
static inline uint16_t *add_run(uint16_t *out, ptrdiff_t length, const cp_match *matches) {
    if (length > LONGEST_MATCH) {
        ptrdiff_t longest = (size_t)(length - SHORTEST_MATCH) / LONGEST_MATCH;
        out = add_matches(out, matches[LONGEST_MATCH], longest);
        length -= longest * LONGEST_MATCH;
        if (length > LONGEST_MATCH) {
            out = add_match(out, matches[SHORTEST_MATCH]);
            length -= SHORTEST_MATCH;
        }
    }
    return add_match(out, matches[length]);
}

AVX2 ptrdiff_t cp_tokenize(uint16_t *tokens, const uint8_t *bytes, ptrdiff_t count, const cp_match *matches) {
    edge_word words[BATCH_WORDS];
    ptrdiff_t edges[MOST_EDGES];
    ptrdiff_t *edges_end = edges;
    streaks earlier = {0};
    uint16_t *out = tokens;
    // The first byte that has no token yet.
    ptrdiff_t covered = 0;

    for (ptrdiff_t batch = 0; batch < count; batch += BATCH_BYTES) {
        const edge_word *words_end = find_edges(words, &earlier, bytes, batch, count);
        for (const edge_word *word = words; word < words_end; word++) {
            edges_end = add_places(edges_end, *word);
        }

        const ptrdiff_t *edge = edges;
        for (; edge + 1 < edges_end; edge += 2) {
            // The byte that is repeated is a literal.
            ptrdiff_t repeated = edge[0] - (SHORTEST_RUN - 1);
            out = add_literals(out, bytes + covered, repeated + 1 - covered);
            out = add_run(out, edge[1] - repeated, matches);
            covered = edge[1] + 1;
        }

        // A run that goes on into the next batch waits for its end.
        bool is_open = edge < edges_end;
        if (is_open) edges[0] = *edge;
        edges_end = edges + is_open;
    }
    return add_literals(out, bytes + covered, count - covered) - tokens;
}

#endif
