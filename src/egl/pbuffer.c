/* Pbuffers, the only surfaces that the headless platforms have. */
#include "egl/context.h"

static bool check_attributes(const SurfaceAttributes *attributes, const Config *config)
{
    EGL_REQUIRE(attributes->width >= 0 && attributes->height >= 0, EGL_BAD_PARAMETER, "the size is negative");
    EGLint format = attributes->texture_format;
    EGL_REQUIRE((format == EGL_NO_TEXTURE) == (attributes->texture_target == EGL_NO_TEXTURE), EGL_BAD_MATCH,
                "only one of the texture's format and target is given");
    EGLint binding = format == EGL_TEXTURE_RGB ? EGL_BIND_TO_TEXTURE_RGB : EGL_BIND_TO_TEXTURE_RGBA;
    EGL_REQUIRE(format == EGL_NO_TEXTURE || config_value(config, binding), EGL_BAD_ATTRIBUTE,
                "the config cannot be bound to a texture of this format");
    EGL_REQUIRE(format == EGL_NO_TEXTURE || !attributes->mipmap_texture, EGL_BAD_MATCH,
                "no config has pbuffers with mipmaps");
    return true;
}

/* The next size for EGL_LARGEST_PBUFFER to try, if there is one. A texture keeps its aspect ratio. */
static bool shrink(SurfaceAttributes *attributes)
{
    EGLint longest = MAX(attributes->width, attributes->height);
    if (longest > DRAWABLE_MAX_SIZE && attributes->texture_format == EGL_NO_TEXTURE) {
        attributes->width = MIN(attributes->width, DRAWABLE_MAX_SIZE);
        attributes->height = MIN(attributes->height, DRAWABLE_MAX_SIZE);
    } else {
        attributes->width -= attributes->width / 2;
        attributes->height -= attributes->height / 2;
    }
    return longest > 1;
}

static bool create_images(EglSurface *surface)
{
    SurfaceAttributes *attributes = &surface->attributes;
    surface->drawable = &surface->pbuffer;
    surface->pbuffer.samples = (uint32_t)MAX(surface->config->samples, 1);
    do {
        surface->pbuffer.width = (uint32_t)attributes->width;
        surface->pbuffer.height = (uint32_t)attributes->height;
        if (drawable_create_images(&surface->pbuffer, surface_formats(surface)))
            return true;
    } while (attributes->largest && shrink(attributes));
    EGL_FAIL(EGL_BAD_ALLOC, "the pbuffer is too large");
}

EGLSurface egl_CreatePbufferSurface(EGLDisplay dpy, EGLConfig config, const EGLint *attrib_list)
{
    EglDisplay *display = display_find(dpy);
    if (!display || !config_find(display, config))
        return EGL_NO_SURFACE;
    EglSurface *surface = surface_begin(display, EGL_PBUFFER_BIT, config, (AttributeList){attrib_list});
    if (!surface)
        return EGL_NO_SURFACE;
    if (check_attributes(&surface->attributes, config) && create_images(surface))
        return resource_add(display, &egl_surface_kind, &surface->resource);
    egl_surface_kind.free(surface);
    return EGL_NO_SURFACE;
}

EGLSurface egl_CreatePbufferFromClientBuffer(EGLDisplay dpy, EGLenum buftype, EGLClientBuffer buffer,
                                             EGLConfig config, const EGLint *attrib_list)
{
    (void)buftype, (void)buffer, (void)attrib_list;
    if (!display_find(dpy) || !config_find(dpy, config))
        return EGL_NO_SURFACE;
    EGL_FAIL(EGL_BAD_PARAMETER, "only OpenVG has client buffers");
}

static bool is_texture_buffer(const EglSurface *pbuffer, EGLint buffer)
{
    EGL_REQUIRE(pbuffer->type == EGL_PBUFFER_BIT, EGL_BAD_SURFACE, "surface is not a pbuffer");
    EGL_REQUIRE(buffer == EGL_BACK_BUFFER, EGL_BAD_PARAMETER, "buffer is not EGL_BACK_BUFFER");
    EGL_REQUIRE(pbuffer->attributes.texture_format != EGL_NO_TEXTURE, EGL_BAD_MATCH,
                "the pbuffer has no EGL_TEXTURE_FORMAT");
    return true;
}

EGLBoolean egl_BindTexImage(EGLDisplay dpy, EGLSurface surface, EGLint buffer)
{
    HELD EglSurface *pbuffer = resource_find(dpy, &egl_surface_kind, surface);
    if (!pbuffer || !is_texture_buffer(pbuffer, buffer))
        return EGL_FALSE;
    const EglContext *context = egl_current()->context;
    if (!context)
        return EGL_TRUE;
    /* Deleting or redefining the texture releases the buffer too, which shows in its count of owners. */
    Image *image = pbuffer->drawable->back;
    EGL_REQUIRE(!pbuffer->bound_to_texture || image->references == 1, EGL_BAD_ACCESS,
                "the pbuffer is already bound to a texture");
    EGL_REQUIRE(
        context_bind_image(context->gl, image, pbuffer->attributes.texture_format == EGL_TEXTURE_RGBA),
        EGL_BAD_MATCH, "the bound texture cannot be redefined");
    pbuffer->bound_to_texture = true;
    return EGL_TRUE;
}

EGLBoolean egl_ReleaseTexImage(EGLDisplay dpy, EGLSurface surface, EGLint buffer)
{
    HELD EglSurface *pbuffer = resource_find(dpy, &egl_surface_kind, surface);
    if (!pbuffer || !is_texture_buffer(pbuffer, buffer))
        return EGL_FALSE;
    const EglContext *context = egl_current()->context;
    if (atomic_exchange(&pbuffer->bound_to_texture, false) && context)
        context_release_image(context->gl, pbuffer->drawable->back);
    return EGL_TRUE;
}
