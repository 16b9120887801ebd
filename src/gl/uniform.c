/* The values of uniforms, and the bindings of uniform blocks. Setting a uniform to the value that it has
 * changes nothing, so the next draw derives nothing. */
#include <math.h>

#include "gl/program_object.h"

void executable_update_textures(Executable *executable)
{
    const LinkedProgram *linked = executable->linked;
    const Type *unit_types[MAX_TEXTURE_UNITS] = {0};
    executable->contested_unit = -1;
    for (unsigned i = 0; i < linked->sampler_count; i++) {
        const LinkedSampler *sampler = &linked->samplers[i];
        uint32_t unit = executable->values[sampler->word];
        executable->textures[i] = (ProgramTexture){unit, sampler->type->target};
        if (unit_types[unit] && unit_types[unit] != sampler->type)
            executable->contested_unit = (int)unit;
        unit_types[unit] = sampler->type;
    }
}

static const UniformLocation *require_location(Context *ctx, const Executable *executable, GLint location)
{
    REQUIRE_OR(NULL, (uint32_t)location < executable->linked->locations.count, GL_INVALID_OPERATION,
               "location %d is not that of a uniform in the program", location);
    return &executable->linked->locations.items[location];
}

/* The uniform that a command sets, or NULL if the command has nothing more to do. */
static const UniformLocation *find_target(Context *ctx, GLint location, GLsizei count)
{
    REQUIRE_OR(NULL, ctx->programs.executable, GL_INVALID_OPERATION, "no program is in use");
    REQUIRE_OR(NULL, count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", count);
    const UniformLocation *target =
        location == -1 ? NULL : require_location(ctx, ctx->programs.executable, location);
    REQUIRE_OR(NULL, !target || count <= 1 || target->is_array, GL_INVALID_OPERATION,
               "count is %d, but the uniform at location %d is not an array", count, location);
    return target;
}

/* Elements past the end of an array are ignored. */
static uint32_t words_to_set(const UniformLocation *target, GLsizei count)
{
    return MIN((uint32_t)count, target->elements_left) * target->type->words;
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
    bool changed = false;
    for (uint32_t matrix = 0; matrix < words; matrix += type->words) {
        for (uint32_t column = 0; column < type->columns; column++) {
            for (uint32_t row = 0; row < type->rows; row++, stored++) {
                uint32_t value = word_at(values, matrix + row * type->columns + column);
                changed |= *stored != value;
                *stored = value;
            }
        }
    }
    return changed;
}

static void set_samplers(Context *ctx, uint32_t *stored, const void *values, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        REQUIRE(word_at(values, i) < MAX_TEXTURE_UNITS, GL_INVALID_VALUE,
                "%d is not a texture unit below GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS",
                (int)word_at(values, i));
    if (store_words(stored, values, count)) {
        executable_update_textures(ctx->programs.executable);
        context_shared_change(ctx, PART_TEXTURES);
    }
}

static bool accepts(const Type *uniform, GLenum type, unsigned components)
{
    static const GLenum setters[] = {
        [TYPE_INT] = GL_INT,
        [TYPE_UINT] = GL_UNSIGNED_INT,
        [TYPE_FLOAT] = GL_FLOAT,
        [TYPE_SAMPLER] = GL_INT,
    };
    return uniform->words == components && uniform->columns <= 1 &&
           (uniform->base == TYPE_BOOL || setters[uniform->base] == type);
}

void gl_Uniform(Context *ctx, GLint location, GLsizei count, GLenum type, unsigned components,
                const void *values)
{
    const UniformLocation *target = find_target(ctx, location, count);
    if (!target)
        return;
    REQUIRE(accepts(target->type, type, components), GL_INVALID_OPERATION,
            "the uniform at location %d is a %s, which this command cannot set", location,
            target->type->name);

    uint32_t *stored = ctx->programs.executable->values + target->word;
    uint32_t words = words_to_set(target, count);
    if (target->type->base == TYPE_SAMPLER)
        set_samplers(ctx, stored, values, words);
    else if (target->type->base == TYPE_BOOL ? store_bools(stored, values, words, type)
                                             : store_words(stored, values, words))
        context_shared_change(ctx, PART_UNIFORMS);
}

void gl_UniformMatrix(Context *ctx, GLint location, GLsizei count, GLenum type, unsigned columns,
                      unsigned rows, GLboolean transpose, const void *values)
{
    const UniformLocation *target = find_target(ctx, location, count);
    if (!target)
        return;
    REQUIRE(type == GL_FLOAT && target->type->columns == columns && target->type->rows == rows,
            GL_INVALID_OPERATION, "the uniform at location %d is a %s, which this command cannot set",
            location, target->type->name);

    uint32_t *stored = ctx->programs.executable->values + target->word;
    uint32_t words = words_to_set(target, count);
    if (transpose ? store_transposed(stored, values, words, target->type)
                  : store_words(stored, values, words))
        context_shared_change(ctx, PART_UNIFORMS);
}

/* A word of one type as the nearest value of another. */
static uint32_t convert(uint32_t word, BaseType from, BaseType to)
{
    if (from == to)
        return word;
    double value = (int32_t)word;
    if (from == TYPE_UINT)
        value = word;
    if (from == TYPE_FLOAT)
        value = isnan(bits_float(word)) ? 0 : roundf(bits_float(word));

    if (to == TYPE_FLOAT)
        return float_bits((float)value);
    return to == TYPE_INT ? (uint32_t)(int32_t)CLAMP(value, INT32_MIN, INT32_MAX)
                          : (uint32_t)CLAMP(value, 0, UINT32_MAX);
}

static void get_uniform(Context *ctx, GLuint program, GLint location, BaseType type, void *params)
{
    const Executable *executable = program_require_linked(ctx, program);
    const UniformLocation *source = executable ? require_location(ctx, executable, location) : NULL;
    for (uint32_t i = 0; source && i < source->type->words; i++) {
        uint32_t word = convert(executable->values[source->word + i], source->type->base, type);
        memcpy((uint8_t *)params + i * sizeof word, &word, sizeof word);
    }
}

void gl_GetUniformfv(Context *ctx, GLuint program, GLint location, GLfloat *params)
{
    get_uniform(ctx, program, location, TYPE_FLOAT, params);
}

void gl_GetUniformiv(Context *ctx, GLuint program, GLint location, GLint *params)
{
    get_uniform(ctx, program, location, TYPE_INT, params);
}

void gl_GetUniformuiv(Context *ctx, GLuint program, GLint location, GLuint *params)
{
    get_uniform(ctx, program, location, TYPE_UINT, params);
}

void gl_UniformBlockBinding(Context *ctx, GLuint name, GLuint uniformBlockIndex, GLuint uniformBlockBinding)
{
    const Program *program = program_require(ctx, name);
    if (!program)
        return;
    REQUIRE(uniformBlockIndex < program_resources(program, INTERFACE_UNIFORM_BLOCK)->entries.count,
            GL_INVALID_VALUE, "uniformBlockIndex %u is not that of an active block in program %u",
            uniformBlockIndex, name);
    REQUIRE(uniformBlockBinding < MAX_BLOCK_BINDINGS, GL_INVALID_VALUE,
            "uniformBlockBinding %u is not below GL_MAX_UNIFORM_BUFFER_BINDINGS", uniformBlockBinding);

    program->executable->block_bindings[uniformBlockIndex] = (uint8_t)uniformBlockBinding;
    context_shared_change(ctx, PART_BLOCKS);
}
