/* The sRGB curve, between 8-bit codes and linear floats. */
#pragma once

#include "ir/builder.h"

/* `code` is at most 255 in every lane. */
IrValue srgb_decode(IrBuilder *b, IrValue code);
/* The encoded value in [0, 1], within a thousandth of a code. */
IrValue srgb_encode(IrBuilder *b, IrValue linear);

/* For filtering: bytes `first` and `first + 2` of a texel, decoded within 0.15 of a code to 16-bit halves.
 * Black and white are exact. Byte 3 is alpha, which is only multiplied by `alpha_scale`. */
enum { SRGB_HALF_ONE = 16473 };
IrValue srgb_decode_halves(IrBuilder *b, IrValue texel, unsigned first, unsigned alpha_scale);
