/* The default block of a draw holds the program's uniforms, then the state that the fragment stage reads, and
 * then that of the stages before it. A program's stage that needs nothing added is used as it is.
 *
 * Keys are made again whenever state that they may depend on has changed, but the renderer hears of it only
 * if they lead to other stages.
 */
#include "gl/legacy/stages.h"

#include <stdlib.h>

#include "base/array.h"
#include "gl/legacy/derived_uniforms.h"
#include "gl/legacy/stage_cache.h"
#include "gl/legacy/state.h"
#include "gl/program_object.h"

enum {
    KEY_PARTS = PART_STAGES | PART_TEXTURES | PART_TARGETS | PART_RASTER | PART_FRAGMENT,
    /* A stage's words begin at a multiple of this, so that a small change in another does not move them. */
    WORD_ALIGNMENT = 16,
};

struct LegacyStages {
    StageSetting setting;
    StageCache cache;
    const DerivedStage *chosen[STAGE_COUNT]; /* NULL for a stage that is absent, or the program's own */
    uint32_t sections;                       /* that they read */
    ARRAY(uint32_t) block;                   /* the default block, if they read any */
    ProgramTexture textures[MAX_PROGRAM_TEXTURES];
    unsigned texture_count;
    DerivedUniforms uniforms;
};

bool legacy_stages_create(Context *ctx)
{
    ctx->legacy->stages = calloc(1, sizeof(LegacyStages));
    return ctx->legacy->stages;
}

void legacy_stages_destroy(Context *ctx)
{
    LegacyStages *stages = ctx->legacy ? ctx->legacy->stages : NULL;
    if (!stages)
        return;
    stage_cache_free(&stages->cache);
    free(stages->block.items);
    free(stages);
}

bool legacy_stages_are_two_sided(const Context *ctx)
{
    return stage_key_is_two_sided(ctx, &ctx->legacy->stages->setting);
}

void legacy_stages_set_purpose(Context *ctx, StagePurpose purpose)
{
    ctx->legacy->stages->setting.purpose = purpose;
    ctx->legacy->changes |= CHANGED_KEY;
}

unsigned legacy_stages_textures(const Context *ctx, const ProgramTexture **textures)
{
    *textures = ctx->legacy->stages->textures;
    return ctx->legacy->stages->texture_count;
}

/* ---- Stages ---- */

static Stage *source_of(const LegacyStages *stages, StageKind kind)
{
    return stages->setting.program ? stages->setting.program->stages[kind] : NULL;
}

static void set_stage(Context *ctx, StageKind kind, const DerivedStage *derived, Stage *stage)
{
    LegacyStages *stages = ctx->legacy->stages;
    if (ctx->render.stages[kind] != stage)
        ctx->dirty |= PART_STAGES;
    ctx->render.stages[kind] = stage;
    stages->chosen[kind] = derived;
    if (derived) {
        stages->sections |= derived->sections;
        stages->block.count = derived->key.first_word + derived->word_count;
    }
}

/* `key` has only the part that is particular to its kind. False when memory has run out. */
static bool choose_stage(Context *ctx, StageKind kind, StageKey *key)
{
    static const StageKey plain;
    LegacyStages *stages = ctx->legacy->stages;
    Stage *source = source_of(stages, kind);
    if (source && !(stages->setting.program->legacy_uniform_stages >> kind & 1) &&
        !memcmp(key, &plain, sizeof plain)) {
        set_stage(ctx, kind, NULL, source);
        return true;
    }

    key->kind = kind;
    key->source = source ? source->serial : 0;
    key->first_word = kind == STAGE_FRAGMENT ? stages->block.count
                                             : (stages->block.count / WORD_ALIGNMENT + 1) * WORD_ALIGNMENT;
    const DerivedStage *derived = stages->chosen[kind];
    if (!derived || memcmp(&derived->key, key, sizeof *key) != 0)
        derived = stage_cache_get(&stages->cache, key, source);
    set_stage(ctx, kind, derived, derived ? derived->stage : NULL);
    return derived;
}

/* A stage that gets nothing but the state that it reads, if the program has it. */
static bool choose_plain_stage(Context *ctx, StageKind kind)
{
    StageKey key;
    memset(&key, 0, sizeof key);
    if (source_of(ctx->legacy->stages, kind))
        return choose_stage(ctx, kind, &key);
    set_stage(ctx, kind, NULL, NULL);
    return true;
}

static void list_textures(Context *ctx, const FixedFragmentKey *fixed)
{
    LegacyStages *stages = ctx->legacy->stages;
    const Executable *executable = ctx->programs.executable;
    /* NOLINTNEXTLINE(clang-analyzer-core.NullDereference): an executable is always linked */
    stages->texture_count = executable ? executable->linked->texture_count : 0;
    if (executable)
        memcpy(stages->textures, executable->textures, stages->texture_count * sizeof(ProgramTexture));
    for (unsigned unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++)
        if (fixed->units[unit].enabled)
            stages->textures[stages->texture_count++] = (ProgramTexture){unit, fixed->units[unit].target};
}

static bool choose_fragment_stage(Context *ctx)
{
    const StageSetting *setting = &ctx->legacy->stages->setting;
    StageKey key;
    memset(&key, 0, sizeof key);
    if (setting->purpose != PURPOSE_VERTICES)
        stage_key_fragment(ctx, setting, &key.fragment);
    list_textures(ctx, &key.fragment.fixed);
    if (setting->purpose != PURPOSE_VERTICES)
        return choose_stage(ctx, STAGE_FRAGMENT, &key);
    set_stage(ctx, STAGE_FRAGMENT, NULL, NULL);
    return true;
}

static bool choose_vertex_stages(Context *ctx)
{
    const LegacyStages *stages = ctx->legacy->stages;
    const Stage *fragment = ctx->render.stages[STAGE_FRAGMENT];
    uint64_t wanted = fragment ? fixed_slots_of(&fragment->inputs)
                               : fixed_slots(SLOT_FIXED, SLOT_FOG_COORDINATE + 1 - SLOT_FIXED);
    StageKind last = STAGE_GEOMETRY;
    while (last > STAGE_VERTEX && !source_of(stages, last))
        last--;

    StageKey key;
    memset(&key, 0, sizeof key);
    if (last != STAGE_CONTROL)
        stage_key_vertex(ctx, &stages->setting, source_of(stages, last), wanted, &key.vertex);
    bool is_chosen = choose_stage(ctx, last, &key);
    for (StageKind kind = 0; kind < STAGE_COUNT && is_chosen; kind++)
        if (kind != last && kind != STAGE_FRAGMENT)
            is_chosen = choose_plain_stage(ctx, kind);
    return is_chosen;
}

static bool choose_compute_stage(Context *ctx)
{
    list_textures(ctx, &(FixedFragmentKey){0});
    for (StageKind kind = 0; kind < STAGE_COMPUTE; kind++)
        set_stage(ctx, kind, NULL, NULL);
    return choose_plain_stage(ctx, STAGE_COMPUTE);
}

static bool choose_stages(Context *ctx)
{
    LegacyStages *stages = ctx->legacy->stages;
    if (!ctx->dispatching && stages->setting.purpose != PURPOSE_VERTICES && !context_derive_targets(ctx))
        return false;
    if (stage_cache_is_full(&stages->cache)) {
        stage_cache_free(&stages->cache);
        memset(stages->chosen, 0, sizeof stages->chosen);
        ctx->dirty |= PART_STAGES;
    }

    const LinkedProgram *program = ctx->programs.executable ? ctx->programs.executable->linked : NULL;
    stages->setting.program = program;
    stages->sections = 0;
    stages->block.count = program ? program->uniform_words : 0;
    bool are_chosen = ctx->dispatching ? choose_compute_stage(ctx)
                                       : choose_fragment_stage(ctx) && choose_vertex_stages(ctx);
    REQUIRE_MEMORY_OR(
        false, are_chosen && (!stages->sections || ARRAY_RESERVE(NULL, stages->block, stages->block.count)));
    return true;
}

/* ---- Uniforms ---- */

static void gather_uniforms(Context *ctx)
{
    LegacyStages *stages = ctx->legacy->stages;
    const Executable *executable = ctx->programs.executable;
    size_t program_size = executable ? executable->linked->uniform_words * sizeof(uint32_t) : 0;
    ctx->dirty |= PART_UNIFORMS;
    if (!stages->sections) {
        ctx->render.uniforms = executable ? executable->values : NULL;
        ctx->render.uniform_size = program_size;
        return;
    }

    if (program_size)
        memcpy(stages->block.items, executable->values, program_size);
    derived_uniforms_refresh(&stages->uniforms, ctx, stages->sections);
    const uint8_t *values = (const uint8_t *)&stages->uniforms.values;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++) {
        const DerivedStage *derived = stages->chosen[kind];
        uint32_t *to = derived ? stages->block.items + derived->key.first_word : NULL;
        for (unsigned i = 0; derived && i < derived->run_count; to += derived->runs[i++].count)
            memcpy(to, values + derived->runs[i].first * sizeof *to, derived->runs[i].count * sizeof *to);
    }
    ctx->render.uniforms = stages->block.items;
    ctx->render.uniform_size = stages->block.count * sizeof(uint32_t);
}

bool legacy_stages_derive(Context *ctx)
{
    LegacyState *state = ctx->legacy;
    LegacyStages *stages = state->stages;
    if (state->changes & (CHANGED_KEY | CHANGED_POINTS) || ctx->dirty & KEY_PARTS) {
        /* The bit stays through a failure, so that the next draw tries again. */
        state->changes |= CHANGED_KEY;
        if (!choose_stages(ctx))
            return false;
    }
    /* A shader sees the current colour in the materials that track it. */
    if (stages->setting.program &&
        (state->changes & CHANGED_KEY || (state->lighting.colour_material && ctx->dirty & PART_ATTRIBUTES)))
        state->changes |= CHANGED_MATERIALS;
    if (state->changes & ~(unsigned)CHANGED_KEY)
        derived_uniforms_invalidate(&stages->uniforms, state->changes);
    state->changes = 0;

    if (stages->sections & ~stages->uniforms.fresh || ctx->dirty & (PART_STAGES | PART_UNIFORMS))
        gather_uniforms(ctx);
    return true;
}
