#pragma once
#include <stddef.h>

typedef struct {
    /// The family and the style, joined by an underscore.
    const char *name;
    const unsigned char *bytes;
    size_t count;
} cp_font;

size_t cp_font_count(void);
cp_font cp_font_at(size_t index);

/// The patterns by which English is hyphenated, in libhyphen's format.
cp_font cp_english_patterns(void);
