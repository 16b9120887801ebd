/* Runs a lowered function. It defines what the back ends must compute, and stands in where there is none. */
#pragma once

#include "ir/function.h"

size_t ir_interpreter_scratch_size(const IrFunction *function);
/* Starts after the instruction `from`, and returns the barrier where it stops, or 0 at the end. */
IrValue ir_interpret(const IrFunction *function, IrValue from, const void *argument0, void *argument1,
                     void *scratch);
