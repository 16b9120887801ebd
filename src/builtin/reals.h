/* Arithmetic that is the same for floats and doubles, so that each built-in function is written once. */
#pragma once

#include "ir/doubles.h"
#include "shader/type.h"

/* A double, or a float in `low` with no `high`. Any other scalar may be carried as a float is. */
typedef IrDouble Real;

static inline Real real_of_word(IrValue word)
{
    return (Real){word, 0};
}

/* A component of a flattened value. */
static inline Real real_read(const Type *type, const IrValue *words, size_t index)
{
    return type->base == TYPE_DOUBLE ? (Real){words[2 * index], words[2 * index + 1]}
                                     : real_of_word(words[index]);
}

static inline void real_write(IrValue *words, size_t index, Real x)
{
    if (x.high) {
        words[2 * index] = x.low;
        words[2 * index + 1] = x.high;
    } else {
        words[index] = x.low;
    }
}

/* A constant with the precision of `model`. */
static inline Real real_like(IrBuilder *b, Real model, double value)
{
    return model.high ? ir_double(b, value) : real_of_word(ir_float(b, (float)value));
}

#define REAL_UNARY(name, of_float, of_double) \
    static inline Real real_##name(IrBuilder *b, Real x) \
    { \
        return x.high ? ir_##of_double(b, x) : real_of_word(ir_##of_float(b, x.low)); \
    }
#define REAL_BINARY(name) \
    static inline Real real_##name(IrBuilder *b, Real x, Real y) \
    { \
        return x.high ? ir_d##name(b, x, y) : real_of_word(ir_f##name(b, x.low, y.low)); \
    }
/* The result is a bool. */
#define REAL_COMPARISON(name) \
    static inline Real real_##name(IrBuilder *b, Real x, Real y) \
    { \
        return real_of_word(x.high ? ir_d##name(b, x, y) : ir_f##name(b, x.low, y.low)); \
    }

REAL_UNARY(neg, fneg, dneg)
REAL_UNARY(abs, fabs, dabs)
REAL_UNARY(sqrt, fsqrt, dsqrt)
REAL_UNARY(floor, floor, dfloor)
REAL_UNARY(ceil, ceil, dceil)
REAL_UNARY(trunc, trunc, dtrunc)
REAL_UNARY(round, round, dround)
REAL_BINARY(add)
REAL_BINARY(sub)
REAL_BINARY(mul)
REAL_BINARY(div)
REAL_BINARY(min)
REAL_BINARY(max)
REAL_COMPARISON(eq)
REAL_COMPARISON(ne)
REAL_COMPARISON(lt)
REAL_COMPARISON(le)

static inline Real real_fma(IrBuilder *b, Real x, Real y, Real z)
{
    return x.high ? ir_dfma(b, x, y, z) : real_of_word(ir_fma(b, x.low, y.low, z.low));
}

static inline Real real_select(IrBuilder *b, Real condition, Real if_true, Real if_false)
{
    return if_true.high ? ir_dselect(b, condition.low, if_true, if_false)
                        : real_of_word(ir_select(b, condition.low, if_true.low, if_false.low));
}

static inline Real real_reciprocal(IrBuilder *b, Real x)
{
    return real_div(b, real_like(b, x, 1), x);
}
