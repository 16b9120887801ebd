/* Loads and mixes the texels of one level.
 *
 * A linear filter reads one, two or four rows, and takes each row's two texels with one access. Only where
 * a row wraps round does a branch fetch its second texel apart.
 */
#include "kernel/sampling.h"
#include "kernel/texel.h"

enum { MAX_ROWS = 4 };

typedef struct Row {
    IrAddress start; /* of its first texel */
    IrValue outside; /* 0 (none) without a border */
    /* Two texels, as they would lie in memory. Above a pair of bytes may be others. */
    IrValue words[8];
} Row;

static IrValue either(IrBuilder *b, IrValue first, IrValue second)
{
    if (first && second)
        return ir_logical_or(b, first, second);
    return first ? first : second;
}

static IrAddress advance(IrBuilder *b, IrAddress address, IrValue count, IrValue stride)
{
    if (count)
        address.offset = ir_add(b, address.offset, ir_mul(b, count, stride));
    return address;
}

static IrValue texel_bytes(const Sampling *s)
{
    return ir_int(s->b, s->layout.bytes);
}

IrAddress sampler_address(const Sampling *s, const Level *level, IrValue x, IrValue y, IrValue z)
{
    IrAddress address = {DESCRIPTOR_FIELD(s, IR_POINTER, data), level->offset, .constant = true};
    address = advance(s->b, address, x, texel_bytes(s));
    return advance(s->b, advance(s->b, address, z, level->slice_stride), y, level->row_stride);
}

static Mix filter_nearest(const Sampling *s, const Level *level, const Taps *taps, unsigned axes)
{
    IrValue words[4], outside = 0;
    texel_load(s->b, &s->layout,
               sampler_address(s, level, taps[0].first, taps[1].first, axes == 3 ? taps[2].first : s->layer),
               words);
    for (unsigned i = 0; i < axes; i++)
        outside = either(s->b, outside, taps[i].outside[0]);
    return mix_texel(s, ARITHMETIC_CHANNELS, words, outside);
}

/* Doubles `count` rows along an axis. */
static void spread_rows(IrBuilder *b, const Level *level, const Taps *taps, IrValue stride, Row *rows,
                        unsigned count)
{
    for (unsigned i = 0; i < count; i++) {
        Row first = {advance(b, rows[i].start, taps->first, stride),
                     either(b, rows[i].outside, taps->outside[0])};
        Row second = {first.start, either(b, rows[i].outside, taps->outside[1])};
        if (taps->second)
            second.start = advance(b, rows[i].start, taps->second, stride);
        else if (level->is_uniform) /* so all the rows share their lanes' offsets */
            second.start.pointer = ir_offset(b, first.start.pointer, stride);
        else
            second.start.offset = ir_add(b, first.start.offset, stride);
        rows[i] = first;
        rows[count + i] = second;
    }
}

static void load_pair(const Sampling *s, IrAddress address, IrValue *words)
{
    PixelLayout access = {.bytes = (uint8_t)CLAMP(2 * s->layout.bytes, 4, 16)};
    texel_load(s->b, &access, address, words);
    if (s->layout.bytes == 16) {
        address.displacement += 16;
        texel_load(s->b, &access, address, words + 4);
    }
}

/* Puts texel 0 of each row second, in the lanes that restart. */
static void restart_rows(const Sampling *s, const Taps *taps, Row *rows, unsigned count)
{
    IrBuilder *b = s->b;
    unsigned bytes = s->layout.bytes, first_word = bytes / 4, word_count = layout_words(&s->layout);
    IrVariable seconds[MAX_ROWS][4];
    for (unsigned row = 0; row < count; row++) {
        for (unsigned i = 0; i < word_count; i++) {
            seconds[row][i] = ir_variable(b, IR_INT);
            ir_set(b, seconds[row][i], rows[row].words[first_word + i]);
        }
    }
    ir_if(b, ir_any(b, taps->restarts));
    for (unsigned row = 0; row < count; row++) {
        const IrValue *loaded = &rows[row].words[first_word];
        IrValue words[4];
        IrAddress origin = rows[row].start;
        origin.offset = ir_sub(b, origin.offset, ir_mul(b, taps->first, texel_bytes(s)));
        texel_load(b, &s->layout, origin, words);
        if (bytes < 4) {
            IrValue first = ir_and(b, loaded[0], ir_int(b, (1 << 8 * bytes) - 1));
            words[0] = ir_or(b, first, ir_shl(b, words[0], ir_int(b, 8L * bytes)));
        }
        for (unsigned i = 0; i < word_count; i++)
            ir_set(b, seconds[row][i], ir_select(b, taps->restarts, words[i], loaded[i]));
    }
    ir_end_if(b);
    for (unsigned row = 0; row < count; row++)
        for (unsigned i = 0; i < word_count; i++)
            rows[row].words[first_word + i] = ir_get(b, seconds[row][i]);
}

static Mix mix_row(const Sampling *s, Arithmetic arithmetic, const Row *row, const Taps *taps)
{
    IrBuilder *b = s->b;
    if (arithmetic == ARITHMETIC_PAIRS)
        return mix_pair(s, row->words[0], taps->weight);
    unsigned bytes = s->layout.bytes;
    IrValue shifted = bytes < 4 ? ir_shr(b, row->words[0], ir_int(b, 8L * bytes)) : 0;
    const IrValue *second_words = shifted ? &shifted : &row->words[bytes / 4];
    Mix first = mix_texel(s, arithmetic, row->words, either(b, row->outside, taps->outside[0]));
    Mix second = mix_texel(s, arithmetic, second_words, either(b, row->outside, taps->outside[1]));
    return mix_lerp(b, first, second, taps->weight);
}

static Mix filter_linear(const Sampling *s, const Level *level, const Taps *taps, unsigned axes)
{
    IrBuilder *b = s->b;
    Row rows[MAX_ROWS] = {{sampler_address(s, level, taps[0].first, 0, s->layer)}};
    unsigned count = 1;
    for (unsigned axis = 1; axis < axes; axis++, count *= 2)
        spread_rows(b, level, &taps[axis], axis == 1 ? level->row_stride : level->slice_stride, rows, count);
    for (unsigned i = 0; i < count; i++)
        load_pair(s, rows[i].start, rows[i].words);
    if (taps[0].restarts)
        restart_rows(s, &taps[0], rows, count);

    Mix mixes[MAX_ROWS];
    for (unsigned i = 0; i < count; i++)
        mixes[i] = mix_row(s, mix_arithmetic(s, FILTER_LINEAR), &rows[i], &taps[0]);
    for (unsigned axis = 1; count > 1; axis++) {
        count /= 2;
        for (size_t i = 0; i < count; i++)
            mixes[i] = mix_lerp(b, mixes[2 * i], mixes[2 * i + 1], taps[axis].weight);
    }
    return mixes[0];
}

Mix sampler_filter(const Sampling *s, const Level *level, Filter filter)
{
    unsigned axes = s->dimensions - s->key->one_row;
    Taps taps[3] = {0};
    for (unsigned i = 0; i < axes; i++)
        taps[i] = sampler_wrap(s, level, i, filter);
    if (filter != FILTER_LINEAR)
        return filter_nearest(s, level, taps, axes);
    Mix mix = filter_linear(s, level, taps, axes);
    return s->key->seamless ? sampler_join_faces(s, level, mix) : mix;
}
