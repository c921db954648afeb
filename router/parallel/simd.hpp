#pragma once

/// Compiles a function for each width of SIMD. The program takes the widest that its processor has.
#if defined(__x86_64__) && defined(__linux__)
#define MIKAMI_FOR_EACH_SIMD __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define MIKAMI_FOR_EACH_SIMD
#endif
