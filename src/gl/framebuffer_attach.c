/* Attaching textures and renderbuffers to framebuffers. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

void attachment_set(Attachment *attachment, Attachment value)
{
    object_retain(value.texture);
    object_retain(value.renderbuffer);
    object_release(attachment->texture);
    object_release(attachment->renderbuffer);
    *attachment = value;
}

static void detach_from(Context *ctx, Framebuffer *framebuffer, const void *object)
{
    for (unsigned point = 0; point < POINT_COUNT; point++) {
        Attachment *attachment = &framebuffer->attachments[point];
        if (attachment->texture == object || attachment->renderbuffer == object) {
            attachment_set(attachment, (Attachment){0});
            framebuffer_changed(ctx, framebuffer);
        }
    }
}

void framebuffer_detach(Context *ctx, const void *object)
{
    detach_from(ctx, ctx->framebuffers.draw, object);
    detach_from(ctx, ctx->framebuffers.read, object);
}

unsigned framebuffer_attachment_points(Context *ctx, GLenum attachment)
{
    if (attachment == GL_DEPTH_ATTACHMENT)
        return 1 << POINT_DEPTH;
    if (attachment == GL_STENCIL_ATTACHMENT)
        return 1 << POINT_STENCIL;
    if (attachment == GL_DEPTH_STENCIL_ATTACHMENT)
        return 1 << POINT_DEPTH | 1 << POINT_STENCIL;
    REQUIRE_OR(0, attachment >= GL_COLOR_ATTACHMENT0 && attachment <= GL_COLOR_ATTACHMENT31, GL_INVALID_ENUM,
               "attachment %s is not one of a framebuffer object", enum_name(attachment));
    REQUIRE_OR(0, attachment - GL_COLOR_ATTACHMENT0 < MAX_COLOUR_ATTACHMENTS, GL_INVALID_OPERATION,
               "attachment is %s, but there are %d for colour", enum_name(attachment),
               MAX_COLOUR_ATTACHMENTS);
    return 1U << (attachment - GL_COLOR_ATTACHMENT0);
}

/* Where a command attaches. */
typedef struct Destination {
    Framebuffer *framebuffer;
    unsigned points; /* 0 after an error */
} Destination;

static Destination find_destination(Context *ctx, Framebuffer *framebuffer, GLenum attachment)
{
    if (!framebuffer)
        return (Destination){0};
    REQUIRE_OR((Destination){0}, !framebuffer_is_default(framebuffer), GL_INVALID_OPERATION,
               "nothing can be attached to the default framebuffer");
    return (Destination){framebuffer, framebuffer_attachment_points(ctx, attachment)};
}

static Destination bound(Context *ctx, GLenum target, GLenum attachment)
{
    return find_destination(ctx, framebuffer_bound(ctx, target), attachment);
}

static Destination named(Context *ctx, GLuint framebuffer, GLenum attachment)
{
    return find_destination(ctx, framebuffer_find(ctx, framebuffer, GL_FRAMEBUFFER), attachment);
}

static void attach(Context *ctx, Destination destination, Attachment value)
{
    FOR_EACH_BIT (point, destination.points) {
        attachment_set(&destination.framebuffer->attachments[point], value);
        framebuffer_changed(ctx, destination.framebuffer);
    }
}

static void attach_renderbuffer(Context *ctx, Destination destination, GLenum renderbuffertarget, GLuint name)
{
    if (!destination.points)
        return;
    REQUIRE(renderbuffertarget == GL_RENDERBUFFER, GL_INVALID_ENUM,
            "renderbuffertarget is %s, not GL_RENDERBUFFER", enum_name(renderbuffertarget));
    Renderbuffer *renderbuffer = name ? renderbuffer_find(ctx, name) : NULL;
    if (renderbuffer || !name)
        attach(ctx, destination, (Attachment){.renderbuffer = renderbuffer});
}

/* Deals with errors and with the name 0, which detaches. The texture is then NULL. */
static TextureSelection select_texture(Context *ctx, Destination destination, GLuint name, unsigned targets)
{
    if (destination.points && name)
        return texture_select_named(ctx, name, targets);
    attach(ctx, destination, (Attachment){0});
    return (TextureSelection){0};
}

static void attach_texture(Context *ctx, Destination destination, TextureSelection selection, GLint level,
                           GLint layer, bool layered)
{
    Texture *texture = selection.texture;
    if (!texture || !texture_check_level(ctx, selection, level))
        return;
    REQUIRE(!texture_is_immutable(texture) || (unsigned)level < texture->range.levels, GL_INVALID_VALUE,
            "level is %d, but the texture has %u", level, texture->range.levels);
    GLint layers = texture->target == TARGET_3D ? MAX_3D_TEXTURE_SIZE : MAX_TEXTURE_LAYERS;
    if (texture->target == TARGET_CUBE)
        layers = CUBE_FACES;
    REQUIRE(layer >= 0 && layer < layers, GL_INVALID_VALUE, "layer %d is not from 0 to %d", layer,
            layers - 1);

    texture->was_attached = true;
    attach(ctx, destination,
           (Attachment){texture, NULL, level, layer, layered && texture_is(texture, TARGETS_LAYERED)});
}

static void attach_level(Context *ctx, Destination destination, GLuint name, GLint level)
{
    REQUIRE(!destination.points || !name || names_find(&ctx->shared->textures, name), GL_INVALID_VALUE,
            "texture %u is not an existing texture object", name);
    attach_texture(ctx, destination, select_texture(ctx, destination, name, TARGETS_ALL & ~TARGETS_BUFFER),
                   level, 0, true);
}

static void attach_layer(Context *ctx, Destination destination, GLuint name, GLint level, GLint layer)
{
    attach_texture(ctx, destination, select_texture(ctx, destination, name, TARGETS_LAYERED), level, layer,
                   false);
}

static void attach_image(Context *ctx, Destination destination, unsigned targets, GLenum textarget,
                         GLuint name, GLint level, GLint layer)
{
    TextureSelection selection = select_texture(ctx, destination, name, targets);
    if (!selection.texture)
        return;
    unsigned face = textarget - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    REQUIRE(!ctx->es || face < CUBE_FACES ||
                (context_has_enum(ctx, textarget) && texture_target_find(textarget) != TARGET_COUNT),
            GL_INVALID_ENUM, "textarget %s is not a texture target", enum_name(textarget));
    GLenum target = texture_target_info(selection.texture->target)->name;
    REQUIRE(selection.is_whole_cube ? face < CUBE_FACES : textarget == target, GL_INVALID_OPERATION,
            "textarget %s is not an image of texture %u, whose target is %s", enum_name(textarget), name,
            enum_name(target));
    attach_texture(ctx, destination, selection, level, selection.is_whole_cube ? (GLint)face : layer, false);
}

void gl_FramebufferRenderbuffer(Context *ctx, GLenum target, GLenum attachment, GLenum renderbuffertarget,
                                GLuint renderbuffer)
{
    attach_renderbuffer(ctx, bound(ctx, target, attachment), renderbuffertarget, renderbuffer);
}

void gl_NamedFramebufferRenderbuffer(Context *ctx, GLuint framebuffer, GLenum attachment,
                                     GLenum renderbuffertarget, GLuint renderbuffer)
{
    attach_renderbuffer(ctx, named(ctx, framebuffer, attachment), renderbuffertarget, renderbuffer);
}

void gl_FramebufferTexture(Context *ctx, GLenum target, GLenum attachment, GLuint texture, GLint level)
{
    attach_level(ctx, bound(ctx, target, attachment), texture, level);
}

void gl_NamedFramebufferTexture(Context *ctx, GLuint framebuffer, GLenum attachment, GLuint texture,
                                GLint level)
{
    attach_level(ctx, named(ctx, framebuffer, attachment), texture, level);
}

void gl_FramebufferTextureLayer(Context *ctx, GLenum target, GLenum attachment, GLuint texture, GLint level,
                                GLint layer)
{
    attach_layer(ctx, bound(ctx, target, attachment), texture, level, layer);
}

void gl_NamedFramebufferTextureLayer(Context *ctx, GLuint framebuffer, GLenum attachment, GLuint texture,
                                     GLint level, GLint layer)
{
    attach_layer(ctx, named(ctx, framebuffer, attachment), texture, level, layer);
}

void gl_FramebufferTexture1D(Context *ctx, GLenum target, GLenum attachment, GLenum textarget, GLuint texture,
                             GLint level)
{
    attach_image(ctx, bound(ctx, target, attachment), TARGETS_1D, textarget, texture, level, 0);
}

void gl_FramebufferTexture2D(Context *ctx, GLenum target, GLenum attachment, GLenum textarget, GLuint texture,
                             GLint level)
{
    unsigned targets = 1 << TARGET_2D | 1 << TARGET_RECTANGLE | 1 << TARGET_2D_MULTISAMPLE | TARGETS_CUBE;
    attach_image(ctx, bound(ctx, target, attachment), targets, textarget, texture, level, 0);
}

void gl_FramebufferTexture3D(Context *ctx, GLenum target, GLenum attachment, GLenum textarget, GLuint texture,
                             GLint level, GLint zoffset)
{
    attach_image(ctx, bound(ctx, target, attachment), 1 << TARGET_3D, textarget, texture, level, zoffset);
}
