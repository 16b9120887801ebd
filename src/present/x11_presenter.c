/* Frames go to an X server in shared memory, or else in its protocol. There are two shared frames, so that
 * one is drawn while the server copies the other. The server takes requests in order, so any reply says that
 * it has done with all the frames before it.
 *
 * Memory is shared by descriptor. A System V id could name another segment when the server is in another
 * container. There is no refresh to wait for, so the swap interval changes nothing.
 */
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>

#include "present/x11_library.h"

enum { PUT_IMAGE_HEADER_BYTES = 32 };

typedef struct FrameMemory {
    uint8_t *pixels;
    size_t size;
    xcb_shm_seg_t segment; /* 0 unless the server has it too */
    bool is_being_read;
} FrameMemory;

typedef struct X11Presenter {
    Presenter presenter;
    xcb_connection_t *connection;
    xcb_drawable_t drawable;
    xcb_gcontext_t gc;
    uint8_t depth;
    bool shares, is_gone;
    Frame frame;
    FrameMemory memories[2], *memory;
} X11Presenter;

/* Keeps a request's error from the program's handler. */
static void ignore(const X11Presenter *x11, xcb_void_cookie_t cookie)
{
    xcb.xcb_discard_reply(x11->connection, cookie.sequence);
}

static bool measure(Presenter *presenter, uint32_t *width, uint32_t *height)
{
    X11Presenter *x11 = (X11Presenter *)presenter;
    if (x11->is_gone)
        return false;
    xcb_generic_error_t *error = NULL;
    xcb_get_geometry_reply_t *geometry = xcb.xcb_get_geometry_reply(
        x11->connection, xcb.xcb_get_geometry(x11->connection, x11->drawable), &error);
    x11->is_gone = !geometry;
    if (geometry) {
        *width = geometry->width;
        *height = geometry->height;
    }
    free(geometry);
    free(error);
    x11->memories[0].is_being_read = x11->memories[1].is_being_read = false;
    return !x11->is_gone;
}

static void wait_for_server(Presenter *presenter)
{
    measure(presenter, &(uint32_t){0}, &(uint32_t){0});
}

static bool can_share(xcb_connection_t *connection)
{
    struct sockaddr_storage address = {0};
    getsockname(xcb.xcb_get_file_descriptor(connection), (struct sockaddr *)&address,
                &(socklen_t){sizeof address});
    if (!x11_shm() || address.ss_family != AF_UNIX)
        return false;
    const xcb_query_extension_reply_t *extension =
        xcb.xcb_get_extension_data(connection, x11_shm()->xcb_shm_id);
    return extension && extension->present;
}

static void *map_shared(X11Presenter *x11, FrameMemory *memory, size_t size)
{
    int file = memfd_create("smalti-frame", MFD_CLOEXEC);
    if (file < 0)
        return MAP_FAILED;
    void *pixels = ftruncate(file, (off_t)size)
                       ? MAP_FAILED
                       : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (pixels == MAP_FAILED) {
        close(file);
        return MAP_FAILED;
    }
    /* xcb closes the file. */
    xcb_shm_seg_t segment = xcb.xcb_generate_id(x11->connection);
    xcb_generic_error_t *error = xcb.xcb_request_check(
        x11->connection, x11_shm()->xcb_shm_attach_fd_checked(x11->connection, segment, file, true));
    x11->shares = !error;
    memory->segment = error ? 0 : segment;
    free(error);
    return pixels;
}

static void free_memory(const X11Presenter *x11, FrameMemory *memory)
{
    if (memory->segment)
        ignore(x11, x11_shm()->xcb_shm_detach_checked(x11->connection, memory->segment));
    if (memory->pixels)
        munmap(memory->pixels, memory->size);
    *memory = (FrameMemory){0};
}

static bool resize_memory(X11Presenter *x11, FrameMemory *memory, size_t size)
{
    free_memory(x11, memory);
    void *pixels = x11->shares ? map_shared(x11, memory, size) : MAP_FAILED;
    if (pixels == MAP_FAILED)
        pixels = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (pixels == MAP_FAILED)
        return false;
    memory->pixels = pixels;
    memory->size = size;
    return true;
}

static PresentResult acquire(Presenter *presenter, Frame *frame)
{
    X11Presenter *x11 = (X11Presenter *)presenter;
    if (x11->memory->is_being_read)
        x11->memory = &x11->memories[x11->memory == x11->memories];
    if (x11->memory->is_being_read)
        wait_for_server(presenter);
    if (x11->is_gone)
        return PRESENT_GONE;

    frame->layout = x11->frame.layout;
    frame->swap_bytes = x11->frame.swap_bytes;
    frame->stride = ALIGN_UP((size_t)frame->width * frame->layout.bytes, 4);
    size_t size = frame->stride * frame->height + STORAGE_PADDING;
    if (x11->memory->size != size && !resize_memory(x11, x11->memory, size))
        return PRESENT_NO_MEMORY;
    frame->pixels = x11->memory->pixels;
    x11->frame = *frame;
    return PRESENT_OK;
}

/* The box around the damage, in X's coordinates. */
static Rectangle damaged_box(const Frame *frame, Damage damage)
{
    Rectangle whole = {0, 0, (int32_t)frame->width, (int32_t)frame->height};
    Rectangle box = damage.count ? (Rectangle){whole.x1, whole.y1, 0, 0} : whole;
    for (unsigned i = 0; i < damage.count; i++) {
        Rectangle part = rectangle_intersect(damage.rectangles[i], whole);
        if (!rectangle_is_empty(part))
            box = (Rectangle){MIN(box.x0, part.x0), MIN(box.y0, part.y0), MAX(box.x1, part.x1),
                              MAX(box.y1, part.y1)};
    }
    return (Rectangle){box.x0, whole.y1 - box.y1, box.x1, whole.y1 - box.y0};
}

static void put_shared(const X11Presenter *x11, Rectangle box)
{
    ignore(x11, x11_shm()->xcb_shm_put_image_checked(
                    x11->connection, x11->drawable, x11->gc, (uint16_t)x11->frame.width,
                    (uint16_t)x11->frame.height, (uint16_t)box.x0, (uint16_t)box.y0,
                    (uint16_t)(box.x1 - box.x0), (uint16_t)(box.y1 - box.y0), (int16_t)box.x0,
                    (int16_t)box.y0, x11->depth, XCB_IMAGE_FORMAT_Z_PIXMAP, false, x11->memory->segment, 0));
    x11->memory->is_being_read = true;
}

static void put_rows(const X11Presenter *x11, Rectangle box)
{
    const Frame *frame = &x11->frame;
    size_t most_bytes = 4 * (size_t)xcb.xcb_get_maximum_request_length(x11->connection);
    size_t most_rows = CLAMP((most_bytes - PUT_IMAGE_HEADER_BYTES) / frame->stride, 1, frame->height);
    for (size_t y = (size_t)box.y0; y < (size_t)box.y1; y += most_rows) {
        size_t rows = MIN(most_rows, (size_t)box.y1 - y);
        ignore(x11, xcb.xcb_put_image_checked(x11->connection, XCB_IMAGE_FORMAT_Z_PIXMAP, x11->drawable,
                                              x11->gc, (uint16_t)frame->width, (uint16_t)rows, 0, (int16_t)y,
                                              0, x11->depth, (uint32_t)(rows * frame->stride),
                                              frame->pixels + y * frame->stride));
    }
}

static PresentResult show(Presenter *presenter, Damage damage, unsigned interval)
{
    (void)interval;
    X11Presenter *x11 = (X11Presenter *)presenter;
    Rectangle box = damaged_box(&x11->frame, damage);
    if (!rectangle_is_empty(box))
        (x11->memory->segment ? put_shared : put_rows)(x11, box);
    return xcb.xcb_flush(x11->connection) > 0 ? PRESENT_OK : PRESENT_GONE;
}

static PresentResult fetch(Presenter *presenter)
{
    X11Presenter *x11 = (X11Presenter *)presenter;
    const Frame *frame = &x11->frame;
    xcb_generic_error_t *error = NULL;
    xcb_get_image_reply_t *image = xcb.xcb_get_image_reply(
        x11->connection,
        xcb.xcb_get_image(x11->connection, XCB_IMAGE_FORMAT_Z_PIXMAP, x11->drawable, 0, 0,
                          (uint16_t)frame->width, (uint16_t)frame->height, UINT32_MAX),
        &error);
    size_t size = frame->stride * frame->height;
    bool is_whole = image && (size_t)xcb.xcb_get_image_data_length(image) >= size;
    if (is_whole)
        memcpy(frame->pixels, xcb.xcb_get_image_data(image), size);
    free(image);
    free(error);
    return is_whole ? PRESENT_OK : PRESENT_GONE;
}

static void destroy(Presenter *presenter)
{
    X11Presenter *x11 = (X11Presenter *)presenter;
    free_memory(x11, &x11->memories[0]);
    free_memory(x11, &x11->memories[1]);
    ignore(x11, xcb.xcb_free_gc_checked(x11->connection, x11->gc));
    xcb.xcb_flush(x11->connection);
    free(x11);
}

Presenter *x11_presenter_create(xcb_connection_t *connection, xcb_drawable_t drawable)
{
    X11Drawable description;
    Frame frame = {0};
    if (!x11_describe(connection, drawable, &description) ||
        !x11_frame_format(connection, &description, &frame))
        return NULL;
    X11Presenter *x11 = malloc(sizeof *x11);
    if (!x11)
        return NULL;
    *x11 = (X11Presenter){
        {measure, acquire, show, fetch, wait_for_server, destroy},
        connection,
        drawable,
        xcb.xcb_generate_id(connection),
        description.depth,
        can_share(connection),
        .frame = frame,
        .memory = x11->memories,
    };
    ignore(x11, xcb.xcb_create_gc_checked(connection, x11->gc, drawable, XCB_GC_GRAPHICS_EXPOSURES,
                                          &(uint32_t){0}));
    return &x11->presenter;
}
