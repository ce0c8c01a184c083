// libpng and libjpeg report errors by longjmp, which must not cross Swift frames.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Some bytes of a file.
typedef struct {
    const uint8_t *bytes;
    size_t count;
} cp_piece;

/// Each scan of a progressive JPEG file passes over the whole picture, so without a limit a small file could take hours.
enum { CP_MOST_SCANS = 100 };

/// Why a call failed. A file that is `CP_UNSUPPORTED` is sound, but of a kind that the library does not read.
typedef enum { CP_DAMAGED, CP_OUT_OF_MEMORY, CP_TOO_MANY_SCANS, CP_UNSUPPORTED } cp_cause;

/// What a call says besides its pixels. Start from all zeros. The caller frees `profile` and `exif`, after a failure too.
typedef struct {
    /// These five are set only for a JPEG file. `is_inverted` says that in CMYK, 255 means no ink.
    uint32_t width;
    uint32_t height;
    bool is_grey;
    bool is_cmyk;
    bool is_inverted;

    /// The ICC profile, or null.
    uint8_t *profile;
    size_t profile_size;
    /// A JPEG file's EXIF block, or null.
    uint8_t *exif;
    size_t exif_size;

    /// After a failure: what kind it was.
    cp_cause cause;
    /// After a failure: the library's words for it. The size is libjpeg's JMSG_LENGTH_MAX.
    char message[200];
} cp_report;

/// Decodes the file that `pieces` make up to straight RGBA, and notes its profile.
/// A file with no profile is corrected from `gamma`, unless that is 0.
/// With `is_verified`, the caller has checked all checksums and libpng skips them.
bool cp_png_decode(const cp_piece *pieces, size_t count, bool is_verified, double gamma, uint8_t *out, uint32_t width,
                   uint32_t height, cp_report *report);

/// Decodes to RGBA or CMYK at 1/`reduction`. With a null `out`, only reads the header.
bool cp_jpeg_decode(cp_piece file, int reduction, uint8_t *out, uint32_t width, uint32_t height, cp_report *report);

/// From this quality up, colour is kept for every pixel.
enum { CP_FULL_CHROMA_QUALITY = 90 };

/// Rows of pixels that lie `stride` pixels apart.
typedef struct {
    const uint8_t *pixels;
    uint32_t width;
    uint32_t height;
    size_t stride;
    bool is_cmyk;
} cp_rows;

/// Encodes CMYK, or RGBA less its alpha. The coding restarts after every `restart_units` coded units, unless that is 0.
/// The caller frees `*out`, after a failure too.
bool cp_jpeg_encode(cp_rows rows, int quality, int dpi, int restart_units, uint8_t **out, size_t *size,
                    cp_report *report);

/// As in "1.6.39".
const char *cp_png_version(void);

/// As in 2001005 for 2.1.5.
int cp_jpeg_version(void);

// The structures of libheif's interface that Swift must know. The library is loaded at run time, so its headers
// are not needed to build.

/// `struct heif_error`, which its calls return by value.
typedef struct {
    int32_t code;
    int32_t subcode;
    const char *message;
} cp_heif_error;

/// The start of `struct heif_color_profile_nclx`.
typedef struct {
    uint8_t version;
    int32_t primaries;
    int32_t transfer;
} cp_heif_nclx;
