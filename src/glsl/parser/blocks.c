/* Interface blocks. A block is one variable, and the members of one with no instance name are its fields. */
#include "glsl/parser/parser.h"

typedef struct Block {
    const Qualifiers *qualifiers;
    StorageClass storage;
    bool is_buffer_backed, is_per_vertex;
    Packing packing;
    Route route;
    FieldList fields;
} Block;

Packing check_packing(Parser *p, const Qualifiers *qualifiers)
{
    bool is_buffer = qualifiers->storage == STORAGE_BUFFER;
    Packing packing = p->block_defaults[is_buffer];
    if (!is_buffer)
        parser_require(p, FEATURE_UNIFORM_BLOCKS, qualifiers->location);
    packing.rules = (BlockPacking)qualifiers_layout(qualifiers, LAYOUT_PACKING, (int)packing.rules);
    packing.row_major = qualifiers_layout(qualifiers, LAYOUT_ROW_MAJOR, packing.row_major);
    CHECK(p, is_buffer || packing.rules != PACKING_STD430, qualifiers->location,
          "only a buffer block can be std430");
    return packing;
}

static void check_block_qualifiers(Parser *p, Block *block, Location location)
{
    const Qualifiers *qualifiers = block->qualifiers;
    StorageClass storage = block->storage;
    StageKind stage = p->dialect->stage;
    unsigned allowed = QUALIFIER_BIT(LAYOUT) | QUALIFIER_BIT(STORAGE) | QUALIFIER_BIT(PRECISE);
    CHECK(p, !p->scope, location, "a block can be declared only at global scope");
    if (block->is_buffer_backed) {
        check_qualifiers(p, qualifiers, allowed | (storage == STORAGE_BUFFER ? QUALIFIER_BIT(MEMORY) : 0),
                         "this block");
        check_layouts(p, qualifiers,
                      LAYOUT_BIT(PACKING) | LAYOUT_BIT(ROW_MAJOR) | LAYOUT_BIT(BINDING) | LAYOUT_BIT(ALIGN),
                      "a uniform or buffer block");
        block->packing = check_packing(p, qualifiers);
        return;
    }
    CHECK(p, storage == STORAGE_IN || storage == STORAGE_OUT, location,
          "a block must be 'in', 'out', 'uniform' or 'buffer'");
    parser_require(p, FEATURE_INTERFACE_BLOCKS, location);
    check_qualifiers(p, qualifiers, allowed | (qualifiers->is_patch ? QUALIFIER_BIT(AUXILIARY) : 0),
                     "this block");
    check_patch(p, qualifiers, storage);
    check_layouts(p, qualifiers,
                  (block->is_per_vertex ? 0 : LAYOUT_BIT(LOCATION)) | routing_layouts(p, storage),
                  "this input or output block");
    CHECK(p, stage != STAGE_COMPUTE && stage != (storage == STORAGE_IN ? STAGE_VERTEX : STAGE_FRAGMENT),
          location, "this stage cannot have an %s block", storage == STORAGE_IN ? "input" : "output");
    block->route = check_route(p, qualifiers, p->route);
}

static void check_buffer_member(Parser *p, const Block *block, const Qualifiers *qualifiers, Field *field)
{
    Location location = qualifiers->location ? qualifiers->location : block->qualifiers->location;
    check_qualifiers(p, qualifiers,
                     QUALIFIER_BIT(LAYOUT) | QUALIFIER_BIT(STORAGE) | QUALIFIER_BIT(PRECISION) |
                         QUALIFIER_BIT(PRECISE) |
                         (block->storage == STORAGE_BUFFER ? QUALIFIER_BIT(MEMORY) : 0),
                     "a member of this block");
    check_layouts(p, qualifiers, LAYOUT_BIT(ROW_MAJOR) | LAYOUT_BIT(OFFSET) | LAYOUT_BIT(ALIGN),
                  "a member of this block");
    field->row_major = qualifiers_layout(qualifiers, LAYOUT_ROW_MAJOR, block->packing.row_major);
    field->memory = qualifiers->memory | block->qualifiers->memory;
    field->has_offset = qualifiers_have(qualifiers, LAYOUT_OFFSET);
    field->offset = (uint32_t)qualifiers_layout(qualifiers, LAYOUT_OFFSET, 0);

    int alignment =
        qualifiers_layout(qualifiers, LAYOUT_ALIGN, qualifiers_layout(block->qualifiers, LAYOUT_ALIGN, -1));
    if (alignment < 0 && !field->has_offset)
        return;
    parser_require(p, FEATURE_ENHANCED_LAYOUTS, location);
    CHECK(p, block->packing.rules >= PACKING_STD140, location,
          "'offset' and 'align' need a std140 or std430 block");
    CHECK(p, alignment < 0 || __builtin_popcount((unsigned)alignment) == 1, location,
          "align %d is not a power of two", alignment);
    field->alignment = (uint32_t)MAX(alignment, 0);
}

static void check_varying_member(Parser *p, const Block *block, const Qualifiers *qualifiers,
                                 const Declarator *declarator, Field *field)
{
    check_interface_type(p, qualifiers, block->storage, declarator);
    check_layouts(p, qualifiers,
                  (block->is_per_vertex ? 0 : LAYOUT_BIT(LOCATION) | LAYOUT_BIT(COMPONENT)) |
                      routing_layouts(p, block->storage),
                  "a member of this block");
    if (qualifiers_have(qualifiers, LAYOUT_LOCATION))
        parser_require(p, FEATURE_MEMBER_LOCATIONS, qualifiers->location);
    check_placement(p, qualifiers, block->storage, field);
    Route route = check_route(p, qualifiers, block->route);
    CHECK(p, route.stream == block->route.stream && route.buffer == block->route.buffer, qualifiers->location,
          "'%s' must have the stream and the xfb_buffer of its block", field->name);
    CHECK(p,
          !field->has_component || field->has_location || qualifiers_have(block->qualifiers, LAYOUT_LOCATION),
          qualifiers->location, "a 'component' needs a 'location' too");
    field->stream = (uint8_t)(block->storage == STORAGE_OUT ? route.stream : 0);
    field->interpolation = qualifiers->interpolation;
    field->invariant = QUALIFIED(qualifiers, INVARIANT);
    if (field->invariant)
        check_invariant_storage(p, block->storage, field->name, qualifiers->location);
    field->patch = qualifiers->is_patch || block->qualifiers->is_patch;
    CHECK(p, field->patch == block->fields.all.items[0].patch, declarator->location,
          "either all the members of a block are 'patch', or none is");
}

static void parse_members(Parser *p, Block *block)
{
    const Qualifiers *qualifiers = parse_qualifiers(p);
    CHECK(p, !qualifiers->storage || qualifiers->storage == block->storage, qualifiers->location,
          "a member of a block that is '%s' cannot be '%s'", storage_name(block->storage),
          storage_name(qualifiers->storage));
    CHECK(p, p->kind != KEYWORD_STRUCT || !parser_has(p, FEATURE_SEPARATE_STRUCTS), p->token.location,
          "a struct cannot be defined inside a block");
    const Type *type = parse_type(p);
    /* The members of gl_PerVertex have their own precisions. */
    Precision precision =
        block->is_per_vertex ? PRECISION_NONE : check_precision(p, qualifiers, type, p->token.location);
    do {
        Declarator declarator = parse_declarator(p, type);
        const char *name = declarator.name->text;
        CHECK(p, block->is_per_vertex || !name_is_builtin(declarator.name), declarator.location,
              "cannot declare '%s': names that begin with gl_ are reserved", name);
        CHECK(p, !type_contains_opaque(type), declarator.location,
              "the block member '%s' cannot hold a sampler, an image or a counter", name);
        CHECK(p, p->kind != '=', p->token.location, "the block member '%s' cannot have an initialiser", name);
        check_inner_sizes(p, &declarator);

        Field *field = check_new_field(p, &block->fields, &declarator);
        field->precision = precision;
        field->precise = QUALIFIED(qualifiers, PRECISE) || QUALIFIED(block->qualifiers, PRECISE);
        if (block->is_buffer_backed)
            check_buffer_member(p, block, qualifiers, field);
        else
            check_varying_member(p, block, qualifiers, &declarator, field);
    } while (parser_accept(p, ','));
    parser_expect(p, ';');
}

static void check_offsets(Parser *p, const Type *type, BufferLayout outer, Location location)
{
    uint64_t end = 0;
    for (uint32_t i = 0; i < type->length; i++) {
        const Field *field = &type->fields[i];
        BufferLayout layout = type_field_layout(field, outer);
        uint32_t alignment = type_alignment(field->type, layout);
        CHECK(p, field->offset % alignment == 0, location,
              "the offset of '%s' must be a multiple of %u, but is %u", field->name, alignment,
              field->offset);
        CHECK(p, !field->has_offset || field->offset >= end, location,
              "the offset of '%s' is %u, but the member before it ends at %llu", field->name, field->offset,
              (unsigned long long)end);
        end = (uint64_t)type_offset(type, i, outer) + type_size(field->type, layout);
    }
}

static void check_buffer_block(Parser *p, const Block *block, ShaderVariable *variable, Location location)
{
    CHECK(p, !type_is_unsized(variable->type), location, "the array of blocks '%s' needs a size",
          variable->name);
    variable->packing = block->packing.rules;
    check_binding(p, block->qualifiers, variable, type_element_count(variable->type),
                  block->storage == STORAGE_BUFFER ? MAX_STORAGE_BINDINGS : MAX_BLOCK_BINDINGS);
    check_offsets(p, type_innermost(variable->type), variable_block_layout(variable), location);
}

static void check_varying_block(Parser *p, const Block *block, Variable *variable, Location location)
{
    ShaderVariable *declared = &variable->declared;
    declared->is_patch = block->fields.all.items[0].patch;
    if (parser_has_vertices(p, block->storage) && !declared->is_patch)
        check_per_vertex(p, variable, declared->type, location);
    Field placement = {.type = declared->type};
    check_placement(p, block->qualifiers, block->storage, &placement);
    variable_place(declared, &placement, block->route);

    uint32_t located = 0;
    ARRAY_EACH (field, block->fields.all)
        located += field->has_location;
    CHECK(p, !located || placement.has_location || located == block->fields.all.count, location,
          "a block with no location needs one on all its members, or on none");
    CHECK(p, !located || type_element_count(declared->type) <= 1, location,
          "the members of an array of blocks cannot have locations");
}

static void check_arrays(Parser *p, const Block *block, const Type *type, Location location)
{
    bool has_unsized = type_is_unsized(type);
    for (uint32_t i = 0; i < block->fields.all.count - (block->storage == STORAGE_BUFFER); i++)
        has_unsized |= type_is_unsized(block->fields.all.items[i].type);
    if (has_unsized)
        parser_require(p, FEATURE_IMPLICIT_SIZES, location);
    if (type->base == TYPE_ARRAY && type->element->base == TYPE_ARRAY)
        parser_require(p, FEATURE_BLOCK_ARRAYS_OF_ARRAYS, location);
}

/* Blocks of different interfaces may share a name, but nothing else may have it. */
static void declare_block_name(Parser *p, Name *name, VariableMode mode, Location location)
{
    CHECK(p, !(name->block_modes >> mode & 1), location, "the block '%s' is already declared", name->text);
    if (!name->block_modes)
        scope_declare(p, name, location, SYMBOL_BLOCK);
    name->block_modes |= 1U << mode;
}

static void declare_members(Parser *p, Variable *variable, Location location)
{
    const Type *type = variable->declared.type;
    for (uint32_t i = 0; i < type->length; i++) {
        Symbol *symbol = scope_declare(p, scope_name(p, type->fields[i].name), location, SYMBOL_MEMBER);
        symbol->variable = variable;
        symbol->field = i;
    }
}

static void declare_block(Parser *p, const Block *block, Name *name, const Declarator *instance)
{
    Location location = instance->location;
    Variable *variable = variable_create(p, name->text, instance->type, block->storage, true);
    variable->declared.is_block = true;
    variable->declared.has_instance_name = instance->name;
    variable->field_extents = ARENA_ARRAY(p->arena, uint32_t, block->fields.all.count);
    if (block->is_buffer_backed)
        check_buffer_block(p, block, &variable->declared, location);
    else
        check_varying_block(p, block, variable, location);
    check_arrays(p, block, variable->declared.type, location);

    declare_block_name(p, name, variable->declared.mode, location);
    if (instance->name)
        scope_declare(p, instance->name, location, SYMBOL_VARIABLE)->variable = variable;
    else
        declare_members(p, variable, location);
}

void parse_block(Parser *p, const Qualifiers *qualifiers, Name *name, Location location)
{
    Block block = {qualifiers, qualifiers->storage, .is_per_vertex = !strcmp(name->text, "gl_PerVertex")};
    block.is_buffer_backed = block.storage == STORAGE_UNIFORM || block.storage == STORAGE_BUFFER;
    check_block_qualifiers(p, &block, location);
    parser_expect(p, '{');
    do
        parse_members(p, &block);
    while (!parser_accept(p, '}'));

    const Type *type = type_struct(p->arena, name->text, block.fields.all.items, block.fields.all.count);
    check_type_size(p, type, location);
    Declarator instance = {.location = location, .type = type};
    if (p->kind != ';') {
        instance = parse_declarator(p, type);
        parser_require(p, FEATURE_INSTANCE_NAMES, instance.location);
        check_inner_sizes(p, &instance);
    }
    if (block.is_per_vertex)
        check_per_vertex_redeclaration(p, qualifiers, block.route, &instance);
    else
        declare_block(p, &block, name, &instance);
    parser_expect(p, ';');
}
