/* Turns source text into the tokens that the parser reads, and reports errors at their place in it. */
#pragma once

#include "glsl/glsl.h"
#include "shader/dialect.h"

/* The byte of the joined source where something was written, or where its macro was used. */
typedef uint32_t Location;

/* A punctuator of one character is that character. */
typedef enum TokenKind {
    TOKEN_END = 0,
    TOKEN_NAME = 256, /* keywords too */
    TOKEN_INT,
    TOKEN_UINT,
    TOKEN_FLOAT,
    TOKEN_DOUBLE,
    /* clang-format off */
    TOKEN_INCREMENT, TOKEN_DECREMENT, TOKEN_SHIFT_LEFT, TOKEN_SHIFT_RIGHT,
    TOKEN_LESS_EQUAL, TOKEN_GREATER_EQUAL, TOKEN_EQUAL, TOKEN_NOT_EQUAL, TOKEN_AND, TOKEN_OR, TOKEN_XOR,
    TOKEN_ADD_ASSIGN, TOKEN_SUBTRACT_ASSIGN, TOKEN_MULTIPLY_ASSIGN, TOKEN_DIVIDE_ASSIGN, TOKEN_MODULO_ASSIGN,
    TOKEN_SHIFT_LEFT_ASSIGN, TOKEN_SHIFT_RIGHT_ASSIGN, TOKEN_AND_ASSIGN, TOKEN_OR_ASSIGN, TOKEN_XOR_ASSIGN,
    /* clang-format on */
} TokenKind;

typedef struct Token {
    TokenKind kind;
    Location location;
    const char *text; /* not terminated; lasts as long as the source and the preprocessor's arena */
    uint32_t length;
    uint32_t value; /* a number's bits; its spelling has been checked against the dialect */
    uint32_t high;  /* the second word of a double */
} Token;

/* What setjmp returns at the arena's escape after glsl_error. */
enum { GLSL_ESCAPE_ERROR = ARENA_OVER_LIMIT + 1 };

typedef struct Preprocessor Preprocessor;

/* The preprocessor lives in `arena`, whose `escape` must be set. */
Preprocessor *preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log);
Token preprocessor_next(Preprocessor *preprocessor);
/* Final once the first token has been read, but for `invariant_all`. */
const Dialect *preprocessor_dialect(const Preprocessor *preprocessor);

/* Both log "0:LINE(COLUMN): error: cause" or a warning, then the source line and a mark under the place.
 * An error then jumps to the arena's escape. */
_Noreturn void glsl_error(Preprocessor *preprocessor, Location location, const char *format, ...)
    PRINTF_LIKE(3);
void glsl_warning(Preprocessor *preprocessor, Location location, const char *format, ...) PRINTF_LIKE(3);
/* Why the shader lacks something, as the rest of a sentence: "needs #version 130, but ...". */
const char *preprocessor_needs(Preprocessor *preprocessor, Availability availability);
/* Warns if only an extension that is set to `warn` makes `what` available. */
void preprocessor_note_use(Preprocessor *preprocessor, Location location, Availability availability,
                           const char *what);
