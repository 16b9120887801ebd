/* What the parts of the preprocessor share. Text flows through them in this order:
 *
 *   lexer.c       joins continued lines, and cuts the text into lexemes
 *   directives.c  obeys directives and drops skipped lines, helped by macros.c, expression.c and dialect.c
 *   expansion.c   replaces macros
 *   tokens.c      checks what is left, and gives it to the parser
 *
 * diagnostics.c maps a location back to its string and line.
 */
#pragma once

#include "base/array.h"
#include "base/map.h"
#include "glsl/preprocessor.h"

enum {
    MAX_SOURCE_BYTES = 64 << 20,
    MAX_ES_NAME_LENGTH = 1024,
    MAX_MACRO_PARAMETERS = 256,
    MAX_MACRO_NESTING = 64,        /* of calls inside the arguments of other calls */
    MAX_EXPANDED_TOKENS = 2 << 20, /* in the whole shader, beside one for each byte of its source */
};

/* Kinds beside those of TokenKind, which never reach the parser. */
enum {
    LEXEME_NUMBER = 512, /* not checked yet */
    LEXEME_PASTE,        /* ## */
    LEXEME_PARAMETER,    /* in a macro's body */
    LEXEME_INVALID,      /* a byte that GLSL has no use for */
};

typedef struct Lexeme {
    const char *text;
    uint32_t length;
    Location location;
    uint16_t kind;
    uint16_t parameter;
    bool starts_line, follows_space;
    bool is_final; /* a macro's name that was met inside that macro, and so is never replaced */
} Lexeme;

typedef ARRAY(Lexeme) Lexemes;

/* The arguments for "%.*s". */
#define SPELLING(lexeme) (int)MIN((lexeme).length, 80), (lexeme).text

/* A backslash and a line ending were removed before this byte of the lexer's text. */
typedef struct Splice {
    uint32_t position;
    uint32_t removed; /* bytes, here and before */
} Splice;

typedef struct Lexer {
    const char *text, *next, *end;
    ARRAY(Splice) splices;
    uint32_t splices_passed;
    bool continues_comments;
    bool at_line_start;
    bool in_directive; /* the end of the line then reads as TOKEN_END */
} Lexer;

typedef enum MacroKind { MACRO_OBJECT, MACRO_FUNCTION, MACRO_LINE, MACRO_FILE } MacroKind;

typedef struct Macro {
    MacroKind kind;
    const Lexeme *parameters, *body;
    uint32_t parameter_count, body_length;
    bool is_predefined;
    bool is_active; /* its replacement is being read */
} Macro;

/* Lexemes that are read before the rest of the source: a macro's replacement, or an argument. */
typedef struct Expansion {
    Macro *macro; /* NULL for an argument, whose end reads as TOKEN_END */
    Lexemes lexemes;
    uint32_t next;
} Expansion;

/* A range of MacroCall.lexemes. */
typedef struct LexemeRange {
    uint32_t first, count;
} LexemeRange;

typedef struct MacroArgument {
    LexemeRange written, expanded;
    bool is_expanded;
} MacroArgument;

/* The working memory for one use of a macro, which later uses at the same depth take over. */
typedef struct MacroCall {
    ARRAY(MacroArgument) arguments;
    Lexemes lexemes, replacement;
} MacroCall;

typedef struct Conditional {
    Location location;
    bool is_taken;  /* the lines of the current branch count */
    bool was_taken; /* no later branch may be taken */
    bool is_skipped, has_else;
} Conditional;

typedef struct Operand {
    uint64_t bits;
    bool is_unsigned;
    const char *fault; /* why it has no value, which is no error if && or || discards it */
} Operand;

typedef struct PendingOperator {
    uint16_t kind;
    uint8_t precedence;
} PendingOperator;

/* A place as messages give it. */
typedef struct SourcePlace {
    uint32_t string, line;
} SourcePlace;

/* From `location` on, a #line directive has renumbered the source. */
typedef struct LineMark {
    Location location;
    SourcePlace place;
} LineMark;

typedef ARRAY(Location) Locations;

struct Preprocessor {
    Arena *arena;
    Dialect dialect;
    bool allows_compatibility, in_es_context;
    unsigned open_braces;
    uint64_t profile_extensions; /* those that #extension cannot disable */
    Lexer lexer;
    uint64_t warned_extensions;
    bool has_version; /* it was given, or it is too late to give it */
    bool has_code;
    ARRAY(char) digits;

    ARRAY(Conditional) conditionals;
    ARRAY(Operand) operands;
    ARRAY(PendingOperator) operators;

    Map macros;
    Lexemes definition;
    ARRAY(Expansion) expansions; /* those from `expansion_depth` on only keep their memory */
    uint32_t expansion_depth;
    MacroCall calls[MAX_MACRO_NESTING];
    uint32_t call_depth;
    Lexeme unread; /* TOKEN_END for none */
    size_t expanded_tokens;

    const char *source;
    uint32_t source_length;
    Locations string_starts, line_starts; /* the second is filled when first needed */
    ARRAY(LineMark) line_marks;
    Text *log;
    unsigned warning_count;
};

static inline bool lexeme_is(Lexeme lexeme, const char *text)
{
    return lexeme.length == strlen(text) && !memcmp(lexeme.text, text, lexeme.length);
}

/* ---- lexer.c ---- */

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

void lexer_start(Preprocessor *pp);
/* From here on, a backslash continues the lines of comments too. */
void lexer_continue_comments(Preprocessor *pp);
Lexeme lexer_next(Preprocessor *pp);
/* The kind and length of the lexeme that begins at `text`, before `end`. */
Lexeme lexer_scan(const char *text, const char *end);
/* The length of the line ending at `text`, or 0. */
unsigned lexer_line_ending(const char *text, const char *end);

/* ---- tokens.c ---- */

void tokens_check_name(Preprocessor *pp, Lexeme name);

/* ---- numbers.c ---- */

/* False if the lexeme is not an integer. One of more than 64 bits is an error. */
bool number_integer(Preprocessor *pp, Lexeme lexeme, Operand *value);
void number_convert(Preprocessor *pp, Lexeme lexeme, Token *token);

/* ---- directives.c ---- */

/* The next lexeme that is neither in a directive nor skipped; or in a directive, its next one. */
Lexeme directives_next(Preprocessor *pp);
Lexeme directive_expect_name(Preprocessor *pp, const char *directive, const char *what);
void directive_expect_end(Preprocessor *pp, const char *directive);

/* ---- dialect.c: these read the rest of their directive ---- */

void dialect_version(Preprocessor *pp, Location location);
void dialect_extension(Preprocessor *pp, Location location);
void dialect_pragma(Preprocessor *pp, Location location);

/* Fixes the version, if it is still open, and defines the macros that go with it. */
void dialect_settle(Preprocessor *pp);

/* ---- macros.c ---- */

void macro_define(Preprocessor *pp, Location location);
void macro_undefine(Preprocessor *pp, Location location);
void macro_predefine(Preprocessor *pp, const char *name, MacroKind kind, const char *number);

static inline Macro *macro_find(const Preprocessor *pp, Lexeme name)
{
    return map_get(&pp->macros, name.text, name.length);
}

/* ---- expansion.c ---- */

Lexeme expansion_next(Preprocessor *pp);
Lexeme expansion_next_unexpanded(Preprocessor *pp);

/* ---- expression.c ---- */

/* Reads an expression that begins with `*lexeme`, and leaves the lexeme that follows it there. */
int64_t expression_evaluate(Preprocessor *pp, const char *directive, Lexeme *lexeme);

/* ---- diagnostics.c ---- */

SourcePlace source_place(Preprocessor *pp, Location location);
/* Where the line after the one that holds `location` begins. */
Location source_next_line(Preprocessor *pp, Location location);
