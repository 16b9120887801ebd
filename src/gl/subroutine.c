/* Subroutine uniforms, whose values belong to the context, and the queries about subroutines. */
#include "gl/resource.h"

/* A stage that has just come into use holds the first subroutine that fits each location. */
static uint8_t *choices_for(Context *ctx, const LinkedProgram *linked, StageKind kind)
{
    SubroutineChoices *choices = &ctx->programs.subroutines[kind];
    const UniformLocations *locations = &linked->subroutine_locations[kind];
    for (uint32_t i = 0; choices->stage != linked->stages[kind]->serial && i < locations->count; i++)
        if (locations->items[i].type)
            choices->indices[i] = (uint8_t)locations->items[i].resource->members.items[0];
    choices->stage = linked->stages[kind]->serial;
    return choices->indices;
}

void subroutines_store(Context *ctx, StageKind kind, uint32_t *values)
{
    const LinkedProgram *linked = program_executable(ctx, kind)->linked;
    const uint8_t *indices = choices_for(ctx, linked, kind);
    const UniformLocations *locations = &linked->subroutine_locations[kind];
    for (uint32_t i = 0; i < locations->count; i++)
        if (locations->items[i].type)
            values[locations->items[i].word] = indices[i];
}

/* The program in use for a stage, or NULL after recording an error. */
static const LinkedProgram *require_in_use(Context *ctx, GLenum shadertype, StageKind *kind)
{
    int found = shader_require_kind(ctx, shadertype);
    if (found < 0)
        return NULL;
    *kind = (StageKind)found;
    const Executable *executable = program_executable(ctx, *kind);
    REQUIRE_OR(NULL, executable, GL_INVALID_OPERATION, "no %s shader is in use", link_stage_name(*kind));
    return executable->linked;
}

static bool may_hold(const Resource *uniform, GLuint index)
{
    ARRAY_EACH (compatible, uniform->members)
        if (*compatible == index)
            return true;
    return false;
}

void gl_UniformSubroutinesuiv(Context *ctx, GLenum shadertype, GLsizei count, const GLuint *indices)
{
    StageKind kind;
    const LinkedProgram *linked = require_in_use(ctx, shadertype, &kind);
    if (!linked)
        return;
    const UniformLocations *locations = &linked->subroutine_locations[kind];
    const ResourceList *subroutines = &linked->resources[INTERFACE_SUBROUTINE + kind];
    REQUIRE((uint32_t)count == locations->count, GL_INVALID_VALUE,
            "count is %d, not GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, %u", count, locations->count);
    for (GLsizei i = 0; i < count; i++) {
        const Resource *uniform = locations->items[i].resource;
        if (!uniform)
            continue;
        REQUIRE(indices[i] < subroutines->entries.count &&
                    subroutines->entries.items[indices[i]]->name_length,
                GL_INVALID_VALUE, "indices[%d] is %u, which no subroutine has", i, indices[i]);
        REQUIRE(may_hold(uniform, indices[i]), GL_INVALID_OPERATION,
                "indices[%d] is that of %s, which lacks the type of %s", i,
                subroutines->entries.items[indices[i]]->name, uniform->name);
    }

    uint8_t *choices = choices_for(ctx, linked, kind);
    for (GLsizei i = 0; i < count; i++)
        choices[i] = (uint8_t)indices[i];
    ctx->dirty |= PART_UNIFORMS;
}

void gl_GetUniformSubroutineuiv(Context *ctx, GLenum shadertype, GLint location, GLuint *params)
{
    StageKind kind;
    const LinkedProgram *linked = require_in_use(ctx, shadertype, &kind);
    if (!linked)
        return;
    const UniformLocations *locations = &linked->subroutine_locations[kind];
    REQUIRE((uint32_t)location < locations->count, GL_INVALID_VALUE,
            "location %d is not below GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS, %u", location,
            locations->count);
    *params = locations->items[location].type ? choices_for(ctx, linked, kind)[location] : GL_INVALID_INDEX;
}

/* ---- Queries about a program ---- */

/* The constant for a stage's interface, or GL_NONE after recording an error. */
static GLenum interface_of(Context *ctx, Interface first, GLenum shadertype)
{
    int kind = shader_require_kind(ctx, shadertype);
    return kind < 0 ? GL_NONE : resource_interfaces[(int)first + kind];
}

GLuint gl_GetSubroutineIndex(Context *ctx, GLuint program, GLenum shadertype, const GLchar *name)
{
    GLenum interface = interface_of(ctx, INTERFACE_SUBROUTINE, shadertype);
    return interface ? gl_GetProgramResourceIndex(ctx, program, interface, name) : GL_INVALID_INDEX;
}

GLint gl_GetSubroutineUniformLocation(Context *ctx, GLuint program, GLenum shadertype, const GLchar *name)
{
    GLenum interface = interface_of(ctx, INTERFACE_SUBROUTINE_UNIFORM, shadertype);
    return interface ? gl_GetProgramResourceLocation(ctx, program, interface, name) : -1;
}

void gl_GetActiveSubroutineName(Context *ctx, GLuint program, GLenum shadertype, GLuint index,
                                GLsizei bufSize, GLsizei *length, GLchar *name)
{
    GLenum interface = interface_of(ctx, INTERFACE_SUBROUTINE, shadertype);
    if (interface)
        gl_GetProgramResourceName(ctx, program, interface, index, bufSize, length, name);
}

void gl_GetActiveSubroutineUniformName(Context *ctx, GLuint program, GLenum shadertype, GLuint index,
                                       GLsizei bufSize, GLsizei *length, GLchar *name)
{
    GLenum interface = interface_of(ctx, INTERFACE_SUBROUTINE_UNIFORM, shadertype);
    if (interface)
        gl_GetProgramResourceName(ctx, program, interface, index, bufSize, length, name);
}

void gl_GetActiveSubroutineUniformiv(Context *ctx, GLuint program, GLenum shadertype, GLuint index,
                                     GLenum pname, GLint *values)
{
    static const Property names[] = {
        {GL_NUM_COMPATIBLE_SUBROUTINES, GL_NUM_COMPATIBLE_SUBROUTINES},
        {GL_COMPATIBLE_SUBROUTINES, GL_COMPATIBLE_SUBROUTINES},
        {GL_UNIFORM_SIZE, GL_ARRAY_SIZE},
        {GL_UNIFORM_NAME_LENGTH, GL_NAME_LENGTH},
    };
    int kind = shader_require_kind(ctx, shadertype);
    if (kind >= 0)
        resource_get_by_older_name(ctx, program, INTERFACE_SUBROUTINE_UNIFORM + kind, index, names,
                                   COUNT(names), pname, values);
}

void gl_GetProgramStageiv(Context *ctx, GLuint name, GLenum shadertype, GLenum pname, GLint *values)
{
    int kind = shader_require_kind(ctx, shadertype);
    const Program *program = kind >= 0 ? program_require(ctx, name) : NULL;
    if (!program)
        return;
    const ResourceList *subroutines = program_resources(program, INTERFACE_SUBROUTINE + kind),
                       *uniforms = program_resources(program, INTERFACE_SUBROUTINE_UNIFORM + kind);
    const Property properties[] = {
        {GL_ACTIVE_SUBROUTINES, subroutines->entries.count},
        {GL_ACTIVE_SUBROUTINE_MAX_LENGTH, subroutines->longest_name},
        {GL_ACTIVE_SUBROUTINE_UNIFORMS, uniforms->entries.count},
        {GL_ACTIVE_SUBROUTINE_UNIFORM_MAX_LENGTH, uniforms->longest_name},
        {GL_ACTIVE_SUBROUTINE_UNIFORM_LOCATIONS,
         program->executable ? program->executable->linked->subroutine_locations[kind].count : 0},
    };
    GLint64 value = 0;
    REQUIRE(property_find(properties, COUNT(properties), pname, &value), GL_INVALID_ENUM,
            "pname is %s, not a property of a program's stage", enum_name(pname));
    *values = (GLint)value;
}
