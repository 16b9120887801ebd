/* Gives slots to the words that pass between stages. Each word is placed by itself, whatever its location, so
 * a component that nothing reads costs nothing. */
#include "shader/linker.h"

int slots_find(const Symbol *symbol, uint32_t word)
{
    switch (symbol->variable->builtin) {
    case BUILTIN_NONE:
        return word < MAX_VARYING_WORDS && *symbol->slots[word] >= SLOT_USER ? *symbol->slots[word] : -1;
    case BUILTIN_POSITION:
        return SLOT_POSITION + (int)word;
    case BUILTIN_CLIP_DISTANCE:
        return SLOT_CLIP_DISTANCE + (int)word;
    case BUILTIN_CULL_DISTANCE:
        return SLOT_CULL_DISTANCE + (int)word;
    case BUILTIN_LEGACY_VARYING:
        return symbol->variable->location + (int)word;
    case BUILTIN_TESS_LEVEL_OUTER:
        return SLOT_PATCH + PATCH_OUTER_LEVELS + (int)word;
    case BUILTIN_TESS_LEVEL_INNER:
        return SLOT_PATCH + PATCH_INNER_LEVELS + (int)word;
    case BUILTIN_POINT_SIZE:
        return SLOT_POINT_SIZE;
    case BUILTIN_LAYER:
        return SLOT_LAYER;
    case BUILTIN_VIEWPORT_INDEX:
        return SLOT_VIEWPORT;
    case BUILTIN_PRIMITIVE_ID:
        return symbol->variable->mode == VARIABLE_OUTPUT ? SLOT_PRIMITIVE_ID : -1;
    default:
        return -1;
    }
}

void slots_check_size(Linker *linker, const Symbol *symbol)
{
    if (symbol->variable->type->words > MAX_VARYING_WORDS)
        linker_fail(linker, "the varying '%s' has %u components, and the limit is %d", symbol->variable->name,
                    symbol->variable->type->words, MAX_VARYING_WORDS);
}

static unsigned take_slot(Linker *linker, LinkerStage *stage, bool is_patch)
{
    if (is_patch && stage->patch_slots == MAX_PATCH_WORDS)
        linker_fail(linker, "the patch variables have more than %d components", MAX_PATCH_WORDS);
    if (!is_patch && stage->user_slots == MAX_VARYING_WORDS)
        linker_fail(linker, "the varyings have more than %d components", MAX_VARYING_WORDS);
    return is_patch ? SLOT_PATCH + PATCH_USER + stage->patch_slots++ : SLOT_USER + stage->user_slots++;
}

unsigned slots_want(Linker *linker, LinkerStage *stage, const Symbol *output, uint32_t word)
{
    slots_check_size(linker, output);
    if (slots_find(output, word) < 0)
        *output->slots[word] = (uint16_t)take_slot(linker, stage, output->variable->is_patch);
    unsigned slot = (unsigned)slots_find(output, word);
    stage->wanted[slot] = true;
    return slot;
}

void slots_pack(Linker *linker, LinkerStage *producer, LinkerStage *consumer)
{
    LinkerStage absent = {0};
    ARRAY_EACH (symbol, consumer->symbols) {
        if (!symbol->live || !varying_is_declared(consumer, symbol, VARIABLE_INPUT))
            continue;
        /* GLSL ES and later versions make the value undefined instead. */
        if (producer && !producer->module->is_es && symbol->source &&
            !symbol->source->variable->statically_used &&
            MAX(producer->module->version, consumer->module->version) <= 120)
            linker_fail(linker, "the fragment shader reads '%s', which the vertex shader does not write",
                        symbol->variable->name);
        for (uint32_t word = 0; word < symbol->variable->type->words; word++)
            if (*symbol->slots[word] == SLOT_WANTED)
                slots_want(linker, producer ? producer : &absent, symbol, word);
    }
}
