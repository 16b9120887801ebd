/* What the tessellator makes of each domain and spacing, and what the two stages around it see. */
#include <math.h>
#include <stdio.h>

#include "stages.h"

enum { MOST_VERTICES = 3 * 2 * 66 * 66 };

static const char empty_vertex[] = "#version 400\nvoid main() {}";
static const char *const spacings[] = {"equal_spacing", "fractional_even_spacing", "fractional_odd_spacing"};

typedef struct Point {
    float u, v, w;
} Point;

static Point points[MOST_VERTICES];

static void use_layout(const char *domain, const char *spacing, const char *more)
{
    char source[256];
    (void)snprintf(source, sizeof source,
                   "#version 400\nlayout(%s, %s, %s) in; out vec3 at; void main() { at = gl_TessCoord; }",
                   domain, spacing, more);
    build_stages((Stages){empty_vertex, .evaluation = source, .recorded = (const char *[]){"at", NULL}});
    make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof points);
    glPatchParameteri(GL_PATCH_VERTICES, 1);
    glEnable(GL_RASTERIZER_DISCARD);
}

/* Records one patch in `points`, and gives the count of its primitives. */
static unsigned tessellate(GLenum primitive, const float outer[4], const float inner[2])
{
    glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, outer);
    glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL, inner);
    GLuint query = begin_count(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, 0);
    glBeginTransformFeedback(primitive);
    glDrawArrays(GL_PATCHES, 0, 1);
    glEndTransformFeedback();
    read_buffer((GLuint)get_integer(GL_TRANSFORM_FEEDBACK_BUFFER_BINDING), points, sizeof points);
    return end_count(GL_TRANSFORM_FEEDBACK_PRIMITIVES_WRITTEN, 0, query);
}

static int segments(unsigned spacing, float level)
{
    int whole = (int)ceilf(fminf(fmaxf(level, spacing == 1 ? 2 : 1), spacing == 2 ? 63 : 64));
    return spacing && whole % 2 != (spacing == 2) ? whole + 1 : whole;
}

/* Fractions stay clear of whole numbers, where a short segment may have no length. */
static float random_level(void)
{
    static unsigned short seed[3] = {4, 5, 6};
    long whole = nrand48(seed) % (nrand48(seed) % 8 ? 9 : 70);
    return (float)whole + (float)(1 + nrand48(seed) % 4) / 4;
}

/* At a level of 1, a fractional spacing may put inner points on the edge. */
static float random_inner_level(void)
{
    return 1 + random_level();
}

static bool is_same(Point a, Point b)
{
    return a.u == b.u && a.v == b.v;
}

/* The outer level that a point's edge has, as a bit; a corner has two. */
static unsigned edges_of(Point point, bool is_quad)
{
    if (is_quad)
        return (point.u == 0) | (point.v == 0) << 1 | (point.u == 1) << 2 | (point.v == 1) << 3;
    return (point.u == 0) | (point.v == 0) << 1 | (point.w == 0) << 2;
}

static int compare_edges(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(Point[2]));
}

/* Each side of a triangle lies on the domain's edge, or has a twin that runs the other way. */
static void check_joins(unsigned triangles, bool is_quad, int on_edges[4])
{
    static Point sides[MOST_VERTICES][2];
    for (unsigned i = 0; i < 3 * triangles; i++) {
        sides[i][0] = points[i];
        sides[i][1] = points[i - i % 3 + (i + 1) % 3];
    }
    qsort(sides, 3 * (size_t)triangles, sizeof *sides, compare_edges);
    for (unsigned i = 0; i < 3 * triangles; i++) {
        unsigned edge = edges_of(sides[i][0], is_quad) & edges_of(sides[i][1], is_quad);
        if (is_same(sides[i][0], sides[i][1]))
            continue;
        if (edge)
            on_edges[__builtin_ctz(edge)]++;
        else
            assert_non_null(bsearch((Point[]){sides[i][1], sides[i][0]}, sides, 3 * (size_t)triangles,
                                    sizeof *sides, compare_edges));
    }
}

static void check_cover(bool is_quad, unsigned spacing, double winding)
{
    float outer[4] = {random_level(), random_level(), random_level(), random_level()};
    unsigned triangles =
        tessellate(GL_TRIANGLES, outer, (float[]){random_inner_level(), random_inner_level()});
    double area = 0;
    for (const Point *p = points; p < points + 3 * (size_t)triangles; p += 3) {
        double twice =
            winding * ((double)(p[1].u - p->u) * (p[2].v - p->v) - (double)(p[2].u - p->u) * (p[1].v - p->v));
        assert_true(twice > -1e-6);
        assert_true(is_quad || fabsf(p->u + p->v + p->w - 1) < 1e-6F);
        area += twice / 2;
    }
    assert_float_equal(area, (is_quad ? 1 : 0.5), 1e-4);

    int on_edges[4] = {0};
    check_joins(triangles, is_quad, on_edges);
    for (unsigned i = 0; i < 3U + is_quad; i++)
        assert_int_equal(on_edges[i], segments(spacing, outer[i]));
}

static void triangles_cover_their_domain_once_without_cracks(void **state)
{
    for (unsigned kind = 0; kind < 4 * COUNT(spacings); kind++) {
        use_layout(kind & 1 ? "quads" : "triangles", spacings[kind / 4], kind & 2 ? "cw" : "ccw");
        for (unsigned turn = 0; turn < 12; turn++)
            check_cover(kind & 1, kind / 4, kind & 2 ? -1 : 1);
    }
}

static bool has_edge_point(unsigned count, unsigned edge, float place)
{
    for (unsigned i = 0; i < count; i++)
        if (edges_of(points[i], true) >> edge & 1 && (edge % 2 ? points[i].u : points[i].v) == place)
            return true;
    return false;
}

/* So two patches that share an edge agree on it, whichever way round each has it. */
static void an_edge_is_symmetric_and_depends_only_on_its_level(void **state)
{
    for (unsigned turn = 0; turn < 8 * COUNT(spacings); turn++) {
        float level = random_level(), places[65];
        unsigned found = 0;
        use_layout("triangles", spacings[turn / 8], "point_mode");
        unsigned count = tessellate(GL_POINTS, (float[]){level, 3, 5, 1}, (float[]){random_inner_level(), 1});
        for (unsigned i = 0; i < count && found < COUNT(places); i++)
            if (points[i].u == 0)
                places[found++] = points[i].v;
        assert_int_equal(found, segments(turn / 8, level) + 1);

        use_layout("quads", spacings[turn / 8], "point_mode");
        count = tessellate(GL_POINTS, (float[]){2, level, level, 7}, (float[]){random_inner_level(), 4});
        for (unsigned i = 0; i < found; i++)
            assert_true(has_edge_point(count, 1, places[i]) && has_edge_point(count, 2, 1 - places[i]));
    }
}

static void isolines_are_evenly_spaced_and_stop_short_of_one(void **state)
{
    for (unsigned spacing = 0; spacing < COUNT(spacings); spacing++) {
        use_layout("isolines", spacings[spacing], "ccw");
        unsigned lines = tessellate(GL_LINES, (float[]){3.5F, 3.5F, 0, 0}, (float[2]){0});
        assert_int_equal(lines, 4 * segments(spacing, 3.5F));
        float lengths[4] = {0};
        for (const Point *p = points; p < points + 2 * (size_t)lines; p += 2) {
            assert_true(p->v == p[1].v && fmodf(p->v, 0.25F) == 0 && p->v < 1);
            lengths[(int)(4 * p->v)] += fabsf(p[1].u - p->u);
        }
        for (unsigned i = 0; i < 4; i++)
            assert_float_equal(lengths[i], 1, 1e-5);
    }
}

static void levels_of_one_give_the_domain_and_an_outer_zero_gives_nothing(void **state)
{
    const float ones[4] = {1, 1, 1, 1};
    use_layout("quads", spacings[0], "ccw");
    assert_int_equal(tessellate(GL_TRIANGLES, ones, ones), 2);
    assert_int_equal(tessellate(GL_TRIANGLES, (float[]){1, 1, 1, 0}, ones), 0);
    assert_int_equal(tessellate(GL_TRIANGLES, (float[]){NAN, 1, 1, 1}, ones), 0);
    use_layout("triangles", spacings[0], "ccw");
    assert_int_equal(tessellate(GL_TRIANGLES, (float[]){1, 1, 1, 0}, (float[]){-5, 9}), 1);
    assert_int_equal(tessellate(GL_TRIANGLES, (float[]){2, 1, 1, 1}, ones), 4);
}

static void control_invocations_see_each_other_after_a_barrier(void **state)
{
    enum { PATCHES = 40 };
    build_stages((Stages){
        .vertex = "#version 400\nout int number; void main() { number = gl_VertexID; }",
        .control =
            "#version 400\nlayout(vertices = 11) out; in int number[]; out int own[]; patch out int sum;\n"
            "void main() {\n"
            "    own[gl_InvocationID] = number[gl_InvocationID % gl_PatchVerticesIn] + gl_InvocationID;\n"
            "    barrier();\n"
            "    if (gl_InvocationID == 0) {\n"
            "        sum = own[9] + own[10];\n"
            "        gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = 1;\n"
            "    }\n"
            "}",
        .evaluation = "#version 400\nlayout(isolines) in; in int own[]; patch in int sum; out ivec4 seen;\n"
                      "void main() { seen = ivec4(sum, own[2], gl_PatchVerticesIn, gl_PrimitiveID); }",
        .recorded = (const char *[]){"seen", NULL},
    });
    GLint seen[PATCHES][2][4];
    GLuint buffer = make_indexed_buffer(GL_TRANSFORM_FEEDBACK_BUFFER, 0, sizeof seen);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_LINES);
    glDrawArrays(GL_PATCHES, 0, 3 * PATCHES + 2);
    glEndTransformFeedback();
    read_buffer(buffer, seen, sizeof seen);
    for (int i = 0; i < PATCHES; i++)
        assert_ints(seen[i][1], 6 * i + 20, 3 * i + 4, 11, i);
}

static void a_tessellated_quad_blends_each_pixel_once(void **state)
{
    build_stages((Stages){
        .vertex = empty_vertex,
        .evaluation = "#version 400\nlayout(quads, fractional_odd_spacing) in;\n"
                      "void main() { gl_Position = vec4(gl_TessCoord.xy * 2 - 1, 0, 1); }",
        .fragment = "#version 400\nout vec4 colour; void main() { colour = vec4(.2); }",
    });
    glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, (float[]){1, 7.3F, 64, 20.1F});
    glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL, (float[]){13.7F, 30.2F});
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    glDrawArrays(GL_PATCHES, 0, 3);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 51, 51, 51, 51);
}

static void the_finest_patches_can_be_drawn_as_points_with_an_offset(void **state)
{
    enum { PATCHES = 32, CORNERS = 3 * 2 * 64 * 64 };
    build_stages((Stages){
        .vertex = empty_vertex,
        .evaluation = "#version 400\nlayout(quads) in; out vec4 parts[8];\n"
                      "void main() {\n"
                      "    gl_Position = vec4(gl_TessCoord.xy - .5, 0, 1);\n"
                      "    for (int i = 0; i < 8; i++) parts[i] = gl_Position;\n"
                      "}",
        .fragment = "#version 400\nin vec4 parts[8]; out vec4 colour;\n"
                    "void main() { colour = parts[int(gl_FragCoord.x) % 8]; }",
    });
    glPatchParameterfv(GL_PATCH_DEFAULT_OUTER_LEVEL, (float[]){64, 64, 64, 64});
    glPatchParameterfv(GL_PATCH_DEFAULT_INNER_LEVEL, (float[]){64, 64});
    glPolygonMode(GL_FRONT_AND_BACK, GL_POINT);
    glEnable(GL_POLYGON_OFFSET_POINT);
    GLuint query = begin_count(GL_SAMPLES_PASSED, 0);
    glDrawArrays(GL_PATCHES, 0, 3 * PATCHES);
    assert_int_equal(end_count(GL_SAMPLES_PASSED, 0, query), PATCHES * CORNERS);
}

static void patches_need_an_evaluation_shader(void **state)
{
    const char *vertex = GLSL(400, void main() { gl_Position = vec4(0); });
    const char *control = GLSL(400, layout(vertices = 3) out; void main() { gl_TessLevelOuter[0] = 1; });
    build_stages((Stages){vertex});
    glDrawArrays(GL_PATCHES, 0, 3);
    assert_gl_error(GL_INVALID_OPERATION);

    build_stages((Stages){vertex, control});
    glDrawArrays(GL_PATCHES, 0, 3);
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(triangles_cover_their_domain_once_without_cracks),
        API_TEST(an_edge_is_symmetric_and_depends_only_on_its_level),
        API_TEST(isolines_are_evenly_spaced_and_stop_short_of_one),
        API_TEST(levels_of_one_give_the_domain_and_an_outer_zero_gives_nothing),
        API_TEST(control_invocations_see_each_other_after_a_barrier),
        API_TEST(a_tessellated_quad_blends_each_pixel_once),
        API_TEST(the_finest_patches_can_be_drawn_as_points_with_an_offset),
        API_TEST(patches_need_an_evaluation_shader),
    };
    return RUN_API_TESTS(tests);
}
