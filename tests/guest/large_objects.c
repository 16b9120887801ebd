/* A texture or a buffer of 2 GiB works to its last byte. Only the pages that are touched take memory. */
#include "guest.h"

#define TWO_GIB ((GLsizeiptr)2 << 30)

static const uint8_t colour[4] = {10, 20, 30, 40};

static void a_texture_of_2_gib(void **state)
{
    enum { EDGE = 4096, LAYERS = 32, LAST = EDGE - 1 };
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &texture);
    glTextureStorage3D(texture, 1, GL_RGBA8, EDGE, EDGE, LAYERS);
    glTextureSubImage3D(texture, 0, LAST, LAST, LAYERS - 1, 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, colour);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTextureParameteri(texture, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindTextureUnit(0, texture);
    glBindImageTexture(0, texture, 0, GL_TRUE, 0, GL_READ_WRITE, GL_RGBA8);
    build_program(NULL, GLSL(450, uniform sampler2DArray s; layout(rgba8) uniform image2DArray i; out vec4 c; void main() {
        ivec3 last = textureSize(s, 0) - 1;
        c = texture(s, vec3(1, 1, last.z)) + texelFetch(s, last, 0) + imageLoad(i, last);
    }));
    draw_full_screen();
    assert_pixel(0, 0, 30, 60, 90, 120);

    GLuint framebuffer;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, texture, 0, LAYERS - 1);
    glViewport(LAST, LAST, 1, 1);
    build_program(NULL, GREEN_SHADER);
    draw_full_screen();
    assert_pixel(LAST, LAST, 0, 255, 0, 255);
    assert_pixel(LAST - 1, LAST, 0, 0, 0, 0);
}

static void one_image_of_2_gib(void **state)
{
    enum { WIDTH = 16384, HEIGHT = 8192 };
    GLuint texture;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA32F, WIDTH, HEIGHT);
    glTextureSubImage2D(texture, 0, WIDTH - 1, HEIGHT - 1, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, colour);
    glBindTextureUnit(0, texture);
    build_program(NULL,
                  GLSL(450, uniform sampler2D s; out vec4 c; void main() { c = 4 * texture(s, vec2(0)); }));
    draw_full_screen();
    assert_pixel(0, 0, 10, 20, 30, 40);
}

static void a_buffer_of_2_gib(void **state)
{
    enum { RANGE = 256 };
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, NULL, TWO_GIB);
    GLint64 size = 0;
    glGetBufferParameteri64v(GL_ARRAY_BUFFER, GL_BUFFER_SIZE, &size);
    assert_int_equal(size, TWO_GIB);
    glBufferSubData(GL_ARRAY_BUFFER, TWO_GIB - 4, 4, colour);

    /* The last vertex is read from the buffer's start, and goes to its last range by a shader's store. */
    glVertexAttribPointer(0, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, NULL);
    glEnableVertexAttribArray(0);
    glBindBufferRange(GL_SHADER_STORAGE_BUFFER, 0, buffer, TWO_GIB - 2 * RANGE, RANGE);
    build_program(GLSL(450, layout(location = 0) in vec4 a; buffer B { uint word; }; void main() { word = packUnorm4x8(a); }), GREEN_SHADER);
    glDrawArrays(GL_POINTS, TWO_GIB / 4 - 1, 1);
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    assert_memory_equal(glMapBufferRange(GL_ARRAY_BUFFER, TWO_GIB - 2 * RANGE, 4, GL_MAP_READ_BIT), colour,
                        4);
}

static void a_texture_past_4_gib_is_refused(void **state)
{
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_RGBA8, 4096, 4096, 65, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    assert_gl_error(GL_OUT_OF_MEMORY);
    assert_still_draws();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        API_TEST(a_texture_of_2_gib),
        API_TEST(one_image_of_2_gib),
        API_TEST(a_buffer_of_2_gib),
        API_TEST(a_texture_past_4_gib_is_refused),
    };
    return RUN_API_TESTS(tests);
}
