// ICU behind plain declarations. Swift cannot call its versioned names, and its types would clash with
// those of the copy in Foundation in any program that imports both.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

void icu_version(uint8_t parts[4]);

/// Writes one embedding level per code unit of a paragraph whose own level is `base`. On failure it writes none.
void icu_bidi_levels(const uint16_t *text, int32_t count, uint8_t base, uint8_t *levels);

/// 0 for a character that runs from left to right, 1 for one that runs from right to left, and otherwise -1.
int icu_strong_level(int32_t character);

/// Whether the language with this BCP 47 tag is written from right to left.
bool icu_language_is_right_to_left(const char *tag);

void *icu_line_breaker(void);

void icu_close_breaker(void *breaker);

/// Sets `allowed[i]` where a line may start at code unit i.
void icu_line_breaks(void *breaker, const uint16_t *text, int32_t count, bool *allowed);

/// The ISO 15924 tag of a character's script, or 0 when it takes the script of its neighbours.
uint32_t icu_script_tag(int32_t character);

/// Whether the letters of the script with this ISO 15924 tag take joined forms, going by a typical one.
bool icu_script_is_cursive(uint32_t tag);

/// Whether a character's script is written without spaces between its words.
bool icu_breaks_between_letters(int32_t character);

/// The encoding that a byte-order mark at the start of `in` stands for, or NULL.
const char *icu_marked_encoding(const void *in, size_t count);

bool icu_knows_encoding(const char *encoding);

/// Takes the next piece of UTF-8. `consumed` counts the bytes of the input that have been read so far.
typedef void (*icu_utf8_sink)(void *context, const uint8_t *piece, size_t count, size_t consumed);

/// Converts to UTF-8, piece by piece. Returns `count`, or the offset of the first byte that is not in that encoding.
size_t icu_to_utf8(const char *encoding, const void *in, size_t count, icu_utf8_sink sink, void *context);

typedef enum { ICU_UPPER, ICU_LOWER, ICU_FOLD, ICU_NFC, ICU_NFD } icu_mapping;

/// Maps UTF-16 text and returns the length of the result, or -1. If that is above `room`, call again with more.
/// Only upper and lower case depend on `language`, which is a BCP 47 tag or empty.
int32_t icu_map_text(
    icu_mapping mapping, const char *language, const uint16_t *in, int32_t count, uint16_t *out, int32_t room);

/// Whether a code of two letters is among those of ISO 639.
bool icu_knows_language(const char *code);

/// In bytes.
enum { ICU_LONGEST_MATCHED = 256 };

/// Whether two UTF-8 texts, each no longer than that, are a canonical caseless match. It allocates nothing.
bool icu_is_caseless_match(const void *first, int32_t firstCount, const void *second, int32_t secondCount);
