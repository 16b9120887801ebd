/* Subroutine types, and the functions that have them. A type is a prototype with no name of its own. */
#include "glsl/parser/parser.h"

void parse_subroutine_types(Parser *p, Qualifiers *qualifiers)
{
    if (!parser_accept(p, '('))
        return;
    do {
        Location location = p->token.location;
        const Name *name = parse_name(p);
        CHECK(p, name->subroutine_type, location, "'%s' is not a subroutine type", name->text);
        ARRAY_PUSH(p->arena, qualifiers->subroutine_types, name->subroutine_type);
    } while (parser_accept(p, ','));
    parser_expect(p, ')');
}

void check_subroutine_type(Parser *p, const Qualifiers *qualifiers, Function *prototype,
                           const Declarator *declarator)
{
    check_layouts(p, qualifiers, 0, "a subroutine type");
    scope_declare(p, declarator->name, declarator->location, SYMBOL_TYPE)->type =
        type_subroutine(p->arena, prototype->name);
    prototype->is_subroutine_type = true;
    prototype->number = p->unit->functions.count;
    ARRAY_PUSH(p->arena, p->unit->functions, prototype);
    declarator->name->subroutine_type = prototype;
}

void check_subroutine(Parser *p, const Qualifiers *qualifiers, Function *function, Location location)
{
    CHECK(p, p->kind == '{', location, "the subroutine '%s' needs a body", function->name);
    check_layouts(p, qualifiers, LAYOUT_BIT(INDEX), "a subroutine");
    function->subroutine_index = qualifiers_layout(qualifiers, LAYOUT_INDEX, -1);
    if (function->subroutine_index >= 0)
        parser_require(p, FEATURE_UNIFORM_LOCATIONS, location);
    CHECK(p, function->subroutine_index < MAX_SUBROUTINES, location,
          "index is %d, but there are only %d subroutines", function->subroutine_index, MAX_SUBROUTINES);

    function->subroutine_types = qualifiers->subroutine_types;
    ARRAY_EACH (each, function->subroutine_types) {
        const Function *type = *each;
        bool matches =
            function_has_parameters(function, type) && type_is_same(function->result, type->result);
        for (uint32_t i = 0; matches && i < type->parameters.count; i++)
            matches = function->parameters.items[i]->storage == type->parameters.items[i]->storage;
        CHECK(p, matches, location, "'%s' does not have the parameters and the return type of '%s'",
              function->name, type->name);
    }
}
