/* Atomic operations, barriers, and a geometry shader's vertices. */
#include "spirv/translator.h"

typedef struct AtomicRule {
    SpvOp opcode;
    IrAtomic atomic;
    uint8_t value;   /* the word of the instruction that has the value, or 0 */
    int8_t constant; /* in its place */
} AtomicRule;

static const AtomicRule atomic_rules[] = {
    {SpvOpAtomicLoad, IR_ATOMIC_ADD},
    {SpvOpAtomicStore, IR_ATOMIC_EXCHANGE, 4},
    {SpvOpAtomicExchange, IR_ATOMIC_EXCHANGE, 6},
    {SpvOpAtomicCompareExchange, IR_ATOMIC_COMPARE_EXCHANGE, 7},
    {SpvOpAtomicIIncrement, IR_ATOMIC_ADD, 0, 1},
    {SpvOpAtomicIDecrement, IR_ATOMIC_ADD, 0, -1},
    {SpvOpAtomicIAdd, IR_ATOMIC_ADD, 6},
    {SpvOpAtomicISub, IR_ATOMIC_ADD, 6},
    {SpvOpAtomicSMin, IR_ATOMIC_IMIN, 6},
    {SpvOpAtomicUMin, IR_ATOMIC_UMIN, 6},
    {SpvOpAtomicSMax, IR_ATOMIC_IMAX, 6},
    {SpvOpAtomicUMax, IR_ATOMIC_UMAX, 6},
    {SpvOpAtomicAnd, IR_ATOMIC_AND, 6},
    {SpvOpAtomicOr, IR_ATOMIC_OR, 6},
    {SpvOpAtomicXor, IR_ATOMIC_XOR, 6},
};

static IrValue word_atomic(Translator *t, const Pointer *pointer, IrAtomic atomic, IrValue value,
                           IrValue expected)
{
    Storage storage = pointer->root->storage;
    const Type *type = pointer->type->type;
    SPIRV_REQUIRE(
        t,
        (storage == STORAGE_COUNTER || storage == STORAGE_SHARED || storage == STORAGE_BUFFER_BLOCK) &&
            spirv_signless(type->base) == TYPE_INT && type->words == 1,
        "an atomic operation needs an integer in memory");
    IrValue result;
    IrHole hole = {MODULE_ATOMIC, {[3] = atomic}, true, 3, 1, IR_INT, {0, value, expected}};
    spirv_access(t, pointer, hole, &result);
    return result;
}

static void run_atomic(Translator *t, const AtomicRule *rule)
{
    enum { COMPARATOR = 8 };
    IrBuilder *b = t->b;
    bool stores = rule->opcode == SpvOpAtomicStore;
    Pointer pointer = spirv_pointer(t, stores ? 1 : 3);
    if (rule->opcode == SpvOpAtomicLoad && !pointer.is_texel) {
        spirv_define_loaded(t, &pointer);
        return;
    }
    /* Only an image's floats can be exchanged. */
    bool is_float = rule->value && rule->atomic == IR_ATOMIC_EXCHANGE &&
                    spirv_data(t, rule->value)->type->type->base == TYPE_FLOAT;
    IrValue value = is_float      ? ir_as_int(b, *spirv_components(t, rule->value, TYPE_FLOAT, 1))
                    : rule->value ? *spirv_components(t, rule->value, TYPE_INT, 1)
                                  : ir_int(b, rule->constant);
    if (rule->opcode == SpvOpAtomicISub)
        value = ir_sub(b, ir_int(b, 0), value);
    IrValue expected =
        rule->atomic == IR_ATOMIC_COMPARE_EXCHANGE ? *spirv_components(t, COMPARATOR, TYPE_INT, 1) : 0;

    IrValue *result = spirv_new_words(t, 1);
    *result =
        (pointer.is_texel ? spirv_texel_atomic : word_atomic)(t, &pointer, rule->atomic, value, expected);
    if (is_float)
        *result = ir_as_float(b, *result);
    if (!stores)
        spirv_define(t, result, 1);
}

/* One thread runs a whole work group, so only a wider scope needs a fence. */
static void fence(Translator *t, uint32_t index)
{
    enum {
        OTHER_THREADS = SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsCrossWorkgroupMemoryMask |
                        SpvMemorySemanticsAtomicCounterMemoryMask | SpvMemorySemanticsImageMemoryMask
    };
    if (spirv_constant(t, index) <= SpvScopeDevice && spirv_constant(t, index + 1) & OTHER_THREADS)
        ir_fence(t->b);
}

static void memory_barrier(Translator *t)
{
    fence(t, 1);
}

static void control_barrier(Translator *t)
{
    fence(t, 2);
    SPIRV_REQUIRE(t, t->module->kind == STAGE_CONTROL || t->module->kind == STAGE_COMPUTE,
                  "this stage has no barriers");
    if (spirv_constant(t, 1) <= SpvScopeWorkgroup)
        ir_barrier(t->b);
}

static void emit_to_stream(Translator *t)
{
    SpvOp opcode = spirv_opcode(t->instruction);
    bool emits_vertex = opcode == SpvOpEmitVertex || opcode == SpvOpEmitStreamVertex;
    uint32_t stream = opcode >= SpvOpEmitStreamVertex ? spirv_constant(t, 1) : 0;
    SPIRV_REQUIRE(t, t->module->kind == STAGE_GEOMETRY, "only a geometry shader has streams");
    SPIRV_REQUIRE(t,
                  stream < MAX_STREAMS && (!stream || t->module->layout.output_topology == TOPOLOGY_POINTS),
                  "the stream %u does not exist, or the output is not points", stream);
    if (emits_vertex)
        spirv_write_outputs(t);
    ir_hole(t->b, &(IrHole){emits_vertex ? HOLE_EMIT_VERTEX : HOLE_END_PRIMITIVE, {stream}, true}, NULL);
}

bool spirv_run_effect(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpControlBarrier, control_barrier},  {SpvOpMemoryBarrier, memory_barrier},
        {SpvOpEmitVertex, emit_to_stream},       {SpvOpEndPrimitive, emit_to_stream},
        {SpvOpEmitStreamVertex, emit_to_stream}, {SpvOpEndStreamPrimitive, emit_to_stream},
    };
    for (size_t i = 0; i < COUNT(atomic_rules); i++) {
        if (atomic_rules[i].opcode == spirv_opcode(t->instruction)) {
            run_atomic(t, &atomic_rules[i]);
            return true;
        }
    }
    return spirv_run_rule(t, rules, COUNT(rules));
}
