/* A stage is built in two steps. The first leaves holes that name words of LegacyUniforms. Once dead code is
 * gone, the words that remain are packed in their order, which keeps indexed arrays whole and makes few
 * runs to copy, and the second step points the holes at them. */
#include "gl/legacy/stage_cache.h"

#include <stdlib.h>

#include "gl/legacy/derived_uniforms.h"
#include "gl/legacy/stage_builder.h"

enum { MOST_STAGES = 1024, LEGACY_WORDS = sizeof(LegacyUniforms) / sizeof(uint32_t) };

typedef struct Build {
    const StageKey *key;
    const Stage *source;
    jmp_buf escape;
    Arena arena;
    IrFunction *unplaced, *body;
    bool is_read[LEGACY_WORDS];
    uint32_t places[LEGACY_WORDS];
    UniformRun runs[LEGACY_WORDS / 2 + 1];
    unsigned run_count, word_count;
} Build;

static void note_read(const IrHole *hole, void *user)
{
    Build *build = user;
    for (uint32_t word = hole->details[0]; hole->kind == HOLE_LEGACY_UNIFORM && word <= hole->details[1];
         word++)
        build->is_read[word] = true;
}

static void place_words(Build *build)
{
    for (unsigned word = 0; word < LEGACY_WORDS; word++) {
        if (!build->is_read[word])
            continue;
        if (!word || !build->is_read[word - 1])
            build->runs[build->run_count++].first = (uint16_t)word;
        build->runs[build->run_count - 1].count++;
        build->places[word] = build->key->first_word + build->word_count++;
    }
}

static void point_at_place(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    const Build *build = user;
    IrHole placed = *hole;
    if (hole->kind == HOLE_LEGACY_UNIFORM) {
        placed.kind = HOLE_UNIFORM;
        placed.details[0] = 4 * build->places[hole->details[0]];
        placed.details[1] = 0;
    }
    ir_hole(b, &placed, results);
}

/* Leaves build->body NULL when memory has run out. */
static void build_body(Build *build)
{
    build->arena.escape = &build->escape;
    if (setjmp(build->escape))
        return;
    IrBuilder *b = ir_begin(&build->arena);
    if (build->key->kind == STAGE_FRAGMENT)
        fragment_stage_build(b, &build->key->fragment, build->source);
    else
        vertex_stage_build(b, &build->key->vertex, build->source);
    build->unplaced = ir_finish(b);
    if (!build->unplaced)
        return;

    ir_visit_holes(build->unplaced, note_read, build);
    place_words(build);
    arena_reset(&build->arena);
    b = ir_begin(&build->arena);
    ir_inline(b, build->unplaced, point_at_place, build);
    build->body = ir_finish(b);
}

static StageLayout layout_of(const StageKey *key, const Stage *source)
{
    if (source)
        return source->layout;
    if (key->kind == STAGE_FRAGMENT)
        return (StageLayout){.broadcasts_colour = true};
    return (StageLayout){.sizes_points = key->vertex.fixed.sizes_points};
}

static DerivedStage *finish_entry(const Build *build)
{
    StageLayout layout = layout_of(build->key, build->source);
    Stage *stage = build->body ? stage_create(build->key->kind, &layout, build->body) : NULL;
    DerivedStage *entry = stage ? calloc(1, sizeof *entry + build->run_count * sizeof(UniformRun)) : NULL;
    if (!entry) {
        stage_free(stage);
        return NULL;
    }
    memcpy(&entry->key, build->key, sizeof entry->key);
    entry->stage = stage;
    entry->word_count = build->word_count;
    entry->run_count = build->run_count;
    for (unsigned i = 0; i < build->run_count; i++) {
        entry->runs[i] = build->runs[i];
        entry->sections |= derived_uniforms_sections(build->runs[i].first, build->runs[i].count);
    }
    return entry;
}

static DerivedStage *create_entry(const StageKey *key, const Stage *source)
{
    Build *build = calloc(1, sizeof *build);
    if (!build)
        return NULL;
    build->key = key;
    build->source = source;
    build_body(build);
    DerivedStage *entry = finish_entry(build);
    if (build->unplaced)
        ir_function_free(build->unplaced);
    arena_free(&build->arena);
    free(build);
    return entry;
}

static void free_entry(DerivedStage *entry)
{
    if (entry)
        stage_free(entry->stage);
    free(entry);
}

const DerivedStage *stage_cache_get(StageCache *cache, const StageKey *key, const Stage *source)
{
    DerivedStage *entry = map_get(&cache->stages, key, sizeof *key);
    if (entry)
        return entry;
    entry = create_entry(key, source);
    if (entry && map_put(NULL, &cache->stages, &entry->key, sizeof entry->key, entry))
        return entry;
    free_entry(entry);
    return NULL;
}

bool stage_cache_is_full(const StageCache *cache)
{
    return cache->stages.count >= MOST_STAGES;
}

void stage_cache_free(StageCache *cache)
{
    for (uint32_t i = 0; i < cache->stages.capacity; i++)
        free_entry(cache->stages.entries[i].value);
    map_free(&cache->stages);
}
