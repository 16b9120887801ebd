/* Connections, and what a server says of its visuals and drawables. */
#include "present/x11.h"

#include <pthread.h>
#include <stdlib.h>

#include "present/x11_library.h"

struct XcbLibrary xcb;
static struct XcbShmLibrary shm;
static bool has_xcb, has_shm;

static void load(void)
{
    has_xcb = library_load("libxcb.so.1", XCB_SYMBOLS(LIBRARY_NAME), &xcb);
    has_shm = has_xcb && library_load("libxcb-shm.so.0", XCB_SHM_SYMBOLS(LIBRARY_NAME), &shm);
}

bool x11_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return has_xcb;
}

const struct XcbShmLibrary *x11_shm(void)
{
    return has_shm ? &shm : NULL;
}

xcb_connection_t *x11_connect(const char *name, int *screen)
{
    xcb_connection_t *connection = xcb.xcb_connect(name, screen);
    if (!xcb.xcb_connection_has_error(connection))
        return connection;
    xcb.xcb_disconnect(connection);
    return NULL;
}

void x11_disconnect(xcb_connection_t *connection)
{
    xcb.xcb_disconnect(connection);
}

xcb_connection_t *x11_connection_of(void *display)
{
    xcb_connection_t *(*get_connection)(void *display);
    return library_load("libX11-xcb.so.1", "XGetXCBConnection\0", &get_connection) ? get_connection(display)
                                                                                   : NULL;
}

/* 0 unless the pixels of this depth are 16 or 32 bits, in rows that are padded to 32. */
static uint8_t pixel_bytes(const xcb_setup_t *setup, uint8_t depth)
{
    const xcb_format_t *formats = xcb.xcb_setup_pixmap_formats(setup);
    for (unsigned i = 0; i < setup->pixmap_formats_len; i++)
        if (formats[i].depth == depth && formats[i].scanline_pad == 32 && formats[i].bits_per_pixel % 16 == 0)
            return formats[i].bits_per_pixel / 8;
    return 0;
}

typedef bool VisitVisual(const xcb_visualtype_t *visual, uint8_t depth, void *user);

/* Visits a screen's usable visuals until one gives true. */
static bool find_visual(const xcb_setup_t *setup, const xcb_screen_t *screen, VisitVisual *visit, void *user)
{
    for (xcb_depth_iterator_t depths = xcb.xcb_screen_allowed_depths_iterator(screen); depths.rem;
         xcb.xcb_depth_next(&depths)) {
        const xcb_visualtype_t *visuals = xcb.xcb_depth_visuals(depths.data);
        unsigned count = pixel_bytes(setup, depths.data->depth) ? depths.data->visuals_len : 0;
        for (unsigned i = 0; i < count; i++)
            if (visuals[i]._class >= XCB_VISUAL_CLASS_TRUE_COLOR &&
                visit(&visuals[i], depths.data->depth, user))
                return true;
    }
    return false;
}

typedef struct VisualList {
    X11Visual *visuals;
    unsigned capacity, count;
    xcb_visualid_t root;
    bool wants_root;
} VisualList;

static bool list_visual(const xcb_visualtype_t *visual, uint8_t depth, void *user)
{
    VisualList *list = user;
    if ((visual->visual_id == list->root) == list->wants_root && list->count++ < list->capacity)
        list->visuals[list->count - 1] = (X11Visual){visual->visual_id, depth, visual->_class};
    return false;
}

unsigned x11_visuals(xcb_connection_t *connection, int screen, X11Visual *visuals, unsigned capacity)
{
    const xcb_setup_t *setup = xcb.xcb_get_setup(connection);
    if (!setup || screen < 0 || screen >= setup->roots_len)
        return 0;
    xcb_screen_iterator_t screens = xcb.xcb_setup_roots_iterator(setup);
    while (screen--)
        xcb.xcb_screen_next(&screens);
    VisualList list = {visuals, capacity, .root = screens.data->root_visual, .wants_root = true};
    find_visual(setup, screens.data, list_visual, &list);
    list.wants_root = false;
    find_visual(setup, screens.data, list_visual, &list);
    return list.count;
}

static Channel channel_of(uint32_t mask)
{
    return mask ? (Channel){CHANNEL_UNORM, (uint8_t)__builtin_popcount(mask), (uint8_t)__builtin_ctz(mask)}
                : (Channel){0};
}

typedef struct FormatSearch {
    const X11Drawable *drawable;
    PixelLayout *layout;
} FormatSearch;

/* A pixmap has no visual, and is taken to have the first of its depth. */
static bool take_layout(const xcb_visualtype_t *visual, uint8_t depth, void *user)
{
    const FormatSearch *search = user;
    const X11Drawable *drawable = search->drawable;
    if (drawable->visual ? visual->visual_id != drawable->visual : depth != drawable->depth)
        return false;
    uint32_t spare = ~(visual->red_mask | visual->green_mask | visual->blue_mask);
    *search->layout = (PixelLayout){.channels = {channel_of(visual->red_mask), channel_of(visual->green_mask),
                                                 channel_of(visual->blue_mask),
                                                 channel_of(depth == 24 || depth == 32 ? spare : 0)}};
    return true;
}

bool x11_frame_format(xcb_connection_t *connection, const X11Drawable *drawable, Frame *frame)
{
    const xcb_setup_t *setup = xcb.xcb_get_setup(connection);
    for (xcb_screen_iterator_t screens = xcb.xcb_setup_roots_iterator(setup); screens.rem;
         xcb.xcb_screen_next(&screens)) {
        if (!find_visual(setup, screens.data, take_layout, &(FormatSearch){drawable, &frame->layout}))
            continue;
        frame->layout.bytes = pixel_bytes(setup, drawable->depth);
        frame->swap_bytes = setup->image_byte_order == XCB_IMAGE_ORDER_MSB_FIRST ? frame->layout.bytes : 0;
        return true;
    }
    return false;
}

bool x11_describe(xcb_connection_t *connection, xcb_drawable_t drawable, X11Drawable *description)
{
    xcb_get_geometry_cookie_t geometry_cookie = xcb.xcb_get_geometry(connection, drawable);
    xcb_get_window_attributes_cookie_t window_cookie = xcb.xcb_get_window_attributes(connection, drawable);
    xcb_generic_error_t *errors[2] = {0};
    xcb_get_geometry_reply_t *geometry = xcb.xcb_get_geometry_reply(connection, geometry_cookie, &errors[0]);
    xcb_get_window_attributes_reply_t *window =
        xcb.xcb_get_window_attributes_reply(connection, window_cookie, &errors[1]);
    bool exists = geometry;
    if (exists)
        *description =
            (X11Drawable){geometry->width, geometry->height, geometry->depth, window ? window->visual : 0};
    free(geometry);
    free(window);
    free(errors[0]);
    free(errors[1]);
    return exists;
}
