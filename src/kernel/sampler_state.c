/* Splits a texture's state into what its code is compiled for and what that code reads as it runs. */
#include "base/float_state.h"
#include "kernel/sampling.h"

TargetShape target_shape(TextureTarget target)
{
    static const TargetShape shapes[TARGET_COUNT] = {
        [TARGET_1D] = {1},
        [TARGET_2D] = {2},
        [TARGET_3D] = {3},
        [TARGET_CUBE] = {2},
        [TARGET_RECTANGLE] = {2},
        [TARGET_1D_ARRAY] = {1, true},
        [TARGET_2D_ARRAY] = {2, true},
        [TARGET_BUFFER] = {1},
        [TARGET_2D_MULTISAMPLE] = {2},
        [TARGET_2D_MULTISAMPLE_ARRAY] = {2, true},
    };
    return shapes[target];
}

PixelLayout sampler_layout(Format format)
{
    if (format == FORMAT_STENCIL8)
        return *format_layout(FORMAT_R8UI);
    PixelLayout layout = *format_layout(format);
    if (layout.depth_stencil)
        layout.channels[CHANNEL_STENCIL] = (Channel){0};
    /* From here on, a depth is a red. */
    layout.depth_stencil = false;
    return layout;
}

static bool is_filtered(TextureTarget target)
{
    return target != TARGET_BUFFER && target != TARGET_2D_MULTISAMPLE &&
           target != TARGET_2D_MULTISAMPLE_ARRAY;
}

static void describe_levels(const TextureSource *source, TextureShape *shape)
{
    const ImageLevel *levels = &source->layout->levels[source->first_level];
    memcpy(shape->size, (uint32_t[]){levels->width, levels->height, levels->depth}, sizeof shape->size);
    shape->last_level = source->level_count - 1;
    shape->samples = source->layout->shape.samples;
    for (unsigned i = 0; i <= source->level_count; i++) {
        const ImageLevel *level = &levels[MIN(i, shape->last_level)];
        shape->levels[i] =
            (LevelDescriptor){(uint32_t)(level->offset - levels->offset), (uint32_t)level->row_stride,
                              (uint32_t)level->slice_stride, (uint32_t)level->sample_stride};
    }
}

/* NaN gives `low`. */
static float limit(float value, float low, float high)
{
    return MIN(high, MAX(low, value));
}

static void describe_filters(const SamplerState *state, SamplerKey *key, TextureShape *shape)
{
    const PixelLayout *layout = format_layout(key->format);
    bool can_mix = layout->channels[0].type != CHANNEL_NONE && !layout_is_integer(layout);
    Filter finest = can_mix ? FILTER_LINEAR : FILTER_NEAREST;
    key->min_filter = CLAMP(state->min_filter, FILTER_NEAREST, finest);
    key->mag_filter = CLAMP(state->mag_filter, FILTER_NEAREST, finest);
    key->mip_filter = key->has_levels ? MIN(state->mip_filter, finest) : FILTER_NONE;
    key->compares = state->compares && layout->depth_stencil && can_mix;
    key->compare = key->compares ? state->compare : 0;

    /* Without mipmaps, the level of detail only tells minification from magnification. */
    float highest = key->mip_filter == FILTER_NONE ? 1 : (float)shape->last_level;
    shape->lod_bias = state->lod_bias;
    shape->min_lod = (int32_t)(limit(state->min_lod, 0, highest) * LOD_ONE);
    shape->max_lod = (int32_t)(limit(state->max_lod, 0, highest) * LOD_ONE);
}

static void describe_wraps(TextureTarget target, const SamplerState *state, const uint32_t size[3],
                           SamplerKey *key)
{
    key->seamless = target == TARGET_CUBE && state->seamless;
    key->one_row = target_shape(target).dimensions == 2 && target != TARGET_CUBE && size[1] == 1 &&
                   state->wrap[1] != WRAP_CLAMP_TO_BORDER;
    bool repeats = false, power_of_two = true;
    for (unsigned i = 0; i < target_shape(target).dimensions - (unsigned)key->one_row; i++) {
        bool must_clamp =
            key->seamless || (target == TARGET_RECTANGLE && state->wrap[i] != WRAP_CLAMP_TO_BORDER);
        key->wrap[i] = must_clamp ? WRAP_CLAMP_TO_EDGE : state->wrap[i];
        if (key->wrap[i] == WRAP_REPEAT) {
            repeats = true;
            power_of_two &= !(size[i] & (size[i] - 1));
        }
    }
    key->power_of_two = repeats && power_of_two;
}

static uint32_t border_channel(Channel channel, uint32_t bits)
{
    if (channel.type == CHANNEL_UNORM || channel.type == CHANNEL_SRGB || channel.type == CHANNEL_SNORM)
        return float_bits(limit(bits_float(bits), channel.type == CHANNEL_SNORM ? -1.0F : 0.0F, 1));
    if (channel.type == CHANNEL_SHARED_EXPONENT || (channel.type == CHANNEL_FLOAT && channel.bits < 16))
        return float_bits(MAX(0.0F, bits_float(bits)));
    if (!channel_is_integer(channel) || channel.bits == 32)
        return bits;
    int32_t half = 1 << (channel.bits - 1);
    if (channel.type == CHANNEL_SINT)
        return (uint32_t)CLAMP((int32_t)bits, -half, half - 1);
    return MIN(bits, 2 * (uint32_t)half - 1);
}

void sampler_describe(TextureTarget target, const TextureSource *source, const SamplerState *state,
                      SamplerKey *key, TextureDescriptor *descriptor)
{
    memset(key, 0, sizeof *key);
    memset(descriptor, 0, sizeof *descriptor);
    if (!source->layout || !source->data || !source->level_count)
        return;
    const ImageLevel *first = &source->layout->levels[source->first_level];
    if (target != TARGET_BUFFER && (!first->width || !first->height || !first->depth))
        return;

    FloatState callers = float_state_enter();
    key->format = (uint8_t)source->format;
    key->has_levels = source->level_count > 1;
    memcpy(key->swizzle, state->swizzle, sizeof key->swizzle);
    descriptor->data = source->data + first->offset;
    describe_levels(source, &descriptor->shape);
    if (is_filtered(target)) {
        describe_filters(state, key, &descriptor->shape);
        describe_wraps(target, state, descriptor->shape.size, key);
        for (unsigned i = 0; i < 4; i++)
            descriptor->border[i] =
                border_channel(sampler_layout(source->format).channels[i], state->border[i]);
    }
    float_state_leave(callers);
}

bool sampler_find_twin(SamplerKey *key, const TextureDescriptor *descriptor, const TextureDescriptor *other,
                       unsigned distance)
{
    /* Without mipmaps there is too little to share to be worth another kernel. */
    bool is_twin =
        key->mip_filter != FILTER_NONE && !memcmp(&descriptor->shape, &other->shape, sizeof other->shape);
    key->twin = is_twin ? (uint8_t)distance : 0;
    return is_twin;
}
