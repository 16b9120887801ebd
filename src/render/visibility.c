/* Whatever passed the depth test last is what shows. So walking a tile's queue backwards, with a bit for
 * each sample that an opaque draw has claimed, removes all hidden fragments: blended ones too. */
#include "render/visibility.h"

#include "base/words.h"

/* A block with this many pixels is cheaper to shade as it is than among others. */
enum { FULL_ENOUGH = 5, LARGE_PRIMITIVE_BLOCKS = 64 };

ALWAYS_INLINE Coverage coverage_of(const QueuedBlock *block, unsigned samples)
{
    Coverage coverage = 0;
    memcpy(&coverage, block->coverage, samples);
    return coverage;
}

ALWAYS_INLINE unsigned index_of(const QueuedBlock *block)
{
    return block->fragment % TILE_PIXELS / BLOCK_PIXELS;
}

ALWAYS_INLINE void hide(Coverage *hidden, QueuedBlock *first, QueuedBlock *end, unsigned samples,
                        bool occludes)
{
    Coverage claims = occludes ? UINT64_MAX : 0;
    for (QueuedBlock *block = end; block > first;) {
        Coverage *above = &hidden[index_of(--block)];
        Coverage visible = coverage_of(block, samples) & ~*above;
        *above |= visible & claims;
        memcpy(block->coverage, &visible, samples);
    }
}

void visibility_hide(Coverage hidden[TILE_BLOCKS], QueuedBlock *first, QueuedBlock *end, unsigned samples,
                     bool occludes)
{
    if (samples == 1)
        hide(hidden, first, end, 1, occludes);
    else if (samples == 4)
        hide(hidden, first, end, 4, occludes);
    else
        hide(hidden, first, end, 8, occludes);
}

bool visibility_hides_all(const Coverage hidden[TILE_BLOCKS], unsigned samples, unsigned width,
                          unsigned height)
{
    Coverage full = UINT64_MAX >> (64 - 8 * samples);
    for (unsigned row = 0; row < DIVIDE_UP(height, BLOCK_HEIGHT); row++)
        for (unsigned column = 0; column < DIVIDE_UP(width, BLOCK_WIDTH); column++)
            if (hidden[row * TILE_COLUMNS + column] != full)
                return false;
    return true;
}

typedef struct BlockFragments {
    Words quads[2];
} BlockFragments;

/* Turns a byte for each sample into a byte for each pixel. */
ALWAYS_INLINE uint64_t transpose_bits(uint64_t bits)
{
    static const uint64_t swapped[] = {0x00aa00aa00aa00aa, 0x0000cccc0000cccc, 0x00000000f0f0f0f0};
#pragma GCC unroll 3
    for (unsigned i = 0; i < COUNT(swapped); i++) {
        uint64_t change = (bits ^ bits >> (7 << i)) & swapped[i];
        bits ^= change ^ change << (7 << i);
    }
    return bits;
}

ALWAYS_INLINE BlockFragments block_fragments(const LaneMasks *masks, const QueuedBlock *block,
                                             unsigned samples)
{
    Words coverage[2];
    if (samples == 1)
        memcpy(coverage, masks->bits[block->coverage[0]], sizeof coverage);
    else
        words_widen_bytes(transpose_bits(coverage_of(block, samples)), coverage);
    Words first = (Words){0, 1, 2, 3} + block->fragment;
    return (BlockFragments){{first | coverage[0] << FRAGMENT_COVERAGE_SHIFT,
                             (first + 4) | coverage[1] << FRAGMENT_COVERAGE_SHIFT}};
}

/* Adds the covered quads or pixels of a block to a list, and returns their count. It may write a whole
 * vector. */
ALWAYS_INLINE uint32_t add_mixed(const LaneMasks *masks, uint32_t *list, uint32_t first,
                                 const BlockFragments *block, unsigned pixels, PackMode mode)
{
    if (mode.uses_quads) {
        Words is_second = words_repeat(-(uint32_t)(pixels > 0xf));
        words_store(list, (block->quads[0] & ~is_second) | (block->quads[1] & is_second));
        return 4;
    }
    if (mode.samples == 1) {
        words_store(list, words_load(masks->lanes[pixels]) + (first | 1 << FRAGMENT_COVERAGE_SHIFT));
        words_store(list + 4, words_load(masks->lanes[pixels] + 4) + (first | 1 << FRAGMENT_COVERAGE_SHIFT));
    } else {
        uint32_t all[BLOCK_PIXELS];
        memcpy(all, block, sizeof all);
#pragma GCC unroll 8
        for (unsigned i = 0; i < FULL_ENOUGH - 1; i++)
            list[i] = all[masks->lanes[pixels][i]];
    }
    return masks->counts[pixels];
}

/* Completes a vector of two blocks with a copy of its first that has no coverage. */
static uint32_t close_vector(Packer *packer, uint32_t count)
{
    for (; count & (packer->lanes - 1); count++)
        packer->fragments[count] = packer->fragments[count - BLOCK_PIXELS] & ~(uint32_t)FRAGMENT_COVERAGE;
    return count;
}

/* Two blocks in one place may overlap, and then cannot share a vector. */
ALWAYS_INLINE uint32_t make_room(Packer *packer, uint32_t count, const QueuedBlock *block)
{
    uint32_t begun = count & (packer->lanes - 1);
    bool collides =
        (begun != 0) & (packer->fragments[count - begun] % TILE_PIXELS / BLOCK_PIXELS == index_of(block));
    return collides ? close_vector(packer, count) : count;
}

/* Moves the mixed fragments after the others, and returns the count of all. Spare lanes repeat real
 * fragments without coverage. */
static uint32_t close_mixed(Packer *packer, uint32_t count, uint32_t mixed_count, bool uses_quads)
{
    count = close_vector(packer, count);
    for (; mixed_count & (packer->lanes - 1); mixed_count++)
        packer->mixed[mixed_count] =
            packer->mixed[mixed_count - (uses_quads ? 4 : 1)] & ~(uint32_t)FRAGMENT_COVERAGE;
    memcpy(packer->fragments + count, packer->mixed, mixed_count * sizeof(uint32_t));
    packer->stamp++;
    return count + mixed_count;
}

ALWAYS_INLINE const QueuedBlock *pack(Packer *packer, PackMode mode, const QueuedBlock *block,
                                      const QueuedBlock *end)
{
    const LaneMasks *masks = lane_masks();
    uint32_t count = 0, mixed_count = 0;
    for (; block < end && count + mixed_count < PACKED_AT_ONCE; block++) {
        Coverage coverage = coverage_of(block, mode.samples), folded = coverage;
#pragma GCC unroll 3
        for (unsigned half = 4 * mode.samples; half >= 8; half /= 2)
            folded |= folded >> half;
        unsigned pixels = folded & 0xff, index = index_of(block);
        bool is_whole =
            mode.uses_quads ? ((pixels & 0xf) != 0) & (pixels > 0xf) : masks->counts[pixels] >= FULL_ENOUGH;

        if (mode.keeps_order) {
            Coverage waiting = packer->stamps[index] == packer->stamp ? packer->waiting[index] : 0;
            if (waiting & coverage) {
                count = close_mixed(packer, count, mixed_count, mode.uses_quads);
                waiting = mixed_count = 0;
            }
            packer->waiting[index] = is_whole ? waiting : waiting | coverage;
            packer->stamps[index] = packer->stamp;
            count = make_room(packer, count, block);
        }

        /* Both lists are written, and at most one grows: that costs less than a branch. */
        BlockFragments fragments = block_fragments(masks, block, mode.samples);
        uint32_t added =
            add_mixed(masks, packer->mixed + mixed_count, block->fragment, &fragments, pixels, mode);
        words_store(packer->fragments + count, fragments.quads[0]);
        words_store(packer->fragments + count + 4, fragments.quads[1]);
        count += is_whole * IR_LANES;
        mixed_count += added & -(uint32_t)((pixels != 0) & !is_whole);
    }
    packer->count = close_mixed(packer, count, mixed_count, mode.uses_quads);
    return block;
}

/* Large primitives have so few thin blocks that mixing them would cost more than it saves. */
ALWAYS_INLINE const QueuedBlock *pack_whole(Packer *packer, unsigned samples, const QueuedBlock *block,
                                            const QueuedBlock *end)
{
    const LaneMasks *masks = lane_masks();
    uint32_t count = 0;
    bool pairs = packer->lanes > BLOCK_PIXELS;
    for (; block < end && count < PACKED_AT_ONCE; block++) {
        if (pairs)
            count = make_room(packer, count, block);
        BlockFragments fragments = block_fragments(masks, block, samples);
        bool is_kept = coverage_of(block, samples);
        words_store(packer->fragments + count, fragments.quads[0]);
        words_store(packer->fragments + count + 4, fragments.quads[1]);
        count += is_kept * IR_LANES;
    }
    packer->count = close_vector(packer, count);
    return block;
}

static bool has_large_primitives(const QueuedBlock *first, const QueuedBlock *end)
{
    ptrdiff_t count = MIN(end - first, PACKED_AT_ONCE / IR_LANES);
    uint32_t primitives = (first[count - 1].fragment >> FRAGMENT_PRIMITIVE_SHIFT) -
                          (first->fragment >> FRAGMENT_PRIMITIVE_SHIFT) + 1;
    return count >= (ptrdiff_t)primitives * LARGE_PRIMITIVE_BLOCKS;
}

/* Compiles a loop for each mode. */
ALWAYS_INLINE const QueuedBlock *pack_samples(Packer *packer, unsigned samples, PackMode mode,
                                              const QueuedBlock *first, const QueuedBlock *end)
{
    if (has_large_primitives(first, end))
        return pack_whole(packer, samples, first, end);
    if (mode.uses_quads)
        return mode.keeps_order ? pack(packer, (PackMode){samples, true, true}, first, end)
                                : pack(packer, (PackMode){samples, true, false}, first, end);
    return mode.keeps_order ? pack(packer, (PackMode){samples, false, true}, first, end)
                            : pack(packer, (PackMode){samples, false, false}, first, end);
}

const QueuedBlock *visibility_pack(Packer *packer, PackMode mode, const QueuedBlock *first,
                                   const QueuedBlock *end)
{

    if (mode.samples == 1)
        return pack_samples(packer, 1, mode, first, end);
    return mode.samples == 4 ? pack_samples(packer, 4, mode, first, end)
                             : pack_samples(packer, 8, mode, first, end);
}
