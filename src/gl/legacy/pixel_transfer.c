#include "gl/legacy/pixel_transfer.h"

#include <stdlib.h>

#include "gl/context.h"
#include "gl/legacy/state.h"

static void use_colour_maps(const PixelMaps *maps, GLenum first, PixelTransfer *transfer)
{
    for (unsigned i = 0; i < 4; i++) {
        unsigned index = first - GL_PIXEL_MAP_I_TO_I + i;
        transfer->colour_maps[i] = (PixelMap){maps->values[index], maps->sizes[index]};
    }
}

PixelTransfer pixel_transfer_of(const Context *ctx)
{
    PixelTransfer transfer = {.scale = {1, 1, 1, 1}, .depth_scale = 1};
    if (!ctx->legacy)
        return transfer;
    const PixelMode *mode = &ctx->legacy->pixels.mode;
    const PixelMaps *maps = &ctx->legacy->pixels.maps;
    memcpy(transfer.scale, mode->scale, sizeof transfer.scale);
    memcpy(transfer.bias, mode->bias, sizeof transfer.bias);
    transfer.depth_scale = mode->depth_scale;
    transfer.depth_bias = mode->depth_bias;
    transfer.index_shift = mode->index_shift;
    transfer.index_offset = mode->index_offset;
    if (mode->map_colour)
        use_colour_maps(maps, GL_PIXEL_MAP_R_TO_R, &transfer);
    if (mode->map_stencil)
        transfer.stencil_map =
            (PixelMap){maps->stencil, maps->sizes[GL_PIXEL_MAP_S_TO_S - GL_PIXEL_MAP_I_TO_I]};
    return transfer;
}

/* A byte for each bit. Its data is NULL when memory has run out. */
static Pixels expand_bits(const Context *ctx, Pixels from, Extent extent)
{
    size_t slice = (size_t)extent.width * extent.height;
    Pixels bytes = {calloc(slice, extent.depth), from.layout, extent.width, (ptrdiff_t)slice};
    Bitmap bitmap = client_memory_bits(ctx, TRANSFER_UNPACK, &from);
    for (size_t z = 0; bytes.data && z < extent.depth; z++) {
        bitmap.data = from.data + z * from.slice_stride;
        for (size_t i = 0; i < slice; i++)
            bytes.data[z * slice + i] = bitmap_get(&bitmap, i % extent.width, i / extent.width);
    }
    return bytes;
}

bool pixel_transfer_unpack(const Context *ctx, const Pixels *to, const Pixels *from,
                           const ClientFormat *format, Extent extent, bool clamp)
{
    PixelTransfer transfer = pixel_transfer_of(ctx);
    transfer.from_indices = format->is_index;
    if (format->is_index)
        use_colour_maps(&ctx->legacy->pixels.maps, GL_PIXEL_MAP_I_TO_R, &transfer);
    if (!format->is_bitmap)
        return copy_transfer(to, from, extent, clamp, &transfer);

    Pixels bytes = expand_bits(ctx, *from, extent);
    bool copied = bytes.data && copy_transfer(to, &bytes, extent, clamp, &transfer);
    free(bytes.data);
    return copied;
}
