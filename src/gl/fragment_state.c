/* The per-fragment operations: sample coverage, the stencil and depth tests, blending, and write masks. */
#include <math.h>

#include "gl/context.h"
#include "gl/framebuffer_object.h"
#include "gl/program_object.h"

enum { ALL_TARGETS = (1 << MAX_COLOUR_TARGETS) - 1 };

static const GLenum stencil_operations[] = {
    [STENCIL_KEEP] = GL_KEEP,
    [STENCIL_ZERO] = GL_ZERO,
    [STENCIL_REPLACE] = GL_REPLACE,
    [STENCIL_INCREMENT] = GL_INCR,
    [STENCIL_DECREMENT] = GL_DECR,
    [STENCIL_INVERT] = GL_INVERT,
    [STENCIL_INCREMENT_WRAP] = GL_INCR_WRAP,
    [STENCIL_DECREMENT_WRAP] = GL_DECR_WRAP,
};

static const GLenum blend_equations[] = {
    [BLEND_ADD] = GL_FUNC_ADD,
    [BLEND_SUBTRACT] = GL_FUNC_SUBTRACT,
    [BLEND_REVERSE_SUBTRACT] = GL_FUNC_REVERSE_SUBTRACT,
    [BLEND_MIN] = GL_MIN,
    [BLEND_MAX] = GL_MAX,
    [BLEND_MULTIPLY] = GL_MULTIPLY,
    [BLEND_SCREEN] = GL_SCREEN,
    [BLEND_OVERLAY] = GL_OVERLAY,
    [BLEND_DARKEN] = GL_DARKEN,
    [BLEND_LIGHTEN] = GL_LIGHTEN,
    [BLEND_COLOUR_DODGE] = GL_COLORDODGE,
    [BLEND_COLOUR_BURN] = GL_COLORBURN,
    [BLEND_HARD_LIGHT] = GL_HARDLIGHT,
    [BLEND_SOFT_LIGHT] = GL_SOFTLIGHT,
    [BLEND_DIFFERENCE] = GL_DIFFERENCE,
    [BLEND_EXCLUSION] = GL_EXCLUSION,
    [BLEND_HUE] = GL_HSL_HUE,
    [BLEND_SATURATION] = GL_HSL_SATURATION,
    [BLEND_COLOUR] = GL_HSL_COLOR,
    [BLEND_LUMINOSITY] = GL_HSL_LUMINOSITY,
};

/* The gaps hold GL_ZERO, which a search finds in its own place first. */
static const GLenum blend_factors[] = {
    [FACTOR_ZERO] = GL_ZERO,
    [FACTOR_SOURCE_COLOUR] = GL_SRC_COLOR,
    [FACTOR_SOURCE_ALPHA] = GL_SRC_ALPHA,
    [FACTOR_DESTINATION_COLOUR] = GL_DST_COLOR,
    [FACTOR_DESTINATION_ALPHA] = GL_DST_ALPHA,
    [FACTOR_CONSTANT_COLOUR] = GL_CONSTANT_COLOR,
    [FACTOR_CONSTANT_ALPHA] = GL_CONSTANT_ALPHA,
    [FACTOR_SECOND_COLOUR] = GL_SRC1_COLOR,
    [FACTOR_SECOND_ALPHA] = GL_SRC1_ALPHA,
    [FACTOR_ALPHA_SATURATE] = GL_SRC_ALPHA_SATURATE,
    [FACTOR_ONE] = GL_ONE,
    [FACTOR_INVERSE + FACTOR_SOURCE_COLOUR] = GL_ONE_MINUS_SRC_COLOR,
    [FACTOR_INVERSE + FACTOR_SOURCE_ALPHA] = GL_ONE_MINUS_SRC_ALPHA,
    [FACTOR_INVERSE + FACTOR_DESTINATION_COLOUR] = GL_ONE_MINUS_DST_COLOR,
    [FACTOR_INVERSE + FACTOR_DESTINATION_ALPHA] = GL_ONE_MINUS_DST_ALPHA,
    [FACTOR_INVERSE + FACTOR_CONSTANT_COLOUR] = GL_ONE_MINUS_CONSTANT_COLOR,
    [FACTOR_INVERSE + FACTOR_CONSTANT_ALPHA] = GL_ONE_MINUS_CONSTANT_ALPHA,
    [FACTOR_INVERSE + FACTOR_SECOND_COLOUR] = GL_ONE_MINUS_SRC1_COLOR,
    [FACTOR_INVERSE + FACTOR_SECOND_ALPHA] = GL_ONE_MINUS_SRC1_ALPHA,
};

/* By a bit for each face. */
static const GLenum face_sets[] = {GL_NONE, GL_FRONT, GL_BACK, GL_FRONT_AND_BACK};

void fragment_state_init(Context *ctx)
{
    FixedState *fixed = &ctx->fixed;
    fixed->sample_coverage_value = 1;
    fixed->sample_mask_value = UINT32_MAX;
    fixed->stencil[FACE_FRONT] = fixed->stencil[FACE_BACK] =
        (StencilState){GL_ALWAYS, GL_KEEP, GL_KEEP, GL_KEEP, 0, UINT32_MAX, UINT32_MAX};
    fixed->depth_function = GL_LESS;
    fixed->logic_operation = GL_COPY;
    fixed->dither = fixed->coherent_blending = true;
    fixed->clear_depth = 1;
    gl_BlendEquation(ctx, GL_FUNC_ADD);
    gl_BlendFunc(ctx, GL_ONE, GL_ZERO);
    gl_DepthMask(ctx, GL_TRUE);
    gl_ColorMask(ctx, GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

static uint32_t derive_sample_mask(const FixedState *fixed, unsigned samples)
{
    uint32_t mask = fixed->sample_mask ? fixed->sample_mask_value : UINT32_MAX;
    if (!fixed->sample_coverage)
        return mask;
    uint32_t covered = (1U << (unsigned)rintf(fixed->sample_coverage_value * (float)samples)) - 1;
    return mask & (fixed->sample_coverage_invert ? ~covered : covered);
}

static void derive_stencil(FragmentState *fragment, unsigned face, const StencilState *stencil)
{
    fragment->depth_stencil.faces[face] = (StencilFace){
        .compare = (uint8_t)(stencil->function - GL_NEVER),
        .fail = (uint8_t)ENUM_INDEX(stencil_operations, stencil->fail),
        .depth_fail = (uint8_t)ENUM_INDEX(stencil_operations, stencil->depth_fail),
        .pass = (uint8_t)ENUM_INDEX(stencil_operations, stencil->pass),
    };
    fragment->stencil[face].reference = (uint8_t)stencil->reference;
    fragment->stencil[face].compare_mask = (uint8_t)stencil->compare_mask;
    fragment->stencil[face].write_mask = (uint8_t)stencil->write_mask;
}

static BlendFunction derive_blend(const BlendState *blend)
{
    uint8_t equation = (uint8_t)ENUM_INDEX(blend_equations, blend->equation);
    if (equation >= BLEND_FIRST_ADVANCED)
        return (BlendFunction){equation};
    return (BlendFunction){
        .equation = equation,
        .source = (uint8_t)ENUM_INDEX(blend_factors, blend->source),
        .destination = (uint8_t)ENUM_INDEX(blend_factors, blend->destination),
    };
}

static bool is_second_source(unsigned factor)
{
    return factor % FACTOR_INVERSE == FACTOR_SECOND_COLOUR || factor % FACTOR_INVERSE == FACTOR_SECOND_ALPHA;
}

static bool has_two_sources(BlendFunction function)
{
    return is_second_source(function.source) || is_second_source(function.destination);
}

static bool check_advanced_blend(Context *ctx, BlendEquation equation, unsigned target_count)
{
    const Executable *executable = program_executable(ctx, STAGE_FRAGMENT);
    unsigned supported = executable ? executable->linked->blend_support : 0;
    REQUIRE_OR(false, target_count == 1 && !ctx->render.targets.are_twins, GL_INVALID_OPERATION,
               "the blend equation %s allows only one colour buffer, as the first draw buffer",
               enum_name(blend_equations[equation]));
    REQUIRE_OR(false, supported >> (equation - BLEND_FIRST_ADVANCED) & 1, GL_INVALID_OPERATION,
               "no fragment shader with a blend_support qualifier for %s is in use",
               enum_name(blend_equations[equation]));
    return true;
}

static bool derive_blends(Context *ctx)
{
    bool blends_two_sources = false;
    unsigned target_count = 0;
    BlendEquation highest = BLEND_ADD;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        TargetMode *target = &ctx->render.fragment.colour.targets[i];
        if (ctx->framebuffers.draw->draw_buffers[i] == GL_NONE)
            continue;
        target_count = i + 1;
        if (!target->blend)
            continue;
        target->colour = derive_blend(&ctx->fixed.blends[i].colour);
        target->alpha = derive_blend(&ctx->fixed.blends[i].alpha);
        highest = MAX(highest, target->colour.equation);
        if (ctx->render.targets.colour[i].storage)
            blends_two_sources |= has_two_sources(target->colour) || has_two_sources(target->alpha);
    }
    REQUIRE_OR(false, !blends_two_sources || target_count <= MAX_DUAL_SOURCE_TARGETS, GL_INVALID_OPERATION,
               "blending with a second source allows %d draw buffer, not %u", MAX_DUAL_SOURCE_TARGETS,
               target_count);
    return highest < BLEND_FIRST_ADVANCED || check_advanced_blend(ctx, highest, target_count);
}

bool fragment_follows_stages(const Context *ctx)
{
    return ctx->render.fragment.colour.targets[0].colour.equation >= BLEND_FIRST_ADVANCED;
}

bool fragment_derive(Context *ctx)
{
    const FixedState *fixed = &ctx->fixed;
    FragmentState *fragment = &ctx->render.fragment;
    fragment->sample_mask = derive_sample_mask(fixed, ctx->render.targets.samples);
    for (unsigned face = 0; face < 2; face++)
        derive_stencil(fragment, face, &fixed->stencil[face]);
    fragment->depth_stencil.depth_compare = (uint8_t)(fixed->depth_function - GL_NEVER);
    fragment->colour.logic_operation = (uint8_t)(fixed->logic_operation - GL_CLEAR);
    return derive_blends(ctx);
}

/* The state that is about to change. */
static FixedState *edit(Context *ctx)
{
    ctx->dirty |= PART_FRAGMENT;
    return &ctx->fixed;
}

static FragmentState *edit_render(Context *ctx)
{
    ctx->dirty |= PART_FRAGMENT;
    return &ctx->render.fragment;
}

void gl_SampleCoverage(Context *ctx, GLfloat value, GLboolean invert)
{
    edit(ctx)->sample_coverage_value = clamp_to_unit(value);
    edit(ctx)->sample_coverage_invert = invert;
}

void gl_SampleMaski(Context *ctx, GLuint maskNumber, GLbitfield mask)
{
    REQUIRE(maskNumber == 0, GL_INVALID_VALUE, "maskNumber %u is not below GL_MAX_SAMPLE_MASK_WORDS, 1",
            maskNumber);
    edit(ctx)->sample_mask_value = mask;
}

static bool check_comparison(Context *ctx, GLenum func)
{
    REQUIRE_OR(false, func >= GL_NEVER && func <= GL_ALWAYS, GL_INVALID_ENUM, "func %s is not a comparison",
               enum_name(func));
    return true;
}

/* A bit for each face, or none after recording an error. */
static unsigned require_faces(Context *ctx, GLenum face)
{
    int faces = ENUM_INDEX(face_sets, face);
    REQUIRE_OR(0, faces > 0, GL_INVALID_ENUM, "face is %s, not GL_FRONT, GL_BACK or GL_FRONT_AND_BACK",
               enum_name(face));
    return (unsigned)faces;
}

void gl_StencilFuncSeparate(Context *ctx, GLenum face, GLenum func, GLint ref, GLuint mask)
{
    if (!check_comparison(ctx, func))
        return;
    FOR_EACH_BIT (i, require_faces(ctx, face)) {
        StencilState *stencil = &edit(ctx)->stencil[i];
        stencil->function = func;
        stencil->reference = CLAMP(ref, 0, UINT8_MAX);
        stencil->compare_mask = mask;
    }
}

void gl_StencilFunc(Context *ctx, GLenum func, GLint ref, GLuint mask)
{
    gl_StencilFuncSeparate(ctx, GL_FRONT_AND_BACK, func, ref, mask);
}

void gl_StencilOpSeparate(Context *ctx, GLenum face, GLenum sfail, GLenum dpfail, GLenum dppass)
{
    const GLenum operations[] = {sfail, dpfail, dppass};
    for (size_t i = 0; i < COUNT(operations); i++)
        REQUIRE(ENUM_INDEX(stencil_operations, operations[i]) >= 0, GL_INVALID_ENUM,
                "%s is not a stencil operation", enum_name(operations[i]));

    FOR_EACH_BIT (i, require_faces(ctx, face)) {
        StencilState *stencil = &edit(ctx)->stencil[i];
        stencil->fail = sfail;
        stencil->depth_fail = dpfail;
        stencil->pass = dppass;
    }
}

void gl_StencilOp(Context *ctx, GLenum fail, GLenum zfail, GLenum zpass)
{
    gl_StencilOpSeparate(ctx, GL_FRONT_AND_BACK, fail, zfail, zpass);
}

void gl_StencilMaskSeparate(Context *ctx, GLenum face, GLuint mask)
{
    FOR_EACH_BIT (i, require_faces(ctx, face))
        edit(ctx)->stencil[i].write_mask = mask;
}

void gl_StencilMask(Context *ctx, GLuint mask)
{
    gl_StencilMaskSeparate(ctx, GL_FRONT_AND_BACK, mask);
}

void gl_DepthFunc(Context *ctx, GLenum func)
{
    if (check_comparison(ctx, func))
        edit(ctx)->depth_function = func;
}

void gl_DepthMask(Context *ctx, GLboolean flag)
{
    edit_render(ctx)->depth_stencil.depth_write = flag;
}

/* A bit for the draw buffer, or none after recording an error. */
static unsigned require_target(Context *ctx, GLuint index)
{
    REQUIRE_OR(0, index < MAX_COLOUR_TARGETS, GL_INVALID_VALUE,
               "index %u is not below GL_MAX_DRAW_BUFFERS, %d", index, MAX_COLOUR_TARGETS);
    return 1U << index;
}

/* The command takes the first `count` equations. */
static void set_equations(Context *ctx, unsigned targets, GLenum colour, GLenum alpha, size_t count)
{
    const GLenum modes[] = {colour, alpha};
    for (size_t i = 0; i < COUNT(modes); i++)
        REQUIRE(enum_index(blend_equations, count, modes[i]) >= 0, GL_INVALID_ENUM,
                "%s is not a blend equation that this command takes", enum_name(modes[i]));

    FOR_EACH_BIT (i, targets) {
        edit(ctx)->blends[i].colour.equation = colour;
        edit(ctx)->blends[i].alpha.equation = alpha;
    }
}

void gl_BlendEquation(Context *ctx, GLenum mode)
{
    set_equations(ctx, ALL_TARGETS, mode, mode, COUNT(blend_equations));
}

void gl_BlendEquationi(Context *ctx, GLuint buf, GLenum mode)
{
    set_equations(ctx, require_target(ctx, buf), mode, mode, COUNT(blend_equations));
}

void gl_BlendEquationSeparate(Context *ctx, GLenum modeRGB, GLenum modeAlpha)
{
    set_equations(ctx, ALL_TARGETS, modeRGB, modeAlpha, BLEND_FIRST_ADVANCED);
}

void gl_BlendEquationSeparatei(Context *ctx, GLuint buf, GLenum modeRGB, GLenum modeAlpha)
{
    set_equations(ctx, require_target(ctx, buf), modeRGB, modeAlpha, BLEND_FIRST_ADVANCED);
}

/* Source and destination for colour, and then for alpha. */
static void set_factors(Context *ctx, unsigned targets, const GLenum factors[4])
{
    for (size_t i = 0; i < 4; i++)
        REQUIRE(ENUM_INDEX(blend_factors, factors[i]) >= 0, GL_INVALID_ENUM, "%s is not a blend factor",
                enum_name(factors[i]));

    FOR_EACH_BIT (i, targets) {
        TargetBlend *blend = &edit(ctx)->blends[i];
        blend->colour = (BlendState){blend->colour.equation, factors[0], factors[1]};
        blend->alpha = (BlendState){blend->alpha.equation, factors[2], factors[3]};
    }
}

void gl_BlendFunc(Context *ctx, GLenum sfactor, GLenum dfactor)
{
    gl_BlendFuncSeparate(ctx, sfactor, dfactor, sfactor, dfactor);
}

void gl_BlendFunci(Context *ctx, GLuint buf, GLenum src, GLenum dst)
{
    gl_BlendFuncSeparatei(ctx, buf, src, dst, src, dst);
}

void gl_BlendFuncSeparate(Context *ctx, GLenum sfactorRGB, GLenum dfactorRGB, GLenum sfactorAlpha,
                          GLenum dfactorAlpha)
{
    set_factors(ctx, ALL_TARGETS, (GLenum[]){sfactorRGB, dfactorRGB, sfactorAlpha, dfactorAlpha});
}

void gl_BlendFuncSeparatei(Context *ctx, GLuint buf, GLenum srcRGB, GLenum dstRGB, GLenum srcAlpha,
                           GLenum dstAlpha)
{
    set_factors(ctx, require_target(ctx, buf), (GLenum[]){srcRGB, dstRGB, srcAlpha, dstAlpha});
}

void gl_BlendColor(Context *ctx, GLfloat red, GLfloat green, GLfloat blue, GLfloat alpha)
{
    const GLfloat colour[] = {red, green, blue, alpha};
    memcpy(edit_render(ctx)->blend_constant, colour, sizeof colour);
}

/* A tile blends its fragments in the order of their primitives, whatever the equation. */
void gl_BlendBarrier(Context *ctx)
{
    (void)ctx;
}

void gl_LogicOp(Context *ctx, GLenum opcode)
{
    REQUIRE(opcode >= GL_CLEAR && opcode <= GL_SET, GL_INVALID_ENUM, "opcode %s is not a logical operation",
            enum_name(opcode));
    edit(ctx)->logic_operation = opcode;
}

void gl_ColorMaski(Context *ctx, GLuint index, GLboolean r, GLboolean g, GLboolean b, GLboolean a)
{
    if (require_target(ctx, index))
        edit_render(ctx)->colour.targets[index].write_mask =
            (r ? 1 : 0) | (g ? 2 : 0) | (b ? 4 : 0) | (a ? 8 : 0);
}

void gl_ColorMask(Context *ctx, GLboolean red, GLboolean green, GLboolean blue, GLboolean alpha)
{
    for (GLuint i = 0; i < MAX_COLOUR_TARGETS; i++)
        gl_ColorMaski(ctx, i, red, green, blue, alpha);
}
