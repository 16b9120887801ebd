/* Declares variables, and chooses what holds each. */
#include "kernel/topology.h"
#include "spirv/translator.h"

/* A private variable with more words than this is an IrArray. */
enum { MAX_SEPARATE_WORDS = 1024 };

static Storage choose_storage(Translator *t, const Root *root)
{
    const SpirvType *block = spirv_innermost(root->type);
    switch (root->class) {
    case SpvStorageClassFunction:
    case SpvStorageClassPrivate:
        return STORAGE_PRIVATE;
    case SpvStorageClassInput:
        return STORAGE_INPUT;
    case SpvStorageClassOutput:
        return t->module->kind == STAGE_CONTROL ? STORAGE_CONTROL_OUTPUT : STORAGE_PRIVATE;
    case SpvStorageClassUniformConstant:
        return STORAGE_UNIFORM;
    case SpvStorageClassAtomicCounter:
        return STORAGE_COUNTER;
    case SpvStorageClassWorkgroup:
        return STORAGE_SHARED;
    case SpvStorageClassUniform:
    case SpvStorageClassStorageBuffer:
        SPIRV_REQUIRE(t, block->members, "a variable in a buffer is not a block");
        return root->class == SpvStorageClassStorageBuffer ||
                       spirv_has(t, block->id, WHOLE, SpvDecorationBufferBlock)
                   ? STORAGE_BUFFER_BLOCK
                   : STORAGE_UNIFORM_BLOCK;
    default:
        spirv_fail(t, "OpenGL has no variables of the storage class %u", (unsigned)root->class);
    }
}

bool spirv_has_vertices(const Translator *t, const Root *root)
{
    StageKind kind = t->module->kind;
    return root->storage == STORAGE_CONTROL_OUTPUT ||
           (root->storage == STORAGE_INPUT && kind >= STAGE_CONTROL && kind <= STAGE_GEOMETRY);
}

static bool belongs_to_patch(const Translator *t, const Root *root)
{
    uint32_t built_in = spirv_decoration(t, root->id, WHOLE, SpvDecorationBuiltIn, 0);
    return built_in == SpvBuiltInTessLevelOuter || built_in == SpvBuiltInTessLevelInner ||
           spirv_has(t, root->id, WHOLE, SpvDecorationPatch) ||
           spirv_has(t, spirv_innermost(root->type)->id, 0, SpvDecorationPatch);
}

/* Finds the arrays that choose a vertex, or one block of many. */
static void find_instances(Translator *t, Root *root)
{
    const SpirvType *type = root->instance_type = root->type;
    if (root->storage >= STORAGE_UNIFORM_BLOCK) {
        root->instance_count = 1;
        for (; type->type->base == TYPE_ARRAY; type = root->instance_type = type->part) {
            root->instance_count *= MIN(type->length, MAX_BLOCK_BINDINGS + 1U);
            SPIRV_REQUIRE(t, root->instance_count && root->instance_count <= MAX_BLOCK_BINDINGS,
                          "an array of blocks has no size, or is too large");
        }
    } else if (type->type->base == TYPE_ARRAY && spirv_has_vertices(t, root) && !belongs_to_patch(t, root)) {
        const StageLayout *layout = &t->module->layout;
        root->instance_type = type->part;
        root->instance_count = t->module->kind == STAGE_GEOMETRY ? topology_corners(layout->input_topology)
                               : root->storage == STORAGE_INPUT  ? MAX_PATCH_VERTICES
                                                                 : layout->max_vertices;
    }
}

static void create_private(Translator *t, Root *root)
{
    uint32_t words = root->type->type->words;
    spirv_word_types(t, root->type);
    exits_declare(&t->now.stores, &root->carried, words);
    root->is_array = words > MAX_SEPARATE_WORDS || spirv_has(t, root->id, root->member, HINT_NEEDS_ARRAY);
    if (root->is_array)
        root->array = ir_array(t->b, words);
    else
        root->variables = ARENA_ARRAY(&t->arena, IrVariable, words);
    if (spirv_has(t, root->id, root->member, HINT_IS_WRITTEN))
        spirv_note_write(t, root);
}

static void split_built_ins(Translator *t, Root *root)
{
    const SpirvType *block = root->instance_type;
    Root *members = ARENA_ARRAY(&t->arena, Root, block->length);
    for (uint32_t i = 0; i < block->length; i++) {
        members[i] = *root;
        members[i].member = i;
        members[i].block = block->id;
        members[i].type = members[i].instance_type = block->members[i];
        if (root->storage == STORAGE_PRIVATE)
            create_private(t, &members[i]);
    }
    root->members = members;
}

/* A module with one entry point has all its uniforms listed, and any other only those that are used. */
static void list_if_declared(Translator *t, Root *root)
{
    if (root->class != SpvStorageClassInput && root->class != SpvStorageClassOutput) {
        if (t->entry_point_count == 1 && root->storage != STORAGE_PRIVATE && root->storage != STORAGE_SHARED)
            spirv_list(t, root);
    } else if (spirv_entity(t, root->id)->is_in_interface) {
        for (uint32_t i = 0; root->members && i < root->instance_type->length; i++)
            if (spirv_has(t, root->members[i].block, i, SpvDecorationOffset))
                spirv_list(t, &root->members[i]);
        if (!root->members)
            spirv_list(t, root);
    }
}

/* Compilers index a constant array by storing all of it to a variable just before. Once is enough. */
static const Value *hoist_store(Translator *t, Root *root)
{
    const uint32_t *store = spirv_entity(t, root->id)->only_store;
    const Value *value =
        store && t->now.frame && spirv_length(store) > 2 ? spirv_entity(t, store[2])->value : NULL;
    if (!value || value->pointer || value->scope->outer)
        return NULL;
    root->hoisted = store;
    return value;
}

static void initialise(Translator *t, Root *root)
{
    Pointer pointer = spirv_pointer_to(root);
    const Value *value = spirv_length(t->instruction) > 4 ? spirv_data(t, 4) : hoist_store(t, root);
    if (value) {
        spirv_check_words(t, root->type, value->words, value->count);
        if (root->storage == STORAGE_UNIFORM)
            root->initial = value->words;
        else if (root->class != SpvStorageClassOutput || spirv_entity(t, root->id)->is_in_interface)
            spirv_store(t, &pointer, value->words, value->count);
    } else if (t->now.loops && !root->is_array) {
        /* It would keep its value from the turn before, and a register with it. */
        spirv_store(t, &pointer, spirv_zeros(t, root->type), root->type->type->words);
    }
}

bool spirv_run_variable(Translator *t)
{
    if (spirv_opcode(t->instruction) != SpvOpVariable)
        return false;
    const SpirvType *pointer_type = spirv_type(t, 1);
    Root *root = ARENA_NEW(&t->arena, Root);
    *root = (Root){spirv_word(t, 2), WHOLE, (SpvStorageClass)spirv_word(t, 3), .type = pointer_type->part,
                   .scope = t->now.scope};
    SPIRV_REQUIRE(t, !pointer_type->type && root->type, "the type of a variable is not a pointer");
    SPIRV_REQUIRE(t, (root->class == SpvStorageClassFunction) == (t->now.frame != NULL),
                  "the variable's storage class does not belong here");
    root->storage = choose_storage(t, root);
    SPIRV_REQUIRE(t, root->storage == STORAGE_UNIFORM || !type_contains_opaque(root->type->type),
                  "only a uniform can hold samplers and images");
    SPIRV_REQUIRE(t, root->storage == STORAGE_BUFFER_BLOCK || !root->type->has_runtime_array,
                  "only a storage block can hold a run-time array");
    find_instances(t, root);

    bool is_interface = root->class == SpvStorageClassInput || root->class == SpvStorageClassOutput;
    if (is_interface && root->instance_type->members &&
        spirv_has(t, root->instance_type->id, 0, SpvDecorationBuiltIn))
        split_built_ins(t, root);
    else if (root->storage == STORAGE_PRIVATE)
        create_private(t, root);
    initialise(t, root);
    list_if_declared(t, root);

    Pointer pointer = spirv_pointer_to(root);
    spirv_define_pointer(t, &pointer, NULL);
    return true;
}
