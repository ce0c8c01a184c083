// Vector versions of the hottest loops. Each has a portable twin in Swift that defines its result: those for PNG's
// filters and for deflate are in Encoders, and the others are in Raster.
//
// Unless it says otherwise, each does a whole number of vectors of eight pixels and returns how many pixels it did;
// the twin does the rest. Call them only when cp_has_avx2() is true.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <wchar.h>

// Declares a kernel. Other processors get a stand-in that is never called, so that the Swift code links unchanged.
#if defined(__x86_64__)
#define CP_KERNEL(signature) ptrdiff_t signature;
#else
#define CP_KERNEL(signature) static inline ptrdiff_t signature { return 0; }
#endif

bool cp_has_avx2(void);

/// No kernel, and so for any processor and count. The C library uses wider stores than a loop in Swift may.
static inline void cp_fill(uint32_t *out, ptrdiff_t count, uint32_t colour) {
    _Static_assert(sizeof(wchar_t) == sizeof colour, "a wide character is as large as a pixel");
    wmemset((wchar_t *)out, (wchar_t)colour, (size_t)count);
}

/// Bilinear samples along a line. Positions and steps are 32.32 fixed point, with whole numbers at pixel centres.
/// All four pixels around every sample must be in the image.
CP_KERNEL(cp_sample(uint32_t *out, ptrdiff_t count, const uint32_t *image, ptrdiff_t width, int64_t x, int64_t y,
                    int64_t step_x, int64_t step_y))

/// Lays `source` over `out`. It is one colour when `step` is 0 and a row when it is 1. `mask` may be null.
CP_KERNEL(cp_blend(uint32_t *out, ptrdiff_t count, const uint32_t *source, ptrdiff_t step, const uint8_t *mask))

/// A weighted sum of `taps` rows. Weights have 14 fraction bits, and a 0 must follow them if `taps` is odd.
CP_KERNEL(cp_mix_rows(uint32_t *out, ptrdiff_t count, const uint32_t *rows, ptrdiff_t stride, const int16_t *weights,
                      ptrdiff_t taps))

/// Each output is a weighted sum of an even number of neighbours in `row`, with its own start and its own weights.
/// Those are in the order of `ShrinkFilter.weightsByVector`. Two pixels after the last tap must be readable.
CP_KERNEL(cp_mix_columns(uint32_t *out, ptrdiff_t count, const uint32_t *row, const int32_t *starts,
                         const int16_t *weights, ptrdiff_t taps))

/// `filter` is a PNG filter type. The pixel before `row` and `above` must be readable, and 4 bytes past the end are
/// written.
CP_KERNEL(cp_filter(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, int filter, bool alpha))

/// For each of 64 pixels, from the lowest bit up, whether it equals each of three neighbours.
typedef struct {
    uint64_t left;
    uint64_t above;
    uint64_t above_right;
} cp_marks;

/// Does 64 pixels for each of `words`.
CP_KERNEL(cp_mark_alike(cp_marks *marks, const uint32_t *row, const uint32_t *above, ptrdiff_t words))

/// The two sums of Adler-32, before they are reduced.
typedef struct {
    uint64_t of_bytes;
    uint64_t of_sums;
} cp_adler_sums;

/// Adds the red, green and blue of up to 16,384 pixels.
CP_KERNEL(cp_add_to_adler(cp_adler_sums *sums, const uint32_t *pixels, ptrdiff_t count))

/// The two tokens of a match.
typedef struct {
    uint16_t symbol;
    uint16_t tail;
} cp_match;

/// Does all the bytes, and reads 64 more. It returns how many tokens it made, and may write 64 more.
/// `matches` are by length, from 0 to 258.
CP_KERNEL(cp_tokenize(uint16_t *tokens, const uint8_t *bytes, ptrdiff_t count, const cp_match *matches))

/// Whether `cp_write_codes` can run.
bool cp_has_avx512(void);

/// Tokens are less than this.
enum { CP_TOKEN_KINDS = 384 };

/// Bits on their way into bytes. Fewer than eight are pending.
typedef struct {
    void *next;
    uint64_t pending;
    uint64_t pending_count;
} cp_bit_writer;

/// Each kind of token has a code of 1 to 14 bits, with a 1 above them. It does whole batches of 128 tokens, returns how
/// many tokens that is, and may write 64 bytes past the end.
CP_KERNEL(cp_write_codes(cp_bit_writer *writer, const uint16_t *tokens, ptrdiff_t count, const uint16_t *marked_codes))

/// How a row of the canvas runs through a gradient's own space.
typedef struct {
    double start_x;
    double start_y;
    double step_x;
    double step_y;
    double last_entry;
    bool is_radial;
} cp_gradient_row;

/// The colours of `count` columns from `first` on. Seven entries after the table's last must be readable.
CP_KERNEL(cp_gradient(uint32_t *out, ptrdiff_t first, ptrdiff_t count, const uint32_t *table, cp_gradient_row row))

/// Each of `colours` through the alpha of its partner in `stencil`. `out` may be either.
CP_KERNEL(cp_fade(uint32_t *out, ptrdiff_t count, const uint32_t *colours, const uint32_t *stencil))

/// Mixes `dark` and `light` by each pixel's lightness.
CP_KERNEL(cp_duotone(uint32_t *pixels, ptrdiff_t count, uint32_t dark, uint32_t light))

/// The factors have 16 fraction bits.
CP_KERNEL(cp_adjust(uint32_t *pixels, ptrdiff_t count, int32_t saturation, int32_t brightness, int32_t contrast))

typedef enum {
    CP_MULTIPLY,
    CP_SCREEN,
    CP_OVERLAY,
    CP_HARD_LIGHT,
    CP_DARKEN,
    CP_LIGHTEN,
    CP_DIFFERENCE,
    CP_EXCLUSION,
} cp_blend_mode;

/// Lays `source` over `out` at full opacity, and mixes their colours.
CP_KERNEL(cp_blend_by_mode(uint32_t *out, ptrdiff_t count, const uint32_t *source, cp_blend_mode mode))
