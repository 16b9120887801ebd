/* Lowers expressions, strictly from left to right. */
#include "glsl/lower/lowering.h"

/* Computing this much that may not be needed is quicker than a branch around it. */
enum { MAX_SPECULATED_COST = 12 };

static void lower_operand(Lowering *l, const Expression *expression, Operand *operand);

static bool is_cheap(const Expression *expression)
{
    return !expression->has_effect && expression->cost <= MAX_SPECULATED_COST;
}

static bool is_operation(const Expression *expression)
{
    return expression->kind == EXPRESSION_BINARY && !expression->constant;
}

/* `left && right` or `left || right`. */
static const IrValue *lower_short_circuit(Lowering *l, const Expression *expression, const IrValue *left)
{
    IrBuilder *b = l->b;
    IrValue undecided = expression->operation == OPERATOR_AND ? *left : ir_logical_not(b, *left);
    uint32_t constant;
    if (ir_is_constant(b, undecided, &constant) && !constant)
        return left;

    const Place *result = place_create(l, expression->type, left, NULL);
    ir_if(b, undecided);
    Operand right;
    lower_operand(l, expression->operands[1], &right);
    place_store(l, result, right.values);
    ir_end_if(b);
    return place_load(l, result);
}

/* Walks down the left operands of a chain such as a + b + c, and applies the operators on the way back. */
static void lower_chain(Lowering *l, const Expression *expression, Operand *left)
{
    uint32_t outer = l->chain.count;
    for (; is_operation(expression); expression = expression->operands[0])
        ARRAY_PUSH(l->arena, l->chain, expression);
    *left = (Operand){expression->type, lower_value(l, expression)};

    while (l->chain.count > outer) {
        expression = l->chain.items[--l->chain.count];
        Operator operation = expression->operation;
        if ((operation == OPERATOR_AND || operation == OPERATOR_OR) && !is_cheap(expression->operands[1])) {
            left->values = lower_short_circuit(l, expression, left->values);
        } else {
            Operand right;
            lower_operand(l, expression->operands[1], &right);
            operand_combine(l, operation, left, &right, expression->type);
        }
    }
}

static void lower_operand(Lowering *l, const Expression *expression, Operand *operand)
{
    if (is_operation(expression)) {
        lower_nest(l);
        lower_chain(l, expression, operand);
        l->depth--;
    } else {
        *operand = (Operand){expression->type, lower_value(l, expression)};
    }
}

static const IrValue *lower_binary(Lowering *l, const Expression *expression)
{
    Operand result;
    lower_chain(l, expression, &result);
    return operand_values(l, &result);
}

static const IrValue *lower_conditional(Lowering *l, const Expression *expression)
{
    const Expression *if_true = expression->operands[1], *if_false = expression->operands[2];
    IrValue condition = *lower_value(l, expression->operands[0]);
    uint32_t constant;
    if (ir_is_constant(l->b, condition, &constant))
        return lower_value(l, constant ? if_true : if_false);
    if (is_cheap(if_true) && is_cheap(if_false)) {
        const IrValue *values = lower_value(l, if_true);
        return lower_select(l, expression->type, condition, values, lower_value(l, if_false));
    }

    const Place *result = place_create(l, expression->type, NULL, NULL);
    ir_if(l->b, condition);
    place_store(l, result, lower_value(l, if_true));
    ir_else(l->b);
    place_store(l, result, lower_value(l, if_false));
    ir_end_if(l->b);
    return place_load(l, result);
}

static const IrValue *lower_assignment(Lowering *l, const Expression *expression)
{
    const Place *target = lower_place(l, expression->operands[0]);
    const IrValue *old = expression->operation ? place_load(l, target) : NULL;
    Operand right;
    lower_operand(l, expression->operands[1], &right);

    Operand result = old ? (Operand){expression->type, old} : right;
    if (old)
        operand_combine(l, expression->operation, &result, &right, expression->type);
    const IrValue *values = operand_values(l, &result);
    place_store(l, target, values);
    return expression->kind == EXPRESSION_POSTFIX ? old : values;
}

static const IrValue *lower_construction(Lowering *l, const Expression *expression)
{
    const IrValue **arguments = ARENA_ARRAY(l->arena, const IrValue *, expression->count);
    for (uint32_t i = 0; i < expression->count; i++)
        arguments[i] = lower_value(l, expression->operands[i]);
    return lower_constructor(l, expression, arguments);
}

static const IrValue *lower_prefix(Lowering *l, const Expression *expression)
{
    return lower_unary(l, expression->operation, expression->type, lower_value(l, expression->operands[0]));
}

static const IrValue *lower_access(Lowering *l, const Expression *expression)
{
    return place_load(l, lower_place(l, expression));
}

static const IrValue *lower_length(Lowering *l, const Expression *expression)
{
    return place_length(l, lower_place(l, expression->operands[0]));
}

static const IrValue *lower_literal(Lowering *l, const Expression *expression)
{
    IrValue *values = lower_new_values(l, expression->type);
    for (uint32_t word = 0; word < expression->type->words; word++)
        values[word] = ir_constant(l->b, lower_word_type(expression->type, word), expression->constant[word]);
    return values;
}

const IrValue *lower_value(Lowering *l, const Expression *expression)
{
    /* A table also keeps each kind's locals out of this frame, which all nesting repeats. */
    static const IrValue *(*const lowerers[])(Lowering *, const Expression *) = {
        [EXPRESSION_VARIABLE] = lower_access,
        [EXPRESSION_INDEX] = lower_access,
        [EXPRESSION_FIELD] = lower_access,
        [EXPRESSION_SWIZZLE] = lower_access,
        [EXPRESSION_UNARY] = lower_prefix,
        [EXPRESSION_BINARY] = lower_binary,
        [EXPRESSION_CONDITIONAL] = lower_conditional,
        [EXPRESSION_ASSIGN] = lower_assignment,
        [EXPRESSION_POSTFIX] = lower_assignment,
        [EXPRESSION_CONSTRUCT] = lower_construction,
        [EXPRESSION_CALL] = lower_call,
        [EXPRESSION_BUILTIN] = lower_builtin,
        [EXPRESSION_LENGTH] = lower_length,
    };
    lower_nest(l);
    const IrValue *values =
        /* NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): the other kinds are constant */
        expression->constant ? lower_literal(l, expression) : lowerers[expression->kind](l, expression);
    l->depth--;
    return values;
}

static const Place *lower_part(Lowering *l, const Expression *expression)
{
    lower_nest(l);
    const Place *base = lower_place(l, expression->operands[0]);
    l->depth--;
    if (expression->kind == EXPRESSION_FIELD)
        return place_field(l, base, expression->field);
    if (expression->kind == EXPRESSION_SWIZZLE)
        return place_swizzle(l, base, expression->type, expression->swizzle);
    return place_index(l, base, *lower_value(l, expression->operands[1]));
}

const Place *lower_place(Lowering *l, const Expression *expression)
{
    ExpressionKind kind = expression->kind;
    bool is_access = kind >= EXPRESSION_VARIABLE && kind <= EXPRESSION_SWIZZLE;
    /* A const variable is reached through its binding where there is one, as that may be an IrArray. */
    if (expression->constant && (!l->stage || !is_access))
        return place_of_constant(l, expression->type, expression->constant, NULL);
    if (!is_access)
        return place_of_values(l, expression->type, lower_value(l, expression), NULL);
    return kind == EXPRESSION_VARIABLE ? lower_binding(l, expression->variable)->place
                                       : lower_part(l, expression);
}
