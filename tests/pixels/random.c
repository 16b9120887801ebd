/* Draws under random state, which mixes those that are shaded visibility first with those that cannot be. */
#include "studio.h"

enum { DRAWS = 28 };

static const char *const fragment_shaders[] = {
    GLSL(in vec4 colour; void main() { result = colour; }),
    GLSL(
        in vec4 colour;
        uniform sampler2D image;
        void main() { result = texture(image, colour.xy * 3.0) * colour + fwidth(colour.z); }
    ),
    GLSL(
        in vec4 colour;
        void main() {
            if (fract(colour.x * 9.0) < 0.4)
                discard;
            result = colour;
        }
    ),
    GLSL(
        in vec4 colour;
        void main() {
            gl_FragDepth = colour.y;
            result = vec4(gl_FrontFacing, gl_FragCoord.z, float(gl_PrimitiveID % 7) / 7.0, colour.w);
        }
    ),
    GLSL(
        in vec4 colour;
        void main() {
            result = colour;
            while (result.x < 0.9)
                result = result * 1.25 + sin(result.yzwx) * 0.01 + 0.02;
        }
    ),
};

/* Each choice has a name of its own, for which any constant serves. */
static bool chance(unsigned seed, unsigned choice, unsigned percent)
{
    return noise(seed, choice) % 100 < percent;
}

static void set_random_state(unsigned seed)
{
    static const struct {
        GLenum capability;
        unsigned percent;
    } capabilities[] = {{GL_DEPTH_TEST, 80},   {GL_BLEND, 25},     {GL_STENCIL_TEST, 15},
                        {GL_SCISSOR_TEST, 15}, {GL_CULL_FACE, 20}, {GL_SAMPLE_ALPHA_TO_COVERAGE, 10}};
    static const GLenum depth_functions[] = {GL_LESS, GL_LESS, GL_LESS, GL_LESS, GL_GEQUAL, GL_NOTEQUAL};
    for (size_t i = 0; i < COUNT(capabilities); i++)
        (chance(seed, capabilities[i].capability, capabilities[i].percent) ? glEnable : glDisable)(
            capabilities[i].capability);
    glDepthFunc(depth_functions[noise(seed, GL_DEPTH_FUNC) % COUNT(depth_functions)]);
    glDepthMask(chance(seed, GL_DEPTH_WRITEMASK, 80));
    bool writes = chance(seed, GL_COLOR_WRITEMASK, 90);
    glColorMask(writes && chance(seed, GL_RED, 88), writes, writes, writes);
    glPolygonMode(GL_FRONT_AND_BACK, chance(seed, GL_POLYGON_MODE, 92) ? GL_FILL : GL_LINE);
    glPointSize(noise_between(seed, GL_POINT_SIZE, 1, 6));
}

static void random_draws(unsigned scene)
{
    static const GLenum modes[] = {GL_TRIANGLES, GL_TRIANGLES, GL_TRIANGLES,
                                   GL_TRIANGLES, GL_LINES,     GL_POINTS};
    GLuint programs[COUNT(fragment_shaders)], query = 0, samples = 0;
    for (size_t i = 0; i < COUNT(programs); i++)
        programs[i] = use_stages((Stages){.fragment = fragment_shaders[i]});
    bind_chequer(GL_RGBA8);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glStencilFunc(GL_GEQUAL, 2, 3);
    glStencilOp(GL_DECR, GL_KEEP, GL_INCR);
    glScissor(13, 5, 101, 82);
    glGenQueries(1, &query);
    glBeginQuery(GL_SAMPLES_PASSED, query);
    for (unsigned i = 0; i < DRAWS; i++) {
        unsigned seed = 1000 * scene + i;
        set_random_state(seed);
        if (i < DRAWS / 2 && chance(seed, GL_CLEAR, 8))
            glClear(GL_DEPTH_BUFFER_BIT | GL_COLOR_BUFFER_BIT);
        glUseProgram(programs[chance(seed, GL_PROGRAM, 50) ? 0 : noise(seed, GL_SHADER) % COUNT(programs)]);
        GLenum mode = modes[noise(seed, GL_TRIANGLES) % COUNT(modes)];
        if (chance(seed, GL_NICEST, 15))
            draw_soup(mode, ~seed, mode == GL_TRIANGLES ? 6000 : 600, 0.04F);
        else
            draw_soup(mode, ~seed, 3 * (1 + noise(seed, GL_VERTEX_ARRAY) % 10), 1.1F);
    }
    glEndQuery(GL_SAMPLES_PASSED);
    glGetQueryObjectuiv(query, GL_QUERY_RESULT, &samples);
    record(&samples, sizeof samples);
}

#define RANDOM(number, format, samples) \
    { \
        "random_" #number, random_draws, format, samples, .seed = (number) \
    }

const Scene random_scenes[] = {
    RANDOM(1, GL_RGBA8, 0),
    RANDOM(2, GL_RGBA8, 0),
    RANDOM(3, GL_RGBA8, 0),
    RANDOM(4, GL_RGBA8, 0),
    RANDOM(5, GL_RGBA8, 0),
    RANDOM(6, GL_RGBA16F, 0),
    RANDOM(7, GL_RGBA16F, 0),
    RANDOM(8, GL_RGBA8, 4),
    RANDOM(9, GL_RGBA8, 4),
    RANDOM(10, GL_RGBA16F, 4),
    RANDOM(11, GL_RGBA8, 8),
    RANDOM(12, GL_RGBA16F, 8),
    {0},
};
