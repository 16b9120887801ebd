/* Patches, how points, lines and polygons are rasterised, and hints. */
#include "gl/context.h"
#include "gl/legacy/state.h"

static const GLenum polygon_modes[] = {
    [POLYGON_POINT] = GL_POINT, [POLYGON_LINE] = GL_LINE, [POLYGON_FILL] = GL_FILL};

void raster_state_init(Context *ctx)
{
    FixedState *fixed = &ctx->fixed;
    fixed->clip_origin = GL_LOWER_LEFT;
    fixed->clip_depth_mode = GL_NEGATIVE_ONE_TO_ONE;
    fixed->provoking_vertex = GL_LAST_VERTEX_CONVENTION;
    fixed->front_face = GL_CCW;
    fixed->cull_face = GL_BACK;
    fixed->polygon_mode[FACE_FRONT] = fixed->polygon_mode[FACE_BACK] = GL_FILL;
    fixed->point_origin = GL_UPPER_LEFT;
    fixed->point_size = fixed->point_fade_threshold = fixed->line_width = 1;
    for (unsigned i = 0; i < HINT_COUNT; i++)
        fixed->hints[i] = GL_DONT_CARE;
    ctx->render.raster.patch_vertices = 3;
    for (unsigned i = 0; i < COUNT(ctx->render.raster.default_levels); i++)
        ctx->render.raster.default_levels[i] = 1;
    ctx->render.raster.multisample = true;
    ctx->render.raster.program_point_size = ctx->render.raster.keeps_outside_points = ctx->es;
}

bool raster_derive(Context *ctx)
{
    const FixedState *fixed = &ctx->fixed;
    RasterState *raster = &ctx->render.raster;
    viewport_derive(ctx);
    raster->shades_samples =
        fixed->sample_shading && fixed->min_sample_shading * (float)ctx->render.targets.samples > 1;
    raster->upper_left_origin = fixed->clip_origin == GL_UPPER_LEFT;
    raster->zero_to_one_depth = fixed->clip_depth_mode == GL_ZERO_TO_ONE;
    raster->first_vertex_provokes = fixed->provoking_vertex == GL_FIRST_VERTEX_CONVENTION;
    raster->front_is_clockwise = fixed->front_face == GL_CW;
    raster->cull[FACE_FRONT] = fixed->cull && fixed->cull_face != GL_BACK;
    raster->cull[FACE_BACK] = fixed->cull && fixed->cull_face != GL_FRONT;
    for (unsigned face = 0; face < 2; face++)
        raster->polygon_mode[face] = (PolygonMode)ENUM_INDEX(polygon_modes, fixed->polygon_mode[face]);
    raster->line_width = CLAMP(fixed->line_width, 1, RENDER_MAX_LINE_WIDTH);
    raster->point_size = CLAMP(fixed->point_size, 1, RENDER_MAX_POINT_SIZE);
    raster->point_origin_lower_left = fixed->point_origin == GL_LOWER_LEFT;
    return true;
}

/* The state that is about to change. */
static FixedState *edit(Context *ctx)
{
    ctx->dirty |= PART_RASTER;
    return &ctx->fixed;
}

void gl_PatchParameteri(Context *ctx, GLenum pname, GLint value)
{
    REQUIRE(pname == GL_PATCH_VERTICES, GL_INVALID_ENUM, "pname is %s, not GL_PATCH_VERTICES",
            enum_name(pname));
    REQUIRE(value > 0 && value <= MAX_PATCH_VERTICES, GL_INVALID_VALUE,
            "value %d is not from 1 to GL_MAX_PATCH_VERTICES, %d", value, MAX_PATCH_VERTICES);
    ctx->render.raster.patch_vertices = (uint32_t)value;
    ctx->dirty |= PART_RASTER;
}

void gl_PatchParameterfv(Context *ctx, GLenum pname, const GLfloat *values)
{
    bool is_outer = pname == GL_PATCH_DEFAULT_OUTER_LEVEL;
    REQUIRE(is_outer || pname == GL_PATCH_DEFAULT_INNER_LEVEL, GL_INVALID_ENUM,
            "pname is %s, not GL_PATCH_DEFAULT_OUTER_LEVEL or GL_PATCH_DEFAULT_INNER_LEVEL",
            enum_name(pname));
    memcpy(&ctx->render.raster.default_levels[is_outer ? PATCH_OUTER_LEVELS : PATCH_INNER_LEVELS], values,
           (is_outer ? 4 : 2) * sizeof *values);
    ctx->dirty |= PART_RASTER;
}

void gl_MinSampleShading(Context *ctx, GLfloat value)
{
    edit(ctx)->min_sample_shading = clamp_to_unit(value);
}

void gl_ClipControl(Context *ctx, GLenum origin, GLenum depth)
{
    REQUIRE(origin == GL_LOWER_LEFT || origin == GL_UPPER_LEFT, GL_INVALID_ENUM,
            "origin is %s, not GL_LOWER_LEFT or GL_UPPER_LEFT", enum_name(origin));
    REQUIRE(depth == GL_NEGATIVE_ONE_TO_ONE || depth == GL_ZERO_TO_ONE, GL_INVALID_ENUM,
            "depth is %s, not GL_NEGATIVE_ONE_TO_ONE or GL_ZERO_TO_ONE", enum_name(depth));
    edit(ctx)->clip_origin = origin;
    edit(ctx)->clip_depth_mode = depth;
}

void gl_ProvokingVertex(Context *ctx, GLenum mode)
{
    REQUIRE(mode == GL_FIRST_VERTEX_CONVENTION || mode == GL_LAST_VERTEX_CONVENTION, GL_INVALID_ENUM,
            "mode is %s, not GL_FIRST_VERTEX_CONVENTION or GL_LAST_VERTEX_CONVENTION", enum_name(mode));
    edit(ctx)->provoking_vertex = mode;
}

void gl_FrontFace(Context *ctx, GLenum mode)
{
    REQUIRE(mode == GL_CW || mode == GL_CCW, GL_INVALID_ENUM, "mode is %s, not GL_CW or GL_CCW",
            enum_name(mode));
    edit(ctx)->front_face = mode;
}

void gl_CullFace(Context *ctx, GLenum mode)
{
    REQUIRE(mode == GL_FRONT || mode == GL_BACK || mode == GL_FRONT_AND_BACK, GL_INVALID_ENUM,
            "mode is %s, not GL_FRONT, GL_BACK or GL_FRONT_AND_BACK", enum_name(mode));
    edit(ctx)->cull_face = mode;
}

void gl_PolygonMode(Context *ctx, GLenum face, GLenum mode)
{
    REQUIRE(face == GL_FRONT_AND_BACK || (ctx->compatibility && (face == GL_FRONT || face == GL_BACK)),
            GL_INVALID_ENUM, "face is %s, not %sGL_FRONT_AND_BACK", enum_name(face),
            ctx->compatibility ? "GL_FRONT, GL_BACK or " : "");
    REQUIRE(ENUM_INDEX(polygon_modes, mode) >= 0, GL_INVALID_ENUM,
            "mode is %s, not GL_POINT, GL_LINE or GL_FILL", enum_name(mode));
    if (face != GL_BACK)
        edit(ctx)->polygon_mode[FACE_FRONT] = mode;
    if (face != GL_FRONT)
        edit(ctx)->polygon_mode[FACE_BACK] = mode;
}

void gl_PolygonOffset(Context *ctx, GLfloat factor, GLfloat units)
{
    gl_PolygonOffsetClamp(ctx, factor, units, 0);
}

void gl_PolygonOffsetClamp(Context *ctx, GLfloat factor, GLfloat units, GLfloat clamp)
{
    ctx->render.raster.offset_factor = factor;
    ctx->render.raster.offset_units = units;
    ctx->render.raster.offset_clamp = clamp;
    ctx->dirty |= PART_RASTER;
}

void gl_LineWidth(Context *ctx, GLfloat width)
{
    REQUIRE(width > 0, GL_INVALID_VALUE, "width is not positive");
    REQUIRE(width <= 1 || !(ctx->flags & GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT), GL_INVALID_VALUE,
            "width is above 1, and a forward-compatible context has no wide lines");
    edit(ctx)->line_width = width;
}

void gl_PointSize(Context *ctx, GLfloat size)
{
    REQUIRE(size > 0, GL_INVALID_VALUE, "size is not positive");
    edit(ctx)->point_size = size;
}

static void set_point_parameter(Context *ctx, GLenum pname, ParameterInput input)
{
    if (ctx->compatibility && legacy_point_parameter(ctx, pname, input))
        return;
    GLfloat param = parameter_read_float(input);
    if (pname == GL_POINT_FADE_THRESHOLD_SIZE) {
        REQUIRE(param >= 0, GL_INVALID_VALUE, "the fade threshold is negative");
        edit(ctx)->point_fade_threshold = param;
        return;
    }
    REQUIRE(pname == GL_POINT_SPRITE_COORD_ORIGIN, GL_INVALID_ENUM, "pname %s is not a parameter of points",
            enum_name(pname));
    REQUIRE(param == GL_LOWER_LEFT || param == GL_UPPER_LEFT, GL_INVALID_ENUM,
            "the origin is not GL_LOWER_LEFT or GL_UPPER_LEFT");
    edit(ctx)->point_origin = (GLenum)param;
}

PARAMETER_COMMANDS(PointParameter, set_point_parameter, (Context * ctx, GLenum pname), (ctx, pname))

GLenum *hint_find(Context *ctx, GLenum target)
{
    enum { CORE_HINTS = 4 };
    static const GLenum targets[HINT_COUNT] = {
        GL_LINE_SMOOTH_HINT,
        GL_POLYGON_SMOOTH_HINT,
        GL_TEXTURE_COMPRESSION_HINT,
        GL_FRAGMENT_SHADER_DERIVATIVE_HINT,
        GL_PERSPECTIVE_CORRECTION_HINT,
        GL_POINT_SMOOTH_HINT,
        GL_FOG_HINT,
        GL_GENERATE_MIPMAP_HINT,
    };
    int index = enum_index(targets, ctx->compatibility || ctx->es ? HINT_COUNT : CORE_HINTS, target);
    return index < 0 ? NULL : &ctx->fixed.hints[index];
}

/* Hints change no pixel, and are kept only for glGet. */
void gl_Hint(Context *ctx, GLenum target, GLenum mode)
{
    GLenum *hint = hint_find(ctx, target);
    REQUIRE(hint, GL_INVALID_ENUM, "target %s is not a hint of this context", enum_name(target));
    REQUIRE(mode == GL_FASTEST || mode == GL_NICEST || mode == GL_DONT_CARE, GL_INVALID_ENUM,
            "mode is %s, not GL_FASTEST, GL_NICEST or GL_DONT_CARE", enum_name(mode));
    *hint = mode;
}
