/* Doubles. A quad takes two registers, which an operation keeps beside its results for the next one to use.
 */
#include "ir/doubles.h"
#include "jit/aarch64/select.h"

/* An operation's parts. */
enum { LOW_WORDS, HIGH_WORDS, WIDE };

static const uint16_t instructions[IR_DOUBLE_OPERATION_COUNT] = {
    [IR_DSQRT] = NEON_FSQRT_64,   [IR_DFLOOR] = NEON_FRINTM_64, [IR_DCEIL] = NEON_FRINTP_64,
    [IR_DTRUNC] = NEON_FRINTZ_64, [IR_DROUND] = NEON_FRINTN_64, [IR_DADD] = NEON_FADD_64,
    [IR_DSUB] = NEON_FSUB_64,     [IR_DMUL] = NEON_FMUL_64,     [IR_DDIV] = NEON_FDIV_64,
    [IR_DEQ] = NEON_FCMEQ_64,     [IR_DNE] = NEON_FCMEQ_64,     [IR_DLT] = NEON_FCMGT_64,
    [IR_DLE] = NEON_FCMGE_64,
};

static NodeId pair_of(Selector *s, uint32_t low, uint32_t high)
{
    return neon_words(s, low, high, low, high);
}

/* The lower or upper two lanes of an operand. */
static NodeId widen(Selector *s, const IrInstruction *instruction, unsigned index, unsigned upper)
{
    const IrValue *words = &instruction->operands[2 * (size_t)index];
    const IrInstruction *low = neon_source(s, words[0]), *high = neon_source(s, words[1]);
    uint32_t bits[2];
    if (neon_is_constant(s, words[0], &bits[0]) && neon_is_constant(s, words[1], &bits[1]))
        return pair_of(s, bits[0], bits[1]);
    bool is_whole = low->opcode == IR_RESULT && high->opcode == IR_RESULT &&
                    low->operands[0] == high->operands[0] && low->bits < high->bits;
    if (is_whole && neon_source(s, low->operands[0])->opcode == IR_DOUBLE)
        return s->forms[low->operands[0]].parts[s->quad * NEON_PARTS + WIDE + upper];
    NodeId lows = neon_quad(s, words[0], s->quad);
    return neon_binary(s, upper ? NEON_ZIP2 : NEON_ZIP1, lows, neon_quad(s, words[1], s->quad));
}

static bool compares(IrDoubleOperation operation)
{
    return operation == IR_DEQ || operation == IR_DNE || operation == IR_DLT || operation == IR_DLE;
}

static NodeId select_pair(Selector *s, const IrInstruction *instruction, unsigned upper)
{
    NodeId operands[3] = {0};
    for (unsigned i = 0; i < instruction->operand_count / 2; i++)
        operands[i] = widen(s, instruction, i, upper);
    NodeId x = operands[0], y = operands[1];
    switch (instruction->bits) {
    case IR_FLOAT_TO_DOUBLE:
        return neon_unary(s, NEON_FLOAT_TO_DOUBLE + upper, neon_operand(s, instruction, 0));
    case IR_INT_TO_DOUBLE:
        return neon_unary(s, NEON_SCVTF_64,
                          neon_unary(s, NEON_SXTL + upper, neon_operand(s, instruction, 0)));
    case IR_DOUBLE_TO_FLOAT:
        return x;
    case IR_DOUBLE_TRUNC_TO_INT: {
        NodeId fits = neon_binary(s, NEON_FACGT_64, pair_of(s, 0, 0x41e00000), x); /* below 2^31 */
        return neon_blend(s, fits, neon_unary(s, NEON_FCVTZS_64, x), neon_splat(s, 0x80000000));
    }
    case IR_DMIN:
        return neon_blend(s, neon_binary(s, NEON_FCMGT_64, x, y), y, x);
    case IR_DMAX:
        return neon_blend(s, neon_binary(s, NEON_FCMGT_64, y, x), y, x);
    case IR_DFMA:
        return neon_add(s, NEON_FMLA_64, operands[2], x, y, 0);
    default:
        return compares(instruction->bits) ? neon_binary(s, instructions[instruction->bits], y, x)
                                           : neon_binary(s, instructions[instruction->bits], x, y);
    }
}

static NodeId canonical(Selector *s, NodeId x)
{
    return neon_blend(s, neon_binary(s, NEON_FCMEQ_64, x, x), x, pair_of(s, 0, 0x7ff80000));
}

void neon_select_double(Selector *s, const IrInstruction *instruction, NodeId parts[NEON_PARTS])
{
    IrDoubleOperation operation = instruction->bits;
    NodeId lower = parts[WIDE] = select_pair(s, instruction, false);
    NodeId upper = parts[WIDE + 1] = select_pair(s, instruction, true);
    if (operation == IR_DOUBLE_TO_FLOAT) {
        lower = neon_unary(s, NEON_DOUBLE_TO_FLOAT, lower);
        parts[LOW_WORDS] = neon_canonical(s, neon_binary(s, NEON_DOUBLE_TO_FLOAT_UPPER, lower, upper));
        return;
    }
    if (!compares(operation) && operation != IR_DOUBLE_TRUNC_TO_INT) {
        lower = canonical(s, lower);
        upper = canonical(s, upper);
    }
    NodeId lows = neon_binary(s, NEON_UZP1, lower, upper);
    parts[LOW_WORDS] = operation == IR_DNE ? neon_not(s, lows) : lows;
    parts[HIGH_WORDS] = neon_binary(s, NEON_UZP2, lower, upper);
}
