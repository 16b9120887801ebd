/* The shapes that back ends treat specially, and that random programs seldom have. Each kernel's machine code
 * must write what the interpreter does. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

#include "ir/maths.h"
#include "jit/code.h"
#include "random_program.h"

enum { INPUT_WORDS = 256, OUTPUT_ROWS = 512, ROW_BYTES = 4 * IR_MAX_LANES };

typedef struct Kernel {
    IrBuilder *b;
    uint64_t random;
    int32_t rows;
} Kernel;

static unsigned below(Kernel *k, unsigned limit)
{
    k->random = k->random * 6364136223846793005U + 1442695040888963407U;
    return (unsigned)(k->random >> 33) % limit;
}

static IrValue input(Kernel *k, IrType type)
{
    int32_t word = (int32_t)below(k, INPUT_WORDS - IR_MAX_LANES);
    return ir_load_lanes(k->b, type, (IrAddress){ir_argument(k->b, 0), .displacement = 4 * word});
}

static void output(Kernel *k, IrValue value)
{
    IrAddress row = {ir_argument(k->b, 1), .displacement = k->rows++ * ROW_BYTES};
    ir_store_lanes(k->b, row, ir_type(k->b, value) == IR_FLOAT ? ir_as_int(k->b, value) : value);
}

/* Returns the size of the code. */
static size_t run(void (*build)(Kernel *), unsigned seed, Backend backend, unsigned lanes, void *results)
{
    static const uint32_t signalling[] = {0x7f800001, 0xffa00000};
    uint32_t words[INPUT_WORDS];
    for (unsigned i = 0; i < INPUT_WORDS; i++)
        words[i] = i % 16 ? awkward_words[i % awkward_word_count] : signalling[i / 16 % 2];

    Arena arena = {0};
    Kernel k = {ir_begin(&arena), seed};
    ir_set_lanes(k.b, lanes);
    build(&k);
    Code *code = code_compile(k.b, backend, "test");
    arena_free(&arena);
    void *scratch = aligned_alloc(64, ALIGN_UP(code_scratch_size(code) + 1, 64));
    for (uint32_t barrier = code_run(code, words, results, scratch); barrier;)
        barrier = code_resume(code, barrier, scratch);
    size_t size = code_size(code);
    free(scratch);
    code_release(code);
    return size;
}

static size_t check(void (*build)(Kernel *), unsigned seeds)
{
    static uint8_t expected[OUTPUT_ROWS][ROW_BYTES], actual[OUTPUT_ROWS][ROW_BYTES];
    size_t size = 0;
    if (settings()->backend == BACKEND_INTERPRETER)
        skip();
    for (Backend backend = BACKEND_NARROW; backend <= settings()->backend; backend++) {
        for (unsigned seed = 0; seed < seeds; seed++) {
            memset(expected, 0, sizeof expected);
            memset(actual, 0, sizeof actual);
            run(build, seed, BACKEND_INTERPRETER, code_lanes(backend), expected);
            size = run(build, seed, backend, code_lanes(backend), actual);
            if (memcmp(expected, actual, sizeof actual) != 0)
                fail_msg("seed %u differs on %s", seed, backend_names[backend]);
        }
    }
    return size;
}

/* ---- Floats of which something is known ---- */

static IrValue float_constant(Kernel *k)
{
    static const float usual[] = {0,     -0.0F,  1,       -1,      255,     32767,
                                  32768, -32768, 0x1p15F, 0x1p30F, 0x1p31F, 0x1p127F};
    if (below(k, 4))
        return ir_float(k->b, usual[below(k, COUNT(usual))]);
    return ir_constant(k->b, IR_FLOAT, awkward_words[below(k, awkward_word_count)]);
}

static IrValue field_of_word(Kernel *k)
{
    static const IrOperation operations[] = {IR_AND, IR_SHR, IR_SHUFFLE8};
    IrOperation operation = operations[below(k, COUNT(operations))];
    uint32_t bits =
        awkward_words[below(k, awkward_word_count)] & (operation == IR_SHUFFLE8 ? 0x83838383 : UINT32_MAX);
    IrValue word = input(k, IR_INT);
    return ir_int_to_float(k->b, ir_operation(k->b, operation, word, ir_int(k->b, bits), 0));
}

static IrValue derive(Kernel *k, IrValue x, IrValue y)
{
    static const IrOperation unary[] = {IR_FNEG, IR_FABS, IR_FLOOR, IR_CEIL, IR_ROUND, IR_FSQRT};
    static const IrOperation binary[] = {IR_FMIN, IR_FMAX, IR_FMIN, IR_FMAX, IR_FMUL, IR_FADD, IR_FSUB};
    IrBuilder *b = k->b;
    IrValue constant = float_constant(k), other = below(k, 3) ? constant : y;
    bool swaps = below(k, 2);
    switch (below(k, 10)) {
    case 0:
        return ir_operation(b, unary[below(k, COUNT(unary))], x, 0, 0);
    case 1:
        return ir_fsub(b, x, ir_floor(b, x));
    case 2:
        return ir_clamp(b, x, constant, float_constant(k));
    case 3:
        return ir_fma(b, x, other, y);
    case 4:
        return ir_select(b, ir_flt(b, x, y), x, other);
    case 5:
        return field_of_word(k);
    default:
        return ir_operation(b, binary[below(k, COUNT(binary))], swaps ? other : x, swaps ? x : other, 0);
    }
}

static void build_floats(Kernel *k)
{
    IrBuilder *b = k->b;
    IrValue values[24], least = ir_or(b, ir_and(b, input(k, IR_INT), ir_int(b, 1)), ir_int(b, 0x80008000));
    for (unsigned i = 0; i < COUNT(values); i++) {
        IrValue x = i < 3 ? input(k, IR_FLOAT) : values[i - 1 - below(k, 3)];
        values[i] = i < 3 ? x : derive(k, x, values[below(k, i)]);
        output(k, values[i]);
        output(k, ir_trunc_to_int(b, values[i]));
        IrValue weight = ir_round_to_int(b, ir_fmul(b, values[i], float_constant(k)));
        output(k, weight);
        output(k, ir_mul_round16(b, least, ir_shuffle8(b, weight, ir_int(b, 0x01000100))));
        IrValue factors = ir_int(b, awkward_words[below(k, awkward_word_count)]);
        output(k, ir_mul_round16(b, least, ir_dot8(b, input(k, IR_INT), factors)));
    }
}

static void known_ranges_change_no_result(void **state)
{
    (void)state;
    check(build_floats, 400);
}

/* ---- Shuffles and elements ---- */

static void build_shuffles(Kernel *k)
{
    IrValue x = ir_mul(k->b, ir_lane(k->b), ir_int(k->b, 0x01030507)), y = ir_xor(k->b, x, ir_int(k->b, -1));
    for (unsigned pattern = 0; pattern < 256; pattern++) {
        output(k, ir_quad_swizzle(k->b, x, pattern));
        output(k, ir_quad_pick(k->b, x, y, pattern));
    }
}

static void every_pattern_moves_the_right_lanes(void **state)
{
    (void)state;
    check(build_shuffles, 1);
}

/* Neighbouring uniforms, some of which fill a row. */
static void build_uniforms(Kernel *k)
{
    IrBuilder *b = k->b;
    IrValue x = ir_int_to_float(b, ir_lane(b)), last = x;
    unsigned first = below(k, INPUT_WORDS - 16);
    for (unsigned i = 0; i < 16; i++) {
        IrAddress address = {ir_argument(b, 0), .displacement = 4 * (int32_t)(first + below(k, 12)),
                             .constant = true};
        IrValue uniform = ir_load(b, IR_FLOAT, address);
        output(k, ir_fmul(b, uniform, x));
        output(k, ir_fma(b, ir_fneg(b, x), uniform, last));
        output(k, ir_fsub(b, uniform, last));
        last = uniform;
    }
}

static void uniforms_may_share_a_register(void **state)
{
    (void)state;
    check(build_uniforms, 50);
}

/* ---- Neighbouring accesses ---- */

/* Each lane has four rows of its own, which two pointers reach. */
static void build_overlaps(Kernel *k)
{
    static const IrType types[] = {IR_INT, IR_INT, IR_INT, IR_INT};
    IrBuilder *b = k->b;
    IrValue memory = ir_argument(b, 1), zero = ir_load(b, IR_INT, (IrAddress){memory});
    IrValue pointers[] = {memory, ir_offset(b, memory, zero)}, sum = zero, stored[2][4], loaded[4];
    for (unsigned i = 0; i < 8; i++)
        stored[i / 4][i % 4] = input(k, IR_INT);
    for (unsigned i = 0; i < 40; i++) {
        IrAddress address = {pointers[below(k, 4) == 0], ir_mul(b, ir_lane(b), ir_int(b, 64))};
        address.displacement = 16 * (int32_t)below(k, 4);
        if (below(k, 3)) {
            ir_store_row(b, 4, address, stored[below(k, 2)]);
        } else {
            ir_load_row(b, 4, types, address, loaded);
            sum = ir_add(b, sum, loaded[0]);
        }
    }
    k->rows = IR_MAX_LANES;
    output(k, sum);
}

static void accesses_that_overlap_keep_their_order(void **state)
{
    (void)state;
    check(build_overlaps, 100);
}

/* ---- Distances ---- */

static void build_long_loop(Kernel *k)
{
    IrBuilder *b = k->b;
    IrVariable sum = ir_variable(b, IR_INT), turn = ir_variable(b, IR_INT);
    IrArray array = ir_array(b, 1 << 16);
    IrLabel done = ir_loop(b);
    ir_leave_if(b, ir_eq(b, ir_get(b, turn), ir_int(b, 3)), done);
    ir_set(b, turn, ir_add(b, ir_get(b, turn), ir_int(b, 1)));
    IrValue x = ir_add(b, ir_get(b, sum), ir_lane(b));
    for (unsigned i = 0; i < 40000; i++)
        x = ir_xor(b, ir_mul(b, x, ir_int(b, 2 * i + 1001)), ir_shr(b, x, ir_int(b, 7)));
    ir_array_set(b, array, ir_shr(b, x, ir_int(b, 16)), x);
    ir_barrier(b);
    ir_set(b, sum, ir_array_get(b, array, IR_INT, ir_shr(b, x, ir_int(b, 16))));
    ir_end_loop(b);
    output(k, ir_get(b, sum));
}

/* Arm's branches and constants reach a megabyte, and its displacements far less. */
static void code_and_scratch_may_be_megabytes_long(void **state)
{
    (void)state;
    assert_true(check(build_long_loop, 1) > 1 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(known_ranges_change_no_result),
        cmocka_unit_test(every_pattern_moves_the_right_lanes),
        cmocka_unit_test(uniforms_may_share_a_register),
        cmocka_unit_test(accesses_that_overlap_keep_their_order),
        cmocka_unit_test(code_and_scratch_may_be_megabytes_long),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
