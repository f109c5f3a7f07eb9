// The implementation of stb_image.

#define STB_IMAGE_IMPLEMENTATION
#define STBI_NO_SIMD  // One JPEG decoder for every machine.
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"  // g++ 14 warns even in a system header.
#endif
#include <stb_image.h>
#pragma GCC diagnostic pop
