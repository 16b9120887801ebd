/* Builds a function in the IR.
 *
 * Code is written for one lane and runs on IR_LANES of them, or twice that. The compiler works out which
 * values are the same in all lanes, keeps branches on those as branches, turns the others into masks, and
 * moves what a loop does not change out of it. Constants fold and equal expressions are shared as they are
 * emitted.
 *
 * A value may be used after its definition, until the end of the `if` side or loop that holds it, or
 * of the block if an ir_leave to that block came before it.
 * Constants may be used anywhere. Variables carry values further.
 */
#pragma once

#include "base/arena.h"
#include "ir/operations.h"

/* A function has one block of IR_LANES lanes, unless ir_set_lanes gives it two. */
enum { IR_LANES = 8, IR_MAX_LANES = 2 * IR_LANES };

/* A pointer is always the same in all lanes. */
typedef enum IrType { IR_BOOL, IR_INT, IR_FLOAT, IR_POINTER } IrType;

typedef struct IrBuilder IrBuilder;
typedef struct IrFunction IrFunction;

/* In each of these, 0 means none. */
typedef uint32_t IrValue;
typedef struct IrVariable {
    uint32_t index;
} IrVariable;
typedef struct IrArray {
    uint32_t index;
} IrArray;

#define IR_ENUMERATE(NAME, ...) IR_##NAME,
typedef enum IrOperation {
    IR_UNARY_OPERATIONS(IR_ENUMERATE) IR_BINARY_OPERATIONS(IR_ENUMERATE) IR_TERNARY_OPERATIONS(IR_ENUMERATE)
        IR_OPERATION_COUNT
} IrOperation;

/* ---- Functions ---- */

/* The builder lives in `arena`, whose `escape` must be set: no call below reports failure. */
IrBuilder *ir_begin(Arena *arena);
/* Comes before anything is built, in a kernel. A function that is inlined has its kernel's lanes. */
void ir_set_lanes(IrBuilder *b, unsigned lanes);
unsigned ir_lanes(const IrBuilder *b);
/* The builder's arena, for the caller's own temporaries. */
Arena *ir_arena(IrBuilder *b);
/* Removes dead code and returns a function on the heap, or NULL when memory has run out. */
IrFunction *ir_finish(IrBuilder *b);
void ir_function_free(IrFunction *function);

/* ---- Values ---- */

IrValue ir_constant(IrBuilder *b, IrType type, uint32_t bits); /* a bool is 0 or 1 */
IrValue ir_argument(IrBuilder *b, unsigned index);             /* one of a kernel's two pointers */
IrValue ir_table(IrBuilder *b, const void *table);             /* a pointer to static, constant data */
IrValue ir_operation(IrBuilder *b, IrOperation operation, IrValue x, IrValue y, IrValue z);
IrValue ir_select(IrBuilder *b, IrValue condition, IrValue if_true, IrValue if_false);

IrType ir_type(const IrBuilder *b, IrValue value);
/* True if the value has folded to a constant, whose bits then go to `bits`. */
bool ir_is_constant(const IrBuilder *b, IrValue value, uint32_t *bits);

static inline IrValue ir_int(IrBuilder *b, int64_t value)
{
    return ir_constant(b, IR_INT, (uint32_t)value);
}

static inline IrValue ir_float(IrBuilder *b, float value)
{
    return ir_constant(b, IR_FLOAT, float_bits(value));
}

static inline IrValue ir_bool(IrBuilder *b, bool value)
{
    return ir_constant(b, IR_BOOL, value);
}

#define IR_UNARY(NAME, name, ...) \
    static inline IrValue ir_##name(IrBuilder *b, IrValue x) \
    { \
        return ir_operation(b, IR_##NAME, x, 0, 0); \
    }
#define IR_BINARY(NAME, name, ...) \
    static inline IrValue ir_##name(IrBuilder *b, IrValue x, IrValue y) \
    { \
        return ir_operation(b, IR_##NAME, x, y, 0); \
    }
#define IR_TERNARY(NAME, name, ...) \
    static inline IrValue ir_##name(IrBuilder *b, IrValue x, IrValue y, IrValue z) \
    { \
        return ir_operation(b, IR_##NAME, x, y, z); \
    }
IR_UNARY_OPERATIONS(IR_UNARY)
IR_BINARY_OPERATIONS(IR_BINARY)
IR_TERNARY_OPERATIONS(IR_TERNARY)

/* ---- Across lanes ---- */

IrValue ir_lane(IrBuilder *b); /* 0 to ir_lanes - 1 */
/* A bit for each active lane where the condition holds. These three are the same in all lanes. */
IrValue ir_ballot(IrBuilder *b, IrValue condition);
IrValue ir_any(IrBuilder *b, IrValue condition);
IrValue ir_all(IrBuilder *b, IrValue condition);
/* Like ir_all, but the inactive lanes count too. It is for choosing between paths with the same result. */
IrValue ir_everywhere(IrBuilder *b, IrValue condition);

/* Four consecutive lanes form a quad: bit 0 of the lane is x, and bit 1 is y. Lane i of a quad gets the
 * value in the lane that the pattern's i-th entry names, active or not. */
#define IR_QUAD(a, b, c, d) ((a) | (b) << 2 | (c) << 4 | (d) << 6)
IrValue ir_quad_swizzle(IrBuilder *b, IrValue value, unsigned pattern);
/* Likewise, from `x` for a quad's first two lanes and from `y` for the others. No result may depend on what
 * control flow has left in an inactive lane. */
IrValue ir_quad_pick(IrBuilder *b, IrValue x, IrValue y, unsigned pattern);

/* ---- Variables and control flow ---- */

/* A variable holds zero until it is set, on every path, wherever it was made. */
IrVariable ir_variable(IrBuilder *b, IrType type);
IrValue ir_get(IrBuilder *b, IrVariable variable);
void ir_set(IrBuilder *b, IrVariable variable, IrValue value);

/* Words private to a lane, indexed at run time. They are zero at the point where the array is made. A
 * read past the end gives zero and a write there is dropped. An array that is only ever filled with
 * constants, straight after it is made, becomes one table for all lanes. */
IrArray ir_array(IrBuilder *b, uint32_t length);
IrValue ir_array_get(IrBuilder *b, IrArray array, IrType type, IrValue index);
void ir_array_set(IrBuilder *b, IrArray array, IrValue index, IrValue value);

/* On a constant condition only the side taken is kept, and variables keep their constants. */
void ir_if(IrBuilder *b, IrValue condition);
void ir_else(IrBuilder *b);
void ir_end_if(IrBuilder *b);

/* A loop repeats until every lane has left it. A block runs once, and serves for `continue`, `switch`
 * and `return`. ir_leave jumps past the end of any enclosing loop or block; what is emitted after it on
 * the same path is dropped. */
typedef struct IrLabel {
    uint32_t index;
} IrLabel;
IrLabel ir_loop(IrBuilder *b);
void ir_end_loop(IrBuilder *b);
IrLabel ir_block(IrBuilder *b);
void ir_end_block(IrBuilder *b);
void ir_leave(IrBuilder *b, IrLabel label);
uint32_t ir_exit_count(const IrBuilder *b, IrLabel label); /* the jumps past its end so far */
/* False after an ir_leave, and in the untaken side of a constant `if`. */
bool ir_is_reachable(const IrBuilder *b);

static inline void ir_leave_if(IrBuilder *b, IrValue condition, IrLabel label)
{
    ir_if(b, condition);
    ir_leave(b, label);
    ir_end_if(b);
}

/* ---- Items ----
 *
 * A loop over items that do not depend on each other. The compiler takes turns between several, so that the
 * CPU has other work while one waits for a result. It is not inside any other construct, holds no barrier,
 * and cannot be left. Each item starts with the variables as they were before the loop, and they are so after
 * it. Nor do the values and arrays that an item makes outlive it.
 */

/* Returns the item's number, from 0 to below the uniform `count`. */
IrValue ir_begin_items(IrBuilder *b, IrValue count);
/* From here to the end the items run one after another, so they may touch the same memory. Not in a
 * construct. */
void ir_order_items(IrBuilder *b);
void ir_end_items(IrBuilder *b);

/* ---- Memory ----
 *
 * Loads read in every lane, active or not, so the code that computes an address bounds it whatever its
 * inputs are. Stores write in active lanes only, in the order of the lanes. Nothing need be aligned. A NaN
 * that is stored as a float has unspecified bits: store ir_as_int of it where a user could see them.
 */

typedef struct IrAddress {
    IrValue pointer;
    IrValue offset;       /* unsigned bytes; may be 0 for none, and may differ between lanes */
    int32_t displacement; /* more bytes */
    /* The kernel does not change this memory, and it may be read as soon as the address is known. Such
     * loads are shared and leave loops; all other accesses keep their order. */
    bool constant;
    /* The offset is the same in the four lanes of each quad, which makes rows quicker to load. */
    bool per_quad;
    /* Likewise in each block of IR_LANES lanes, which makes a word as quick to load as a uniform one. For
     * ir_load_lanes and ir_store_lanes, each quad's or block's words begin at its own address. */
    bool per_block;
} IrAddress;

IrValue ir_load(IrBuilder *b, IrType type, IrAddress address); /* an int, a float or a pointer */
void ir_store(IrBuilder *b, IrAddress address, IrValue value);
/* 1 or 2 bytes, zero-extended to an int and cut from one. */
IrValue ir_load_narrow(IrBuilder *b, unsigned bytes, IrAddress address);
void ir_store_narrow(IrBuilder *b, unsigned bytes, IrAddress address, IrValue value);
/* Each lane's 2 or 4 consecutive words: one wide access a lane, and a transpose. */
void ir_load_row(IrBuilder *b, unsigned count, const IrType *types, IrAddress address, IrValue *values);
void ir_store_row(IrBuilder *b, unsigned count, IrAddress address, const IrValue *values);
/* Lane i's word is the i-th from one address. The store may read and rewrite inactive lanes' words. */
IrValue ir_load_lanes(IrBuilder *b, IrType type, IrAddress address);
void ir_store_lanes(IrBuilder *b, IrAddress address, IrValue value);

/* ---- Other threads and other vectors ---- */

typedef enum IrAtomic {
    IR_ATOMIC_ADD,
    IR_ATOMIC_IMIN,
    IR_ATOMIC_IMAX,
    IR_ATOMIC_UMIN,
    IR_ATOMIC_UMAX,
    IR_ATOMIC_AND,
    IR_ATOMIC_OR,
    IR_ATOMIC_XOR,
    IR_ATOMIC_EXCHANGE,
    IR_ATOMIC_COMPARE_EXCHANGE, /* stores only where the word equals `expected`, which is 0 for the others */
} IrAtomic;

/* Updates an int for each active lane, in the order of the lanes, and gives what it held before; 0 in the
 * other lanes. The address must be aligned, with a displacement that is not negative. */
IrValue ir_atomic(IrBuilder *b, IrAtomic atomic, IrAddress address, IrValue value, IrValue expected);
/* Other threads see the accesses before this ahead of those after it. */
void ir_fence(IrBuilder *b);
/* If any lane is active, the run stops here until code_resume. */
void ir_barrier(IrBuilder *b);

/* ---- Holes ----
 *
 * A hole is an operation whose meaning is given later, when its function is inlined into another. That is
 * how a shader reads an input or a texture without knowing the state that it will be drawn with.
 */

enum { IR_HOLE_OPERANDS = 16, IR_HOLE_RESULTS = 4, IR_HOLE_DETAILS = 4 };

typedef struct IrHole {
    uint32_t kind;
    uint32_t details[IR_HOLE_DETAILS];
    /* A hole with an effect is kept, in order. Any other is shared with its equals or dropped if unused. */
    bool has_effect;
    uint8_t operand_count, result_count;
    IrType result_type;
    IrValue operands[IR_HOLE_OPERANDS]; /* any may be 0 */
} IrHole;

void ir_hole(IrBuilder *b, const IrHole *hole, IrValue *results);

/* Emits what a hole means, with operands and results that are values of `b`. */
typedef void IrFillHole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user);
/* With no `fill`, the holes stay holes. */
void ir_inline(IrBuilder *b, const IrFunction *function, IrFillHole *fill, void *user);

/* Visits the holes that survive in a function. Their operands mean nothing outside it. */
typedef void IrVisitHole(const IrHole *hole, void *user);
void ir_visit_holes(const IrFunction *function, IrVisitHole *visit, void *user);
/* True if the function has a quad swizzle. */
bool ir_uses_quads(const IrFunction *function);

/* ---- Routines ----
 *
 * A kernel may keep code that it needs in many places as a routine. A hole that is left in the kernel calls
 * the one whose number is its kind. A routine runs in all lanes, has the kernel's first argument, and has no
 * effect but its results. Its operands and results are ints or floats. A kernel with calls takes no turns
 * between its items.
 */

IrBuilder *ir_begin_routine(IrBuilder *caller, uint32_t *number);
IrValue ir_routine_operand(IrBuilder *b, IrType type, unsigned index);
void ir_routine_give(IrBuilder *b, unsigned index, IrValue value);
