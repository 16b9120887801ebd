/* Turns the holes of a module, which name variables, into those of a stage, which name places. */
#include "shader/linker.h"

typedef struct Rewrite {
    Linker *linker;
    const LinkerStage *stage;
    bool reads_texture[MAX_PROGRAM_TEXTURES];
    unsigned texture_count;
} Rewrite;

/* Emits a hole with the operands and results of `original`, and another meaning. */
static void emit_as(IrBuilder *b, const IrHole *original, IrValue *results, uint32_t kind, uint32_t first,
                    uint32_t second, uint32_t third)
{
    IrHole hole = *original;
    hole.kind = kind;
    memcpy(hole.details, (uint32_t[IR_HOLE_DETAILS]){first, second, third}, sizeof hole.details);
    ir_hole(b, &hole, results);
}

static IrValue system_value(IrBuilder *b, uint32_t value, IrType type)
{
    IrValue result = 0;
    ir_hole(b, &(IrHole){.kind = HOLE_SYSTEM, .details = {value}, .result_count = 1, .result_type = type},
            &result);
    return result;
}

/* A built-in input that no stage wrote, or 0 for any other. */
static IrValue system_input(IrBuilder *b, Builtin builtin, uint32_t word)
{
    switch (builtin) {
    case BUILTIN_VERTEX_ID:
        return system_value(b, SYSTEM_VERTEX_ID, IR_INT);
    case BUILTIN_INSTANCE_ID:
        return system_value(b, SYSTEM_INSTANCE_ID, IR_INT);
    case BUILTIN_PRIMITIVE_ID:
        return system_value(b, SYSTEM_PRIMITIVE_ID, IR_INT);
    case BUILTIN_FRAG_COORD:
        return system_value(b, SYSTEM_FRAG_COORD + word, IR_FLOAT);
    case BUILTIN_POINT_COORD:
        return system_value(b, SYSTEM_POINT_COORD + word, IR_FLOAT);
    case BUILTIN_FRONT_FACING:
        return ir_select(b, system_value(b, SYSTEM_FRONT_FACING, IR_BOOL), ir_int(b, 1), ir_int(b, 0));
    default:
        return 0;
    }
}

static unsigned interpolation_at(const ShaderVariable *variable, uint32_t word)
{
    if (!variable->is_block)
        return variable->interpolation;
    const Type *block = without_array(variable->type);
    const Field *field = block->fields;
    for (word %= block->words; word >= field->type->words; field++)
        word -= field->type->words;
    return field->interpolation;
}

static void fill_input(IrBuilder *b, const IrHole *hole, IrValue *results, const Rewrite *rewrite,
                       const Symbol *symbol)
{
    StageKind kind = rewrite->stage->kind;
    uint32_t word = hole->details[1];
    results[0] = system_input(b, symbol->variable->builtin, word);
    if (results[0])
        return;
    uint32_t place =
        kind == STAGE_VERTEX ? location_word(symbol, word) : (uint32_t)varying_slot(symbol, word);
    if (kind == STAGE_FRAGMENT && symbol->variable->follows_shade_model)
        slots_add(&rewrite->linker->program->follows_shade_model, place);
    emit_as(b, hole, results, HOLE_INPUT, place,
            kind == STAGE_FRAGMENT ? interpolation_at(symbol->variable, word) : 0, 0);
}

static uint32_t output_place(StageKind kind, const Symbol *symbol, uint32_t word)
{
    if (kind != STAGE_FRAGMENT)
        return (uint32_t)varying_slot(symbol, word);
    if (symbol->variable->builtin)
        return symbol->variable->builtin == BUILTIN_FRAG_DEPTH ? RESULT_DEPTH : RESULT_COLOUR + word;
    return (symbol->index ? RESULT_SECOND_COLOUR : RESULT_COLOUR) + location_word(symbol, word);
}

static IrValue depth_range(IrBuilder *b, uint32_t word)
{
    IrValue near = system_value(b, SYSTEM_DEPTH_NEAR, IR_FLOAT),
            far = system_value(b, SYSTEM_DEPTH_FAR, IR_FLOAT);
    IrValue fields[] = {near, far, ir_fsub(b, far, near)};
    return fields[word];
}

static void fill_uniform(IrBuilder *b, const IrHole *hole, IrValue *results, const Symbol *symbol)
{
    if (symbol->variable->builtin == BUILTIN_DEPTH_RANGE) {
        results[0] = depth_range(b, hole->details[1]);
        return;
    }
    IrHole in_bytes = *hole;
    if (hole->operand_count && hole->operands[0])
        in_bytes.operands[0] = ir_shl(b, hole->operands[0], ir_int(b, 2));
    uint32_t word = symbol->uniform->first + hole->details[1];
    if (symbol->variable->builtin)
        emit_as(b, &in_bytes, results, HOLE_LEGACY_UNIFORM, word, symbol->uniform->first + hole->details[2],
                0);
    else
        emit_as(b, &in_bytes, results, HOLE_UNIFORM, 4 * word, 0, 0);
}

/* The program's index of the texture that a sampler reads. */
static uint32_t texture_index(Rewrite *rewrite, const Symbol *symbol, uint32_t word)
{
    LinkedProgram *program = rewrite->linker->program;
    LinkedSampler sampler = {type_at_word(symbol->variable->type, word), symbol->uniform->first + word};
    uint32_t index = 0;
    while (index < program->sampler_count && program->samplers[index].word != sampler.word)
        index++;
    if (index < program->sampler_count && rewrite->reads_texture[index])
        return index;

    if (++rewrite->texture_count > MAX_STAGE_TEXTURES)
        linker_fail(rewrite->linker, "the %s shader reads more than %d samplers",
                    link_stage_name(rewrite->stage->kind), MAX_STAGE_TEXTURES);
    if (index == program->sampler_count)
        program->samplers[program->sampler_count++] = sampler;
    rewrite->reads_texture[index] = true;
    return index;
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    if (hole->kind < HOLE_KIND_COUNT) {
        ir_hole(b, hole, results);
        return;
    }
    Rewrite *rewrite = user;
    StageKind kind = rewrite->stage->kind;
    const uint32_t *details = hole->details;
    const Symbol *symbol = &rewrite->stage->symbols.items[details[0]];
    switch ((ModuleHoleKind)hole->kind) {
    case MODULE_INPUT:
        fill_input(b, hole, results, rewrite, symbol);
        break;
    case MODULE_OUTPUT:
        emit_as(b, hole, results, HOLE_OUTPUT, output_place(kind, symbol, details[1]), 0, 0);
        break;
    case MODULE_UNIFORM:
        fill_uniform(b, hole, results, symbol);
        break;
    case MODULE_BLOCK:
        emit_as(b, hole, results, HOLE_BLOCK, details[1], symbol->uniform->first + details[2], 0);
        break;
    case MODULE_TEXTURE: {
        uint32_t index = texture_index(rewrite, symbol, details[1]);
        emit_as(b, hole, results, HOLE_TEXTURE, index, details[2],
                rewrite->linker->program->samplers[index].type->target);
        break;
    }
    }
}

/* What is read but never written is zero, so that a stage writes every slot that is read after it. */
static void write_missing_outputs(IrBuilder *b, const LinkerStage *stage)
{
    IrHole zero = {.kind = HOLE_OUTPUT, .has_effect = true, .operand_count = 1, .operands = {ir_float(b, 0)}};
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++) {
        zero.details[0] = slot;
        if (slots_have(&stage->wanted, slot) && !slots_have(&stage->written, slot))
            ir_hole(b, &zero, NULL);
    }
}

IrFunction *rewrite_finish(Linker *linker, IrBuilder *b, const IrFunction *body, IrFillHole *fill, void *user)
{
    ir_inline(b, body, fill, user);
    IrFunction *function = ir_finish(b);
    arena_reset(&linker->ir_arena);
    if (!function)
        linker_out_of_memory(linker);
    return function;
}

Stage *rewrite_stage(Linker *linker, const LinkerStage *stage)
{
    StageLayout layout = stage->module->layout;
    ARRAY_EACH (symbol, stage->symbols)
        layout.broadcasts_colour |= symbol->live && symbol->variable->builtin == BUILTIN_FRAG_COLOR;

    IrBuilder *b = ir_begin(&linker->ir_arena);
    write_missing_outputs(b, stage);
    IrFunction *body = rewrite_finish(linker, b, stage->module->body, fill_hole, &(Rewrite){linker, stage});
    Stage *result = stage_create(stage->kind, &layout, body);
    if (!result)
        linker_out_of_memory(linker);
    return result;
}
