/* The passes between a finished function and a back end. */
#pragma once

#include "ir/function.h"

/* Sets IR_VARYING wherever it holds. */
void ir_find_varying(Arena *arena, IrFunction *function);

/* Takes a function whose only holes are calls, after ir_find_varying, and gives one that does the same and
 * - has only branches that all lanes take together, and no IR_ACTIVE;
 * - has a mask on each store that needs one, and none on a uniform store;
 * - has barriers in place of calls;
 * - keeps its arrays in scratch memory, and has only the uniform atomics;
 * - has no uniform rows, and has strides in place of offsets that step evenly from lane to lane. */
IrFunction *ir_lower(Arena *arena, const IrFunction *function);
