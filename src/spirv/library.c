/* The instructions that are built-in functions of GLSL under other names: all of GLSL.std.450, and some of
 * the core. Both front ends emit the same code for them. */
#include "spirv/translator.h"

enum { MAX_RESULT_WORDS = 32 };

typedef struct Argument {
    const Type *type;
    const IrValue *words;
} Argument;

typedef struct LibraryRule {
    const char *name;
    BaseType base; /* how the instruction reads an integer, whatever its type says */
} LibraryRule;

/* clang-format off */
#define SAME(Name, name) [GLSLstd450##Name] = {name}
#define SIGNED(Name, name) [GLSLstd450##Name] = {name, TYPE_INT}
#define UNSIGNED(Name, name) [GLSLstd450##Name] = {name, TYPE_UINT}
#define PACKING(Format) SAME(Pack##Format, "pack" #Format), SAME(Unpack##Format, "unpack" #Format)

/* GLSL's min, max and clamp ignore a NaN, as NMin, NMax and NClamp must. */
static const LibraryRule extended_rules[GLSLstd450Count] = {
    SAME(Round, "round"), SAME(RoundEven, "roundEven"), SAME(Trunc, "trunc"), SAME(Floor, "floor"),
    SAME(Ceil, "ceil"), SAME(Fract, "fract"), SAME(Modf, "modf"), SAME(ModfStruct, "modf"),
    SAME(FAbs, "abs"), SIGNED(SAbs, "abs"), SAME(FSign, "sign"), SIGNED(SSign, "sign"),
    SAME(Radians, "radians"), SAME(Degrees, "degrees"),
    SAME(Sin, "sin"), SAME(Cos, "cos"), SAME(Tan, "tan"),
    SAME(Asin, "asin"), SAME(Acos, "acos"), SAME(Atan, "atan"), SAME(Atan2, "atan"),
    SAME(Sinh, "sinh"), SAME(Cosh, "cosh"), SAME(Tanh, "tanh"),
    SAME(Asinh, "asinh"), SAME(Acosh, "acosh"), SAME(Atanh, "atanh"),
    SAME(Pow, "pow"), SAME(Exp, "exp"), SAME(Log, "log"), SAME(Exp2, "exp2"), SAME(Log2, "log2"),
    SAME(Sqrt, "sqrt"), SAME(InverseSqrt, "inversesqrt"),
    SAME(FMin, "min"), SAME(NMin, "min"), SIGNED(SMin, "min"), UNSIGNED(UMin, "min"),
    SAME(FMax, "max"), SAME(NMax, "max"), SIGNED(SMax, "max"), UNSIGNED(UMax, "max"),
    SAME(FClamp, "clamp"), SAME(NClamp, "clamp"), SIGNED(SClamp, "clamp"), UNSIGNED(UClamp, "clamp"),
    SAME(FMix, "mix"), SAME(Step, "step"), SAME(SmoothStep, "smoothstep"), SAME(Fma, "fma"),
    SAME(Frexp, "frexp"), SAME(FrexpStruct, "frexp"), SAME(Ldexp, "ldexp"),
    PACKING(Snorm4x8), PACKING(Unorm4x8), PACKING(Snorm2x16), PACKING(Unorm2x16), PACKING(Half2x16),
    PACKING(Double2x32),
    SAME(Length, "length"), SAME(Distance, "distance"), SAME(Cross, "cross"), SAME(Normalize, "normalize"),
    SAME(FaceForward, "faceforward"), SAME(Reflect, "reflect"), SAME(Refract, "refract"),
    SAME(Determinant, "determinant"), SAME(MatrixInverse, "inverse"),
    SAME(FindILsb, "findLSB"), SIGNED(FindSMsb, "findMSB"), UNSIGNED(FindUMsb, "findMSB"),
};

static const struct {
    SpvOp opcode;
    LibraryRule rule;
} core_rules[] = {
    {SpvOpDot, {"dot"}}, {SpvOpOuterProduct, {"outerProduct"}}, {SpvOpTranspose, {"transpose"}},
    {SpvOpFMod, {"mod"}}, {SpvOpIsNan, {"isnan"}}, {SpvOpIsInf, {"isinf"}},
    {SpvOpAny, {"any"}}, {SpvOpAll, {"all"}},
    {SpvOpIAddCarry, {"uaddCarry"}}, {SpvOpISubBorrow, {"usubBorrow"}},
    {SpvOpUMulExtended, {"umulExtended"}}, {SpvOpSMulExtended, {"imulExtended"}},
    {SpvOpBitFieldInsert, {"bitfieldInsert"}}, {SpvOpBitReverse, {"bitfieldReverse"}},
    {SpvOpBitFieldSExtract, {"bitfieldExtract", TYPE_INT}}, {SpvOpBitFieldUExtract, {"bitfieldExtract", TYPE_UINT}},
    {SpvOpBitCount, {"bitCount"}},
    {SpvOpDPdx, {"dFdx"}}, {SpvOpDPdxFine, {"dFdxFine"}}, {SpvOpDPdxCoarse, {"dFdxCoarse"}},
    {SpvOpDPdy, {"dFdy"}}, {SpvOpDPdyFine, {"dFdyFine"}}, {SpvOpDPdyCoarse, {"dFdyCoarse"}},
    {SpvOpFwidth, {"fwidth"}}, {SpvOpFwidthFine, {"fwidthFine"}}, {SpvOpFwidthCoarse, {"fwidthCoarse"}},
    {SpvOpSubgroupAnyKHR, {"anyInvocation"}}, {SpvOpSubgroupAllKHR, {"allInvocations"}},
    {SpvOpSubgroupAllEqualKHR, {"allInvocationsEqual"}},
};
/* clang-format on */

/* The `out` parameters come last, and have no arguments. */
static bool takes(const BuiltinOverload *overload, BaseType base, const Argument *arguments, unsigned count)
{
    if (overload->parameter_count != count + (unsigned)__builtin_popcount(overload->outputs) ||
        (base != TYPE_VOID && overload->parameters[0]->base != base))
        return false;
    for (unsigned i = 0; i < count; i++) {
        const Type *wanted = overload->parameters[i], *given = arguments[i].type;
        if (spirv_signless(wanted->base) != spirv_signless(given->base) || wanted->rows != given->rows ||
            wanted->columns != given->columns)
            return false;
    }
    return true;
}

static const BuiltinOverload *find_overload(Translator *t, const char *name, BaseType base,
                                            const Argument *arguments, unsigned count)
{
    enum { SEARCH_STEPS = 16 };
    spirv_spend(t, SEARCH_STEPS);
    if (!t->overloads)
        t->overloads = ARENA_ARRAY(&t->arena, BuiltinOverload, BUILTIN_MAX_OVERLOADS);
    Dialect dialect = {t->module->kind, t->module->version};
    unsigned overload_count = builtin_overloads(&dialect, name, strlen(name), t->overloads);
    for (unsigned i = 0; i < overload_count; i++)
        if (takes(&t->overloads[i], base, arguments, count))
            return &t->overloads[i];
    spirv_fail(t, "this stage has no function like %s for operands of these types", name);
}

/* Returns the count of words in `results`: the function's result, and then its `out` parameters from the
 * last to the first, as SPIR-V's structs have them. */
static uint32_t call_function(Translator *t, const char *name, BaseType base, const Argument *arguments,
                              unsigned count, IrValue *results)
{
    const BuiltinOverload *overload = find_overload(t, name, base, arguments, count);
    BuiltinCall call = {overload, t->module->kind, .result = results};
    uint32_t words = overload->result->words;
    for (unsigned i = 0; i < count; i++)
        call.arguments[i] = (IrValue *)arguments[i].words;
    for (unsigned i = overload->parameter_count; i-- > count; words += overload->parameters[i]->words)
        call.arguments[i] = results + words;
    builtin_emit(t->b, &call);
    return words;
}

/* With `has_pointer`, the last operand says where to store what the result does not take. */
static void run_function(Translator *t, LibraryRule rule, uint32_t first, bool has_pointer)
{
    Argument arguments[BUILTIN_MAX_PARAMETERS];
    uint32_t count = spirv_length(t->instruction) - first - has_pointer;
    SPIRV_REQUIRE(t, count && count < COUNT(arguments), "the instruction has the wrong number of operands");
    for (uint32_t i = 0; i < count; i++) {
        const Value *value = spirv_data(t, first + i);
        arguments[i] = (Argument){value->type->type, value->words};
    }
    IrValue *results = ARENA_ARRAY(&t->arena, IrValue, MAX_RESULT_WORDS);
    uint32_t words = call_function(t, rule.name, rule.base, arguments, count, results);
    uint32_t kept = has_pointer ? arguments[0].type->words : words;
    if (has_pointer) {
        Pointer pointer = spirv_pointer(t, first + count);
        spirv_store(t, &pointer, results + kept, words - kept);
    }
    spirv_define(t, results, kept);
}

static void run_extended(Translator *t)
{
    uint32_t number = spirv_word(t, 4);
    SPIRV_REQUIRE(t, spirv_entity(t, spirv_word(t, 3))->is_glsl_library,
                  "the only set of extended instructions is GLSL.std.450");
    if (number >= GLSLstd450InterpolateAtCentroid && number <= GLSLstd450InterpolateAtOffset) {
        spirv_run_interpolation(t);
        return;
    }
    SPIRV_REQUIRE(t, number < COUNT(extended_rules) && extended_rules[number].name,
                  "GLSL.std.450 has no instruction %u", number);
    run_function(t, extended_rules[number], 5, number == GLSLstd450Modf || number == GLSLstd450Frexp);
}

/* Each component of a product is a dot product. A vector on the left is one row. */
static void multiply_matrices(Translator *t)
{
    const Value *left = spirv_data(t, 3), *right = spirv_data(t, 4);
    const Type *x = left->type->type, *y = right->type->type;
    unsigned rows = x->columns == 1 ? 1 : x->rows, terms = x->columns == 1 ? x->rows : x->columns;
    SPIRV_REQUIRE(t, x->base == y->base && x->base <= TYPE_DOUBLE && terms == y->rows,
                  "the operands cannot be multiplied");

    const Type *vector = type_vector(x->base, terms);
    unsigned width = type_component_words(x);
    IrValue *results = ARENA_ARRAY(&t->arena, IrValue, MAX_RESULT_WORDS), row[2 * 4];
    uint32_t words = 0;
    for (unsigned i = 0; i < rows * y->columns; i++) {
        for (unsigned word = 0; word < vector->words; word++)
            row[word] = left->words[(word / width * rows + i % rows) * width + word % width];
        Argument arguments[] = {{vector, row}, {vector, right->words + (size_t)(i / rows) * vector->words}};
        words += call_function(t, "dot", TYPE_VOID, arguments, COUNT(arguments), results + words);
    }
    spirv_define(t, results, words);
}

bool spirv_run_library(Translator *t)
{
    static const SpirvRule rules[] = {
        {SpvOpExtInst, run_extended},
        {SpvOpVectorTimesMatrix, multiply_matrices},
        {SpvOpMatrixTimesVector, multiply_matrices},
        {SpvOpMatrixTimesMatrix, multiply_matrices},
    };
    for (size_t i = 0; i < COUNT(core_rules); i++) {
        if (core_rules[i].opcode == spirv_opcode(t->instruction)) {
            run_function(t, core_rules[i].rule, 3, false);
            return true;
        }
    }
    return spirv_run_rule(t, rules, COUNT(rules));
}
