/* Turns the holes of a module, which name variables, into those of a stage, which name places. */
#include "shader/linker.h"

typedef struct Rewrite {
    Linker *linker;
    const LinkerStage *stage;
    bool uses_texture[MAX_PROGRAM_TEXTURES];
    unsigned sampler_count, image_count;
} Rewrite;

/* The built-in inputs that no stage writes. */
static const struct {
    Builtin builtin;
    SystemValue value;
    IrType type;
} system_inputs[] = {
    {BUILTIN_VERTEX_ID, SYSTEM_VERTEX_ID, IR_INT},
    {BUILTIN_INSTANCE_ID, SYSTEM_INSTANCE_ID, IR_INT},
    {BUILTIN_BASE_VERTEX, SYSTEM_BASE_VERTEX, IR_INT},
    {BUILTIN_BASE_INSTANCE, SYSTEM_BASE_INSTANCE, IR_INT},
    {BUILTIN_DRAW_ID, SYSTEM_DRAW_ID, IR_INT},
    {BUILTIN_PRIMITIVE_ID, SYSTEM_PRIMITIVE_ID, IR_INT},
    {BUILTIN_INVOCATION_ID, SYSTEM_INVOCATION_ID, IR_INT},
    {BUILTIN_PATCH_VERTICES, SYSTEM_PATCH_VERTICES, IR_INT},
    {BUILTIN_TESS_COORD, SYSTEM_TESS_COORD, IR_FLOAT},
    {BUILTIN_FRAG_COORD, SYSTEM_FRAG_COORD, IR_FLOAT},
    {BUILTIN_FRONT_FACING, SYSTEM_FRONT_FACING, IR_BOOL},
    {BUILTIN_POINT_COORD, SYSTEM_POINT_COORD, IR_FLOAT},
    {BUILTIN_SAMPLE_ID, SYSTEM_SAMPLE_ID, IR_INT},
    {BUILTIN_SAMPLE_POSITION, SYSTEM_SAMPLE_POSITION, IR_FLOAT},
    {BUILTIN_SAMPLE_MASK, SYSTEM_SAMPLE_MASK, IR_INT},
    {BUILTIN_HELPER_INVOCATION, SYSTEM_HELPER, IR_BOOL},
    {BUILTIN_NUM_WORK_GROUPS, SYSTEM_GROUP_COUNT, IR_INT},
    {BUILTIN_WORK_GROUP_ID, SYSTEM_GROUP_ID, IR_INT},
    {BUILTIN_LOCAL_INVOCATION_ID, SYSTEM_LOCAL_ID, IR_INT},
    {BUILTIN_LOCAL_INVOCATION_INDEX, SYSTEM_LOCAL_INDEX, IR_INT},
};

/* Emits a hole with the operands and results of `original`, and the kind and details that follow. */
#define EMIT_AS(b, original, results, ...) \
    emit_as(b, original, results, (uint32_t[1 + IR_HOLE_DETAILS]){__VA_ARGS__})

static void emit_as(IrBuilder *b, const IrHole *original, IrValue *results, const uint32_t *meaning)
{
    IrHole hole = *original;
    hole.kind = meaning[0];
    memcpy(hole.details, meaning + 1, sizeof hole.details);
    ir_hole(b, &hole, results);
}

static IrValue system_value(IrBuilder *b, uint32_t value, IrType type)
{
    IrValue result = 0;
    ir_hole(b, &(IrHole){.kind = HOLE_SYSTEM, .details = {value}, .result_count = 1, .result_type = type},
            &result);
    return type == IR_BOOL ? ir_select(b, result, ir_int(b, 1), ir_int(b, 0)) : result;
}

/* 0 for an input that comes from an attribute or another stage. */
static IrValue system_input(IrBuilder *b, const StageLayout *layout, Builtin builtin, uint32_t word)
{
    if (builtin == BUILTIN_GLOBAL_INVOCATION_ID) {
        IrValue group = system_value(b, SYSTEM_GROUP_ID + word, IR_INT);
        IrValue first = ir_mul(b, group, ir_int(b, layout->local_size[word]));
        return ir_add(b, first, system_value(b, SYSTEM_LOCAL_ID + word, IR_INT));
    }
    for (size_t i = 0; builtin && i < COUNT(system_inputs); i++)
        if (system_inputs[i].builtin == builtin)
            return system_value(b, system_inputs[i].value + word, system_inputs[i].type);
    return 0;
}

static void fill_fragment_input(IrBuilder *b, const IrHole *hole, IrValue *results, LinkedProgram *program,
                                const Symbol *symbol)
{
    uint32_t slot = (uint32_t)slots_find(symbol, hole->details[1]);
    Interpolation interpolation = varying_interpolation(symbol->variable, hole->details[1]);
    if (symbol->variable->follows_shade_model)
        slots_add(&program->follows_shade_model, slot);
    if (hole->kind == MODULE_INPUT_AT && !(interpolation & INTERPOLATE_FLAT))
        EMIT_AS(b, hole, results, HOLE_INPUT_AT, slot, interpolation);
    else
        EMIT_AS(b, (&(IrHole){.result_count = 1, .result_type = hole->result_type}), results, HOLE_INPUT,
                slot, interpolation);
}

/* A read or a write of a varying, which is of the first kind unless it is for a whole patch. */
static void fill_varying(IrBuilder *b, const IrHole *hole, IrValue *results, const Symbol *symbol,
                         HoleKind of_vertex, HoleKind of_patch)
{
    uint32_t slot = (uint32_t)slots_find(symbol, hole->details[1]);
    if (slot < SLOT_PATCH)
        EMIT_AS(b, hole, results, of_vertex, slot);
    else
        EMIT_AS(b, hole, results, of_patch, slot - SLOT_PATCH);
}

static void fill_input(IrBuilder *b, const IrHole *hole, IrValue *results, const Rewrite *rewrite,
                       const Symbol *symbol)
{
    const LinkerStage *stage = rewrite->stage;
    uint32_t word = hole->details[1];
    results[0] = system_input(b, &stage->module->layout, symbol->variable->builtin, word);
    if (results[0])
        return;
    if (stage->kind == STAGE_VERTEX)
        EMIT_AS(b, hole, results, HOLE_INPUT,
                symbol->places ? symbol->places[word] : 4 * (uint32_t)symbol->variable->location + word);
    else if (stage->kind == STAGE_FRAGMENT)
        fill_fragment_input(b, hole, results, rewrite->linker->program, symbol);
    else
        fill_varying(b, hole, results, symbol, HOLE_INPUT, HOLE_READ_PATCH);
}

static uint32_t fragment_result(const Symbol *symbol, uint32_t word)
{
    switch (symbol->variable->builtin) {
    case BUILTIN_NONE:
        return (uint32_t)(symbol->index ? RESULT_SECOND_COLOUR : RESULT_COLOUR) + symbol->places[word];
    case BUILTIN_FRAG_DEPTH:
        return RESULT_DEPTH;
    case BUILTIN_SAMPLE_MASK:
        return RESULT_SAMPLE_MASK;
    default:
        return (symbol->variable->index > 0 ? RESULT_SECOND_COLOUR : RESULT_COLOUR) + word;
    }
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
    IrHole in_bytes = *hole;
    if (hole->operand_count && hole->operands[0])
        in_bytes.operands[0] = ir_shl(b, hole->operands[0], ir_int(b, 2));
    uint32_t first = symbol->uniform->first, word = first + hole->details[1];
    switch (symbol->variable->builtin) {
    case BUILTIN_DEPTH_RANGE:
        results[0] = depth_range(b, hole->details[1]);
        break;
    case BUILTIN_NUM_SAMPLES:
        results[0] = system_value(b, SYSTEM_SAMPLES, IR_INT);
        break;
    case BUILTIN_LEGACY_UNIFORM:
        EMIT_AS(b, &in_bytes, results, HOLE_LEGACY_UNIFORM, word, first + hole->details[2]);
        break;
    default:
        EMIT_AS(b, &in_bytes, results, HOLE_UNIFORM, 4 * word);
    }
}

static void fill_buffer(IrBuilder *b, const IrHole *hole, IrValue *results, LinkedProgram *program,
                        const Uniform *uniform, HoleKind kind)
{
    const ShaderVariable *variable = &uniform->variable;
    uint32_t word = program->uniform_words + uniform->first + hole->details[2], index = 0;
    while (index < program->buffer_count && program->buffers[index].word != word)
        index++;
    LinkedBuffer *buffer = &program->buffers[index];
    program->buffer_count += index == program->buffer_count;
    buffer->word = word;
    buffer->is_written |= kind == HOLE_STORE || kind == HOLE_ATOMIC;
    buffer->interface = variable->is_block ? INTERFACE_UNIFORM_BLOCK : INTERFACE_COUNTER_BUFFER;
    if (variable->mode == VARIABLE_BUFFER)
        buffer->interface = INTERFACE_STORAGE_BLOCK;
    EMIT_AS(b, hole, results, kind, (variable->is_block ? 0 : variable->offset) + hole->details[1], index,
            hole->details[3]);
}

/* The program's index of a sampler or an image. */
static uint32_t texture_index(Rewrite *rewrite, const Symbol *symbol, uint32_t word)
{
    LinkedProgram *program = rewrite->linker->program;
    LinkedTexture texture = {type_at_word(symbol->variable->type, word), symbol->uniform->first + word};
    uint32_t index = 0;
    while (index < program->texture_count && program->textures[index].word != texture.word)
        index++;
    if (index < program->texture_count && rewrite->uses_texture[index])
        return index;

    bool is_image = texture.type->base == TYPE_IMAGE;
    unsigned *count = is_image ? &rewrite->image_count : &rewrite->sampler_count;
    unsigned limit = is_image ? MAX_STAGE_IMAGES : MAX_STAGE_TEXTURES;
    if (++*count > limit)
        linker_fail(rewrite->linker, "the %s shader uses more than %u %s",
                    link_stage_name(rewrite->stage->kind), limit, is_image ? "images" : "samplers");
    if (index == program->texture_count)
        program->textures[program->texture_count++] = texture;
    rewrite->uses_texture[index] = true;
    return index;
}

static void fill_texture(IrBuilder *b, const IrHole *hole, IrValue *results, Rewrite *rewrite,
                         const Symbol *symbol)
{
    uint32_t index = texture_index(rewrite, symbol, hole->details[1]), operation = hole->details[2];
    LinkedTexture *texture = &rewrite->linker->program->textures[index];
    bool is_image = hole->kind == MODULE_IMAGE;
    texture->is_written |= is_image && (operation == IMAGE_STORE || operation == IMAGE_ATOMIC);
    EMIT_AS(b, hole, results, is_image ? HOLE_IMAGE : HOLE_TEXTURE, index, operation, texture->type->target,
            hole->details[3]);
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    static const HoleKind of_buffers[] = {HOLE_BLOCK, HOLE_BUFFER_SIZE, HOLE_LOAD, HOLE_STORE, HOLE_ATOMIC};
    if (hole->kind < HOLE_KIND_COUNT) {
        ir_hole(b, hole, results);
        return;
    }
    Rewrite *rewrite = user;
    const Symbol *symbol = &rewrite->stage->symbols.items[hole->details[0]];
    switch ((ModuleHoleKind)hole->kind) {
    case MODULE_INPUT:
    case MODULE_INPUT_AT:
        fill_input(b, hole, results, rewrite, symbol);
        break;
    case MODULE_OUTPUT:
        if (rewrite->stage->kind == STAGE_FRAGMENT)
            EMIT_AS(b, hole, results, HOLE_OUTPUT, fragment_result(symbol, hole->details[1]));
        else
            fill_varying(b, hole, results, symbol, HOLE_OUTPUT, HOLE_WRITE_PATCH);
        break;
    case MODULE_READ_OUTPUT:
        fill_varying(b, hole, results, symbol, HOLE_READ_OUTPUT, HOLE_READ_PATCH);
        break;
    case MODULE_UNIFORM:
        fill_uniform(b, hole, results, symbol);
        break;
    case MODULE_BLOCK:
    case MODULE_BUFFER_SIZE:
    case MODULE_LOAD:
    case MODULE_STORE:
    case MODULE_ATOMIC:
        fill_buffer(b, hole, results, rewrite->linker->program, symbol->uniform,
                    of_buffers[hole->kind - MODULE_BLOCK]);
        break;
    case MODULE_TEXTURE:
    case MODULE_IMAGE:
        fill_texture(b, hole, results, rewrite, symbol);
        break;
    }
}

void rewrite_write_zero(IrBuilder *b, unsigned slot)
{
    IrHole zero = {.has_effect = true, .operand_count = 1, .operands = {ir_float(b, 0)}};
    if (slot < SLOT_PATCH)
        EMIT_AS(b, &zero, NULL, HOLE_OUTPUT, slot);
    else
        EMIT_AS(b, &zero, NULL, HOLE_WRITE_PATCH, slot - SLOT_PATCH);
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

void rewrite_install(Linker *linker, StageKind kind, const StageLayout *layout, IrFunction *body)
{
    linker->program->stages[kind] = stage_create(kind, layout, body);
    if (!linker->program->stages[kind])
        linker_out_of_memory(linker);
}

static bool asks_for_samples(const ShaderVariable *input)
{
    const Type *block = type_innermost(input->type);
    unsigned interpolation = input->interpolation;
    for (uint32_t i = 0; input->is_block && i < block->length; i++)
        interpolation |= block->fields[i].interpolation;
    return interpolation & INTERPOLATE_SAMPLE || input->builtin == BUILTIN_SAMPLE_ID ||
           input->builtin == BUILTIN_SAMPLE_POSITION;
}

static StageLayout layout_of(const LinkerStage *stage)
{
    StageLayout layout = stage->module->layout;
    ARRAY_EACH (symbol, stage->symbols) {
        const ShaderVariable *variable = symbol->variable;
        layout.broadcasts_colour |= symbol->live && variable->builtin == BUILTIN_FRAG_COLOR;
        layout.shades_samples |= stage->kind == STAGE_FRAGMENT && variable->mode == VARIABLE_INPUT &&
                                 variable->statically_used && asks_for_samples(variable);
    }
    return layout;
}

void rewrite_stage(Linker *linker, const LinkerStage *stage)
{
    /* What is read but never written is zero, so that a stage writes every slot that is read after it. */
    IrBuilder *b = ir_begin(&linker->ir_arena);
    for (unsigned slot = 0; slot < ALL_SLOTS; slot++)
        if (stage->wanted[slot] && !stage->written[slot])
            rewrite_write_zero(b, slot);

    StageLayout layout = layout_of(stage);
    IrFunction *body = rewrite_finish(linker, b, stage->module->body, fill_hole, &(Rewrite){linker, stage});
    rewrite_install(linker, stage->kind, &layout, body);
}
