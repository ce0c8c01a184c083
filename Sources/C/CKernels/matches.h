// The tokens of a run: bytes that each equal the byte before.
#pragma once
#include "kernels.h"

enum {
    SHORTEST_RUN = 4,
    SHORTEST_MATCH = 3,
    LONGEST_MATCH = 258,
    MATCH_TOKENS = 2,
    MATCHES_AT_ONCE = 16,
};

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
// A length of 0 adds nothing. In a photo that is too common, and too rare, for a branch.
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
    uint16_t *end = add_match(out, matches[length]);
    return length > 0 ? end : out;
}
