/* How pixels lie in client memory or a pixel buffer. */
#pragma once

#include "gl/api.h"

typedef struct PixelStore {
    GLint swap_bytes, lsb_first, row_length, image_height, skip_rows, skip_pixels, skip_images, alignment;
    GLint block_width, block_height, block_depth, block_size;
} PixelStore;

void pixel_store_init(PixelStore *store);
