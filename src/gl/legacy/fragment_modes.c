/* The old state of rasterisation and of fragments: points, stipples, fog, the alpha test and clamping. */
#include "gl/client_memory.h"
#include "gl/legacy/setting.h"

/* ---- Points ---- */

const Setting point_settings[] = {
    NUMBER(GL_POINT_SIZE_MIN, LegacyState, point.size_min, 0, INFINITY),
    NUMBER(GL_POINT_SIZE_MAX, LegacyState, point.size_max, 0, INFINITY),
    NUMBERS(GL_POINT_DISTANCE_ATTENUATION, LegacyState, point.attenuation, 3),
    {0},
};

bool legacy_point_parameter(Context *ctx, GLenum pname, ParameterInput input)
{
    if (!setting_find(point_settings, pname))
        return false;
    bool attenuated = point_attenuates(&ctx->legacy->point);
    setting_set(ctx, point_settings, ctx->legacy, pname, input, CHANGED_POINTS);
    if (point_attenuates(&ctx->legacy->point) != attenuated)
        ctx->legacy->changes |= CHANGED_KEY;
    ctx->dirty |= PART_RASTER;
    return true;
}

/* ---- Stipples ---- */

enum { STIPPLE_SIZE = 32 };

void gl_LineStipple(Context *ctx, GLint factor, GLushort pattern)
{
    ctx->legacy->line_stipple.factor = CLAMP(factor, 1, 256);
    ctx->legacy->line_stipple.pattern = pattern;
    ctx->legacy->changes |= CHANGED_STIPPLES;
}

void gl_PolygonStipple(Context *ctx, const GLubyte *mask)
{
    Bitmap bitmap;
    if (!client_memory_bitmap(ctx, client_source(mask), STIPPLE_SIZE, STIPPLE_SIZE, &bitmap) || !bitmap.data)
        return;
    for (unsigned y = 0; y < STIPPLE_SIZE; y++) {
        uint32_t row = 0;
        for (unsigned x = 0; x < STIPPLE_SIZE; x++)
            row |= (uint32_t)bitmap_get(&bitmap, x, y) << x;
        ctx->legacy->polygon_stipple.rows[y] = row;
    }
    ctx->legacy->changes |= CHANGED_STIPPLES;
}

static void get_stipple(Context *ctx, ClientMemory memory)
{
    Bitmap bitmap;
    if (!client_memory_bitmap(ctx, memory, STIPPLE_SIZE, STIPPLE_SIZE, &bitmap) || !bitmap.data)
        return;
    for (unsigned y = 0; y < STIPPLE_SIZE; y++)
        for (unsigned x = 0; x < STIPPLE_SIZE; x++)
            bitmap_set(&bitmap, x, y, ctx->legacy->polygon_stipple.rows[y] >> x & 1);
}

void gl_GetPolygonStipple(Context *ctx, GLubyte *mask)
{
    get_stipple(ctx, client_destination(mask, CLIENT_UNBOUNDED));
}

void gl_GetnPolygonStipple(Context *ctx, GLsizei bufSize, GLubyte *pattern)
{
    get_stipple(ctx, client_destination(pattern, bufSize));
}

/* ---- Fog ---- */

static const GLenum fog_modes[] = {GL_LINEAR, GL_EXP, GL_EXP2, 0};
static const GLenum fog_sources[] = {GL_FRAGMENT_DEPTH, GL_FOG_COORD, 0};

const Setting fog_settings[] = {
    CHOICE(GL_FOG_MODE, LegacyState, fog.mode, fog_modes),
    CHOICE(GL_FOG_COORD_SRC, LegacyState, fog.coordinate_source, fog_sources),
    FRAGMENT_COLOUR(GL_FOG_COLOR, LegacyState, fog.colour, 4),
    NUMBER(GL_FOG_DENSITY, LegacyState, fog.density, 0, INFINITY),
    NUMBERS(GL_FOG_START, LegacyState, fog.start, 1),
    NUMBERS(GL_FOG_END, LegacyState, fog.end, 1),
    NUMBERS(GL_FOG_INDEX, LegacyState, fog.index, 1),
    {0},
};

static void set_fog(Context *ctx, GLenum pname, ParameterInput input)
{
    setting_set(ctx, fog_settings, ctx->legacy, pname, input, CHANGED_FOG);
}

PARAMETER_COMMANDS(Fog, set_fog, (Context * ctx, GLenum pname), (ctx, pname))

/* ---- Colours ---- */

void gl_AlphaFunc(Context *ctx, GLenum func, GLfloat ref)
{
    REQUIRE(func >= GL_NEVER && func <= GL_ALWAYS, GL_INVALID_ENUM, "func %s is not a comparison",
            enum_name(func));
    LegacyState *legacy = ctx->legacy;
    legacy_store(legacy, &legacy->colour.alpha_function, &func, sizeof func, CHANGED_KEY);
    legacy_store(legacy, &legacy->colour.alpha_reference, &ref, sizeof ref, CHANGED_ALPHA_REFERENCE);
}

void legacy_clamp_colour(Context *ctx, GLenum target, GLenum clamp)
{
    LegacyState *legacy = ctx->legacy;
    GLenum *field = target == GL_CLAMP_VERTEX_COLOR ? &legacy->lighting.clamp_vertex_colour
                                                    : &legacy->colour.clamp_fragment_colour;
    legacy_store(legacy, field, &clamp, sizeof clamp, CHANGED_EVERYTHING);
}

/* There is no colour-index framebuffer, so these two are kept only for glGet. */
void gl_ClearIndex(Context *ctx, GLfloat c)
{
    ctx->legacy->colour.clear_index = c;
}

void gl_IndexMask(Context *ctx, GLuint mask)
{
    ctx->legacy->colour.index_mask = mask;
}
