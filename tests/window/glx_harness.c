#include "glx_harness.h"

Display *dpy;
static _Atomic int first_error;

static int note_error(Display *display, XErrorEvent *event)
{
    if (first_error == Success)
        first_error = event->error_code;
    return 0;
}

int take_x_error(void)
{
    XSync(dpy, False);
    int error = first_error;
    first_error = Success;
    return error;
}

int glx_error_base(void)
{
    int base = 0, first_event;
    assert_true(glXQueryExtension(dpy, &base, &first_event));
    return base;
}

int glx_set_up(void **state)
{
    XSetErrorHandler(note_error);
    dpy = x_open();
    return 0;
}

int glx_tear_down(void **state)
{
    int error = take_x_error();
    if (glXGetCurrentContext())
        assert_gl_error(GL_NO_ERROR);
    XCloseDisplay(dpy);
    assert_int_equal(error, Success);
    return 0;
}

GLXFBConfig choose_config(const int *attributes)
{
    int count = 0;
    GLXFBConfig *list = glXChooseFBConfig(dpy, 0, attributes, &count);
    assert_true(count > 0);
    GLXFBConfig best = list[0];
    XFree(list);
    return best;
}

int config_value(GLXFBConfig config, int attribute)
{
    int value = -1;
    assert_int_equal(glXGetFBConfigAttrib(dpy, config, attribute, &value), Success);
    return value;
}

unsigned drawable_value(GLXDrawable drawable, int attribute)
{
    unsigned value = UINT32_MAX;
    glXQueryDrawable(dpy, drawable, attribute, &value);
    return value;
}

Window make_window(GLXFBConfig config)
{
    return x_window(dpy, (VisualID)config_value(config, GLX_VISUAL_ID), SIZE, SIZE);
}

GLXPbuffer make_pbuffer(GLXFBConfig config)
{
    return glXCreatePbuffer(dpy, config, ATTRIBUTES(GLX_PBUFFER_WIDTH, SIZE, GLX_PBUFFER_HEIGHT, SIZE));
}

GLXContext bind_new_context(GLXFBConfig config, GLXDrawable drawable)
{
    GLXContext context = glXCreateNewContext(dpy, config, GLX_RGBA_TYPE, NULL, True);
    assert_non_null(context);
    assert_true(glXMakeCurrent(dpy, drawable, context));
    assert_renderer();
    return context;
}

Window open_window(const int *attributes)
{
    GLXFBConfig config = choose_config(attributes);
    Window window = make_window(config);
    bind_new_context(config, window);
    return window;
}

void clear_to(uint32_t colour)
{
    glClearColor((float)(colour >> 16) / 255, (float)(colour >> 8 & 255) / 255, (float)(colour & 255) / 255,
                 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

void fill(int x, int y, int width, int height, uint32_t colour)
{
    glEnable(GL_SCISSOR_TEST);
    glScissor(x, y, width, height);
    clear_to(colour);
    glDisable(GL_SCISSOR_TEST);
}
