/* Replaces macros, by the rules of C++.
 *
 * A replacement goes on a stack and is read again from there, with its macro switched off until it has
 * been read. Only the expansion of an argument recurses. Every lexeme that is copied is charged to one
 * budget, which bounds time and memory however the macros multiply.
 */
#include "glsl/preprocessor/state.h"

static void charge(Preprocessor *pp, Location location, size_t tokens)
{
    pp->expanded_tokens += tokens;
    if (pp->expanded_tokens > (size_t)MAX_EXPANDED_TOKENS + pp->source_length)
        glsl_error(pp, location,
                   "macros expand past the limit of %d tokens, plus one for each byte of source",
                   MAX_EXPANDED_TOKENS);
}

static void append(Preprocessor *pp, Lexemes *lexemes, Lexeme lexeme)
{
    /* A long name takes longer to look up. */
    charge(pp, lexeme.location, 1 + lexeme.length / 64);
    ARRAY_PUSH(pp->arena, *lexemes, lexeme);
}

/* Swaps the call's replacement for the memory of an expansion that is over. */
static void push_expansion(Preprocessor *pp, Macro *macro, MacroCall *call)
{
    if (pp->expansion_depth == pp->expansions.count)
        ARRAY_PUSH(pp->arena, pp->expansions, (Expansion){0});
    Expansion *expansion = &pp->expansions.items[pp->expansion_depth++];
    Lexemes spare = expansion->lexemes;
    *expansion = (Expansion){.macro = macro, .lexemes = call->replacement};
    call->replacement = spare;
    call->replacement.count = 0;
    if (macro)
        macro->is_active = true;
}

Lexeme expansion_next_unexpanded(Preprocessor *pp)
{
    if (pp->unread.kind != TOKEN_END) {
        Lexeme lexeme = pp->unread;
        pp->unread.kind = TOKEN_END;
        return lexeme;
    }
    for (; pp->expansion_depth; pp->expansion_depth--) {
        Expansion *expansion = &pp->expansions.items[pp->expansion_depth - 1];
        if (expansion->next < expansion->lexemes.count) {
            Lexeme lexeme = expansion->lexemes.items[expansion->next++];
            const Macro *macro = lexeme.kind == TOKEN_NAME ? macro_find(pp, lexeme) : NULL;
            lexeme.is_final |= macro && macro->is_active;
            return lexeme;
        }
        if (!expansion->macro)
            return (Lexeme){.text = ""};
        expansion->macro->is_active = false;
    }
    return directives_next(pp);
}

static void read_arguments(Preprocessor *pp, const Macro *macro, Lexeme name, MacroCall *call)
{
    call->arguments.count = call->lexemes.count = 0;
    uint32_t first = 0;
    for (int depth = 0; depth >= 0;) {
        Lexeme lexeme = expansion_next_unexpanded(pp);
        if (lexeme.kind == TOKEN_END)
            glsl_error(pp, name.location, "the arguments of the macro %.*s have no closing ')'",
                       SPELLING(name));
        depth += (lexeme.kind == '(') - (lexeme.kind == ')');
        if (depth < 0 || (depth == 0 && lexeme.kind == ',')) {
            charge(pp, lexeme.location, 1);
            ARRAY_PUSH(pp->arena, call->arguments, (MacroArgument){{first, call->lexemes.count - first}});
            first = call->lexemes.count;
        } else {
            append(pp, &call->lexemes, lexeme);
        }
    }
    bool is_empty = call->arguments.count == 1 && !call->lexemes.count;
    uint32_t count = is_empty && !macro->parameter_count ? 0 : call->arguments.count;
    if (count != macro->parameter_count)
        glsl_error(pp, name.location, "the macro %.*s takes %u argument%s, not %u", SPELLING(name),
                   macro->parameter_count, macro->parameter_count == 1 ? "" : "s", count);
}

static void append_range(Preprocessor *pp, MacroCall *call, LexemeRange range)
{
    for (uint32_t i = 0; i < range.count; i++)
        append(pp, &call->replacement, call->lexemes.items[range.first + i]);
}

static void expand_argument(Preprocessor *pp, MacroCall *call, MacroArgument *argument)
{
    append_range(pp, call, argument->written);
    push_expansion(pp, NULL, call);
    uint32_t first = call->lexemes.count;
    for (Lexeme lexeme; (lexeme = expansion_next(pp)).kind != TOKEN_END;)
        append(pp, &call->lexemes, lexeme);
    pp->expansion_depth--;
    argument->expanded = (LexemeRange){first, call->lexemes.count - first};
    argument->is_expanded = true;
}

/* An argument beside ## is used as it was written. */
static bool is_pasted(const Macro *macro, uint32_t index)
{
    return (index > 0 && macro->body[index - 1].kind == LEXEME_PASTE) ||
           (index + 1 < macro->body_length && macro->body[index + 1].kind == LEXEME_PASTE);
}

static void expand_arguments(Preprocessor *pp, const Macro *macro, MacroCall *call)
{
    for (uint32_t i = 0; i < macro->body_length; i++) {
        if (macro->body[i].kind != LEXEME_PARAMETER || is_pasted(macro, i))
            continue;
        MacroArgument *argument = &call->arguments.items[macro->body[i].parameter];
        if (!argument->is_expanded)
            expand_argument(pp, call, argument);
    }
}

/* Makes one lexeme of the one at `index` and the one before it. */
static void paste(Preprocessor *pp, Lexemes *lexemes, uint32_t index)
{
    Lexeme *left = &lexemes->items[index - 1], *right = left + 1;
    Location location = left->location;
    size_t length = (size_t)left->length + right->length;
    charge(pp, location, length / 8);
    char *text = arena_reserve(pp->arena, length);
    memcpy(mempcpy(text, left->text, left->length), right->text, right->length);

    Lexeme pasted = lexer_scan(text, text + length);
    if (pasted.length != length)
        glsl_error(pp, location, "## cannot make one token of '%.*s' and '%.*s'", SPELLING(*left),
                   SPELLING(*right));
    *left = pasted;
    left->location = location;
    memmove(right, right + 1, (--lexemes->count - index) * sizeof *right);
}

static void substitute(Preprocessor *pp, const Macro *macro, Location location, MacroCall *call)
{
    charge(pp, location, 1 + macro->body_length / 4); /* empty arguments still take time */
    uint32_t chain = 0;                               /* where the operands that ## joins began */
    for (uint32_t i = 0; i < macro->body_length; i++) {
        bool joins = macro->body[i].kind == LEXEME_PASTE;
        i += joins;
        uint32_t first = call->replacement.count;
        Lexeme lexeme = macro->body[i];
        if (lexeme.kind == LEXEME_PARAMETER) {
            const MacroArgument *argument = &call->arguments.items[lexeme.parameter];
            append_range(pp, call, is_pasted(macro, i) ? argument->written : argument->expanded);
        } else {
            lexeme.location = location;
            append(pp, &call->replacement, lexeme);
        }
        if (!joins)
            chain = first;
        else if (chain < first && first < call->replacement.count)
            paste(pp, &call->replacement, first);
    }
}

static void replace(Preprocessor *pp, Macro *macro, Lexeme name)
{
    if (pp->call_depth == MAX_MACRO_NESTING)
        glsl_error(pp, name.location, "macros are nested in each other's arguments more than %d deep",
                   MAX_MACRO_NESTING);
    MacroCall *call = &pp->calls[pp->call_depth++];
    if (macro->kind == MACRO_FUNCTION) {
        read_arguments(pp, macro, name, call);
        expand_arguments(pp, macro, call);
    }
    substitute(pp, macro, name.location, call);
    push_expansion(pp, macro, call);
    pp->call_depth--;
}

static Lexeme place_as_number(Preprocessor *pp, MacroKind kind, Location location)
{
    SourcePlace place = source_place(pp, location);
    const char *text = arena_printf(pp->arena, "%u", kind == MACRO_LINE ? place.line : place.string);
    return (Lexeme){.text = text, .length = strlen(text), .location = location, .kind = LEXEME_NUMBER};
}

Lexeme expansion_next(Preprocessor *pp)
{
    for (;;) {
        Lexeme lexeme = expansion_next_unexpanded(pp);
        Macro *macro = lexeme.kind == TOKEN_NAME && !lexeme.is_final ? macro_find(pp, lexeme) : NULL;
        if (!macro)
            return lexeme;
        if (macro->kind == MACRO_LINE || macro->kind == MACRO_FILE)
            return place_as_number(pp, macro->kind, lexeme.location);
        if (macro->kind == MACRO_FUNCTION) {
            Lexeme next = expansion_next_unexpanded(pp);
            if (next.kind != '(') {
                pp->unread = next;
                return lexeme;
            }
        }
        replace(pp, macro, lexeme);
    }
}
