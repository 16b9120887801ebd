/* Programs in GLSL ES: what links, which separable programs may meet, and what they draw. */
#include "programs.h"

#define ES100(text) "#version 100\nprecision mediump float;\n" text
#define ES300(text) "#version 300 es\nprecision mediump float;\n" text
#define ES320(text) "#version 320 es\nprecision mediump float;\n" text
#define MAIN "void main() {}"
#define BODY(text) "void main() { " text " }"
#define WITH(extension) "#extension GL_" #extension " : require\n"
#define CONTROL ES320("layout(vertices = 1) out;" MAIN)
#define EVALUATION ES320("layout(quads) in;" MAIN)

/* clang-format off */
static void stages_must_agree(void **state)
{
    (void)state;
    static const struct {
        const char *vertex, *fragment;
        const char *cause; /* NULL if they link */
    } rows[] = {
        {ES100(MAIN), ES100(MAIN)},
        {ES100(MAIN), NULL, "no fragment shader"},
        {NULL, ES300(MAIN), "no vertex shader"},
        {ES100(MAIN), ES300(MAIN), "different versions"},
        {ES320(MAIN), ES300(MAIN), "different versions"},
        {ES100("void f() { f(); }" MAIN), ES100(MAIN), "recursive"},

        {ES100("varying highp vec4 v;" MAIN), ES100("varying lowp vec4 v;" BODY("gl_FragColor = v;"))},
        {ES100(MAIN), ES100("varying vec4 v;" BODY("gl_FragColor = v;")), "not an output"},
        {ES100("varying vec3 v;" MAIN), ES100("varying vec4 v;" MAIN), "a different vec4"},
        {ES100("invariant varying vec4 v;" MAIN), ES100("varying vec4 v;" MAIN), "invariance"},
        {ES300("invariant out vec4 v;" MAIN), ES300("in vec4 v;" MAIN)},
        {ES100(MAIN), ES100("invariant gl_FragCoord;" MAIN), "gl_Position is not"},
        {ES100(MAIN), ES100("invariant gl_PointCoord;" MAIN), "gl_PointSize is not"},
        {ES100("invariant gl_Position;" MAIN), ES100("invariant gl_FragCoord;" MAIN)},
        {ES320("flat out vec4 v;" MAIN), ES320("in vec4 v;" MAIN), "interpolation"},
        {ES320("sample out vec4 v;" MAIN), ES320("smooth centroid in vec4 v;" MAIN)},
        {ES320("layout(location = 1) out vec4 v;" MAIN), ES320("in vec4 v; out vec4 c;" BODY("c = v;")), "having a location"},
        {ES320("layout(location = 1) out vec4 v;" MAIN), ES320("layout(location = 1) in vec4 w; out vec4 c;" BODY("c = w;"))},

        {ES100("uniform highp vec4 u;" BODY("gl_Position = u;")), ES100("uniform vec4 u;" BODY("gl_FragColor = u;")), "precision"},
        {ES100("uniform highp vec4 u;" BODY("gl_Position = u;")), ES100("uniform vec4 u;" MAIN)},
        {ES300("uniform int u;" MAIN), ES300("uniform int u;" MAIN), "precision"},
        {ES320("uniform struct S { int i; } s;" BODY("gl_Position.x = float(s.i);")),
         ES320("uniform struct S { int i; } s; out int c;" BODY("c = s.i;")), "precision"},
        {ES320("uniform B { highp float f; };" MAIN), ES320("uniform B { lowp float f; };" MAIN)},
        {ES320("layout(r32f) readonly uniform lowp image2D i;" MAIN), ES320("layout(r32f) uniform lowp image2D i;" MAIN), "memory qualifiers"},

        {ES300("layout(location = 1) in vec4 a; layout(location = 0) in mat2 m;" MAIN), ES300(MAIN), "overlaps"},
        {ES300(MAIN), ES300("out vec4 a; layout(location = 1) out vec4 b;" MAIN), "'a' needs a location"},
        {ES300(MAIN), ES300("layout(location = 0) out vec4 a[2]; layout(location = 1) out vec4 b;" MAIN), "overlaps"},
        {ES300(MAIN), ES300("layout(location = 7) out vec4 a[2];" MAIN), "reaches past"},
    };
    for (size_t i = 0; i < COUNT(rows); i++) {
        GLuint program = assemble(rows[i].vertex, NULL, rows[i].fragment);
        if (rows[i].cause)
            assert_link_fails(program, rows[i].cause);
        else
            link_program(program);
    }
}

static GLuint make_pipeline(const char *vertex, const char *fragment)
{
    GLuint pipeline;
    glGenProgramPipelines(1, &pipeline);
    glBindProgramPipeline(pipeline);
    glUseProgramStages(pipeline, GL_VERTEX_SHADER_BIT, make_separable(GL_VERTEX_SHADER, vertex));
    glUseProgramStages(pipeline, GL_FRAGMENT_SHADER_BIT, make_separable(GL_FRAGMENT_SHADER, fragment));
    return pipeline;
}

static void assert_pipeline_is(GLuint pipeline, bool is_valid)
{
    GLint status = -1;
    glValidateProgramPipeline(pipeline);
    glGetProgramPipelineiv(pipeline, GL_VALIDATE_STATUS, &status);
    assert_int_equal(status, is_valid);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_gl_error(is_valid ? GL_NO_ERROR : GL_INVALID_OPERATION);
}

static void separable_programs_must_match_exactly(void **state)
{
    (void)state;
    static const struct {
        const char *vertex, *fragment;
        bool is_valid;
    } rows[] = {
        {ES320("out vec4 v;" MAIN), ES320("centroid in vec4 v;" MAIN), true},
        {ES320("layout(location = 2) out vec4 v;" MAIN), ES320("layout(location = 2) in vec4 w;" MAIN), true},
        {ES320("out B { vec2 a; flat lowp int b; } x;" MAIN), ES320("in B { vec2 a; flat lowp int b; };" MAIN), true},
        {ES320("out vec4 v;" MAIN), ES320(MAIN)},
        {ES320(MAIN), ES320("in vec4 v;" MAIN)},
        {ES320("out vec4 v;" MAIN), ES320("in vec3 v;" MAIN)},
        {ES320("out vec4 v;" MAIN), ES320("in highp vec4 v;" MAIN)},
        {ES320("out vec4 v;" MAIN), ES320("flat in vec4 v;" MAIN)},
        {ES320("layout(location = 2) out vec4 v;" MAIN), ES320("in vec4 v;" MAIN)},
        {ES320("out B { vec2 a; };" MAIN), ES320("in B { lowp vec2 a; };" MAIN)},
        {ES320("out B { vec2 a; };" MAIN), ES320("in B { vec2 b; };" MAIN)},
    };
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_pipeline_is(make_pipeline(rows[i].vertex, rows[i].fragment), rows[i].is_valid);
}
/* clang-format on */

static void tessellation_needs_both_stages(void **state)
{
    (void)state;
    GLuint program = assemble(ES320(MAIN), NULL, ES320(MAIN));
    attach_source(program, GL_TESS_EVALUATION_SHADER, EVALUATION);
    assert_link_fails(program, "no tessellation control shader");
    attach_source(program, GL_TESS_CONTROL_SHADER, CONTROL);
    link_program(program);

    GLuint pipeline = make_pipeline(ES320(MAIN), ES320(MAIN));
    glUseProgramStages(pipeline, GL_TESS_CONTROL_SHADER_BIT, make_separable(GL_TESS_CONTROL_SHADER, CONTROL));
    assert_pipeline_is(pipeline, false);
}

static void a_stage_has_one_shader(void **state)
{
    (void)state;
    GLuint program = assemble(ES300(MAIN), NULL, ES300(MAIN));
    glAttachShader(program, compile_shader(GL_VERTEX_SHADER, ES300("void f() {}")));
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(program_integer(program, GL_ATTACHED_SHADERS), 2);
}

static void feedback_has_no_special_names(void **state)
{
    (void)state;
    GLuint program = assemble(ES300("out float f;" MAIN), NULL, ES300(MAIN));
    glTransformFeedbackVaryings(program, 2, (const char *[]){"gl_SkipComponents1", "f"},
                                GL_INTERLEAVED_ATTRIBS);
    assert_link_fails(program, "is not an output");
}

/* ---- Results ---- */

/* Draws the whole viewport. The vertex shader gives `uv` and `instance`. */
static GLuint draw_version_100(const char *fragment, GLsizei instances)
{
    static const float corners[] = {-1, -1, 3, -1, -1, 3};
    GLuint program = build_program(
        WITH(EXT_draw_instanced) "attribute vec2 corner; varying vec2 uv; varying float instance;" BODY(
            "uv = corner * 0.5 + 0.5; instance = float(gl_InstanceIDEXT); gl_Position = vec4(corner, 0, 1);"),
        fragment);
    GLuint location = (GLuint)glGetAttribLocation(program, "corner");
    glVertexAttribPointer(location, 2, GL_FLOAT, GL_FALSE, 0, corners);
    glEnableVertexAttribArray(location);
    glDrawArraysInstanced(GL_TRIANGLES, 0, 3, instances);
    return program;
}

static void version_100_overloads_and_scopes(void **state)
{
    (void)state;
    draw_version_100(
        "precision lowp float; varying float instance; float abs(int i) { int j = i; float i = float(j); "
        "return i * 0.2; }" BODY("gl_FragColor = vec4(abs(1), abs(-0.4), instance * 0.2, 1);"),
        4);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 51, 102, 153, 255);
}

static void version_100_has_derivatives_and_depth(void **state)
{
    (void)state;
    glClearDepthf(0.4F);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    draw_version_100(WITH(OES_standard_derivatives) WITH(EXT_frag_depth) "varying highp vec2 uv;" BODY(
                         "gl_FragColor = vec4(dFdx(uv) * 16.0, dFdy(uv) * 16.0); gl_FragDepthEXT = uv.x;"),
                     1);
    assert_pixels(0, 0, 6, TEST_SIZE, 255, 0, 0, 255);
    assert_pixels(6, 0, 10, TEST_SIZE, 0, 0, 0, 0);
}

static void bind_new_texture(GLenum target)
{
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_NEAREST_MIPMAP_NEAREST);
    glTexParameteri(target, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
}

static void version_100_samples_through_extensions(void **state)
{
    (void)state;
    bind_new_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, 2, 1, 0, GL_RED, GL_UNSIGNED_BYTE, (uint8_t[]){10, 20});
    glTexImage2D(GL_TEXTURE_2D, 1, GL_R8, 1, 1, 0, GL_RED, GL_UNSIGNED_BYTE, (uint8_t[]){30});
    draw_version_100(WITH(EXT_shader_texture_lod) "uniform sampler2D s;" BODY(
                         "gl_FragColor = vec4(texture2DLodEXT(s, vec2(0.2), 1.0).r, texture2DProjLodEXT(s, "
                         "vec3(1.5, 1, 2), 0.0).r,"
                         "texture2DGradEXT(s, vec2(0.2), vec2(0), vec2(0)).r, texture2DGradEXT(s, vec2(0.2), "
                         "vec2(4), vec2(4)).r);"),
                     1);
    assert_pixel(0, 0, 30, 20, 10, 30);

    bind_new_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT32F, 1, 1, 0, GL_DEPTH_COMPONENT, GL_FLOAT,
                 (float[]){0.5F});
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    draw_version_100(WITH(EXT_shadow_samplers) "uniform sampler2DShadow s;" BODY(
                         "gl_FragColor = vec4(shadow2DEXT(s, vec3(0.4)), shadow2DEXT(s, vec3(0.6)), "
                         "shadow2DProjEXT(s, vec4(0, 0, 0.8, 2)), 1);"),
                     1);
    assert_pixel(0, 0, 255, 0, 255, 255);

    bind_new_texture(GL_TEXTURE_3D);
    glTexImage3D(GL_TEXTURE_3D, 0, GL_RGBA8, 1, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, (uint8_t[]){1, 2, 3, 4});
    draw_version_100(
        WITH(OES_texture_3D) "uniform lowp sampler3D s;" BODY("gl_FragColor = texture3D(s, vec3(0.5));"), 1);
    assert_pixel(0, 0, 1, 2, 3, 4);
}

static void version_100_gives_a_second_colour(void **state)
{
    (void)state;
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC1_COLOR, GL_ZERO);
    draw_version_100(WITH(EXT_blend_func_extended) BODY(
                         "gl_FragColor = vec4(1, 1, 0, 1); gl_SecondaryFragColorEXT = vec4(0.2, 0.4, 1, 1);"),
                     1);
    assert_pixel(0, 0, 51, 102, 0, 255);
    draw_version_100(WITH(EXT_blend_func_extended)
                         BODY("gl_FragData[0] = vec4(0.4); gl_SecondaryFragDataEXT[0] = vec4(0.5);"),
                     1);
    assert_pixel(0, 0, 51, 51, 51, 51);
}

static void every_precision_has_32_bits(void **state)
{
    (void)state;
    build_program(NULL, GLSL(320 es, uniform lowp int zero; out lowp vec4 colour; void main() {
        lowp int i = zero + 0x7fffffff;
        lowp float f = float(zero) + 16777215.0;
        colour = vec4(i >> 30, f - 16777214.0, 0, 1);
    }));
    draw_full_screen();
    assert_pixel(0, 0, 255, 255, 0, 255);
}

static void all_five_stages_draw(void **state)
{
    (void)state;
    GLuint program = assemble(
        ES320("out B { float red; };" BODY("red = 0.2;")),
        ES320("layout(triangles) in; layout(triangle_strip, max_vertices = 3) out; in vec3 colour[]; out "
              "vec3 last;" BODY("for (int i = 0; i < 3; i++) { gl_Position = gl_in[i].gl_Position; last = "
                                "colour[i]; EmitVertex(); }")),
        ES320("in vec3 last; out vec4 result;" BODY("result = vec4(last, 1);")));
    attach_source(
        program, GL_TESS_CONTROL_SHADER,
        ES320("layout(vertices = 1) out; in B { float red; } b[]; patch out vec2 both;" BODY(
            "gl_BoundingBox = vec4[](vec4(-1, -1, -1, 1), vec4(1)); both = vec2(b[0].red, "
            "gl_BoundingBox[1].x * 0.4);"
            "gl_TessLevelOuter = float[](1.0, 1.0, 1.0, 1.0); gl_TessLevelInner = float[](1.0, 1.0);")));
    attach_source(program, GL_TESS_EVALUATION_SHADER,
                  ES320("layout(quads) in; patch in vec2 both; out vec3 colour;" BODY(
                      "colour = vec3(both, 0.6); gl_Position = vec4(gl_TessCoord.xy * 2.0 - 1.0, 0, 1);")));
    link_program(program);
    glUseProgram(program);
    glPatchParameteri(GL_PATCH_VERTICES, 1);
    glDrawArrays(GL_PATCHES, 0, 1);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 51, 102, 153, 255);
}

static void a_binary_keeps_its_dialect(void **state)
{
    (void)state;
    static char binary[4096];
    GLuint program = draw_version_100(BODY("gl_FragColor = vec4(GL_ES);"), 1), copy = glCreateProgram();
    GLsizei length = 0;
    GLenum format = GL_NONE;
    glGetProgramBinary(program, sizeof binary, &length, &format, binary);
    glProgramBinary(copy, format, binary, length);
    glUseProgram(copy);
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(0, 0, 255, 255, 255, 255);
}

/* ---- In a context of OpenGL ---- */

static void glsl_es_does_not_link_with_glsl(void **state)
{
    (void)state;
    assert_link_fails(assemble(ES300(MAIN), NULL, "#version 330\n" MAIN), "different versions");
    GLuint program = assemble(ES300(MAIN), NULL, NULL);
    link_program(program);
    attach_source(program, GL_VERTEX_SHADER, "#version 330\nvoid f() {}");
    assert_link_fails(program, "another version");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        ES_TEST(stages_must_agree),
        ES_TEST(separable_programs_must_match_exactly),
        ES_TEST(tessellation_needs_both_stages),
        ES_TEST(a_stage_has_one_shader),
        ES_TEST(feedback_has_no_special_names),
        ES_TEST(version_100_overloads_and_scopes),
        ES_TEST(version_100_has_derivatives_and_depth),
        ES_TEST(version_100_samples_through_extensions),
        ES_TEST(version_100_gives_a_second_colour),
        ES_TEST(every_precision_has_32_bits),
        ES_TEST(all_five_stages_draw),
        ES_TEST(a_binary_keeps_its_dialect),
        API_TEST(glsl_es_does_not_link_with_glsl),
    };
    return RUN_API_TESTS(tests);
}
