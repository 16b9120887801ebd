/* The sRGB curve, between 8-bit codes and linear floats. */
#pragma once

#include "ir/builder.h"

/* `code` is at most 255 in every lane. */
IrValue srgb_decode(IrBuilder *b, IrValue code);
/* The encoded value in [0, 1], within a thousandth of a code. */
IrValue srgb_encode(IrBuilder *b, IrValue linear);
