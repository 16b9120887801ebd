/* Puts arrays in scratch memory.
 *
 * A varying array is rows with a word for each lane. Two more rows follow it: one that stays zero, for reads
 * past the end, and one for writes there. A uniform array is a table of plain words, and then a zero.
 */
#include "ir/lowering.h"

enum { WORD = 4, LONGEST_UNROLLED_CLEAR = 32, MAX_ARRAY_BYTES = 1 << 30, MOST_INTERLEAVED_ROWS = 64 };

static int64_t row_bytes(const Lowering *l)
{
    return (int64_t)l->function->lanes * WORD;
}

int32_t ir_reserve_scratch(Lowering *l, uint64_t bytes)
{
    if (l->array_bytes + bytes > MAX_ARRAY_BYTES)
        arena_reserve(l->b->arena, SIZE_MAX); /* escapes, as over the limit */
    l->array_bytes += (uint32_t)bytes;
    return (int32_t)(l->array_bytes - bytes);
}

static void clear_rows(Lowering *l, IrValue start, uint32_t last)
{
    IrBuilder *b = l->b;
    IrValue zero = ir_int(b, 0);
    IrAddress row = {start};
    if (last < LONGEST_UNROLLED_CLEAR) {
        for (uint32_t i = 0; i <= last; i++, row.displacement += (int32_t)row_bytes(l))
            ir_store_lanes(b, row, zero);
        return;
    }
    IrVariable cleared = ir_variable(b, IR_INT);
    ir_set(b, cleared, zero);
    IrLabel done = ir_loop(b);
    row.offset = ir_get(b, cleared);
    ir_store_lanes(b, row, zero);
    ir_leave_if(b, ir_eq(b, row.offset, ir_int(b, last * row_bytes(l))), done);
    ir_set(b, cleared, ir_add(b, row.offset, ir_int(b, row_bytes(l))));
    ir_end_loop(b);
}

void ir_lower_tables(Lowering *l)
{
    IrBuilder *b = l->b;
    const IrInstruction *all = l->function->instructions;
    for (IrValue at = 1; at < l->function->count; at++) {
        const IrValue *operands = all[at].operands;
        if (all[at].flags & IR_VARYING)
            continue;
        if (all[at].opcode == IR_ARRAY) {
            uint32_t last_row = all[at].bits / l->function->lanes;
            IrValue place = ir_int(b, ir_reserve_scratch(l, (uint64_t)((last_row + 1) * row_bytes(l))));
            l->map[at] = ir_offset(b, ir_argument(b, IR_SCRATCH_ARGUMENT), place);
            clear_rows(l, l->map[at], last_row);
        } else if (all[at].opcode == IR_ARRAY_SET && all[operands[1]].bits < all[operands[0]].bits) {
            IrAddress word = {l->map[operands[0]], .displacement = (int32_t)all[operands[1]].bits * WORD};
            ir_store(b, word, ir_int(b, all[operands[2]].bits));
        }
    }
}

/* Items that would need much scratch memory each, or the atomics' rows, take no turns and share one copy. */
IrValue ir_lower_fork(Lowering *l, const IrInstruction *fork)
{
    uint64_t rows = 0;
    const IrInstruction *end = l->function->instructions + l->function->count;
    for (const IrInstruction *next = fork; next < end && next->opcode != IR_JOIN; next++) {
        if (next->opcode == IR_ATOMIC)
            rows += UINT32_MAX;
        else if (next->opcode == IR_ARRAY && (next->flags & IR_VARYING))
            rows += (uint64_t)next->bits + 2;
    }
    IrValue item = ir_emit_mapped(l->b, fork, l->map);
    if (rows > MOST_INTERLEAVED_ROWS)
        ir_order_items(l->b);
    else
        l->item = item;
    return item;
}

IrValue ir_lower_array(Lowering *l, uint32_t length)
{
    IrBuilder *b = l->b;
    int64_t bytes = ((int64_t)length + 2) * row_bytes(l), copies = l->item ? IR_STRIP_ITEMS : 1;
    IrValue place = ir_int(b, ir_reserve_scratch(l, (uint64_t)(bytes * copies)));
    if (l->item)
        place = ir_add(b, ir_mul(b, l->item, ir_int(b, bytes)), place);
    IrValue start = ir_offset(b, ir_argument(b, IR_SCRATCH_ARGUMENT), place);
    clear_rows(l, start, length);
    return start;
}

IrValue ir_lower_array_access(Lowering *l, const IrInstruction *old)
{
    IrBuilder *b = l->b;
    bool sets = old->opcode == IR_ARRAY_SET, is_table = !ir_is_varying(l->function, old->operands[0]);
    if (sets && is_table)
        return 0;
    IrValue length = ir_int(b, l->function->instructions[old->operands[0]].bits);
    IrValue index = l->map[old->operands[1]];
    IrValue row = sets ? ir_select(b, ir_ult(b, index, length), index, ir_add(b, length, ir_int(b, 1)))
                       : ir_umin(b, index, length);

    IrValue operands[] = {l->map[old->operands[0]], ir_mul(b, row, ir_int(b, is_table ? WORD : row_bytes(l))),
                          l->mask, sets ? l->map[old->operands[2]] : 0};
    IrInstruction access = {sets ? IR_STORE : IR_LOAD,
                            old->type,
                            sets ? IR_ORDERED | IR_EFFECT : IR_ORDERED,
                            sets ? 4 : 2,
                            .immediate = 0,
                            operands};
    access.access.bytes = WORD;
    access.access.stride = is_table ? 0 : WORD;
    access.access.may_rewrite = sets;
    return ir_emit_access(b, &access);
}
