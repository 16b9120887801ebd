/* Turns the textures that a program samples into what the renderer takes. */
#include "gl/context.h"
#include "gl/legacy/state.h"
#include "gl/texture_object.h"

static const SamplerParameters *sampler_of(const TextureUnit *unit, const Texture *texture)
{
    return unit->sampler ? &unit->sampler->parameters : &texture->parameters.sampler;
}

static void find_parameters(const Context *ctx, ProgramTexture used, SamplerParameters *parameters)
{
    const TextureUnit *unit = &ctx->textures.units[used.unit];
    const Texture *texture = unit->textures[used.target];
    /* The padding is copied too, as parameters are compared by their bytes. */
    memcpy(parameters, sampler_of(unit, texture), sizeof *parameters);
    memcpy(parameters->state.swizzle, texture->parameters.swizzle, sizeof parameters->state.swizzle);
    parameters->state.seamless = ctx->fixed.seamless_cube_maps && used.target == TARGET_CUBE;
    if (ctx->legacy && used.unit < COUNT(ctx->legacy->lod_biases))
        parameters->state.lod_bias += ctx->legacy->lod_biases[used.unit];
}

/* The Swizzle that gives each of red, green, blue and alpha, before the application's own. */
static const uint8_t *format_swizzle(const InternalFormat *format, GLenum depth_mode)
{
    static const GLenum modes[] = {GL_RED, GL_LUMINANCE, GL_INTENSITY, GL_ALPHA};
    static const uint8_t depths[][4] = {
        {SWIZZLE_R, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ONE},
        {SWIZZLE_R, SWIZZLE_R, SWIZZLE_R, SWIZZLE_ONE},
        {SWIZZLE_R, SWIZZLE_R, SWIZZLE_R, SWIZZLE_R},
        {SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_R},
    };
    static const uint8_t colour[] = {SWIZZLE_R, SWIZZLE_G, SWIZZLE_B, SWIZZLE_A};
    static const uint8_t stencil[] = {SWIZZLE_R + CHANNEL_STENCIL, SWIZZLE_ZERO, SWIZZLE_ZERO, SWIZZLE_ONE};
    PixelKind kind = internal_format_kind(format);
    if (kind_has_colour(kind))
        return colour;
    return kind_has_depth(kind) ? depths[MAX(ENUM_INDEX(modes, depth_mode), 0)] : stencil;
}

/* Drops what the target or format ignores, which also keeps kernels from being compiled for it. */
static SamplerState state_for_format(SamplerState state, const Texture *texture, const InternalFormat *format)
{
    TextureTarget target = texture->target;
    const uint8_t *channels = format_swizzle(format, texture->parameters.depth_mode);
    for (unsigned i = 0; i < 4; i++)
        if (state.swizzle[i] <= SWIZZLE_A)
            state.swizzle[i] = channels[state.swizzle[i]];
    state.compares = state.compares && kind_has_depth(internal_format_kind(format));
    if (!texture_target_info(target)->has_mipmaps)
        state.mip_filter = FILTER_NONE;
    for (unsigned i = 0; target == TARGET_RECTANGLE && i < 2; i++)
        if (wrap_repeats(state.wrap[i]))
            state.wrap[i] = WRAP_CLAMP_TO_EDGE;
    return state;
}

static bool is_complete(const Texture *texture, const SamplerState *state)
{
    const TextureLevels *levels = &texture->levels;
    if (!levels->base_complete)
        return false;
    if (texture_is(texture, TARGETS_MULTISAMPLE))
        return true;
    if (state->mip_filter != FILTER_NONE && texture->target != TARGET_RECTANGLE && !levels->mipmap_complete)
        return false;
    bool filters = state->min_filter == FILTER_LINEAR || state->mag_filter == FILTER_LINEAR ||
                   state->mip_filter == FILTER_LINEAR;
    return !filters || internal_format_kind(texture->images[0][levels->base].format) != KIND_INTEGER;
}

static void describe_incomplete(const Texture *texture, const SamplerState *state, TextureBinding *binding)
{
    binding->storage = NULL;
    sampler_describe(texture->target, &(TextureSource){0}, state, &binding->key, &binding->descriptor);
}

static void describe_buffer(const Texture *texture, const SamplerState *state, TextureBinding *binding)
{
    Format format = internal_format_stored(texture->images[0][0].format);
    uint32_t texels = texture_buffer_texels(texture);
    ImageLayout layout = {{format, texels, .height = 1, .depth = 1, .levels = 1, .samples = 1},
                          {{texels, 1, 1}}};
    if (!texels) {
        describe_incomplete(texture, state, binding);
        return;
    }
    binding->storage = texture->buffer.buffer->storage;
    TextureSource source = {binding->storage->data + texture->buffer.offset, &layout, format,
                            .level_count = 1};
    sampler_describe(TARGET_BUFFER, &source, state, &binding->key, &binding->descriptor);
}

static bool describe_levels(Context *ctx, Texture *texture, const SamplerParameters *parameters,
                            TextureBinding *binding)
{
    const SamplerState *state = &parameters->state;
    TextureLevels levels = texture->levels;
    if (!is_complete(texture, state)) {
        describe_incomplete(texture, state, binding);
        return true;
    }
    /* What is gathered does not depend on the sampler, so a second unit never moves what a first one uses. */
    unsigned count = levels.mipmap_complete ? levels.count : 1;
    if (!texture_gather(ctx, texture, levels.base, count))
        return false;

    const TextureImage *base = &texture->images[0][levels.base];
    const ImageLayout *layout = &base->image->layout;
    Format format = internal_format_stored(base->format);
    binding->storage = base->image->storage;
    TextureSource source = {
        .data = binding->storage->data + base->slice * layout->levels[base->level].slice_stride,
        .layout = layout,
        .format = parameters->skips_decode ? format_linear(format) : format,
        .first_level = base->level,
        .level_count = count,
    };
    SamplerState used = state_for_format(*state, texture, base->format);
    sampler_describe(texture->target, &source, &used, &binding->key, &binding->descriptor);
    return true;
}

static bool derive_binding(Context *ctx, Texture *texture, const SamplerParameters *parameters,
                           TextureBinding *binding)
{
    /* A buffer's storage changes without the texture's knowledge. */
    if (texture->target == TARGET_BUFFER) {
        describe_buffer(texture, &parameters->state, binding);
        return true;
    }
    if (!texture->binding_is_valid ||
        memcmp(&texture->binding_parameters, parameters, sizeof *parameters) != 0) {
        texture->binding_is_valid = describe_levels(ctx, texture, parameters, &texture->binding);
        memcpy(&texture->binding_parameters, parameters, sizeof *parameters);
    }
    *binding = texture->binding;
    return texture->binding_is_valid;
}

static void find_twin(TextureBinding *bindings, unsigned index)
{
    TextureBinding *binding = &bindings[index];
    for (unsigned other = 0; other < index; other++)
        if (sampler_find_twin(&binding->key, &binding->descriptor, &bindings[other].descriptor,
                              index - other))
            return;
}

bool texture_derive(Context *ctx)
{
    const ProgramTexture *used = NULL;
    ctx->render.texture_count = program_textures(ctx, &used);
    for (unsigned i = 0; i < ctx->render.texture_count; i++) {
        Texture *texture = ctx->textures.units[used[i].unit].textures[used[i].target];
        SamplerParameters parameters;
        find_parameters(ctx, used[i], &parameters);
        REQUIRE_MEMORY_OR(false, derive_binding(ctx, texture, &parameters, &ctx->render.textures[i]));
        find_twin(ctx->render.textures, i);
    }
    return true;
}

SampledTexture texture_sampled(const Context *ctx, unsigned unit, TextureTarget target)
{
    const Texture *texture = ctx->textures.units[unit].textures[target];
    const SamplerState *state = &sampler_of(&ctx->textures.units[unit], texture)->state;
    if (!is_complete(texture, state))
        return (SampledTexture){GL_NONE};
    const InternalFormat *format = texture->images[0][texture->levels.base].format;
    bool is_depth = kind_has_depth(internal_format_kind(format));
    return (SampledTexture){
        .base_format = is_depth ? texture->parameters.depth_mode : format->base,
        .compares = is_depth && state->compares,
        .is_normalized = internal_format_common_type(format) == GL_UNSIGNED_NORMALIZED,
    };
}
