#include "harness.h"

#include <math.h>

enum { LOG_SIZE = 4096 };

enum { ES_PROFILE = -1 };

#define FULL_SCREEN_SHADER(version) \
    "#version " version "\n" \
    "out vec2 uv;\n" \
    "void main() {\n" \
    "    uv = vec2((gl_VertexID & 1) * 2, gl_VertexID & 2);\n" \
    "    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);\n" \
    "}\n"

static EGLDisplay display;
static EGLConfig config;
static EGLint profile;

static const char *expected_renderer(void)
{
    const char *name = getenv("TEST_RENDERER");
    return name ? name : "Smalti";
}

bool running_on_smalti(void)
{
    return strcmp(expected_renderer(), "Smalti") == 0;
}

void assert_renderer(void)
{
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    const char *expected = expected_renderer();
    if (!renderer || strncmp(renderer, expected, strlen(expected)) != 0)
        fail_msg("GL_RENDERER is %s, not %s", renderer ? renderer : "missing", expected);
}

EGLDisplay test_display(void)
{
    return display;
}

EGLContext make_context(EGLContext share)
{
    const EGLint version[] = {
        EGL_CONTEXT_MAJOR_VERSION,
        3,
        EGL_CONTEXT_MINOR_VERSION,
        3,
        EGL_CONTEXT_OPENGL_PROFILE_MASK,
        profile,
        EGL_NONE,
    };
    static const EGLint es_version[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_CONTEXT_MINOR_VERSION, 2, EGL_NONE};
    bool es = profile == ES_PROFILE;
    assert_true(eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API));
    EGLContext context = eglCreateContext(display, config, share, es ? es_version : version);
    assert_non_null(context);
    return context;
}

void harness_start(void)
{
    const char *filter = getenv("TEST_FILTER");
    if (filter)
        cmocka_set_test_filter(filter);
}

static void open_context(EGLint profile_bit)
{
    /* clang-format off */
    static const EGLint wanted[] = {
        EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
        EGL_ALPHA_SIZE, 8, EGL_DEPTH_SIZE, 24, EGL_STENCIL_SIZE, 8, EGL_NONE,
    };
    /* clang-format on */
    static const EGLint size[] = {EGL_WIDTH, TEST_SIZE, EGL_HEIGHT, TEST_SIZE, EGL_NONE};

    profile = profile_bit;
    display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    assert_true(eglInitialize(display, NULL, NULL));
    EGLint count = 0;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &count));
    assert_int_equal(count, 1);
    EGLSurface surface = eglCreatePbufferSurface(display, config, size);
    assert_non_null(surface);
    assert_true(eglMakeCurrent(display, surface, surface, make_context(EGL_NO_CONTEXT)));
    assert_renderer();
}

int harness_set_up_legacy(void **state)
{
    (void)state;
    open_context(EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT);
    return 0;
}

int harness_set_up_es(void **state)
{
    (void)state;
    open_context(ES_PROFILE);
    return 0;
}

int harness_set_up(void **state)
{
    (void)state;
    open_context(EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT);
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    return 0;
}

int harness_tear_down(void **state)
{
    (void)state;
    GLenum unread_error = glGetError();
    assert_true(eglReleaseThread());
    assert_true(eglTerminate(display));
    if (unread_error)
        fail_msg("the test left GL error 0x%04x unread", unread_error);
    return 0;
}

GLuint compile_shader(GLenum type, const char *source)
{
    GLuint shader = glCreateShader(type);
    glShaderSource(shader, 1, &source, NULL);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char log[LOG_SIZE] = "";
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        fail_msg("%s\nin this shader:\n%s", log, source);
    }
    return shader;
}

void link_program(GLuint program)
{
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char log[LOG_SIZE] = "";
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        fail_msg("the program did not link: %s", log);
    }
}

static void attach(GLuint program, GLenum type, const char *source)
{
    if (!source)
        return;
    GLuint shader = compile_shader(type, source);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

GLuint build_geometry_program(const char *vertex, const char *geometry, const char *fragment)
{
    GLuint program = glCreateProgram();
    const char *full_screen =
        profile == ES_PROFILE ? FULL_SCREEN_SHADER("320 es") : FULL_SCREEN_SHADER("330");
    attach(program, GL_VERTEX_SHADER, vertex ? vertex : full_screen);
    attach(program, GL_GEOMETRY_SHADER, geometry);
    attach(program, GL_FRAGMENT_SHADER, fragment);
    link_program(program);
    glUseProgram(program);
    return program;
}

GLuint build_program(const char *vertex, const char *fragment)
{
    return build_geometry_program(vertex, NULL, fragment);
}

void draw_full_screen(void)
{
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

static GLenum depth_stencil_attachment(GLenum format)
{
    if (format == GL_DEPTH24_STENCIL8 || format == GL_DEPTH32F_STENCIL8)
        return GL_DEPTH_STENCIL_ATTACHMENT;
    return format == GL_STENCIL_INDEX8 ? GL_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT;
}

static void attach_renderbuffer(GLenum attachment, GLsizei samples, GLenum format, GLsizei width,
                                GLsizei height)
{
    if (format == GL_NONE)
        return;
    GLuint renderbuffer = 0;
    glGenRenderbuffers(1, &renderbuffer);
    glBindRenderbuffer(GL_RENDERBUFFER, renderbuffer);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, width, height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, renderbuffer);
}

GLuint make_multisample_framebuffer(GLsizei width, GLsizei height, GLsizei samples, GLenum colour_format,
                                    GLenum depth_stencil_format)
{
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    attach_renderbuffer(GL_COLOR_ATTACHMENT0, samples, colour_format, width, height);
    attach_renderbuffer(depth_stencil_attachment(depth_stencil_format), samples, depth_stencil_format, width,
                        height);
    if (colour_format == GL_NONE) {
        glDrawBuffers(1, (const GLenum[]){GL_NONE});
        glReadBuffer(GL_NONE);
    }
    assert_int_equal(glCheckFramebufferStatus(GL_FRAMEBUFFER), GL_FRAMEBUFFER_COMPLETE);
    glViewport(0, 0, width, height);
    return framebuffer;
}

GLuint make_framebuffer(GLsizei width, GLsizei height, GLenum colour_format, GLenum depth_stencil_format)
{
    return make_multisample_framebuffer(width, height, 0, colour_format, depth_stencil_format);
}

GLuint make_buffer(GLenum target, const void *data, size_t size)
{
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)size, data, GL_STATIC_DRAW);
    return buffer;
}

GLint get_integer(GLenum pname)
{
    GLint value = INT32_MIN;
    glGetIntegerv(pname, &value);
    return value;
}

void check_gl_error(GLenum expected, const char *file, int line)
{
    GLenum error = glGetError();
    if (error == expected)
        return;
    print_error("the GL error is 0x%04x, not 0x%04x\n", error, expected);
    _fail(file, line);
}

void check_pixels(int x, int y, int width, int height, const uint8_t expected[4], const char *file, int line)
{
    int count = width * height;
    uint8_t(*pixels)[4] = test_calloc((size_t)count, sizeof *pixels);
    glReadPixels(x, y, width, height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    int i = 0;
    while (i < count && memcmp(pixels[i], expected, sizeof *pixels) == 0)
        i++;
    if (i < count)
        print_error("pixel (%d, %d) is %d %d %d %d, not %d %d %d %d\n", x + i % width, y + i / width,
                    pixels[i][0], pixels[i][1], pixels[i][2], pixels[i][3], expected[0], expected[1],
                    expected[2], expected[3]);
    test_free(pixels);
    check_gl_error(GL_NO_ERROR, file, line);
    if (i < count)
        _fail(file, line);
}

void check_pixel_near(int x, int y, const float expected[4], float tolerance, const char *file, int line)
{
    float pixel[4] = {0};
    glReadPixels(x, y, 1, 1, GL_RGBA, GL_FLOAT, pixel);
    check_gl_error(GL_NO_ERROR, file, line);
    bool near = true;
    for (int i = 0; i < 4; i++)
        near &= pixel[i] == expected[i] || fabsf(pixel[i] - expected[i]) <= tolerance;
    if (near)
        return;
    print_error("pixel (%d, %d) is %.9g %.9g %.9g %.9g, not %.9g %.9g %.9g %.9g\n", x, y, pixel[0], pixel[1],
                pixel[2], pixel[3], expected[0], expected[1], expected[2], expected[3]);
    _fail(file, line);
}
