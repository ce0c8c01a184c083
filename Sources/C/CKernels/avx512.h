// What the kernels for 512-bit vectors share.
#pragma once
#include <immintrin.h>
#include <stdint.h>

// The instructions that cp_has_avx512() asks for: those of Ice Lake, Zen 4 and later processors.
#define AVX512 __attribute__((target("avx512f,avx512bw,avx512cd,avx512vbmi,avx512vbmi2,bmi,bmi2,lzcnt,popcnt")))
