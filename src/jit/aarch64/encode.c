#include "jit/aarch64/encode.h"

/* The low `width` bits of an immediate, less the `scale` bits that must be 0, go to `position`. */
typedef struct Immediate {
    int32_t least, most;
    uint8_t scale, width, position;
    uint8_t rest; /* where the higher bits go, if anywhere */
    bool is_negated;
} Immediate;

/* clang-format off */
#define IMMEDIATES(X) \
    X(NONE, 0) \
    X(BYTE, 0, 255, 0, 5, 5, 16) \
    X(UNSIGNED_12, 0, 4095, 0, 12, 10) \
    X(UNSIGNED_16, 0, 65535, 0, 16, 5) \
    X(SIGNED_9, -256, 255, 0, 9, 12) \
    X(OFFSET_2, 0, 2 * 4095, 1, 12, 10) \
    X(OFFSET_4, 0, 4 * 4095, 2, 12, 10) \
    X(OFFSET_8, 0, 8 * 4095, 3, 12, 10) \
    X(OFFSET_16, 0, 16 * 4095, 4, 12, 10) \
    X(PAIR_OFFSET, -1024, 1023, 4, 7, 15) \
    X(NEAR, -(1 << 20), (1 << 20) - 1, 2, 19, 5) \
    X(FAR, -(1 << 27), (1 << 27) - 1, 2, 26, 0) \
    X(CONDITION, 0, NEON_NOT_GREATER, 0, 4, 12) \
    X(OPERAND_SHIFT, 1, 31, 0, 5, 10) \
    X(SHIFT_16, 1, 15, 0, 4, 16) \
    X(SHIFT_32, 1, 31, 0, 5, 16) \
    X(RIGHT_16, 1, 16, 0, 4, 16, .is_negated = true) \
    X(RIGHT_32, 1, 32, 0, 5, 16, .is_negated = true) \
    X(ROTATED_FIELD, 1, 31, 0, 5, 16, .is_negated = true) /* and the field's last bit */ \
    X(INDEX_32, 0, 3, 0, 2, 19) \
    X(ELEMENT, 0, 3, 0, 1, 21, 11) \
    X(LANE_8, 0, 15, 0, 3, 10, 30) \
    X(LANE_16, 0, 7, 0, 2, 11, 30) \
    X(LANE_32, 0, 3, 0, 1, 12, 30) \
    X(LANE_64, 0, 1, 0, 0, 0, 30) \
    X(BIT_MASK, 0) /* see encode_bit_mask */
/* clang-format on */

#define ENUMERATE(NAME, ...) IMMEDIATE_##NAME,
enum { IMMEDIATES(ENUMERATE) };

#define IMMEDIATE(NAME, ...) {__VA_ARGS__},
static const Immediate immediates[] = {IMMEDIATES(IMMEDIATE)};

#define ROW(NAME, text, bits, immediate, flags) [NEON_##NAME] = {bits, IMMEDIATE_##immediate, flags},
const NeonEncoding neon_encodings[NEON_OPCODE_COUNT] = {NEON_INSTRUCTIONS(ROW)};

static uint32_t rotate_right(uint32_t bits, unsigned count)
{
    return bits >> count % 32 | bits << -count % 32;
}

/* Logical instructions take a run of ones, rotated within an element that repeats. UINT32_MAX if the bits are
 * not that. */
static uint32_t encode_bit_mask(uint32_t bits)
{
    if (!bits || bits == UINT32_MAX)
        return UINT32_MAX;
    unsigned start = (unsigned)__builtin_ctz(bits & ~rotate_right(bits, 31));
    uint32_t runs = rotate_right(bits, start);
    unsigned ones = (unsigned)__builtin_ctz(~runs), size = ones + (unsigned)__builtin_clz(runs);
    if (rotate_right(bits, size) != bits)
        return UINT32_MAX;
    return (-start & (size - 1)) << 16 | ((-2 * size | (ones - 1)) & 63) << 10;
}

bool neon_fits(NeonOpcode opcode, int32_t immediate)
{
    if (neon_encodings[opcode].immediate == IMMEDIATE_BIT_MASK)
        return encode_bit_mask((uint32_t)immediate) != UINT32_MAX;
    const Immediate *form = &immediates[neon_encodings[opcode].immediate];
    return immediate >= form->least && immediate <= form->most && !(immediate & ((1 << form->scale) - 1));
}

static uint32_t encode_immediate(unsigned kind, int32_t immediate)
{
    if (kind == IMMEDIATE_BIT_MASK)
        return encode_bit_mask((uint32_t)immediate);
    const Immediate *form = &immediates[kind];
    uint32_t value = (uint32_t)(form->is_negated ? -immediate : immediate) >> form->scale;
    uint32_t bits = (value & ((1U << form->width) - 1)) << form->position;
    if (form->rest)
        bits |= value >> form->width << form->rest;
    return kind == IMMEDIATE_ROTATED_FIELD ? bits | (31 - (uint32_t)immediate) << 10 : bits;
}

/* Exclusive or lets the row of cset invert its condition. */
uint32_t neon_encode(NeonInstruction instruction)
{
    const NeonEncoding *encoding = &neon_encodings[instruction.opcode];
    return (encoding->bits ^ encode_immediate(encoding->immediate, instruction.immediate)) | instruction.d |
           instruction.n << 5 | instruction.a << 10 | instruction.m << 16;
}
