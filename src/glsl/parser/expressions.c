/* The grammar of expressions. Binary operators and arguments wait on stacks in the parser, which keeps the
 * frames here small. */
#include "glsl/parser/parser.h"

/* Pushes the arguments on the parser's stack, and returns where they begin. */
static uint32_t parse_arguments(Parser *p)
{
    uint32_t first = p->arguments.count;
    parser_expect(p, '(');
    if (p->kind == KEYWORD_TYPE && p->name->type->base == TYPE_VOID) {
        parser_advance(p);
    } else if (p->kind != ')') {
        do {
            Expression *argument = parse_assignment(p);
            ARRAY_PUSH(p->scratch, p->arguments, argument);
        } while (parser_accept(p, ','));
    }
    parser_expect(p, ')');
    return first;
}

/* A call of a name, or else a constructor of a type. */
static Expression *parse_call(Parser *p, Name *name, const Type *type, Location location)
{
    uint32_t first = parse_arguments(p), count = p->arguments.count - first;
    Expression **arguments = count ? p->arguments.items + first : NULL;
    p->arguments.count = first;
    return name ? check_call(p, name, location, arguments, count)
                : check_constructor(p, type, location, arguments, count);
}

static Expression *parse_subroutine_call(Parser *p, Expression *uniform)
{
    uint32_t first = parse_arguments(p), count = p->arguments.count - first;
    ARRAY_PUSH(p->scratch, p->arguments, uniform);
    p->arguments.count = first;
    return check_subroutine_call(p, p->arguments.items + first, count);
}

static bool names_subroutine_uniform(const Name *name)
{
    return name->symbol && name->symbol->variable &&
           name->symbol->variable->declared.mode == VARIABLE_SUBROUTINE;
}

static Expression *parse_literal(Parser *p, BaseType base, uint64_t bits)
{
    Expression *literal = expression_literal(p, base, bits, p->token.location);
    parser_advance(p);
    return literal;
}

static Expression *parse_primary(Parser *p)
{
    Location location = p->token.location;
    if (p->constructor || (p->kind != KEYWORD_STRUCT && parser_at_type(p))) {
        const Type *type = p->constructor ? p->constructor : parse_type(p);
        p->constructor = NULL;
        return parse_call(p, NULL, type, location);
    }
    switch (p->kind) {
    case TOKEN_NAME: {
        Name *name = parse_name(p);
        return p->kind == '(' && !names_subroutine_uniform(name) ? parse_call(p, name, NULL, location)
                                                                 : check_name(p, name, location);
    }
    case TOKEN_INT:
        return parse_literal(p, TYPE_INT, p->token.value);
    case TOKEN_UINT:
        return parse_literal(p, TYPE_UINT, p->token.value);
    case TOKEN_FLOAT:
        return parse_literal(p, TYPE_FLOAT, p->token.value);
    case TOKEN_DOUBLE:
        return parse_literal(p, TYPE_DOUBLE, (uint64_t)p->token.high << 32 | p->token.value);
    case KEYWORD_TRUE:
    case KEYWORD_FALSE:
        return parse_literal(p, TYPE_BOOL, p->kind == KEYWORD_TRUE);
    case '(': {
        parser_advance(p);
        Expression *inner = parse_expression(p);
        parser_expect(p, ')');
        return inner;
    }
    default:
        parser_unexpected(p, "an expression");
    }
}

static Expression *parse_selection(Parser *p, Expression *base)
{
    Location location = p->token.location;
    const Name *name = parse_name(p);
    if (!parser_accept(p, '('))
        return check_selection(p, base, name, location);
    CHECK(p, !strcmp(name->text, "length"), location, "there is no method named '%s'", name->text);
    parser_expect(p, ')');
    return check_length(p, base, location);
}

static Expression *parse_postfix(Parser *p)
{
    Expression *result = parse_primary(p);
    for (;;) {
        if (parser_accept(p, '[')) {
            result = check_index(p, result, parse_expression(p));
            parser_expect(p, ']');
        } else if (parser_accept(p, '.')) {
            result = parse_selection(p, result);
        } else if (p->kind == '(' && result->type->base == TYPE_SUBROUTINE) {
            result = parse_subroutine_call(p, result);
        } else if (p->kind == TOKEN_INCREMENT || p->kind == TOKEN_DECREMENT) {
            result = check_increment(p, p->kind, EXPRESSION_POSTFIX, result, p->token.location);
            parser_advance(p);
        } else {
            return result;
        }
    }
}

static Expression *parse_unary(Parser *p)
{
    int kind = p->kind;
    Operator operation = kind == '+'   ? OPERATOR_PLUS
                         : kind == '-' ? OPERATOR_NEGATE
                         : kind == '!' ? OPERATOR_NOT
                         : kind == '~' ? OPERATOR_COMPLEMENT
                                       : OPERATOR_NONE;
    if (!operation && kind != TOKEN_INCREMENT && kind != TOKEN_DECREMENT)
        return parse_postfix(p);

    Location location = p->token.location;
    parser_advance(p);
    /* Parentheses count as nesting by themselves. */
    bool nests = p->kind != '(';
    if (nests)
        parser_nest(p);
    Expression *operand = parse_unary(p);
    if (nests)
        parser_unnest(p);
    return operation ? check_unary(p, operation, operand, location)
                     : check_increment(p, kind, EXPRESSION_ASSIGN, operand, location);
}

static Expression *parse_binary(Parser *p)
{
    uint32_t outer = p->operators.count;
    for (;;) {
        Expression *operand = parse_unary(p);
        Operator operation = operator_of_token(p->kind);
        for (; p->operators.count > outer; p->operators.count--) {
            const PendingOperator *pending = &p->operators.items[p->operators.count - 1];
            if (operator_precedence(pending->operation) < operator_precedence(operation))
                break;
            operand = check_binary(p, pending->operation, pending->left, operand, pending->location);
        }
        if (!operation)
            return operand;
        ARRAY_PUSH(p->scratch, p->operators, (PendingOperator){operand, operation, p->token.location});
        parser_advance(p);
    }
}

Expression *parse_assignment(Parser *p)
{
    parser_nest(p);
    Expression *result = parse_binary(p);
    Location location = p->token.location;
    Operator operation = operator_of_assignment(p->kind);
    if (operation || p->kind == '=') {
        parser_advance(p);
        result = check_assignment(p, operation, result, parse_assignment(p), location);
    } else if (parser_accept(p, '?')) {
        Expression *if_true = parse_expression(p);
        parser_expect(p, ':');
        result = check_conditional(p, result, if_true, parse_assignment(p));
    }
    parser_unnest(p);
    return result;
}

Expression *parse_expression(Parser *p)
{
    Expression *result = parse_assignment(p);
    while (p->kind == ',') {
        Location location = p->token.location;
        parser_advance(p);
        result = check_binary(p, OPERATOR_SEQUENCE, result, parse_assignment(p), location);
    }
    return result;
}

int64_t parse_integer(Parser *p, const char *subject)
{
    const Expression *value = parse_assignment(p);
    CHECK(p, expression_is_integer(value), value->location, "%s must be an integer, not %s", subject,
          parser_spell(p, value->type));
    bool is_sequence = value->kind == EXPRESSION_BINARY && value->operation == OPERATOR_SEQUENCE;
    CHECK(p, value->constant && (!is_sequence || parser_has(p, FEATURE_SEQUENCES_AS_SIZES)), value->location,
          "%s must be a constant expression", subject);
    return expression_integer(value);
}
