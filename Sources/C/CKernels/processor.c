// Whether the kernels can run, and stand-ins for them on processors of other kinds.
#include "kernels.h"

#if defined(__x86_64__)

bool cp_has_avx2(void) {
    return __builtin_cpu_supports("avx2");
}

#else

bool cp_has_avx2(void) {
    return false;
}

// These are never called. They are here so that the Swift code links unchanged.

ptrdiff_t cp_sample(uint32_t *out, ptrdiff_t count, const uint32_t *image, ptrdiff_t width, int64_t x, int64_t y,
                    int64_t step_x, int64_t step_y) {
    return 0;
}

ptrdiff_t cp_blend(uint32_t *out, ptrdiff_t count, const uint32_t *source, ptrdiff_t step, const uint8_t *mask) {
    return 0;
}

ptrdiff_t cp_mix_rows(uint32_t *out, ptrdiff_t count, const uint32_t *rows, ptrdiff_t stride, const int16_t *weights,
                      ptrdiff_t taps) {
    return 0;
}

ptrdiff_t cp_mix_columns(uint32_t *out, ptrdiff_t count, const uint32_t *row, const int32_t *starts,
                         const int16_t *weights, ptrdiff_t taps) {
    return 0;
}

ptrdiff_t cp_filter(uint8_t *out, ptrdiff_t count, const uint32_t *row, const uint32_t *above, int filter, bool alpha) {
    return 0;
}

#endif
