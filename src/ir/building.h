/* The inside of the builder, for the files of this folder. */
#pragma once

#include "base/array.h"
#include "ir/function.h"

typedef struct Construct Construct;

/* One side of an if, or the body of a block or loop. */
typedef struct Scope {
    struct Scope *parent;
    Construct *construct; /* NULL for the function's own */
    Construct *loop;      /* the innermost that holds the scope */
    IrValue end;          /* UINT32_MAX while the scope is open */
    bool merged;          /* a block that nothing left early, and so is part of its parent */
} Scope;

/* A place where paths meet. */
typedef struct Join {
    ARRAY(IrValue) jumps;
    ARRAY(IrValue) phis; /* the live ones, which ir_compact finds */
} Join;

/* An if, block or loop. Until ir_compact, the `link` of a marker, a jump or a phi is the number of a join:
 * twice the construct's index, plus one for a loop's header. The `other` of a phi is its variable. */
struct Construct {
    Construct *outer;
    Scope *outside;
    uint32_t index;
    IrValue opener, closer; /* no opener means that the construct has folded away */
    Join joins[2];
    bool in_else, else_is_reachable, then_falls_through;
    bool is_live;
};

enum { JOIN_END, JOIN_HEADER };

typedef struct Assignment {
    uint32_t time; /* the number of instructions before it */
    IrValue value;
    Scope *scope;
} Assignment;

typedef struct Variable {
    IrType type;
    ARRAY(Assignment) assignments;
} Variable;

typedef struct Emitted {
    IrInstruction instruction;
    Scope *scope;
    uint32_t bound;
} Emitted;

typedef struct SharedValue {
    IrValue value;
    uint32_t hash;
} SharedValue;

struct IrBuilder {
    Arena *arena;
    unsigned lanes;
    bool has_final_lanes; /* otherwise it may be inlined into a wider function */
    ARRAY(Emitted) emitted;
    ARRAY(Variable) variables;
    ARRAY(Construct *) constructs;
    ARRAY(IrBuilder *) routines;
    SharedValue *shared; /* a hash table */
    uint32_t shared_count, shared_capacity;
    Scope root, *scope;
    Construct *innermost;
    IrValue fork; /* of the loop over items */
    bool is_reachable;
};

/* The pointer is good until the next instruction is emitted. */
static inline IrInstruction *ir_at(const IrBuilder *b, IrValue value)
{
    return &b->emitted.items[value].instruction;
}

/* The most that an int can be, read as unsigned, in any lane. */
static inline uint32_t ir_bound(const IrBuilder *b, IrValue value)
{
    return b->emitted.items[value].bound;
}

uint32_t ir_find_bound(const IrBuilder *b, const IrInstruction *instruction);

/* Adds an instruction in the current scope as it is, with a copy of its operands. */
IrValue ir_append(IrBuilder *b, const IrInstruction *instruction);
/* An equal instruction that may be used here, or else a new one in `scope`. */
IrValue ir_share(IrBuilder *b, const IrInstruction *instruction, Scope *scope);
/* Folds, shares or appends any instruction but control flow. */
IrValue ir_emit(IrBuilder *b, const IrInstruction *instruction);
/* Emits an instruction of another function, whose values `map` turns into the builder's. */
IrValue ir_emit_mapped(IrBuilder *b, const IrInstruction *instruction, const IrValue *map);
IrValue ir_undefined(IrBuilder *b, IrType type);
IrValue ir_result(IrBuilder *b, IrValue source, unsigned index, IrType type);

/* A simpler value that equals a pure instruction, or 0. It may reorder the operands. */
IrValue ir_simplify(IrBuilder *b, const IrInstruction *instruction);

/* What a variable holds just before an instruction of `scope`. */
IrValue ir_value_before(IrBuilder *b, uint32_t variable, IrValue point, const Scope *scope);

/* ir_finish, with the result in the builder's arena. */
IrFunction *ir_compact(IrBuilder *b);
