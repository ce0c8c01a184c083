// Whether the kernels can run.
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

#endif
