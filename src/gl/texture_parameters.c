/* glTexParameter* and glGetTexParameter*. */
#include "gl/context.h"
#include "gl/texture_object.h"

static const GLenum swizzles[] = {
    [SWIZZLE_R] = GL_RED,   [SWIZZLE_G] = GL_GREEN,   [SWIZZLE_B] = GL_BLUE,
    [SWIZZLE_A] = GL_ALPHA, [SWIZZLE_ZERO] = GL_ZERO, [SWIZZLE_ONE] = GL_ONE,
};

static void set_level(Context *ctx, Texture *texture, GLenum pname, GLint level)
{
    const TargetInfo *target = texture_target_info(texture->target);
    REQUIRE(pname == GL_TEXTURE_MAX_LEVEL || level == 0 || target->has_mipmaps, GL_INVALID_OPERATION,
            "the base level is %d, but %s has only level 0", level, enum_name(target->name));
    REQUIRE(level >= 0, GL_INVALID_VALUE, "the level %d is negative", level);
    if (texture_is_immutable(texture))
        level = MIN(level, (GLint)texture->range.levels - 1);
    *(pname == GL_TEXTURE_BASE_LEVEL ? &texture->parameters.base_level : &texture->parameters.max_level) =
        (unsigned)level;
    texture_changed(ctx, texture);
}

static void set_swizzle(Context *ctx, Texture *texture, unsigned first, unsigned count, ParameterInput input)
{
    uint8_t swizzle[4];
    for (unsigned i = 0; i < count; i++) {
        GLint param = parameter_read_int(input, i);
        int index = ENUM_INDEX(swizzles, param);
        REQUIRE(index >= 0, GL_INVALID_ENUM, "param %s is not a channel, GL_ZERO or GL_ONE",
                enum_name(param));
        swizzle[i] = index;
    }
    memcpy(texture->parameters.swizzle + first, swizzle, count);
    context_shared_change(ctx, PART_TEXTURES);
}

static void set_depth_stencil_mode(Context *ctx, Texture *texture, GLenum mode)
{
    REQUIRE(mode == GL_DEPTH_COMPONENT || mode == GL_STENCIL_INDEX, GL_INVALID_ENUM,
            "param is %s, not GL_DEPTH_COMPONENT or GL_STENCIL_INDEX", enum_name(mode));
    texture->parameters.reads_stencil = mode == GL_STENCIL_INDEX;
    texture_changed(ctx, texture);
}

static void set_sampler_state(Context *ctx, TextureSelection selection, GLenum pname, ParameterInput input)
{
    Texture *texture = selection.texture;
    REQUIRE(!texture_is(texture, TARGETS_MULTISAMPLE) || !sampler_state_has(pname),
            selection.is_named ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
            "pname %s is sampler state, which a multisample texture lacks", enum_name(pname));
    SamplerParameters sampler = texture->parameters.sampler;
    if (!sampler_state_set(ctx, &sampler, pname, input))
        return;
    if (texture->target == TARGET_RECTANGLE) {
        REQUIRE(sampler.state.mip_filter == FILTER_NONE, GL_INVALID_ENUM,
                "a rectangle texture has no mipmaps to filter");
        /* ARB_texture_rectangle includes the third direction. */
        for (size_t i = 0; i < COUNT(sampler.state.wrap); i++)
            REQUIRE(!wrap_repeats(sampler.state.wrap[i]), GL_INVALID_ENUM,
                    "a rectangle texture cannot repeat or mirror");
    }
    texture->parameters.sampler = sampler;
    context_shared_change(ctx, PART_TEXTURES);
}

static bool is_legacy_parameter(const Context *ctx, GLenum pname)
{
    static const GLenum names[] = {GL_DEPTH_TEXTURE_MODE, GL_TEXTURE_PRIORITY, GL_GENERATE_MIPMAP,
                                   GL_TEXTURE_RESIDENT};
    return ctx->compatibility && ENUM_INDEX(names, pname) >= 0;
}

static void set_legacy_parameter(Context *ctx, Texture *texture, GLenum pname, ParameterInput input)
{
    static const GLenum depth_modes[] = {GL_RED, GL_LUMINANCE, GL_INTENSITY, GL_ALPHA};
    GLint param = parameter_read_int(input, 0);
    REQUIRE(pname != GL_TEXTURE_RESIDENT, GL_INVALID_ENUM, "pname GL_TEXTURE_RESIDENT can only be queried");
    if (pname == GL_TEXTURE_PRIORITY) {
        texture->parameters.priority = clamp_to_unit(parameter_read_float(input));
    } else if (pname == GL_GENERATE_MIPMAP) {
        texture->parameters.generates_mipmap = parameter_read_float(input) != 0;
    } else {
        REQUIRE(ENUM_INDEX(depth_modes, param) >= 0, GL_INVALID_ENUM, "param %s is not a depth texture mode",
                enum_name(param));
        texture->parameters.depth_mode = param;
        texture_changed(ctx, texture);
    }
}

static void get_legacy_parameter(const TextureParameters *parameters, GLenum pname, ParameterOutput output)
{
    if (pname == GL_TEXTURE_PRIORITY)
        parameter_write(output, VALUE_NORMALIZED, &parameters->priority, 1);
    else if (pname == GL_DEPTH_TEXTURE_MODE)
        parameter_write_int(output, parameters->depth_mode);
    else
        parameter_write_int(output, pname == GL_TEXTURE_RESIDENT || parameters->generates_mipmap);
}

void texture_save(const Texture *texture, TextureParameters *parameters)
{
    *parameters = texture->parameters;
}

void texture_restore(Context *ctx, Texture *texture, const TextureParameters *parameters)
{
    texture->parameters = *parameters;
    texture_changed(ctx, texture);
}

static void set_parameter(Context *ctx, TextureSelection selection, GLenum pname, ParameterInput input)
{
    if (!selection.texture)
        return;
    switch (pname) {
    case GL_TEXTURE_BASE_LEVEL:
    case GL_TEXTURE_MAX_LEVEL:
        set_level(ctx, selection.texture, pname, parameter_read_int(input, 0));
        break;
    case GL_DEPTH_STENCIL_TEXTURE_MODE:
        set_depth_stencil_mode(ctx, selection.texture, parameter_read_int(input, 0));
        break;
    case GL_TEXTURE_SWIZZLE_R:
    case GL_TEXTURE_SWIZZLE_G:
    case GL_TEXTURE_SWIZZLE_B:
    case GL_TEXTURE_SWIZZLE_A:
        set_swizzle(ctx, selection.texture, pname - GL_TEXTURE_SWIZZLE_R, 1, input);
        break;
    case GL_TEXTURE_SWIZZLE_RGBA:
        REQUIRE(input.is_vector, GL_INVALID_ENUM, "pname GL_TEXTURE_SWIZZLE_RGBA takes four values");
        set_swizzle(ctx, selection.texture, 0, 4, input);
        break;
    default:
        if (is_legacy_parameter(ctx, pname))
            set_legacy_parameter(ctx, selection.texture, pname, input);
        else
            set_sampler_state(ctx, selection, pname, input);
    }
}

static void get_parameter(Context *ctx, TextureSelection selection, GLenum pname, ParameterOutput output)
{
    const Texture *texture = selection.texture;
    if (!texture)
        return;
    GLenum swizzle[4];
    for (unsigned i = 0; i < 4; i++)
        swizzle[i] = swizzles[texture->parameters.swizzle[i]];
    const Property properties[] = {
        {GL_TEXTURE_BASE_LEVEL, texture->parameters.base_level},
        {GL_TEXTURE_MAX_LEVEL, texture->parameters.max_level},
        {GL_TEXTURE_SWIZZLE_R, swizzle[0]},
        {GL_TEXTURE_SWIZZLE_G, swizzle[1]},
        {GL_TEXTURE_SWIZZLE_B, swizzle[2]},
        {GL_TEXTURE_SWIZZLE_A, swizzle[3]},
        {GL_TEXTURE_IMMUTABLE_FORMAT, texture_is_immutable(texture)},
        {GL_TEXTURE_IMMUTABLE_LEVELS, texture->storage_levels},
        {GL_TEXTURE_VIEW_MIN_LEVEL, texture->range.first_level},
        {GL_TEXTURE_VIEW_NUM_LEVELS, texture->range.levels},
        {GL_TEXTURE_VIEW_MIN_LAYER, texture->range.first_layer},
        {GL_TEXTURE_VIEW_NUM_LAYERS, texture->range.layers},
        {GL_DEPTH_STENCIL_TEXTURE_MODE,
         texture->parameters.reads_stencil ? GL_STENCIL_INDEX : GL_DEPTH_COMPONENT},
        {GL_IMAGE_FORMAT_COMPATIBILITY_TYPE, GL_IMAGE_FORMAT_COMPATIBILITY_BY_SIZE},
        {GL_TEXTURE_TARGET, texture_target_info(texture->target)->name},
    };
    GLint64 value;
    if (property_find(properties, COUNT(properties), pname, &value))
        parameter_write_int(output, value);
    else if (pname == GL_TEXTURE_SWIZZLE_RGBA)
        parameter_write(output, VALUE_UNSIGNED, swizzle, 4);
    else if (is_legacy_parameter(ctx, pname))
        get_legacy_parameter(&texture->parameters, pname, output);
    else
        sampler_state_get(ctx, &texture->parameters.sampler, pname, output);
}

static TextureSelection bound(Context *ctx, GLenum target)
{
    return texture_select_bound(ctx, target, TARGETS_ALL & ~TARGETS_BUFFER);
}

static TextureSelection named(Context *ctx, GLuint texture)
{
    return texture_select_named(ctx, texture, TARGETS_ALL & ~TARGETS_BUFFER);
}

void gl_TexParameterf(Context *ctx, GLenum target, GLenum pname, GLfloat param)
{
    set_parameter(ctx, bound(ctx, target), pname, (ParameterInput){PARAMETER_FLOAT, &param});
}

void gl_TexParameteri(Context *ctx, GLenum target, GLenum pname, GLint param)
{
    set_parameter(ctx, bound(ctx, target), pname, (ParameterInput){PARAMETER_INT, &param});
}

void gl_TexParameterfv(Context *ctx, GLenum target, GLenum pname, const GLfloat *params)
{
    set_parameter(ctx, bound(ctx, target), pname, (ParameterInput){PARAMETER_FLOAT, params, true});
}

void gl_TexParameteriv(Context *ctx, GLenum target, GLenum pname, const GLint *params)
{
    set_parameter(ctx, bound(ctx, target), pname, (ParameterInput){PARAMETER_INT, params, true});
}

void gl_TexParameterIiv(Context *ctx, GLenum target, GLenum pname, const GLint *params)
{
    set_parameter(ctx, bound(ctx, target), pname, (ParameterInput){PARAMETER_PURE_INT, params, true});
}

void gl_TexParameterIuiv(Context *ctx, GLenum target, GLenum pname, const GLuint *params)
{
    set_parameter(ctx, bound(ctx, target), pname, (ParameterInput){PARAMETER_PURE_UINT, params, true});
}

void gl_GetTexParameterfv(Context *ctx, GLenum target, GLenum pname, GLfloat *params)
{
    get_parameter(ctx, bound(ctx, target), pname, (ParameterOutput){PARAMETER_FLOAT, params});
}

void gl_GetTexParameteriv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    get_parameter(ctx, bound(ctx, target), pname, (ParameterOutput){PARAMETER_INT, params});
}

void gl_GetTexParameterIiv(Context *ctx, GLenum target, GLenum pname, GLint *params)
{
    get_parameter(ctx, bound(ctx, target), pname, (ParameterOutput){PARAMETER_PURE_INT, params});
}

void gl_GetTexParameterIuiv(Context *ctx, GLenum target, GLenum pname, GLuint *params)
{
    get_parameter(ctx, bound(ctx, target), pname, (ParameterOutput){PARAMETER_PURE_UINT, params});
}

void gl_TextureParameterf(Context *ctx, GLuint texture, GLenum pname, GLfloat param)
{
    set_parameter(ctx, named(ctx, texture), pname, (ParameterInput){PARAMETER_FLOAT, &param});
}

void gl_TextureParameteri(Context *ctx, GLuint texture, GLenum pname, GLint param)
{
    set_parameter(ctx, named(ctx, texture), pname, (ParameterInput){PARAMETER_INT, &param});
}

void gl_TextureParameterfv(Context *ctx, GLuint texture, GLenum pname, const GLfloat *param)
{
    set_parameter(ctx, named(ctx, texture), pname, (ParameterInput){PARAMETER_FLOAT, param, true});
}

void gl_TextureParameteriv(Context *ctx, GLuint texture, GLenum pname, const GLint *param)
{
    set_parameter(ctx, named(ctx, texture), pname, (ParameterInput){PARAMETER_INT, param, true});
}

void gl_TextureParameterIiv(Context *ctx, GLuint texture, GLenum pname, const GLint *params)
{
    set_parameter(ctx, named(ctx, texture), pname, (ParameterInput){PARAMETER_PURE_INT, params, true});
}

void gl_TextureParameterIuiv(Context *ctx, GLuint texture, GLenum pname, const GLuint *params)
{
    set_parameter(ctx, named(ctx, texture), pname, (ParameterInput){PARAMETER_PURE_UINT, params, true});
}

void gl_GetTextureParameterfv(Context *ctx, GLuint texture, GLenum pname, GLfloat *params)
{
    get_parameter(ctx, named(ctx, texture), pname, (ParameterOutput){PARAMETER_FLOAT, params});
}

void gl_GetTextureParameteriv(Context *ctx, GLuint texture, GLenum pname, GLint *params)
{
    get_parameter(ctx, named(ctx, texture), pname, (ParameterOutput){PARAMETER_INT, params});
}

void gl_GetTextureParameterIiv(Context *ctx, GLuint texture, GLenum pname, GLint *params)
{
    get_parameter(ctx, named(ctx, texture), pname, (ParameterOutput){PARAMETER_PURE_INT, params});
}

void gl_GetTextureParameterIuiv(Context *ctx, GLuint texture, GLenum pname, GLuint *params)
{
    get_parameter(ctx, named(ctx, texture), pname, (ParameterOutput){PARAMETER_PURE_UINT, params});
}

void gl_PrioritizeTextures(Context *ctx, GLsizei n, const GLuint *textures, const GLfloat *priorities)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    for (GLsizei i = 0; i < n; i++) {
        Texture *texture = names_find(&ctx->shared->textures, textures[i]);
        if (texture)
            texture->parameters.priority = clamp_to_unit(priorities[i]);
    }
}

/* Every texture is resident, and `residences` is written only when one is not. */
GLboolean gl_AreTexturesResident(Context *ctx, GLsizei n, const GLuint *textures, GLboolean *residences)
{
    (void)residences;
    REQUIRE_OR(GL_FALSE, n >= 0, GL_INVALID_VALUE, "n %d is negative", n);
    for (GLsizei i = 0; i < n; i++)
        REQUIRE_OR(GL_FALSE, names_find(&ctx->shared->textures, textures[i]), GL_INVALID_VALUE,
                   "textures[%d] is %u, not an existing texture object", i, textures[i]);
    return GL_TRUE;
}
