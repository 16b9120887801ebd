/* Frames go to a Wayland compositor in wl_shm buffers. Each window has an event queue of its own, so the
 * program's listeners never run inside a swap, nor ours inside its event loop.
 *
 * The protocol's inline functions would link with libwayland-client, so requests are marshalled here. */
#include "present/wayland.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>
#include <wayland-client.h>
#include <wayland-egl-backend.h>

#include "present/library.h"

enum {
    BUFFER_COUNT = 4, /* at most: another is made only when the compositor holds all the rest */
    MAX_DAMAGE_REQUESTS = 64,
    /* A compositor never asks a hidden window for a frame, and its program must still answer events. */
    FRAME_PATIENCE_MILLISECONDS = 250,
};

/* clang-format off */
#define WAYLAND_SYMBOLS(X) \
    X(wl_buffer_interface) X(wl_callback_interface) X(wl_registry_interface) X(wl_shm_interface) \
    X(wl_shm_pool_interface) \
    X(wl_display_cancel_read) X(wl_display_connect) X(wl_display_create_queue) X(wl_display_disconnect) \
    X(wl_display_dispatch_queue) X(wl_display_dispatch_queue_pending) X(wl_display_flush) \
    X(wl_display_get_error) X(wl_display_get_fd) X(wl_display_prepare_read_queue) X(wl_display_read_events) \
    X(wl_display_roundtrip_queue) X(wl_event_queue_destroy) \
    X(wl_proxy_add_listener) X(wl_proxy_create_wrapper) X(wl_proxy_destroy) X(wl_proxy_get_version) \
    X(wl_proxy_marshal) X(wl_proxy_marshal_constructor) X(wl_proxy_marshal_constructor_versioned) \
    X(wl_proxy_set_queue) X(wl_proxy_wrapper_destroy)
/* clang-format on */

static struct {
    WAYLAND_SYMBOLS(LIBRARY_MEMBER)
} client;
static bool has_client;

typedef struct SharedBuffer {
    struct wl_proxy *proxy;
    Frame frame;
    bool is_being_read;
} SharedBuffer;

typedef struct WaylandPresenter {
    Presenter presenter;
    WaylandWindow target; /* `window` is NULL once that is gone */
    struct wl_event_queue *queue;
    struct wl_proxy *surface; /* a wrapper of the program's, whose new objects are on our queue */
    struct wl_proxy *shm;
    struct wl_proxy *frame_callback; /* until the compositor wants the next frame */
    SharedBuffer buffers[BUFFER_COUNT], *acquired;
} WaylandPresenter;

/* ---- The connection ---- */

static void load(void)
{
    has_client = library_load("libwayland-client.so.0", WAYLAND_SYMBOLS(LIBRARY_NAME), &client);
}

bool wayland_load(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return has_client;
}

struct wl_display *wayland_connect(void)
{
    return client.wl_display_connect(NULL);
}

void wayland_disconnect(struct wl_display *display)
{
    client.wl_display_disconnect(display);
}

/* Both of these take NULL, which is what a constructor gives when memory has run out. */
static struct wl_proxy *listen_to(struct wl_proxy *proxy, const void *listener, void *user)
{
    if (proxy)
        client.wl_proxy_add_listener(proxy, (void (**)(void))listener, user);
    return proxy;
}

static void forget(struct wl_proxy **proxy)
{
    if (*proxy)
        client.wl_proxy_destroy(*proxy);
    *proxy = NULL;
}

static struct wl_proxy *wrap(const WaylandPresenter *wayland, void *proxy)
{
    struct wl_proxy *wrapper = client.wl_proxy_create_wrapper(proxy);
    if (wrapper)
        client.wl_proxy_set_queue(wrapper, wayland->queue);
    return wrapper;
}

static bool is_gone(const WaylandPresenter *wayland)
{
    return !wayland->target.window || client.wl_display_get_error(wayland->target.display);
}

/* Handles our events, after waiting no longer than this for some. */
static void dispatch(const WaylandPresenter *wayland, int milliseconds)
{
    struct wl_display *display = wayland->target.display;
    if (client.wl_display_prepare_read_queue(display, wayland->queue) == 0) {
        bool is_full = client.wl_display_flush(display) < 0 && errno == EAGAIN;
        struct pollfd socket = {client.wl_display_get_fd(display), is_full ? POLLIN | POLLOUT : POLLIN};
        if (poll(&socket, 1, milliseconds) > 0 && socket.revents != POLLOUT)
            client.wl_display_read_events(display);
        else
            client.wl_display_cancel_read(display);
    }
    client.wl_display_dispatch_queue_pending(display, wayland->queue);
}

/* ---- Buffers ---- */

static size_t mapped_bytes(const Frame *frame)
{
    return frame->stride * frame->height + STORAGE_PADDING;
}

static void free_buffer(SharedBuffer *buffer)
{
    if (buffer->proxy)
        client.wl_proxy_marshal(buffer->proxy, WL_BUFFER_DESTROY);
    forget(&buffer->proxy);
    if (buffer->frame.pixels)
        munmap(buffer->frame.pixels, mapped_bytes(&buffer->frame));
    *buffer = (SharedBuffer){0};
}

static void on_release(void *user, struct wl_buffer *proxy)
{
    (void)proxy;
    ((SharedBuffer *)user)->is_being_read = false;
}

static struct wl_proxy *share_file(const WaylandPresenter *wayland, int file, const Frame *frame)
{
    struct wl_proxy *pool =
        client.wl_proxy_marshal_constructor(wayland->shm, WL_SHM_CREATE_POOL, client.wl_shm_pool_interface,
                                            NULL, file, (int32_t)mapped_bytes(frame));
    if (!pool)
        return NULL;
    struct wl_proxy *buffer = client.wl_proxy_marshal_constructor(
        pool, WL_SHM_POOL_CREATE_BUFFER, client.wl_buffer_interface, NULL, 0, frame->width, frame->height,
        (int32_t)frame->stride, wayland->target.has_alpha ? WL_SHM_FORMAT_ARGB8888 : WL_SHM_FORMAT_XRGB8888);
    client.wl_proxy_marshal(pool, WL_SHM_POOL_DESTROY);
    forget(&pool);
    return buffer;
}

static bool create_buffer(const WaylandPresenter *wayland, SharedBuffer *buffer, const Frame *frame)
{
    static const struct wl_buffer_listener listener = {on_release};
    int file = memfd_create("smalti-frame", MFD_CLOEXEC);
    if (file < 0)
        return false;
    size_t size = mapped_bytes(frame);
    /* Pages that were only promised would raise SIGBUS when there turn out to be none. */
    void *pixels = posix_fallocate(file, 0, (off_t)size)
                       ? MAP_FAILED
                       : mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (pixels != MAP_FAILED) {
        buffer->frame = *frame;
        buffer->frame.pixels = pixels;
        buffer->proxy = listen_to(share_file(wayland, file, frame), &listener, buffer);
    }
    close(file);
    if (!buffer->proxy)
        free_buffer(buffer);
    return buffer->proxy;
}

/* One of the right size if possible, or else an empty place. Frees the idle buffers of other sizes. */
static SharedBuffer *find_idle_buffer(WaylandPresenter *wayland, const Frame *frame)
{
    SharedBuffer *found = NULL;
    for (SharedBuffer *buffer = wayland->buffers; buffer < wayland->buffers + BUFFER_COUNT; buffer++) {
        if (buffer->is_being_read)
            continue;
        if (buffer->frame.width != frame->width || buffer->frame.height != frame->height)
            free_buffer(buffer);
        if (!found || (buffer->proxy && !found->proxy))
            found = buffer;
    }
    return found;
}

static PresentResult acquire(Presenter *presenter, Frame *frame)
{
    WaylandPresenter *wayland = (WaylandPresenter *)presenter;
    frame->stride = (size_t)frame->width * sizeof(uint32_t);
    dispatch(wayland, 0);
    SharedBuffer *buffer = NULL;
    for (bool has_asked = false; !is_gone(wayland) && !(buffer = find_idle_buffer(wayland, frame));
         has_asked = true) {
        /* A compositor may hold a release back until it has something else to say. */
        (has_asked ? client.wl_display_dispatch_queue
                   : client.wl_display_roundtrip_queue)(wayland->target.display, wayland->queue);
    }
    if (!buffer)
        return PRESENT_GONE;
    if (!buffer->proxy && !create_buffer(wayland, buffer, frame))
        return PRESENT_NO_MEMORY;
    wayland->acquired = buffer;
    frame->pixels = buffer->frame.pixels;
    return PRESENT_OK;
}

/* ---- Showing ---- */

static int64_t now_in_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

static void on_frame(void *user, struct wl_callback *callback, uint32_t time)
{
    (void)callback, (void)time;
    forget(&((WaylandPresenter *)user)->frame_callback);
}

static void wait_for_turn(const WaylandPresenter *wayland)
{
    int64_t deadline = now_in_milliseconds() + FRAME_PATIENCE_MILLISECONDS;
    for (int64_t left = FRAME_PATIENCE_MILLISECONDS; wayland->frame_callback && left > 0 && !is_gone(wayland);
         left = deadline - now_in_milliseconds())
        dispatch(wayland, (int)left);
}

static void ask_for_turn(WaylandPresenter *wayland)
{
    static const struct wl_callback_listener listener = {on_frame};
    if (!wayland->frame_callback)
        wayland->frame_callback =
            listen_to(client.wl_proxy_marshal_constructor(wayland->surface, WL_SURFACE_FRAME,
                                                          client.wl_callback_interface, NULL),
                      &listener, wayland);
}

static void attach(const WaylandPresenter *wayland)
{
    struct wl_egl_window *window = wayland->target.window;
    const Frame *frame = &wayland->acquired->frame;
    int32_t x = 0, y = 0;
    /* The move that came with a resize belongs to the first frame of the new size. */
    if ((int)frame->width == window->width && (int)frame->height == window->height) {
        x = window->dx, y = window->dy;
        window->dx = window->dy = 0;
    }
    if ((x || y) && client.wl_proxy_get_version(wayland->surface) >= WL_SURFACE_OFFSET_SINCE_VERSION) {
        client.wl_proxy_marshal(wayland->surface, WL_SURFACE_OFFSET, x, y);
        x = y = 0;
    }
    client.wl_proxy_marshal(wayland->surface, WL_SURFACE_ATTACH, wayland->acquired->proxy, x, y);
    wayland->acquired->is_being_read = true;
    window->attached_width = (int)frame->width;
    window->attached_height = (int)frame->height;
}

static void send_damage(const WaylandPresenter *wayland, Damage damage)
{
    /* The older request is in the surface's coordinates, whose scale only the program knows. */
    if (!damage.count || damage.count > MAX_DAMAGE_REQUESTS ||
        client.wl_proxy_get_version(wayland->surface) < WL_SURFACE_DAMAGE_BUFFER_SINCE_VERSION) {
        client.wl_proxy_marshal(wayland->surface, WL_SURFACE_DAMAGE, 0, 0, INT32_MAX, INT32_MAX);
        return;
    }
    const Frame *frame = &wayland->acquired->frame;
    Rectangle whole = {0, 0, (int32_t)frame->width, (int32_t)frame->height};
    for (unsigned i = 0; i < damage.count; i++) {
        Rectangle part = rectangle_intersect(damage.rectangles[i], whole);
        if (!rectangle_is_empty(part))
            client.wl_proxy_marshal(wayland->surface, WL_SURFACE_DAMAGE_BUFFER, part.x0, whole.y1 - part.y1,
                                    part.x1 - part.x0, part.y1 - part.y0);
    }
}

static PresentResult show(Presenter *presenter, Damage damage, unsigned interval)
{
    WaylandPresenter *wayland = (WaylandPresenter *)presenter;
    if (interval)
        wait_for_turn(wayland);
    if (is_gone(wayland))
        return PRESENT_GONE;
    if (interval)
        ask_for_turn(wayland);
    attach(wayland);
    send_damage(wayland, damage);
    client.wl_proxy_marshal(wayland->surface, WL_SURFACE_COMMIT);
    client.wl_display_flush(wayland->target.display);
    return PRESENT_OK;
}

/* ---- The window ---- */

static bool measure(Presenter *presenter, uint32_t *width, uint32_t *height)
{
    const WaylandPresenter *wayland = (WaylandPresenter *)presenter;
    if (is_gone(wayland))
        return false;
    *width = (uint32_t)wayland->target.window->width;
    *height = (uint32_t)wayland->target.window->height;
    return true;
}

static void on_resize(struct wl_egl_window *window, void *user)
{
    (void)window;
    const WaylandWindow *target = &((WaylandPresenter *)user)->target;
    target->resized(target->user);
}

static void leave_window(void *user)
{
    WaylandPresenter *wayland = user;
    struct wl_egl_window *window = wayland->target.window;
    if (window) {
        window->driver_private = NULL;
        window->resize_callback = NULL;
        window->destroy_window_callback = NULL;
    }
    wayland->target.window = NULL;
}

bool wayland_has_presenter(const struct wl_egl_window *window)
{
    return window->driver_private;
}

static void destroy(Presenter *presenter)
{
    WaylandPresenter *wayland = (WaylandPresenter *)presenter;
    leave_window(wayland);
    for (unsigned i = 0; i < BUFFER_COUNT; i++)
        free_buffer(&wayland->buffers[i]);
    forget(&wayland->frame_callback);
    forget(&wayland->shm);
    if (wayland->surface)
        client.wl_proxy_wrapper_destroy(wayland->surface);
    if (wayland->queue)
        client.wl_event_queue_destroy(wayland->queue);
    free(wayland);
}

static void on_global(void *user, struct wl_registry *registry, uint32_t name, const char *interface,
                      uint32_t version)
{
    (void)version;
    WaylandPresenter *wayland = user;
    if (!wayland->shm && strcmp(interface, client.wl_shm_interface->name) == 0)
        wayland->shm = client.wl_proxy_marshal_constructor_versioned(
            (struct wl_proxy *)registry, WL_REGISTRY_BIND, client.wl_shm_interface, 1, name, interface, 1,
            NULL);
}

static void on_global_removed(void *user, struct wl_registry *registry, uint32_t name)
{
    (void)user, (void)registry, (void)name;
}

static bool bind_shm(WaylandPresenter *wayland)
{
    static const struct wl_registry_listener listener = {on_global, on_global_removed};
    struct wl_proxy *display = wrap(wayland, wayland->target.display);
    if (!display)
        return false;
    struct wl_proxy *registry =
        listen_to(client.wl_proxy_marshal_constructor(display, WL_DISPLAY_GET_REGISTRY,
                                                      client.wl_registry_interface, NULL),
                  &listener, wayland);
    client.wl_proxy_wrapper_destroy(display);
    client.wl_display_roundtrip_queue(wayland->target.display, wayland->queue);
    forget(&registry);
    return wayland->shm;
}

PresentResult wayland_presenter_create(const WaylandWindow *target, Presenter **presenter)
{
    WaylandPresenter *wayland = malloc(sizeof *wayland);
    if (!wayland)
        return PRESENT_NO_MEMORY;
    *wayland = (WaylandPresenter){
        .presenter = {.measure = measure, .acquire = acquire, .show = show, .destroy = destroy},
        .target = *target,
        .queue = client.wl_display_create_queue(target->display),
    };
    if (wayland->queue)
        wayland->surface = wrap(wayland, target->window->surface);
    if (!wayland->surface || !bind_shm(wayland)) {
        PresentResult result = is_gone(wayland) ? PRESENT_GONE : PRESENT_NO_MEMORY;
        destroy(&wayland->presenter);
        return result;
    }
    target->window->driver_private = wayland;
    target->window->resize_callback = on_resize;
    target->window->destroy_window_callback = leave_window;
    *presenter = &wayland->presenter;
    return PRESENT_OK;
}
