/* Builds a fragment stage for the compatibility profile: a program's or the fixed function's, with stipple,
 * the choice of colours and point sprites before it, and clamping and the alpha test after it. Tests of
 * SYSTEM_CORNERS fold away in each kernel. */
#include "gl/legacy/stage_builder.h"

typedef struct FragmentStage {
    const FragmentStageKey *key;
    IrVariable alpha;
} FragmentStage;

static IrValue read_system(IrBuilder *b, unsigned value, IrType type)
{
    return read_hole(b, (IrHole){HOLE_SYSTEM, {value}, .result_type = type});
}

static IrValue has_corners(IrBuilder *b, int corners)
{
    return ir_eq(b, read_system(b, SYSTEM_CORNERS, IR_INT), ir_int(b, corners));
}

static IrHole input_hole(unsigned slot, unsigned interpolation)
{
    return (IrHole){HOLE_INPUT, {slot, interpolation}, .result_type = IR_FLOAT};
}

static IrValue read_colour(IrBuilder *b, const FragmentStageKey *key, IrHole hole)
{
    if (key->flat_colours >> (hole.details[0] - SLOT_FRONT_COLOUR) & 1)
        hole = input_hole(hole.details[0], INTERPOLATE_FLAT);
    IrValue front = read_hole(b, hole);
    if (!key->two_sided)
        return front;
    hole.details[0] += SLOT_BACK_COLOUR - SLOT_FRONT_COLOUR;
    return ir_select(b, read_system(b, SYSTEM_FRONT_FACING, IR_BOOL), front, read_hole(b, hole));
}

static IrValue read_input(IrBuilder *b, const FragmentStageKey *key, IrHole hole)
{
    unsigned slot = hole.details[0];
    if (slot >= SLOT_FRONT_COLOUR && slot < SLOT_BACK_COLOUR)
        return read_colour(b, key, hole);

    IrValue value = read_hole(b, hole);
    unsigned word = slot - SLOT_TEXTURE_COORDINATES, component = word % 4;
    if (word >= 4 * LEGACY_TEXTURE_UNITS || !(key->sprite_units >> word / 4 & 1))
        return value;
    IrValue sprite = component < 2 ? read_system(b, SYSTEM_POINT_COORD + component, IR_FLOAT)
                                   : ir_float(b, component == 3);
    return ir_select(b, has_corners(b, 1), sprite, value);
}

IrValue fragment_stage_input(IrBuilder *b, const FragmentStageKey *key, unsigned slot, unsigned interpolation)
{
    return read_input(b, key, input_hole(slot, interpolation));
}

static void discard_clear_bits(IrBuilder *b, int corners, IrValue pattern, IrValue bit)
{
    IrValue is_clear = ir_eq(b, ir_and(b, ir_shr(b, pattern, bit), ir_int(b, 1)), ir_int(b, 0));
    discard_if(b, ir_logical_and(b, has_corners(b, corners), is_clear));
}

static IrValue read_state_bits(IrBuilder *b, uint32_t word)
{
    return read_hole(b, (IrHole){HOLE_LEGACY_UNIFORM, {word, word}, .result_type = IR_INT});
}

static void stipple_lines(IrBuilder *b)
{
    IrValue distance = read_hole(b, input_hole(SLOT_LINE_DISTANCE, INTERPOLATE_NOPERSPECTIVE));
    IrValue step = ir_float_to_uint(b, ir_fdiv(b, distance, read_state(b, LEGACY_WORD(line_stipple_factor))));
    discard_clear_bits(b, 2, read_state_bits(b, LEGACY_WORD(line_stipple)), ir_and(b, step, ir_int(b, 15)));
}

static void stipple_polygons(IrBuilder *b, bool origin_upper_left)
{
    IrValue x = ir_trunc_to_int(b, read_system(b, SYSTEM_FRAG_COORD, IR_FLOAT));
    IrValue y = ir_trunc_to_int(b, read_system(b, SYSTEM_FRAG_COORD + 1, IR_FLOAT));
    if (origin_upper_left)
        y = ir_sub(b, read_state_bits(b, LEGACY_WORD(top_row)), y);
    IrHole row = {
        .kind = HOLE_LEGACY_UNIFORM,
        .details = {LEGACY_WORD(polygon_stipple[0]), LEGACY_WORD(polygon_stipple[31])},
        .operand_count = 1,
        .operands = {ir_shl(b, ir_and(b, y, ir_int(b, 31)), ir_int(b, 2))},
        .result_type = IR_INT,
    };
    discard_clear_bits(b, 3, read_hole(b, row), x);
}

static void test_alpha(IrBuilder *b, const FragmentStageKey *key, IrValue alpha)
{
    IrValue sides[] = {key->alpha_is_one ? ir_float(b, 1) : alpha,
                       read_state(b, LEGACY_WORD(alpha_reference))};
    for (unsigned i = 0; i < COUNT(sides); i++) {
        if (key->clamps)
            sides[i] = ir_saturate(b, sides[i]);
        if (key->alpha_bits)
            sides[i] = ir_round(b, ir_fmul(b, sides[i], ir_float(b, (float)((1 << key->alpha_bits) - 1))));
    }
    discard_if(b, ir_logical_not(b, compare_build(b, key->alpha_compare, sides[0], sides[1])));
}

static void write_result(IrBuilder *b, const FragmentStage *stage, unsigned result, IrValue value)
{
    bool is_float_colour = result != RESULT_DEPTH && ir_type(b, value) == IR_FLOAT;
    if (is_float_colour && result == RESULT_COLOUR + 3)
        ir_set(b, stage->alpha, value);
    write_output(b, result, is_float_colour && stage->key->clamps_output ? ir_saturate(b, value) : value);
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    const FragmentStage *stage = user;
    if (hole->kind == HOLE_OUTPUT)
        write_result(b, stage, hole->details[0], hole->operands[0]);
    else if ((hole->kind == HOLE_INPUT || hole->kind == HOLE_INPUT_AT) && hole->details[0] >= SLOT_FIXED)
        results[0] = read_input(b, stage->key, *hole);
    else
        ir_hole(b, hole, results);
}

void fragment_stage_build(IrBuilder *b, const FragmentStageKey *key, const Stage *source)
{
    FragmentStage stage = {key, ir_variable(b, IR_FLOAT)};
    ir_set(b, stage.alpha, ir_float(b, 1));
    if (key->stipples_lines)
        stipple_lines(b);
    if (key->stipples_polygons)
        stipple_polygons(b, source && source->layout.origin_upper_left);

    if (source) {
        ir_inline(b, source->body, fill_hole, &stage);
    } else {
        IrVector colour = fixed_fragment_build(b, key);
        for (unsigned i = 0; i < 4; i++)
            write_result(b, &stage, RESULT_COLOUR + i, colour.at[i]);
    }
    if (key->tests_alpha)
        test_alpha(b, key, ir_get(b, stage.alpha));
}
