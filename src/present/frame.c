#include "present/frame.h"

#include "render/copy.h"

static Pixels frame_pixels(const Frame *frame)
{
    return (Pixels){frame->pixels + (frame->height - 1) * frame->stride, frame->layout,
                    -(ptrdiff_t)frame->stride, .swap_bytes = frame->swap_bytes};
}

static Surface whole(const Image *image)
{
    return surface_of(image->storage, &image->layout, 0);
}

static bool convert(const Frame *frame, const Image *image)
{
    Surface surface = whole(image);
    Pixels to = frame_pixels(frame), from = surface_pixels(&surface, 0, 0, 0);
    return copy_pixels(&to, &from, (Extent){frame->width, frame->height, 1}, false);
}

static bool resolve(const Frame *frame, const Image *image)
{
    ImageShape shape = image->layout.shape;
    shape.samples = 1;
    Image *resolved = image_create(&shape);
    Rectangle area = {0, 0, (int32_t)shape.width, (int32_t)shape.height};
    bool done = resolved && copy_blit(&(Blit){whole(resolved), whole(image), area, area, area, ~0U}) &&
                convert(frame, resolved);
    image_release(resolved);
    return done;
}

PresentResult frame_acquire(Frame *frame, Presenter *presenter, const Image *image)
{
    static const PixelLayout bgra = {
        4,
        false,
        {{CHANNEL_UNORM, 8, 16}, {CHANNEL_UNORM, 8, 8}, {CHANNEL_UNORM, 8, 0}, {CHANNEL_UNORM, 8, 24}}};
    *frame =
        (Frame){.width = image->layout.shape.width, .height = image->layout.shape.height, .layout = bgra};
    return presenter->acquire(presenter, frame);
}

PresentResult frame_write(Frame *frame, Presenter *presenter, const Image *image)
{
    PresentResult result = frame_acquire(frame, presenter, image);
    if (result == PRESENT_OK && !(image->layout.shape.samples > 1 ? resolve : convert)(frame, image))
        return PRESENT_NO_MEMORY;
    return result;
}

bool frame_read(const Frame *frame, const Image *image)
{
    Surface surface = whole(image);
    Pixels to = surface_pixels(&surface, 0, 0, 0), from = frame_pixels(frame);
    to.slice_stride = (ptrdiff_t)surface.level.sample_stride;
    image->storage->is_disturbed = true;
    return copy_pixels(&to, &from, (Extent){frame->width, frame->height, surface.samples}, false);
}
