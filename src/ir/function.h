/* A finished function, as the passes and back ends see it.
 *
 * It is a flat list of instructions in SSA form, and a value is the index of the instruction that makes it.
 * Instruction 0 is nothing. Control flow is structured, and every edge is a jump whose operands become the
 * phis that follow its target:
 *
 *     if c ... jump end; else ... jump end; end; phi...
 *     block ... jump end; end; phi...
 *     jump loop; loop; phi... ... jump loop; end; phi...
 *
 * Any side may finish with a jump to the end of an enclosing block or loop instead.
 */
#pragma once

#include "base/text.h"
#include "ir/builder.h"

/* X(NAME, name): what the operands and the immediate mean. */
/* clang-format off */
#define IR_OTHER_OPCODES(X) \
    X(SELECT, select)             /* condition, if true, if false */ \
    X(NOTHING, nothing) \
    X(CONSTANT, constant)         /* `bits` */ \
    X(UNDEFINED, undefined)       /* a value that the passes may choose; zero if none does */ \
    X(ARGUMENT, argument)         /* `bits` is the index */ \
    X(TABLE, table)               /* `table` */ \
    X(LANE, lane) \
    X(ACTIVE, active)             /* true in the lanes that run here */ \
    X(BALLOT, ballot)             /* condition, in all lanes */ \
    X(QUAD_SWIZZLE, quad_swizzle) /* value; `bits` is the pattern */ \
    X(QUAD_PICK, quad_pick)       /* two ints or floats; likewise */ \
    X(LOAD, load)                 /* pointer, offset; `access` */ \
    X(LOAD_ROW, load_row)         /* likewise, and its words are results */ \
    X(STORE, store)               /* pointer, offset, mask, words...; `access` */ \
    X(DOUBLE, double)             /* a word, or two for each double; `bits` is an IrDoubleOperation */ \
    X(ATOMIC, atomic)             /* pointer, offset, value, expected; `bits` is an IrAtomic */ \
    X(FETCH_ADD, fetch_add)       /* pointer, value; uniform */ \
    X(COMPARE_EXCHANGE, compare_exchange) /* pointer, value, expected; uniform */ \
    X(FENCE, fence) \
    X(BARRIER, barrier) \
    X(FORK, fork)                 /* a bit for each item, from bit 0; gives the item's bit number */ \
    X(IN_ORDER, in_order) \
    X(JOIN, join)                 /* what lies between the fork and here runs for each item */ \
    X(RESULT, result)             /* a row, a double or a hole; `bits` says which of its results */ \
    X(ARRAY, array)               /* `bits` is the length */ \
    X(ARRAY_GET, array_get)       /* array, index */ \
    X(ARRAY_SET, array_set)       /* array, index, value */ \
    X(HOLE, hole)                 /* constants for the kind and details, operands...; `bits` results */ \
    X(IF, if)                     /* condition; `link` is the end, and `other` the else */ \
    X(ELSE, else)                 /* `link` is the end */ \
    X(BLOCK, block)               /* likewise */ \
    X(LOOP, loop)                 /* likewise */ \
    X(END, end)                   /* `link` is the if, block or loop; `other` counts the jumps here */ \
    X(JUMP, jump)                 /* a value for each phi; `link` is an end or a loop */ \
    X(PHI, phi)
/* clang-format on */

/* Opcodes continue where IrOperation stops. */
enum { IR_LAST_OPERATION = IR_OPERATION_COUNT - 1, IR_OTHER_OPCODES(IR_ENUMERATE) IR_OPCODE_COUNT };

enum { IR_ADDRESS_POINTER, IR_ADDRESS_OFFSET, IR_STORE_MASK, IR_STORE_WORDS };
enum { IR_SCRATCH_ARGUMENT = 2 };
enum { IR_STRIP_ITEMS = 16 }; /* those that take turns */
enum { IR_HOLE_HEADER = 1 + IR_HOLE_DETAILS, IR_MAX_OPERANDS = IR_HOLE_HEADER + IR_HOLE_OPERANDS };

typedef enum IrFlag {
    IR_ORDERED = 1 << 0, /* neither shared nor moved */
    IR_EFFECT = 1 << 1,  /* kept though nothing uses it */
    /* From ir_find_varying. On an if, block or loop: lanes that enter together may not end together. */
    IR_VARYING = 1 << 2,
} IrFlag;

/* Lane i touches `bytes` at pointer + offset + displacement + i * stride. With `per_quad` or `per_block`,
 * the i that is multiplied counts from the start of its quad or block. */
typedef struct IrAccess {
    int32_t displacement;
    uint16_t stride;
    uint8_t bytes;
    bool per_quad : 1, per_block : 1;
    bool may_rewrite : 1; /* inactive lanes' words */
} IrAccess;

static inline unsigned ir_step_of_lane(IrAccess access, unsigned lane)
{
    return access.per_block ? lane % IR_LANES : access.per_quad ? lane % 4 : lane;
}

typedef struct IrInstruction {
    uint8_t opcode, type, flags;
    uint32_t operand_count;
    union {
        uint64_t immediate;
        uint32_t bits;
        const void *table;
        IrAccess access;
        struct {
            uint32_t link, other;
        };
    };
    IrValue *operands;
} IrInstruction;

typedef uint32_t IrRow[IR_MAX_LANES];

/* What the scratch memory of a function with routines begins with. It is a routine's second argument. */
typedef struct IrCall {
    _Alignas(sizeof(IrRow)) IrRow operands[IR_HOLE_OPERANDS];
    IrRow results[IR_HOLE_RESULTS];
    uint32_t routine; /* for the barrier where the function has stopped; IR_NO_ROUTINE if that is no call */
    const void *argument;
} IrCall;

#define IR_NO_ROUTINE UINT32_MAX

struct IrFunction {
    IrInstruction *instructions;
    uint32_t count;
    unsigned lanes;
    bool has_routines;
    uint32_t array_bytes; /* what a lowered function uses at the start of its scratch memory */
};

typedef struct IrSignature {
    const char *name;
    uint8_t result, operands[3]; /* IrType; these and the count are for an IrOperation only */
    uint8_t operand_count;
} IrSignature;

extern const IrSignature ir_signatures[IR_OPCODE_COUNT];

/* A copy on the heap, for ir_function_free, or NULL. */
IrFunction *ir_function_copy(const IrFunction *function);
size_t ir_function_size(const IrFunction *function);

/* The hole at an instruction, with operands that are values of `function`. */
IrHole ir_hole_at(const IrFunction *function, IrValue at);

/* Appends one line, without its end, or the whole function. */
void ir_print_instruction(Text *text, const IrFunction *function, IrValue at);
void ir_print(Text *text, const IrFunction *function);

/* NULL, or the first broken rule and its place. */
const char *ir_validate(Arena *arena, const IrFunction *function, IrValue *at);

static inline bool ir_opens(const IrInstruction *instruction)
{
    return instruction->opcode == IR_IF || instruction->opcode == IR_BLOCK || instruction->opcode == IR_LOOP;
}

static inline bool ir_is_varying(const IrFunction *function, IrValue value)
{
    return function->instructions[value].flags & IR_VARYING;
}

/* The number of phis that follow an end or a loop. */
static inline uint32_t ir_phi_count(const IrFunction *function, IrValue target)
{
    IrValue next = target + 1;
    while (next < function->count && function->instructions[next].opcode == IR_PHI)
        next++;
    return next - target - 1;
}
