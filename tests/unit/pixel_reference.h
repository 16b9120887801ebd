/* What the tests of pixels share: the meaning of a pixel's bits, in plain C and doubles, and random images.
 */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "base/pool.h"
#include "jit/code.h"
#include "render/storage.h"

static unsigned short pixel_seed[3] = {1, 2, 3};

static inline uint32_t random_below(uint32_t limit)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): no caller asks for nothing */
    return (uint32_t)nrand48(pixel_seed) % limit;
}

static inline float random_between(double low, double high)
{
    return (float)(low + (high - low) * erand48(pixel_seed));
}

static inline uint32_t reference_field(Channel channel, const void *pixel)
{
    uint32_t field = 0;
    for (unsigned i = 0; i < channel.bits; i++)
        /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): a channel is in its pixel */
        field |= (((const uint8_t *)pixel)[(channel.shift + i) / 8] >> (channel.shift + i) % 8 & 1U) << i;
    return field;
}

static inline double reference_small_float(uint32_t field, int bits)
{
    int mantissa_bits = bits == 16 ? 10 : bits - 5, exponent = (int)(field >> mantissa_bits) & 31;
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): it has 10 bits or more */
    double fraction = ldexp(field & ((1U << mantissa_bits) - 1), -mantissa_bits);
    double size = exponent ? ldexp(1 + fraction, exponent - 15) : ldexp(fraction, -14);
    if (exponent == 31)
        size = fraction != 0 ? NAN : INFINITY;
    return field >> 15 ? -size : size;
}

/* For any type but the shared exponent. */
static inline double reference_value(Channel channel, uint32_t field)
{
    double range = ldexp(1, channel.bits), with_sign = field >= range / 2 ? field - range : field;
    double unorm = field / (range - 1);
    switch (channel.type) {
    case CHANNEL_UNORM:
        return unorm;
    case CHANNEL_SNORM:
        return fmax(with_sign / (range / 2 - 1), -1);
    case CHANNEL_SINT:
        return with_sign;
    case CHANNEL_SRGB:
        return unorm <= 0.04045 ? unorm / 12.92 : pow((unorm + 0.055) / 1.055, 2.4);
    case CHANNEL_FLOAT:
        return channel.bits == 32 ? bits_float(field) : reference_small_float(field, channel.bits);
    default:
        return field;
    }
}

static inline double reference_channel(const PixelLayout *layout, const void *pixel, unsigned index)
{
    Channel channel = layout->channels[index];
    if (!channel.bits)
        return index == 3;
    if (channel.type == CHANNEL_SHARED_EXPONENT)
        return ldexp(reference_field(channel, pixel), (int)reference_field((Channel){0, 5, 27}, pixel) - 24);
    return reference_value(channel, reference_field(channel, pixel));
}

/* The nearest value in a channel's range. */
static inline double reference_clamp(Channel channel, double value)
{
    double range = ldexp(1, channel.bits);
    switch (channel.type) {
    case CHANNEL_UNORM:
    case CHANNEL_SRGB:
        return CLAMP(value, 0, 1);
    case CHANNEL_SNORM:
        return CLAMP(value, -1, 1);
    case CHANNEL_UINT:
        return CLAMP(value, 0, range - 1);
    case CHANNEL_SINT:
        return CLAMP(value, -range / 2, range / 2 - 1);
    default:
        return channel.bits < 16 ? fmax(value, 0) : value;
    }
}

/* The most that storing a value may change it. `largest` is the pixel's largest channel. */
static inline double reference_rounding(Channel channel, double value, double largest)
{
    switch (channel.type) {
    case CHANNEL_UNORM:
        return 0.5 / (ldexp(1, channel.bits) - 1);
    case CHANNEL_SNORM:
        return 0.5 / (ldexp(1, channel.bits - 1) - 1);
    case CHANNEL_SRGB:
        return 0.5 / 255 * fmax(1 / 12.92, 2.3 * pow(value, 1.4 / 2.4) + 0.002);
    case CHANNEL_SHARED_EXPONENT:
        return fmax(largest, 0x1p-15) / 511;
    case CHANNEL_FLOAT:
        if (channel.bits == 32)
            return 0;
        return ldexp(1, ilogb(fmax(fabs(value), 0x1p-14)) - (channel.bits == 16 ? 11 : channel.bits - 4));
    default:
        return 0;
    }
}

/* Random bits, but for floats, which are between 1/16 and 2 in size. */
static inline void random_pixel(const PixelLayout *layout, uint8_t *pixel)
{
    uint32_t words[4];
    for (unsigned i = 0; i < 4; i++)
        words[i] = (uint32_t)jrand48(pixel_seed);
    for (unsigned i = 0; i < 4; i++) {
        Channel channel = layout->channels[i];
        if (!channel.bits || (channel.type != CHANNEL_FLOAT && channel.type != CHANNEL_SHARED_EXPONENT))
            continue;
        uint32_t ones = channel.bits == 32 ? 255 : 31;
        unsigned shift = channel.shift % 32 + channel.bits - __builtin_popcount(ones) - (channel.bits >= 16);
        if (channel.type == CHANNEL_SHARED_EXPONENT)
            shift = 27;
        uint32_t *word = &words[channel.shift / 32];
        *word = (*word & ~(ones << shift)) | (ones / 2 - random_below(5)) << shift;
    }
    memcpy(pixel, words, layout->bytes);
}

static inline uint8_t *surface_texel(const Surface *surface, size_t x, size_t y, size_t z, size_t sample)
{
    const ImageLevel *level = &surface->level;
    return surface->storage->data + level->offset + z * level->slice_stride + sample * level->sample_stride +
           y * level->row_stride + x * format_layout(surface->format)->bytes;
}

static inline Storage *random_image(ImageLayout *layout, ImageShape shape)
{
    assert_true(image_layout(layout, &shape));
    Storage *storage = storage_create(layout->size);
    assert_non_null(storage);
    for (unsigned level = 0; level < shape.levels; level++) {
        Surface surface = surface_of(storage, layout, level);
        size_t width = surface.level.width, height = surface.level.height;
        for (size_t plane = 0; plane < (size_t)surface.level.depth * shape.samples; plane++)
            for (size_t i = 0; i < width * height; i++)
                random_pixel(format_layout(shape.format),
                             surface_texel(&surface, i % width, i / width, plane / shape.samples,
                                           plane % shape.samples));
    }
    return storage;
}

/* A kernel for the interpreter and for this machine's back end, which must agree. */
typedef struct BothBackends {
    Code *codes[2];
} BothBackends;

static inline BothBackends compile_both(void (*build)(IrBuilder *b, const void *key), const void *key)
{
    BothBackends both;
    for (unsigned i = 0; i < 2; i++) {
        Arena arena = {0};
        IrBuilder *b = ir_begin(&arena);
        build(b, key);
        both.codes[i] = code_compile(b, i ? settings()->backend : BACKEND_INTERPRETER, "test");
        arena_free(&arena);
        assert_non_null(both.codes[i]);
    }
    return both;
}

/* Four words for each lane. */
typedef uint32_t LaneWords[4][IR_LANES];

static inline void run_both(const BothBackends *both, const void *input, LaneWords output)
{
    LaneWords interpreted = {{0}};
    memset(output, 0, sizeof interpreted);
    for (unsigned i = 0; i < 2; i++)
        code_run(both->codes[i], input, i ? output : interpreted,
                 pool_scratch(code_scratch_size(both->codes[i])));
    assert_memory_equal(output, interpreted, sizeof interpreted);
}

static inline void release_both(BothBackends *both)
{
    code_release(both->codes[0]);
    code_release(both->codes[1]);
}

static inline IrValue lane_input(IrBuilder *b, IrType type, unsigned index)
{
    return ir_load_lanes(b, type,
                         (IrAddress){ir_argument(b, 0), 0, (int32_t)(index * sizeof(uint32_t[IR_LANES]))});
}

static inline void lane_output(IrBuilder *b, unsigned index, IrValue value)
{
    IrAddress address = {ir_argument(b, 1), 0, (int32_t)(index * sizeof(uint32_t[IR_LANES]))};
    ir_store_lanes(b, address, ir_type(b, value) == IR_FLOAT ? ir_as_int(b, value) : value);
}

/* A word of a kernel's output, as a value of the channel's kind. */
static inline double word_value(Channel channel, uint32_t word)
{
    if (channel_is_integer(channel))
        return channel.type == CHANNEL_SINT ? (double)(int32_t)word : (double)word;
    return bits_float(word);
}
