/* A separable Gaussian blur of a drifting picture: across into half floats, then down into the frame. */
#include "scene.h"

enum { RADIUS = 6 };

static GLuint program, picture;
static Target between;

static void make_picture(int width, int height)
{
    uint8_t *texels = allocate((size_t)width * (size_t)height, 4);
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float land = noise(vector((float)x / (float)width, (float)y / (float)height, 0), 6, 4);
            Vector colour = vector(0.5F + 0.5F * sinf(40 * land), land, 1 - land);
            put_texel(&texels[4 * (y * width + x)], scale(colour, (x / 40 + y / 40) % 2 ? 1 : 0.4F), 1);
        }
    }
    picture = make_texture(GL_TEXTURE_2D, GL_LINEAR, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    free(texels);
}

static void set_weights(void)
{
    const float deviation = RADIUS / 2.0F;
    float weights[RADIUS + 1], total = 0;
    for (int i = -RADIUS; i <= RADIUS; i++)
        total += weights[abs(i)] = expf(-(float)(i * i) / (2 * deviation * deviation));
    for (int i = 0; i <= RADIUS; i++)
        weights[i] /= total;
    glUniform1fv(glGetUniformLocation(program, "weights"), COUNT(weights), weights);
}

static void set_up(Target target)
{
    make_picture(target.width, target.height);
    between = make_texture_target(target.width, target.height, GL_RGBA16F);
    program = load_program(SHADERS, "screen.vert", "blur.frag", "");
    set_weights();
    make_vertex_array();
}

static void blur(GLuint source, Target destination, float step_x, float step_y, float shift)
{
    use_target(destination);
    glBindTexture(GL_TEXTURE_2D, source);
    glUniform2f(glGetUniformLocation(program, "stride"), step_x, step_y);
    glUniform2f(glGetUniformLocation(program, "shift"), shift, shift / 2);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static void draw(Target target, float time)
{
    blur(picture, between, 1 / (float)target.width, 0, 0.1F * sinf(time));
    blur(between.texture, target, 0, 1 / (float)target.height, 0);
}

const Scene scene_blur = {"blur", "a two-pass blur through a half-float target", 1280, 720, NULL, set_up,
                          draw};
