/* Buffer objects: their contents, mappings and bindings. */
#include "recording.h"

static const GLint digits[] = {0, 1, 2, 3, 4, 5, 6, 7};

#define assert_contents(buffer, ...) \
    do { \
        const GLint expected[] = {__VA_ARGS__}; \
        GLint actual[COUNT(expected)]; \
        glGetNamedBufferSubData(buffer, 0, sizeof actual, actual); \
        assert_memory_equal(actual, expected, sizeof expected); \
    } while (0)

static GLint parameter(GLuint buffer, GLenum pname)
{
    GLint value = -1;
    GLint64 wide = -1;
    glGetNamedBufferParameteriv(buffer, pname, &value);
    glGetNamedBufferParameteri64v(buffer, pname, &wide);
    assert_int_equal(value, wide);
    return value;
}

static void name_becomes_a_buffer_when_bound(void **state)
{
    GLuint buffer;
    glGenBuffers(1, &buffer);
    assert_false(glIsBuffer(buffer));
    glNamedBufferData(buffer, 4, NULL, GL_STATIC_DRAW);
    assert_gl_error(GL_INVALID_OPERATION);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    assert_true(glIsBuffer(buffer));
    assert_int_equal(parameter(buffer, GL_BUFFER_SIZE), 0);
    assert_int_equal(parameter(buffer, GL_BUFFER_USAGE), GL_STATIC_DRAW);
    assert_int_equal(parameter(buffer, GL_BUFFER_ACCESS), GL_READ_WRITE);

    glDeleteBuffers(1, &buffer);
    glBindBuffer(GL_COPY_READ_BUFFER, buffer);
    assert_gl_error(GL_INVALID_OPERATION);
}

static void every_target_has_its_own_binding_until_deletion(void **state)
{
    static const GLenum targets[][2] = {
        {GL_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING},
        {GL_ELEMENT_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER_BINDING},
        {GL_COPY_READ_BUFFER, GL_COPY_READ_BUFFER_BINDING},
        {GL_COPY_WRITE_BUFFER, GL_COPY_WRITE_BUFFER_BINDING},
        {GL_PIXEL_PACK_BUFFER, GL_PIXEL_PACK_BUFFER_BINDING},
        {GL_PIXEL_UNPACK_BUFFER, GL_PIXEL_UNPACK_BUFFER_BINDING},
        {GL_TEXTURE_BUFFER, GL_TEXTURE_BUFFER_BINDING},
        {GL_UNIFORM_BUFFER, GL_UNIFORM_BUFFER_BINDING},
        {GL_TRANSFORM_FEEDBACK_BUFFER, GL_TRANSFORM_FEEDBACK_BUFFER_BINDING},
    };
    GLuint buffers[COUNT(targets)];
    for (size_t i = 0; i < COUNT(targets); i++)
        buffers[i] = make_buffer(targets[i][0], digits, sizeof digits);
    for (size_t i = 0; i < COUNT(targets); i++) {
        assert_int_equal(get_integer(targets[i][1]), buffers[i]);
        glDeleteBuffers(1, &buffers[i]);
        assert_int_equal(get_integer(targets[i][1]), 0);
    }
}

static void indexed_binding_keeps_its_range(void **state)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, NULL, 1024);
    GLint alignment = get_integer(GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT), name;
    GLint64 start, size;
    glBindBufferRange(GL_UNIFORM_BUFFER, 5, buffer, alignment, 40);
    glBindBufferRange(GL_UNIFORM_BUFFER, 5, buffer, alignment + 1, 8);
    assert_gl_error(GL_INVALID_VALUE);
    glBindBufferBase(GL_UNIFORM_BUFFER, (GLuint)get_integer(GL_MAX_UNIFORM_BUFFER_BINDINGS), buffer);
    assert_gl_error(GL_INVALID_VALUE);

    glGetInteger64i_v(GL_UNIFORM_BUFFER_START, 5, &start);
    glGetInteger64i_v(GL_UNIFORM_BUFFER_SIZE, 5, &size);
    assert_int_equal(start, alignment);
    assert_int_equal(size, 40);
    assert_int_equal(get_integer(GL_UNIFORM_BUFFER_BINDING), buffer);
    glDeleteBuffers(1, &buffer);
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 5, &name);
    assert_int_equal(name, 0);
}

static void writes_and_copies_touch_only_their_range(void **state)
{
    GLuint from = make_buffer(GL_COPY_READ_BUFFER, digits, sizeof digits);
    GLuint to = make_buffer(GL_COPY_WRITE_BUFFER, digits, sizeof digits);
    glBufferSubData(GL_COPY_READ_BUFFER, 4, 8, (GLint[]){8, 9});
    glCopyBufferSubData(GL_COPY_READ_BUFFER, GL_COPY_WRITE_BUFFER, 4, 24, 8);
    glCopyNamedBufferSubData(from, from, 0, 12, 12);
    assert_contents(to, 0, 1, 2, 3, 4, 5, 8, 9);
    assert_contents(from, 0, 8, 9, 0, 8, 9, 6, 7);
}

static void bad_ranges_change_nothing(void **state)
{
    static const GLintptr ranges[][2] = {{-1, 4}, {0, -1},          {29, 4},
                                         {33, 0}, {PTRDIFF_MAX, 4}, {4, PTRDIFF_MAX}};
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, digits, sizeof digits);
    for (size_t i = 0; i < COUNT(ranges); i++) {
        glBufferSubData(GL_ARRAY_BUFFER, ranges[i][0], ranges[i][1], digits);
        assert_gl_error(GL_INVALID_VALUE);
    }
    glCopyNamedBufferSubData(buffer, buffer, 0, 4, 8);
    assert_gl_error(GL_INVALID_VALUE);
    assert_contents(buffer, 0, 1, 2, 3, 4, 5, 6, 7);
}

static void impossible_size_leaves_the_buffer_usable(void **state)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, digits, sizeof digits);
    glBufferData(GL_ARRAY_BUFFER, PTRDIFF_MAX, NULL, GL_STATIC_DRAW);
    assert_gl_error(GL_OUT_OF_MEMORY);
    glBufferData(GL_ARRAY_BUFFER, 8, digits + 2, GL_DYNAMIC_READ);
    assert_contents(buffer, 2, 3);
    assert_int_equal(parameter(buffer, GL_BUFFER_USAGE), GL_DYNAMIC_READ);
}

static void mapping_shows_and_changes_the_contents(void **state)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, digits, sizeof digits);
    GLbitfield access = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
    GLint *mapped = glMapBufferRange(GL_ARRAY_BUFFER, 8, 12, access);
    void *pointer;
    glGetBufferPointerv(GL_ARRAY_BUFFER, GL_BUFFER_MAP_POINTER, &pointer);
    assert_ptr_equal(pointer, mapped);
    assert_int_equal(parameter(buffer, GL_BUFFER_MAPPED), GL_TRUE);
    assert_int_equal(parameter(buffer, GL_BUFFER_MAP_OFFSET), 8);
    assert_int_equal(parameter(buffer, GL_BUFFER_MAP_LENGTH), 12);
    assert_int_equal(parameter(buffer, GL_BUFFER_ACCESS_FLAGS), access);

    mapped[1] = mapped[0] + 40;
    glFlushMappedBufferRange(GL_ARRAY_BUFFER, 4, 4);
    glFlushMappedBufferRange(GL_ARRAY_BUFFER, 4, 12);
    assert_gl_error(GL_INVALID_VALUE);
    assert_true(glUnmapBuffer(GL_ARRAY_BUFFER));
    assert_int_equal(parameter(buffer, GL_BUFFER_MAP_LENGTH), 0);
    assert_contents(buffer, 0, 1, 2, 42, 4);
}

static void contradictory_access_is_refused(void **state)
{
    static const GLbitfield refused[] = {
        0, GL_MAP_READ_BIT | GL_MAP_INVALIDATE_RANGE_BIT, GL_MAP_READ_BIT | GL_MAP_INVALIDATE_BUFFER_BIT,
        GL_MAP_READ_BIT | GL_MAP_UNSYNCHRONIZED_BIT, GL_MAP_READ_BIT | GL_MAP_FLUSH_EXPLICIT_BIT};
    make_buffer(GL_ARRAY_BUFFER, digits, sizeof digits);
    for (size_t i = 0; i < COUNT(refused); i++) {
        assert_null(glMapBufferRange(GL_ARRAY_BUFFER, 0, 4, refused[i]));
        assert_gl_error(GL_INVALID_OPERATION);
    }
}

static GLuint feed_attribute(size_t size)
{
    record_result_of(
        GLSL(330, layout(location = 0) in int value; flat out int result; void main() { result = value; }));
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, NULL, size);
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof digits, digits);
    glVertexAttribIPointer(0, 1, GL_INT, 0, NULL);
    glEnableVertexAttribArray(0);
    return buffer;
}

static void mapped_buffer_refuses_other_uses(void **state)
{
    GLuint buffer = feed_attribute(sizeof digits);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_non_null(glMapNamedBuffer(buffer, GL_WRITE_ONLY));
    assert_int_equal(parameter(buffer, GL_BUFFER_ACCESS), GL_WRITE_ONLY);
    assert_null(glMapBuffer(GL_ARRAY_BUFFER, GL_READ_ONLY));
    assert_gl_error(GL_INVALID_OPERATION);
    glBufferSubData(GL_ARRAY_BUFFER, 0, 4, digits);
    assert_gl_error(GL_INVALID_OPERATION);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_gl_error(GL_INVALID_OPERATION);

    glBufferData(GL_ARRAY_BUFFER, sizeof digits, digits, GL_STATIC_DRAW);
    assert_false(glUnmapNamedBuffer(buffer));
    assert_gl_error(GL_INVALID_OPERATION);
    glDrawArrays(GL_POINTS, 0, 1);
}

static void write_mapped(GLsizeiptr length, GLbitfield access, const GLint *words, size_t size)
{
    memcpy(glMapBufferRange(GL_ARRAY_BUFFER, 0, length, GL_MAP_WRITE_BIT | access), words, size);
    glUnmapBuffer(GL_ARRAY_BUFFER);
    glDrawArrays(GL_POINTS, 0, 2);
}

/* Small and large buffers take different ways round a draw that has not run yet. */
static void each_draw_sees_the_contents_of_its_time(void **state)
{
    static const GLsizeiptr sizes[] = {sizeof digits, 1 << 20};
    for (size_t i = 0; i < COUNT(sizes); i++) {
        GLuint other = make_buffer(GL_COPY_READ_BUFFER, digits, sizeof digits);
        GLuint buffer = feed_attribute((size_t)sizes[i]);
        begin_recording(GL_POINTS);
        glDrawArrays(GL_POINTS, 0, 2);
        glBufferSubData(GL_ARRAY_BUFFER, 0, 4, (GLint[]){10});
        glDrawArrays(GL_POINTS, 0, 2);
        glCopyNamedBufferSubData(other, buffer, 28, 4, 4);
        glDrawArrays(GL_POINTS, 0, 2);
        write_mapped(8, 0, (GLint[]){11}, 4);
        write_mapped(4, GL_MAP_INVALIDATE_RANGE_BIT, (GLint[]){12}, 4);
        write_mapped(8, GL_MAP_INVALIDATE_BUFFER_BIT, (GLint[]){13, 14}, 8);
        glBufferData(GL_ARRAY_BUFFER, 8, (GLint[]){15, 16}, GL_STREAM_DRAW);
        glDrawArrays(GL_POINTS, 0, 2);
        glBufferData(GL_ARRAY_BUFFER, 8, (GLint[]){17, 18}, GL_STREAM_DRAW);
        glDrawArrays(GL_POINTS, 0, 2);
        glDeleteBuffers(1, &buffer);
        assert_recorded(end_recording(), 0, 1, 10, 1, 10, 7, 11, 7, 12, 7, 13, 14, 15, 16, 17, 18);
    }
}

static void unsynchronized_mapping_appends_between_draws(void **state)
{
    feed_attribute(sizeof digits);
    begin_recording(GL_POINTS);
    for (GLint i = 0; i < 3; i++) {
        GLint *word =
            glMapBufferRange(GL_ARRAY_BUFFER, 4 * i, 4, GL_MAP_WRITE_BIT | GL_MAP_UNSYNCHRONIZED_BIT);
        *word = 20 + i;
        glUnmapBuffer(GL_ARRAY_BUFFER);
        glDrawArrays(GL_POINTS, i, 1);
    }
    assert_recorded(end_recording(), 20, 21, 22);
}

static void blocks_and_buffer_textures_follow_a_rewritten_buffer(void **state)
{
    record_result_of(GLSL(330, layout(std140) uniform Block { int first; }; uniform isamplerBuffer texels;
                          flat out int result; void main() { result = 10 * first + texelFetch(texels, 0).x; }));
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, make_buffer(GL_UNIFORM_BUFFER, digits, sizeof digits));
    glTexBuffer(GL_TEXTURE_BUFFER, GL_R32I, make_buffer(GL_TEXTURE_BUFFER, digits, sizeof digits));
    begin_recording(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, 1);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, 4, &digits[3]);
    glDrawArrays(GL_POINTS, 0, 1);
    glBufferSubData(GL_TEXTURE_BUFFER, 0, 4, &digits[5]);
    glDrawArrays(GL_POINTS, 0, 1);
    assert_recorded(end_recording(), 0, 30, 35);
}

static void unbinding_a_range_checks_only_the_sign_of_its_offset(void **state)
{
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, 0, 1, 0);
    assert_gl_error(GL_NO_ERROR);
    glBindBufferRange(GL_UNIFORM_BUFFER, 0, 0, -1, 0);
    assert_gl_error(GL_INVALID_VALUE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(name_becomes_a_buffer_when_bound),
        API_TEST(every_target_has_its_own_binding_until_deletion),
        API_TEST(indexed_binding_keeps_its_range),
        API_TEST(writes_and_copies_touch_only_their_range),
        API_TEST(bad_ranges_change_nothing),
        API_TEST(impossible_size_leaves_the_buffer_usable),
        API_TEST(mapping_shows_and_changes_the_contents),
        API_TEST(contradictory_access_is_refused),
        API_TEST(mapped_buffer_refuses_other_uses),
        API_TEST(each_draw_sees_the_contents_of_its_time),
        API_TEST(unsynchronized_mapping_appends_between_draws),
        API_TEST(blocks_and_buffer_textures_follow_a_rewritten_buffer),
        API_TEST(unbinding_a_range_checks_only_the_sign_of_its_offset),
    };
    return RUN_API_TESTS(tests);
}
