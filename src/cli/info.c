/* `smalti info` asks the driver itself, so it needs no graphics library. */
#define EGL_NO_X11
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GL/glx.h>
#include <dlfcn.h>
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "cli/door.h"
#include "thin/door.h"

static void *driver;

#define DOOR(name) ((__typeof__(&(name)))dlsym(driver, #name))
#define CALL(name) ((__typeof__(&(name)))DOOR(smalti_export)(#name))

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

static void print_report(EGLDisplay display)
{
    DriverSettings settings = DOOR(smalti_settings)();
    print_field("Renderer:", CALL(glGetString)(GL_RENDERER));
    print_field("OpenGL version:", CALL(glGetString)(GL_VERSION));
    print_field("GLSL version:", CALL(glGetString)(GL_SHADING_LANGUAGE_VERSION));
    print_field("EGL version:", CALL(eglQueryString)(display, EGL_VERSION));
    print_field("GLX version:", CALL(glXGetClientString)(NULL, GLX_VERSION));
    print_field("Back end:", settings.backend);
    if (settings.obstacle)
        print_field("Because:", settings.obstacle);
    printf("%-16s %u\n", "Threads:", settings.threads);

    puts("\nEGL extensions:");
    print_words(CALL(eglQueryString)(EGL_NO_DISPLAY, EGL_EXTENSIONS));
    print_words(CALL(eglQueryString)(display, EGL_EXTENSIONS));
    puts("\nGLX extensions:");
    print_words(CALL(glXGetClientString)(NULL, GLX_EXTENSIONS));
    puts("\nOpenGL extensions:");
    GLint count = 0;
    CALL(glGetIntegerv)(GL_NUM_EXTENSIONS, &count);
    for (GLint i = 0; i < count; i++)
        print_words((const char *)CALL(glGetStringi)(GL_EXTENSIONS, (GLuint)i));
}

static bool use_new_context(EGLDisplay display, EGLenum api, EGLint major, EGLint minor)
{
    const EGLint version[] = {EGL_CONTEXT_MAJOR_VERSION, major, EGL_CONTEXT_MINOR_VERSION, minor, EGL_NONE};
    EGLContext context = CALL(eglBindAPI)(api)
                             ? CALL(eglCreateContext)(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, version)
                             : NULL;
    if (context && CALL(eglMakeCurrent)(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context))
        return true;
    warnx("cannot make an OpenGL context: EGL error 0x%04x", CALL(eglGetError)());
    return false;
}

int print_info(void)
{
    char *path = format_text("%s/libsmalti.so", driver_folder());
    driver = dlopen(path, RTLD_NOW);
    free(path);
    if (!driver) {
        warnx("cannot load the driver: %s", dlerror());
        return EXIT_NO_DRIVER;
    }
    EGLDisplay display =
        CALL(eglGetPlatformDisplay)(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    CALL(eglInitialize)(display, NULL, NULL);
    if (!use_new_context(display, EGL_OPENGL_API, 3, 3))
        return EXIT_NO_DRIVER;
    print_report(display);
    if (!use_new_context(display, EGL_OPENGL_ES_API, 2, 0))
        return EXIT_NO_DRIVER;
    printf("\nExtensions of %s:\n", (const char *)CALL(glGetString)(GL_VERSION));
    print_words((const char *)CALL(glGetString)(GL_EXTENSIONS));
    CALL(eglReleaseThread)();
    CALL(eglTerminate)(display);
    return EXIT_SUCCESS;
}
