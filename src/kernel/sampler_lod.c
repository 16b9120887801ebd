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
            step[i] =
                ir_fsub(b, s->coordinates[i], ir_quad_swizzle(b, s->coordinates[i], IR_QUAD(0, 0, 0, 0)));
        IrValue length = squared_length(s, step);
        along_x = ir_quad_swizzle(b, length, IR_QUAD(1, 1, 1, 1));
        along_y = ir_quad_swizzle(b, length, IR_QUAD(2, 2, 2, 2));
    }
    return ir_fmax(b, ir_fmax(b, ir_float(b, 0), along_x), along_y);
}

static IrValue to_fixed(IrBuilder *b, IrValue lod, float limit)
{
    return ir_round_to_int(
        b, ir_fmul(b, ir_clamp(b, lod, ir_float(b, -limit), ir_float(b, limit)), ir_float(b, LOD_ONE)));
}

/* A float's bits are its logarithm, exact at powers of two and at most 0.086 too low between them. With one
 * more bit of fraction than the float has, they are the logarithm of its square root. */
static IrValue biased_logarithm(const Sampling *s, IrValue bias)
{
    IrBuilder *b = s->b;
    IrValue squared = squared_scale(s);
    if (s->access->operation == TEXTURE_SAMPLE && s->gradients[0][0])
        squared = ir_quad_swizzle(b, squared, IR_QUAD(0, 0, 0, 0));
    return ir_add(b, ir_raw_bits(b, squared), ir_sub(b, bias, ir_int(b, float_bits(1))));
}

Lod sampler_lod(const Sampling *s)
{
    IrBuilder *b = s->b;
    TextureOperation operation = s->access->operation;
    IrValue operand = s->access->operands[TEXTURE_LOD];
    IrValue bias = SHAPE_FIELD(s, IR_FLOAT, lod_bias);
    bool has_shader_bias = operation == TEXTURE_SAMPLE && operand;
    IrValue lod = to_fixed(b, has_shader_bias ? ir_fadd(b, bias, operand) : bias, SAMPLER_MAX_LOD_BIAS);
    if (operation != TEXTURE_SAMPLE_LOD)
        lod = biased_logarithm(s, lod);
    else if (operand)
        lod = ir_add(b, lod, to_fixed(b, operand, SAMPLER_MAX_LOD_BIAS + IMAGE_MAX_LEVELS));
    return (Lod){
        .value =
            ir_imin(b, ir_imax(b, lod, SHAPE_FIELD(s, IR_INT, min_lod)), SHAPE_FIELD(s, IR_INT, max_lod)),
        .per_quad = operation == TEXTURE_SAMPLE && !has_shader_bias,
    };
}
