/* mixed_client EGL GL: binds a context through one library, and only then opens another and draws through it,
 * as PyOpenGL may. It does so on two threads, of which one ends with its context bound. It leaves its
 * working directory first. */
#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/gl.h>
#include <dlfcn.h>
#include <err.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

#define CALL(library, name) ((__typeof__(&(name)))dlsym(library, #name))

static void *open_library(const char *name)
{
    void *library = dlopen(name, RTLD_NOW);
    if (!library)
        errx(1, "%s", dlerror());
    return library;
}

static void *draw(void *arguments)
{
    char **names = arguments;
    void *egl = open_library(names[1]);
    EGLDisplay display = CALL(egl, eglGetDisplay)(EGL_DEFAULT_DISPLAY);
    EGLConfig config = NULL;
    EGLint count = 0;
    CALL(egl, eglInitialize)(display, NULL, NULL);
    CALL(egl, eglChooseConfig)
    (display, (EGLint[]){EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_NONE}, &config, 1, &count);
    CALL(egl, eglBindAPI)(EGL_OPENGL_API);
    EGLSurface surface = CALL(egl, eglCreatePbufferSurface)(
        display, config, (EGLint[]){EGL_WIDTH, 1, EGL_HEIGHT, 1, EGL_NONE});
    CALL(egl, eglMakeCurrent)
    (display, surface, surface, CALL(egl, eglCreateContext)(display, config, NULL, NULL));

    void *gl = open_library(names[2]);
    GLuint pixel = 0;
    CALL(gl, glClearColor)(0, 1, 0, 1);
    CALL(gl, glClear)(GL_COLOR_BUFFER_BIT);
    CALL(gl, glReadPixels)(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    const GLubyte *vendor = CALL(gl, glGetString)(GL_VENDOR);
    printf("%s %x\n", vendor ? (const char *)vendor : "none", pixel);
    return NULL;
}

int main(int argc, char **argv)
{
    pthread_t thread;
    if (argc != 3 || chdir("/") != 0 || pthread_create(&thread, NULL, draw, argv) != 0)
        return 2;
    pthread_join(thread, NULL);
    draw(argv);
    void *egl = open_library(argv[1]);
    CALL(egl, eglReleaseThread)();
    return CALL(open_library(argv[2]), glGetString)(GL_VENDOR) != NULL;
}
