/* The state of framebuffers and their attachments. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

static bool get_preferred_read(Context *ctx, const Framebuffer *framebuffer, GLenum pname, GLint *value)
{
    TextureImage image =
        framebuffer_image(framebuffer, framebuffer_buffer_point(framebuffer, framebuffer->read_buffer));
    REQUIRE_OR(false, framebuffer_shape(framebuffer).status == GL_FRAMEBUFFER_COMPLETE && image.format,
               GL_INVALID_OPERATION, "framebuffer %u is not complete, or has no colour buffer to read",
               object_name(framebuffer));
    GLenum format, type;
    client_format_preferred(image.format, &format, &type);
    *value = (GLint)(pname == GL_IMPLEMENTATION_COLOR_READ_FORMAT ? format : type);
    return true;
}

static bool get_parameter(Context *ctx, const Framebuffer *framebuffer, GLenum pname, GLint *value)
{
    switch (pname) {
    case GL_SAMPLES:
        *value = (GLint)framebuffer_shape(framebuffer).samples;
        return true;
    case GL_SAMPLE_BUFFERS:
        *value = framebuffer_shape(framebuffer).samples > 0;
        return true;
    case GL_DOUBLEBUFFER:
        *value = framebuffer->drawable && framebuffer->drawable->back;
        return true;
    case GL_STEREO:
        *value = GL_FALSE;
        return true;
    case GL_IMPLEMENTATION_COLOR_READ_FORMAT:
    case GL_IMPLEMENTATION_COLOR_READ_TYPE:
        return get_preferred_read(ctx, framebuffer, pname, value);
    default:
        context_error(ctx, GL_INVALID_ENUM, "pname %s is not a parameter of a framebuffer", enum_name(pname));
        return false;
    }
}

static bool draws_integers(const Framebuffer *framebuffer)
{
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        unsigned point = framebuffer_buffer_point(framebuffer, framebuffer->draw_buffers[i]);
        const InternalFormat *format = framebuffer_image(framebuffer, point).format;
        if (format && internal_format_kind(format) == KIND_INTEGER)
            return true;
    }
    return false;
}

bool framebuffer_get(Context *ctx, GLenum pname, GLint *value)
{
    const FramebufferState *state = &ctx->framebuffers;
    unsigned index = pname == GL_DRAW_BUFFER ? 0 : pname - GL_DRAW_BUFFER0;
    if (index < MAX_COLOUR_TARGETS || pname == GL_READ_BUFFER) {
        *value =
            (GLint)(pname == GL_READ_BUFFER ? state->read->read_buffer : state->draw->draw_buffers[index]);
        return true;
    }
    if (pname == GL_RGBA_INTEGER_MODE_EXT) {
        *value = draws_integers(state->draw);
        return true;
    }
    bool is_read = pname == GL_IMPLEMENTATION_COLOR_READ_FORMAT || pname == GL_IMPLEMENTATION_COLOR_READ_TYPE;
    return get_parameter(ctx, is_read ? state->read : state->draw, pname, value);
}

static void query_parameter(Context *ctx, const Framebuffer *framebuffer, GLenum pname, GLint *value)
{
    if (!framebuffer)
        return;
    unsigned index = pname - GL_FRAMEBUFFER_DEFAULT_WIDTH;
    if (index >= DEFAULT_COUNT) {
        REQUIRE(!ctx->es, GL_INVALID_ENUM, "pname %s is not a default of a framebuffer", enum_name(pname));
        get_parameter(ctx, framebuffer, pname, value);
        return;
    }
    REQUIRE(!framebuffer_is_default(framebuffer), GL_INVALID_OPERATION, "the default framebuffer has no %s",
            enum_name(pname));
    *value = framebuffer->defaults[index];
}

void gl_GetFramebufferParameteriv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    query_parameter(ctx, framebuffer_bound(ctx, target), pname, params);
}

void gl_GetNamedFramebufferParameteriv(Context *ctx, GLuint framebuffer, GLenum pname, GLint *param)
{
    query_parameter(ctx, framebuffer_find(ctx, framebuffer, GL_DRAW_FRAMEBUFFER), pname, param);
}

void gl_GetMultisamplefv(Context *ctx, GLenum pname, GLuint index, GLfloat *val)
{
    REQUIRE(pname == GL_SAMPLE_POSITION, GL_INVALID_ENUM, "pname is %s, not GL_SAMPLE_POSITION",
            enum_name(pname));
    unsigned samples = framebuffer_shape(ctx->framebuffers.draw).samples;
    REQUIRE(index < samples, GL_INVALID_VALUE, "index is %u, but the draw framebuffer has %u samples", index,
            samples);
    SamplePosition position = sample_position(samples, index);
    val[0] = (GLfloat)position.x / 16;
    val[1] = (GLfloat)position.y / 16;
}

static bool is_same_object(const Attachment *a, const Attachment *b)
{
    return a->texture == b->texture && a->renderbuffer == b->renderbuffer;
}

/* POINT_NONE stands for a buffer that a default framebuffer never has. False after recording an error. */
static bool find_point(Context *ctx, const Framebuffer *framebuffer, GLenum attachment, unsigned *point)
{
    if (!framebuffer_is_default(framebuffer)) {
        unsigned points = framebuffer_attachment_points(ctx, attachment);
        const Attachment *attachments = framebuffer->attachments;
        REQUIRE_OR(false,
                   attachment != GL_DEPTH_STENCIL_ATTACHMENT ||
                       is_same_object(&attachments[POINT_DEPTH], &attachments[POINT_STENCIL]),
                   GL_INVALID_OPERATION, "different objects are attached for depth and for stencil");
        *point = points ? __builtin_ctz(points) : POINT_NONE;
        return points != 0;
    }
    if (attachment == GL_DEPTH || attachment == GL_STENCIL) {
        *point = attachment == GL_DEPTH ? POINT_DEPTH : POINT_STENCIL;
        return true;
    }
    REQUIRE_OR(false, !ctx->es || attachment == GL_BACK, GL_INVALID_OPERATION,
               "attachment is %s, not GL_BACK, GL_DEPTH or GL_STENCIL", enum_name(attachment));
    REQUIRE_OR(false, attachment >= GL_FRONT_LEFT && attachment <= GL_BACK, GL_INVALID_ENUM,
               "attachment %s is not a buffer of the default framebuffer", enum_name(attachment));
    *point = framebuffer_buffer_point(framebuffer, attachment);
    return true;
}

static GLenum object_type(const Framebuffer *framebuffer, unsigned point)
{
    if (framebuffer_is_default(framebuffer))
        return framebuffer_image(framebuffer, point).format ? GL_FRAMEBUFFER_DEFAULT : GL_NONE;
    if (framebuffer->attachments[point].texture)
        return GL_TEXTURE;
    return framebuffer->attachments[point].renderbuffer ? GL_RENDERBUFFER : GL_NONE;
}

static void get_object_parameter(Context *ctx, const Attachment *attachment, GLenum pname, GLint *params)
{
    const Texture *texture = attachment->texture;
    bool is_face = texture && texture->target == TARGET_CUBE && !attachment->layered;
    const Property properties[] = {
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LEVEL, attachment->level},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_CUBE_MAP_FACE,
         is_face ? GL_TEXTURE_CUBE_MAP_POSITIVE_X + attachment->layer : 0},
        {GL_FRAMEBUFFER_ATTACHMENT_TEXTURE_LAYER, is_face ? 0 : attachment->layer},
        {GL_FRAMEBUFFER_ATTACHMENT_LAYERED, attachment->layered},
    };
    GLint64 value = texture ? object_name(texture) : object_name(attachment->renderbuffer);
    REQUIRE((pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && value) ||
                (texture && property_find(properties, COUNT(properties), pname, &value)),
            GL_INVALID_ENUM, "pname %s is not a parameter of what is attached", enum_name(pname));
    *params = (GLint)value;
}

static GLenum component_type(const Context *ctx, const InternalFormat *format, unsigned point)
{
    if (point != POINT_STENCIL || !format)
        return internal_format_common_type(format);
    return ctx->compatibility ? GL_INDEX : GL_UNSIGNED_INT;
}

static void get_attachment_parameter(Context *ctx, const Framebuffer *framebuffer, GLenum attachment,
                                     GLenum pname, GLint *params)
{
    unsigned point;
    if (!framebuffer || !find_point(ctx, framebuffer, attachment, &point))
        return;
    GLenum type = object_type(framebuffer, point);
    if (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_TYPE ||
        (pname == GL_FRAMEBUFFER_ATTACHMENT_OBJECT_NAME && type == GL_NONE)) {
        *params = (GLint)type;
        return;
    }
    REQUIRE(type != GL_NONE, GL_INVALID_OPERATION, "attachment %s is empty, so it has no %s",
            enum_name(attachment), enum_name(pname));

    const InternalFormat *format = framebuffer_image(framebuffer, point).format;
    if (pname >= GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE && pname <= GL_FRAMEBUFFER_ATTACHMENT_STENCIL_SIZE) {
        *params = internal_format_bits(format, pname - GL_FRAMEBUFFER_ATTACHMENT_RED_SIZE);
    } else if (pname == GL_FRAMEBUFFER_ATTACHMENT_COMPONENT_TYPE) {
        REQUIRE(attachment != GL_DEPTH_STENCIL_ATTACHMENT, GL_INVALID_OPERATION,
                "depth and stencil together have no one component type");
        *params = (GLint)component_type(ctx, format, point);
    } else if (pname == GL_FRAMEBUFFER_ATTACHMENT_COLOR_ENCODING) {
        *params = internal_format_is_srgb(format) ? GL_SRGB : GL_LINEAR;
    } else {
        get_object_parameter(ctx, &framebuffer->attachments[point], pname, params);
    }
}

void gl_GetFramebufferAttachmentParameteriv(Context *ctx, GLenum target, GLenum attachment, GLenum pname,
                                            GLint *params)
{
    get_attachment_parameter(ctx, framebuffer_bound(ctx, target), attachment, pname, params);
}

void gl_GetNamedFramebufferAttachmentParameteriv(Context *ctx, GLuint framebuffer, GLenum attachment,
                                                 GLenum pname, GLint *params)
{
    get_attachment_parameter(ctx, framebuffer_find(ctx, framebuffer, GL_DRAW_FRAMEBUFFER), attachment, pname,
                             params);
}
