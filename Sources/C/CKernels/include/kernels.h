// AVX2 versions of the hottest loops. Each has a portable twin in Raster/Kernels that defines its result.
// Each handles a whole number of vectors and returns how many pixels it did; the twin does the rest.
// Call them only when cp_has_avx2() is true.
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool cp_has_avx2(void);

ptrdiff_t cp_sample(uint32_t *out, ptrdiff_t count, const uint32_t *image, ptrdiff_t width, int64_t u, int64_t v,
                    int64_t du, int64_t dv);

/// `source` is one colour when `step` is 0 and a row when it is 1. `mask` may be null.
ptrdiff_t cp_blend(uint32_t *out, ptrdiff_t count, const uint32_t *source, ptrdiff_t step, const uint8_t *mask);

ptrdiff_t cp_mix_rows(uint32_t *out, ptrdiff_t count, const uint32_t *rows, ptrdiff_t stride, const int16_t *weights,
                      ptrdiff_t taps);

ptrdiff_t cp_mix_columns(uint32_t *out, ptrdiff_t count, const uint32_t *row, const int32_t *starts,
                         const int16_t *weights, ptrdiff_t taps);

/// `filter` is a PNG filter type. The pixel before `row` and `above` must be readable; 8 bytes past the end are written.
ptrdiff_t cp_filter(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, int filter, bool alpha);
