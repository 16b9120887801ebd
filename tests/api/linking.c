/* The rules of linking: what must match, what must fit, and where attributes and outputs go. */
#include <stdio.h>

#include "programs.h"

#define VERTEX(declarations, body) \
    "#version 330\n" declarations "\nvoid main() { gl_Position = vec4(0); " body " }"
#define GEOMETRY(declarations, body) \
    "#version 330\nlayout(points) in;\n" declarations "\nvoid main() { " body " EmitVertex(); }"
#define FRAGMENT(declarations, value) \
    "#version 330\nout vec4 colour;\n" declarations "\nvoid main() { colour = vec4(" value "); }"
#define ONE_POINT "layout(points, max_vertices = 1) out; "

typedef struct BadProgram {
    const char *log, *vertex, *fragment, *geometry;
} BadProgram;

static void assert_all_fail(const BadProgram *programs, size_t count)
{
    for (const BadProgram *bad = programs; bad < programs + count; bad++)
        assert_link_fails(assemble(bad->vertex, bad->geometry, bad->fragment), bad->log);
}

static void stages_must_be_complete(void **state)
{
    static const BadProgram programs[] = {
        {"no shaders"},
        {"no vertex shader", NULL, FRAGMENT("", "0"), GEOMETRY(ONE_POINT, "")},
        {"gl_Position", "#version 120\nvoid main() {}"},
    };
    assert_all_fail(programs, COUNT(programs));

    GLuint program = assemble(VERTEX("", ""), NULL, NULL);
    glAttachShader(program, glCreateShader(GL_FRAGMENT_SHADER));
    assert_link_fails(program, "not been compiled");
}

static void varyings_must_match(void **state)
{
    static const BadProgram programs[] = {
        {"not an output", VERTEX("", ""), FRAGMENT("in float v;", "v")},
        {"not an output", VERTEX("out float v;", "v = 1;"), FRAGMENT("in float v;", "v"),
         GEOMETRY(ONE_POINT, "")},
        {"vec3", VERTEX("out vec3 v;", "v = vec3(1);"), FRAGMENT("in vec4 v;", "v")},
        {"float[3]", VERTEX("out float v[2];", "v[0] = 1;"), FRAGMENT("in float v[3];", "v[0]")},
        {"interpolation", VERTEX("flat out float v;", "v = 1;"), FRAGMENT("in float v;", "v")},
        {"invariance", VERTEX("invariant out float v;", "v = 1;"), FRAGMENT("in float v;", "v")},
        {"members", VERTEX("out B { float a, b; };", "a = 1;"), FRAGMENT("in B { float b, a; };", "a")},
        {"interpolation", VERTEX("out B { flat float a; };", "a = 1;"), FRAGMENT("in B { float a; };", "a")},
        {"gl_PerVertex", VERTEX("out gl_PerVertex { vec4 gl_Position; };", ""), NULL,
         GEOMETRY(ONE_POINT, "gl_Position = gl_in[0].gl_Position;")},
        {"does not write", "varying vec4 v; void main() { gl_Position = vec4(0); }",
         "varying vec4 v; void main() { gl_FragColor = v; }"},
    };
    assert_all_fail(programs, COUNT(programs));
}

static void uniforms_must_match(void **state)
{
    static const BadProgram programs[] = {
        {"'u'", VERTEX("uniform int u;", "gl_Position.x = u;"), FRAGMENT("uniform float u;", "u")},
        {"initialisers", VERTEX("uniform int u = 1;", "gl_Position.x = u;"),
         FRAGMENT("uniform int u = 2;", "u")},
        {"same block", VERTEX("uniform B { float u; };", "gl_Position.x = u;"),
         FRAGMENT("uniform float u;", "u")},
        {"members", VERTEX("uniform B { float a; };", ""), FRAGMENT("uniform B { float b; };", "b")},
        {"array size", VERTEX("uniform B { float a; } b[2];", ""),
         FRAGMENT("uniform B { float a; } b[3];", "0")},
        {"packing", VERTEX("layout(std140) uniform B { float a; };", ""),
         FRAGMENT("uniform B { float a; };", "a")},
        {"matrix", VERTEX("layout(row_major) uniform B { mat2 m; };", ""),
         FRAGMENT("uniform B { mat2 m; };", "m")},
    };
    assert_all_fail(programs, COUNT(programs));
}

static void what_is_active_must_fit(void **state)
{
    static const BadProgram programs[] = {
        {"no room", VERTEX("in mat4 a[4]; in vec4 b;", "gl_Position = a[3] * b;")},
        {"reaches location", VERTEX("layout(location = 14) in mat3 a;", "gl_Position.xyz = a[2];")},
        {"components", VERTEX("uniform vec4 u[5000];", "gl_Position = u[gl_VertexID];")},
        {"bytes", VERTEX("uniform B { vec4 u[4097]; };", "gl_Position = u[gl_VertexID];")},
        {"uniform blocks", VERTEX("uniform B { vec4 u; } b[16];", "gl_Position = b[15].u;")},
        {"components", VERTEX("out vec4 a[20], b[20]; uniform vec4 u[20];", "a = u; b = u;"),
         FRAGMENT("in vec4 a[20], b[20]; uniform int i;", "a[i] + b[i]")},
        {"overlaps", VERTEX("", ""),
         "#version 330\n"
         "layout(location = 0) out vec4 a[2];\n"
         "layout(location = 1) out vec4 b;\n"
         "void main() { a[0] = a[1] = b = vec4(1); }\n"},
        {"index 1", VERTEX("", ""),
         "#version 330\n"
         "layout(location = 0, index = 1) out vec4 a;\n"
         "layout(location = 1) out vec4 b;\n"
         "void main() { a = b = vec4(1); }\n"},
        {"in all", VERTEX("", ""), FRAGMENT("in vec4 v;", "v"),
         GEOMETRY("layout(points, max_vertices = 1000) out; out vec4 v;",
                  "gl_Position = v = vec4(gl_PrimitiveIDIn);")},
    };
    /* Another driver may have other limits. */
    if (!running_on_smalti())
        skip();
    assert_all_fail(programs, COUNT(programs));
}

static void what_is_unused_need_not_fit_or_be_written(void **state)
{
    build_program(VERTEX("in mat4 a[8]; uniform vec4 u[5000]; out vec4 v[30], w[30];", ""),
                  FRAGMENT("in vec4 absent;", "1"));
}

static GLuint assemble_with_samplers(int count)
{
    char source[2048];
    int length =
        snprintf(source, sizeof source,
                 "#version 330\nuniform sampler1D s[%d]; out vec4 c; void main() { c = vec4(0)", count);
    for (int i = 0; i < count; i++)
        length += snprintf(source + length, sizeof source - (size_t)length, " + texture(s[%d], 0.)", i);
    snprintf(source + length, sizeof source - (size_t)length, "; }");
    return assemble(VERTEX("", ""), NULL, source);
}

static void samplers_are_limited(void **state)
{
    GLint limit = get_integer(GL_MAX_TEXTURE_IMAGE_UNITS);
    link_program(assemble_with_samplers(limit));
    assert_link_fails(assemble_with_samplers(limit + 1), "samplers");
}

static void a_stage_may_have_several_shaders(void **state)
{
    GLuint program = assemble(FULL_SCREEN "void main() { gl_Position = corner(); }\n", NULL,
                              "#version 330\n"
                              "uniform float u[]; float total; void add(float x);\n"
                              "out vec4 colour;\n"
                              "void main() { total = u[0]; add(2); colour = vec4(total); }\n");
    assert_link_fails(program, "add");
    attach_source(program, GL_FRAGMENT_SHADER,
                  "#version 150\n"
                  "uniform float u[]; float total;\n"
                  "void add(float x) { total += x * u[2]; }\n");
    link_program(program);
    glUseProgram(program);
    glUniform1fv(glGetUniformLocation(program, "u"), 3, (float[]){1, 10, 100});
    assert_draws(201, 201, 201, 201);
}

static void an_unsized_uniform_takes_the_larger_size_of_two_stages(void **state)
{
    GLuint program = build_program(FULL_SCREEN "uniform float u[]; flat out float v;\n"
                                               "void main() { gl_Position = corner(); v = u[0]; }\n",
                                   FRAGMENT("uniform float u[]; flat in float v;", "v, u[3], 0, 0"));
    glUniform1fv(glGetUniformLocation(program, "u"), 4, (float[]){1, 2, 3, 4});
    assert_draws(1, 4, 0, 0);
}

static void attributes_go_where_they_are_bound(void **state)
{
    GLuint program =
        assemble(FULL_SCREEN "layout(location = 2) in float laid_out; in float bound, anywhere;\n"
                             "in mat3 wide; flat out vec4 v;\n"
                             "void main() {\n"
                             "    gl_Position = corner();\n"
                             "    v = vec4(laid_out, bound, anywhere, wide[2].y);\n"
                             "}\n",
                 NULL, FRAGMENT("flat in vec4 v;", "v"));
    glBindAttribLocation(program, 9, "laid_out");
    glBindAttribLocation(program, 1, "bound");
    glBindAttribLocation(program, 5, "bound");
    glBindAttribLocation(program, 0, "absent");
    link_program(program);
    glBindAttribLocation(program, 6, "bound");
    assert_int_equal(glGetAttribLocation(program, "laid_out"), 2);
    assert_int_equal(glGetAttribLocation(program, "bound"), 5);

    for (GLuint i = 0; i < 16; i++)
        glVertexAttrib2f(i, (float)i, (float)(100 + i));
    glUseProgram(program);
    assert_draws(2, 5, (float)glGetAttribLocation(program, "anywhere"),
                 (float)(102 + glGetAttribLocation(program, "wide")));

    glBindAttribLocation(program, 0, "gl_Vertex");
    assert_gl_error(GL_INVALID_OPERATION);
    glBindAttribLocation(program, (GLuint)get_integer(GL_MAX_VERTEX_ATTRIBS), "bound");
    assert_gl_error(GL_INVALID_VALUE);
}

static void attributes_may_share_a_location(void **state)
{
    build_program(FULL_SCREEN "layout(location = 1) in vec4 a; layout(location = 1) in vec2 b;\n"
                              "uniform bool first; flat out vec4 v;\n"
                              "void main() { gl_Position = corner(); v = first ? a : b.yxyx; }\n",
                  FRAGMENT("flat in vec4 v;", "v"));
    glVertexAttrib4f(1, 1, 2, 3, 4);
    assert_draws(2, 1, 2, 1);
}

static void outputs_go_where_they_are_bound(void **state)
{
    GLuint program = assemble(FULL_SCREEN "void main() { gl_Position = corner(); }\n", NULL,
                              "#version 330\n"
                              "out vec4 a, b;\n"
                              "void main() { a = vec4(1, 2, 3, 4); b = vec4(0.5); }\n");
    glBindFragDataLocation(program, 3, "a");
    link_program(program);
    assert_int_equal(glGetFragDataLocation(program, "a"), 3);
    assert_int_equal(glGetFragDataLocation(program, "b"), 0);
    assert_int_equal(glGetFragDataIndex(program, "a"), 0);
    assert_int_equal(glGetFragDataIndex(program, "absent"), -1);
    glUseProgram(program);
    assert_draws(0.5F, 0.5F, 0.5F, 0.5F);

    glBindFragDataLocation(program, 0, "a");
    glBindFragDataLocationIndexed(program, 0, 1, "b");
    link_program(program);
    assert_int_equal(glGetFragDataIndex(program, "b"), 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC1_COLOR, GL_ZERO);
    assert_draws(0.5F, 1, 1.5F, 2);

    glBindFragDataLocationIndexed(program, 0, 2, "b");
    assert_gl_error(GL_INVALID_VALUE);
    glBindFragDataLocationIndexed(program, (GLuint)get_integer(GL_MAX_DUAL_SOURCE_DRAW_BUFFERS), 1, "b");
    assert_gl_error(GL_INVALID_VALUE);
}

static void stages_agree_on_the_size_of_clip_distances(void **state)
{
    (void)state;
    const char *vertex = GLSL(330, out float gl_ClipDistance[2]; void main() { gl_ClipDistance[0] = 1.0; });
    link_program(assemble(vertex, NULL, GLSL(330, in float gl_ClipDistance[2]; void main() {})));
    link_program(assemble(vertex, NULL, GLSL(330, out float c; void main() { c = gl_ClipDistance[0]; })));
    assert_link_fails(
        assemble(vertex, NULL, GLSL(330, in float gl_ClipDistance[3]; void main() {})), "differ in size");
    assert_link_fails(assemble(vertex, NULL, GLSL(330, out float c; void main() { c = gl_ClipDistance[2]; })),
                               "differ in size");
}

static void a_patch_has_a_limit_on_all_its_outputs(void **state)
{
    (void)state;
    const char *strings[] = {
        "#version 410\nlayout(vertices = 32) out; out B { vec4 a[32]; } b[]; patch out float f;"
        "void main() { for (int i = 0; i < 32; i++) b[gl_InvocationID].a[i] = vec4(i); gl_TessLevelInner[0] "
        "= 1;",
        "}", "f = 1; }"};
    assert_int_equal(get_integer(GL_MAX_TESS_CONTROL_TOTAL_OUTPUT_COMPONENTS), 32 * 32 * 4);
    GLuint program = glCreateProgram(), shader = glCreateShader(GL_TESS_CONTROL_SHADER);
    glAttachShader(program, shader);
    glProgramParameteri(program, GL_PROGRAM_SEPARABLE, GL_TRUE);
    glShaderSource(shader, 2, strings, NULL);
    glCompileShader(shader);
    link_program(program);

    strings[1] = strings[2];
    glShaderSource(shader, 2, strings, NULL);
    glCompileShader(shader);
    assert_link_fails(program, "4097 output components in all its patch");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(stages_agree_on_the_size_of_clip_distances),
        API_TEST(a_patch_has_a_limit_on_all_its_outputs),
        API_TEST(stages_must_be_complete),
        API_TEST(varyings_must_match),
        API_TEST(uniforms_must_match),
        API_TEST(what_is_active_must_fit),
        API_TEST(what_is_unused_need_not_fit_or_be_written),
        API_TEST(samplers_are_limited),
        API_TEST(a_stage_may_have_several_shaders),
        API_TEST(an_unsized_uniform_takes_the_larger_size_of_two_stages),
        API_TEST(attributes_go_where_they_are_bound),
        API_TEST(attributes_may_share_a_location),
        API_TEST(outputs_go_where_they_are_bound),
    };
    return RUN_API_TESTS(tests);
}
