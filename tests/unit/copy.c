/* Conversions, blits, resolves and mipmaps, against plain C. */
#include "render/copy.h"

#include "pixel_reference.h"

/* Layouts that only clients have. */
static const PixelLayout client_layouts[] = {
    {3, false, {{CHANNEL_UNORM, 8, 0}, {CHANNEL_UNORM, 8, 8}, {CHANNEL_UNORM, 8, 16}}},
    {4,
     false,
     {{CHANNEL_UNORM, 8, 16}, {CHANNEL_UNORM, 8, 8}, {CHANNEL_UNORM, 8, 0}, {CHANNEL_UNORM, 8, 24}}},
    {1, false, {{CHANNEL_UNORM, 3, 5}, {CHANNEL_UNORM, 3, 2}, {CHANNEL_UNORM, 2, 0}}},
    {1, false, {[2] = {CHANNEL_SNORM, 8, 0}}},
    {6, false, {{CHANNEL_UNORM, 16, 32}, {CHANNEL_UNORM, 16, 16}, {CHANNEL_UNORM, 16, 0}}},
    {6, false, {{CHANNEL_SINT, 16, 0}, {CHANNEL_SINT, 16, 16}, {CHANNEL_SINT, 16, 32}}},
    {8, false, {{CHANNEL_UNORM, 32, 0}, {CHANNEL_SNORM, 32, 32}}},
    {12, false, {{CHANNEL_FLOAT, 32, 0}, {CHANNEL_FLOAT, 32, 32}, {CHANNEL_FLOAT, 32, 64}}},
    {4, true, {{CHANNEL_UNORM, 32, 0}}},
};

static const PixelLayout *random_layout(void)
{
    if (random_below(2))
        return &client_layouts[random_below(COUNT(client_layouts))];
    return format_layout(random_below(4) ? 1 + random_below(FORMAT_COUNT - 1) : FORMAT_RGBA8);
}

static bool can_convert(const PixelLayout *to, const PixelLayout *from)
{
    return to->depth_stencil == from->depth_stencil && layout_is_integer(to) == layout_is_integer(from);
}

static void check_pixel(const PixelLayout *layout, const uint8_t *pixel, const double exact[4])
{
    FOR_EACH_BIT (i, layout_own_channels(layout)) {
        Channel channel = layout->channels[i];
        double expected = reference_clamp(channel, exact[i]), actual = reference_channel(layout, pixel, i);
        double allowed = reference_rounding(channel, expected, fmax(exact[0], fmax(exact[1], exact[2])));
        if (!(fabs(actual - expected) <= allowed * 1.01 + 1e-6))
            fail_msg("channel %d (type %d, %d bits) is %.9g, not %.9g", (int)i, channel.type, channel.bits,
                     actual, expected);
    }
}

/* ---- Conversions ---- */

enum { GAP = 5, GAP_BYTE = 0xa5 };

/* The last row ends with its allocation, where the sanitizer guards it. */
static Pixels random_client_pixels(const PixelLayout *layout, Extent extent, size_t *size)
{
    size_t stride = (size_t)extent.width * layout->bytes + GAP, rows = (size_t)extent.height * extent.depth;
    *size = rows * stride - GAP;
    Pixels pixels = {malloc(*size), *layout, (ptrdiff_t)stride, (ptrdiff_t)(stride * extent.height)};
    assert_non_null(pixels.data);
    memset(pixels.data, GAP_BYTE, *size);
    for (size_t i = 0; i < rows * extent.width; i++)
        random_pixel(layout, pixels.data + i / extent.width * stride + i % extent.width * layout->bytes);
    return pixels;
}

static void check_conversion(const PixelLayout *to_layout, const PixelLayout *from_layout, Extent extent,
                             bool clamp)
{
    size_t size;
    Pixels from = random_client_pixels(from_layout, extent, &size),
           to = random_client_pixels(to_layout, extent, &size);
    uint8_t *before = malloc(size);
    assert_non_null(before);
    memcpy(before, to.data, size);
    assert_true(copy_pixels(&to, &from, extent, clamp));
    for (size_t i = 0; i < (size_t)extent.width * extent.height * extent.depth; i++) {
        size_t row = i / extent.width, x = i % extent.width, at = row * to.row_stride + x * to_layout->bytes;
        double exact[4];
        for (unsigned c = 0; c < 4; c++) {
            exact[c] =
                reference_channel(from_layout, from.data + row * from.row_stride + x * from_layout->bytes, c);
            if ((clamp || to_layout->depth_stencil) && !channel_is_integer(from_layout->channels[c]))
                exact[c] = CLAMP(exact[c], 0, 1);
            if (to_layout->depth_stencil && from_layout->channels[c].type == CHANNEL_NONE)
                exact[c] = reference_channel(to_layout, before + at, c);
        }
        check_pixel(to_layout, to.data + at, exact);
    }
    for (size_t i = 0; i < size; i++)
        if (i % to.row_stride >= (size_t)to.row_stride - GAP)
            assert_int_equal(to.data[i], GAP_BYTE);
    free(before);
    free(to.data);
    free(from.data);
}

static void any_layout_converts_to_any_other_within_its_rows(void **state)
{
    (void)state;
    for (unsigned turn = 0; turn < 1200; turn++) {
        const PixelLayout *to = random_layout(), *from = random_layout();
        if (can_convert(to, from))
            check_conversion(to, from,
                             (Extent){1 + random_below(26), 1 + random_below(3), 1 + random_below(2)},
                             !random_below(4));
    }
}

static void a_large_conversion_is_shared_among_threads_whole(void **state)
{
    (void)state;
    check_conversion(&client_layouts[0], format_layout(FORMAT_RGBA32F), (Extent){301, 200, 1}, false);
}

static void bytes_swap_on_either_side(void **state)
{
    (void)state;
    uint8_t big_shorts[] = {0x12, 0x34, 0x56, 0x78}, big_ints[8];
    Pixels from = {big_shorts, *format_layout(FORMAT_RG16UI), .swap_bytes = 2};
    Pixels to = {big_ints, *format_layout(FORMAT_RG32UI), .swap_bytes = 4};
    assert_true(copy_pixels(&to, &from, (Extent){1, 1, 1}, false));
    assert_memory_equal(big_ints, ((uint8_t[]){0, 0, 0x12, 0x34, 0, 0, 0x56, 0x78}), sizeof big_ints);
}

/* ---- Pixel transfer ---- */

static const PixelTransfer identity = {.scale = {1, 1, 1, 1}, .depth_scale = 1};

/* Transfers one pixel, which `to` holds before and after. */
static void transfer_one(Format to_format, void *to, const PixelLayout *from_layout, void *from,
                         const PixelTransfer *transfer)
{
    assert_true(copy_transfer(&(Pixels){to, *format_layout(to_format)}, &(Pixels){from, *from_layout},
                              (Extent){1, 1, 1}, false, transfer));
}

static void colours_are_scaled_then_mapped_then_summed(void **state)
{
    (void)state;
    static const float map[] = {1, 2, 4, 8, 16};
    float from[4] = {0.25F, 0.5F, 2, 0.5F}, to[4] = {0};
    PixelTransfer transfer = {.scale = {2, 1, 1, -1}, .bias = {0, 0.25F, 0, 0}};
    transfer_one(FORMAT_RGBA32F, to, format_layout(FORMAT_RGBA32F), from, &transfer);
    assert_memory_equal(to, ((float[]){0.5F, 0.75F, 2, -0.5F}), sizeof to);

    for (unsigned i = 0; i < 4; i++)
        transfer.colour_maps[i] = (PixelMap){map, COUNT(map)};
    transfer.sums_luminance = true;
    transfer_one(FORMAT_LA32F, to, format_layout(FORMAT_RGBA32F), from, &transfer);
    assert_memory_equal(to, ((float[]){4 + 8 + 16, 1}), sizeof(float[2]));
}

static void colours_can_be_added_to_some_channels(void **state)
{
    (void)state;
    uint8_t from[4] = {10, 20, 200, 40}, to[4] = {1, 2, 100, 4};
    PixelTransfer transfer = identity;
    transfer.adds = true;
    transfer.kept_channels = 1 << 1;
    transfer_one(FORMAT_RGBA8, to, format_layout(FORMAT_RGBA8), from, &transfer);
    assert_memory_equal(to, ((uint8_t[]){11, 2, 255, 44}), sizeof to);
}

static void indices_are_shifted_then_offset_then_mapped(void **state)
{
    (void)state;
    static const float colours[] = {0, 0.2F, 0.4F, 0.6F};
    static const uint32_t stencils[] = {7, 8, 0x109, 10};
    PixelTransfer transfer = {.depth_scale = 0.5F,
                              .depth_bias = 0.125F,
                              .index_shift = -2,
                              .index_offset = 3,
                              .stencil_map = {stencils, COUNT(stencils)}};
    uint32_t from[2] = {float_bits(0.5F), 13}, to[2] = {0};
    transfer_one(FORMAT_DEPTH32F_STENCIL8, to, format_layout(FORMAT_DEPTH32F_STENCIL8), from, &transfer);
    assert_memory_equal(to, ((uint32_t[]){float_bits(0.375F), 9}), sizeof to);

    transfer.from_indices = true;
    for (unsigned i = 0; i < 4; i++)
        transfer.colour_maps[i] = (PixelMap){colours + (i == 3), i == 3 ? 2 : 4};
    transfer_one(FORMAT_RGBA8, to, format_layout(FORMAT_R32UI), &from[1], &transfer);
    assert_memory_equal(to, ((uint8_t[]){102, 102, 102, 51}), 4);
}

/* ---- Blits ---- */

static Surface random_surface(Format format, uint32_t width, uint32_t height, uint32_t samples)
{
    ImageLayout layout;
    Storage *storage = random_image(&layout, (ImageShape){format, width, height, 1, 1, samples});
    return surface_of(storage, &layout, 0);
}

static Surface clone_surface(Surface surface)
{
    Storage *clone = storage_create(surface.storage->size);
    assert_non_null(clone);
    memcpy(clone->data, surface.storage->data, clone->size);
    surface.storage = clone;
    return surface;
}

static double clamped_channel(const Surface *surface, double x, double y, unsigned sample, unsigned channel)
{
    uint8_t *texel = surface_texel(surface, (size_t)CLAMP(x, 0, surface->level.width - 1),
                                   (size_t)CLAMP(y, 0, surface->level.height - 1), 0, sample);
    return reference_channel(format_layout(surface->format), texel, channel);
}

static double blitted_channel(const Blit *blit, double x, double y, unsigned sample, unsigned channel)
{
    const Surface *from = &blit->from;
    const PixelLayout *layout = format_layout(from->format);
    if (layout->depth_stencil || layout_is_integer(layout) || blit->to.samples > 1)
        return clamped_channel(from, x, y, sample % from->samples, channel);
    double sum = 0;
    for (unsigned i = 0; i < from->samples && !blit->linear; i++)
        sum += clamped_channel(from, x, y, i, channel) / from->samples;
    for (unsigned i = 0; i < 4 && blit->linear; i++) {
        double column = floor(x - 0.5) + (i & 1), row = floor(y - 0.5) + (i >> 1);
        sum += clamped_channel(from, column, row, 0, channel) * (1 - fabs(x - 0.5 - column)) *
               (1 - fabs(y - 0.5 - row));
    }
    return sum;
}

static bool is_within(double x, double y, Rectangle area)
{
    return x >= MIN(area.x0, area.x1) && x < MAX(area.x0, area.x1) && y >= MIN(area.y0, area.y1) &&
           y < MAX(area.y0, area.y1);
}

/* `before` has copies of the surfaces as they were. */
static void check_blitted(const Blit *before, const Surface *after, unsigned x, unsigned y, unsigned sample)
{
    Rectangle to = before->to_area, from = before->from_area;
    Rectangle source = {0, 0, (int32_t)before->from.level.width, (int32_t)before->from.level.height};
    double u = from.x0 + (x + 0.5 - to.x0) * (from.x1 - from.x0) / (to.x1 - to.x0);
    double v = from.y0 + (y + 0.5 - to.y0) * (from.y1 - from.y0) / (to.y1 - to.y0);
    bool is_written = is_within(x, y, to) && is_within(x, y, before->scissor) && is_within(u, v, source);
    double exact[4];
    for (unsigned i = 0; i < 4; i++)
        exact[i] = is_written && before->channels >> i & 1 ? blitted_channel(before, u, v, sample, i)
                                                           : clamped_channel(&before->to, x, y, sample, i);
    check_pixel(format_layout(after->format), surface_texel(after, x, y, 0, sample), exact);
}

static Rectangle random_area(int32_t width, int32_t height)
{
    int32_t x = (int32_t)random_below(12) - 4, y = (int32_t)random_below(8) - 3;
    Rectangle area = {x, y, x + width, y + height};
    if (!random_below(3))
        area = (Rectangle){area.x1, area.y0, area.x0, area.y1};
    return random_below(3) ? area : (Rectangle){area.x0, area.y1, area.x1, area.y0};
}

static Format random_drawable_format(void)
{
    Format format = random_below(3) ? 1 + random_below(FORMAT_COUNT - 1) : FORMAT_RGBA8;
    return format == FORMAT_RGB9_E5 ? FORMAT_RGBA8 : format;
}

static void blits_scale_flip_clip_mask_and_resolve(void **state)
{
    (void)state;
    enum { WIDTH = 27, HEIGHT = 9 };
    static const uint32_t sample_counts[][2] = {{1, 1}, {1, 1}, {1, 1}, {1, 4}, {1, 8}, {4, 4}, {4, 1}};
    for (unsigned turn = 0; turn < 500; turn++) {
        Format from = random_drawable_format(), to = random_drawable_format();
        if (format_layout(from)->depth_stencil || !can_convert(format_layout(to), format_layout(from)) ||
            random_below(2))
            to = from;
        const uint32_t *samples = sample_counts[random_below(COUNT(sample_counts))];
        bool scales = samples[1] == 1 && random_below(2),
             overlaps = to == from && samples[0] == samples[1] && random_below(2);
        int32_t width = 1 + (int32_t)random_below(WIDTH), height = 1 + (int32_t)random_below(HEIGHT);
        Blit blit = {
            .to = random_surface(to, WIDTH, HEIGHT, samples[0]),
            .to_area = random_area(width, height),
            .from_area = scales ? random_area(1 + (int32_t)random_below(40), 1 + (int32_t)random_below(12))
                                : random_area(width, height),
            .scissor = {(int32_t)random_below(4), (int32_t)random_below(3), WIDTH - (int32_t)random_below(4),
                        HEIGHT},
            .channels = random_below(3) ? 15 : random_below(16),
            .linear = scales && samples[0] == 1 && random_below(2),
        };
        blit.from = overlaps ? blit.to : random_surface(from, 23, 8, samples[1]);
        Blit before = blit;
        before.to = clone_surface(blit.to);
        before.from = clone_surface(blit.from);
        assert_true(copy_blit(&blit));
        for (unsigned i = 0; i < WIDTH * HEIGHT * samples[0]; i++)
            check_blitted(&before, &blit.to, i % WIDTH, i / WIDTH % HEIGHT, i / (WIDTH * HEIGHT));
        storage_release(before.to.storage);
        storage_release(before.from.storage);
        storage_release(blit.to.storage);
        storage_release(overlaps ? NULL : blit.from.storage);
    }
}

/* ---- Mipmaps ---- */

/* The share of pixel `i` of `count` that texel `j` of `source_count` covers. */
static double coverage(unsigned i, unsigned count, unsigned j, unsigned source_count)
{
    double ratio = (double)count / source_count;
    return fmax(0, fmin(i + 1, (j + 1) * ratio) - fmax(i, j * ratio));
}

static void check_reduced(const Surface *to, const Surface *from, unsigned x, unsigned y, unsigned z)
{
    const PixelLayout *layout = format_layout(to->format);
    ImageLevel small = to->level, large = from->level;
    double exact[4] = {0};
    for (unsigned i = 0; i < large.width * large.height * large.depth; i++) {
        unsigned u = i % large.width, v = i / large.width % large.height, w = i / large.width / large.height;
        double weight = coverage(x, small.width, u, large.width) *
                        coverage(y, small.height, v, large.height) * coverage(z, small.depth, w, large.depth);
        for (unsigned c = 0; c < 4 && weight > 0; c++)
            exact[c] += weight * reference_channel(layout, surface_texel(from, u, v, w, 0), c);
    }
    check_pixel(layout, surface_texel(to, x, y, z, 0), exact);
}

static void a_level_is_the_box_filter_of_the_one_before(void **state)
{
    (void)state;
    for (unsigned turn = 0; turn < 300; turn++) {
        ImageShape shape = {
            random_drawable_format(), 1 + random_below(22), 1 + random_below(6), 1 + random_below(4), 2, 1,
            random_below(2)};
        const PixelLayout *pixel = format_layout(shape.format);
        if (layout_is_integer(pixel) || channel_is_integer(pixel->channels[CHANNEL_STENCIL]))
            continue;
        ImageLayout layout;
        Storage *storage = random_image(&layout, shape);
        Surface from = surface_of(storage, &layout, 0), to = surface_of(storage, &layout, 1);
        assert_true(copy_reduce(&to, &from, shape.is_volume));
        for (unsigned i = 0; i < to.level.width * to.level.height * to.level.depth; i++)
            check_reduced(&to, &from, i % to.level.width, i / to.level.width % to.level.height,
                          i / to.level.width / to.level.height);
        storage_release(storage);
    }
}

static void a_border_is_reduced_along_itself(void **state)
{
    (void)state;
    static const uint8_t texels[4][4] = {{1, 10, 20, 2}, {30, 0, 4, 50}, {40, 8, 12, 60}, {3, 70, 80, 4}};
    static const uint8_t reduced[3][3] = {{1, 15, 2}, {35, 6, 55}, {3, 75, 4}};
    ImageLayout layout;
    Storage *storage = random_image(&layout, (ImageShape){FORMAT_R8, 4, 4, 1, 2, 1, .borders = 2});
    Surface from = surface_of(storage, &layout, 0), to = surface_of(storage, &layout, 1);
    for (unsigned y = 0; y < 4; y++)
        memcpy(surface_texel(&from, 0, y, 0, 0), texels[y], sizeof texels[y]);
    assert_true(copy_reduce(&to, &from, false));
    for (unsigned y = 0; y < 3; y++)
        assert_memory_equal(surface_texel(&to, 0, y, 0, 0), reduced[y], sizeof reduced[y]);
    storage_release(storage);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_layout_converts_to_any_other_within_its_rows),
        cmocka_unit_test(a_large_conversion_is_shared_among_threads_whole),
        cmocka_unit_test(bytes_swap_on_either_side),
        cmocka_unit_test(colours_are_scaled_then_mapped_then_summed),
        cmocka_unit_test(colours_can_be_added_to_some_channels),
        cmocka_unit_test(indices_are_shifted_then_offset_then_mapped),
        cmocka_unit_test(blits_scale_flip_clip_mask_and_resolve),
        cmocka_unit_test(a_level_is_the_box_filter_of_the_one_before),
        cmocka_unit_test(a_border_is_reduced_along_itself),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
