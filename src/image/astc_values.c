/* The numbers in an ASTC block: sequences of integers, and the end colours that they stand for. */
#include "image/astc.h"

/* A value is a digit of base 3 or 5, or none, above some plain bits. */
typedef struct Range {
    uint8_t base, bits;
} Range;

static const Range ranges[ASTC_RANGES] = {
    {1, 1}, {3, 0}, {1, 2}, {5, 0}, {3, 1}, {1, 3}, {5, 1}, {3, 2}, {1, 4}, {5, 2}, {3, 3},
    {1, 5}, {5, 3}, {3, 4}, {1, 6}, {5, 4}, {3, 5}, {1, 7}, {5, 5}, {3, 6}, {1, 8},
};

/* Tables C.2.16 and C.2.26. `step` is their C. The bits above the lowest, times `spread` / 16, are their B.
 */
typedef struct Scaling {
    uint16_t step, spread;
} Scaling;

static const Scaling colour_scalings[ASTC_RANGES] = {
    [4] = {204},        [6] = {113},        [7] = {93, 0x1160}, [9] = {54, 0x10c0},
    [10] = {44, 0x850}, [12] = {26, 0x828}, [13] = {22, 0x410}, [15] = {13, 0x408},
    [16] = {11, 0x204}, [18] = {6, 0x202},  [19] = {5, 0x101},
};
static const Scaling weight_scalings[ASTC_RANGES] = {
    [4] = {50}, [6] = {28}, [7] = {23, 0x450}, [9] = {13, 0x420}, [10] = {11, 0x210},
};

unsigned astc_sequence_bits(unsigned range, unsigned count)
{
    unsigned base = ranges[range].base;
    return count * ranges[range].bits + (base == 3 ? DIVIDE_UP(8 * count, 5) : 0) +
           (base == 5 ? DIVIDE_UP(7 * count, 3) : 0);
}

/* Section C.2.12. Both give a digit in each four bits. */
static unsigned unpack_trits(unsigned packed)
{
    unsigned rest = packed & 31, high = packed >> 5 & 3, top = packed >> 7;
    unsigned upper = high == 3 ? 0x20 | top : top << 4 | high;
    if ((packed >> 2 & 7) == 7) {
        rest = packed >> 5 << 2 | (packed & 3);
        upper = 0x22;
    }
    unsigned low = rest & 3, middle = rest >> 2 & 3;
    if (low == 3)
        return upper << 12 | 0x200 | rest >> 4 << 4 | MIN(middle, 2U);
    return upper << 12 | (middle == 3 ? 0x220 : rest >> 4 << 8 | middle << 4) | low;
}

static unsigned unpack_quints(unsigned packed)
{
    unsigned rest = packed & 31, top = packed >> 5;
    if ((packed >> 1 & 3) == 3) {
        if (top == 0)
            return (packed & 1 ? 4 : packed >> 3) << 8 | 0x44;
        rest = (packed & 0x19) | (~top & 3) << 1;
        top = 4;
    }
    return top << 8 | ((rest & 7) == 5 ? 0x40 | rest >> 3 : rest >> 3 << 4 | (rest & 7));
}

static unsigned take(uint64_t *bits, unsigned count)
{
    unsigned value = (unsigned)*bits & ((1U << count) - 1);
    *bits >>= count;
    return value;
}

/* A group of values shares one packed number, a share of which follows the plain bits of each. */
ALWAYS_INLINE void read_groups(AstcBits stream, Range range, unsigned count, uint8_t *values)
{
    static const uint8_t trit_shares[] = {2, 2, 1, 2, 1}, quint_shares[] = {3, 2, 2};
    const uint8_t *shares = range.base == 3 ? trit_shares : quint_shares;
    unsigned size = range.base == 3 ? COUNT(trit_shares) : COUNT(quint_shares);
    for (unsigned first = 0; first < count; first += size) {
        uint64_t bits = (uint64_t)stream;
        unsigned packed = 0, packed_bits = 0, members = MIN(size, count - first);
        for (unsigned i = 0; i < members; i++) {
            values[first + i] = take(&bits, range.bits);
            packed |= take(&bits, shares[i]) << packed_bits;
            packed_bits += shares[i];
        }
        unsigned digits = range.base == 3 ? unpack_trits(packed) : unpack_quints(packed);
        for (unsigned i = 0; i < members; i++)
            values[first + i] |= (digits >> 4 * i & 15) << range.bits;
        stream >>= packed_bits + size * range.bits;
    }
}

/* To values of `width` bits, or as they are if the range has no plain bits. */
static void read_scaled(AstcBits stream, Range range, Scaling scaling, unsigned width, unsigned count,
                        uint8_t *values)
{
    unsigned mask = (1U << range.bits) - 1;
    if (range.base == 1) {
        unsigned filled = ALIGN_UP(width, range.bits), copies = ((1U << filled) - 1) / mask;
        for (unsigned i = 0; i < count; i++, stream >>= range.bits)
            values[i] = ((unsigned)stream & mask) * copies >> (filled - width);
        return;
    }
    if (range.base == 3)
        read_groups(stream, (Range){3, range.bits}, count, values);
    else
        read_groups(stream, (Range){5, range.bits}, count, values);
    for (unsigned i = 0; range.bits && i < count; i++) {
        unsigned value = values[i], mirror = value & 1 ? (2U << width) - 1 : 0;
        unsigned scaled =
            (value >> range.bits) * scaling.step + (((value & mask) >> 1) * scaling.spread >> 4);
        values[i] = (mirror & 1U << (width - 1)) | (scaled ^ mirror) >> 2;
    }
}

void astc_read_colours(AstcBits bits, unsigned range, unsigned count, uint8_t *values)
{
    read_scaled(bits, ranges[range], colour_scalings[range], 8, count, values);
}

void astc_read_weights(AstcBits bits, unsigned range, unsigned count, uint8_t *values)
{
    read_scaled(bits, ranges[range], weight_scalings[range], 6, count, values);
    int step = ranges[range].bits ? 0 : 64 / (ranges[range].base - 1);
    for (unsigned i = 0; i < count; i++)
        values[i] = step ? values[i] * step : values[i] + (values[i] > 32);
}

/* Section C.2.14. */
enum {
    MODE_GREY = 0,
    MODE_GREY_OFFSET = 1,
    MODE_GREY_ALPHA = 4,
    MODE_GREY_ALPHA_OFFSET = 5,
    MODE_RGB_SCALE = 6,
    MODE_RGB = 8,
    MODE_RGB_OFFSET = 9,
    MODE_RGB_SCALE_ALPHA = 10,
    MODE_RGBA = 12,
    MODE_RGBA_OFFSET = 13,
};

/* Pairs of values, each of which gives a channel's two ends, or one end and a signed step to the other. */
static void read_pairs(const uint8_t *values, unsigned count, bool has_offsets, int ends[2][4])
{
    for (size_t i = 0; i < count; i++) {
        int first = values[2 * i], second = values[2 * i + 1];
        ends[0][i] = has_offsets ? first >> 1 | (second & 0x80) : first;
        ends[1][i] = has_offsets ? ends[0][i] + (((second >> 1 & 0x3f) ^ 0x20) - 0x20) : second;
    }
}

static void spread_grey(int ends[2][4], bool has_alpha)
{
    for (unsigned end = 0; end < 2; end++) {
        ends[end][3] = has_alpha ? ends[end][1] : UINT8_MAX;
        ends[end][1] = ends[end][2] = ends[end][0];
    }
}

/* Ends that get darker are swapped, and have red and green drawn towards blue. */
static void contract_blue(int ends[2][4])
{
    if (ends[1][0] + ends[1][1] + ends[1][2] >= ends[0][0] + ends[0][1] + ends[0][2])
        return;
    for (unsigned i = 0; i < 4; i++) {
        int first = ends[0][i], second = ends[1][i];
        ends[0][i] = i < 2 ? (second + ends[1][2]) / 2 : second;
        ends[1][i] = i < 2 ? (first + ends[0][2]) / 2 : first;
    }
}

static bool read_ends(unsigned mode, const uint8_t *values, int ends[2][4])
{
    switch (mode) {
    case MODE_GREY_OFFSET:
        ends[0][0] = values[0] >> 2 | (values[1] & 0xc0);
        ends[1][0] = ends[0][0] + (values[1] & 0x3f);
        spread_grey(ends, false);
        return true;
    case MODE_GREY:
    case MODE_GREY_ALPHA:
    case MODE_GREY_ALPHA_OFFSET:
        read_pairs(values, astc_mode_values(mode) / 2, mode & 1, ends);
        spread_grey(ends, mode != MODE_GREY);
        return true;
    case MODE_RGB_SCALE:
    case MODE_RGB_SCALE_ALPHA:
        for (unsigned i = 0; i < 3; i++) {
            ends[0][i] = values[i] * values[3] >> 8;
            ends[1][i] = values[i];
        }
        for (unsigned end = 0; end < 2 && mode == MODE_RGB_SCALE_ALPHA; end++)
            ends[end][3] = values[4 + end];
        return true;
    case MODE_RGB:
    case MODE_RGB_OFFSET:
    case MODE_RGBA:
    case MODE_RGBA_OFFSET:
        read_pairs(values, mode >= MODE_RGBA ? 4 : 3, mode & 1, ends);
        contract_blue(ends);
        return true;
    default:
        return false;
    }
}

bool astc_endpoints(unsigned mode, const uint8_t *values, uint8_t ends[2][4])
{
    int unclamped[2][4] = {{[3] = UINT8_MAX}, {[3] = UINT8_MAX}};
    bool is_low_range = read_ends(mode, values, unclamped);
    for (unsigned end = 0; end < 2; end++)
        for (unsigned i = 0; i < 4; i++)
            ends[end][i] = CLAMP(unclamped[end][i], 0, UINT8_MAX);
    return is_low_range;
}
