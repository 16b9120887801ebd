/* The compatibility profile's vertex arrays, in client memory and in buffers. */
#include "old_vertices.h"

static const GLfloat positions[][2] = {{0}, {1}, {2}, {3}, {4}, {5}};
static const GLfloat colours[][3] = {{5}, {4}, {3}, {2}, {1}, {0}};

static void use_arrays(void)
{
    glVertexPointer(2, GL_FLOAT, 0, positions);
    glColorPointer(3, GL_FLOAT, 0, colours);
    glEnableClientState(GL_VERTEX_ARRAY);
    glEnableClientState(GL_COLOR_ARRAY);
}

static void draws_read_the_elements_that_they_name(void **state)
{
    static const GLushort indices[] = {4, 2, 3};
    record_red_and_x();
    use_arrays();
    assert_gives(GL_POINTS, glDrawArrays(GL_POINTS, 3, 2), 203, 104);
    assert_gives(GL_POINTS, glDrawElements(GL_POINTS, 3, GL_UNSIGNED_SHORT, indices), 104, 302, 203);
    make_buffer(GL_ELEMENT_ARRAY_BUFFER, indices, sizeof indices);
    assert_gives(GL_POINTS, glDrawElementsBaseVertex(GL_POINTS, 2, GL_UNSIGNED_SHORT, (void *)2, -1), 401,
                 302);
    assert_gives(GL_POINTS, (glBegin(GL_POINTS), glArrayElement(5), glArrayElement(1), glEnd()), 5, 401);
}

static void memory_may_change_as_soon_as_a_draw_returns(void **state)
{
    GLint position[2] = {1};
    record_red_and_x();
    glVertexPointer(2, GL_INT, 0, position);
    glEnableClientState(GL_VERTEX_ARRAY);
    assert_gives(
        GL_POINTS,
        (glDrawArrays(GL_POINTS, 0, 1), position[0] = 2, glDrawArrays(GL_POINTS, 0, 1), position[0] = 3), 1,
        2);
}

static void buffers_and_client_memory_mix(void **state)
{
    record_red_and_x();
    use_arrays();
    make_buffer(GL_ARRAY_BUFFER, colours, sizeof colours);
    glColorPointer(3, GL_FLOAT, 0, NULL);
    assert_gives(GL_POINTS, glMultiDrawArrays(GL_POINTS, (GLint[]){4, 1}, (GLsizei[]){1, 2}, 2), 104, 401,
                 302);
}

static void vertex_ids_and_instances_count_as_with_buffers(void **state)
{
    GLuint program =
        record_result_of(GLSL(150 compatibility, in float each; flat out int result; void main() { result = int(100.0 * each + gl_Vertex.x) + 10 * gl_VertexID;
    }));
    glBindAttribLocation(program, 1, "each");
    link_program(program);
    use_arrays();
    glVertexAttribPointer(1, 1, GL_FLOAT, GL_FALSE, sizeof *colours, colours);
    glVertexAttribDivisor(1, 2);
    glEnableVertexAttribArray(1);
    assert_gives(GL_POINTS, glDrawArraysInstanced(GL_POINTS, 4, 1, 3), 544, 544, 444);
}

static void generic_array_0_takes_the_place_of_positions(void **state)
{
    record_red_and_x();
    use_arrays();
    glVertexAttribPointer(0, 1, GL_UNSIGNED_BYTE, GL_FALSE, 0, (GLubyte[]){7, 8});
    glEnableVertexAttribArray(0);
    assert_gives(GL_POINTS, glDrawArrays(GL_POINTS, 0, 2), 507, 408);
    assert_gives(GL_POINTS, (glBegin(GL_POINTS), glArrayElement(1), glEnd()), 408);
}

static void restarts_read_no_element(void **state)
{
    static const GLuint indices[] = {0, 1, UINT32_MAX, 3, 4};
    record_red_and_x();
    use_arrays();
    glPrimitiveRestartIndex(UINT32_MAX);
    glEnable(GL_PRIMITIVE_RESTART);
    assert_gives(GL_LINES, glDrawElements(GL_LINE_STRIP, 5, GL_UNSIGNED_INT, indices), 500, 401, 203, 104);
}

static void interleaved_arrays_set_every_pointer(void **state)
{
    static const struct {
        GLfloat texture[2];
        GLubyte colour[4];
        GLfloat position[3];
    } vertices[] = {{{0}, {0}, {1}}, {{0}, {255}, {2}}, {{0}, {0}, {3}}};
    record_red_and_x();
    glEnableClientState(GL_NORMAL_ARRAY);
    glInterleavedArrays(GL_T2F_C4UB_V3F, 0, vertices);
    assert_gives(GL_POINTS, glDrawArrays(GL_POINTS, 1, 2), 102, 3);

    void *pointer;
    glGetPointerv(GL_COLOR_ARRAY_POINTER, &pointer);
    assert_ptr_equal(pointer, vertices->colour);
    assert_int_equal(get_integer(GL_VERTEX_ARRAY_STRIDE), sizeof *vertices);
    assert_int_equal(get_integer(GL_TEXTURE_COORD_ARRAY_SIZE), 2);
    assert_false(glIsEnabled(GL_NORMAL_ARRAY));
    glClientActiveTexture(GL_TEXTURE1);
    assert_false(glIsEnabled(GL_TEXTURE_COORD_ARRAY));
}

static void array_elements_convert_every_type(void **state)
{
    glEnableClientState(GL_COLOR_ARRAY);
    glColorPointer(GL_BGRA, GL_UNSIGNED_BYTE, 0, (GLubyte[]){255, 51, 0, 0});
    glArrayElement(0);
    assert_floats(GL_CURRENT_COLOR, 0, 0.2F, 1, 0);
    glColorPointer(3, GL_HALF_FLOAT, 0, (GLhalf[]){0x3c00, 0x3800, 0xc000});
    glArrayElement(0);
    assert_floats(GL_CURRENT_COLOR, 1, 0.5F, -2, 1);
    glColorPointer(4, GL_UNSIGNED_INT_2_10_10_10_REV, 0, (GLuint[]){0, 1023 << 10});
    glArrayElement(1);
    assert_floats(GL_CURRENT_COLOR, 0, 1, 0, 0);
}

static void each_array_takes_its_own_formats(void **state)
{
    glVertexPointer(1, GL_FLOAT, 0, positions);
    assert_gl_error(GL_INVALID_VALUE);
    glVertexPointer(2, GL_UNSIGNED_BYTE, 0, positions);
    assert_gl_error(GL_INVALID_ENUM);
    glNormalPointer(GL_FLOAT, -1, positions);
    assert_gl_error(GL_INVALID_VALUE);
    glEnableClientState(GL_BLEND);
    assert_gl_error(GL_INVALID_ENUM);
    assert_int_equal(get_integer(GL_VERTEX_ARRAY_SIZE), 4);
}

static void deleting_a_buffer_makes_no_pointer_of_its_offset(void **state)
{
    if (!running_on_smalti())
        skip();
    record_red_and_x();
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, NULL, 1 << 20);
    glVertexPointer(2, GL_FLOAT, 0, (void *)0x80000);
    glEnableClientState(GL_VERTEX_ARRAY);
    glDeleteBuffers(1, &buffer);
    assert_gives(GL_POINTS, glDrawArrays(GL_POINTS, 0, 1), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        LEGACY_TEST(draws_read_the_elements_that_they_name),
        LEGACY_TEST(memory_may_change_as_soon_as_a_draw_returns),
        LEGACY_TEST(buffers_and_client_memory_mix),
        LEGACY_TEST(vertex_ids_and_instances_count_as_with_buffers),
        LEGACY_TEST(generic_array_0_takes_the_place_of_positions),
        LEGACY_TEST(restarts_read_no_element),
        LEGACY_TEST(interleaved_arrays_set_every_pointer),
        LEGACY_TEST(array_elements_convert_every_type),
        LEGACY_TEST(each_array_takes_its_own_formats),
        LEGACY_TEST(deleting_a_buffer_makes_no_pointer_of_its_offset),
    };
    return RUN_API_TESTS(tests);
}
