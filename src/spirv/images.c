/* The instructions that read textures, and that read and write images. */
#include "builtin/tables.h"
#include "ir/maths.h"
#include "spirv/translator.h"

typedef enum Variant {
    COMPARES = 1 << 0,
    PROJECTS = 1 << 1,
} Variant;

typedef struct Lookup {
    SpvOp opcode;
    TextureOperation operation;
    unsigned flags;
} Lookup;

/* Gradients among its image operands turn an explicit level into TEXTURE_SAMPLE_GRADIENT. */
static const Lookup lookups[] = {
    {SpvOpImageSampleImplicitLod, TEXTURE_SAMPLE},
    {SpvOpImageSampleExplicitLod, TEXTURE_SAMPLE_LOD},
    {SpvOpImageSampleDrefImplicitLod, TEXTURE_SAMPLE, COMPARES},
    {SpvOpImageSampleDrefExplicitLod, TEXTURE_SAMPLE_LOD, COMPARES},
    {SpvOpImageSampleProjImplicitLod, TEXTURE_SAMPLE, PROJECTS},
    {SpvOpImageSampleProjExplicitLod, TEXTURE_SAMPLE_LOD, PROJECTS},
    {SpvOpImageSampleProjDrefImplicitLod, TEXTURE_SAMPLE, PROJECTS | COMPARES},
    {SpvOpImageSampleProjDrefExplicitLod, TEXTURE_SAMPLE_LOD, PROJECTS | COMPARES},
    {SpvOpImageFetch, TEXTURE_FETCH},
    {SpvOpImageGather, TEXTURE_GATHER},
    {SpvOpImageDrefGather, TEXTURE_GATHER, COMPARES},
    {SpvOpImageQueryLod, TEXTURE_QUERY_LOD},
};

/* The coordinates but for a layer; also those of a gradient or an offset. */
static unsigned dimensions(const Type *type)
{
    return builtin_target_shapes[type->target].dimensions;
}

static Pointer opaque_at(Translator *t, uint32_t index, BaseType base)
{
    Pointer pointer = spirv_pointer(t, index);
    SPIRV_REQUIRE(t, pointer.type->type->base == base, "%%%u is not %s", t->instruction[index],
                  base == TYPE_IMAGE ? "a storage image" : "a sampled image");
    return pointer;
}

static void place(Translator *t, IrValue *operands, uint32_t index, BaseType base, unsigned count)
{
    memcpy(operands, spirv_components(t, index, base, count), count * sizeof *operands);
}

static IrType texel_type(const Type *opaque)
{
    return opaque->sampled == TYPE_FLOAT ? IR_FLOAT : IR_INT;
}

/* The result takes as many of a hole's `count` results as its type has room for. */
static void define_from(Translator *t, const IrValue *results, unsigned count)
{
    count = MIN(count, spirv_data_type(t, 1)->type->words);
    spirv_define(t, arena_copy(&t->arena, results, count * sizeof *results), count);
}

/* Where the image operands are in the instruction, by the shift of their bit. 0 for those that are absent. */
typedef struct ImageOperands {
    uint8_t at[SpvImageOperandsMinLodShift];
} ImageOperands;

static ImageOperands find_operands(Translator *t, uint32_t index)
{
    ImageOperands operands = {{0}};
    uint32_t mask = index < spirv_length(t->instruction) ? t->instruction[index++] : 0;
    SPIRV_REQUIRE(t, mask < SpvImageOperandsMinLodMask, "the image operands %#x are not supported", mask);
    FOR_EACH_BIT (shift, mask) {
        operands.at[shift] = (uint8_t)index;
        index += shift == SpvImageOperandsGradShift ? 2 : 1;
    }
    return operands;
}

/* ---- Textures ---- */

static void place_coordinates(Translator *t, const Lookup *lookup, const Type *sampler, IrValue *operands)
{
    bool has_layer =
        builtin_target_shapes[sampler->target].has_layers && lookup->operation != TEXTURE_QUERY_LOD;
    unsigned count = dimensions(sampler) + has_layer;
    place(t, operands + TEXTURE_COORDINATES, 4, lookup->operation == TEXTURE_FETCH ? TYPE_INT : TYPE_FLOAT,
          count);
    if (lookup->flags & COMPARES)
        place(t, operands + TEXTURE_REFERENCE, 5, TYPE_FLOAT, 1);
    if (!(lookup->flags & PROJECTS))
        return;
    IrValue scale = ir_reciprocal(t->b, spirv_components(t, 4, TYPE_FLOAT, count + 1)[count]);
    for (unsigned i = TEXTURE_COORDINATES; i <= TEXTURE_REFERENCE; i++)
        if (operands[i])
            operands[i] = ir_fmul(t->b, operands[i], scale);
}

static void place_level(Translator *t, const Type *sampler, ImageOperands given, IrHole *hole)
{
    IrValue *level = hole->operands + TEXTURE_LOD;
    uint32_t bias = given.at[SpvImageOperandsBiasShift], lod = given.at[SpvImageOperandsLodShift];
    uint32_t gradient = given.at[SpvImageOperandsGradShift], sample = given.at[SpvImageOperandsSampleShift];
    uint32_t *operation = &hole->details[2];
    if (*operation == TEXTURE_SAMPLE && bias) {
        place(t, level, bias, TYPE_FLOAT, 1);
    } else if (*operation == TEXTURE_FETCH) {
        *level = sample || lod ? *spirv_components(t, sample ? sample : lod, TYPE_INT, 1) : ir_int(t->b, 0);
    } else if (*operation == TEXTURE_SAMPLE_LOD && gradient) {
        *operation = TEXTURE_SAMPLE_GRADIENT;
        place(t, hole->operands + TEXTURE_DDX, gradient, TYPE_FLOAT, dimensions(sampler));
        place(t, hole->operands + TEXTURE_DDY, gradient + 1, TYPE_FLOAT, dimensions(sampler));
    } else if (*operation == TEXTURE_SAMPLE_LOD) {
        SPIRV_REQUIRE(t, lod, "the lookup has neither a level nor gradients");
        place(t, level, lod, TYPE_FLOAT, 1);
    }
    if (*operation == TEXTURE_SAMPLE && t->module->kind != STAGE_FRAGMENT) {
        *operation = TEXTURE_SAMPLE_LOD;
        *level = ir_float(t->b, 0);
    }
}

/* Whether GLSL has such a lookup, as the sampling kernel builds no others. */
static bool can_look_up(const Translator *t, const Lookup *lookup, const Type *sampler, bool has_offset)
{
    TextureTarget target = sampler->target;
    const TargetShape *shape = &builtin_target_shapes[target];
    bool is_cube = target == TARGET_CUBE || target == TARGET_CUBE_ARRAY;
    bool can_filter = shape->has_levels || target == TARGET_RECTANGLE;
    if ((has_offset && (is_cube || !can_filter)) ||
        (lookup->flags & PROJECTS && (is_cube || shape->has_layers)) ||
        (lookup->flags & COMPARES && !type_sampler(target, sampler->sampled, true)))
        return false;
    switch (lookup->operation) {
    case TEXTURE_FETCH:
        return !is_cube;
    case TEXTURE_GATHER:
        return can_filter && (shape->dimensions == 2 || is_cube);
    case TEXTURE_QUERY_LOD:
        return shape->has_levels && t->module->kind == STAGE_FRAGMENT;
    default:
        return can_filter;
    }
}

/* Each of four offsets gives the last texel of its own gather. */
static void gather_four(Translator *t, const Pointer *pointer, IrHole *hole, uint32_t index, IrValue *results)
{
    const Value *offsets = spirv_data(t, index);
    const Type *type = offsets->type->type;
    SPIRV_REQUIRE(t,
                  hole->details[2] == TEXTURE_GATHER && type->base == TYPE_ARRAY && type->words == 2 * 4 &&
                      spirv_signless(type->element->base) == TYPE_INT,
                  "ConstOffsets is not four offsets for a gather");
    for (size_t i = 0; i < 4; i++) {
        IrValue texels[4];
        memcpy(hole->operands + TEXTURE_OFFSET, offsets->words + 2 * i, 2 * sizeof(IrValue));
        spirv_access(t, pointer, *hole, texels);
        results[i] = texels[3];
    }
}

static void look_up(Translator *t, const Lookup *lookup)
{
    Pointer pointer = opaque_at(t, 3, TYPE_SAMPLER);
    const Type *sampler = pointer.type->type;
    bool has_component = lookup->opcode == SpvOpImageGather,
         finds_level = lookup->operation == TEXTURE_QUERY_LOD;
    ImageOperands given = find_operands(t, has_component || lookup->flags & COMPARES ? 6 : 5);
    uint32_t offset = MAX(given.at[SpvImageOperandsConstOffsetShift], given.at[SpvImageOperandsOffsetShift]);
    uint32_t offsets = given.at[SpvImageOperandsConstOffsetsShift];
    SPIRV_REQUIRE(t, can_look_up(t, lookup, sampler, offset || offsets), "a %s has no such lookup here",
                  sampler->name);

    IrHole hole = {MODULE_TEXTURE,
                   {[2] = lookup->operation, has_component ? spirv_constant(t, 5) % 4 : 0},
                   .operand_count = TEXTURE_OPERAND_COUNT,
                   .result_count = lookup->flags & COMPARES && lookup->operation != TEXTURE_GATHER ? 1 : 4,
                   .result_type = finds_level ? IR_FLOAT : texel_type(sampler)};
    place_coordinates(t, lookup, sampler, hole.operands);
    place_level(t, sampler, given, &hole);
    if (offset)
        place(t, hole.operands + TEXTURE_OFFSET, offset, TYPE_INT, dimensions(sampler));

    IrValue results[4];
    if (offsets)
        gather_four(t, &pointer, &hole, offsets, results);
    else
        spirv_access(t, &pointer, hole, results);
    define_from(t, results, finds_level ? 2 : hole.result_count);
}

/* ---- Images ---- */

static void place_texel(Translator *t, const Type *image, uint32_t coordinates, uint32_t sample,
                        IrValue *operands)
{
    const TargetShape *shape = &builtin_target_shapes[image->target];
    place(t, operands + IMAGE_COORDINATES, coordinates, TYPE_INT,
          MIN(shape->dimensions + shape->has_layers, 3));
    if (shape->has_samples) {
        SPIRV_REQUIRE(t, sample, "the texel of a multisample image has no sample");
        place(t, operands + IMAGE_SAMPLE, sample, TYPE_INT, 1);
    }
}

static IrHole image_hole(ImageOperation operation, IrType result_type, uint8_t result_count)
{
    return (IrHole){MODULE_IMAGE,        {[2] = operation}, operation < IMAGE_SIZE,
                    IMAGE_OPERAND_COUNT, result_count,      result_type};
}

static void read_image(Translator *t)
{
    Pointer pointer = opaque_at(t, 3, TYPE_IMAGE);
    IrHole hole = image_hole(IMAGE_LOAD, texel_type(pointer.type->type), 4);
    place_texel(t, pointer.type->type, 4, find_operands(t, 5).at[SpvImageOperandsSampleShift], hole.operands);
    IrValue results[4];
    spirv_access(t, &pointer, hole, results);
    define_from(t, results, 4);
}

static void write_image(Translator *t)
{
    Pointer pointer = opaque_at(t, 1, TYPE_IMAGE);
    const Type *image = pointer.type->type;
    IrHole hole = image_hole(IMAGE_STORE, texel_type(image), 0);
    place_texel(t, image, 2, find_operands(t, 4).at[SpvImageOperandsSampleShift], hole.operands);
    for (unsigned i = 0; i < 4; i++)
        hole.operands[IMAGE_VALUE + i] = ir_constant(t->b, texel_type(image), 0);
    place(t, hole.operands + IMAGE_VALUE, 3, spirv_signless(image->sampled), MIN(spirv_data(t, 3)->count, 4));
    spirv_access(t, &pointer, hole, NULL);
}

static void point_at_texel(Translator *t)
{
    Pointer pointer = opaque_at(t, 3, TYPE_IMAGE);
    pointer.is_texel = true;
    place_texel(t, pointer.type->type, 4, 5, pointer.values + POINTER_TEXEL);
    spirv_define_pointer(t, &pointer, NULL);
}

IrValue spirv_texel_atomic(Translator *t, const Pointer *pointer, IrAtomic atomic, IrValue value,
                           IrValue expected)
{
    IrHole hole = image_hole(IMAGE_ATOMIC, IR_INT, 1);
    hole.details[3] = atomic;
    memcpy(hole.operands, pointer->values + POINTER_TEXEL, IMAGE_VALUE * sizeof(IrValue));
    hole.operands[IMAGE_VALUE] = value;
    hole.operands[IMAGE_EXPECTED] = expected;
    IrValue result;
    spirv_access(t, pointer, hole, &result);
    return result;
}

/* ---- Both ---- */

static void query(Translator *t)
{
    SpvOp opcode = spirv_opcode(t->instruction);
    bool is_image = spirv_pointer(t, 3).type->type->base == TYPE_IMAGE && opcode != SpvOpImageQueryLevels;
    bool asks_size = opcode == SpvOpImageQuerySize || opcode == SpvOpImageQuerySizeLod;
    Pointer pointer = opaque_at(t, 3, is_image ? TYPE_IMAGE : TYPE_SAMPLER);
    const TargetShape *shape = &builtin_target_shapes[pointer.type->type->target];
    uint8_t count = asks_size ? shape->size_count : 1;

    IrHole hole = image_hole(asks_size ? IMAGE_SIZE : IMAGE_SAMPLES, IR_INT, count);
    if (!is_image) {
        TextureOperation operation = asks_size                         ? TEXTURE_SIZE
                                     : opcode == SpvOpImageQueryLevels ? TEXTURE_QUERY_LEVELS
                                                                       : TEXTURE_QUERY_SAMPLES;
        hole = (IrHole){MODULE_TEXTURE, {[2] = operation}, false, TEXTURE_OPERAND_COUNT, 4, IR_INT};
        if (opcode == SpvOpImageQuerySizeLod)
            place(t, hole.operands + TEXTURE_LOD, 4, TYPE_INT, 1);
    }
    IrValue results[4];
    spirv_access(t, &pointer, hole, results);
    define_from(t, results, count);
}

bool spirv_run_image(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpImageRead, read_image},
        {SpvOpImageWrite, write_image},
        {SpvOpImageTexelPointer, point_at_texel},
        {SpvOpImageQuerySize, query},
        {SpvOpImageQuerySizeLod, query},
        {SpvOpImageQueryLevels, query},
        {SpvOpImageQuerySamples, query},
    };
    for (size_t i = 0; i < COUNT(lookups); i++) {
        if (lookups[i].opcode == spirv_opcode(t->instruction)) {
            look_up(t, &lookups[i]);
            return true;
        }
    }
    return spirv_run_rule(t, rules, COUNT(rules));
}
