#include "kernel/resample.h"

#include "kernel/convert.h"
#include "kernel/span.h"

enum { MAX_EVEN_TEXELS = 8 };

typedef struct Resampling {
    IrBuilder *b;
    const ResampleKey *key;
    ConvertKey conversion;
    Span span;
} Resampling;

static IrValue load_argument(IrBuilder *b, IrType type, IrValue offset, size_t field)
{
    return ir_load(b, type, (IrAddress){ir_argument(b, 0), offset, (int32_t)field, .constant = true});
}

/* A field of a source, whose index is uniform. */
static IrValue load_source(IrBuilder *b, IrType type, IrValue index, size_t field)
{
    IrValue offset = ir_mul(b, index, ir_int(b, sizeof(struct ResampleSource)));
    return load_argument(b, type, offset, offsetof(ResampleRow, sources) + field);
}

static IrValue source_row(IrBuilder *b, IrValue index)
{
    return load_source(b, IR_POINTER, index, offsetof(struct ResampleSource, row));
}

/* Adds a weighted texel to sums that may be 0 (none). */
static void accumulate(const Resampling *r, const IrValue *words, IrValue weight, IrValue sums[4])
{
    IrBuilder *b = r->b;
    IrValue channels[4];
    texel_unpack(b, &r->conversion.from, words, channels);
    for (unsigned i = 0; i < 4; i++) {
        if (ir_type(b, channels[i]) == IR_INT || !r->conversion.from.channels[i].bits)
            sums[i] = channels[i];
        else
            sums[i] = sums[i] ? ir_fma(b, channels[i], weight, sums[i]) : ir_fmul(b, channels[i], weight);
    }
}

/* ---- Equal weights ---- */

static void load_even_row(const Resampling *r, unsigned index, IrValue (*texels)[4])
{
    IrBuilder *b = r->b;
    const PixelLayout *layout = &r->conversion.from;
    IrValue row = source_row(b, ir_int(b, index));
    if (r->key->taps == 1) {
        span_load_padded(&r->span, layout, row, texels[0]);
    } else if (layout->bytes == 16) {
        for (int tap = 0; tap < 2; tap++)
            texel_load(b, layout, (IrAddress){row, ir_shl(b, r->span.pixel, ir_int(b, 5)), 16 * tap},
                       texels[tap]);
    } else {
        IrValue words[4];
        span_load_padded(&r->span, &(PixelLayout){.bytes = (uint8_t)(2 * layout->bytes)}, row, words);
        for (unsigned i = 0; i < layout_words(layout); i++) {
            texels[0][i] = words[i];
            texels[1][i] = layout->bytes < 4 ? ir_shr(b, words[0], ir_int(b, 8L * layout->bytes))
                                             : words[layout->bytes / 4 + i];
        }
    }
}

/* The rounded mean of each byte, two bytes at a time. */
static IrValue average_bytes(IrBuilder *b, IrValue (*texels)[4], unsigned count)
{
    IrValue even_bytes = ir_int(b, 0x00ff00ff), eight = ir_int(b, 8);
    IrValue even = ir_int(b, count / 2 * 0x00010001L), odd = even;
    for (unsigned i = 0; i < count; i++) {
        even = ir_add(b, even, ir_and(b, texels[i][0], even_bytes));
        odd = ir_add(b, odd, ir_shr16(b, texels[i][0], eight));
    }
    IrValue shift = ir_int(b, __builtin_ctz(count));
    return ir_or(b, ir_shr16(b, even, shift), ir_shl16(b, ir_shr16(b, odd, shift), eight));
}

static void resample_evenly(const Resampling *r, IrValue *words)
{
    IrBuilder *b = r->b;
    IrValue texels[MAX_EVEN_TEXELS][4] = {{0}};
    unsigned count = r->key->even_rows * r->key->taps;
    for (unsigned i = 0; i < r->key->even_rows; i++)
        load_even_row(r, i, &texels[(size_t)i * r->key->taps]);

    Channel red = r->conversion.from.channels[0];
    if (count == 1) {
        convert_build(b, &r->conversion, texels[0], words);
    } else if (red.type == CHANNEL_UNORM && red.bits == 8 && convert_is_copy(&r->conversion)) {
        words[0] = average_bytes(b, texels, count);
    } else {
        IrValue sums[4] = {0};
        for (unsigned i = 0; i < count; i++)
            accumulate(r, texels[i], ir_float(b, 1.0F / (float)count), sums);
        texel_pack(b, &r->conversion.to, sums, words);
    }
}

/* ---- Listed taps ---- */

static IrValue load_column(const Resampling *r, IrType type, size_t field, unsigned tap)
{
    IrBuilder *b = r->b;
    IrValue columns = load_argument(b, IR_POINTER, 0, offsetof(ResampleRow, columns));
    IrValue group =
        ir_offset(b, columns, ir_mul(b, r->span.first, ir_int(b, sizeof(ResampleColumns) / IR_LANES)));
    return ir_load_lanes(
        b, type,
        (IrAddress){group, 0, (int32_t)(field + sizeof(uint32_t[IR_LANES]) * tap), .constant = true});
}

static void load_tap(const Resampling *r, IrValue source, unsigned tap, IrValue *words)
{
    IrAddress address = {source_row(r->b, source),
                         load_column(r, IR_INT, offsetof(ResampleColumns, offsets), tap)};
    texel_load(r->b, &r->conversion.from, address, words);
}

static void resample_by_weights(const Resampling *r, IrValue *words)
{
    IrBuilder *b = r->b;
    IrValue zeros[4] = {ir_int(b, 0), ir_int(b, 0), ir_int(b, 0), ir_int(b, 0)}, sums[4];
    IrVariable totals[4], next = ir_variable(b, IR_INT);
    texel_unpack(b, &r->conversion.from, zeros, sums);
    for (unsigned i = 0; i < 4; i++) {
        IrType type = ir_type(b, sums[i]);
        totals[i] = ir_variable(b, type);
        ir_set(b, totals[i], ir_constant(b, type, 0));
    }
    ir_set(b, next, zeros[0]);

    IrLabel loop = ir_loop(b);
    IrValue source = ir_get(b, next);
    IrValue row_weight = load_source(b, IR_FLOAT, source, offsetof(struct ResampleSource, weight));
    for (unsigned i = 0; i < 4; i++)
        sums[i] = ir_get(b, totals[i]);
    for (unsigned tap = 0; tap < r->key->taps; tap++) {
        IrValue texel[4];
        load_tap(r, source, tap, texel);
        accumulate(r, texel,
                   ir_fmul(b, load_column(r, IR_FLOAT, offsetof(ResampleColumns, weights), tap), row_weight),
                   sums);
    }
    for (unsigned i = 0; i < 4; i++)
        ir_set(b, totals[i], sums[i]);
    ir_set(b, next, ir_add(b, source, ir_int(b, 1)));
    ir_leave_if(
        b, ir_eq(b, ir_get(b, next), load_argument(b, IR_INT, 0, offsetof(ResampleRow, source_count))), loop);
    ir_end_loop(b);

    for (unsigned i = 0; i < 4; i++)
        sums[i] = ir_get(b, totals[i]);
    texel_pack(b, &r->conversion.to, sums, words);
}

static void build(IrBuilder *b, const void *key_bytes, const void *source)
{
    (void)source;
    const ResampleKey *key = key_bytes;
    Resampling r = {
        .b = b,
        .key = key,
        .conversion = {*format_layout(key->to), *format_layout(key->from)},
        .span = span_begin(b, load_argument(b, IR_INT, 0, offsetof(ResampleRow, count))),
    };
    IrValue words[4];
    if (key->even_rows) {
        resample_evenly(&r, words);
    } else if (key->mixes) {
        resample_by_weights(&r, words);
    } else {
        IrValue texel[4];
        load_tap(&r, ir_int(b, 0), 0, texel);
        convert_build(b, &r.conversion, texel, words);
    }
    span_store_channels(&r.span, &r.conversion.to, key->channels, ir_argument(b, 1), words);
    span_end(&r.span);
}

const KernelKind resample_kernel = {"resample", sizeof(ResampleKey), build};
