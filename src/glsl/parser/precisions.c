/* Precision qualifiers and their defaults. They change no result, but GLSL ES wants one for each declaration,
 * and compares them. A default is a symbol under the name of its type, so it ends with its scope. */
#include "glsl/parser/parser.h"

/* The type whose default holds for a type, or NULL if no precision applies to it. */
static const Type *governing_type(const Type *type)
{
    type = type_innermost(type);
    if (type->base < TYPE_INT || type->base > TYPE_COUNTER)
        return NULL;
    return type_is_opaque(type) ? type : type_scalar(type->base == TYPE_UINT ? TYPE_INT : type->base);
}

/* Section 4.7.4 of GLSL ES 3.20. The samplers that extensions add to 1.00 are like its own. */
static Precision predeclared_precision(const Parser *p, const Type *type)
{
    bool is_fragment = p->dialect->stage == STAGE_FRAGMENT;
    switch (type->base) {
    case TYPE_FLOAT:
        return is_fragment ? PRECISION_NONE : PRECISION_HIGH;
    case TYPE_INT:
        return is_fragment ? PRECISION_MEDIUM : PRECISION_HIGH;
    case TYPE_COUNTER:
        return PRECISION_HIGH;
    default:
        return p->dialect->version == 100 || type == type_sampler(TARGET_2D, TYPE_FLOAT, false) ||
                       type == type_sampler(TARGET_CUBE, TYPE_FLOAT, false)
                   ? PRECISION_LOW
                   : PRECISION_NONE;
    }
}

static void check_counter_precision(Parser *p, Precision precision, const Type *type, Location location)
{
    CHECK(p, type->base != TYPE_COUNTER || precision == PRECISION_HIGH || !parser_has(p, FEATURE_PRECISIONS),
          location, "an atomic counter can only be highp");
}

void parse_default_precision(Parser *p)
{
    if (p->kind < KEYWORD_LOWP || p->kind > KEYWORD_HIGHP)
        parser_unexpected(p, "lowp, mediump or highp");
    Precision precision = PRECISION_LOW + (p->kind - KEYWORD_LOWP);
    parser_advance(p);
    Location location = p->token.location;
    const Type *type = parse_type(p), *governing = governing_type(type);
    CHECK(p, governing && type == governing && type->base != TYPE_DOUBLE, location,
          "a default precision is for float, int or an opaque type, not for %s", parser_spell(p, type));
    check_counter_precision(p, precision, type, location);
    parser_expect(p, ';');
    scope_push(p, scope_name(p, type->name), SYMBOL_PRECISION)->precision = precision;
}

Precision check_precision(Parser *p, const Qualifiers *qualifiers, const Type *type, Location location)
{
    const Type *governing = governing_type(type);
    CHECK(p, governing || !qualifiers->precision, qualifiers->location,
          "a precision qualifier does not apply to %s", parser_spell(p, type));
    if (!governing || !parser_has(p, FEATURE_PRECISIONS))
        return PRECISION_NONE;

    const Symbol *declared = scope_name(p, governing->name)->symbol;
    Precision precision = qualifiers->precision ? qualifiers->precision
                          : declared            ? declared->precision
                                                : predeclared_precision(p, governing);
    CHECK(p, precision, location,
          "%s has no default precision here: give it one, or write 'precision mediump %s;' first",
          type_innermost(type)->name, governing->name);
    check_counter_precision(p, precision, governing, location);
    return precision;
}
