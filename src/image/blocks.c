#include "image/blocks.h"

static int64_t squared_distance(const BlockColour *a, const BlockColour *b, unsigned channels)
{
    int64_t sum = 0;
    for (unsigned i = 0; i < channels; i++)
        sum += (int64_t)(a->channels[i] - b->channels[i]) * (a->channels[i] - b->channels[i]);
    return sum;
}

unsigned block_opaque_texels(const BlockTexels *texels, unsigned mode)
{
    unsigned opaque = 0;
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        opaque |=
            (unsigned)(!(mode & MODE_TRANSPARENT) || texels->at[i].channels[BLOCK_ALPHA] > UINT8_MAX / 2)
            << i;
    return opaque;
}

void block_find_ends(const BlockTexels *texels, unsigned mask, unsigned channels, BlockColour ends[2])
{
    int64_t farthest = -1;
    ends[0] = ends[1] = (BlockColour){0};
    FOR_EACH_BIT (i, mask) {
        FOR_EACH_BIT (j, mask >> i << i) {
            int64_t distance = squared_distance(&texels->at[i], &texels->at[j], channels);
            if (distance > farthest) {
                farthest = distance;
                ends[0] = texels->at[i];
                ends[1] = texels->at[j];
            }
        }
    }
}

unsigned block_nearest(BlockColour colour, unsigned channels, const BlockColour *palette, unsigned count,
                       int64_t *error)
{
    unsigned best = 0;
    int64_t least = INT64_MAX;
    for (unsigned i = 0; i < count; i++) {
        int64_t distance = squared_distance(&colour, &palette[i], channels);
        best = distance < least ? i : best;
        least = MIN(least, distance);
    }
    if (error)
        *error += least;
    return best;
}
