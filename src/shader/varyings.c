/* Matches a stage's inputs to the outputs of the stage before it, and gives slots to the words that pass
 * between them. Each word is placed by itself, so a component that nothing reads costs nothing. */
#include "shader/linker.h"

int varying_slot(const Symbol *symbol, uint32_t word)
{
    switch (symbol->variable->builtin) {
    case BUILTIN_NONE:
        return word < MAX_VARYING_WORDS && symbol->slots[word] >= SLOT_USER ? symbol->slots[word] : -1;
    case BUILTIN_POSITION:
        return SLOT_POSITION + (int)word;
    case BUILTIN_CLIP_DISTANCE:
        return SLOT_CLIP_DISTANCE + (int)word;
    case BUILTIN_LEGACY_VARYING:
        return symbol->variable->location + (int)word;
    case BUILTIN_POINT_SIZE:
        return SLOT_POINT_SIZE;
    case BUILTIN_LAYER:
        return SLOT_LAYER;
    case BUILTIN_PRIMITIVE_ID:
        return symbol->variable->mode == VARIABLE_OUTPUT ? SLOT_PRIMITIVE_ID : -1;
    default:
        return -1;
    }
}

/* ---- Matching ---- */

typedef struct Boundary {
    Linker *linker;
    const char *producer, *consumer; /* the stages' names */
} Boundary;

/* `centroid` need not match, as GLSL 4.30 came to allow: the consumer's counts. */
static bool interpolations_differ(unsigned output, unsigned input)
{
    return (output ^ input) & ~(unsigned)INTERPOLATE_CENTROID;
}

static void require_same(const Boundary *boundary, bool same, const char *name, const char *quality)
{
    if (!same)
        linker_fail(boundary->linker, "the %s shader's output '%s' and the %s shader's input differ in %s",
                    boundary->producer, name, boundary->consumer, quality);
}

static void match_blocks(const Boundary *boundary, const ShaderVariable *output, const ShaderVariable *input)
{
    require_same(boundary, type_matches(output->type, input->type), input->name,
                 "their members or array size");
    const Type *written = without_array(output->type), *read = without_array(input->type);
    for (uint32_t i = 0; i < read->length; i++)
        require_same(boundary,
                     !interpolations_differ(written->fields[i].interpolation, read->fields[i].interpolation),
                     read->fields[i].name, "interpolation");
}

static void match_variables(const Boundary *boundary, const ShaderVariable *output,
                            const ShaderVariable *input)
{
    Arena *arena = &boundary->linker->arena;
    if (!linker_types_agree(output, input))
        linker_fail(boundary->linker, "'%s' is a %s in the %s shader but a different %s in the %s shader",
                    input->name, type_spelling(arena, output->type), boundary->producer,
                    type_spelling(arena, input->type), boundary->consumer);
    require_same(boundary, !interpolations_differ(output->interpolation, input->interpolation), input->name,
                 "interpolation");
    require_same(boundary, output->invariant == input->invariant || output->invariant_by_pragma, input->name,
                 "invariance");
}

static bool uses_per_vertex(const LinkerStage *stage, VariableMode mode)
{
    const uint32_t members = 1U << BUILTIN_POSITION | 1U << BUILTIN_POINT_SIZE | 1U << BUILTIN_CLIP_DISTANCE |
                             1U << BUILTIN_LEGACY_VARYING;
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        if (variable->mode == mode && variable->statically_used && members >> variable->builtin & 1)
            return true;
    }
    return false;
}

static void match_per_vertex(const Boundary *boundary, const LinkerStage *producer,
                             const LinkerStage *consumer)
{
    if (consumer->kind != STAGE_FRAGMENT && uses_per_vertex(producer, VARIABLE_OUTPUT) &&
        uses_per_vertex(consumer, VARIABLE_INPUT))
        require_same(boundary,
                     producer->module->per_vertex[VARIABLE_OUTPUT] ==
                         consumer->module->per_vertex[VARIABLE_INPUT],
                     "gl_PerVertex", "how they redeclare it");
}

static bool is_used_colour(const ShaderVariable *variable, VariableMode mode)
{
    return variable->builtin == BUILTIN_LEGACY_VARYING && variable->mode == mode &&
           variable->statically_used && variable->location < SLOT_CLIP_VERTEX;
}

/* A fragment shader's colour must be qualified like both the front and the back colour that feed it. */
static void match_colour(const Boundary *boundary, const LinkerStage *producer, const ShaderVariable *input)
{
    ARRAY_EACH (symbol, producer->symbols) {
        const ShaderVariable *output = symbol->variable;
        if (is_used_colour(output, VARIABLE_OUTPUT) &&
            (output->location - input->location) % (SLOT_BACK_COLOUR - SLOT_FRONT_COLOUR) == 0)
            require_same(boundary,
                         output->follows_shade_model == input->follows_shade_model &&
                             !interpolations_differ(output->interpolation, input->interpolation),
                         output->name, "interpolation");
    }
}

static bool is_user_varying(const LinkerStage *stage, const Symbol *symbol, VariableMode mode)
{
    StageKind has_none = mode == VARIABLE_INPUT ? STAGE_VERTEX : STAGE_FRAGMENT;
    return stage->kind != has_none && symbol->variable->mode == mode && !symbol->variable->builtin;
}

static void match_stages(Linker *linker, const LinkerStage *producer, LinkerStage *consumer)
{
    Boundary boundary = {linker, link_stage_name(producer->kind), link_stage_name(consumer->kind)};
    match_per_vertex(&boundary, producer, consumer);

    Map outputs[2] = {0}; /* variables, and blocks */
    ARRAY_EACH (symbol, producer->symbols) {
        const ShaderVariable *output = symbol->variable;
        if (is_user_varying(producer, symbol, VARIABLE_OUTPUT))
            map_put(&linker->arena, &outputs[output->is_block], output->name, strlen(output->name), symbol);
    }

    ARRAY_EACH (symbol, consumer->symbols) {
        const ShaderVariable *input = symbol->variable;
        if (consumer->kind == STAGE_FRAGMENT && is_used_colour(input, VARIABLE_INPUT))
            match_colour(&boundary, producer, input);
        if (!is_user_varying(consumer, symbol, VARIABLE_INPUT))
            continue;
        symbol->source = map_get(&outputs[input->is_block], input->name, strlen(input->name));
        if (symbol->source)
            (input->is_block ? match_blocks : match_variables)(&boundary, symbol->source->variable, input);
        else if (input->statically_used)
            linker_fail(linker, "the %s shader reads '%s', which is not an output of the %s shader",
                        boundary.consumer, input->name, boundary.producer);
    }
}

void varyings_match(Linker *linker, LinkerStage *producer, LinkerStage *consumer)
{
    if (producer)
        match_stages(linker, producer, consumer);
    ARRAY_EACH (symbol, consumer->symbols) {
        if (symbol->source)
            symbol->slots = symbol->source->slots;
        else if (is_user_varying(consumer, symbol, VARIABLE_INPUT) ||
                 is_user_varying(consumer, symbol, VARIABLE_OUTPUT))
            symbol->slots = arena_allocate(&linker->arena, MAX_VARYING_WORDS);
    }
}

/* ---- Packing ---- */

void varying_check_size(Linker *linker, const Symbol *symbol)
{
    if (symbol->variable->type->words > MAX_VARYING_WORDS)
        linker_fail(linker, "the varying '%s' has %u components, and the limit is %d", symbol->variable->name,
                    symbol->variable->type->words, MAX_VARYING_WORDS);
}

unsigned varying_want(Linker *linker, LinkerStage *stage, const Symbol *output, uint32_t word)
{
    if (varying_slot(output, word) < 0) {
        if (stage->user_slots == MAX_VARYING_WORDS)
            linker_fail(linker, "the varyings have more than %d components", MAX_VARYING_WORDS);
        output->slots[word] = (uint8_t)(SLOT_USER + stage->user_slots++);
    }
    unsigned slot = (unsigned)varying_slot(output, word);
    slots_add(&stage->wanted, slot);
    return slot;
}

void varyings_pack(Linker *linker, LinkerStage *producer, LinkerStage *consumer)
{
    LinkerStage absent = {0};
    ARRAY_EACH (symbol, consumer->symbols) {
        if (!symbol->live || !is_user_varying(consumer, symbol, VARIABLE_INPUT))
            continue;
        /* Later versions make the value undefined instead. */
        if (producer && symbol->source && !symbol->source->variable->statically_used &&
            MAX(producer->module->version, consumer->module->version) <= 120)
            linker_fail(linker, "the fragment shader reads '%s', which the vertex shader does not write",
                        symbol->variable->name);
        for (uint32_t word = 0; word < symbol->variable->type->words; word++)
            if (symbol->slots[word] == SLOT_WANTED)
                varying_want(linker, producer ? producer : &absent, symbol, word);
    }
}
