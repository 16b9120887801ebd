/* RGTC. A channel of a block is two end values and a 3-bit code for each of 4 by 4 texels. The order of the
 * ends chooses the palette: eight values between them, or six and the extremes of the range. */
#include "image/compressed.h"

#include <stdlib.h>

enum { SIDE = 4, TEXELS = SIDE * SIDE, CHANNEL_BYTES = 8, CODE_BITS = 3, CODES = 8, FIRST_CODE_BIT = 16 };

static const CompressionInfo infos[COMPRESSION_COUNT] = {
    [COMPRESSION_RGTC1] = {SIDE, SIDE, CHANNEL_BYTES, FORMAT_R8},
    [COMPRESSION_RGTC1_SIGNED] = {SIDE, SIDE, CHANNEL_BYTES, FORMAT_R8_SNORM},
    [COMPRESSION_RGTC2] = {SIDE, SIDE, 2 * CHANNEL_BYTES, FORMAT_RG8},
    [COMPRESSION_RGTC2_SIGNED] = {SIDE, SIDE, 2 * CHANNEL_BYTES, FORMAT_RG8_SNORM},
};

const CompressionInfo *compression_info(Compression compression)
{
    return &infos[compression];
}

/* Values are biased to be positive here: a signed byte has its top bit flipped, and -128 counts as -127. */
typedef struct Range {
    uint8_t flip;
    int lowest;
} Range;

static Range range_of(const PixelLayout *layout)
{
    return layout->channels[0].type == CHANNEL_SNORM ? (Range){0x80, 1} : (Range){0, 0};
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

static void decode_channel(Range range, const uint8_t *block, uint8_t texels[TEXELS])
{
    int palette[CODES];
    make_palette(range, block[0] ^ range.flip, block[1] ^ range.flip, palette);
    uint64_t bits;
    memcpy(&bits, block, sizeof bits);
    for (unsigned i = 0; i < TEXELS; i++)
        texels[i] = (uint8_t)(palette[(bits >> (FIRST_CODE_BIT + CODE_BITS * i)) % CODES] ^ range.flip);
}

typedef struct Encoding {
    uint64_t bits;
    int error;
} Encoding;

static Encoding encode_with_ends(Range range, int first, int second, const int values[TEXELS])
{
    int palette[CODES];
    make_palette(range, first, second, palette);
    Encoding encoding = {.bits = (uint64_t)(first ^ range.flip) | (uint64_t)(second ^ range.flip) << 8};
    for (unsigned i = 0; i < TEXELS; i++) {
        unsigned best = 0;
        for (unsigned code = 1; code < CODES; code++)
            if (abs(palette[code] - values[i]) < abs(palette[best] - values[i]))
                best = code;
        encoding.bits |= (uint64_t)best << (FIRST_CODE_BIT + CODE_BITS * i);
        encoding.error += (palette[best] - values[i]) * (palette[best] - values[i]);
    }
    return encoding;
}

static void encode_channel(Range range, uint8_t *block, const uint8_t texels[TEXELS])
{
    int values[TEXELS];
    int low = UINT8_MAX, high = range.lowest, inner_low = UINT8_MAX, inner_high = range.lowest;
    for (unsigned i = 0; i < TEXELS; i++) {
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
    memcpy(block, six.error < eight.error ? &six.bits : &eight.bits, CHANNEL_BYTES);
}

void compression_decode(Compression compression, const uint8_t *blocks, size_t block_stride, uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height)
{
    const PixelLayout *layout = format_layout(infos[compression].decoded);
    for (size_t y = 0; y < height; y += SIDE) {
        const uint8_t *block = blocks + y / SIDE * block_stride;
        for (size_t x = 0; x < width; x += SIDE) {
            for (unsigned channel = 0; channel < layout->bytes; channel++, block += CHANNEL_BYTES) {
                uint8_t texels[TEXELS];
                decode_channel(range_of(layout), block, texels);
                for (unsigned i = 0; i < TEXELS; i++) {
                    size_t column = x + i % SIDE, row = y + i / SIDE;
                    if (column < width && row < height)
                        pixels[row * pixel_stride + column * layout->bytes + channel] = texels[i];
                }
            }
        }
    }
}

void compression_encode(Compression compression, uint8_t *blocks, size_t block_stride, const uint8_t *pixels,
                        size_t pixel_stride, unsigned width, unsigned height)
{
    const PixelLayout *layout = format_layout(infos[compression].decoded);
    for (size_t y = 0; y < height; y += SIDE) {
        uint8_t *block = blocks + y / SIDE * block_stride;
        for (size_t x = 0; x < width; x += SIDE) {
            for (unsigned channel = 0; channel < layout->bytes; channel++, block += CHANNEL_BYTES) {
                uint8_t texels[TEXELS];
                for (unsigned i = 0; i < TEXELS; i++) {
                    size_t column = MIN(x + i % SIDE, width - 1), row = MIN(y + i / SIDE, height - 1);
                    texels[i] = pixels[row * pixel_stride + column * layout->bytes + channel];
                }
                encode_channel(range_of(layout), block, texels);
            }
        }
    }
}
