/* Instruction selection for AArch64.
 *
 * A vector register holds one quad, so a varying value is two nodes and a uniform one is a single node that
 * serves both quads. Pointers, and uniform ints and bools, are computed in general registers where that is
 * simple. A bool is 0 or 1 there, and all ones or 0 in a vector.
 *
 * Pure nodes are shared as they are added, and dropped if nothing uses them. So each operation is selected
 * plainly, and a user that has a better form looks through its operand's node: a multiplication takes an
 * element instead of its copy in every lane, and logic takes the operand of a NOT.
 */
#pragma once

#include "jit/aarch64/encode.h"
#include "jit/aarch64/ranges.h"
#include "jit/graph.h"

/* How a node's operands become those of its instruction. One that is 0 is the zero register. */
typedef enum NeonForm {
    FORM_PLAIN,   /* N, M and A, after D if that is tied */
    FORM_ADDRESS, /* D or 0, a base, and an optional index, of which the low word counts */
    FORM_BLEND,   /* a mask, the bits where it is set, and the others */
    FORM_ATOMIC,  /* a pointer, a value, and for an exchange the expected word */
    /* These compare the first two, of which the second is optional, and go on by `condition`. */
    FORM_BRANCH,
    FORM_SET,
    FORM_CHOOSE, /* the third if it holds, else the fourth */
} NeonForm;

enum { QUAD = 4, QUADS = IR_LANES / QUAD };

typedef struct Forms {
    NodeId general, quads[QUADS];
    bool is_general; /* that form did not come from a vector */
    NodeId *parts;   /* for each quad, NEON_PARTS nodes that begin with the results of a row or a double */
} Forms;

enum { NEON_PARTS = 4 };

/* The registers that the allocator does not give out. */
enum {
    NEON_SCRATCH_REGISTER = 2,
    NEON_STRIDE_REGISTER = 11, /* the size of an item's slots */
    NEON_STRIP_REGISTER,       /* the first item's slots */
    NEON_FRAME_REGISTER,       /* a sink for inactive lanes' stores, and after it the slots */
    NEON_ITEMS_REGISTER,       /* a bit for each item that has yet to finish the stretch */
    NEON_ITEM_REGISTER,        /* the present item's slots */
    NEON_ADDRESS_REGISTER,     /* this and the next hold nothing from one step to another */
    NEON_SPARE_REGISTER,
    NEON_PLATFORM_REGISTER,
};

enum { NEON_FRAME_ARGUMENT = IR_SCRATCH_ARGUMENT + 1, NEON_ITEMS_ARGUMENT, NEON_ARGUMENT_COUNT };

typedef struct Selector {
    Graph graph;
    const IrFunction *function;
    const Range *ranges;
    uint32_t *use_counts;
    Forms *forms;
    NodeId *recent; /* pure nodes, by their hashes */
    unsigned quad;  /* the one that is being selected */
    NodeId arguments[NEON_ARGUMENT_COUNT];
} Selector;

/* ---- select.c ---- */

static inline const IrInstruction *neon_source(const Selector *s, IrValue value)
{
    return &s->function->instructions[value];
}

static inline bool neon_is_constant(const Selector *s, IrValue value, uint32_t *bits)
{
    return graph_is_constant_source(neon_source(s, value), bits);
}

/* A copy, since nodes move as others are added. */
static inline Node neon_node(const Selector *s, NodeId id)
{
    return *graph_node(&s->graph, id);
}

/* Adds a node, or gives a pure one that is the same. */
NodeId neon_share(Selector *s, const Node *node);
Node neon_describe(NeonOpcode opcode, int32_t immediate);
/* A pure node. Operands that the instruction does not have are 0. */
NodeId neon_add(Selector *s, NeonOpcode opcode, NodeId x, NodeId y, NodeId z, int32_t immediate);

static inline NodeId neon_unary(Selector *s, NeonOpcode opcode, NodeId x)
{
    return neon_add(s, opcode, x, 0, 0, 0);
}

static inline NodeId neon_binary(Selector *s, NeonOpcode opcode, NodeId x, NodeId y)
{
    return neon_add(s, opcode, x, y, 0, 0);
}

static inline NodeId neon_with(Selector *s, NeonOpcode opcode, NodeId x, int32_t immediate)
{
    return neon_add(s, opcode, x, 0, 0, immediate);
}

static inline NodeId neon_splat(Selector *s, uint32_t bits)
{
    return graph_splat(&s->graph, bits);
}

/* A vector of these four words. */
NodeId neon_words(Selector *s, uint32_t x, uint32_t y, uint32_t z, uint32_t w);
bool neon_is_splat(const Selector *s, NodeId node, uint32_t bits);

NodeId neon_general(Selector *s, IrValue value);
NodeId neon_quad(Selector *s, IrValue value, unsigned quad);

static inline NodeId neon_operand(Selector *s, const IrInstruction *instruction, unsigned index)
{
    return neon_quad(s, instruction->operands[index], s->quad);
}

/* ---- select_general.c ---- */

typedef struct NeonComparison {
    NeonOpcode opcode;
    NeonCondition condition;
    NodeId x, y;
    int32_t immediate;
} NeonComparison;

/* 0 if the instruction is better done in a vector. */
NodeId neon_select_general(Selector *s, const IrInstruction *instruction);
NodeId neon_branch_unless(Selector *s, IrValue condition);
NodeId neon_choose(Selector *s, NeonComparison comparison, NodeId if_true, NodeId if_false);
NodeId neon_displace(Selector *s, NodeId pointer, int64_t bytes);
/* As neon_general, but a constant 0 is no node, for operands that can be the zero register. */
NodeId neon_general_or_zero(Selector *s, IrValue value);

/* ---- select_mask.c ---- */

/* Bitwise logic and comparisons; 0 for any other instruction. */
NodeId neon_select_mask(Selector *s, const IrInstruction *instruction);
NodeId neon_compare(Selector *s, IrOperation comparison, NodeId x, NodeId y);
NodeId neon_not(Selector *s, NodeId x);
NodeId neon_blend(Selector *s, NodeId mask, NodeId if_true, NodeId if_false);
NodeId neon_ballot(Selector *s, IrValue condition);
/* Its `condition` holds if the IR's does in some lane. */
NeonComparison neon_test_lanes(Selector *s, IrValue condition);

/* ---- select_vector.c ---- */

NodeId neon_select_vector(Selector *s, const IrInstruction *instruction);
NodeId neon_canonical(Selector *s, NodeId x);

/* ---- select_shuffle.c ---- */

/* Two lanes of x and then two of y, by a pattern of IR_QUAD. */
NodeId neon_pick(Selector *s, NodeId x, NodeId y, unsigned pattern);
NodeId neon_shuffle_bytes(Selector *s, NodeId x, uint32_t picks);
void neon_transpose(Selector *s, NodeId rows[QUAD]);

/* ---- select_double.c ---- */

void neon_select_double(Selector *s, const IrInstruction *instruction, NodeId parts[NEON_PARTS]);

/* ---- select_memory.c ---- */

Forms neon_select_uniform_load(Selector *s, const IrInstruction *load);
NodeId neon_select_load(Selector *s, const IrInstruction *load);
void neon_select_row(Selector *s, const IrInstruction *load, NodeId words[NEON_PARTS]);
void neon_select_store(Selector *s, const IrInstruction *store);
/* A uniform atomic, or a fence. */
NodeId neon_select_atomic(Selector *s, const IrInstruction *atomic);
