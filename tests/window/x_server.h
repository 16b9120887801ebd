/* An X server of the test's own, and the means to make windows on it and to look at them.
 *
 *     int main(void)
 *     {
 *         const struct CMUnitTest tests[] = {cmocka_unit_test(swap_shows_the_frame)};
 *         return RUN_X_TESTS(tests, X_SHARED_MEMORY) + RUN_X_TESTS(tests, X_PLAIN_PROTOCOL);
 *     }
 */
#pragma once

#include "../api/harness.h"

#include <X11/Xlib.h>
#include <X11/Xutil.h>

/* Without MIT-SHM a server is like a remote one. */
typedef enum XTransport { X_SHARED_MEMORY, X_PLAIN_PROTOCOL } XTransport;

/* Runs the tests against a new Xvfb, which $DISPLAY names, and counts the failures. The server has one
 * 640×480 screen of depth 24, and dies with the test. */
#define RUN_X_TESTS(tests, transport) x_run_tests(tests, COUNT(tests), transport)

int x_run_tests(const struct CMUnitTest *tests, size_t count, XTransport transport);

/* Fails the test if there is no connection. */
Display *x_open(void);

/* A black window at the screen's corner, on top, and already mapped. A visual of 0 is the root's. */
Window x_window(Display *display, VisualID visual, unsigned width, unsigned height);

/* Every pixel of a rectangle of a window or pixmap, as the server has it. `y` counts from the top, and the
 * colour is 0xRRGGBB, or 0xAARRGGBB at depth 32. */
#define assert_x_pixels(display, drawable, x, y, width, height, colour) \
    check_x_pixels(display, drawable, (XRectangle){x, y, width, height}, colour, __FILE__, __LINE__)

void check_x_pixels(Display *display, Drawable drawable, XRectangle area, uint32_t colour, const char *file,
                    int line);
