#pragma once

// Marks logic that is written once and compiled for both back ends.
#ifdef __CUDACC__
#define MIKAMI_HD __host__ __device__
#else
#define MIKAMI_HD
#endif
