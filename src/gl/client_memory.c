#include "gl/client_memory.h"

#include "gl/context.h"

static const Buffer *pixel_buffer(const Context *ctx, Transfer transfer)
{
    return transfer == TRANSFER_PACK ? ctx->buffers.pixel_pack : ctx->buffers.pixel_unpack;
}

bool client_memory_bytes(Context *ctx, ClientMemory memory, uint64_t size, uint8_t **bytes)
{
    REQUIRE_OR(false, memory.size >= 0, GL_INVALID_VALUE, "bufSize is negative");
    const Buffer *buffer = pixel_buffer(ctx, memory.transfer);
    if (!buffer) {
        REQUIRE_OR(false, size <= (uint64_t)memory.size, GL_INVALID_OPERATION,
                   "the pixels span %zu bytes, but bufSize is %zu", (size_t)size, (size_t)memory.size);
        *bytes = size ? (uint8_t *)memory.pointer : NULL;
        return true;
    }

    REQUIRE_OR(false, !buffer->mapped, GL_INVALID_OPERATION, "pixel buffer %u is mapped",
               object_name(buffer));
    *bytes = NULL;
    if (size == 0)
        return true;
    size_t offset = (uintptr_t)memory.pointer, available = (size_t)buffer->size;
    REQUIRE_OR(false, offset <= available && size <= available - offset, GL_INVALID_OPERATION,
               "the pixels span %zu bytes from offset %zu, but pixel buffer %u has %zu", (size_t)size, offset,
               object_name(buffer), available);
    REQUIRE_MEMORY_OR(false, memory.transfer == TRANSFER_PACK
                                 ? render_before_write(ctx->renderer, buffer->storage)
                                 : render_before_read(ctx->renderer, buffer->storage));
    *bytes = buffer->storage->data + offset;
    return true;
}

bool client_memory_pixels(Context *ctx, ClientMemory memory, const ClientFormat *format, unsigned dimensions,
                          Extent extent, Pixels *pixels)
{
    REQUIRE_OR(false, !pixel_buffer(ctx, memory.transfer) || (uintptr_t)memory.pointer % format->unit == 0,
               GL_INVALID_OPERATION,
               "the offset in the pixel buffer is not a multiple of the type's %u bytes", format->unit);

    /* Three 31-bit parameters and the size of a pixel multiply to less than 128 bits. */
    typedef unsigned __int128 Size;
    const PixelStore *store = memory.transfer == TRANSFER_PACK ? &ctx->pack : &ctx->unpack;
    Size pixel = format->layout.bytes;
    uint64_t row_length = store->row_length ? (uint64_t)store->row_length : extent.width;
    Size row = ALIGN_UP(row_length * format->layout.bytes, (uint64_t)store->alignment);
    Size slice =
        row * (dimensions == 3 && store->image_height ? (uint32_t)store->image_height : extent.height);
    Size first = pixel * store->skip_pixels + row * store->skip_rows +
                 (dimensions == 3 ? slice * store->skip_images : 0);
    Size end = 0;
    if (!extent_is_empty(extent))
        end = first + slice * (extent.depth - 1) + row * (extent.height - 1) + pixel * extent.width;
    REQUIRE_OR(false, end <= PTRDIFF_MAX, GL_INVALID_OPERATION,
               "the pixel storage parameters span more than any memory");

    uint8_t *bytes;
    if (!client_memory_bytes(ctx, memory, (uint64_t)end, &bytes))
        return false;
    *pixels = (Pixels){
        .data = bytes ? bytes + (size_t)first : NULL,
        .layout = format->layout,
        .row_stride = (ptrdiff_t)row,
        .slice_stride = (ptrdiff_t)slice,
        .swap_bytes = store->swap_bytes && format->unit > 1 ? format->unit : 0,
    };
    return true;
}
