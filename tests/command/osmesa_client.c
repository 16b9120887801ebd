/* A program for the command's tests to run. It prints GL_VENDOR as each way into OSMesa gives it. */
#include <GL/osmesa.h>
#include <dlfcn.h>
#include <stdio.h>

static void print_vendor(const char *library)
{
    void *handle = dlopen(library, RTLD_NOW);
    __typeof__(&glGetString) get_string = handle ? dlsym(handle, "glGetString") : NULL;
    const GLubyte *vendor = get_string ? get_string(GL_VENDOR) : NULL;
    printf("%s: %s\n", library, vendor ? (const char *)vendor : "none");
}

int main(void)
{
    GLuint pixel = 0;
    OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, NULL);
    if (!OSMesaMakeCurrent(context, &pixel, GL_UNSIGNED_BYTE, 1, 1))
        return 1;
    printf("linked: %s\n", glGetString(GL_VENDOR));
    print_vendor("libOSMesa.so");
    print_vendor("libOSMesa.so.8");
    OSMesaDestroyContext(context);
    return 0;
}
