/* Applies the pixel transfer state, which in a core context changes nothing. */
#pragma once

#include "gl/client_memory.h"

/* It borrows the context's maps. */
PixelTransfer pixel_transfer_of(const Context *ctx);

/* Converts pixels that client_memory_pixels found. False when memory has run out. */
bool pixel_transfer_unpack(const Context *ctx, const Pixels *to, const Pixels *from,
                           const ClientFormat *format, Extent extent, bool clamp);
