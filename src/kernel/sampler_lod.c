/* The level of detail, and the sizes and places of levels. */
#include "ir/maths.h"
#include "kernel/sampling.h"

static void load_places(const Sampling *s, IrValue index, unsigned step, bool per_quad, IrValue places[4])
{
    static const IrType types[4] = {IR_INT, IR_INT, IR_INT, IR_INT};
    IrBuilder *b = s->b;
    IrAddress address =
        address_plus(s->shape, offsetof(TextureShape, levels) + step * sizeof(LevelDescriptor));
    IrValue entry = ir_mul(b, index, ir_int(b, sizeof(LevelDescriptor)));
    address.offset = address.offset ? ir_add(b, address.offset, entry) : entry;
    address.per_quad = per_quad;
    ir_load_row(b, 4, types, address, places);
}

Level sampler_level(const Sampling *s, IrValue index, unsigned step, bool per_quad)
{
    IrBuilder *b = s->b;
    IrValue places[4], halvings = ir_add(b, index, ir_int(b, step));
    load_places(s, index, step, per_quad, places);
    bool is_first = halvings == ir_int(b, 0);
    Level level = {
        .offset = is_first ? halvings : places[0],
        .row_stride = places[1],
        .slice_stride = places[2],
        .sample_stride = places[3],
        .is_uniform = is_first,
    };
    IrValue strides[3] = {ir_int(b, s->layout.bytes), level.row_stride, level.slice_stride};
    for (unsigned i = 0; i < 3 && s->key->has_border; i++)
        level.offset = i < s->dimensions ? ir_add(b, level.offset, strides[i]) : level.offset;
    /* Sizes are computed, not loaded, as wrapping needs them long before the places. */
    for (unsigned i = 0; i < 3; i++) {
        level.size[i] =
            ir_load(b, IR_INT, address_plus(s->shape, offsetof(TextureShape, size) + i * sizeof(uint32_t)));
        if (!is_first && i < s->dimensions)
            level.size[i] = ir_imax(b, ir_shr(b, level.size[i], halvings), ir_int(b, 1));
        level.extent[i] = ir_int_to_float(b, level.size[i]);
    }
    return level;
}

/* The squared length, in texels of the first level, of a step in the coordinates. */
static IrValue squared_length(const Sampling *s, const IrValue *step)
{
    IrBuilder *b = s->b;
    Level first = sampler_level(s, ir_int(b, 0), 0, false);
    IrValue sum = 0;
    for (unsigned i = 0; i < s->dimensions; i++) {
        IrValue texels = ir_fmul(b, step[i], sampler_scale(s, &first, i));
        sum = sum ? ir_fma(b, texels, texels, sum) : ir_fmul(b, texels, texels);
    }
    return sum;
}

static IrValue step_in_quad(IrBuilder *b, IrValue x)
{
    return ir_fsub(b, x, ir_quad_swizzle(b, x, IR_QUAD(0, 0, 0, 0)));
}

/* The square of the specification's scale factor, and never a NaN. */
static IrValue squared_scale(const Sampling *s)
{
    IrBuilder *b = s->b;
    IrValue along_x, along_y;
    if (s->gradients[0][0]) {
        along_x = squared_length(s, s->gradients[0]);
        along_y = squared_length(s, s->gradients[1]);
    } else {
        /* Measured from the quad's first lane, one sum serves for both directions. */
        IrValue step[3] = {0};
        for (unsigned i = 0; i < s->dimensions; i++)
            step[i] = step_in_quad(b, s->coordinates[i]);
        IrValue length = squared_length(s, step);
        along_x = ir_quad_swizzle(b, length, IR_QUAD(1, 1, 1, 1));
        along_y = ir_quad_swizzle(b, length, IR_QUAD(2, 2, 2, 2));
    }
    return ir_fmax(b, ir_fmax(b, ir_float(b, 0), along_x), along_y);
}

/* Spreads probes along the longer side of a pixel's footprint, and gives the squared scale that each covers.
 * They part gradually as the footprint lengthens, so that one more probe makes no visible step. */
static IrValue plan_probes(const Sampling *s, Lod *lod)
{
    IrBuilder *b = s->b;
    IrValue one = ir_float(b, 1), gradients[2][3], lengths[2];
    memcpy(gradients, s->gradients, sizeof gradients);
    for (unsigned along = 0; along < 2; along++) {
        for (unsigned i = 0; i < 2 && !s->gradients[0][0]; i++)
            gradients[along][i] =
                ir_quad_swizzle(b, step_in_quad(b, s->coordinates[i]), IR_QUAD(1, 1, 1, 1) << along);
        lengths[along] = ir_fmax(b, ir_float(b, 0), squared_length(s, gradients[along]));
    }
    IrValue longer = ir_fmax(b, lengths[0], lengths[1]),
            shorter = ir_fmax(b, one, ir_fmin(b, lengths[0], lengths[1]));
    IrValue ratio =
        ir_clamp(b, ir_fsqrt(b, ir_fdiv(b, longer, shorter)), one, SHAPE_FIELD(s, IR_FLOAT, max_anisotropy));
    lod->probes = ir_ceil(b, ir_fsub(b, ratio, ir_float(b, 0.125F)));
    IrValue gaps = ir_fmax(b, one, ir_fsub(b, lod->probes, one));
    IrValue spacing = ir_fdiv(b, ir_fsub(b, ratio, one), ir_fmul(b, ratio, gaps));
    for (unsigned i = 0; i < 2; i++)
        lod->step[i] = ir_fmul(
            b, ir_select(b, ir_flt(b, lengths[0], lengths[1]), gradients[1][i], gradients[0][i]), spacing);
    return ir_fdiv(b, longer, ir_fmul(b, ratio, ratio));
}

static IrValue to_fixed(IrBuilder *b, IrValue lod, float limit)
{
    return ir_round_to_int(
        b, ir_fmul(b, ir_clamp(b, lod, ir_float(b, -limit), ir_float(b, limit)), ir_float(b, LOD_ONE)));
}

/* A float's bits are its logarithm, exact at powers of two and at most 0.086 too low between them. With one
 * more bit of fraction than the float has, they are the logarithm of its square root. */
static IrValue biased_logarithm(IrBuilder *b, IrValue squared, IrValue bias)
{
    return ir_add(b, ir_raw_bits(b, squared), ir_sub(b, bias, ir_int(b, float_bits(1))));
}

Lod sampler_lod(const Sampling *s)
{
    IrBuilder *b = s->b;
    TextureOperation operation = s->access->operation;
    IrValue operand = s->access->operands[TEXTURE_LOD];
    IrValue bias = SHAPE_FIELD(s, IR_FLOAT, lod_bias);
    bool has_shader_bias = operation == TEXTURE_SAMPLE && operand;
    Lod lod = {.per_quad = operation == TEXTURE_SAMPLE && !has_shader_bias && !s->gradients[0][0]};
    IrValue value = to_fixed(b, has_shader_bias ? ir_fadd(b, bias, operand) : bias, SAMPLER_MAX_LOD_BIAS);
    if (operation != TEXTURE_SAMPLE_LOD)
        value = biased_logarithm(b, s->key->anisotropic ? plan_probes(s, &lod) : squared_scale(s), value);
    else if (operand)
        value = ir_add(b, value, to_fixed(b, operand, SAMPLER_MAX_LOD_BIAS + IMAGE_MAX_LEVELS));
    lod.unclamped = value;
    lod.value =
        ir_imin(b, ir_imax(b, value, SHAPE_FIELD(s, IR_INT, min_lod)), SHAPE_FIELD(s, IR_INT, max_lod));
    return lod;
}
