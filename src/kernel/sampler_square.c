/* A picture that is drawn at its own size has each quad of pixels read a square of neighbouring texels. One
 * load then takes a row for the whole quad. The texels are the same as on the general path. */
#include "kernel/sampling.h"
#include "kernel/texel.h"

enum { WORD = 4 };

bool sampler_may_read_squares(const Sampling *s, Filter filter)
{
    bool is_picture = s->dimensions == 2 && !s->key->one_row && !s->face && !s->reference;
    return is_picture &&
           (s->layout.bytes == WORD || (s->layout.bytes == 2 * WORD && filter != FILTER_LINEAR));
}

static IrValue row_stride(const Sampling *s)
{
    return sampler_level(s, ir_int(s->b, 0), 0, false).row_stride;
}

static IrValue first_in_quad(IrBuilder *b, IrValue value)
{
    return ir_quad_pick(b, value, value, IR_QUAD(0, 0, 0, 0));
}

IrValue sampler_is_square(const Sampling *s, IrAddress address)
{
    IrBuilder *b = s->b;
    IrValue right = mul_constant(b, and_constant(b, ir_lane(b), 1), s->layout.bytes);
    IrValue up = ir_mul(b, and_constant(b, shr_constant(b, ir_lane(b), 1), 1), row_stride(s));
    return ir_eq(b, address.offset, ir_add(b, first_in_quad(b, address.offset), ir_add(b, right, up)));
}

static IrValue load_quad_row(const Sampling *s, IrAddress address, unsigned row)
{
    IrBuilder *b = s->b;
    /* Not constant, as it may only be read once the square has been found. */
    IrAddress start = {ir_offset(b, address.pointer, mul_constant(b, row_stride(s), row)),
                       first_in_quad(b, address.offset), address.displacement, .per_quad = true};
    return ir_load_lanes(b, IR_INT, start);
}

void sampler_load_square(const Sampling *s, IrAddress address, unsigned rows, unsigned count, IrValue *words)
{
    unsigned step = s->layout.bytes / WORD;
    IrValue lower = load_quad_row(s, address, 0);
    for (unsigned row = 0; row < rows; row++) {
        IrValue upper = load_quad_row(s, address, row + 1);
        for (unsigned i = 0; i < count; i++)
            *words++ = ir_quad_pick(s->b, lower, upper, IR_QUAD(i, i + step, i, i + step));
        lower = upper;
    }
}

void sampler_load_texel(const Sampling *s, IrAddress address, IrValue *words)
{
    IrBuilder *b = s->b;
    if (!sampler_may_read_squares(s, FILTER_NEAREST)) {
        texel_load(b, &s->layout, address, words);
        return;
    }
    unsigned count = layout_words(&s->layout);
    IrVariable variables[2] = {ir_variable(b, IR_INT), ir_variable(b, IR_INT)};
    ir_if(b, ir_everywhere(b, sampler_is_square(s, address)));
    sampler_load_square(s, address, 1, count, words);
    set_variables(b, count, variables, words);
    ir_else(b);
    texel_load(b, &s->layout, address, words);
    set_variables(b, count, variables, words);
    ir_end_if(b);
    for (unsigned i = 0; i < count; i++)
        words[i] = ir_get(b, variables[i]);
}
