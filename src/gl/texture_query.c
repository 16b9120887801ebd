/* Reading a texture's images back, and what is known about each: glGetTexImage and glGetTexLevelParameter*.
 */
#include "gl/context.h"
#include "gl/texture_object.h"

/* No region stands for the whole level, which is empty if it has no image. False after recording an error. */
static bool find_box(Context *ctx, TextureSelection selection, GLint level, const Region *region, Box *box)
{
    if (!texture_check_level(ctx, selection, level))
        return false;
    const Texture *texture = selection.texture;
    bool needs_faces = selection.is_named && texture_is(texture, TARGETS_CUBES);
    REQUIRE_OR(false, !needs_faces || texture_is_consistent(texture, level, 1), GL_INVALID_OPERATION,
               "the cube map's faces are missing or differ at level %d", level);
    bool has_height = texture->target != TARGET_1D, has_depth = texture_client_dimensions(selection) == 3;
    REQUIRE_OR(false, !region || ((has_height || region->height == 1) && (has_depth || region->depth == 1)),
               GL_INVALID_VALUE, "height or depth is not 1, in a direction that the texture lacks");
    return texture_check_bounds(ctx, selection, level, region, GL_INVALID_VALUE, box);
}

static void get_pixels(Context *ctx, TextureSelection selection, GLint level, const Region *region,
                       GLenum format, GLenum type, ClientMemory memory)
{
    Box box;
    ClientFormat client;
    if (!selection.texture || !client_format_find(ctx, format, type, &client) ||
        !find_box(ctx, selection, level, region, &box))
        return;
    REQUIRE(!client.is_index && !client.is_bitmap, GL_INVALID_ENUM,
            "a texture cannot be read as colour indices or bits");
    const InternalFormat *internal = selection.texture->images[selection.face][level].format;
    PixelKind kind = internal ? internal_format_kind(internal) : client.kind;
    REQUIRE(client.kind == kind || (kind == KIND_DEPTH_STENCIL && !kind_has_colour(client.kind)),
            GL_INVALID_OPERATION, "format asks for %s, but the image holds %s", kind_name(client.kind),
            kind_name(kind));
    Pixels pixels;
    if (!client_memory_pixels(ctx, memory, &client, texture_client_dimensions(selection), box.size,
                              &pixels) ||
        !pixels.data)
        return;

    TexturePart parts[CUBE_FACES];
    unsigned count = texture_split(selection, level, box, parts);
    for (unsigned i = 0; i < count; i++) {
        Pixels from = image_pixels(parts[i].image, parts[i].box), to = pixels;
        to.data += i * to.slice_stride;
        REQUIRE_MEMORY(render_before_read(ctx->renderer, parts[i].image->image->storage) &&
                       copy_pixels(&to, &from, parts[i].box.size, false));
    }
    if (ctx->watcher)
        watch_read(ctx, &pixels, box.size);
}

static void get_blocks(Context *ctx, TextureSelection selection, GLint level, const Region *region,
                       ClientMemory memory)
{
    Box box;
    if (!find_box(ctx, selection, level, region, &box))
        return;
    const TextureImage *image = &selection.texture->images[selection.face][level];
    REQUIRE(image->format && image->format->compression, GL_INVALID_OPERATION,
            "level %d has no compressed image", level);
    ClientBlocks blocks;
    if (!texture_check_blocks(ctx, image, box, GL_INVALID_VALUE) ||
        !client_memory_blocks(ctx, memory, image->format->compression, texture_client_dimensions(selection),
                              box.size, &blocks) ||
        !blocks.data)
        return;

    TexturePart parts[CUBE_FACES];
    unsigned count = texture_split(selection, level, box, parts);
    for (unsigned i = 0; i < count; i++) {
        ClientBlocks part = blocks;
        part.data += i * part.slice_stride;
        image_transfer_blocks(parts[i].image, parts[i].box, &part, TRANSFER_PACK);
    }
}

static TextureSelection bound(Context *ctx, GLenum target)
{
    return texture_select_bound(ctx, target, TARGETS_WITH_PIXELS | TARGETS_FACES);
}

static TextureSelection named(Context *ctx, GLuint texture)
{
    return texture_select_named(ctx, texture, TARGETS_WITH_PIXELS | TARGETS_CUBE);
}

void gl_GetTexImage(Context *ctx, GLenum target, GLint level, GLenum format, GLenum type, void *pixels)
{
    get_pixels(ctx, bound(ctx, target), level, NULL, format, type,
               client_destination(pixels, CLIENT_UNBOUNDED));
}

void gl_GetnTexImage(Context *ctx, GLenum target, GLint level, GLenum format, GLenum type, GLsizei bufSize,
                     void *pixels)
{
    get_pixels(ctx, bound(ctx, target), level, NULL, format, type, client_destination(pixels, bufSize));
}

void gl_GetTextureImage(Context *ctx, GLuint texture, GLint level, GLenum format, GLenum type,
                        GLsizei bufSize, void *pixels)
{
    get_pixels(ctx, named(ctx, texture), level, NULL, format, type, client_destination(pixels, bufSize));
}

void gl_GetTextureSubImage(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                           GLint zoffset, GLsizei width, GLsizei height, GLsizei depth, GLenum format,
                           GLenum type, GLsizei bufSize, void *pixels)
{
    get_pixels(ctx, named(ctx, texture), level, &(Region){xoffset, yoffset, zoffset, width, height, depth},
               format, type, client_destination(pixels, bufSize));
}

void gl_GetCompressedTexImage(Context *ctx, GLenum target, GLint level, void *img)
{
    get_blocks(ctx, bound(ctx, target), level, NULL, client_destination(img, CLIENT_UNBOUNDED));
}

void gl_GetnCompressedTexImage(Context *ctx, GLenum target, GLint lod, GLsizei bufSize, void *pixels)
{
    get_blocks(ctx, bound(ctx, target), lod, NULL, client_destination(pixels, bufSize));
}

void gl_GetCompressedTextureImage(Context *ctx, GLuint texture, GLint level, GLsizei bufSize, void *pixels)
{
    get_blocks(ctx, named(ctx, texture), level, NULL, client_destination(pixels, bufSize));
}

void gl_GetCompressedTextureSubImage(Context *ctx, GLuint texture, GLint level, GLint xoffset, GLint yoffset,
                                     GLint zoffset, GLsizei width, GLsizei height, GLsizei depth,
                                     GLsizei bufSize, void *pixels)
{
    get_blocks(ctx, named(ctx, texture), level, &(Region){xoffset, yoffset, zoffset, width, height, depth},
               client_destination(pixels, bufSize));
}

static GLenum reported_format(const InternalFormat *format)
{
    if (!format)
        return GL_RGBA;
    return format->uses & USE_GENERIC ? format->base : format->name;
}

static void get_level_parameter(Context *ctx, TextureSelection selection, GLint level, GLenum pname,
                                ParameterOutput output)
{
    if (!texture_check_level(ctx, selection, level))
        return;
    const Texture *texture = selection.texture;
    const TextureImage *image = &texture->images[selection.face][level];
    const IndexedBuffer *range = &texture->buffer;
    /* A buffer texture always names a format, but has its components only with a buffer. */
    const InternalFormat *format = texture->target != TARGET_BUFFER || range->buffer ? image->format : NULL;
    Extent size = texture_image_size(texture, selection.face, level);
    bool is_compressed = format && format->compression;
    REQUIRE(pname != GL_TEXTURE_COMPRESSED_IMAGE_SIZE || (is_compressed && !selection.is_proxy),
            GL_INVALID_OPERATION, "level %d is a proxy or has no compressed image", level);

    const Property properties[] = {
        {GL_TEXTURE_WIDTH, size.width},
        {GL_TEXTURE_HEIGHT, size.height},
        {GL_TEXTURE_DEPTH, size.depth},
        {GL_TEXTURE_SAMPLES, image->samples},
        {GL_TEXTURE_FIXED_SAMPLE_LOCATIONS, !image->varied_locations},
        {GL_TEXTURE_INTERNAL_FORMAT, reported_format(image->format)},
        {GL_TEXTURE_RED_SIZE, internal_format_bits(format, COMPONENT_RED)},
        {GL_TEXTURE_GREEN_SIZE, internal_format_bits(format, COMPONENT_GREEN)},
        {GL_TEXTURE_BLUE_SIZE, internal_format_bits(format, COMPONENT_BLUE)},
        {GL_TEXTURE_ALPHA_SIZE, internal_format_bits(format, COMPONENT_ALPHA)},
        {GL_TEXTURE_DEPTH_SIZE, internal_format_bits(format, COMPONENT_DEPTH)},
        {GL_TEXTURE_STENCIL_SIZE, internal_format_bits(format, COMPONENT_STENCIL)},
        {GL_TEXTURE_RED_TYPE, internal_format_type(format, COMPONENT_RED)},
        {GL_TEXTURE_GREEN_TYPE, internal_format_type(format, COMPONENT_GREEN)},
        {GL_TEXTURE_BLUE_TYPE, internal_format_type(format, COMPONENT_BLUE)},
        {GL_TEXTURE_ALPHA_TYPE, internal_format_type(format, COMPONENT_ALPHA)},
        {GL_TEXTURE_DEPTH_TYPE, internal_format_type(format, COMPONENT_DEPTH)},
        {GL_TEXTURE_SHARED_SIZE, internal_format_shared_bits(format)},
        {GL_TEXTURE_COMPRESSED, is_compressed},
        {GL_TEXTURE_COMPRESSED_IMAGE_SIZE, is_compressed ? (GLint64)image_compressed_size(format, size) : 0},
        {GL_TEXTURE_BUFFER_DATA_STORE_BINDING, object_name(range->buffer)},
        {GL_TEXTURE_BUFFER_OFFSET, range->offset},
        {GL_TEXTURE_BUFFER_SIZE, range->buffer && !range->size ? range->buffer->size : range->size},
    };
    const Property legacy_properties[] = {
        {GL_TEXTURE_BORDER, image->borders > 0},
        {GL_TEXTURE_LUMINANCE_SIZE, internal_format_bits(format, COMPONENT_LUMINANCE)},
        {GL_TEXTURE_LUMINANCE_TYPE, internal_format_type(format, COMPONENT_LUMINANCE)},
        {GL_TEXTURE_INTENSITY_SIZE, internal_format_bits(format, COMPONENT_INTENSITY)},
        {GL_TEXTURE_INTENSITY_TYPE, internal_format_type(format, COMPONENT_INTENSITY)},
    };
    GLint64 value;
    REQUIRE(
        property_find(properties, COUNT(properties), pname, &value) ||
            (ctx->compatibility && property_find(legacy_properties, COUNT(legacy_properties), pname, &value)),
        GL_INVALID_ENUM, "pname %s is not a parameter of a texture's level", enum_name(pname));
    parameter_write_int(output, value);
}

static TextureSelection select_image(Context *ctx, GLenum target)
{
    return texture_select_bound(ctx, target, (TARGETS_ALL & ~TARGETS_CUBE) | TARGETS_FACES | TARGETS_PROXY);
}

void gl_GetTexLevelParameterfv(Context *ctx, GLenum target, GLint level, GLenum pname, GLfloat *params)
{
    get_level_parameter(ctx, select_image(ctx, target), level, pname,
                        (ParameterOutput){PARAMETER_FLOAT, params});
}

void gl_GetTexLevelParameteriv(Context *ctx, GLenum target, GLint level, GLenum pname, GLint *params)
{
    get_level_parameter(ctx, select_image(ctx, target), level, pname,
                        (ParameterOutput){PARAMETER_INT, params});
}

void gl_GetTextureLevelParameterfv(Context *ctx, GLuint texture, GLint level, GLenum pname, GLfloat *params)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_ALL);
    get_level_parameter(ctx, selection, level, pname, (ParameterOutput){PARAMETER_FLOAT, params});
}

void gl_GetTextureLevelParameteriv(Context *ctx, GLuint texture, GLint level, GLenum pname, GLint *params)
{
    TextureSelection selection = texture_select_named(ctx, texture, TARGETS_ALL);
    get_level_parameter(ctx, selection, level, pname, (ParameterOutput){PARAMETER_INT, params});
}
