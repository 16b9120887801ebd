/* The control points of evaluators, and their grids. */
#include <stdlib.h>

#include "gl/context.h"
#include "gl/legacy/state.h"

static const struct {
    unsigned components;
    GLfloat initial[4];
} targets[MAP_TARGETS] = {
    {4, {1, 1, 1, 1}}, /* colour */
    {1, {1}},          /* index */
    {3, {0, 0, 1}},    /* normal */
    {1},               /* texture coordinates */
    {2},
    {3},
    {4, {0, 0, 0, 1}},
    {3}, /* vertices */
    {4, {0, 0, 0, 1}},
};

unsigned evaluator_components(unsigned target)
{
    return targets[target].components;
}

const GLfloat *evaluator_points(const EvaluatorMap *map, unsigned target)
{
    return map->points ? map->points : targets[target].initial;
}

void evaluators_init(Evaluators *evaluators)
{
    for (int kind = 0; kind < 2; kind++) {
        evaluators->grids[kind] = (EvaluatorGrid){{1, 1}, {{0, 1}, {0, 1}}};
        for (int target = 0; target < MAP_TARGETS; target++)
            evaluators->maps[kind][target] = (EvaluatorMap){{1, 1}, {{0, 1}, {0, 1}}};
    }
}

void evaluators_free(Evaluators *evaluators)
{
    for (int kind = 0; kind < 2; kind++)
        for (int target = 0; target < MAP_TARGETS; target++)
            free(evaluators->maps[kind][target].points);
}

/* The arguments of glMap1 and glMap2. */
typedef struct MapSource {
    bool is_surface, has_doubles;
    EvaluatorMap shape;
    GLint strides[2];
    const void *points;
} MapSource;

static void define_map(Context *ctx, GLenum name, MapSource source)
{
    unsigned target = name - (source.is_surface ? GL_MAP2_COLOR_4 : GL_MAP1_COLOR_4);
    REQUIRE(target < MAP_TARGETS, GL_INVALID_ENUM, "target %s is not a map of this kind", enum_name(name));
    GLint components = (GLint)targets[target].components;
    EvaluatorMap map = source.shape;
    for (int axis = 0; axis <= source.is_surface; axis++) {
        REQUIRE(map.domains[axis][0] != map.domains[axis][1], GL_INVALID_VALUE,
                "the domain's ends are the same");
        REQUIRE(map.orders[axis] >= 1 && map.orders[axis] <= MAX_MAP_ORDER, GL_INVALID_VALUE,
                "order %d is not from 1 to %d", map.orders[axis], MAX_MAP_ORDER);
        REQUIRE(source.strides[axis] >= components, GL_INVALID_VALUE,
                "stride %d is below a point's %d values", source.strides[axis], components);
    }
    REQUIRE(source.points, GL_INVALID_VALUE, "points is NULL");
    REQUIRE(ctx->textures.active_unit == 0, GL_INVALID_OPERATION,
            "the active texture unit is not GL_TEXTURE0");

    GLint count = map.orders[0] * map.orders[1] * components;
    map.points = malloc((size_t)count * sizeof *map.points);
    REQUIRE_MEMORY(map.points);
    for (GLint i = 0; i < count; i++) {
        ptrdiff_t u = i / components / map.orders[1], v = i / components % map.orders[1];
        ptrdiff_t at = u * source.strides[0] + v * source.strides[1] + i % components;
        map.points[i] = source.has_doubles ? (GLfloat)((const GLdouble *)source.points)[at]
                                           : ((const GLfloat *)source.points)[at];
    }
    EvaluatorMap *stored = &ctx->legacy->evaluators.maps[source.is_surface][target];
    free(stored->points);
    *stored = map;
}

static void get_map(Context *ctx, GLenum name, GLenum query, GLenum type, GLsizei size, void *data)
{
    bool is_surface = name >= GL_MAP2_COLOR_4;
    unsigned target = name - (is_surface ? GL_MAP2_COLOR_4 : GL_MAP1_COLOR_4), axes = 1 + is_surface;
    REQUIRE(target < MAP_TARGETS, GL_INVALID_ENUM, "target %s is not a map", enum_name(name));
    REQUIRE(query == GL_COEFF || query == GL_ORDER || query == GL_DOMAIN, GL_INVALID_ENUM,
            "query is %s, not GL_COEFF, GL_ORDER or GL_DOMAIN", enum_name(query));
    const EvaluatorMap *map = &ctx->legacy->evaluators.maps[is_surface][target];
    unsigned count = (unsigned)(map->orders[0] * map->orders[1]) * targets[target].components;
    size_t needed = (query == GL_COEFF   ? count
                     : query == GL_ORDER ? axes
                                         : 2 * axes) *
                    (size_t)(type == GL_DOUBLE ? 8 : 4);
    REQUIRE(size >= 0 && needed <= (size_t)size, GL_INVALID_OPERATION, "bufSize %d is less than %zu", size,
            needed);
    if (query == GL_COEFF)
        state_value_convert(VALUE_FLOAT, evaluator_points(map, target), count, type, data);
    else if (query == GL_ORDER)
        state_value_convert(VALUE_INT, map->orders, axes, type, data);
    else
        state_value_convert(VALUE_FLOAT, map->domains, 2 * axes, type, data);
}

static void define_grid(Context *ctx, bool is_surface, EvaluatorGrid grid)
{
    REQUIRE(grid.segments[0] > 0 && grid.segments[1] > 0, GL_INVALID_VALUE,
            "a count of segments is not positive");
    ctx->legacy->evaluators.grids[is_surface] = grid;
}

/* clang-format off */
#define MAP_COMMANDS(suffix, Type, TYPE) \
    void gl_Map1##suffix(Context *ctx, GLenum target, Type u1, Type u2, GLint stride, GLint order, \
                         const Type *points) \
    { \
        EvaluatorMap shape = {{order, 1}, {{u1, u2}, {0, 1}}}; \
        define_map(ctx, target, (MapSource){false, (TYPE) == GL_DOUBLE, shape, {stride}, points}); \
    } \
    void gl_Map2##suffix(Context *ctx, GLenum target, Type u1, Type u2, GLint ustride, GLint uorder, Type v1, \
                         Type v2, GLint vstride, GLint vorder, const Type *points) \
    { \
        EvaluatorMap shape = {{uorder, vorder}, {{u1, u2}, {v1, v2}}}; \
        define_map(ctx, target, (MapSource){true, (TYPE) == GL_DOUBLE, shape, {ustride, vstride}, points}); \
    } \
    void gl_GetMap##suffix##v(Context *ctx, GLenum target, GLenum query, Type *v) \
    { \
        get_map(ctx, target, query, TYPE, INT32_MAX, v); \
    } \
    void gl_GetnMap##suffix##v(Context *ctx, GLenum target, GLenum query, GLsizei bufSize, Type *v) \
    { \
        get_map(ctx, target, query, TYPE, bufSize, v); \
    } \
    void gl_MapGrid1##suffix(Context *ctx, GLint un, Type u1, Type u2) \
    { \
        define_grid(ctx, false, (EvaluatorGrid){{un, 1}, {{u1, u2}}}); \
    } \
    void gl_MapGrid2##suffix(Context *ctx, GLint un, Type u1, Type u2, GLint vn, Type v1, Type v2) \
    { \
        define_grid(ctx, true, (EvaluatorGrid){{un, vn}, {{u1, u2}, {v1, v2}}}); \
    }
/* clang-format on */
MAP_COMMANDS(f, GLfloat, GL_FLOAT)
MAP_COMMANDS(d, GLdouble, GL_DOUBLE)

void gl_GetMapiv(Context *ctx, GLenum target, GLenum query, GLint *v)
{
    get_map(ctx, target, query, GL_INT, INT32_MAX, v);
}

void gl_GetnMapiv(Context *ctx, GLenum target, GLenum query, GLsizei bufSize, GLint *v)
{
    get_map(ctx, target, query, GL_INT, bufSize, v);
}
