/* The program interface queries of OpenGL 4.6, section 7.3.1. */
#include "gl/resource.h"

#include "gl/text_query.h"

#define FOR_STAGES(suffix) \
    GL_VERTEX_##suffix, GL_TESS_CONTROL_##suffix, GL_TESS_EVALUATION_##suffix, GL_GEOMETRY_##suffix, \
        GL_FRAGMENT_##suffix, GL_COMPUTE_##suffix

const GLenum resource_interfaces[INTERFACE_COUNT] = {
    [INTERFACE_INPUT] = GL_PROGRAM_INPUT,
    [INTERFACE_OUTPUT] = GL_PROGRAM_OUTPUT,
    [INTERFACE_UNIFORM] = GL_UNIFORM,
    [INTERFACE_UNIFORM_BLOCK] = GL_UNIFORM_BLOCK,
    [INTERFACE_BUFFER_VARIABLE] = GL_BUFFER_VARIABLE,
    [INTERFACE_STORAGE_BLOCK] = GL_SHADER_STORAGE_BLOCK,
    [INTERFACE_COUNTER_BUFFER] = GL_ATOMIC_COUNTER_BUFFER,
    [INTERFACE_FEEDBACK] = GL_TRANSFORM_FEEDBACK_VARYING,
    [INTERFACE_FEEDBACK_BUFFER] = GL_TRANSFORM_FEEDBACK_BUFFER,
    [INTERFACE_SUBROUTINE] = FOR_STAGES(SUBROUTINE),
    [INTERFACE_SUBROUTINE_UNIFORM] = FOR_STAGES(SUBROUTINE_UNIFORM),
};

static const ResourceList no_resources;

const ResourceList *program_resources(const Program *program, Interface interface)
{
    return program->executable ? &program->executable->linked->resources[interface] : &no_resources;
}

const ResourceList *program_attributes(const Program *program)
{
    bool has_vertex_stage = program->executable && program->executable->linked->stages[STAGE_VERTEX];
    return has_vertex_stage ? program_resources(program, INTERFACE_INPUT) : &no_resources;
}

const Resource *resource_require(Context *ctx, const ResourceList *list, GLuint index)
{
    REQUIRE_OR(NULL, index < list->entries.count, GL_INVALID_VALUE,
               "index %u is not below %u, the number that are active", index, list->entries.count);
    return list->entries.items[index];
}

static GLuint resource_index(const ResourceList *list, const GLchar *name)
{
    uint32_t element = 0;
    int index = name ? resources_find(list, name, &element) : -1;
    return index < 0 || element ? GL_INVALID_INDEX : (GLuint)index;
}

static const Resource *find_located(const ResourceList *list, const GLchar *name, uint32_t *element)
{
    int index = name ? resources_find(list, name, element) : -1;
    return index >= 0 && list->entries.items[index]->location >= 0 ? list->entries.items[index] : NULL;
}

static GLint resource_location(const ResourceList *list, const GLchar *name)
{
    uint32_t element = 0;
    const Resource *resource = find_located(list, name, &element);
    return resource ? resource->location + (GLint)element * resource->location_stride : -1;
}

static GLint resource_colour_index(const ResourceList *list, const GLchar *name)
{
    uint32_t element = 0;
    const Resource *resource = find_located(list, name, &element);
    return resource ? resource->colour_index : -1;
}

/* ---- Properties ---- */

enum {
    OF_OUTPUTS = 1 << INTERFACE_OUTPUT,
    OF_ENDS = 1 << INTERFACE_INPUT | OF_OUTPUTS,
    OF_UNIFORMS = 1 << INTERFACE_UNIFORM,
    OF_BUFFER_VARIABLES = 1 << INTERFACE_BUFFER_VARIABLE,
    OF_MEMBERS = OF_UNIFORMS | OF_BUFFER_VARIABLES,
    OF_FEEDBACK = 1 << INTERFACE_FEEDBACK,
    OF_FEEDBACK_BUFFERS = 1 << INTERFACE_FEEDBACK_BUFFER,
    OF_SHADER_BUFFERS =
        1 << INTERFACE_UNIFORM_BLOCK | 1 << INTERFACE_STORAGE_BLOCK | 1 << INTERFACE_COUNTER_BUFFER,
    OF_BUFFERS = OF_SHADER_BUFFERS | OF_FEEDBACK_BUFFERS,
    OF_SUBROUTINE_UNIFORMS = ((1 << STAGE_COUNT) - 1) << INTERFACE_SUBROUTINE_UNIFORM,
    OF_TYPED = OF_ENDS | OF_MEMBERS | OF_FEEDBACK,
    OF_NAMED = ((1 << INTERFACE_COUNT) - 1) & ~(1 << INTERFACE_COUNTER_BUFFER | OF_FEEDBACK_BUFFERS),
    OF_REFERENCED = OF_ENDS | OF_MEMBERS | OF_SHADER_BUFFERS,
};

/* X(property, the interfaces that have it, its value for the resource `r`): table 7.2. */
#define PROPERTIES(X) \
    X(NAME_LENGTH, OF_NAMED, r->name_length + 1) \
    X(TYPE, OF_TYPED, resource_type(r)) \
    X(ARRAY_SIZE, OF_TYPED | OF_SUBROUTINE_UNIFORMS, r->array_size) \
    X(LOCATION, OF_ENDS | OF_UNIFORMS | OF_SUBROUTINE_UNIFORMS, r->location) \
    X(LOCATION_COMPONENT, OF_ENDS, r->component) \
    X(LOCATION_INDEX, OF_OUTPUTS, r->colour_index) \
    X(IS_PER_PATCH, OF_ENDS, r->is_patch) \
    X(OFFSET, OF_MEMBERS | OF_FEEDBACK, r->offset) \
    X(BLOCK_INDEX, OF_MEMBERS, r->block) \
    X(ARRAY_STRIDE, OF_MEMBERS, r->array_stride) \
    X(MATRIX_STRIDE, OF_MEMBERS, r->matrix_stride) \
    X(IS_ROW_MAJOR, OF_MEMBERS, r->row_major) \
    X(TOP_LEVEL_ARRAY_SIZE, OF_BUFFER_VARIABLES, r->top_level_size) \
    X(TOP_LEVEL_ARRAY_STRIDE, OF_BUFFER_VARIABLES, r->top_level_stride) \
    X(ATOMIC_COUNTER_BUFFER_INDEX, OF_UNIFORMS, r->buffer) \
    X(TRANSFORM_FEEDBACK_BUFFER_INDEX, OF_FEEDBACK, r->buffer) \
    X(TRANSFORM_FEEDBACK_BUFFER_STRIDE, OF_FEEDBACK_BUFFERS, r->data_size) \
    X(BUFFER_BINDING, OF_BUFFERS, *executable_binding(executable, r)) \
    X(BUFFER_DATA_SIZE, OF_SHADER_BUFFERS, r->data_size) \
    X(NUM_ACTIVE_VARIABLES, OF_BUFFERS, r->members.count) \
    X(NUM_COMPATIBLE_SUBROUTINES, OF_SUBROUTINE_UNIFORMS, r->members.count) \
    X(REFERENCED_BY_VERTEX_SHADER, OF_REFERENCED, r->stages >> STAGE_VERTEX & 1) \
    X(REFERENCED_BY_TESS_CONTROL_SHADER, OF_REFERENCED, r->stages >> STAGE_CONTROL & 1) \
    X(REFERENCED_BY_TESS_EVALUATION_SHADER, OF_REFERENCED, r->stages >> STAGE_EVALUATION & 1) \
    X(REFERENCED_BY_GEOMETRY_SHADER, OF_REFERENCED, r->stages >> STAGE_GEOMETRY & 1) \
    X(REFERENCED_BY_FRAGMENT_SHADER, OF_REFERENCED, r->stages >> STAGE_FRAGMENT & 1) \
    X(REFERENCED_BY_COMPUTE_SHADER, OF_REFERENCED, r->stages >> STAGE_COMPUTE & 1)

#define PROPERTY_INTERFACES(NAME, interfaces, value) {GL_##NAME, interfaces},
#define PROPERTY_VALUE(NAME, interfaces, value) \
    case GL_##NAME: \
        return (GLint)(value);

/* 0 for a name that is no property. */
static unsigned interfaces_with(GLenum property)
{
    static const Property properties[] = {{GL_ACTIVE_VARIABLES, OF_BUFFERS},
                                          {GL_COMPATIBLE_SUBROUTINES, OF_SUBROUTINE_UNIFORMS},
                                          PROPERTIES(PROPERTY_INTERFACES)};
    GLint64 interfaces = 0;
    property_find(properties, COUNT(properties), property, &interfaces);
    return (unsigned)interfaces;
}

static GLint single_property(Executable *executable, const Resource *r, GLenum property)
{
    switch (property) {
        PROPERTIES(PROPERTY_VALUE)
    default:
        return 0;
    }
}

GLsizei resource_property(const Program *program, Interface interface, GLuint index, GLenum property,
                          GLsizei room, GLint *values)
{
    const Resource *resource = program_resources(program, interface)->entries.items[index];
    bool is_list = property == GL_ACTIVE_VARIABLES || property == GL_COMPATIBLE_SUBROUTINES;
    GLsizei count = MIN(room, is_list ? (GLsizei)resource->members.count : 1);
    for (GLsizei i = 0; i < count; i++)
        values[i] = is_list ? (GLint)resource->members.items[i]
                            : single_property(program->executable, resource, property);
    return count;
}

/* ---- Commands ---- */

/* The program that a command asks about, and the interface. NULL after recording an error. */
static const Program *require_interface(Context *ctx, GLuint name, GLenum programInterface,
                                        Interface *interface)
{
    const Program *program = program_require(ctx, name);
    if (!program)
        return NULL;
    int index = ENUM_INDEX(resource_interfaces, programInterface);
    REQUIRE_OR(NULL, index >= 0 && (!ctx->es || index < INTERFACE_FEEDBACK_BUFFER), GL_INVALID_ENUM,
               "programInterface is %s, not an interface", enum_name(programInterface));
    *interface = (Interface)index;
    return program;
}

void gl_GetProgramInterfaceiv(Context *ctx, GLuint name, GLenum programInterface, GLenum pname, GLint *params)
{
    static const Property maxima[] = {
        {GL_MAX_NAME_LENGTH, GL_NAME_LENGTH},
        {GL_MAX_NUM_ACTIVE_VARIABLES, GL_NUM_ACTIVE_VARIABLES},
        {GL_MAX_NUM_COMPATIBLE_SUBROUTINES, GL_NUM_COMPATIBLE_SUBROUTINES},
    };
    Interface interface;
    const Program *program = require_interface(ctx, name, programInterface, &interface);
    if (!program)
        return;
    const ResourceList *list = program_resources(program, interface);
    if (pname == GL_ACTIVE_RESOURCES) {
        *params = (GLint)list->entries.count;
        return;
    }
    GLint64 property = GL_NONE;
    REQUIRE(property_find(maxima, COUNT(maxima), pname, &property), GL_INVALID_ENUM,
            "pname is %s, not a property of an interface", enum_name(pname));
    REQUIRE(interfaces_with((GLenum)property) >> interface & 1, GL_INVALID_OPERATION,
            "the resources of %s have no %s", enum_name(programInterface), enum_name((GLenum)property));

    *params = 0;
    ARRAY_EACH (resource, list->entries)
        *params = MAX(*params, single_property(program->executable, *resource, (GLenum)property));
}

/* A program's resources in an interface that has a property, or NULL after recording an error. */
static const ResourceList *require_list_with(Context *ctx, GLuint name, GLenum programInterface,
                                             GLenum property)
{
    Interface interface;
    const Program *program = require_interface(ctx, name, programInterface, &interface);
    if (!program)
        return NULL;
    REQUIRE_OR(NULL, interfaces_with(property) >> interface & 1, GL_INVALID_ENUM,
               "programInterface is %s, whose resources have no %s", enum_name(programInterface),
               enum_name(property));
    return program_resources(program, interface);
}

GLuint gl_GetProgramResourceIndex(Context *ctx, GLuint program, GLenum programInterface, const GLchar *name)
{
    const ResourceList *list = require_list_with(ctx, program, programInterface, GL_NAME_LENGTH);
    return list ? resource_index(list, name) : GL_INVALID_INDEX;
}

void gl_GetProgramResourceName(Context *ctx, GLuint program, GLenum programInterface, GLuint index,
                               GLsizei bufSize, GLsizei *length, GLchar *name)
{
    const ResourceList *list = require_list_with(ctx, program, programInterface, GL_NAME_LENGTH);
    const Resource *resource = list ? resource_require(ctx, list, index) : NULL;
    if (resource)
        text_query(ctx, resource->name, resource->name_length, bufSize, length, name);
}

void gl_GetProgramResourceiv(Context *ctx, GLuint name, GLenum programInterface, GLuint index,
                             GLsizei propCount, const GLenum *props, GLsizei count, GLsizei *length,
                             GLint *params)
{
    Interface interface;
    const Program *program = require_interface(ctx, name, programInterface, &interface);
    if (!program || !resource_require(ctx, program_resources(program, interface), index))
        return;
    REQUIRE(propCount > 0, GL_INVALID_VALUE, "propCount is %d, which is not positive", propCount);
    REQUIRE(count >= 0, GL_INVALID_VALUE, "count is %d, which is negative", count);
    for (GLsizei i = 0; i < propCount; i++) {
        unsigned interfaces = interfaces_with(props[i]);
        if (ctx->es && props[i] == GL_OFFSET)
            interfaces = OF_MEMBERS;
        REQUIRE(interfaces && context_has_enum(ctx, props[i]), GL_INVALID_ENUM,
                "props[%d] is %s, not a property of a resource", i, enum_name(props[i]));
        REQUIRE(interfaces >> interface & 1, GL_INVALID_OPERATION,
                "props[%d] is %s, which a resource of %s lacks", i, enum_name(props[i]),
                enum_name(programInterface));
    }

    GLsizei written = 0;
    for (GLsizei i = 0; i < propCount && written < count; i++)
        written += resource_property(program, interface, index, props[i], count - written, params + written);
    if (length)
        *length = written;
}

GLint gl_GetProgramResourceLocation(Context *ctx, GLuint program, GLenum programInterface, const GLchar *name)
{
    const ResourceList *list = require_list_with(ctx, program, programInterface, GL_LOCATION);
    return list && program_require_linked(ctx, program) ? resource_location(list, name) : -1;
}

GLint gl_GetProgramResourceLocationIndex(Context *ctx, GLuint program, GLenum programInterface,
                                         const GLchar *name)
{
    const ResourceList *list = require_list_with(ctx, program, programInterface, GL_LOCATION_INDEX);
    return list && program_require_linked(ctx, program) ? resource_colour_index(list, name) : -1;
}
