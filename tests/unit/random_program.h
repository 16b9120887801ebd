/* Random programs for the compiler's tests. One can be built in the IR, or followed a lane at a time by code
 * that shares nothing with the builder or the passes. */
#pragma once

#include "ir/builder.h"

enum { PROGRAM_INPUT_BYTES = 2048, PROGRAM_OUTPUT_BYTES = 8192 };

typedef struct RandomProgram RandomProgram;

/* With `mixes_lanes`, it has ballots, swizzles, atomics, doubles and stores that collide, which are not
 * followed. */
RandomProgram *random_program(Arena *arena, uint64_t seed, bool mixes_lanes);
const uint8_t *random_program_input(const RandomProgram *program);

/* The kernel's arguments are the input and the output. */
void random_program_build(const RandomProgram *program, IrBuilder *b);
/* As a loop over items that each start from other inputs and have an output of their own. One more output
 * follows, with a hash of the items in their order. */
void random_program_build_items(const RandomProgram *program, IrBuilder *b, unsigned count);
void random_program_follow(const RandomProgram *program, unsigned lanes, uint8_t *output);

/* Values at which operations tend to go wrong, as ints and as floats. */
extern const uint32_t awkward_words[];
extern const unsigned awkward_word_count;
