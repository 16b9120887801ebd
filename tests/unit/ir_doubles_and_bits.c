/* The functions of doubles.h and bits.h agree with C on awkward values: folded, interpreted and compiled. */
#include <float.h>
#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "ir/bits.h"
#include "ir/doubles.h"
#include "jit/code.h"
#include "random_program.h"

static const double doubles[] = {
    0,
    -0.0,
    1,
    -1,
    0.5,
    -0.5,
    2.5,
    -3.5,
    0.1,
    1e-310,
    DBL_MIN,
    DBL_MAX,
    1e300,
    0x1p31,
    0x1p31 - 0.5,
    -0x1p31 - 1,
    0x1p32,
    0x1p32 - 0.5,
    0x1p-150,
    0x1p52 + 1,
    1 + DBL_EPSILON,
    0x1.ffffffp127,
    1 + 0x1p-24,
    INFINITY,
    -INFINITY,
    NAN,
    -NAN,
};

static uint64_t from_double(double x)
{
    uint64_t bits;
    memcpy(&bits, &x, sizeof bits);
    return isnan(x) ? UINT64_C(0x7ff8000000000000) : bits;
}

static uint64_t from_float(float x)
{
    return isnan(x) ? 0x7fc00000 : float_bits(x);
}

static uint32_t reversed(uint32_t bits)
{
    uint32_t result = 0;
    FOR_EACH_BIT (bit, bits)
        result |= 1U << (31 - bit);
    return result;
}

static IrDouble word(IrBuilder *b, IrValue x)
{
    if (ir_type(b, x) == IR_BOOL)
        x = ir_select(b, x, ir_int(b, 1), ir_int(b, 0));
    return (IrDouble){ir_type(b, x) == IR_FLOAT ? ir_as_int(b, x) : x, ir_int(b, 0)};
}

/* X(the IR, C), on the doubles x and y and the ints i and j. */
#define FUNCTIONS(X) \
    X(ir_dsqrt(b, x), from_double(sqrt(x))) \
    X(ir_dfloor(b, x), from_double(floor(x))) \
    X(ir_dceil(b, x), from_double(ceil(x))) \
    X(ir_dtrunc(b, x), from_double(trunc(x))) \
    X(ir_dround(b, x), from_double(nearbyint(x))) \
    X(ir_dadd(b, x, ir_dneg(b, y)), from_double(x - y)) \
    X(ir_dsub(b, ir_dabs(b, x), y), from_double(fabs(x) - y)) \
    X(ir_dmul(b, ir_dmul(b, x, y), ir_double(b, 0.1)), from_double(x *y * 0.1)) \
    X(ir_ddiv(b, x, y), from_double(x / y)) \
    X(ir_dmin(b, x, y), from_double(y < x ? y : x)) \
    X(ir_dmax(b, x, y), from_double(x < y ? y : x)) \
    X(ir_dfma(b, x, x, y), from_double(fma(x, x, y))) \
    X(ir_float_to_double(b, ir_as_float(b, i)), from_double(bits_float(i))) \
    X(ir_int_to_double(b, i), from_double((int32_t)i)) \
    X(ir_uint_to_double(b, i), from_double(i)) \
    X(word(b, ir_deq(b, x, y)), x == y) \
    X(word(b, ir_dne(b, x, y)), x != y) \
    X(word(b, ir_dlt(b, x, y)), x < y) \
    X(word(b, ir_dle(b, x, y)), x <= y) \
    X(word(b, ir_double_to_float(b, x)), from_float((float)x)) \
    X(word(b, ir_double_to_int(b, x)), isnan(x) ? 0 : (uint32_t)(int32_t)CLAMP(x, INT32_MIN, INT32_MAX)) \
    X(word(b, ir_double_to_uint(b, x)), isnan(x) ? 0 : (uint32_t)CLAMP(x, 0, UINT32_MAX)) \
    X(word(b, ir_imul_high(b, i, j)), (uint32_t)((int64_t)(int32_t)i * (int32_t)j >> 32)) \
    X(word(b, ir_find_high_bit(b, i)), i ? 31U - __builtin_clz(i) : UINT32_MAX) \
    X(word(b, ir_reverse_bits(b, i)), reversed(i))

#define NAME(built, computed) #built,
#define BUILT(built, computed) built,
#define COMPUTED(built, computed) computed,
static const char *const names[] = {FUNCTIONS(NAME)};
enum { FUNCTION_COUNT = COUNT(names), WORDS = 6 };

static void build(IrBuilder *b, const IrValue words[WORDS], IrDouble results[FUNCTION_COUNT])
{
    IrDouble x = {words[0], words[1]}, y = {words[2], words[3]};
    IrValue i = words[4], j = words[5];
    memcpy(results, (IrDouble[]){FUNCTIONS(BUILT)}, FUNCTION_COUNT * sizeof *results);
}

static void check(const uint32_t words[WORDS], unsigned function, uint32_t low, uint32_t high)
{
    double x, y;
    memcpy(&x, words, sizeof x);
    memcpy(&y, words + 2, sizeof y);
    uint32_t i = words[4], j = words[5];
    const uint64_t expected[] = {FUNCTIONS(COMPUTED)};
    if (expected[function] != ((uint64_t)high << 32 | low))
        fail_msg("%s is %08x%08x for %a, %a, %#x, %#x", names[function], high, low, x, y, i, j);
}

static unsigned case_count(void)
{
    return awkward_word_count * awkward_word_count;
}

static void make_case(unsigned number, uint32_t words[WORDS])
{
    memcpy(words, &doubles[number % COUNT(doubles)], sizeof(double));
    memcpy(words + 2, &doubles[number / COUNT(doubles) % COUNT(doubles)], sizeof(double));
    words[4] = awkward_words[number % awkward_word_count];
    words[5] = awkward_words[number / awkward_word_count % awkward_word_count];
}

static void constants_fold(void **state)
{
    (void)state;
    for (unsigned number = 0; number < case_count(); number++) {
        Arena arena = {0};
        IrBuilder *b = ir_begin(&arena);
        uint32_t words[WORDS], low = 0, high = 0;
        IrValue constants[WORDS];
        IrDouble results[FUNCTION_COUNT];
        make_case(number, words);
        for (unsigned i = 0; i < WORDS; i++)
            constants[i] = ir_int(b, words[i]);
        build(b, constants, results);
        for (unsigned i = 0; i < FUNCTION_COUNT; i++) {
            assert_true(ir_is_constant(b, results[i].low, &low) && ir_is_constant(b, results[i].high, &high));
            check(words, i, low, high);
        }
        arena_free(&arena);
    }
}

static Code *compile(Backend backend)
{
    Arena arena = {0};
    IrBuilder *b = ir_begin(&arena);
    ir_set_lanes(b, code_lanes(backend));
    IrValue words[WORDS];
    IrDouble results[FUNCTION_COUNT];
    for (int i = 0; i < WORDS; i++)
        words[i] = ir_load(
            b, IR_INT, (IrAddress){ir_argument(b, 0), ir_mul(b, ir_lane(b), ir_int(b, 4 * WORDS)), 4 * i});
    build(b, words, results);
    for (int i = 0; i < FUNCTION_COUNT; i++) {
        IrAddress address = {ir_argument(b, 1), ir_mul(b, ir_lane(b), ir_int(b, 8 * FUNCTION_COUNT)), 8 * i};
        ir_store_row(b, 2, address, (IrValue[]){results[i].low, results[i].high});
    }
    Code *code = code_compile(b, backend, "doubles");
    arena_free(&arena);
    return code;
}

static void check_backend(Backend backend)
{
    _Alignas(64) static uint8_t scratch[32 << 10];
    Code *code = compile(backend);
    assert_true(code_scratch_size(code) <= sizeof scratch);
    for (unsigned first = 0; first < case_count(); first += code_lanes(backend)) {
        uint32_t words[IR_MAX_LANES][WORDS], results[IR_MAX_LANES][FUNCTION_COUNT][2];
        for (unsigned lane = 0; lane < code_lanes(backend); lane++)
            make_case(first + lane, words[lane]);
        code_run(code, words, results, scratch);
        for (unsigned lane = 0; lane < code_lanes(backend); lane++) {
            for (unsigned i = 0; i < FUNCTION_COUNT; i++)
                check(words[lane], i, results[lane][i][0], results[lane][i][1]);
        }
    }
    code_release(code);
}

static void every_back_end_agrees_with_c(void **state)
{
    (void)state;
    for (Backend backend = 0; backend <= settings()->backend; backend++)
        check_backend(backend);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(constants_fold),
                                       cmocka_unit_test(every_back_end_agrees_with_c)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
