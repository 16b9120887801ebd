/* The level of detail, and the sizes and places of levels. */
#include "ir/maths.h"
#include "kernel/sampling.h"

enum { LEVEL_SHIFT = 5 };
_Static_assert(sizeof(LevelDescriptor) == 1 << LEVEL_SHIFT, "a level is found by a shift");

IrValue sampler_load(const Sampling *s, IrType type, size_t offset)
{
    IrAddress address = s->descriptor;
    address.displacement += (int32_t)offset;
    address.constant = true;
    return ir_load(s->b, type, address);
}

/* Four words at an offset in the descriptor, plus a level's index times the size of its entry. */
static void load_level_row(const Sampling *s, IrValue index, size_t offset, bool per_quad,
                           const IrType *types, IrValue *row)
{
    IrBuilder *b = s->b;
    uint32_t known;
    if (ir_is_constant(b, index, &known)) {
        for (unsigned i = 0; i < 4; i++)
            row[i] =
                sampler_load(s, types[i], offset + known * sizeof(LevelDescriptor) + i * sizeof(uint32_t));
        return;
    }
    IrValue entry = ir_shl(b, index, ir_int(b, LEVEL_SHIFT));
    IrAddress address = {
        .pointer = s->descriptor.pointer,
        .offset = s->descriptor.offset ? ir_add(b, s->descriptor.offset, entry) : entry,
        .displacement = s->descriptor.displacement + (int32_t)offset,
        .constant = true,
        .per_quad = per_quad,
    };
    ir_load_row(b, 4, types, address, row);
}

Level sampler_level(const Sampling *s, IrValue index, unsigned step, bool per_quad)
{
    static const IrType first_types[4] = {IR_FLOAT, IR_FLOAT, IR_INT, IR_INT};
    static const IrType second_types[4] = {IR_INT, IR_INT, IR_INT, IR_INT};
    IrBuilder *b = s->b;
    size_t entry = offsetof(TextureDescriptor, levels) + step * sizeof(LevelDescriptor);
    IrValue first[4], second[4];
    load_level_row(s, index, entry, per_quad, first_types, first);
    load_level_row(s, index, entry + offsetof(LevelDescriptor, size), per_quad, second_types, second);

    uint32_t known;
    bool is_uniform = ir_is_constant(b, index, &known);
    Level level = {
        .extent = {first[0], first[1], ir_int_to_float(b, second[2])},
        .size = {second[0], second[1], second[2]},
        .row_stride = first[2],
        .offset = is_uniform && known + step == 0 ? ir_int(b, 0) : first[3],
        .slice_stride = second[3],
        .is_uniform = is_uniform,
    };
    /* Two conversions are cheaper than the second row, which then dies unless there are slices. */
    if (!is_uniform)
        for (unsigned i = 0; i < 2; i++)
            level.size[i] = ir_trunc_to_int(b, level.extent[i]);
    return level;
}

/* The squared length, in texels of the first level, of a step in the coordinates. */
static IrValue squared_length(const Sampling *s, const IrValue *step)
{
    IrBuilder *b = s->b;
    Level first = sampler_level(s, ir_int(b, 0), 0, false);
    IrValue sum = 0;
    for (unsigned i = 0; i < s->dimensions; i++) {
        IrValue texels =
            s->access->target == TARGET_RECTANGLE ? step[i] : ir_fmul(b, step[i], first.extent[i]);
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

Lod sampler_lod(const Sampling *s)
{
    IrBuilder *b = s->b;
    TextureOperation operation = s->access->operation;
    IrValue operand = s->access->operands[TEXTURE_LOD];
    IrValue bias = DESCRIPTOR_FIELD(s, IR_FLOAT, lod_bias);
    bool has_shader_bias = operation == TEXTURE_SAMPLE && operand;
    if (has_shader_bias)
        bias = ir_fadd(b, bias, operand);
    bias = ir_clamp(b, bias, ir_float(b, -SAMPLER_MAX_LOD_BIAS), ir_float(b, SAMPLER_MAX_LOD_BIAS));

    IrValue lod;
    if (operation == TEXTURE_SAMPLE_LOD) {
        lod = operand ? ir_fadd(b, operand, bias) : bias;
    } else {
        /* A float's bits are its logarithm, exact at powers of two and at most 0.086 too low between them.
         * Halving it takes the square root. */
        IrValue squared = squared_scale(s);
        if (operation == TEXTURE_SAMPLE && s->gradients[0][0])
            squared = ir_quad_swizzle(b, squared, IR_QUAD(0, 0, 0, 0));
        IrValue bits = ir_int_to_float(b, ir_sub(b, ir_raw_bits(b, squared), ir_int(b, float_bits(1))));
        lod = ir_fma(b, bits, ir_float(b, 0x1p-24F), bias);
    }
    return (Lod){
        .value =
            ir_clamp(b, lod, DESCRIPTOR_FIELD(s, IR_FLOAT, min_lod), DESCRIPTOR_FIELD(s, IR_FLOAT, max_lod)),
        .per_quad = operation == TEXTURE_SAMPLE && !has_shader_bias,
    };
}
