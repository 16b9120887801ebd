/* `smalti info` asks as any program would, so it also shows that the driver loads. */
#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/gl.h>
#include <dlfcn.h>
#include <err.h>
#include <glvnd/libglxabi.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/door.h"

static void print_field(const char *name, const void *value)
{
    printf("%-16s %s\n", name, (const char *)value);
}

static void print_words(const char *words)
{
    for (words += strspn(words, " "); *words; words += strspn(words, " ")) {
        int length = (int)strcspn(words, " ");
        printf("    %.*s\n", length, words);
        words += length;
    }
}

/* libGLX answers only with a display, so this asks the vendor as libGLX would. */
static const char *glx_string(int name)
{
    void *vendor = dlopen("libGLX_smalti.so.0", RTLD_LAZY);
    __PFNGLXMAINPROC handshake = vendor ? (__PFNGLXMAINPROC)dlsym(vendor, __GLX_MAIN_PROTO_NAME) : NULL;
    __GLXapiImports imports;
    if (!handshake || !handshake(GLX_VENDOR_ABI_VERSION, NULL, NULL, &imports))
        errx(EXIT_NO_DRIVER, "the GLX vendor does not load");
    __typeof__(&glXGetClientString) get_string =
        imports.getProcAddress((const GLubyte *)"glXGetClientString");
    return get_string(NULL, name);
}

static void print_report(EGLDisplay display)
{
    DriverSettings settings = smalti_settings();
    print_field("Renderer:", glGetString(GL_RENDERER));
    print_field("OpenGL version:", glGetString(GL_VERSION));
    print_field("GLSL version:", glGetString(GL_SHADING_LANGUAGE_VERSION));
    print_field("EGL version:", eglQueryString(display, EGL_VERSION));
    print_field("GLX version:", glx_string(GLX_VERSION));
    print_field("Back end:", settings.backend);
    if (settings.obstacle)
        print_field("Because:", settings.obstacle);
    printf("%-16s %u\n", "Threads:", settings.threads);

    puts("\nEGL extensions:");
    print_words(eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS));
    print_words(eglQueryString(display, EGL_EXTENSIONS));
    puts("\nGLX extensions:");
    print_words(glx_string(GLX_EXTENSIONS));
    puts("\nOpenGL extensions:");
    GLint count = 0;
    glGetIntegerv(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        print_words((const char *)glGetStringi(GL_EXTENSIONS, (GLuint)i));
}

static bool use_new_context(EGLDisplay display, EGLenum api, EGLint major, EGLint minor)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    EGLContext context =
        eglBindAPI(api) ? eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version) : NULL;
    if (context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    warnx("cannot make an OpenGL context: EGL error 0x%04x", eglGetError());
    return false;
}

int print_info(void)
{
    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    if (!eglInitialize(display, NULL, NULL)) {
        warnx("libEGL did not load the driver");
        return EXIT_NO_DRIVER;
    }
    if (!use_new_context(display, EGL_OPENGL_API, 3, 3))
        return EXIT_NO_DRIVER;
    print_report(display);
    if (!use_new_context(display, EGL_OPENGL_ES_API, 2, 0))
        return EXIT_NO_DRIVER;
    printf("\nExtensions of %s:\n", (const char *)glGetString(GL_VERSION));
    print_words((const char *)glGetString(GL_EXTENSIONS));
    eglReleaseThread();
    eglTerminate(display);
    return EXIT_SUCCESS;
}
