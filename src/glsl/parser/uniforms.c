/* The rules for uniforms outside blocks: their locations, and those of samplers, images and atomic counters.
 */
#include "base/prefix.h"
#include "glsl/parser/parser.h"

void check_binding(Parser *p, const Qualifiers *qualifiers, ShaderVariable *variable, uint32_t count,
                   uint32_t limit)
{
    if (!qualifiers_have(qualifiers, LAYOUT_BINDING))
        return;
    variable->has_binding = true;
    variable->binding = (uint32_t)qualifiers->layout[LAYOUT_BINDING];
    CHECK(p, (uint64_t)variable->binding + MAX(count, 1) <= limit, qualifiers->location,
          "'%s' has bindings from %u, but there are only %u", variable->name, variable->binding, limit);
}

void check_memory(Parser *p, const Qualifiers *qualifiers, const Type *type)
{
    CHECK(p, !qualifiers->memory || type_innermost(type)->base == TYPE_IMAGE, qualifiers->location,
          "only an image or a member of a buffer block can be '%s'", qualifiers->names[QUALIFIER_MEMORY]);
}

static void check_image(Parser *p, const Qualifiers *qualifiers, ShaderVariable *image)
{
    const Type *type = type_innermost(image->type);
    check_binding(p, qualifiers, image, image->type->words, MAX_IMAGE_UNITS);
    CHECK(p, qualifiers_layout(qualifiers, LAYOUT_FORMAT, (int)type->sampled) == (int)type->sampled,
          qualifiers->location, "the format '%s' does not suit %s", qualifiers->layout_names[LAYOUT_FORMAT],
          type->name);
    CHECK(p, qualifiers->image_format || qualifiers->memory & MEMORY_WRITE_ONLY, qualifiers->location,
          "the image '%s' needs a format qualifier, unless it is 'writeonly'", image->name);
    if (!qualifiers->image_format)
        parser_require(p, FEATURE_UNFORMATTED_IMAGES, qualifiers->location);
    else if (!(qualifiers->memory & (MEMORY_READ_ONLY | MEMORY_WRITE_ONLY)) &&
             !begins_with(qualifiers->layout_names[LAYOUT_FORMAT], "r32"))
        parser_require(p, FEATURE_WIDE_READ_WRITE_IMAGES, qualifiers->location);
    image->image_format = qualifiers->image_format;
    image->memory = qualifiers->memory;
}

uint32_t check_counter_offset(Parser *p, const Qualifiers *qualifiers, uint32_t counters)
{
    Location location = qualifiers->location;
    /* Only the extension has a default binding. */
    CHECK(p, qualifiers_have(qualifiers, LAYOUT_BINDING) || parser_has(p, FEATURE_COUNTER_DEFAULTS), location,
          "an atomic counter needs a 'binding'");
    int binding = qualifiers_layout(qualifiers, LAYOUT_BINDING, p->counter_binding);
    CHECK(p, binding < MAX_COUNTER_BINDINGS, location, "binding is %d, but gl_MaxAtomicCounterBindings is %d",
          binding, MAX_COUNTER_BINDINGS);
    /* The declaration's offset is for its first counter, and any others follow. */
    uint32_t *next = &p->counter_offsets[binding];
    uint32_t offset = qualifiers == p->counter_qualifiers
                          ? *next
                          : (uint32_t)qualifiers_layout(qualifiers, LAYOUT_OFFSET, (int)*next);
    CHECK(p, offset % 4 == 0, location, "an atomic counter's offset must be a multiple of 4, but is %u",
          offset);
    CHECK(p, offset / 4 + counters <= MAX_COUNTER_BUFFER_SIZE / 4, location,
          "the counters end past gl_MaxAtomicCounterBufferSize, %d", MAX_COUNTER_BUFFER_SIZE);
    *next = offset + 4 * counters;
    p->counter_qualifiers = qualifiers;
    return offset;
}

static void check_uniform_location(Parser *p, const Qualifiers *qualifiers, ShaderVariable *variable)
{
    if (!qualifiers_have(qualifiers, LAYOUT_LOCATION))
        return;
    parser_require(p, FEATURE_UNIFORM_LOCATIONS, qualifiers->location);
    int limit = variable->mode == VARIABLE_SUBROUTINE ? MAX_SUBROUTINE_LOCATIONS : MAX_UNIFORM_LOCATIONS;
    variable->location = qualifiers->layout[LAYOUT_LOCATION];
    CHECK(p, variable->location + (int64_t)MAX(type_element_count(variable->type), 1) <= limit,
          qualifiers->location, "'%s' has locations from %d, but there are only %d", variable->name,
          variable->location, limit);
}

void check_uniform(Parser *p, const Qualifiers *qualifiers, Variable *variable)
{
    static const unsigned layouts[TYPE_ARRAY] = {
        [TYPE_SAMPLER] = LAYOUT_BIT(BINDING),
        [TYPE_IMAGE] = LAYOUT_BIT(BINDING) | LAYOUT_BIT(FORMAT),
        [TYPE_COUNTER] = LAYOUT_BIT(BINDING) | LAYOUT_BIT(OFFSET),
    };
    ShaderVariable *declared = &variable->declared;
    const Type *type = type_innermost(declared->type);
    bool is_subroutine = type->base == TYPE_SUBROUTINE, is_counter = type->base == TYPE_COUNTER;
    check_qualifiers(p, qualifiers,
                     QUALIFIER_BIT(STORAGE) | QUALIFIER_BIT(LAYOUT) | QUALIFIER_BIT(PRECISION) |
                         QUALIFIER_BIT(PRECISE) | QUALIFIER_BIT(MEMORY) |
                         (is_subroutine ? QUALIFIER_BIT(SUBROUTINE) : 0),
                     "this uniform");
    check_layouts(p, qualifiers, layouts[type->base] | (is_counter ? 0 : LAYOUT_BIT(LOCATION)),
                  arena_printf(p->scratch, "a uniform %s outside a block", type->name));
    check_memory(p, qualifiers, type);
    CHECK(p, !(is_subroutine || is_counter) || !type_is_unsized(declared->type), qualifiers->location,
          "the array '%s' needs a size", declared->name);

    if (is_subroutine) {
        CHECK(p, QUALIFIED(qualifiers, SUBROUTINE) && !qualifiers->subroutine_types.count,
              qualifiers->location, "'%s' must be declared as a 'subroutine uniform'", declared->name);
        declared->mode = VARIABLE_SUBROUTINE;
    } else if (is_counter) {
        declared->offset = check_counter_offset(p, qualifiers, declared->type->words);
        declared->has_binding = true;
        declared->binding = (uint32_t)qualifiers_layout(qualifiers, LAYOUT_BINDING, p->counter_binding);
    } else if (type->base == TYPE_IMAGE) {
        check_image(p, qualifiers, declared);
    } else {
        check_binding(p, qualifiers, declared, declared->type->words, MAX_TEXTURE_UNITS);
    }
    check_uniform_location(p, qualifiers, declared);
}
