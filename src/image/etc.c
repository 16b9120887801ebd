/* ETC2 and EAC. A part is one big-endian word, whose texels run a column at a time.
 *
 * A colour part is two halves, each a base colour with a choice of four brightnesses. The second base may be
 * a difference from the first, and a difference that overflows in red, green or blue selects the T, H or
 * planar mode instead. The encoder uses only differences.
 */
#include <endian.h>

#include "image/blocks.h"

enum { CODES = 4, TRANSPARENT_CODE = 2, TABLES = 8, FLIP_BIT = 32, DIFFERENCE_BIT = 33 };

static uint64_t read_word(const uint8_t *part)
{
    uint64_t word;
    memcpy(&word, part, sizeof word);
    return be64toh(word);
}

static void write_word(uint8_t *part, uint64_t word)
{
    memcpy(part, &(uint64_t){htobe64(word)}, sizeof word);
}

static int field(uint64_t word, unsigned high, unsigned low)
{
    return (int)(word >> low & ((1U << (high - low + 1)) - 1));
}

static unsigned column_order(unsigned texel)
{
    return texel % BLOCK_SIDE * BLOCK_SIDE + texel / BLOCK_SIDE;
}

/* ---- Colours ---- */

static BlockColour brightened(BlockColour colour, int change)
{
    for (unsigned i = 0; i < 3; i++)
        colour.channels[i] = CLAMP(colour.channels[i] + change, 0, UINT8_MAX);
    return colour;
}

static BlockColour widened(int red, int green, int blue, unsigned bits)
{
    return (BlockColour){
        {block_widen(red, bits, 8), block_widen(green, bits, 8), block_widen(blue, bits, 8)}};
}

static unsigned half_of(unsigned texel, bool is_flipped)
{
    return (is_flipped ? texel / BLOCK_SIDE : texel % BLOCK_SIDE) / 2;
}

static void half_palette(BlockColour base, int table, bool is_opaque, BlockColour palette[CODES])
{
    static const uint8_t changes[TABLES][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                               {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    for (unsigned code = 0; code < CODES; code++) {
        int change = is_opaque || code % 2 ? changes[table][code % 2] : 0;
        palette[code] = brightened(base, code < 2 ? change : -change);
    }
}

static const uint8_t distances[8] = {3, 6, 11, 16, 23, 32, 41, 64};

static void t_palette(uint64_t word, BlockColour palette[CODES])
{
    int distance = distances[field(word, 35, 34) << 1 | field(word, 32, 32)];
    palette[0] =
        widened(field(word, 60, 59) << 2 | field(word, 57, 56), field(word, 55, 52), field(word, 51, 48), 4);
    palette[2] = widened(field(word, 47, 44), field(word, 43, 40), field(word, 39, 36), 4);
    palette[1] = brightened(palette[2], distance);
    palette[3] = brightened(palette[2], -distance);
}

static void h_palette(uint64_t word, BlockColour palette[CODES])
{
    int bases[2] = {field(word, 62, 56) << 5 | field(word, 52, 51) << 3 | field(word, 49, 47),
                    field(word, 46, 35)};
    int distance = distances[field(word, 34, 34) << 2 | field(word, 32, 32) << 1 | (bases[0] >= bases[1])];
    for (unsigned code = 0; code < CODES; code++) {
        int base = bases[code / 2];
        palette[code] =
            brightened(widened(base >> 8, base >> 4 & 0xf, base & 0xf, 4), code % 2 ? -distance : distance);
    }
}

static void decode_planar(uint64_t word, BlockTexels *texels)
{
    /* At the origin, four texels across, and four up. */
    const int corners[3][3] = {
        {field(word, 62, 57), field(word, 38, 34) << 1 | field(word, 32, 32), field(word, 18, 13)},
        {field(word, 56, 56) << 6 | field(word, 54, 49), field(word, 31, 25), field(word, 12, 6)},
        {field(word, 48, 48) << 5 | field(word, 44, 43) << 3 | field(word, 41, 39), field(word, 24, 19),
         field(word, 5, 0)},
    };
    for (unsigned channel = 0; channel < 3; channel++) {
        unsigned bits = channel == 1 ? 7 : 6;
        int origin = block_widen(corners[channel][0], bits, 8);
        int across = block_widen(corners[channel][1], bits, 8) - origin,
            up = block_widen(corners[channel][2], bits, 8) - origin;
        for (int i = 0; i < BLOCK_TEXELS; i++) {
            int value = (i % BLOCK_SIDE * across + i / BLOCK_SIDE * up + 4 * origin + 2) / 4;
            texels->at[i].channels[channel] = CLAMP(value, 0, UINT8_MAX);
        }
    }
}

/* Gives each half's palette, and returns false for the planar mode, which has none. */
static bool find_palettes(uint64_t word, bool has_difference, bool is_opaque, BlockColour palettes[2][CODES])
{
    int bases[2][3];
    for (unsigned i = 0; i < 3; i++) {
        int byte = field(word, 63 - 8 * i, 56 - 8 * i);
        bases[0][i] = byte >> (has_difference ? 3 : 4);
        bases[1][i] = has_difference ? bases[0][i] + block_extend_sign(byte & 7, 3) : byte & 0xf;
        if (bases[1][i] >= 0 && bases[1][i] < 32)
            continue;
        if (i == 2)
            return false;
        (i ? h_palette : t_palette)(word, palettes[0]);
        memcpy(palettes[1], palettes[0], sizeof palettes[1]);
        return true;
    }
    for (unsigned half = 0; half < 2; half++)
        half_palette(widened(bases[half][0], bases[half][1], bases[half][2], has_difference ? 5 : 4),
                     field(word, 39 - 3 * half, 37 - 3 * half), is_opaque, palettes[half]);
    return true;
}

static void decode_colours(const uint8_t *part, unsigned mode, BlockTexels *texels)
{
    uint64_t word = read_word(part);
    /* With transparency there are always differences, and their flag says that the block is opaque. */
    bool flag = word >> DIFFERENCE_BIT & 1, has_alpha = mode & MODE_TRANSPARENT,
         is_opaque = flag || !has_alpha;
    BlockColour palettes[2][CODES];
    bool has_palettes = find_palettes(word, flag || has_alpha, is_opaque, palettes);
    if (!has_palettes)
        decode_planar(word, texels);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        unsigned place = column_order(i), code = (word >> (16 + place) & 1) << 1 | (word >> place & 1);
        if (has_palettes)
            memcpy(texels->at[i].channels, palettes[half_of(i, word >> FLIP_BIT & 1)][code].channels,
                   sizeof(int[3]));
        if (has_alpha)
            texels->at[i].channels[BLOCK_ALPHA] = UINT8_MAX;
        if (has_palettes && !is_opaque && code == TRANSPARENT_CODE)
            texels->at[i] = (BlockColour){0};
    }
}

typedef struct Encoding {
    uint64_t word;
    int64_t error;
} Encoding;

static Encoding better(Encoding a, Encoding b)
{
    return b.error < a.error ? b : a;
}

/* The table and codes of the texels in `half`, of which those not in `opaque` are transparent. */
static Encoding encode_half(const BlockTexels *texels, unsigned half, unsigned opaque, BlockColour base,
                            unsigned table_bit)
{
    Encoding best = {.error = INT64_MAX};
    for (int table = 0; table < TABLES; table++) {
        BlockColour palette[CODES];
        half_palette(base, table, opaque == BLOCK_ALL_TEXELS, palette);
        Encoding encoding = {(uint64_t)table << table_bit};
        FOR_EACH_BIT (i, half) {
            /* Where code 2 is transparent it equals code 0, which wins the tie. */
            unsigned code = opaque >> i & 1 ? block_nearest(texels->at[i], 3, palette, CODES, &encoding.error)
                                            : TRANSPARENT_CODE;
            encoding.word |= (uint64_t)((code >> 1) << 16 | (code & 1)) << column_order(i);
        }
        best = better(best, encoding);
    }
    return best;
}

/* To five bits. */
static int mean_channel(const BlockTexels *texels, unsigned mask, unsigned channel)
{
    int sum = 0, whole = MAX(__builtin_popcount(mask), 1) * UINT8_MAX;
    FOR_EACH_BIT (i, mask)
        sum += texels->at[i].channels[channel];
    return (sum * 31 + whole / 2) / whole;
}

static Encoding encode_halves(const BlockTexels *texels, unsigned opaque, bool is_flipped)
{
    unsigned first = is_flipped ? 0x00ff : 0x3333, halves[2] = {first, first ^ BLOCK_ALL_TEXELS};
    Encoding encoding = {(uint64_t)is_flipped << FLIP_BIT | (uint64_t)(opaque == BLOCK_ALL_TEXELS)
                                                                << DIFFERENCE_BIT};
    int bases[2][3];
    for (unsigned i = 0; i < 3; i++) {
        bases[0][i] = mean_channel(texels, opaque & halves[0] ? opaque & halves[0] : opaque, i);
        int difference = CLAMP(mean_channel(texels, opaque & halves[1], i) - bases[0][i], -4, 3);
        bases[1][i] = bases[0][i] + difference;
        encoding.word |= (uint64_t)(bases[0][i] << 3 | (difference & 7)) << (56 - 8 * i);
    }
    for (unsigned i = 0; i < 2; i++) {
        Encoding half = encode_half(texels, halves[i], opaque,
                                    widened(bases[i][0], bases[i][1], bases[i][2], 5), 37 - 3 * i);
        encoding = (Encoding){encoding.word | half.word, encoding.error + half.error};
    }
    return encoding;
}

static void encode_colours(uint8_t *part, unsigned mode, const BlockTexels *texels)
{
    unsigned opaque = block_opaque_texels(texels, mode);
    write_word(part, better(encode_halves(texels, opaque, false), encode_halves(texels, opaque, true)).word);
}

const BlockCodec etc2_codec = {8, decode_colours, encode_colours};

/* ---- EAC: a base value, a multiplier, a table of changes, and a 3-bit code for each texel ---- */

enum { EAC_CODES = 8, EAC_TABLES = 16, EAC_FIRST_CODE_BIT = 45 };

/* The sizes of the four changes down. Those up are each one less. */
static const uint8_t eac_changes[EAC_TABLES][4] = {
    {3, 6, 9, 15}, {3, 7, 10, 13}, {2, 5, 8, 13}, {2, 4, 6, 13}, {3, 6, 8, 12}, {3, 7, 9, 11},
    {4, 7, 8, 11}, {3, 5, 8, 11},  {2, 6, 8, 10}, {2, 5, 8, 10}, {2, 4, 8, 10}, {2, 5, 7, 10},
    {3, 4, 7, 10}, {1, 2, 3, 10},  {4, 6, 8, 9},  {3, 5, 7, 9},
};

static int eac_value(unsigned mode, int base, int multiplier, int change)
{
    if ((mode & MODE_CHANNEL) == BLOCK_ALPHA)
        return CLAMP(base + change * multiplier, 0, UINT8_MAX);
    change *= multiplier ? 8 * multiplier : 1;
    if (!(mode & MODE_SIGNED))
        return block_widen(CLAMP(8 * base + 4 + change, 0, 2047), 11, 16);
    int value = 8 * MAX(block_extend_sign(base, 8), -INT8_MAX) + change;
    return value < 0 ? -block_widen(MIN(-value, 1023), 10, 15) : block_widen(MIN(value, 1023), 10, 15);
}

static void eac_palette(uint64_t word, unsigned mode, BlockColour palette[EAC_CODES])
{
    for (unsigned code = 0; code < EAC_CODES; code++) {
        int size = eac_changes[field(word, 51, 48)][code % 4];
        palette[code].channels[0] =
            eac_value(mode, field(word, 63, 56), field(word, 55, 52), code < 4 ? -size : size - 1);
    }
}

static void decode_channel(const uint8_t *part, unsigned mode, BlockTexels *texels)
{
    uint64_t word = read_word(part);
    BlockColour palette[EAC_CODES];
    eac_palette(word, mode, palette);
    for (unsigned i = 0; i < BLOCK_TEXELS; i++)
        texels->at[i].channels[mode & MODE_CHANNEL] =
            palette[(word >> (EAC_FIRST_CODE_BIT - 3 * column_order(i))) % EAC_CODES].channels[0];
}

static void encode_channel(uint8_t *part, unsigned mode, const BlockTexels *texels)
{
    unsigned channel = mode & MODE_CHANNEL;
    int low = INT32_MAX, high = INT32_MIN, unit = channel == BLOCK_ALPHA ? 1 : 256;
    for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
        low = MIN(low, texels->at[i].channels[channel]);
        high = MAX(high, texels->at[i].channels[channel]);
    }
    Encoding best = {.error = INT64_MAX};
    for (int table = 0; table < EAC_TABLES && best.error; table++) {
        int span = (2 * eac_changes[table][3] - 1) * unit;
        int multiplier = CLAMP((high - low + span / 2) / span, channel == BLOCK_ALPHA, 15);
        uint8_t base = (uint8_t)MAX((low + high) / 2 / unit, -INT8_MAX);
        Encoding encoding = {(uint64_t)(base << 8 | multiplier << 4 | table) << 48};
        BlockColour palette[EAC_CODES];
        eac_palette(encoding.word, mode, palette);
        for (unsigned i = 0; i < BLOCK_TEXELS; i++) {
            uint64_t code =
                block_nearest_value(texels->at[i].channels[channel], palette, EAC_CODES, &encoding.error);
            encoding.word |= code << (EAC_FIRST_CODE_BIT - 3 * column_order(i));
        }
        best = better(best, encoding);
    }
    write_word(part, best.word);
}

const BlockCodec eac_codec = {8, decode_channel, encode_channel};
