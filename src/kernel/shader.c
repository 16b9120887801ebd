#include "kernel/shader.h"

#include "base/settings.h"
#include "ir/budget.h"
#include "kernel/image.h"

/* A word of a buffer. Its address is the buffer's start in the lanes where it is outside. */
typedef struct Word {
    IrAddress address;
    IrValue is_inside;
} Word;

static IrAddress view_of(IrBuilder *b, const IrHole *hole)
{
    if (hole->kind == HOLE_UNIFORM)
        return CONSTANT_AT(ir_argument(b, 0), DrawData, uniforms);
    return address_plus((IrAddress){DRAW_POINTER(b, blocks), .constant = true},
                        hole->details[1] * sizeof(BlockView));
}

static Word find_word(IrBuilder *b, const Invocation *invocation, const IrHole *hole)
{
    bool is_shared = hole->has_effect && hole->details[1] == SHARED_BUFFER;
    IrValue data = invocation->shared, limit = ir_int(b, invocation->stage->layout.shared_bytes);
    if (!is_shared) {
        data = ir_load(b, IR_POINTER, address_plus(view_of(b, hole), offsetof(BlockView, data)));
        limit = ir_load(b, IR_INT, address_plus(view_of(b, hole), offsetof(BlockView, limit)));
    }
    Word word = {{data, ir_int(b, hole->details[0]), .constant = !hole->has_effect}, ir_bool(b, true)};
    if (hole->operands[0])
        word.address.offset = ir_add(b, hole->operands[0], word.address.offset);
    if (hole->operands[0] || hole->kind != HOLE_UNIFORM) { /* the linker placed the others inside */
        word.is_inside = ir_ult(b, word.address.offset, limit);
        word.address.offset = ir_and(b, word.address.offset, ir_mask(b, word.is_inside));
    }
    return word;
}

static IrValue read_word(IrBuilder *b, const Invocation *invocation, const IrHole *hole)
{
    Word word = find_word(b, invocation, hole);
    return ir_and(b, ir_load(b, IR_INT, word.address), ir_mask(b, word.is_inside));
}

/* Where nothing is written, an atomic operation seems to succeed, so that a loop that retries it ends. */
static IrValue write_word(IrBuilder *b, const Invocation *invocation, const IrHole *hole)
{
    Word word = find_word(b, invocation, hole);
    IrValue value = reinterpret(b, IR_INT, hole->operands[1]), expected = hole->operands[2];
    IrVariable result = ir_variable(b, IR_INT);
    ir_set(b, result, expected ? expected : ir_int(b, 0));
    ir_if(b, ir_logical_and(b, word.is_inside, ir_get(b, invocation->is_real)));
    if (hole->kind == HOLE_STORE)
        ir_store(b, word.address, value);
    else
        ir_set(b, result, ir_atomic(b, hole->details[2], word.address, value, expected));
    ir_end_if(b);
    return ir_get(b, result);
}

static void build_access(IrBuilder *b, const Invocation *invocation, const IrHole *hole, IrValue *results)
{
    const Stage *stage = invocation->stage;
    const uint8_t *entry = memchr(stage->textures, (int)hole->details[0], stage->texture_count);
    const SamplerKey *key = &invocation->key->samplers[entry - stage->textures];
    IrAddress descriptor = address_plus((IrAddress){DRAW_POINTER(b, textures), .constant = true},
                                        hole->details[0] * sizeof(TextureDescriptor));
    IrValue values[4];
    if (hole->kind == HOLE_IMAGE) {
        ImageAccess access = {hole->details[1],  hole->details[2], hole->details[3],
                              hole->result_type, hole->operands,   ir_get(b, invocation->is_real)};
        image_build(b, key, descriptor, &access, values);
    } else {
        TextureAccess access = {hole->details[1], hole->details[2],        hole->result_type,
                                hole->operands,   hole->result_count == 1, hole->details[3]};
        sampler_build(b, key, descriptor, &access, values);
    }
    for (unsigned i = 0; i < hole->result_count; i++)
        results[i] = values[i];
}

/* What the lookups that share a routine have in common. */
typedef struct RoutineKey {
    uint32_t details[IR_HOLE_DETAILS];
    uint8_t operand_types[IR_HOLE_OPERANDS]; /* IR_BOOL for none */
    uint32_t result_count, result_type;
} RoutineKey;

typedef struct Routine {
    RoutineKey key;
    uint32_t number;
} Routine;

static const Routine *build_routine(IrBuilder *caller, Invocation *invocation, const RoutineKey *key,
                                    IrHole hole)
{
    Routine *routine = arena_copy(ir_arena(caller), &(Routine){*key}, sizeof *routine);
    map_put(ir_arena(caller), &invocation->routines, &routine->key, sizeof *key, routine);
    IrBuilder *b = ir_begin_routine(caller, &routine->number);
    for (unsigned i = 0; i < hole.operand_count; i++)
        hole.operands[i] = hole.operands[i] ? ir_routine_operand(b, key->operand_types[i], i) : 0;
    IrValue results[IR_HOLE_RESULTS];
    build_access(b, invocation, &hole, results);
    for (unsigned i = 0; i < hole.result_count; i++)
        ir_routine_give(b, i, results[i]);
    return routine;
}

static void call_lookup(IrBuilder *b, Invocation *invocation, const IrHole *hole, IrValue *results)
{
    RoutineKey key = {.result_count = hole->result_count, .result_type = hole->result_type};
    memcpy(key.details, hole->details, sizeof key.details);
    for (unsigned i = 0; i < hole->operand_count; i++)
        key.operand_types[i] = hole->operands[i] ? ir_type(b, hole->operands[i]) : IR_BOOL;
    const Routine *routine = map_get(&invocation->routines, &key, sizeof key);
    IrHole call = *hole;
    call.kind = (routine ? routine : build_routine(b, invocation, &key, *hole))->number;
    ir_hole(b, &call, results);
}

/* A filtered lookup is hundreds of instructions, so in a stage with very many they are calls. */
static void access_texture(IrBuilder *b, Invocation *invocation, const IrHole *hole, IrValue *results)
{
    enum { MOST_INLINED_LOOKUPS = 256 };
    if (hole->kind == HOLE_TEXTURE && texture_operation_filters(hole->details[1]) &&
        invocation->stage->filtered_lookups > MOST_INLINED_LOOKUPS)
        call_lookup(b, invocation, hole, results);
    else
        build_access(b, invocation, hole, results);
}

static void write_output(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    Output *output = &invocation->outputs[hole->details[0]];
    output->is_float = ir_type(b, hole->operands[0]) == IR_FLOAT;
    ir_set(b, output->variables[output->is_float], hole->operands[0]);
}

static IrValue read_system_value(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    switch (hole->details[0]) {
    case SYSTEM_BASE_VERTEX:
        return DRAW_CONSTANT(b, base_vertex);
    case SYSTEM_BASE_INSTANCE:
        return DRAW_CONSTANT(b, base_instance);
    case SYSTEM_DRAW_ID:
        return DRAW_CONSTANT(b, draw_id);
    case SYSTEM_DEPTH_NEAR:
        return RASTER_CONSTANT(b, IR_FLOAT, depth_near);
    case SYSTEM_DEPTH_FAR:
        return RASTER_CONSTANT(b, IR_FLOAT, depth_far);
    case SYSTEM_SAMPLES:
        return RASTER_CONSTANT(b, IR_INT, samples);
    default:
        return invocation->fill(b, invocation, hole);
    }
}

static IrValue fill_scalar(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    switch (hole->kind) {
    case HOLE_UNIFORM:
    case HOLE_BLOCK:
    case HOLE_LOAD:
        return read_word(b, invocation, hole);
    case HOLE_STORE:
    case HOLE_ATOMIC:
        return write_word(b, invocation, hole);
    case HOLE_BUFFER_SIZE:
        return ir_load(b, IR_INT, address_plus(view_of(b, hole), offsetof(BlockView, size)));
    case HOLE_SYSTEM:
        return read_system_value(b, invocation, hole);
    default:
        return invocation->fill(b, invocation, hole);
    }
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    Invocation *invocation = user;
    if (hole->kind == HOLE_TEXTURE || hole->kind == HOLE_IMAGE)
        access_texture(b, invocation, hole, results);
    else if (hole->kind == HOLE_OUTPUT && invocation->stage->kind != STAGE_CONTROL)
        write_output(b, invocation, hole);
    else if (hole->result_count)
        results[0] = reinterpret(b, hole->result_type, fill_scalar(b, invocation, hole));
    else
        fill_scalar(b, invocation, hole);
}

static IrValue in_quad_with(IrBuilder *b, IrValue condition)
{
    IrValue bits = ir_mask(b, condition);
    bits = ir_or(b, bits, ir_quad_swizzle(b, bits, IR_QUAD(1, 0, 3, 2)));
    return is_not_zero(b, ir_or(b, bits, ir_quad_swizzle(b, bits, IR_QUAD(2, 3, 0, 1))));
}

/* Lanes that only fill out a vector stay out of a shader that might not end. Whether a draw is abandoned then
 * depends on its invocations alone, and not on how they are packed. */
static void inline_body(IrBuilder *b, Invocation *invocation, IrValue is_real)
{
    const Stage *stage = invocation->stage;
    uint32_t amount = settings()->loop_budget;
    const uint32_t *prices = amount ? ir_price_loops(ir_arena(b), stage->body, amount) : NULL;
    if (!prices) {
        ir_inline(b, stage->body, fill_hole, invocation);
        return;
    }
    IrBudget budget = {amount, prices, {DRAW_POINTER(b, is_abandoned)}};
    ir_if(b, stage->uses_quads && stage->kind == STAGE_FRAGMENT ? in_quad_with(b, is_real) : is_real);
    ir_inline_on_budget(b, stage->body, fill_hole, invocation, &budget);
    ir_end_if(b);
}

void shader_inline(IrBuilder *b, Invocation *invocation, IrValue is_real)
{
    invocation->is_real = ir_variable(b, IR_BOOL);
    ir_set(b, invocation->is_real, is_real);
    /* Outputs start at zero in every invocation, not at what the lane's last one left. */
    const Stage *stage = invocation->stage;
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++) {
        for (unsigned is_float = 0; is_float < 2 && slots_have(&stage->outputs, slot); is_float++) {
            IrType type = is_float ? IR_FLOAT : IR_INT;
            invocation->outputs[slot].variables[is_float] = ir_variable(b, type);
            ir_set(b, invocation->outputs[slot].variables[is_float], ir_constant(b, type, 0));
        }
    }
    inline_body(b, invocation, is_real);
}

IrValue shader_output(IrBuilder *b, const Invocation *invocation, unsigned slot)
{
    const Output *output = &invocation->outputs[slot];
    return output->variables[0].index ? ir_get(b, output->variables[output->is_float]) : ir_int(b, 0);
}
