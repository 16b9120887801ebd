/* Turns the textures that a program samples into what the renderer takes. */
#include "gl/context.h"
#include "gl/texture_object.h"

static SamplerState state_in_effect(const Texture *texture, const Sampler *sampler, bool seamless)
{
    SamplerState state;
    /* The padding is copied too, as states are compared by their bytes. */
    memcpy(&state, sampler ? &sampler->state : &texture->sampler, sizeof state);
    memcpy(state.swizzle, texture->swizzle, sizeof state.swizzle);
    state.seamless = seamless && texture->target == TARGET_CUBE;
    return state;
}

/* Drops what the target or format ignores, which also keeps kernels from being compiled for it. */
static SamplerState state_for_format(SamplerState state, TextureTarget target, const InternalFormat *format)
{
    const uint8_t *channels = internal_format_swizzle(format);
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

static bool is_complete(const Texture *texture, const TextureLevels *levels, const SamplerState *state)
{
    if (!levels->base_complete)
        return false;
    if (texture_is(texture, TARGETS_MULTISAMPLE))
        return true;
    if (state->mip_filter != FILTER_NONE && !levels->mipmap_complete)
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

static bool describe_levels(Context *ctx, Texture *texture, const SamplerState *state,
                            TextureBinding *binding)
{
    TextureLevels levels = texture_levels(texture);
    if (!is_complete(texture, &levels, state)) {
        describe_incomplete(texture, state, binding);
        return true;
    }
    /* What is gathered does not depend on the sampler, so a second unit never moves what a first one uses. */
    unsigned count = levels.mipmap_complete ? levels.count : 1;
    if (!texture_gather(ctx, texture, levels.base, count))
        return false;

    const TextureImage *base = &texture->images[0][levels.base];
    const ImageLayout *layout = &base->image->layout;
    binding->storage = base->image->storage;
    TextureSource source = {
        .data = binding->storage->data + base->slice * layout->levels[base->level].slice_stride,
        .layout = layout,
        .format = internal_format_stored(base->format),
        .first_level = base->level,
        .level_count = count,
    };
    SamplerState used = state_for_format(*state, texture->target, base->format);
    sampler_describe(texture->target, &source, &used, &binding->key, &binding->descriptor);
    return true;
}

static bool derive_binding(Context *ctx, Texture *texture, const SamplerState *state, TextureBinding *binding)
{
    /* A buffer's storage changes without the texture's knowledge. */
    if (texture->target == TARGET_BUFFER) {
        describe_buffer(texture, state, binding);
        return true;
    }
    if (!texture->binding_is_valid || memcmp(&texture->binding_state, state, sizeof *state) != 0) {
        texture->binding_is_valid = describe_levels(ctx, texture, state, &texture->binding);
        texture->binding_state = *state;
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
        const TextureUnit *unit = &ctx->textures.units[used[i].unit];
        Texture *texture = unit->textures[used[i].target];
        SamplerState state = state_in_effect(texture, unit->sampler, ctx->fixed.seamless_cube_maps);
        REQUIRE_MEMORY_OR(false, derive_binding(ctx, texture, &state, &ctx->render.textures[i]));
        find_twin(ctx->render.textures, i);
    }
    return true;
}
