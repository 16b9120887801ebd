/* Shorthand that the kernels share. */
#pragma once

#include "ir/builder.h"

/* A member of a struct that the kernel does not change, and of one that it does. */
#define CONSTANT_AT(pointer, Type, member) ((IrAddress){pointer, 0, offsetof(Type, member), .constant = true})
#define MEMBER_AT(pointer, Type, member) ((IrAddress){pointer, 0, offsetof(Type, member)})
#define LOAD_CONSTANT(b, type, pointer, Type, member) ir_load(b, type, CONSTANT_AT(pointer, Type, member))

static inline IrAddress address_plus(IrAddress address, size_t bytes)
{
    address.displacement += (int32_t)bytes;
    return address;
}

static inline IrValue add_constant(IrBuilder *b, IrValue x, int64_t y)
{
    return ir_add(b, x, ir_int(b, y));
}

static inline IrValue mul_constant(IrBuilder *b, IrValue x, int64_t y)
{
    return ir_mul(b, x, ir_int(b, y));
}

static inline IrValue and_constant(IrBuilder *b, IrValue x, uint32_t y)
{
    return ir_and(b, x, ir_int(b, y));
}

static inline IrValue shl_constant(IrBuilder *b, IrValue x, unsigned count)
{
    return ir_shl(b, x, ir_int(b, count));
}

static inline IrValue shr_constant(IrBuilder *b, IrValue x, unsigned count)
{
    return ir_shr(b, x, ir_int(b, count));
}

static inline IrValue sar_constant(IrBuilder *b, IrValue x, unsigned count)
{
    return ir_sar(b, x, ir_int(b, count));
}

static inline IrValue negate(IrBuilder *b, IrValue x)
{
    return ir_sub(b, ir_int(b, 0), x);
}

static inline IrValue is_negative(IrBuilder *b, IrValue x)
{
    return ir_ilt(b, x, ir_int(b, 0));
}

static inline IrValue is_not_zero(IrBuilder *b, IrValue x)
{
    return ir_ne(b, x, ir_int(b, 0));
}

/* The same bits as an int or a float. */
static inline IrValue reinterpret(IrBuilder *b, IrType type, IrValue x)
{
    return ir_type(b, x) == type ? x : type == IR_FLOAT ? ir_as_float(b, x) : ir_as_int(b, x);
}

static inline void set_variables(IrBuilder *b, unsigned count, const IrVariable *variables,
                                 const IrValue *values)
{
    for (unsigned i = 0; i < count; i++)
        ir_set(b, variables[i], values[i]);
}

/* True in the lanes that have an item, when lane 0 has item `first`. */
static inline IrValue lane_exists(IrBuilder *b, IrValue first, IrValue count)
{
    return ir_ilt(b, ir_lane(b), ir_sub(b, count, first));
}

/* A loop whose `index` goes from `start` while it is below `end`. */
typedef struct CountedLoop {
    IrVariable counter;
    IrLabel label;
    IrValue index;
} CountedLoop;

static inline CountedLoop begin_counted_loop(IrBuilder *b, IrValue start, IrValue end)
{
    CountedLoop loop = {ir_variable(b, IR_INT)};
    ir_set(b, loop.counter, start);
    loop.label = ir_loop(b);
    loop.index = ir_get(b, loop.counter);
    ir_leave_if(b, ir_ile(b, end, loop.index), loop.label);
    return loop;
}

static inline void end_counted_loop(IrBuilder *b, const CountedLoop *loop, unsigned step)
{
    ir_set(b, loop->counter, add_constant(b, loop->index, step));
    ir_end_loop(b);
}

/* Begins a loop over items, each a vector of `count` elements. Returns the item's first element. */
static inline IrValue begin_vectors(IrBuilder *b, IrValue count)
{
    IrValue vectors = ir_udiv(b, add_constant(b, count, ir_lanes(b) - 1), ir_int(b, ir_lanes(b)));
    return mul_constant(b, ir_begin_items(b, vectors), ir_lanes(b));
}

/* A loop whose `index` is each set bit of a uniform mask, lowest first. */
static inline CountedLoop begin_bit_loop(IrBuilder *b, IrValue mask)
{
    CountedLoop loop = {ir_variable(b, IR_INT)};
    ir_set(b, loop.counter, mask);
    loop.label = ir_loop(b);
    IrValue left = ir_get(b, loop.counter);
    ir_leave_if(b, ir_eq(b, left, ir_int(b, 0)), loop.label);
    loop.index = ir_find_low_bit(b, left);
    ir_set(b, loop.counter, ir_and(b, left, add_constant(b, left, -1)));
    return loop;
}
