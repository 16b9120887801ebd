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
    *(pname == GL_TEXTURE_BASE_LEVEL ? &texture->base_level : &texture->max_level) = (unsigned)level;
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
    memcpy(texture->swizzle + first, swizzle, count);
    context_shared_change(ctx, PART_TEXTURES);
}

static void set_sampler_state(Context *ctx, TextureSelection selection, GLenum pname, ParameterInput input)
{
    Texture *texture = selection.texture;
    REQUIRE(!texture_is(texture, TARGETS_MULTISAMPLE) || !sampler_state_has(pname),
            selection.is_named ? GL_INVALID_OPERATION : GL_INVALID_ENUM,
            "pname %s is sampler state, which a multisample texture lacks", enum_name(pname));
    SamplerState state = texture->sampler;
    if (!sampler_state_set(ctx, &state, pname, input))
        return;
    if (texture->target == TARGET_RECTANGLE) {
        REQUIRE(state.mip_filter == FILTER_NONE, GL_INVALID_ENUM,
                "a rectangle texture has no mipmaps to filter");
        for (size_t i = 0; i < COUNT(state.wrap); i++)
            REQUIRE(!wrap_repeats(state.wrap[i]), GL_INVALID_ENUM, "a rectangle texture cannot repeat");
    }
    texture->sampler = state;
    context_shared_change(ctx, PART_TEXTURES);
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
        swizzle[i] = swizzles[texture->swizzle[i]];
    const Property properties[] = {
        {GL_TEXTURE_BASE_LEVEL, texture->base_level},
        {GL_TEXTURE_MAX_LEVEL, texture->max_level},
        {GL_TEXTURE_SWIZZLE_R, swizzle[0]},
        {GL_TEXTURE_SWIZZLE_G, swizzle[1]},
        {GL_TEXTURE_SWIZZLE_B, swizzle[2]},
        {GL_TEXTURE_SWIZZLE_A, swizzle[3]},
        {GL_TEXTURE_IMMUTABLE_FORMAT, texture->immutable_levels > 0},
        {GL_TEXTURE_IMMUTABLE_LEVELS, texture->immutable_levels},
        {GL_TEXTURE_TARGET, texture_target_info(texture->target)->name},
    };
    GLint64 value;
    if (property_find(properties, COUNT(properties), pname, &value))
        parameter_write_int(output, value);
    else if (pname == GL_TEXTURE_SWIZZLE_RGBA)
        parameter_write(output, VALUE_UNSIGNED, swizzle, 4);
    else
        sampler_state_get(ctx, &texture->sampler, pname, output);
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
