#include "kit/client.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "image/png.h"

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        err(EXIT_FAILURE, NULL);
    return memory;
}

long peak_resident_kib(void)
{
    /* getrusage would count the launcher's memory from before the exec. */
    const char field[] = "VmHWM:";
    FILE *status = fopen("/proc/self/status", "r");
    if (!status)
        err(EXIT_FAILURE, "cannot read the process's status");
    char line[256];
    long peak = 0;
    while (fgets(line, sizeof line, status))
        if (strncmp(line, field, strlen(field)) == 0)
            peak = strtol(line + strlen(field), NULL, 10);
    fclose(status);
    return peak;
}

double milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

void open_context(Profile profile)
{
    EGLint mask = profile == PROFILE_CORE ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                          : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const EGLint request[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        mask,
        EGL_NONE,
    };
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API))
        errx(EXIT_FAILURE, "no EGL driver has a surfaceless display");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, request);
    if (!context || !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        errx(EXIT_FAILURE, "cannot make an OpenGL 3.3 context: EGL error 0x%04x", eglGetError());
}

void require_no_gl_error(void)
{
    GLenum error = glGetError();
    if (error)
        errx(EXIT_FAILURE, "GL error 0x%04x", error);
}

static char *read_text(const char *folder, const char *name)
{
    char *path = NULL, *text = NULL;
    size_t size = 0;
    FILE *file = asprintf(&path, "%s/%s", folder, name) < 0 ? NULL : fopen(path, "r");
    if (!file || getdelim(&text, &size, '\0', file) < 0)
        err(EXIT_FAILURE, "cannot read %s/%s", folder, name);
    fclose(file);
    free(path);
    return text;
}

static GLenum shader_type(const char *name)
{
    static const struct {
        const char *suffix;
        GLenum type;
    } types[] = {
        {".vert", GL_VERTEX_SHADER},          {".tesc", GL_TESS_CONTROL_SHADER},
        {".tese", GL_TESS_EVALUATION_SHADER}, {".frag", GL_FRAGMENT_SHADER},
        {".comp", GL_COMPUTE_SHADER},
    };
    for (size_t i = 0; i < COUNT(types); i++)
        if (strstr(name, types[i].suffix))
            return types[i].type;
    errx(EXIT_FAILURE, "%s: the name does not say which stage it is", name);
}

static void attach_shader(GLuint program, const char *folder, const char *name, const char *defines)
{
    char *text = read_text(folder, name);
    GLint first_line = (GLint)strcspn(text, "\n");
    const char *parts[] = {text, "\n", defines, text + first_line};
    GLuint shader = glCreateShader(shader_type(name));
    glShaderSource(shader, COUNT(parts), parts, (const GLint[]){first_line, -1, -1, -1});
    free(text);

    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[2048] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        errx(EXIT_FAILURE, "%s: %s", name, log);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint load_stages(const char *folder, const char *const *names, const char *defines)
{
    GLuint program = glCreateProgram();
    for (const char *const *name = names; *name; name++)
        attach_shader(program, folder, *name, defines);
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[2048] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        errx(EXIT_FAILURE, "the program of %s: %s", names[0], log);
    }
    glUseProgram(program);
    return program;
}

GLuint load_program(const char *folder, const char *vertex, const char *fragment, const char *defines)
{
    return load_stages(folder, (const char *[]){vertex, fragment, NULL}, defines);
}

void set_integer(GLuint program, const char *name, int value)
{
    glUniform1i(glGetUniformLocation(program, name), value);
}

void set_vector(GLuint program, const char *name, Vector value)
{
    glUniform3f(glGetUniformLocation(program, name), value.x, value.y, value.z);
}

void set_matrix(GLuint program, const char *name, Matrix value)
{
    glUniformMatrix4fv(glGetUniformLocation(program, name), 1, GL_FALSE, value.m);
}

GLuint make_buffer(GLenum target, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, data ? GL_STATIC_DRAW : GL_STREAM_DRAW);
    return buffer;
}

GLuint make_vertex_array(void)
{
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return array;
}

void set_attribute(GLuint index, int components, size_t stride, size_t offset)
{
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, components, GL_FLOAT, GL_FALSE, (GLsizei)stride, (const void *)offset);
}

GLuint make_texture(GLenum target, GLenum min_filter, GLenum wrap)
{
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(target, texture);
    glTexParameteri(target, GL_TEXTURE_MIN_FILTER, (GLint)min_filter);
    glTexParameteri(target, GL_TEXTURE_WRAP_S, (GLint)wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_T, (GLint)wrap);
    glTexParameteri(target, GL_TEXTURE_WRAP_R, (GLint)wrap);
    return texture;
}

GLuint make_mipmapped_texture(GLenum format, int size, const uint8_t *texels)
{
    GLuint texture = make_texture(GL_TEXTURE_2D, GL_LINEAR_MIPMAP_LINEAR, GL_REPEAT);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, size, size, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

static Target begin_target(int width, int height)
{
    Target target = {.width = width, .height = height};
    glGenFramebuffers(1, &target.framebuffer);
    use_target(target);
    return target;
}

static Target end_target(Target target)
{
    GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status != GL_FRAMEBUFFER_COMPLETE)
        errx(EXIT_FAILURE, "a framebuffer has status 0x%04x", status);
    return target;
}

static void attach_renderbuffer(Target target, GLenum attachment, GLenum format, int samples)
{
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, target.width, target.height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

Target make_target(int width, int height, int samples)
{
    Target target = begin_target(width, height);
    attach_renderbuffer(target, GL_COLOR_ATTACHMENT0, GL_RGBA8, samples);
    attach_renderbuffer(target, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    return end_target(target);
}

Target make_texture_target(int width, int height, GLenum format)
{
    Target target = begin_target(width, height);
    target.texture = make_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexImage2D(GL_TEXTURE_2D, 0, (GLint)format, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, target.texture, 0);
    return end_target(target);
}

Target make_shadow_target(int size)
{
    Target target = begin_target(size, size);
    target.texture = make_texture(GL_TEXTURE_2D, GL_LINEAR, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, size, size, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, target.texture, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    return end_target(target);
}

void use_target(Target target)
{
    glBindFramebuffer(GL_FRAMEBUFFER, target.framebuffer);
    glViewport(0, 0, target.width, target.height);
}

void resolve_target(Target from, Target to)
{
    glBindFramebuffer(GL_READ_FRAMEBUFFER, from.framebuffer);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, to.framebuffer);
    glBlitFramebuffer(0, 0, from.width, from.height, 0, 0, to.width, to.height, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
    use_target(to);
}

void save_png(const char *path, int width, int height, const uint8_t *pixels)
{
    size_t columns = (size_t)width, rows = (size_t)height, size = 0;
    uint8_t *rgb = allocate(columns * rows, 3);
    /* OpenGL's first row is the bottom one. */
    for (size_t y = 0; y < rows; y++)
        for (size_t x = 0; x < columns; x++)
            memcpy(&rgb[3 * (y * columns + x)], &pixels[4 * ((rows - 1 - y) * columns + x)], 3);
    uint8_t *bytes = png_encode(&(PngImage){rgb, (uint32_t)width, (uint32_t)height, 3}, &size);
    FILE *file = bytes ? fopen(path, "wb") : NULL;
    if (!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0)
        err(EXIT_FAILURE, "cannot write %s", path);
    free(bytes);
    free(rgb);
}
