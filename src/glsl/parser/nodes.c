/* Makes the nodes of expressions, folds the constant ones, and applies implicit conversions. */
#include "glsl/lower/lower.h"
#include "glsl/parser/parser.h"

Expression *expression_create(Parser *p, ExpressionKind kind, const Type *type, Location location,
                              Expression *const *operands, uint32_t count)
{
    Expression *expression = arena_allocate(p->arena, sizeof *expression + count * sizeof(Expression *));
    expression->kind = kind;
    expression->type = type;
    expression->location = location;
    expression->count = count;
    expression->cost = kind >= EXPRESSION_UNARY && kind != EXPRESSION_CONSTRUCT;
    /* Calls check their own arguments. These others only locate their first operand. */
    bool locates = kind <= EXPRESSION_LENGTH || kind == EXPRESSION_ASSIGN;
    for (uint32_t i = 0; i < count; i++) {
        if (kind < EXPRESSION_CALL && (i || !locates))
            check_readable(p, operands[i]);
        expression->operands[i] = operands[i];
        expression->has_effect |= operands[i]->has_effect;
        expression->cost = MIN(expression->cost + operands[i]->cost, COST_MOST);
    }
    if (count && kind < EXPRESSION_LENGTH)
        expression->memory = operands[0]->memory;
    return expression;
}

Expression *expression_finish(Parser *p, Expression *expression)
{
    for (uint32_t i = 0; i < expression->count; i++)
        if (!expression->operands[i]->constant)
            return expression;
    if (!p->folder)
        p->folder = ir_begin(p->scratch);
    uint32_t *bits = ARENA_ARRAY(p->arena, uint32_t, expression->type->words);
    if (lower_constant(p->folder, p->dialect->stage, expression, bits)) {
        expression->constant = bits;
        expression->cost = 0;
    }
    return expression;
}

Expression *expression_literal(Parser *p, BaseType base, uint64_t bits, Location location)
{
    Expression *literal = expression_create(p, EXPRESSION_LITERAL, type_scalar(base), location, NULL, 0);
    literal->constant =
        arena_copy(p->arena, (const uint32_t[]){(uint32_t)bits, (uint32_t)(bits >> 32)}, sizeof bits);
    return literal;
}

bool expression_is_integer(const Expression *expression)
{
    return expression->type == type_scalar(TYPE_INT) || expression->type == type_scalar(TYPE_UINT);
}

int64_t expression_integer(const Expression *expression)
{
    uint32_t bits = expression->constant[0];
    return expression->type->base == TYPE_INT ? (int64_t)(int32_t)bits : (int64_t)bits;
}

/* A number converts to any later kind in BaseType's order. */
bool parser_converts(const Parser *p, const Type *from, const Type *to)
{
    return from->base >= TYPE_INT && from->base < to->base && to->base <= TYPE_DOUBLE &&
           from->rows == to->rows && from->columns == to->columns && parser_has(p, FEATURE_CONVERSIONS) &&
           (to->base != TYPE_UINT || parser_has(p, FEATURE_UINT_CONVERSIONS));
}

Expression *expression_convert(Parser *p, Expression *expression, const Type *type)
{
    if (type_is_same(expression->type, type))
        return expression;
    if (!parser_converts(p, expression->type, type))
        return NULL;
    return expression_finish(
        p, expression_create(p, EXPRESSION_CONSTRUCT, type, expression->location, &expression, 1));
}

void check_argument(Parser *p, const Expression *expression)
{
    const Type *type = expression->type;
    if (type_is_basic(type))
        return;
    const Expression *named = expression;
    while (named->kind == EXPRESSION_INDEX)
        named = named->operands[0];
    CHECK(p, type->base != TYPE_VOID, expression->location, "a value is needed here, but this is void");
    CHECK(p, named->kind != EXPRESSION_VARIABLE || !named->variable->declared.is_block, expression->location,
          "the block '%s' is not a value; select one of its members", named->variable->declared.name);
    CHECK(p, !type_is_unsized(type), expression->location,
          "an array that has no size yet can only be indexed");
}

void check_value(Parser *p, const Expression *expression)
{
    check_argument(p, expression);
    CHECK(p, !type_contains_opaque(expression->type), expression->location,
          "%s is opaque, and can only be passed to a function", parser_spell(p, expression->type));
}

void check_readable(Parser *p, const Expression *expression)
{
    CHECK(p, !(expression->memory & MEMORY_WRITE_ONLY) || type_contains_opaque(expression->type),
          expression->location, "cannot read what is 'writeonly'");
}

void check_condition(Parser *p, const Expression *expression, const char *subject)
{
    check_readable(p, expression);
    CHECK(p, expression->type == type_scalar(TYPE_BOOL), expression->location,
          "the condition of %s must be a bool, not %s", subject, parser_spell(p, expression->type));
}
