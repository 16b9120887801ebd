/* Random ASTC blocks, with the texels that they stand for.
 *
 * Nothing here reads a block. Its parts are chosen first, and both the bits and the texels follow from them,
 * by the tables and arithmetic of KHR_texture_compression_astc_hdr as they are written there.
 */
#pragma once

#include "harness.h"

typedef struct TestBlock {
    uint8_t bytes[16];
    uint8_t texels[12][12][4];
} TestBlock;

static uint64_t random_state = 1;

static int random_below(int limit)
{
    random_state = random_state * 6364136223846793005 + 1442695040888963407;
    return (int)((random_state >> 33) % (uint32_t)limit);
}

static int bits_of(int value, int high, int low)
{
    return value >> low & ((2 << (high - low)) - 1);
}

static void put_bits(uint8_t *bytes, int first, int count, int value)
{
    for (int i = 0; i < count; i++)
        bytes[(first + i) / 8] |= (value >> i & 1) << (first + i) % 8;
}

/* Tables C.2.16 and C.2.26: C, and B with a letter for each plain bit. */
typedef struct Unquantiser {
    int c;
    const char *b;
} Unquantiser;

typedef struct TestRange {
    int base, bits;
    Unquantiser colour, weight;
} TestRange;

static const TestRange test_ranges[] = {
    {1, 1},
    {3, 0},
    {1, 2},
    {5, 0},
    {3, 1, {204, ""}, {50, ""}},
    {1, 3},
    {5, 1, {113, ""}, {28, ""}},
    {3, 2, {93, "b000b0bb0"}, {23, "b000b0b"}},
    {1, 4},
    {5, 2, {54, "b0000bb00"}, {13, "b0000b0"}},
    {3, 3, {44, "cb000cbcb"}, {11, "cb000cb"}},
    {1, 5},
    {5, 3, {26, "cb0000cbc"}},
    {3, 4, {22, "dcb000dcb"}},
    {1, 6},
    {5, 4, {13, "dcb0000dc"}},
    {3, 5, {11, "edcb000ed"}},
    {1, 7},
    {5, 5, {6, "edcb0000e"}},
    {3, 6, {5, "fedcb000f"}},
    {1, 8},
};

static int unquantise(const TestRange *range, Unquantiser row, int width, int value)
{
    int result = 0;
    if (range->bits == 0)
        return range->base == 3 ? (int[]){0, 32, 63}[value] : (int[]){0, 16, 32, 47, 63}[value];
    if (range->base == 1) {
        for (int i = 0; i < width; i++)
            result = result << 1 | (value >> (range->bits - 1 - i % range->bits) & 1);
        return result;
    }
    for (const char *letter = row.b; letter && *letter; letter++)
        result = result << 1 | (*letter != '0' && value >> (*letter - 'a') & 1);
    int a = value & 1 ? (2 << width) - 1 : 0;
    return (a & 1 << (width - 1)) | (((value >> range->bits) * row.c + result) ^ a) >> 2;
}

/* Section C.2.12. These give the digits that a code stands for, as a number with the first digit lowest. */
static int trits_of(int t)
{
    int c = bits_of(t, 4, 0), t4 = bits_of(t, 7, 7), t3 = bits_of(t, 6, 5), low;
    if (bits_of(t, 4, 2) == 7) {
        c = bits_of(t, 7, 5) << 2 | bits_of(t, 1, 0);
        t4 = t3 = 2;
    } else if (t3 == 3) {
        t3 = t4;
        t4 = 2;
    }
    if (bits_of(c, 1, 0) == 3)
        low = 18 + 3 * bits_of(c, 4, 4) + 2 * bits_of(c, 3, 3) + (bits_of(c, 2, 2) & ~bits_of(c, 3, 3));
    else if (bits_of(c, 3, 2) == 3)
        low = 18 + 6 + bits_of(c, 1, 0);
    else
        low =
            9 * bits_of(c, 4, 4) + 3 * bits_of(c, 3, 2) + 2 * bits_of(c, 1, 1) + (c & 1 & ~bits_of(c, 1, 1));
    return 81 * t4 + 27 * t3 + low;
}

static int quints_of(int q)
{
    int c = bits_of(q, 4, 0), q2 = bits_of(q, 6, 5);
    if (bits_of(q, 2, 1) == 3 && q2 == 0)
        return 25 * (4 * (q & 1) + 2 * (bits_of(q, 4, 4) & ~q) + (bits_of(q, 3, 3) & ~q)) + 24;
    if (bits_of(q, 2, 1) == 3) {
        c = bits_of(q, 4, 3) << 3 | (3 - q2) << 1 | (q & 1);
        q2 = 4;
    }
    return 25 * q2 +
           (bits_of(c, 2, 0) == 5 ? 20 + bits_of(c, 4, 3) : 5 * bits_of(c, 4, 3) + bits_of(c, 2, 0));
}

static int sequence_size(const TestRange *range, int count)
{
    return count * range->bits + (range->base == 3) * ((8 * count + 4) / 5) +
           (range->base == 5) * ((7 * count + 2) / 3);
}

/* Writes random codes and plain bits, and gives the values that they make. */
static void put_sequence(uint8_t *bytes, int at, const TestRange *range, int count, int *values)
{
    const char *shares = range->base == 3 ? "22121" : range->base == 5 ? "322" : "0";
    for (int first = 0; first < count; first += (int)strlen(shares)) {
        int code = 0, code_bits = 0, members = 0;
        for (; shares[members] && first + members < count; members++) {
            int share = shares[members] - '0', part = random_below(1 << share);
            values[first + members] = random_below(1 << range->bits);
            put_bits(bytes, at, range->bits + share, part << range->bits | values[first + members]);
            at += range->bits + share;
            code |= part << code_bits;
            code_bits += share;
        }
        int digits = range->base == 3 ? trits_of(code) : quints_of(code);
        for (int i = 0; i < members; i++, digits /= range->base)
            values[first + i] += digits % range->base << range->bits;
    }
}

static void transfer_bit(int *a, int *b)
{
    *b = *b >> 1 | (*a & 0x80);
    *a = *a >> 1 & 0x3f;
    *a -= *a & 0x20 ? 0x40 : 0;
}

static void set_end(int end[4], int red, int green, int blue, int alpha, bool contracts)
{
    const int channels[] = {contracts ? (red + blue) >> 1 : red, contracts ? (green + blue) >> 1 : green,
                            blue, alpha};
    for (int i = 0; i < 4; i++)
        end[i] = channels[i] < 0 ? 0 : channels[i] > 255 ? 255 : channels[i];
}

/* Section C.2.14. A mode of high dynamic range gives the error colour. */
static void find_ends(int mode, int *v, int ends[2][4])
{
    bool adds = mode == 5 || mode == 9 || mode == 13;
    for (int i = 0; adds && i <= mode / 4 * 2; i += 2) {
        transfer_bit(&v[i + 1], &v[i]);
        v[i + 1] += v[i];
    }
    if (mode == 0 || mode == 4 || mode == 5) {
        for (int i = 0; i < 2; i++)
            set_end(ends[i], v[i], v[i], v[i], mode ? v[2 + i] : 255, false);
    } else if (mode == 1) {
        int low = v[0] >> 2 | (v[1] & 0xc0), high = low + (v[1] & 0x3f);
        set_end(ends[0], low, low, low, 255, false);
        set_end(ends[1], high, high, high, 255, false);
    } else if (mode == 6 || mode == 10) {
        set_end(ends[0], v[0] * v[3] >> 8, v[1] * v[3] >> 8, v[2] * v[3] >> 8, mode == 10 ? v[4] : 255,
                false);
        set_end(ends[1], v[0], v[1], v[2], mode == 10 ? v[5] : 255, false);
    } else if (mode == 8 || mode == 9 || mode == 12 || mode == 13) {
        bool swaps = v[1] + v[3] + v[5] < v[0] + v[2] + v[4];
        for (int i = 0; i < 2; i++)
            set_end(ends[i ^ swaps], v[i], v[2 + i], v[4 + i], mode >= 12 ? v[6 + i] : 255, swaps);
    } else {
        set_end(ends[0], 255, 0, 255, 255, false);
        set_end(ends[1], 255, 0, 255, 255, false);
    }
}

/* Section C.2.21. */
static int partition_of(int seed, int x, int y, int count, bool is_small)
{
    uint32_t r = (uint32_t)(seed + (count - 1) * 1024);
    r ^= r >> 15, r -= r << 17, r += r << 7, r += r << 4, r ^= r >> 5;
    r += r << 16, r ^= r >> 7, r ^= r >> 3, r ^= r << 6, r ^= r >> 17;
    int by_seed = seed & 2 ? 4 : 5, by_count = count == 3 ? 6 : 5, s[8];
    for (int i = 0; i < 8; i++) {
        s[i] = (int)(r >> 4 * i & 15);
        s[i] = s[i] * s[i] >> ((seed & 1) != i % 2 ? by_seed : by_count) << is_small;
    }
    uint32_t a = (s[0] * x + s[1] * y + (r >> 14)) & 63, b = (s[2] * x + s[3] * y + (r >> 10)) & 63;
    uint32_t c = count < 3 ? 0 : (s[4] * x + s[5] * y + (r >> 6)) & 63;
    uint32_t d = count < 4 ? 0 : (s[6] * x + s[7] * y + (r >> 2)) & 63;
    return count == 1 || (a >= b && a >= c && a >= d) ? 0 : b >= c && b >= d ? 1 : c >= d ? 2 : 3;
}

typedef struct Parts {
    int width, height, planes, partitions, seed, channel;
    int mode_bits, weight_range, colour_range;
    int lower_class, modes[4]; /* `lower_class` is 0 if the modes are all the same, and otherwise from 1 */
    int weights[128], ends[4][2][4];
} Parts;

/* Table C.2.8, from bit 10 down. */
static const struct {
    const char *bits;
    char across, up;
    int width, height;
} grid_layouts[] = {
    {"DHBBAA_00RR", 'B', 'A', 4, 2},  {"DHBBAA_01RR", 'B', 'A', 8, 2},  {"DHBBAA_10RR", 'A', 'B', 2, 8},
    {"DH0BAA_11RR", 'A', 'B', 2, 6},  {"DH1BAA_11RR", 'B', 'A', 2, 2},  {"DH00AA_RR00", 'Z', 'A', 12, 2},
    {"DH01AA_RR00", 'A', 'Z', 2, 12}, {"DH1100_RR00", 'Z', 'Z', 6, 10}, {"DH1101_RR00", 'Z', 'Z', 10, 6},
    {"BB10AA_RR00", 'A', 'B', 6, 6},
};

static int value_count(const Parts *parts)
{
    int count = 0;
    for (int i = 0; i < parts->partitions; i++)
        count += parts->modes[i] / 4 * 2 + 2;
    return count;
}

/* False if the choice is not a legal block. */
static bool choose_parts(int width, int height, Parts *parts)
{
    int layout = random_below(COUNT(grid_layouts)), fields[128] = {0};
    *parts =
        (Parts){.partitions = 1 + random_below(4), .seed = random_below(1024), .channel = random_below(4)};
    for (const char *letter = grid_layouts[layout].bits; *letter; letter++) {
        int bit = *letter <= '1' ? *letter - '0' : random_below(2);
        parts->mode_bits = parts->mode_bits << 1 | bit;
        fields[(int)*letter] = fields[(int)*letter] << 1 | bit;
    }
    parts->width = grid_layouts[layout].width + fields[(int)grid_layouts[layout].across];
    parts->height = grid_layouts[layout].height + fields[(int)grid_layouts[layout].up];
    parts->planes = 1 + fields['D'];
    parts->weight_range = 6 * fields['H'] + 2 * fields['R'] + fields['_'] - 2;
    parts->lower_class = parts->partitions > 1 ? random_below(4) : 0;
    parts->modes[0] = random_below(16);
    for (int i = 0; i < parts->partitions; i++)
        parts->modes[i] =
            parts->lower_class ? 4 * (parts->lower_class - 1) + random_below(8) : parts->modes[0];
    if (!fields['R'])
        return false;

    int weights = parts->width * parts->height * parts->planes;
    int weight_bits = sequence_size(&test_ranges[parts->weight_range], weights);
    int config = parts->partitions == 1 ? 17 : parts->lower_class ? 25 + 3 * parts->partitions : 29;
    int room = 128 - config - 2 * fields['D'] - weight_bits, values = value_count(parts);
    for (int i = 0; i < (int)COUNT(test_ranges); i++)
        if (sequence_size(&test_ranges[i], values) <= room)
            parts->colour_range = i;
    return parts->width <= width && parts->height <= height && weights <= 64 && weight_bits >= 24 &&
           weight_bits <= 96 && values <= 18 && room >= (13 * values + 4) / 5 &&
           parts->partitions + fields['D'] < 5;
}

/* Gives the first bit of the weights. */
static int put_weights(Parts *parts, uint8_t *bytes)
{
    const TestRange *range = &test_ranges[parts->weight_range];
    int count = parts->width * parts->height * parts->planes;
    uint8_t stream[16] = {0};
    put_sequence(stream, 0, range, count, parts->weights);
    for (int i = 0; i < 96; i++)
        put_bits(bytes, 127 - i, 1, stream[i / 8] >> i % 8);
    for (int i = 0; i < count; i++) {
        parts->weights[i] = unquantise(range, range->weight, 6, parts->weights[i]);
        parts->weights[i] += parts->weights[i] > 32;
    }
    return 128 - sequence_size(range, count);
}

static void put_parts(Parts *parts, uint8_t *bytes)
{
    int count = parts->partitions, below = put_weights(parts, bytes),
        code = parts->lower_class ? 0 : parts->modes[0];
    put_bits(bytes, 0, 13, (count - 1) << 11 | parts->mode_bits);
    for (int i = 0; parts->lower_class && i < count; i++)
        code |= (parts->modes[i] / 4 - parts->lower_class + 1) << i | parts->modes[i] % 4 << (count + 2 * i);
    put_bits(bytes, 13, count == 1 ? 4 : 16,
             count == 1 ? code : code << 12 | parts->lower_class << 10 | parts->seed);
    int extra = parts->lower_class ? 3 * count - 4 : 0;
    put_bits(bytes, below - extra, extra, code >> 4);
    put_bits(bytes, below - extra - 2, parts->planes == 2 ? 2 : 0, parts->channel);

    const TestRange *range = &test_ranges[parts->colour_range];
    int values[18] = {0};
    put_sequence(bytes, count == 1 ? 17 : 29, range, value_count(parts), values);
    for (size_t i = 0; i < COUNT(values); i++)
        values[i] = unquantise(range, range->colour, 8, values[i]);
    for (int i = 0, used = 0; i < count; used += parts->modes[i++] / 4 * 2 + 2)
        find_ends(parts->modes[i], values + used, parts->ends[i]);
}

/* Section C.2.18. */
static int weight_at(const Parts *parts, int width, int height, int s, int t, int plane)
{
    int gs = ((1024 + width / 2) / (width - 1) * s * (parts->width - 1) + 32) >> 6;
    int gt = ((1024 + height / 2) / (height - 1) * t * (parts->height - 1) + 32) >> 6;
    int fs = gs & 15, ft = gt & 15, w11 = (fs * ft + 8) >> 4, sum = 8;
    const int factors[] = {16 - fs - ft + w11, fs - w11, ft - w11, w11};
    for (int i = 0; i < 4; i++)
        sum +=
            factors[i] *
            parts->weights[((gs >> 4) + i % 2 + ((gt >> 4) + i / 2) * parts->width) * parts->planes + plane];
    return sum >> 4;
}

static TestBlock random_block(int width, int height, bool is_srgb)
{
    TestBlock block = {0};
    Parts parts;
    while (!choose_parts(width, height, &parts))
        continue;
    put_parts(&parts, block.bytes);
    for (int i = 0; i < width * height * 4; i++) {
        int channel = i % 4, x = i / 4 % width, y = i / 4 / width, wide[2];
        int partition = partition_of(parts.seed, x, y, parts.partitions, width * height < 31);
        int weight = weight_at(&parts, width, height, x, y, parts.planes == 2 && channel == parts.channel);
        for (int end = 0; end < 2; end++) {
            int value = parts.ends[partition][end][channel];
            wide[end] = value << 8 | (is_srgb && channel < 3 ? 0x80 : value);
        }
        block.texels[y][x][channel] = (wide[0] * (64 - weight) + wide[1] * weight + 32) / 64 >> 8;
    }
    return block;
}
