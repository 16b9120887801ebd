/* The shader is inlined once. What comes before and after it is built twice: a block reads its primitive
 * with broadcasts and the tile with whole vectors, while a mix of fragments gathers and scatters. */
#include "kernel/fragment.h"

#include "kernel/blend.h"

enum { INPUT_VALUES = sizeof(FragmentInputs) / sizeof(IrValue) };

typedef struct FragmentInvocation {
    Invocation invocation;
    const FragmentKey *key;
    IrValue fragments, first_fragment, is_block;
    IrValue coverage; /* in its place within a fragment, among other bits */
    FragmentInputs inputs;
    IrVariable is_discarded;
    IrValue coverage_alpha; /* with alpha to coverage */
    unsigned source_count;
    Source sources[MAX_COLOUR_TARGETS];
} FragmentInvocation;

static IrValue system_value(IrBuilder *b, const FragmentInvocation *fragment, SystemValue value)
{
    const FragmentKey *key = fragment->key;
    switch (value) {
    case SYSTEM_CORNERS:
        return ir_int(b, key->shape.class + 1);
    case SYSTEM_SAMPLE_ID:
        return key->shades_samples ? JOB_CONSTANT(b, IR_INT, TileJob, sample) : ir_int(b, 0);
    case SYSTEM_SAMPLE_MASK:
        return and_constant(b, shr_constant(b, fragment->coverage, FRAGMENT_COVERAGE_SHIFT),
                            (1U << key->shape.samples) - 1);
    case SYSTEM_HELPER:
        return ir_logical_not(b, is_not_zero(b, and_constant(b, fragment->coverage, FRAGMENT_COVERAGE)));
    default:
        return fragment->inputs.system[value];
    }
}

static IrValue fill(IrBuilder *b, Invocation *invocation, const IrHole *hole)
{
    const FragmentInvocation *fragment = (FragmentInvocation *)invocation;
    if (hole->kind == HOLE_INPUT)
        return fragment->inputs.slots[hole->details[0]];
    if (hole->kind == HOLE_INPUT_AT)
        return interpolate_at(b, fragment->key, fragment->fragments, hole);
    if (hole->kind == HOLE_SYSTEM)
        return system_value(b, fragment, hole->details[0]);
    ir_set(b, fragment->is_discarded, ir_bool(b, true));
    ir_set(b, invocation->is_real, ir_bool(b, false));
    return 0;
}

static void find_inputs(IrBuilder *b, FragmentInvocation *fragment)
{
    IrValue *values = ARENA_ARRAY(ir_arena(b), IrValue, INPUT_VALUES);
    IrVariable *variables = ARENA_ARRAY(ir_arena(b), IrVariable, INPUT_VALUES);
    ir_if(b, fragment->is_block);
    for (unsigned side = 0; side < 2; side++) {
        if (side)
            ir_else(b);
        interpolate_build(b, fragment->key, fragment->invocation.stage,
                          side ? fragment->fragments : fragment->first_fragment, !side, &fragment->inputs);
        memcpy(values, &fragment->inputs, sizeof fragment->inputs);
        for (unsigned i = 0; i < INPUT_VALUES; i++) {
            if (values[i] && !side)
                variables[i] = ir_variable(b, ir_type(b, values[i]));
            if (values[i])
                ir_set(b, variables[i], values[i]);
        }
    }
    ir_end_if(b);
    for (unsigned i = 0; i < INPUT_VALUES; i++)
        values[i] = values[i] ? ir_get(b, variables[i]) : 0;
    memcpy(&fragment->inputs, values, sizeof fragment->inputs);
}

/* An alpha that the shader never writes is 1. */
static void read_colour(IrBuilder *b, const Invocation *invocation, unsigned first, IrType type,
                        IrValue colour[4])
{
    for (unsigned i = 0; i < 4; i++)
        colour[i] = reinterpret(b, type, shader_output(b, invocation, first + i));
    if (!slots_have(&invocation->stage->outputs, first + 3))
        colour[3] = type == IR_FLOAT ? ir_float(b, 1) : ir_int(b, 1);
}

static void prepare_sources(IrBuilder *b, FragmentInvocation *fragment)
{
    const FragmentKey *key = fragment->key;
    const Invocation *invocation = &fragment->invocation;
    if (key->colour.alpha_to_coverage) {
        IrValue colour[4];
        read_colour(b, invocation, RESULT_COLOUR, IR_FLOAT, colour);
        fragment->coverage_alpha = colour[3];
    }
    for (unsigned target = 0; target < MAX_COLOUR_TARGETS; target++) {
        if (!key->colour.targets[target].write_mask)
            continue;
        Source *source = &fragment->sources[fragment->source_count++];
        bool is_integer =
            channel_is_integer(format_layout(key->format.formats[TILE_COLOUR + target])->channels[0]);
        unsigned location = key->broadcasts_colour ? 0 : target;
        source->target = target;
        read_colour(b, invocation, RESULT_COLOUR + 4 * location, is_integer ? IR_INT : IR_FLOAT,
                    source->colour);
        read_colour(b, invocation, RESULT_SECOND_COLOUR, IR_FLOAT, source->second_colour);
        if (key->colour.alpha_to_one && !is_integer)
            source->colour[3] = source->second_colour[3] = ir_float(b, 1);
        if (key->shape.smooth && !is_integer)
            source->colour[3] = ir_fmul(b, source->colour[3], fragment->inputs.smooth_coverage);
        blend_prepare(b, &key->colour, &key->format, source);
    }
}

static IrValue test_sample(IrBuilder *b, const FragmentInvocation *fragment, const TilePixels *pixels,
                           unsigned index)
{
    const FragmentKey *key = fragment->key;
    const Invocation *invocation = &fragment->invocation;
    TestedSample sample = {
        index,
        fragment->inputs.sample_depths[index],
        ir_logical_not(b, fragment->inputs.system[SYSTEM_FRONT_FACING]),
        is_negative(b, shl_constant(b, fragment->coverage, 31 - FRAGMENT_COVERAGE_SHIFT - index)),
    };
    sample.is_covered =
        ir_logical_and(b, sample.is_covered, ir_logical_not(b, ir_get(b, fragment->is_discarded)));
    if (key->colour.alpha_to_coverage) {
        IrValue threshold = ir_float(b, ((float)index + 0.5F) / (float)key->format.samples);
        sample.is_covered =
            ir_logical_and(b, sample.is_covered, ir_flt(b, threshold, fragment->coverage_alpha));
    }
    if (slots_have(&invocation->stage->outputs, RESULT_DEPTH))
        sample.depth = reinterpret(b, IR_FLOAT, shader_output(b, invocation, RESULT_DEPTH));

    IrValue passes = depth_stencil_build(b, &key->test, &key->format, pixels, &sample);
    if (key->test.counts) {
        IrAddress total = MEMBER_AT(ir_argument(b, 1), TileJob, samples_passed);
        IrValue count = ir_count_bits(b, ir_ballot(b, passes));
        ir_store(b, total, ir_add(b, ir_load(b, IR_INT, total), count));
    }
    return passes;
}

static void write_samples(IrBuilder *b, const FragmentInvocation *fragment, bool is_block)
{
    const FragmentKey *key = fragment->key;
    IrValue pixel =
        and_constant(b, is_block ? fragment->first_fragment : fragment->fragments, TILE_PIXELS - 1);
    TilePixels pixels = {JOB_CONSTANT(b, IR_POINTER, TileJob, planes), mul_constant(b, pixel, 4), is_block};
    for (unsigned sample = 0; sample < key->format.samples; sample++) {
        IrValue passes = test_sample(b, fragment, &pixels, sample);
        for (unsigned i = 0; i < fragment->source_count; i++)
            blend_write(b, &key->colour, &key->format, &fragment->sources[i], &pixels, sample, passes);
    }
}

static void build(IrBuilder *b, const void *untyped_key, const void *source)
{
    const FragmentKey *key = untyped_key;
    FragmentInvocation *fragment = ARENA_NEW(ir_arena(b), FragmentInvocation);
    fragment->invocation = (Invocation){source, &key->shader, fill};
    fragment->key = key;
    ir_set_lanes(b, code_lanes(settings()->backend));
    fragment->is_discarded = ir_variable(b, IR_BOOL);
    ir_store(b, MEMBER_AT(ir_argument(b, 1), TileJob, samples_passed), ir_int(b, 0));

    IrValue first = begin_vectors(b, JOB_CONSTANT(b, IR_INT, TileJob, fragment_count));
    IrAddress next = {JOB_CONSTANT(b, IR_POINTER, TileJob, fragments), mul_constant(b, first, 4),
                      .constant = true};
    fragment->fragments = ir_load_lanes(b, IR_INT, next);
    if (ir_lanes(b) > BLOCK_PIXELS)
        next.offset = ir_add(b, next.offset, mul_constant(b, and_constant(b, ir_lane(b), BLOCK_PIXELS), 4));
    next.per_block = true;
    fragment->first_fragment = ir_load(b, IR_INT, next);
    IrValue block =
        and_constant(b, fragment->first_fragment, ~(uint32_t)(FRAGMENT_COVERAGE | (BLOCK_PIXELS - 1)));
    fragment->is_block =
        ir_all(b, ir_eq(b, and_constant(b, fragment->fragments, ~(uint32_t)FRAGMENT_COVERAGE),
                        ir_or(b, block, and_constant(b, ir_lane(b), BLOCK_PIXELS - 1))));

    find_inputs(b, fragment);

    fragment->coverage = fragment->fragments;
    if (key->shades_samples)
        fragment->coverage = ir_and(
            b, fragment->coverage,
            ir_shl(b, ir_int(b, 1 << FRAGMENT_COVERAGE_SHIFT), JOB_CONSTANT(b, IR_INT, TileJob, sample)));
    shader_inline(b, &fragment->invocation, ir_logical_not(b, system_value(b, fragment, SYSTEM_HELPER)));
    if (key->shape.samples > 1 && slots_have(&fragment->invocation.stage->outputs, RESULT_SAMPLE_MASK)) {
        IrValue mask = reinterpret(b, IR_INT, shader_output(b, &fragment->invocation, RESULT_SAMPLE_MASK));
        fragment->coverage = ir_and(b, fragment->coverage, shl_constant(b, mask, FRAGMENT_COVERAGE_SHIFT));
    }
    prepare_sources(b, fragment);
    ir_order_items(b);
    ir_if(b, fragment->is_block);
    write_samples(b, fragment, true);
    ir_else(b);
    write_samples(b, fragment, false);
    ir_end_if(b);
    ir_end_items(b);
}

const KernelKind fragment_kernel = {"fragment", sizeof(FragmentKey), build};
