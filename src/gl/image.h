/* What OpenGL calls an image: one level of one face of a texture, or a renderbuffer's pixels. */
#pragma once

#include "gl/client_memory.h"
#include "gl/door.h"

typedef struct TextureImage {
    const InternalFormat *format; /* NULL until it is specified */
    Extent size;                  /* as OpenGL counts it, so a 1D array's layers are its height */
    uint32_t samples;             /* 0 without multisampling */
    bool varied_locations;        /* the application did not ask for fixed sample locations */
    bool rows_are_layers;
    uint8_t borders; /* this many axes have a border texel at each end, which `size` includes */
    /* Where the pixels are. An empty image and a proxy have none. */
    Image *image;
    unsigned level, slice;
    bool is_sibling;  /* of an EGLImage or a pbuffer */
    bool is_borrowed; /* the rest of the Image belongs to another object */
    uint8_t *blocks;  /* of a compressed format, tightly packed */
} TextureImage;

/* A part of a TextureImage. */
typedef struct Box {
    uint32_t x, y, z;
    Extent size;
} Box;

/* The shape of an Image that holds just this. */
ImageShape image_shape(const TextureImage *image);
/* The size without borders. */
Extent image_inside(const TextureImage *image);
/* Of the same format and size. */
bool image_is_alike(const TextureImage *a, const TextureImage *b);
/* Releases the pixels and leaves the image unspecified. */
void image_clear(TextureImage *image);
/* An image that is part of another's pixels, and borrows the reference. */
TextureImage image_view(Image *image, unsigned level, unsigned slice, const InternalFormat *format);

/* These need an image that has pixels. */
Surface image_surface(const TextureImage *image);
Pixels image_pixels(const TextureImage *image, Box box);

/* The samples that a request for `samples` gets. */
uint32_t image_round_samples(GLsizei samples);

/* The bytes in the blocks of a compressed format. */
size_t image_compressed_size(const InternalFormat *format, Extent size);
/* The first block of a box. */
uint8_t *image_block(const TextureImage *image, Box box);
/* Bring the blocks and pixels of a box, which begins at a block, back in step after a write to one or the
 * other. Neither does anything unless the image is compressed. */
void image_pixels_written(const TextureImage *image, Box box);
void image_blocks_written(const TextureImage *image, Box box);
