#include "studio.h"

#include <err.h>
#include <stdlib.h>

enum { CHEQUER_SIZE = 32, LOG_SIZE = 4096 };

uint32_t noise(unsigned seed, unsigned index)
{
    uint64_t bits = ((uint64_t)seed << 32 | index) + 1;
    for (int i = 0; i < 3; i++)
        bits = (bits ^ bits >> 31) * 0x9e3779b97f4a7c15U;
    return (uint32_t)(bits >> 32);
}

float noise_between(unsigned seed, unsigned index, float low, float high)
{
    return low + (high - low) * (float)(noise(seed, index) >> 8) / (1 << 24);
}

const uint8_t *noise_bytes(unsigned seed)
{
    static uint32_t words[1 << 14];
    for (unsigned i = 0; i < COUNT(words); i++)
        words[i] = noise(seed, i);
    return (const uint8_t *)words;
}

float wave(float turns)
{
    float x = 1 - 2 * (turns - (float)(int)turns), parabola = 4 * x * (1 - (x < 0 ? -x : x));
    return parabola * (0.775F + 0.225F * (parabola < 0 ? -parabola : parabola));
}

static void attach(GLuint program, GLenum stage, const char *declarations, const char *body)
{
    if (!body)
        return;
    GLuint shader = glCreateShader(stage);
    /* A shader with directives has its own beginning. */
    const char *parts[] = {"#version 460 compatibility\n", declarations, body};
    GLsizei skipped = body[0] == '#' ? 2 : 0;
    glShaderSource(shader, 3 - skipped, parts + skipped, NULL);
    glCompileShader(shader);
    glAttachShader(program, shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    char log[LOG_SIZE];
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!compiled)
        errx(EXIT_FAILURE, "%s\nin this shader:\n%s", log, body);
}

static GLuint use_program(Stages stages, const char *fragment_declarations)
{
    static const char pass_on[] = GLSL(
        layout(location = 0) in vec4 position;
        layout(location = 1) in vec4 tint;
        out vec4 colour;
        void main() {
            gl_Position = position;
            colour = tint;
        }
    );
    if (!stages.vertex && !stages.compute)
        stages.vertex = pass_on;
    GLuint program = glCreateProgram();
    attach(program, GL_VERTEX_SHADER, "", stages.vertex);
    attach(program, GL_TESS_CONTROL_SHADER, "", stages.control);
    attach(program, GL_TESS_EVALUATION_SHADER, "", stages.evaluation);
    attach(program, GL_GEOMETRY_SHADER, "", stages.geometry);
    attach(program, GL_FRAGMENT_SHADER, fragment_declarations, stages.fragment);
    attach(program, GL_COMPUTE_SHADER, "", stages.compute);
    if (stages.captured)
        glTransformFeedbackVaryings(program, 1, &stages.captured, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    char log[LOG_SIZE];
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    if (!linked)
        errx(EXIT_FAILURE, "a program did not link: %s", log);
    glUseProgram(program);
    return program;
}

#define RESULT "layout(location = 0) out vec4 result;\n"

GLuint use_stages(Stages stages)
{
    return use_program(stages, RESULT);
}

GLuint use_colours(void)
{
    return use_stages((Stages) { .fragment = GLSL(in vec4 colour; void main() { result = colour; }) });
}

GLuint use_cover(const char *fragment)
{
    static const char vertex[] = GLSL(
        out vec2 uv;
        void main() {
            uv = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);
            gl_Position = vec4(uv * 2 - 1, 0, 1);
        }
    );
    return use_program((Stages){vertex, .fragment = fragment},
                       RESULT "in vec2 uv;\n#define ground (vec2(uv.x - 0.5, 0.6) / (1.06 - uv.y))\n");
}

void cover(void)
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

void enter_cell(unsigned index, unsigned columns, unsigned rows)
{
    GLsizei width = WIDTH / (GLsizei)columns, height = HEIGHT / (GLsizei)rows;
    glViewport((GLint)(index % columns) * width, (GLint)(index / columns) * height, width, height);
}

void draw_soup(GLenum mode, unsigned seed, unsigned count, float radius)
{
    struct {
        float position[4], colour[4];
    } *vertices = calloc(count, sizeof *vertices);
    if (!vertices)
        err(EXIT_FAILURE, NULL);
    for (unsigned i = 0; i < count; i++) {
        unsigned own = 16 * i, cluster = 16 * (i - i % 6);
        float w = vertices[i].position[3] = noise_between(seed, own + 3, 0.7F, 1.5F);
        for (unsigned k = 0; k < 2; k++)
            vertices[i].position[k] = w * (noise_between(seed, cluster + 8 + k, -1, 1) +
                                           noise_between(seed, own + k, -radius, radius));
        vertices[i].position[2] = w * noise_between(seed, own + 2, -1.1F, 1.1F);
        for (unsigned k = 0; k < 4; k++)
            vertices[i].colour[k] = noise_between(seed, own + 4 + k, 0, 1);
    }
    GLuint buffer = bind_buffer(GL_ARRAY_BUFFER, vertices, count * sizeof *vertices);
    free(vertices);
    for (GLuint i = 0; i < 2; i++) {
        glBindVertexBuffer(i, buffer, i * (GLintptr)sizeof(float[4]), sizeof *vertices);
        glEnableVertexAttribArray(i);
    }
    glDrawArrays(mode, 0, (GLsizei)count);
    glDisableVertexAttribArray(0);
    glDisableVertexAttribArray(1);
    glDeleteBuffers(1, &buffer);
}

static void torus_vertex(float around, float across)
{
    float x = wave(around + 0.25F), y = wave(around), out = wave(across + 0.25F), up = wave(across);
    glNormal3f(x * out, y * out, up);
    glTexCoord2f(4 * around, 2 * across);
    glVertex3f(x * (1 + 0.45F * out), y * (1 + 0.45F * out), 0.45F * up);
}

void draw_torus(unsigned rings)
{
    glEnable(GL_DEPTH_TEST);
    glMatrixMode(GL_PROJECTION);
    glLoadIdentity();
    glFrustum(-0.5, 0.5, -0.38, 0.38, 1, 7);
    glMatrixMode(GL_MODELVIEW);
    glPushMatrix();
    glTranslatef(0, 0.1F, -3.4F);
    glRotatef(-47, 1, 0.4F, 0.1F);
    float step = 1 / (float)rings;
    for (unsigned ring = 0; ring < rings; ring++) {
        glBegin(GL_QUAD_STRIP);
        for (unsigned i = 0; i <= rings; i++) {
            torus_vertex((float)ring * step, (float)i * step);
            torus_vertex((float)(ring + 1) * step, (float)i * step);
        }
        glEnd();
    }
    glPopMatrix();
}

GLuint bind_buffer(GLenum target, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

GLuint bind_texture(GLenum target)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    return texture;
}

GLuint bind_chequer(GLenum format)
{
    uint8_t texels[CHEQUER_SIZE][CHEQUER_SIZE][4];
    for (unsigned y = 0; y < CHEQUER_SIZE; y++) {
        for (unsigned x = 0; x < CHEQUER_SIZE; x++) {
            const unsigned plain[4] = {(x ^ y) & 4 ? 220 : 10, 7 * x, 7 * y, 220 - 3 * (x + y)};
            for (unsigned k = 0; k < 4; k++)
                texels[y][x][k] = (uint8_t)(plain[k] + noise(k, y * CHEQUER_SIZE + x) % 36);
        }
    }
    GLuint texture = bind_texture(GL_TEXTURE_2D);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, CHEQUER_SIZE, CHEQUER_SIZE, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                 texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    return texture;
}

static void attach_renderbuffer(GLenum attachment, GLenum format, GLsizei samples, GLsizei width,
                                GLsizei height)
{
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

GLuint bind_framebuffer(GLenum format, GLsizei samples, GLsizei width, GLsizei height)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, format, samples, width, height);
    attach_renderbuffer(GL_DEPTH_STENCIL_ATTACHMENT, GL_DEPTH24_STENCIL8, samples, width, height);
    glViewport(0, 0, width, height);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
    return framebuffer;
}

static GLint scene_framebuffer;

GLuint begin_picture(GLenum format)
{
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &scene_framebuffer);
    bind_framebuffer(GL_RGBA8, 0, WIDTH, HEIGHT);
    GLuint texture = bind_texture(GL_TEXTURE_2D);
    glTexStorage2D(GL_TEXTURE_2D, 1, format, WIDTH, HEIGHT);
    GLint depth_bits = 0;
    glGetTexLevelParameteriv(GL_TEXTURE_2D, 0, GL_TEXTURE_DEPTH_SIZE, &depth_bits);
    if (depth_bits)
        glFramebufferTexture(GL_FRAMEBUFFER, GL_STENCIL_ATTACHMENT, 0, 0);
    glFramebufferTexture(GL_FRAMEBUFFER, depth_bits ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, texture, 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    return texture;
}

void end_picture(void)
{
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)scene_framebuffer);
}

void show_texture(void)
{
    use_cover(GLSL(uniform sampler2D image; void main() { result = texture(image, uv); }));
    cover();
}
