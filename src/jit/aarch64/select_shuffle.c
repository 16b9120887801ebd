/* Moves between the lanes of a quad, and between the bytes of a word. */
#include "jit/aarch64/select.h"

enum { EVERY_WORD = 0x04040404, EVERY_BYTE = 0x01010101, IN_ORDER = 0x03020100 };

static const struct {
    uint16_t pattern, opcode;
    bool picks; /* the last two lanes come from the second operand; the others need both to be the same */
} shuffles[] = {
    {IR_QUAD(0, 2, 0, 2), NEON_UZP1, true},    {IR_QUAD(1, 3, 1, 3), NEON_UZP2, true},
    {IR_QUAD(0, 1, 0, 1), NEON_ZIP1_64, true}, {IR_QUAD(2, 3, 2, 3), NEON_ZIP2_64, true},
    {IR_QUAD(2, 3, 0, 1), NEON_EXT_8, true},   {IR_QUAD(0, 0, 2, 2), NEON_TRN1},
    {IR_QUAD(1, 1, 3, 3), NEON_TRN2},          {IR_QUAD(0, 0, 1, 1), NEON_ZIP1},
    {IR_QUAD(2, 2, 3, 3), NEON_ZIP2},
};

/* 0 if no instruction has the pattern. */
static NodeId find_shuffle(Selector *s, NodeId x, NodeId y, unsigned pattern)
{
    for (size_t i = 0; i < COUNT(shuffles); i++) {
        if (shuffles[i].pattern == pattern && (shuffles[i].picks || x == y))
            return neon_binary(s, shuffles[i].opcode, x, y);
    }
    return 0;
}

static NodeId swizzle(Selector *s, NodeId x, unsigned pattern)
{
    uint32_t picks[QUAD];
    for (unsigned lane = 0; lane < QUAD; lane++)
        picks[lane] = IN_ORDER + (pattern >> 2 * lane & 3) * EVERY_WORD;
    if (pattern == IR_QUAD(0, 1, 2, 3) || neon_node(s, x).opcode == NEON_DUP)
        return x;
    if (pattern == pattern % 4 * IR_QUAD(1, 1, 1, 1))
        return neon_with(s, NEON_DUP, x, (int32_t)pattern % 4);
    if (pattern == IR_QUAD(1, 0, 3, 2))
        return neon_unary(s, NEON_REV64, x);
    NodeId found = find_shuffle(s, x, x, pattern);
    return found ? found : neon_binary(s, NEON_TBL, x, neon_words(s, picks[0], picks[1], picks[2], picks[3]));
}

/* A vector that begins with the two lanes that the low bits of the pattern name. */
static NodeId bring_pair(Selector *s, NodeId x, unsigned pattern)
{
    pattern %= 16;
    return pattern == IR_QUAD(0, 1, 0, 0) ? x : swizzle(s, x, pattern * 17);
}

NodeId neon_pick(Selector *s, NodeId x, NodeId y, unsigned pattern)
{
    if (x == y)
        return swizzle(s, x, pattern);
    NodeId found = find_shuffle(s, x, y, pattern);
    if (found)
        return found;
    x = bring_pair(s, x, pattern);
    return neon_binary(s, NEON_ZIP1_64, x, bring_pair(s, y, pattern >> 4));
}

NodeId neon_shuffle_bytes(Selector *s, NodeId x, uint32_t picks)
{
    picks &= 0x83 * (uint32_t)EVERY_BYTE;
    return neon_binary(
        s, NEON_TBL, x,
        neon_words(s, picks, picks + EVERY_WORD, picks + 2 * EVERY_WORD, picks + 3 * EVERY_WORD));
}

/* Eight shuffles are half the vector work of four lane loads by ld4, and need no consecutive registers. */
void neon_transpose(Selector *s, NodeId rows[QUAD])
{
    NodeId even[2], odd[2];
    for (size_t i = 0; i < 2; i++) {
        even[i] = neon_binary(s, NEON_TRN1, rows[2 * i], rows[2 * i + 1]);
        odd[i] = neon_binary(s, NEON_TRN2, rows[2 * i], rows[2 * i + 1]);
    }
    rows[0] = neon_binary(s, NEON_ZIP1_64, even[0], even[1]);
    rows[2] = neon_binary(s, NEON_ZIP2_64, even[0], even[1]);
    rows[1] = neon_binary(s, NEON_ZIP1_64, odd[0], odd[1]);
    rows[3] = neon_binary(s, NEON_ZIP2_64, odd[0], odd[1]);
}
