/* Locates the parts of variables, and makes holes that name them.
 *
 * Every index is clamped to its array. A hole takes an offset that does not fold if it reads memory. If it
 * names an input, a sampler or one of several blocks, it is emitted for each that could be meant.
 */
#include "spirv/translator.h"

/* An index into a run-time array is clamped to this many bytes, so that offsets do not wrap. */
enum { MAX_RUNTIME_BYTES = 1 << 30 };

Pointer spirv_pointer_to(Root *root)
{
    return (Pointer){root, root->type, .layout = {.std430 = root->storage == STORAGE_BUFFER_BLOCK},
                     .in_instance = root->type == root->instance_type};
}

static IrValue clamp_index(IrBuilder *b, IrValue index, uint32_t count)
{
    return count == 1 ? ir_int(b, 0) : ir_umin(b, index, ir_int(b, count - 1));
}

static void step_to_instance(Translator *t, Pointer *pointer, IrValue index)
{
    IrBuilder *b = t->b;
    const Root *root = pointer->root;
    IrValue *instance = &pointer->values[POINTER_INSTANCE];
    uint32_t count = root->storage >= STORAGE_UNIFORM_BLOCK ? pointer->type->length : root->instance_count;
    index = clamp_index(b, index, count);
    *instance = *instance ? ir_add(b, ir_mul(b, *instance, ir_int(b, count)), index) : index;
    pointer->type = pointer->type->part;
    pointer->in_instance = pointer->type == root->instance_type;
}

static void step_to_member(Translator *t, Pointer *pointer, IrValue index)
{
    const SpirvType *type = pointer->type;
    uint32_t member;
    SPIRV_REQUIRE(t, ir_is_constant(t->b, index, &member) && member < type->length,
                  "the index is not that of a member of %%%u", type->id);
    pointer->type = type->members[member];
    if (pointer->root->members) {
        pointer->root = &pointer->root->members[member];
    } else if (pointer->root->storage >= STORAGE_UNIFORM_BLOCK) {
        const Field *field = &type->type->fields[member];
        uint8_t memory = field->memory & (MEMORY_READ_ONLY | MEMORY_COHERENT | MEMORY_VOLATILE);
        pointer->start += type_offset(type->type, member, pointer->layout);
        pointer->layout = type_field_layout(field, pointer->layout);
        pointer->is_read_only |= memory == MEMORY_READ_ONLY;
    } else {
        pointer->start += type_field_word(type->type, member);
    }
}

static uint32_t stride_in_block(Pointer *pointer)
{
    const Type *type = pointer->type->type;
    uint32_t component = type_component_words(type) * SPIRV_WORD_BYTES;
    if (type->base != TYPE_ARRAY && type->columns == 1)
        return pointer->component_stride ? pointer->component_stride : component;
    if (type->base == TYPE_ARRAY || !pointer->layout.row_major)
        return type_stride(type, pointer->layout);
    pointer->component_stride = type_stride(type, pointer->layout);
    return component;
}

static void step_to_part(Translator *t, Pointer *pointer, IrValue index)
{
    IrBuilder *b = t->b;
    const SpirvType *type = pointer->type;
    uint32_t stride =
        pointer->root->storage >= STORAGE_UNIFORM_BLOCK ? stride_in_block(pointer) : type->part->type->words;
    uint32_t count = type->length ? type->length : MAX_RUNTIME_BYTES / stride + 1, constant;
    pointer->type = type->part;
    index = clamp_index(b, index, count);
    if (ir_is_constant(b, index, &constant)) {
        pointer->start += constant * stride;
        return;
    }
    IrValue *offset = &pointer->values[POINTER_OFFSET], more = ir_mul(b, index, ir_int(b, stride));
    *offset = *offset ? ir_add(b, *offset, more) : more;
    pointer->choices = arena_copy(&t->arena, &(Choice){count, stride, pointer->choices}, sizeof(Choice));
}

void spirv_step(Translator *t, Pointer *pointer, IrValue index)
{
    spirv_spend(t, 1);
    SPIRV_REQUIRE(t, pointer->type->part || pointer->type->members, "the type %%%u has no parts",
                  pointer->type->id);
    if (!pointer->in_instance)
        step_to_instance(t, pointer, index);
    else if (pointer->type->members)
        step_to_member(t, pointer, index);
    else
        step_to_part(t, pointer, index);
}

/* ---- Holes ---- */

/* The holes that an access could mean. They differ in one detail, to which `chosen` says what to add. */
typedef struct Candidates {
    IrValue chosen;
    unsigned detail;
    uint32_t count;
    const Pointer *offsets; /* lists what may be added; NULL for the numbers below `count` */
} Candidates;

static void emit_candidates(Translator *t, const IrHole *hole, Candidates candidates, IrValue *results)
{
    IrBuilder *b = t->b;
    bool selects = !hole->has_effect && hole->result_count == 1;
    IrVariable variables[IR_HOLE_RESULTS] = {{0}};
    for (unsigned i = 0; !selects && i < hole->result_count; i++) {
        variables[i] = ir_variable(b, hole->result_type);
        ir_set(b, variables[i], ir_constant(b, hole->result_type, 0));
    }
    spirv_spend(t, candidates.count);
    for (uint32_t choice = 0; choice < candidates.count; choice++) {
        uint32_t more = candidates.offsets ? choice_offset(candidates.offsets->choices, choice) : choice;
        IrValue is_chosen = ir_eq(b, candidates.chosen, ir_int(b, more)), own[IR_HOLE_RESULTS];
        IrHole candidate = *hole;
        candidate.details[candidates.detail] += more;
        if (selects) {
            ir_hole(b, &candidate, own);
            *results = choice ? ir_select(b, is_chosen, *own, *results) : *own;
            continue;
        }
        ir_if(b, is_chosen);
        ir_hole(b, &candidate, own);
        for (unsigned i = 0; i < hole->result_count; i++)
            ir_set(b, variables[i], own[i]);
        ir_end_if(b);
    }
    for (unsigned i = 0; !selects && i < hole->result_count; i++)
        results[i] = ir_get(b, variables[i]);
}

static void give_first_operand(IrHole *hole, IrValue operand)
{
    hole->operands[0] = operand;
    hole->operand_count = MAX(hole->operand_count, operand != 0);
}

/* Shared variables are laid out as they come into use. */
static uint32_t shared_start(Translator *t, Root *root)
{
    uint32_t *bytes = &t->module->layout.shared_bytes;
    if (!root->is_listed) {
        SPIRV_REQUIRE(t, t->module->kind == STAGE_COMPUTE, "only a compute shader has shared variables");
        root->is_listed = true;
        root->index = *bytes;
        *bytes += root->type->type->words * SPIRV_WORD_BYTES;
        SPIRV_REQUIRE(t, *bytes <= MAX_SHARED_BYTES, "shared variables take more than %d bytes",
                      MAX_SHARED_BYTES);
    }
    return root->index;
}

void spirv_access(Translator *t, const Pointer *pointer, IrHole hole, IrValue *results)
{
    IrBuilder *b = t->b;
    Root *root = pointer->root;
    IrValue offset = pointer->values[POINTER_OFFSET], instance = pointer->values[POINTER_INSTANCE];
    bool counts_words = root->storage == STORAGE_SHARED || root->storage == STORAGE_COUNTER;
    Candidates candidates = {0};
    hole.details[0] = root->storage == STORAGE_SHARED ? shared_start(t, root) : spirv_use(t, root);
    hole.details[1] = pointer->start;

    if (counts_words) {
        hole.details[1] *= SPIRV_WORD_BYTES;
        give_first_operand(&hole, offset ? ir_mul(b, offset, ir_int(b, SPIRV_WORD_BYTES)) : 0);
    } else if (root->storage >= STORAGE_UNIFORM_BLOCK) {
        give_first_operand(&hole, offset);
        if (instance && !ir_is_constant(b, instance, &hole.details[2]))
            candidates = (Candidates){instance, 2, root->instance_count};
    } else if (hole.kind == MODULE_UNIFORM) {
        give_first_operand(&hole, offset);
        hole.details[2] =
            pointer->start + choice_offset(pointer->choices, choice_count(pointer->choices) - 1);
    } else {
        if (hole.kind == MODULE_INPUT || hole.kind == MODULE_READ_OUTPUT)
            give_first_operand(&hole, instance);
        candidates = (Candidates){offset, 1, choice_count(pointer->choices), pointer};
    }

    if (root->storage == STORAGE_SHARED) {
        hole.kind = hole.kind - MODULE_LOAD + HOLE_LOAD;
        memcpy(hole.details,
               (uint32_t[IR_HOLE_DETAILS]){hole.details[0] + hole.details[1], SHARED_BUFFER, hole.details[3]},
               sizeof hole.details);
    }
    if (candidates.chosen)
        emit_candidates(t, &hole, candidates, results);
    else
        ir_hole(b, &hole, results);
}

/* ---- Instructions ---- */

static void access_chain(Translator *t)
{
    Pointer pointer = spirv_pointer(t, 3);
    for (uint32_t i = 4; i < spirv_length(t->instruction); i++)
        spirv_step(t, &pointer, *spirv_components(t, i, TYPE_INT, 1));
    spirv_define_pointer(t, &pointer, NULL);
}

static void array_length(Translator *t)
{
    IrBuilder *b = t->b;
    Pointer block = spirv_pointer(t, 3), array = block;
    spirv_step(t, &array, ir_int(b, spirv_word(t, 4)));
    SPIRV_REQUIRE(t, block.type->members && array.type->has_runtime_array,
                  "the member is not a run-time array");

    IrValue *length = spirv_new_words(t, 1), size = 0, start = ir_int(b, array.start);
    spirv_access(t, &block, (IrHole){MODULE_BUFFER_SIZE, .result_count = 1, .result_type = IR_INT}, &size);
    *length = ir_udiv(b, ir_sub(b, ir_umax(b, size, start), start), ir_int(b, stride_in_block(&array)));
    spirv_define(t, length, 1);
}

bool spirv_run_pointer(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpAccessChain, access_chain},
        {SpvOpInBoundsAccessChain, access_chain},
        {SpvOpArrayLength, array_length},
    };
    return spirv_run_rule(t, rules, COUNT(rules));
}
