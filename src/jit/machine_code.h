/* What a back end makes of a lowered function. */
#pragma once

#include "ir/function.h"

/* Returns the offset of the entry that goes on from a barrier, or 0 at the end. */
typedef uint32_t MachineEntry(const void *argument0, void *argument1, void *scratch);

/* It begins with its entry, and runs at any address that is aligned to 64 bytes. */
typedef struct MachineCode {
    const uint8_t *bytes; /* in the arena */
    size_t size, scratch_size;
} MachineCode;

/* The size is 0 if the code would be too long for the CPU's jumps. `listing` may be NULL. It gets lines of
 * hex, each with a comment that begins with '#'. */
MachineCode machine_code_compile(Arena *arena, const IrFunction *function, Text *listing);
