/* What the files that write out machine code share. */
#pragma once

#include "jit/allocate.h"
#include "jit/x86_64/select.h"

enum { CACHE_LINE = 64 };

/* Four bytes that are to hold the distance to a label or a constant. */
typedef struct Fixup {
    uint32_t at, origin;
    NodeId target;
    int32_t addend;
} Fixup;

typedef struct Detour {
    NodeId branch; /* stands for the label at its start */
    uint32_t first, last;
    uint32_t stretch;
    bool all_go_on;
} Detour;

typedef struct Line {
    uint32_t end;
    const char *what;
    IrValue source;
} Line;

typedef struct Emitter {
    const Graph *graph;
    const IrFunction *function;
    Allocation allocation;
    uint8_t *start, *end;
    uint32_t *offsets; /* of labels and constants, and then of the places in each stretch */
    uint32_t stretch;  /* the present one */
    bool all_go_on;    /* to one stretch, where they already wait */
    uint32_t repeated; /* the stretch that some of its items go back to, or 0 */
    ARRAY(Fixup) fixups;
    ARRAY(Detour) detours;
    bool is_listed;
    ARRAY(Line) lines;
} Emitter;

/* An operand, and the constant that it is if it lies in the pool. */
typedef struct Located {
    X86Operand operand;
    NodeId constant;
} Located;

static inline int32_t vector_bytes(const Emitter *e)
{
    return (int32_t)e->function->lanes * 4;
}

static inline uint32_t here(const Emitter *e)
{
    return (uint32_t)(e->end - e->start);
}

/* After the sink come a word for each stretch, with a bit for each item that waits there, the slots, and the
 * items' slots. These are a little apart, since a load waits for any store that lies a multiple of 4 KiB
 * away. */
static inline int32_t waiting_offset(const Emitter *e, uint32_t stretch)
{
    return (int32_t)(e->function->array_bytes + X86_SINK_BYTES + stretch * 4);
}

static inline int32_t slot_offset(const Emitter *e, uint32_t slot)
{
    return ALIGN_UP(waiting_offset(e, e->graph->stretches.count), CACHE_LINE) +
           (int32_t)(slot - 1) * vector_bytes(e);
}

static inline int32_t item_slot_offset(const Emitter *e, uint32_t slot)
{
    return ALIGN_UP(slot_offset(e, e->allocation.slot_count + 1), CACHE_LINE) +
           (int32_t)(slot - 1) * (IR_STRIP_ITEMS * vector_bytes(e) + CACHE_LINE);
}

static inline Located in_register(unsigned reg)
{
    return (Located){{(uint8_t)reg}};
}

/* The node of a step, or NULL if the step is a move. */
static inline const Node *node_at(const Emitter *e, uint32_t index)
{
    const Step *step = &e->allocation.steps.items[index];
    return index < e->allocation.steps.count && step->kind == STEP_NODE ? graph_node(e->graph, step->node)
                                                                        : NULL;
}

static inline bool is_kind(const Node *node, NodeKind kind)
{
    return node && node->kind == kind;
}

/* ---- emit_instruction.c ---- */

/* A node's value in a register, or in memory if that is IN_MEMORY. */
Located x86_locate(const Emitter *e, NodeId id, unsigned reg);
void x86_emit(Emitter *e, X86Instruction instruction, unsigned count, const Located *operands);
void x86_emit_two(Emitter *e, X86Opcode opcode, Located first, Located second);
void x86_emit_jump(Emitter *e, X86Condition condition, NodeId target);
void x86_emit_store(Emitter *e, NodeId id, unsigned reg);
void x86_emit_move(Emitter *e, NodeId id, unsigned to, unsigned from);
void x86_emit_instruction(Emitter *e, const Node *node, const Step *step);

/* ---- emit_stretch.c ---- */

/* Each stretch has these beside its labels. */
typedef enum Place { STRETCH_ENTRY, STRETCH_BODY, STRETCH_NEXT_ITEM, PLACE_COUNT } Place;

static inline NodeId place_in(const Emitter *e, uint32_t stretch, Place place)
{
    return e->graph->nodes.count + stretch * PLACE_COUNT + place;
}

void x86_emit_turn(Emitter *e, const Step *step);
void x86_emit_stretch_body(Emitter *e);
/* The present item is done with this stretch, and waits at another. */
void x86_emit_hand_over(Emitter *e, uint32_t stretch, bool falls_through);
