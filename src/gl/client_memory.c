#include "gl/client_memory.h"

#include "gl/context.h"

static const PixelStore *pixel_store(const Context *ctx, Transfer transfer)
{
    return transfer == TRANSFER_PACK ? &ctx->pack : &ctx->unpack;
}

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

    REQUIRE_OR(false, !buffer_is_busy(buffer), GL_INVALID_OPERATION, "pixel buffer %u is mapped",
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

bool client_memory_check_offset(Context *ctx, ClientMemory memory, unsigned unit)
{
    REQUIRE_OR(false, !pixel_buffer(ctx, memory.transfer) || (uintptr_t)memory.pointer % unit == 0,
               GL_INVALID_OPERATION,
               "the offset in the pixel buffer is not a multiple of the type's %u bytes", unit);
    return true;
}

/* Offsets from a command's pointer, and strides. */
typedef struct Placement {
    size_t first, end, row, slice;
} Placement;

/* Three 31-bit parameters and the size of a pixel multiply to less than 128 bits. */
typedef unsigned __int128 Size;

static bool check_end(Context *ctx, Size end)
{
    REQUIRE_OR(false, end <= PTRDIFF_MAX, GL_INVALID_OPERATION,
               "the pixel storage parameters span more than any memory");
    return true;
}

static bool place(Context *ctx, ClientMemory memory, const ClientFormat *format, unsigned dimensions,
                  Extent extent, Placement *placement)
{
    if (!client_memory_check_offset(ctx, memory, format->unit))
        return false;

    const PixelStore *store = pixel_store(ctx, memory.transfer);
    uint64_t bits = format->is_bitmap ? 1 : format->layout.bytes * 8, skipped = (uint64_t)store->skip_pixels;
    uint64_t row_length = store->row_length ? (uint64_t)store->row_length : extent.width;
    Size row = ALIGN_UP(DIVIDE_UP(row_length * bits, 8), (uint64_t)store->alignment);
    Size slice =
        row * (dimensions == 3 && store->image_height ? (uint32_t)store->image_height : extent.height);
    Size first_row = row * store->skip_rows + (dimensions == 3 ? slice * store->skip_images : 0);
    Size end = 0;
    if (!extent_is_empty(extent))
        end = first_row + slice * (extent.depth - 1) + row * (extent.height - 1) +
              DIVIDE_UP((skipped + extent.width) * bits, 8);
    *placement =
        (Placement){first_row + (format->is_bitmap ? 0 : skipped * format->layout.bytes), end, row, slice};
    return check_end(ctx, end);
}

bool client_memory_pixels(Context *ctx, ClientMemory memory, const ClientFormat *format, unsigned dimensions,
                          Extent extent, Pixels *pixels)
{
    Placement placement;
    uint8_t *bytes;
    if (!place(ctx, memory, format, dimensions, extent, &placement) ||
        !client_memory_bytes(ctx, memory, placement.end, &bytes))
        return false;
    *pixels = (Pixels){
        .data = bytes ? bytes + placement.first : NULL,
        .layout = format->layout,
        .row_stride = (ptrdiff_t)placement.row,
        .slice_stride = (ptrdiff_t)placement.slice,
        .swap_bytes = pixel_store(ctx, memory.transfer)->swap_bytes && format->unit > 1 ? format->unit : 0,
    };
    return true;
}

/* The block parameters only say which others apply. The sizes used are the format's own, which keeps
 * parameters that disagree with it from making rows overlap or reach further. */
static bool place_blocks(Context *ctx, Transfer transfer, Compression compression, unsigned dimensions,
                         Extent extent, Placement *placement)
{
    const PixelStore *store = pixel_store(ctx, transfer);
    bool in_x = store->block_size && store->block_width;
    bool in_y = store->block_size && store->block_height;
    bool in_z = store->block_size && store->block_depth && dimensions == 3;
    REQUIRE_OR(false,
               (!in_x || store->skip_pixels % store->block_width == 0) &&
                   (!in_y || store->skip_rows % store->block_height == 0) &&
                   (!in_z || store->skip_images % store->block_depth == 0),
               GL_INVALID_OPERATION, "the pixels, rows or images to skip are not whole compressed blocks");

    const CompressionInfo *block = compression_info(compression);
    uint32_t width = in_x && store->row_length ? (uint32_t)store->row_length : extent.width;
    uint32_t height =
        in_y && store->image_height && dimensions == 3 ? (uint32_t)store->image_height : extent.height;
    Size row = (Size)DIVIDE_UP(width, block->block_width) * block->block_bytes;
    Size slice = row * DIVIDE_UP(height, block->block_height);
    Size first = (in_x ? (Size)(store->skip_pixels / block->block_width) * block->block_bytes : 0) +
                 (in_y ? row * (store->skip_rows / block->block_height) : 0) +
                 (in_z ? slice * store->skip_images : 0);
    Size end = 0;
    if (!extent_is_empty(extent))
        end = first + slice * (extent.depth - 1) + row * ((extent.height - 1) / block->block_height) +
              (Size)DIVIDE_UP(extent.width, block->block_width) * block->block_bytes;
    *placement = (Placement){first, end, row, slice};
    return check_end(ctx, end);
}

bool client_memory_blocks(Context *ctx, ClientMemory memory, Compression compression, unsigned dimensions,
                          Extent extent, ClientBlocks *blocks)
{
    Placement placement;
    uint8_t *bytes;
    if (!place_blocks(ctx, memory.transfer, compression, dimensions, extent, &placement) ||
        !client_memory_bytes(ctx, memory, placement.end, &bytes))
        return false;
    *blocks = (ClientBlocks){bytes ? bytes + placement.first : NULL, placement.row, placement.slice,
                             placement.first, placement.end};
    return true;
}

bool client_memory_span(Context *ctx, GLenum format, GLenum type, unsigned dimensions, GLsizei width,
                        GLsizei height, GLsizei depth, const void *pointer, const uint8_t **bytes,
                        size_t *size)
{
    *bytes = NULL;
    *size = 0;
    if (width < 0 || height < 0 || depth < 0 || !client_format_exists(ctx, format, type))
        return true;
    ClientFormat client;
    Placement placement;
    uint8_t *first;
    if (!client_format_find(ctx, format, type, &client) ||
        !place(ctx, client_source(pointer), &client, dimensions, (Extent){width, height, depth},
               &placement) ||
        !client_memory_bytes(ctx, client_source(pointer), placement.end, &first))
        return false;
    *bytes = first;
    *size = first ? placement.end : 0;
    return true;
}

Bitmap client_memory_bits(const Context *ctx, Transfer transfer, const Pixels *pixels)
{
    const PixelStore *store = pixel_store(ctx, transfer);
    return (Bitmap){pixels->data, pixels->row_stride, store->skip_pixels, store->lsb_first};
}

bool client_memory_bitmap(Context *ctx, ClientMemory memory, uint32_t width, uint32_t height, Bitmap *bitmap)
{
    Pixels pixels;
    if (!client_memory_pixels(ctx, memory, &(ClientFormat){.unit = 1, .is_bitmap = true}, 2,
                              (Extent){width, height, 1}, &pixels))
        return false;
    *bitmap = client_memory_bits(ctx, memory.transfer, &pixels);
    return true;
}

static uint8_t *find_bit(const Bitmap *bitmap, size_t x, size_t y, uint8_t *mask)
{
    x += bitmap->first_bit;
    *mask = bitmap->lsb_first ? 1 << x % 8 : 0x80 >> x % 8;
    return bitmap->data + y * bitmap->row_stride + x / 8;
}

bool bitmap_get(const Bitmap *bitmap, size_t x, size_t y)
{
    uint8_t mask;
    const uint8_t *byte = find_bit(bitmap, x, y, &mask);
    return *byte & mask;
}

void bitmap_set(const Bitmap *bitmap, size_t x, size_t y, bool bit)
{
    uint8_t mask;
    uint8_t *byte = find_bit(bitmap, x, y, &mask);
    *byte = bit ? *byte | mask : *byte & ~mask;
}
