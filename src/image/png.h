/* Encodes PNG files, as the driver may link with no library that does. It needs nothing else of the driver.
 */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Rows of bytes, the top one first. A pixel is grey, RGB or RGBA: 1, 3 or 4 channels. */
typedef struct PngImage {
    const uint8_t *pixels;
    uint32_t width, height, channels;
} PngImage;

/* The file's bytes, which the caller frees. NULL when memory has run out. */
uint8_t *png_encode(const PngImage *image, size_t *size);
