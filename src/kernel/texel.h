/* Builds the code that turns a pixel's bits into channels and back.
 *
 * A pixel is layout_words(layout) ints; one of 1 or 2 bytes is zero-extended. Integer channels, stencil
 * included, are ints, and all others are floats.
 */
#pragma once

#include "image/format.h"
#include "ir/builder.h"

/* Fills all four channels, with the defaults for missing ones. sRGB is decoded. */
void texel_unpack(IrBuilder *b, const PixelLayout *layout, const IrValue *words, IrValue channels[4]);
/* Clamps each channel to what it can hold. A channel whose value is 0 (none) gets zero bits. */
void texel_pack(IrBuilder *b, const PixelLayout *layout, const IrValue channels[4], IrValue *words);

/* One channel's bits, in the low bits of an int: read from a pixel, and made from a value. */
IrValue texel_field(IrBuilder *b, Channel channel, const IrValue *words);
IrValue texel_encode(IrBuilder *b, Channel channel, IrValue value);

/* A pixel of any size, touching none but its own bytes. */
void texel_load(IrBuilder *b, const PixelLayout *layout, IrAddress address, IrValue *words);
void texel_store(IrBuilder *b, const PixelLayout *layout, IrAddress address, const IrValue *words);

/* The bits of each word that belong to the channels in a mask. */
void texel_channel_bits(const PixelLayout *layout, unsigned channel_mask, uint32_t bits[4]);
/* texel_pack on constants, which are the bits of floats or ints. False when memory has run out. */
bool texel_pack_constant(const PixelLayout *layout, const uint32_t channels[4], uint32_t words[4]);
