/* The parser's end of the preprocessor: lexemes that have come through it are checked and become tokens. */
#include "glsl/preprocessor/state.h"

Preprocessor *preprocessor_create(Arena *arena, StageKind stage, const GlslSource *source, Text *log)
{
    Preprocessor *pp = ARENA_NEW(arena, Preprocessor);
    pp->arena = arena;
    pp->log = log;
    pp->dialect = (Dialect){stage, source->es ? 100 : 110, source->es};
    pp->in_es_context = source->es;
    pp->allows_compatibility = source->compatibility;
    pp->source = source->text ? source->text : "";

    ARRAY_PUSH(arena, pp->string_starts, 0);
    for (size_t i = 0; i < source->count; i++) {
        if (i > 0)
            ARRAY_PUSH(arena, pp->string_starts, pp->source_length);
        if (source->lengths[i] > MAX_SOURCE_BYTES - pp->source_length) {
            pp->source_length = 0;
            pp->string_starts.count = 1;
            glsl_error(pp, 0, "the source is longer than the limit of %d MiB", MAX_SOURCE_BYTES >> 20);
        }
        pp->source_length += (uint32_t)source->lengths[i];
    }
    lexer_start(pp);
    return pp;
}

const Dialect *preprocessor_dialect(const Preprocessor *preprocessor)
{
    return &preprocessor->dialect;
}

static _Noreturn void reject(Preprocessor *pp, Lexeme lexeme)
{
    unsigned char byte = (unsigned char)lexeme.text[0];
    if (lexeme.kind == '#')
        glsl_error(pp, lexeme.location, "a directive must begin its line");
    if (lexeme.kind == LEXEME_PASTE)
        glsl_error(pp, lexeme.location, "## may be used only in the body of a macro");
    if (byte == '\\')
        glsl_error(pp, lexeme.location, "a backslash continues a line only as its very last character");
    if (byte >= 0xfe && lexeme.location == 0)
        glsl_error(pp, lexeme.location, "the source seems to be UTF-16: save it as UTF-8");
    if (byte < ' ' || byte > '~')
        glsl_error(pp, lexeme.location, "the byte 0x%02x may stand only in a comment: code is plain ASCII",
                   byte);
    glsl_error(pp, lexeme.location, "the character %c is not part of GLSL", byte);
}

void tokens_check_name(Preprocessor *pp, Lexeme name)
{
    if (name.length > MAX_ES_NAME_LENGTH && pp->dialect.is_es && pp->dialect.version >= 300)
        glsl_error(pp, name.location, "a name may have at most %d characters", MAX_ES_NAME_LENGTH);
}

Token preprocessor_next(Preprocessor *preprocessor)
{
    Lexeme lexeme = expansion_next(preprocessor);
    preprocessor->has_code = true;
    preprocessor->open_braces += (lexeme.kind == '{') - (lexeme.kind == '}');
    Token token = {
        .kind = lexeme.kind, .location = lexeme.location, .text = lexeme.text, .length = lexeme.length};
    if (lexeme.kind == LEXEME_NUMBER)
        number_convert(preprocessor, lexeme, &token);
    else if (lexeme.kind == TOKEN_NAME)
        tokens_check_name(preprocessor, lexeme);
    else if (lexeme.kind > LEXEME_NUMBER || lexeme.kind == '#')
        reject(preprocessor, lexeme);
    return token;
}
