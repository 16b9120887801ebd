/* BPTC for bytes. A block's mode says how its bits are shared among subsets, end colours and indices. */
#include "image/bptc.h"

/* For two and for three subsets: each partition's subset at each texel, in two bits. */
static const uint32_t partitions[2][64] = {
    {0x50505050, 0x40404040, 0x54545454, 0x54505040, 0x50404000, 0x55545450, 0x55545040, 0x54504000,
     0x50400000, 0x55555450, 0x55544000, 0x54400000, 0x55555440, 0x55550000, 0x55555500, 0x55000000,
     0x55150100, 0x00004054, 0x15010000, 0x00405054, 0x00004050, 0x15050100, 0x05010000, 0x40505054,
     0x00404050, 0x05010100, 0x14141414, 0x05141450, 0x01155440, 0x00555500, 0x15014054, 0x05414150,
     0x44444444, 0x55005500, 0x11441144, 0x05055050, 0x05500550, 0x11114444, 0x41144114, 0x44111144,
     0x15055054, 0x01055040, 0x05041050, 0x05455150, 0x14414114, 0x50050550, 0x41411414, 0x00141400,
     0x00041504, 0x00105410, 0x10541000, 0x04150400, 0x50410514, 0x41051450, 0x05415014, 0x14054150,
     0x41050514, 0x41505014, 0x40011554, 0x54150140, 0x50505500, 0x00555050, 0x15151010, 0x54540404},
    {0xaa685050, 0x6a5a5040, 0x5a5a4200, 0x5450a0a8, 0xa5a50000, 0xa0a05050, 0x5555a0a0, 0x5a5a5050,
     0xaa550000, 0xaa555500, 0xaaaa5500, 0x90909090, 0x94949494, 0xa4a4a4a4, 0xa9a59450, 0x2a0a4250,
     0xa5945040, 0x0a425054, 0xa5a5a500, 0x55a0a0a0, 0xa8a85454, 0x6a6a4040, 0xa4a45000, 0x1a1a0500,
     0x0050a4a4, 0xaaa59090, 0x14696914, 0x69691400, 0xa08585a0, 0xaa821414, 0x50a4a450, 0x6a5a0200,
     0xa9a58000, 0x5090a0a8, 0xa8a09050, 0x24242424, 0x00aa5500, 0x24924924, 0x24499224, 0x50a50a50,
     0x500aa550, 0xaaaa4444, 0x66660000, 0xa5a0a5a0, 0x50a050a0, 0x69286928, 0x44aaaa44, 0x66666600,
     0xaa444444, 0x54a854a8, 0x95809580, 0x96969600, 0xa85454a8, 0x80959580, 0xaa141414, 0x96960000,
     0xaaaa1414, 0xa05050a0, 0xa0a5a5a0, 0x96000000, 0x40804080, 0xa9a8a9a8, 0xaaaaaa44, 0x2a4a5254},
};

/* The texel whose index lacks its top bit: in the second of two subsets, and the second and third of three.
 */
static const uint8_t anchors[3][64] = {
    {15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 2,  8, 2, 2, 8,
     8,  15, 2,  8,  2,  2,  8,  8,  2,  2,  15, 15, 6,  8,  2,  8,  15, 15, 2, 8, 2, 2,
     2,  15, 15, 6,  6,  2,  6,  8,  15, 15, 2,  2,  15, 15, 15, 15, 15, 2,  2, 15},
    {3,  3,  15, 15, 8, 3,  15, 15, 8,  8,  6, 6,  6, 5,  3, 3,  3,  3,  8,  15, 3,  3,
     6,  10, 5,  8,  8, 6,  8,  5,  15, 15, 8, 15, 3, 5,  6, 10, 8,  15, 15, 3,  15, 5,
     15, 15, 15, 15, 3, 15, 5,  5,  5,  8,  5, 10, 5, 10, 8, 13, 15, 12, 3,  3},
    {15, 8, 8, 3,  15, 15, 3,  8,  15, 15, 15, 15, 15, 15, 15, 8,  15, 8,  15, 3,  15, 8,
     15, 8, 3, 15, 6,  10, 15, 15, 10, 8,  15, 3,  15, 10, 10, 8,  9,  10, 6,  15, 8,  15,
     3,  6, 6, 8,  15, 3,  15, 15, 15, 15, 15, 15, 15, 15, 15, 15, 3,  15, 15, 8},
};

int bptc_read(BitStream *stream, unsigned count)
{
    int value = 0;
    for (unsigned i = 0; i < count; i++, stream->position++)
        value |= (stream->bytes[stream->position / 8] >> stream->position % 8 & 1) << i;
    return value;
}

void bptc_write(BitStream *stream, int value, unsigned count)
{
    for (unsigned i = 0; i < count; i++, stream->position++)
        stream->bytes[stream->position / 8] |= (uint8_t)(((unsigned)value >> i & 1) << stream->position % 8);
}

unsigned bptc_subset(Partition partition, unsigned texel)
{
    return partition.subsets > 1 ? partitions[partition.subsets - 2][partition.number] >> 2 * texel & 3 : 0;
}

int bptc_weight(unsigned bits, int index)
{
    int last = (1 << bits) - 1;
    return (64 * index + last / 2) / last;
}

void bptc_read_weights(BitStream *stream, Partition partition, unsigned bits, int weights[BLOCK_TEXELS])
{
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        unsigned subset = bptc_subset(partition, i);
        bool is_anchor = i == (subset ? anchors[partition.subsets + subset - 3][partition.number] : 0);
        weights[i] = bptc_weight(bits, bptc_read(stream, bits - is_anchor));
    }
}

int bptc_interpolate(int first, int second, int weight)
{
    return (first * (64 - weight) + second * weight + 32) >> 6;
}

bool bptc_choose_indices(const BlockTexels *texels, unsigned channels,
                         const BlockColour palette[BPTC_INDICES], int indices[BLOCK_TEXELS])
{
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        indices[i] = (int)block_nearest(texels->at[i], channels, palette, BPTC_INDICES, NULL);
    bool swaps = indices[0] >= BPTC_INDICES / 2;
    for (unsigned i = 0; i < BLOCK_TEXELS && swaps; i++)
        indices[i] = BPTC_INDICES - 1 - indices[i];
    return swaps;
}

void bptc_write_indices(BitStream *stream, const int indices[BLOCK_TEXELS])
{
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        bptc_write(stream, indices[i], BPTC_INDEX_BITS - (i == 0));
}

/* ---- Bytes ---- */

/* All but the first are counts of bits. Low bits go below every channel of one end, or of a subset's two. */
typedef struct Mode {
    uint8_t subsets, partition, rotation, index_selection, colour, alpha, low_for_end, low_for_subset, index,
        second_index;
} Mode;

static const Mode modes[8] = {
    {3, 4, 0, 0, 4, 0, 1, 0, 3, 0}, {2, 6, 0, 0, 6, 0, 0, 1, 3, 0}, {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
    {2, 6, 0, 0, 7, 0, 1, 0, 2, 0}, {1, 0, 2, 1, 5, 6, 0, 0, 2, 3}, {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
    {1, 0, 0, 0, 7, 7, 1, 0, 4, 0}, {2, 6, 0, 0, 5, 5, 1, 0, 2, 0},
};

static void read_ends(BitStream *stream, const Mode *mode, BlockColour ends[2 * BPTC_MAX_SUBSETS])
{
    unsigned count = 2U * mode->subsets, low_bits = mode->low_for_end + mode->low_for_subset;
    for (unsigned channel = 0; channel < 4; channel++)
        for (unsigned i = 0; i < count; i++)
            ends[i].channels[channel] =
                bptc_read(stream, channel == BLOCK_ALPHA ? mode->alpha : mode->colour);
    int low = 0;
    for (unsigned i = 0; i < count; i++) {
        if (mode->low_for_end || i % 2 == 0)
            low = bptc_read(stream, low_bits);
        for (unsigned channel = 0; channel < 4; channel++) {
            unsigned bits = channel == BLOCK_ALPHA ? mode->alpha : mode->colour;
            int *value = &ends[i].channels[channel];
            *value = bits ? block_widen(*value << low_bits | low, bits + low_bits, 8) : UINT8_MAX;
        }
    }
}

static void decode(const uint8_t *part, unsigned flags, BlockTexels *texels)
{
    (void)flags;
    *texels = (BlockTexels){0};
    if (!part[0]) /* reserved */
        return;
    BitStream stream = {.position = (unsigned)__builtin_ctz(part[0]) + 1};
    memcpy(stream.bytes, part, sizeof stream.bytes);
    const Mode *mode = &modes[stream.position - 1];
    Partition partition = {mode->subsets, (unsigned)bptc_read(&stream, mode->partition)};
    int rotation = bptc_read(&stream, mode->rotation), selection = bptc_read(&stream, mode->index_selection);
    BlockColour ends[2 * BPTC_MAX_SUBSETS];
    read_ends(&stream, mode, ends);
    int weights[2][BLOCK_TEXELS];
    bptc_read_weights(&stream, partition, mode->index, weights[0]);
    if (mode->second_index)
        bptc_read_weights(&stream, partition, mode->second_index, weights[1]);

    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        const BlockColour *pair = &ends[2 * (size_t)bptc_subset(partition, i)];
        for (int channel = 0; channel < 4; channel++) {
            int weight = weights[mode->second_index && (channel == BLOCK_ALPHA) != selection][i];
            bool swaps = rotation && (channel == rotation - 1 || channel == BLOCK_ALPHA);
            texels->at[i].channels[swaps ? BLOCK_ALPHA + rotation - 1 - channel : channel] =
                bptc_interpolate(pair[0].channels[channel], pair[1].channels[channel], weight);
        }
    }
}

/* In mode 6 an end's channels share their low bit. It is alpha's, so that opaque and clear stay so. */
static void encode(uint8_t *part, unsigned flags, const BlockTexels *texels)
{
    (void)flags;
    enum { MODE = 6 };
    BlockColour ends[2], palette[BPTC_INDICES];
    block_find_ends(texels, BLOCK_ALL_TEXELS, 4, ends);
    for (unsigned channel = 0; channel < 4; channel++) {
        for (unsigned i = 0; i < 2; i++)
            ends[i].channels[channel] =
                (ends[i].channels[channel] & ~1) | (ends[i].channels[BLOCK_ALPHA] & 1);
        for (int i = 0; i < BPTC_INDICES; i++)
            palette[i].channels[channel] = bptc_interpolate(
                ends[0].channels[channel], ends[1].channels[channel], bptc_weight(BPTC_INDEX_BITS, i));
    }
    int indices[BLOCK_TEXELS];
    unsigned first = bptc_choose_indices(texels, 4, palette, indices);

    BitStream stream = {0};
    bptc_write(&stream, 1 << MODE, MODE + 1);
    for (unsigned channel = 0; channel < 4; channel++)
        for (unsigned i = 0; i < 2; i++)
            bptc_write(&stream, ends[i ^ first].channels[channel] >> 1, modes[MODE].colour);
    for (unsigned i = 0; i < 2; i++)
        bptc_write(&stream, ends[i ^ first].channels[BLOCK_ALPHA], 1);
    bptc_write_indices(&stream, indices);
    memcpy(part, stream.bytes, sizeof stream.bytes);
}

const BlockCodec bptc_codec = {BPTC_BYTES, decode, encode};
