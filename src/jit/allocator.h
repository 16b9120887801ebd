/* What the two halves of the register allocator share: allocate.c does instructions, and joins.c does jumps.
 */
#pragma once

#include "jit/allocate.h"
#include "jit/lifetimes.h"

/* The value in each register, or 0. */
typedef struct Registers {
    NodeId holders[BANK_COUNT][MAX_REGISTERS];
} Registers;

typedef struct Allocator {
    const Graph *graph;
    Schedule schedule;
    const uint32_t *available;
    uint32_t allowed[BANK_COUNT]; /* those less the ones that the present stretch has set aside */
    Lifetimes lifetimes;
    Allocation allocation;
    uint32_t time;
    uint32_t loop;  /* the innermost, as a span */
    uint32_t items; /* the span of the loop over items */
    Registers registers;
    uint32_t occupied[BANK_COUNT];
    /* For each node. */
    uint8_t *where;       /* its register now, or IN_MEMORY */
    uint8_t *home;        /* of a phi: its register at its label, or IN_MEMORY */
    NodeId *passed_to;    /* a phi whose register would suit it */
    Registers **expected; /* of a label, once the first jump to it has decided */
    uint32_t *scores;     /* all 0, but while a loop is surveyed */
} Allocator;

static inline void allocator_step(Allocator *a, Step step)
{
    ARRAY_PUSH(a->graph->arena, a->allocation.steps, step);
}

/* The node will be read from memory, so it must be stored where it is defined. */
static inline void allocator_spill(Allocator *a, NodeId id)
{
    if (graph_node(a->graph, id)->is_part)
        id = graph_node(a->graph, id)->operands[0];
    a->allocation.slots[id] = graph_node(a->graph, id)->kind != NODE_CONSTANT;
}

static inline void allocator_hold(Allocator *a, Bank bank, unsigned reg, NodeId id)
{
    a->registers.holders[bank][reg] = id;
    a->occupied[bank] |= 1U << reg;
    a->allocation.used[bank] |= 1U << reg;
    a->where[id] = (uint8_t)reg;
}

/* The time of the first use after the present one. */
uint32_t allocator_next_use(Allocator *a, NodeId id);

/* Moves values to where the jump's label expects them. */
void allocator_jump(Allocator *a, const Node *jump);
/* Loads the values that all items of a stretch share into the registers that it can spare. */
void allocator_set_aside(Allocator *a, uint32_t stretch);
