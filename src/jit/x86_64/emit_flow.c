/* Entries, returns, jumps and the loops over items. */
#include "jit/x86_64/emitter.h"

enum { GENERAL_REGISTERS = 16, CALLEE_SAVED = 1 << X86_RBX | 1 << X86_RBP | 0xf000 };

const char target_objdump_options[] = "-m i386:x86-64 -M intel";

void target_registers(const Graph *graph, const IrFunction *function, uint32_t allowed[BANK_COUNT])
{
    bool is_wide = function->lanes > IR_LANES;
    allowed[BANK_GENERAL] = 0xffff & ~(1U << X86_RSP | 1U << X86_SCRATCH_REGISTER);
    if (graph->stretches.count > 1)
        allowed[BANK_GENERAL] &= ~(1U << X86_ITEMS_REGISTER | 1U << X86_ITEM_REGISTER);
    allowed[BANK_VECTOR] = is_wide ? UINT32_MAX : 0xffff;
    allowed[BANK_MASK] = is_wide ? 0xfe : 0; /* as a mask, k0 means all lanes */
}

size_t target_scratch_size(const Emitter *e)
{
    return (size_t)item_slot_offset(e, e->allocation.item_slot_count + 1);
}

void target_entry(Emitter *e)
{
    FOR_EACH_BIT (reg, e->allocation.used[BANK_GENERAL] & CALLEE_SAVED)
        e->end = x86_encode_push(e->end, (unsigned)reg);
}

void target_return(Emitter *e, bool is_barrier)
{
    x86_emit(e, (X86Instruction){X86_MOV_IMMEDIATE}, 1, (Located[]){in_register(X86_RAX)});
    uint8_t *result = e->end - 4;
    for (unsigned reg = GENERAL_REGISTERS; reg-- > 0;) {
        if ((e->allocation.used[BANK_GENERAL] & CALLEE_SAVED) >> reg & 1)
            e->end = x86_encode_pop(e->end, reg);
    }
    e->end = x86_encode_return(e->end);
    if (is_barrier)
        memcpy(result, &(uint32_t){here(e)}, 4);
}

/* ---- Jumps ---- */

static void emit_jump(Emitter *e, X86Condition condition, NodeId label)
{
    e->end = x86_encode_jump(e->end, condition);
    ARRAY_PUSH(e->graph->arena, e->fixups, (Fixup){here(e) - 4, here(e), label});
}

void target_branch(Emitter *e, const Step *step, bool is_inverted, NodeId label)
{
    const Node *branch = graph_node(e->graph, step->node);
    target_instruction(e, branch, step);
    emit_jump(e, branch->condition ^ is_inverted, label);
}

void target_jump(Emitter *e, NodeId label)
{
    emit_jump(e, X86_ALWAYS, label);
}

bool target_finish(Emitter *e)
{
    enum { BREAKPOINT = 0xcc };
    emit_constants(e, (uint32_t)vector_bytes(e), BREAKPOINT);
    ARRAY_EACH (fixup, e->fixups) {
        uint32_t distance = e->offsets[fixup->target] + (uint32_t)fixup->addend - fixup->origin;
        memcpy(e->start + fixup->at, &distance, sizeof distance);
    }
    return true;
}

/* ---- Items ---- */

static const Located items = {{X86_ITEMS_REGISTER}}, item = {{X86_ITEM_REGISTER}};

static Located waiting_at(const Emitter *e, uint32_t stretch)
{
    return (Located){{X86_SCRATCH_REGISTER, X86_NO_INDEX, true, waiting_offset(e, stretch)}};
}

void target_set_items(Emitter *e, NodeId id, unsigned reg)
{
    x86_emit_two(e, X86_MOV, items, x86_locate(e, id, reg));
}

void target_load_items(Emitter *e, uint32_t stretch, NodeId if_none)
{
    x86_emit_two(e, X86_MOV, items, waiting_at(e, stretch));
    x86_emit_two(e, X86_TEST, items, items);
    emit_jump(e, X86_EQUAL, if_none);
}

void target_begin_item(Emitter *e)
{
    x86_emit_two(e, X86_TZCNT, item, items);
    x86_emit(e, (X86Instruction){X86_SHL_IMMEDIATE, .immediate = __builtin_ctz(vector_bytes(e))}, 1, &item);
}

void target_end_item(Emitter *e, NodeId if_more)
{
    x86_emit_two(e, X86_BLSR, items, items);
    emit_jump(e, X86_NOT_EQUAL, if_more);
}

void target_clear_waiting(Emitter *e, uint32_t stretch)
{
    x86_emit(e, (X86Instruction){X86_MOV_IMMEDIATE}, 1, (Located[]){waiting_at(e, stretch)});
}

void target_add_waiting(Emitter *e, uint32_t stretch, bool all)
{
    if (!all)
        x86_emit_two(e, X86_BLSI, item, items);
    x86_emit_two(e, X86_OR_STORE, waiting_at(e, stretch), all ? items : item);
}

void target_jump_if_waiting(Emitter *e, uint32_t stretch, NodeId label)
{
    x86_emit(e, (X86Instruction){X86_CMP_IMMEDIATE}, 1, (Located[]){waiting_at(e, stretch)});
    emit_jump(e, X86_NOT_EQUAL, label);
}
