/* Obeys directives, and drops the lines that conditionals skip. */
#include "glsl/preprocessor/state.h"

Lexeme directive_expect_name(Preprocessor *pp, const char *directive, const char *what)
{
    Lexeme name = lexer_next(pp);
    if (name.kind != TOKEN_NAME)
        glsl_error(pp, name.location, "#%s needs %s here", directive, what);
    return name;
}

static void require_end(Preprocessor *pp, const char *directive, Lexeme lexeme)
{
    if (lexeme.kind != TOKEN_END)
        glsl_error(pp, lexeme.location, "unexpected '%.*s' at the end of #%s", SPELLING(lexeme), directive);
}

void directive_expect_end(Preprocessor *pp, const char *directive)
{
    require_end(pp, directive, lexer_next(pp));
}

/* ---- Conditionals ---- */

static bool is_skipping(const Preprocessor *pp)
{
    return pp->conditionals.count && !pp->conditionals.items[pp->conditionals.count - 1].is_taken;
}

static bool read_condition(Preprocessor *pp, const char *directive)
{
    Lexeme lexeme = expansion_next(pp);
    bool holds = expression_evaluate(pp, directive, &lexeme) != 0;
    require_end(pp, directive, lexeme);
    return holds;
}

static bool read_is_defined(Preprocessor *pp, const char *directive)
{
    Lexeme name = directive_expect_name(pp, directive, "a macro's name");
    directive_expect_end(pp, directive);
    return macro_find(pp, name);
}

static void open_conditional(Preprocessor *pp, Location location, bool is_taken)
{
    bool is_skipped = is_skipping(pp);
    Conditional conditional = {
        .location = location,
        .is_taken = is_taken,
        .was_taken = is_taken || is_skipped,
        .is_skipped = is_skipped,
    };
    ARRAY_PUSH(pp->arena, pp->conditionals, conditional);
}

static Conditional *innermost_conditional(Preprocessor *pp, Location location, const char *directive)
{
    if (!pp->conditionals.count)
        glsl_error(pp, location, "#%s has no #if before it", directive);
    return &pp->conditionals.items[pp->conditionals.count - 1];
}

static Conditional *next_branch(Preprocessor *pp, Location location, const char *directive)
{
    Conditional *conditional = innermost_conditional(pp, location, directive);
    if (conditional->has_else)
        glsl_error(pp, location, "#%s comes after #else", directive);
    conditional->was_taken |= conditional->is_taken;
    return conditional;
}

static void obey_if(Preprocessor *pp, Location location)
{
    open_conditional(pp, location, !is_skipping(pp) && read_condition(pp, "if"));
}

static void obey_ifdef(Preprocessor *pp, Location location)
{
    open_conditional(pp, location, !is_skipping(pp) && read_is_defined(pp, "ifdef"));
}

static void obey_ifndef(Preprocessor *pp, Location location)
{
    open_conditional(pp, location, !is_skipping(pp) && !read_is_defined(pp, "ifndef"));
}

static void obey_elif(Preprocessor *pp, Location location)
{
    Conditional *conditional = next_branch(pp, location, "elif");
    conditional->is_taken = !conditional->was_taken && read_condition(pp, "elif");
}

static void obey_else(Preprocessor *pp, Location location)
{
    Conditional *conditional = next_branch(pp, location, "else");
    conditional->is_taken = !conditional->was_taken;
    conditional->has_else = true;
    if (!conditional->is_skipped)
        directive_expect_end(pp, "else");
}

static void obey_endif(Preprocessor *pp, Location location)
{
    if (!innermost_conditional(pp, location, "endif")->is_skipped)
        directive_expect_end(pp, "endif");
    pp->conditionals.count--;
}

/* ---- Other directives ---- */

static void obey_error(Preprocessor *pp, Location location)
{
    Lexeme first = lexer_next(pp), last = first;
    for (Lexeme lexeme = first; lexeme.kind != TOKEN_END; lexeme = lexer_next(pp))
        last = lexeme;
    glsl_error(pp, location, "#error %.*s", (int)(last.text + last.length - first.text), first.text);
}

static uint32_t read_line_operand(Preprocessor *pp, Lexeme *lexeme)
{
    if (lexeme_is(*lexeme, "\""))
        glsl_error(pp, lexeme->location,
                   "#line cannot take a quoted file name: remove it, or give a source string number, as in "
                   "#line 12 3");
    Location location = lexeme->location;
    int64_t value = expression_evaluate(pp, "line", lexeme);
    if (value < 0 || value > INT32_MAX)
        glsl_error(pp, location, "#line takes numbers from 0 to %d", INT32_MAX);
    return (uint32_t)value;
}

static void obey_line(Preprocessor *pp, Location location)
{
    (void)location;
    Lexeme lexeme = expansion_next(pp);
    /* Before GLSL 3.30 the number is that of the directive's own line. */
    uint32_t line = read_line_operand(pp, &lexeme) + (pp->dialect.version < 330 && !pp->dialect.is_es);
    bool has_string = lexeme.kind != TOKEN_END;
    uint32_t string = has_string ? read_line_operand(pp, &lexeme) : 0;
    require_end(pp, "line", lexeme);

    Location next = source_next_line(pp, lexeme.location);
    LineMark mark = {next, {has_string ? string : source_place(pp, next).string, line}};
    ARRAY_PUSH(pp->arena, pp->line_marks, mark);
}

static const struct {
    const char *name;
    void (*obey)(Preprocessor *pp, Location location);
    bool is_conditional;
} directives[] = {
    {"define", macro_define},     {"undef", macro_undefine},     {"if", obey_if, true},
    {"ifdef", obey_ifdef, true},  {"ifndef", obey_ifndef, true}, {"elif", obey_elif, true},
    {"else", obey_else, true},    {"endif", obey_endif, true},   {"error", obey_error},
    {"line", obey_line},          {"pragma", dialect_pragma},    {"extension", dialect_extension},
    {"version", dialect_version},
};

static void obey_directive(Preprocessor *pp, Location location)
{
    Lexeme name = lexer_next(pp);
    if (!lexeme_is(name, "version"))
        dialect_settle(pp);
    for (size_t i = 0; i < COUNT(directives); i++) {
        if (lexeme_is(name, directives[i].name) && (directives[i].is_conditional || !is_skipping(pp))) {
            directives[i].obey(pp, location);
            return;
        }
    }
    if (name.kind != TOKEN_END && !is_skipping(pp))
        glsl_error(pp, location, "#%.*s is not a directive of GLSL", SPELLING(name));
}

Lexeme directives_next(Preprocessor *pp)
{
    if (pp->lexer.in_directive)
        return lexer_next(pp);
    for (;;) {
        Lexeme lexeme = lexer_next(pp);
        if (lexeme.kind == '#' && lexeme.starts_line) {
            pp->lexer.in_directive = true;
            obey_directive(pp, lexeme.location);
            while (lexer_next(pp).kind != TOKEN_END)
                continue;
            pp->lexer.in_directive = false;
        } else if (lexeme.kind == TOKEN_END && pp->conditionals.count) {
            glsl_error(pp, innermost_conditional(pp, 0, "")->location, "this conditional has no #endif");
        } else if (!is_skipping(pp)) {
            dialect_settle(pp);
            return lexeme;
        }
    }
}
