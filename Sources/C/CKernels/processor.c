// Whether the kernels can run, and stand-ins for them on processors of other kinds.
#include "kernels.h"

#if defined(__x86_64__)

bool cp_has_avx2(void) {
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("popcnt");
}

// Every processor with these also has the rest of what huffman.c names.
bool cp_has_avx512(void) {
    return __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("bmi2");
}

#else

bool cp_has_avx2(void) {
    return false;
}

bool cp_has_avx512(void) {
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

ptrdiff_t cp_tokenize(uint16_t *tokens, const uint8_t *bytes, ptrdiff_t count, const cp_match *matches) {
    return 0;
}

ptrdiff_t cp_write_codes(cp_bit_writer *writer, const uint16_t *tokens, ptrdiff_t count, const uint16_t *marked_codes) {
    return 0;
}

ptrdiff_t cp_gradient(uint32_t *out, ptrdiff_t first, ptrdiff_t count, const uint32_t *table, cp_gradient_row row) {
    return 0;
}

ptrdiff_t cp_fade(uint32_t *out, ptrdiff_t count, const uint32_t *colours, const uint32_t *stencil) {
    return 0;
}

ptrdiff_t cp_duotone(uint32_t *pixels, ptrdiff_t count, uint32_t dark, uint32_t light) {
    return 0;
}

ptrdiff_t cp_adjust(uint32_t *pixels, ptrdiff_t count, int32_t saturation, int32_t brightness, int32_t contrast) {
    return 0;
}

ptrdiff_t cp_blend_by_mode(uint32_t *out, ptrdiff_t count, const uint32_t *source, cp_blend_mode mode) {
    return 0;
}

#endif
