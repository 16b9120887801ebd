/* The types that each operator takes and gives. */
#include "glsl/parser/parser.h"

#define DOUBLE_ONE UINT64_C(0x3ff0000000000000)

typedef enum Family { ARITHMETIC, INTEGER, SHIFT, RELATIONAL, EQUALITY, LOGICAL, SEQUENCE } Family;

static const struct {
    const char *spelling;
    Family family;
    int token, assignment;
    unsigned precedence;
} operators[OPERATOR_COUNT] = {
    [OPERATOR_MULTIPLY] = {"*", ARITHMETIC, '*', TOKEN_MULTIPLY_ASSIGN, 11},
    [OPERATOR_DIVIDE] = {"/", ARITHMETIC, '/', TOKEN_DIVIDE_ASSIGN, 11},
    [OPERATOR_MODULO] = {"%", INTEGER, '%', TOKEN_MODULO_ASSIGN, 11},
    [OPERATOR_ADD] = {"+", ARITHMETIC, '+', TOKEN_ADD_ASSIGN, 10},
    [OPERATOR_SUBTRACT] = {"-", ARITHMETIC, '-', TOKEN_SUBTRACT_ASSIGN, 10},
    [OPERATOR_SHIFT_LEFT] = {"<<", SHIFT, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_LEFT_ASSIGN, 9},
    [OPERATOR_SHIFT_RIGHT] = {">>", SHIFT, TOKEN_SHIFT_RIGHT, TOKEN_SHIFT_RIGHT_ASSIGN, 9},
    [OPERATOR_LESS] = {"<", RELATIONAL, '<', 0, 8},
    [OPERATOR_GREATER] = {">", RELATIONAL, '>', 0, 8},
    [OPERATOR_LESS_EQUAL] = {"<=", RELATIONAL, TOKEN_LESS_EQUAL, 0, 8},
    [OPERATOR_GREATER_EQUAL] = {">=", RELATIONAL, TOKEN_GREATER_EQUAL, 0, 8},
    [OPERATOR_EQUAL] = {"==", EQUALITY, TOKEN_EQUAL, 0, 7},
    [OPERATOR_NOT_EQUAL] = {"!=", EQUALITY, TOKEN_NOT_EQUAL, 0, 7},
    [OPERATOR_BIT_AND] = {"&", INTEGER, '&', TOKEN_AND_ASSIGN, 6},
    [OPERATOR_BIT_XOR] = {"^", INTEGER, '^', TOKEN_XOR_ASSIGN, 5},
    [OPERATOR_BIT_OR] = {"|", INTEGER, '|', TOKEN_OR_ASSIGN, 4},
    [OPERATOR_AND] = {"&&", LOGICAL, TOKEN_AND, 0, 3},
    [OPERATOR_XOR] = {"^^", LOGICAL, TOKEN_XOR, 0, 2},
    [OPERATOR_OR] = {"||", LOGICAL, TOKEN_OR, 0, 1},
    [OPERATOR_SEQUENCE] = {",", SEQUENCE},
    [OPERATOR_PLUS] = {"+", ARITHMETIC},
    [OPERATOR_NEGATE] = {"-", ARITHMETIC},
    [OPERATOR_NOT] = {"!", LOGICAL},
    [OPERATOR_COMPLEMENT] = {"~", INTEGER},
};

/* The end of the source, whose kind is 0, finds OPERATOR_NONE first. */
Operator operator_of_token(int kind)
{
    for (Operator operation = OPERATOR_NONE; operation < OPERATOR_SEQUENCE; operation++)
        if (operators[operation].token == kind)
            return operation;
    return OPERATOR_NONE;
}

Operator operator_of_assignment(int kind)
{
    for (Operator operation = OPERATOR_NONE; operation < OPERATOR_LESS; operation++)
        if (operators[operation].assignment == kind)
            return operation;
    return OPERATOR_NONE;
}

unsigned operator_precedence(Operator operation)
{
    return operators[operation].precedence;
}

static bool family_takes(Family family, const Type *type)
{
    bool is_integer = type->base == TYPE_INT || type->base == TYPE_UINT;
    switch (family) {
    case ARITHMETIC:
        return is_integer || type_is_floating(type);
    case INTEGER:
    case SHIFT:
        return is_integer;
    case RELATIONAL:
        return (is_integer || type_is_floating(type)) && type_is_scalar(type);
    case LOGICAL:
        return type == type_scalar(TYPE_BOOL);
    default:
        return true;
    }
}

/* Converts whichever operand can become the other's kind of number. */
static void balance(Parser *p, Expression **left, Expression **right)
{
    if ((*left)->type->base == (*right)->type->base || !type_is_basic((*left)->type) ||
        !type_is_basic((*right)->type))
        return;
    Expression **from = (*left)->type->base > (*right)->type->base ? right : left;
    BaseType base = MAX((*left)->type->base, (*right)->type->base);
    Expression *converted =
        expression_convert(p, *from, type_matrix(base, (*from)->type->columns, (*from)->type->rows));
    if (converted)
        *from = converted;
}

static const Type *product_type(const Type *left, const Type *right)
{
    if (left->columns == 1)
        return left->rows == right->rows ? type_vector(left->base, right->columns) : NULL;
    return left->columns == right->rows ? type_matrix(left->base, right->columns, left->rows) : NULL;
}

/* NULL if the operator does not take these types. */
static const Type *binary_type(Operator operation, const Type *left, const Type *right)
{
    Family family = operators[operation].family;
    if (!family_takes(family, left) || !family_takes(family, right))
        return NULL;
    if (family == SHIFT)
        return right->rows == 1 || right->rows == left->rows ? left : NULL;
    if (family != ARITHMETIC && family != INTEGER)
        return type_is_same(left, right) ? type_scalar(TYPE_BOOL) : NULL;
    if (left->base != right->base)
        return NULL;
    if (type_is_scalar(left) || type_is_scalar(right))
        return type_is_scalar(left) ? right : left;
    if (operation == OPERATOR_MULTIPLY && (left->columns > 1 || right->columns > 1))
        return product_type(left, right);
    return left == right ? left : NULL;
}

static void check_whole_value(Parser *p, const Expression *operand)
{
    if (type_is_basic(operand->type))
        return;
    check_value(p, operand);
    if (operand->type->base == TYPE_ARRAY)
        parser_require(p, FEATURE_ARRAY_VALUES, operand->location);
    else if (type_contains(operand->type, TYPE_ARRAY))
        parser_require(p, FEATURE_ARRAYS_IN_STRUCT_VALUES, operand->location);
}

/* Converts the operands, and returns the type of the result. */
static const Type *check_operands(Parser *p, Operator operation, Expression *operands[2], Location location)
{
    const Type *left = operands[0]->type, *right = operands[1]->type;
    Family family = operators[operation].family;
    check_whole_value(p, operands[0]);
    check_whole_value(p, operands[1]);
    if (family == INTEGER || family == SHIFT)
        parser_require(p, FEATURE_INTEGER_OPERATORS, location);
    check_readable(p, operands[0]);
    if (family != SHIFT)
        balance(p, &operands[0], &operands[1]);
    const Type *type = binary_type(operation, operands[0]->type, operands[1]->type);
    CHECK(p, type, location, "'%s' cannot take %s and %s", operators[operation].spelling,
          parser_spell(p, left), parser_spell(p, right));
    return type;
}

Expression *check_unary(Parser *p, Operator operation, Expression *operand, Location location)
{
    if (operation == OPERATOR_COMPLEMENT)
        parser_require(p, FEATURE_INTEGER_OPERATORS, location);
    CHECK(p, family_takes(operators[operation].family, operand->type), location, "'%s' cannot take %s",
          operators[operation].spelling, parser_spell(p, operand->type));
    Expression *result = expression_create(p, EXPRESSION_UNARY, operand->type, location, &operand, 1);
    result->operation = operation;
    return expression_finish(p, result);
}

Expression *check_binary(Parser *p, Operator operation, Expression *left, Expression *right,
                         Location location)
{
    Expression *operands[] = {left, right};
    const Type *type = right->type;
    if (operation != OPERATOR_SEQUENCE)
        type = check_operands(p, operation, operands, location);
    else if (type->base != TYPE_VOID)
        check_value(p, right);
    Expression *result = expression_create(p, EXPRESSION_BINARY, type, left->location, operands, 2);
    result->operation = operation;
    bool may_fold = operation != OPERATOR_SEQUENCE || !parser_has(p, FEATURE_NO_CONSTANT_SEQUENCES);
    return may_fold ? expression_finish(p, result) : result;
}

Expression *check_assignment(Parser *p, Operator operation, Expression *left, Expression *right,
                             Location location)
{
    Expression *operands[] = {left, right};
    const Type *type = right->type;
    if (operation) {
        type = check_operands(p, operation, operands, location);
        operands[0] = left;
    } else {
        check_whole_value(p, left);
        check_whole_value(p, right);
        operands[1] = expression_convert(p, right, left->type);
    }
    check_write(p, left);
    CHECK(p, operation ? type == left->type : operands[1] != NULL, location, "cannot assign %s to %s",
          parser_spell(p, type), parser_spell(p, left->type));

    Expression *result = expression_create(p, EXPRESSION_ASSIGN, left->type, left->location, operands, 2);
    result->operation = operation;
    result->has_effect = true;
    return result;
}

Expression *check_increment(Parser *p, int token, ExpressionKind kind, Expression *operand, Location location)
{
    bool adds = token == TOKEN_INCREMENT;
    BaseType base = operand->type->base;
    CHECK(p, family_takes(ARITHMETIC, operand->type), location, "'%s' cannot take %s", adds ? "++" : "--",
          parser_spell(p, operand->type));
    Expression *one = expression_literal(p, base,
                                         base == TYPE_DOUBLE  ? DOUBLE_ONE
                                         : base == TYPE_FLOAT ? float_bits(1)
                                                              : 1,
                                         location);
    Expression *result = check_assignment(p, adds ? OPERATOR_ADD : OPERATOR_SUBTRACT, operand, one, location);
    result->kind = kind;
    return result;
}

Expression *check_conditional(Parser *p, Expression *condition, Expression *if_true, Expression *if_false)
{
    Expression *operands[] = {condition, if_true, if_false};
    check_condition(p, condition, "'?:'");
    if (if_true->type->base != TYPE_VOID || if_false->type->base != TYPE_VOID) {
        check_whole_value(p, if_true);
        check_whole_value(p, if_false);
    }
    balance(p, &operands[1], &operands[2]);
    CHECK(p, type_is_same(operands[1]->type, operands[2]->type), if_true->location,
          "the two sides of '?:' are %s and %s", parser_spell(p, if_true->type),
          parser_spell(p, if_false->type));
    return expression_finish(
        p, expression_create(p, EXPRESSION_CONDITIONAL, operands[1]->type, condition->location, operands, 3));
}
