/* Merges the globals that units share, sizes their arrays, and lists the stage's interface. */
#include "glsl/link/joiner.h"

/* Blocks of each direction have names of their own, and the members of gl_in and gl_out count among them. */
enum { PLAIN_NAMES = VARIABLE_BUFFER + 1, NAME_SPACES };

typedef struct Global {
    Binding binding;
    Variable merged;
} Global;

static _Noreturn void fail_mismatch(Joiner *joiner, const Variable *variable, const char *subject)
{
    joiner_fail(joiner, "the shaders declare '%s' with different %s", variable->declared.name, subject);
}

/* An array with no size matches one whose size holds all its indices. Returns the type that has the size. */
static const Type *merge_types(Joiner *joiner, const Variable *variable, const Type *a, const Type *b,
                               uint32_t extent)
{
    if (a->base != TYPE_ARRAY || b->base != TYPE_ARRAY || (a->length && b->length)) {
        if (!type_matches(a, b))
            fail_mismatch(joiner, variable, "types");
        return a;
    }
    if (!type_matches(a->element, b->element))
        fail_mismatch(joiner, variable, "types");
    const Type *type = a->length ? a : b;
    if (type->length && type->length < extent)
        joiner_fail(joiner, "one shader gives an array in '%s' the size %u, but another uses index %u",
                    variable->declared.name, type->length, extent - 1);
    return type;
}

/* The arrays of `type`, around another one. */
static const Type *with_innermost(Arena *arena, const Type *type, const Type *innermost)
{
    return type->base == TYPE_ARRAY
               ? type_array(arena, with_innermost(arena, type->element, innermost), type->length)
               : innermost;
}

/* The block's type, around other fields. */
static const Type *with_fields(Arena *arena, const Type *type, const Field *fields)
{
    const Type *old = type_innermost(type);
    return with_innermost(arena, type, type_struct(arena, old->name, fields, old->length));
}

static bool fields_agree(const Field *a, const Field *b)
{
    return a->row_major == b->row_major && a->has_offset == b->has_offset && a->offset == b->offset &&
           a->alignment == b->alignment && a->memory == b->memory && a->interpolation == b->interpolation &&
           a->invariant == b->invariant && a->has_location == b->has_location && a->location == b->location &&
           a->component == b->component && a->has_xfb_offset == b->has_xfb_offset &&
           a->xfb_offset == b->xfb_offset;
}

static Field *copy_fields(Arena *arena, const Type *block)
{
    return arena_copy(arena, block->fields, block->length * sizeof(Field));
}

static void merge_block_types(Joiner *joiner, Variable *merged, const Variable *other)
{
    const Type *a = type_innermost(merged->declared.type), *b = type_innermost(other->declared.type);
    if (a->length != b->length)
        fail_mismatch(joiner, merged, "members");
    Field *fields = copy_fields(&joiner->arena, a);
    uint32_t *extents = ARENA_ARRAY(&joiner->arena, uint32_t, a->length);
    for (uint32_t i = 0; i < a->length; i++) {
        const Field *field = &b->fields[i];
        if (strcmp(fields[i].name, field->name) != 0)
            fail_mismatch(joiner, merged, "members");
        if (!fields_agree(&fields[i], field))
            fail_mismatch(joiner, merged, "qualifiers on its members");
        extents[i] = MAX(merged->field_extents[i], other->field_extents[i]);
        fields[i].type = merge_types(joiner, merged, fields[i].type, field->type, extents[i]);
    }
    merged->field_extents = extents;
    merged->declared.type =
        merge_types(joiner, merged, with_fields(&joiner->arena, merged->declared.type, fields),
                    with_fields(&joiner->arena, other->declared.type, fields), merged->extent);
}

static void merge_layout_number(Joiner *joiner, const Variable *variable, int *merged, int other)
{
    if (*merged >= 0 && other >= 0 && *merged != other)
        fail_mismatch(joiner, variable, "locations");
    *merged = MAX(*merged, other);
}

/* A binding or an xfb_offset that one unit gives holds for those that give none. */
static void merge_layouts(Joiner *joiner, Variable *merged, const ShaderVariable *b)
{
    ShaderVariable *a = &merged->declared;
    if (a->location >= 0 && b->location >= 0 && a->component != b->component)
        fail_mismatch(joiner, merged, "components");
    a->component |= b->component;
    merge_layout_number(joiner, merged, &a->location, b->location);
    merge_layout_number(joiner, merged, &a->index, b->index);
    if ((a->has_binding && b->has_binding && a->binding != b->binding) || a->offset != b->offset)
        fail_mismatch(joiner, merged, "bindings or offsets");
    a->has_binding |= b->has_binding;
    a->binding |= b->binding;
    if (a->has_xfb_offset && b->has_xfb_offset &&
        (a->xfb_offset != b->xfb_offset || a->xfb_buffer != b->xfb_buffer))
        fail_mismatch(joiner, merged, "places in transform feedback");
    if (b->has_xfb_offset) {
        a->has_xfb_offset = true;
        a->xfb_offset = b->xfb_offset;
        a->xfb_buffer = b->xfb_buffer;
    }
}

static void merge_initialisers(Joiner *joiner, Global *global, const Variable *other, const LinkedUnit *unit)
{
    const Expression *a = global->merged.initialiser, *b = other->initialiser;
    if (a && b &&
        (!a->constant || !b->constant ||
         memcmp(a->constant, b->constant, a->type->words * sizeof(uint32_t)) != 0))
        fail_mismatch(joiner, other, "initialisers");
    if (b) {
        global->merged.initialiser = b;
        global->binding.unit = unit;
    }
}

static void merge(Joiner *joiner, Global *global, const Variable *other, const LinkedUnit *unit)
{
    Variable *merged = &global->merged;
    ShaderVariable *a = &merged->declared;
    const ShaderVariable *b = &other->declared;
    /* One unit's redeclaration of a built-in holds for those that have none. */
    bool must_agree = !a->builtin || (merged->is_redeclared && other->is_redeclared);
    if (merged->storage != other->storage || a->packing != b->packing || a->stream != b->stream ||
        a->is_patch != b->is_patch || a->memory != b->memory || a->image_format != b->image_format ||
        (must_agree && (a->interpolation != b->interpolation || a->invariant != b->invariant)))
        fail_mismatch(joiner, merged, "qualifiers");
    if (a->has_instance_name != b->has_instance_name && merged->storage >= STORAGE_UNIFORM)
        joiner_fail(joiner, "the block '%s' has an instance name in only some shaders", a->name);

    merged->extent = MAX(merged->extent, other->extent);
    if (a->is_block)
        merge_block_types(joiner, merged, other);
    else
        a->type = merge_types(joiner, merged, a->type, b->type, merged->extent);
    merge_layouts(joiner, merged, b);
    merge_initialisers(joiner, global, other, unit);
    merged->writes += other->writes;
    merged->is_used |= other->is_used;
    merged->is_redeclared |= other->is_redeclared;
    a->interpolation |= b->interpolation;
    a->follows_shade_model &= b->follows_shade_model;
    a->invariant |= b->invariant;
    a->invariant_by_pragma |= unit->source->dialect.invariant_all;
    a->fields_used |= b->fields_used;
}

static Binding *bind_global(Joiner *joiner, Map *names, const Variable *variable, const LinkedUnit *unit)
{
    const ShaderVariable *declared = &variable->declared;
    bool is_in_block = declared->is_block || (variable->per_vertex && declared->builtin);
    Map *map = &names[is_in_block ? declared->mode : PLAIN_NAMES];
    size_t length = strlen(declared->name);
    Global *global = map_get(map, declared->name, length);
    if (global) {
        merge(joiner, global, variable, unit);
        return &global->binding;
    }
    global = ARENA_NEW(&joiner->arena, Global);
    *global = (Global){{&global->merged, unit}, *variable};
    map_put(&joiner->arena, map, declared->name, length, global);
    global->merged.declared.invariant_by_pragma = unit->source->dialect.invariant_all;
    ARRAY_PUSH(&joiner->arena, joiner->stage.globals, &global->binding);
    return &global->binding;
}

static void settle_sizes(Arena *arena, Variable *variable)
{
    ShaderVariable *declared = &variable->declared;
    if (declared->is_block) {
        const Type *block = type_innermost(declared->type);
        Field *fields = copy_fields(arena, block);
        /* The last array of a buffer block stays without a size. */
        for (uint32_t i = 0; i < block->length - (variable->storage == STORAGE_BUFFER); i++)
            fields[i].type = type_with_extent(arena, fields[i].type, variable->field_extents[i]);
        declared->type = with_fields(arena, declared->type, fields);
    }
    declared->implicitly_sized = type_is_unsized(declared->type);
    declared->type = type_with_extent(arena, declared->type, variable->extent);
}

static void list_variable(ShaderModule *module, Binding *binding)
{
    const Variable *variable = binding->variable;
    binding->index = module->variable_count++;
    ShaderVariable *listed = &module->variables[binding->index];
    *listed = variable->declared;
    listed->name = arena_string(&module->arena, listed->name, strlen(listed->name));
    listed->type = listed->mode == VARIABLE_SUBROUTINE
                       ? with_innermost(&module->arena, listed->type, type_scalar(TYPE_UINT))
                       : type_copy(&module->arena, listed->type);
    listed->statically_used = variable->storage == STORAGE_OUT ? variable->writes : variable->is_used;
    if (variable->initialiser)
        listed->initial = arena_copy(&module->arena, variable->initialiser->constant,
                                     listed->type->words * sizeof(uint32_t));
}

static void place_shared(Joiner *joiner, Binding *binding)
{
    uint32_t *bytes = &joiner->module->layout.shared_bytes;
    binding->index = *bytes / 4;
    *bytes += 4 * binding->variable->declared.type->words;
    if (*bytes > MAX_SHARED_BYTES)
        joiner_fail(joiner, "the shared variables take more than %d bytes", MAX_SHARED_BYTES);
}

static void bind_unit(Joiner *joiner, Map *names, LinkedUnit *unit)
{
    const GlslUnit *source = unit->source;
    Binding *locals = ARENA_ARRAY(&joiner->arena, Binding, source->variables.count);
    unit->bindings = ARENA_ARRAY(&joiner->arena, Binding *, source->variables.count);
    for (uint32_t i = 0; i < source->variables.count; i++) {
        const Variable *variable = locals[i].variable = source->variables.items[i];
        unit->bindings[i] = variable->is_global ? bind_global(joiner, names, variable, unit) : &locals[i];
    }
}

/* The members of a block with no instance name share their names with all else in their interface. */
static void check_member_names(Joiner *joiner, Map *names, Map *members, const Variable *block)
{
    const Type *type = type_innermost(block->declared.type);
    for (uint32_t i = 0; i < type->length; i++) {
        const char *name = type->fields[i].name;
        const Global *plain = map_get(&names[PLAIN_NAMES], name, strlen(name));
        if ((plain && plain->merged.storage == block->storage) || map_get(members, name, strlen(name)))
            joiner_fail(joiner, "'%s' is a member of the block '%s', and something else too", name,
                        block->declared.name);
        map_put(&joiner->arena, members, name, strlen(name), (void *)block);
    }
}

static bool is_written(const Map *names, const char *name)
{
    const Global *global = map_get(&names[PLAIN_NAMES], name, strlen(name));
    return global && global->merged.writes;
}

void join_variables(Joiner *joiner)
{
    Map names[NAME_SPACES] = {0}, members[PLAIN_NAMES] = {0};
    for (size_t i = 0; i < joiner->count; i++)
        bind_unit(joiner, names, &joiner->units[i]);
    if (is_written(names, "gl_ClipVertex") &&
        (is_written(names, "gl_ClipDistance") || is_written(names, "gl_CullDistance")))
        joiner_fail(joiner, "both gl_ClipVertex and gl_ClipDistance or gl_CullDistance are written");

    ShaderModule *module = joiner->module;
    module->variables = ARENA_ARRAY(&module->arena, ShaderVariable, joiner->stage.globals.count);
    ARRAY_EACH (binding, joiner->stage.globals) {
        Global *global = (Global *)*binding;
        const ShaderVariable *declared = &global->merged.declared;
        if (declared->is_block && !declared->has_instance_name && joiner->count > 1)
            check_member_names(joiner, names, &members[declared->mode], &global->merged);
        settle_sizes(&joiner->arena, &global->merged);
        if (declared->type->words > MAX_VALUE_WORDS && global->merged.storage != STORAGE_BUFFER)
            joiner_fail(joiner, "'%s' has more than %d components", declared->name, MAX_VALUE_WORDS);
        if (variable_is_interface(&global->merged))
            list_variable(module, *binding);
        if (global->merged.storage == STORAGE_SHARED && global->merged.is_used)
            place_shared(joiner, *binding);
    }
}
