/* Splits a variable into resources, named as section 7.3.1.1 of OpenGL 4.6 says. What lies in or below
 * something without a name has none. The recursion is as deep as the type, which front ends limit. */
#include "shader/linker.h"

enum { MAX_LEAVES = 1 << 18 };

typedef struct Walk {
    Linker *linker;
    const ShaderVariable *variable;
    bool is_in_buffer;
    uint32_t captured; /* the next offset in a feedback buffer */
    Leaves leaves;
} Walk;

static void walk_part(Walk *walk, const Leaf *part);

static bool is_aggregate(const Type *type)
{
    return type->base == TYPE_STRUCT || type->base == TYPE_ARRAY;
}

static void walk_elements(Walk *walk, const Leaf *part, uint32_t count)
{
    uint32_t stride = walk->is_in_buffer ? type_stride(part->type, part->layout) : 0;
    Leaf inner = *part;
    inner.type = part->type->element;
    for (uint32_t i = 0; i < count; i++) {
        inner.name = *part->name ? arena_printf(&walk->linker->arena, "%s[%u]", part->name, i) : "";
        walk_part(walk, &inner);
        inner.word += inner.type->words;
        inner.offset += stride;
    }
}

/* `part` has a NULL name if it is a block without an instance name. */
static Leaf field_of(Walk *walk, const Leaf *part, uint32_t index)
{
    const Field *field = &part->type->fields[index];
    Leaf inner = *part;
    inner.name = field->name;
    if (part->name && *field->name)
        inner.name = *part->name ? arena_printf(&walk->linker->arena, "%s.%s", part->name, field->name) : "";
    inner.type = field->type;
    inner.word += type_field_word(part->type, index);
    inner.offset += walk->is_in_buffer ? type_offset(part->type, index, part->layout) : 0;
    inner.layout = type_field_layout(field, part->layout);
    return inner;
}

static void add_leaf(Walk *walk, Leaf leaf)
{
    if (walk->leaves.count == MAX_LEAVES)
        linker_fail(walk->linker, "'%s' has more than %d members", walk->variable->name, MAX_LEAVES);
    if (!walk->is_in_buffer)
        leaf.offset = walk->captured;
    walk->captured += leaf.type->words * (uint32_t)sizeof(uint32_t);
    ARRAY_PUSH(&walk->linker->arena, walk->leaves, leaf);
}

/* In a feedback buffer, all that holds a double begins and ends at a multiple of its size. */
static void align_capture(Walk *walk, const Type *type)
{
    if (type_contains(type, TYPE_DOUBLE))
        walk->captured += walk->captured % sizeof(double);
}

static void walk_part(Walk *walk, const Leaf *part)
{
    align_capture(walk, part->type);
    if (part->type->base == TYPE_STRUCT) {
        for (uint32_t i = 0; i < part->type->length; i++) {
            Leaf inner = field_of(walk, part, i);
            walk_part(walk, &inner);
        }
    } else if (part->type->base == TYPE_ARRAY && is_aggregate(part->type->element)) {
        walk_elements(walk, part, part->type->length);
    } else {
        add_leaf(walk, *part);
    }
    align_capture(walk, part->type);
}

static void walk_block(Walk *walk, const ShaderVariable *variable)
{
    Leaf block = {
        .name = variable->has_instance_name ? variable->name : NULL,
        .type = type_innermost(variable->type),
        .layout = variable_block_layout(variable),
        .top_level_size = 1,
    };
    for (uint32_t i = 0; i < block.type->length; i++) {
        const Field *field = &block.type->fields[i];
        Leaf member = field_of(walk, &block, i);
        member.field = i;
        if (field->has_xfb_offset)
            walk->captured = field->xfb_offset;
        if (variable->mode == VARIABLE_BUFFER && field->type->base == TYPE_ARRAY &&
            is_aggregate(field->type->element)) {
            member.top_level_size = field->type->length;
            member.top_level_stride = type_stride(field->type, member.layout);
            walk_elements(walk, &member, 1);
        } else {
            walk_part(walk, &member);
        }
    }
}

Leaves leaves_of(Linker *linker, const ShaderVariable *variable)
{
    bool is_in_buffer = variable->is_block && variable->mode > VARIABLE_OUTPUT;
    Walk walk = {linker, variable, is_in_buffer, variable->xfb_offset};
    if (variable->is_block)
        walk_block(&walk, variable);
    else
        walk_part(&walk, &(Leaf){.name = variable->name, .type = variable->type});
    return walk.leaves;
}

Resource *leaf_add_resource(Linker *linker, Interface interface, const Leaf *leaf, unsigned stages)
{
    const char *name = leaf->type->base == TYPE_ARRAY && *leaf->name
                           ? arena_printf(&linker->arena, "%s[0]", leaf->name)
                           : leaf->name;
    Resource *resource = linker_add_resource(linker, interface, name, leaf->type);
    resource->stages = stages;
    return resource;
}

const char *leaves_block_name(Linker *linker, const ShaderVariable *block, uint32_t element)
{
    const char *name = block->name;
    for (const Type *type = block->type; *name && type->base == TYPE_ARRAY; type = type->element)
        name = arena_printf(&linker->arena, "%s[%u]", name,
                            element / type_element_count(type->element) % type->length);
    return name;
}
