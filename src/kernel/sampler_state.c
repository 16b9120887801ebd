/* Splits a texture's state into what its code is compiled for and what that code reads as it runs. */
#include "base/float_state.h"
#include "kernel/sampling.h"

TargetShape target_shape(TextureTarget target)
{
    static const TargetShape shapes[TARGET_COUNT] = {
        [TARGET_1D] = {1},
        [TARGET_2D] = {2},
        [TARGET_3D] = {3},
        [TARGET_CUBE] = {2, .is_cube = true},
        [TARGET_RECTANGLE] = {2},
        [TARGET_1D_ARRAY] = {1, true},
        [TARGET_2D_ARRAY] = {2, true},
        [TARGET_BUFFER] = {1},
        [TARGET_2D_MULTISAMPLE] = {2, .is_multisample = true},
        [TARGET_2D_MULTISAMPLE_ARRAY] = {2, true, .is_multisample = true},
        [TARGET_CUBE_ARRAY] = {2, true, .is_cube = true},
    };
    return shapes[target];
}

static unsigned filtered_channels(const SamplerKey *key)
{
    const PixelLayout *stored = format_layout(key->format);
    if (stored->depth_stencil)
        return 1U << (key->reads_stencil ? CHANNEL_STENCIL : CHANNEL_DEPTH);
    return layout_own_channels(stored);
}

PixelLayout sampler_layout(const SamplerKey *key, TextureTarget target)
{
    const PixelLayout *stored = format_layout(key->format);
    PixelLayout layout = {stored->bytes};
    unsigned count = 0;
    FOR_EACH_BIT (i, filtered_channels(key))
        layout.channels[count++] = stored->channels[i];
    if (target == TARGET_BUFFER && count == 3 && layout.bytes == 4 * sizeof(uint32_t))
        layout.bytes = 3 * sizeof(uint32_t);
    return layout;
}

/* Where the filtered channels hold what a swizzle asks of the stored ones. */
static Swizzle filtered_swizzle(const SamplerKey *key, Swizzle swizzle)
{
    const PixelLayout *stored = format_layout(key->format);
    if (swizzle > SWIZZLE_A)
        return swizzle;
    unsigned own = filtered_channels(key);
    if (own >> swizzle & 1)
        return (Swizzle)__builtin_popcount(own & ((1U << swizzle) - 1));
    if (stored->channels[swizzle].bits && !stored->depth_stencil)
        return SWIZZLE_R;
    return swizzle == SWIZZLE_A ? SWIZZLE_ONE : SWIZZLE_ZERO;
}

static bool is_filtered(TextureTarget target)
{
    return target != TARGET_BUFFER && !target_shape(target).is_multisample;
}

static size_t level_start(const TextureSource *source, const ImageLevel *level)
{
    return level->offset + source->first_layer * level->slice_stride;
}

static void describe_levels(const TextureSource *source, TextureShape *shape)
{
    const ImageLevel *levels = &source->layout->levels[source->first_level];
    ImageLevel inside = image_level_inside(*levels, source->format);
    memcpy(shape->size, (uint32_t[]){inside.width, inside.height, inside.depth}, sizeof shape->size);
    if (source->layer_count)
        shape->size[2] = source->layer_count;
    shape->last_level = source->level_count - 1;
    shape->samples = source->layout->shape.samples;
    for (unsigned i = 0; i <= source->level_count; i++) {
        const ImageLevel *level = &levels[MIN(i, shape->last_level)];
        shape->levels[i] = (LevelDescriptor){
            (uint32_t)(level_start(source, level) - level_start(source, levels)), (uint32_t)level->row_stride,
            (uint32_t)level->slice_stride, (uint32_t)level->sample_stride};
    }
}

/* NaN gives `low`. */
static float limit(float value, float low, float high)
{
    return MIN(high, MAX(low, value));
}

static void describe_filters(TextureTarget target, const SamplerState *state, SamplerKey *key,
                             TextureShape *shape)
{
    const PixelLayout *layout = format_layout(key->format);
    bool can_mix = !key->reads_stencil && !layout_is_integer(layout);
    Filter finest = can_mix ? FILTER_LINEAR : FILTER_NEAREST;
    key->min_filter = CLAMP(state->min_filter, FILTER_NEAREST, finest);
    key->mag_filter = CLAMP(state->mag_filter, FILTER_NEAREST, finest);
    key->mip_filter = key->has_levels ? MIN(state->mip_filter, finest) : FILTER_NONE;
    key->compares = state->compares && layout->depth_stencil && can_mix;
    key->compare = key->compares ? state->compare : 0;
    key->anisotropic = state->max_anisotropy > 1 && target_shape(target).dimensions == 2 &&
                       key->min_filter == FILTER_LINEAR && key->mip_filter != FILTER_NONE;
    shape->max_anisotropy = key->anisotropic ? limit(state->max_anisotropy, 1, SAMPLER_MAX_ANISOTROPY) : 1;

    /* Without mipmaps, the level of detail only tells minification from magnification. */
    float highest = key->mip_filter == FILTER_NONE ? 1 : (float)shape->last_level;
    shape->lod_bias = state->lod_bias;
    shape->min_lod = (int32_t)(limit(state->min_lod, 0, highest) * LOD_ONE);
    shape->max_lod = (int32_t)(limit(state->max_lod, 0, highest) * LOD_ONE);
}

static Wrap wrap_in_effect(TextureTarget target, const SamplerKey *key, Wrap wrap)
{
    bool clamps = wrap == WRAP_CLAMP_TO_EDGE || wrap_reads_border(wrap);
    bool stops_at_edge = key->seamless || (target == TARGET_RECTANGLE && !clamps);
    return stops_at_edge ? WRAP_CLAMP_TO_EDGE : wrap;
}

static void describe_wraps(TextureTarget target, const SamplerState *state, const uint32_t size[3],
                           SamplerKey *key)
{
    key->seamless = target_shape(target).is_cube && state->seamless;
    key->one_row = target_shape(target).dimensions == 2 && !target_shape(target).is_cube && size[1] == 1 &&
                   !wrap_reads_border(wrap_in_effect(target, key, state->wrap[1]));
    bool repeats = false, power_of_two = true;
    for (unsigned i = 0; i < target_shape(target).dimensions - (unsigned)key->one_row; i++) {
        key->wrap[i] = wrap_in_effect(target, key, state->wrap[i]);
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
    ImageLevel inside = image_level_inside(*first, source->format);
    if (target != TARGET_BUFFER && (!inside.width || !inside.height || !inside.depth))
        return;

    const PixelLayout *stored = format_layout(source->format);
    FloatState callers = float_state_enter();
    key->format = (uint8_t)source->format;
    key->reads_stencil =
        stored->depth_stencil && (!stored->channels[CHANNEL_DEPTH].bits ||
                                  memchr(state->swizzle, SWIZZLE_R + CHANNEL_STENCIL, sizeof state->swizzle));
    key->has_levels = source->level_count > 1;
    key->has_border = first->borders;
    for (unsigned i = 0; i < 4; i++)
        key->swizzle[i] = filtered_swizzle(key, state->swizzle[i]);
    descriptor->data = source->data + level_start(source, first);
    describe_levels(source, &descriptor->shape);
    if (is_filtered(target)) {
        describe_filters(target, state, key, &descriptor->shape);
        describe_wraps(target, state, descriptor->shape.size, key);
        uint32_t *border = descriptor->border;
        FOR_EACH_BIT (i, filtered_channels(key))
            *border++ = border_channel(stored->channels[i], state->border[stored->depth_stencil ? 0 : i]);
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
