/* Declares types, each with the type that GLSL would give it. */
#include "spirv/translator.h"

enum { MAX_TYPE_DEPTH = 64, MAX_TYPE_WORDS = MAX_STORAGE_BLOCK_SIZE / SPIRV_WORD_BYTES };

static void declare(Translator *t, SpirvType type)
{
    type.id = spirv_word(t, 1);
    SPIRV_REQUIRE(t, type.depth <= MAX_TYPE_DEPTH, "types are nested more than %d deep", MAX_TYPE_DEPTH);
    SPIRV_REQUIRE(t, !type.type || type.type->words <= MAX_TYPE_WORDS, "the type has more than %d words",
                  MAX_TYPE_WORDS);
    spirv_entity(t, type.id)->type = arena_copy(&t->arena, &type, sizeof type);
}

/* A type that can be part of another. */
static const SpirvType *part_at(Translator *t, uint32_t index)
{
    const SpirvType *part = spirv_type(t, index);
    SPIRV_REQUIRE(t, part->type && part->type->base != TYPE_VOID, "%%%u cannot be part of a type", part->id);
    return part;
}

static void declare_scalar(Translator *t)
{
    enum { WORD_BITS = 32 };
    SpvOp opcode = spirv_opcode(t->instruction);
    BaseType base = opcode == SpvOpTypeBool ? TYPE_BOOL : TYPE_VOID;
    if (opcode == SpvOpTypeInt || opcode == SpvOpTypeFloat) {
        uint32_t width = spirv_word(t, 2);
        SPIRV_REQUIRE(t, width == WORD_BITS || (opcode == SpvOpTypeFloat && width == 2 * WORD_BITS),
                      "numbers of %u bits are not supported", width);
        if (opcode == SpvOpTypeInt)
            base = spirv_word(t, 3) ? TYPE_INT : TYPE_UINT;
        else
            base = width == WORD_BITS ? TYPE_FLOAT : TYPE_DOUBLE;
    }
    declare(t, (SpirvType){.type = type_scalar(base)});
}

static void declare_vector_or_matrix(Translator *t)
{
    const SpirvType *part = part_at(t, 2);
    uint32_t count = spirv_word(t, 3);
    bool is_matrix = spirv_opcode(t->instruction) == SpvOpTypeMatrix;
    const Type *type = NULL;
    if (part->type->base <= TYPE_DOUBLE && part->depth == is_matrix && count >= 2 && count <= 4)
        type = is_matrix ? type_matrix(part->type->base, count, part->type->rows)
                         : type_vector(part->type->base, count);
    SPIRV_REQUIRE(t, type, "there is no vector or matrix of %u times %%%u", count, part->id);
    declare(t, (SpirvType){.type = type, .part = part, .length = count, .depth = (uint8_t)(part->depth + 1)});
}

static void declare_image(Translator *t)
{
    enum { ARRAYED = 1, MULTISAMPLED = 2, HOLDS_DEPTH = 1, IS_STORAGE = 2 };
    static const struct {
        SpvDim dimensions;
        unsigned flags;
    } targets[TARGET_COUNT] = {
        [TARGET_1D] = {SpvDim1D},
        [TARGET_2D] = {SpvDim2D},
        [TARGET_3D] = {SpvDim3D},
        [TARGET_CUBE] = {SpvDimCube},
        [TARGET_RECTANGLE] = {SpvDimRect},
        [TARGET_1D_ARRAY] = {SpvDim1D, ARRAYED},
        [TARGET_2D_ARRAY] = {SpvDim2D, ARRAYED},
        [TARGET_BUFFER] = {SpvDimBuffer},
        [TARGET_2D_MULTISAMPLE] = {SpvDim2D, MULTISAMPLED},
        [TARGET_2D_MULTISAMPLE_ARRAY] = {SpvDim2D, ARRAYED | MULTISAMPLED},
        [TARGET_CUBE_ARRAY] = {SpvDimCube, ARRAYED},
    };
    BaseType sampled = part_at(t, 2)->type->base;
    unsigned flags = (spirv_word(t, 5) ? ARRAYED : 0) | (spirv_word(t, 6) ? MULTISAMPLED : 0), target = 0;
    while (target < TARGET_COUNT &&
           (targets[target].dimensions != spirv_word(t, 3) || targets[target].flags != flags))
        target++;
    SPIRV_REQUIRE(t, target < TARGET_COUNT && sampled >= TYPE_INT && sampled <= TYPE_FLOAT,
                  "OpenGL has no such type of image");

    /* Whether a lookup compares is up to its instruction. The type is only what queries report. */
    const Type *shadow = spirv_word(t, 4) == HOLDS_DEPTH ? type_sampler(target, sampled, true) : NULL;
    const Type *sampler = shadow ? shadow : type_sampler(target, sampled, false);
    declare(t, (SpirvType){.type = spirv_word(t, 7) == IS_STORAGE ? type_image(target, sampled) : sampler});
}

static void declare_sampled_image(Translator *t)
{
    const SpirvType *image = part_at(t, 2);
    SPIRV_REQUIRE(t, image->type->base == TYPE_SAMPLER, "%%%u cannot be sampled", image->id);
    declare(t, *image);
}

/* An offset or a stride, or 0 without one. */
static uint32_t declared_bytes(Translator *t, uint32_t member, SpvDecoration decoration)
{
    uint32_t bytes = spirv_decoration(t, spirv_word(t, 1), member, decoration, 0);
    SPIRV_REQUIRE(t, bytes % SPIRV_WORD_BYTES == 0 && bytes <= MAX_STORAGE_BLOCK_SIZE,
                  "an offset or stride of %u is misaligned or too large", bytes);
    return bytes;
}

static void declare_array(Translator *t)
{
    const SpirvType *element = part_at(t, 2);
    bool has_length = spirv_opcode(t->instruction) == SpvOpTypeArray;
    uint32_t length = has_length ? spirv_constant(t, 3) : 0;
    SPIRV_REQUIRE(t, length || !has_length, "an array has no elements");
    SPIRV_REQUIRE(t, element->type->base != TYPE_ARRAY || element->length,
                  "the elements of an array are run-time arrays");
    /* Each element counts, even a struct that holds only a run-time array. */
    SPIRV_REQUIRE(t, length <= MAX_TYPE_WORDS, "an array has %u elements", length);
    uint32_t stride = declared_bytes(t, WHOLE, SpvDecorationArrayStride);
    declare(t, (SpirvType){.type = type_strided_array(&t->module->arena, element->type, length, stride),
                           .part = element,
                           .length = length,
                           .depth = (uint8_t)(element->depth + 1),
                           .has_runtime_array = !has_length || element->has_runtime_array});
}

/* The MemoryQualifiers among the decorations. */
static uint8_t spirv_memory_qualifiers(const Translator *t, uint32_t id, uint32_t member)
{
    static const struct {
        SpvDecoration decoration;
        MemoryQualifier qualifier;
    } qualifiers[] = {
        {SpvDecorationCoherent, MEMORY_COHERENT},      {SpvDecorationVolatile, MEMORY_VOLATILE},
        {SpvDecorationRestrict, MEMORY_RESTRICT},      {SpvDecorationNonWritable, MEMORY_READ_ONLY},
        {SpvDecorationNonReadable, MEMORY_WRITE_ONLY},
    };
    uint8_t memory = 0;
    for (size_t i = 0; i < COUNT(qualifiers); i++)
        memory |= spirv_has(t, id, member, qualifiers[i].decoration) ? qualifiers[i].qualifier : 0;
    return memory;
}

static void declare_struct(Translator *t)
{
    uint32_t id = spirv_word(t, 1), count = spirv_length(t->instruction) - 2;
    SPIRV_REQUIRE(t, count, "a struct has no members");
    Field *fields = ARENA_ARRAY(&t->module->arena, Field, count);
    SpirvType type = {.members = ARENA_ARRAY(&t->arena, const SpirvType *, count), .length = count};
    for (uint32_t i = 0; i < count; i++) {
        const SpirvType *member = type.members[i] = part_at(t, 2 + i);
        type.depth = (uint8_t)MAX(type.depth, member->depth + 1);
        type.has_runtime_array = member->has_runtime_array;
        SPIRV_REQUIRE(t, !member->has_runtime_array || (i == count - 1 && !member->length),
                      "a run-time array is not the last member of a block");
        SPIRV_REQUIRE(t, !member->has_runtime_array || !member->part->has_runtime_array,
                      "a run-time array holds another");
        fields[i] = (Field){
            .name = "",
            .type = member->type,
            .row_major = spirv_has(t, id, i, SpvDecorationRowMajor),
            .has_offset = spirv_has(t, id, i, SpvDecorationOffset),
            .memory = spirv_memory_qualifiers(t, id, i),
            .offset = declared_bytes(t, i, SpvDecorationOffset),
            .matrix_stride = declared_bytes(t, i, SpvDecorationMatrixStride),
        };
    }
    type.type = type_struct(&t->module->arena, "", fields, count);
    declare(t, type);
}

static void declare_pointer(Translator *t)
{
    declare(t, (SpirvType){.part = part_at(t, 3)});
}

/* Calls are inlined, and check their arguments where they are used. */
static void declare_function(Translator *t)
{
    declare(t, (SpirvType){0});
}

bool spirv_run_type(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpTypeVoid, declare_scalar},
        {SpvOpTypeBool, declare_scalar},
        {SpvOpTypeInt, declare_scalar},
        {SpvOpTypeFloat, declare_scalar},
        {SpvOpTypeVector, declare_vector_or_matrix},
        {SpvOpTypeMatrix, declare_vector_or_matrix},
        {SpvOpTypeImage, declare_image},
        {SpvOpTypeSampledImage, declare_sampled_image},
        {SpvOpTypeArray, declare_array},
        {SpvOpTypeRuntimeArray, declare_array},
        {SpvOpTypeStruct, declare_struct},
        {SpvOpTypePointer, declare_pointer},
        {SpvOpTypeFunction, declare_function},
    };
    return spirv_run_rule(t, rules, COUNT(rules));
}
