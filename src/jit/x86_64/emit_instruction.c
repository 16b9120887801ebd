#include "jit/x86_64/emitter.h"

static Located locate_in_memory(const Emitter *e, NodeId id)
{
    if (graph_node(e->graph, id)->kind == NODE_CONSTANT)
        return (Located){{X86_RIP, X86_NO_INDEX, true}, id};
    if (e->allocation.is_per_item[id])
        return (Located){
            {X86_SCRATCH_REGISTER, X86_ITEM_REGISTER, true, item_slot_offset(e, e->allocation.slots[id])}};
    return (Located){{X86_SCRATCH_REGISTER, X86_NO_INDEX, true, slot_offset(e, e->allocation.slots[id])}};
}

Located x86_locate(const Emitter *e, NodeId id, unsigned reg)
{
    if (reg != IN_MEMORY)
        return in_register(reg);
    const Node *node = graph_node(e->graph, id);
    Located located = locate_in_memory(e, node->is_part ? node->operands[0] : id);
    located.operand.displacement += node->is_part ? node->displacement : 0;
    return located;
}

void x86_emit(Emitter *e, X86Instruction instruction, unsigned count, const Located *operands)
{
    const Located *constant = NULL;
    for (unsigned i = 0; i < count; i++) {
        instruction.operands[i] = operands[i].operand;
        constant = operands[i].constant ? &operands[i] : constant;
    }
    instruction.is_wide = e->function->lanes > IR_LANES;
    e->end = x86_encode(e->end, &instruction);
    if (constant) {
        ARRAY_PUSH(e->graph->arena, e->fixups,
                   (Fixup){here(e) - x86_immediate_size(&instruction) - 4, here(e), constant->constant,
                           constant->operand.displacement});
    }
}

void x86_emit_two(Emitter *e, X86Opcode opcode, Located first, Located second)
{
    x86_emit(e, (X86Instruction){opcode}, 2, (Located[]){first, second});
}

/* ---- Moves ---- */

void target_store(Emitter *e, NodeId id, unsigned reg)
{
    static const uint8_t stores[] = {
        [BANK_GENERAL] = X86_MOV_STORE_64, [BANK_VECTOR] = X86_VMOVUPS_STORE, [BANK_MASK] = X86_KMOV_STORE};
    x86_emit_two(e, stores[graph_node(e->graph, id)->bank], x86_locate(e, id, IN_MEMORY), in_register(reg));
}

void target_move(Emitter *e, NodeId id, unsigned to, unsigned from)
{
    const Node *node = graph_node(e->graph, id);
    const Constant *constant = constant_of(e, id);
    Located reg = in_register(to);
    if (constant && node->bank == BANK_GENERAL && !constant->words[1])
        x86_emit(e, (X86Instruction){X86_MOV_IMMEDIATE, .immediate = (int32_t)constant->words[0]}, 1, &reg);
    else if (constant && node->bank == BANK_VECTOR && !memcmp(constant, &(Constant){0}, sizeof *constant))
        x86_emit(e, (X86Instruction){X86_VXORPS}, 3, (Located[]){reg, reg, reg});
    else
        x86_emit_two(e, node->is_part ? X86_MOV : x86_move_in(node->bank), reg, x86_locate(e, id, from));
}

/* ---- Nodes ---- */

static void swap(Located *x, Located *y)
{
    Located held = *x;
    *x = *y;
    *y = held;
}

static bool is_register(Located located, unsigned reg)
{
    return !located.operand.is_memory && located.operand.reg == reg;
}

/* In these, `operands[-1]` is the result. */
static void emit_plain(Emitter *e, const Node *node, Located *operands)
{
    bool commutes = x86_encodings[node->opcode].flags & X86_COMMUTES;
    if (commutes &&
        (node->tied ? !is_register(operands[0], operands[-1].operand.reg) : operands[0].operand.is_memory))
        swap(&operands[0], &operands[1]);

    x86_emit(e, (X86Instruction){node->opcode, .immediate = node->immediate},
             node->operand_count + !node->tied, operands - !node->tied);
}

static void emit_access(Emitter *e, const Node *node, Located *operands)
{
    unsigned count = node->operand_count - 2;
    unsigned index = node->operands[count + 1] ? operands[count + 1].operand.reg : X86_NO_INDEX;
    Located address = {{operands[count].operand.reg, (uint8_t)index, true, node->displacement}};
    bool stores = node->bank == BANK_NONE;
    operands[stores ? -1 : (int)count] = address;
    x86_emit(e, (X86Instruction){node->opcode, .immediate = node->immediate},
             count + 1 + (!stores && !node->tied), operands - !node->tied);
}

static void emit_fused(Emitter *e, const Node *node, Located *operands)
{
    enum { ORDER_132, ORDER_213, ORDER_231 };
    unsigned result = operands[-1].operand.reg, order = ORDER_213;
    if (is_register(operands[2], result)) {
        order = ORDER_231;
        swap(&operands[0], &operands[2]);
    } else if (!is_register(operands[0], result)) {
        swap(&operands[0], &operands[1]);
    }
    if (operands[1].operand.is_memory) {
        order = order == ORDER_213 ? ORDER_132 : order;
        swap(&operands[1], &operands[2]);
    }
    x86_emit(e, (X86Instruction){node->opcode + order}, 3, operands);
}

static void emit_comparison(Emitter *e, const Node *node, Located *operands)
{
    if (node->opcode == X86_CMP_IMMEDIATE && !node->immediate && !operands[0].operand.is_memory)
        x86_emit_two(e, X86_TEST, operands[0], operands[0]);
    else
        x86_emit(e, (X86Instruction){node->opcode, .immediate = node->immediate}, node->operands[1] ? 2 : 1,
                 operands);

    Located result = operands[-1];
    if (node->form == FORM_SET) {
        x86_emit(e, (X86Instruction){X86_SET, .condition = node->condition}, 1, &result);
        x86_emit_two(e, X86_MOVZX_8, result, result);
    } else if (node->form == FORM_CHOOSE) {
        bool holds_true = is_register(operands[2], result.operand.reg);
        x86_emit(e, (X86Instruction){X86_CMOV, .condition = node->condition ^ holds_true}, 2,
                 (Located[]){result, operands[2 + holds_true]});
    }
}

static uint8_t trade_with_rax(uint8_t reg, uint8_t other)
{
    return reg == X86_RAX ? other : reg == other ? X86_RAX : reg;
}

/* cmpxchg wants its result in RAX, so the two registers trade places around it. */
static void emit_atomic(Emitter *e, const Node *node, Located *operands)
{
    Located result = operands[-1], address = {{operands[0].operand.reg, X86_NO_INDEX, true}};
    if (node->opcode == X86_LOCK_XADD) {
        x86_emit_two(e, X86_LOCK_XADD, address, result);
        return;
    }
    address.operand.reg = trade_with_rax(address.operand.reg, result.operand.reg);
    x86_emit_two(e, X86_XCHG, in_register(X86_RAX), result);
    x86_emit_two(e, X86_LOCK_CMPXCHG, address,
                 in_register(trade_with_rax(operands[2].operand.reg, result.operand.reg)));
    x86_emit_two(e, X86_XCHG, in_register(X86_RAX), result);
}

void target_instruction(Emitter *e, const Node *node, const Step *step)
{
    Located all[1 + MAX_NODE_OPERANDS] = {in_register(step->result)}, *operands = all + 1;
    for (uint32_t i = 0; i < node->operand_count; i++)
        operands[i] = x86_locate(e, node->operands[i], step->operands[i]);
    if (node->form == FORM_PLAIN)
        emit_plain(e, node, operands);
    else if (node->form == FORM_ADDRESS)
        emit_access(e, node, operands);
    else if (node->form == FORM_ATOMIC)
        emit_atomic(e, node, operands);
    else if (node->form == FORM_FUSED)
        emit_fused(e, node, operands);
    else
        emit_comparison(e, node, operands);
}
