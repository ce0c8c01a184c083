// ICU's converters behind plain declarations, for the reasons given in unicode_shims.h.
#pragma once
#include <stdbool.h>
#include <stdint.h>

/// How much of the start of a file tells its encoding, in bytes.
enum { ICU_SAMPLE_BYTES = 512 };

typedef struct {
    /// NULL when there is no byte-order mark and the text is not UTF-16.
    const char *name;
    /// Whether a byte-order mark gave the name.
    bool isMarked;
} icu_detected_encoding;

/// Tells an encoding from a file's first bytes. `count` is at most ICU_SAMPLE_BYTES.
icu_detected_encoding icu_detect_encoding(const void *in, int32_t count);

bool icu_knows_encoding(const char *encoding);

/// Converts to UTF-8 and returns the length, or -1 when the bytes are not in that encoding.
int32_t icu_to_utf8(const char *encoding, const void *in, int32_t count, void *out, int32_t room);
