#include "kernel/compare.h"

IrValue compare_build(IrBuilder *b, Compare compare, IrValue x, IrValue y)
{
    static const struct {
        IrOperation on_floats, on_ints;
        bool swaps;
    } tests[] = {
        [COMPARE_LESS] = {IR_FLT, IR_ILT},       [COMPARE_GREATER] = {IR_FLT, IR_ILT, true},
        [COMPARE_LESS_EQUAL] = {IR_FLE, IR_ILE}, [COMPARE_GREATER_EQUAL] = {IR_FLE, IR_ILE, true},
        [COMPARE_EQUAL] = {IR_FEQ, IR_EQ},       [COMPARE_NOT_EQUAL] = {IR_FNE, IR_NE},
    };
    if (compare == COMPARE_NEVER || compare == COMPARE_ALWAYS)
        return ir_bool(b, compare == COMPARE_ALWAYS);
    IrOperation operation = ir_type(b, x) == IR_FLOAT ? tests[compare].on_floats : tests[compare].on_ints;
    return tests[compare].swaps ? ir_operation(b, operation, y, x, 0) : ir_operation(b, operation, x, y, 0);
}
