#pragma once
#include <stddef.h>

typedef struct {
    const unsigned char *bytes;
    size_t count;
} cp_asset;

/// A file of the folder `web`. One that is not there is empty.
cp_asset cp_asset_named(const char *name);
