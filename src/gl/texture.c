/* Texture objects, their targets, and the units that they are bound to. */
#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/texture_object.h"

static const TargetInfo target_table[TARGET_COUNT] = {
    [TARGET_1D] = {GL_TEXTURE_1D, GL_PROXY_TEXTURE_1D, 1, .has_mipmaps = true},
    [TARGET_2D] = {GL_TEXTURE_2D, GL_PROXY_TEXTURE_2D, 2, .has_mipmaps = true, .takes_compression = true},
    [TARGET_3D] = {GL_TEXTURE_3D, GL_PROXY_TEXTURE_3D, 3, .has_mipmaps = true},
    [TARGET_CUBE] = {GL_TEXTURE_CUBE_MAP, GL_PROXY_TEXTURE_CUBE_MAP, 2, .has_mipmaps = true,
                     .takes_compression = true},
    [TARGET_RECTANGLE] = {GL_TEXTURE_RECTANGLE, GL_PROXY_TEXTURE_RECTANGLE, 2},
    [TARGET_1D_ARRAY] = {GL_TEXTURE_1D_ARRAY, GL_PROXY_TEXTURE_1D_ARRAY, 1, .is_array = true,
                         .has_mipmaps = true},
    [TARGET_2D_ARRAY] = {GL_TEXTURE_2D_ARRAY, GL_PROXY_TEXTURE_2D_ARRAY, 2, .is_array = true,
                         .has_mipmaps = true, .takes_compression = true},
    [TARGET_CUBE_ARRAY] = {GL_TEXTURE_CUBE_MAP_ARRAY, GL_PROXY_TEXTURE_CUBE_MAP_ARRAY, 2, .is_array = true,
                           .has_mipmaps = true, .takes_compression = true},
    [TARGET_BUFFER] = {GL_TEXTURE_BUFFER, GL_NONE, 1},
    [TARGET_2D_MULTISAMPLE] = {GL_TEXTURE_2D_MULTISAMPLE, GL_PROXY_TEXTURE_2D_MULTISAMPLE, 2},
    [TARGET_2D_MULTISAMPLE_ARRAY] = {GL_TEXTURE_2D_MULTISAMPLE_ARRAY, GL_PROXY_TEXTURE_2D_MULTISAMPLE_ARRAY,
                                     2, .is_array = true},
};

const TargetInfo *texture_target_info(TextureTarget target)
{
    return &target_table[target];
}

unsigned texture_target_levels(TextureTarget target)
{
    if (!target_table[target].has_mipmaps)
        return 1;
    return __builtin_ctz(target == TARGET_3D ? MAX_3D_TEXTURE_SIZE : MAX_TEXTURE_SIZE) + 1;
}

TextureTarget texture_target_find(GLenum name)
{
    TextureTarget target = 0;
    while (target < TARGET_COUNT && target_table[target].name != name)
        target++;
    return target;
}

static void destroy_texture(Object *object)
{
    Texture *texture = (Texture *)object;
    texture_clear(texture);
    object_release(texture->buffer.buffer);
}

static size_t texture_size(TextureTarget target)
{
    return sizeof(Texture) +
           sizeof(TextureImage[IMAGE_MAX_LEVELS]) * (target == TARGET_CUBE ? CUBE_FACES : 1);
}

/* Takes NULL. */
static Texture *initialise(const Context *ctx, Texture *texture, TextureTarget target)
{
    if (!texture)
        return NULL;
    texture->target = target;
    texture->parameters.max_level = 1000;
    for (unsigned i = 0; i < 4; i++)
        texture->parameters.swizzle[i] = SWIZZLE_R + i;
    texture->parameters.depth_mode = ctx->compatibility ? GL_LUMINANCE : GL_RED;
    texture->parameters.priority = 1;
    sampler_state_init(&texture->parameters.sampler);
    if (target == TARGET_RECTANGLE) {
        memset(texture->parameters.sampler.state.wrap, WRAP_CLAMP_TO_EDGE,
               sizeof texture->parameters.sampler.state.wrap);
        texture->parameters.sampler.state.min_filter = FILTER_LINEAR;
        texture->parameters.sampler.state.mip_filter = FILTER_NONE;
    }
    if (target == TARGET_BUFFER)
        texture->images[0][0].format =
            internal_format_find(ctx, ctx->compatibility ? GL_LUMINANCE8 : GL_R8, USE_BUFFER);
    return texture;
}

static Texture *create_nameless(const Context *ctx, TextureTarget target)
{
    return initialise(ctx, object_create(texture_size(target), 0, destroy_texture), target);
}

Texture *texture_create(Context *ctx, TextureTarget target, GLuint name)
{
    return initialise(ctx, names_create(&ctx->shared->textures, texture_size(target), name, destroy_texture),
                      target);
}

bool texture_state_init(Context *ctx)
{
    TextureState *state = &ctx->textures;
    image_units_reset(ctx, NULL);
    for (TextureTarget target = 0; target < TARGET_COUNT; target++) {
        state->defaults[target] = create_nameless(ctx, target);
        if (!state->defaults[target])
            return false;
        for (unsigned unit = 0; unit < MAX_TEXTURE_UNITS; unit++)
            state->units[unit].textures[target] = object_retain(state->defaults[target]);
    }
    return true;
}

void texture_state_free(Context *ctx)
{
    TextureState *state = &ctx->textures;
    image_units_reset(ctx, NULL);
    for (unsigned unit = 0; unit < MAX_TEXTURE_UNITS; unit++) {
        for (TextureTarget target = 0; target < TARGET_COUNT; target++)
            object_release(state->units[unit].textures[target]);
        object_release(state->units[unit].sampler);
    }
    for (TextureTarget target = 0; target < TARGET_COUNT; target++) {
        object_release(state->defaults[target]);
        object_release(state->proxies[target]);
    }
}

static TextureSelection select_proxy(Context *ctx, TextureTarget target)
{
    Texture **proxy = &ctx->textures.proxies[target];
    if (!*proxy)
        *proxy = create_nameless(ctx, target);
    REQUIRE_MEMORY_OR((TextureSelection){0}, *proxy);
    return (TextureSelection){*proxy, .is_proxy = true};
}

TextureSelection texture_select_bound(Context *ctx, GLenum target, unsigned targets)
{
    Texture *const *bound = ctx->textures.units[ctx->textures.active_unit].textures;
    unsigned face = target - GL_TEXTURE_CUBE_MAP_POSITIVE_X;
    if (face < CUBE_FACES && (targets & TARGETS_FACES))
        return (TextureSelection){bound[TARGET_CUBE], .face = face};
    TextureTarget index = texture_target_find(target);
    if ((targets & TARGETS_ALL) >> index & 1)
        return (TextureSelection){bound[index], .is_whole_cube = index == TARGET_CUBE};

    unsigned proxies =
        (targets & TARGETS_ALL & ~TARGETS_BUFFER) | (targets & TARGETS_FACES ? TARGETS_CUBE : 0);
    FOR_EACH_BIT (proxy, targets & TARGETS_PROXY ? proxies : 0) {
        if (target_table[proxy].proxy == target)
            return select_proxy(ctx, proxy);
    }
    context_error(ctx, GL_INVALID_ENUM, "target %s is not one that this command takes", enum_name(target));
    return (TextureSelection){0};
}

TextureSelection texture_select_named(Context *ctx, GLuint name, unsigned targets)
{
    Texture *texture = names_find(&ctx->shared->textures, name);
    REQUIRE_OR((TextureSelection){0}, texture, GL_INVALID_OPERATION,
               "texture %u is not an existing texture object", name);
    REQUIRE_OR((TextureSelection){0}, texture_is(texture, targets), GL_INVALID_OPERATION,
               "texture %u has the target %s, which this command does not take", name,
               enum_name(target_table[texture->target].name));
    return (TextureSelection){texture, .is_whole_cube = texture->target == TARGET_CUBE, .is_named = true};
}

bool texture_check_level(Context *ctx, TextureSelection selection, GLint level)
{
    if (!selection.texture)
        return false;
    TextureTarget target = selection.texture->target;
    unsigned levels = texture_target_levels(target);
    REQUIRE_OR(false, (unsigned)level < levels, GL_INVALID_VALUE,
               "level is %d, but those of %s run from 0 to %u", level, enum_name(target_table[target].name),
               levels - 1);
    return true;
}

void texture_changed(Context *ctx, Texture *texture)
{
    texture->levels = texture_levels(texture);
    texture->binding_is_valid = false;
    context_shared_change(ctx, PART_TEXTURES | (texture->was_attached ? PART_TARGETS : 0));
}

/* NULL binds the default texture. */
static void bind(Context *ctx, unsigned unit, TextureTarget target, Texture *texture)
{
    Texture **binding = &ctx->textures.units[unit].textures[target];
    if (!texture)
        texture = ctx->textures.defaults[target];
    if (*binding == texture)
        return;
    OBJECT_BIND(*binding, texture);
    ctx->dirty |= PART_TEXTURES;
}

void gl_ActiveTexture(Context *ctx, GLenum texture)
{
    REQUIRE(texture - GL_TEXTURE0 < MAX_TEXTURE_UNITS, GL_INVALID_ENUM,
            "texture is %s, not GL_TEXTURE0 plus a unit below %d", enum_name(texture), MAX_TEXTURE_UNITS);
    ctx->textures.active_unit = texture - GL_TEXTURE0;
}

void gl_GenTextures(Context *ctx, GLsizei n, GLuint *textures)
{
    names_generate_checked(ctx, &ctx->shared->textures, n, textures);
}

void gl_CreateTextures(Context *ctx, GLenum target, GLsizei n, GLuint *textures)
{
    TextureTarget index = texture_target_find(target);
    REQUIRE(index < TARGET_COUNT, GL_INVALID_ENUM, "target %s is not a texture target", enum_name(target));
    if (!names_generate_checked(ctx, &ctx->shared->textures, n, textures))
        return;
    for (GLsizei i = 0; i < n; i++)
        REQUIRE_MEMORY(texture_create(ctx, index, textures[i]));
}

void gl_DeleteTextures(Context *ctx, GLsizei n, const GLuint *textures)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    for (GLsizei i = 0; i < n; i++) {
        const Texture *texture = names_find(&ctx->shared->textures, textures[i]);
        if (texture) {
            framebuffer_detach(ctx, texture);
            image_units_reset(ctx, texture);
            for (unsigned unit = 0; unit < MAX_TEXTURE_UNITS; unit++)
                if (ctx->textures.units[unit].textures[texture->target] == texture)
                    bind(ctx, unit, texture->target, NULL);
        }
        names_remove(&ctx->shared->textures, textures[i]);
    }
}

GLboolean gl_IsTexture(Context *ctx, GLuint texture)
{
    return names_find(&ctx->shared->textures, texture) != NULL;
}

void gl_BindTexture(Context *ctx, GLenum target, GLuint texture)
{
    TextureTarget index = texture_target_find(target);
    REQUIRE(index < TARGET_COUNT, GL_INVALID_ENUM, "target %s is not a texture target", enum_name(target));
    Texture *object = names_find(&ctx->shared->textures, texture);
    if (texture && !object) {
        REQUIRE(ctx->compatibility || ctx->es || names_in_use(&ctx->shared->textures, texture),
                GL_INVALID_OPERATION, "texture %u is not a name from glGenTextures", texture);
        object = texture_create(ctx, index, texture);
        REQUIRE_MEMORY(object);
    }
    REQUIRE(!object || object->target == index, GL_INVALID_OPERATION, "texture %u has the target %s, not %s",
            texture, enum_name(target_table[object->target].name), enum_name(target));
    bind(ctx, ctx->textures.active_unit, index, object);
}

void gl_BindTextureUnit(Context *ctx, GLuint unit, GLuint texture)
{
    REQUIRE(unit < MAX_TEXTURE_UNITS, GL_INVALID_VALUE, "unit is %u, but there are %d", unit,
            MAX_TEXTURE_UNITS);
    if (texture == 0) {
        for (TextureTarget target = 0; target < TARGET_COUNT; target++)
            bind(ctx, unit, target, NULL);
        return;
    }
    Texture *object = texture_select_named(ctx, texture, TARGETS_ALL).texture;
    if (object)
        bind(ctx, unit, object->target, object);
}

void gl_BindTextures(Context *ctx, GLuint first, GLsizei count, const GLuint *textures)
{
    if (!bindings_check_range(ctx, first, count, MAX_TEXTURE_UNITS))
        return;
    for (GLsizei i = 0; i < count; i++)
        gl_BindTextureUnit(ctx, first + i, textures ? textures[i] : 0);
}
