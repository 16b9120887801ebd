/* glCopyImageSubData, which moves bits without converting them. It counts in cells: the texels of a plain
 * format, and the blocks of a compressed one. The layers of a 1D array lie along z here, as all others do.
 */
#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

/* The source or the destination. */
typedef struct End {
    const char *name;
    const TextureImage *image; /* or the first face */
    const Texture *cube;
    unsigned level;
    Extent size;          /* without borders */
    CompressionInfo cell; /* its width, height and bytes */
    Box box;              /* in texels */
} End;

static bool find_renderbuffer(Context *ctx, GLuint name, GLint level, End *end)
{
    const Renderbuffer *renderbuffer = names_find(&ctx->shared->renderbuffers, name);
    REQUIRE_OR(false, renderbuffer, GL_INVALID_VALUE, "%sName %u is not an existing renderbuffer object",
               end->name, name);
    REQUIRE_OR(false, renderbuffer->image.format, GL_INVALID_OPERATION, "renderbuffer %u has no storage",
               name);
    REQUIRE_OR(false, level == 0, GL_INVALID_VALUE, "%sLevel is %d, but a renderbuffer has only level 0",
               end->name, level);
    end->image = &renderbuffer->image;
    return true;
}

static bool find_texture(Context *ctx, GLuint name, GLenum target, GLint level, End *end)
{
    TextureTarget index = texture_target_find(target);
    REQUIRE_OR(false, index != TARGET_COUNT && index != TARGET_BUFFER, GL_INVALID_ENUM,
               "%sTarget %s is not one whose images can be copied", end->name, enum_name(target));
    const Texture *texture = names_find(&ctx->shared->textures, name);
    REQUIRE_OR(false, texture, GL_INVALID_VALUE, "%sName %u is not an existing texture object", end->name,
               name);
    REQUIRE_OR(false, texture->target == index, GL_INVALID_ENUM, "%sTarget %s is not that of texture %u",
               end->name, enum_name(target), name);
    REQUIRE_OR(false, (unsigned)level < texture_target_levels(index), GL_INVALID_VALUE,
               "%sLevel %d is not a level of %s", end->name, level, enum_name(target));
    REQUIRE_OR(false, texture_has_levels(texture, &texture->parameters.sampler.state), GL_INVALID_OPERATION,
               "texture %u is not complete", name);
    REQUIRE_OR(false, texture_is_consistent(texture, level, 1), GL_INVALID_VALUE,
               "%sLevel %d is not a level of texture %u", end->name, level, name);
    end->image = &texture->images[0][level];
    end->cube = index == TARGET_CUBE ? texture : NULL;
    end->level = level;
    return true;
}

static bool find_end(Context *ctx, GLuint name, GLenum target, GLint level, End *end)
{
    if (target == GL_RENDERBUFFER ? !find_renderbuffer(ctx, name, level, end)
                                  : !find_texture(ctx, name, target, level, end))
        return false;
    end->size = image_inside(end->image);
    if (end->image->rows_are_layers)
        end->size = (Extent){end->size.width, 1, end->size.height};
    if (end->cube)
        end->size.depth = CUBE_FACES;
    const InternalFormat *format = end->image->format;
    end->cell = format->compression ? *compression_info(format->compression)
                                    : (CompressionInfo){1, 1, format_layout(format->stored)->bytes};
    return true;
}

static bool formats_suit(const End *from, const End *to)
{
    const InternalFormat *a = internal_format_effective(from->image->format),
                         *b = internal_format_effective(to->image->format);
    if (!a->compression == !b->compression)
        return internal_formats_share_class(a, b);
    const InternalFormat *plain = a->compression ? b : a;
    return (plain->uses & USE_VIEW) &&
           internal_format_texel(plain).bytes == (a->compression ? from : to)->cell.block_bytes;
}

static bool check_span(Context *ctx, const End *end, char axis, GLint offset, int64_t size, uint32_t limit,
                       unsigned cell)
{
    REQUIRE_OR(false, offset >= 0 && offset + size <= limit, GL_INVALID_VALUE,
               "%td texels from %s%c %d are not within the image's %u", (ptrdiff_t)size, end->name, axis,
               offset, limit);
    REQUIRE_OR(false, offset % cell == 0 && (size % cell == 0 || offset + size == limit), GL_INVALID_VALUE,
               "%td texels from %s%c %d are not whole compressed blocks of %u", (ptrdiff_t)size, end->name,
               axis, offset, cell);
    return true;
}

static bool place_box(Context *ctx, End *end, GLint x, GLint y, GLint z, int64_t width, int64_t height,
                      GLsizei depth)
{
    end->box = (Box){x, y, z, {(uint32_t)width, (uint32_t)height, depth}};
    return check_span(ctx, end, 'X', x, width, end->size.width, end->cell.block_width) &&
           check_span(ctx, end, 'Y', y, height, end->size.height, end->cell.block_height) &&
           check_span(ctx, end, 'Z', z, depth, end->size.depth, 1);
}

/* The texels that some cells cover in the destination, whose last block may hang over its edge. */
static int64_t covered(uint32_t cells, unsigned cell, GLint offset, uint32_t limit)
{
    int64_t size = (int64_t)cells * cell, excess = offset + size - limit;
    return excess > 0 && excess < cell ? size - excess : size;
}

/* One layer of an end's box. */
typedef struct Slice {
    const TextureImage *image;
    Box box;
    uint8_t *cells;
    size_t row_stride, sample_stride;
} Slice;

static Slice slice_of(const End *end, uint32_t index)
{
    Slice slice = {end->image, end->box};
    slice.box.z += index;
    slice.box.size.depth = 1;
    if (end->cube) {
        slice.image = &end->cube->images[slice.box.z][end->level];
        slice.box.z = 0;
    }
    if (slice.image->blocks) {
        slice.cells = image_block(slice.image, slice.box);
        slice.row_stride = image_block_stride(slice.image);
        return slice;
    }
    Surface surface = image_surface(slice.image);
    surface.level = image_level_inside(surface.level, surface.format);
    slice.cells = surface_pixels(&surface, slice.box.x, slice.box.y, slice.box.z).data;
    slice.row_stride = surface.level.row_stride;
    slice.sample_stride = surface.level.sample_stride;
    return slice;
}

static void copy_cells(Context *ctx, const End *to, const End *from, Extent cells)
{
    for (uint32_t z = 0; !extent_is_empty(cells) && z < cells.depth; z++) {
        Slice source = slice_of(from, z), target = slice_of(to, z);
        REQUIRE_MEMORY(render_before_read(ctx->renderer, source.image->image->storage) &&
                       image_before_write(ctx, target.image));
        for (size_t sample = 0; sample < MAX(source.image->samples, 1U); sample++)
            for (size_t y = 0; y < cells.height; y++)
                memmove(target.cells + sample * target.sample_stride + y * target.row_stride,
                        source.cells + sample * source.sample_stride + y * source.row_stride,
                        (size_t)cells.width * from->cell.block_bytes);
        image_blocks_written(target.image, target.box);
    }
}

void gl_CopyImageSubData(Context *ctx, GLuint srcName, GLenum srcTarget, GLint srcLevel, GLint srcX,
                         GLint srcY, GLint srcZ, GLuint dstName, GLenum dstTarget, GLint dstLevel, GLint dstX,
                         GLint dstY, GLint dstZ, GLsizei srcWidth, GLsizei srcHeight, GLsizei srcDepth)
{
    End from = {"src"}, to = {"dst"};
    if (!find_end(ctx, srcName, srcTarget, srcLevel, &from) ||
        !find_end(ctx, dstName, dstTarget, dstLevel, &to))
        return;
    REQUIRE(srcWidth >= 0 && srcHeight >= 0 && srcDepth >= 0, GL_INVALID_VALUE,
            "the size %dx%dx%d is negative", srcWidth, srcHeight, srcDepth);
    Extent cells = {DIVIDE_UP((uint32_t)srcWidth, from.cell.block_width),
                    DIVIDE_UP((uint32_t)srcHeight, from.cell.block_height), srcDepth};
    if (!place_box(ctx, &from, srcX, srcY, srcZ, srcWidth, srcHeight, srcDepth))
        return;
    REQUIRE(formats_suit(&from, &to), GL_INVALID_OPERATION, "the formats %s and %s are not compatible",
            enum_name(from.image->format->name), enum_name(to.image->format->name));
    REQUIRE(from.image->samples == to.image->samples, GL_INVALID_OPERATION,
            "the source has %u samples, but the destination has %u", from.image->samples, to.image->samples);
    if (place_box(ctx, &to, dstX, dstY, dstZ, covered(cells.width, to.cell.block_width, dstX, to.size.width),
                  covered(cells.height, to.cell.block_height, dstY, to.size.height), srcDepth))
        copy_cells(ctx, &to, &from, cells);
}
