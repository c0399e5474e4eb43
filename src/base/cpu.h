// Processor-specific code generation. Building with FRAGFX_PORTABLE switches all of it off.
#pragma once

// INLINE marks a function that is compiled again with each caller's constants and instruction set.
#define INLINE static inline __attribute__((always_inline))

#if defined(__x86_64__) && !defined(FRAGFX_PORTABLE)
#define HAVE_AVX2_PATHS 1
// Compiles a plain loop twice; the loader picks the version that the processor can run.
// Only for static functions: clang 14 would hide any other from the linker.
#define VECTORISED __attribute__((target_clones("avx2", "default")))
#else
#define HAVE_AVX2_PATHS 0
#define VECTORISED
#endif
