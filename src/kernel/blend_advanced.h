/* Builds the advanced blend equations (section 15.1.5.3 of OpenGL ES 3.2). */
#pragma once

#include "ir/builder.h"
#include "kernel/state.h"

/* The operands and the result are premultiplied by their alphas. */
void blend_advanced(IrBuilder *b, BlendEquation equation, const IrValue source[4],
                    const IrValue destination[4], IrValue result[4]);
