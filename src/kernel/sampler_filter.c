/* Loads and mixes the texels of one level.
 *
 * A linear filter reads one, two or four rows, and takes each row's two texels with one access. Only where
 * a row wraps round does a branch fetch its second texel apart.
 */
#include "ir/maths.h"
#include "kernel/sampling.h"
#include "kernel/texel.h"

/* A row's two texels, as they would lie in memory. Above a pair of bytes may be others. */
typedef struct Pair {
    IrValue words[8];
} Pair;

/* ---- Where the texels are ---- */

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

/* Moves the rows to their place along an axis. A linear filter doubles them. */
static void spread_rows(IrBuilder *b, Footprint *footprint, unsigned axis)
{
    const Taps *taps = &footprint->taps[axis];
    IrValue stride = axis == 1 ? footprint->level.row_stride : footprint->level.slice_stride;
    for (unsigned i = 0, count = footprint->row_count; i < count; i++) {
        Row row = footprint->rows[i];
        Row first = {advance(b, row.start, taps->first, stride), either(b, row.outside, taps->outside[0])};
        footprint->rows[i] = first;
        if (footprint->filter != FILTER_LINEAR)
            continue;
        Row second = {first.start, either(b, row.outside, taps->outside[1])};
        if (taps->second)
            second.start = advance(b, row.start, taps->second, stride);
        else if (footprint->level.is_uniform) /* so all the rows share their lanes' offsets */
            second.start.pointer = ir_offset(b, first.start.pointer, stride);
        else
            second.start.offset = ir_add(b, first.start.offset, stride);
        footprint->rows[footprint->row_count++] = second;
    }
}

Footprint sampler_footprint(const Sampling *s, Level level, Filter filter)
{
    Footprint footprint = {level, filter, .row_count = 1};
    footprint.taps[0] = sampler_wrap(s, &level, 0, filter);
    footprint.rows[0].start = sampler_address(s, &level, footprint.taps[0].first, 0, s->layer);
    for (unsigned axis = 1; axis < s->dimensions - s->key->one_row; axis++) {
        footprint.taps[axis] = sampler_wrap(s, &level, axis, filter);
        spread_rows(s->b, &footprint, axis);
    }
    return footprint;
}

/* ---- Reading them ---- */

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
static void restart_rows(const Sampling *s, const Footprint *footprint, Pair *pairs)
{
    IrBuilder *b = s->b;
    const Taps *taps = &footprint->taps[0];
    unsigned count = footprint->row_count;
    unsigned bytes = s->layout.bytes, first_word = bytes / 4, word_count = layout_words(&s->layout);
    IrVariable seconds[MAX_FOOTPRINT_ROWS][4];
    for (unsigned row = 0; row < count; row++) {
        for (unsigned i = 0; i < word_count; i++) {
            seconds[row][i] = ir_variable(b, IR_INT);
            ir_set(b, seconds[row][i], pairs[row].words[first_word + i]);
        }
    }
    ir_if(b, ir_any(b, taps->restarts));
    for (unsigned row = 0; row < count; row++) {
        const IrValue *loaded = &pairs[row].words[first_word];
        IrValue words[4];
        IrAddress origin = footprint->rows[row].start;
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
            pairs[row].words[first_word + i] = ir_get(b, seconds[row][i]);
}

static Mix mix_row(const Sampling *s, const Row *row, const Pair *pair, const Taps *taps)
{
    IrBuilder *b = s->b;
    Arithmetic arithmetic = mix_arithmetic(s);
    if (arithmetic == ARITHMETIC_PAIRS)
        return mix_pair(s, pair->words[0], taps->weight);
    unsigned bytes = s->layout.bytes;
    IrValue shifted = bytes < 4 ? ir_shr(b, pair->words[0], ir_int(b, 8L * bytes)) : 0;
    const IrValue *second_words = shifted ? &shifted : &pair->words[bytes / 4];
    Mix first = mix_texel(s, arithmetic, pair->words, either(b, row->outside, taps->outside[0]));
    Mix second = mix_texel(s, arithmetic, second_words, either(b, row->outside, taps->outside[1]));
    return mix_lerp(b, first, second, taps->weight);
}

static void load_pairs(const Sampling *s, const Footprint *footprint, Pair *pairs)
{
    for (unsigned i = 0; i < footprint->row_count; i++)
        load_pair(s, footprint->rows[i].start, pairs[i].words);
    if (footprint->taps[0].restarts)
        restart_rows(s, footprint, pairs);
}

/* For two rows of texels that are one word each. */
static void load_square_or_pairs(const Sampling *s, const Footprint *footprint, Pair *pairs)
{
    IrBuilder *b = s->b;
    IrValue is_square = sampler_is_square(s, footprint->rows[0].start), words[4];
    IrValue restarts = either(b, footprint->taps[0].restarts, footprint->taps[1].restarts);
    IrVariable variables[4];
    for (unsigned i = 0; i < 4; i++)
        variables[i] = ir_variable(b, IR_INT);

    ir_if(b,
          ir_everywhere(b, restarts ? ir_logical_and(b, is_square, ir_logical_not(b, restarts)) : is_square));
    sampler_load_square(s, footprint->rows[0].start, 2, 2, words);
    set_variables(b, 4, variables, words);
    ir_else(b);
    load_pairs(s, footprint, pairs);
    set_variables(b, 2, variables, pairs[0].words);
    set_variables(b, 2, variables + 2, pairs[1].words);
    ir_end_if(b);
    for (unsigned i = 0; i < 4; i++)
        pairs[i / 2].words[i % 2] = ir_get(b, variables[i]);
}

static Mix filter_linear(const Sampling *s, const Footprint *footprint)
{
    unsigned count = footprint->row_count;
    Pair pairs[MAX_FOOTPRINT_ROWS] = {0};
    /* Beside a border, the rows that are read need not be neighbours. */
    if (footprint->level.is_uniform && sampler_may_read_squares(s, FILTER_LINEAR) &&
        !footprint->rows[0].outside)
        load_square_or_pairs(s, footprint, pairs);
    else
        load_pairs(s, footprint, pairs);

    Mix mixes[MAX_FOOTPRINT_ROWS] = {0};
    for (unsigned i = 0; i < count; i++)
        mixes[i] = mix_row(s, &footprint->rows[i], &pairs[i], &footprint->taps[0]);
    for (unsigned axis = 1; count > 1; axis++) {
        count /= 2;
        for (size_t i = 0; i < count; i++)
            mixes[i] = mix_lerp(s->b, mixes[2 * i], mixes[2 * i + 1], footprint->taps[axis].weight);
    }
    return mixes[0];
}

Mix sampler_filter(const Sampling *s, const Footprint *footprint)
{
    if (footprint->filter == FILTER_LINEAR) {
        Mix mix = filter_linear(s, footprint);
        return s->key->seamless ? sampler_join_faces(s, &footprint->level, mix) : mix;
    }
    IrValue words[4], outside = either(s->b, footprint->rows[0].outside, footprint->taps[0].outside[0]);
    if (footprint->level.is_uniform)
        sampler_load_texel(s, footprint->rows[0].start, words);
    else
        texel_load(s->b, &s->layout, footprint->rows[0].start, words);
    return mix_texel(s, ARITHMETIC_CHANNELS, words, outside);
}

/* A gather names its texels even where a filter would give one no weight, so each is wrapped by itself, as
 * the nearest to its own centre. */
static Taps gathered_texel(const Sampling *s, const Level *level, unsigned axis, unsigned step)
{
    IrBuilder *b = s->b;
    IrValue scale = sampler_scale(s, level, axis);
    SamplerKey key = *s->key;
    Sampling centred = *s;
    centred.key = &key;
    IrValue x = ir_fma(b, s->coordinates[axis], scale, ir_float(b, -0.5F));
    if (key.wrap[axis] == WRAP_CLAMP) {
        key.wrap[axis] = WRAP_CLAMP_TO_BORDER;
        x = ir_clamp(b, x, ir_float(b, -0.5F), ir_fsub(b, level->extent[axis], ir_float(b, 0.5F)));
    }
    IrValue first = ir_floor(b, x);
    centred.coordinates[axis] = ir_fdiv(b, ir_fadd(b, first, ir_float(b, (float)step + 0.5F)), scale);
    return sampler_wrap(&centred, level, axis, FILTER_NEAREST);
}

void sampler_gather(const Sampling *s, Mix texels[4])
{
    Level level = sampler_level(s, ir_int(s->b, 0), 0, false);
    if (s->key->seamless) {
        sampler_gather_across(s, &level, texels);
        return;
    }
    for (unsigned i = 0; i < 4; i++) {
        Taps x = gathered_texel(s, &level, 0, i % 2),
             y = s->key->one_row ? (Taps){0} : gathered_texel(s, &level, 1, i / 2);
        IrValue words[4];
        texel_load(s->b, &s->layout, sampler_address(s, &level, x.first, y.first, s->layer), words);
        texels[i] = mix_texel(s, ARITHMETIC_CHANNELS, words, either(s->b, x.outside[0], y.outside[0]));
    }
}
