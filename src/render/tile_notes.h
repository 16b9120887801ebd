/* What is known of a target's tiles without reading them.
 *
 * A note says which bits are the same in every pixel of a tile, as they are in new memory and after a clear.
 * So a tile that stays empty is not cleared again, and a clear of depth need not read the stencil beside it.
 * A storage has notes for the first surface that is drawn to. Any other write disturbs them, and the next
 * pass forgets them.
 */
#pragma once

#include "base/words.h"
#include "render/pass.h"

/* A word for each of a pixel's. */
typedef struct PixelBits {
    Words mask, values;
} PixelBits;

/* The notes of a pass's target, one for each tile, or NULL. Comes before the pass runs. */
PixelBits *tile_notes_of(const Pass *pass, unsigned target);

static inline void tile_notes_disturb(Storage *storage)
{
    if (storage)
        storage->is_disturbed = true;
}
