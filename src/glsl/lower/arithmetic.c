/* Operators, conversions and constructors, on values that have been computed.
 *
 * A product is fused with a sum only where the source writes it as that sum's operand, and a matrix product
 * always adds its terms in one order. So an expression gives the same bits in every shader.
 */
#include "glsl/lower/lowering.h"
#include "ir/doubles.h"

/* One component of any type. Only a double has a high word. */
typedef IrDouble Scalar;

/* For floats, ints and uints. Bools share the last. */
static const IrOperation operations[OPERATOR_COUNT][3] = {
    [OPERATOR_ADD] = {IR_FADD, IR_ADD, IR_ADD},      [OPERATOR_SUBTRACT] = {IR_FSUB, IR_SUB, IR_SUB},
    [OPERATOR_MULTIPLY] = {IR_FMUL, IR_MUL, IR_MUL}, [OPERATOR_DIVIDE] = {IR_FDIV, IR_IDIV, IR_UDIV},
    [OPERATOR_MODULO] = {[1] = IR_IDIV, IR_UDIV},    [OPERATOR_SHIFT_LEFT] = {[1] = IR_SHL, IR_SHL},
    [OPERATOR_SHIFT_RIGHT] = {[1] = IR_SAR, IR_SHR}, [OPERATOR_BIT_AND] = {[1] = IR_AND, IR_AND},
    [OPERATOR_BIT_XOR] = {[1] = IR_XOR, IR_XOR},     [OPERATOR_BIT_OR] = {[1] = IR_OR, IR_OR},
    [OPERATOR_LESS] = {IR_FLT, IR_ILT, IR_ULT},      [OPERATOR_LESS_EQUAL] = {IR_FLE, IR_ILE, IR_ULE},
    [OPERATOR_EQUAL] = {IR_FEQ, IR_EQ, IR_EQ},       [OPERATOR_NOT_EQUAL] = {IR_FNE, IR_NE, IR_NE},
    [OPERATOR_AND] = {[2] = IR_LOGICAL_AND},         [OPERATOR_XOR] = {[2] = IR_LOGICAL_XOR},
    [OPERATOR_OR] = {[2] = IR_LOGICAL_OR},
};

static const struct {
    IrDouble (*compute)(IrBuilder *b, IrDouble x, IrDouble y);
    IrValue (*compare)(IrBuilder *b, IrDouble x, IrDouble y);
} double_operations[OPERATOR_COUNT] = {
    [OPERATOR_ADD] = {ir_dadd},
    [OPERATOR_SUBTRACT] = {ir_dsub},
    [OPERATOR_MULTIPLY] = {ir_dmul},
    [OPERATOR_DIVIDE] = {ir_ddiv},
    [OPERATOR_LESS] = {.compare = ir_dlt},
    [OPERATOR_LESS_EQUAL] = {.compare = ir_dle},
    [OPERATOR_EQUAL] = {.compare = ir_deq},
    [OPERATOR_NOT_EQUAL] = {.compare = ir_dne},
};

/* ---- Scalars ---- */

/* A scalar stands for each component. */
static Scalar get(const Type *type, const IrValue *values, unsigned index)
{
    if (type->rows == 1)
        index = 0;
    return type->base == TYPE_DOUBLE ? (Scalar){values[2 * index], values[2 * index + 1]}
                                     : (Scalar){values[index]};
}

static void put(const Type *type, IrValue *values, unsigned index, Scalar x)
{
    values[index * type_component_words(type)] = x.low;
    if (type->base == TYPE_DOUBLE)
        values[2 * index + 1] = x.high;
}

static Scalar combine(IrBuilder *b, Operator operation, BaseType base, Scalar x, Scalar y)
{
    if (operation == OPERATOR_GREATER || operation == OPERATOR_GREATER_EQUAL) {
        Scalar left = x;
        x = y;
        y = left;
        operation = operation == OPERATOR_GREATER ? OPERATOR_LESS : OPERATOR_LESS_EQUAL;
    }
    if (base == TYPE_DOUBLE)
        return double_operations[operation].compute ? double_operations[operation].compute(b, x, y)
                                                    : (Scalar){double_operations[operation].compare(b, x, y)};
    if (base == TYPE_BOOL && (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL))
        return (Scalar){
            ir_logical_xor(b, x.low, operation == OPERATOR_EQUAL ? ir_logical_not(b, y.low) : y.low)};
    IrValue result = ir_operation(b,
                                  operations[operation][base == TYPE_FLOAT ? 0
                                                        : base == TYPE_INT ? 1
                                                                           : 2],
                                  x.low, y.low, 0);
    return (Scalar){operation == OPERATOR_MODULO ? ir_sub(b, x.low, ir_mul(b, result, y.low)) : result};
}

static Scalar negate(IrBuilder *b, BaseType base, Scalar x)
{
    if (base == TYPE_DOUBLE)
        return ir_dneg(b, x);
    return (Scalar){base == TYPE_FLOAT ? ir_fneg(b, x.low) : ir_sub(b, ir_int(b, 0), x.low)};
}

static Scalar multiply_add(IrBuilder *b, BaseType base, Scalar x, Scalar y, Scalar z)
{
    return base == TYPE_DOUBLE ? ir_dfma(b, x, y, z) : (Scalar){ir_fma(b, x.low, y.low, z.low)};
}

static Scalar number(IrBuilder *b, BaseType base, int value)
{
    if (base == TYPE_DOUBLE)
        return ir_double(b, value);
    return (Scalar){base == TYPE_FLOAT ? ir_float(b, (float)value) : ir_int(b, value)};
}

static Scalar convert(IrBuilder *b, Scalar x, BaseType from, BaseType to)
{
    if (from == to)
        return x;
    if (to == TYPE_BOOL)
        return combine(b, OPERATOR_NOT_EQUAL, from, x, number(b, from, 0));
    if (from == TYPE_BOOL) {
        Scalar one = number(b, to, 1), zero = number(b, to, 0);
        return to == TYPE_DOUBLE ? ir_dselect(b, x.low, one, zero)
                                 : (Scalar){ir_select(b, x.low, one.low, zero.low)};
    }
    if (to == TYPE_DOUBLE)
        return (from == TYPE_FLOAT ? ir_float_to_double
                : from == TYPE_INT ? ir_int_to_double
                                   : ir_uint_to_double)(b, x.low);
    if (from == TYPE_DOUBLE)
        return (Scalar){(to == TYPE_FLOAT ? ir_double_to_float
                         : to == TYPE_INT ? ir_double_to_int
                                          : ir_double_to_uint)(b, x)};
    if (to == TYPE_FLOAT)
        return (Scalar){from == TYPE_INT ? ir_int_to_float(b, x.low) : ir_uint_to_float(b, x.low)};
    if (from == TYPE_FLOAT)
        return (Scalar){to == TYPE_INT ? ir_float_to_int(b, x.low) : ir_float_to_uint(b, x.low)};
    return x;
}

/* ---- Operators ---- */

const IrValue *operand_values(Lowering *l, const Operand *operand)
{
    if (!operand->factors)
        return operand->values;
    const Type *type = operand->type;
    IrValue *values = lower_new_values(l, type);
    for (unsigned i = 0; i < type_components(type); i++)
        put(type, values, i,
            combine(l->b, OPERATOR_MULTIPLY, type->base, get(type, operand->values, i),
                    get(type, operand->factors, i)));
    return values;
}

static const IrValue *spread(Lowering *l, const Operand *operand, const Type *type)
{
    const IrValue *values = operand_values(l, operand);
    if (operand->type == type)
        return values;
    IrValue *copies = lower_new_values(l, type);
    for (unsigned i = 0; i < type_components(type); i++)
        put(type, copies, i, get(operand->type, values, 0));
    return copies;
}

static const IrValue *fuse(Lowering *l, bool subtracts, const Operand *left, const Operand *right,
                           const Type *type)
{
    IrBuilder *b = l->b;
    const Operand *product = right->factors ? right : left;
    const IrValue *terms = spread(l, product == right ? left : right, type);
    IrValue *values = lower_new_values(l, type);
    for (unsigned i = 0; i < type_components(type); i++) {
        Scalar x = get(product->type, product->values, i), y = get(product->type, product->factors, i);
        Scalar term = get(type, terms, i);
        if (subtracts && product == right)
            x = negate(b, type->base, x);
        else if (subtracts)
            term = negate(b, type->base, term);
        put(type, values, i, multiply_add(b, type->base, x, y, term));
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
    for (unsigned i = 0; i < type_components(type); i++) {
        unsigned row = i % rows, column = i / rows * terms;
        Scalar sum = combine(l->b, OPERATOR_MULTIPLY, type->base, get(left->type, x, row),
                             get(right->type, y, column));
        for (unsigned term = 1; term < terms; term++)
            sum = multiply_add(l->b, type->base, get(left->type, x, term * rows + row),
                               get(right->type, y, column + term), sum);
        put(type, values, i, sum);
    }
    return values;
}

static const IrValue *compare_whole(Lowering *l, Operator operation, const Operand *left,
                                    const Operand *right)
{
    const IrValue *x = operand_values(l, left), *y = operand_values(l, right);
    IrValue result = 0;
    for (uint32_t word = 0; word < left->type->words;) {
        const Type *scalar = type_at_word(left->type, word);
        IrValue own =
            combine(l->b, operation, scalar->base, get(scalar, x + word, 0), get(scalar, y + word, 0)).low;
        result = word ? ir_operation(l->b, operation == OPERATOR_EQUAL ? IR_LOGICAL_AND : IR_LOGICAL_OR,
                                     result, own, 0)
                      : own;
        word += scalar->words;
    }
    return arena_copy(l->arena, &result, sizeof result);
}

static const IrValue *combine_components(Lowering *l, Operator operation, const Operand *left,
                                         const Operand *right, const Type *type)
{
    const IrValue *x = operand_values(l, left), *y = operand_values(l, right);
    IrValue *values = lower_new_values(l, type);
    for (unsigned i = 0; i < type_components(type); i++)
        put(type, values, i,
            combine(l->b, operation, left->type->base, get(left->type, x, i), get(right->type, y, i)));
    return values;
}

void operand_combine(Lowering *l, Operator operation, Operand *left, const Operand *right, const Type *type)
{
    bool multiplies = operation == OPERATOR_MULTIPLY && type_is_floating(type);
    bool has_scalar = type_is_scalar(left->type) || type_is_scalar(right->type);
    Operand result = {type};
    if (operation == OPERATOR_SEQUENCE) {
        result.values = operand_values(l, right);
    } else if (operation == OPERATOR_EQUAL || operation == OPERATOR_NOT_EQUAL) {
        result.values = compare_whole(l, operation, left, right);
    } else if (multiplies && !has_scalar && (left->type->columns > 1 || right->type->columns > 1)) {
        result.values = multiply_matrices(l, left, right, type);
    } else if (multiplies && !(l->frame && l->frame->is_precise)) {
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
    for (unsigned i = 0; i < type_components(type); i++) {
        Scalar x = get(type, operand, i);
        put(type, values, i,
            operation == OPERATOR_NEGATE ? negate(b, type->base, x)
            : operation == OPERATOR_NOT  ? (Scalar){ir_logical_not(b, x.low)}
                                         : (Scalar){ir_xor(b, x.low, ir_int(b, -1))});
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

/* ---- Conversions and constructors ---- */

const IrValue *lower_conversion(Lowering *l, const IrValue *values, const Type *from, const Type *to)
{
    if (from->base == to->base)
        return values;
    IrValue *converted = lower_new_values(l, to);
    for (unsigned i = 0; i < type_components(to); i++)
        put(to, converted, i, convert(l->b, get(from, values, i), from->base, to->base));
    return converted;
}

/* From one scalar, which goes on the diagonal, or from a matrix, which the identity completes. */
static void construct_matrix(IrBuilder *b, const Type *type, const Type *from, const IrValue *argument,
                             IrValue *values)
{
    for (unsigned i = 0; i < type_components(type); i++) {
        unsigned column = i / type->rows, row = i % type->rows;
        bool is_given = type_is_scalar(from) ? column == row : column < from->columns && row < from->rows;
        put(type, values, i,
            is_given ? convert(b, get(from, argument, column * from->rows + row), from->base, type->base)
                     : number(b, type->base, column == row));
    }
}

static void construct_components(IrBuilder *b, const Expression *constructor, const IrValue *const *arguments,
                                 IrValue *values)
{
    const Type *type = constructor->type;
    unsigned filled = 0;
    for (uint32_t i = 0; i < constructor->count; i++) {
        const Type *from = constructor->operands[i]->type;
        for (unsigned j = 0; j < type_components(from) && filled < type_components(type); j++)
            put(type, values, filled++, convert(b, get(from, arguments[i], j), from->base, type->base));
    }
    while (filled < type_components(type))
        put(type, values, filled++, get(type, values, 0));
}

const IrValue *lower_constructor(Lowering *l, const Expression *constructor, const IrValue *const *arguments)
{
    const Type *type = constructor->type, *first = constructor->operands[0]->type;
    IrValue *values = lower_new_values(l, type), *next = values;
    if (type_is_matrix(type) && constructor->count == 1 && (type_is_scalar(first) || first->columns > 1)) {
        construct_matrix(l->b, type, first, arguments[0], values);
    } else if (type_is_basic(type)) {
        construct_components(l->b, constructor, arguments, values);
    } else {
        for (uint32_t i = 0; i < constructor->count; next += constructor->operands[i++]->type->words)
            memcpy(next, arguments[i], constructor->operands[i]->type->words * sizeof *next);
    }
    return values;
}
