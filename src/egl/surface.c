/* Pbuffers, the only surfaces that the headless platforms have. */
#include <stdlib.h>

#include "egl/context.h"

static void free_surface(void *resource)
{
    EglSurface *surface = resource;
    drawable_free_images(&surface->drawable);
    free(surface);
}

const ResourceKind egl_surface_kind = RESOURCE_KIND(free_surface, EGL_BAD_SURFACE, "a surface");

/* False for an unknown attribute or value. */
static bool parse_attribute(SurfaceAttributes *attributes, EGLint name, EGLint value)
{
    switch (name) {
    case EGL_WIDTH:
        attributes->width = value;
        return true;
    case EGL_HEIGHT:
        attributes->height = value;
        return true;
    case EGL_LARGEST_PBUFFER:
        attributes->largest = value != EGL_FALSE;
        return true;
    case EGL_GL_COLORSPACE:
        attributes->colourspace = value;
        return value == EGL_GL_COLORSPACE_LINEAR || value == EGL_GL_COLORSPACE_SRGB;
    case EGL_VG_COLORSPACE:
        attributes->vg_colourspace = value;
        return value == EGL_VG_COLORSPACE_LINEAR || value == EGL_VG_COLORSPACE_sRGB;
    case EGL_VG_ALPHA_FORMAT:
        attributes->vg_alpha_format = value;
        return value == EGL_VG_ALPHA_FORMAT_NONPRE || value == EGL_VG_ALPHA_FORMAT_PRE;
    case EGL_TEXTURE_FORMAT:
        attributes->texture_format = value;
        return value == EGL_NO_TEXTURE || value == EGL_TEXTURE_RGB || value == EGL_TEXTURE_RGBA;
    case EGL_TEXTURE_TARGET:
        attributes->texture_target = value;
        return value == EGL_NO_TEXTURE || value == EGL_TEXTURE_2D;
    case EGL_MIPMAP_TEXTURE: /* only OpenGL ES has mipmapped pbuffers */
        return value == EGL_FALSE;
    default:
        return false;
    }
}

static bool parse_attributes(SurfaceAttributes *attributes, const Config *config, const EGLint *attrib_list)
{
    *attributes = (SurfaceAttributes){
        .colourspace = EGL_GL_COLORSPACE_LINEAR,
        .vg_colourspace = EGL_VG_COLORSPACE_sRGB,
        .vg_alpha_format = EGL_VG_ALPHA_FORMAT_NONPRE,
        .texture_format = EGL_NO_TEXTURE,
        .texture_target = EGL_NO_TEXTURE,
    };
    FOR_EACH_ATTRIBUTE (pair, attrib_list)
        EGL_REQUIRE(parse_attribute(attributes, pair[0], pair[1]), EGL_BAD_ATTRIBUTE,
                    "a pbuffer attribute or its value is not recognised");
    EGL_REQUIRE(attributes->width >= 0 && attributes->height >= 0, EGL_BAD_PARAMETER, "the size is negative");
    EGL_REQUIRE(attributes->vg_colourspace == EGL_VG_COLORSPACE_sRGB &&
                    attributes->vg_alpha_format == EGL_VG_ALPHA_FORMAT_NONPRE,
                EGL_BAD_MATCH, "no config supports OpenVG's formats");

    EGLint format = attributes->texture_format;
    EGL_REQUIRE((format == EGL_NO_TEXTURE) == (attributes->texture_target == EGL_NO_TEXTURE), EGL_BAD_MATCH,
                "only one of the texture's format and target is given");
    EGLint binding = format == EGL_TEXTURE_RGB ? EGL_BIND_TO_TEXTURE_RGB : EGL_BIND_TO_TEXTURE_RGBA;
    EGL_REQUIRE(format == EGL_NO_TEXTURE || config_value(config, binding), EGL_BAD_ATTRIBUTE,
                "the config cannot be bound to a texture of this format");
    return true;
}

static bool create_images(EglSurface *surface)
{
    const Config *config = surface->config;
    const SurfaceAttributes *attributes = &surface->attributes;
    DrawableFormats formats = {.back = config->colour, .depth_stencil = config->depth_stencil};
    if (attributes->colourspace == EGL_GL_COLORSPACE_SRGB)
        formats.back = config->colour == FORMAT_RGBA8 ? FORMAT_SRGB8_ALPHA8 : FORMAT_SRGB8;
    surface->drawable = (Drawable){
        .width = (uint32_t)attributes->width,
        .height = (uint32_t)attributes->height,
        .samples = (uint32_t)MAX(config->samples, 1),
    };
    return drawable_create_images(&surface->drawable, formats);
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

EGLSurface egl_CreatePbufferSurface(EGLDisplay dpy, EGLConfig config, const EGLint *attrib_list)
{
    EglDisplay *display = display_find(dpy);
    SurfaceAttributes attributes;
    if (!display || !config_find(config) || !parse_attributes(&attributes, config, attrib_list))
        return EGL_NO_SURFACE;

    EglSurface *surface = malloc(sizeof *surface);
    EGL_REQUIRE_MEMORY(surface);
    *surface = (EglSurface){
        .config = config,
        .attributes = attributes,
        .multisample_resolve = EGL_MULTISAMPLE_RESOLVE_DEFAULT,
        .swap_behaviour = EGL_BUFFER_PRESERVED,
    };
    while (!create_images(surface)) {
        if (!attributes.largest || !shrink(&surface->attributes)) {
            free(surface);
            EGL_FAIL(EGL_BAD_ALLOC, "the pbuffer is too large");
        }
    }
    return resource_add(display, &egl_surface_kind, &surface->resource);
}

EGLSurface egl_CreatePbufferFromClientBuffer(EGLDisplay dpy, EGLenum buftype, EGLClientBuffer buffer,
                                             EGLConfig config, const EGLint *attrib_list)
{
    (void)buftype, (void)buffer, (void)attrib_list;
    if (!display_find(dpy) || !config_find(config))
        return EGL_NO_SURFACE;
    EGL_FAIL(EGL_BAD_PARAMETER, "only OpenVG has client buffers");
}

EGLSurface egl_CreateWindowSurface(EGLDisplay dpy, EGLConfig config, void *window, const void *attrib_list)
{
    (void)config, (void)window, (void)attrib_list;
    if (!display_find(dpy))
        return EGL_NO_SURFACE;
    EGL_FAIL(EGL_BAD_NATIVE_WINDOW, "this platform has no windows: use a pbuffer");
}

EGLSurface egl_CreatePixmapSurface(EGLDisplay dpy, EGLConfig config, void *pixmap, const void *attrib_list)
{
    (void)config, (void)pixmap, (void)attrib_list;
    if (!display_find(dpy))
        return EGL_NO_SURFACE;
    EGL_FAIL(EGL_BAD_NATIVE_PIXMAP, "this platform has no pixmaps: use a pbuffer");
}

EGLBoolean egl_DestroySurface(EGLDisplay dpy, EGLSurface surface)
{
    return resource_destroy(dpy, &egl_surface_kind, surface);
}

EGLBoolean egl_SurfaceAttrib(EGLDisplay dpy, EGLSurface surface, EGLint attribute, EGLint value)
{
    HELD EglSurface *pbuffer = resource_find(dpy, &egl_surface_kind, surface);
    if (!pbuffer)
        return EGL_FALSE;
    switch (attribute) {
    case EGL_MULTISAMPLE_RESOLVE:
        EGL_REQUIRE(value == EGL_MULTISAMPLE_RESOLVE_DEFAULT || value == EGL_MULTISAMPLE_RESOLVE_BOX,
                    EGL_BAD_PARAMETER, "value is not a resolve filter");
        pbuffer->multisample_resolve = value;
        return EGL_TRUE;
    case EGL_SWAP_BEHAVIOR:
        EGL_REQUIRE(value == EGL_BUFFER_PRESERVED || value == EGL_BUFFER_DESTROYED, EGL_BAD_PARAMETER,
                    "value is not a swap behaviour");
        pbuffer->swap_behaviour = value;
        return EGL_TRUE;
    case EGL_MIPMAP_LEVEL:
        EGL_FAIL(EGL_BAD_PARAMETER, "only OpenGL ES has mipmapped pbuffers");
    default:
        EGL_FAIL(EGL_BAD_ATTRIBUTE, "attribute is not one that can be set");
    }
}

EGLBoolean egl_QuerySurface(EGLDisplay dpy, EGLSurface surface, EGLint attribute, EGLint *value)
{
    HELD EglSurface *pbuffer = resource_find(dpy, &egl_surface_kind, surface);
    if (!pbuffer)
        return EGL_FALSE;
    EGL_REQUIRE_OUTPUT(value);
    const EGLint answers[][2] = {
        {EGL_CONFIG_ID, config_value(pbuffer->config, EGL_CONFIG_ID)},
        {EGL_GL_COLORSPACE, pbuffer->attributes.colourspace},
        {EGL_HEIGHT, pbuffer->attributes.height},
        {EGL_HORIZONTAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_LARGEST_PBUFFER, pbuffer->attributes.largest},
        {EGL_MIPMAP_LEVEL, 0},
        {EGL_MIPMAP_TEXTURE, EGL_FALSE},
        {EGL_MULTISAMPLE_RESOLVE, pbuffer->multisample_resolve},
        {EGL_PIXEL_ASPECT_RATIO, EGL_UNKNOWN},
        {EGL_RENDER_BUFFER, EGL_BACK_BUFFER},
        {EGL_SWAP_BEHAVIOR, pbuffer->swap_behaviour},
        {EGL_TEXTURE_FORMAT, pbuffer->attributes.texture_format},
        {EGL_TEXTURE_TARGET, pbuffer->attributes.texture_target},
        {EGL_VERTICAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_VG_ALPHA_FORMAT, pbuffer->attributes.vg_alpha_format},
        {EGL_VG_COLORSPACE, pbuffer->attributes.vg_colourspace},
        {EGL_WIDTH, pbuffer->attributes.width},
    };
    for (size_t i = 0; i < COUNT(answers); i++) {
        if (answers[i][0] == attribute) {
            *value = answers[i][1];
            return EGL_TRUE;
        }
    }
    EGL_FAIL(EGL_BAD_ATTRIBUTE, "attribute is not one of a surface");
}

static bool is_texture_buffer(const EglSurface *pbuffer, EGLint buffer)
{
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
    Image *image = pbuffer->drawable.back;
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
        context_release_image(context->gl, pbuffer->drawable.back);
    return EGL_TRUE;
}

EGLBoolean egl_SwapBuffers(EGLDisplay dpy, EGLSurface surface)
{
    HELD EglSurface *pbuffer = resource_find(dpy, &egl_surface_kind, surface);
    if (!pbuffer)
        return EGL_FALSE;
    EGL_REQUIRE(pbuffer == egl_current()->draw, EGL_BAD_SURFACE, "surface is not the current draw surface");
    context_finish(egl_current()->context->gl);
    return EGL_TRUE;
}

EGLBoolean egl_CopyBuffers(EGLDisplay dpy, EGLSurface surface, EGLNativePixmapType target)
{
    (void)target;
    HELD EglSurface *pbuffer = resource_find(dpy, &egl_surface_kind, surface);
    if (!pbuffer)
        return EGL_FALSE;
    EGL_FAIL(EGL_BAD_NATIVE_PIXMAP, "this platform has no pixmaps");
}

/* A pbuffer is never shown, so the interval changes nothing. */
EGLBoolean egl_SwapInterval(EGLDisplay dpy, EGLint interval)
{
    (void)interval;
    if (!display_find(dpy))
        return EGL_FALSE;
    EGL_REQUIRE(egl_current()->context, EGL_BAD_CONTEXT, "no context is current");
    EGL_REQUIRE(egl_current()->draw, EGL_BAD_SURFACE, "the current context has no surface");
    return EGL_TRUE;
}
