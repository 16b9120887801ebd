#include "kernel/transfer.h"

#include "ir/maths.h"
#include "kernel/build.h"

static unsigned colour_steps(const PixelTransfer *transfer)
{
    unsigned steps =
        (transfer->colour_maps[0].entries ? TRANSFER_MAP : 0) | (transfer->adds ? TRANSFER_ADD : 0);
    for (unsigned i = 0; i < 4; i++)
        if (transfer->scale[i] != 1 || transfer->bias[i] != 0)
            steps |= TRANSFER_SCALE;
    return steps;
}

unsigned transfer_steps(const PixelTransfer *transfer, const PixelLayout *to, const PixelLayout *from)
{
    unsigned shift = transfer->index_shift || transfer->index_offset ? TRANSFER_SHIFT : 0, steps = 0;
    if (from->depth_stencil) {
        unsigned both = layout_channels(to) & layout_channels(from);
        if (both >> CHANNEL_DEPTH & 1 && (transfer->depth_scale != 1 || transfer->depth_bias != 0))
            steps |= TRANSFER_SCALE;
        if (both >> CHANNEL_STENCIL & 1)
            steps |= shift | (transfer->stencil_map.entries ? TRANSFER_MAP : 0);
        return steps;
    }
    if (transfer->from_indices)
        return TRANSFER_FROM_INDICES | shift;
    if (transfer->sums_luminance && layout_own_channels(to) != layout_channels(to))
        steps |= TRANSFER_SUM_LUMINANCE;
    for (unsigned i = 0; i < 4; i++)
        if (channel_is_integer(from->channels[i]))
            return steps;
    return steps | colour_steps(transfer);
}

#define FIELD(type, member) LOAD_CONSTANT(b, type, transfer, PixelTransfer, member)

static IrValue last_entry(IrBuilder *b, IrAddress map)
{
    return add_constant(b, ir_load(b, IR_INT, address_plus(map, offsetof(PixelMap, size))), -1);
}

static IrValue look_up(IrBuilder *b, IrType type, IrAddress map, IrValue index)
{
    IrValue entries = ir_load(b, IR_POINTER, address_plus(map, offsetof(PixelMap, entries)));
    return ir_load(b, type, (IrAddress){entries, shl_constant(b, index, 2), .constant = true});
}

static IrValue look_up_index(IrBuilder *b, IrType type, IrAddress map, IrValue index)
{
    return look_up(b, type, map, ir_and(b, index, last_entry(b, map)));
}

static IrValue look_up_colour(IrBuilder *b, IrAddress map, IrValue value)
{
    IrValue place =
        ir_fma(b, ir_saturate(b, value), ir_int_to_float(b, last_entry(b, map)), ir_float(b, 0.5F));
    return look_up(b, IR_FLOAT, map, ir_trunc_to_int(b, place));
}

static IrValue shifted_index(IrBuilder *b, unsigned steps, IrValue transfer, IrValue index)
{
    if (ir_type(b, index) == IR_FLOAT)
        index = ir_float_to_int(b, index);
    if (!(steps & TRANSFER_SHIFT))
        return index;
    IrValue shift = FIELD(IR_INT, index_shift), count = ir_iabs(b, shift);
    IrValue moved =
        ir_select(b, ir_ilt(b, shift, ir_int(b, 0)), ir_shr(b, index, count), ir_shl(b, index, count));
    return ir_add(b, ir_and(b, moved, ir_mask(b, ir_ult(b, count, ir_int(b, 32)))),
                  FIELD(IR_INT, index_offset));
}

static void transfer_depth_stencil(IrBuilder *b, unsigned steps, IrValue transfer, IrValue channels[4])
{
    if (steps & TRANSFER_SCALE)
        channels[CHANNEL_DEPTH] =
            ir_fma(b, channels[CHANNEL_DEPTH], FIELD(IR_FLOAT, depth_scale), FIELD(IR_FLOAT, depth_bias));
    IrValue stencil = shifted_index(b, steps, transfer, channels[CHANNEL_STENCIL]);
    channels[CHANNEL_STENCIL] =
        steps & TRANSFER_MAP
            ? look_up_index(b, IR_INT, CONSTANT_AT(transfer, PixelTransfer, stencil_map), stencil)
            : stencil;
}

void transfer_build(IrBuilder *b, unsigned steps, IrValue transfer, bool depth_stencil, IrValue channels[4])
{
    if (depth_stencil) {
        transfer_depth_stencil(b, steps, transfer, channels);
        return;
    }
    IrValue index = steps & TRANSFER_FROM_INDICES ? shifted_index(b, steps, transfer, channels[0]) : 0;
    for (unsigned i = 0; i < 4; i++) {
        IrAddress map = CONSTANT_AT(transfer, PixelTransfer, colour_maps[i]);
        if (index)
            channels[i] = look_up_index(b, IR_FLOAT, map, index);
        if (steps & TRANSFER_SCALE)
            channels[i] = ir_fma(b, channels[i], FIELD(IR_FLOAT, scale[i]), FIELD(IR_FLOAT, bias[i]));
        if (steps & TRANSFER_MAP)
            channels[i] = look_up_colour(b, map, channels[i]);
    }
    IrOperation add = ir_type(b, channels[0]) == IR_INT ? IR_ADD : IR_FADD;
    for (unsigned i = 1; i < 3 && (steps & TRANSFER_SUM_LUMINANCE); i++)
        channels[0] = ir_operation(b, add, channels[0], channels[i], 0);
}
