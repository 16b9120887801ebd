/* Reads statements. A compound statement leaves no node: its statements join the list around it. */
#include "glsl/parser/parser.h"

static void parse_statement(Parser *p);

Statement *statement_append(Parser *p, StatementKind kind, const Expression *expression)
{
    Statement *statement = *p->tail = ARENA_NEW(p->arena, Statement);
    statement->kind = kind;
    statement->expression = expression;
    p->tail = &statement->next;
    p->cost += 1 + (expression ? expression->cost : 0);
    return statement;
}

void parse_statements(Parser *p)
{
    while (!parser_accept(p, '}'))
        parse_statement(p);
}

/* Reads a sub-statement into a list of its own. Its braces count as no further nesting. */
static void parse_branch(Parser *p, Statement **list, bool has_scope)
{
    Statement **tail = p->tail;
    p->tail = list;
    p->branches++;
    if (has_scope)
        scope_enter(p);
    if (parser_accept(p, '{'))
        parse_statements(p);
    else
        parse_statement(p);
    if (has_scope)
        scope_leave(p);
    p->branches--;
    p->tail = tail;
}

static Expression *parse_parenthesised(Parser *p)
{
    parser_expect(p, '(');
    Expression *expression = parse_expression(p);
    parser_expect(p, ')');
    return expression;
}

static void parse_if(Parser *p)
{
    Statement **tail = NULL;
    for (;;) {
        Expression *condition = parse_parenthesised(p);
        check_condition(p, condition, "'if'");
        Statement *statement = statement_append(p, STATEMENT_IF, condition);
        tail = tail ? tail : p->tail;
        parse_branch(p, &statement->body, true);
        if (!parser_accept(p, KEYWORD_ELSE))
            break;
        if (!parser_accept(p, KEYWORD_IF)) {
            parse_branch(p, &statement->otherwise, true);
            break;
        }
        p->tail = &statement->otherwise;
    }
    p->tail = tail;
}

static bool at_declaration(Parser *p)
{
    return p->kind == KEYWORD_PRECISION || parser_at_qualifier(p) || parser_at_type(p);
}

/* A declaration, an expression or nothing, and the semicolon. */
static void parse_simple_statement(Parser *p)
{
    if (parser_accept(p, ';') || (at_declaration(p) && parse_declaration(p)))
        return;
    Expression *expression = parse_expression(p);
    if (p->kind != ';')
        parser_unexpected(p, "';'");
    parser_advance(p);
    if (expression->has_effect)
        statement_append(p, STATEMENT_EXPRESSION, expression);
}

static void parse_loop_condition(Parser *p, Statement *loop)
{
    Location location = p->token.location;
    p->tail = &loop->prelude;
    Variable *variable = at_declaration(p) ? parse_condition_declaration(p) : NULL;
    p->tail = &loop->next;
    loop->expression = variable ? expression_variable(p, variable, location) : parse_expression(p);
    check_condition(p, loop->expression, "a loop");
}

/* The local scalar that a loop's step assigns, or NULL. */
static const Variable *stepped_variable(const Expression *step)
{
    if (!step || (step->kind != EXPRESSION_ASSIGN && step->kind != EXPRESSION_POSTFIX))
        return NULL;
    const Expression *target = step->operands[0];
    bool is_scalar = type_is_scalar(target->type) && target->type->words == 1;
    return target->kind == EXPRESSION_VARIABLE && is_scalar && !target->variable->is_global ? target->variable
                                                                                            : NULL;
}

static void parse_loop_body(Parser *p, Statement *loop)
{
    Statement *outer_loop = p->loop, *outer_breakable = p->breakable;
    const Variable *counter = stepped_variable(loop->step);
    uint32_t writes = counter ? counter->writes : 0, private_indices = p->private_indices;
    uint64_t cost = p->cost;

    p->loop = p->breakable = loop;
    /* The body of `for` or `while` shares the scope of what the loop declares. */
    parse_branch(p, &loop->body, loop->tests_last);
    p->loop = outer_loop;
    p->breakable = outer_breakable;

    loop->variable = counter && counter->writes == writes ? counter : NULL;
    loop->indexes_private = p->private_indices != private_indices;
    loop->cost = (uint32_t)MIN(p->cost - cost, COST_MOST);
}

static void parse_while(Parser *p)
{
    scope_enter(p);
    Statement *loop = statement_append(p, STATEMENT_LOOP, NULL);
    parser_expect(p, '(');
    parse_loop_condition(p, loop);
    parser_expect(p, ')');
    parse_loop_body(p, loop);
    scope_leave(p);
}

static void parse_for(Parser *p)
{
    scope_enter(p);
    parser_expect(p, '(');
    parse_simple_statement(p);
    Statement *loop = statement_append(p, STATEMENT_LOOP, NULL);
    if (p->kind != ';')
        parse_loop_condition(p, loop);
    parser_expect(p, ';');
    if (p->kind != ')')
        loop->step = parse_expression(p);
    parser_expect(p, ')');
    if (loop->step && !loop->step->has_effect)
        loop->step = NULL;
    parse_loop_body(p, loop);
    scope_leave(p);
}

static void parse_do(Parser *p)
{
    Statement *loop = statement_append(p, STATEMENT_LOOP, NULL);
    loop->tests_last = true;
    parse_loop_body(p, loop);
    if (!parser_accept(p, KEYWORD_WHILE))
        parser_unexpected(p, "'while'");
    loop->expression = parse_parenthesised(p);
    check_condition(p, loop->expression, "a loop");
    parser_expect(p, ';');
}

/* `labels` holds the values so far, and an empty key for the default. */
static Statement *parse_label(Parser *p, const Type *type, Map *labels)
{
    Location location = p->token.location;
    bool is_default = p->kind == KEYWORD_DEFAULT;
    parser_advance(p);
    Expression *value = is_default ? NULL : parse_expression(p);
    if (value) {
        CHECK(p, value->constant, value->location, "a case label must be a constant expression");
        CHECK(p,
              value->type == type ||
                  (expression_is_integer(value) && parser_has(p, FEATURE_UINT_CONVERSIONS)),
              value->location, "the case label is %s, but the switch is on %s", parser_spell(p, value->type),
              type->name);
    }
    const void *key = value ? (const void *)value->constant : "";
    size_t size = value ? sizeof *value->constant : 0;
    CHECK(p, !map_get(labels, key, size), location, "the switch already has this label");
    parser_expect(p, ':');

    Statement *label = statement_append(p, STATEMENT_CASE, value);
    map_put(p->scratch, labels, key, size, label);
    return label;
}

static bool at_label(const Parser *p)
{
    return p->kind == KEYWORD_CASE || p->kind == KEYWORD_DEFAULT;
}

static void parse_cases(Parser *p, Statement *statement)
{
    Map *labels = ARENA_NEW(p->scratch, Map);
    p->tail = &statement->body;
    while (p->kind != '}') {
        if (!at_label(p))
            parser_unexpected(p, "'case' or 'default'");
        Statement *label = parse_label(p, statement->expression->type, labels);
        CHECK(p, p->kind != '}', p->token.location, "the last label of a switch needs a statement");
        p->tail = &label->body;
        while (p->kind != '}' && !at_label(p))
            parse_statement(p);
        p->tail = &label->next;
    }
    p->tail = &statement->next;
}

static void parse_switch(Parser *p)
{
    Expression *selector = parse_parenthesised(p);
    CHECK(p, expression_is_integer(selector), selector->location, "a switch needs an int or a uint, not %s",
          parser_spell(p, selector->type));
    Statement *outer = p->breakable, **outer_tail = p->switch_tail;
    unsigned outer_scope = p->switch_scope;

    parser_expect(p, '{');
    scope_enter(p);
    p->breakable = statement_append(p, STATEMENT_SWITCH, selector);
    p->switch_tail = &p->breakable->prelude;
    p->switch_scope = p->scope;
    p->branches++;
    parse_cases(p, p->breakable);
    p->branches--;
    scope_leave(p);
    parser_advance(p);

    p->breakable = outer;
    p->switch_tail = outer_tail;
    p->switch_scope = outer_scope;
}

static void parse_return(Parser *p, Location location)
{
    const Function *function = p->function;
    Expression *value = p->kind == ';' ? NULL : parse_expression(p);
    if (function->result->base == TYPE_VOID) {
        CHECK(p, !value, location, "'%s' returns void, so 'return' takes no value", function->name);
    } else {
        CHECK(p, value, location, "'%s' must return a value", function->name);
        check_readable(p, value);
        if (parser_has(p, FEATURE_RETURN_CONVERSIONS) && parser_converts(p, value->type, function->result))
            value = expression_convert(p, value, function->result);
        CHECK(p, type_is_same(value->type, function->result), location,
              "'%s' returns %s, but this value is %s", function->name, parser_spell(p, function->result),
              parser_spell(p, value->type));
    }
    p->returns++;
    statement_append(p, STATEMENT_RETURN, value);
}

static void parse_jump(Parser *p)
{
    Location location = p->token.location;
    int keyword = p->kind;
    parser_advance(p);
    if (keyword == KEYWORD_RETURN) {
        parse_return(p, location);
    } else if (keyword == KEYWORD_BREAK) {
        CHECK(p, p->breakable, location, "'break' is outside any loop or switch");
        p->breakable->breaks = true;
        statement_append(p, STATEMENT_BREAK, NULL);
    } else if (keyword == KEYWORD_CONTINUE) {
        CHECK(p, p->loop, location, "'continue' is outside any loop");
        p->loop->continues = true;
        statement_append(p, STATEMENT_CONTINUE, NULL);
    } else {
        CHECK(p, p->dialect->stage == STAGE_FRAGMENT, location, "only a fragment shader can 'discard'");
        statement_append(p, STATEMENT_DISCARD, NULL);
    }
    parser_expect(p, ';');
}

static void parse_compound(Parser *p)
{
    scope_enter(p);
    parse_statements(p);
    scope_leave(p);
}

static void parse_statement(Parser *p)
{
    /* These are read from after their first token. */
    static const struct {
        int kind;
        void (*parse)(Parser *p);
    } nesting_statements[] = {
        {'{', parse_compound},  {KEYWORD_IF, parse_if},       {KEYWORD_FOR, parse_for},
        {KEYWORD_DO, parse_do}, {KEYWORD_WHILE, parse_while}, {KEYWORD_SWITCH, parse_switch},
    };
    for (size_t i = 0; i < COUNT(nesting_statements); i++) {
        if (p->kind == nesting_statements[i].kind) {
            parser_nest(p);
            parser_advance(p);
            nesting_statements[i].parse(p);
            parser_unnest(p);
            return;
        }
    }
    CHECK(p, !at_label(p), p->token.location, "'%s' must be directly inside a switch", p->name->text);
    if (p->kind == KEYWORD_RETURN || p->kind == KEYWORD_BREAK || p->kind == KEYWORD_CONTINUE ||
        p->kind == KEYWORD_DISCARD)
        parse_jump(p);
    else
        parse_simple_statement(p);
}
