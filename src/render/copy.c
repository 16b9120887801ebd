/* Uploads and read-back. */
#include "render/copy.h"

#include "kernel/convert.h"
#include "render/copy_rows.h"

typedef struct Conversion {
    const Pixels *to, *from;
    Extent extent;
    const PixelTransfer *transfer;
} Conversion;

Pixels surface_pixels(const Surface *surface, uint32_t x, uint32_t y, uint32_t z)
{
    const ImageLevel *level = &surface->level;
    PixelLayout layout = *format_layout(format_linear(surface->format));
    FOR_EACH_BIT (i, layout_channels(&layout) & ~layout_own_channels(&layout))
        layout.channels[i] = (Channel){0};
    size_t offset =
        level->offset + z * level->slice_stride + y * level->row_stride + (size_t)x * layout.bytes;
    return (Pixels){surface->storage->data + offset, layout, (ptrdiff_t)level->row_stride,
                    (ptrdiff_t)level->slice_stride};
}

static uint8_t *row_of(const Pixels *pixels, size_t row, uint32_t height)
{
    return pixels->data + (ptrdiff_t)(row / height) * pixels->slice_stride +
           (ptrdiff_t)(row % height) * pixels->row_stride;
}

static void convert_row(const void *user, size_t row, const Code *code, void *scratch)
{
    const Conversion *conversion = user;
    Extent extent = conversion->extent;
    uint8_t *to = row_of(conversion->to, row, extent.height);
    const uint8_t *from = row_of(conversion->from, row, extent.height);
    if (code)
        code_run(code, &(ConvertRow){from, extent.width, conversion->transfer}, to, scratch);
    else
        memmove(to, from, (size_t)extent.width * conversion->to->layout.bytes);
}

bool copy_transfer(const Pixels *to, const Pixels *from, Extent extent, bool clamp,
                   const PixelTransfer *transfer)
{
    ConvertKey key = {to->layout, from->layout, to->swap_bytes, from->swap_bytes,
                      clamp || to->layout.depth_stencil};
    if (transfer) {
        key.steps = (uint8_t)transfer_steps(transfer, &to->layout, &from->layout);
        key.kept_channels = (uint8_t)(transfer->kept_channels & layout_own_channels(&to->layout));
    }
    return copy_rows(&(RowJob){
        .kind = convert_is_copy(&key) ? NULL : &convert_kernel,
        .key = &key,
        .rows = (size_t)extent.height * extent.depth,
        .row_bytes = (size_t)extent.width * (to->layout.bytes + from->layout.bytes),
        .copy_row = convert_row,
        .user = &(Conversion){to, from, extent, transfer},
    });
}

bool copy_pixels(const Pixels *to, const Pixels *from, Extent extent, bool clamp)
{
    return copy_transfer(to, from, extent, clamp, NULL);
}
