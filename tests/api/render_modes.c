/* The raster position, selection and feedback. */
#include "programs.h"

static void expect_floats(const GLfloat *actual, const GLfloat *expected, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!(actual[i] >= expected[i] - 1e-4F && actual[i] <= expected[i] + 1e-4F))
            fail_msg("value %zu is %g, not %g", i, actual[i], expected[i]);
}

static void expect_state(GLenum pname, GLfloat x, GLfloat y, GLfloat z, GLfloat w)
{
    GLfloat actual[4];
    glGetFloatv(pname, actual);
    expect_floats(actual, (const GLfloat[]){x, y, z, w}, 4);
}

static GLfloat feedback[256];

static void begin_feedback(GLenum type)
{
    glFeedbackBuffer(COUNT(feedback), type, feedback);
    glRenderMode(GL_FEEDBACK);
}

#define END_FEEDBACK(...) \
    end_feedback((const GLfloat[]){__VA_ARGS__}, COUNT(((const GLfloat[]){__VA_ARGS__})))

static void end_feedback(const GLfloat *expected, size_t count)
{
    assert_int_equal(glRenderMode(GL_RENDER), count);
    expect_floats(feedback, expected, count);
}

static void use_window_coordinates(void)
{
    glMatrixMode(GL_PROJECTION);
    glOrtho(0, TEST_SIZE, 0, TEST_SIZE, 0, -1);
    glMatrixMode(GL_MODELVIEW);
}

static void draw_triangle(GLfloat z0, GLfloat z1)
{
    glBegin(GL_TRIANGLES);
    glVertex3f(1, 1, z0);
    glVertex3f(5, 1, z0);
    glVertex3f(1, 5, z1);
    glEnd();
}

static void raster_position_is_transformed_like_a_vertex(void **state)
{
    glViewport(2, 4, 8, 8);
    glDepthRange(0.5, 1);
    glTranslatef(0.5F, 0, 0);
    glMatrixMode(GL_TEXTURE);
    glScalef(2, 2, 2);
    glColor4f(0.25F, 2, -1, 0.5F);
    glTexCoord2f(1, 2);
    glRasterPos4f(0, -1, 0, 2);
    expect_state(GL_CURRENT_RASTER_POSITION, 8, 6, 0.75F, 2);
    expect_state(GL_CURRENT_RASTER_COLOR, 0.25F, 1, 0, 0.5F);
    expect_state(GL_CURRENT_RASTER_TEXTURE_COORDS, 2, 4, 0, 1);

    glEnable(GL_LIGHTING);
    glEnable(GL_LIGHT0);
    glRasterPos2f(0, 0);
    expect_state(GL_CURRENT_RASTER_COLOR, 0.84F, 0.84F, 0.84F, 1);
}

static void raster_position_is_clipped(void **state)
{
    glRasterPos2f(1.5F, 0);
    assert_false(get_integer(GL_CURRENT_RASTER_POSITION_VALID));
    glRasterPos2f(-1, 1);
    assert_true(get_integer(GL_CURRENT_RASTER_POSITION_VALID));
    glClipPlane(GL_CLIP_PLANE2, (const GLdouble[]){1, 0, 0, 0});
    glEnable(GL_CLIP_PLANE2);
    glRasterPos2f(-0.5F, 0);
    assert_false(get_integer(GL_CURRENT_RASTER_POSITION_VALID));
    glEnable(GL_DEPTH_CLAMP);
    glRasterPos3f(0.5F, 0, 7);
    expect_state(GL_CURRENT_RASTER_POSITION, 12, 8, 1, 1);
}

static void raster_position_runs_the_vertex_shader_and_ignores_arrays(void **state)
{
    build_program(GLSL(110, void main() {
                      gl_Position = ftransform().yxzw;
                      gl_FrontColor = gl_Color.bgra;
                  }),
                  GLSL(110, void main() { gl_FragColor = gl_Color; }));
    static const GLfloat green[] = {0, 1, 0, 0, 1, 0, 0, 1, 0}, corners[] = {-1, -1, 3, -1, -1, 3};
    glColorPointer(3, GL_FLOAT, 0, green);
    glVertexPointer(2, GL_FLOAT, 0, corners);
    glEnableClientState(GL_COLOR_ARRAY);
    glEnableClientState(GL_VERTEX_ARRAY);
    glColor3f(1, 0, 0);
    glRasterPos2f(0.5F, 0);
    expect_state(GL_CURRENT_RASTER_POSITION, 8, 12, 0.5F, 1);
    expect_state(GL_CURRENT_RASTER_COLOR, 0, 0, 1, 1);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    assert_pixel(3, 3, 0, 255, 0, 255);
}

static void raster_position_needs_no_framebuffer(void **state)
{
    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glRasterPos2f(0, 0);
    expect_state(GL_CURRENT_RASTER_POSITION, 8, 8, 0.5F, 1);
}

static void window_position_is_not_transformed(void **state)
{
    glScalef(3, 3, 3);
    glDepthRange(0.25, 0.75);
    glEnable(GL_LIGHTING);
    glColor4f(0.5F, 2, 0, 1);
    glTexCoord2f(3, 4);
    glWindowPos3f(-5, 100, 2);
    expect_state(GL_CURRENT_RASTER_POSITION, -5, 100, 0.75F, 1);
    expect_state(GL_CURRENT_RASTER_COLOR, 0.5F, 1, 0, 1);
    expect_state(GL_CURRENT_RASTER_TEXTURE_COORDS, 3, 4, 0, 1);
}

static void selection_records_names_and_clipped_depths(void **state)
{
    GLuint hits[16];
    use_window_coordinates();
    glClear(GL_COLOR_BUFFER_BIT);
    glSelectBuffer(COUNT(hits), hits);
    glRenderMode(GL_SELECT);
    glClearColor(1, 1, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glPushName(7);
    draw_triangle(0.5F, 3);
    glLoadName(8);
    draw_triangle(2, 3);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW);
    draw_triangle(0.5F, 0.5F);
    glPushName(9);
    glRasterPos3f(1, 1, 0);
    assert_int_equal(get_integer(GL_NAME_STACK_DEPTH), 2);
    assert_int_equal(glRenderMode(GL_RENDER), 2);

    const GLuint expected[] = {1, 0x80000000, UINT32_MAX, 7, 2, 0, 0, 8, 9};
    for (size_t i = 0; i < COUNT(expected); i++)
        assert_int_equal(i == 2 ? hits[i] | 0xfff : hits[i], expected[i]);
    assert_pixels(0, 0, TEST_SIZE, TEST_SIZE, 0, 0, 0, 0);
}

static void selection_takes_large_draws(void **state)
{
    enum { POINTS = 5000 };
    GLuint hits[4];
    glSelectBuffer(COUNT(hits), hits);
    glRenderMode(GL_SELECT);
    glBegin(GL_POINTS);
    for (int i = 0; i < POINTS; i++)
        glVertex3f(i < POINTS - 1 ? 2 : 0, 0, -1);
    glEnd();
    assert_int_equal(glRenderMode(GL_RENDER), 1);
    assert_int_equal(hits[2], 0);
}

static void overflows_fill_the_buffer_and_give_minus_one(void **state)
{
    GLuint hits[3] = {9, 9, 9};
    glSelectBuffer(2, hits);
    glRenderMode(GL_SELECT);
    glWindowPos2i(0, 0);
    GLfloat values[2] = {9, 9};
    glFeedbackBuffer(1, GL_2D, values);
    assert_int_equal(glRenderMode(GL_FEEDBACK), -1);
    assert_memory_equal(hits, ((const GLuint[]){0, 0, 9}), sizeof hits);
    glPassThrough(1);
    assert_int_equal(glRenderMode(GL_FEEDBACK), -1);
    expect_floats(values, (const GLfloat[]){GL_PASS_THROUGH_TOKEN, 9}, 2);
    assert_int_equal(glRenderMode(GL_RENDER), 0);
}

static void modes_check_their_state(void **state)
{
    glRenderMode(GL_SELECT);
    assert_gl_error(GL_INVALID_OPERATION);
    glRenderMode(GL_POINTS);
    assert_gl_error(GL_INVALID_ENUM);
    glFeedbackBuffer(1, GL_RGBA, feedback);
    assert_gl_error(GL_INVALID_ENUM);
    glPopName();
    assert_gl_error(GL_NO_ERROR);

    GLuint hits[1];
    void *pointer;
    glSelectBuffer(1, hits);
    glGetPointerv(GL_SELECTION_BUFFER_POINTER, &pointer);
    assert_ptr_equal(pointer, hits);
    glRenderMode(GL_SELECT);
    glSelectBuffer(1, hits);
    assert_gl_error(GL_INVALID_OPERATION);
    glLoadName(1);
    assert_gl_error(GL_INVALID_OPERATION);
    glPopName();
    assert_gl_error(GL_STACK_UNDERFLOW);
    for (GLint i = 0; i <= get_integer(GL_MAX_NAME_STACK_DEPTH); i++)
        glPushName(1);
    assert_gl_error(GL_STACK_OVERFLOW);
}

static void feedback_gives_clipped_lines_and_their_resets(void **state)
{
    use_window_coordinates();
    begin_feedback(GL_3D_COLOR);
    for (int strip = 0; strip < 2; strip++) {
        glBegin(GL_LINE_STRIP);
        glColor3f(0, 0, 0);
        glVertex2f(-4, 1);
        glColor3f(1, 0, 0);
        glVertex2f(4, 1);
        glVertex2f(4, 2);
        glEnd();
    }
#define STRIP \
    GL_LINE_RESET_TOKEN, 0, 1, 0, 0.5F, 0, 0, 1, 4, 1, 0, 1, 0, 0, 1, GL_LINE_TOKEN, 4, 1, 0, 1, 0, 0, 1, 4, \
        2, 0, 1, 0, 0, 1
    END_FEEDBACK(STRIP, STRIP);
}

static void feedback_follows_polygon_modes(void **state)
{
    use_window_coordinates();
    begin_feedback(GL_2D);
    draw_triangle(0, 0);
    glPassThrough(42);
    glPolygonMode(GL_FRONT, GL_POINT);
    glBegin(GL_TRIANGLES);
    glVertex2f(1, 1);
    glEdgeFlag(GL_FALSE);
    glVertex2f(5, 1);
    glEdgeFlag(GL_TRUE);
    glVertex2f(1, 5);
    glEnd();
    END_FEEDBACK(GL_POLYGON_TOKEN, 3, 1, 1, 5, 1, 1, 5, GL_PASS_THROUGH_TOKEN, 42, GL_POINT_TOKEN, 1, 1,
                 GL_POINT_TOKEN, 1, 5);

    enum { LINE_WORDS = 5 };
    glPolygonMode(GL_FRONT, GL_LINE);
    begin_feedback(GL_2D);
    glRectf(1, 2, 3, 4);
    assert_int_equal(glRenderMode(GL_RENDER), 4 * LINE_WORDS);
    for (const GLfloat *line = feedback; line < feedback + 4 * LINE_WORDS; line += LINE_WORDS)
        assert_true((line[1] == line[3]) != (line[2] == line[4]));
}

static void feedback_gives_the_flat_back_colour(void **state)
{
    use_window_coordinates();
    glEnable(GL_LIGHTING);
    glLightModeli(GL_LIGHT_MODEL_TWO_SIDE, GL_TRUE);
    glLightModelfv(GL_LIGHT_MODEL_AMBIENT, (const GLfloat[]){0, 0, 0, 1});
    glColorMaterial(GL_BACK, GL_EMISSION);
    glEnable(GL_COLOR_MATERIAL);
    glShadeModel(GL_FLAT);
    begin_feedback(GL_3D_COLOR);
    glBegin(GL_TRIANGLES);
    glVertex2f(1, 1);
    glVertex2f(1, 5);
    glColor3f(0, 1, 0);
    glVertex2f(5, 1);
    glEnd();
    END_FEEDBACK(GL_POLYGON_TOKEN, 3, 1, 1, 0, 0, 1, 0, 1, 1, 5, 0, 0, 1, 0, 1, 5, 1, 0, 0, 1, 0, 1);
}

static void feedback_gives_the_raster_position_of_bitmaps(void **state)
{
    glTexCoord2f(3, 4);
    glWindowPos2i(1, 2);
    begin_feedback(GL_4D_COLOR_TEXTURE);
    glBitmap(1, 1, 0, 0, 0, 0, (const GLubyte[]){0xff});
    END_FEEDBACK(GL_BITMAP_TOKEN, 1, 2, 0, 1, 1, 1, 1, 1, 3, 4, 0, 1);
}

static void feedback_gives_what_a_patch_is_divided_into(void **state)
{
    GLuint program = assemble(GLSL(400, void main() {}), NULL, NULL);
    attach_source(
        program, GL_TESS_EVALUATION_SHADER,
        GLSL(400, layout(isolines) in; void main() { gl_Position = vec4(gl_TessCoord.x / 2, 0, 0, 1); }));
    link_program(program);
    glUseProgram(program);
    begin_feedback(GL_2D);
    glDrawArrays(GL_PATCHES, 0, 3);
    END_FEEDBACK(GL_LINE_RESET_TOKEN, 8, 8, 12, 8);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(raster_position_is_transformed_like_a_vertex),
        LEGACY_TEST(raster_position_is_clipped),
        LEGACY_TEST(raster_position_runs_the_vertex_shader_and_ignores_arrays),
        LEGACY_TEST(raster_position_needs_no_framebuffer),
        LEGACY_TEST(window_position_is_not_transformed),
        LEGACY_TEST(selection_records_names_and_clipped_depths),
        LEGACY_TEST(selection_takes_large_draws),
        LEGACY_TEST(overflows_fill_the_buffer_and_give_minus_one),
        LEGACY_TEST(modes_check_their_state),
        LEGACY_TEST(feedback_gives_clipped_lines_and_their_resets),
        LEGACY_TEST(feedback_follows_polygon_modes),
        LEGACY_TEST(feedback_gives_the_flat_back_colour),
        LEGACY_TEST(feedback_gives_the_raster_position_of_bitmaps),
        LEGACY_TEST(feedback_gives_what_a_patch_is_divided_into),
    };
    return RUN_API_TESTS(tests);
}
