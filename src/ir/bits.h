/* Functions of ints that are built from the IR's operations. */
#pragma once

#include "ir/builder.h"

/* The high word of the signed product. */
IrValue ir_imul_high(IrBuilder *b, IrValue x, IrValue y);
/* The number of the highest bit that is set, or -1 for 0. */
IrValue ir_find_high_bit(IrBuilder *b, IrValue x);
IrValue ir_reverse_bits(IrBuilder *b, IrValue x);
