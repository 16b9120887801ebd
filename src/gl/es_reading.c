/* What OpenGL ES lets the read framebuffer become: the client's pixels, and textures. */
#include "gl/context.h"
#include "gl/es_format.h"
#include "gl/framebuffer_object.h"

/* A format and type that a buffer may be read as, if its first channel has this type, and these bits if any.
 */
typedef struct Reading {
    uint16_t channel_type, bits, format, type;
} Reading;

/* Section 16.1.2, with EXT_texture_norm16, EXT_render_snorm, EXT_read_format_bgra and NV_read_depth_stencil.
 */
static const Reading readings[] = {
    {GL_UNSIGNED_NORMALIZED, 0, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_UNSIGNED_NORMALIZED, 10, GL_RGBA, GL_UNSIGNED_INT_2_10_10_10_REV},
    {GL_UNSIGNED_NORMALIZED, 16, GL_RGBA, GL_UNSIGNED_SHORT},
    {GL_UNSIGNED_NORMALIZED, 0, GL_BGRA, GL_UNSIGNED_BYTE},
    {GL_UNSIGNED_NORMALIZED, 0, GL_BGRA, GL_UNSIGNED_SHORT_4_4_4_4_REV},
    {GL_UNSIGNED_NORMALIZED, 0, GL_BGRA, GL_UNSIGNED_SHORT_1_5_5_5_REV},
    {GL_SIGNED_NORMALIZED, 0, GL_RGBA, GL_UNSIGNED_BYTE},
    {GL_SIGNED_NORMALIZED, 8, GL_RGBA, GL_BYTE},
    {GL_SIGNED_NORMALIZED, 16, GL_RGBA, GL_SHORT},
    {GL_FLOAT, 0, GL_RGBA, GL_FLOAT},
    {GL_INT, 0, GL_RGBA_INTEGER, GL_INT},
    {GL_UNSIGNED_INT, 0, GL_RGBA_INTEGER, GL_UNSIGNED_INT},

    {GL_UNSIGNED_NORMALIZED, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT},
    {GL_UNSIGNED_NORMALIZED, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT},
    {GL_UNSIGNED_NORMALIZED, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_INT_24_8},
    {GL_FLOAT, 0, GL_DEPTH_COMPONENT, GL_FLOAT},
    {GL_UNSIGNED_NORMALIZED, 0, GL_DEPTH_STENCIL, GL_UNSIGNED_INT_24_8},
    {GL_FLOAT, 0, GL_DEPTH_STENCIL, GL_FLOAT_32_UNSIGNED_INT_24_8_REV},
    {GL_NONE, 0, GL_STENCIL_INDEX, GL_UNSIGNED_BYTE},
};

/* NULL for a surface of no size, from which nothing is read. */
static const InternalFormat *read_buffer_format(const Context *ctx)
{
    const Framebuffer *framebuffer = ctx->framebuffers.read;
    return framebuffer_image(framebuffer, framebuffer_buffer_point(framebuffer, framebuffer->read_buffer))
        .format;
}

static bool is_preferred(const InternalFormat *source, GLenum format, GLenum type)
{
    GLenum preferred_format, preferred_type;
    client_format_preferred(source, &preferred_format, &preferred_type);
    return format == preferred_format && (type == GL_HALF_FLOAT_OES ? GL_HALF_FLOAT : type) == preferred_type;
}

bool es_check_read(Context *ctx, GLenum format, GLenum type)
{
    if (!ctx->es)
        return true;
    bool is_colour = format != GL_DEPTH_COMPONENT && format != GL_DEPTH_STENCIL && format != GL_STENCIL_INDEX;
    const InternalFormat *source =
        is_colour ? read_buffer_format(ctx) : framebuffer_image(ctx->framebuffers.read, POINT_DEPTH).format;
    GLenum channel_type = format == GL_STENCIL_INDEX ? GL_NONE : internal_format_common_type(source);
    bool is_known = is_colour;
    for (const Reading *row = readings; row < readings + COUNT(readings); row++) {
        if (row->format != format || row->type != type)
            continue;
        if (!source || (row->channel_type == channel_type &&
                        (!row->bits || row->bits == internal_format_bits(source, COMPONENT_RED))))
            return true;
        is_known = true;
    }
    REQUIRE_OR(false, is_colour && (!source || is_preferred(source, format, type)),
               is_known ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
               "OpenGL ES does not read this buffer as format %s and type %s", enum_name(format),
               enum_name(type));
    return true;
}

/* Luminance is taken from red. */
static GLint copied_bits(const InternalFormat *format, Component component)
{
    GLint luminance = component == COMPONENT_RED ? internal_format_bits(format, COMPONENT_LUMINANCE) : 0;
    return luminance ? luminance : internal_format_bits(format, component);
}

/* Section 8.6. Of the compressed formats, only RGTC's extension allows a copy. */
bool es_check_copy(Context *ctx, const InternalFormat *internal)
{
    const InternalFormat *source = ctx->es ? read_buffer_format(ctx) : NULL;
    REQUIRE_OR(false,
               !ctx->es || (kind_has_colour(internal_format_kind(internal)) && internal->name != GL_RGB9_E5 &&
                            (!internal->compression || internal_format_is_rgtc(internal))),
               GL_INVALID_OPERATION, "OpenGL ES copies nothing to the format %s", enum_name(internal->name));
    if (!source)
        return true;
    REQUIRE_OR(false, internal_format_common_type(internal) == internal_format_common_type(source),
               GL_INVALID_OPERATION, "the components of %s are not of the type of the read buffer's %s",
               enum_name(internal->name), enum_name(source->name));
    for (Component component = COMPONENT_RED; component <= COMPONENT_ALPHA; component++)
        REQUIRE_OR(false, !copied_bits(internal, component) || copied_bits(source, component),
                   GL_INVALID_OPERATION, "%s has a component that the read buffer's %s lacks",
                   enum_name(internal->name), enum_name(source->name));
    return true;
}

bool es_check_new_copy(Context *ctx, const InternalFormat **internal)
{
    const InternalFormat *source = ctx->es ? read_buffer_format(ctx) : NULL, *format = *internal;
    if (!es_check_copy(ctx, format))
        return false;
    if (!source)
        return true;
    REQUIRE_OR(false, internal_format_is_srgb(format) == internal_format_is_srgb(source),
               GL_INVALID_OPERATION, "only one of %s and the read buffer's %s is sRGB",
               enum_name(format->name), enum_name(source->name));
    bool is_sized = format->uses & USE_STORAGE;
    *internal = is_sized ? format : es_format_holding(format->name, source);
    REQUIRE_OR(false, *internal, GL_INVALID_OPERATION, "no size of %s suits the read buffer's %s",
               enum_name(format->name), enum_name(source->name));
    for (Component component = COMPONENT_RED; is_sized && component <= COMPONENT_ALPHA; component++)
        REQUIRE_OR(false,
                   !copied_bits(format, component) ||
                       copied_bits(format, component) == copied_bits(source, component),
                   GL_INVALID_OPERATION, "the components of %s are not of the sizes of the read buffer's %s",
                   enum_name(format->name), enum_name(source->name));
    return true;
}
