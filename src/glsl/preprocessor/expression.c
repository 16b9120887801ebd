/* The integer expressions of #if, #elif and #line, in 64 bits as in C++. Operands and operators wait on two
 * stacks, so nothing recurses. */
#include "glsl/preprocessor/state.h"

enum { PRECEDENCE_PARENTHESIS = 0, PRECEDENCE_LOWEST = 1, PRECEDENCE_UNARY = 11 };

static const PendingOperator binary_operators[] = {
    {TOKEN_OR, 1},
    {TOKEN_AND, 2},
    {'|', 3},
    {'^', 4},
    {'&', 5},
    {TOKEN_EQUAL, 6},
    {TOKEN_NOT_EQUAL, 6},
    {'<', 7},
    {'>', 7},
    {TOKEN_LESS_EQUAL, 7},
    {TOKEN_GREATER_EQUAL, 7},
    {TOKEN_SHIFT_LEFT, 8},
    {TOKEN_SHIFT_RIGHT, 8},
    {'+', 9},
    {'-', 9},
    {'*', 10},
    {'/', 10},
    {'%', 10},
};

static const PendingOperator *find_binary_operator(unsigned kind)
{
    for (size_t i = 0; i < COUNT(binary_operators); i++)
        if (binary_operators[i].kind == kind)
            return &binary_operators[i];
    return NULL;
}

static Operand apply_unary(unsigned kind, Operand x)
{
    x.bits = kind == '-' ? -x.bits : kind == '~' ? ~x.bits : kind == '!' ? !x.bits : x.bits;
    x.is_unsigned &= kind != '!';
    return x;
}

static Operand divide(unsigned kind, Operand x, Operand y)
{
    Operand result = {.is_unsigned = x.is_unsigned || y.is_unsigned};
    int64_t dividend = (int64_t)x.bits, divisor = (int64_t)y.bits;
    if (!divisor)
        result.fault = "divides by zero";
    else if (result.is_unsigned)
        result.bits = kind == '/' ? x.bits / y.bits : x.bits % y.bits;
    else if (divisor == -1) /* may overflow */
        result.bits = kind == '/' ? -x.bits : 0;
    else
        result.bits = (uint64_t)(kind == '/' ? dividend / divisor : dividend % divisor);
    return result;
}

static Operand apply_binary(unsigned kind, Operand x, Operand y)
{
    bool is_unsigned = x.is_unsigned || y.is_unsigned;
    bool less = is_unsigned ? x.bits < y.bits : (int64_t)x.bits < (int64_t)y.bits, equal = x.bits == y.bits;
    unsigned shift = y.bits % 64;
    uint64_t shifted_right = x.is_unsigned ? x.bits >> shift : (uint64_t)((int64_t)x.bits >> shift);
    /* clang-format off */
    switch (kind) {
    case TOKEN_OR:            return (Operand){x.bits || y.bits};
    case TOKEN_AND:           return (Operand){x.bits && y.bits};
    case TOKEN_EQUAL:         return (Operand){equal};
    case TOKEN_NOT_EQUAL:     return (Operand){!equal};
    case '<':                 return (Operand){less};
    case '>':                 return (Operand){!less && !equal};
    case TOKEN_LESS_EQUAL:    return (Operand){less || equal};
    case TOKEN_GREATER_EQUAL: return (Operand){!less};
    case TOKEN_SHIFT_LEFT:    return (Operand){x.bits << shift, x.is_unsigned};
    case TOKEN_SHIFT_RIGHT:   return (Operand){shifted_right, x.is_unsigned};
    case '|':                 return (Operand){x.bits | y.bits, is_unsigned};
    case '^':                 return (Operand){x.bits ^ y.bits, is_unsigned};
    case '&':                 return (Operand){x.bits & y.bits, is_unsigned};
    case '+':                 return (Operand){x.bits + y.bits, is_unsigned};
    case '-':                 return (Operand){x.bits - y.bits, is_unsigned};
    case '*':                 return (Operand){x.bits * y.bits, is_unsigned};
    default:                  return divide(kind, x, y);
    }
    /* clang-format on */
}

/* Applies the waiting operators that bind at least as tightly as `precedence`. */
static void reduce(Preprocessor *pp, unsigned precedence)
{
    while (pp->operators.count && pp->operators.items[pp->operators.count - 1].precedence >= precedence) {
        PendingOperator pending = pp->operators.items[--pp->operators.count];
        Operand *top = &pp->operands.items[pp->operands.count - 1];
        if (pending.precedence == PRECEDENCE_UNARY) {
            *top = apply_unary(pending.kind, *top);
            continue;
        }
        Operand x = top[-1], y = top[0];
        bool skips_right = (pending.kind == TOKEN_OR && x.bits) || (pending.kind == TOKEN_AND && !x.bits);
        top[-1] = apply_binary(pending.kind, x, y);
        if (x.fault || (y.fault && !skips_right))
            top[-1].fault = x.fault ? x.fault : y.fault;
        pp->operands.count--;
    }
}

static bool read_defined(Preprocessor *pp, Location location)
{
    Lexeme name = expansion_next_unexpanded(pp);
    bool has_parentheses = name.kind == '(';
    if (has_parentheses)
        name = expansion_next_unexpanded(pp);
    if (name.kind != TOKEN_NAME || (has_parentheses && expansion_next_unexpanded(pp).kind != ')'))
        glsl_error(pp, location, "write 'defined NAME' or 'defined(NAME)'");
    return macro_find(pp, name);
}

/* Reads any prefixes and one operand. Returns how many parentheses were opened. */
static uint32_t read_operand(Preprocessor *pp, const char *directive, Lexeme lexeme)
{
    uint32_t opened = 0;
    for (; lexeme.length == 1 && lexeme.text[0] && strchr("(+-~!", lexeme.text[0]);
         lexeme = expansion_next(pp)) {
        opened += lexeme.kind == '(';
        PendingOperator prefix = {lexeme.kind,
                                  lexeme.kind == '(' ? PRECEDENCE_PARENTHESIS : PRECEDENCE_UNARY};
        ARRAY_PUSH(pp->arena, pp->operators, prefix);
    }
    /* In a condition, a name that is no macro counts as 0. GLSL 4.30 made that the rule, and shaders of
     * every version rely on it. In GLSL ES it has no value. */
    bool may_be_name = strcmp(directive, "line") != 0;
    Operand operand = {0};
    if (lexeme_is(lexeme, "defined"))
        operand.bits = read_defined(pp, lexeme.location);
    else if (lexeme.kind == TOKEN_NAME && may_be_name)
        operand.fault = pp->dialect.is_es ? arena_printf(pp->arena, "uses %.*s, which is not a defined macro",
                                                         SPELLING(lexeme))
                                          : NULL;
    else if (!number_integer(pp, lexeme, &operand))
        glsl_error(pp, lexeme.location, "#%s needs an integer here", directive);
    ARRAY_PUSH(pp->arena, pp->operands, operand);
    return opened;
}

int64_t expression_evaluate(Preprocessor *pp, const char *directive, Lexeme *lexeme)
{
    Location start = lexeme->location;
    pp->operands.count = pp->operators.count = 0;
    uint32_t open = 0;
    for (;; *lexeme = expansion_next(pp)) {
        open += read_operand(pp, directive, *lexeme);
        for (*lexeme = expansion_next(pp); open && lexeme->kind == ')'; *lexeme = expansion_next(pp)) {
            reduce(pp, PRECEDENCE_LOWEST);
            pp->operators.count--;
            open--;
        }
        const PendingOperator *binary = find_binary_operator(lexeme->kind);
        if (!binary)
            break;
        reduce(pp, binary->precedence);
        ARRAY_PUSH(pp->arena, pp->operators, *binary);
    }
    if (open)
        glsl_error(pp, lexeme->location, "#%s needs an operator or ')' here", directive);
    reduce(pp, PRECEDENCE_LOWEST);
    if (pp->operands.items[0].fault)
        glsl_error(pp, start, "#%s %s", directive, pp->operands.items[0].fault);
    return (int64_t)pp->operands.items[0].bits;
}
