/* Primitives are set up a vector at a time, then walked one by one, with a block of pixels in the lanes.
 *
 * An edge becomes a * x + b * y + c over whole pixels of the tile, with a `c` for each sample, which is not
 * negative where the edge holds. That is exact in 32 bits: an edge too far away to cross the tile gets a
 * clamped `c`. A small primitive visits the blocks of its bounding box, and a large one finds the span of
 * blocks in each row first.
 */
#include "kernel/raster.h"

#include "ir/maths.h"

enum { SMALL_COLUMNS = 4, SMALL_ROWS = 8 };

/* What the walk needs of a primitive. It is stored for the whole vector, and loaded for one lane. */
typedef struct Setup {
    IrValue a[MAX_EDGES], b[MAX_EDGES];
    IrValue c[MAX_EDGES][MAX_SAMPLES]; /* the first sample's, then how the others differ from it */
    IrValue packed_steps[MAX_EDGES];   /* `a` and `b` in halves, if the primitive is small */
    IrValue first_pixel, last_pixel;   /* x and y in halves */
    IrValue small_blocks;              /* a bit for each block from the first, or 0 if it is not small */
    IrValue least_edge;                /* anywhere in the tile; not negative if the edges hold throughout */
    IrValue tag;
    IrValue slopes[SLOPE_COUNT];
} Setup;

enum { SETUP_VALUES = sizeof(Setup) / sizeof(IrValue) };
_Static_assert((int)SETUP_VALUES <= (int)RASTER_SETUP_VECTORS, "the job has room for the set-up");

typedef struct Rasteriser {
    const RasterKey *key;
    unsigned edge_count;
    bool masks_bounds;
    IrVariable queue_bytes, samples_passed;
    Setup one;        /* the primitive being walked */
    IrValue fragment; /* its number, in place */
} Rasteriser;

/* ---- Set-up ---- */

static IrValue edge_constant(IrBuilder *b, const Edge *edge, const IrValue origin[2], SamplePosition position)
{
    IrValue steps[2] = {edge->a, edge->b}, points[2] = {edge->px, edge->py};
    IrValue is_left_or_bottom =
        ir_ilt(b, ir_int(b, 0), ir_select(b, is_not_zero(b, edge->a), edge->a, edge->b));
    IrValue whole = ir_int(b, 0), fraction = ir_mask(b, ir_logical_not(b, is_left_or_bottom)), estimate = 0;
    for (unsigned axis = 0; axis < 2; axis++) {
        IrValue sample = add_constant(b, shl_constant(b, origin[axis], SUBPIXEL_BITS),
                                      (axis ? position.y : position.x) * SUBPIXELS / 16);
        IrValue distance = ir_sub(b, sample, points[axis]);
        IrValue high = sar_constant(b, add_constant(b, steps[axis], SUBPIXELS / 2), SUBPIXEL_BITS);
        IrValue low = ir_sub(b, steps[axis], shl_constant(b, high, SUBPIXEL_BITS));
        whole = ir_add(b, whole, ir_mul(b, high, distance));
        fraction = ir_add(b, fraction, ir_mul(b, low, distance));
        IrValue step = ir_int_to_float(b, steps[axis]), length = ir_int_to_float(b, distance);
        estimate = axis ? ir_fma(b, step, length, estimate) : ir_fmul(b, step, length);
    }
    IrValue exact = ir_add(b, whole, sar_constant(b, fraction, SUBPIXEL_BITS));
    IrValue clamped = ir_or(b, and_constant(b, ir_raw_bits(b, estimate), 1U << 31), ir_int(b, 1 << 30));
    return ir_select(b, ir_flt(b, ir_fabs(b, estimate), ir_float(b, 0x1p30F * SUBPIXELS)), exact, clamped);
}

static IrValue pack_halves(IrBuilder *b, IrValue low, IrValue high)
{
    return ir_or(b, low, shl_constant(b, high, 16));
}

static IrValue polygon_offset(IrBuilder *b, const RasterKey *key, const Shape *shape, const IrValue *slopes)
{
    float fixed = depth_resolution(key->format.formats[TILE_DEPTH]);
    IrValue resolution = ir_float(b, fixed);
    if (fixed == 0) {
        IrValue deepest =
            ir_fmax(b, ir_fmax(b, ir_fabs(b, shape->z[0]), ir_fabs(b, shape->z[1])), ir_fabs(b, shape->z[2]));
        IrValue power = ir_as_float(b, and_constant(b, ir_raw_bits(b, deepest), 0x7f800000));
        resolution = ir_fmul(b, power, ir_float(b, 0x1p-23F));
    }
    IrValue slope = ir_fmax(b, ir_fabs(b, slopes[SLOPE_DZ]), ir_fabs(b, slopes[SLOPE_DZ + 1]));
    return ir_fma(b, slope, RASTER_CONSTANT(b, IR_FLOAT, offset_factor),
                  ir_fmul(b, resolution, RASTER_CONSTANT(b, IR_FLOAT, offset_units)));
}

/* Returns where the primitive has pixels in the tile. */
static IrValue set_up_bounds(IrBuilder *b, const Shape *shape, const IrValue origin[2], Setup *setup)
{
    IrValue first[2], last[2], more_blocks[2];
    IrValue is_small = ir_bool(b, true), is_empty = shape->is_empty;
    for (unsigned axis = 0; axis < 2; axis++) {
        unsigned shift = axis ? 1 : 2;
        first[axis] = ir_imax(b, ir_sub(b, shape->first_pixel[axis], origin[axis]), ir_int(b, 0));
        last[axis] = ir_imin(b, ir_sub(b, shape->last_pixel[axis], origin[axis]), ir_int(b, TILE_SIZE - 1));
        more_blocks[axis] =
            ir_sub(b, shr_constant(b, last[axis], shift), shr_constant(b, first[axis], shift));
        is_empty = ir_logical_or(b, is_empty, ir_ilt(b, last[axis], first[axis]));
        is_small = ir_logical_and(b, is_small,
                                  ir_ilt(b, more_blocks[axis], ir_int(b, axis ? SMALL_ROWS : SMALL_COLUMNS)));
    }
    setup->first_pixel = pack_halves(b, first[0], first[1]);
    setup->last_pixel = pack_halves(b, last[0], last[1]);

    IrValue step_bits = ir_int(b, 0);
    for (unsigned i = 0; i < shape->edge_count; i++)
        step_bits =
            ir_or(b, step_bits, ir_or(b, ir_iabs(b, shape->edges[i].a), ir_iabs(b, shape->edges[i].b)));
    is_small = ir_logical_and(b, is_small, ir_ilt(b, step_bits, ir_int(b, INT16_MAX + 1)));
    IrValue one_row = add_constant(b, ir_shl(b, ir_int(b, 2), more_blocks[0]), -1);
    IrValue unused_rows = ir_sub(b, ir_int(b, SMALL_ROWS - 1), more_blocks[1]);
    IrValue blocks =
        ir_shr(b, mul_constant(b, one_row, 0x11111111), mul_constant(b, unused_rows, SMALL_COLUMNS));
    setup->small_blocks = ir_and(b, blocks, ir_mask(b, is_small));
    return ir_logical_not(b, is_empty);
}

/* Sets up the vector of primitives from number `first`, and returns where there is something to walk. */
static IrValue set_up(IrBuilder *b, Rasteriser *rasteriser, IrValue first, Setup *setup)
{
    static const IrType ints[] = {IR_INT, IR_INT, IR_INT, IR_INT};
    const RasterKey *key = rasteriser->key;
    IrValue origin[2] = {JOB_CONSTANT(b, IR_INT, TileJob, origin[0]),
                         JOB_CONSTANT(b, IR_INT, TileJob, origin[1])};
    IrValue records = ir_offset(b, JOB_CONSTANT(b, IR_POINTER, TileJob, primitives),
                                mul_constant(b, first, sizeof(TilePrimitive)));
    IrAddress record = {records, mul_constant(b, ir_lane(b), sizeof(TilePrimitive))};
    IrValue primitive[4];
    ir_load_row(b, 4, ints, record, primitive);
    Shape shape = shape_build(b, &key->shape, JOB_CONSTANT(b, IR_POINTER, TileJob, rows), primitive);
    rasteriser->edge_count = shape.edge_count;
    rasteriser->masks_bounds = key->masks_bounds || shape.needs_bounds;
    setup->tag = key->test.mode.stencil_test ? primitive[3] : ir_int(b, 0);

    setup->least_edge = ir_int(b, 0);
    for (unsigned i = 0; i < shape.edge_count; i++) {
        const Edge *edge = &shape.edges[i];
        setup->a[i] = edge->a;
        setup->b[i] = edge->b;
        setup->packed_steps[i] = pack_halves(b, and_constant(b, edge->a, UINT16_MAX), edge->b);
        for (unsigned sample = 0; sample < key->shape.samples; sample++)
            setup->c[i][sample] = edge_constant(b, edge, origin, sample_position(key->shape.samples, sample));
        /* Other samples are less than a pixel from the first, on either side. */
        IrValue falls = ir_add(b, ir_imin(b, edge->a, ir_int(b, 0)), ir_imin(b, edge->b, ir_int(b, 0)));
        IrValue least = ir_add(b, setup->c[i][0], mul_constant(b, falls, TILE_SIZE - 1));
        if (key->shape.samples > 1)
            least = ir_sub(b, least, ir_add(b, ir_iabs(b, edge->a), ir_iabs(b, edge->b)));
        setup->least_edge = ir_or(b, setup->least_edge, least);
        for (unsigned sample = 1; sample < key->shape.samples; sample++)
            setup->c[i][sample] = ir_sub(b, setup->c[i][sample], setup->c[i][0]);
    }

    IrValue *slopes = setup->slopes;
    shape_slopes(b, &key->shape, &shape, origin, slopes);
    if (key->offsets)
        slopes[SLOPE_Z] = ir_fadd(b, slopes[SLOPE_Z], polygon_offset(b, key, &shape, slopes));
    for (size_t i = 0; key->queues && i < SLOPE_COUNT; i += 4)
        ir_store_row(b, 4, address_plus(record, offsetof(TilePrimitive, slopes[i])), slopes + i);
    /* The walk needs only what leads to depth and coverage. */
    bool needs_first_weight = key->shape.class == CLASS_LINE || key->shape.round;
    for (unsigned i = SLOPE_INVERSE_W; i < SLOPE_COUNT; i++)
        if (i / 2 != SLOPE_DZ / 2 && !(needs_first_weight && i / 2 == SLOPE_WEIGHTS / 2))
            slopes[i] = 0;
    return set_up_bounds(b, &shape, origin, setup);
}

/* Stores a set-up when `lane` is 0 (none), and otherwise returns one lane of what was stored. */
static Setup pass_through_memory(IrBuilder *b, const Setup *setup, IrValue lane)
{
    IrValue values[SETUP_VALUES];
    memcpy(values, setup, sizeof values);
    for (unsigned i = 0; i < SETUP_VALUES; i++) {
        uint32_t bits;
        if (!values[i] || ir_is_constant(b, values[i], &bits))
            continue;
        IrAddress address = MEMBER_AT(ir_argument(b, 1), TileJob, setup[i]);
        if (lane) {
            address.offset = mul_constant(b, lane, 4);
            values[i] = ir_load(b, ir_type(b, values[i]), address);
        } else {
            ir_store_lanes(b, address, values[i]);
        }
    }
    Setup result;
    memcpy(&result, values, sizeof result);
    return result;
}

/* ---- One block ---- */

typedef struct Block {
    IrValue column, row;
    IrValue pixel;            /* each lane's x and y, in halves */
    IrValue edges[MAX_EDGES]; /* the first sample's; all 0 (none) if they are known to hold */
} Block;

static Block block_at(IrBuilder *b, IrValue column, IrValue row)
{
    return (Block){column, row,
                   pack_halves(b, tile_block_coordinate(b, 0, IR_INT, column),
                               tile_block_coordinate(b, 1, IR_INT, row))};
}

static IrValue sample_is_covered(IrBuilder *b, const Rasteriser *rasteriser, const Block *block,
                                 unsigned sample)
{
    const Setup *one = &rasteriser->one;
    IrValue is_covered = ir_bool(b, true), signs = ir_int(b, 0);
    for (unsigned i = 0; i < MAX_EDGES && block->edges[i]; i++) {
        IrValue edge = block->edges[i];
        if (sample % rasteriser->key->shape.samples)
            edge = ir_add(b, edge, one->c[i][sample]);
        signs = ir_or(b, signs, edge);
    }
    if (rasteriser->masks_bounds) {
        IrValue nearest = ir_imax16(b, ir_imin16(b, block->pixel, one->last_pixel), one->first_pixel);
        is_covered = ir_eq(b, nearest, block->pixel);
    }
    if (rasteriser->key->masks_samples) {
        IrValue bit = and_constant(b, FRAGMENT_CONSTANT(b, IR_INT, sample_mask), 1U << sample);
        is_covered = ir_logical_and(b, is_covered, is_not_zero(b, bit));
    }
    return ir_logical_and(b, is_covered, ir_logical_not(b, is_negative(b, signs)));
}

static void test_block(IrBuilder *b, const Rasteriser *rasteriser, const Block *block)
{
    const RasterKey *key = rasteriser->key;
    const Setup *one = &rasteriser->one;
    IrValue index = ir_add(b, mul_constant(b, block->row, TILE_COLUMNS), block->column);
    TilePixels pixels = {JOB_CONSTANT(b, IR_POINTER, TileJob, planes),
                         mul_constant(b, index, (int64_t)BLOCK_PIXELS * 4), true};
    Place centre = shape_place(b, one->slopes, tile_block_coordinate(b, 0, IR_FLOAT, block->column),
                               tile_block_coordinate(b, 1, IR_FLOAT, block->row));

    IrValue coverage[2] = {ir_int(b, 0), ir_int(b, 0)};
    for (unsigned i = 0; i < key->format.samples; i++) {
        Place place = shape_place_sample(b, &key->shape, centre, i);
        TestedSample sample = {i, shape_depth(b, &key->shape, one->slopes, place), is_negative(b, one->tag),
                               ir_logical_and(b, sample_is_covered(b, rasteriser, block, i),
                                              shape_holds(b, &key->shape, one->slopes, place))};
        IrValue passed = ir_ballot(b, depth_stencil_build(b, &key->test, &key->format, &pixels, &sample));
        coverage[i / 4] = ir_or(b, coverage[i / 4], shl_constant(b, passed, 8 * (i % 4)));
    }
    if (key->test.counts) {
        IrValue passed = ir_add(b, ir_count_bits(b, coverage[0]), ir_count_bits(b, coverage[1]));
        ir_set(b, rasteriser->samples_passed, ir_add(b, ir_get(b, rasteriser->samples_passed), passed));
    }
    if (!key->queues)
        return;

    /* The entry is always written, and kept only if it has coverage: that costs less than a branch. */
    IrAddress entry = {JOB_CONSTANT(b, IR_POINTER, TileJob, queue), ir_get(b, rasteriser->queue_bytes)};
    ir_store(b, entry, ir_add(b, rasteriser->fragment, mul_constant(b, index, BLOCK_PIXELS)));
    for (size_t i = 0; i < key->format.samples; i += 4)
        ir_store(b, address_plus(entry, offsetof(QueuedBlock, coverage[i])), coverage[i / 4]);
    IrValue is_kept = is_not_zero(b, ir_or(b, coverage[0], coverage[1]));
    ir_set(b, rasteriser->queue_bytes,
           ir_select(b, is_kept, add_constant(b, entry.offset, sizeof(QueuedBlock)), entry.offset));
}

/* ---- Walks ---- */

static IrValue column_of(IrBuilder *b, IrValue pixel)
{
    return shr_constant(b, and_constant(b, pixel, UINT16_MAX), 2);
}

static IrValue row_of(IrBuilder *b, IrValue pixel)
{
    return shr_constant(b, pixel, 16 + 1);
}

static void walk_small(IrBuilder *b, const Rasteriser *rasteriser)
{
    const Setup *one = &rasteriser->one;
    CountedLoop bits = begin_bit_loop(b, one->small_blocks);
    Block block =
        block_at(b, ir_add(b, column_of(b, one->first_pixel), and_constant(b, bits.index, SMALL_COLUMNS - 1)),
                 ir_add(b, row_of(b, one->first_pixel), shr_constant(b, bits.index, 2)));
    for (unsigned i = 0; i < rasteriser->edge_count; i++)
        block.edges[i] = ir_add(b, ir_dot16(b, block.pixel, one->packed_steps[i]), one->c[i][0]);
    test_block(b, rasteriser, &block);
    ir_end_loop(b);
}

/* Finds the first and last column of each row that the edges may hold in. Here a lane is a row. */
static void find_spans(IrBuilder *b, const Rasteriser *rasteriser)
{
    const Setup *one = &rasteriser->one;
    CountedLoop rows = begin_counted_loop(b, and_constant(b, row_of(b, one->first_pixel), ~(IR_LANES - 1U)),
                                          add_constant(b, row_of(b, one->last_pixel), 1));
    IrValue y = mul_constant(b, ir_add(b, rows.index, ir_lane(b)), BLOCK_HEIGHT);
    IrValue low = ir_int_to_float(b, and_constant(b, one->first_pixel, UINT16_MAX));
    IrValue high = ir_int_to_float(b, and_constant(b, one->last_pixel, UINT16_MAX));
    for (unsigned i = 0; i < rasteriser->edge_count; i++) {
        IrValue best = ir_int(b, 0);
        for (unsigned sample = 1; sample < rasteriser->key->shape.samples; sample++)
            best = ir_imax(b, best, one->c[i][sample]);
        best = ir_add(b, ir_mul(b, one->b[i], y),
                      ir_add(b, ir_add(b, best, one->c[i][0]), ir_imax(b, one->b[i], ir_int(b, 0))));
        IrValue a = ir_int_to_float(b, one->a[i]);
        IrValue crossing = ir_fmul(b, ir_int_to_float(b, best), ir_fdiv(b, ir_float(b, -1), a));
        low = ir_select(b, ir_flt(b, ir_float(b, 0), a), ir_fmax(b, low, crossing), low);
        high = ir_select(b, ir_flt(b, a, ir_float(b, 0)), ir_fmin(b, high, crossing), high);
    }
    /* Round inwards to whole pixels, with room for the floats' errors. */
    IrValue ends[2] = {ir_fadd(b, ir_fmin(b, low, ir_float(b, TILE_SIZE)), ir_float(b, 0.99F)),
                       ir_floor(b, ir_fadd(b, ir_fmax(b, high, ir_float(b, -1)), ir_float(b, 0.01F)))};
    for (unsigned i = 0; i < 2; i++) {
        IrAddress span = MEMBER_AT(ir_argument(b, 1), TileJob, spans[i]);
        span.offset = mul_constant(b, rows.index, 4);
        ir_store_lanes(b, span, sar_constant(b, ir_trunc_to_int(b, ends[i]), 2));
    }
    end_counted_loop(b, &rows, IR_LANES);
}

/* Without edges, it visits all the blocks within the bounds. */
static void walk_large(IrBuilder *b, const Rasteriser *rasteriser, unsigned edge_count)
{
    const Setup *one = &rasteriser->one;
    if (edge_count)
        find_spans(b, rasteriser);
    CountedLoop rows =
        begin_counted_loop(b, row_of(b, one->first_pixel), add_constant(b, row_of(b, one->last_pixel), 1));
    IrValue ends[2] = {column_of(b, one->first_pixel), column_of(b, one->last_pixel)};
    for (unsigned i = 0; edge_count && i < 2; i++) {
        IrAddress span = MEMBER_AT(ir_argument(b, 1), TileJob, spans[i]);
        span.offset = mul_constant(b, rows.index, 4);
        ends[i] = ir_load(b, IR_INT, span);
    }
    CountedLoop columns = begin_counted_loop(b, ends[0], add_constant(b, ends[1], 1));
    Block block = block_at(b, columns.index, rows.index);
    for (unsigned i = 0; i < edge_count; i++) {
        IrValue in_row =
            ir_add(b, ir_mul(b, one->b[i], tile_block_coordinate(b, 1, IR_INT, rows.index)), one->c[i][0]);
        block.edges[i] =
            ir_add(b, ir_mul(b, one->a[i], tile_block_coordinate(b, 0, IR_INT, columns.index)), in_row);
    }
    test_block(b, rasteriser, &block);
    end_counted_loop(b, &columns, 1);
    end_counted_loop(b, &rows, 1);
}

/* Each walk loads its own part of the set-up. */
static void walk(IrBuilder *b, Rasteriser *rasteriser, const Setup *setup, IrValue lane)
{
    Setup one = pass_through_memory(b, setup, lane);
    ir_if(b, is_not_zero(b, one.small_blocks));
    rasteriser->one = pass_through_memory(b, setup, lane);
    walk_small(b, rasteriser);
    ir_else(b);
    ir_if(b, rasteriser->key->shape.class == CLASS_LINE ? ir_bool(b, true) : is_negative(b, one.least_edge));
    rasteriser->one = pass_through_memory(b, setup, lane);
    walk_large(b, rasteriser, rasteriser->edge_count);
    ir_else(b);
    rasteriser->one = pass_through_memory(b, setup, lane);
    walk_large(b, rasteriser, 0);
    ir_end_if(b);
    ir_end_if(b);
}

static void build(IrBuilder *b, const void *key, const void *source)
{
    (void)source;
    IrValue job = ir_argument(b, 1), end = JOB_CONSTANT(b, IR_INT, TileJob, end);
    Rasteriser rasteriser = {key, .queue_bytes = ir_variable(b, IR_INT),
                             .samples_passed = ir_variable(b, IR_INT)};
    ir_set(b, rasteriser.queue_bytes, ir_load(b, IR_INT, MEMBER_AT(job, TileJob, queue_bytes)));

    CountedLoop vectors = begin_counted_loop(b, ir_load(b, IR_INT, MEMBER_AT(job, TileJob, first)), end);
    ir_leave_if(b, ir_ile(b, ir_int(b, QUEUE_LIMIT * sizeof(QueuedBlock)), ir_get(b, rasteriser.queue_bytes)),
                vectors.label);
    Setup setup = {0};
    IrValue has_pixels = set_up(b, &rasteriser, vectors.index, &setup);
    IrValue exists = ir_ilt(b, ir_lane(b), ir_sub(b, end, vectors.index));
    pass_through_memory(b, &setup, 0);

    CountedLoop lanes = begin_bit_loop(b, ir_ballot(b, ir_logical_and(b, has_pixels, exists)));
    rasteriser.fragment = shl_constant(b, ir_add(b, vectors.index, lanes.index), FRAGMENT_PRIMITIVE_SHIFT);
    walk(b, &rasteriser, &setup, lanes.index);
    ir_end_loop(b);
    end_counted_loop(b, &vectors, IR_LANES);

    ir_store(b, MEMBER_AT(job, TileJob, first), ir_imin(b, ir_get(b, vectors.counter), end));
    ir_store(b, MEMBER_AT(job, TileJob, queue_bytes), ir_get(b, rasteriser.queue_bytes));
    ir_store(b, MEMBER_AT(job, TileJob, samples_passed), ir_get(b, rasteriser.samples_passed));
}

const KernelKind raster_kernel = {"raster", sizeof(RasterKey), build};
