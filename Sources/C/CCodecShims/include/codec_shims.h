// libpng and libjpeg report errors by longjmp, which must not cross Swift frames.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const uint8_t *bytes;
    size_t count;
} cp_piece;

/// Start from all zeros. The caller frees `profile` and `exif`, after a failure too.
typedef struct {
    uint32_t width, height;
    bool is_grey, is_cmyk, is_inverted;
    uint8_t *profile, *exif;
    size_t profile_size, exif_size;
    char message[200];
} cp_report;

/// Decodes the file that `pieces` make up to straight RGBA, with its gamma and profile noted if `manages_colour`.
/// With `is_verified`, the caller has checked all checksums and libpng skips them.
bool cp_png_decode(const cp_piece *pieces, size_t count, bool is_verified, bool manages_colour, uint8_t *out,
                   uint32_t width, uint32_t height, cp_report *report);

/// Decodes to RGBA or CMYK at 1/`reduction`. With a null `out`, only reads the header.
bool cp_jpeg_decode(cp_piece file, int reduction, uint8_t *out, uint32_t width, uint32_t height, cp_report *report);

/// Encodes RGBA, less its alpha. The caller frees `*out`, after a failure too.
bool cp_jpeg_encode(const uint8_t *pixels, uint32_t width, uint32_t height, int quality, int dpi, uint8_t **out,
                    size_t *size, cp_report *report);

const char *cp_png_version(void);
int cp_jpeg_version(void);
