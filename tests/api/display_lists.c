/* Display lists: their names, what they keep, and that a compiled list does what its commands would. */
#include "old_vertices.h"

#define COMPILE(list, ...) (glNewList(list, GL_COMPILE), __VA_ARGS__, glEndList())

static void ranges_of_names_avoid_those_in_use(void **state)
{
    COMPILE(3, glFlush());
    GLuint first = glGenLists(4);
    assert_true(first > 3);
    assert_true(glIsList(first) && glIsList(first + 3) && !glIsList(first + 4));
    assert_int_equal(glGenLists(0), 0);
    glDeleteLists(first + 1, INT32_MAX);
    assert_true(glIsList(3) && glIsList(first) && !glIsList(first + 1) && !glIsList(first + 3));
}

static void compiling_executes_only_when_asked(void **state)
{
    glNewList(1, GL_COMPILE);
    glLineWidth(2);
    glColor3f(0, 1, 0);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    assert_int_equal(get_integer(GL_LIST_INDEX), 1);
    assert_int_equal(get_integer(GL_LIST_MODE), GL_COMPILE);
    glEndList();
    assert_floats(GL_LINE_WIDTH, 1);
    assert_floats(GL_CURRENT_COLOR, 1, 1, 1, 1);
    assert_int_equal(get_integer(GL_PACK_ALIGNMENT), 1);

    record_red_and_x();
    assert_gives(GL_POINTS,
                 (glNewList(2, GL_COMPILE_AND_EXECUTE), glCallList(1), give_vertices(GL_POINTS, 4, 2),
                  glEndList(), glCallList(2)),
                 4, 5, 4, 5);
    assert_floats(GL_LINE_WIDTH, 2);
    assert_floats(GL_CURRENT_COLOR, 0, 1, 0, 1);
}

static void errors_come_when_the_list_is_called(void **state)
{
    COMPILE(1, glLineWidth(-1));
    assert_gl_error(GL_NO_ERROR);
    glCallList(1);
    assert_gl_error(GL_INVALID_VALUE);

    glEndList();
    assert_gl_error(GL_INVALID_OPERATION);
    COMPILE(1, glNewList(2, GL_COMPILE));
    assert_gl_error(GL_INVALID_OPERATION);
    COMPILE(1, glDrawArraysInstanced(GL_POINTS, 0, 1, 1));
    assert_gl_error(GL_INVALID_OPERATION);
}

static void vertices_take_the_values_that_the_list_does_not_set(void **state)
{
    record_red_and_x();
    COMPILE(1, give_vertices(GL_POINTS, 0, 1), glColor3f(2, 0, 0), give_vertices(GL_POINTS, 1, 1),
            glColor3f(3, 0, 0), give_vertices(GL_POINTS, 2, 1), glColor3f(4, 0, 0));
    COMPILE(2, glBegin(GL_POINTS), glVertex2f(5, 0), glColor3f(6, 0, 0), glVertex2f(6, 0), glEnd());
    assert_gives(GL_POINTS, (glColor3f(1, 0, 0), glCallList(1), glCallList(2), glCallList(1)), 100, 201, 302,
                 405, 606, 600, 201, 302);
    assert_floats(GL_CURRENT_COLOR, 4, 0, 0, 1);
}

static void a_primitive_may_span_lists(void **state)
{
    record_red_and_x();
    COMPILE(1, glBegin(GL_TRIANGLES), glVertex2f(1, 0));
    COMPILE(2, glColor3f(1, 0, 0), glVertex2f(2, 0));
    COMPILE(3, glCallList(2), glEnd(), give_vertices(GL_TRIANGLE_FAN, 4, 3));
    assert_gives(GL_TRIANGLES, (glCallList(1), glVertex2f(7, 0), glCallList(3)), 1, 7, 102, 104, 105, 106);
}

static void calls_nest_up_to_the_limit(void **state)
{
    COMPILE(1, glTranslatef(1, 0, 0), glCallList(1));
    glCallList(1);
    GLfloat matrix[16];
    glGetFloatv(GL_MODELVIEW_MATRIX, matrix);
    assert_int_equal((int)matrix[12], get_integer(GL_MAX_LIST_NESTING));
}

static void offsets_of_every_kind_add_to_the_base(void **state)
{
    record_red_and_x();
    COMPILE(9, give_vertices(GL_POINTS, 1, 1));
    COMPILE(10 + 0x0102, give_vertices(GL_POINTS, 2, 1));
    glListBase(10);
    assert_gives(GL_POINTS, glCallLists(2, GL_SHORT, (GLshort[]){0x0102, -1}), 2, 1);
    assert_gives(GL_POINTS, glCallLists(2, GL_FLOAT, (GLfloat[]){-0.5F, 77}), 1);
    GLubyte bytes[] = {0, 1, 2};
    COMPILE(1, glCallLists(1, GL_3_BYTES, bytes));
    bytes[1] = 0;
    assert_gives(GL_POINTS, glCallList(1), 2);
}

static void a_list_is_replaced_only_at_its_end(void **state)
{
    COMPILE(1, glLineWidth(2));
    glNewList(1, GL_COMPILE_AND_EXECUTE);
    glCallList(1);
    assert_floats(GL_LINE_WIDTH, 2);
    glEndList();
    glLineWidth(3);
    glCallList(1);
    assert_floats(GL_LINE_WIDTH, 3);
}

static void lists_keep_copies_of_arguments(void **state)
{
    GLfloat values[16] = {0.25F, 0.5F, 0.75F, 1, [15] = 2};
    COMPILE(1, glFogfv(GL_FOG_COLOR, values), glLoadMatrixf(values));
    memset(values, 0, sizeof values);
    glCallList(1);
    assert_floats(GL_FOG_COLOR, 0.25F, 0.5F, 0.75F, 1);
    assert_floats(GL_MODELVIEW_MATRIX, 0.25F, 0.5F, 0.75F, 1, [15] = 2);
}

static void images_are_unpacked_as_when_compiled(void **state)
{
    static const GLubyte pixels[] = {1, 2, 3, 4, 5, 6, 7, 8};
    make_buffer(GL_PIXEL_UNPACK_BUFFER, pixels, sizeof pixels);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 1);
    COMPILE(1, glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL),
            glTexImage2D(GL_PROXY_TEXTURE_2D, 0, GL_RGBA8, 8, 8, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL));
    GLint width;
    glGetTexLevelParameteriv(GL_PROXY_TEXTURE_2D, 0, GL_TEXTURE_WIDTH, &width);
    assert_int_equal(width, 8);

    glBufferData(GL_PIXEL_UNPACK_BUFFER, 1, NULL, GL_STATIC_DRAW);
    glPixelStorei(GL_UNPACK_SKIP_PIXELS, 5);
    glCallList(1);
    GLubyte texel[4];
    glGetTexImage(GL_TEXTURE_2D, 0, GL_RGBA, GL_UNSIGNED_BYTE, texel);
    assert_memory_equal(texel, pixels + 4, sizeof texel);
    assert_int_equal(get_integer(GL_UNPACK_SKIP_PIXELS), 5);
}

static void arrays_are_read_when_compiled(void **state)
{
    GLshort positions[][2] = {{1}, {2}, {3}, {4}};
    record_red_and_x();
    glVertexPointer(2, GL_SHORT, 0, positions);
    glEnableClientState(GL_VERTEX_ARRAY);
    glPrimitiveRestartIndex(9);
    glEnable(GL_PRIMITIVE_RESTART);
    COMPILE(1, glDrawArrays(GL_LINES, 2, 2),
            glDrawElements(GL_LINE_STRIP, 5, GL_UNSIGNED_BYTE, (GLubyte[]){0, 1, 9, 3, 0}));
    memset(positions, 0, sizeof positions);
    assert_gives(GL_LINES, glCallList(1), 3, 4, 1, 2, 4, 1);
}

static void compiled_primitives_follow_later_state(void **state)
{
    use_pixel_coordinates();
    glShadeModel(GL_FLAT);
    glNewList(1, GL_COMPILE);
    for (int x = 0; x < TEST_SIZE; x += 8) {
        glBegin(GL_TRIANGLE_STRIP);
        glColor3f(1, 0, 0);
        glVertex2i(x, 0);
        glVertex2i(x + 8, 0);
        glColor3f(0, 1, 0);
        glVertex2i(x, 16);
        glEnd();
    }
    glEndList();
    glCallList(1);
    assert_pixel(9, 1, 0, 255, 0, 255);
    glProvokingVertex(GL_FIRST_VERTEX_CONVENTION);
    glCallList(1);
    glDeleteLists(1, 1);
    assert_pixel(9, 1, 255, 0, 0, 255);
}

static void vertices_that_repeat_keep_their_order_and_values(void **state)
{
    record_red_and_x();
    COMPILE(1, glColor3f(1, 0, 0), give_vertices(GL_LINES, 0, 4), give_vertices(GL_LINES, 0, 4));
    COMPILE(2, glColor3f(1, 0, 0), give_vertices(GL_LINE_STRIP, 0, 3), give_vertices(GL_LINE_LOOP, 0, 3),
            glColor3f(2, 0, 0), give_vertices(GL_LINES, 1, 2));
    assert_gives(GL_LINES, glCallList(1), 100, 101, 102, 103, 100, 101, 102, 103);
    for (GLenum convention = GL_FIRST_VERTEX_CONVENTION; convention <= GL_LAST_VERTEX_CONVENTION;
         convention++) {
        glProvokingVertex(convention);
        assert_gives(GL_LINES, glCallList(2), 100, 101, 101, 102, 100, 101, 101, 102, 102, 100, 201, 202);
    }
}

static void give_random_value(unsigned *seed)
{
    GLfloat a = (GLfloat)(rand_r(seed) % 3), b = (GLfloat)(rand_r(seed) % 3);
    int choice = rand_r(seed) % 16;
    if (choice == 0)
        glColor4f(a, 0, 0, b);
    else if (choice == 1)
        glColor3f(a, 0, 0);
    else if (choice == 2)
        glTexCoord1f(a);
    else if (choice == 3)
        glTexCoord3f(a, 0, b);
}

/* `between` comes after each primitive. */
static void give_random_primitives(unsigned seed, void (*between)(void))
{
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLE_STRIP, GL_TRIANGLE_FAN,
                                   GL_QUADS,     GL_QUAD_STRIP,     GL_POLYGON};
    for (int primitive = 0; primitive < 8; primitive++) {
        give_random_value(&seed);
        glBegin(modes[rand_r(&seed) % COUNT(modes)]);
        for (int left = rand_r(&seed) % 9; left > 0; left--) {
            glVertex2i(rand_r(&seed) % 3, 0);
            give_random_value(&seed);
        }
        glEnd();
        if (between)
            between();
    }
}

static Recording record_random_primitives(unsigned seed, void (*between)(void), GLuint list)
{
    glColor4f(5, 0, 0, 6);
    glTexCoord3f(7, 0, 8);
    begin_recording(GL_TRIANGLES);
    if (list) {
        COMPILE(list, give_random_primitives(seed, between));
        glCallList(list);
    } else {
        give_random_primitives(seed, between);
    }
    give_vertices(GL_TRIANGLES, 0, 3); /* shows the current values that are left */
    return end_recording();
}

static void merging_changes_no_vertex(void **state)
{
    record_result_of(GLSL(150 compatibility, flat out int result; void main() {
        result = int(gl_Vertex.x + dot(vec4(gl_Color.ra, gl_MultiTexCoord0.sp), vec4(10, 100, 1000, 10000)));
    }));
    for (unsigned seed = 0; seed < 300; seed++) {
        Recording apart = record_random_primitives(seed, glFlush, 0);
        Recording merged = record_random_primitives(seed, NULL, 0),
                  listed = record_random_primitives(seed, NULL, 1);
        assert_int_not_equal(apart.ints[0], UNTOUCHED);
        assert_memory_equal(&merged, &apart, sizeof apart);
        assert_memory_equal(&listed, &apart, sizeof apart);
    }
}

static void a_label_outlives_a_new_definition(void **state)
{
    GLuint list = glGenLists(1);
    glObjectLabel(GL_DISPLAY_LIST, list, -1, "wheel");
    COMPILE(list, glLineWidth(2));
    char label[8];
    glGetObjectLabel(GL_DISPLAY_LIST, list, sizeof label, NULL, label);
    assert_string_equal(label, "wheel");
}

static void lists_are_shared(void **state)
{
    COMPILE(1, glColor3f(0, 0, 1), glRecti(-1, -1, 1, 1));
    EGLContext own = eglGetCurrentContext(), other = make_context(own);
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    assert_true(eglMakeCurrent(test_display(), surface, surface, other));
    glCallList(1);
    glColor3f(1, 0, 0);
    glRecti(0, 0, 1, 1); /* which still waits when the context is released */
    assert_true(eglMakeCurrent(test_display(), surface, surface, own));
    eglDestroyContext(test_display(), other);
    assert_pixel(0, 0, 0, 0, 255, 255);
    assert_pixel(15, 15, 255, 0, 0, 255);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(ranges_of_names_avoid_those_in_use),
        LEGACY_TEST(compiling_executes_only_when_asked),
        LEGACY_TEST(errors_come_when_the_list_is_called),
        LEGACY_TEST(vertices_take_the_values_that_the_list_does_not_set),
        LEGACY_TEST(a_primitive_may_span_lists),
        LEGACY_TEST(calls_nest_up_to_the_limit),
        LEGACY_TEST(offsets_of_every_kind_add_to_the_base),
        LEGACY_TEST(a_list_is_replaced_only_at_its_end),
        LEGACY_TEST(lists_keep_copies_of_arguments),
        LEGACY_TEST(images_are_unpacked_as_when_compiled),
        LEGACY_TEST(arrays_are_read_when_compiled),
        LEGACY_TEST(compiled_primitives_follow_later_state),
        LEGACY_TEST(vertices_that_repeat_keep_their_order_and_values),
        LEGACY_TEST(merging_changes_no_vertex),
        LEGACY_TEST(a_label_outlives_a_new_definition),
        LEGACY_TEST(lists_are_shared),
    };
    return RUN_API_TESTS(tests);
}
