/* What a vertex shader receives from each format of array, and from current values. */
#include "recording.h"

#define PASS(type) \
    "#version 330\nlayout(location = 3) in " #type " value; flat out " #type " result;" \
    "void main() { result = value; }"
enum { INDEX = 3 };

/* Four components of a type, as they are and normalized. */
static const struct {
    GLenum type;
    size_t size;
    const void *data;
    float plain[4], normalized[4];
} types[] = {
    {GL_BYTE, 1, (GLbyte[]){-128, 127, 0, -64}, {-128, 127, 0, -64}, {-1, 1, 0, -64 / 127.0F}},
    {GL_UNSIGNED_BYTE, 1, (GLubyte[]){255, 0, 51, 128}, {255, 0, 51, 128}, {1, 0, 0.2F, 128 / 255.0F}},
    {GL_SHORT, 2, (GLshort[]){-32768, 32767, 0, 100}, {-32768, 32767, 0, 100}, {-1, 1, 0, 100 / 32767.0F}},
    {GL_UNSIGNED_SHORT,
     2,
     (GLushort[]){65535, 0, 13107, 1},
     {65535, 0, 13107, 1},
     {1, 0, 0.2F, 1 / 65535.0F}},
    {GL_INT, 4, (GLint[]){INT32_MIN, 1 << 30, 0, -5}, {-0x1p31F, 0x1p30F, 0, -5}, {-1, 0.5F, 0, 0}},
    {GL_UNSIGNED_INT, 4, (GLuint[]){3U << 30, 0, 7, 1U << 31}, {0x3p30F, 0, 7, 0x1p31F}, {0.75F, 0, 0, 0.5F}},
    {GL_HALF_FLOAT,
     2,
     (GLhalf[]){0x3c00, 0xc100, 0x7bff, 0x3400},
     {1, -2.5F, 65504, 0.25F},
     {1, -2.5F, 65504, 0.25F}},
    {GL_FLOAT, 4, (GLfloat[]){1.5F, -2, 1e20F, 3}, {1.5F, -2, 1e20F, 3}, {1.5F, -2, 1e20F, 3}},
    {GL_DOUBLE, 8, (GLdouble[]){0.1, -2, 1e20, 3}, {0.1F, -2, 1e20F, 3}, {0.1F, -2, 1e20F, 3}},
};
enum { INTEGER_TYPES = 6 };

static Recording draw_vertex(GLint index)
{
    begin_recording(GL_POINTS);
    glDrawArrays(GL_POINTS, index, 1);
    return end_recording();
}

static void check_vector(const float *actual, const float *expected, GLint size)
{
    for (GLint i = 0; i < 4; i++)
        assert_float_equal(actual[i], i < size ? expected[i] : (float)(i == 3), 1e-6F);
}

#define assert_attribute(vertex, ...) \
    check_vector(draw_vertex(vertex).floats, (const float[]){__VA_ARGS__}, 4)

/* The element is the second of a packed array, and ends the buffer. */
static void feed(const void *element, size_t size)
{
    make_buffer(GL_ARRAY_BUFFER, NULL, 2 * size);
    glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)size, (GLsizeiptr)size, element);
    glEnableVertexAttribArray(INDEX);
}

static void every_type_and_size_converts_to_float(void **state)
{
    record_result_of(PASS(vec4));
    for (size_t i = 0; i < COUNT(types); i++) {
        for (GLint size = 1; size <= 4; size++) {
            feed(types[i].data, (size_t)size * types[i].size);
            glVertexAttribPointer(INDEX, size, types[i].type, GL_FALSE, 0, NULL);
            check_vector(draw_vertex(1).floats, types[i].plain, size);
            glVertexAttribPointer(INDEX, size, types[i].type, GL_TRUE, 0, NULL);
            check_vector(draw_vertex(1).floats, types[i].normalized, size);
        }
    }
}

static void integer_arrays_keep_their_values(void **state)
{
    record_result_of(PASS(ivec4));
    for (size_t i = 0; i < INTEGER_TYPES; i++) {
        for (GLint size = 1; size <= 4; size++) {
            feed(types[i].data, (size_t)size * types[i].size);
            glVertexAttribIPointer(INDEX, size, types[i].type, 0, NULL);
            Recording recording = draw_vertex(1);
            for (GLint c = 0; c < 4; c++)
                assert_int_equal(recording.ints[c], c < size ? (GLint)(int64_t)types[i].plain[c] : c == 3);
        }
    }
}

static const GLuint packed = 1023 | 511 << 10 | 512 << 20 | 2U << 30;

static void packed_and_bgra_arrays_unpack(void **state)
{
    record_result_of(PASS(vec4));
    feed(&packed, sizeof packed);
    glVertexAttribPointer(INDEX, 4, GL_UNSIGNED_INT_2_10_10_10_REV, GL_FALSE, 0, NULL);
    assert_attribute(1, 1023, 511, 512, 2);
    glVertexAttribPointer(INDEX, 4, GL_INT_2_10_10_10_REV, GL_FALSE, 0, NULL);
    assert_attribute(1, -1, 511, -512, -2);
    glVertexAttribPointer(INDEX, 4, GL_INT_2_10_10_10_REV, GL_TRUE, 0, NULL);
    assert_attribute(1, -1 / 511.0F, 1, -1, -1);
    glVertexAttribPointer(INDEX, GL_BGRA, GL_UNSIGNED_INT_2_10_10_10_REV, GL_TRUE, 0, NULL);
    assert_attribute(1, 512 / 1023.0F, 511 / 1023.0F, 1, 2 / 3.0F);

    feed((GLubyte[]){255, 0, 51, 102}, 4);
    glVertexAttribPointer(INDEX, GL_BGRA, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    assert_attribute(1, 0.2F, 0, 1, 0.4F);
}

static void offsets_and_strides_add_up_unaligned(void **state)
{
    GLubyte bytes[64] = {0};
    memcpy(bytes + 3 + 2 + 2 * 13, (GLfloat[]){5, 6}, 8);
    record_result_of(PASS(vec4));
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, bytes, sizeof bytes);
    glEnableVertexAttribArray(INDEX);
    glVertexAttribFormat(INDEX, 2, GL_FLOAT, GL_FALSE, 2);
    glVertexAttribBinding(INDEX, 9);
    glBindVertexBuffer(9, buffer, 3, 13);
    assert_attribute(2, 5, 6, 0, 1);

    glBindVertexBuffer(9, buffer, 3 + 2 * 13, 0);
    assert_attribute(1000, 5, 6, 0, 1);
}

static void reads_outside_the_buffer_give_its_last_element_or_zero(void **state)
{
    if (!running_on_smalti())
        skip();
    record_result_of(PASS(vec4));
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, (GLfloat[]){1, 2, 3, 4, 5}, 20);
    glEnableVertexAttribArray(INDEX);
    assert_attribute(0, 0, 0, 0, 0);
    glBindVertexBuffer(INDEX, buffer, 0, 16);
    assert_attribute(1, 1, 2, 3, 4);
    assert_attribute(INT32_MAX - 1, 1, 2, 3, 4);
    glBindVertexBuffer(INDEX, buffer, PTRDIFF_MAX, get_integer(GL_MAX_VERTEX_ATTRIB_STRIDE));
    assert_attribute(2, 0, 0, 0, 0);
}

static void disabled_array_gives_the_current_value(void **state)
{
    record_result_of(PASS(vec4));
    assert_attribute(0, 0, 0, 0, 1);
    glVertexAttrib4d(INDEX, 1, 2, 3, 4);
    assert_attribute(0, 1, 2, 3, 4);
    glVertexAttrib2sv(INDEX, (GLshort[]){-7, 8});
    assert_attribute(0, -7, 8, 0, 1);
    glVertexAttrib4Nub(INDEX, 255, 0, 51, 102);
    assert_attribute(0, 1, 0, 0.2F, 0.4F);
    glVertexAttribP3ui(INDEX, GL_INT_2_10_10_10_REV, GL_FALSE, packed);
    assert_attribute(0, -1, 511, -512, 1);
    glVertexAttribP4uiv(INDEX, GL_UNSIGNED_INT_2_10_10_10_REV, GL_TRUE, &packed);
    assert_attribute(0, 1, 511 / 1023.0F, 512 / 1023.0F, 2 / 3.0F);

    record_result_of(PASS(ivec4));
    glVertexAttribI2i(INDEX, INT32_MIN, 9);
    assert_recorded(draw_vertex(0), INT32_MIN, 9, 0, 1);
    glVertexAttribI4bv(INDEX, types[0].data);
    assert_recorded(draw_vertex(0), -128, 127, 0, -64);
}

static void current_value_reads_back_in_each_type(void **state)
{
    GLfloat floats[4];
    GLint ints[4];
    GLuint words[4];
    glVertexAttrib4Nsv(0, types[2].data);
    glGetVertexAttribfv(0, GL_CURRENT_VERTEX_ATTRIB, floats);
    assert_float_equal(floats[1], 1, 0);
    glVertexAttrib3f(1, 2, -3, 400);
    glGetVertexAttribiv(1, GL_CURRENT_VERTEX_ATTRIB, ints);
    assert_memory_equal(ints, ((GLint[]){2, -3, 400, 1}), sizeof ints);
    glVertexAttribI3ui(1, UINT32_MAX, 2, 3);
    glGetVertexAttribIuiv(1, GL_CURRENT_VERTEX_ATTRIB, words);
    assert_memory_equal(words, ((GLuint[]){UINT32_MAX, 2, 3, 1}), sizeof words);
}

static void bad_formats_are_refused(void **state)
{
    static const struct {
        GLint size;
        GLenum type;
        GLboolean normalized;
        GLenum error;
    } cases[] = {
        {0, GL_FLOAT, GL_FALSE, GL_INVALID_VALUE},
        {5, GL_FLOAT, GL_FALSE, GL_INVALID_VALUE},
        {2, GL_RGBA, GL_FALSE, GL_INVALID_ENUM},
        {GL_BGRA, GL_SHORT, GL_TRUE, GL_INVALID_OPERATION},
        {GL_BGRA, GL_UNSIGNED_BYTE, GL_FALSE, GL_INVALID_OPERATION},
        {3, GL_INT_2_10_10_10_REV, GL_FALSE, GL_INVALID_OPERATION},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        glVertexAttribPointer(0, cases[i].size, cases[i].type, cases[i].normalized, 0, NULL);
        assert_gl_error(cases[i].error);
    }
    glVertexAttribIPointer(0, 2, GL_FLOAT, 0, NULL);
    assert_gl_error(GL_INVALID_ENUM);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, cases);
    assert_gl_error(GL_INVALID_OPERATION);
    glBindVertexArray(0);
    glVertexAttribPointer(0, 2, GL_FLOAT, GL_FALSE, 0, NULL);
    assert_gl_error(GL_INVALID_OPERATION);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(every_type_and_size_converts_to_float),
        API_TEST(integer_arrays_keep_their_values),
        API_TEST(packed_and_bgra_arrays_unpack),
        API_TEST(offsets_and_strides_add_up_unaligned),
        API_TEST(reads_outside_the_buffer_give_its_last_element_or_zero),
        API_TEST(disabled_array_gives_the_current_value),
        API_TEST(current_value_reads_back_in_each_type),
        API_TEST(bad_formats_are_refused),
    };
    return RUN_API_TESTS(tests);
}
