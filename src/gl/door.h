/* What the window-system doors (EGL, GLX and OSMesa) need from OpenGL. */
#pragma once

#include "gl/api.h"
#include "render/storage.h"

typedef struct ContextOptions {
    unsigned version; /* such as 46 */
    bool debug, forward_compatible, robust_access, no_error;
    bool loses_on_reset,
        skips_release_flush; /* for queries alone: nothing resets, and flushing does no harm */
    Context *share;
    bool compatibility; /* the profile */
    bool es;            /* OpenGL ES, with the version CONTEXT_ES_VERSION */
} ContextOptions;

/* The highest versions. */
enum { CONTEXT_MAX_VERSION = 46, CONTEXT_ES_VERSION = 32 };

/* Whether this is a version of OpenGL, and no later than ours. */
static inline bool context_serves_version(int major, int minor)
{
    static const int last_minor[] = {[1] = 5, [2] = 1, [3] = 3, [4] = 6};
    return major >= 1 && major < (int)COUNT(last_minor) && minor >= 0 && minor <= last_minor[major] &&
           10 * major + minor <= CONTEXT_MAX_VERSION;
}

/* Likewise for OpenGL ES. Each version from 2.0 on runs the programs of those before it. */
static inline bool context_serves_es_version(int major, int minor)
{
    return (major == 2 && minor == 0) || (major == 3 && minor >= 0 && minor <= CONTEXT_ES_VERSION % 10);
}

/* NULL when memory has run out. */
Context *context_create(const ContextOptions *options);
/* The context must not be current on any thread. */
void context_destroy(Context *ctx);

/* A counted image: the pixels of a drawable, a renderbuffer or a texture's levels. */
typedef struct Image {
    References references;
    Storage *storage;
    ImageLayout layout;
    uint16_t claimed[6]; /* for each face, a bit for each level that is not free for a texture to take */
} Image;

/* Zeroed. NULL when it is too large or memory has run out. */
Image *image_create(const ImageShape *shape);
/* Both take NULL. */
Image *image_retain(Image *image);
void image_release(Image *image);

/* The images of a default framebuffer, any of which may be NULL. Its door keeps it alive while current. */
typedef struct Drawable {
    /* Optional: shows the finished front buffer. False when memory has run out. */
    bool (*present)(const struct Drawable *drawable);
    /* A window's images change while it is current. These are NULL for other drawables. */
    const struct WindowHooks *window;
    Image *front, *back; /* a pbuffer has only a back buffer, which also answers to GL_FRONT */
    Image *depth_stencil;
    uint32_t width, height, samples; /* the size may be 0; `samples` is at least 1 */
    Image *accum;                    /* FORMAT_RGBA16_SNORM, only where there is one sample */
    bool is_drawn;                   /* since it was last presented; windows keep their own account */
} Drawable;

typedef struct WindowHooks {
    /* Whether the window's size is no longer that of `view`. */
    bool (*has_moved_on)(Drawable *drawable, const Drawable *view);
    /* Takes the size that was last seen, and calls drawable_hold. */
    void (*hold)(Drawable *drawable, Drawable *view);
    /* Comes before a buffer is read or drawn to. */
    void (*use)(Drawable *drawable, bool is_front, bool draws);
} WindowHooks;

enum { DRAWABLE_MAX_SIZE = 1 << (IMAGE_MAX_LEVELS - 1) };

typedef struct DrawableFormats {
    Format front, back, depth_stencil, accum; /* FORMAT_NONE leaves one out */
} DrawableFormats;

/* Gives images to a drawable that has only its size. False, with none, when it is too large. */
bool drawable_create_images(Drawable *drawable, DrawableFormats formats);
void drawable_free_images(Drawable *drawable);
/* Makes `view` a copy with references of its own, after freeing the images that it had. */
void drawable_hold(Drawable *view, const Drawable *drawable);

/* Makes a context current on the calling thread, after finishing the work of the one that was. Any argument
 * may be NULL; without drawables there is no default framebuffer. */
void context_make_current(Context *ctx, Drawable *draw, Drawable *read);
/* Completes all that the context has been asked to do. */
void context_finish(Context *ctx);
/* For `smalti run --explain` and `--frames`: a frame has ended, and an image with no work waiting is shown.
 * Both take NULL. */
void context_note_swap(Context *ctx);
void image_note_shown(const Image *image);
/* Makes the context take the images that its drawables have now. Its work must be complete. */
void context_follow_drawables(Context *ctx);

/* glXCopyContext, between contexts of the compatibility profile. False when memory has run out. */
bool context_copy_attributes(Context *source, Context *dest, GLbitfield mask);

/* One slice of one level of an image, which an EGLImage shares. */
typedef struct SharedImage {
    Image *image; /* a new reference */
    unsigned level, slice;
    GLenum internal_format;
} SharedImage;

typedef enum ShareResult {
    SHARE_OK,
    SHARE_BAD_OBJECT,
    SHARE_BAD_LEVEL,
    SHARE_IN_USE,
    SHARE_NO_MEMORY
} ShareResult;

/* `target` is GL_RENDERBUFFER, GL_TEXTURE_2D, GL_TEXTURE_3D or a face of a cube map. */
ShareResult context_share_image(Context *ctx, GLenum target, GLuint name, unsigned level, unsigned slice,
                                SharedImage *shared);

/* How GL_OES_EGL_image resolves a handle. Gives a new reference, or false for a handle that is not valid. */
typedef bool FindSharedImage(void *handle, SharedImage *shared);
void context_set_image_finder(Context *ctx, FindSharedImage *find);

/* eglBindTexImage: the texture bound to GL_TEXTURE_2D takes the image as its level 0. eglReleaseTexImage:
 * the context's textures that hold it lose it. */
bool context_bind_image(Context *ctx, Image *image, bool with_alpha);
void context_release_image(Context *ctx, Image *image);
