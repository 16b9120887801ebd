#include "jit/aarch64/emitter.h"

void neon_emit_aimed(Emitter *e, NeonInstruction instruction, NodeId aim)
{
    ARRAY_PUSH(e->graph->arena, e->fixups, (Fixup){here(e), here(e), aim, (int32_t)instruction.opcode});
    neon_emit(e, instruction);
}

void neon_emit_constant(Emitter *e, unsigned reg, uint64_t bits)
{
    if (bits >> 16 == UINT16_MAX) {
        neon_emit(e, (NeonInstruction){NEON_MOVN, reg, .immediate = (uint16_t)~bits});
        return;
    }
    neon_emit(e, (NeonInstruction){NEON_MOVZ, reg, .immediate = (uint16_t)bits});
    for (NeonOpcode opcode = NEON_MOVK_16; bits >>= 16; opcode++) {
        if ((uint16_t)bits)
            neon_emit(e, (NeonInstruction){opcode, reg, .immediate = (uint16_t)bits});
    }
}

void neon_emit_sum(Emitter *e, unsigned to, unsigned base, int32_t bytes)
{
    if (neon_fits(NEON_ADD_IMMEDIATE_64, bytes)) {
        neon_emit(e, (NeonInstruction){NEON_ADD_IMMEDIATE_64, to, base, .immediate = bytes});
    } else if (bytes > INT32_MIN && neon_fits(NEON_SUB_IMMEDIATE_64, -bytes)) {
        neon_emit(e, (NeonInstruction){NEON_SUB_IMMEDIATE_64, to, base, .immediate = -bytes});
    } else {
        neon_emit_constant(e, NEON_ADDRESS_REGISTER, (uint64_t)bytes);
        neon_emit(e, (NeonInstruction){NEON_ADD_64, to, base, NEON_ADDRESS_REGISTER});
    }
}

void neon_emit_access(Emitter *e, NeonOpcode opcode, unsigned reg, unsigned base, int32_t displacement)
{
    if (neon_fits(opcode, displacement)) {
        NeonInstruction access = {opcode, reg, base, .immediate = displacement};
        if ((opcode != NEON_LOAD_Q && opcode != NEON_STORE_Q) || !neon_emit_in_pair(e, access))
            neon_emit(e, access);
    } else if (neon_fits(opcode + NEON_UNSCALED, displacement)) {
        neon_emit(e, (NeonInstruction){opcode + NEON_UNSCALED, reg, base, .immediate = displacement});
    } else {
        neon_emit_sum(e, NEON_ADDRESS_REGISTER, base, displacement);
        neon_emit(e, (NeonInstruction){opcode, reg, NEON_ADDRESS_REGISTER});
    }
}

/* ---- Moves ---- */

static void access_slot(Emitter *e, NeonOpcode opcode, NodeId id, unsigned reg)
{
    uint32_t slot = e->allocation.slots[id];
    if (e->allocation.is_per_item[id])
        neon_emit_access(e, opcode, reg, NEON_ITEM_REGISTER, (int32_t)(slot - 1) * NEON_VECTOR_BYTES);
    else
        neon_emit_access(e, opcode, reg, NEON_FRAME_REGISTER, slot_offset(e, slot));
}

void target_store(Emitter *e, NodeId id, unsigned reg)
{
    access_slot(e, graph_node(e->graph, id)->bank == BANK_GENERAL ? NEON_STORE_64 : NEON_STORE_Q, id, reg);
}

static bool emit_immediate_vector(Emitter *e, unsigned reg, const Constant *constant)
{
    static const struct {
        uint16_t opcode, shift;
        uint32_t factor;
    } forms[] = {{NEON_MOVI_8, 0, 0x01010101},
                 {NEON_MOVI_16, 0, 0x00010001},
                 {NEON_MOVI_32, 0, 1},
                 {NEON_MOVI_TOP, 24, 1 << 24}};
    for (size_t i = 0; i < COUNT(forms); i++) {
        uint8_t byte = (uint8_t)(constant->words[0] >> forms[i].shift);
        uint32_t word = byte * forms[i].factor;
        if (!memcmp(constant, (uint32_t[]){word, word, word, word}, NEON_VECTOR_BYTES)) {
            neon_emit(e, (NeonInstruction){forms[i].opcode, reg, .immediate = byte});
            return true;
        }
    }
    return false;
}

static void emit_vector(Emitter *e, NodeId id, unsigned reg)
{
    if (emit_immediate_vector(e, reg, constant_of(e, id)))
        return;
    if (!e->is_far) {
        neon_emit_aimed(e, (NeonInstruction){NEON_LOAD_LITERAL, reg}, id);
        return;
    }
    neon_emit(e, (NeonInstruction){NEON_LOAD_LITERAL, reg, .immediate = 2 * NEON_INSTRUCTION_BYTES});
    neon_emit(e, (NeonInstruction){NEON_B, .immediate = NEON_INSTRUCTION_BYTES + NEON_VECTOR_BYTES});
    memcpy(e->end, constant_of(e, id), NEON_VECTOR_BYTES);
    e->end += NEON_VECTOR_BYTES;
    e->settled = here(e);
}

void target_move(Emitter *e, NodeId id, unsigned to, unsigned from)
{
    bool is_general = graph_node(e->graph, id)->bank == BANK_GENERAL;
    const Constant *constant = constant_of(e, id);
    if (from != IN_MEMORY)
        neon_emit(e, is_general ? (NeonInstruction){NEON_ORR_64, to, NEON_ZERO_REGISTER, from}
                                : (NeonInstruction){NEON_VORR, to, from, from});
    else if (!constant)
        access_slot(e, is_general ? NEON_LOAD_64 : NEON_LOAD_Q, id, to);
    else if (is_general)
        neon_emit_constant(e, to, constant->words[0] | (uint64_t)constant->words[1] << 32);
    else
        emit_vector(e, id, to);
}

/* ---- Nodes ---- */

static void emit_access(Emitter *e, const Node *node, unsigned result, const unsigned *operands)
{
    unsigned data = node->bank == BANK_NONE ? operands[0] : result, base = operands[1];
    if (node->operands[2]) {
        neon_emit(e, (NeonInstruction){node->opcode + NEON_INDEXED, data, base, operands[2]});
    } else if (neon_encodings[node->opcode].flags & NEON_MODES) {
        neon_emit_access(e, node->opcode, data, base, node->displacement);
    } else {
        if (node->displacement)
            neon_emit_sum(e, NEON_ADDRESS_REGISTER, base, node->displacement);
        neon_emit(e, (NeonInstruction){node->opcode, data, node->displacement ? NEON_ADDRESS_REGISTER : base,
                                       .immediate = node->immediate});
    }
}

/* Each of the three instructions overwrites a different operand. */
static void emit_blend(Emitter *e, unsigned result, unsigned mask, unsigned if_true, unsigned if_false)
{
    neon_emit(e, result == mask       ? (NeonInstruction){NEON_BSL, result, if_true, if_false}
                 : result == if_false ? (NeonInstruction){NEON_BIT, result, if_true, mask}
                                      : (NeonInstruction){NEON_BIF, result, if_false, mask});
}

/* Armv8.0 has no atomic instructions, only a store that fails if another has come since the load. */
static void emit_atomic(Emitter *e, bool exchanges, unsigned result, const unsigned *operands)
{
    enum { WORD = NEON_ADDRESS_REGISTER, FAILED = NEON_SPARE_REGISTER };
    unsigned pointer = operands[0], value = operands[1];
    int32_t again = (int32_t)here(e);
    neon_emit(e, (NeonInstruction){NEON_LDAXR, WORD, pointer});
    if (exchanges) {
        neon_emit(e, (NeonInstruction){NEON_CMP, 0, WORD, operands[2]});
        neon_emit(e, (NeonInstruction){NEON_B_IF, NEON_NOT_EQUAL, .immediate = 3 * NEON_INSTRUCTION_BYTES});
    } else {
        neon_emit(e, (NeonInstruction){NEON_ADD, WORD, WORD, value});
    }
    neon_emit(e, (NeonInstruction){NEON_STLXR, exchanges ? value : WORD, pointer, FAILED});
    neon_emit(e, (NeonInstruction){NEON_CBNZ, FAILED, .immediate = again - (int32_t)here(e)});
    neon_emit(e, (NeonInstruction){NEON_SUB, result, WORD, exchanges ? NEON_ZERO_REGISTER : value});
    e->settled = here(e);
}

static void emit_comparison(Emitter *e, const Node *node, unsigned result, const unsigned *operands)
{
    neon_emit(e, (NeonInstruction){node->opcode, 0, operands[0], node->operands[1] ? operands[1] : 0,
                                   .immediate = node->immediate});
    if (node->form == FORM_SET)
        neon_emit(e, (NeonInstruction){NEON_CSET, result, .immediate = node->condition});
    else if (node->form == FORM_CHOOSE)
        neon_emit(e, (NeonInstruction){NEON_CSEL, result, operands[2], operands[3], 0, node->condition});
}

void target_instruction(Emitter *e, const Node *node, const Step *step)
{
    unsigned operands[MAX_NODE_OPERANDS] = {0}, result = node->bank == BANK_NONE ? 0 : step->result;
    for (uint32_t i = 0; i < node->operand_count; i++)
        operands[i] = node->operands[i] ? step->operands[i] : NEON_ZERO_REGISTER;
    const unsigned *sources = operands + (node->tied != 0);
    switch (node->form) {
    case FORM_PLAIN:
        neon_emit(
            e, (NeonInstruction){node->opcode, result, sources[0], sources[1], sources[2], node->immediate});
        break;
    case FORM_ADDRESS:
        emit_access(e, node, result, operands);
        break;
    case FORM_BLEND:
        emit_blend(e, result, operands[0], operands[1], operands[2]);
        break;
    case FORM_ATOMIC:
        emit_atomic(e, node->operand_count == 3, result, operands);
        break;
    default:
        emit_comparison(e, node, result, operands);
    }
}
