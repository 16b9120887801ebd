/* glGetProgramiv and the program's log. */
#include "gl/program_object.h"
#include "gl/text_query.h"

void gl_GetProgramInfoLog(Context *ctx, GLuint name, GLsizei bufSize, GLsizei *length, GLchar *infoLog)
{
    const Program *program = program_require(ctx, name);
    if (program)
        text_query(ctx, text_string(&program->log), program->log.length, bufSize, length, infoLog);
}

/* These return false if the property is not one of theirs. */
static bool get_own_property(const Program *program, GLenum pname, GLint *params)
{
    const Property properties[] = {
        {GL_DELETE_STATUS, program->delete_pending},
        {GL_LINK_STATUS, program->executable != NULL},
        {GL_VALIDATE_STATUS, program->is_valid},
        {GL_INFO_LOG_LENGTH, text_query_size(&program->log)},
        {GL_ATTACHED_SHADERS, program->shaders.count},
        {GL_TRANSFORM_FEEDBACK_BUFFER_MODE,
         program->records_separately ? GL_SEPARATE_ATTRIBS : GL_INTERLEAVED_ATTRIBS},
        {GL_PROGRAM_SEPARABLE, program->settings.is_separable},
        {GL_PROGRAM_BINARY_RETRIEVABLE_HINT, program->hints_retrieval},
        {GL_PROGRAM_BINARY_LENGTH, program_binary_length(program)},
        {GL_ACTIVE_ATOMIC_COUNTER_BUFFERS,
         program_resources(program, INTERFACE_COUNTER_BUFFER)->entries.count},
    };
    GLint64 value = 0;
    if (!property_find(properties, COUNT(properties), pname, &value))
        return false;
    *params = (GLint)value;
    return true;
}

static bool get_interface_summary(const Program *program, GLenum pname, GLint *params)
{
    static const struct {
        Interface interface;
        GLenum count, longest_name;
    } summaries[] = {
        {INTERFACE_INPUT, GL_ACTIVE_ATTRIBUTES, GL_ACTIVE_ATTRIBUTE_MAX_LENGTH},
        {INTERFACE_UNIFORM, GL_ACTIVE_UNIFORMS, GL_ACTIVE_UNIFORM_MAX_LENGTH},
        {INTERFACE_UNIFORM_BLOCK, GL_ACTIVE_UNIFORM_BLOCKS, GL_ACTIVE_UNIFORM_BLOCK_MAX_NAME_LENGTH},
        {INTERFACE_FEEDBACK, GL_TRANSFORM_FEEDBACK_VARYINGS, GL_TRANSFORM_FEEDBACK_VARYING_MAX_LENGTH},
    };
    for (size_t i = 0; i < COUNT(summaries); i++) {
        if (pname != summaries[i].count && pname != summaries[i].longest_name)
            continue;
        Interface interface = summaries[i].interface;
        const ResourceList *list = interface == INTERFACE_INPUT ? program_attributes(program)
                                                                : program_resources(program, interface);
        *params = (GLint)(pname == summaries[i].count ? list->entries.count : list->longest_name);
        return true;
    }
    return false;
}

static const StageLayout *layout_of(const Program *program, StageKind kind)
{
    const Stage *stage = program->executable ? program->executable->linked->stages[kind] : NULL;
    return stage ? &stage->layout : NULL;
}

static void get_stage_property(Context *ctx, const Program *program, GLenum pname, GLint *params)
{
    static const GLenum domains[] = {
        [DOMAIN_TRIANGLES] = GL_TRIANGLES, [DOMAIN_QUADS] = GL_QUADS, [DOMAIN_ISOLINES] = GL_ISOLINES};
    static const GLenum spacings[] = {[SPACING_EQUAL] = GL_EQUAL,
                                      [SPACING_FRACTIONAL_EVEN] = GL_FRACTIONAL_EVEN,
                                      [SPACING_FRACTIONAL_ODD] = GL_FRACTIONAL_ODD};
    static const GLenum primitives[TOPOLOGY_COUNT] = {
        [TOPOLOGY_POINTS] = GL_POINTS,
        [TOPOLOGY_LINES] = GL_LINES,
        [TOPOLOGY_LINE_STRIP] = GL_LINE_STRIP,
        [TOPOLOGY_TRIANGLES] = GL_TRIANGLES,
        [TOPOLOGY_TRIANGLE_STRIP] = GL_TRIANGLE_STRIP,
        [TOPOLOGY_LINES_ADJACENCY] = GL_LINES_ADJACENCY,
        [TOPOLOGY_TRIANGLES_ADJACENCY] = GL_TRIANGLES_ADJACENCY,
    };
    static const Property stages[] = {
        {GL_TESS_CONTROL_OUTPUT_VERTICES, STAGE_CONTROL}, {GL_TESS_GEN_MODE, STAGE_EVALUATION},
        {GL_TESS_GEN_SPACING, STAGE_EVALUATION},          {GL_TESS_GEN_VERTEX_ORDER, STAGE_EVALUATION},
        {GL_TESS_GEN_POINT_MODE, STAGE_EVALUATION},       {GL_GEOMETRY_VERTICES_OUT, STAGE_GEOMETRY},
        {GL_GEOMETRY_INPUT_TYPE, STAGE_GEOMETRY},         {GL_GEOMETRY_OUTPUT_TYPE, STAGE_GEOMETRY},
        {GL_GEOMETRY_SHADER_INVOCATIONS, STAGE_GEOMETRY}, {GL_COMPUTE_WORK_GROUP_SIZE, STAGE_COMPUTE},
    };
    GLint64 kind = 0, value = 0;
    REQUIRE(property_find(stages, COUNT(stages), pname, &kind), GL_INVALID_ENUM,
            "pname is %s, not a property of a program", enum_name(pname));
    const StageLayout *layout = layout_of(program, (StageKind)kind);
    REQUIRE(layout, GL_INVALID_OPERATION, "program %u has not been linked with a %s shader",
            program->object.name, link_stage_name((StageKind)kind));

    const Property values[] = {
        {GL_TESS_CONTROL_OUTPUT_VERTICES, layout->max_vertices},
        {GL_TESS_GEN_MODE, domains[layout->tessellation.domain]},
        {GL_TESS_GEN_SPACING, spacings[layout->tessellation.spacing]},
        {GL_TESS_GEN_VERTEX_ORDER, layout->tessellation.clockwise ? GL_CW : GL_CCW},
        {GL_TESS_GEN_POINT_MODE, layout->tessellation.point_mode},
        {GL_GEOMETRY_VERTICES_OUT, layout->max_vertices},
        {GL_GEOMETRY_INPUT_TYPE, primitives[layout->input_topology]},
        {GL_GEOMETRY_OUTPUT_TYPE, primitives[layout->output_topology]},
        {GL_GEOMETRY_SHADER_INVOCATIONS, MAX(layout->invocations, 1)},
    };
    if (property_find(values, COUNT(values), pname, &value))
        *params = (GLint)value;
    else
        memcpy(params, layout->local_size, sizeof layout->local_size);
}

void gl_GetProgramiv(Context *ctx, GLuint name, GLenum pname, GLint *params)
{
    const Program *program = program_require(ctx, name);
    if (program && !get_own_property(program, pname, params) &&
        !get_interface_summary(program, pname, params))
        get_stage_property(ctx, program, pname, params);
}
