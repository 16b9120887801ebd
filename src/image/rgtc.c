/* RGTC. A channel of a block is two end values and a 3-bit code for each texel. The order of the ends
 * chooses the palette: eight values between them, or six and the extremes of the range. */
#include "image/blocks.h"

enum { CODE_BITS = 3, CODES = 8, FIRST_CODE_BIT = 16 };

static int lowest(unsigned mode)
{
    return mode & MODE_SIGNED ? -INT8_MAX : 0;
}

static int highest(unsigned mode)
{
    return mode & MODE_SIGNED ? INT8_MAX : UINT8_MAX;
}

static void make_palette(unsigned mode, int first, int second, BlockColour palette[CODES])
{
    int steps = first > second ? 7 : 5, base = lowest(mode);
    first = MAX(first, base);
    second = MAX(second, base);
    palette[0].channels[0] = first;
    palette[1].channels[0] = second;
    palette[6].channels[0] = base;
    palette[7].channels[0] = highest(mode);
    for (int i = 1; i < steps; i++)
        palette[i + 1].channels[0] =
            base + ((first - base) * (steps - i) + (second - base) * i + steps / 2) / steps;
}

static void decode(const uint8_t *part, unsigned mode, BlockTexels *texels)
{
    int ends[2];
    for (unsigned i = 0; i < 2; i++)
        ends[i] = mode & MODE_SIGNED ? block_extend_sign(part[i], 8) : part[i];
    BlockColour palette[CODES];
    make_palette(mode, ends[0], ends[1], palette);
    uint64_t bits;
    memcpy(&bits, part, sizeof bits);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        texels->at[i].channels[mode & MODE_CHANNEL] =
            palette[(bits >> (FIRST_CODE_BIT + CODE_BITS * i)) % CODES].channels[0];
}

typedef struct Encoding {
    uint64_t bits;
    int64_t error;
} Encoding;

static Encoding encode_with_ends(unsigned mode, int first, int second, const BlockTexels *texels)
{
    BlockColour palette[CODES];
    make_palette(mode, first, second, palette);
    Encoding encoding = {.bits = (uint8_t)first | (unsigned)(uint8_t)second << 8};
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        uint64_t code =
            block_nearest_value(texels->at[i].channels[mode & MODE_CHANNEL], palette, CODES, &encoding.error);
        encoding.bits |= code << (FIRST_CODE_BIT + CODE_BITS * i);
    }
    return encoding;
}

static void encode(uint8_t *part, unsigned mode, const BlockTexels *texels)
{
    int low = highest(mode), high = lowest(mode), inner_low = low, inner_high = high;
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        int value = MAX(texels->at[i].channels[mode & MODE_CHANNEL], lowest(mode));
        low = MIN(low, value);
        high = MAX(high, value);
        if (value != lowest(mode) && value != highest(mode)) {
            inner_low = MIN(inner_low, value);
            inner_high = MAX(inner_high, value);
        }
    }
    Encoding eight = encode_with_ends(mode, high, low, texels);
    Encoding six = eight.error ? encode_with_ends(mode, inner_low, inner_high, texels) : eight;
    memcpy(part, six.error < eight.error ? &six.bits : &eight.bits, sizeof eight.bits);
}

const BlockCodec rgtc_codec = {8, decode, encode};
