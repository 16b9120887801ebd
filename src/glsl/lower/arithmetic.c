/* Operators, conversions and constructors, on values that have been computed.
 *
 * A product of floats is fused with a sum only where the source writes it as that sum's operand, and a matrix
 * product always adds its terms in one order. So an expression gives the same bits in every shader.
 */
#include "glsl/lower/lowering.h"

/* For floats, ints and uints. Bools share the last. `>` and `>=` are `<` and `<=` the other way round. */
static const IrOperation operations[OPERATOR_COUNT][3] = {
    [OPERATOR_ADD] = {IR_FADD, IR_ADD, IR_ADD},
    [OPERATOR_SUBTRACT] = {IR_FSUB, IR_SUB, IR_SUB},
    [OPERATOR_MULTIPLY] = {IR_FMUL, IR_MUL, IR_MUL},
    [OPERATOR_DIVIDE] = {IR_FDIV, IR_IDIV, IR_UDIV},
    [OPERATOR_MODULO] = {IR_FDIV, IR_IDIV, IR_UDIV},
    [OPERATOR_SHIFT_LEFT] = {[1] = IR_SHL, IR_SHL},
    [OPERATOR_SHIFT_RIGHT] = {[1] = IR_SAR, IR_SHR},
    [OPERATOR_BIT_AND] = {[1] = IR_AND, IR_AND},
    [OPERATOR_BIT_XOR] = {[1] = IR_XOR, IR_XOR},
    [OPERATOR_BIT_OR] = {[1] = IR_OR, IR_OR},
    [OPERATOR_LESS] = {IR_FLT, IR_ILT, IR_ULT},
    [OPERATOR_GREATER] = {IR_FLT, IR_ILT, IR_ULT},
    [OPERATOR_LESS_EQUAL] = {IR_FLE, IR_ILE, IR_ULE},
    [OPERATOR_GREATER_EQUAL] = {IR_FLE, IR_ILE, IR_ULE},
    [OPERATOR_AND] = {[2] = IR_LOGICAL_AND},
    [OPERATOR_XOR] = {[2] = IR_LOGICAL_XOR},
    [OPERATOR_OR] = {[2] = IR_LOGICAL_OR},
};

static IrValue combine_scalars(IrBuilder *b, Operator operation, BaseType base, IrValue x, IrValue y)
{
    IrOperation instruction = operations[operation][base == TYPE_FLOAT ? 0 : base == TYPE_INT ? 1 : 2];
    if (operation == OPERATOR_GREATER || operation == OPERATOR_GREATER_EQUAL)
        return ir_operation(b, instruction, y, x, 0);
    IrValue result = ir_operation(b, instruction, x, y, 0);
    return operation == OPERATOR_MODULO ? ir_sub(b, x, ir_mul(b, result, y)) : result;
}

/* A scalar stands for each component. */
static IrValue component(const Type *type, const IrValue *values, uint32_t word)
{
    return values[type->words == 1 ? 0 : word];
}

const IrValue *operand_values(Lowering *l, const Operand *operand)
{
    if (!operand->factors)
        return operand->values;
    IrValue *values = lower_new_values(l, operand->type);
    for (uint32_t word = 0; word < operand->type->words; word++)
        values[word] = ir_fmul(l->b, operand->values[word], operand->factors[word]);
    return values;
}

static const IrValue *spread(Lowering *l, const Operand *operand, const Type *type)
{
    const IrValue *values = operand_values(l, operand);
    if (operand->type->words == type->words)
        return values;
    IrValue *copies = lower_new_values(l, type);
    for (uint32_t word = 0; word < type->words; word++)
        copies[word] = values[0];
    return copies;
}

static const IrValue *fuse(Lowering *l, bool subtracts, const Operand *left, const Operand *right,
                           const Type *type)
{
    IrBuilder *b = l->b;
    const Operand *product = right->factors ? right : left;
    const IrValue *terms = spread(l, product == right ? left : right, type);
    IrValue *values = lower_new_values(l, type);
    for (uint32_t word = 0; word < type->words; word++) {
        IrValue x = component(product->type, product->values, word);
        IrValue y = component(product->type, product->factors, word), term = terms[word];
        if (subtracts && product == right)
            x = ir_fneg(b, x);
        else if (subtracts)
            term = ir_fneg(b, term);
        values[word] = ir_fma(b, x, y, term);
    }
    return values;
}

static const IrValue *multiply_matrices(Lowering *l, const Operand *left, const Operand *right,
                                        const Type *type)
{
    const IrValue *x = operand_values(l, left), *y = operand_values(l, right);
    /* A vector on the left is one row. */
    unsigned rows = left->type->columns == 1 ? 1 : left->type->rows, terms = right->type->rows;
    IrValue *values = lower_new_values(l, type);
    for (unsigned word = 0; word < type->words; word++) {
        unsigned row = word % rows, column = word / rows * terms;
        IrValue sum = ir_fmul(l->b, x[row], y[column]);
        for (unsigned term = 1; term < terms; term++)
            sum = ir_fma(l->b, x[term * rows + row], y[column + term], sum);
        values[word] = sum;
    }
    return values;
}

static const IrValue *compare_whole(Lowering *l, bool wants_equal, const Operand *left, const Operand *right)
{
    IrBuilder *b = l->b;
    const IrValue *x = operand_values(l, left), *y = operand_values(l, right);
    IrValue result = ir_bool(b, wants_equal);
    for (uint32_t word = 0; word < left->type->words; word++) {
        IrType type = lower_word_type(left->type, word);
        IrValue own;
        if (type == IR_FLOAT)
            own = ir_operation(b, wants_equal ? IR_FEQ : IR_FNE, x[word], y[word], 0);
        else if (type == IR_INT)
            own = ir_operation(b, wants_equal ? IR_EQ : IR_NE, x[word], y[word], 0);
        else
            own = ir_logical_xor(b, x[word], wants_equal ? ir_logical_not(b, y[word]) : y[word]);
        result = word ? ir_operation(b, wants_equal ? IR_LOGICAL_AND : IR_LOGICAL_OR, result, own, 0) : own;
    }
    return arena_copy(l->arena, &result, sizeof result);
}

static const IrValue *combine_components(Lowering *l, Operator operation, const Operand *left,
                                         const Operand *right, const Type *type)
{
    const IrValue *x = operand_values(l, left), *y = operand_values(l, right);
    IrValue *values = lower_new_values(l, type);
    for (uint32_t word = 0; word < type->words; word++)
        values[word] = combine_scalars(l->b, operation, left->type->base, component(left->type, x, word),
                                       component(right->type, y, word));
    return values;
}

void operand_combine(Lowering *l, Operator operation, Operand *left, const Operand *right, const Type *type)
{
    bool multiplies = operation == OPERATOR_MULTIPLY && type->base == TYPE_FLOAT;
    bool has_scalar = left->type->words == 1 || right->type->words == 1;
    Operand result = {type};
    if (operation == OPERATOR_SEQUENCE) {
        result.values = operand_values(l, right);
    } else if (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL) {
        result.values = compare_whole(l, operation == OPERATOR_EQUAL, left, right);
    } else if (multiplies && !has_scalar && (left->type->columns > 1 || right->type->columns > 1)) {
        result.values = multiply_matrices(l, left, right, type);
    } else if (multiplies) {
        result.values = spread(l, left, type);
        result.factors = spread(l, right, type);
    } else if ((operation == OPERATOR_ADD || operation == OPERATOR_SUBTRACT) &&
               (left->factors || right->factors)) {
        result.values = fuse(l, operation == OPERATOR_SUBTRACT, left, right, type);
    } else {
        result.values = combine_components(l, operation, left, right, type);
    }
    *left = result;
}

const IrValue *lower_unary(Lowering *l, Operator operation, const Type *type, const IrValue *operand)
{
    if (operation == OPERATOR_PLUS)
        return operand;
    IrBuilder *b = l->b;
    IrValue *values = lower_new_values(l, type);
    for (uint32_t word = 0; word < type->words; word++) {
        IrValue x = operand[word];
        values[word] = operation == OPERATOR_NOT          ? ir_logical_not(b, x)
                       : operation == OPERATOR_COMPLEMENT ? ir_xor(b, x, ir_int(b, -1))
                       : type->base == TYPE_FLOAT         ? ir_fneg(b, x)
                                                          : ir_sub(b, ir_int(b, 0), x);
    }
    return values;
}

const IrValue *lower_select(Lowering *l, const Type *type, IrValue condition, const IrValue *if_true,
                            const IrValue *if_false)
{
    IrValue *values = lower_new_values(l, type);
    for (uint32_t word = 0; word < type->words; word++)
        values[word] = ir_select(l->b, condition, if_true[word], if_false[word]);
    return values;
}

static IrValue convert_scalar(IrBuilder *b, IrValue x, BaseType from, BaseType to)
{
    if (from == to)
        return x;
    if (to == TYPE_BOOL)
        return from == TYPE_FLOAT ? ir_fne(b, x, ir_float(b, 0)) : ir_ne(b, x, ir_int(b, 0));
    if (from == TYPE_BOOL)
        return to == TYPE_FLOAT ? ir_select(b, x, ir_float(b, 1), ir_float(b, 0))
                                : ir_select(b, x, ir_int(b, 1), ir_int(b, 0));
    if (to == TYPE_FLOAT)
        return from == TYPE_INT ? ir_int_to_float(b, x) : ir_uint_to_float(b, x);
    if (from == TYPE_FLOAT)
        return to == TYPE_INT ? ir_float_to_int(b, x) : ir_float_to_uint(b, x);
    return x;
}

const IrValue *lower_conversion(Lowering *l, const IrValue *values, const Type *from, const Type *to)
{
    if (from->base == to->base)
        return values;
    IrValue *converted = lower_new_values(l, to);
    for (uint32_t word = 0; word < to->words; word++)
        converted[word] = convert_scalar(l->b, values[word], from->base, to->base);
    return converted;
}

/* From one scalar, which goes on the diagonal, or from a matrix, which the identity completes. */
static void construct_matrix(IrBuilder *b, const Type *type, const Type *from, const IrValue *argument,
                             IrValue *values)
{
    bool is_scalar = from->words == 1;
    IrValue diagonal = is_scalar ? convert_scalar(b, argument[0], from->base, type->base) : ir_float(b, 1);
    for (unsigned word = 0; word < type->words; word++) {
        unsigned column = word / type->rows, row = word % type->rows;
        if (!is_scalar && column < from->columns && row < from->rows)
            values[word] = argument[column * from->rows + row];
        else
            values[word] = column == row ? diagonal : ir_float(b, 0);
    }
}

const IrValue *lower_constructor(Lowering *l, const Expression *constructor, const IrValue *const *arguments)
{
    const Type *type = constructor->type, *first = constructor->operands[0]->type;
    IrValue *values = lower_new_values(l, type);
    if (type_is_matrix(type) && constructor->count == 1 && (first->words == 1 || first->columns > 1)) {
        construct_matrix(l->b, type, first, arguments[0], values);
        return values;
    }
    uint32_t filled = 0;
    for (uint32_t i = 0; i < constructor->count; i++) {
        const Type *from = constructor->operands[i]->type;
        for (uint32_t word = 0; word < from->words && filled < type->words; word++)
            values[filled++] = type_is_basic(type)
                                   ? convert_scalar(l->b, arguments[i][word], from->base, type->base)
                                   : arguments[i][word];
    }
    while (filled < type->words)
        values[filled++] = values[0];
    return values;
}
