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

/* These check the bounds, make the memory ready to touch and find its first byte, which is NULL if there is
 * nothing to transfer. False after recording an error. `dimensions` says whether images are skipped. */
bool client_memory_bytes(Context *ctx, ClientMemory memory, uint64_t size, uint8_t **bytes);
bool client_memory_pixels(Context *ctx, ClientMemory memory, const ClientFormat *format, unsigned dimensions,
                          Extent extent, Pixels *pixels);

static inline bool extent_is_empty(Extent extent)
{
    return !extent.width || !extent.height || !extent.depth;
}
