/* The arguments that each type's constructor takes. */
#include "glsl/parser/parser.h"

/* Structs and arrays take one argument for each part. */
static void check_parts(Parser *p, const Type *type, Location location, Expression **arguments,
                        uint32_t count)
{
    CHECK(p, count == type->length, location, "the constructor of %s takes %u arguments, not %u",
          parser_spell(p, type), type->length, count);
    for (uint32_t i = 0; i < count; i++) {
        const Type *part = type->base == TYPE_ARRAY ? type->element : type->fields[i].type;
        Expression *converted = expression_convert(p, arguments[i], part);
        CHECK(p, converted, arguments[i]->location, "argument %u of the constructor of %s must be %s, not %s",
              i + 1, parser_spell(p, type), parser_spell(p, part), parser_spell(p, arguments[i]->type));
        arguments[i] = converted;
    }
}

static void check_components(Parser *p, const Type *type, Location location, Expression *const *arguments,
                             uint32_t count)
{
    uint32_t components = 0;
    for (uint32_t i = 0; i < count; i++) {
        const Expression *argument = arguments[i];
        CHECK(p, type_is_basic(argument->type), argument->location, "cannot construct %s from %s", type->name,
              parser_spell(p, argument->type));
        CHECK(p, components < type_components(type), argument->location,
              "the constructor of %s has too many arguments", type->name);
        if (type_is_matrix(type) && type_is_matrix(argument->type)) {
            parser_require(p, FEATURE_MATRIX_FROM_MATRIX, argument->location);
            CHECK(p, count == 1, argument->location, "a matrix made from a matrix takes no other argument");
            return;
        }
        components += type_components(argument->type);
    }
    CHECK(p, components == 1 || components >= type_components(type), location,
          "the constructor of %s needs %u components, but has %u", type->name, type_components(type),
          components);
}

Expression *check_constructor(Parser *p, const Type *type, Location location, Expression **arguments,
                              uint32_t count)
{
    CHECK(p, type->base != TYPE_VOID && !type_contains_opaque(type), location, "%s has no constructor",
          parser_spell(p, type));
    CHECK(p, count, location, "the constructor of %s needs arguments", parser_spell(p, type));
    for (uint32_t i = 0; i < count; i++)
        check_value(p, arguments[i]);

    if (type_is_basic(type)) {
        check_components(p, type, location, arguments, count);
    } else {
        if (type->base == TYPE_ARRAY) {
            parser_require(p, FEATURE_ARRAY_VALUES, location);
            const Type *first = arguments[0]->type;
            type = type_array(p->arena, type_completes(first, type->element) ? first : type->element,
                              type->length ? type->length : count);
        }
        check_type_size(p, type, location);
        check_parts(p, type, location, arguments, count);
    }
    return expression_finish(p, expression_create(p, EXPRESSION_CONSTRUCT, type, location, arguments, count));
}
