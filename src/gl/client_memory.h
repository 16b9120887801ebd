/* Finds the pixels that a command means, in client memory or a pixel buffer. */
#pragma once

#include "gl/client_format.h"
#include "render/copy.h"

/* Unpacking reads the client's memory, and packing writes it. */
typedef enum Transfer { TRANSFER_UNPACK, TRANSFER_PACK } Transfer;

/* A command's pointer, which is an offset while a pixel buffer is bound. */
typedef struct ClientMemory {
    Transfer transfer;
    const void *pointer;
    int64_t size; /* the command's bufSize, or CLIENT_UNBOUNDED */
} ClientMemory;

#define CLIENT_UNBOUNDED INT64_MAX

static inline ClientMemory client_source(const void *pointer)
{
    return (ClientMemory){TRANSFER_UNPACK, pointer, CLIENT_UNBOUNDED};
}

static inline ClientMemory client_destination(void *pointer, int64_t size)
{
    return (ClientMemory){TRANSFER_PACK, pointer, size};
}

/* False after recording an error, for an offset in a pixel buffer that does not suit a type of `unit` bytes.
 */
bool client_memory_check_offset(Context *ctx, ClientMemory memory, unsigned unit);

/* These check the bounds, make the memory ready to touch and find its first byte, which is NULL if there is
 * nothing to transfer. False after recording an error. `dimensions` says whether images are skipped. */
bool client_memory_bytes(Context *ctx, ClientMemory memory, uint64_t size, uint8_t **bytes);
bool client_memory_pixels(Context *ctx, ClientMemory memory, const ClientFormat *format, unsigned dimensions,
                          Extent extent, Pixels *pixels);

/* Compressed blocks. */
typedef struct ClientBlocks {
    uint8_t *data; /* NULL if there is nothing to transfer */
    size_t row_stride, slice_stride;
    size_t skipped, span; /* the bytes from the command's pointer to `data`, and to the end */
} ClientBlocks;

/* Like client_memory_pixels. */
bool client_memory_blocks(Context *ctx, ClientMemory memory, Compression compression, unsigned dimensions,
                          Extent extent, ClientBlocks *blocks);

/* Pixels of the type GL_BITMAP. */
typedef struct Bitmap {
    uint8_t *data; /* the first row, before any pixels are skipped; NULL if there is nothing to transfer */
    size_t row_stride, first_bit;
    bool lsb_first;
} Bitmap;

/* The bits of the `pixels` that were found for a format whose type is GL_BITMAP. */
Bitmap client_memory_bits(const Context *ctx, Transfer transfer, const Pixels *pixels);
/* Like client_memory_pixels. */
bool client_memory_bitmap(Context *ctx, ClientMemory memory, uint32_t width, uint32_t height, Bitmap *bitmap);
bool bitmap_get(const Bitmap *bitmap, size_t x, size_t y);
void bitmap_set(const Bitmap *bitmap, size_t x, size_t y, bool bit);

/* All that unpacking an image would pass over from `pointer` on, for a display list to keep. `bytes` is NULL
 * if there is nothing, or the arguments are wrong. False after recording an error about the pixel buffer. */
bool client_memory_span(Context *ctx, GLenum format, GLenum type, unsigned dimensions, GLsizei width,
                        GLsizei height, GLsizei depth, const void *pointer, const uint8_t **bytes,
                        size_t *size);

static inline bool extent_is_empty(Extent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}
