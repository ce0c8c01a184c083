// AVX2 versions of the hottest loops. Each has a portable twin in Swift that defines its result: cp_filter's is in
// ImageCodecs, and the others' are in Raster/Kernels.
//
// Each does a whole number of vectors of eight pixels and returns how many pixels it did; the twin does the rest.
// Call them only when cp_has_avx2() is true.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool cp_has_avx2(void);

/// Bilinear samples along a line. Positions and steps are 32.32 fixed point, with whole numbers at pixel centres.
/// All four pixels around every sample must be in the image.
ptrdiff_t cp_sample(uint32_t *out, ptrdiff_t count, const uint32_t *image, ptrdiff_t width, int64_t x, int64_t y,
                    int64_t step_x, int64_t step_y);

/// Lays `source` over `out`. It is one colour when `step` is 0 and a row when it is 1. `mask` may be null.
ptrdiff_t cp_blend(uint32_t *out, ptrdiff_t count, const uint32_t *source, ptrdiff_t step, const uint8_t *mask);

/// A weighted sum of `taps` rows. Weights have 14 fraction bits, and a 0 must follow them if `taps` is odd.
ptrdiff_t cp_mix_rows(uint32_t *out, ptrdiff_t count, const uint32_t *rows, ptrdiff_t stride, const int16_t *weights,
                      ptrdiff_t taps);

/// Each output is a weighted sum of an even number of neighbours in `row`, with its own start and its own weights.
ptrdiff_t cp_mix_columns(uint32_t *out, ptrdiff_t count, const uint32_t *row, const int32_t *starts,
                         const int16_t *weights, ptrdiff_t taps);

/// `filter` is a PNG filter type. The pixel before `row` and `above` must be readable, and 8 bytes past the end are
/// written.
ptrdiff_t cp_filter(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, int filter, bool alpha);
