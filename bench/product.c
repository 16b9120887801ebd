/* The product of two matrices of waves, in tiles of shared memory. The result is the picture. */
#include "scene.h"

enum { SIZE = 512, TILE = 16 };

static GLuint program;
static Target result;

static void make_matrix(GLuint binding, float frequency)
{
    float *values = allocate((size_t)SIZE * SIZE, sizeof *values);
    for (int row = 0; row < SIZE; row++) {
        for (int column = 0; column < SIZE; column++) {
            Vector point = vector((float)column / SIZE, (float)row / SIZE, 0);
            values[row * SIZE + column] = sinf(frequency * noise(point, 3, 2));
        }
    }
    GLuint buffer = make_buffer(GL_SHADER_STORAGE_BUFFER, values, sizeof *values * SIZE * SIZE);
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, buffer);
    free(values);
}

static void set_up(Target target)
{
    (void)target;
    program = load_stages(SHADERS, (const char *[]){"product.comp", NULL}, "");
    make_matrix(0, 17);
    make_matrix(1, 23);
    result = make_texture_target(SIZE, SIZE, GL_RGBA8);
    glBindImageTexture(0, result.texture, 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_RGBA8);
}

static void draw(Target target, float time)
{
    set_integer(program, "turn", (int)(60 * time));
    glDispatchCompute(SIZE / TILE, SIZE / TILE, 1);
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, result.framebuffer);
    glBlitFramebuffer(0, 0, SIZE, SIZE, 0, 0, SIZE, SIZE, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    use_target(target);
}

const Scene scene_product = {
    "product", "a tiled product of 512² matrices in shared memory", SIZE, SIZE, NULL, set_up, draw,
};
