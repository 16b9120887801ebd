/* Entries, returns, jumps and the loops over items. */
#include "jit/aarch64/emitter.h"

enum {
    ITEMS = NEON_ITEMS_REGISTER,
    ITEM = NEON_ITEM_REGISTER,
    FRAME = NEON_FRAME_REGISTER,
    SPARE = NEON_SPARE_REGISTER,
    SECOND_SPARE = NEON_ADDRESS_REGISTER,
};

const char target_objdump_options[] = "-m aarch64";

/* The pairs of registers that a function must leave as it found them. Of the vectors, only the lower halves.
 */
static const struct {
    uint8_t bank, first;
} saved_pairs[] = {
    {BANK_GENERAL, 19}, {BANK_GENERAL, 21}, {BANK_GENERAL, 23}, {BANK_GENERAL, 25}, {BANK_GENERAL, 27},
    {BANK_VECTOR, 8},   {BANK_VECTOR, 10},  {BANK_VECTOR, 12},  {BANK_VECTOR, 14},
};

/* x29 and x30 keep the caller's frame and the return address, for profilers. */
void target_registers(const Graph *graph, const IrFunction *function, uint32_t allowed[BANK_COUNT])
{
    (void)graph, (void)function;
    uint32_t reserved =
        ((2U << NEON_PLATFORM_REGISTER) - (1U << NEON_STRIDE_REGISTER)) | 1U << NEON_SCRATCH_REGISTER;
    allowed[BANK_GENERAL] = ((1U << 29) - 1) & ~reserved;
    allowed[BANK_VECTOR] = UINT32_MAX;
}

size_t target_scratch_size(const Emitter *e)
{
    return (size_t)frame_offset(e) + (size_t)strip_offset(e) + IR_STRIP_ITEMS * (size_t)item_bytes(e);
}

static void move_pair(Emitter *e, size_t index, NeonOpcode general, NeonOpcode vector)
{
    unsigned bank = saved_pairs[index].bank, first = saved_pairs[index].first;
    if (e->allocation.used[bank] >> first & 3)
        neon_emit(e, (NeonInstruction){bank == BANK_GENERAL ? general : vector, first, .a = first + 1});
}

void target_entry(Emitter *e)
{
    for (size_t i = 0; i < COUNT(saved_pairs); i++)
        move_pair(e, i, NEON_PUSH, NEON_PUSH_DOUBLES);
    neon_emit_sum(e, FRAME, NEON_SCRATCH_REGISTER, frame_offset(e));
    if (item_bytes(e)) {
        neon_emit_sum(e, NEON_STRIP_REGISTER, FRAME, strip_offset(e));
        neon_emit_constant(e, NEON_STRIDE_REGISTER, (uint64_t)item_bytes(e));
    }
    e->settled = here(e);
}

void target_return(Emitter *e, bool is_barrier)
{
    for (size_t i = COUNT(saved_pairs); i-- > 0;)
        move_pair(e, i, NEON_POP, NEON_POP_DOUBLES);
    uint32_t result = is_barrier ? here(e) + 3 * NEON_INSTRUCTION_BYTES : 0;
    neon_emit(e, (NeonInstruction){NEON_MOVZ, .immediate = (uint16_t)result});
    if (is_barrier)
        neon_emit(e, (NeonInstruction){NEON_MOVK_16, .immediate = (int32_t)(result >> 16)});
    neon_emit(e, (NeonInstruction){NEON_RET});
}

/* ---- Jumps ---- */

void target_jump(Emitter *e, NodeId label)
{
    neon_emit_aimed(e, (NeonInstruction){NEON_B}, label);
}

/* `if_zero` is b.cond, or a cbz with the register that it tests. Neither reaches beyond a megabyte. */
static void emit_branch(Emitter *e, NeonInstruction if_zero, NeonCondition condition, NodeId label)
{
    NeonInstruction branch = if_zero;
    condition ^= e->is_far;
    if (branch.opcode == NEON_B_IF)
        branch.d = condition;
    else
        branch.opcode += condition == NEON_NOT_EQUAL;
    if (!e->is_far) {
        neon_emit_aimed(e, branch, label);
        return;
    }
    branch.immediate = 2 * NEON_INSTRUCTION_BYTES;
    neon_emit(e, branch);
    target_jump(e, label);
}

void target_branch(Emitter *e, const Step *step, bool is_inverted, NodeId label)
{
    const Node *node = graph_node(e->graph, step->node);
    NeonInstruction branch = {NEON_B_IF};
    bool is_zero_test = !node->immediate && node->condition <= NEON_NOT_EQUAL;
    if (is_zero_test && (node->opcode == NEON_CMP_IMMEDIATE || node->opcode == NEON_CMP_IMMEDIATE_64))
        branch =
            (NeonInstruction){node->opcode == NEON_CMP_IMMEDIATE ? NEON_CBZ : NEON_CBZ_64, step->operands[0]};
    else
        target_instruction(e, node, step);
    emit_branch(e, branch, node->condition ^ is_inverted, label);
}

/* A fixup's addend is the opcode of its instruction. */
bool target_finish(Emitter *e)
{
    emit_constants(e, NEON_VECTOR_BYTES, 0);
    ARRAY_EACH (fixup, e->fixups) {
        NeonInstruction aimed = {fixup->addend,
                                 .immediate = (int32_t)(e->offsets[fixup->target] - fixup->origin)};
        if (!neon_fits(aimed.opcode, aimed.immediate))
            return false;
        uint32_t word;
        memcpy(&word, e->start + fixup->at, sizeof word);
        word |= neon_encode(aimed);
        memcpy(e->start + fixup->at, &word, sizeof word);
    }
    return true;
}

/* ---- Items ---- */

void target_set_items(Emitter *e, NodeId id, unsigned reg)
{
    target_move(e, id, ITEMS, reg);
}

void target_load_items(Emitter *e, uint32_t stretch, NodeId if_none)
{
    neon_emit_access(e, NEON_LOAD_32, ITEMS, FRAME, waiting_offset(stretch));
    emit_branch(e, (NeonInstruction){NEON_CBZ, ITEMS}, NEON_EQUAL, if_none);
}

void target_begin_item(Emitter *e)
{
    if (!item_bytes(e))
        return;
    neon_emit(e, (NeonInstruction){NEON_RBIT, ITEM, ITEMS});
    neon_emit(e, (NeonInstruction){NEON_CLZ, ITEM, ITEM});
    neon_emit(e, (NeonInstruction){NEON_UMADDL, ITEM, ITEM, NEON_STRIDE_REGISTER, NEON_STRIP_REGISTER});
    e->settled = here(e);
}

void target_end_item(Emitter *e, NodeId if_more)
{
    neon_emit(e, (NeonInstruction){NEON_SUB_IMMEDIATE, SPARE, ITEMS, .immediate = 1});
    neon_emit(e, (NeonInstruction){NEON_AND, ITEMS, ITEMS, SPARE});
    emit_branch(e, (NeonInstruction){NEON_CBZ, ITEMS}, NEON_NOT_EQUAL, if_more);
}

void target_clear_waiting(Emitter *e, uint32_t stretch)
{
    neon_emit_access(e, NEON_STORE_32, NEON_ZERO_REGISTER, FRAME, waiting_offset(stretch));
}

void target_add_waiting(Emitter *e, uint32_t stretch, bool all)
{
    neon_emit_access(e, NEON_LOAD_32, SPARE, FRAME, waiting_offset(stretch));
    if (!all) {
        neon_emit(e, (NeonInstruction){NEON_SUB_IMMEDIATE, SECOND_SPARE, ITEMS, .immediate = 1});
        neon_emit(e, (NeonInstruction){NEON_BIC, SECOND_SPARE, ITEMS, SECOND_SPARE});
    }
    neon_emit(e, (NeonInstruction){NEON_ORR, SPARE, SPARE, all ? ITEMS : SECOND_SPARE});
    neon_emit_access(e, NEON_STORE_32, SPARE, FRAME, waiting_offset(stretch));
}

void target_jump_if_waiting(Emitter *e, uint32_t stretch, NodeId label)
{
    neon_emit_access(e, NEON_LOAD_32, SPARE, FRAME, waiting_offset(stretch));
    emit_branch(e, (NeonInstruction){NEON_CBZ, SPARE}, NEON_NOT_EQUAL, label);
}
