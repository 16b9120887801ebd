/* Matches and lists uniform blocks. Every packing has the std140 layout. A shared or std140 block is active
 * with all its members even if nothing reads it (OpenGL 4.6, section 7.6); a packed one only if it is read.
 */
#include "shader/linker.h"

static uint32_t checked_size(Linker *linker, const ShaderVariable *block)
{
    const Type *type = without_array(block->type);
    uint32_t size =
        type->words <= MAX_BLOCK_SIZE / sizeof(uint32_t) ? type_std140_size(type, false) : UINT32_MAX;
    if (size > MAX_BLOCK_SIZE)
        linker_fail(linker, "the uniform block '%s' is larger than the limit of %d bytes", block->name,
                    MAX_BLOCK_SIZE);
    return size;
}

static bool is_matrix(const Leaf *leaf)
{
    return without_array(leaf->type)->columns > 1;
}

static void require_same(Linker *linker, bool same, const ShaderVariable *block, const char *quality)
{
    if (!same)
        linker_fail(linker, "the declarations of the uniform block '%s' differ in %s", block->name, quality);
}

void blocks_match(Linker *linker, const ShaderVariable *first, const ShaderVariable *second)
{
    checked_size(linker, first);
    require_same(linker, type_matches(first->type, second->type), first, "their members or array size");
    require_same(linker, first->packing == second->packing, first, "packing");
    require_same(linker, first->has_instance_name == second->has_instance_name, first,
                 "having an instance name");

    Leaves ours = leaves_of(linker, first), theirs = leaves_of(linker, second);
    for (uint32_t i = 0; i < ours.count; i++)
        require_same(linker,
                     !is_matrix(&ours.items[i]) || ours.items[i].row_major == theirs.items[i].row_major,
                     first, "the order of a matrix");
}

static bool is_active_in(const Uniform *block, StageKind kind)
{
    return block->declarations[kind] &&
           (block->variable->packing != PACKING_PACKED || block->live_stages >> kind & 1);
}

static void check_stage_count(Linker *linker, StageKind kind)
{
    uint64_t count = 0;
    ARRAY_EACH (block, linker->blocks)
        count += is_active_in(*block, kind) ? element_count((*block)->variable->type) : 0;
    if (count > MAX_STAGE_BLOCKS)
        linker_fail(linker, "the %s shader has %ju uniform blocks, and the limit is %d",
                    link_stage_name(kind), (uintmax_t)count, MAX_STAGE_BLOCKS);
}

/* The stages that name any of these fields. */
static unsigned stages_using(const Uniform *block, uint64_t fields)
{
    unsigned stages = 0;
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        if (is_active_in(block, kind) && block->declarations[kind]->fields_used & fields)
            stages |= 1U << kind;
    return stages;
}

static void add_member(Linker *linker, const Uniform *block, const Leaf *leaf)
{
    unsigned stages = stages_using(block, UINT64_C(1) << MIN(leaf->field, 63));
    Resource *member = leaf_add_resource(linker, INTERFACE_UNIFORM, leaf, stages);
    member->block = (int)block->first;
    member->offset = (int)leaf->offset;
    member->array_stride = member->is_array ? (int)type_std140_stride(leaf->type, leaf->row_major) : 0;
    member->matrix_stride = is_matrix(leaf) ? (int)type_std140_stride(member->type, leaf->row_major) : 0;
    member->row_major = is_matrix(leaf) && leaf->row_major;
}

static void add_block(Linker *linker, Uniform *block)
{
    LinkedProgram *program = linker->program;
    ResourceList *list = &program->resources[INTERFACE_UNIFORM_BLOCK];
    const ShaderVariable *variable = block->variable;
    uint32_t size = checked_size(linker, variable);
    uint32_t first_member = program->resources[INTERFACE_UNIFORM].entries.count;
    block->first = list->entries.count;

    /* The elements of an array of blocks share one list of members. */
    Leaves leaves = leaves_of(linker, variable);
    ARRAY_EACH (leaf, leaves)
        add_member(linker, block, leaf);
    for (uint32_t i = 0; i < element_count(variable->type); i++) {
        const char *name = variable->type->base == TYPE_ARRAY
                               ? arena_printf(&linker->arena, "%s[%u]", variable->name, i)
                               : variable->name;
        Resource *resource = resources_add(&program->arena, list, name, NULL);
        resource->stages = stages_using(block, UINT64_MAX);
        resource->data_size = size;
        resource->first_member = first_member;
        resource->member_count = leaves.count;
    }
}

void blocks_lay_out(Linker *linker)
{
    for (StageKind kind = 0; kind < STAGE_COUNT; kind++)
        check_stage_count(linker, kind);
    ARRAY_EACH (block, linker->blocks)
        if ((*block)->variable->packing != PACKING_PACKED || (*block)->live_stages)
            add_block(linker, *block);
}
