/* A library that is preloaded into the API tests, and writes what they do as seeds for the targets: the calls
 * of each context, and the sources, modules and binary of each program that is linked.
 *
 * Tests pass bad pointers and sizes on purpose, so memory is read through the kernel, which refuses and does
 * not crash. Only the start of long data is kept, since a script repeats it.
 */
#define GL_GLEXT_PROTOTYPES
#include <EGL/egl.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "commands.h"
#include "seed.h"

enum { MOST_DATA_BYTES = 128, MOST_TEXT_BYTES = 4096, MOST_ITEMS = 16, MOST_SHADERS = 8, MOST_NAMES = 256 };

#define REAL(name) ((__typeof__(&name))dlsym(RTLD_NEXT, #name))

typedef struct Module {
    void *words;
    size_t size;
} Module;

static _Thread_local FILE *script;
static _Thread_local const char *profile = "core";
static _Thread_local Module modules[MOST_NAMES]; /* by the names of shaders */

/* Gives the number of bytes that could be read. */
static size_t peek(void *copy, const void *memory, size_t size)
{
    static _Thread_local int scratch;
    if (!scratch)
        scratch = memfd_create("recorder", MFD_CLOEXEC);
    ssize_t count = pwrite(scratch, memory, size, 0);
    return count > 0 && pread(scratch, copy, (size_t)count, 0) == count ? (size_t)count : 0;
}

/* ---- Calls ---- */

static void write_bytes(const void *memory, size_t size, bool is_string)
{
    static _Thread_local uint8_t bytes[MOST_TEXT_BYTES];
    size = peek(bytes, memory, MIN(size, sizeof bytes));
    if (!size) {
        fprintf(script, "%zd", (ssize_t)memory);
        return;
    }
    fputc('"', script);
    for (size_t i = 0; i < size && (bytes[i] || !is_string); i++)
        fprintf(script, bytes[i] <= ' ' || bytes[i] > '~' || strchr("%,", bytes[i]) ? "%%%02x" : "%c",
                bytes[i]);
}

static void write_item(const Parameter *parameter, const void *memory)
{
    Value value = {0};
    peek(&value, memory,
         parameter->shape == SHAPE_STRINGS || parameter->shape == SHAPE_INDEX_LISTS
             ? sizeof value
             : element_size(parameter->element));
    if (parameter->shape == SHAPE_STRINGS)
        write_bytes(value.pointer, MOST_TEXT_BYTES, true);
    else if (element_is_real(parameter->element))
        fprintf(script, "%g",
                parameter->element == ELEMENT_FLOAT ? bits_float((uint32_t)value.integer) : value.real);
    else
        fprintf(script, "%lld", (long long)value.integer);
}

static void write_argument(const Parameter *parameter, Value value, const Value *values)
{
    bool has_count = parameter->shape == SHAPE_ARRAY || parameter->shape == SHAPE_STRINGS;
    bool has_pointers = parameter->shape == SHAPE_STRINGS || parameter->shape == SHAPE_INDEX_LISTS;
    size_t count = has_count ? (size_t)parameter_count(parameter, values) : MOST_DATA_BYTES;
    if (parameter->shape == SHAPE_VALUE && element_is_real(parameter->element))
        fprintf(script, "%g", value.real);
    else if (parameter->shape == SHAPE_VALUE)
        fprintf(script, "%lld", (long long)value.integer);
    else if (!value.pointer)
        fputc('-', script);
    else if (parameter->is_written || parameter->shape == SHAPE_CALLBACK)
        fprintf(script, "%zu", (size_t)value.integer < INT32_MAX ? (size_t)value.integer : 0);
    else if (parameter->element == ELEMENT_CHAR && !has_pointers)
        write_bytes(value.pointer, MOST_TEXT_BYTES, true);
    else if (parameter->element == ELEMENT_VOID && !has_pointers)
        write_bytes(value.pointer,
                    MIN(count, strcmp(parameter->name, "binary") ? MOST_DATA_BYTES : MOST_TEXT_BYTES), false);
    else
        for (size_t i = 0; i < MIN(count, parameter->shape == SHAPE_INDEX_LISTS ? 2 : MOST_ITEMS); i++) {
            fputs(i ? "," : "", script);
            write_item(parameter, (const char *)value.pointer +
                                      i * (has_pointers ? sizeof value : element_size(parameter->element)));
        }
}

EXPORT EGLBoolean eglMakeCurrent(EGLDisplay display, EGLSurface draw, EGLSurface read, EGLContext context)
{
    if (!REAL(eglMakeCurrent)(display, draw, read, context))
        return EGL_FALSE;
    const char *version = context ? (const char *)REAL(glGetString)(GL_VERSION) : NULL;
    if (script)
        fclose(script);
    script = version ? seed_open("calls") : NULL;
    if (script) {
        profile = strstr(version, "OpenGL ES") ? "es" : strstr(version, "Core") ? "core" : "compatibility";
        fprintf(script, "%s\n", profile);
    }
    return EGL_TRUE;
}

/* ---- Programs ---- */

static void write_source(FILE *file, GLenum kind, const char *source)
{
    static const GLenum kinds[] = {GL_VERTEX_SHADER,   GL_TESS_CONTROL_SHADER, GL_TESS_EVALUATION_SHADER,
                                   GL_GEOMETRY_SHADER, GL_FRAGMENT_SHADER,     GL_COMPUTE_SHADER};
    fprintf(file, "[%s]\n%s\n", seed_stage_names[MAX(ENUM_INDEX(kinds, kind), 0)], source);
}

static void write_shader(FILE *glsl, FILE *spirv, GLuint shader)
{
    GLint kind = 0;
    char source[4 * MOST_TEXT_BYTES] = "";
    REAL(glGetShaderiv)(shader, GL_SHADER_TYPE, &kind);
    REAL(glGetShaderSource)(shader, sizeof source, NULL, source);
    const Module *module = &modules[shader % MOST_NAMES];
    if (!source[0] && module->words)
        fwrite(module->words, 1, module->size, spirv);
    else
        write_source(glsl, (GLenum)kind, source);
}

static void write_binary(GLuint program)
{
    enum { HEADER_BYTES = 16 };
    char binary[4 * MOST_TEXT_BYTES];
    GLint size = 0;
    REAL(glGetProgramiv)(program, GL_PROGRAM_BINARY_LENGTH, &size);
    if (size <= HEADER_BYTES || size > (GLint)sizeof binary)
        return;
    REAL(glGetProgramBinary)(program, size, NULL, &(GLenum){0}, binary);
    FILE *file = seed_open("binary");
    fprintf(file, "%s\n", profile);
    fwrite(binary + HEADER_BYTES, 1, (size_t)size - HEADER_BYTES, file);
    fclose(file);
}

static void write_program(GLuint program)
{
    GLuint shaders[MOST_SHADERS];
    GLint count = 0, is_separable = GL_FALSE;
    FILE *glsl = seed_open("glsl"), *spirv = seed_open("spirv");
    REAL(glGetProgramiv)(program, GL_PROGRAM_SEPARABLE, &is_separable);
    fprintf(glsl, "%s\n%s", profile, is_separable ? "[separable]\n" : "");
    REAL(glGetAttachedShaders)(program, MOST_SHADERS, &count, shaders);
    for (GLint i = 0; i < count; i++)
        write_shader(glsl, spirv, shaders[i]);

    REAL(glGetProgramiv)(program, GL_TRANSFORM_FEEDBACK_VARYINGS, &count);
    for (GLint i = 0; i < count; i++) {
        char name[MOST_DATA_BYTES];
        REAL(glGetTransformFeedbackVarying)
        (program, (GLuint)i, sizeof name, NULL, &(GLsizei){0}, &(GLenum){0}, name);
        fprintf(glsl, "%s%s\n", i ? "" : "[feedback]\n", name);
    }
    fclose(glsl);
    fclose(spirv);
    write_binary(program);
}

static void link_and_write(GLuint program)
{
    REAL(glLinkProgram)(program);
    if (REAL(glIsProgram)(program))
        write_program(program);
}

/* One that compiles is written with its program. */
static void compile_and_write(GLuint shader)
{
    GLint is_compiled = GL_TRUE;
    REAL(glCompileShader)(shader);
    if (REAL(glIsShader)(shader))
        REAL(glGetShaderiv)(shader, GL_COMPILE_STATUS, &is_compiled);
    if (is_compiled)
        return;
    FILE *glsl = seed_open("glsl"), *spirv = seed_open("spirv");
    fprintf(glsl, "%s\n[separable]\n", profile);
    write_shader(glsl, spirv, shader);
    fclose(glsl);
    fclose(spirv);
}

static void keep_module(const Value *values)
{
    Module *module = &modules[*(const GLuint *)values[1].pointer % MOST_NAMES];
    module->words = realloc(module->words, (size_t)values[4].integer);
    module->size = module->words ? peek(module->words, values[3].pointer, (size_t)values[4].integer) : 0;
}

DispatchFunction recorder_note(const Command *command, const Value *values)
{
    if (script) {
        fputs(command->name, script);
        for (unsigned i = 0; i < command->parameter_count; i++) {
            fputc(' ', script);
            write_argument(&command->parameters[i], values[i], values);
        }
        fputc('\n', script);
    }
    if (strcmp(command->name, "glShaderBinary") == 0 && values[0].integer > 0 && values[4].integer > 0)
        keep_module(values);
    if (strcmp(command->name, "glCompileShader") == 0)
        return (DispatchFunction)compile_and_write;
    if (strcmp(command->name, "glLinkProgram") == 0)
        return (DispatchFunction)link_and_write;
    return (DispatchFunction)REAL(eglGetProcAddress)(command->name);
}
