/* Shaders in the compatibility profile: built-in state, and their mixing with fixed function. */
#include "programs.h"

#define V(...) ((const GLfloat[4]){__VA_ARGS__})
#define assert_fills(red, green, blue, alpha) \
    do { \
        make_framebuffer(1, 1, GL_RGBA32F, GL_NONE); \
        glRectf(-9, -9, 9, 9); \
        assert_pixel_near(0, 0, red, green, blue, alpha, 1e-5F); \
    } while (0)

static GLuint use_stages(const char *vertex, const char *geometry, const char *fragment)
{
    GLuint program = assemble(vertex, geometry, fragment);
    link_program(program);
    glUseProgram(program);
    return program;
}

static void a_vertex_shader_feeds_fixed_fragments(void **state)
{
    use_stages("uniform float u;\n"
               "void main() { gl_Position = ftransform(); gl_FrontColor = gl_Color * 2.0 + u; "
               "gl_FogFragCoord = 0.5; }",
               NULL, NULL);
    glColor4f(0.25F, 1, 0, 0.5F);
    assert_fills(0.5F, 1, 0, 1);
    glEnable(GL_FOG);
    glFogi(GL_FOG_MODE, GL_LINEAR);
    assert_fills(0.25F, 0.5F, 0, 1);
}

static void fixed_vertices_feed_a_fragment_shader(void **state)
{
    GLuint program = use_stages(NULL, NULL,
                                "uniform float u;\n"
                                "void main() { gl_FragColor = vec4(gl_Color.r, gl_TexCoord[3].yz, u); }");
    glColor3f(0.5F, 0, 0);
    glMultiTexCoord3f(GL_TEXTURE3, 1, 2, 3);
    glUniform1f(glGetUniformLocation(program, "u"), 4);
    assert_fills(0.5F, 2, 3, 4);
    glUniform1f(glGetUniformLocation(program, "u"), 5);
    assert_fills(0.5F, 2, 3, 5);
    glUseProgram(0);
    assert_fills(0.5F, 0, 0, 1);
}

static void built_in_uniforms_follow_the_state(void **state)
{
    GLuint program =
        use_stages(NULL, NULL,
                   "uniform int i;\n"
                   "void main() {\n"
                   "    gl_FragColor = vec4(gl_LightSource[i].position.x, gl_ModelViewMatrixInverse[3].x,\n"
                   "                        gl_FrontLightProduct[0].diffuse.g, gl_Fog.scale);\n"
                   "}\n");
    assert_fills(0, 0, 0.8F, 1);
    glTranslatef(2, 0, 0);
    glLightfv(GL_LIGHT5, GL_POSITION, V(1, 0, 0, 1));
    glUniform1i(glGetUniformLocation(program, "i"), 5);
    glFogf(GL_FOG_END, 4);
    assert_fills(3, -2, 0.8F, 0.25F);
    glEnable(GL_COLOR_MATERIAL);
    for (int i = 1; i <= 2; i++) {
        glColor3f(0, 0.25F * (float)i, 0);
        assert_fills(3, -2, 0.25F * (float)i, 0.25F);
    }
    assert_int_not_equal(glGetProgramResourceIndex(program, GL_UNIFORM, "gl_ModelViewMatrixInverse"),
                         GL_INVALID_INDEX);
    assert_int_equal(glGetUniformLocation(program, "gl_ModelViewMatrixInverse"), -1);
}

static void ftransform_gives_the_fixed_position(void **state)
{
    glEnable(GL_DEPTH_TEST);
    glClear(GL_DEPTH_BUFFER_BIT);
    glRotatef(11, 1, 2, 3);
    glRectf(-2, -2, 2, 2);
    use_stages("void main() { gl_Position = ftransform(); }", NULL,
               "void main() { gl_FragColor = vec4(0, 1, 0, 1); }");
    glDepthFunc(GL_EQUAL);
    glRectf(-2, -2, 2, 2);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 255, 0, 255);
}

static void sides_and_the_alpha_test_apply_to_shaders(void **state)
{
    use_stages("void main() { gl_Position = gl_Vertex; gl_FrontColor = vec4(1); gl_BackColor = vec4(0.5); }",
               NULL, "void main() { gl_FragColor = gl_Color; }");
    glFrontFace(GL_CW);
    assert_fills(1, 1, 1, 1);
    glEnable(GL_VERTEX_PROGRAM_TWO_SIDE);
    assert_fills(0.5F, 0.5F, 0.5F, 0.5F);

    glEnable(GL_ALPHA_TEST);
    glAlphaFunc(GL_LESS, 0.75F);
    glFrontFace(GL_CCW);
    glRectf(-1, -1, 1, 1);
    assert_pixel_near(0, 0, 0.5F, 0.5F, 0.5F, 0.5F, 1e-5F);
}

static void the_last_stage_gives_the_clip_vertex(void **state)
{
    use_stages("#version 150 compatibility\n"
               "void main() { gl_Position = gl_ModelViewMatrix * gl_Vertex; gl_FrontColor = gl_Color; }",
               "#version 150 compatibility\n"
               "layout(triangles) in;\n"
               "layout(triangle_strip, max_vertices = 3) out;\n"
               "void main() {\n"
               "    for (int i = 0; i < 3; i++) {\n"
               "        gl_Position = gl_in[i].gl_Position;\n"
               "        gl_ClipVertex = gl_in[i].gl_Position.yxzw;\n"
               "        gl_FrontColor = gl_in[i].gl_FrontColor;\n"
               "        EmitVertex();\n"
               "    }\n"
               "}\n",
               NULL);
    glClear(GL_COLOR_BUFFER_BIT);
    glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){1, 0, 0, 0});
    glEnable(GL_CLIP_PLANE0);
    glBegin(GL_TRIANGLES);
    glVertex2f(-1, -1);
    glVertex2f(3, -1);
    glVertex2f(-1, 3);
    glEnd();
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE / 2, 0, 0, 0, 0);
    assert_pixels(0, TEST_SIZE / 2, TEST_SIZE, TEST_SIZE / 2, 255, 255, 255, 255);
}

static void the_position_stands_for_a_missing_clip_vertex(void **state)
{
    use_stages("void main() { gl_Position = gl_Vertex; }", NULL, "void main() { gl_FragColor = vec4(1); }");
    glClear(GL_COLOR_BUFFER_BIT);
    glClipPlane(GL_CLIP_PLANE0, (const GLdouble[]){1, 0, 0, 0});
    glEnable(GL_CLIP_PLANE0);
    glMatrixMode(GL_PROJECTION);
    glScalef(-1, 1, 1);
    glRectf(-1, -1, 1, 1);
    assert_pixels(0, 0, TEST_SIZE / 2, TEST_SIZE, 0, 0, 0, 0);
    assert_pixels(TEST_SIZE / 2, 0, TEST_SIZE / 2, TEST_SIZE, 255, 255, 255, 255);
}

static void built_in_varyings_have_link_rules(void **state)
{
    assert_link_fails(assemble("#version 130\n"
                               "flat out vec4 gl_FrontColor;\n"
                               "void main() { gl_Position = gl_FrontColor = gl_Vertex; }",
                               NULL, "#version 130\nvoid main() { gl_FragColor = gl_Color; }"),
                      "interpolation");
    assert_link_fails(
        assemble("#version 130\n"
                 "void main() { gl_Position = gl_ClipVertex = gl_Vertex; gl_ClipDistance[0] = 1.0; }",
                 NULL, NULL),
        "gl_ClipVertex");
}

static void feedback_records_built_in_varyings(void **state)
{
    GLuint program = assemble(
        "void main() { gl_Position = gl_Vertex; gl_FrontColor = gl_TexCoord[1] = gl_Vertex; }", NULL, NULL);
    glTransformFeedbackVaryings(program, 2, (const char *[]){"gl_TexCoord[1]", "gl_FrontColor"},
                                GL_INTERLEAVED_ATTRIBS);
    link_program(program);
    glUseProgram(program);
    float recorded[8];
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0,
                     make_buffer(GL_COPY_READ_BUFFER, NULL, sizeof recorded));
    glBeginTransformFeedback(GL_POINTS);
    glBegin(GL_POINTS);
    glVertex3f(0.5F, 2, -1);
    glEnd();
    glEndTransformFeedback();
    glGetBufferSubData(GL_COPY_READ_BUFFER, 0, sizeof recorded, recorded);
    assert_memory_equal(recorded, ((float[]){0.5F, 2, -1, 1, 0.5F, 1, 0, 1}), sizeof recorded);
}

static void handles_name_either_kind_of_object(void **state)
{
    PFNGLGETHANDLEARBPROC get_handle = (PFNGLGETHANDLEARBPROC)eglGetProcAddress("glGetHandleARB");
    PFNGLDELETEOBJECTARBPROC delete_object = (PFNGLDELETEOBJECTARBPROC)eglGetProcAddress("glDeleteObjectARB");
    PFNGLGETOBJECTPARAMETERFVARBPROC get_parameter =
        (PFNGLGETOBJECTPARAMETERFVARBPROC)eglGetProcAddress("glGetObjectParameterfvARB");
    GLuint program = use_stages(NULL, NULL, "void main() {}"), shader = glCreateShader(GL_VERTEX_SHADER);
    assert_int_equal(get_handle(GL_PROGRAM_OBJECT_ARB), program);

    GLfloat values[3] = {0};
    get_parameter(program, GL_OBJECT_TYPE_ARB, &values[0]);
    get_parameter(shader, GL_OBJECT_TYPE_ARB, &values[1]);
    get_parameter(shader, GL_OBJECT_SUBTYPE_ARB, &values[2]);
    assert_memory_equal(values, ((GLfloat[]){GL_PROGRAM_OBJECT_ARB, GL_SHADER_OBJECT_ARB, GL_VERTEX_SHADER}),
                        sizeof values);
    delete_object(shader);
    delete_object(program);
    assert_false(glIsShader(shader));
    assert_true(program_integer(program, GL_DELETE_STATUS));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(a_vertex_shader_feeds_fixed_fragments),
        LEGACY_TEST(fixed_vertices_feed_a_fragment_shader),
        LEGACY_TEST(built_in_uniforms_follow_the_state),
        LEGACY_TEST(ftransform_gives_the_fixed_position),
        LEGACY_TEST(sides_and_the_alpha_test_apply_to_shaders),
        LEGACY_TEST(the_last_stage_gives_the_clip_vertex),
        LEGACY_TEST(the_position_stands_for_a_missing_clip_vertex),
        LEGACY_TEST(built_in_varyings_have_link_rules),
        LEGACY_TEST(feedback_records_built_in_varyings),
        LEGACY_TEST(handles_name_either_kind_of_object),
    };
    return RUN_API_TESTS(tests);
}
