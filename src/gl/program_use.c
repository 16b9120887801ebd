/* Finds the executable that draws and dispatches run, and derives the renderer's state from it.
 *
 * Usually that is one program's own. The stages of several programs are joined into another, which the
 * context keeps, and into which it copies their values whenever those may have changed. So are those of a
 * program with subroutine uniforms, as their values belong to the context.
 */
#include "gl/legacy/stages.h"
#include "gl/program_object.h"

enum { MOST_JOINED = 256 };

static Program *program_for(const Context *ctx, StageKind kind)
{
    const ProgramState *state = &ctx->programs;
    return state->current || !state->pipeline ? state->current : state->pipeline->programs[kind];
}

static Executable *executable_with(const Program *program, StageKind kind)
{
    return program && program->installed->linked->stages[kind] ? program->installed : NULL;
}

Executable *program_executable(const Context *ctx, StageKind kind)
{
    return executable_with(program_for(ctx, kind), kind);
}

Program *program_feedback_source(const Context *ctx)
{
    for (StageKind kind = STAGE_FRAGMENT; kind-- > 0;)
        if (program_executable(ctx, kind))
            return program_for(ctx, kind);
    return NULL;
}

const FeedbackLayout *program_feedback(const Context *ctx)
{
    const Program *program = program_feedback_source(ctx);
    const LinkedProgram *linked = program ? program->installed->linked : NULL;
    return linked && linked->resources[INTERFACE_FEEDBACK].entries.count ? &linked->feedback : NULL;
}

void program_stages_change(Context *ctx, unsigned stages)
{
    ctx->dirty |= PART_STAGES;
    FOR_EACH_BIT (kind, stages)
        ctx->programs.subroutines[kind].stage = 0;
}

void gl_UseProgram(Context *ctx, GLuint name)
{
    REQUIRE(!context_feedback_is_running(ctx), GL_INVALID_OPERATION, "transform feedback is active");
    const Executable *executable = name ? program_require_linked(ctx, name) : NULL;
    if (name && !executable)
        return;
    Program *program = names_find(&ctx->shared->programs, name);
    if (program != ctx->programs.current || !executable || executable->linked->has_subroutine_uniforms)
        program_stages_change(ctx, (1U << STAGE_COUNT) - 1);
    program_hold(ctx, &ctx->programs.current, program);
}

/* ---- Choosing ---- */

const char *program_find_fault(const Context *ctx, Program *const programs[STAGE_COUNT], bool is_pipeline)
{
    const Program *previous = NULL;
    unsigned stages = 0;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        const Program *program = programs[kind];
        if (is_pipeline && program && !program->installed->linked->is_separable)
            return "a program of the pipeline has been linked again, and is no longer separable";
        if (!executable_with(program, kind))
            continue;
        for (StageKind other = 0; other < STAGE_COUNT; other++) {
            if (executable_with(program, other) && programs[other] != program)
                return "a program is in the pipeline for only some of its stages";
            if (executable_with(program, other) && other < kind && previous != program)
                return "a program of the pipeline comes between two stages of another";
        }
        const char *mismatch =
            ctx->es && previous && previous != program && kind != STAGE_COMPUTE
                ? link_find_mismatch(previous->installed->linked, program->installed->linked)
                : NULL;
        if (mismatch)
            return mismatch;
        stages |= 1U << kind;
        previous = program;
    }
    if (is_pipeline && !stages)
        return "the pipeline is empty";
    if (stages & ((1U << STAGE_FRAGMENT) - 1) && !(stages >> STAGE_VERTEX & 1))
        return "there is a tessellation or geometry shader but no vertex shader";
    if (ctx->es && (stages >> STAGE_CONTROL ^ stages >> STAGE_EVALUATION) & 1)
        return "there is only one of the two tessellation shaders";
    return NULL;
}

static void forget_joined(ProgramState *state)
{
    for (uint32_t i = 0; i < state->joined.capacity; i++)
        object_release(state->joined.entries[i].value);
    map_free(&state->joined);
}

/* NULL when memory has run out. */
static Executable *find_joined(ProgramState *state, const LinkedProgram *const programs[STAGE_COUNT])
{
    uint64_t serials[STAGE_COUNT];
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        serials[kind] = programs[kind] ? programs[kind]->stages[kind]->serial : 0;
    Executable *joined = map_get(&state->joined, serials, sizeof serials);
    if (joined)
        return joined;

    if (state->joined.count >= MOST_JOINED)
        forget_joined(state);
    LinkedProgram *linked = link_pipeline(programs);
    joined = linked ? executable_from_linked(linked) : NULL;
    if (!joined)
        return NULL;
    joined->is_joined = true;
    memcpy(joined->serials, serials, sizeof serials);
    if (map_put(NULL, &state->joined, joined->serials, sizeof serials, joined))
        return joined;
    object_release(joined);
    return NULL;
}

static bool choose_executable(Context *ctx)
{
    ProgramState *state = &ctx->programs;
    Program *programs[STAGE_COUNT];
    const LinkedProgram *members[STAGE_COUNT] = {0};
    Executable *chosen = NULL;
    bool needs_joining = false;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        programs[kind] = program_for(ctx, kind);
        Executable *executable = executable_with(programs[kind], kind);
        if (!executable || ctx->dispatching != (kind == STAGE_COMPUTE))
            continue;
        needs_joining |= (chosen && chosen != executable) || executable->linked->has_subroutine_uniforms;
        members[kind] = executable->linked;
        chosen = executable;
    }
    if (state->current ? state->current->installed->linked->is_separable : state->pipeline != NULL) {
        const char *fault = program_find_fault(ctx, programs, !state->current);
        REQUIRE_OR(false, !fault, GL_INVALID_OPERATION, "%s", fault);
    }
    if (needs_joining) {
        chosen = find_joined(state, members);
        REQUIRE_MEMORY_OR(false, chosen);
    }
    OBJECT_BIND(state->executable, chosen);
    return true;
}

static void gather_values(Context *ctx, Executable *joined)
{
    const Executable *previous = NULL;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        if (!joined->linked->stages[kind])
            continue;
        const Executable *member = program_executable(ctx, kind);
        uint32_t *values = joined->values + joined->linked->first_words[kind];
        if (member != previous)
            memcpy(values, member->values, member->linked->value_words * sizeof *values);
        subroutines_store(ctx, kind, values);
        previous = member;
    }
    if (ctx->dirty & (PART_STAGES | PART_TEXTURES))
        executable_update_textures(joined);
}

bool program_choose(Context *ctx)
{
    if (ctx->dirty & PART_STAGES && !choose_executable(ctx))
        return false;
    Executable *executable = ctx->programs.executable;
    if (executable && executable->is_joined)
        gather_values(ctx, executable);
    return true;
}

void program_state_free(Context *ctx)
{
    program_hold(ctx, &ctx->programs.current, NULL);
    program_pipelines_free(ctx);
    forget_joined(&ctx->programs);
    object_release(ctx->programs.executable);
}

/* ---- Deriving ---- */

static void derive_blocks(Context *ctx, const Executable *executable)
{
    const IndexedBuffer *const bindings[] = {
        [INTERFACE_UNIFORM_BLOCK] = ctx->buffers.uniform_blocks,
        [INTERFACE_STORAGE_BLOCK] = ctx->buffers.storage_blocks,
        [INTERFACE_COUNTER_BUFFER] = ctx->buffers.counter_buffers,
    };
    RenderState *render = &ctx->render;
    render->block_count = executable ? executable->linked->buffer_count : 0;
    for (unsigned i = 0; i < render->block_count; i++) {
        const LinkedBuffer *buffer = &executable->linked->buffers[i];
        render->blocks[i] = buffer_range(&bindings[buffer->interface][executable->values[buffer->word]]);
        render->blocks[i].is_written = buffer->is_written;
    }
}

bool program_derive(Context *ctx)
{
    const Executable *executable = ctx->programs.executable;
    RenderState *render = &ctx->render;
    if (ctx->dirty & PART_STAGES && !ctx->legacy) {
        for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
            render->stages[kind] = executable ? executable->linked->stages[kind] : NULL;
        render->uniforms = executable ? executable->values : NULL;
        render->uniform_size = executable ? executable->linked->uniform_words * sizeof(uint32_t) : 0;
    }
    if (ctx->dirty & PART_BLOCKS)
        derive_blocks(ctx, executable);
    REQUIRE_OR(false, !executable || executable->contested_unit < 0, GL_INVALID_OPERATION,
               "samplers of different types use texture unit %d", executable->contested_unit);
    return true;
}

unsigned program_textures(const Context *ctx, const ProgramTexture **textures)
{
    if (ctx->legacy)
        return legacy_stages_textures(ctx, textures);
    const Executable *executable = ctx->programs.executable;
    *textures = executable ? executable->textures : NULL;
    return executable ? executable->linked->texture_count : 0;
}
