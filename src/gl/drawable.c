/* The images behind a default framebuffer. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"

static bool create_image(Image **image, const Drawable *drawable, Format format, uint32_t samples)
{
    if (format == FORMAT_NONE)
        return true;
    /* Even an empty drawable has images, whose formats OpenGL reports. */
    *image = image_create(&(ImageShape){format, MAX(drawable->width, 1), MAX(drawable->height, 1), .depth = 1,
                                        .levels = 1, .samples = samples});
    return *image != NULL;
}

bool drawable_create_images(Drawable *drawable, DrawableFormats formats)
{
    if (MAX(drawable->width, drawable->height) <= DRAWABLE_MAX_SIZE &&
        create_image(&drawable->front, drawable, formats.front, drawable->samples) &&
        create_image(&drawable->back, drawable, formats.back, drawable->samples) &&
        create_image(&drawable->depth_stencil, drawable, formats.depth_stencil, drawable->samples) &&
        create_image(&drawable->accum, drawable, formats.accum, 1))
        return true;
    drawable_free_images(drawable);
    return false;
}

void drawable_free_images(Drawable *drawable)
{
    Image **images[] = {&drawable->front, &drawable->back, &drawable->depth_stencil, &drawable->accum};
    for (size_t i = 0; i < COUNT(images); i++) {
        image_release(*images[i]);
        *images[i] = NULL;
    }
}

void drawable_present(Context *ctx)
{
    const Drawable *drawable = ctx->framebuffers.default_draw->drawable;
    REQUIRE_MEMORY(!drawable || !drawable->present || drawable->present(drawable));
}
