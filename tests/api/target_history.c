/* The renderer skips reads and clears of tiles whose contents it knows. Whatever mix of writes a texture has
 * had, it must hold what a plain array would. */
#include "primitives.h"

enum { WIDTH = 150, HEIGHT = 130, LAYERS = 2, STEPS = 1500 };

typedef enum Way { CLEAR, DRAW, UPLOAD, CLEAR_TEXTURE, BLIT, COPY, STORE, SMALLER_CLEAR, WAYS } Way;

typedef struct Write {
    int x, y, width, height, layer;
    uint8_t value[4];
    bool red_only;
} Write;

static GLuint texture, spare, framebuffer, spare_framebuffer, small_depth, drawing, storing;

static void set_up(void)
{
    GLuint *textures[] = {&texture, &spare}, *framebuffers[] = {&framebuffer, &spare_framebuffer};
    for (int i = 0; i < 2; i++) {
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, textures[i]);
        glTextureStorage3D(*textures[i], 1, GL_RGBA8, WIDTH, HEIGHT, LAYERS);
        glCreateFramebuffers(1, framebuffers[i]);
        glNamedFramebufferTextureLayer(*framebuffers[i], GL_COLOR_ATTACHMENT0, *textures[i], 0, 0);
    }
    glCreateRenderbuffers(1, &small_depth);
    glNamedRenderbufferStorage(small_depth, GL_DEPTH_COMPONENT16, 70, 70);
    drawing = build_program(NULL, GLSL(430, layout(location = 0) uniform vec4 value; out vec4 result; void main() { result = value; }));
    storing = build_program(NULL, GLSL(430, layout(location = 0) uniform vec4 value; layout(rgba8) uniform image2D image;
                                       void main() { imageStore(image, ivec2(gl_FragCoord.xy), value); }));
    glViewport(0, 0, WIDTH, HEIGHT);
    glEnable(GL_SCISSOR_TEST);
}

static void perform(Way way, const Write *write)
{
    static uint8_t pixels[WIDTH * HEIGHT][4];
    float value[4];
    for (int i = 0; i < 4; i++)
        value[i] = (float)write->value[i] / 255;
    int x = write->x, y = write->y, width = write->width, height = write->height;
    glNamedFramebufferTextureLayer(framebuffer, GL_COLOR_ATTACHMENT0, texture, 0, write->layer);
    glNamedFramebufferRenderbuffer(framebuffer, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                                   way == SMALLER_CLEAR ? small_depth : 0);
    glBindFramebuffer(GL_FRAMEBUFFER, way >= BLIT && way <= STORE ? spare_framebuffer : framebuffer);
    glScissor(x, y, width, height);
    glColorMask(GL_TRUE, !write->red_only, !write->red_only, !write->red_only);
    if (way == DRAW || way == STORE) {
        glUseProgram(way == DRAW ? drawing : storing);
        glBindImageTexture(0, texture, 0, GL_FALSE, write->layer, GL_WRITE_ONLY, GL_RGBA8);
        glUniform4fv(0, 1, value);
        draw_full_screen();
        if (way == STORE)
            glMemoryBarrier(GL_ALL_BARRIER_BITS);
    } else if (way == UPLOAD) {
        for (int i = 0; i < width * height; i++)
            memcpy(pixels[i], write->value, 4);
        glTextureSubImage3D(texture, 0, x, y, write->layer, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                            pixels);
    } else if (way == CLEAR_TEXTURE) {
        glClearTexSubImage(texture, 0, x, y, write->layer, width, height, 1, GL_RGBA, GL_UNSIGNED_BYTE,
                           write->value);
    } else {
        glClearBufferfv(GL_COLOR, 0, value);
    }
    if (way == BLIT)
        glBlitNamedFramebuffer(spare_framebuffer, framebuffer, 0, 0, WIDTH, HEIGHT, 0, 0, WIDTH, HEIGHT,
                               GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (way == COPY)
        glCopyImageSubData(spare, GL_TEXTURE_2D_ARRAY, 0, x, y, 0, texture, GL_TEXTURE_2D_ARRAY, 0, x, y,
                           write->layer, width, height, 1);
}

/* Few values and many whole areas, so that a write often repeats what a tile had. */
static Write random_write(uint64_t *seed, Way way)
{
    int width = way == SMALLER_CLEAR ? 70 : WIDTH, height = way == SMALLER_CLEAR ? 70 : HEIGHT;
    Write write = {0, 0, width, height, random_below(seed, 12) == 0};
    if (random_below(seed, 2)) {
        write.x = (int)random_below(seed, (uint32_t)width);
        write.y = (int)random_below(seed, (uint32_t)height);
        write.width = 1 + (int)random_below(seed, (uint32_t)(width - write.x));
        write.height = 1 + (int)random_below(seed, (uint32_t)(height - write.y));
    }
    memset(write.value, 51 * (int)random_below(seed, 2), sizeof write.value);
    write.red_only = way <= DRAW && random_below(seed, 3) == 0;
    return write;
}

static void any_mix_of_writes_leaves_what_an_array_would(void **state)
{
    static uint8_t expected[LAYERS][HEIGHT][WIDTH][4], actual[LAYERS][HEIGHT][WIDTH][4];
    set_up();
    uint64_t seed = 5;
    for (int step = 0; step < STEPS; step++) {
        Way way = step == 0 || random_below(&seed, 2) ? CLEAR : (Way)random_below(&seed, WAYS);
        Write write = random_write(&seed, way);
        perform(way, &write);
        for (int y = write.y; y < write.y + write.height; y++)
            for (int x = write.x; x < write.x + write.width; x++)
                memcpy(expected[write.layer][y][x], write.value, write.red_only ? 1 : 4);
        if (random_below(&seed, 2)) {
            glGetTextureImage(texture, 0, GL_RGBA, GL_UNSIGNED_BYTE, sizeof actual, actual);
            if (memcmp(actual, expected, sizeof actual) != 0)
                fail_msg("step %d, in way %d, leaves other pixels", step, way);
        }
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {API_TEST(any_mix_of_writes_leaves_what_an_array_would)};
    return RUN_API_TESTS(tests);
}
