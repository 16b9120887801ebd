/* The built-in functions of memory that invocations share: atomic counters, atomic updates and barriers. */
#include "builtin/tables.h"

static IrValue counter_hole(IrBuilder *b, const BuiltinCall *call, ModuleHoleKind kind, IrValue value,
                            IrValue expected)
{
    IrHole hole = {
        .kind = kind,
        .details = {call->sampler_variable, 4 * call->sampler_word, 0, call->overload->atomic},
        .has_effect = true,
        .operand_count = 3,
        .operands = {0, value, expected},
        .result_count = 1,
        .result_type = IR_INT,
    };
    IrValue before;
    ir_hole(b, &hole, &before);
    return before;
}

static void emit_read(IrBuilder *b, const BuiltinCall *call)
{
    call->result[0] = counter_hole(b, call, MODULE_LOAD, 0, 0);
}

static void emit_increment(IrBuilder *b, const BuiltinCall *call)
{
    call->result[0] = counter_hole(b, call, MODULE_ATOMIC, ir_int(b, 1), 0);
}

/* The only one that gives the new value. */
static void emit_decrement(IrBuilder *b, const BuiltinCall *call)
{
    IrValue step = ir_int(b, -1);
    call->result[0] = ir_add(b, counter_hole(b, call, MODULE_ATOMIC, step, 0), step);
}

static void emit_subtract(IrBuilder *b, const BuiltinCall *call)
{
    call->result[0] = counter_hole(b, call, MODULE_ATOMIC, ir_sub(b, ir_int(b, 0), call->arguments[1][0]), 0);
}

static void emit_update(IrBuilder *b, const BuiltinCall *call)
{
    unsigned last = call->overload->parameter_count - 1U;
    call->result[0] =
        counter_hole(b, call, MODULE_ATOMIC, call->arguments[last][0], last == 2 ? call->arguments[1][0] : 0);
}

static void emit_barrier(IrBuilder *b, const BuiltinCall *call)
{
    (void)call;
    ir_barrier(b);
}

static void emit_fence(IrBuilder *b, const BuiltinCall *call)
{
    (void)call;
    ir_fence(b);
}

/* A work group runs on one thread, where accesses keep their order anyway. */
static void emit_group_fence(IrBuilder *b, const BuiltinCall *call)
{
    (void)b;
    (void)call;
}

/* clang-format off */
#define EFFECT .shapes = SHAPES_SCALAR, .has_effect = true

#define COUNTER(name, signature, function, ...) \
    {"atomicCounter" name, signature, TYPE_UINT, .emit = (function), EFFECT, .kind = BUILTIN_OPAQUE, __VA_ARGS__}
#define COUNTER_OPERATION(name, signature, function, ATOMIC) \
    COUNTER(name, signature, function, .atomic = IR_ATOMIC_##ATOMIC, SINCE(460)), \
    COUNTER(name "ARB", signature, function, .atomic = IR_ATOMIC_##ATOMIC, SINCE_OR(NO_VERSION, ARB_shader_atomic_counter_ops))

#define ATOMIC(name, signature, BASE, OPERATION) \
    {name, signature, TYPE_##BASE, EFFECT, .kind = BUILTIN_ATOMIC, .atomic = IR_ATOMIC_##OPERATION, \
     .availability = {430, EXTENSION(ARB_shader_storage_buffer_object) | EXTENSION(ARB_compute_shader), ES(310)}}
#define ATOMICS(name, signature, SIGNED, UNSIGNED) \
    ATOMIC(name, signature, INT, SIGNED), ATOMIC(name, signature, UINT, UNSIGNED)

#define FENCE(name, function, stages) \
    {name, "v:", TYPE_UINT, .emit = (function), EFFECT, .availability = {430, EXTENSION(ARB_compute_shader), stages, ES(310)}}

const BuiltinFunction builtin_memory_functions[] = {
    COUNTER("",          "u:a", emit_read,      SINCE_OR(420, ARB_shader_atomic_counters, ES(310))),
    COUNTER("Increment", "u:a", emit_increment, SINCE_OR(420, ARB_shader_atomic_counters, ES(310)), .atomic = IR_ATOMIC_ADD),
    COUNTER("Decrement", "u:a", emit_decrement, SINCE_OR(420, ARB_shader_atomic_counters, ES(310)), .atomic = IR_ATOMIC_ADD),
    COUNTER_OPERATION("Add",      "u:au",  emit_update,   ADD),
    COUNTER_OPERATION("Subtract", "u:au",  emit_subtract, ADD),
    COUNTER_OPERATION("Min",      "u:au",  emit_update,   UMIN),
    COUNTER_OPERATION("Max",      "u:au",  emit_update,   UMAX),
    COUNTER_OPERATION("And",      "u:au",  emit_update,   AND),
    COUNTER_OPERATION("Or",       "u:au",  emit_update,   OR),
    COUNTER_OPERATION("Xor",      "u:au",  emit_update,   XOR),
    COUNTER_OPERATION("Exchange", "u:au",  emit_update,   EXCHANGE),
    COUNTER_OPERATION("CompSwap", "u:auu", emit_update,   COMPARE_EXCHANGE),

    ATOMICS("atomicAdd",      "t:tt",  ADD,              ADD),
    ATOMICS("atomicMin",      "t:tt",  IMIN,             UMIN),
    ATOMICS("atomicMax",      "t:tt",  IMAX,             UMAX),
    ATOMICS("atomicAnd",      "t:tt",  AND,              AND),
    ATOMICS("atomicOr",       "t:tt",  OR,               OR),
    ATOMICS("atomicXor",      "t:tt",  XOR,              XOR),
    ATOMICS("atomicExchange", "t:tt",  EXCHANGE,         EXCHANGE),
    ATOMICS("atomicCompSwap", "t:ttt", COMPARE_EXCHANGE, COMPARE_EXCHANGE),

    {"barrier", "v:", TYPE_UINT, .emit = emit_barrier, EFFECT, .kind = BUILTIN_BARRIER,
     .availability = {.stages = ONLY_IN(CONTROL) | ONLY_IN(COMPUTE)}},
    {"memoryBarrier", "v:", TYPE_UINT, .emit = emit_fence, EFFECT,
     .availability = {420, EXTENSION(ARB_shader_image_load_store) | EXTENSION(ARB_shader_storage_buffer_object) |
                           EXTENSION(ARB_compute_shader), ES(310)}},
    FENCE("memoryBarrierAtomicCounter", emit_fence,       0),
    FENCE("memoryBarrierBuffer",        emit_fence,       0),
    FENCE("memoryBarrierImage",         emit_fence,       0),
    FENCE("memoryBarrierShared",        emit_group_fence, ONLY_IN(COMPUTE)),
    FENCE("groupMemoryBarrier",         emit_group_fence, ONLY_IN(COMPUTE)),
    {0},
};
/* clang-format on */
