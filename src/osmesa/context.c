/* The calls of GL/osmesa.h.
 *
 * Clients move a context between threads without releasing it, and destroy it from any of them. So a context
 * is counted, with an owner in its handle and in each thread that last bound it, and only the latest of those
 * threads may tell OpenGL to release it. */
#include <GL/osmesa.h>
#include <pthread.h>
#include <stdlib.h>

#include "gl/call.h"
#include "osmesa/buffer.h"
#include "osmesa/door.h"

struct osmesa_context {
    References references;
    Context *gl;
    bool compatibility;
    OSMesaContext *_Atomic latest; /* `current` of the thread that last bound it */
    ClientBuffer buffer;
};

typedef struct Request {
    int format, depth_bits, stencil_bits, accum_bits, profile, major, minor;
} Request;

static _Thread_local OSMesaContext current;
static pthread_key_t thread_exit;

static void drop(OSMesaContext context)
{
    if (!reference_drop(&context->references))
        return;
    context_destroy(context->gl);
    client_buffer_free_drawable(&context->buffer);
    free(context);
}

static void unbind(void)
{
    OSMesaContext context = current;
    if (!context)
        return;
    current = NULL;
    /* Another door may have bound a context since. */
    if (call_context() == context->gl) {
        if (context->latest == &current)
            context_make_current(NULL, NULL, NULL);
        else
            call_set_context(NULL);
    }
    drop(context);
}

static void unbind_at_exit(void *unused)
{
    (void)unused;
    unbind();
}

__attribute__((constructor)) static void watch_threads(void)
{
    pthread_key_create(&thread_exit, unbind_at_exit);
}

/* As in Mesa, a request for 32 bits gets 24, which is what readers of OSMesaGetDepthBuffer expect. */
static Format depth_stencil_format(const Request *request)
{
    if (request->stencil_bits)
        return FORMAT_DEPTH24_STENCIL8;
    if (request->depth_bits)
        return request->depth_bits <= 16 ? FORMAT_DEPTH16 : FORMAT_DEPTH24;
    return FORMAT_NONE;
}

static bool is_supported(const Request *request)
{
    return client_buffer_order_exists((GLenum)request->format) && request->depth_bits >= 0 &&
           request->stencil_bits >= 0 && request->accum_bits >= 0 &&
           (request->profile == OSMESA_CORE_PROFILE || request->profile == OSMESA_COMPAT_PROFILE) &&
           context_serves_version(request->major, request->minor);
}

static OSMesaContext create(const Request *request, OSMesaContext share)
{
    OSMesaContext context = is_supported(request) ? calloc(1, sizeof *context) : NULL;
    if (!context)
        return NULL;
    context->references = 1;
    context->compatibility = request->profile == OSMESA_COMPAT_PROFILE;
    context->buffer.format =
        (BufferFormat){request->format, depth_stencil_format(request), request->accum_bits > 0};
    context->gl = context_create(&(ContextOptions){
        .version = CONTEXT_MAX_VERSION,
        .compatibility = context->compatibility,
        .share = share ? share->gl : NULL,
    });
    if (context->gl)
        return context;
    free(context);
    return NULL;
}

static OSMesaContext osmesa_CreateContextExt(GLenum format, GLint depth, GLint stencil, GLint accum,
                                             OSMesaContext share)
{
    return create(&(Request){(int)format, depth, stencil, accum, OSMESA_COMPAT_PROFILE, .major = 1}, share);
}

static OSMesaContext osmesa_CreateContext(GLenum format, OSMesaContext share)
{
    return osmesa_CreateContextExt(format, 24, 8, 0, share);
}

static OSMesaContext osmesa_CreateContextAttribs(const int *attributes, OSMesaContext share)
{
    Request request = {OSMESA_RGBA, .profile = OSMESA_COMPAT_PROFILE, .major = 1};
    int *const fields[] = {
        [OSMESA_FORMAT] = &request.format,
        [OSMESA_DEPTH_BITS] = &request.depth_bits,
        [OSMESA_STENCIL_BITS] = &request.stencil_bits,
        [OSMESA_ACCUM_BITS] = &request.accum_bits,
        [OSMESA_PROFILE] = &request.profile,
        [OSMESA_CONTEXT_MAJOR_VERSION] = &request.major,
        [OSMESA_CONTEXT_MINOR_VERSION] = &request.minor,
    };
    for (const int *pair = attributes; pair && pair[0]; pair += 2) {
        if ((size_t)pair[0] >= COUNT(fields) || !fields[pair[0]])
            return NULL;
        *fields[pair[0]] = pair[1];
    }
    return create(&request, share);
}

static void osmesa_DestroyContext(OSMesaContext context)
{
    if (!context)
        return;
    context->buffer.pixels = NULL;
    if (context == current)
        unbind();
    drop(context);
}

static GLboolean osmesa_MakeCurrent(OSMesaContext context, void *pixels, GLenum type, GLsizei width,
                                    GLsizei height)
{
    if (!context && !pixels) {
        unbind();
        return GL_TRUE;
    }
    if (!context || !pixels || pthread_setspecific(thread_exit, context) != 0)
        return GL_FALSE;
    ClientBuffer *buffer = &context->buffer;
    Drawable made;
    bool fits = client_buffer_fits(buffer, type, width, height);
    if (!fits && !client_buffer_make_drawable(buffer, type, width, height, &made))
        return GL_FALSE;

    reference_add(&context->references);
    unbind();
    if (!fits) {
        /* Work that another thread left still refers to the old images. */
        context_finish(context->gl);
        client_buffer_free_drawable(buffer);
        buffer->drawable = made;
        buffer->type = type;
    }
    buffer->pixels = pixels;
    current = context;
    context->latest = &current;
    context_make_current(context->gl, &buffer->drawable, &buffer->drawable);
    return GL_TRUE;
}

static OSMesaContext osmesa_GetCurrentContext(void)
{
    return current;
}

static void report_error(const char *name, GLenum error, const char *message)
{
    Context *ctx = call_context();
    if (!ctx)
        return;
    Call call;
    call_begin_in(ctx, &call, name);
    context_error(ctx, error, "%s", message);
    call_end(ctx, &call);
}

static void osmesa_PixelStore(GLint pname, GLint value)
{
    if (!current)
        return;
    if (pname == OSMESA_Y_UP)
        current->buffer.y_down = !value;
    else if (pname != OSMESA_ROW_LENGTH)
        report_error("OSMesaPixelStore", GL_INVALID_ENUM, "pname is not OSMESA_ROW_LENGTH or OSMESA_Y_UP");
    else if (value < 0)
        report_error("OSMesaPixelStore", GL_INVALID_VALUE, "the row length is negative");
    else
        current->buffer.row_length = value;
}

static void osmesa_GetIntegerv(GLint pname, GLint *value)
{
    static const ClientBuffer none;
    const ClientBuffer *buffer = current ? &current->buffer : &none;
    const GLint answers[][2] = {
        {OSMESA_FORMAT, (GLint)buffer->format.order},  {OSMESA_HEIGHT, (GLint)buffer->drawable.height},
        {OSMESA_MAX_HEIGHT, DRAWABLE_MAX_SIZE},        {OSMESA_MAX_WIDTH, DRAWABLE_MAX_SIZE},
        {OSMESA_ROW_LENGTH, buffer->row_length},       {OSMESA_TYPE, (GLint)buffer->type},
        {OSMESA_WIDTH, (GLint)buffer->drawable.width}, {OSMESA_Y_UP, !buffer->y_down},
    };
    for (size_t i = 0; i < COUNT(answers); i++) {
        if (answers[i][0] == pname) {
            *value = answers[i][1];
            return;
        }
    }
    report_error("OSMesaGetIntegerv", GL_INVALID_ENUM, "pname is not one of OSMesa's");
}

static GLboolean osmesa_GetColorBuffer(OSMesaContext context, GLint *width, GLint *height, GLint *format,
                                       void **pixels)
{
    bool exists = context && context->buffer.pixels;
    *width = exists ? (GLint)context->buffer.drawable.width : 0;
    *height = exists ? (GLint)context->buffer.drawable.height : 0;
    *format = exists ? (GLint)context->buffer.format.order : 0;
    *pixels = exists ? context->buffer.pixels : NULL;
    return exists;
}

static GLboolean osmesa_GetDepthBuffer(OSMesaContext context, GLint *width, GLint *height, GLint *bytes,
                                       void **depths)
{
    if (context)
        context_finish(context->gl);
    *bytes = context ? (GLint)client_buffer_copy_depths(&context->buffer) : 0;
    bool exists = context && *bytes;
    *width = exists ? (GLint)context->buffer.drawable.width : 0;
    *height = exists ? (GLint)context->buffer.drawable.height : 0;
    *depths = exists ? context->buffer.depths : NULL;
    return exists;
}

static void osmesa_ColorClamp(GLboolean enable)
{
    if (current && current->compatibility)
        ((PFNGLCLAMPCOLORPROC)dispatch_find("glClampColor"))(GL_CLAMP_FRAGMENT_COLOR,
                                                             enable ? GL_TRUE : GL_FIXED_ONLY);
}

/* The filters were a driver's own, and unknown names are ignored. Smalti has none. */
static void osmesa_Postprocess(OSMesaContext context, const char *filter, unsigned value)
{
    (void)context, (void)filter, (void)value;
}

DispatchFunction osmesa_GetProcAddress(const char *name)
{
    /* clang-format off */
#define CALL(name) {"OSMesa" #name, (DispatchFunction)osmesa_##name}
    static const struct {
        const char *name;
        DispatchFunction function;
    } calls[] = {
        CALL(ColorClamp), CALL(CreateContext), CALL(CreateContextAttribs), CALL(CreateContextExt),
        CALL(DestroyContext), CALL(GetColorBuffer), CALL(GetCurrentContext), CALL(GetDepthBuffer),
        CALL(GetIntegerv), CALL(GetProcAddress), CALL(MakeCurrent), CALL(PixelStore), CALL(Postprocess),
    };
    /* clang-format on */
    if (!name)
        return NULL;
    for (size_t i = 0; i < COUNT(calls) && name[0] == 'O'; i++)
        if (strcmp(calls[i].name, name) == 0)
            return calls[i].function;
    return dispatch_find(name);
}
