/* S3TC. A block's colours are two ends of 5, 6 and 5 bits, and a 2-bit code for each texel. */
#include "image/blocks.h"

enum { CODES = 4, NIBBLE_TO_BYTE = 17 };

typedef struct ColourPart {
    uint16_t ends[2];
    uint32_t codes;
} ColourPart;

static const struct {
    int shift, most;
} fields[3] = {{11, 31}, {5, 63}, {0, 31}};

/* Returns how many of the codes are colours between the ends. The one after those is black. */
static unsigned make_palette(const ColourPart *part, unsigned mode, BlockColour palette[CODES])
{
    int steps = !(mode & MODE_BLACK) || part->ends[0] > part->ends[1] ? 3 : 2;
    const int second_shares[CODES] = {0, steps, 1, 2};
    palette[CODES - 1] = (BlockColour){0};
    for (unsigned channel = 0; channel < 3; channel++) {
        int most = fields[channel].most, whole = most * steps;
        int first = part->ends[0] >> fields[channel].shift & most,
            second = part->ends[1] >> fields[channel].shift & most;
        for (int code = 0; code <= steps; code++) {
            int sum = first * (steps - second_shares[code]) + second * second_shares[code];
            palette[code].channels[channel] = (sum * UINT8_MAX + whole / 2) / whole;
        }
    }
    return (unsigned)steps + 1;
}

static void decode_colours(const uint8_t *part, unsigned mode, BlockTexels *texels)
{
    ColourPart colours;
    BlockColour palette[CODES];
    memcpy(&colours, part, sizeof colours);
    unsigned count = make_palette(&colours, mode, palette);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        unsigned code = (colours.codes >> 2 * i) % CODES;
        memcpy(texels->at[i].channels, palette[code].channels, sizeof(int[3]));
        if (mode & MODE_TRANSPARENT)
            texels->at[i].channels[BLOCK_ALPHA] = code < count ? UINT8_MAX : 0;
    }
}

static uint16_t nearest_end(BlockColour colour)
{
    int end = 0;
    for (unsigned i = 0; i < 3; i++)
        end |= (colour.channels[i] * fields[i].most + UINT8_MAX / 2) / UINT8_MAX << fields[i].shift;
    return (uint16_t)end;
}

static void encode_colours(uint8_t *part, unsigned mode, const BlockTexels *texels)
{
    unsigned opaque = block_opaque_texels(texels, mode);
    BlockColour ends[2], palette[CODES];
    block_find_ends(texels, opaque, 3, ends);
    uint16_t low = MIN(nearest_end(ends[0]), nearest_end(ends[1])),
             high = MAX(nearest_end(ends[0]), nearest_end(ends[1]));
    ColourPart colours = opaque == BLOCK_ALL_TEXELS ? (ColourPart){{high, low}} : (ColourPart){{low, high}};
    unsigned count = make_palette(&colours, mode, palette);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        colours.codes |= (opaque >> i & 1 ? block_nearest(texels->at[i], 3, palette, count, NULL) : CODES - 1)
                         << 2 * i;
    memcpy(part, &colours, sizeof colours);
}

const BlockCodec s3tc_colour_codec = {8, decode_colours, encode_colours};

/* DXT3's alpha is four plain bits for each texel. */
static void decode_alpha(const uint8_t *part, unsigned mode, BlockTexels *texels)
{
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        texels->at[i].channels[mode & MODE_CHANNEL] = (part[i / 2] >> i % 2 * 4 & 0xf) * NIBBLE_TO_BYTE;
}

static void encode_alpha(uint8_t *part, unsigned mode, const BlockTexels *texels)
{
    memset(part, 0, BLOCK_TEXELS / 2);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        part[i / 2] |=
            (uint8_t)((texels->at[i].channels[mode & MODE_CHANNEL] + NIBBLE_TO_BYTE / 2) / NIBBLE_TO_BYTE
                      << i % 2 * 4);
}

const BlockCodec s3tc_alpha_codec = {8, decode_alpha, encode_alpha};
