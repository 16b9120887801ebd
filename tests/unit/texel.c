/* Packing and unpacking every format. */
#include "kernel/texel.h"

#include "pixel_reference.h"

static void build_unpack(IrBuilder *b, const void *key)
{
    IrValue words[4], channels[4];
    for (unsigned i = 0; i < 4; i++)
        words[i] = lane_input(b, IR_INT, i);
    texel_unpack(b, key, words, channels);
    for (unsigned i = 0; i < 4; i++)
        lane_output(b, i, channels[i]);
}

static void build_pack(IrBuilder *b, const void *key)
{
    const PixelLayout *layout = key;
    IrValue words[4], channels[4];
    for (unsigned i = 0; i < 4; i++)
        channels[i] = lane_input(b, channel_is_integer(layout->channels[i]) ? IR_INT : IR_FLOAT, i);
    texel_pack(b, layout, channels, words);
    for (unsigned i = 0; i < layout_words(layout); i++)
        lane_output(b, i, words[i]);
}

static double lane_channel(const PixelLayout *layout, LaneWords words, unsigned lane, unsigned index)
{
    return reference_channel(
        layout, (uint32_t[]){words[0][lane], words[1][lane], words[2][lane], words[3][lane]}, index);
}

static void assert_same(Format format, double actual, double expected)
{
    if (actual != expected && !(isnan(actual) && isnan(expected)))
        fail_msg("format %d gives %.9g, not %.9g", format, actual, expected);
}

/* Pixels of one or two bytes take every value, and larger ones random bits. */
static void every_value_unpacks_to_the_nearest_float_and_packs_again(void **state)
{
    (void)state;
    for (Format format = FORMAT_NONE + 1; format < FORMAT_COUNT; format++) {
        const PixelLayout *layout = format_layout(format);
        BothBackends unpack = compile_both(build_unpack, layout), pack = compile_both(build_pack, layout);
        for (uint32_t first = 0; first < (layout->bytes == 2 ? 65536U : 4096U); first += IR_LANES) {
            LaneWords words, channels, again;
            for (unsigned i = 0; i < 4 * IR_LANES; i++)
                words[i / IR_LANES][i % IR_LANES] = first ? (uint32_t)jrand48(pixel_seed) : -(i % 2);
            for (unsigned lane = 0; layout->bytes <= 2 && lane < IR_LANES; lane++)
                words[0][lane] = (first + lane) % (1U << 8 * layout->bytes);
            run_both(&unpack, words, channels);
            run_both(&pack, channels, again);
            FOR_EACH_BIT (i, layout_channels(layout)) {
                Channel channel = layout->channels[i];
                for (unsigned lane = 0; lane < IR_LANES; lane++) {
                    double exact = lane_channel(layout, words, lane, i);
                    assert_same(format, word_value(channel, channels[i][lane]),
                                channel_is_integer(channel) ? exact : (float)exact);
                    assert_same(format, lane_channel(layout, again, lane, i), exact);
                }
            }
        }
        release_both(&unpack);
        release_both(&pack);
    }
}

static uint32_t random_channel(Channel channel)
{
    if (channel_is_integer(channel))
        return (uint32_t)(jrand48(pixel_seed) / (1L << random_below(32)));
    bool is_float = channel.type == CHANNEL_FLOAT || channel.type == CHANNEL_SHARED_EXPONENT;
    return float_bits(ldexpf(random_between(-1.2, 1.2), is_float ? 15 - (int)random_below(40) : 0));
}

static void check_packed(Format format, LaneWords channels, LaneWords words, unsigned lane)
{
    const PixelLayout *layout = format_layout(format);
    double values[4] = {0};
    FOR_EACH_BIT (i, layout_own_channels(layout))
        values[i] = reference_clamp(layout->channels[i], word_value(layout->channels[i], channels[i][lane]));
    FOR_EACH_BIT (i, layout_own_channels(layout)) {
        Channel channel = layout->channels[i];
        double stored = lane_channel(layout, words, lane, i);
        double allowed = reference_rounding(channel, values[i], fmax(values[0], fmax(values[1], values[2])));
        if (!(fabs(stored - values[i]) <= allowed * (channel.bits == 24 ? 1.5 : 1.002)))
            fail_msg("format %d stores %.9g as %.9g", format, values[i], stored);
    }

    uint32_t folded[4];
    assert_true(texel_pack_constant(
        layout, (uint32_t[]){channels[0][lane], channels[1][lane], channels[2][lane], channels[3][lane]},
        folded));
    for (unsigned i = 0; i < 4; i++)
        assert_int_equal(folded[i], words[i][lane]);
}

static void packing_clamps_and_rounds_to_nearest(void **state)
{
    (void)state;
    for (Format format = FORMAT_NONE + 1; format < FORMAT_COUNT; format++) {
        const PixelLayout *layout = format_layout(format);
        BothBackends pack = compile_both(build_pack, layout);
        for (unsigned turn = 0; turn < 40; turn++) {
            LaneWords channels, words;
            for (unsigned i = 0; i < 4 * IR_LANES; i++)
                channels[i / IR_LANES][i % IR_LANES] = random_channel(layout->channels[i / IR_LANES]);
            run_both(&pack, channels, words);
            for (unsigned lane = 0; lane < IR_LANES; lane++)
                check_packed(format, channels, words, lane);
        }
        release_both(&pack);
    }
}

static void awkward_values_pack_as_specified(void **state)
{
    (void)state;
    static const struct {
        Channel red;
        float value;
        uint32_t bits;
    } cases[] = {
        {{CHANNEL_UNORM, 8}, NAN, 0},
        {{CHANNEL_UNORM, 8}, 0.5F, 128},
        {{CHANNEL_UNORM, 8}, INFINITY, 255},
        {{CHANNEL_UNORM, 24}, 1, 0xffffff},
        {{CHANNEL_UNORM, 32}, 1, 0xffffffff},
        {{CHANNEL_UNORM, 32}, 0.75F, 0xbfffffff},
        {{CHANNEL_UNORM, 32}, 0.25F, 0x40000000},
        {{CHANNEL_SNORM, 8}, -2, 0x81},
        {{CHANNEL_SNORM, 32}, -1, 0x80000001},
        {{CHANNEL_SNORM, 32}, 1, 0x7fffffff},
        {{CHANNEL_FLOAT, 11}, 1e9F, 0x7bf},
        {{CHANNEL_FLOAT, 11}, INFINITY, 0x7c0},
        {{CHANNEL_FLOAT, 11}, -INFINITY, 0},
        {{CHANNEL_FLOAT, 10}, NAN, 0x3ff},
        {{CHANNEL_SHARED_EXPONENT, 9}, INFINITY, 0xf80001ff},
        {{CHANNEL_SHARED_EXPONENT, 9}, NAN, 0},
        {{CHANNEL_SHARED_EXPONENT, 9}, 0.9999F, 0x80000100},
    };
    for (unsigned i = 0; i < COUNT(cases); i++) {
        uint32_t words[4];
        assert_true(texel_pack_constant(&(PixelLayout){4, false, {cases[i].red}},
                                        (uint32_t[4]){float_bits(cases[i].value)}, words));
        assert_int_equal(words[0], cases[i].bits);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_value_unpacks_to_the_nearest_float_and_packs_again),
        cmocka_unit_test(packing_clamps_and_rounds_to_nearest),
        cmocka_unit_test(awkward_values_pack_as_specified),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
