/* Immutable buffers, persistent mappings, clears, and binding many buffers at once. */
#include "recording.h"

enum { PERSISTENT = GL_MAP_READ_BIT | GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT | GL_MAP_COHERENT_BIT };

static GLuint make_storage(GLsizeiptr size, const void *data, GLbitfield flags)
{
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    glNamedBufferStorage(buffer, size, data, flags);
    return buffer;
}

static void storage_allows_only_what_its_flags_say(void **state)
{
    GLuint buffer = make_storage(4, &(GLint){7}, GL_MAP_READ_BIT);
    glNamedBufferSubData(buffer, 0, 4, &(GLint){8});
    assert_gl_error(GL_INVALID_OPERATION);
    glNamedBufferData(buffer, 4, NULL, GL_STATIC_DRAW);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_null(glMapNamedBuffer(buffer, GL_READ_WRITE));
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(*(GLint *)glMapNamedBuffer(buffer, GL_READ_ONLY), 7);
    make_storage(4, NULL, GL_MAP_READ_BIT | GL_MAP_COHERENT_BIT);
    assert_gl_error(GL_INVALID_VALUE);
}

static void a_persistent_mapping_stays_through_draws_and_writes(void **state)
{
    record_result_of(
        GLSL(330, layout(location = 0) in int given; flat out int result; void main() { result = given; }));
    GLuint buffer = make_storage(8, NULL, PERSISTENT | GL_DYNAMIC_STORAGE_BIT);
    GLint *mapped = glMapNamedBufferRange(buffer, 0, 8, PERSISTENT);
    assert_int_equal((uintptr_t)mapped % (uintptr_t)get_integer(GL_MIN_MAP_BUFFER_ALIGNMENT), 0);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribIPointer(0, 1, GL_INT, 0, NULL);
    glEnableVertexAttribArray(0);

    begin_recording(GL_POINTS);
    mapped[0] = 1;
    glDrawArrays(GL_POINTS, 0, 1);
    glNamedBufferSubData(buffer, 0, 8, (GLint[]){2, 3});
    glDrawArrays(GL_POINTS, 0, 2);
    glClientWaitSync(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), GL_SYNC_FLUSH_COMMANDS_BIT, UINT64_MAX);
    assert_int_equal(mapped[1], 3);
    mapped[1] = 4;
    glDrawArrays(GL_POINTS, 1, 1);
    assert_recorded(end_recording(), 1, 2, 3, 4);
}

static void the_rest_of_a_mapped_buffer_can_be_written(void **state)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, (GLint[]){1, 2}, 8);
    const GLint *mapped = glMapNamedBufferRange(buffer, 0, 4, GL_MAP_READ_BIT);
    glNamedBufferSubData(buffer, 4, 4, &(GLint){3});
    assert_gl_error(GL_NO_ERROR);
    glNamedBufferSubData(buffer, 3, 4, &(GLint){4});
    assert_gl_error(GL_INVALID_OPERATION);
    glInvalidateBufferData(buffer);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(*mapped, 1);
}

static void clears_convert_one_texel_and_repeat_it(void **state)
{
    enum { TEXELS = 30001 };
    GLuint buffer = make_storage(12 * (TEXELS + 2L), NULL, GL_MAP_READ_BIT);
    glClearNamedBufferData(buffer, GL_R32F, GL_RED, GL_FLOAT, &(GLfloat){9});
    glClearNamedBufferSubData(buffer, GL_RGB32F, 12, 12L * TEXELS, GL_BGR, GL_UNSIGNED_BYTE,
                              (GLubyte[]){255, 0, 0});
    glClearNamedBufferSubData(buffer, GL_RG16, 0, 4, GL_RG, GL_FLOAT, NULL);
    glClearNamedBufferSubData(buffer, GL_RGBA8, 2, 4, GL_RG, GL_FLOAT, NULL);
    assert_gl_error(GL_INVALID_VALUE);
    glClearNamedBufferData(buffer, GL_R32UI, GL_RED, GL_FLOAT, NULL);
    assert_gl_error(GL_INVALID_OPERATION);

    const GLfloat(*texels)[3] = glMapNamedBuffer(buffer, GL_READ_ONLY);
    assert_memory_equal(texels[0], ((GLfloat[]){0, 9, 9}), 12);
    for (int i = 1; i <= TEXELS; i++)
        assert_memory_equal(texels[i], ((GLfloat[]){0, 0, 1}), 12);
    assert_memory_equal(texels[TEXELS + 1], ((GLfloat[]){9, 9, 9}), 12);
}

static GLint indexed(GLenum pname, GLuint index)
{
    GLint value;
    glGetIntegeri_v(pname, index, &value);
    return value;
}

static void one_wrong_binding_leaves_the_others_to_be_made(void **state)
{
    GLuint buffer = make_storage(1024, NULL, 0);
    glBindBuffersRange(GL_SHADER_STORAGE_BUFFER, 1, 3, (GLuint[]){buffer, 99, buffer},
                       (GLintptr[]){0, 0, 256}, (GLsizeiptr[]){4, 4, 8});
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 1), buffer);
    assert_int_equal(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 2), 0);
    assert_int_equal(indexed(GL_SHADER_STORAGE_BUFFER_START, 3), 256);
    assert_int_equal(get_integer(GL_SHADER_STORAGE_BUFFER_BINDING), 0);
    glBindBuffersBase(GL_SHADER_STORAGE_BUFFER, 0, 4, NULL);
    assert_int_equal(indexed(GL_SHADER_STORAGE_BUFFER_BINDING, 3), 0);

    glBindVertexBuffers(2, 2, (GLuint[]){buffer, buffer}, (GLintptr[]){-1, 8}, (GLsizei[]){4, 12});
    assert_gl_error(GL_INVALID_VALUE);
    assert_int_equal(indexed(GL_VERTEX_BINDING_BUFFER, 2), 0);
    assert_int_equal(indexed(GL_VERTEX_BINDING_STRIDE, 3), 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(storage_allows_only_what_its_flags_say),
        API_TEST(a_persistent_mapping_stays_through_draws_and_writes),
        API_TEST(the_rest_of_a_mapped_buffer_can_be_written),
        API_TEST(clears_convert_one_texel_and_repeat_it),
        API_TEST(one_wrong_binding_leaves_the_others_to_be_made),
    };
    return RUN_API_TESTS(tests);
}
