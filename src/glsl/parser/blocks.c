/* Interface blocks. A block is one variable, and the members of one with no instance name are its fields. */
#include "glsl/parser/parser.h"

typedef struct Block {
    StorageClass storage;
    bool row_major, is_per_vertex;
    FieldList fields;
} Block;

static void check_block_qualifiers(Parser *p, const Qualifiers *qualifiers, Location location)
{
    StorageClass storage = qualifiers->storage;
    StageKind stage = p->dialect->stage;
    CHECK(p, !p->scope, location, "a block can be declared only at global scope");
    CHECK(p, storage == STORAGE_IN || storage == STORAGE_OUT || storage == STORAGE_UNIFORM, location,
          "a block must be 'in', 'out' or 'uniform'");
    CHECK(p,
          !qualifiers->is_const && !qualifiers->invariant && !qualifiers->has_interpolation &&
              !qualifiers->interpolation && !qualifiers->has_precision,
          qualifiers->location,
          "a block takes only a layout and 'in', 'out' or 'uniform'; qualify its members");
    if (storage == STORAGE_UNIFORM) {
        parser_require(p, FEATURE_UNIFORM_BLOCKS, location);
        check_layouts(p, qualifiers, LAYOUT_BIT(PACKING) | LAYOUT_BIT(ROW_MAJOR), "a uniform block");
        return;
    }
    parser_require(p, FEATURE_INTERFACE_BLOCKS, location);
    check_layouts(p, qualifiers, 0, "an input or output block");
    CHECK(p, stage != STAGE_VERTEX || storage != STORAGE_IN, location,
          "a vertex shader cannot have an input block");
    CHECK(p, stage != STAGE_FRAGMENT || storage != STORAGE_OUT, location,
          "a fragment shader cannot have an output block");
}

static void check_member_qualifiers(Parser *p, const Block *block, const Qualifiers *qualifiers)
{
    bool is_uniform = block->storage == STORAGE_UNIFORM;
    StorageClass storage = qualifiers->is_const ? STORAGE_CONST : qualifiers->storage;
    CHECK(p, !storage || storage == block->storage, qualifiers->location,
          "a member of a block that is '%s' cannot be '%s'", storage_name(block->storage),
          storage_name(storage));
    CHECK(p, !qualifiers->invariant || !is_uniform, qualifiers->location, "a uniform cannot be invariant");
    check_layouts(p, qualifiers, is_uniform ? LAYOUT_BIT(ROW_MAJOR) : 0, "a member of this block");
}

static void parse_members(Parser *p, Block *block)
{
    const Qualifiers *qualifiers = parse_qualifiers(p);
    check_member_qualifiers(p, block, qualifiers);
    CHECK(p, p->kind != KEYWORD_STRUCT || !parser_has(p, FEATURE_SEPARATE_STRUCTS), p->token.location,
          "a struct cannot be defined inside a block");
    const Type *type = parse_type(p);
    check_precision(p, qualifiers, type);
    do {
        Declarator declarator = parse_declarator(p, type);
        const char *name = declarator.name->text;
        CHECK(p, block->is_per_vertex || !name_is_builtin(declarator.name), declarator.location,
              "cannot declare '%s': names that begin with gl_ are reserved", name);
        CHECK(p, !type_contains(type, TYPE_SAMPLER), declarator.location,
              "the block member '%s' cannot hold a sampler", name);
        CHECK(p, p->kind != '=', p->token.location, "the block member '%s' cannot have an initialiser", name);
        check_interface_type(p, qualifiers, block->storage, &declarator);

        Field *field = check_new_field(p, &block->fields, &declarator);
        field->row_major = qualifiers_layout(qualifiers, LAYOUT_ROW_MAJOR, block->row_major);
        field->interpolation = qualifiers->interpolation;
        field->invariant = qualifiers->invariant;
    } while (parser_accept(p, ','));
    parser_expect(p, ';');
}

/* Blocks of different directions may share a name, but nothing else may have it. */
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
        Name *name = scope_intern(p, type->fields[i].name, strlen(type->fields[i].name));
        Symbol *symbol = scope_declare(p, name, location, SYMBOL_MEMBER);
        symbol->variable = variable;
        symbol->field = i;
    }
}

static void declare_block(Parser *p, const Qualifiers *qualifiers, Name *name, const Declarator *instance)
{
    Location location = instance->location;
    Variable *variable = variable_create(p, name->text, instance->type, qualifiers->storage, true);
    variable->declared.is_block = true;
    variable->declared.has_instance_name = instance->name;
    variable->field_extents = ARENA_ARRAY(p->arena, uint32_t, type_without_array(instance->type)->length);
    if (variable->storage == STORAGE_UNIFORM)
        variable->declared.packing =
            (BlockPacking)qualifiers_layout(qualifiers, LAYOUT_PACKING, (int)p->packing);

    if (p->dialect->stage == STAGE_GEOMETRY && variable->storage == STORAGE_IN)
        check_per_vertex(p, variable, instance->type, location);
    CHECK(p, !type_is_unsized(variable->declared.type) || variable->storage != STORAGE_UNIFORM, location,
          "the array of blocks '%s' needs a size", name->text);

    declare_block_name(p, name, variable->declared.mode, location);
    if (instance->name)
        scope_declare(p, instance->name, location, SYMBOL_VARIABLE)->variable = variable;
    else
        declare_members(p, variable, location);
}

void parse_block(Parser *p, const Qualifiers *qualifiers, Name *name, Location location)
{
    check_block_qualifiers(p, qualifiers, location);
    Block block = {.storage = qualifiers->storage, .is_per_vertex = !strcmp(name->text, "gl_PerVertex")};
    if (block.storage == STORAGE_UNIFORM)
        block.row_major = qualifiers_layout(qualifiers, LAYOUT_ROW_MAJOR, p->row_major);
    parser_expect(p, '{');
    do
        parse_members(p, &block);
    while (!parser_accept(p, '}'));

    const Type *type = type_struct(p->arena, name->text, block.fields.items, block.fields.count);
    check_type_size(p, type, location);
    Declarator instance = {.location = location, .type = type};
    if (p->kind != ';') {
        instance = parse_declarator(p, type);
        parser_require(p, FEATURE_INSTANCE_NAMES, instance.location);
    }
    if (block.is_per_vertex)
        check_per_vertex_redeclaration(p, block.storage, type, instance.name ? &instance : NULL, location);
    else
        declare_block(p, qualifiers, name, &instance);
    parser_expect(p, ';');
}
