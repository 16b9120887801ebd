/* glGetVertexArrayiv and glGetVertexArrayIndexed*, a test for each sentence of their reference pages and of
 * section 10.5 of OpenGL 4.6. */
#include "harness.h"

enum { UNCHANGED = -77, UNKNOWN_NAME = 12345 };

static GLuint create_array(void)
{
    GLuint array;
    glCreateVertexArrays(1, &array);
    return array;
}

static GLuint create_buffer(void)
{
    GLuint buffer;
    glCreateBuffers(1, &buffer);
    return buffer;
}

static GLint elements_of(GLuint array)
{
    GLint value = UNCHANGED;
    glGetVertexArrayiv(array, GL_ELEMENT_ARRAY_BUFFER_BINDING, &value);
    return value;
}

static GLint indexed(GLuint array, GLuint index, GLenum pname)
{
    GLint value = UNCHANGED;
    glGetVertexArrayIndexediv(array, index, pname, &value);
    return value;
}

static GLint64 indexed_64(GLuint array, GLuint index, GLenum pname)
{
    GLint64 value = UNCHANGED;
    glGetVertexArrayIndexed64iv(array, index, pname, &value);
    return value;
}

#define assert_refused(query, error) \
    do { \
        assert_int_equal(query, UNCHANGED); \
        assert_gl_error(error); \
    } while (0)

static void assert_not_an_array(GLuint name)
{
    assert_refused(elements_of(name), GL_INVALID_OPERATION);
    assert_refused(indexed(name, 0, GL_VERTEX_ATTRIB_ARRAY_SIZE), GL_INVALID_OPERATION);
    assert_refused(indexed_64(name, 0, GL_VERTEX_BINDING_OFFSET), GL_INVALID_OPERATION);
}

static void new_array_has_no_element_buffer(void **state)
{
    assert_int_equal(elements_of(create_array()), 0);
}

static void bind_buffer_sets_it_for_the_bound_array_only(void **state)
{
    GLuint bound = create_array(), other = create_array(), buffer = create_buffer();
    glBindVertexArray(bound);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glBindBuffer(GL_ARRAY_BUFFER, create_buffer());
    assert_int_equal(elements_of(bound), buffer);
    assert_int_equal(elements_of(other), 0);

    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    assert_int_equal(elements_of(bound), 0);
}

static void vertex_array_element_buffer_sets_it_without_binding(void **state)
{
    GLuint array = create_array(), buffer = create_buffer();
    glVertexArrayElementBuffer(array, buffer);
    assert_int_equal(elements_of(array), buffer);
    assert_int_equal(get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), 0);

    glVertexArrayElementBuffer(array, UNKNOWN_NAME);
    assert_gl_error(GL_INVALID_OPERATION);
    assert_int_equal(elements_of(array), buffer);
    glVertexArrayElementBuffer(array, 0);
    assert_int_equal(elements_of(array), 0);
}

static void array_need_not_be_bound_any_more(void **state)
{
    GLuint array, buffer = create_buffer();
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);
    glEnableVertexAttribArray(2);
    glBindVertexArray(0);
    assert_int_equal(elements_of(array), buffer);
    assert_true(indexed(array, 2, GL_VERTEX_ATTRIB_ARRAY_ENABLED) == GL_TRUE);
}

static void result_is_what_binding_the_array_will_bind(void **state)
{
    GLuint array = create_array();
    glVertexArrayElementBuffer(array, create_buffer());
    GLint promised = elements_of(array);
    glBindVertexArray(array);
    assert_int_not_equal(promised, 0);
    assert_int_equal(get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), promised);
}

static void query_changes_no_state_and_writes_one_value(void **state)
{
    GLuint bound = create_array(), other = create_array(), buffer = create_buffer();
    glVertexArrayElementBuffer(other, create_buffer());
    glBindVertexArray(bound);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffer);

    GLint values[] = {UNCHANGED, UNCHANGED};
    glGetVertexArrayiv(other, GL_ELEMENT_ARRAY_BUFFER_BINDING, values);
    assert_int_equal(values[1], UNCHANGED);
    assert_int_equal(get_integer(GL_VERTEX_ARRAY_BINDING), bound);
    assert_int_equal(get_integer(GL_ELEMENT_ARRAY_BUFFER_BINDING), buffer);
}

static void unknown_name_is_an_invalid_operation(void **state)
{
    assert_not_an_array(UNKNOWN_NAME);
    assert_not_an_array(UINT32_MAX);
}

static void deleted_name_is_an_invalid_operation(void **state)
{
    GLuint array = create_array();
    glBindVertexArray(array);
    assert_int_equal(elements_of(array), 0);
    glDeleteVertexArrays(1, &array);
    assert_not_an_array(array);
}

static void generated_name_must_have_been_bound_once(void **state)
{
    GLuint array;
    glGenVertexArrays(1, &array);
    assert_not_an_array(array);
    assert_false(glIsVertexArray(array));
    glBindVertexArray(array);
    assert_int_equal(elements_of(array), 0);
}

static void zero_is_an_invalid_operation_in_the_core_profile(void **state)
{
    assert_not_an_array(0);
    glBindVertexArray(0);
    assert_not_an_array(0);
}

static void array_of_a_sharing_context_is_unknown(void **state)
{
    GLuint array = create_array();
    EGLContext first = eglGetCurrentContext(), second = make_context(first);
    EGLSurface surface = eglGetCurrentSurface(EGL_DRAW);
    assert_true(eglMakeCurrent(test_display(), surface, surface, second));
    assert_not_an_array(array);
    assert_true(eglMakeCurrent(test_display(), surface, surface, first));
    eglDestroyContext(test_display(), second);
}

static void other_pname_is_an_invalid_enum(void **state)
{
    static const GLenum pnames[] = {GL_NONE, GL_ELEMENT_ARRAY_BUFFER, GL_ARRAY_BUFFER_BINDING,
                                    GL_VERTEX_ARRAY_BINDING, GL_VERTEX_ATTRIB_ARRAY_ENABLED};
    for (size_t i = 0; i < COUNT(pnames); i++) {
        GLint value = UNCHANGED;
        glGetVertexArrayiv(create_array(), pnames[i], &value);
        assert_refused(value, GL_INVALID_ENUM);
    }
}

static void deleting_a_buffer_detaches_it_from_the_bound_array_only(void **state)
{
    GLuint arrays[] = {create_array(), create_array()}, buffer = create_buffer();
    for (size_t i = 0; i < COUNT(arrays); i++) {
        glVertexArrayElementBuffer(arrays[i], buffer);
        glVertexArrayVertexBuffer(arrays[i], 3, buffer, 0, 4);
    }
    glBindVertexArray(arrays[0]);
    glDeleteBuffers(1, &buffer);

    assert_false(glIsBuffer(buffer));
    assert_int_equal(elements_of(arrays[0]), 0);
    assert_int_equal(indexed(arrays[0], 3, GL_VERTEX_BINDING_BUFFER), 0);
    assert_int_equal(elements_of(arrays[1]), buffer);
    assert_int_equal(indexed(arrays[1], 3, GL_VERTEX_BINDING_BUFFER), buffer);
}

static const struct {
    GLenum pname;
    GLint initial;
} properties[] = {
    {GL_VERTEX_ATTRIB_ARRAY_ENABLED, GL_FALSE},
    {GL_VERTEX_ATTRIB_ARRAY_SIZE, 4},
    {GL_VERTEX_ATTRIB_ARRAY_STRIDE, 0},
    {GL_VERTEX_ATTRIB_ARRAY_TYPE, GL_FLOAT},
    {GL_VERTEX_ATTRIB_ARRAY_NORMALIZED, GL_FALSE},
    {GL_VERTEX_ATTRIB_ARRAY_INTEGER, GL_FALSE},
    {GL_VERTEX_ATTRIB_ARRAY_LONG, GL_FALSE},
    {GL_VERTEX_ATTRIB_ARRAY_DIVISOR, 0},
    {GL_VERTEX_ATTRIB_RELATIVE_OFFSET, 0},
    {GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING, 0},
    {GL_VERTEX_BINDING_STRIDE, 16},
    {GL_VERTEX_BINDING_DIVISOR, 0},
    {GL_VERTEX_BINDING_BUFFER, 0},
};

static void every_index_has_its_initial_values(void **state)
{
    GLuint array = create_array();
    for (GLuint index = 0; index < (GLuint)get_integer(GL_MAX_VERTEX_ATTRIBS); index++) {
        for (size_t i = 0; i < COUNT(properties); i++)
            assert_int_equal(indexed(array, index, properties[i].pname), properties[i].initial);
        assert_int_equal(indexed_64(array, index, GL_VERTEX_BINDING_OFFSET), 0);
    }
}

static void enabled_follows_its_own_attribute(void **state)
{
    GLuint array = create_array();
    glEnableVertexArrayAttrib(array, 5);
    assert_int_equal(indexed(array, 5, GL_VERTEX_ATTRIB_ARRAY_ENABLED), GL_TRUE);
    assert_int_equal(indexed(array, 4, GL_VERTEX_ATTRIB_ARRAY_ENABLED), GL_FALSE);
    glDisableVertexArrayAttrib(array, 5);
    assert_int_equal(indexed(array, 5, GL_VERTEX_ATTRIB_ARRAY_ENABLED), GL_FALSE);
}

static void size_and_type_are_those_of_the_format(void **state)
{
    static const GLenum types[] = {GL_BYTE,
                                   GL_UNSIGNED_BYTE,
                                   GL_SHORT,
                                   GL_UNSIGNED_SHORT,
                                   GL_INT,
                                   GL_UNSIGNED_INT,
                                   GL_HALF_FLOAT,
                                   GL_FLOAT,
                                   GL_DOUBLE,
                                   GL_INT_2_10_10_10_REV,
                                   GL_UNSIGNED_INT_2_10_10_10_REV};
    static const GLint sizes[] = {1, 2, 3, 4, GL_BGRA};
    GLuint array = create_array();
    for (size_t i = 0; i < COUNT(types); i++) {
        glVertexArrayAttribFormat(array, 1, 4, types[i], GL_FALSE, 0);
        assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_TYPE), types[i]);
    }
    for (size_t i = 0; i < COUNT(sizes); i++) {
        glVertexArrayAttribFormat(array, 1, sizes[i], GL_UNSIGNED_BYTE, GL_TRUE, 0);
        assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_SIZE), sizes[i]);
    }
}

static void flags_and_relative_offset_follow_the_last_format(void **state)
{
    GLuint array = create_array();
    glVertexArrayAttribFormat(array, 1, 2, GL_SHORT, GL_TRUE, 2047);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED), GL_TRUE);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_INTEGER), GL_FALSE);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_RELATIVE_OFFSET), 2047);

    glVertexArrayAttribIFormat(array, 1, 2, GL_SHORT, 6);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_NORMALIZED), GL_FALSE);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_INTEGER), GL_TRUE);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_RELATIVE_OFFSET), 6);

    glVertexArrayAttribFormat(array, 1, 2, GL_DOUBLE, GL_FALSE, 0);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_LONG), GL_FALSE);
}

static void attribute_keeps_the_given_stride_and_binding_the_real_one(void **state)
{
    GLuint array = create_array();
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, create_buffer());
    glVertexAttribPointer(0, 3, GL_SHORT, GL_FALSE, 0, (void *)8);
    glVertexAttribPointer(1, 3, GL_SHORT, GL_FALSE, 20, NULL);
    glBindVertexBuffer(1, 0, 0, 24);

    assert_int_equal(indexed(array, 0, GL_VERTEX_ATTRIB_ARRAY_STRIDE), 0);
    assert_int_equal(indexed(array, 0, GL_VERTEX_BINDING_STRIDE), 6);
    assert_int_equal(indexed_64(array, 0, GL_VERTEX_BINDING_OFFSET), 8);
    assert_int_equal(indexed(array, 1, GL_VERTEX_ATTRIB_ARRAY_STRIDE), 20);
    assert_int_equal(indexed(array, 1, GL_VERTEX_BINDING_STRIDE), 24);
}

static void attribute_queries_go_through_its_binding(void **state)
{
    GLuint array = create_array(), buffer = create_buffer();
    glVertexArrayVertexBuffer(array, 7, buffer, 32, 12);
    glVertexArrayBindingDivisor(array, 7, 3);
    glVertexArrayAttribBinding(array, 2, 7);

    assert_int_equal(indexed(array, 2, GL_VERTEX_ATTRIB_ARRAY_BUFFER_BINDING), buffer);
    assert_int_equal(indexed(array, 2, GL_VERTEX_ATTRIB_ARRAY_DIVISOR), 3);
    assert_int_equal(indexed(array, 2, GL_VERTEX_BINDING_BUFFER), 0);
    assert_int_equal(indexed(array, 2, GL_VERTEX_BINDING_DIVISOR), 0);
    assert_int_equal(indexed_64(array, 2, GL_VERTEX_BINDING_OFFSET), 0);
    assert_int_equal(indexed(array, 7, GL_VERTEX_BINDING_BUFFER), buffer);
    assert_int_equal(indexed(array, 7, GL_VERTEX_BINDING_DIVISOR), 3);
    assert_int_equal(indexed(array, 7, GL_VERTEX_BINDING_STRIDE), 12);
}

static void binding_offset_has_64_bits(void **state)
{
    GLuint array = create_array();
    glVertexArrayVertexBuffer(array, 0, create_buffer(), INT64_C(5) << 32, 4);
    assert_int_equal(indexed_64(array, 0, GL_VERTEX_BINDING_OFFSET), INT64_C(5) << 32);
}

static void index_past_the_limit_is_an_invalid_value(void **state)
{
    GLuint array = create_array(), bindings = (GLuint)get_integer(GL_MAX_VERTEX_ATTRIB_BINDINGS);
    assert_int_equal(get_integer(GL_MAX_VERTEX_ATTRIBS), bindings);
    for (size_t i = 0; i < COUNT(properties); i++) {
        assert_refused(indexed(array, bindings, properties[i].pname), GL_INVALID_VALUE);
        assert_refused(indexed(array, UINT32_MAX, properties[i].pname), GL_INVALID_VALUE);
    }
    assert_refused(indexed_64(array, bindings, GL_VERTEX_BINDING_OFFSET), GL_INVALID_VALUE);
}

static void each_indexed_query_takes_only_its_own_pnames(void **state)
{
    static const GLenum others[] = {GL_VERTEX_BINDING_OFFSET, GL_VERTEX_ATTRIB_BINDING,
                                    GL_CURRENT_VERTEX_ATTRIB, GL_VERTEX_ATTRIB_ARRAY_POINTER,
                                    GL_ELEMENT_ARRAY_BUFFER_BINDING};
    GLuint array = create_array();
    for (size_t i = 0; i < COUNT(others); i++)
        assert_refused(indexed(array, 0, others[i]), GL_INVALID_ENUM);
    for (size_t i = 0; i < COUNT(properties); i++)
        assert_refused(indexed_64(array, 0, properties[i].pname), GL_INVALID_ENUM);
    assert_refused(indexed(array, UINT32_MAX, GL_NONE), GL_INVALID_ENUM);
    assert_refused(indexed_64(array, UINT32_MAX, GL_NONE), GL_INVALID_ENUM);
}

static void bound_array_gives_the_same_answers(void **state)
{
    GLuint array = create_array(), buffer = create_buffer();
    glBindVertexArray(array);
    glBindBuffer(GL_ARRAY_BUFFER, buffer);
    glVertexAttribIPointer(4, 3, GL_INT, 20, (void *)12);
    glVertexAttribDivisor(4, 2);
    for (size_t i = 0; i < COUNT(properties); i++) {
        GLenum pname = properties[i].pname;
        GLint value = UNCHANGED;
        if (pname == GL_VERTEX_BINDING_STRIDE || pname == GL_VERTEX_BINDING_DIVISOR ||
            pname == GL_VERTEX_BINDING_BUFFER)
            glGetIntegeri_v(pname, 4, &value);
        else
            glGetVertexAttribiv(4, pname, &value);
        assert_int_equal(value, indexed(array, 4, pname));
    }
    void *pointer;
    glGetVertexAttribPointerv(4, GL_VERTEX_ATTRIB_ARRAY_POINTER, &pointer);
    assert_ptr_equal(pointer, 12);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(new_array_has_no_element_buffer),
        API_TEST(bind_buffer_sets_it_for_the_bound_array_only),
        API_TEST(vertex_array_element_buffer_sets_it_without_binding),
        API_TEST(array_need_not_be_bound_any_more),
        API_TEST(result_is_what_binding_the_array_will_bind),
        API_TEST(query_changes_no_state_and_writes_one_value),
        API_TEST(unknown_name_is_an_invalid_operation),
        API_TEST(deleted_name_is_an_invalid_operation),
        API_TEST(generated_name_must_have_been_bound_once),
        API_TEST(zero_is_an_invalid_operation_in_the_core_profile),
        API_TEST(array_of_a_sharing_context_is_unknown),
        API_TEST(other_pname_is_an_invalid_enum),
        API_TEST(deleting_a_buffer_detaches_it_from_the_bound_array_only),
        API_TEST(every_index_has_its_initial_values),
        API_TEST(enabled_follows_its_own_attribute),
        API_TEST(size_and_type_are_those_of_the_format),
        API_TEST(flags_and_relative_offset_follow_the_last_format),
        API_TEST(attribute_keeps_the_given_stride_and_binding_the_real_one),
        API_TEST(attribute_queries_go_through_its_binding),
        API_TEST(binding_offset_has_64_bits),
        API_TEST(index_past_the_limit_is_an_invalid_value),
        API_TEST(each_indexed_query_takes_only_its_own_pnames),
        API_TEST(bound_array_gives_the_same_answers),
    };
    return RUN_API_TESTS(tests);
}
