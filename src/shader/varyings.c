/* Matches a stage's inputs to the outputs of the stage before it, by section 7.4.1 of OpenGL 4.6. */
#include "shader/linker.h"

typedef struct Boundary {
    Linker *linker;
    const LinkerStage *producer, *consumer;
    unsigned version;
    bool is_es;
    Map outputs[2]; /* by name: variables, and blocks */
} Boundary;

bool varying_is_declared(const LinkerStage *stage, const Symbol *symbol, VariableMode mode)
{
    StageKind has_none = mode == VARIABLE_INPUT ? STAGE_VERTEX : STAGE_FRAGMENT;
    return stage->kind != has_none && symbol->variable->mode == mode && !symbol->variable->builtin;
}

bool varying_is_in_per_vertex(const ShaderVariable *variable)
{
    return (variable->builtin >= BUILTIN_POSITION && variable->builtin <= BUILTIN_CULL_DISTANCE) ||
           variable->builtin == BUILTIN_LEGACY_VARYING;
}

Interpolation varying_interpolation(const ShaderVariable *variable, uint32_t word)
{
    if (variable->builtin == BUILTIN_LAYER || variable->builtin == BUILTIN_VIEWPORT_INDEX)
        return INTERPOLATE_FLAT;
    if (!variable->is_block)
        return variable->interpolation;
    const Type *block = type_innermost(variable->type);
    const Field *field = block->fields;
    for (word %= block->words; word >= field->type->words; field++)
        word -= field->type->words;
    return field->interpolation;
}

static void require_same(const Boundary *boundary, bool same, const char *name, const char *quality)
{
    if (!same)
        linker_fail(boundary->linker, "the %s shader's output '%s' and the %s shader's input differ in %s",
                    link_stage_name(boundary->producer->kind), name,
                    link_stage_name(boundary->consumer->kind), quality);
}

/* Only the consumer's counts: `centroid` in every version, `sample` in GLSL ES and from GLSL 4.30, and the
 * rest from 4.40.
 */
static void match_interpolation(const Boundary *boundary, unsigned output, unsigned input, const char *name)
{
    unsigned ignored =
        boundary->is_es || boundary->version >= 430 ? INTERPOLATE_PLACES : INTERPOLATE_CENTROID;
    require_same(boundary, boundary->version >= 440 || !((output ^ input) & ~ignored), name, "interpolation");
}

static void match_blocks(const Boundary *boundary, const ShaderVariable *output, const ShaderVariable *input)
{
    require_same(
        boundary,
        type_matches(output->type, input->type) ||
            (strcmp(output->name, input->name) != 0 && linker_shapes_agree(output->type, input->type, true)),
        input->name, "their members or array size");
    const Type *written = type_innermost(output->type), *read = type_innermost(input->type);
    for (uint32_t i = 0; i < read->length; i++)
        match_interpolation(boundary, written->fields[i].interpolation, read->fields[i].interpolation,
                            read->fields[i].name);
}

static void match_variables(const Boundary *boundary, const ShaderVariable *output,
                            const ShaderVariable *input)
{
    Arena *arena = &boundary->linker->arena;
    if (!linker_types_agree(output, input) &&
        !(input->location >= 0 && linker_shapes_agree(output->type, input->type, true)))
        linker_fail(boundary->linker, "'%s' is a %s in the %s shader but a different %s in the %s shader",
                    input->name, type_spelling(arena, output->type),
                    link_stage_name(boundary->producer->kind), type_spelling(arena, input->type),
                    link_stage_name(boundary->consumer->kind));
    match_interpolation(boundary, output->interpolation, input->interpolation, input->name);
    require_same(boundary,
                 output->invariant == input->invariant || output->invariant_by_pragma ||
                     boundary->version >= (boundary->is_es ? 300 : 420),
                 input->name, "invariance");
}

static void match_whole(const Boundary *boundary, Symbol *input)
{
    const Symbol *output = input->source;
    const char *name = output->variable->name;
    require_same(boundary, output->variable->is_block == input->variable->is_block, name, "being a block");
    (input->variable->is_block ? match_blocks : match_variables)(boundary, output->variable, input->variable);

    require_same(boundary, !boundary->is_es || !input->places == !output->places, name, "having a location");
    uint32_t words = MIN(MIN(input->variable->type->words, output->variable->type->words), MAX_VARYING_WORDS);
    require_same(boundary,
                 !input->places || !output->places ||
                     !memcmp(input->places, output->places, words * sizeof *input->places),
                 name, "location or component");
    memcpy(input->slots, output->slots, words * sizeof *input->slots);
}

/* In SPIR-V each word reads the one at its place. */
static void match_words(const Boundary *boundary, Symbol *input)
{
    const Occupants *outputs = boundary->producer->outputs;
    for (uint32_t word = 0; word < input->variable->type->words; word++) {
        const Symbol *output = outputs->at[input->places[word]].symbol;
        uint32_t source = outputs->at[input->places[word]].word;
        if (!output)
            continue;
        require_same(boundary,
                     type_at_word(output->variable->type, source) ==
                             type_at_word(input->variable->type, word) &&
                         output->variable->is_patch == input->variable->is_patch,
                     output->variable->name, "type");
        input->slots[word] = output->slots[source];
    }
}

/* A block with a location may still find its output by name, though only to be told how they differ. */
static const Symbol *find_source(const Boundary *boundary, const Symbol *input)
{
    const ShaderVariable *variable = input->variable;
    const Occupants *outputs = boundary->producer->outputs;
    const Symbol *source = input->places && outputs ? outputs->at[input->places[0]].symbol : NULL;
    if (source || boundary->consumer->module->is_spirv || (input->places && !variable->is_block))
        return source;
    return map_get(&boundary->outputs[variable->is_block], variable->name, strlen(variable->name));
}

static void match_input(const Boundary *boundary, Symbol *input)
{
    const ShaderVariable *variable = input->variable;
    input->source = find_source(boundary, input);
    if (!input->source) {
        if (variable->statically_used)
            linker_fail(boundary->linker, "the %s shader reads '%s', which is not an output of the %s shader",
                        link_stage_name(boundary->consumer->kind), variable->name,
                        link_stage_name(boundary->producer->kind));
        return;
    }
    const ShaderVariable *output = input->source->variable;
    require_same(boundary, output->is_patch == variable->is_patch, output->name, "being for a whole patch");
    require_same(boundary, !output->stream || !variable->statically_used, output->name, "stream");
    (boundary->consumer->module->is_spirv ? match_words : match_whole)(boundary, input);
}

static bool uses_per_vertex(const LinkerStage *stage, VariableMode mode)
{
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        if (variable->mode == mode && variable->statically_used && varying_is_in_per_vertex(variable))
            return true;
    }
    return false;
}

/* Section 7.4.1 wants it redeclared in every separable program. Programs that others accept leave that out at
 * their ends, so only the boundaries inside one are held to it. */
static void match_per_vertex(const Boundary *boundary)
{
    const LinkerStage *producer = boundary->producer, *consumer = boundary->consumer;
    if (consumer->kind == STAGE_FRAGMENT || consumer->module->is_spirv ||
        !uses_per_vertex(producer, VARIABLE_OUTPUT) || !uses_per_vertex(consumer, VARIABLE_INPUT))
        return;
    uint32_t members = consumer->module->per_vertex[VARIABLE_INPUT];
    /* OpenGL ES ignores gl_PointSize, which is the second member. */
    uint32_t ignored = boundary->is_es ? 1U << 1 : 0;
    require_same(boundary, !((producer->module->per_vertex[VARIABLE_OUTPUT] ^ members) & ~ignored),
                 "gl_PerVertex", "how they redeclare it");
    if (!members && boundary->linker->request->is_separable && !boundary->is_es)
        linker_fail(boundary->linker, "the %s shader of a separable program must redeclare gl_PerVertex",
                    link_stage_name(consumer->kind));
}

static bool is_used_colour(const ShaderVariable *variable, VariableMode mode)
{
    return variable->builtin == BUILTIN_LEGACY_VARYING && variable->mode == mode &&
           variable->statically_used && variable->location < SLOT_CLIP_VERTEX;
}

/* A fragment shader's colour must be qualified like both the front and the back colour that feed it. */
static void match_colour(const Boundary *boundary, const ShaderVariable *input)
{
    ARRAY_EACH (symbol, boundary->producer->symbols) {
        const ShaderVariable *output = symbol->variable;
        if (!is_used_colour(output, VARIABLE_OUTPUT) ||
            (output->location - input->location) % (SLOT_BACK_COLOUR - SLOT_FRONT_COLOUR))
            continue;
        match_interpolation(boundary, output->follows_shade_model, input->follows_shade_model, output->name);
        match_interpolation(boundary, output->interpolation, input->interpolation, output->name);
    }
}

/* Section 7.1: the stages must agree on the size of gl_ClipDistance, and of gl_CullDistance. */
static void match_distances(const Boundary *boundary, const ShaderVariable *input)
{
    ARRAY_EACH (symbol, boundary->producer->symbols) {
        const ShaderVariable *output = symbol->variable;
        if (output->mode == VARIABLE_OUTPUT && output->builtin == input->builtin)
            require_same(boundary, linker_types_agree(output, input), input->name, "size");
    }
}

static void match_stages(Linker *linker, const LinkerStage *producer, LinkerStage *consumer)
{
    Boundary boundary = {linker, producer, consumer,
                         MAX(producer->module->version, consumer->module->version), consumer->module->is_es};
    match_per_vertex(&boundary);
    if (boundary.is_es)
        es_rules_match_invariance(linker, producer, consumer);
    ARRAY_EACH (symbol, producer->symbols) {
        const ShaderVariable *output = symbol->variable;
        if (varying_is_declared(producer, symbol, VARIABLE_OUTPUT))
            map_put(&linker->arena, &boundary.outputs[output->is_block], output->name, strlen(output->name),
                    symbol);
    }
    ARRAY_EACH (symbol, consumer->symbols) {
        Builtin builtin = symbol->variable->builtin;
        if ((builtin == BUILTIN_CLIP_DISTANCE || builtin == BUILTIN_CULL_DISTANCE) &&
            symbol->variable->mode == VARIABLE_INPUT && !consumer->module->is_spirv)
            match_distances(&boundary, symbol->variable);
        if (consumer->kind == STAGE_FRAGMENT && is_used_colour(symbol->variable, VARIABLE_INPUT))
            match_colour(&boundary, symbol->variable);
        if (varying_is_declared(consumer, symbol, VARIABLE_INPUT))
            match_input(&boundary, symbol);
    }
}

static void allocate_slots(Linker *linker, Symbol *symbol)
{
    uint32_t words = MIN(symbol->variable->type->words, MAX_VARYING_WORDS);
    uint16_t *slots = ARENA_ARRAY(&linker->arena, uint16_t, words);
    symbol->slots = ARENA_ARRAY(&linker->arena, uint16_t *, words);
    for (uint32_t word = 0; word < words; word++)
        symbol->slots[word] = &slots[word];
}

void varyings_match(Linker *linker, LinkerStage *producer, LinkerStage *consumer)
{
    ARRAY_EACH (symbol, consumer->symbols)
        if (varying_is_declared(consumer, symbol, VARIABLE_INPUT) ||
            varying_is_declared(consumer, symbol, VARIABLE_OUTPUT))
            allocate_slots(linker, symbol);
    locations_place_varyings(linker, consumer, VARIABLE_INPUT);
    consumer->outputs = locations_place_varyings(linker, consumer, VARIABLE_OUTPUT);
    if (producer)
        match_stages(linker, producer, consumer);
}
