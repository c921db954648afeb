#pragma once

// Marks logic that is written once and compiled for both back ends.
#ifdef __CUDACC__
#define MIKAMI_HD __host__ __device__
#else
#define MIKAMI_HD
#endif

/// Before a loop that a GPU's compiler must not unroll: large code misses the instruction cache.
#ifdef __CUDA_ARCH__
#define MIKAMI_ROLLED _Pragma("unroll 1")
#else
#define MIKAMI_ROLLED
#endif
