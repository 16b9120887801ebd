/* Turns x86-64 instructions into bytes. Each function writes at `to`, and returns the end of what it wrote.
 */
#pragma once

#include "base/macros.h"
#include "jit/x86_64/instructions.h"

#define X86_ENUMERATE(NAME, ...) X86_##NAME,
typedef enum X86Opcode { X86_INVALID, X86_INSTRUCTIONS(X86_ENUMERATE) X86_OPCODE_COUNT } X86Opcode;

typedef struct X86Encoding {
    const char *mnemonic;
    char operands[12];
    uint8_t prefix, map, opcode;
    uint16_t flags;
} X86Encoding;

extern const X86Encoding x86_encodings[X86_OPCODE_COUNT];

/* The field and the size of an operand, or 0 past the last. */
static inline char x86_field(X86Opcode opcode, unsigned index)
{
    return index < 4 ? x86_encodings[opcode].operands[(size_t)3 * index] : 0;
}

static inline char x86_size(X86Opcode opcode, unsigned index)
{
    return x86_encodings[opcode].operands[(size_t)3 * index + 1];
}

/* The bytes that a size stands for. */
unsigned x86_bytes(char size, bool is_wide);

enum { X86_RAX, X86_RCX, X86_RDX, X86_RBX, X86_RSP, X86_RBP, X86_RSI, X86_RDI, X86_RIP = 16, X86_NO_INDEX };

/* Flipping bit 0 gives the opposite. */
typedef enum X86Condition {
    X86_BELOW = 2,
    X86_NOT_BELOW,
    X86_EQUAL,
    X86_NOT_EQUAL,
    X86_NOT_ABOVE,
    X86_ABOVE,
    X86_LESS = 12,
    X86_NOT_LESS,
    X86_NOT_GREATER,
    X86_GREATER,
    X86_ALWAYS,
} X86Condition;

/* The immediates of vroundps, without the inexact flag, and of vcmpps. */
enum { X86_TO_NEAREST = 8, X86_DOWN, X86_UP, X86_TO_ZERO };
enum { X86_IS_EQUAL = 0x00, X86_IS_UNORDERED = 0x03, X86_IS_UNEQUAL = 0x04, X86_IS_ORDERED = 0x07 };
enum { X86_IS_LESS = 0x11, X86_IS_AT_MOST = 0x12, X86_IS_AT_LEAST = 0x1d, X86_IS_GREATER = 0x1e };

/* A register, or memory at `reg` + `index` + `displacement`. X86_RIP stands for the instruction's end. */
typedef struct X86Operand {
    uint8_t reg, index;
    bool is_memory;
    int32_t displacement;
} X86Operand;

typedef struct X86Instruction {
    X86Opcode opcode;
    X86Operand operands[4]; /* all but the immediate */
    int32_t immediate;
    X86Condition condition;
    bool is_wide;
} X86Instruction;

enum { X86_LONGEST = 15 };

uint8_t *x86_encode(uint8_t *to, const X86Instruction *instruction);
/* The bytes of the immediate, which follow those of a displacement. */
unsigned x86_immediate_size(const X86Instruction *instruction);

/* Ends in four bytes for the distance from its end. */
uint8_t *x86_encode_jump(uint8_t *to, X86Condition condition);
uint8_t *x86_encode_push(uint8_t *to, unsigned reg);
uint8_t *x86_encode_pop(uint8_t *to, unsigned reg);
/* Clears the upper halves of the vector registers too, as callers expect. */
uint8_t *x86_encode_return(uint8_t *to);
