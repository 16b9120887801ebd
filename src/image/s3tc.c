/* S3TC. A block's colours are two ends of 5, 6 and 5 bits, and a 2-bit code for each texel. The encoder
 * takes as ends the two texels that are farthest apart. */
#include "image/blocks.h"

enum { CODES = 4, ALPHA = 3, OPAQUE_FROM = 128, NIBBLE_TO_BYTE = 17 };

typedef struct ColourBlock {
    uint16_t ends[2];
    uint32_t codes;
} ColourBlock;

static const struct {
    unsigned shift, most;
} fields[3] = {{11, 31}, {5, 63}, {0, 31}};

/* Returns how many of the codes are colours between the ends. The one after those is black. */
static unsigned make_palette(const ColourBlock *block, S3tcMode mode, uint8_t palette[3][CODES])
{
    unsigned steps = mode == S3TC_FOUR_COLOURS || block->ends[0] > block->ends[1] ? 3 : 2;
    for (unsigned channel = 0; channel < 3; channel++) {
        unsigned most = fields[channel].most, whole = most * steps;
        unsigned first = block->ends[0] >> fields[channel].shift & most,
                 second = block->ends[1] >> fields[channel].shift & most;
        const unsigned second_shares[CODES] = {0, steps, 1, 2};
        palette[channel][3] = 0;
        for (unsigned code = 0; code <= steps; code++) {
            unsigned sum = first * (steps - second_shares[code]) + second * second_shares[code];
            palette[channel][code] = (uint8_t)((sum * UINT8_MAX + whole / 2) / whole);
        }
    }
    return steps + 1;
}

void s3tc_decode_colours(const uint8_t *block, S3tcMode mode, BlockTexels *texels)
{
    ColourBlock colours;
    uint8_t palette[3][CODES];
    memcpy(&colours, block, sizeof colours);
    unsigned count = make_palette(&colours, mode, palette);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        unsigned code = (colours.codes >> 2 * i) % CODES;
        for (unsigned channel = 0; channel < 3; channel++)
            texels->channels[channel][i] = palette[channel][code];
        if (mode == S3TC_THREE_AND_TRANSPARENT)
            texels->channels[ALPHA][i] = code < count ? UINT8_MAX : 0;
    }
}

static int squared_distance(const BlockTexels *texels, unsigned index, int red, int green, int blue)
{
    red -= texels->channels[0][index];
    green -= texels->channels[1][index];
    blue -= texels->channels[2][index];
    return red * red + green * green + blue * blue;
}

static uint16_t nearest_end(const BlockTexels *texels, unsigned index)
{
    unsigned end = 0;
    for (unsigned channel = 0; channel < 3; channel++)
        end |= (texels->channels[channel][index] * fields[channel].most + UINT8_MAX / 2) / UINT8_MAX
               << fields[channel].shift;
    return (uint16_t)end;
}

/* `opaque` has a bit for each texel that needs a colour. The ends rise only if another does not. */
static ColourBlock choose_ends(const BlockTexels *texels, unsigned opaque)
{
    unsigned first = 0, second = 0;
    int farthest = -1;
    FOR_EACH_BIT (i, opaque) {
        FOR_EACH_BIT (j, opaque >> i << i) {
            int distance = squared_distance(texels, j, texels->channels[0][i], texels->channels[1][i],
                                            texels->channels[2][i]);
            if (distance > farthest) {
                farthest = distance;
                first = i;
                second = j;
            }
        }
    }
    uint16_t low = MIN(nearest_end(texels, first), nearest_end(texels, second));
    uint16_t high = MAX(nearest_end(texels, first), nearest_end(texels, second));
    return opaque == UINT16_MAX ? (ColourBlock){{high, low}} : (ColourBlock){{low, high}};
}

void s3tc_encode_colours(uint8_t *block, S3tcMode mode, const BlockTexels *texels)
{
    unsigned opaque = 0;
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        opaque |= (unsigned)(mode != S3TC_THREE_AND_TRANSPARENT || texels->channels[ALPHA][i] >= OPAQUE_FROM)
                  << i;
    ColourBlock colours = choose_ends(texels, opaque);
    uint8_t palette[3][CODES];
    unsigned count = make_palette(&colours, mode, palette);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        unsigned best = CODES - 1;
        int least = INT32_MAX;
        for (unsigned code = 0; code < count && (opaque >> i & 1); code++) {
            int distance = squared_distance(texels, i, palette[0][code], palette[1][code], palette[2][code]);
            best = distance < least ? code : best;
            least = MIN(least, distance);
        }
        colours.codes |= best << 2 * i;
    }
    memcpy(block, &colours, sizeof colours);
}

void s3tc_decode_alpha(const uint8_t *block, uint8_t texels[BLOCK_TEXELS])
{
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        texels[i] = (uint8_t)((block[i / 2] >> i % 2 * 4 & 0xf) * NIBBLE_TO_BYTE);
}

void s3tc_encode_alpha(uint8_t *block, const uint8_t texels[BLOCK_TEXELS])
{
    memset(block, 0, BLOCK_PART_BYTES);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        block[i / 2] |= (uint8_t)((texels[i] + NIBBLE_TO_BYTE / 2) / NIBBLE_TO_BYTE << i % 2 * 4);
}
