#pragma once
#include <stddef.h>

typedef struct {
    /// It starts with the name of its starter, as in `game/card.json`.
    const char *path;
    const unsigned char *bytes;
    size_t count;
} cp_starter_file;

size_t cp_starter_file_count(void);
cp_starter_file cp_starter_file_at(size_t index);
