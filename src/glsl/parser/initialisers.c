/* Initialisers, which are expressions or lists in braces. */
#include "glsl/parser/parser.h"

static Expression *parse_list(Parser *p, const Type *type, const char *name)
{
    Location location = p->token.location;
    parser_require(p, FEATURE_INITIALISER_LISTS, location);
    CHECK(p, !type_is_scalar(type), location, "a list cannot initialise the %s of '%s'", type->name, name);
    parser_nest(p);
    parser_advance(p);

    uint32_t first = p->arguments.count, count = 0;
    uint32_t wanted = type->base == TYPE_STRUCT ? type->length : type_part_count(type);
    do {
        CHECK(p, !wanted || count < wanted, p->token.location, "the list has too many values for %s",
              parser_spell(p, type));
        /* The first element settles the sizes that the others must have. */
        const Type *part = type->base == TYPE_STRUCT ? type->fields[count].type
                           : count                   ? p->arguments.items[first]->type
                                                     : type_part(type);
        Expression *value = parse_initialiser(p, part, name);
        ARRAY_PUSH(p->scratch, p->arguments, value);
        count++;
    } while (parser_accept(p, ',') && p->kind != '}');
    parser_expect(p, '}');
    parser_unnest(p);

    CHECK(p, !wanted || count == wanted, location, "the list has %u values, but %s needs %u", count,
          parser_spell(p, type), wanted);
    p->arguments.count = first;
    return check_constructor(p, type, location, p->arguments.items + first, count);
}

Expression *parse_initialiser(Parser *p, const Type *type, const char *name)
{
    if (p->kind == '{')
        return parse_list(p, type, name);
    Expression *value = parse_assignment(p);
    check_value(p, value);
    check_readable(p, value);
    Expression *converted = type_completes(value->type, type) ? value : expression_convert(p, value, type);
    CHECK(p, converted, value->location, "cannot initialise '%s', of type %s, with a value of type %s", name,
          parser_spell(p, type), parser_spell(p, value->type));
    return converted;
}
