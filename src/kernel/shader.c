#include "kernel/shader.h"

static IrValue read_block(IrBuilder *b, const IrHole *hole, IrAddress view)
{
    IrValue data = ir_load(b, IR_POINTER, address_plus(view, offsetof(BlockView, data)));
    IrValue offset = ir_int(b, hole->details[0]);
    if (hole->operands[0])
        offset = ir_add(b, hole->operands[0], offset);
    else if (hole->kind == HOLE_UNIFORM) /* the linker placed it inside */
        return ir_load(b, IR_INT, (IrAddress){data, offset, .constant = true});

    IrValue limit = ir_load(b, IR_INT, address_plus(view, offsetof(BlockView, limit)));
    IrValue inside = ir_mask(b, ir_ult(b, offset, limit));
    return ir_and(b, ir_load(b, IR_INT, (IrAddress){data, ir_and(b, offset, inside), .constant = true}),
                  inside);
}

static void read_texture(IrBuilder *b, const Invocation *invocation, const IrHole *hole, IrValue *results)
{
    const Stage *stage = invocation->stage;
    const uint8_t *entry = memchr(stage->textures, (int)hole->details[0], stage->texture_count);
    IrAddress descriptors = {DRAW_POINTER(b, textures), .constant = true};
    TextureAccess access = {hole->details[1], hole->details[2], hole->result_type, hole->operands};
    IrValue texel[4];
    sampler_build(b, &invocation->key->samplers[entry - stage->textures],
                  address_plus(descriptors, hole->details[0] * sizeof(TextureDescriptor)), &access, texel);
    memcpy(results, texel, hole->result_count * sizeof *results);
}

static void write_output(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    Output *output = &invocation->outputs[hole->details[0]];
    output->is_float = ir_type(b, hole->operands[0]) == IR_FLOAT;
    ir_set(b, output->variables[output->is_float], hole->operands[0]);
}

static IrValue read_value(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    if (hole->kind == HOLE_UNIFORM)
        return read_block(b, hole, CONSTANT_AT(ir_argument(b, 0), DrawData, uniforms));
    if (hole->kind == HOLE_BLOCK) {
        IrAddress views = {DRAW_POINTER(b, blocks), .constant = true};
        return read_block(b, hole, address_plus(views, hole->details[1] * sizeof(BlockView)));
    }
    if (hole->kind == HOLE_SYSTEM && hole->details[0] == SYSTEM_DEPTH_NEAR)
        return RASTER_CONSTANT(b, IR_FLOAT, depth_near);
    if (hole->kind == HOLE_SYSTEM && hole->details[0] == SYSTEM_DEPTH_FAR)
        return RASTER_CONSTANT(b, IR_FLOAT, depth_far);
    return invocation->fill(b, invocation, hole);
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    Invocation *invocation = user;
    if (hole->kind == HOLE_TEXTURE)
        read_texture(b, invocation, hole, results);
    else if (hole->kind == HOLE_OUTPUT)
        write_output(b, invocation, hole);
    else if (hole->has_effect)
        invocation->fill(b, invocation, hole);
    else
        results[0] = reinterpret(b, hole->result_type, read_value(b, invocation, hole));
}

void shader_inline(IrBuilder *b, Invocation *invocation)
{
    /* Outputs start at zero in every invocation, not at what the lane's last one left. */
    const Stage *stage = invocation->stage;
    for (unsigned slot = 0; slot < SLOT_COUNT; slot++) {
        for (unsigned is_float = 0; is_float < 2 && slots_have(&stage->outputs, slot); is_float++) {
            IrType type = is_float ? IR_FLOAT : IR_INT;
            invocation->outputs[slot].variables[is_float] = ir_variable(b, type);
            ir_set(b, invocation->outputs[slot].variables[is_float], ir_constant(b, type, 0));
        }
    }
    ir_inline(b, stage->body, fill_hole, invocation);
}

IrValue shader_output(IrBuilder *b, const Invocation *invocation, unsigned slot)
{
    const Output *output = &invocation->outputs[slot];
    return output->variables[0].index ? ir_get(b, output->variables[output->is_float]) : ir_int(b, 0);
}
