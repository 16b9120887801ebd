/* Turns the textures and images that a program uses into what the renderer takes. */
#include "gl/context.h"
#include "gl/legacy/state.h"
#include "gl/texture_object.h"
#include "kernel/image.h"

static void find_parameters(const Context *ctx, ProgramTexture used, SamplerParameters *parameters)
{
    const TextureUnit *unit = &ctx->textures.units[used.unit];
    const Texture *texture = unit->textures[used.target];
    /* The padding is copied too, as parameters are compared by their bytes. */
    memcpy(parameters, texture_sampler_of(unit, texture), sizeof *parameters);
    memcpy(parameters->state.swizzle, texture->parameters.swizzle, sizeof parameters->state.swizzle);
    parameters->state.seamless = ctx->fixed.seamless_cube_maps && texture_is(texture, TARGETS_CUBES);
    if (ctx->legacy && used.unit < COUNT(ctx->legacy->lod_biases))
        parameters->state.lod_bias += ctx->legacy->lod_biases[used.unit];
}

/* What sampling reads from a format. */
static PixelKind sampled_kind(const Texture *texture, const InternalFormat *format)
{
    PixelKind kind = internal_format_kind(format);
    if (kind != KIND_DEPTH_STENCIL)
        return kind;
    return texture->parameters.reads_stencil ? KIND_STENCIL : KIND_DEPTH;
}

/* The Swizzle that gives each of red, green, blue and alpha, before the application's own. */
static const uint8_t *format_swizzle(PixelKind kind, GLenum depth_mode)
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
    if (kind_has_colour(kind))
        return colour;
    return kind_has_depth(kind) ? depths[MAX(ENUM_INDEX(modes, depth_mode), 0)] : stencil;
}

/* OES_depth_texture's unsized formats are luminance, and those of OpenGL ES 3.0 are red. */
static GLenum depth_mode_of(const Texture *texture, const InternalFormat *format)
{
    return (format->uses & (USE_ES | USE_STORAGE)) == USE_ES ? GL_LUMINANCE : texture->parameters.depth_mode;
}

/* Drops what the target or format ignores, which also keeps kernels from being compiled for it. */
static SamplerState state_for_format(SamplerState state, const Texture *texture, const InternalFormat *format)
{
    TextureTarget target = texture->target;
    PixelKind kind = sampled_kind(texture, format);
    const uint8_t *channels = format_swizzle(kind, depth_mode_of(texture, format));
    for (unsigned i = 0; i < 4; i++)
        if (state.swizzle[i] <= SWIZZLE_A)
            state.swizzle[i] = channels[state.swizzle[i]];
    state.compares = state.compares && kind == KIND_DEPTH;
    if (!texture_target_info(target)->has_mipmaps)
        state.mip_filter = FILTER_NONE;
    for (unsigned i = 0; target == TARGET_RECTANGLE && i < 2; i++)
        if (wrap_repeats(state.wrap[i]))
            state.wrap[i] = WRAP_CLAMP_TO_EDGE;
    return state;
}

static bool is_complete(const Texture *texture, const SamplerState *state)
{
    if (!texture_has_levels(texture, state))
        return false;
    bool filters = state->min_filter == FILTER_LINEAR || state->mag_filter == FILTER_LINEAR ||
                   state->mip_filter == FILTER_LINEAR;
    const InternalFormat *format = texture->images[0][texture->levels.base].format;
    PixelKind kind = sampled_kind(texture, format);
    /* OpenGL ES filters a sized depth format only after comparing. */
    bool filters_depth = state->compares || !(format->uses & USE_ES) || !(format->uses & USE_STORAGE);
    return !filters || kind == KIND_COLOUR || (kind == KIND_DEPTH && filters_depth) ||
           texture_is(texture, TARGETS_MULTISAMPLE);
}

/* What a binding reads. Zeroed, it is an incomplete texture. */
typedef struct Texels {
    Storage *storage;
    ImageLayout layout; /* of a buffer */
    TextureSource source;
} Texels;

static void find_buffer_texels(const Texture *texture, Format format, Texels *texels)
{
    uint32_t count = texture_image_size(texture, 0, 0).width;
    if (!count)
        return;
    texels->storage = texture->buffer.buffer->storage;
    texels->layout =
        (ImageLayout){{format, count, .height = 1, .depth = 1, .levels = 1, .samples = 1}, {{count, 1, 1}}};
    texels->source = (TextureSource){texels->storage->data + texture->buffer.offset, &texels->layout, format,
                                     .level_count = 1};
}

/* `layers` is 0 for all the slices of a volume, which differ from level to level. */
static void find_image_texels(const TextureImage *image, Format format, unsigned levels, unsigned first_layer,
                              unsigned layers, Texels *texels)
{
    texels->storage = image->image->storage;
    texels->source = (TextureSource){texels->storage->data,
                                     &image->image->layout,
                                     format,
                                     image->level,
                                     levels,
                                     image->slice + first_layer,
                                     layers};
}

static unsigned all_layers(const Texture *texture)
{
    return texture->target == TARGET_3D ? 0 : texture_layers(texture, texture->levels.base);
}

/* What is gathered depends on the texture alone, so a second unit never moves what a first one uses. */
static unsigned levels_in_use(const Texture *texture)
{
    return texture->levels.mipmap_complete ? texture->levels.count : 1;
}

static bool describe_texture(Context *ctx, Texture *texture, const SamplerParameters *parameters,
                             TextureBinding *binding)
{
    SamplerState state = parameters->state;
    Texels texels = {0};
    if (texture->target == TARGET_BUFFER) {
        find_buffer_texels(texture, internal_format_stored(texture->images[0][0].format), &texels);
    } else if (is_complete(texture, &state)) {
        if (!texture_gather(ctx, texture, texture->levels.base, levels_in_use(texture)))
            return false;
        const TextureImage *base = &texture->images[0][texture->levels.base];
        Format format = internal_format_stored(base->format);
        find_image_texels(base, parameters->skips_decode ? format_linear(format) : format,
                          levels_in_use(texture), 0, all_layers(texture), &texels);
        state = state_for_format(state, texture, base->format);
    }
    binding->storage = texels.storage;
    sampler_describe(texture->target, &texels.source, &state, &binding->key, &binding->descriptor);
    return true;
}

/* The target that a shader must declare for a unit. */
static TextureTarget image_target(const ImageUnit *unit)
{
    TextureTarget target = unit->texture->target;
    if (unit->layered || !texture_is(unit->texture, TARGETS_LAYERED))
        return target;
    if (target == TARGET_2D_MULTISAMPLE_ARRAY)
        return TARGET_2D_MULTISAMPLE;
    return target == TARGET_1D_ARRAY ? TARGET_1D : TARGET_2D;
}

/* Section 8.26 of OpenGL 4.6. Filters play no part in an access, and programs leave them as they start,
 * so they do not count towards completeness. */
static bool image_is_valid(const ImageUnit *unit, const InternalFormat *format)
{
    const Texture *texture = unit->texture;
    unsigned level = texture->target == TARGET_BUFFER ? 0 : (unsigned)unit->level;
    if (texture->target != TARGET_BUFFER &&
        !(texture->levels.base_complete && level - texture->levels.base < levels_in_use(texture)))
        return false;
    if (image_target(unit) != texture->target && (unsigned)unit->layer >= texture_layers(texture, level))
        return false;
    const InternalFormat *held = internal_format_effective(texture->images[0][level].format);
    return (held->uses & USE_IMAGE) && internal_formats_share_class(held, format);
}

static bool find_unit_texels(Context *ctx, const ImageUnit *unit, TextureTarget target, Texels *texels)
{
    Texture *texture = unit->texture;
    const InternalFormat *format = internal_format_find(ctx, unit->format, USE_IMAGE);
    if (!texture || image_target(unit) != target || !image_is_valid(unit, format))
        return true;
    if (target == TARGET_BUFFER) {
        find_buffer_texels(texture, format->stored, texels);
        return true;
    }
    if (!texture_gather(ctx, texture, texture->levels.base, levels_in_use(texture)))
        return false;
    const TextureImage *image = &texture->images[0][unit->level];
    bool is_one_layer = target != texture->target;
    find_image_texels(image, format->stored, 1, is_one_layer ? unit->layer : 0,
                      is_one_layer ? 1 : all_layers(texture), texels);
    return true;
}

static bool describe_image(Context *ctx, ProgramTexture used, TextureBinding *binding)
{
    Texels texels = {0};
    if (!find_unit_texels(ctx, &ctx->textures.images[used.unit], used.target, &texels))
        return false;
    binding->storage = texels.storage;
    image_describe(used.target, &texels.source, &binding->key, &binding->descriptor);
    return true;
}

static bool derive_sampler(Context *ctx, ProgramTexture used, TextureBinding *binding)
{
    Texture *texture = ctx->textures.units[used.unit].textures[used.target];
    SamplerParameters parameters;
    find_parameters(ctx, used, &parameters);
    /* A buffer's storage changes without the texture's knowledge. */
    if (!texture->binding_is_valid || texture->target == TARGET_BUFFER ||
        memcmp(&texture->binding_parameters, &parameters, sizeof parameters) != 0) {
        texture->binding_is_valid = describe_texture(ctx, texture, &parameters, &texture->binding);
        memcpy(&texture->binding_parameters, &parameters, sizeof parameters);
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
        TextureBinding *binding = &ctx->render.textures[i];
        REQUIRE_MEMORY_OR(false, used[i].is_image ? describe_image(ctx, used[i], binding)
                                                  : derive_sampler(ctx, used[i], binding));
        binding->is_image = used[i].is_image;
        binding->is_written = used[i].is_written;
        if (!binding->is_image)
            find_twin(ctx->render.textures, i);
    }
    return true;
}

SampledTexture texture_sampled(const Context *ctx, unsigned unit, TextureTarget target)
{
    const Texture *texture = ctx->textures.units[unit].textures[target];
    const SamplerState *state = &texture_sampler_of(&ctx->textures.units[unit], texture)->state;
    if (!is_complete(texture, state))
        return (SampledTexture){GL_NONE};
    const InternalFormat *format = texture->images[0][texture->levels.base].format;
    bool is_depth = sampled_kind(texture, format) == KIND_DEPTH;
    return (SampledTexture){
        .base_format = is_depth ? texture->parameters.depth_mode : format->base,
        .compares = is_depth && state->compares,
        .is_normalized = internal_format_common_type(format) == GL_UNSIGNED_NORMALIZED,
    };
}
