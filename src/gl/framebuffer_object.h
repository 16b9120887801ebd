/* The inside of framebuffers and renderbuffers, for the files that attach, check and read them. */
#pragma once

#include "gl/framebuffer.h"
#include "gl/image.h"
#include "gl/texture.h"

struct Renderbuffer {
    Object object;
    TextureImage image;
};

/* NULL after recording an error. */
Renderbuffer *renderbuffer_find(Context *ctx, GLuint name);
Renderbuffer *renderbuffer_bound(Context *ctx, GLenum target);

/* The attachment points. A default framebuffer's colour buffers take the first two. */
enum {
    POINT_FRONT,
    POINT_BACK,
    POINT_DEPTH = MAX_COLOUR_ATTACHMENTS,
    POINT_STENCIL,
    POINT_COUNT,
    POINT_NONE = POINT_COUNT,
};

typedef struct Attachment {
    Texture *texture; /* at most one of these two */
    Renderbuffer *renderbuffer;
    unsigned level, layer; /* a cube map's layer is its face */
    bool layered;
} Attachment;

/* What a framebuffer is like while nothing is attached, in the order of OpenGL's names. */
enum {
    DEFAULT_WIDTH,
    DEFAULT_HEIGHT,
    DEFAULT_LAYERS,
    DEFAULT_SAMPLES,
    DEFAULT_FIXED_LOCATIONS,
    DEFAULT_COUNT
};

struct Framebuffer {
    Object object;
    Attachment attachments[POINT_COUNT];
    GLenum draw_buffers[MAX_COLOUR_TARGETS], read_buffer;
    GLint defaults[DEFAULT_COUNT];
    bool is_es; /* it belongs to a context of OpenGL ES */
    /* Of a default framebuffer. */
    Drawable *source, view;
    const Drawable *drawable; /* the view, if there is a source */
    bool has_had_drawable;
};

static inline bool framebuffer_is_default(const Framebuffer *framebuffer)
{
    return framebuffer->object.name == 0;
}

/* NULL after recording an error, for which any function that takes a framebuffer does nothing. For the name
 * 0, `target` says which default framebuffer is meant. */
Framebuffer *framebuffer_bound(Context *ctx, GLenum target);
Framebuffer *framebuffer_find(Context *ctx, GLuint name, GLenum target);
void framebuffer_changed(Context *ctx, const Framebuffer *framebuffer);

/* The bits of the points that an attachment of a framebuffer object names. 0 after recording an error. */
unsigned framebuffer_attachment_points(Context *ctx, GLenum attachment);
/* Removes a texture or renderbuffer from the bound framebuffers. */
void framebuffer_detach(Context *ctx, const void *object);
void attachment_set(Attachment *attachment, Attachment value);

/* The point that a draw or read buffer selects, or POINT_NONE. */
unsigned framebuffer_buffer_point(const Framebuffer *framebuffer, GLenum buffer);
/* Whether draw buffer 0 means both a front and a back buffer, which are then the first two colour targets. */
bool framebuffer_draws_to_both(const Framebuffer *framebuffer);
unsigned framebuffer_target_point(const Framebuffer *framebuffer, unsigned target);

/* framebuffer_status.c */

/* The image at a point, or its first face. It borrows its pixels, and has no format if nothing is there. */
TextureImage framebuffer_image(const Framebuffer *framebuffer, unsigned point);

typedef struct FramebufferShape {
    GLenum status;
    const char *problem; /* unless it is complete */
    uint32_t width, height, layers,
        samples; /* 0 unless it is complete; `samples` is 0 without multisampling */
} FramebufferShape;

FramebufferShape framebuffer_shape(const Framebuffer *framebuffer);
/* False after recording an error, for a framebuffer that is not complete. */
bool framebuffer_check(Context *ctx, const Framebuffer *framebuffer, FramebufferShape *shape);
/* The attached layer, or the first of them, in a complete framebuffer. Takes POINT_NONE. A colour buffer
 * keeps an sRGB format only while GL_FRAMEBUFFER_SRGB is enabled. */
Surface framebuffer_surface(const Context *ctx, const Framebuffer *framebuffer, unsigned point);

static inline bool surface_is_same(const Surface *a, const Surface *b)
{
    return a->storage == b->storage && a->level.offset == b->level.offset;
}

enum { ALL_CHANNELS = 0xF };

/* read_pixels.c */

typedef struct ReadSource {
    Surface surfaces[2];  /* the second is for stencil that is kept apart from depth */
    unsigned channels[2]; /* a bit for each that is read from the surface */
    uint32_t width, height;
    bool clamp, sums_luminance;
} ReadSource;

/* The buffers of the read framebuffer that give this kind of pixel. False after recording an error. */
bool read_source_find(Context *ctx, PixelKind kind, ReadSource *source);
/* Transfers the part of a rectangle that is inside the framebuffer. `destination` is the storage that `to`
 * lies in, if that may be attached. False when memory has run out. */
bool read_source_copy(Context *ctx, const ReadSource *source, GLint x, GLint y, Extent size, const Pixels *to,
                      const Storage *destination);
