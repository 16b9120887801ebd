/* The values of uniforms, and the bindings of blocks. Setting a uniform to the value that it has changes
 * nothing, so the next draw derives nothing. */
#include <math.h>

#include "gl/resource.h"

/* What a command gives. A scalar or a vector has one column. */
typedef struct UniformInput {
    GLint location;
    GLsizei count;
    GLenum type;
    unsigned columns, rows;
    bool transpose;
    const void *values;
} UniformInput;

static const UniformLocation *require_location(Context *ctx, const Executable *executable, GLint location)
{
    const UniformLocations *locations = &executable->linked->locations;
    REQUIRE_OR(NULL, (uint32_t)location < locations->count && locations->items[location].is_taken,
               GL_INVALID_OPERATION, "location %d is not that of a uniform in the program", location);
    return &locations->items[location];
}

static uint32_t word_at(const void *values, uint32_t index)
{
    uint32_t word;
    memcpy(&word, (const uint8_t *)values + index * sizeof word, sizeof word);
    return word;
}

/* These three return whether anything changed. */
static bool store_words(uint32_t *stored, const void *values, uint32_t words)
{
    if (!words || !memcmp(stored, values, words * sizeof *stored))
        return false;
    memcpy(stored, values, words * sizeof *stored);
    return true;
}

static bool store_bools(uint32_t *stored, const void *values, uint32_t words, GLenum type)
{
    uint32_t significant = type == GL_FLOAT ? ~float_bits(-0.0F) : UINT32_MAX;
    bool changed = false;
    for (uint32_t i = 0; i < words; i++) {
        uint32_t value = (word_at(values, i) & significant) != 0;
        changed |= stored[i] != value;
        stored[i] = value;
    }
    return changed;
}

static bool store_transposed(uint32_t *stored, const void *values, uint32_t words, const Type *type)
{
    uint32_t width = type_component_words(type);
    bool changed = false;
    for (uint32_t matrix = 0; matrix < words; matrix += type->words) {
        for (uint32_t column = 0; column < type->columns; column++) {
            for (uint32_t i = 0; i < type->rows * width; i++, stored++) {
                uint32_t value =
                    word_at(values, matrix + (i / width * type->columns + column) * width + i % width);
                changed |= *stored != value;
                *stored = value;
            }
        }
    }
    return changed;
}

static void set_units(Context *ctx, Executable *executable, const UniformLocation *target, const void *values,
                      uint32_t count)
{
    bool is_image = target->type->base == TYPE_IMAGE;
    REQUIRE(!is_image || !ctx->es, GL_INVALID_OPERATION,
            "in OpenGL ES, only a layout qualifier sets an image's unit");
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(word_at(values, i) < (is_image ? MAX_IMAGE_UNITS : MAX_TEXTURE_UNITS), GL_INVALID_VALUE,
                "%d is not a unit below %s", (int)word_at(values, i),
                is_image ? "GL_MAX_IMAGE_UNITS" : "GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS");
    if (store_words(executable->values + target->word, values, count)) {
        executable_update_textures(executable);
        context_shared_change(ctx, PART_TEXTURES);
    }
}

static bool accepts(const Type *uniform, const UniformInput *input)
{
    static const GLenum setters[] = {
        [TYPE_INT] = GL_INT,
        [TYPE_UINT] = GL_UNSIGNED_INT,
        [TYPE_FLOAT] = GL_FLOAT,
        [TYPE_DOUBLE] = GL_DOUBLE,
    };
    if (type_is_opaque(uniform))
        return input->columns * input->rows == 1 && input->type == GL_INT;
    return uniform->columns == input->columns && uniform->rows == input->rows &&
           (uniform->base == TYPE_BOOL ? input->type != GL_DOUBLE : setters[uniform->base] == input->type);
}

/* `executable` is NULL after an error. */
static inline void set_uniform(Context *ctx, Executable *executable, const UniformInput *input)
{
    if (!executable)
        return;
    REQUIRE(input->count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", input->count);
    const UniformLocation *target =
        input->location == -1 ? NULL : require_location(ctx, executable, input->location);
    const Type *type = target ? target->type : NULL;
    if (!type)
        return;
    REQUIRE(input->count <= 1 || target->resource->is_array, GL_INVALID_OPERATION,
            "count is %d, but the uniform at location %d is not an array", input->count, input->location);
    REQUIRE(accepts(type, input), GL_INVALID_OPERATION,
            "the uniform at location %d is a %s, which this command cannot set", input->location, type->name);

    /* Elements past the end of an array are ignored. */
    uint32_t words = MIN((uint32_t)input->count, target->elements_left) * type->words;
    uint32_t *stored = executable->values + target->word;
    bool changed = false;
    if (type_is_opaque(type))
        set_units(ctx, executable, target, input->values, words);
    else if (type->base == TYPE_BOOL)
        changed = store_bools(stored, input->values, words, input->type);
    else if (input->transpose)
        changed = store_transposed(stored, input->values, words, type);
    else
        changed = store_words(stored, input->values, words);
    if (changed)
        context_shared_change(ctx, PART_UNIFORMS);
}

static Executable *require_active(Context *ctx)
{
    const ProgramState *state = &ctx->programs;
    const Program *program = state->current || !state->pipeline ? state->current : state->pipeline->active;
    REQUIRE_OR(NULL, program, GL_INVALID_OPERATION, "no program is in use");
    return program->installed;
}

void gl_Uniform(Context *ctx, GLint location, GLsizei count, GLenum type, unsigned components,
                const void *values)
{
    set_uniform(ctx, require_active(ctx),
                &(UniformInput){location, count, type, 1, components, false, values});
}

void gl_UniformMatrix(Context *ctx, GLint location, GLsizei count, GLenum type, unsigned columns,
                      unsigned rows, GLboolean transpose, const void *values)
{
    set_uniform(ctx, require_active(ctx),
                &(UniformInput){location, count, type, columns, rows, transpose, values});
}

void gl_ProgramUniform(Context *ctx, GLuint program, GLint location, GLsizei count, GLenum type,
                       unsigned components, const void *values)
{
    gl_ProgramUniformMatrix(ctx, program, location, count, type, 1, components, false, values);
}

void gl_ProgramUniformMatrix(Context *ctx, GLuint program, GLint location, GLsizei count, GLenum type,
                             unsigned columns, unsigned rows, GLboolean transpose, const void *values)
{
    set_uniform(ctx, program_require_linked(ctx, program),
                &(UniformInput){location, count, type, columns, rows, transpose, values});
}

/* ---- Queries ---- */

static double component_value(const uint32_t *words, BaseType type)
{
    double value = (int32_t)*words;
    if (type == TYPE_UINT)
        value = *words;
    if (type == TYPE_FLOAT)
        value = bits_float(*words);
    if (type == TYPE_DOUBLE)
        memcpy(&value, words, sizeof value);
    return value;
}

/* Writes a component as the nearest value of another type. */
static void convert(const uint32_t *words, BaseType from, BaseType to, void *result)
{
    double value = component_value(words, from), whole = isnan(value) ? 0 : round(value);
    uint32_t word = to == TYPE_INT ? (uint32_t)(int32_t)CLAMP(whole, INT32_MIN, INT32_MAX)
                                   : (uint32_t)CLAMP(whole, 0, UINT32_MAX);
    if (to == TYPE_FLOAT)
        word = from == to ? *words : float_bits((float)value);
    if (to == TYPE_DOUBLE)
        memcpy(result, &value, sizeof value);
    else
        memcpy(result, &word, sizeof word);
}

static void get_uniform(Context *ctx, GLuint program, GLint location, BaseType to, GLsizei bufSize,
                        void *params)
{
    const Executable *executable = program_require_linked(ctx, program);
    const UniformLocation *source = executable ? require_location(ctx, executable, location) : NULL;
    if (!source)
        return;
    REQUIRE(source->type, GL_INVALID_OPERATION, "the uniform at location %d is not active", location);
    REQUIRE(bufSize >= 0, GL_INVALID_VALUE, "bufSize is %d, which is negative", bufSize);
    size_t width = type_component_words(source->type), count = source->type->words / width;
    size_t size = to == TYPE_DOUBLE ? sizeof(GLdouble) : sizeof(GLuint);
    REQUIRE(count * size <= (size_t)bufSize, GL_INVALID_OPERATION,
            "bufSize is %d, and the uniform needs %zu bytes", bufSize, count * size);
    for (size_t i = 0; i < count; i++)
        convert(executable->values + source->word + i * width, source->type->base, to,
                (char *)params + i * size);
}

#define GET_UNIFORM(suffix, Pointer, base) \
    void gl_GetnUniform##suffix(Context *ctx, GLuint program, GLint location, GLsizei bufSize, \
                                Pointer params) \
    { \
        get_uniform(ctx, program, location, base, bufSize, params); \
    } \
    void gl_GetUniform##suffix(Context *ctx, GLuint program, GLint location, Pointer params) \
    { \
        get_uniform(ctx, program, location, base, INT32_MAX, params); \
    }

GET_UNIFORM(fv, GLfloat *, TYPE_FLOAT)
GET_UNIFORM(dv, GLdouble *, TYPE_DOUBLE)
GET_UNIFORM(iv, GLint *, TYPE_INT)
GET_UNIFORM(uiv, GLuint *, TYPE_UINT)

/* ---- Blocks ---- */

static void bind_block(Context *ctx, GLuint name, Interface interface, GLuint index, GLuint binding,
                       GLuint limit)
{
    const Program *program = program_require(ctx, name);
    const Resource *block =
        program ? resource_require(ctx, program_resources(program, interface), index) : NULL;
    if (!block)
        return;
    REQUIRE(binding < limit, GL_INVALID_VALUE, "the binding is %u, and there are only %u", binding, limit);
    *executable_binding(program->executable, block) = binding;
    context_shared_change(ctx, PART_BLOCKS);
}

void gl_UniformBlockBinding(Context *ctx, GLuint program, GLuint uniformBlockIndex,
                            GLuint uniformBlockBinding)
{
    bind_block(ctx, program, INTERFACE_UNIFORM_BLOCK, uniformBlockIndex, uniformBlockBinding,
               MAX_BLOCK_BINDINGS);
}

void gl_ShaderStorageBlockBinding(Context *ctx, GLuint program, GLuint storageBlockIndex,
                                  GLuint storageBlockBinding)
{
    bind_block(ctx, program, INTERFACE_STORAGE_BLOCK, storageBlockIndex, storageBlockBinding,
               MAX_STORAGE_BINDINGS);
}
