#pragma once
#include <stddef.h>

typedef struct {
    const char *path;
    const unsigned char *bytes;
    size_t count;
} cp_asset;

size_t cp_asset_count(void);
cp_asset cp_asset_at(size_t index);
