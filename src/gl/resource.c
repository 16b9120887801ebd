/* The program interface queries of OpenGL 4.6, section 7.3.1. */
#include "gl/resource.h"

#include "gl/text_query.h"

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

/* By base type, or for a matrix by columns; then by rows. */
static const uint16_t vector_types[][4] = {
    [TYPE_BOOL] = {GL_BOOL, GL_BOOL_VEC2, GL_BOOL_VEC3, GL_BOOL_VEC4},
    [TYPE_INT] = {GL_INT, GL_INT_VEC2, GL_INT_VEC3, GL_INT_VEC4},
    [TYPE_UINT] = {GL_UNSIGNED_INT, GL_UNSIGNED_INT_VEC2, GL_UNSIGNED_INT_VEC3, GL_UNSIGNED_INT_VEC4},
    [TYPE_FLOAT] = {GL_FLOAT, GL_FLOAT_VEC2, GL_FLOAT_VEC3, GL_FLOAT_VEC4},
};
static const uint16_t matrix_types[3][3] = {
    {GL_FLOAT_MAT2, GL_FLOAT_MAT2x3, GL_FLOAT_MAT2x4},
    {GL_FLOAT_MAT3x2, GL_FLOAT_MAT3, GL_FLOAT_MAT3x4},
    {GL_FLOAT_MAT4x2, GL_FLOAT_MAT4x3, GL_FLOAT_MAT4},
};

#define SAMPLERS(target) \
    { \
        [TYPE_FLOAT] = GL_SAMPLER_##target, [TYPE_INT] = GL_INT_SAMPLER_##target, \
        [TYPE_UINT] = GL_UNSIGNED_INT_SAMPLER_##target \
    }

static const struct {
    uint16_t sampling[TYPE_FLOAT + 1];
    uint16_t shadow;
} sampler_types[TARGET_COUNT] = {
    [TARGET_1D] = {SAMPLERS(1D), GL_SAMPLER_1D_SHADOW},
    [TARGET_2D] = {SAMPLERS(2D), GL_SAMPLER_2D_SHADOW},
    [TARGET_3D] = {SAMPLERS(3D)},
    [TARGET_CUBE] = {SAMPLERS(CUBE), GL_SAMPLER_CUBE_SHADOW},
    [TARGET_RECTANGLE] = {SAMPLERS(2D_RECT), GL_SAMPLER_2D_RECT_SHADOW},
    [TARGET_1D_ARRAY] = {SAMPLERS(1D_ARRAY), GL_SAMPLER_1D_ARRAY_SHADOW},
    [TARGET_2D_ARRAY] = {SAMPLERS(2D_ARRAY), GL_SAMPLER_2D_ARRAY_SHADOW},
    [TARGET_BUFFER] = {SAMPLERS(BUFFER)},
    [TARGET_2D_MULTISAMPLE] = {SAMPLERS(2D_MULTISAMPLE)},
    [TARGET_2D_MULTISAMPLE_ARRAY] = {SAMPLERS(2D_MULTISAMPLE_ARRAY)},
};

GLenum resource_type(const Resource *resource)
{
    const Type *type = resource->type;
    if (type->base == TYPE_SAMPLER)
        return type->shadow ? sampler_types[type->target].shadow
                            : sampler_types[type->target].sampling[type->sampled];
    return type->columns > 1 ? matrix_types[type->columns - 2][type->rows - 2]
                             : vector_types[type->base][type->rows - 1];
}

enum {
    OF_OUTPUTS = 1 << INTERFACE_OUTPUT,
    OF_UNIFORMS = 1 << INTERFACE_UNIFORM,
    OF_BLOCKS = 1 << INTERFACE_UNIFORM_BLOCK,
    OF_LOCATED = 1 << INTERFACE_INPUT | OF_OUTPUTS | OF_UNIFORMS,
    OF_VARIABLES = OF_LOCATED | 1 << INTERFACE_FEEDBACK,
};

/* The interfaces that have each property. */
static const Property properties[] = {
    {GL_NAME_LENGTH, OF_VARIABLES | OF_BLOCKS},
    {GL_TYPE, OF_VARIABLES},
    {GL_ARRAY_SIZE, OF_VARIABLES},
    {GL_LOCATION, OF_LOCATED},
    {GL_LOCATION_INDEX, OF_OUTPUTS},
    {GL_OFFSET, OF_UNIFORMS},
    {GL_BLOCK_INDEX, OF_UNIFORMS},
    {GL_ARRAY_STRIDE, OF_UNIFORMS},
    {GL_MATRIX_STRIDE, OF_UNIFORMS},
    {GL_IS_ROW_MAJOR, OF_UNIFORMS},
    {GL_BUFFER_BINDING, OF_BLOCKS},
    {GL_BUFFER_DATA_SIZE, OF_BLOCKS},
    {GL_NUM_ACTIVE_VARIABLES, OF_BLOCKS},
    {GL_ACTIVE_VARIABLES, OF_BLOCKS},
    {GL_REFERENCED_BY_VERTEX_SHADER, OF_LOCATED | OF_BLOCKS},
    {GL_REFERENCED_BY_GEOMETRY_SHADER, OF_LOCATED | OF_BLOCKS},
    {GL_REFERENCED_BY_FRAGMENT_SHADER, OF_LOCATED | OF_BLOCKS},
};

static unsigned interfaces_with(GLenum property)
{
    GLint64 interfaces = 0;
    property_find(properties, COUNT(properties), property, &interfaces);
    return (unsigned)interfaces;
}

static GLint single_property(const Resource *resource, GLenum property)
{
    const Property values[] = {
        {GL_NAME_LENGTH, resource->name_length + 1},
        {GL_TYPE, resource->type ? resource_type(resource) : GL_NONE},
        {GL_ARRAY_SIZE, resource->array_size},
        {GL_LOCATION, resource->location},
        {GL_LOCATION_INDEX, resource->colour_index},
        {GL_OFFSET, resource->offset},
        {GL_BLOCK_INDEX, resource->block},
        {GL_ARRAY_STRIDE, resource->array_stride},
        {GL_MATRIX_STRIDE, resource->matrix_stride},
        {GL_IS_ROW_MAJOR, resource->row_major},
        {GL_BUFFER_DATA_SIZE, resource->data_size},
        {GL_NUM_ACTIVE_VARIABLES, resource->member_count},
        {GL_REFERENCED_BY_VERTEX_SHADER, resource->stages >> STAGE_VERTEX & 1},
        {GL_REFERENCED_BY_GEOMETRY_SHADER, resource->stages >> STAGE_GEOMETRY & 1},
        {GL_REFERENCED_BY_FRAGMENT_SHADER, resource->stages >> STAGE_FRAGMENT & 1},
    };
    GLint64 value = 0;
    property_find(values, COUNT(values), property, &value);
    return (GLint)value;
}

GLsizei resource_property(const Program *program, Interface interface, GLuint index, GLenum property,
                          GLsizei room, GLint *values)
{
    const Resource *resource = program_resources(program, interface)->entries.items[index];
    if (property == GL_ACTIVE_VARIABLES) {
        GLsizei count = MIN(room, (GLsizei)resource->member_count);
        for (GLsizei i = 0; i < count; i++)
            values[i] = (GLint)resource->first_member + i;
        return count;
    }
    if (!room)
        return 0;
    *values = property == GL_BUFFER_BINDING ? program->executable->block_bindings[index]
                                            : single_property(resource, property);
    return 1;
}

/* ---- Commands ---- */

/* The program that a command asks about, and the interface. NULL after recording an error. */
static const Program *require_interface(Context *ctx, GLuint name, GLenum programInterface,
                                        Interface *interface)
{
    static const GLenum interfaces[INTERFACE_COUNT] = {
        [INTERFACE_INPUT] = GL_PROGRAM_INPUT,
        [INTERFACE_OUTPUT] = GL_PROGRAM_OUTPUT,
        [INTERFACE_UNIFORM] = GL_UNIFORM,
        [INTERFACE_UNIFORM_BLOCK] = GL_UNIFORM_BLOCK,
        [INTERFACE_FEEDBACK] = GL_TRANSFORM_FEEDBACK_VARYING,
    };
    const Program *program = program_require(ctx, name);
    if (!program)
        return NULL;
    int index = ENUM_INDEX(interfaces, programInterface);
    REQUIRE_OR(NULL, index >= 0, GL_INVALID_ENUM, "programInterface is %s, not an interface",
               enum_name(programInterface));
    *interface = (Interface)index;
    return program;
}

void gl_GetProgramInterfaceiv(Context *ctx, GLuint name, GLenum programInterface, GLenum pname, GLint *params)
{
    Interface interface;
    const Program *program = require_interface(ctx, name, programInterface, &interface);
    if (!program)
        return;
    const ResourceList *list = program_resources(program, interface);
    switch (pname) {
    case GL_ACTIVE_RESOURCES:
        *params = (GLint)list->entries.count;
        break;
    case GL_MAX_NAME_LENGTH:
        *params = (GLint)list->longest_name;
        break;
    case GL_MAX_NUM_ACTIVE_VARIABLES:
        REQUIRE(interface == INTERFACE_UNIFORM_BLOCK, GL_INVALID_OPERATION,
                "the resources of %s hold no variables", enum_name(programInterface));
        *params = 0;
        for (uint32_t i = 0; i < list->entries.count; i++)
            *params = MAX(*params, (GLint)list->entries.items[i]->member_count);
        break;
    default:
        context_error(ctx, GL_INVALID_ENUM, "pname is %s, not a property of an interface", enum_name(pname));
    }
}

GLuint gl_GetProgramResourceIndex(Context *ctx, GLuint program_name, GLenum programInterface,
                                  const GLchar *name)
{
    Interface interface;
    const Program *program = require_interface(ctx, program_name, programInterface, &interface);
    return program ? resource_index(program_resources(program, interface), name) : GL_INVALID_INDEX;
}

void gl_GetProgramResourceName(Context *ctx, GLuint program_name, GLenum programInterface, GLuint index,
                               GLsizei bufSize, GLsizei *length, GLchar *name)
{
    Interface interface;
    const Program *program = require_interface(ctx, program_name, programInterface, &interface);
    const Resource *resource =
        program ? resource_require(ctx, program_resources(program, interface), index) : NULL;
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
        REQUIRE(interfaces, GL_INVALID_ENUM, "props[%d] is %s, not a property of a resource", i,
                enum_name(props[i]));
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

/* The resources of a linked program in an interface that has a property, or NULL after recording an error. */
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
    return program_require_linked(ctx, name) ? program_resources(program, interface) : NULL;
}

GLint gl_GetProgramResourceLocation(Context *ctx, GLuint program, GLenum programInterface, const GLchar *name)
{
    const ResourceList *list = require_list_with(ctx, program, programInterface, GL_LOCATION);
    return list ? resource_location(list, name) : -1;
}

GLint gl_GetProgramResourceLocationIndex(Context *ctx, GLuint program, GLenum programInterface,
                                         const GLchar *name)
{
    const ResourceList *list = require_list_with(ctx, program, programInterface, GL_LOCATION_INDEX);
    return list ? resource_colour_index(list, name) : -1;
}
