/* Machine instructions in SSA form: what a back end selects, and the scheduler and allocator work on.
 *
 * A node comes after its operands, and node 0 is nothing. Control flow is labels and jumps in the order of
 * the IR, whose nesting is kept as a tree of spans. Pure nodes have no place until they are scheduled, so a
 * back end may make one wherever it first needs it, use it anywhere, or never use it.
 */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "ir/function.h"

typedef uint32_t NodeId;

typedef enum Bank { BANK_GENERAL, BANK_VECTOR, BANK_MASK, BANK_COUNT, BANK_NONE = BANK_COUNT } Bank;

typedef enum NodeKind {
    NODE_CONSTANT, /* lies in the pool, as entry `immediate`, and is never computed */
    NODE_PURE,
    NODE_ORDERED, /* stays where it is, or goes if unused; the kinds below all stay */
    NODE_EFFECT,
    NODE_BARRIER, /* no register survives it */
    /* The code between a fork and its join is a span, and a loop over the items in the fork's operand. */
    NODE_FORK,
    NODE_CUT, /* begins a stretch where no label does */
    NODE_IN_ORDER,
    NODE_JOIN,
    NODE_ARGUMENT, /* arrives in register `immediate` */
    NODE_MARK,     /* only holds a place */
    NODE_LABEL,    /* `target` is the span that it ends or, for a loop, begins; its phis follow */
    NODE_PHI,
    NODE_JUMP,   /* to the label `target`, with a value for each phi */
    NODE_BRANCH, /* to the label `target`, which nothing else reaches */
} NodeKind;

enum { MAX_NODE_OPERANDS = 4 };

typedef struct Node {
    uint8_t kind, bank;
    /* A bit for each operand. The others must be in registers. */
    uint8_t may_be_in_memory; /* at most one of these at a time */

    uint8_t tied; /* one of these must be in the result's register */
    /* It is the word `displacement` bytes into its operand's slot, and is loaded from there when needed. */
    bool is_part;
    uint8_t latency; /* roughly, in cycles */
    /* For the back end. */
    uint8_t form, condition;
    uint16_t opcode;
    int32_t immediate, displacement;

    uint32_t target;
    uint32_t stretch; /* the number of the one that it begins; a join has one too */
    uint32_t span;
    IrValue source; /* for dumps */
    uint32_t operand_count;
    NodeId *operands; /* any may be 0 */
} Node;

/* A side of an if, or the body of a block or loop. Span 0 is the function. */
typedef struct Span {
    uint32_t parent;
    uint32_t loop; /* the innermost that holds it, itself included; 0 for none */
    NodeId opener; /* the branch, mark or jump before it, which lies in the parent */
    NodeId last;
} Span;

typedef struct Constant {
    uint32_t words[IR_MAX_LANES];
} Constant;

typedef struct Graph {
    Arena *arena;
    ARRAY(Node) nodes;
    ARRAY(Span) spans;
    ARRAY(const Constant *) constants;
    ARRAY(NodeId) stretches; /* the nodes that begin them, from index 1 */
    Map constant_nodes[BANK_COUNT];
    uint32_t span;  /* where new nodes go */
    IrValue source; /* what they are for */
} Graph;

/* The pointer is good until the next node is added. */
static inline Node *graph_node(const Graph *graph, NodeId id)
{
    return &graph->nodes.items[id];
}

void graph_begin(Graph *graph, Arena *arena, const IrFunction *function);
/* Copies the operands. */
NodeId graph_add(Graph *graph, const Node *node);
NodeId graph_constant(Graph *graph, Bank bank, const Constant *constant);
NodeId graph_splat(Graph *graph, uint32_t bits); /* in every lane of a vector */
NodeId graph_general_constant(Graph *graph, uint64_t bits);

/* NULL unless the node is a constant. */
static inline const Constant *graph_constant_of(const Graph *graph, NodeId id)
{
    const Node *node = graph_node(graph, id);
    return id && node->kind == NODE_CONSTANT ? graph->constants.items[node->immediate] : NULL;
}

/* Back ends take an undefined value as zero. */
static inline bool graph_is_constant_source(const IrInstruction *instruction, uint32_t *bits)
{
    *bits = instruction->bits;
    return instruction->opcode == IR_CONSTANT || instruction->opcode == IR_UNDEFINED;
}

/* What a back end gives to graph_select. */
typedef struct Selection {
    void *user;
    Bank varying_bools;
    unsigned pieces; /* the nodes that a varying value takes, where a register has too few lanes */
    void (*select)(void *user, IrValue at); /* any instruction but control flow and phis */
    NodeId (*value_in)(void *user, IrValue value, Bank bank, unsigned piece);
    void (*define)(void *user, IrValue value, NodeId node); /* a phi's other pieces follow the node */
    NodeId (*branch_unless)(void *user, IrValue condition); /* adds a branch, with no target yet */
    NodeId (*copy)(void *user, NodeId node);
    NodeId (*item_number)(void *user);
} Selection;

/* Builds the control flow of a lowered function, and has the back end select the rest. */
void graph_select(Graph *graph, const IrFunction *function, const Selection *selection);

/* The live nodes but constants, in the order in which they run. Sets each one's span. */
typedef struct Schedule {
    NodeId *nodes;
    uint32_t count;
} Schedule;

Schedule graph_schedule(Graph *graph);
Schedule graph_cut_stretches(Graph *graph, Schedule schedule);
