/* EGLImages: a texture level or a renderbuffer, shared with contexts outside its share group. */
#include <stdlib.h>

#include "egl/context.h"

typedef struct EglImage {
    Resource resource;
    SharedImage shared;
} EglImage;

typedef struct ImageRequest {
    GLenum target; /* GL_NONE for an unknown one */
    EGLAttrib level, slice;
    bool has_unknown_attribute, has_foreign_attribute;
} ImageRequest;

static void free_image(void *resource)
{
    EglImage *image = resource;
    image_release(image->shared.image);
    free(image);
}

static const ResourceKind image_kind = RESOURCE_KIND(free_image, EGL_BAD_PARAMETER, "an image");

bool egl_find_shared_image(void *handle, SharedImage *shared)
{
    HELD EglImage *image = resource_look_up(&image_kind, handle);
    if (!image)
        return false;
    *shared = image->shared;
    image_retain(shared->image);
    return true;
}

static GLenum gl_target(EGLenum target)
{
    if (target >= EGL_GL_TEXTURE_CUBE_MAP_POSITIVE_X && target <= EGL_GL_TEXTURE_CUBE_MAP_NEGATIVE_Z)
        return GL_TEXTURE_CUBE_MAP_POSITIVE_X + (target - EGL_GL_TEXTURE_CUBE_MAP_POSITIVE_X);
    switch (target) {
    case EGL_GL_TEXTURE_2D:
        return GL_TEXTURE_2D;
    case EGL_GL_TEXTURE_3D:
        return GL_TEXTURE_3D;
    case EGL_GL_RENDERBUFFER:
        return GL_RENDERBUFFER;
    default:
        return GL_NONE;
    }
}

static void parse_attribute(ImageRequest *request, EGLAttrib name, EGLAttrib value)
{
    if (name == EGL_GL_TEXTURE_LEVEL) {
        request->level = value;
        request->has_foreign_attribute |= request->target == GL_RENDERBUFFER;
    } else if (name == EGL_GL_TEXTURE_ZOFFSET) {
        request->slice = value;
        request->has_foreign_attribute |= request->target != GL_TEXTURE_3D;
    } else {
        /* The pixels are preserved whether or not that is asked for. */
        request->has_unknown_attribute |= name != EGL_IMAGE_PRESERVED || !egl_is_boolean(value);
    }
}

static bool share_image(Context *ctx, EGLClientBuffer buffer, const ImageRequest *request,
                        SharedImage *shared)
{
    EGL_REQUIRE(request->target, EGL_BAD_PARAMETER, "target is not a texture or renderbuffer target");
    EGL_REQUIRE(!request->has_unknown_attribute, EGL_BAD_PARAMETER, "an image attribute is not recognised");
    EGL_REQUIRE(!request->has_foreign_attribute, EGL_BAD_MATCH, "an attribute does not apply to the target");
    EGL_REQUIRE(request->level >= 0 && request->level < IMAGE_MAX_LEVELS, EGL_BAD_MATCH,
                "the level is out of range");
    EGL_REQUIRE((uintptr_t)request->slice <= INT32_MAX, EGL_BAD_PARAMETER, "the z offset is out of range");
    EGL_REQUIRE((uintptr_t)buffer <= UINT32_MAX, EGL_BAD_PARAMETER, "buffer is not an OpenGL name");

    ShareResult result = context_share_image(ctx, request->target, (GLuint)(uintptr_t)buffer,
                                             (unsigned)request->level, (unsigned)request->slice, shared);
    EGL_REQUIRE(result != SHARE_BAD_OBJECT, EGL_BAD_PARAMETER,
                "buffer is not a complete object of the target's type, or has no such slice");
    EGL_REQUIRE(result != SHARE_BAD_LEVEL, EGL_BAD_MATCH, "the texture has no such level");
    EGL_REQUIRE(result != SHARE_IN_USE, EGL_BAD_ACCESS, "buffer already belongs to an image or a pbuffer");
    EGL_REQUIRE_MEMORY(result == SHARE_OK);
    return true;
}

static EGLImage create_image(EGLDisplay dpy, EGLContext ctx, EGLClientBuffer buffer,
                             const ImageRequest *request)
{
    HELD EglContext *context = resource_find(dpy, &egl_context_kind, ctx);
    if (!context)
        return EGL_NO_IMAGE;
    EglImage *image = malloc(sizeof *image);
    EGL_REQUIRE_MEMORY(image);
    if (!share_image(context->gl, buffer, request, &image->shared)) {
        free(image);
        return EGL_NO_IMAGE;
    }
    return resource_add(context->resource.display, &image_kind, &image->resource);
}

EGLImage egl_CreateImage(EGLDisplay dpy, EGLContext ctx, EGLenum target, EGLClientBuffer buffer,
                         const EGLAttrib *attrib_list)
{
    ImageRequest request = {.target = gl_target(target)};
    FOR_EACH_ATTRIBUTE (pair, attrib_list)
        parse_attribute(&request, pair[0], pair[1]);
    return create_image(dpy, ctx, buffer, &request);
}

EGLImage egl_CreateImageKHR(EGLDisplay dpy, EGLContext ctx, EGLenum target, EGLClientBuffer buffer,
                            const EGLint *attrib_list)
{
    ImageRequest request = {.target = gl_target(target)};
    FOR_EACH_ATTRIBUTE (pair, attrib_list)
        parse_attribute(&request, pair[0], pair[1]);
    return create_image(dpy, ctx, buffer, &request);
}

EGLBoolean egl_DestroyImage(EGLDisplay dpy, EGLImage image)
{
    return resource_destroy(dpy, &image_kind, image);
}
