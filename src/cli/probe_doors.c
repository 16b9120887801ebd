/* What a probe does: open a door's library by its usual name, make a context, and see that a pixel arrives.
 */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#include <GL/osmesa.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/prefix.h"
#include "cli/commands.h"
#include "cli/probe.h"
#include "select/select.h"

enum { SECONDS_TO_HANG = 30 };

/* Kept apart from standard output, on which drivers may print. */
static int report;

/* Nothing is torn down, as other drivers' faults at exit are not what is being asked. */
static _Noreturn void conclude(Verdict verdict, const char *answer, const char *detail)
{
    dprintf(report, "%s%s\n", answer, detail);
    _exit(verdict);
}

static void require(bool condition, const char *otherwise)
{
    if (!condition)
        conclude(VERDICT_FAILED, "fails: ", otherwise);
}

static void *find(void *library, const char *name)
{
    void *function = dlsym(library, name);
    if (!function)
        conclude(VERDICT_FAILED, "fails: the library has no ", name);
    return function;
}

#define CALL(library, name) ((__typeof__(&(name)))find(library, #name))

static void *open_door(const char *name)
{
    void *library = dlopen(name, RTLD_LAZY);
    const char *error = library ? NULL : dlerror();
    dprintf(report, "%s\n", library ? library_path(library) : "");
    require(library, error);
    return library;
}

static _Noreturn void draw(void *gl)
{
    const char *renderer = (const char *)CALL(gl, glGetString)(GL_RENDERER);
    if (!renderer)
        conclude(VERDICT_FAILED, "draws nothing: its context is unknown to ", library_path(gl));
    GLubyte pixel[4] = {0};
    CALL(gl, glClearColor)(0, 1, 0, 1);
    CALL(gl, glClear)(GL_COLOR_BUFFER_BIT);
    CALL(gl, glReadPixels)(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel);
    if (pixel[1] != UINT8_MAX)
        conclude(VERDICT_FAILED, "draws nothing on ", renderer);
    conclude(begins_with(renderer, "Smalti") ? VERDICT_SMALTI : VERDICT_OTHER_DRIVER, renderer, "");
}

/* Headless programs take the first device, and others the default display. */
static EGLDisplay open_egl_display(void *egl)
{
    __typeof__(&eglGetProcAddress) get = CALL(egl, eglGetProcAddress);
    PFNEGLQUERYDEVICESEXTPROC query_devices = (PFNEGLQUERYDEVICESEXTPROC)get("eglQueryDevicesEXT");
    PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)get("eglGetPlatformDisplayEXT");
    EGLDeviceEXT device = NULL;
    EGLint count = 0;
    if (query_devices && get_display && query_devices(1, &device, &count) && count)
        return get_display(EGL_PLATFORM_DEVICE_EXT, device, NULL);
    return CALL(egl, eglGetDisplay)(EGL_DEFAULT_DISPLAY);
}

static void try_egl(void)
{
    void *egl = open_door("libEGL.so.1");
    EGLDisplay display = open_egl_display(egl);
    require(CALL(egl, eglInitialize)(display, NULL, NULL), "no driver has a display");
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                             EGL_NONE};
    const EGLint size[] = {EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE};
    EGLConfig config = NULL;
    EGLint count = 0;
    require(CALL(egl, eglChooseConfig)(display, wanted, &config, 1, &count) && count, "there is no config");
    CALL(egl, eglBindAPI)(EGL_OPENGL_API);
    EGLContext context = CALL(egl, eglCreateContext)(display, config, EGL_NO_CONTEXT, NULL);
    EGLSurface surface = CALL(egl, eglCreatePbufferSurface)(display, config, size);
    require(context && CALL(egl, eglMakeCurrent)(display, surface, surface, context), "there is no context");
    void *gl = dlopen("libOpenGL.so.0", RTLD_LAZY);
    gl = gl ? gl : dlopen("libGL.so.1", RTLD_LAZY);
    require(gl, "there is neither libOpenGL.so.0 nor libGL.so.1");
    draw(gl);
}

static Display *open_x_display(void)
{
    const char *name = getenv("DISPLAY");
    if (!name || !*name)
        conclude(VERDICT_NO_DISPLAY, "has no display: DISPLAY is not set", "");
    static const char *const needed[] = {"libxcb-shm.so.0", "libX11-xcb.so.1", "libX11.so.6"};
    void *x11 = NULL;
    for (size_t i = 0; i < COUNT(needed); i++)
        if (!(x11 = dlopen(needed[i], RTLD_LAZY)))
            conclude(VERDICT_NO_X_LIBRARY, "fails: there is no ", needed[i]);
    Display *display = CALL(x11, XOpenDisplay)(NULL);
    if (!display)
        conclude(VERDICT_NO_DISPLAY, "has no display: no X server answers at ", name);
    return display;
}

static void try_glx(void)
{
    void *gl = open_door("libGL.so.1");
    Display *display = open_x_display();
    int count = 0;
    const GLXFBConfig *configs = CALL(gl, glXChooseFBConfig)(
        display, DefaultScreen(display), (const int[]){GLX_DRAWABLE_TYPE, GLX_PBUFFER_BIT, None}, &count);
    require(configs && count, "there is no config");
    GLXContext context = CALL(gl, glXCreateNewContext)(display, *configs, GLX_RGBA_TYPE, NULL, True);
    const int size[] = {GLX_PBUFFER_WIDTH, 1, GLX_PBUFFER_HEIGHT, 1, None};
    GLXPbuffer pbuffer = CALL(gl, glXCreatePbuffer)(display, *configs, size);
    require(context && CALL(gl, glXMakeCurrent)(display, pbuffer, context), "there is no context");
    draw(gl);
}

static void try_osmesa(void)
{
    void *osmesa = open_door("libOSMesa.so.8");
    static GLuint pixel;
    OSMesaContext context = CALL(osmesa, OSMesaCreateContext)(OSMESA_RGBA, NULL);
    require(context && CALL(osmesa, OSMesaMakeCurrent)(context, &pixel, GL_UNSIGNED_BYTE, 1, 1),
            "there is no context");
    draw(osmesa);
}

int run_probe(char **arguments)
{
    if (!*arguments)
        return usage_error("a probe needs a subject", "");
    report = dup(STDOUT_FILENO);
    dup2(STDERR_FILENO, STDOUT_FILENO);
    alarm(SECONDS_TO_HANG);
    if (strcmp(*arguments, "EGL") == 0)
        try_egl();
    if (strcmp(*arguments, "GLX") == 0)
        try_glx();
    if (strcmp(*arguments, "OSMesa") == 0)
        try_osmesa();
    bool is_foreign = library_kind(open_door(*arguments), driver_folder()) == LIBRARY_FOREIGN;
    conclude(is_foreign ? VERDICT_OTHER_DRIVER : VERDICT_SMALTI, "loads", "");
}
