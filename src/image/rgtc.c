/* RGTC. A channel of a block is two end values and a 3-bit code for each texel. The order of the ends
 * chooses the palette: eight values between them, or six and the extremes of the range. */
#include <stdlib.h>

#include "image/blocks.h"

enum { CODE_BITS = 3, CODES = 8, FIRST_CODE_BIT = 16 };

/* Values are biased to be positive here: a signed byte has its top bit flipped, and -128 counts as -127. */
typedef struct Range {
    uint8_t flip;
    int lowest;
} Range;

static Range range_of(bool is_signed)
{
    return is_signed ? (Range){0x80, 1} : (Range){0, 0};
}

static void make_palette(Range range, int first, int second, int palette[CODES])
{
    int steps = first > second ? 7 : 5;
    palette[0] = MAX(first, range.lowest);
    palette[1] = MAX(second, range.lowest);
    palette[6] = range.lowest;
    palette[7] = UINT8_MAX;
    for (int i = 1; i < steps; i++)
        palette[i + 1] = (palette[0] * (steps - i) + palette[1] * i + steps / 2) / steps;
}

void rgtc_decode(const uint8_t *block, bool is_signed, uint8_t texels[BLOCK_TEXELS])
{
    Range range = range_of(is_signed);
    int palette[CODES];
    make_palette(range, block[0] ^ range.flip, block[1] ^ range.flip, palette);
    uint64_t bits;
    memcpy(&bits, block, sizeof bits);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        texels[i] = (uint8_t)(palette[(bits >> (FIRST_CODE_BIT + CODE_BITS * i)) % CODES] ^ range.flip);
}

typedef struct Encoding {
    uint64_t bits;
    int error;
} Encoding;

static Encoding encode_with_ends(Range range, int first, int second, const int values[BLOCK_TEXELS])
{
    int palette[CODES];
    make_palette(range, first, second, palette);
    Encoding encoding = {.bits = (uint64_t)(first ^ range.flip) | (uint64_t)(second ^ range.flip) << 8};
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        unsigned best = 0;
        for (unsigned code = 1; code < CODES; code++)
            if (abs(palette[code] - values[i]) < abs(palette[best] - values[i]))
                best = code;
        encoding.bits |= (uint64_t)best << (FIRST_CODE_BIT + CODE_BITS * i);
        encoding.error += (palette[best] - values[i]) * (palette[best] - values[i]);
    }
    return encoding;
}

void rgtc_encode(uint8_t *block, bool is_signed, const uint8_t texels[BLOCK_TEXELS])
{
    Range range = range_of(is_signed);
    int values[BLOCK_TEXELS];
    int low = UINT8_MAX, high = range.lowest, inner_low = UINT8_MAX, inner_high = range.lowest;
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        int value = values[i] = MAX(texels[i] ^ range.flip, range.lowest);
        low = MIN(low, value);
        high = MAX(high, value);
        if (value != range.lowest && value != UINT8_MAX) {
            inner_low = MIN(inner_low, value);
            inner_high = MAX(inner_high, value);
        }
    }
    Encoding eight = encode_with_ends(range, high, low, values);
    Encoding six = eight.error ? encode_with_ends(range, inner_low, inner_high, values) : eight;
    memcpy(block, six.error < eight.error ? &six.bits : &eight.bits, BLOCK_PART_BYTES);
}
