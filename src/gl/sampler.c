#include "gl/sampler.h"

#include "gl/context.h"
#include "gl/legacy/state.h"

static const GLenum wraps[] = {
    [WRAP_REPEAT] = GL_REPEAT,
    [WRAP_MIRRORED_REPEAT] = GL_MIRRORED_REPEAT,
    [WRAP_CLAMP_TO_EDGE] = GL_CLAMP_TO_EDGE,
    [WRAP_CLAMP_TO_BORDER] = GL_CLAMP_TO_BORDER,
    [WRAP_CLAMP] = GL_CLAMP,
    [WRAP_MIRROR_CLAMP_TO_EDGE] = GL_MIRROR_CLAMP_TO_EDGE,
};
/* Two for each Filter between levels. */
static const GLenum filters[] = {
    GL_NEAREST,
    GL_LINEAR,
    GL_NEAREST_MIPMAP_NEAREST,
    GL_LINEAR_MIPMAP_NEAREST,
    GL_NEAREST_MIPMAP_LINEAR,
    GL_LINEAR_MIPMAP_LINEAR,
};

void sampler_state_init(SamplerParameters *parameters)
{
    parameters->skips_decode = false;
    parameters->state = (SamplerState){
        .wrap = {WRAP_REPEAT, WRAP_REPEAT, WRAP_REPEAT},
        .min_filter = FILTER_NEAREST,
        .mag_filter = FILTER_LINEAR,
        .mip_filter = FILTER_LINEAR,
        .compare = COMPARE_LESS_EQUAL,
        .min_lod = -1000,
        .max_lod = 1000,
        .max_anisotropy = 1,
    };
}

bool sampler_state_has(GLenum pname)
{
    static const GLenum names[] = {
        GL_TEXTURE_WRAP_S,          GL_TEXTURE_WRAP_T,       GL_TEXTURE_WRAP_R,
        GL_TEXTURE_MIN_FILTER,      GL_TEXTURE_MAG_FILTER,   GL_TEXTURE_COMPARE_MODE,
        GL_TEXTURE_COMPARE_FUNC,    GL_TEXTURE_MIN_LOD,      GL_TEXTURE_MAX_LOD,
        GL_TEXTURE_LOD_BIAS,        GL_TEXTURE_BORDER_COLOR, GL_TEXTURE_MAX_ANISOTROPY,
        GL_TEXTURE_SRGB_DECODE_EXT,
    };
    return ENUM_INDEX(names, pname) >= 0;
}

static bool set_enum(Context *ctx, SamplerState *state, GLenum pname, GLint param)
{
    int wrap = ENUM_INDEX(wraps, param), filter = ENUM_INDEX(filters, param);
    switch (pname) {
    case GL_TEXTURE_WRAP_S:
    case GL_TEXTURE_WRAP_T:
    case GL_TEXTURE_WRAP_R:
        REQUIRE_OR(false, wrap >= 0 && (ctx->compatibility || param != GL_CLAMP), GL_INVALID_ENUM,
                   "param %s is not a wrap mode", enum_name(param));
        state->wrap[pname == GL_TEXTURE_WRAP_R ? 2 : pname - GL_TEXTURE_WRAP_S] = wrap;
        return true;
    case GL_TEXTURE_MIN_FILTER:
        REQUIRE_OR(false, filter >= 0, GL_INVALID_ENUM, "param %s is not a filter", enum_name(param));
        state->min_filter = FILTER_NEAREST + filter % 2;
        state->mip_filter = filter / 2;
        return true;
    case GL_TEXTURE_MAG_FILTER:
        REQUIRE_OR(false, param == GL_NEAREST || param == GL_LINEAR, GL_INVALID_ENUM,
                   "param is %s, not GL_NEAREST or GL_LINEAR", enum_name(param));
        state->mag_filter = FILTER_NEAREST + filter;
        return true;
    case GL_TEXTURE_COMPARE_MODE:
        REQUIRE_OR(false, param == GL_NONE || param == GL_COMPARE_REF_TO_TEXTURE, GL_INVALID_ENUM,
                   "param is %s, not GL_NONE or GL_COMPARE_REF_TO_TEXTURE", enum_name(param));
        state->compares = param != GL_NONE;
        return true;
    case GL_TEXTURE_COMPARE_FUNC:
        REQUIRE_OR(false, param >= GL_NEVER && param <= GL_ALWAYS, GL_INVALID_ENUM,
                   "param %s is not a comparison", enum_name(param));
        state->compare = param - GL_NEVER;
        return true;
    default:
        context_error(ctx, GL_INVALID_ENUM, "pname %s is not a parameter that can be set here",
                      enum_name(pname));
        return false;
    }
}

bool sampler_state_set(Context *ctx, SamplerParameters *parameters, GLenum pname, ParameterInput input)
{
    SamplerState *state = &parameters->state;
    GLint param = parameter_read_int(input, 0);
    switch (pname) {
    case GL_TEXTURE_SRGB_DECODE_EXT:
        REQUIRE_OR(false, param == GL_DECODE_EXT || param == GL_SKIP_DECODE_EXT, GL_INVALID_ENUM,
                   "param is %s, not GL_DECODE_EXT or GL_SKIP_DECODE_EXT", enum_name(param));
        parameters->skips_decode = param == GL_SKIP_DECODE_EXT;
        return true;
    case GL_TEXTURE_MAX_ANISOTROPY:
        REQUIRE_OR(false, parameter_read_float(input) >= 1, GL_INVALID_VALUE, "param is less than 1");
        state->max_anisotropy = MIN(parameter_read_float(input), (float)SAMPLER_MAX_ANISOTROPY);
        return true;
    case GL_TEXTURE_MIN_LOD:
        state->min_lod = parameter_read_float(input);
        return true;
    case GL_TEXTURE_MAX_LOD:
        state->max_lod = parameter_read_float(input);
        return true;
    case GL_TEXTURE_LOD_BIAS:
        state->lod_bias = parameter_read_float(input);
        return true;
    case GL_TEXTURE_BORDER_COLOR:
        REQUIRE_OR(false, input.is_vector, GL_INVALID_ENUM,
                   "pname GL_TEXTURE_BORDER_COLOR takes four values");
        parameter_read_colour(input, state->border);
        return true;
    default:
        return set_enum(ctx, state, pname, param);
    }
}

static void get_border(const Context *ctx, const SamplerState *state, ParameterOutput output)
{
    bool clamps = ctx->legacy && output.type <= PARAMETER_INT &&
                  framebuffer_clamps(ctx, ctx->legacy->colour.clamp_fragment_colour);
    uint32_t colour[4];
    for (unsigned i = 0; i < 4; i++)
        colour[i] = clamps ? float_bits(CLAMP(bits_float(state->border[i]), 0.0F, 1.0F)) : state->border[i];
    parameter_write_colour(output, colour);
}

void sampler_state_get(Context *ctx, const SamplerParameters *parameters, GLenum pname,
                       ParameterOutput output)
{
    const SamplerState *state = &parameters->state;
    const Property enums[] = {
        {GL_TEXTURE_WRAP_S, wraps[state->wrap[0]]},
        {GL_TEXTURE_WRAP_T, wraps[state->wrap[1]]},
        {GL_TEXTURE_WRAP_R, wraps[state->wrap[2]]},
        {GL_TEXTURE_MIN_FILTER, filters[2 * state->mip_filter + state->min_filter - FILTER_NEAREST]},
        {GL_TEXTURE_MAG_FILTER, filters[state->mag_filter - FILTER_NEAREST]},
        {GL_TEXTURE_COMPARE_MODE, state->compares ? GL_COMPARE_REF_TO_TEXTURE : GL_NONE},
        {GL_TEXTURE_COMPARE_FUNC, GL_NEVER + state->compare},
        {GL_TEXTURE_SRGB_DECODE_EXT, parameters->skips_decode ? GL_SKIP_DECODE_EXT : GL_DECODE_EXT},
    };
    GLint64 value;
    switch (pname) {
    case GL_TEXTURE_MIN_LOD:
        parameter_write(output, VALUE_FLOAT, &state->min_lod, 1);
        break;
    case GL_TEXTURE_MAX_LOD:
        parameter_write(output, VALUE_FLOAT, &state->max_lod, 1);
        break;
    case GL_TEXTURE_LOD_BIAS:
        parameter_write(output, VALUE_FLOAT, &state->lod_bias, 1);
        break;
    case GL_TEXTURE_BORDER_COLOR:
        get_border(ctx, state, output);
        break;
    case GL_TEXTURE_MAX_ANISOTROPY:
        parameter_write(output, VALUE_FLOAT, &state->max_anisotropy, 1);
        break;
    default:
        REQUIRE(property_find(enums, COUNT(enums), pname, &value), GL_INVALID_ENUM,
                "pname %s is not a parameter of this object", enum_name(pname));
        parameter_write_int(output, value);
    }
}

/* A generated name acts as a sampler at once, so the two commands are the same. */
void gl_GenSamplers(Context *ctx, GLsizei count, GLuint *samplers)
{
    if (!names_generate_checked(ctx, &ctx->shared->samplers, count, samplers))
        return;
    for (GLsizei i = 0; i < count; i++) {
        Sampler *sampler = names_create(&ctx->shared->samplers, sizeof *sampler, samplers[i], NULL);
        REQUIRE_MEMORY(sampler);
        sampler_state_init(&sampler->parameters);
    }
}

void gl_CreateSamplers(Context *ctx, GLsizei n, GLuint *samplers)
{
    gl_GenSamplers(ctx, n, samplers);
}

void gl_DeleteSamplers(Context *ctx, GLsizei count, const GLuint *samplers)
{
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count %d is negative", count);
    for (GLsizei i = 0; i < count; i++) {
        const Sampler *sampler = names_find(&ctx->shared->samplers, samplers[i]);
        for (unsigned unit = 0; sampler && unit < MAX_TEXTURE_UNITS; unit++)
            if (ctx->textures.units[unit].sampler == sampler)
                gl_BindSampler(ctx, unit, 0);
        names_remove(&ctx->shared->samplers, samplers[i]);
    }
}

GLboolean gl_IsSampler(Context *ctx, GLuint sampler)
{
    return names_find(&ctx->shared->samplers, sampler) != NULL;
}

static Sampler *find_sampler(Context *ctx, GLuint name)
{
    Sampler *sampler = names_find(&ctx->shared->samplers, name);
    REQUIRE_OR(NULL, sampler, GL_INVALID_OPERATION, "sampler %u is not an existing sampler object", name);
    return sampler;
}

void gl_BindSampler(Context *ctx, GLuint unit, GLuint sampler)
{
    REQUIRE(unit < MAX_TEXTURE_UNITS, GL_INVALID_VALUE, "unit is %u, but there are %d", unit,
            MAX_TEXTURE_UNITS);
    Sampler *object = sampler ? find_sampler(ctx, sampler) : NULL;
    if (sampler && !object)
        return;
    OBJECT_BIND(ctx->textures.units[unit].sampler, object);
    ctx->dirty |= PART_TEXTURES;
}

void gl_BindSamplers(Context *ctx, GLuint first, GLsizei count, const GLuint *samplers)
{
    if (!bindings_check_range(ctx, first, count, MAX_TEXTURE_UNITS))
        return;
    for (GLsizei i = 0; i < count; i++)
        gl_BindSampler(ctx, first + i, samplers ? samplers[i] : 0);
}

static void set_parameter(Context *ctx, GLuint name, GLenum pname, ParameterInput input)
{
    Sampler *sampler = find_sampler(ctx, name);
    if (sampler && sampler_state_set(ctx, &sampler->parameters, pname, input))
        context_shared_change(ctx, PART_TEXTURES);
}

static void get_parameter(Context *ctx, GLuint name, GLenum pname, ParameterOutput output)
{
    const Sampler *sampler = find_sampler(ctx, name);
    if (sampler)
        sampler_state_get(ctx, &sampler->parameters, pname, output);
}

void gl_SamplerParameterf(Context *ctx, GLuint sampler, GLenum pname, GLfloat param)
{
    set_parameter(ctx, sampler, pname, (ParameterInput){PARAMETER_FLOAT, &param});
}

void gl_SamplerParameteri(Context *ctx, GLuint sampler, GLenum pname, GLint param)
{
    set_parameter(ctx, sampler, pname, (ParameterInput){PARAMETER_INT, &param});
}

void gl_SamplerParameterfv(Context *ctx, GLuint sampler, GLenum pname, const GLfloat *param)
{
    set_parameter(ctx, sampler, pname, (ParameterInput){PARAMETER_FLOAT, param, true});
}

void gl_SamplerParameteriv(Context *ctx, GLuint sampler, GLenum pname, const GLint *param)
{
    set_parameter(ctx, sampler, pname, (ParameterInput){PARAMETER_INT, param, true});
}

void gl_SamplerParameterIiv(Context *ctx, GLuint sampler, GLenum pname, const GLint *param)
{
    set_parameter(ctx, sampler, pname, (ParameterInput){PARAMETER_PURE_INT, param, true});
}

void gl_SamplerParameterIuiv(Context *ctx, GLuint sampler, GLenum pname, const GLuint *param)
{
    set_parameter(ctx, sampler, pname, (ParameterInput){PARAMETER_PURE_UINT, param, true});
}

void gl_GetSamplerParameterfv(Context *ctx, GLuint sampler, GLenum pname, GLfloat *params)
{
    get_parameter(ctx, sampler, pname, (ParameterOutput){PARAMETER_FLOAT, params});
}

void gl_GetSamplerParameteriv(Context *ctx, GLuint sampler, GLenum pname, GLint *params)
{
    get_parameter(ctx, sampler, pname, (ParameterOutput){PARAMETER_INT, params});
}

void gl_GetSamplerParameterIiv(Context *ctx, GLuint sampler, GLenum pname, GLint *params)
{
    get_parameter(ctx, sampler, pname, (ParameterOutput){PARAMETER_PURE_INT, params});
}

void gl_GetSamplerParameterIuiv(Context *ctx, GLuint sampler, GLenum pname, GLuint *params)
{
    get_parameter(ctx, sampler, pname, (ParameterOutput){PARAMETER_PURE_UINT, params});
}
