/* What the files that write out AArch64 code share. */
#pragma once

#include "jit/aarch64/select.h"
#include "jit/target.h"

/* The frame follows the arrays in scratch memory. After the sink come a word for each stretch, with a bit for
 * each item that waits there, the slots, and the slots of each item in turn. */
static inline int32_t frame_offset(const Emitter *e)
{
    return (int32_t)ALIGN_UP(e->function->array_bytes, CACHE_LINE);
}

static inline int32_t waiting_offset(uint32_t stretch)
{
    return (int32_t)(NEON_VECTOR_BYTES + stretch * 4);
}

static inline int32_t slot_offset(const Emitter *e, uint32_t slot)
{
    return ALIGN_UP(waiting_offset(e->graph->stretches.count), NEON_VECTOR_BYTES) +
           (int32_t)(slot - 1) * NEON_VECTOR_BYTES;
}

static inline int32_t strip_offset(const Emitter *e)
{
    return ALIGN_UP(slot_offset(e, e->allocation.slot_count + 1), CACHE_LINE);
}

static inline int32_t item_bytes(const Emitter *e)
{
    return (int32_t)e->allocation.item_slot_count * NEON_VECTOR_BYTES;
}

static inline void neon_put(uint8_t *at, NeonInstruction instruction)
{
    memcpy(at, &(uint32_t){neon_encode(instruction)}, NEON_INSTRUCTION_BYTES);
}

static inline void neon_emit(Emitter *e, NeonInstruction instruction)
{
    neon_put(e->end, instruction);
    e->end += NEON_INSTRUCTION_BYTES;
}

/* ---- emit_instruction.c ---- */

/* The immediate is to be the distance to a label or a constant. */
void neon_emit_aimed(Emitter *e, NeonInstruction instruction, NodeId aim);
void neon_emit_constant(Emitter *e, unsigned reg, uint64_t bits);
/* These two may use NEON_ADDRESS_REGISTER. */
void neon_emit_sum(Emitter *e, unsigned to, unsigned base, int32_t bytes);
void neon_emit_access(Emitter *e, NeonOpcode opcode, unsigned reg, unsigned base, int32_t displacement);

/* ---- emit_pair.c ---- */

/* Takes a whole vector's load or store. False if it has no partner, and is still to be emitted. */
bool neon_emit_in_pair(Emitter *e, NeonInstruction access);
