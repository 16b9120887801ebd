/* A library that is only a soname without a version, such as libOSMesa.so, and a need of the library with
 * one. PyOpenGL and others open those names. Unlike a symbolic link it fits in a wheel, and once it is loaded
 * it answers to its name before any path is searched. */
void ANY_EXPORT(void);

/* The linker records the need only if something uses the library. */
__attribute__((used)) static void (*const need)(void) = ANY_EXPORT;
