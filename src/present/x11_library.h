/* The functions of xcb, once x11_load has succeeded. */
#pragma once

#include <xcb/shm.h>

#include "present/library.h"
#include "present/presenter.h"
#include "present/x11.h"

#define XCB_SYMBOLS(X) \
    X(xcb_connect) \
    X(xcb_connection_has_error) \
    X(xcb_create_gc_checked) \
    X(xcb_depth_next) \
    X(xcb_depth_visuals) \
    X(xcb_discard_reply) \
    X(xcb_disconnect) \
    X(xcb_flush) \
    X(xcb_free_gc_checked) \
    X(xcb_generate_id) \
    X(xcb_get_extension_data) \
    X(xcb_get_file_descriptor) \
    X(xcb_get_geometry) \
    X(xcb_get_geometry_reply) \
    X(xcb_get_image) \
    X(xcb_get_image_data) \
    X(xcb_get_image_data_length) \
    X(xcb_get_image_reply) \
    X(xcb_get_maximum_request_length) \
    X(xcb_get_setup) \
    X(xcb_get_window_attributes) \
    X(xcb_get_window_attributes_reply) \
    X(xcb_put_image_checked) \
    X(xcb_request_check) \
    X(xcb_screen_allowed_depths_iterator) \
    X(xcb_screen_next) \
    X(xcb_setup_pixmap_formats) \
    X(xcb_setup_roots_iterator)

#define XCB_SHM_SYMBOLS(X) \
    X(xcb_shm_attach_fd_checked) \
    X(xcb_shm_detach_checked) \
    X(xcb_shm_id) \
    X(xcb_shm_put_image_checked)

extern struct XcbLibrary {
    XCB_SYMBOLS(LIBRARY_MEMBER)
} xcb;

/* NULL if that library is missing. */
const struct XcbShmLibrary {
    XCB_SHM_SYMBOLS(LIBRARY_MEMBER)
} * x11_shm(void);

/* Sets the layout and byte order of a drawable's pixels. False if frames cannot be shown on it. */
bool x11_frame_format(xcb_connection_t *connection, const X11Drawable *drawable, Frame *frame);
