/* What the files that write out x86-64 code share. */
#pragma once

#include "jit/target.h"
#include "jit/x86_64/select.h"

/* An operand, and the constant that it is if it lies in the pool. */
typedef struct Located {
    X86Operand operand;
    NodeId constant;
} Located;

static inline int32_t vector_bytes(const Emitter *e)
{
    return (int32_t)e->function->lanes * 4;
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

/* A node's value in a register, or in memory if that is IN_MEMORY. */
Located x86_locate(const Emitter *e, NodeId id, unsigned reg);
void x86_emit(Emitter *e, X86Instruction instruction, unsigned count, const Located *operands);
void x86_emit_two(Emitter *e, X86Opcode opcode, Located first, Located second);
