/* Program pipeline objects, and the validation of them and of programs. */
#include "gl/program_object.h"
#include "gl/text_query.h"

static void pipeline_destroy(Object *object)
{
    text_free(&((ProgramPipeline *)object)->log);
}

/* A name that has only been generated gets its object here. NULL after recording an error. */
static ProgramPipeline *require_pipeline(Context *ctx, GLuint name)
{
    NameTable *names = &ctx->programs.pipelines;
    REQUIRE_OR(NULL, names_in_use(names, name), GL_INVALID_OPERATION,
               "pipeline %u did not come from glGenProgramPipelines, or has been deleted", name);
    ProgramPipeline *pipeline = names_find(names, name);
    if (!pipeline)
        pipeline = names_create(names, sizeof *pipeline, name, pipeline_destroy);
    REQUIRE_MEMORY_OR(NULL, pipeline);
    return pipeline;
}

void gl_GenProgramPipelines(Context *ctx, GLsizei n, GLuint *pipelines)
{
    names_generate_checked(ctx, &ctx->programs.pipelines, n, pipelines);
}

void gl_CreateProgramPipelines(Context *ctx, GLsizei n, GLuint *pipelines)
{
    bool created = names_generate_checked(ctx, &ctx->programs.pipelines, n, pipelines);
    for (GLsizei i = 0; created && i < n; i++)
        created = require_pipeline(ctx, pipelines[i]);
}

GLboolean gl_IsProgramPipeline(Context *ctx, GLuint pipeline)
{
    return names_find(&ctx->programs.pipelines, pipeline) != NULL;
}

/* The binding needs no reference, as pipelines are not shared and deleting one unbinds it. */
static void bind_pipeline(Context *ctx, ProgramPipeline *pipeline)
{
    ctx->programs.pipeline = pipeline;
    if (!ctx->programs.current)
        program_stages_change(ctx, (1U << STAGE_COUNT) - 1);
}

void gl_BindProgramPipeline(Context *ctx, GLuint name)
{
    REQUIRE(!context_feedback_is_running(ctx), GL_INVALID_OPERATION, "transform feedback is active");
    ProgramPipeline *pipeline = name ? require_pipeline(ctx, name) : NULL;
    if (pipeline || !name)
        bind_pipeline(ctx, pipeline);
}

static void release_programs(Context *ctx, ProgramPipeline *pipeline)
{
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        program_hold(ctx, &pipeline->programs[kind], NULL);
    program_hold(ctx, &pipeline->active, NULL);
}

void gl_DeleteProgramPipelines(Context *ctx, GLsizei n, const GLuint *pipelines)
{
    REQUIRE(n >= 0, GL_INVALID_VALUE, "n is %d, which is negative", n);
    for (GLsizei i = 0; i < n; i++) {
        ProgramPipeline *pipeline = names_find(&ctx->programs.pipelines, pipelines[i]);
        if (pipeline && pipeline == ctx->programs.pipeline)
            bind_pipeline(ctx, NULL);
        if (pipeline)
            release_programs(ctx, pipeline);
        names_remove(&ctx->programs.pipelines, pipelines[i]);
    }
}

void program_pipelines_free(Context *ctx)
{
    size_t position = 0;
    for (ProgramPipeline *pipeline; (pipeline = names_next(&ctx->programs.pipelines, &position));)
        release_programs(ctx, pipeline);
    names_free(&ctx->programs.pipelines);
}

void gl_UseProgramStages(Context *ctx, GLuint pipeline_name, GLbitfield stages, GLuint name)
{
    static const GLbitfield bits[STAGE_COUNT] = {
        [STAGE_VERTEX] = GL_VERTEX_SHADER_BIT,
        [STAGE_CONTROL] = GL_TESS_CONTROL_SHADER_BIT,
        [STAGE_EVALUATION] = GL_TESS_EVALUATION_SHADER_BIT,
        [STAGE_GEOMETRY] = GL_GEOMETRY_SHADER_BIT,
        [STAGE_FRAGMENT] = GL_FRAGMENT_SHADER_BIT,
        [STAGE_COMPUTE] = GL_COMPUTE_SHADER_BIT,
    };
    ProgramPipeline *pipeline = require_pipeline(ctx, pipeline_name);
    if (!pipeline)
        return;
    bool is_in_use = pipeline == ctx->programs.pipeline && !ctx->programs.current;
    REQUIRE(stages == GL_ALL_SHADER_BITS || stages < 1U << STAGE_COUNT, GL_INVALID_VALUE,
            "stages is 0x%x, which has a bit that stands for no stage", stages);
    REQUIRE(!is_in_use || !context_feedback_is_running(ctx), GL_INVALID_OPERATION,
            "transform feedback is active");
    const Executable *executable = name ? program_require_linked(ctx, name) : NULL;
    if (name && !executable)
        return;
    REQUIRE(!executable || executable->linked->is_separable, GL_INVALID_OPERATION,
            "program %u was not linked as separable", name);

    /* It may lose one place before it gains another, and must not be deleted between. */
    Program *program = NULL;
    program_hold(ctx, &program, names_find(&ctx->shared->programs, name));
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        if (!(stages & bits[kind]))
            continue;
        program_hold(ctx, &pipeline->programs[kind],
                     executable && executable->linked->stages[kind] ? program : NULL);
        if (is_in_use)
            program_stages_change(ctx, 1U << kind);
    }
    program_hold(ctx, &program, NULL);
}

void gl_ActiveShaderProgram(Context *ctx, GLuint pipeline_name, GLuint name)
{
    ProgramPipeline *pipeline = require_pipeline(ctx, pipeline_name);
    if (pipeline && (!name || program_require_linked(ctx, name)))
        program_hold(ctx, &pipeline->active, names_find(&ctx->shared->programs, name));
}

void gl_GetProgramPipelineiv(Context *ctx, GLuint name, GLenum pname, GLint *params)
{
    const ProgramPipeline *pipeline = require_pipeline(ctx, name);
    if (!pipeline)
        return;
    const Property properties[] = {
        {GL_ACTIVE_PROGRAM, object_name(pipeline->active)},
        {GL_VALIDATE_STATUS, pipeline->is_valid},
        {GL_INFO_LOG_LENGTH, text_query_size(&pipeline->log)},
    };
    int kind = shader_kind(pname);
    GLint64 value = kind >= 0 ? object_name(pipeline->programs[kind]) : 0;
    REQUIRE(kind >= 0 || property_find(properties, COUNT(properties), pname, &value), GL_INVALID_ENUM,
            "pname is %s, not a property of a program pipeline", enum_name(pname));
    *params = (GLint)value;
}

void gl_GetProgramPipelineInfoLog(Context *ctx, GLuint name, GLsizei bufSize, GLsizei *length,
                                  GLchar *infoLog)
{
    REQUIRE(names_in_use(&ctx->programs.pipelines, name), GL_INVALID_VALUE,
            "pipeline %u is not the name of a program pipeline", name);
    const ProgramPipeline *pipeline = require_pipeline(ctx, name);
    if (pipeline)
        text_query(ctx, text_string(&pipeline->log), pipeline->log.length, bufSize, length, infoLog);
}

/* ---- Validation ---- */

static bool validate(const Context *ctx, Program *const programs[STAGE_COUNT], bool is_pipeline, Text *log)
{
    text_free(log);
    const char *fault = program_find_fault(ctx, programs, is_pipeline);
    if (fault) {
        text_printf(log, "error: %s\n", fault);
        return false;
    }
    const Type *types[MAX_TEXTURE_UNITS] = {0};
    int unit = -1;
    for (StageKind kind = 0; kind < STAGE_COUNT && unit < 0; kind++) {
        if (kind == STAGE_COMPUTE)
            memset(types, 0, sizeof types);
        unit = programs[kind] ? executable_claim_units(programs[kind]->installed, types) : -1;
    }
    if (unit >= 0)
        text_printf(log, "error: samplers of different types use texture unit %d\n", unit);
    return unit < 0;
}

void gl_ValidateProgramPipeline(Context *ctx, GLuint name)
{
    ProgramPipeline *pipeline = require_pipeline(ctx, name);
    if (pipeline)
        pipeline->is_valid = validate(ctx, pipeline->programs, true, &pipeline->log);
}

void gl_ValidateProgram(Context *ctx, GLuint name)
{
    Program *program = program_require(ctx, name);
    if (!program)
        return;
    Program *programs[STAGE_COUNT];
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        programs[kind] = program;
    program->is_valid = program->executable && validate(ctx, programs, false, &program->log);
    /* The log of a failed link says the most. */
    if (!program->executable && !program->log.length)
        text_printf(&program->log, "error: the program has not been linked\n");
}
