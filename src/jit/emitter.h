/* What the files that write out machine code share. */
#pragma once

#include "jit/allocate.h"

enum { CACHE_LINE = 64, LONGEST_STEP = 256 /* bytes of code */ };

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
    bool is_far; /* the short forms of distances did not all reach */
    bool is_listed;
    uint8_t *start, *end, *limit;
    uint32_t *offsets; /* of labels and constants, and then of the places in each stretch */
    uint32_t settled;  /* the code before this offset must stay as it is */
    uint32_t stretch;  /* the present one */
    bool all_go_on;    /* to one stretch, where they already wait */
    uint32_t repeated; /* the stretch that some of its items go back to, or 0 */
    ARRAY(Fixup) fixups;
    ARRAY(Detour) detours;
    ARRAY(Line) lines;
} Emitter;

static inline uint32_t here(const Emitter *e)
{
    return (uint32_t)(e->end - e->start);
}

static inline void emit_label(Emitter *e, NodeId label)
{
    e->offsets[label] = e->settled = here(e);
}

/* The words of a constant, or NULL for any other node, and for a place in a stretch. */
static inline const Constant *constant_of(const Emitter *e, NodeId id)
{
    return id < e->graph->nodes.count ? graph_constant_of(e->graph, id) : NULL;
}

/* ---- emit.c ---- */

/* The code may move. */
void emit_make_room(Emitter *e, size_t bytes);
/* Aligns the end of the code, and appends the first `bytes` of each constant that a fixup names. */
void emit_constants(Emitter *e, uint32_t bytes, uint8_t padding);

/* ---- emit_stretch.c ---- */

/* Each stretch has these beside its labels. */
typedef enum Place { STRETCH_ENTRY, STRETCH_BODY, STRETCH_NEXT_ITEM, PLACE_COUNT } Place;

static inline NodeId place_in(const Emitter *e, uint32_t stretch, Place place)
{
    return e->graph->nodes.count + stretch * PLACE_COUNT + place;
}

void emit_turn(Emitter *e, const Step *step);
void emit_stretch_body(Emitter *e);
/* The present item is done with this stretch, and waits at another. */
void emit_hand_over(Emitter *e, uint32_t stretch, bool falls_through);
