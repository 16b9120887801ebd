/* The table of macros: #define and #undef. */
#include "glsl/preprocessor/state.h"

void macro_predefine(Preprocessor *pp, const char *name, MacroKind kind, const char *number)
{
    Macro macro = {.kind = kind, .is_predefined = true};
    if (number) {
        Lexeme body = {.text = number, .length = strlen(number), .kind = LEXEME_NUMBER};
        macro.body = arena_copy(pp->arena, &body, sizeof body);
        macro.body_length = 1;
    }
    map_put(pp->arena, &pp->macros, name, strlen(name), arena_copy(pp->arena, &macro, sizeof macro));
}

static Lexeme read_macro_name(Preprocessor *pp, Location location, const char *directive)
{
    Lexeme name = directive_expect_name(pp, directive, "a macro's name");
    tokens_check_name(pp, name);
    const Macro *macro = macro_find(pp, name);
    bool has_prefix = name.length >= 3 && !memcmp(name.text, "GL_", 3);
    if (has_prefix || lexeme_is(name, "defined") || (macro && macro->is_predefined))
        glsl_error(pp, location, "#%s cannot change %.*s, which is a reserved name", directive,
                   SPELLING(name));
    return name;
}

static bool same_spelling(Lexeme a, Lexeme b)
{
    return a.length == b.length && !memcmp(a.text, b.text, a.length);
}

/* The parameters are the first `count` lexemes of the definition. Returns `count` for no match. */
static uint32_t find_parameter(const Preprocessor *pp, uint32_t count, Lexeme name)
{
    uint32_t index = 0;
    while (index < count && !same_spelling(pp->definition.items[index], name))
        index++;
    return index;
}

static void read_parameters(Preprocessor *pp)
{
    Lexeme name = lexer_next(pp);
    if (name.kind == ')')
        return;
    for (;; name = lexer_next(pp)) {
        uint32_t count = pp->definition.count;
        if (name.kind != TOKEN_NAME)
            glsl_error(pp, name.location, "#define needs a parameter's name here");
        if (find_parameter(pp, count, name) < count)
            glsl_error(pp, name.location, "the macro has two parameters named %.*s", SPELLING(name));
        if (count == MAX_MACRO_PARAMETERS)
            glsl_error(pp, name.location, "a macro may have at most %d parameters", MAX_MACRO_PARAMETERS);
        name.follows_space = false;
        ARRAY_PUSH(pp->arena, pp->definition, name);

        Lexeme separator = lexer_next(pp);
        if (separator.kind == ')')
            return;
        if (separator.kind != ',')
            glsl_error(pp, separator.location, "#define needs ',' or ')' after a parameter");
    }
}

static void read_body(Preprocessor *pp, Lexeme lexeme)
{
    uint32_t parameter_count = pp->definition.count;
    lexeme.follows_space = false;
    while (lexeme.kind != TOKEN_END) {
        Lexeme next = lexer_next(pp);
        if (lexeme.kind == '#')
            glsl_error(pp, lexeme.location, "GLSL has no # operator");
        if (lexeme.kind == LEXEME_PASTE && pp->dialect.is_es)
            glsl_error(pp, lexeme.location, "GLSL ES has no ## operator");
        if (lexeme.kind == LEXEME_PASTE &&
            (pp->definition.count == parameter_count || next.kind == TOKEN_END || next.kind == LEXEME_PASTE))
            glsl_error(pp, lexeme.location, "## needs a token on each side");
        lexeme.parameter = (uint16_t)find_parameter(pp, parameter_count, lexeme);
        if (lexeme.parameter < parameter_count)
            lexeme.kind = LEXEME_PARAMETER;
        ARRAY_PUSH(pp->arena, pp->definition, lexeme);
        lexeme = next;
    }
}

/* A macro's body follows its parameters in memory. */
static bool same_definition(const Macro *a, const Macro *b)
{
    if (a->kind != b->kind || a->parameter_count != b->parameter_count || a->body_length != b->body_length)
        return false;
    for (uint32_t i = 0; i < a->parameter_count + a->body_length; i++)
        if (!same_spelling(a->parameters[i], b->parameters[i]) ||
            a->parameters[i].follows_space != b->parameters[i].follows_space)
            return false;
    return true;
}

void macro_define(Preprocessor *pp, Location location)
{
    Lexeme name = read_macro_name(pp, location, "define");
    Macro *macro = ARENA_NEW(pp->arena, Macro);
    pp->definition.count = 0;
    Lexeme lexeme = lexer_next(pp);
    if (lexeme.kind == '(' && !lexeme.follows_space) {
        macro->kind = MACRO_FUNCTION;
        read_parameters(pp);
        lexeme = lexer_next(pp);
    }
    macro->parameter_count = pp->definition.count;
    read_body(pp, lexeme);
    macro->body_length = pp->definition.count - macro->parameter_count;
    macro->parameters = arena_copy(pp->arena, pp->definition.items, pp->definition.count * sizeof(Lexeme));
    macro->body = macro->parameters + macro->parameter_count;

    const Macro *earlier = macro_find(pp, name);
    if (earlier && !same_definition(earlier, macro))
        glsl_error(pp, name.location, "the macro %.*s already has another definition: #undef it first",
                   SPELLING(name));
    map_put(pp->arena, &pp->macros, name.text, name.length, macro);
}

void macro_undefine(Preprocessor *pp, Location location)
{
    Lexeme name = read_macro_name(pp, location, "undef");
    directive_expect_end(pp, "undef");
    map_remove(&pp->macros, name.text, name.length);
}
