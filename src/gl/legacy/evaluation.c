/* Evaluates maps, and gives the results to immediate mode as if the program had. */
#include <math.h>

#include "gl/context.h"
#include "gl/legacy/immediate.h"
#include "gl/legacy/state.h"

#define TARGET(NAME) (GL_MAP1_##NAME - GL_MAP1_COLOR_4)

enum { NO_TARGET = MAP_TARGETS };

/* The Bernstein polynomials of an order at one place, and their derivatives. */
typedef struct Basis {
    float weights[MAX_MAP_ORDER], slopes[MAX_MAP_ORDER];
} Basis;

static void find_basis(const EvaluatorMap *map, int axis, float coordinate, Basis *basis)
{
    float length = map->domains[axis][1] - map->domains[axis][0];
    float t = (coordinate - map->domains[axis][0]) / length;
    basis->weights[0] = 1;
    basis->slopes[0] = 0;
    for (int degree = 1; degree < map->orders[axis]; degree++) {
        float before = 0;
        for (int i = 0; i <= degree; i++) {
            float weight = i < degree ? basis->weights[i] : 0;
            basis->weights[i] = (1 - t) * weight + t * before;
            basis->slopes[i] = (float)degree * (before - weight) / length;
            before = weight;
        }
    }
}

typedef struct SurfacePoint {
    float value[4], along_u[4], along_v[4];
} SurfacePoint;

static SurfacePoint evaluate(const EvaluatorMap *map, unsigned target, float u, float v)
{
    Basis in_u, in_v;
    find_basis(map, 0, u, &in_u);
    find_basis(map, 1, v, &in_v);
    unsigned components = evaluator_components(target);
    const GLfloat *control = evaluator_points(map, target);
    SurfacePoint point = {.value[3] = components < 4 ? 1 : 0};
    for (int i = 0; i < map->orders[0]; i++) {
        for (int j = 0; j < map->orders[1]; j++, control += components) {
            for (unsigned k = 0; k < components; k++) {
                point.value[k] += in_u.weights[i] * in_v.weights[j] * control[k];
                point.along_u[k] += in_u.slopes[i] * in_v.weights[j] * control[k];
                point.along_v[k] += in_u.weights[i] * in_v.slopes[j] * control[k];
            }
        }
    }
    return point;
}

/* The tangents are those of the projected surface, but for a positive factor. */
static void surface_normal(const SurfacePoint *point, float normal[4])
{
    float du[3], dv[3], square = 0;
    for (int i = 0; i < 3; i++) {
        du[i] = point->along_u[i] * point->value[3] - point->along_u[3] * point->value[i];
        dv[i] = point->along_v[i] * point->value[3] - point->along_v[3] * point->value[i];
    }
    for (int i = 0; i < 3; i++) {
        normal[i] = du[(i + 1) % 3] * dv[(i + 2) % 3] - du[(i + 2) % 3] * dv[(i + 1) % 3];
        square += normal[i] * normal[i];
    }
    for (int i = 0; square > 0 && i < 3; i++)
        normal[i] /= sqrtf(square);
    normal[3] = 1;
}

/* Of several maps for one attribute, the one with the most components counts. */
static unsigned enabled_target(const Context *ctx, bool is_surface, unsigned first, unsigned last)
{
    for (unsigned target = last + 1; target-- > first;)
        if (ctx->legacy->evaluators.enables.maps[is_surface][target])
            return target;
    return NO_TARGET;
}

static unsigned vertex_target(const Context *ctx, bool is_surface)
{
    return enabled_target(ctx, is_surface, TARGET(VERTEX_3), TARGET(VERTEX_4));
}

/* An evaluated value belongs to its vertex alone, so the current values are put back afterwards. */
void gl_EvalCoord(Context *ctx, unsigned dimensions, GLfloat u, GLfloat v)
{
    static const struct {
        LegacyAttribute attribute;
        unsigned first, last;
    } sources[] = {
        {LEGACY_COLOUR, TARGET(COLOR_4), TARGET(COLOR_4)},
        {LEGACY_NORMAL, TARGET(NORMAL), TARGET(NORMAL)},
        {LEGACY_TEXTURE_COORDINATES, TARGET(TEXTURE_COORD_1), TARGET(TEXTURE_COORD_4)},
    };
    bool is_surface = dimensions == 2;
    unsigned vertex = vertex_target(ctx, is_surface), changed = 0;
    if (vertex == NO_TARGET || !immediate_is_open(ctx))
        return;
    const EvaluatorMap *maps = ctx->legacy->evaluators.maps[is_surface];
    SurfacePoint position = evaluate(&maps[vertex], vertex, u, v);

    GLfloat current[COUNT(sources)][4];
    for (unsigned i = 0; i < COUNT(sources); i++) {
        unsigned target = enabled_target(ctx, is_surface, sources[i].first, sources[i].last);
        SurfacePoint point;
        if (sources[i].attribute == LEGACY_NORMAL && is_surface &&
            ctx->legacy->evaluators.enables.auto_normal)
            surface_normal(&position, point.value);
        else if (target != NO_TARGET)
            point = evaluate(&maps[target], target, u, v);
        else
            continue;
        memcpy(current[i], ctx->vertices.current[sources[i].attribute], sizeof current[i]);
        immediate_value(ctx, sources[i].attribute, point.value);
        changed |= 1U << i;
    }
    immediate_value(ctx, LEGACY_VERTEX, position.value);
    FOR_EACH_BIT (i, changed)
        immediate_value(ctx, sources[i].attribute, current[i]);
}

/* The last line of a grid lies exactly on the domain's end, so that neighbouring patches meet. */
static float grid_coordinate(const EvaluatorGrid *grid, int axis, int64_t index)
{
    const GLfloat *domain = grid->domains[axis];
    if (index == grid->segments[axis])
        return domain[1];
    return domain[0] + (float)index * ((domain[1] - domain[0]) / (float)grid->segments[axis]);
}

static void evaluate_grid_point(Context *ctx, bool is_surface, int64_t i, int64_t j)
{
    const EvaluatorGrid *grid = &ctx->legacy->evaluators.grids[is_surface];
    gl_EvalCoord(ctx, 1U + is_surface, grid_coordinate(grid, 0, i), grid_coordinate(grid, 1, j));
}

void gl_EvalPoint1(Context *ctx, GLint i)
{
    evaluate_grid_point(ctx, false, i, 0);
}

void gl_EvalPoint2(Context *ctx, GLint i, GLint j)
{
    evaluate_grid_point(ctx, true, i, j);
}

/* One primitive through a block of the grid, by columns. */
static void draw_block(Context *ctx, GLenum mode, bool is_surface, int64_t i1, int64_t i2, int64_t j1,
                       int64_t j2)
{
    gl_Begin(ctx, mode);
    if (!immediate_is_open(ctx))
        return;
    for (int64_t i = i1; i <= i2; i++)
        for (int64_t j = j1; j <= j2; j++)
            evaluate_grid_point(ctx, is_surface, i, j);
    gl_End(ctx);
}

void gl_EvalMesh1(Context *ctx, GLenum mode, GLint i1, GLint i2)
{
    REQUIRE(mode == GL_POINT || mode == GL_LINE, GL_INVALID_ENUM, "mode is %s, not GL_POINT or GL_LINE",
            enum_name(mode));
    if (vertex_target(ctx, false) != NO_TARGET)
        draw_block(ctx, mode == GL_POINT ? GL_POINTS : GL_LINE_STRIP, false, i1, i2, 0, 0);
}

void gl_EvalMesh2(Context *ctx, GLenum mode, GLint i1, GLint i2, GLint j1, GLint j2)
{
    REQUIRE(mode == GL_POINT || mode == GL_LINE || mode == GL_FILL, GL_INVALID_ENUM,
            "mode is %s, not GL_POINT, GL_LINE or GL_FILL", enum_name(mode));
    if (vertex_target(ctx, true) == NO_TARGET)
        return;
    bool fills = mode == GL_FILL;
    GLenum primitive = fills ? GL_QUAD_STRIP : mode == GL_LINE ? GL_LINE_STRIP : GL_POINTS;
    for (int64_t j = j1; j + fills <= j2; j++)
        draw_block(ctx, primitive, true, i1, i2, j, j + fills);
    for (int64_t i = i1; mode == GL_LINE && i <= i2; i++)
        draw_block(ctx, primitive, true, i, i, j1, j2);
}
