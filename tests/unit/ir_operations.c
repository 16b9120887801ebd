/* Each operation gives what operations.h defines: folded, interpreted and as machine code, with operands that
 * are constant, uniform or varying. */
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/float_state.h"
#include "ir/evaluate.h"
#include "ir/function.h"
#include "jit/code.h"
#include "random_program.h"

#define ONES UINT32_MAX
#define SIGN 0x80000000U
#define QUIET IR_CANONICAL_NAN
#define F(x) float_bits(x)

typedef enum Source { CONSTANT, UNIFORM, VARYING, SOURCES } Source;

typedef struct Case {
    IrOperation operation;
    uint32_t result, operands[3];
} Case;

typedef struct Lanes {
    uint32_t words[3][IR_MAX_LANES];
} Lanes;

static IrValue as_word(IrBuilder *b, IrValue value)
{
    if (ir_type(b, value) == IR_BOOL)
        return ir_select(b, value, ir_int(b, 1), ir_int(b, 0));
    return ir_type(b, value) == IR_FLOAT ? ir_as_int(b, value) : value;
}

static IrValue build_operand(IrBuilder *b, IrType type, Source source, unsigned index, uint32_t bits)
{
    if (source == CONSTANT)
        return ir_constant(b, type, bits);
    IrAddress address = {ir_argument(b, 0),
                         .displacement = (int32_t)(index * sizeof(uint32_t[IR_MAX_LANES]))};
    IrValue value =
        (source == UNIFORM ? ir_load : ir_load_lanes)(b, type == IR_BOOL ? IR_INT : type, address);
    return type == IR_BOOL ? ir_ne(b, value, ir_int(b, 0)) : value;
}

static bool takes_a_constant(IrOperation operation)
{
    return operation == IR_SHL16 || operation == IR_SHR16 || operation == IR_SHUFFLE8;
}

static Code *compile(IrOperation operation, const Source *sources, const uint32_t *constants, Backend backend)
{
    Arena arena = {0};
    IrBuilder *b = ir_begin(&arena);
    ir_set_lanes(b, code_lanes(backend));
    IrValue operands[3] = {0};
    for (unsigned i = 0; i < ir_signatures[operation].operand_count; i++) {
        /* NOLINTNEXTLINE(clang-analyzer-core.uninitialized.Assign): no operation has over 3 operands */
        Source source = i == 1 && takes_a_constant(operation) ? CONSTANT : sources[i];
        operands[i] = build_operand(b, ir_signatures[operation].operands[i], source, i, constants[i]);
    }
    IrValue result = ir_operation(b, operation, operands[0], operands[1], operands[2]);
    ir_store_lanes(b, (IrAddress){ir_argument(b, 1)}, as_word(b, result));
    Code *code = code_compile(b, backend, ir_signatures[operation].name);
    arena_free(&arena);
    return code;
}

static void check(const Code *code, Backend backend, const Case *expected)
{
    _Alignas(64) static uint8_t scratch[4096];
    Lanes lanes;
    uint32_t results[IR_MAX_LANES];
    for (unsigned i = 0; i < 3 * IR_MAX_LANES; i++)
        lanes.words[i / IR_MAX_LANES][i % IR_MAX_LANES] = expected->operands[i / IR_MAX_LANES];
    assert_true(code_scratch_size(code) <= sizeof scratch);
    code_run(code, &lanes, results, scratch);
    for (unsigned lane = 0; lane < code_lanes(backend); lane++) {
        if (results[lane] != expected->result) {
            fail_msg("%s of %#x, %#x, %#x is %#x, not %#x", ir_signatures[expected->operation].name,
                     expected->operands[0], expected->operands[1], expected->operands[2], results[lane],
                     expected->result);
        }
    }
}

static void check_every_way(const Case *expected)
{
    for (unsigned way = 0; way < (settings()->backend + 1) * SOURCES * SOURCES; way++) {
        Source sources[] = {way % SOURCES, way / SOURCES % SOURCES, way % SOURCES};
        Backend backend = way / (SOURCES * SOURCES);
        Code *code = compile(expected->operation, sources, expected->operands, backend);
        check(code, backend, expected);
        code_release(code);
    }
}

static void edge_cases_are_as_defined(void **state)
{
    (void)state;
    const Case cases[] = {
        {IR_FNEG, SIGN, {0}},
        {IR_FNEG, QUIET, {QUIET}},
        {IR_FABS, 1, {SIGN | 1}},
        {IR_FSQRT, SIGN, {SIGN}},
        {IR_FSQRT, QUIET, {F(-1)}},
        {IR_FLOOR, F(-1), {SIGN | 1}},
        {IR_CEIL, SIGN, {F(-0.5F)}},
        {IR_TRUNC, F(-2), {F(-2.75F)}},
        {IR_ROUND, F(2), {F(2.5F)}},
        {IR_ROUND, F(-4), {F(-3.5F)}},
        {IR_INT_TO_FLOAT, F(0x1p24F), {0x1000001}},
        {IR_UINT_TO_FLOAT, F(0x1p32F), {ONES}},
        {IR_UINT_TO_FLOAT, F(0x1.000002p31F), {0x80000081}},
        {IR_FLOAT_TO_INT, INT32_MAX, {F(0x1p31F)}},
        {IR_FLOAT_TO_INT, SIGN, {F(-INFINITY)}},
        {IR_FLOAT_TO_INT, 0, {QUIET}},
        {IR_FLOAT_TO_INT, ONES, {F(-1.9F)}},
        {IR_FLOAT_TO_UINT, ONES, {F(0x1p32F)}},
        {IR_FLOAT_TO_UINT, 0xffffff00, {F(0x1.fffffep31F)}},
        {IR_FLOAT_TO_UINT, 0, {F(-3)}},
        {IR_FLOAT_TO_UINT, 0, {QUIET}},
        {IR_TRUNC_TO_INT, SIGN, {F(0x1p31F)}},
        {IR_TRUNC_TO_INT, SIGN, {QUIET}},
        {IR_ROUND_TO_INT, 2, {F(2.5F)}},
        {IR_ROUND_TO_INT, SIGN, {F(INFINITY)}},
        {IR_HALF_TO_FLOAT, F(0x1p-24F), {0xffff0001}},
        {IR_HALF_TO_FLOAT, F(-INFINITY), {0xfc00}},
        {IR_HALF_TO_FLOAT, QUIET, {0x7c01}},
        {IR_FLOAT_TO_HALF, 0x7e00, {ONES}},
        {IR_FLOAT_TO_HALF, 0x7bff, {F(65519)}},
        {IR_FLOAT_TO_HALF, 0x7c00, {F(65520)}},
        {IR_FLOAT_TO_HALF, 0x8000, {F(-0x1p-25F)}},
        {IR_FLOAT_TO_HALF, 0x0002, {F(0x1.8p-24F)}},
        {IR_AS_FLOAT, 0xffa00001, {0xffa00001}}, /* as_int undoes it */
        {IR_AS_INT, 0xff800000, {F(-INFINITY)}},
        {IR_RAW_BITS, SIGN, {F(-0.0F)}},
        {IR_IABS, SIGN, {SIGN}},
        {IR_FIND_LOW_BIT, 32, {0}},
        {IR_FIND_LOW_BIT, 31, {SIGN}},
        {IR_COUNT_BITS, 32, {ONES}},
        {IR_MASK, ONES, {true}},
        {IR_LOGICAL_NOT, true, {false}},
        {IR_FADD, 0, {SIGN, 0}},
        {IR_FADD, 2, {1, 1}},
        {IR_FSUB, QUIET, {F(INFINITY), F(INFINITY)}},
        {IR_FMUL, QUIET, {F(INFINITY), 0}},
        {IR_FDIV, F(-INFINITY), {F(1), SIGN}},
        {IR_FDIV, 2, {3, F(2)}},
        {IR_FMIN, QUIET, {QUIET, F(1)}},
        {IR_FMIN, 0, {0, SIGN}},
        {IR_FMAX, 0, {0, QUIET}},
        {IR_FMAX, SIGN, {SIGN, 0}},
        {IR_FEQ, true, {SIGN, 0}},
        {IR_FEQ, false, {QUIET, QUIET}},
        {IR_FNE, true, {QUIET, QUIET}},
        {IR_FLT, false, {QUIET, F(1)}},
        {IR_FLE, false, {F(1), QUIET}},
        {IR_ADD, SIGN, {INT32_MAX, 1}},
        {IR_SUB, ONES, {0, 1}},
        {IR_MUL, 1, {ONES, ONES}},
        {IR_UMUL_HIGH, ONES - 1, {ONES, ONES}},
        {IR_IDIV, ONES, {5, 0}},
        {IR_IDIV, SIGN, {SIGN, ONES}},
        {IR_IDIV, -3U, {-7U, 2}},
        {IR_UDIV, ONES, {0, 0}},
        {IR_UDIV, 0, {ONES - 1, ONES}},
        {IR_UDIV, 0x55555555, {ONES, 3}},
        {IR_IMIN, ONES, {ONES, 1}},
        {IR_IMAX, 1, {ONES, 1}},
        {IR_UMIN, 1, {ONES, 1}},
        {IR_UMAX, ONES, {ONES, 1}},
        {IR_AND, 8, {12, 10}},
        {IR_AND_NOT, 4, {12, 10}},
        {IR_OR, 14, {12, 10}},
        {IR_XOR, 6, {12, 10}},
        {IR_SHL, 2, {1, 33}},
        {IR_SHR, 1, {SIGN, ONES}},
        {IR_SAR, ONES, {SIGN, 63}},
        {IR_EQ, false, {SIGN, 0}},
        {IR_NE, true, {SIGN, 0}},
        {IR_ILT, false, {SIGN, SIGN}},
        {IR_ILE, true, {SIGN, INT32_MAX}},
        {IR_ULT, false, {SIGN, INT32_MAX}},
        {IR_ULE, true, {ONES, ONES}},
        {IR_LOGICAL_AND, false, {true, false}},
        {IR_LOGICAL_OR, true, {true, false}},
        {IR_LOGICAL_XOR, false, {true, true}},
        {IR_ADD16, 0x00030000, {0x0001ffff, 0x00020001}},
        {IR_SUB16, 0x0001ffff, {0x00020000, 0x00010001}},
        {IR_MUL16, 0x00060001, {0x0002ffff, 0x0003ffff}},
        {IR_UMUL_HIGH16, 0x0001fffe, {0x8000ffff, 0x0002ffff}},
        {IR_MUL_ROUND16, 0x80000001, {0x80000001, 0x80004000}},
        {IR_IMIN16, 0x80000001, {0x80000002, 0x7fff0001}},
        {IR_IMAX16, 0x7fff0002, {0x80000002, 0x7fff0001}},
        {IR_SHL16, 0xfff0fff0, {ONES, 4}},
        {IR_SHR16, 0x00010001, {ONES, 15}},
        {IR_DOT16, SIGN, {0x80008000, 0x80008000}},
        {IR_DOT8, 0x80007fff, {ONES, 0x80807f7f}},
        {IR_ADD_SATURATE8, 0xff03ff00, {0xff018000, 0x01028000}},
        {IR_SUB_SATURATE8, 0xfe000000, {0xff018000, 0x01028000}},
        {IR_SHUFFLE8, 0x11004444, {0x44332211, 0x00800303}},
        {IR_FMA, F(0x1p-46F), {F(0x1.000002p0F), F(0x1.000002p0F), F(-0x1.000004p0F)}},
        {IR_FMA, 0, {SIGN, F(1), 0}},
    };
    bool is_covered[IR_OPERATION_COUNT] = {[IR_OFFSET] = true}; /* by the random programs */
    for (size_t i = 0; i < COUNT(cases); i++) {
        check_every_way(&cases[i]);
        is_covered[cases[i].operation] = true;
    }
    for (unsigned operation = 0; operation < IR_OPERATION_COUNT; operation++)
        assert_true(is_covered[operation]);
}

static uint32_t awkward_operand(IrOperation operation, unsigned index, unsigned choice)
{
    /* NOLINTNEXTLINE(clang-analyzer-core.DivideZero): the list is not empty */
    uint32_t bits = awkward_words[choice % awkward_word_count];
    if (index == 1 && takes_a_constant(operation))
        return operation == IR_SHUFFLE8 ? bits & 0x83838383 : bits % 16;
    if (ir_signatures[operation].operands[index] == IR_FLOAT)
        return ir_is_nan(bits) ? QUIET : bits;
    return ir_signatures[operation].operands[index] == IR_BOOL ? bits % 2 : bits;
}

/* Runs one kernel on every awkward value of the operand `varied`. */
static void check_awkward_values(Backend backend, IrOperation operation, const Source *sources,
                                 unsigned fixed, unsigned varied)
{
    Case expected = {operation};
    for (unsigned i = 0; i < 3; i++)
        expected.operands[i] = awkward_operand(operation, i, i == 2 ? fixed * 7 : fixed);
    Code *code = compile(operation, sources, expected.operands, backend);
    for (unsigned choice = 0; choice < awkward_word_count; choice++) {
        uint32_t *x = expected.operands;
        x[varied] = awkward_operand(operation, varied, choice);
        ir_evaluate(operation, 1, &expected.result, x, x + 1, x + 2);
        if (ir_signatures[operation].result == IR_FLOAT && operation != IR_AS_FLOAT &&
            ir_is_nan(expected.result))
            expected.result = QUIET;
        check(code, backend, &expected);
    }
    code_release(code);
}

/* Constants are where the algebra and the selection have their special cases. */
static void check_every_pair(Backend backend)
{
    for (IrOperation operation = 0; operation < IR_OPERATION_COUNT; operation++) {
        bool is_unary = ir_signatures[operation].operand_count == 1;
        for (unsigned fixed = 0; fixed < (is_unary ? 1 : awkward_word_count) && operation != IR_OFFSET;
             fixed++) {
            for (Source source = UNIFORM; source <= VARYING; source++) {
                check_awkward_values(backend, operation, (Source[]){source, source, source}, fixed, 0);
                check_awkward_values(backend, operation, (Source[]){source, CONSTANT, CONSTANT}, fixed, 0);
                if (!is_unary && !takes_a_constant(operation))
                    check_awkward_values(backend, operation, (Source[]){CONSTANT, source, source}, fixed, 1);
            }
        }
    }
}

static void every_pair_of_awkward_values_agrees(void **state)
{
    (void)state;
    for (Backend backend = MIN(BACKEND_NARROW, settings()->backend); backend <= settings()->backend;
         backend++)
        check_every_pair(backend);
}

static void folding_ignores_the_callers_floating_point_state(void **state)
{
    (void)state;
#ifdef __aarch64__
    enum { FLUSHING_TOWARDS_ZERO = 0x01c00000 };
#else
    enum { FLUSHING_TOWARDS_ZERO = 0xffc0 };
#endif
    Arena arena = {0};
    IrBuilder *b = ir_begin(&arena);
    FloatState usual = float_state_read();
    float_state_write(FLUSHING_TOWARDS_ZERO);
    IrValue third = ir_fdiv(b, ir_constant(b, IR_FLOAT, 5), ir_float(b, 3));
    FloatState after = float_state_read();
    float_state_write(usual);

    uint32_t bits = 0;
    assert_true(ir_is_constant(b, third, &bits));
    assert_int_equal(bits, 2);
    assert_int_equal(after, FLUSHING_TOWARDS_ZERO);
    arena_free(&arena);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(edge_cases_are_as_defined),
        cmocka_unit_test(every_pair_of_awkward_values_agrees),
        cmocka_unit_test(folding_ignores_the_callers_floating_point_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
