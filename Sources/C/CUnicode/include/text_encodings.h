// ICU's converters behind plain declarations, for the reasons given in unicode_shims.h.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The encoding that a byte-order mark at the start of `in` stands for, or NULL.
const char *icu_marked_encoding(const void *in, size_t count);

bool icu_knows_encoding(const char *encoding);

/// Takes the next piece of UTF-8. `consumed` counts the bytes of the input that have been read so far.
typedef void (*icu_utf8_sink)(void *context, const uint8_t *piece, size_t count, size_t consumed);

/// Converts to UTF-8, piece by piece. Returns `count`, or the offset of the first byte that is not in that encoding.
size_t icu_to_utf8(const char *encoding, const void *in, size_t count, icu_utf8_sink sink, void *context);
