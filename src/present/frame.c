#include "present/frame.h"

#include "render/copy.h"

static const PixelLayout bgra = {
    4, false, {{CHANNEL_UNORM, 8, 16}, {CHANNEL_UNORM, 8, 8}, {CHANNEL_UNORM, 8, 0}, {CHANNEL_UNORM, 8, 24}}};

static Pixels frame_pixels(const Frame *frame)
{
    return (Pixels){frame->pixels + (frame->height - 1) * frame->stride, frame->layout,
                    -(ptrdiff_t)frame->stride, .swap_bytes = frame->swap_bytes};
}

static Surface whole(const Image *image)
{
    Surface surface = surface_of(image->storage, &image->layout, 0);
    surface.format = format_linear(surface.format);
    return surface;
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
    *frame =
        (Frame){.width = image->layout.shape.width, .height = image->layout.shape.height, .layout = bgra};
    return presenter->acquire(presenter, frame);
}

Mirror frame_mirror(const Frame *frame, const Image *image)
{
    Pixels pixels = frame_pixels(frame);
    bool suits = !memcmp(&frame->layout, &bgra, sizeof bgra) && !frame->swap_bytes;
    return (Mirror){suits ? image->storage : NULL, pixels.data, pixels.row_stride};
}

bool frame_fill(const Frame *frame, const Image *image)
{
    Surface surface = whole(image);
    if (surface.samples == 1)
        return convert(frame, image);
    Mirror mirror = frame_mirror(frame, image);
    if (mirror.source)
        mirror_fill(&mirror, &surface);
    return mirror.is_filled || resolve(frame, image);
}

PresentResult frame_write(Frame *frame, Presenter *presenter, const Image *image)
{
    PresentResult result = frame_acquire(frame, presenter, image);
    return result == PRESENT_OK && !frame_fill(frame, image) ? PRESENT_NO_MEMORY : result;
}

bool frame_read(const Frame *frame, const Image *image)
{
    Surface surface = whole(image);
    Pixels to = surface_pixels(&surface, 0, 0, 0), from = frame_pixels(frame);
    to.slice_stride = (ptrdiff_t)surface.level.sample_stride;
    image->storage->is_disturbed = true;
    return copy_pixels(&to, &from, (Extent){frame->width, frame->height, surface.samples}, false);
}
