/* Instruction selection for x86-64 with FMA, F16C and BMI: narrow code has 8 lanes and uses AVX2, and wide
 * code has 16 and uses AVX-512.
 *
 * A value of the IR has up to three forms, and the missing ones are made from another when first asked for.
 * Pointers, and uniform ints and bools, are computed in general registers where x86 can. All else is computed
 * in vector registers, uniform or not. A bool is 0 or 1 in the first, all ones or 0 in the second, or a Mask.
 */
#pragma once

#include "jit/graph.h"
#include "jit/x86_64/encode.h"

/* How a node's operands become those of its instruction. */
typedef enum X86Form {
    FORM_PLAIN,   /* in order, after the result */
    FORM_ADDRESS, /* likewise, but the last two are a base and an optional index */
    FORM_FUSED,   /* x, y and z; the opcode is that of the order 132 */
    FORM_ATOMIC,  /* a pointer, the word that becomes the result, and for cmpxchg the word to store */
    /* These compare the first two, of which the second is optional, and go on by `condition`. */
    FORM_BRANCH,
    FORM_SET,
    FORM_CHOOSE, /* the third if it holds, else the fourth */
} X86Form;

/* A bool in a vector register or, in wide code, a mask register, as it came: most users can take it inverted,
 * or from the sign bit alone. */
typedef struct Mask {
    NodeId node;
    bool is_inverted, is_sign_only;
} Mask;

typedef struct Forms {
    NodeId general, vector;
    Mask mask;
    NodeId converted;  /* the mask of a bool that was not computed as one */
    NodeId halves;     /* an int's low halves, packed, and then its high ones */
    bool is_general;   /* that form did not come from a vector */
    bool is_per_block; /* each block's lanes are equal, and the first of each is among the parts */
    NodeId *parts;     /* an int's lanes in general registers, or the results of a row or a double */
} Forms;

/* A loop over items keeps a bit for each that has yet to finish the stretch, and the first one's offset. */
enum { X86_ITEMS_REGISTER = 14, X86_ITEM_REGISTER = 15 };
enum { X86_ITEMS_ARGUMENT = IR_SCRATCH_ARGUMENT + 1, X86_ITEM_ARGUMENT, X86_ARGUMENT_COUNT };

typedef struct Selector {
    Graph graph;
    const IrFunction *function;
    bool is_wide;
    struct Accesses {
        IrValue first, last;
    } * accesses; /* those that use each value as their offset */
    Forms *forms;
    NodeId arguments[X86_ARGUMENT_COUNT];
    NodeId sink;
    NodeId differences[2]; /* the latest between whole rows */
} Selector;

/* After the arrays, scratch memory has a place where inactive lanes' stores go. */
enum { X86_SCRATCH_REGISTER = X86_RDX, X86_SINK_BYTES = 16 };

/* ---- select.c ---- */

static inline const IrInstruction *x86_source(const Selector *s, IrValue value)
{
    return &s->function->instructions[value];
}

static inline int32_t x86_all_lanes(const Selector *s)
{
    return (1 << s->function->lanes) - 1;
}

static inline X86Opcode x86_move_in(Bank bank)
{
    return bank == BANK_GENERAL ? X86_MOV_64 : bank == BANK_VECTOR ? X86_VMOVUPS : X86_KMOV;
}

static inline bool x86_is_constant(const Selector *s, IrValue value, uint32_t *bits)
{
    return graph_is_constant_source(x86_source(s, value), bits);
}

/* Adds a pure node. Operands that the instruction does not have are 0. */
NodeId x86_add(Selector *s, X86Opcode opcode, NodeId x, NodeId y, NodeId z, int32_t immediate);

static inline NodeId x86_unary(Selector *s, X86Opcode opcode, NodeId x, int32_t immediate)
{
    return x86_add(s, opcode, x, 0, 0, immediate);
}

static inline NodeId x86_binary(Selector *s, X86Opcode opcode, NodeId x, NodeId y)
{
    return x86_add(s, opcode, x, y, 0, 0);
}

typedef struct X86Address {
    NodeId base, index;
    int32_t displacement;
    NodeKind kind; /* of the nodes that use it */
} X86Address;

/* Adds an instruction whose ModRM.rm is an address. */
NodeId x86_access(Selector *s, X86Opcode opcode, X86Address address, NodeId x, NodeId y, int32_t immediate);

NodeId x86_general(Selector *s, IrValue value);
NodeId x86_vector(Selector *s, IrValue value);
Mask x86_mask(Selector *s, IrValue value);

/* ---- select_general.c ---- */

typedef struct X86Comparison {
    X86Opcode opcode;
    X86Condition condition;
    NodeId x, y;
    int32_t immediate;
} X86Comparison;

/* 0 if the instruction is better done in a vector. */
NodeId x86_select_general(Selector *s, const IrInstruction *instruction);
/* Repeats an instruction in general registers for each block, if that is simple. */
void x86_select_per_block(Selector *s, const IrInstruction *instruction, Forms *forms);
NodeId x86_branch_unless(Selector *s, IrValue condition);
NodeId x86_choose(Selector *s, X86Comparison comparison, NodeId if_true, NodeId if_false);

/* ---- select_mask.c ---- */

Mask x86_select_mask(Selector *s, const IrInstruction *instruction);
Mask x86_mask_of_vector(Selector *s, NodeId vector);
Mask x86_compare_floats(Selector *s, NodeId x, NodeId y, int predicate);
Mask x86_are_equal(Selector *s, NodeId x, NodeId y);
/* Neither inverted nor in the sign alone. */
NodeId x86_plain_mask(Selector *s, Mask mask);
NodeId x86_blend(Selector *s, Mask mask, NodeId if_true, NodeId if_false);
NodeId x86_ballot(Selector *s, Mask mask);

/* ---- select_vector.c ---- */

NodeId x86_select_vector(Selector *s, const IrInstruction *instruction);
NodeId x86_fused(Selector *s, X86Opcode opcode, NodeId x, NodeId y, NodeId z);
/* A constant with the same four words in each quad. */
NodeId x86_repeat(Selector *s, uint32_t x, uint32_t y, uint32_t z, uint32_t w);
NodeId x86_upper_half(Selector *s, NodeId vector);
NodeId x86_join_halves(Selector *s, NodeId lower, NodeId upper);
/* Moves the first two words of each quad to the lower half and the others to the upper half, or back. */
NodeId x86_sort_pairs(Selector *s, NodeId vector, bool back);

/* ---- select_double.c ---- */

/* Returns the operation's parts, which begin with its results. */
NodeId *x86_select_double(Selector *s, const IrInstruction *instruction);

/* ---- select_memory.c ---- */

Forms x86_select_load(Selector *s, const IrInstruction *load);
void x86_select_store(Selector *s, const IrInstruction *store);
/* A uniform atomic, or a fence. */
NodeId x86_select_atomic(Selector *s, const IrInstruction *atomic);
