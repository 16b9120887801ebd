/* Compiles one shader object, and reads tokens for the rest of the parser. */
#include "glsl/parser/parser.h"

#include <stdlib.h>

void parser_advance(Parser *p)
{
    p->token = preprocessor_next(p->preprocessor);
    p->name = p->token.kind == TOKEN_NAME ? scope_intern(p, p->token.text, p->token.length) : NULL;
    p->kind = p->name ? p->name->kind : (int)p->token.kind;
}

bool parser_accept(Parser *p, int kind)
{
    if (p->kind != kind)
        return false;
    parser_advance(p);
    return true;
}

void parser_expect(Parser *p, char punctuator)
{
    if (!parser_accept(p, punctuator))
        parser_unexpected(p, arena_printf(p->scratch, "'%c'", punctuator));
}

void parser_unexpected(Parser *p, const char *wanted)
{
    Location location = p->token.location;
    if (p->kind == KEYWORD_RESERVED)
        parser_unknown(p, p->name, location, "is a reserved word");
    CHECK(p, p->kind != TOKEN_END, location, "expected %s, but the source ends", wanted);
    FAIL(p, location, "expected %s, but found %s'%.*s'", wanted,
         p->kind > KEYWORD_RESERVED ? "the keyword " : "", (int)p->token.length, p->token.text);
}

void parser_unknown(Parser *p, const Name *name, Location location, const char *complaint)
{
    Availability availability = keyword_availability(name);
    CHECK(p, dialect_has(p->dialect, availability), location, "'%s' %s", name->text,
          preprocessor_needs(p->preprocessor, availability));
    FAIL(p, location, "'%s' %s", name->text, complaint);
}

Name *parse_name(Parser *p)
{
    if (p->kind != TOKEN_NAME)
        parser_unexpected(p, "a name");
    Name *name = p->name;
    parser_advance(p);
    return name;
}

void parser_nest(Parser *p)
{
    CHECK(p, ++p->nesting <= MAX_NESTING, p->token.location, "the code is nested more than %d levels deep",
          MAX_NESTING);
}

void parser_unnest(Parser *p)
{
    p->nesting--;
}

const char *parser_spell(Parser *p, const Type *type)
{
    return type_spelling(p->scratch, type);
}

static void check_stage(Parser *p)
{
    StageKind stage = p->dialect->stage;
    if (stage == STAGE_CONTROL || stage == STAGE_EVALUATION)
        parser_require_available(p, (Availability)TESSELLATION, p->token.location, "a tessellation shader");
    if (stage == STAGE_GEOMETRY)
        parser_require_available(p, (Availability){ES_GEOMETRY}, p->token.location, "a geometry shader");
    if (stage == STAGE_COMPUTE)
        parser_require_available(p, (Availability)COMPUTING, p->token.location, "a compute shader");
}

static void parse_unit(Parser *p)
{
    parser_advance(p);
    check_stage(p);
    while (p->kind != TOKEN_END) {
        if (!parser_accept(p, ';') && !parse_declaration(p))
            parser_unexpected(p, "a name");
    }
    builtin_finish(p);
    p->unit->dialect = *p->dialect;
}

static GlslResult compile(Parser *p, StageKind kind, const GlslSource *source, Text *log)
{
    jmp_buf escape;
    p->arena->limit = p->scratch->limit = GLSL_MEMORY_LIMIT;
    p->arena->escape = p->scratch->escape = &escape;
    GlslResult result = GLSL_ERROR;
    switch (setjmp(escape)) {
    case 0:
        p->preprocessor = preprocessor_create(p->scratch, kind, source, log);
        p->dialect = preprocessor_dialect(p->preprocessor);
        parse_unit(p);
        result = GLSL_OK;
        break;
    case ARENA_OUT_OF_MEMORY:
        result = GLSL_OUT_OF_MEMORY;
        break;
    case ARENA_OVER_LIMIT:
        text_printf(log, "error: the shader is too large: compiling it takes more than %d MiB\n",
                    GLSL_MEMORY_LIMIT >> 20);
        result = GLSL_ERROR;
        break;
    default:
        result = GLSL_ERROR;
    }
    p->arena->escape = p->scratch->escape = NULL;
    return result;
}

GlslResult glsl_compile(StageKind kind, const GlslSource *source, Text *log, GlslUnit **unit)
{
    *unit = calloc(1, sizeof **unit);
    if (!*unit)
        return GLSL_OUT_OF_MEMORY;

    Arena scratch = {0};
    Parser parser = {.unit = *unit, .arena = &(*unit)->arena, .scratch = &scratch};
    GlslResult result = compile(&parser, kind, source, log);
    arena_free(&scratch);
    if (result != GLSL_OK) {
        glsl_unit_free(*unit);
        *unit = NULL;
    }
    return result;
}

void glsl_unit_free(GlslUnit *unit)
{
    if (unit)
        arena_free(&unit->arena);
    free(unit);
}
