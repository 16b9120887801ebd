/* Turns AArch64 instructions into words. */
#pragma once

#include "base/macros.h"
#include "jit/aarch64/instructions.h"

#define NEON_ENUMERATE(NAME, ...) NEON_##NAME,
typedef enum NeonOpcode { NEON_INVALID, NEON_INSTRUCTIONS(NEON_ENUMERATE) NEON_OPCODE_COUNT } NeonOpcode;

typedef struct NeonEncoding {
    uint32_t bits;
    uint8_t immediate, flags;
} NeonEncoding;

extern const NeonEncoding neon_encodings[NEON_OPCODE_COUNT];

enum { NEON_INSTRUCTION_BYTES = 4, NEON_VECTOR_BYTES = 16 };

/* Reads as 0, except as a base and with an immediate to add, where it is the stack pointer. */
enum { NEON_ZERO_REGISTER = 31 };

/* Flipping bit 0 gives the opposite. */
typedef enum NeonCondition {
    NEON_EQUAL,
    NEON_NOT_EQUAL,
    NEON_NOT_BELOW,
    NEON_BELOW,
    NEON_ABOVE = 8,
    NEON_NOT_ABOVE,
    NEON_NOT_LESS,
    NEON_LESS,
    NEON_GREATER,
    NEON_NOT_GREATER,
} NeonCondition;

/* Fields that the instruction does not have are 0. Offsets and distances are in bytes. */
typedef struct NeonInstruction {
    NeonOpcode opcode;
    unsigned d, n, m, a;
    int32_t immediate;
} NeonInstruction;

/* Whether the instruction can hold the immediate. */
bool neon_fits(NeonOpcode opcode, int32_t immediate);
uint32_t neon_encode(NeonInstruction instruction);
