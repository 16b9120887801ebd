/* Turns source text into the tokens that the parser reads, and reports errors at their place in it. */
#pragma once

#include "glsl/glsl.h"

/* The extensions that #extension knows, as X(name without "GL_"). */
#define GLSL_EXTENSIONS(X) \
    X(ARB_compatibility) \
    X(ARB_draw_buffers) \
    X(ARB_draw_instanced) \
    X(ARB_explicit_attrib_location) \
    X(ARB_fragment_coord_conventions) \
    X(ARB_shader_bit_encoding) \
    X(ARB_shader_texture_lod) \
    X(ARB_texture_multisample) \
    X(ARB_texture_rectangle) \
    X(ARB_uniform_buffer_object) \
    X(EXT_texture_array)

#define GLSL_ENUMERATE(name) GLSL_##name,
typedef enum GlslExtension { GLSL_EXTENSIONS(GLSL_ENUMERATE) GLSL_EXTENSION_COUNT } GlslExtension;
#define EXTENSION(name) (UINT64_C(1) << GLSL_##name)

/* The version of what only an extension has. */
enum { NO_VERSION = UINT16_MAX };

/* The language that a shader has asked for. ARB_compatibility stands for the compatibility profile. */
typedef struct Dialect {
    StageKind stage;
    unsigned version;    /* such as 330 */
    uint64_t extensions; /* a bit for each GlslExtension that is enabled */
    bool invariant_all;  /* #pragma STDGL invariant(all) */

} Dialect;

/* Where something exists: from a version on, and wherever one of some extensions is enabled. */
typedef struct Availability {
    unsigned version;
    uint64_t extensions;
    unsigned stages; /* a bit for each that has it, or 0 for all */
} Availability;

static inline bool dialect_has(const Dialect *dialect, Availability availability)
{
    return (!availability.stages || availability.stages >> dialect->stage & 1) &&
           (dialect->version >= availability.version || dialect->extensions & availability.extensions);
}

/* The byte of the joined source where something was written, or where its macro was used. */
typedef uint32_t Location;

/* A punctuator of one character is that character. */
typedef enum TokenKind {
    TOKEN_END = 0,
    TOKEN_NAME = 256, /* keywords too */
    TOKEN_INT,
    TOKEN_UINT,
    TOKEN_FLOAT,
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
