/* What a back end defines. A build has one, from the folder of its CPU. */
#pragma once

#include "jit/emitter.h"

extern const char target_objdump_options[];

Graph target_select(Arena *arena, const IrFunction *function);
/* Sets a bit for each register that the allocator may give out. */
void target_registers(const Graph *graph, const IrFunction *function, uint32_t allowed[BANK_COUNT]);
size_t target_scratch_size(const Emitter *e);

/* ---- The rest append code. ---- */

void target_entry(Emitter *e);
/* Returns 0, or at a barrier the offset of the code that comes next. */
void target_return(Emitter *e, bool is_barrier);
void target_instruction(Emitter *e, const Node *node, const Step *step);
/* Goes to the label if the branch's condition holds or, when it is inverted, if it does not. */
void target_branch(Emitter *e, const Step *step, bool is_inverted, NodeId label);
void target_jump(Emitter *e, NodeId label);
void target_store(Emitter *e, NodeId id, unsigned reg);
/* `from` may be IN_MEMORY. */
void target_move(Emitter *e, NodeId id, unsigned to, unsigned from);
/* Appends the constants, and fills in the distances. False if one is too long. */
bool target_finish(Emitter *e);

/* A register has a bit for each item that has yet to finish the present stretch, and the lowest is the
 * present item. Each stretch has a word of memory with a bit for each item that waits there. */

/* `reg` may be IN_MEMORY. */
void target_set_items(Emitter *e, NodeId id, unsigned reg);
/* Copies a stretch's word to the register. */
void target_load_items(Emitter *e, uint32_t stretch, NodeId if_none);
/* Finds the present item's slots. */
void target_begin_item(Emitter *e);
/* Drops the present item. */
void target_end_item(Emitter *e, NodeId if_more);
void target_clear_waiting(Emitter *e, uint32_t stretch);
/* Adds the present item, or all that the register has. */
void target_add_waiting(Emitter *e, uint32_t stretch, bool all);
void target_jump_if_waiting(Emitter *e, uint32_t stretch, NodeId label);
