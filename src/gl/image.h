/* What OpenGL calls an image: one level of one face of a texture, or a renderbuffer's pixels. */
#pragma once

#include "gl/client_memory.h"
#include "gl/door.h"

/* The counted blocks of compressed images. */
typedef struct BlockStore {
    References references;
    /* Empty until a view decodes the blocks in another way. From then on both copies are kept up to date. */
    struct {
        const InternalFormat *format;
        Image *image;
    } decoded[2];
    uint8_t bytes[];
} BlockStore;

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
    BlockStore *block_store;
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

/* The same image from one of its layers on, with references of its own. The size is the caller's to set. */
TextureImage image_from_layer(const TextureImage *image, unsigned layer);
/* Reads an image's bits as another format of its class. False when memory has run out. */
bool image_reinterpret(Context *ctx, TextureImage *image, const InternalFormat *format);

/* These need an image that has pixels. */
/* Completes the work that must come before a write. False when memory has run out. */
bool image_before_write(Context *ctx, const TextureImage *image);
Surface image_surface(const TextureImage *image);
Pixels image_pixels(const TextureImage *image, Box box);

static const uint8_t image_sample_counts[] = {8, 4};

/* The samples that a request for `samples` gets. */
uint32_t image_round_samples(GLsizei samples);

/* image_blocks.c */

/* The bytes in the blocks of a compressed format. */
size_t image_compressed_size(const InternalFormat *format, Extent size);
/* Zeroed. NULL when memory has run out. */
BlockStore *block_store_create(size_t size);
/* Takes NULL. */
void block_store_release(BlockStore *store);
/* Gives a compressed image some of the bytes of a store. */
void image_take_blocks(TextureImage *image, BlockStore *store, uint8_t *blocks);
/* The bytes from one row of blocks to the next. */
size_t image_block_stride(const TextureImage *image);
/* The first block of a box. */
uint8_t *image_block(const TextureImage *image, Box box);
/* Copies the blocks of a box from or to the client's. */
void image_transfer_blocks(const TextureImage *image, Box box, const ClientBlocks *client, Transfer transfer);
/* Bring the blocks and pixels of a box, which begins at a block, back in step after a write to one or the
 * other. Neither does anything unless the image is compressed. */
void image_pixels_written(const TextureImage *image, Box box);
void image_blocks_written(const TextureImage *image, Box box);
