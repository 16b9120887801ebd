/* Image layout and compressed blocks. */
#include "image/compressed.h"

#include "pixel_reference.h"

static void texels_and_their_spare_neighbours_never_overlap(void **state)
{
    (void)state;
    for (unsigned turn = 0; turn < 500; turn++) {
        ImageShape shape = {1 + random_below(FORMAT_COUNT - 1),
                            1 + random_below(300),
                            1 + random_below(300),
                            1 + random_below(9),
                            1 + random_below(9),
                            1 + 3 * random_below(2),
                            random_below(2)};
        ImageLayout layout;
        assert_true(image_layout(&layout, &shape));
        for (unsigned i = 0; i < shape.levels; i++) {
            const ImageLevel *level = &layout.levels[i];
            assert_int_equal(level->width, MAX(shape.width >> i, 1));
            assert_int_equal(level->depth, shape.is_volume ? MAX(shape.depth >> i, 1) : shape.depth);
            assert_true(level->row_stride > (size_t)level->width * format_layout(shape.format)->bytes);
            assert_true(level->sample_stride >= (level->height + 1) * level->row_stride);
            assert_true(level->slice_stride >= shape.samples * level->sample_stride);
            size_t end = i + 1 < shape.levels ? level[1].offset : layout.size;
            assert_true(end >= level->offset + (level->depth + shape.is_volume) * level->slice_stride);
            assert_int_not_equal(level->row_stride % 128, 0);
        }
    }
}

static void an_image_past_the_reach_of_offsets_is_refused(void **state)
{
    (void)state;
    ImageLayout layout;
    assert_true(image_layout(&layout, &(ImageShape){FORMAT_RGBA16, 16384, 16384, 1, 15, 1}));
    assert_false(image_layout(&layout, &(ImageShape){FORMAT_RGBA32F, 16384, 16384, 1, 1, 1}));
    assert_false(
        image_layout(&layout, &(ImageShape){FORMAT_RGBA32F, UINT32_MAX, UINT32_MAX, UINT32_MAX, 1, 8, true}));
}

static void blocks_decode_to_both_palettes(void **state)
{
    (void)state;
    static const struct {
        Compression compression;
        uint8_t ends[2];
        int16_t palette[8];
    } cases[] = {
        {COMPRESSION_RGTC1, {80, 10}, {80, 10, 70, 60, 50, 40, 30, 20}},
        {COMPRESSION_RGTC1, {10, 60}, {10, 60, 20, 30, 40, 50, 0, 255}},
        {COMPRESSION_RGTC1_SIGNED, {30, (uint8_t)-40}, {30, -40, 20, 10, 0, -10, -20, -30}},
        {COMPRESSION_RGTC1_SIGNED, {0x80, 123}, {-127, 123, -77, -27, 23, 73, -127, 127}},
    };
    for (unsigned i = 0; i < COUNT(cases); i++) {
        /* The codes count from 0 to 7, twice. */
        uint8_t block[8] = {cases[i].ends[0], cases[i].ends[1], 0x88, 0xc6, 0xfa, 0x88, 0xc6, 0xfa},
                pixels[16];
        compression_decode(cases[i].compression, block, sizeof block, pixels, 4, 4, 4);
        for (unsigned texel = 0; texel < 16; texel++)
            assert_int_equal(pixels[texel], (uint8_t)cases[i].palette[texel % 8]);
    }
}

static void colour_blocks_decode_to_each_palette(void **state)
{
    (void)state;
    /* Magenta and green ends, in either order, and codes that count from 0 to 3. */
    static const uint8_t falling[] = {0x1f, 0xf8, 0xe0, 0x07, 0xe4},
                         rising[] = {0xe0, 0x07, 0x1f, 0xf8, 0xe4};
    static const struct {
        Compression compression;
        const uint8_t *colours;
        uint8_t reds[4], alphas[4];
    } cases[] = {
        {COMPRESSION_DXT1_ALPHA, falling, {255, 0, 170, 85}, {255, 255, 255, 255}},
        {COMPRESSION_DXT1_ALPHA, rising, {0, 255, 128, 0}, {255, 255, 255, 0}},
        {COMPRESSION_DXT3, rising, {0, 255, 85, 170}, {0x00, 0x55, 0xaa, 0x00}},
        {COMPRESSION_DXT5, rising, {0, 255, 85, 170}, {0x50, 0x0a, 0x46, 0x3c}},
    };
    for (unsigned i = 0; i < COUNT(cases); i++) {
        uint8_t block[16] = {0x50, 0x0a, 0x88, 0x06}, pixels[4][4];
        memcpy(block + compression_info(cases[i].compression)->block_bytes - 8, cases[i].colours,
               sizeof rising);
        compression_decode(cases[i].compression, block, sizeof block, pixels[0], sizeof pixels, 4, 1);
        for (unsigned texel = 0; texel < 4; texel++) {
            assert_int_equal(pixels[texel][0], cases[i].reds[texel]);
            assert_int_equal(pixels[texel][3], cases[i].alphas[texel]);
        }
    }
}

/* From 0.55 to 0.77 in every channel, or the same below zero in an snorm. */
static void write_random_grey(const PixelLayout *layout, uint8_t *pixel)
{
    Channel red = layout->channels[0];
    double share = random_between(0.55, 0.77), most = (1 << (red.bits - (red.type == CHANNEL_SNORM))) - 1;
    int value = (int)(red.type == CHANNEL_FLOAT   ? 0x3400 + 2048 * share
                      : red.type == CHANNEL_SNORM ? -share * most
                                                  : share * most);
    for (unsigned i = 0; i < layout->bytes; i += red.bits / 8)
        memcpy(pixel + i, &value, red.bits / 8);
}

static void encoding_keeps_each_grey_near_and_stays_within_the_image(void **state)
{
    (void)state;
    enum { WIDTH = 7, HEIGHT = 5, STRIDE = 64 };
    for (Compression compression = COMPRESSION_NONE + 1; !compression_is_astc(compression); compression++) {
        const CompressionInfo *info = compression_info(compression);
        const PixelLayout *layout = format_layout(format_linear(info->decoded));
        uint8_t pixels[STRIDE * 8], decoded[STRIDE * 8] = {0}, blocks[64];
        for (unsigned i = 0; i < sizeof pixels; i += layout->bytes)
            write_random_grey(layout, pixels + i);
        compression_encode(compression, blocks, 32, pixels, STRIDE, WIDTH, HEIGHT);
        compression_decode(compression, blocks, 32, decoded, STRIDE, WIDTH, HEIGHT);
        for (unsigned i = 0; i < sizeof pixels; i += layout->bytes) {
            if (i % STRIDE >= WIDTH * layout->bytes || i / STRIDE >= HEIGHT) {
                assert_int_equal(decoded[i], 0);
                continue;
            }
            for (unsigned channel = 0; channel < (info->alpha_bits > 1 ? 4U : 3U); channel++)
                assert_float_equal(reference_channel(layout, decoded + i, channel),
                                   reference_channel(layout, pixels + i, channel),
                                   (info->colour_bits < 6 ? 0.07F : 0.025F));
        }
    }
}

static void one_bit_of_alpha_keeps_which_texels_are_transparent(void **state)
{
    (void)state;
    static const Compression compressions[] = {COMPRESSION_DXT1_ALPHA, COMPRESSION_ETC2_PUNCHTHROUGH};
    for (unsigned i = 0; i < COUNT(compressions); i++) {
        uint8_t pixels[4][4] = {{255, 0, 0, 128}, {9, 9, 9, 127}, {255, 0, 0, 255}, {0, 255, 0, 0}}, block[8];
        compression_encode(compressions[i], block, sizeof block, pixels[0], sizeof pixels, 4, 1);
        compression_decode(compressions[i], block, sizeof block, pixels[0], sizeof pixels, 4, 1);
        assert_memory_equal(pixels, ((uint8_t[4][4]){{255, 0, 0, 255}, {0}, {255, 0, 0, 255}, {0}}),
                            sizeof pixels);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_and_their_spare_neighbours_never_overlap),
        cmocka_unit_test(an_image_past_the_reach_of_offsets_is_refused),
        cmocka_unit_test(blocks_decode_to_both_palettes),
        cmocka_unit_test(colour_blocks_decode_to_each_palette),
        cmocka_unit_test(encoding_keeps_each_grey_near_and_stays_within_the_image),
        cmocka_unit_test(one_bit_of_alpha_keeps_which_texels_are_transparent),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
