/* A draw keeps what it was given, whatever the program does to its objects straight afterwards. */
#include "guest.h"

typedef struct Objects {
    GLuint program, texture, buffers[2];
} Objects;

static Objects make_objects(void)
{
    static const float zeros[12];
    Objects objects = {
        build_program(POSITION_SHADER,
                      GLSL(450, uniform sampler2D red; uniform Block { float green; }; out vec4 colour;
                           void main() { colour = vec4(texture(red, vec2(0.5)).r, green, 0, 1); })),
                      bind_new_texture(GL_TEXTURE_2D),
                      {use_positions(zeros, 3), make_indexed_buffer(GL_UNIFORM_BUFFER, 0, 16)},
        };
    glTexStorage2D(GL_TEXTURE_2D, 1, GL_R8, 1, 1);
    return objects;
}

static void fill_buffers(int column)
{
    float left = 2.0F * (float)column / TEST_SIZE - 1, green = (float)column / 255;
    const float positions[] = {left, -2, 0, 1, 9, 0, 0, 1, left, 2, 0, 1};
    glBufferSubData(GL_ARRAY_BUFFER, 0, sizeof positions, positions);
    glBufferSubData(GL_UNIFORM_BUFFER, 0, sizeof green, &green);
}

static void fill_texture(int column)
{
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, 1, 1, GL_RED, GL_UNSIGNED_BYTE,
                    &(const uint8_t){(uint8_t)column});
}

static void assert_columns(bool are_red, bool are_green)
{
    for (int x = 0; x < TEST_SIZE; x++)
        assert_pixels(x, 0, 1, TEST_SIZE, (uint8_t)(are_red * x), (uint8_t)(are_green * x), 0, 255);
}

static void objects_may_be_deleted(void **state)
{
    for (int column = 0; column < TEST_SIZE; column++) {
        Objects objects = make_objects();
        fill_buffers(column);
        fill_texture(column);
        glDrawArrays(GL_TRIANGLES, 0, 3);
        glUseProgram(0);
        glDeleteProgram(objects.program);
        glDeleteTextures(1, &objects.texture);
        glDeleteBuffers(2, objects.buffers);
    }
    assert_columns(true, true);
}

static void buffers_may_be_rewritten(void **state)
{
    make_objects();
    for (int column = 0; column < TEST_SIZE; column++) {
        fill_buffers(column);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    assert_columns(false, true);
}

static void textures_may_be_rewritten(void **state)
{
    make_objects();
    fill_buffers(0);
    glEnable(GL_SCISSOR_TEST);
    for (int column = 0; column < TEST_SIZE; column++) {
        glScissor(column, 0, 1, TEST_SIZE);
        fill_texture(column);
        glDrawArrays(GL_TRIANGLES, 0, 3);
    }
    assert_columns(true, false);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(objects_may_be_deleted),
        API_TEST(buffers_may_be_rewritten),
        API_TEST(textures_may_be_rewritten),
    };
    return RUN_API_TESTS(tests);
}
