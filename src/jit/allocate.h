/* Register allocation, for any back end. */
#pragma once

#include "jit/graph.h"

enum { MAX_REGISTERS = 32, IN_MEMORY = 0xff };

typedef enum StepKind {
    STEP_NODE,  /* the node itself; a spilled one is then stored, unless its result is IN_MEMORY already */
    STEP_MOVE,  /* the node's value, from operand 0 to the result */
    STEP_LOAD,  /* the node's value, from its slot or the pool to the result */
    STEP_STORE, /* operand 0 to the slot of the node, which is a phi */
    STEP_TURN,  /* ends a stretch; the steps up to the node then run once for all the items in the next */
} StepKind;

/* Results and operands are registers or IN_MEMORY. A jump has none: the steps before it have done its work.
 */
typedef struct Step {
    NodeId node;
    uint8_t kind;
    uint8_t result, operands[MAX_NODE_OPERANDS];
} Step;

typedef struct Allocation {
    ARRAY(Step) steps;
    uint32_t *slots;   /* for each node, counted from 1; 0 if it is never spilled */
    bool *is_per_item; /* for each node: its slot is one of those that each item has */
    uint32_t slot_count, item_slot_count;
    uint32_t used[BANK_COUNT]; /* a bit for each register that is written */
} Allocation;

/* `allowed` has a bit for each register that may be given out. The last bank may have none. An argument in
 * any other register stays there. */
Allocation allocate_registers(const Graph *graph, Schedule schedule, const uint32_t allowed[BANK_COUNT]);
