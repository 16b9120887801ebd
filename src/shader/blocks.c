/* Matches and lists uniform and storage blocks. One is active with all its members even if nothing reads it
 * (OpenGL 4.6, section 7.6), unless it is packed. */
#include "shader/linker.h"

typedef struct BlockKind {
    const char *plural;
    Interface blocks, members;
    uint32_t most_bytes, most_blocks, bindings;
} BlockKind;

static const BlockKind kinds[] = {
    {"uniform blocks", INTERFACE_UNIFORM_BLOCK, INTERFACE_UNIFORM, MAX_BLOCK_SIZE, MAX_STAGE_BLOCKS,
     MAX_BLOCK_BINDINGS},
    {"storage blocks", INTERFACE_STORAGE_BLOCK, INTERFACE_BUFFER_VARIABLE, MAX_STORAGE_BLOCK_SIZE,
     MAX_STAGE_STORAGE_BLOCKS, MAX_STORAGE_BINDINGS},
};

static const BlockKind *kind_of(const ShaderVariable *block)
{
    return &kinds[block->mode == VARIABLE_BUFFER];
}

/* The offset just past the last component. An array without a length counts as having one element. */
static uint64_t extent_of(const Type *type, BufferLayout layout)
{
    uint64_t extent = 0;
    if (type->base == TYPE_ARRAY) {
        extent = (uint64_t)(MAX(type->length, 1) - 1) * type_stride(type, layout) +
                 extent_of(type->element, layout);
    } else if (type->base == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->length; i++) {
            const Field *field = &type->fields[i];
            uint64_t end =
                type_offset(type, i, layout) + extent_of(field->type, type_field_layout(field, layout));
            extent = MAX(extent, end);
        }
    } else {
        unsigned vectors = type->columns > 1 && layout.row_major ? type->rows : type->columns;
        extent = type->words / vectors * sizeof(uint32_t);
        extent += vectors > 1 ? (vectors - 1) * (uint64_t)type_stride(type, layout) : 0;
    }
    return MIN(extent, UINT32_MAX);
}

static uint32_t checked_size(Linker *linker, const ShaderVariable *block)
{
    const Type *type = type_innermost(block->type);
    BufferLayout layout = variable_block_layout(block);
    uint64_t rounding = MAX(type_alignment(type, layout), 4 * sizeof(float));
    uint64_t size = DIVIDE_UP(extent_of(type, layout), rounding) * rounding;
    if (size > kind_of(block)->most_bytes)
        linker_fail(linker, "the block '%s' is larger than the limit of %u bytes", block->name,
                    kind_of(block)->most_bytes);
    return (uint32_t)size;
}

static bool is_matrix(const Leaf *leaf)
{
    return type_innermost(leaf->type)->columns > 1;
}

static void require_same(Linker *linker, bool same, const ShaderVariable *block, const char *quality)
{
    if (!same)
        linker_fail(linker, "the declarations of the block '%s' differ in %s", block->name, quality);
}

void blocks_match(Linker *linker, const ShaderVariable *first, const ShaderVariable *second)
{
    checked_size(linker, first);
    require_same(linker, type_matches(first->type, second->type), first, "their members or array size");
    require_same(linker, first->packing == second->packing, first, "packing");
    require_same(linker, first->has_instance_name == second->has_instance_name, first,
                 "having an instance name");

    const Field *our_fields = type_innermost(first->type)->fields,
                *their_fields = type_innermost(second->type)->fields;
    Leaves our_leaves = leaves_of(linker, first), their_leaves = leaves_of(linker, second);
    for (uint32_t i = 0; i < our_leaves.count; i++) {
        const Leaf *ours = &our_leaves.items[i], *theirs = &their_leaves.items[i];
        require_same(linker, !is_matrix(ours) || ours->layout.row_major == theirs->layout.row_major, first,
                     "the order of a matrix");
        require_same(linker, ours->offset == theirs->offset, first, "the offset of a member");
        require_same(linker, our_fields[ours->field].memory == their_fields[ours->field].memory, first,
                     "memory qualifiers");
    }
}

static bool is_active_in(const Uniform *block, StageKind stage)
{
    return block->declarations[stage] &&
           (block->variable.packing != PACKING_PACKED || block->live_stages >> stage & 1);
}

static void check_stage_count(Linker *linker, const BlockKind *kind, StageKind stage)
{
    uint64_t count = 0;
    ARRAY_EACH (block, linker->blocks)
        if (kind_of(&(*block)->variable) == kind && is_active_in(*block, stage))
            count += type_element_count((*block)->variable.type);
    linker_limit(linker, stage, kind->plural, count, kind->most_blocks);
}

/* The stages that name any of these fields, leaving out those known to use only other elements. */
static unsigned stages_using(const Uniform *block, uint64_t fields, uint32_t elements)
{
    unsigned stages = 0;
    for (StageKind stage = 0; stage < STAGE_COUNT; stage++)
        if (is_active_in(block, stage) && block->declarations[stage]->fields_used & fields &&
            (!block->live_elements[stage] || block->live_elements[stage] & elements))
            stages |= 1U << stage;
    return stages;
}

static void add_member(Linker *linker, const Uniform *block, const Leaf *leaf)
{
    const BlockKind *kind = kind_of(&block->variable);
    unsigned stages = stages_using(block, UINT64_C(1) << MIN(leaf->field, 63), UINT32_MAX);
    Resource *member = leaf_add_resource(linker, kind->members, leaf, stages);
    member->block = (int)linker->program->resources[kind->blocks].entries.count;
    member->offset = (int)leaf->offset;
    member->array_stride = member->is_array ? (int)type_stride(leaf->type, leaf->layout) : 0;
    member->matrix_stride = is_matrix(leaf) ? (int)type_stride(member->type, leaf->layout) : 0;
    member->row_major = is_matrix(leaf) && leaf->layout.row_major;
    member->top_level_size = leaf->top_level_size;
    member->top_level_stride = leaf->top_level_stride;
}

static void add_block(Linker *linker, Uniform *block)
{
    LinkedProgram *program = linker->program;
    const ShaderVariable *variable = &block->variable;
    const BlockKind *kind = kind_of(variable);
    uint32_t size = checked_size(linker, variable), count = type_element_count(variable->type);
    if (variable->has_binding && (uint64_t)variable->binding + count > kind->bindings)
        linker_fail(linker, "the binding of the block '%s' reaches past the limit of %u", variable->name,
                    kind->bindings);

    /* The elements of an array of blocks share one list of members. */
    Resource shared = {0};
    Leaves leaves = leaves_of(linker, variable);
    ARRAY_EACH (leaf, leaves) {
        ARRAY_PUSH(&program->arena, shared.members, program->resources[kind->members].entries.count);
        add_member(linker, block, leaf);
    }
    block->first = linker->bindings.count;
    for (uint32_t i = 0; i < count; i++) {
        Resource *resource = linker_add_buffer(linker, kind->blocks, leaves_block_name(linker, variable, i),
                                               variable->has_binding ? variable->binding + i : 0);
        resource->stages = stages_using(block, UINT64_MAX, 1U << i);
        resource->data_size = size;
        resource->members = shared.members;
    }
}

void blocks_lay_out(Linker *linker)
{
    for (size_t kind = 0; kind < COUNT(kinds); kind++)
        for (unsigned i = 0; i < linker->stage_count; i++)
            check_stage_count(linker, &kinds[kind], linker->stages[i].kind);
    ARRAY_EACH (block, linker->blocks)
        if ((*block)->variable.packing != PACKING_PACKED || (*block)->live_stages)
            add_block(linker, *block);
}
