/* What all surfaces have: their attributes, and their end. */
#include <stdlib.h>

#include "egl/context.h"

static void free_surface(void *resource)
{
    EglSurface *surface = resource;
    drawable_free_images(&surface->pbuffer);
    swap_chain_destroy(surface->chain);
    window_system_release(&surface->system);
    free(surface);
}

/* The program may now destroy the window and close its connection, though the surface is still current. */
static void leave_window(void *resource)
{
    const EglSurface *surface = resource;
    if (surface->chain)
        swap_chain_disconnect(surface->chain);
}

const ResourceKind egl_surface_kind =
    RESOURCE_KIND(free_surface, EGL_BAD_SURFACE, "a surface", .withdraw = leave_window);

/* These three give false for an unknown attribute or value. */
static bool parse_pbuffer_attribute(SurfaceAttributes *attributes, EGLAttrib name, EGLint value)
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
    case EGL_TEXTURE_FORMAT:
        attributes->texture_format = value;
        return value == EGL_NO_TEXTURE || value == EGL_TEXTURE_RGB || value == EGL_TEXTURE_RGBA;
    case EGL_TEXTURE_TARGET:
        attributes->texture_target = value;
        return value == EGL_NO_TEXTURE || value == EGL_TEXTURE_2D;
    case EGL_MIPMAP_TEXTURE:
        attributes->mipmap_texture = value != EGL_FALSE;
        return true;
    default:
        return false;
    }
}

static bool parse_window_attribute(SurfaceAttributes *attributes, EGLenum platform, EGLAttrib name,
                                   EGLint value)
{
    switch (name) {
    case EGL_RENDER_BUFFER:
        attributes->render_buffer = value;
        return value == EGL_BACK_BUFFER || value == EGL_SINGLE_BUFFER;
    case EGL_PRESENT_OPAQUE_EXT:
        attributes->present_opaque = value;
        return platform == EGL_PLATFORM_WAYLAND_KHR && egl_is_boolean(value);
    default:
        return false;
    }
}

static bool parse_attribute(EglSurface *surface, EGLenum platform, EGLAttrib name, EGLint value)
{
    SurfaceAttributes *attributes = &surface->attributes;
    switch (name) {
    case EGL_GL_COLORSPACE:
        attributes->colourspace = value;
        return value == EGL_GL_COLORSPACE_LINEAR || value == EGL_GL_COLORSPACE_SRGB;
    case EGL_VG_COLORSPACE:
        attributes->vg_colourspace = value;
        return value == EGL_VG_COLORSPACE_LINEAR || value == EGL_VG_COLORSPACE_sRGB;
    case EGL_VG_ALPHA_FORMAT:
        attributes->vg_alpha_format = value;
        return value == EGL_VG_ALPHA_FORMAT_NONPRE || value == EGL_VG_ALPHA_FORMAT_PRE;
    default:
        if (surface->type == EGL_PBUFFER_BIT)
            return parse_pbuffer_attribute(attributes, name, value);
        return surface->type == EGL_WINDOW_BIT && parse_window_attribute(attributes, platform, name, value);
    }
}

EglSurface *surface_begin(const EglDisplay *display, EGLint type, const Config *config, AttributeList list)
{
    EglSurface parsed = {
        .type = type,
        .config = config,
        .attributes.colourspace = EGL_GL_COLORSPACE_LINEAR,
        .attributes.vg_colourspace = EGL_VG_COLORSPACE_sRGB,
        .attributes.vg_alpha_format = EGL_VG_ALPHA_FORMAT_NONPRE,
        .attributes.texture_format = EGL_NO_TEXTURE,
        .attributes.texture_target = EGL_NO_TEXTURE,
        .attributes.render_buffer = type == EGL_PIXMAP_BIT ? EGL_SINGLE_BUFFER : EGL_BACK_BUFFER,
        .multisample_resolve = EGL_MULTISAMPLE_RESOLVE_DEFAULT,
        .swap_behaviour = type == EGL_WINDOW_BIT ? EGL_BUFFER_DESTROYED : EGL_BUFFER_PRESERVED,
        .swap_interval = 1,
    };
    bool known = true;
    FOR_EACH_ATTRIBUTE (pair, list.narrow)
        known &= parse_attribute(&parsed, display->name.platform, pair[0], pair[1]);
    FOR_EACH_ATTRIBUTE (pair, list.wide)
        known &= parse_attribute(&parsed, display->name.platform, pair[0], (EGLint)pair[1]);
    EGL_REQUIRE(known, EGL_BAD_ATTRIBUTE, "an attribute or its value is not one of this kind of surface");
    EGL_REQUIRE(parsed.attributes.vg_colourspace == EGL_VG_COLORSPACE_sRGB &&
                    parsed.attributes.vg_alpha_format == EGL_VG_ALPHA_FORMAT_NONPRE,
                EGL_BAD_MATCH, "no config supports OpenVG's formats");

    EglSurface *surface = malloc(sizeof *surface);
    EGL_REQUIRE_MEMORY(surface);
    *surface = parsed;
    return surface;
}

DrawableFormats surface_formats(const EglSurface *surface)
{
    const Config *config = surface->config;
    DrawableFormats formats = {.back = config->colour, .depth_stencil = config->depth_stencil};
    if (surface->attributes.colourspace == EGL_GL_COLORSPACE_SRGB)
        formats.back = config->colour == FORMAT_RGBA8 ? FORMAT_SRGB8_ALPHA8 : FORMAT_SRGB8;
    return formats;
}

bool surface_is_current(const EglSurface *surface)
{
    EGL_REQUIRE(surface == egl_current()->draw, EGL_BAD_SURFACE, "surface is not the current draw surface");
    return true;
}

EGLBoolean egl_DestroySurface(EGLDisplay dpy, EGLSurface surface)
{
    return resource_destroy(dpy, &egl_surface_kind, surface);
}

EGLBoolean egl_SurfaceAttrib(EGLDisplay dpy, EGLSurface handle, EGLint attribute, EGLint value)
{
    HELD EglSurface *surface = resource_find(dpy, &egl_surface_kind, handle);
    if (!surface)
        return EGL_FALSE;
    switch (attribute) {
    case EGL_MULTISAMPLE_RESOLVE:
        EGL_REQUIRE(value == EGL_MULTISAMPLE_RESOLVE_DEFAULT || value == EGL_MULTISAMPLE_RESOLVE_BOX,
                    EGL_BAD_PARAMETER, "value is not a resolve filter");
        surface->multisample_resolve = value;
        return EGL_TRUE;
    case EGL_SWAP_BEHAVIOR:
        EGL_REQUIRE(value == EGL_BUFFER_PRESERVED || value == EGL_BUFFER_DESTROYED, EGL_BAD_PARAMETER,
                    "value is not a swap behaviour");
        surface->swap_behaviour = value;
        return EGL_TRUE;
    case EGL_MIPMAP_LEVEL: /* the closest level that exists is drawn to, which is the only one */
        surface->mipmap_level = value;
        return EGL_TRUE;
    default:
        EGL_FAIL(EGL_BAD_ATTRIBUTE, "attribute is not one that can be set");
    }
}

static bool query_age(EglSurface *surface, EGLint *value)
{
    if (!surface_is_current(surface))
        return false;
    surface->has_told_age = true;
    *value = 0;
    if (surface->chain) {
        surface_follow_window(surface);
        *value = (EGLint)swap_chain_age(surface->chain);
    }
    return true;
}

EGLBoolean egl_QuerySurface(EGLDisplay dpy, EGLSurface handle, EGLint attribute, EGLint *value)
{
    HELD EglSurface *surface = resource_find(dpy, &egl_surface_kind, handle);
    if (!surface)
        return EGL_FALSE;
    EGL_REQUIRE_OUTPUT(value);
    if (attribute == EGL_BUFFER_AGE_EXT)
        return query_age(surface, value);
    if (attribute == EGL_WIDTH || attribute == EGL_HEIGHT)
        surface_follow_window(surface);

    const SurfaceAttributes *attributes = &surface->attributes;
    const struct {
        EGLint attribute, value;
        bool is_of_pbuffers; /* other surfaces leave the value alone */
    } answers[] = {
        {EGL_CONFIG_ID, config_value(surface->config, EGL_CONFIG_ID)},
        {EGL_GL_COLORSPACE, attributes->colourspace},
        {EGL_HEIGHT, (EGLint)surface->drawable->height},
        {EGL_HORIZONTAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_LARGEST_PBUFFER, attributes->largest, true},
        {EGL_MIPMAP_LEVEL, surface->mipmap_level, true},
        {EGL_MIPMAP_TEXTURE, attributes->mipmap_texture, true},
        {EGL_MULTISAMPLE_RESOLVE, surface->multisample_resolve},
        {EGL_PIXEL_ASPECT_RATIO, EGL_UNKNOWN},
        {EGL_PRESENT_OPAQUE_EXT, attributes->present_opaque},
        {EGL_RENDER_BUFFER, attributes->render_buffer},
        {EGL_SWAP_BEHAVIOR, surface->swap_behaviour},
        {EGL_TEXTURE_FORMAT, attributes->texture_format, true},
        {EGL_TEXTURE_TARGET, attributes->texture_target, true},
        {EGL_VERTICAL_RESOLUTION, EGL_UNKNOWN},
        {EGL_VG_ALPHA_FORMAT, attributes->vg_alpha_format},
        {EGL_VG_COLORSPACE, attributes->vg_colourspace},
        {EGL_WIDTH, (EGLint)surface->drawable->width},
    };
    for (size_t i = 0; i < COUNT(answers); i++) {
        if (answers[i].attribute != attribute)
            continue;
        if (!answers[i].is_of_pbuffers || surface->type == EGL_PBUFFER_BIT)
            *value = answers[i].value;
        return EGL_TRUE;
    }
    EGL_FAIL(EGL_BAD_ATTRIBUTE, "attribute is not one of a surface");
}
