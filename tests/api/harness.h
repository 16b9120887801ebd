/* What every API test shares: a fresh OpenGL 3.3 context, and the helpers that most tests want.
 *
 * The tests are ordinary EGL and OpenGL clients. One runs on Smalti with `build/smalti run
 * build/tests/api/NAME`, and fails on any other driver unless TEST_RENDERER says how that driver's
 * GL_RENDERER begins, which is the way to check a test itself: `TEST_RENDERER=llvmpipe build/tests/api/NAME`.
 * TEST_FILTER picks tests by a pattern with * and ?.
 *
 *     int main(void)
 *     {
 *         const struct CMUnitTest tests[] = {API_TEST(clear_fills_the_framebuffer)};
 *         return RUN_API_TESTS(tests);
 *     }
 */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <GL/glext.h>

#define COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* A test starts in a new core context with an empty vertex array bound. Its default framebuffer is a pbuffer
 * of this width and height, with RGBA8, depth 24 and stencil 8. Destroying the context frees the test's
 * objects. A test that leaves a GL error unread fails. */
enum { TEST_SIZE = 16 };
#define API_TEST(function) cmocka_unit_test_setup_teardown(function, harness_set_up, harness_tear_down)
/* The same in a context of the compatibility profile, with the default vertex array bound. */
#define LEGACY_TEST(function) \
    cmocka_unit_test_setup_teardown(function, harness_set_up_legacy, harness_tear_down)
/* The same in OpenGL ES 3.2, with the default vertex array bound. build_program's own vertex shader is then
 * GLSL ES 3.20, so the fragment shader must be too. */
#define ES_TEST(function) cmocka_unit_test_setup_teardown(function, harness_set_up_es, harness_tear_down)
#define RUN_API_TESTS(tests) (harness_start(), cmocka_run_group_tests(tests, NULL, NULL))

void harness_start(void);
int harness_set_up(void **state);
int harness_set_up_legacy(void **state);
int harness_set_up_es(void **state);
int harness_tear_down(void **state);

/* False on another driver, for skipping what only Smalti promises. */
bool running_on_smalti(void);
/* Fails unless the current context belongs to the driver under test. */
void assert_renderer(void);

/* The test's initialised display, and another context of its profile, which the caller destroys. */
EGLDisplay test_display(void);
EGLContext make_context(EGLContext share);

/* Source text written as code, for shaders without directives. */
#define GLSL(version, ...) "#version " #version "\n" #__VA_ARGS__

/* These fail the test with the log. */
GLuint compile_shader(GLenum type, const char *source);
void link_program(GLuint program);
/* Compiles, links and uses a program. Without `vertex` it has the shader that draw_full_screen needs, which
 * gives the fragment shader `in vec2 uv`, from 0 to 1 across the viewport, at a window depth of 0.5. */
GLuint build_program(const char *vertex, const char *fragment);
GLuint build_geometry_program(const char *vertex, const char *geometry, const char *fragment);
/* One triangle that covers the viewport. It reads no attributes. */
void draw_full_screen(void);

/* Binds a new complete framebuffer of renderbuffers, and sets the viewport. A format may be GL_NONE. */
GLuint make_framebuffer(GLsizei width, GLsizei height, GLenum colour_format, GLenum depth_stencil_format);
GLuint make_multisample_framebuffer(GLsizei width, GLsizei height, GLsizei samples, GLenum colour_format,
                                    GLenum depth_stencil_format);
/* Binds a new buffer to the target. `data` may be NULL. */
GLuint make_buffer(GLenum target, const void *data, size_t size);

/* The value of a glGetIntegerv query that has one. */
GLint get_integer(GLenum pname);

/* Reads the pending error, which may be GL_NO_ERROR. */
#define assert_gl_error(expected) check_gl_error(expected, __FILE__, __LINE__)
/* A pixel of the read framebuffer, exactly, as GL_UNSIGNED_BYTE. */
#define assert_pixel(x, y, red, green, blue, alpha) \
    check_pixels(x, y, 1, 1, (const uint8_t[]){red, green, blue, alpha}, __FILE__, __LINE__)
/* Every pixel of a rectangle, likewise. */
#define assert_pixels(x, y, width, height, red, green, blue, alpha) \
    check_pixels(x, y, width, height, (const uint8_t[]){red, green, blue, alpha}, __FILE__, __LINE__)
/* A pixel as GL_FLOAT, each channel within `tolerance`. */
#define assert_pixel_near(x, y, red, green, blue, alpha, tolerance) \
    check_pixel_near(x, y, (const float[]){red, green, blue, alpha}, tolerance, __FILE__, __LINE__)

void check_gl_error(GLenum expected, const char *file, int line);
void check_pixels(int x, int y, int width, int height, const uint8_t expected[4], const char *file, int line);
void check_pixel_near(int x, int y, const float expected[4], float tolerance, const char *file, int line);
