/* A function of the IR, made ready to run as machine code or in the interpreter. */
#pragma once

#include "base/settings.h"
#include "ir/builder.h"

typedef struct Code Code;

/* The most lanes that a function may have, for ir_set_lanes, and still become machine code. */
unsigned code_lanes(Backend backend);

/* Compiles what `b` has built, which must have no holes but calls, in place of ir_finish. Temporaries go in
 * the builder's arena, which may escape. NULL when other memory has run out. Where the host forbids
 * executable memory, the code is interpreted. `name` appears in dumps and profiles. */
Code *code_compile(IrBuilder *b, Backend backend, const char *name);

/* Both take NULL. */
Code *code_retain(Code *code);
void code_release(Code *code);

unsigned code_width(const Code *code); /* in lanes */

/* The memory that the code holds, and the memory that a run needs for spills and arrays. */
size_t code_size(const Code *code);
size_t code_scratch_size(const Code *code);

/* Runs the code with all lanes active, in the default floating-point state, which the caller has set.
 * `scratch` is aligned to 64 bytes and has any contents. Returns 0 at the end, or else the barrier where the
 * run has stopped. */
uint32_t code_run(const Code *code, const void *argument0, void *argument1, void *scratch);

/* Goes on from a barrier, with the same result. All the run's state is in its scratch memory, which must not
 * have moved, and it still reads what its arguments point to. */
uint32_t code_resume(const Code *code, uint32_t barrier, void *scratch);
