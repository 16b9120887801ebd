#include "gl/pixel_store.h"

#include "gl/context.h"
#include "gl/parameter.h"

typedef struct StoreParameter {
    uint16_t unpack, pack;
    uint8_t offset;
    bool is_boolean;
} StoreParameter;

static const StoreParameter parameters[] = {
    {GL_UNPACK_SWAP_BYTES, GL_PACK_SWAP_BYTES, offsetof(PixelStore, swap_bytes), true},
    {GL_UNPACK_LSB_FIRST, GL_PACK_LSB_FIRST, offsetof(PixelStore, lsb_first), true},
    {GL_UNPACK_ROW_LENGTH, GL_PACK_ROW_LENGTH, offsetof(PixelStore, row_length)},
    {GL_UNPACK_IMAGE_HEIGHT, GL_PACK_IMAGE_HEIGHT, offsetof(PixelStore, image_height)},
    {GL_UNPACK_SKIP_ROWS, GL_PACK_SKIP_ROWS, offsetof(PixelStore, skip_rows)},
    {GL_UNPACK_SKIP_PIXELS, GL_PACK_SKIP_PIXELS, offsetof(PixelStore, skip_pixels)},
    {GL_UNPACK_SKIP_IMAGES, GL_PACK_SKIP_IMAGES, offsetof(PixelStore, skip_images)},
    {GL_UNPACK_ALIGNMENT, GL_PACK_ALIGNMENT, offsetof(PixelStore, alignment)},
    {GL_UNPACK_COMPRESSED_BLOCK_WIDTH, GL_PACK_COMPRESSED_BLOCK_WIDTH, offsetof(PixelStore, block_width)},
    {GL_UNPACK_COMPRESSED_BLOCK_HEIGHT, GL_PACK_COMPRESSED_BLOCK_HEIGHT, offsetof(PixelStore, block_height)},
    {GL_UNPACK_COMPRESSED_BLOCK_DEPTH, GL_PACK_COMPRESSED_BLOCK_DEPTH, offsetof(PixelStore, block_depth)},
    {GL_UNPACK_COMPRESSED_BLOCK_SIZE, GL_PACK_COMPRESSED_BLOCK_SIZE, offsetof(PixelStore, block_size)},
};

void pixel_store_init(PixelStore *store)
{
    *store = (PixelStore){.alignment = 4};
}

static void set_parameter(Context *ctx, GLenum pname, ParameterInput input)
{
    const StoreParameter *row = parameters;
    while (row < parameters + COUNT(parameters) && row->pack != pname && row->unpack != pname)
        row++;
    REQUIRE(row < parameters + COUNT(parameters), GL_INVALID_ENUM,
            "pname %s is not a pixel storage parameter", enum_name(pname));
    GLint value = row->is_boolean ? parameter_read_float(input) != 0 : parameter_read_int(input, 0);
    REQUIRE(value >= 0, GL_INVALID_VALUE, "param %d is negative", value);
    REQUIRE(row->pack != GL_PACK_ALIGNMENT || value == 1 || value == 2 || value == 4 || value == 8,
            GL_INVALID_VALUE, "param is %d, but an alignment is 1, 2, 4 or 8", value);

    PixelStore *store = pname == row->pack ? &ctx->pack : &ctx->unpack;
    memcpy((uint8_t *)store + row->offset, &value, sizeof value);
}

void gl_PixelStorei(Context *ctx, GLenum pname, GLint param)
{
    set_parameter(ctx, pname, (ParameterInput){PARAMETER_INT, &param});
}

void gl_PixelStoref(Context *ctx, GLenum pname, GLfloat param)
{
    set_parameter(ctx, pname, (ParameterInput){PARAMETER_FLOAT, &param});
}
