/* Splits a variable into resources, named as section 7.3.1.1 of OpenGL 4.6 says. The recursion is as deep
 * as the type, which front ends limit. */
#include "shader/linker.h"

typedef struct Walk {
    Arena *arena;
    bool has_offsets;
    Leaves leaves;
} Walk;

static void walk_part(Walk *walk, const Leaf *part);

/* `part` has no name if it is a block without an instance name. */
static void walk_fields(Walk *walk, const Leaf *part, bool is_block)
{
    uint32_t word = part->word;
    for (uint32_t i = 0; i < part->type->length; i++) {
        const Field *field = &part->type->fields[i];
        Leaf inner = {
            .name = part->name ? arena_printf(walk->arena, "%s.%s", part->name, field->name) : field->name,
            .type = field->type,
            .word = word,
            .offset =
                walk->has_offsets ? part->offset + type_std140_offset(part->type, i, part->row_major) : 0,
            .field = is_block ? i : part->field,
            .row_major = part->row_major || field->row_major,
        };
        walk_part(walk, &inner);
        word += field->type->words;
    }
}

static void walk_elements(Walk *walk, const Leaf *part)
{
    uint32_t stride = walk->has_offsets ? type_std140_stride(part->type, part->row_major) : 0;
    Leaf inner = *part;
    inner.type = part->type->element;
    for (uint32_t i = 0; i < part->type->length; i++) {
        inner.name = arena_printf(walk->arena, "%s[%u]", part->name, i);
        walk_part(walk, &inner);
        inner.word += inner.type->words;
        inner.offset += stride;
    }
}

static void walk_part(Walk *walk, const Leaf *part)
{
    if (part->type->base == TYPE_STRUCT)
        walk_fields(walk, part, false);
    else if (without_array(part->type)->base == TYPE_STRUCT)
        walk_elements(walk, part);
    else
        ARRAY_PUSH(walk->arena, walk->leaves, *part);
}

Leaves leaves_of(Linker *linker, const ShaderVariable *variable)
{
    Walk walk = {.arena = &linker->arena,
                 .has_offsets = variable->is_block && variable->mode == VARIABLE_UNIFORM};
    if (variable->is_block) {
        const char *prefix = variable->has_instance_name ? variable->name : NULL;
        walk_fields(&walk, &(Leaf){.name = prefix, .type = without_array(variable->type)}, true);
    } else {
        walk_part(&walk, &(Leaf){.name = variable->name, .type = variable->type});
    }
    return walk.leaves;
}

Resource *leaf_add_resource(Linker *linker, Interface interface, const Leaf *leaf, unsigned stages)
{
    LinkedProgram *program = linker->program;
    const char *name =
        leaf->type->base == TYPE_ARRAY ? arena_printf(&linker->arena, "%s[0]", leaf->name) : leaf->name;
    Resource *resource = resources_add(&program->arena, &program->resources[interface], name, leaf->type);
    resource->stages = stages;
    return resource;
}
