/* GLX's contexts: making, binding and copying them, and their fonts. */
#include <pthread.h>

#include "glx_harness.h"

#include <GL/osmesa.h>

#define VERSION(major, minor) GLX_CONTEXT_MAJOR_VERSION_ARB, major, GLX_CONTEXT_MINOR_VERSION_ARB, minor
#define PROFILE(bit) GLX_CONTEXT_PROFILE_MASK_ARB, GLX_CONTEXT_##bit
#define FLAG(name) GLX_CONTEXT_FLAGS_ARB, GLX_CONTEXT_##name##_BIT_ARB
#define LOSES_ON_RESET GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, GLX_LOSE_CONTEXT_ON_RESET_ARB
#define NO_ERROR GLX_CONTEXT_OPENGL_NO_ERROR_ARB, True

static GLXContext create(GLXContext share, const int *attributes)
{
    return GLX(CreateContextAttribsARB)(dpy, choose_config(NULL), share, True, attributes);
}

static void a_context_has_what_was_asked_for(void **state)
{
    static const struct {
        GLenum query;
        GLint expected;
        int attributes[9];
    } cases[] = {
        {GL_CONTEXT_PROFILE_MASK, GL_CONTEXT_COMPATIBILITY_PROFILE_BIT, {None}},
        {GL_CONTEXT_PROFILE_MASK, GL_CONTEXT_COMPATIBILITY_PROFILE_BIT, {VERSION(3, 0)}},
        {GL_CONTEXT_PROFILE_MASK, GL_CONTEXT_CORE_PROFILE_BIT, {VERSION(3, 1)}},
        {GL_CONTEXT_PROFILE_MASK, GL_CONTEXT_CORE_PROFILE_BIT, {VERSION(4, 6)}},
        {GL_CONTEXT_PROFILE_MASK,
         GL_CONTEXT_COMPATIBILITY_PROFILE_BIT,
         {VERSION(3, 2), PROFILE(COMPATIBILITY_PROFILE_BIT_ARB)}},
        {GL_MAJOR_VERSION, 3, {VERSION(2, 0), PROFILE(ES2_PROFILE_BIT_EXT)}},
        {GL_CONTEXT_FLAGS, GL_CONTEXT_FLAG_DEBUG_BIT, {FLAG(DEBUG)}},
        {GL_CONTEXT_FLAGS, GL_CONTEXT_FLAG_ROBUST_ACCESS_BIT, {FLAG(ROBUST_ACCESS)}},
        {GL_CONTEXT_FLAGS, GL_CONTEXT_FLAG_FORWARD_COMPATIBLE_BIT, {VERSION(3, 3), FLAG(FORWARD_COMPATIBLE)}},
        {GL_CONTEXT_FLAGS, GL_CONTEXT_FLAG_NO_ERROR_BIT, {NO_ERROR}},
        {GL_RESET_NOTIFICATION_STRATEGY, GL_LOSE_CONTEXT_ON_RESET, {LOSES_ON_RESET}},
        {GL_CONTEXT_RELEASE_BEHAVIOR,
         GL_NONE,
         {GLX_CONTEXT_RELEASE_BEHAVIOR_ARB, GLX_CONTEXT_RELEASE_BEHAVIOR_NONE_ARB}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        GLXContext context = create(NULL, cases[i].attributes);
        assert_true(glXMakeContextCurrent(dpy, None, None, context));
        assert_renderer();
        assert_true(glXIsDirect(dpy, context));
        assert_int_equal(get_integer(cases[i].query), cases[i].expected);
        glXDestroyContext(dpy, context);
    }
}

static void a_bad_request_has_its_error(void **state)
{
    const int bad_profile = glx_error_base() + GLXBadProfileARB;
    const struct {
        int error, attributes[7];
    } cases[] = {
        {BadValue, {0x7777, 0}},
        {BadValue, {GLX_CONTEXT_FLAGS_ARB, 0x100}},
        {BadValue, {GLX_RENDER_TYPE, GLX_RGBA_BIT}},
        {BadValue, {GLX_CONTEXT_RESET_NOTIFICATION_STRATEGY_ARB, 0}},
        {BadMatch, {GLX_RENDER_TYPE, GLX_COLOR_INDEX_TYPE}},
        {BadMatch, {VERSION(2, 2)}},
        {BadMatch, {VERSION(2, 1), FLAG(FORWARD_COMPATIBLE)}},
        {BadMatch, {NO_ERROR, FLAG(DEBUG)}},
        {bad_profile, {GLX_CONTEXT_PROFILE_MASK_ARB, 3}},
        {bad_profile, {VERSION(1, 1), PROFILE(ES_PROFILE_BIT_EXT)}},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        assert_null(create(NULL, cases[i].attributes));
        assert_x_error(cases[i].error);
    }
    assert_null(create(create(NULL, NULL), ATTRIBUTES(LOSES_ON_RESET)));
    assert_x_error(BadMatch);
    GLXContext destroyed = create(NULL, NULL);
    glXDestroyContext(dpy, destroyed);
    assert_null(create(destroyed, NULL));
    assert_glx_error(GLXBadContext);
}

static void a_context_without_a_config_takes_any_drawable(void **state)
{
    GLXContext context = GLX(CreateContextAttribsARB)(dpy, NULL, NULL, True, ATTRIBUTES(GLX_SCREEN, 0));
    int id = -1;
    assert_int_equal(glXQueryContext(dpy, context, GLX_FBCONFIG_ID, &id), Success);
    assert_int_equal(id, None);
    for (int depth = 24; depth <= 32; depth += 8) {
        assert_true(
            glXMakeCurrent(dpy, make_window(choose_config(ATTRIBUTES(GLX_DEPTH_SIZE, depth))), context));
        assert_int_equal(get_integer(GL_DEPTH_BITS), depth);
    }

    GLXFBConfig config = choose_config(ATTRIBUTES(GLX_DEPTH_SIZE, 24));
    context = glXCreateNewContext(dpy, config, GLX_RGBA_TYPE, NULL, True);
    assert_int_equal(glXQueryContext(dpy, context, GLX_FBCONFIG_ID, &id), Success);
    assert_int_equal(id, config_value(config, GLX_FBCONFIG_ID));
    assert_false(glXMakeCurrent(dpy, make_pbuffer(choose_config(ATTRIBUTES(GLX_DEPTH_SIZE, 32))), context));
    assert_x_error(BadMatch);
}

static void *try_to_bind(void *context)
{
    return glXMakeCurrent(dpy, None, context) ? context : NULL;
}

static void a_context_belongs_to_one_thread(void **state)
{
    open_window(NULL);
    pthread_t thread;
    void *bound;
    assert_int_equal(pthread_create(&thread, NULL, try_to_bind, glXGetCurrentContext()), 0);
    pthread_join(thread, &bound);
    assert_null(bound);
    assert_x_error(BadAccess);
}

static void shared_objects_outlive_the_context_that_made_them(void **state)
{
    Window window = open_window(NULL);
    GLXContext first = glXGetCurrentContext(), second = create(first, NULL);
    glXDestroyContext(dpy, first);
    glNewList(1, GL_COMPILE);
    clear_to(GREEN);
    glEndList();
    assert_true(glXMakeCurrent(dpy, window, second));
    glCallList(1);
    assert_pixel(0, 0, 0, 255, 0, 255);
}

static void a_thread_has_one_context_across_the_doors(void **state)
{
    Window window = open_window(NULL);
    GLXContext context = glXGetCurrentContext();
    clear_to(RED);
    OSMesaContext other = OSMesaCreateContext(OSMESA_RGBA, NULL);
    uint8_t pixel[4] = {0};
    assert_true(OSMesaMakeCurrent(other, pixel, GL_UNSIGNED_BYTE, 1, 1));
    assert_x_pixels(dpy, window, 0, 0, SIZE, SIZE, RED);
    /* This leaves OSMesa's context alone. */
    assert_true(glXMakeCurrent(dpy, None, NULL));
    ((void (*)(GLfloat, GLfloat, GLfloat, GLfloat))OSMesaGetProcAddress("glClearColor"))(0, 1, 0, 1);
    ((void (*)(GLbitfield))OSMesaGetProcAddress("glClear"))(GL_COLOR_BUFFER_BIT);
    OSMesaGetProcAddress("glFinish")();
    assert_int_equal(pixel[1], 255);

    assert_true(glXMakeCurrent(dpy, window, context));
    OSMesaDestroyContext(other);
    assert_pixel(0, 0, 255, 0, 0, 255);
}

static void attribute_groups_are_copied(void **state)
{
    Window window = open_window(ATTRIBUTES(GLX_DOUBLEBUFFER, True));
    GLXContext source = glXGetCurrentContext(), sharer = create(source, NULL), stranger = create(NULL, NULL);
    glClearColor(0, 0, 1, 1);
    glDrawBuffer(GL_FRONT);
    glLineWidth(3);
    glTexParameteri(GL_TEXTURE_1D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glBindTexture(GL_TEXTURE_2D, 7);
    glXCopyContext(dpy, source, sharer, GL_COLOR_BUFFER_BIT | GL_TEXTURE_BIT);
    glXCopyContext(dpy, source, stranger, GL_ALL_ATTRIB_BITS);
    glXCopyContext(dpy, sharer, source, GL_ALL_ATTRIB_BITS);
    assert_x_error(BadAccess);
    glXDestroyContext(dpy, source);

    for (int shares = 0; shares < 2; shares++) {
        assert_true(glXMakeCurrent(dpy, window, shares ? sharer : stranger));
        assert_int_equal(get_integer(GL_LINE_WIDTH), shares ? 1 : 3);
        assert_int_equal(get_integer(GL_TEXTURE_BINDING_2D), shares ? 7 : 0);
        GLint filter = 0;
        glGetTexParameteriv(GL_TEXTURE_1D, GL_TEXTURE_MAG_FILTER, &filter);
        assert_int_equal(filter, GL_NEAREST);
        XClearWindow(dpy, window);
        glClear(GL_COLOR_BUFFER_BIT);
        glFlush();
        assert_x_pixels(dpy, window, 0, 0, SIZE, SIZE, BLUE);
    }
}

static void a_font_draws_as_the_server_draws_it(void **state)
{
    static const char text[] = "g R_\xE9";
    Window window = open_window(NULL);
    Font font = XLoadFont(dpy, "fixed");
    GC gc = XCreateGC(dpy, window, GCForeground | GCFont, &(XGCValues){.foreground = WHITE, .font = font});
    XDrawString(dpy, window, gc, 1, 20, text, sizeof text - 1);
    XFreeGC(dpy, gc);
    XImage *expected = XGetImage(dpy, window, 0, 0, SIZE, SIZE, AllPlanes, ZPixmap);

    glPixelStorei(GL_UNPACK_ROW_LENGTH, 99);
    glXUseXFont(font, 32, 300, 1032);
    assert_int_equal(get_integer(GL_UNPACK_ROW_LENGTH), 99);
    assert_true(glIsList(1331));
    clear_to(BLACK);
    glWindowPos2i(1, SIZE - 20);
    glListBase(1000);
    glCallLists(sizeof text - 1, GL_UNSIGNED_BYTE, text);
    glXWaitGL();
    int inked = 0;
    for (int i = 0; i < SIZE * SIZE; i++) {
        uint32_t colour = (uint32_t)XGetPixel(expected, i % SIZE, i / SIZE);
        assert_x_pixels(dpy, window, i % SIZE, i / SIZE, 1, 1, colour);
        inked += colour == WHITE;
    }
    XDestroyImage(expected);
    assert_true(inked > 30);

    glXUseXFont(window, 0, 1, 1);
    assert_x_error(BadFont);
    glNewList(1, GL_COMPILE);
    glXUseXFont(font, 0, 1, 2);
    glEndList();
    assert_glx_error(GLXBadContextState);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GLX_TEST(a_context_has_what_was_asked_for),
        GLX_TEST(a_bad_request_has_its_error),
        GLX_TEST(a_context_without_a_config_takes_any_drawable),
        GLX_TEST(a_context_belongs_to_one_thread),
        GLX_TEST(shared_objects_outlive_the_context_that_made_them),
        GLX_TEST(a_thread_has_one_context_across_the_doors),
        GLX_TEST(attribute_groups_are_copied),
        GLX_TEST(a_font_draws_as_the_server_draws_it),
    };
    return RUN_X_TESTS(tests, X_SHARED_MEMORY);
}
