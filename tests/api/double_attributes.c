/* Attributes of doubles, and the packed and fixed-point formats that came with OpenGL 4. */
#include "recording.h"

static const GLdouble doubles[][4] = {{1e300, 0.1, -3e-300, 4}, {5, 6, 1.0 / 3, 8}};

#define assert_words(draw, expected, size) \
    do { \
        begin_recording(GL_POINTS); \
        draw; \
        const Recording recorded = end_recording(); \
        assert_memory_equal(recorded.ints, expected, size); \
    } while (0)

static void record_doubles(void)
{
    record_result_of(GLSL(410, layout(location = 2) in dvec4 given; flat out dvec4 result; void main() { result = given; }));
}

static void arrays_and_current_values_keep_every_bit(void **state)
{
    record_doubles();
    glVertexAttribL4dv(2, doubles[0]);
    assert_words(glDrawArrays(GL_POINTS, 0, 1), doubles[0], sizeof *doubles);
    GLdouble current[4];
    glGetVertexAttribLdv(2, GL_CURRENT_VERTEX_ATTRIB, current);
    assert_memory_equal(current, doubles[0], sizeof current);

    make_buffer(GL_ARRAY_BUFFER, doubles, sizeof doubles);
    glVertexAttribLPointer(2, 4, GL_DOUBLE, 0, NULL);
    glEnableVertexAttribArray(2);
    assert_words(glDrawArrays(GL_POINTS, 0, 2), doubles, sizeof doubles);
    GLint is_long;
    glGetVertexAttribiv(2, GL_VERTEX_ATTRIB_ARRAY_LONG, &is_long);
    assert_true(is_long);
    glVertexAttribLPointer(2, 4, GL_FLOAT, 0, NULL);
    assert_gl_error(GL_INVALID_ENUM);
}

static void old_ways_of_drawing_keep_them_too(void **state)
{
    record_doubles();
    glVertexAttribLPointer(2, 4, GL_DOUBLE, 0, doubles);
    glVertexPointer(2, GL_DOUBLE, 0, doubles);
    glEnableVertexAttribArray(2);
    glEnableClientState(GL_VERTEX_ARRAY);
    assert_words(glDrawArrays(GL_POINTS, 1, 1), doubles[1], sizeof *doubles);
    glNewList(1, GL_COMPILE);
    glDrawArrays(GL_POINTS, 0, 2);
    glEndList();
    assert_words(glCallList(1), doubles, sizeof doubles);
}

static void fixed_point_and_small_floats_become_floats(void **state)
{
    static const GLuint packed = 0x3c0 | 0x400 << 11 | 0x1c0U << 22;
    record_result_of(
        GLSL(410, layout(location = 2) in vec3 given; out vec3 result; void main() { result = given; }));
    glVertexAttribP3ui(2, GL_UNSIGNED_INT_10F_11F_11F_REV, GL_FALSE, packed);
    assert_words(glDrawArrays(GL_POINTS, 0, 1), ((GLfloat[]){1, 2, 0.5F}), 12);

    make_buffer(GL_ARRAY_BUFFER, (GLuint[]){packed, 0x18000, 0xffff0000}, 12);
    glEnableVertexAttribArray(2);
    glVertexAttribPointer(2, 3, GL_UNSIGNED_INT_10F_11F_11F_REV, GL_FALSE, 0, NULL);
    assert_words(glDrawArrays(GL_POINTS, 0, 1), ((GLfloat[]){1, 2, 0.5F}), 12);
    glVertexAttribPointer(2, 2, GL_FIXED, GL_TRUE, 0, (void *)4);
    assert_words(glDrawArrays(GL_POINTS, 0, 1), ((GLfloat[]){1.5F, -1, 0}), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(arrays_and_current_values_keep_every_bit),
        LEGACY_TEST(old_ways_of_drawing_keep_them_too),
        API_TEST(fixed_point_and_small_floats_become_floats),
    };
    return RUN_API_TESTS(tests);
}
