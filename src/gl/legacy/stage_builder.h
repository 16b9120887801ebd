/* What the files that build derived stages share. */
#pragma once

#include "gl/legacy/stage_key.h"
#include "ir/maths.h"
#include "shader/legacy_uniforms.h"

/* Up to four floats. */
typedef struct IrVector {
    IrValue at[4];
} IrVector;

static inline IrValue read_hole(IrBuilder *b, IrHole hole)
{
    IrValue result = 0;
    hole.result_count = 1;
    ir_hole(b, &hole, &result);
    return result;
}

static inline void write_output(IrBuilder *b, unsigned place, IrValue value)
{
    ir_hole(b, &(IrHole){HOLE_OUTPUT, {place}, .has_effect = true, .operand_count = 1, .operands = {value}},
            NULL);
}

static inline void discard_if(IrBuilder *b, IrValue condition)
{
    ir_if(b, condition);
    ir_hole(b, &(IrHole){HOLE_DISCARD, .has_effect = true}, NULL);
    ir_end_if(b);
}

static inline IrValue read_state(IrBuilder *b, uint32_t word)
{
    return read_hole(b, (IrHole){HOLE_LEGACY_UNIFORM, {word, word}, .result_type = IR_FLOAT});
}

static inline IrVector read_state_vector(IrBuilder *b, uint32_t word, unsigned count)
{
    IrVector vector = {0};
    for (unsigned i = 0; i < count; i++)
        vector.at[i] = read_state(b, word + i);
    return vector;
}

static inline IrVector read_attribute(IrBuilder *b, unsigned attribute)
{
    IrVector vector;
    for (unsigned i = 0; i < 4; i++)
        vector.at[i] = read_hole(b, (IrHole){HOLE_INPUT, {4 * attribute + i}, .result_type = IR_FLOAT});
    return vector;
}

/* In the order that GLSL's products have, so that ftransform() gives the fixed function's position. */
static inline IrValue vector_dot(IrBuilder *b, IrVector x, IrVector y, unsigned count)
{
    IrValue sum = ir_fmul(b, x.at[0], y.at[0]);
    for (unsigned i = 1; i < count; i++)
        sum = ir_fma(b, x.at[i], y.at[i], sum);
    return sum;
}

/* These three work on three components. */
static inline IrVector vector_scale(IrBuilder *b, IrVector x, IrValue factor)
{
    return (IrVector){
        {ir_fmul(b, x.at[0], factor), ir_fmul(b, x.at[1], factor), ir_fmul(b, x.at[2], factor)}};
}

/* x * factor + y */
static inline IrVector vector_scale_add(IrBuilder *b, IrVector x, IrValue factor, IrVector y)
{
    for (unsigned i = 0; i < 3; i++)
        y.at[i] = ir_fma(b, x.at[i], factor, y.at[i]);
    return y;
}

/* Zero stays zero. */
static inline IrVector vector_normalize(IrBuilder *b, IrVector x)
{
    IrValue square = ir_fmax(b, ir_float(b, 0x1p-126F), vector_dot(b, x, x, 3));
    return vector_scale(b, x, ir_reciprocal(b, ir_fsqrt(b, square)));
}

/* One over a quadratic in the length of an offset. */
static inline IrValue attenuate(IrBuilder *b, IrVector factors, IrVector offset)
{
    IrValue square = vector_dot(b, offset, offset, 3);
    IrValue linear = ir_fma(b, factors.at[1], ir_fsqrt(b, square), factors.at[0]);
    return ir_reciprocal(b, ir_fma(b, factors.at[2], square, linear));
}

/* vertex_stage.c and fragment_stage.c. `source` is the program's stage, or NULL for fixed function. */
void vertex_stage_build(IrBuilder *b, const VertexStageKey *key, const Stage *source);
void fragment_stage_build(IrBuilder *b, const FragmentStageKey *key, const Stage *source);

/* fixed_vertex.c: fills in the value of every slot that fixed function has one for. */
void fixed_vertex_build(IrBuilder *b, const FixedVertexKey *key, IrValue slots[SLOT_COUNT]);

/* fixed_lighting.c: the primary and secondary colours of a face, from eye coordinates. */
void fixed_lighting_build(IrBuilder *b, const LightingKey *key, unsigned face, IrVector position,
                          IrVector normal, IrVector colours[2]);

/* fixed_fragment.c */
IrVector fixed_fragment_build(IrBuilder *b, const FragmentStageKey *key);
/* fragment_stage.c: an input as the fragment sees it, after sides, the shade model and sprites. */
IrValue fragment_stage_input(IrBuilder *b, const FragmentStageKey *key, unsigned slot,
                             unsigned interpolation);
