/* Describes inputs, outputs and uniforms to the linker, and refuses those that GLSL could not declare. */
#include "spirv/translator.h"

enum { MAX_LOCATIONS = MAX_VARYING_WORDS / 4, COMPONENTS = 4 };

/* A decoration with a number that is below `limit`, or else 0. */
static uint32_t bounded(Translator *t, uint32_t id, uint32_t member, SpvDecoration decoration,
                        const char *name, uint32_t limit)
{
    uint32_t value = spirv_decoration(t, id, member, decoration, 0);
    SPIRV_REQUIRE(t, value < limit, "the %s of %%%u is %u, but must be below %u", name, id, value, limit);
    return value;
}

#define BOUNDED(t, id, member, Name, limit) bounded(t, id, member, SpvDecoration##Name, #Name, limit)

/* ---- Inputs and outputs ---- */

static uint8_t interpolation(const Translator *t, uint32_t id, uint32_t member, uint8_t inherited)
{
    uint8_t kind = spirv_has(t, id, member, SpvDecorationFlat)            ? INTERPOLATE_FLAT
                   : spirv_has(t, id, member, SpvDecorationNoPerspective) ? INTERPOLATE_NOPERSPECTIVE
                                                                          : inherited & ~INTERPOLATE_PLACES;
    uint8_t place = spirv_has(t, id, member, SpvDecorationSample)     ? INTERPOLATE_SAMPLE
                    : spirv_has(t, id, member, SpvDecorationCentroid) ? INTERPOLATE_CENTROID
                                                                      : inherited & INTERPOLATE_PLACES;
    return kind | place;
}

/* Only floats can be interpolated, whatever the module says. */
static uint8_t usable_interpolation(const Translator *t, const ShaderVariable *variable, const Type *type,
                                    uint8_t declared)
{
    bool must_be_flat =
        type_contains(type, TYPE_INT) || type_contains(type, TYPE_UINT) || type_contains(type, TYPE_DOUBLE);
    bool is_interpolated = t->module->kind == STAGE_FRAGMENT && variable->mode == VARIABLE_INPUT;
    return is_interpolated && must_be_flat ? INTERPOLATE_FLAT : declared;
}

static uint8_t component(Translator *t, uint32_t id, uint32_t member, const Type *type)
{
    uint32_t first = BOUNDED(t, id, member, Component, COMPONENTS);
    type = type_innermost(type);
    SPIRV_REQUIRE(t,
                  !first || (type->base != TYPE_STRUCT && type->columns == 1 &&
                             first + type->words <= COMPONENTS && first % type_component_words(type) == 0),
                  "%%%u does not fit at the component %u", id, first);
    return (uint8_t)first;
}

/* Reads what a variable or a member says about its stream and buffer. True if it is captured. */
static bool describe_capture(Translator *t, const Root *root, uint32_t id, uint32_t member, const Type *type,
                             ShaderVariable *variable, uint32_t *offset)
{
    enum { MAX_STRIDE = MAX_FEEDBACK_INTERLEAVED_WORDS * SPIRV_WORD_BYTES };
    if (variable->mode != VARIABLE_OUTPUT)
        return false;
    if (t->module->kind == STAGE_GEOMETRY && spirv_has(t, id, member, SpvDecorationStream))
        variable->stream = (uint8_t)BOUNDED(t, id, member, Stream, MAX_STREAMS);
    if (!t->module->has_xfb_layout)
        return false;
    if (spirv_has(t, id, member, SpvDecorationXfbBuffer))
        variable->xfb_buffer = BOUNDED(t, id, member, XfbBuffer, MAX_FEEDBACK_BUFFERS);
    else if (!spirv_has(t, root->id, WHOLE, SpvDecorationXfbBuffer))
        return false;

    uint32_t stride = BOUNDED(t, id, member, XfbStride, MAX_STRIDE + 1);
    uint32_t *known = &t->module->xfb_strides[variable->xfb_buffer];
    SPIRV_REQUIRE(t, !stride || !*known || stride == *known, "the buffer %u has two values of XfbStride",
                  variable->xfb_buffer);
    *known = MAX(*known, stride);
    if (!spirv_has(t, id, member, SpvDecorationOffset))
        return false;
    *offset = BOUNDED(t, id, member, Offset, MAX_STRIDE);
    SPIRV_REQUIRE(t,
                  *offset % (type_contains(type, TYPE_DOUBLE) ? 2 * SPIRV_WORD_BYTES : SPIRV_WORD_BYTES) == 0,
                  "the Offset of %%%u is misaligned", id);
    return true;
}

/* A copy of a block's type, or of arrays of it, whose fields have their qualifiers. */
static const Type *qualify_block(Translator *t, const Root *root, const SpirvType *type,
                                 ShaderVariable *variable)
{
    Arena *arena = &t->module->arena;
    if (!type->members)
        return type_array(arena, qualify_block(t, root, type->part, variable), type->length);

    uint32_t id = type->id;
    Field *fields = ARENA_ARRAY(arena, Field, type->length);
    variable->is_patch |= spirv_has(t, id, 0, SpvDecorationPatch);
    SPIRV_REQUIRE(t, variable->location >= 0 || spirv_has(t, id, 0, SpvDecorationLocation),
                  "the block %%%u has no Location", id);
    for (uint32_t i = 0; i < type->length; i++) {
        Field *field = &fields[i];
        *field = (Field){"", type->members[i]->type, .patch = variable->is_patch};
        field->interpolation =
            usable_interpolation(t, variable, field->type, interpolation(t, id, i, variable->interpolation));
        field->invariant = variable->invariant || spirv_has(t, id, i, SpvDecorationInvariant);
        field->has_location = spirv_has(t, id, i, SpvDecorationLocation);
        field->location = BOUNDED(t, id, i, Location, MAX_LOCATIONS);
        field->component = component(t, id, i, field->type);
        field->has_component = field->component;
        field->has_xfb_offset = describe_capture(t, root, id, i, field->type, variable, &field->xfb_offset);
        field->stream = variable->stream;
    }
    return type_struct(arena, "", fields, type->length);
}

static void describe_varying(Translator *t, const Root *root, ShaderVariable *variable)
{
    StageKind kind = t->module->kind;
    const Type *type = variable->type;
    const SpirvType *innermost = spirv_innermost(root->instance_type);
    uint32_t id = root->id;
    bool is_result = kind == STAGE_FRAGMENT && variable->mode == VARIABLE_OUTPUT;
    bool is_attribute = kind == STAGE_VERTEX && variable->mode == VARIABLE_INPUT;
    SPIRV_REQUIRE(t,
                  kind != STAGE_COMPUTE && !type_contains(type, TYPE_BOOL) &&
                      type->words <= MAX_VARYING_WORDS &&
                      !(innermost->members && (is_result || is_attribute)) &&
                      !(is_result && (innermost->type->columns > 1 || type_contains(type, TYPE_DOUBLE))),
                  "the input or output %%%u has a type that it may not have, or is too large", id);

    if (spirv_has(t, id, WHOLE, SpvDecorationLocation))
        variable->location = (int)BOUNDED(t, id, WHOLE, Location, MAX_LOCATIONS);
    if (is_result && spirv_has(t, id, WHOLE, SpvDecorationIndex))
        variable->index = (int)BOUNDED(t, id, WHOLE, Index, 2);
    variable->component = component(t, id, WHOLE, type);
    variable->is_patch = spirv_has(t, id, WHOLE, SpvDecorationPatch);
    variable->interpolation = interpolation(t, id, WHOLE, 0);
    variable->is_block = innermost->members && (spirv_has(t, innermost->id, WHOLE, SpvDecorationBlock) ||
                                                spirv_has(t, innermost->id, 0, SpvDecorationLocation));
    if (variable->is_block) {
        variable->type = qualify_block(t, root, root->instance_type, variable);
    } else {
        SPIRV_REQUIRE(t, variable->location >= 0, "the input or output %%%u has no Location", id);
        variable->interpolation = usable_interpolation(t, variable, type, variable->interpolation);
    }

    bool may_be_patch = kind == (variable->mode == VARIABLE_INPUT ? STAGE_EVALUATION : STAGE_CONTROL);
    SPIRV_REQUIRE(t, !variable->is_patch || may_be_patch, "%%%u cannot belong to a patch", id);
    SPIRV_REQUIRE(t, (root->instance_count != 0) == (spirv_has_vertices(t, root) && !variable->is_patch),
                  "%%%u is not an array of vertices", id);
}

static void describe_input_or_output(Translator *t, const Root *root, ShaderVariable *variable)
{
    variable->mode = root->class == SpvStorageClassInput ? VARIABLE_INPUT : VARIABLE_OUTPUT;
    variable->type = root->instance_type->type;
    variable->has_xfb_offset =
        describe_capture(t, root, root->id, WHOLE, variable->type, variable, &variable->xfb_offset);
    uint32_t id = root->member == WHOLE ? root->id : root->block;
    variable->invariant = spirv_has(t, id, root->member, SpvDecorationInvariant);
    if (root->member != WHOLE)
        variable->has_xfb_offset =
            describe_capture(t, root, id, root->member, variable->type, variable, &variable->xfb_offset);

    if (root->member != WHOLE || spirv_has(t, id, WHOLE, SpvDecorationBuiltIn))
        spirv_describe_built_in(
            t, root, spirv_decoration(t, id, root->member, SpvDecorationBuiltIn, UINT32_MAX), variable);
    else
        describe_varying(t, root, variable);
}

/* ---- Uniforms and blocks ---- */

static void describe_binding(Translator *t, const Root *root, uint32_t count, uint32_t limit,
                             ShaderVariable *variable)
{
    SPIRV_REQUIRE(t, count <= limit, "%%%u needs more than %u bindings", root->id, limit);
    variable->has_binding = spirv_has(t, root->id, WHOLE, SpvDecorationBinding);
    variable->binding = BOUNDED(t, root->id, WHOLE, Binding, limit - count + 1);
}

static void describe_uniform(Translator *t, const Root *root, ShaderVariable *variable)
{
    uint32_t words = variable->type->words;
    BaseType base = type_innermost(variable->type)->base;
    SPIRV_REQUIRE(t, words <= MAX_UNIFORM_WORDS, "the uniform %%%u has more than %d words", root->id,
                  MAX_UNIFORM_WORDS);
    if (spirv_has(t, root->id, WHOLE, SpvDecorationLocation))
        variable->location = (int)BOUNDED(t, root->id, WHOLE, Location, MAX_UNIFORM_LOCATIONS);
    if (base == TYPE_SAMPLER || base == TYPE_IMAGE)
        describe_binding(t, root, words, base == TYPE_IMAGE ? MAX_IMAGE_UNITS : MAX_TEXTURE_UNITS, variable);
    if (!root->initial)
        return;
    uint32_t *initial = ARENA_ARRAY(&t->module->arena, uint32_t, words);
    for (uint32_t i = 0; i < words; i++)
        ir_is_constant(t->b, root->initial[i], &initial[i]);
    variable->initial = initial;
}

/* SPIR-V's counters are plain integers. */
static const Type *counter_type(Translator *t, const Type *type)
{
    if (type->base == TYPE_ARRAY)
        return type_array(&t->module->arena, counter_type(t, type->element), type->length);
    SPIRV_REQUIRE(t, type == type_scalar(TYPE_UINT), "an atomic counter is not an unsigned integer");
    return type_scalar(TYPE_COUNTER);
}

static void describe_counter(Translator *t, const Root *root, ShaderVariable *variable)
{
    variable->type = counter_type(t, variable->type);
    describe_binding(t, root, 1, MAX_COUNTER_BINDINGS, variable);
    variable->offset = BOUNDED(t, root->id, WHOLE, Offset, MAX_COUNTER_BUFFER_SIZE);
    SPIRV_REQUIRE(t,
                  variable->offset % SPIRV_WORD_BYTES == 0 &&
                      variable->offset / SPIRV_WORD_BYTES + variable->type->words <= MAX_STAGE_COUNTERS,
                  "the counter %%%u is misaligned, or ends past the largest buffer", root->id);
}

static void describe_block(Translator *t, const Root *root, ShaderVariable *variable)
{
    bool is_buffer = root->storage == STORAGE_BUFFER_BLOCK;
    const Type *block = root->instance_type->type;
    uint32_t limit = is_buffer ? MAX_STORAGE_BLOCK_SIZE : MAX_BLOCK_SIZE;
    SPIRV_REQUIRE(
        t, block->words <= limit / SPIRV_WORD_BYTES && type_size(block, (BufferLayout){is_buffer}) <= limit,
        "the block %%%u has more than %u bytes", root->id, limit);
    variable->mode = is_buffer ? VARIABLE_BUFFER : VARIABLE_UNIFORM;
    variable->is_block = true;
    variable->packing = is_buffer ? PACKING_STD430 : PACKING_STD140;
    describe_binding(t, root, root->instance_count, is_buffer ? MAX_STORAGE_BINDINGS : MAX_BLOCK_BINDINGS,
                     variable);
}

/* ---- All ---- */

void spirv_list(Translator *t, Root *root)
{
    if (root->is_listed)
        return;
    ShaderVariable variable = {"", root->type->type, VARIABLE_UNIFORM, .location = -1, .index = -1};
    BOUNDED(t, root->id, WHOLE, DescriptorSet, 1);
    if (root->storage == STORAGE_UNIFORM)
        describe_uniform(t, root, &variable);
    else if (root->storage == STORAGE_COUNTER)
        describe_counter(t, root, &variable);
    else if (root->storage >= STORAGE_UNIFORM_BLOCK)
        describe_block(t, root, &variable);
    else
        describe_input_or_output(t, root, &variable);
    variable.has_instance_name = variable.is_block;
    root->is_listed = true;
    root->index = t->now.variables.count;
    ARRAY_PUSH(&t->arena, t->now.variables, variable);
}

uint32_t spirv_use(Translator *t, Root *root)
{
    spirv_list(t, root);
    ShaderVariable *variable = &t->now.variables.items[root->index];
    variable->statically_used = true;
    variable->fields_used = UINT64_MAX;
    return root->index;
}
