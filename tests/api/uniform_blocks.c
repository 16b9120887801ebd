/* Uniform blocks: their layout, their bindings, and what shaders read through them. */
#include "programs.h"

static GLint member_integer(GLuint program, const char *name, GLenum pname)
{
    GLuint index = GL_INVALID_INDEX;
    glGetUniformIndices(program, 1, &name, &index);
    if (index == GL_INVALID_INDEX)
        fail_msg("%s is not active", name);
    GLint value = INT32_MIN;
    glGetActiveUniformsiv(program, 1, &index, pname, &value);
    return value;
}

static GLint block_integer(GLuint program, const char *name, GLenum pname)
{
    GLint value = INT32_MIN;
    glGetActiveUniformBlockiv(program, glGetUniformBlockIndex(program, name), pname, &value);
    return value;
}

/* A buffer in which each float is its own byte offset, plus `base`. */
static GLuint bind_counting_buffer(GLuint binding, float base)
{
    float values[256];
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = base + (float)(4 * i);
    GLuint buffer = make_buffer(GL_UNIFORM_BUFFER, values, sizeof values);
    glBindBufferBase(GL_UNIFORM_BUFFER, binding, buffer);
    return buffer;
}

static const char mixed_block[] = "#version 330\n"
                                  "struct Inner { vec2 a; mat2 m; };\n"
                                  "layout(std140) uniform Mixed {\n"
                                  "    float f;\n"
                                  "    vec2 v2;\n"
                                  "    vec3 v3;\n"
                                  "    bool packed_after;\n"
                                  "    float list[2];\n"
                                  "    mat2x3 columns;\n"
                                  "    layout(row_major) mat2x3 rows;\n"
                                  "    layout(row_major) Inner inner[2];\n"
                                  "    uint last;\n"
                                  "};\n"
                                  "uniform int i; out vec4 colour;\n"
                                  "void main() {\n"
                                  "    colour = vec4(list[i], columns[i].z, rows[i].z, inner[i].m[0].y);\n"
                                  "}\n";

static void std140_offsets_and_strides(void **state)
{
    static const struct {
        const char *name;
        GLint offset, array_stride, matrix_stride, row_major;
    } members[] = {
        {"f", 0},
        {"v2", 8},
        {"v3", 16},
        {"packed_after", 28},
        {"list[0]", 32, 16},
        {"columns", 64, 0, 16},
        {"rows", 96, 0, 16, 1},
        {"inner[0].a", 144},
        {"inner[0].m", 160, 0, 16, 1},
        {"inner[1].a", 192},
        {"inner[1].m", 208, 0, 16, 1},
        {"last", 240},
        {"i", -1, -1, -1},
    };
    GLuint program = build_program(NULL, mixed_block);
    for (size_t i = 0; i < COUNT(members); i++) {
        const char *name = members[i].name;
        assert_int_equal(member_integer(program, name, GL_UNIFORM_OFFSET), members[i].offset);
        assert_int_equal(member_integer(program, name, GL_UNIFORM_ARRAY_STRIDE), members[i].array_stride);
        assert_int_equal(member_integer(program, name, GL_UNIFORM_MATRIX_STRIDE), members[i].matrix_stride);
        assert_int_equal(member_integer(program, name, GL_UNIFORM_IS_ROW_MAJOR), members[i].row_major);
        assert_int_equal(member_integer(program, name, GL_UNIFORM_BLOCK_INDEX),
                         members[i].offset < 0 ? -1 : 0);
    }
    assert_int_equal(block_integer(program, "Mixed", GL_UNIFORM_BLOCK_DATA_SIZE), 256);
    assert_int_equal(block_integer(program, "Mixed", GL_UNIFORM_BLOCK_ACTIVE_UNIFORMS), COUNT(members) - 1);
    assert_int_equal(glGetUniformLocation(program, "f"), -1);
}

static void shaders_read_where_the_layout_says(void **state)
{
    GLuint program = build_program(NULL, mixed_block);
    bind_counting_buffer(0, 0);
    assert_draws(32, 72, 128, 176);
    glUniform1i(glGetUniformLocation(program, "i"), 1);
    assert_draws(48, 88, 132, 224);
}

static void each_element_of_a_block_array_has_a_binding(void **state)
{
    GLuint program =
        build_program(FULL_SCREEN "uniform Other { float o; };\n"
                                  "uniform Pair { vec2 v; } first[2];\n"
                                  "flat out vec2 w;\n"
                                  "void main() { gl_Position = corner(); w = vec2(first[1].v.x, o); }\n",
                      "#version 330\n"
                      "uniform Pair { vec2 v; } second[2];\n"
                      "flat in vec2 w; out vec4 colour;\n"
                      "void main() { colour = vec4(second[0].v.y, second[1].v.y, w); }\n");
    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORM_BLOCKS), 3);
    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH), sizeof "Pair[1]");
    assert_int_equal(member_integer(program, "Pair.v", GL_UNIFORM_TYPE), GL_FLOAT_VEC2);
    assert_int_equal(glGetUniformBlockIndex(program, "Pair[2]"), GL_INVALID_INDEX);
    assert_true(block_integer(program, "Other", GL_UNIFORM_BLOCK_REFERENCED_BY_VERTEX_SHADER));
    assert_false(block_integer(program, "Other", GL_UNIFORM_BLOCK_REFERENCED_BY_FRAGMENT_SHADER));

    GLuint last = (GLuint)get_integer(GL_MAX_UNIFORM_BUFFER_BINDINGS) - 1;
    bind_counting_buffer(0, 1000);
    GLuint buffer = bind_counting_buffer(last, 2000);
    assert_draws(1004, 1004, 1000, 1000);
    glUniformBlockBinding(program, glGetUniformBlockIndex(program, "Pair[1]"), last);
    assert_int_equal(block_integer(program, "Pair[1]", GL_UNIFORM_BLOCK_BINDING), last);
    assert_draws(1004, 2004, 2000, 1000);
    glBindBufferRange(GL_UNIFORM_BUFFER, last, buffer, 512, 16);
    assert_draws(1004, 2516, 2512, 1000);

    link_program(program);
    assert_int_equal(block_integer(program, "Pair[1]", GL_UNIFORM_BLOCK_BINDING), 0);
    assert_draws(1004, 1004, 1000, 1000);
}

static void only_an_unread_packed_block_is_inactive(void **state)
{
    GLuint program = build_program(NULL, "#version 330\n"
                                         "layout(packed) uniform Packed { float a; };\n"
                                         "layout(std140) uniform Standard { float b; };\n"
                                         "uniform Shared { float c; };\n"
                                         "out vec4 colour;\n"
                                         "void main() { colour = vec4(1); }\n");
    assert_int_equal(program_integer(program, GL_ACTIVE_UNIFORM_BLOCKS), 2);
    assert_int_equal(glGetUniformBlockIndex(program, "Packed"), GL_INVALID_INDEX);

    GLuint member = (GLuint)block_integer(program, "Shared", GL_UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES);
    char name[16];
    glGetActiveUniformName(program, member, sizeof name, NULL, name);
    assert_string_equal(name, "c");
    glGetActiveUniformBlockName(program, glGetUniformBlockIndex(program, "Standard"), sizeof name, NULL,
                                name);
    assert_string_equal(name, "Standard");
}

static void indices_and_bindings_are_checked(void **state)
{
    GLuint program = build_program(NULL, mixed_block);
    glUniformBlockBinding(program, 1, 0);
    assert_gl_error(GL_INVALID_VALUE);
    glUniformBlockBinding(program, 0, (GLuint)get_integer(GL_MAX_UNIFORM_BUFFER_BINDINGS));
    assert_gl_error(GL_INVALID_VALUE);

    GLint values[2] = {-5, -5};
    glGetActiveUniformBlockiv(program, 1, GL_UNIFORM_BLOCK_BINDING, values);
    assert_gl_error(GL_INVALID_VALUE);
    glGetActiveUniformBlockiv(program, 0, GL_UNIFORM_TYPE, values);
    assert_gl_error(GL_INVALID_ENUM);
    glGetActiveUniformsiv(program, 2, (GLuint[]){0, 100}, GL_UNIFORM_TYPE, values);
    assert_gl_error(GL_INVALID_VALUE);
    assert_int_equal(values[0], -5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(std140_offsets_and_strides),
        API_TEST(shaders_read_where_the_layout_says),
        API_TEST(each_element_of_a_block_array_has_a_binding),
        API_TEST(only_an_unread_packed_block_is_inactive),
        API_TEST(indices_and_bindings_are_checked),
    };
    return RUN_API_TESTS(tests);
}
