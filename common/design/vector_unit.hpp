#pragma once

// MELON_VECTORISED compiles a function twice, and the loader picks the version that the processor
// can run. So one package serves every x86-64. Elsewhere the function is compiled once.
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__)
#define MELON_VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#elif defined(__x86_64__) && defined(__gnu_linux__)
#define MELON_VECTORISED __attribute__((target_clones("fma", "default")))
#else
#define MELON_VECTORISED
#endif
