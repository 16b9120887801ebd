/* A context's derived stages, by key. */
#pragma once

#include "base/map.h"
#include "gl/legacy/stage_key.h"

/* Words of LegacyUniforms. */
typedef struct UniformRun {
    uint16_t first, count;
} UniformRun;

typedef struct DerivedStage {
    StageKey key;
    Stage *stage;
    uint32_t sections;   /* of LegacyUniforms, that it reads */
    uint32_t word_count; /* that its runs fill, one after another, from key.first_word of the default block */
    unsigned run_count;
    UniformRun runs[];
} DerivedStage;

/* A zeroed cache is empty and ready. */
typedef struct StageCache {
    Map stages;
} StageCache;

/* Builds the stage if it is new. `source` is what key->source stands for. NULL when memory has run out. */
const DerivedStage *stage_cache_get(StageCache *cache, const StageKey *key, const Stage *source);
/* Its owner empties a full cache, at a time when it holds none of the entries. */
bool stage_cache_is_full(const StageCache *cache);
void stage_cache_free(StageCache *cache);
