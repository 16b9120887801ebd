/* glGetInternalformat*: what a target can do with an internal format. Every answer for something that is not
 * supported is 0, be it GL_NONE, GL_FALSE or a size.
 */
#include "gl/context.h"
#include "gl/texture_object.h"

/* A texture or renderbuffer that might be made. */
typedef struct Resource {
    const InternalFormat *format; /* NULL if the target does not take it */
    TextureTarget target;         /* TARGET_2D for a renderbuffer */
    bool is_texture;              /* and is supported */
    bool has_samples;
} Resource;

static bool is_one_of(const Resource *resource, unsigned targets)
{
    return resource->is_texture && (targets >> resource->target & 1);
}

static Resource find_resource(const Context *ctx, GLenum target, GLenum internalformat)
{
    bool is_renderbuffer = target == GL_RENDERBUFFER;
    TextureTarget index = is_renderbuffer ? TARGET_2D : texture_target_find(target);
    bool has_samples = is_renderbuffer || (TARGETS_MULTISAMPLE >> index & 1);
    FormatUse use = has_samples ? USE_RENDER : index == TARGET_BUFFER ? USE_BUFFER : USE_TEXTURE;
    const InternalFormat *format = internal_format_find(ctx, internalformat, use);
    if (!format || !texture_target_takes(index, format))
        return (Resource){0};
    return (Resource){format, index, !is_renderbuffer, has_samples};
}

static GLenum support(bool is_supported)
{
    return is_supported ? GL_FULL_SUPPORT : GL_NONE;
}

/* What the format is, whatever the target. */
static bool find_format_property(const Context *ctx, GLenum internalformat, GLenum pname, GLint64 *value)
{
    const InternalFormat *format = internal_format_find(ctx, internalformat, USE_TEXTURE);
    PixelKind kind = format ? internal_format_kind(format) : KIND_COLOUR;
    bool renders = internal_format_find(ctx, internalformat, USE_RENDER);
    const Property properties[] = {
        {GL_INTERNALFORMAT_SUPPORTED, format != NULL},
        {GL_INTERNALFORMAT_PREFERRED, format ? internalformat : GL_NONE},
        {GL_COLOR_COMPONENTS, format && kind_has_colour(kind)},
        {GL_DEPTH_COMPONENTS, kind_has_depth(kind)},
        {GL_STENCIL_COMPONENTS, kind_has_stencil(kind)},
        {GL_COLOR_RENDERABLE, renders && kind_has_colour(kind)},
        {GL_DEPTH_RENDERABLE, renders && kind_has_depth(kind)},
        {GL_STENCIL_RENDERABLE, renders && kind_has_stencil(kind)},
    };
    return property_find(properties, COUNT(properties), pname, value);
}

static bool find_component_property(const InternalFormat *format, GLenum pname, GLint64 *value)
{
    /* Both runs of names are in the order of Component. */
    unsigned sized = pname - GL_INTERNALFORMAT_RED_SIZE, typed = pname - GL_INTERNALFORMAT_RED_TYPE;
    if (sized <= COMPONENT_STENCIL)
        *value = internal_format_bits(format, sized);
    else if (typed <= COMPONENT_STENCIL)
        *value = internal_format_type(format, typed);
    else if (pname == GL_INTERNALFORMAT_SHARED_SIZE)
        *value = internal_format_shared_bits(format);
    else
        return false;
    return true;
}

static bool find_size_property(const Resource *resource, GLenum pname, GLint64 *value)
{
    const TargetInfo *target = texture_target_info(resource->target);
    Extent size = texture_largest_size(resource->target, 0);
    unsigned axes = target->dimensions + target->is_array;
    GLint64 samples = is_one_of(resource, TARGETS_MULTISAMPLE) ? MAX_IMAGE_SAMPLES : 1;
    GLint64 faces = resource->target == TARGET_CUBE ? CUBE_FACES : 1;
    const Property properties[] = {
        {GL_MAX_WIDTH, size.width},
        {GL_MAX_HEIGHT, axes >= 2 ? size.height : 0},
        {GL_MAX_DEPTH, axes == 3 ? size.depth : 0},
        {GL_MAX_LAYERS, target->is_array ? MAX_TEXTURE_LAYERS : 0},
        {GL_MAX_COMBINED_DIMENSIONS, samples * faces * size.width * size.height * size.depth},
    };
    return property_find(properties, COUNT(properties), pname, value);
}

static bool find_storage_property(const Resource *resource, GLenum pname, GLint64 *value)
{
    const InternalFormat *format = resource->format;
    CompressionInfo block = {0};
    if (format->compression)
        block = *compression_info(format->compression);
    GLenum pixel_format, pixel_type;
    client_format_preferred(format, &pixel_format, &pixel_type);
    bool transfers = is_one_of(resource, TARGETS_WITH_PIXELS | TARGETS_CUBE);
    bool is_read = internal_format_renders(format) && resource->target != TARGET_BUFFER;
    bool is_viewed = is_one_of(resource, TARGETS_ALL & ~TARGETS_BUFFER) && (format->uses & USE_STORAGE);
    bool is_image = resource->is_texture && (format->uses & USE_IMAGE);
    GLenum encoding = internal_format_is_srgb(format) ? GL_SRGB : GL_LINEAR;
    const Property properties[] = {
        {GL_COLOR_ENCODING, kind_has_colour(internal_format_kind(format)) ? encoding : GL_NONE},
        {GL_TEXTURE_COMPRESSED, format->compression != COMPRESSION_NONE},
        {GL_TEXTURE_COMPRESSED_BLOCK_WIDTH, block.block_width},
        {GL_TEXTURE_COMPRESSED_BLOCK_HEIGHT, block.block_height},
        {GL_TEXTURE_COMPRESSED_BLOCK_SIZE, block.block_bytes},
        {GL_READ_PIXELS, support(is_read)},
        {GL_READ_PIXELS_FORMAT, is_read ? pixel_format : GL_NONE},
        {GL_READ_PIXELS_TYPE, is_read ? pixel_type : GL_NONE},
        {GL_TEXTURE_IMAGE_FORMAT, transfers ? pixel_format : GL_NONE},
        {GL_TEXTURE_IMAGE_TYPE, transfers ? pixel_type : GL_NONE},
        {GL_GET_TEXTURE_IMAGE_FORMAT, transfers ? pixel_format : GL_NONE},
        {GL_GET_TEXTURE_IMAGE_TYPE, transfers ? pixel_type : GL_NONE},
        {GL_TEXTURE_VIEW, support(is_viewed)},
        {GL_VIEW_COMPATIBILITY_CLASS, is_viewed ? internal_format_view_class(format) : GL_NONE},
        {GL_SHADER_IMAGE_LOAD, support(is_image)},
        {GL_SHADER_IMAGE_STORE, support(is_image)},
        {GL_SHADER_IMAGE_ATOMIC, support(is_image && (format->name == GL_R32I || format->name == GL_R32UI))},
        {GL_IMAGE_TEXEL_SIZE, is_image ? 8 * internal_format_texel(format).bytes : 0},
        {GL_IMAGE_COMPATIBILITY_CLASS, is_image ? internal_format_image_class(format) : GL_NONE},
        {GL_IMAGE_PIXEL_FORMAT, is_image ? pixel_format : GL_NONE},
        {GL_IMAGE_PIXEL_TYPE, is_image ? pixel_type : GL_NONE},
        {GL_IMAGE_FORMAT_COMPATIBILITY_TYPE,
         resource->is_texture ? GL_IMAGE_FORMAT_COMPATIBILITY_BY_SIZE : GL_NONE},
    };
    return property_find(properties, COUNT(properties), pname, value);
}

static bool find_operation(const Context *ctx, const Resource *resource, GLenum pname, GLint64 *value)
{
    enum { GATHERED = 1 << TARGET_2D | 1 << TARGET_2D_ARRAY | 1 << TARGET_RECTANGLE | TARGETS_CUBES };
    const InternalFormat *format = resource->format;
    PixelKind kind = internal_format_kind(format);
    bool renders = internal_format_renders(format) && resource->target != TARGET_BUFFER;
    bool is_sampled = is_one_of(resource, TARGETS_WITH_PIXELS | TARGETS_CUBE);
    bool has_mipmaps = is_one_of(resource, TARGETS_MIPMAPPED);
    bool reduces = has_mipmaps && internal_format_reduces(ctx, format),
         is_srgb = internal_format_is_srgb(format);
    GLenum sampling = support(resource->is_texture);
    GLenum with_depth = support(resource->is_texture && kind_has_depth(kind));
    GLenum with_stencil = support(resource->is_texture && kind_has_stencil(kind));
    const Property properties[] = {
        {GL_NUM_SAMPLE_COUNTS, resource->has_samples ? COUNT(image_sample_counts) : 0},
        {GL_FRAMEBUFFER_RENDERABLE, support(renders)},
        {GL_FRAMEBUFFER_RENDERABLE_LAYERED, support(renders && is_one_of(resource, TARGETS_LAYERED))},
        {GL_FRAMEBUFFER_BLEND, support(renders && kind == KIND_COLOUR)},
        {GL_MIPMAP, has_mipmaps},
        {GL_MANUAL_GENERATE_MIPMAP, support(reduces)},
        {GL_AUTO_GENERATE_MIPMAP, support(reduces && ctx->compatibility)},
        {GL_SRGB_READ, support(is_srgb && resource->is_texture)},
        {GL_SRGB_WRITE, support(is_srgb && renders)},
        {GL_SRGB_DECODE_ARB, support(is_srgb && resource->is_texture)},
        {GL_FILTER, support(is_sampled && (kind == KIND_COLOUR || kind_has_depth(kind)))},
        {GL_VERTEX_TEXTURE, sampling},
        {GL_TESS_CONTROL_TEXTURE, sampling},
        {GL_TESS_EVALUATION_TEXTURE, sampling},
        {GL_GEOMETRY_TEXTURE, sampling},
        {GL_FRAGMENT_TEXTURE, sampling},
        {GL_COMPUTE_TEXTURE, sampling},
        {GL_TEXTURE_SHADOW, support(is_sampled && kind_has_depth(kind))},
        {GL_TEXTURE_GATHER, support(is_one_of(resource, GATHERED))},
        {GL_TEXTURE_GATHER_SHADOW, support(is_one_of(resource, GATHERED) && kind_has_depth(kind))},
        {GL_SIMULTANEOUS_TEXTURE_AND_DEPTH_TEST, with_depth},
        {GL_SIMULTANEOUS_TEXTURE_AND_DEPTH_WRITE, with_depth},
        {GL_SIMULTANEOUS_TEXTURE_AND_STENCIL_TEST, with_stencil},
        {GL_SIMULTANEOUS_TEXTURE_AND_STENCIL_WRITE, with_stencil},
        {GL_CLEAR_BUFFER, support(resource->target == TARGET_BUFFER)},
        {GL_CLEAR_TEXTURE, support(is_one_of(resource, ~TARGETS_BUFFER) && !format->compression)},
    };
    return property_find(properties, COUNT(properties), pname, value);
}

static bool find_resource_property(const Context *ctx, Resource resource, GLenum pname, GLint64 *value)
{
    /* Any format will do to learn whether pname exists. */
    bool is_supported = resource.format;
    if (!is_supported)
        resource.format = internal_format_of(FORMAT_RGBA8);
    bool exists = find_component_property(resource.format, pname, value) ||
                  find_size_property(&resource, pname, value) ||
                  find_storage_property(&resource, pname, value) ||
                  find_operation(ctx, &resource, pname, value);
    if (!is_supported)
        *value = 0;
    return exists;
}

typedef struct Answer {
    GLsizei count;
    GLint64 values[COUNT(image_sample_counts)];
} Answer;

/* Section 20.3 of OpenGL ES 3.2, which asks only about samples. */
static bool check_es_query(Context *ctx, GLenum target, GLenum internalformat, GLenum pname)
{
    REQUIRE_OR(false, target == GL_RENDERBUFFER || (TARGETS_MULTISAMPLE >> texture_target_find(target) & 1),
               GL_INVALID_ENUM, "target %s cannot have samples", enum_name(target));
    REQUIRE_OR(false, internal_format_find(ctx, internalformat, USE_RENDER), GL_INVALID_ENUM,
               "internalformat %s is not sized and renderable", enum_name(internalformat));
    REQUIRE_OR(false, pname == GL_SAMPLES || pname == GL_NUM_SAMPLE_COUNTS, GL_INVALID_ENUM,
               "pname is %s, not GL_SAMPLES or GL_NUM_SAMPLE_COUNTS", enum_name(pname));
    return true;
}

static Answer query(Context *ctx, GLenum target, GLenum internalformat, GLenum pname, GLsizei count)
{
    REQUIRE_OR((Answer){0}, target == GL_RENDERBUFFER || texture_target_find(target) != TARGET_COUNT,
               GL_INVALID_ENUM, "target %s is not a texture target or GL_RENDERBUFFER", enum_name(target));
    /* OpenGL ES 3.0 counts these two as renderable, and its programs get this context. */
    if (ctx->es && (internalformat == GL_RGB || internalformat == GL_RGBA))
        internalformat = internalformat == GL_RGB ? GL_RGB8 : GL_RGBA8;
    if (ctx->es && !check_es_query(ctx, target, internalformat, pname))
        return (Answer){0};
    REQUIRE_OR((Answer){0}, count >= 0, GL_INVALID_VALUE, "count %d is negative", count);
    Resource resource = find_resource(ctx, target, internalformat);
    Answer answer = {0};
    if (pname == GL_SAMPLES) {
        for (size_t i = 0; resource.has_samples && i < COUNT(image_sample_counts); i++)
            answer.values[answer.count++] = image_sample_counts[i];
    } else {
        REQUIRE_OR(answer,
                   find_format_property(ctx, internalformat, pname, answer.values) ||
                       find_resource_property(ctx, resource, pname, answer.values),
                   GL_INVALID_ENUM, "pname %s is not a property of an internal format", enum_name(pname));
        answer.count = 1;
    }
    answer.count = MIN(answer.count, count);
    return answer;
}

void gl_GetInternalformativ(Context *ctx, GLenum target, GLenum internalformat, GLenum pname, GLsizei count,
                            GLint *params)
{
    Answer answer = query(ctx, target, internalformat, pname, count);
    for (GLsizei i = 0; i < answer.count; i++)
        params[i] = (GLint)MIN(answer.values[i], (GLint64)INT32_MAX);
}

void gl_GetInternalformati64v(Context *ctx, GLenum target, GLenum internalformat, GLenum pname, GLsizei count,
                              GLint64 *params)
{
    Answer answer = query(ctx, target, internalformat, pname, count);
    for (GLsizei i = 0; i < answer.count; i++)
        params[i] = answer.values[i];
}
