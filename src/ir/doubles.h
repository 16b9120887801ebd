/* 64-bit floats, as pairs of ints.
 *
 * So variables, selects, arrays, holes and memory need nothing new, while a chain of these operations stays
 * in the back end's own layout. They fold, round to nearest even and keep denormals. Every NaN that they
 * compute is 0x7ff8000000000000.
 */
#pragma once

#include "ir/builder.h"

typedef struct IrDouble {
    IrValue low, high;
} IrDouble;

/* X(NAME, name). Each does what its namesake in operations.h does. */
/* clang-format off */
#define IR_DOUBLE_UNARY_OPERATIONS(X) \
    X(DSQRT, dsqrt) X(DFLOOR, dfloor) X(DCEIL, dceil) X(DTRUNC, dtrunc) X(DROUND, dround)
#define IR_DOUBLE_BINARY_OPERATIONS(X) \
    X(DADD, dadd) X(DSUB, dsub) X(DMUL, dmul) X(DDIV, ddiv) X(DMIN, dmin) X(DMAX, dmax)
#define IR_DOUBLE_COMPARISONS(X) \
    X(DEQ, deq) X(DNE, dne) X(DLT, dlt) X(DLE, dle)
#define IR_DOUBLE_OTHER_OPERATIONS(X) \
    X(DFMA, dfma) X(FLOAT_TO_DOUBLE, float_to_double) X(INT_TO_DOUBLE, int_to_double) \
    X(DOUBLE_TO_FLOAT, double_to_float) X(DOUBLE_TRUNC_TO_INT, double_trunc_to_int)

typedef enum IrDoubleOperation {
    IR_DOUBLE_UNARY_OPERATIONS(IR_ENUMERATE)
    IR_DOUBLE_BINARY_OPERATIONS(IR_ENUMERATE)
    IR_DOUBLE_COMPARISONS(IR_ENUMERATE)
    IR_DOUBLE_OTHER_OPERATIONS(IR_ENUMERATE)
    IR_DOUBLE_OPERATION_COUNT
} IrDoubleOperation;
/* clang-format on */

#define IR_DOUBLE_UNARY(NAME, name) IrDouble ir_##name(IrBuilder *b, IrDouble x);
#define IR_DOUBLE_BINARY(NAME, name) IrDouble ir_##name(IrBuilder *b, IrDouble x, IrDouble y);
#define IR_DOUBLE_COMPARISON(NAME, name) IrValue ir_##name(IrBuilder *b, IrDouble x, IrDouble y);
IR_DOUBLE_UNARY_OPERATIONS(IR_DOUBLE_UNARY)
IR_DOUBLE_BINARY_OPERATIONS(IR_DOUBLE_BINARY)
IR_DOUBLE_COMPARISONS(IR_DOUBLE_COMPARISON)

IrDouble ir_double(IrBuilder *b, double value);
IrDouble ir_dfma(IrBuilder *b, IrDouble x, IrDouble y, IrDouble z);

/* These three only move bits. */
IrDouble ir_dneg(IrBuilder *b, IrDouble x);
IrDouble ir_dabs(IrBuilder *b, IrDouble x);
IrDouble ir_dselect(IrBuilder *b, IrValue condition, IrDouble if_true, IrDouble if_false);

IrDouble ir_float_to_double(IrBuilder *b, IrValue x);
IrDouble ir_int_to_double(IrBuilder *b, IrValue x);
IrDouble ir_uint_to_double(IrBuilder *b, IrValue x);
IrValue ir_double_to_float(IrBuilder *b, IrDouble x);
/* These truncate and saturate, and NaN gives 0. */
IrValue ir_double_to_int(IrBuilder *b, IrDouble x);
IrValue ir_double_to_uint(IrBuilder *b, IrDouble x);
