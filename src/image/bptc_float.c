/* BPTC for half floats. Ends and their interpolation are integers, which in the end are a half's bits. */
#include <stdlib.h>

#include "image/bptc.h"

enum { HALF_SIGN = 0x8000, HALF_INFINITY = 0x7c00, PARTITION_BITS = 5, MAX_FIELDS = 23 };

/* A channel of one of up to four ends. */
enum { NO_FIELD, R0, G0, B0, R1, G1, B1, R2, G2, B2, R3, G3, B3 };

/* The block's next bits go to a channel's bit `first`, and on to its bit `last`, which may be the lower. */
typedef struct Field {
    uint8_t channel, last, first;
} Field;

typedef struct Mode {
    uint8_t number, subsets;
    bool has_differences; /* the other ends count from the first */
    uint8_t bits, other_bits[3];
    Field fields[MAX_FIELDS + 1];
} Mode;

/* clang-format off */
static const Mode modes[] = {
    {0, 2, true, 10, {5, 5, 5}, {
        {G2, 4, 4}, {B2, 4, 4}, {B3, 4, 4}, {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {G3, 4, 4},
        {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0},
        {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    {1, 2, true, 7, {6, 6, 6}, {
        {G2, 5, 5}, {G3, 4, 4}, {G3, 5, 5}, {R0, 6, 0}, {B3, 0, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 6, 0},
        {B2, 5, 5}, {B3, 2, 2}, {G2, 4, 4}, {B0, 6, 0}, {B3, 3, 3}, {B3, 5, 5}, {B3, 4, 4}, {R1, 5, 0},
        {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    {2, 2, true, 11, {5, 4, 4}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 4, 0}, {R0, 10, 10}, {G2, 3, 0}, {G1, 3, 0}, {G0, 10, 10},
        {B3, 0, 0}, {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2},
        {R3, 4, 0}, {B3, 3, 3}}},
    {6, 2, true, 11, {4, 5, 4}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0},
        {G0, 10, 10}, {G3, 3, 0}, {B1, 3, 0}, {B0, 10, 10}, {B3, 1, 1}, {B2, 3, 0}, {R2, 3, 0}, {B3, 0, 0},
        {B3, 2, 2}, {R3, 3, 0}, {G2, 4, 4}, {B3, 3, 3}}},
    {10, 2, true, 11, {4, 4, 5}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 10}, {B2, 4, 4}, {G2, 3, 0}, {G1, 3, 0},
        {G0, 10, 10}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B0, 10, 10}, {B2, 3, 0}, {R2, 3, 0}, {B3, 1, 1},
        {B3, 2, 2}, {R3, 3, 0}, {B3, 4, 4}, {B3, 3, 3}}},
    {14, 2, true, 9, {5, 5, 5}, {
        {R0, 8, 0}, {B2, 4, 4}, {G0, 8, 0}, {G2, 4, 4}, {B0, 8, 0}, {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4},
        {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1}, {B2, 3, 0}, {R2, 4, 0},
        {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    {18, 2, true, 8, {6, 5, 5}, {
        {R0, 7, 0}, {G3, 4, 4}, {B2, 4, 4}, {G0, 7, 0}, {B3, 2, 2}, {G2, 4, 4}, {B0, 7, 0}, {B3, 3, 3},
        {B3, 4, 4}, {R1, 5, 0}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1},
        {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    {22, 2, true, 8, {5, 6, 5}, {
        {R0, 7, 0}, {B3, 0, 0}, {B2, 4, 4}, {G0, 7, 0}, {G2, 5, 5}, {G2, 4, 4}, {B0, 7, 0}, {G3, 5, 5},
        {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 4, 0}, {B3, 1, 1},
        {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    {26, 2, true, 8, {5, 5, 6}, {
        {R0, 7, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 7, 0}, {B2, 5, 5}, {G2, 4, 4}, {B0, 7, 0}, {B3, 5, 5},
        {B3, 4, 4}, {R1, 4, 0}, {G3, 4, 4}, {G2, 3, 0}, {G1, 4, 0}, {B3, 0, 0}, {G3, 3, 0}, {B1, 5, 0},
        {B2, 3, 0}, {R2, 4, 0}, {B3, 2, 2}, {R3, 4, 0}, {B3, 3, 3}}},
    {30, 2, false, 6, {6, 6, 6}, {
        {R0, 5, 0}, {G3, 4, 4}, {B3, 0, 0}, {B3, 1, 1}, {B2, 4, 4}, {G0, 5, 0}, {G2, 5, 5}, {B2, 5, 5},
        {B3, 2, 2}, {G2, 4, 4}, {B0, 5, 0}, {G3, 5, 5}, {B3, 3, 3}, {B3, 5, 5}, {B3, 4, 4}, {R1, 5, 0},
        {G2, 3, 0}, {G1, 5, 0}, {G3, 3, 0}, {B1, 5, 0}, {B2, 3, 0}, {R2, 5, 0}, {R3, 5, 0}}},
    {3, 1, false, 10, {10, 10, 10}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 9, 0}, {G1, 9, 0}, {B1, 9, 0}}},
    {7, 1, true, 11, {9, 9, 9}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 8, 0}, {R0, 10, 10}, {G1, 8, 0}, {G0, 10, 10}, {B1, 8, 0},
        {B0, 10, 10}}},
    {11, 1, true, 12, {8, 8, 8}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 7, 0}, {R0, 10, 11}, {G1, 7, 0}, {G0, 10, 11}, {B1, 7, 0},
        {B0, 10, 11}}},
    {15, 1, true, 16, {4, 4, 4}, {
        {R0, 9, 0}, {G0, 9, 0}, {B0, 9, 0}, {R1, 3, 0}, {R0, 10, 15}, {G1, 3, 0}, {G0, 10, 15}, {B1, 3, 0},
        {B0, 10, 15}}},
};
/* clang-format on */

/* NULL for a reserved mode. */
static const Mode *read_mode(BitStream *stream)
{
    int number = bptc_read(stream, 2);
    if (number >= 2)
        number |= bptc_read(stream, 3) << 2;
    for (unsigned i = 0; i < COUNT(modes); i++)
        if (modes[i].number == number)
            return &modes[i];
    return NULL;
}

static int unquantise(int value, unsigned bits, bool is_signed)
{
    unsigned size_bits = bits - is_signed;
    int size = abs(value);
    if (size_bits >= 15 || size == 0)
        return value;
    size = size >= (1 << size_bits) - 1 ? UINT16_MAX >> is_signed : ((size << 15) + 0x4000) >> (bits - 1);
    return value < 0 ? -size : size;
}

/* A half's size, with its sign. */
static int finish(int value, bool is_signed)
{
    return value * 31 / (is_signed ? 32 : 64);
}

static void read_ends(BitStream *stream, const Mode *mode, bool is_signed, BlockColour ends[4])
{
    int raw[4][3] = {0};
    for (const Field *field = mode->fields; field->channel != NO_FIELD; field++) {
        int step = field->last < field->first ? -1 : 1;
        for (int bit = field->first; bit != field->last + step; bit += step)
            raw[(field->channel - R0) / 3][(field->channel - R0) % 3] |= bptc_read(stream, 1) << bit;
    }
    for (unsigned i = 0; i < 2U * mode->subsets; i++) {
        for (unsigned channel = 0; channel < 3; channel++) {
            int value = raw[i][channel];
            if (i && mode->has_differences)
                value = (raw[0][channel] + block_extend_sign(value, mode->other_bits[channel])) &
                        ((1 << mode->bits) - 1);
            ends[i].channels[channel] =
                unquantise(is_signed ? block_extend_sign(value, mode->bits) : value, mode->bits, is_signed);
        }
    }
}

static void decode(const uint8_t *part, unsigned flags, BlockTexels *texels)
{
    bool is_signed = flags & MODE_SIGNED;
    BitStream stream = {0};
    memcpy(stream.bytes, part, sizeof stream.bytes);
    *texels = (BlockTexels){0};
    const Mode *mode = read_mode(&stream);
    if (!mode)
        return;
    BlockColour ends[4];
    read_ends(&stream, mode, is_signed, ends);
    Partition partition = {mode->subsets,
                           mode->subsets > 1 ? (unsigned)bptc_read(&stream, PARTITION_BITS) : 0};
    int weights[BLOCK_TEXELS];
    bptc_read_weights(&stream, partition, mode->subsets > 1 ? 3 : 4, weights);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        const BlockColour *pair = &ends[2 * (size_t)bptc_subset(partition, i)];
        for (unsigned channel = 0; channel < 3; channel++) {
            int value = bptc_interpolate(pair[0].channels[channel], pair[1].channels[channel], weights[i]);
            texels->at[i].channels[channel] = finish(abs(value), is_signed) | (value < 0 ? HALF_SIGN : 0);
        }
    }
}

/* As `finish` would give it. An infinity becomes the largest half, and a NaN zero. */
static int signed_size(int half, bool is_signed)
{
    int size = half & ~HALF_SIGN;
    size = size > HALF_INFINITY ? 0 : MIN(size, HALF_INFINITY - 1);
    return half & HALF_SIGN ? -size * is_signed : size;
}

/* Mode 3 holds two whole ends of ten bits. */
static void encode(uint8_t *part, unsigned flags, const BlockTexels *texels)
{
    enum { MODE = 3, MODE_BITS = 5, END_BITS = 10 };
    bool is_signed = flags & MODE_SIGNED;
    BlockTexels sizes = {0};
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        for (unsigned channel = 0; channel < 3; channel++)
            sizes.at[i].channels[channel] = signed_size(texels->at[i].channels[channel], is_signed);
    BlockColour ends[2], palette[BPTC_INDICES];
    block_find_ends(&sizes, BLOCK_ALL_TEXELS, 3, ends);
    for (unsigned channel = 0; channel < 3; channel++) {
        int wide[2];
        for (unsigned i = 0; i < 2; i++) {
            ends[i].channels[channel] /= 31 << is_signed;
            wide[i] = unquantise(ends[i].channels[channel], END_BITS, is_signed);
        }
        for (int i = 0; i < BPTC_INDICES; i++)
            palette[i].channels[channel] =
                finish(bptc_interpolate(wide[0], wide[1], bptc_weight(BPTC_INDEX_BITS, i)), is_signed);
    }
    int indices[BLOCK_TEXELS];
    unsigned first = bptc_choose_indices(&sizes, 3, palette, indices);

    BitStream stream = {0};
    bptc_write(&stream, MODE, MODE_BITS);
    for (unsigned i = 0; i < 2; i++)
        for (unsigned channel = 0; channel < 3; channel++)
            bptc_write(&stream, ends[i ^ first].channels[channel], END_BITS);
    bptc_write_indices(&stream, indices);
    memcpy(part, stream.bytes, sizeof stream.bytes);
}

const BlockCodec bptc_float_codec = {BPTC_BYTES, decode, encode};
