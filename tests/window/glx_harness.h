/* What the tests of GLX share. Each has a connection of its own, and fails if it leaves an X error unread. */
#pragma once

#include "x_server.h"

#define GLX_GLXEXT_PROTOTYPES
#include <GL/glx.h>
#include <X11/Xproto.h>
/* This needs Xproto.h. */
#include <GL/glxproto.h>

#define GLX_TEST(function) cmocka_unit_test_setup_teardown(function, glx_set_up, glx_tear_down)
#define GLX(name) ((__typeof__(&glX##name))glXGetProcAddress((const GLubyte *)"glX" #name))
#define ATTRIBUTES(...) ((int[]){__VA_ARGS__, None})

enum { SIZE = 32 };
enum { BLACK = 0, RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, WHITE = 0xFFFFFF };

extern Display *dpy;

int glx_set_up(void **state);
int glx_tear_down(void **state);

/* Reads the first error since the last call, or Success. */
int take_x_error(void);
#define assert_x_error(code) assert_int_equal(take_x_error(), code)
#define assert_glx_error(code) assert_int_equal(take_x_error(), glx_error_base() + (code))
int glx_error_base(void);

/* The best config, which must exist. */
GLXFBConfig choose_config(const int *attributes);
int config_value(GLXFBConfig config, int attribute);
unsigned drawable_value(GLXDrawable drawable, int attribute);

/* A plain X window of SIZE × SIZE. */
Window make_window(GLXFBConfig config);
GLXPbuffer make_pbuffer(GLXFBConfig config);
/* Binds a new compatibility context, which the connection's end destroys. */
GLXContext bind_new_context(GLXFBConfig config, GLXDrawable drawable);
/* A window with such a context. */
Window open_window(const int *attributes);

/* Clears the draw buffer to 0xRRGGBB, with an alpha of 1. */
void clear_to(uint32_t colour);
/* Likewise for a rectangle. */
void fill(int x, int y, int width, int height, uint32_t colour);
