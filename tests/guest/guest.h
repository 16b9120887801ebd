/* What the tests of this folder share. */
#pragma once

#include <signal.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "egl_harness.h"
#include "programs.h"
#include "stages.h"

#define LOSES_ON_RESET \
    EGL_CONTEXT_OPENGL_ROBUST_ACCESS, EGL_TRUE, EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, \
        EGL_LOSE_CONTEXT_ON_RESET

#define GREEN_SHADER GLSL(450, out vec4 colour; void main() { colour = vec4(0, 1, 0, 1); })

/* Binds a new context without a surface, and a vertex array. */
static inline EGLContext enter_context(EGLContext share, const EGLint *attributes)
{
    EGLContext context = eglCreateContext(test_display(), EGL_NO_CONFIG_KHR, share, attributes);
    assert_true(eglMakeCurrent(test_display(), EGL_NO_SURFACE, EGL_NO_SURFACE, context));
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return context;
}

/* The current context draws a new program into a new framebuffer of several tiles. */
static inline void assert_still_draws(void)
{
    enum { SIZE = 130 };
    make_framebuffer(SIZE, SIZE, GL_RGBA8, GL_NONE);
    build_program(NULL, GREEN_SHADER);
    draw_full_screen();
    assert_pixels(0, 0, SIZE, SIZE, 0, 255, 0, 255);
}

/* Empties the debug log, and counts its reports of abandoned draws. */
static inline unsigned count_abandoned(void)
{
    unsigned count = 0;
    GLenum type = 0, severity = 0;
    char text[512];
    glFinish();
    while (glGetDebugMessageLog(1, sizeof text, NULL, &type, NULL, &severity, NULL, text))
        count += type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR && severity == GL_DEBUG_SEVERITY_HIGH &&
                 strstr(text, "abandoned");
    return count;
}

/* What the shader computes from `n`, which is a uniform, and from `lane`, which equals it but may differ
 * between lanes for all that the compiler knows. */
static inline void use_evaluator(const char *declarations, const char *body)
{
    char source[2048];
    snprintf(source, sizeof source,
             "#version 450\nlayout(location = 0) uniform int n; out ivec4 result;\n%s\n"
             "void main() { int lane = n + int(gl_FragCoord.x) / 4; %s }",
             declarations, body);
    make_framebuffer(2, 2, GL_RGBA32I, GL_NONE);
    build_program(NULL, source);
}

static inline void evaluate(GLint n, GLint result[4])
{
    glUniform1i(0, n);
    draw_full_screen();
    glMemoryBarrier(GL_ALL_BARRIER_BITS);
    glReadPixels(1, 1, 1, 1, GL_RGBA_INTEGER, GL_INT, result);
}

#define POSITION_SHADER \
    GLSL(450, layout(location = 0) in vec4 position; void main() { gl_Position = position; })

static inline GLuint use_positions(const float *positions, size_t vertices)
{
    GLuint buffer = make_buffer(GL_ARRAY_BUFFER, positions, vertices * 4 * sizeof *positions);
    glVertexAttribPointer(0, 4, GL_FLOAT, GL_FALSE, 0, NULL);
    glEnableVertexAttribArray(0);
    return buffer;
}

/* Starts a child process, where a failed assertion ends the process, and so does a hang. */
static inline pid_t start_child(void)
{
    enum { MOST_SECONDS = 120 };
    fflush(NULL);
    pid_t child = fork();
    assert_true(child >= 0);
    if (!child) {
        static const int faults[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGSYS};
        for (size_t i = 0; i < COUNT(faults); i++)
            signal(faults[i], SIG_DFL);
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        alarm(MOST_SECONDS);
    }
    return child;
}

/* Its exit status, or minus the signal that ended it. */
static inline int wait_for(pid_t child)
{
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    return WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status);
}

/* The child leaves by exit if the function does, and otherwise at once. */
static inline void assert_passes_in_child(void (*function)(void))
{
    pid_t child = start_child();
    if (!child) {
        function();
        _exit(0);
    }
    assert_int_equal(wait_for(child), 0);
}

/* A number from /proc/self/status, such as "Threads:". Sizes are in KiB. */
static inline long process_status(const char *name)
{
    char text[4096] = "";
    FILE *file = fopen("/proc/self/status", "re");
    assert_non_null(file);
    assert_true(fread(text, 1, sizeof text - 1, file));
    fclose(file);
    const char *line = strstr(text, name);
    return line ? strtol(line + strlen(name), NULL, 10) : -1;
}
