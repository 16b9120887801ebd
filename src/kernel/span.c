#include "kernel/span.h"

Span span_begin(IrBuilder *b, IrValue count)
{
    Span span = {.b = b, .position = ir_variable(b, IR_INT), .count = count};
    span.loop = ir_loop(b);
    span.first = ir_get(b, span.position);
    span.pixel = ir_umin(b, ir_add(b, span.first, ir_lane(b)), ir_sub(b, count, ir_int(b, 1)));
    return span;
}

void span_end(const Span *span)
{
    IrBuilder *b = span->b;
    IrValue next = ir_add(b, span->first, ir_int(b, IR_LANES));
    ir_set(b, span->position, next);
    ir_leave_if(b, ir_ule(b, span->count, next), span->loop);
    ir_end_loop(b);
}

/* Away from the row's end, a pixel of 3, 6 or 12 bytes is moved with one larger access. A store then
 * spills into the next pixel, which is written after it. */
static PixelLayout widened(const PixelLayout *layout)
{
    return (PixelLayout){.bytes = (uint8_t)(layout->bytes % 3 ? layout->bytes : layout->bytes / 3 * 4)};
}

static IrValue is_inner(const Span *span, const PixelLayout *layout)
{
    unsigned reach = IR_LANES + (widened(layout).bytes != layout->bytes);
    return ir_ule(span->b, ir_add(span->b, span->first, ir_int(span->b, reach)), span->count);
}

static IrAddress pixel_address(IrBuilder *b, const PixelLayout *layout, IrValue row, IrValue pixel)
{
    return (IrAddress){row, ir_mul(b, pixel, ir_int(b, layout->bytes))};
}

/* Each lane's pixel in a whole vector of them. The lanes' offsets are the same on every turn. */
static IrAddress inner_address(const Span *span, const PixelLayout *layout, IrValue row)
{
    IrBuilder *b = span->b;
    IrValue first = ir_offset(b, row, ir_mul(b, span->first, ir_int(b, layout->bytes)));
    return layout->bytes == 4 ? (IrAddress){first} : pixel_address(b, layout, first, ir_lane(b));
}

static void load_inner(const Span *span, const PixelLayout *layout, IrValue row, IrValue *words)
{
    PixelLayout wide = widened(layout);
    if (layout->bytes == 4)
        words[0] = ir_load_lanes(span->b, IR_INT, inner_address(span, layout, row));
    else
        texel_load(span->b, &wide, inner_address(span, layout, row), words);
}

void span_load_padded(const Span *span, const PixelLayout *layout, IrValue row, IrValue *words)
{
    if (layout->bytes <= 8)
        load_inner(span, layout, row, words);
    else
        texel_load(span->b, layout, pixel_address(span->b, layout, row, span->pixel), words);
}

void span_load(const Span *span, const PixelLayout *layout, IrValue row, IrValue *words)
{
    IrBuilder *b = span->b;
    unsigned count = layout_words(layout);
    IrVariable loaded[4];
    IrValue inner[4], last[4];
    for (unsigned i = 0; i < count; i++)
        loaded[i] = ir_variable(b, IR_INT);
    ir_if(b, is_inner(span, layout));
    load_inner(span, layout, row, inner);
    for (unsigned i = 0; i < count; i++)
        ir_set(b, loaded[i], inner[i]);
    ir_else(b);
    texel_load(b, layout, pixel_address(b, layout, row, span->pixel), last);
    for (unsigned i = 0; i < count; i++)
        ir_set(b, loaded[i], last[i]);
    ir_end_if(b);
    for (unsigned i = 0; i < count; i++)
        words[i] = ir_get(b, loaded[i]);
}

static void span_store(const Span *span, const PixelLayout *layout, IrValue row, const IrValue *words)
{
    IrBuilder *b = span->b;
    PixelLayout wide = widened(layout);
    IrValue padded[4];
    for (unsigned i = 0; i < 4; i++)
        padded[i] = words[MIN(i, layout_words(layout) - 1)];
    ir_if(b, is_inner(span, layout));
    if (layout->bytes == 4)
        ir_store_lanes(b, inner_address(span, layout, row), words[0]);
    else
        texel_store(b, &wide, inner_address(span, layout, row), padded);
    ir_else(b);
    ir_if(b, ir_eq(b, span->pixel, ir_add(b, span->first, ir_lane(b))));
    texel_store(b, layout, pixel_address(b, layout, row, span->pixel), words);
    ir_end_if(b);
    ir_end_if(b);
}

void span_store_channels(const Span *span, const PixelLayout *layout, unsigned channels, IrValue row,
                         const IrValue *words)
{
    IrBuilder *b = span->b;
    if (!(layout_own_channels(layout) & ~channels)) {
        span_store(span, layout, row, words);
        return;
    }
    uint32_t bits[4];
    IrValue merged[4] = {0};
    texel_channel_bits(layout, channels, bits);
    span_load(span, layout, row, merged);
    for (unsigned i = 0; i < layout_words(layout); i++)
        merged[i] =
            ir_or(b, ir_and(b, merged[i], ir_int(b, ~bits[i])), ir_and(b, words[i], ir_int(b, bits[i])));
    span_store(span, layout, row, merged);
}
