#include "ir/doubles.h"

#include "ir/building.h"

static IrValue operate(IrBuilder *b, IrDoubleOperation operation, unsigned count, IrValue *words)
{
    return ir_emit(b, &(IrInstruction){IR_DOUBLE, IR_INT, 0, count, .immediate = operation, words});
}

static IrDouble double_result(IrBuilder *b, IrValue operation)
{
    IrValue low = ir_result(b, operation, 0, IR_INT);
    return (IrDouble){low, ir_result(b, operation, 1, IR_INT)};
}

#define UNARY(NAME, name) \
    IrDouble ir_##name(IrBuilder *b, IrDouble x) \
    { \
        return double_result(b, operate(b, IR_##NAME, 2, (IrValue[]){x.low, x.high})); \
    }
#define BINARY(NAME, name) \
    IrDouble ir_##name(IrBuilder *b, IrDouble x, IrDouble y) \
    { \
        return double_result(b, operate(b, IR_##NAME, 4, (IrValue[]){x.low, x.high, y.low, y.high})); \
    }
#define COMPARISON(NAME, name) \
    IrValue ir_##name(IrBuilder *b, IrDouble x, IrDouble y) \
    { \
        return ir_result(b, operate(b, IR_##NAME, 4, (IrValue[]){x.low, x.high, y.low, y.high}), 0, \
                         IR_BOOL); \
    }
IR_DOUBLE_UNARY_OPERATIONS(UNARY)
IR_DOUBLE_BINARY_OPERATIONS(BINARY)
IR_DOUBLE_COMPARISONS(COMPARISON)

IrDouble ir_double(IrBuilder *b, double value)
{
    uint32_t words[2];
    memcpy(words, &value, sizeof words);
    IrValue low = ir_int(b, words[0]);
    return (IrDouble){low, ir_int(b, words[1])};
}

IrDouble ir_dfma(IrBuilder *b, IrDouble x, IrDouble y, IrDouble z)
{
    return double_result(b, operate(b, IR_DFMA, 6, (IrValue[]){x.low, x.high, y.low, y.high, z.low, z.high}));
}

IrDouble ir_dneg(IrBuilder *b, IrDouble x)
{
    return (IrDouble){x.low, ir_xor(b, x.high, ir_int(b, INT32_MIN))};
}

IrDouble ir_dabs(IrBuilder *b, IrDouble x)
{
    return (IrDouble){x.low, ir_and(b, x.high, ir_int(b, INT32_MAX))};
}

IrDouble ir_dselect(IrBuilder *b, IrValue condition, IrDouble if_true, IrDouble if_false)
{
    IrValue low = ir_select(b, condition, if_true.low, if_false.low);
    return (IrDouble){low, ir_select(b, condition, if_true.high, if_false.high)};
}

IrDouble ir_float_to_double(IrBuilder *b, IrValue x)
{
    return double_result(b, operate(b, IR_FLOAT_TO_DOUBLE, 1, &x));
}

IrDouble ir_int_to_double(IrBuilder *b, IrValue x)
{
    return double_result(b, operate(b, IR_INT_TO_DOUBLE, 1, &x));
}

IrDouble ir_uint_to_double(IrBuilder *b, IrValue x)
{
    IrDouble lowered = ir_int_to_double(b, ir_xor(b, x, ir_int(b, INT32_MIN)));
    return ir_dadd(b, lowered, ir_double(b, 0x1p31));
}

IrValue ir_double_to_float(IrBuilder *b, IrDouble x)
{
    return ir_result(b, operate(b, IR_DOUBLE_TO_FLOAT, 2, (IrValue[]){x.low, x.high}), 0, IR_FLOAT);
}

/* NaN and all out of range give INT32_MIN. */
static IrValue trunc_to_int(IrBuilder *b, IrDouble x)
{
    return ir_result(b, operate(b, IR_DOUBLE_TRUNC_TO_INT, 2, (IrValue[]){x.low, x.high}), 0, IR_INT);
}

IrValue ir_double_to_int(IrBuilder *b, IrDouble x)
{
    IrValue saturated = trunc_to_int(b, ir_dmin(b, x, ir_double(b, INT32_MAX)));
    return ir_and(b, saturated, ir_mask(b, ir_deq(b, x, x)));
}

IrValue ir_double_to_uint(IrBuilder *b, IrDouble x)
{
    x = ir_dmax(b, ir_double(b, 0), x);
    x = ir_dfloor(b, ir_dmin(b, x, ir_double(b, UINT32_MAX)));
    IrValue lowered = trunc_to_int(b, ir_dsub(b, x, ir_double(b, 0x1p31)));
    return ir_xor(b, lowered, ir_int(b, INT32_MIN));
}
