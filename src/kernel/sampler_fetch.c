/* Texels by their int coordinates, and the counts that bound those. */
#include "kernel/sampling.h"
#include "kernel/texel.h"

/* `value` if it is below `limit`, and otherwise 0, which clears `inside`. */
static IrValue bounded(IrBuilder *b, IrValue value, IrValue limit, IrValue *inside)
{
    IrValue is_below = ir_ult(b, value, limit);
    *inside = ir_logical_and(b, *inside, is_below);
    return ir_and(b, value, ir_mask(b, is_below));
}

static Level named_level(const Sampling *s, IrValue *inside)
{
    IrBuilder *b = s->b;
    IrValue operand = s->access->operands[TEXTURE_LOD], index = ir_int(b, 0);
    if (operand && operand != index && !target_shape(s->access->target).is_multisample) {
        IrValue count = ir_add(b, SHAPE_FIELD(s, IR_INT, last_level), ir_int(b, 1));
        IrValue existing = bounded(b, operand, count, inside);
        if (s->key->has_levels)
            index = existing;
    }
    return sampler_level(s, index, 0, false);
}

IrAddress sampler_find_texel(const Sampling *s, IrValue *inside)
{
    IrBuilder *b = s->b;
    const IrValue *operands = s->access->operands;
    TargetShape target = target_shape(s->access->target);
    IrValue place[3] = {0};
    *inside = ir_bool(b, true);
    Level level = named_level(s, inside);
    for (unsigned i = 0; i < s->dimensions; i++) {
        IrValue coordinate = operands[TEXTURE_COORDINATES + i], offset = operands[TEXTURE_OFFSET + i];
        int border = s->key->has_border;
        coordinate = add_constant(b, offset ? ir_add(b, coordinate, offset) : coordinate, border);
        place[i] = add_constant(
            b, bounded(b, coordinate, add_constant(b, level.size[i], 2L * border), inside), -border);
    }
    if (target.has_layers || target.is_cube)
        place[2] = bounded(b, operands[TEXTURE_COORDINATES + s->dimensions], level.size[2], inside);
    IrAddress address = sampler_address(s, &level, place[0], place[1], place[2]);
    if (target.is_multisample) {
        IrValue index = bounded(b, operands[TEXTURE_LOD], SHAPE_FIELD(s, IR_INT, samples), inside);
        address.offset = ir_add(b, address.offset, ir_mul(b, index, level.sample_stride));
    }
    return address;
}

Mix sampler_fetch(const Sampling *s, IrAddress address, IrValue inside)
{
    IrBuilder *b = s->b;
    IrValue words[4];
    if (address.constant)
        sampler_load_texel(s, address, words);
    else
        texel_load(b, &s->layout, address, words);
    for (unsigned i = 0; i < layout_words(&s->layout); i++)
        words[i] = ir_and(b, words[i], ir_mask(b, inside));
    return mix_texel(s, ARITHMETIC_CHANNELS, words, 0);
}

void sampler_query(const Sampling *s, IrValue results[4])
{
    IrBuilder *b = s->b;
    TargetShape target = target_shape(s->access->target);
    if (s->access->operation == TEXTURE_QUERY_LEVELS) {
        results[0] = add_constant(b, SHAPE_FIELD(s, IR_INT, last_level), 1);
    } else if (s->access->operation == TEXTURE_QUERY_SAMPLES) {
        results[0] = SHAPE_FIELD(s, IR_INT, samples);
    } else {
        IrValue exists = ir_bool(b, true);
        Level level = named_level(s, &exists);
        if (target.has_layers)
            level.size[s->dimensions] =
                ir_udiv(b, level.size[2], ir_int(b, target.is_cube ? CUBE_SLICES : 1));
        for (unsigned i = 0; i < s->dimensions + target.has_layers; i++)
            results[i] = ir_and(b, level.size[i], ir_mask(b, exists));
    }
}
