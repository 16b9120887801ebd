/* Rasterises a vector of primitives in three steps, which differ in what a lane is.
 *
 * 1. A primitive: each edge becomes a * x + b * y + c over whole pixels of the tile, which is not negative
 *    where the edge holds. That is exact in 32 bits, as an edge too far away to cross the tile gets a clamped
 * c.
 * 2. A block: each primitive's bounds are searched for the blocks that its edges may hold in.
 * 3. A pixel: all those blocks are tested in one loop, since a loop for each primitive would spend more on
 *    mispredicting its end than on its work.
 *
 * A primitive that covers the whole tile goes from the first step to a loop without edges.
 */
#include "kernel/raster.h"

#include "ir/maths.h"

enum { PATCH_COLUMNS = BLOCK_WIDTH, PATCH_ROWS = BLOCK_HEIGHT };

/* What the later steps need of a primitive. It is stored for the whole vector, and loaded for one lane. */
typedef struct Setup {
    struct {
        IrValue a, b;
        IrValue reach;                /* the most that it can be above its value at a block's first pixel */
        IrValue start;                /* that much above its value at the first block */
        IrValue samples[MAX_SAMPLES]; /* how it differs at each from the first sample */
    } edges[MAX_EDGES];
    IrValue first_pixel, last_pixel; /* x and y in halves */
    IrValue tag;
    IrValue slopes[SLOPE_COUNT];
    IrValue to_samples[MAX_SAMPLES]; /* the change in depth */
} Setup;

enum { SETUP_VALUES = sizeof(Setup) / sizeof(IrValue) };
_Static_assert((int)SETUP_VALUES <= (int)RASTER_SETUP_VECTORS, "the job has room for the set-up");

typedef struct Rasteriser {
    const RasterKey *key;
    unsigned edge_count;
    bool masks_bounds;
    IrVariable queue_bytes, samples_passed;
    IrValue first; /* the number of the primitive in lane 0 */
    Setup setup;
    IrValue has_pixels, covers_tile;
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
    IrValue offset = ir_fma(b, slope, RASTER_CONSTANT(b, IR_FLOAT, offset_factor),
                            ir_fmul(b, resolution, RASTER_CONSTANT(b, IR_FLOAT, offset_units)));
    return ir_clamp(b, offset, RASTER_CONSTANT(b, IR_FLOAT, offset_low),
                    RASTER_CONSTANT(b, IR_FLOAT, offset_high));
}

/* Returns the edge's least value in the tile. */
static IrValue set_up_edge(IrBuilder *b, Rasteriser *rasteriser, unsigned index, const Edge *edge,
                           const IrValue origin[2], const IrValue first_block[2])
{
    unsigned samples = rasteriser->key->shape.samples;
    IrValue zero = ir_int(b, 0), most = zero, least = zero;
    IrValue c = edge_constant(b, edge, origin, sample_position(samples, 0));
    for (unsigned i = 0; i < samples; i++) {
        IrValue change = i ? ir_sub(b, edge_constant(b, edge, origin, sample_position(samples, i)), c) : zero;
        rasteriser->setup.edges[index].samples[i] = change;
        most = ir_imax(b, most, change);
        least = ir_imin(b, least, change);
    }
    IrValue reach = ir_add(b, mul_constant(b, ir_imax(b, edge->a, zero), BLOCK_WIDTH - 1),
                           ir_add(b, ir_imax(b, edge->b, zero), most));
    IrValue to_block = ir_add(b, ir_mul(b, edge->a, first_block[0]), ir_mul(b, edge->b, first_block[1]));
    rasteriser->setup.edges[index].a = edge->a;
    rasteriser->setup.edges[index].b = edge->b;
    rasteriser->setup.edges[index].reach = reach;
    rasteriser->setup.edges[index].start = ir_add(b, ir_add(b, c, reach), to_block);
    IrValue falls = ir_add(b, ir_imin(b, edge->a, zero), ir_imin(b, edge->b, zero));
    return ir_add(b, ir_add(b, c, least), mul_constant(b, falls, TILE_SIZE - 1));
}

static void set_up_coverage(IrBuilder *b, Rasteriser *rasteriser, const Shape *shape, const IrValue origin[2])
{
    IrValue first[2], last[2], first_block[2], is_empty = shape->is_empty;
    for (unsigned axis = 0; axis < 2; axis++) {
        first[axis] = ir_imax(b, ir_sub(b, shape->first_pixel[axis], origin[axis]), ir_int(b, 0));
        last[axis] = ir_imin(b, ir_sub(b, shape->last_pixel[axis], origin[axis]), ir_int(b, TILE_SIZE - 1));
        first_block[axis] = and_constant(b, first[axis], -(axis ? BLOCK_HEIGHT + 0U : BLOCK_WIDTH));
        is_empty = ir_logical_or(b, is_empty, ir_ilt(b, last[axis], first[axis]));
    }
    rasteriser->setup.first_pixel = pack_halves(b, first[0], first[1]);
    rasteriser->setup.last_pixel = pack_halves(b, last[0], last[1]);
    rasteriser->has_pixels = ir_logical_not(b, is_empty);
    rasteriser->edge_count = shape->edge_count;
    rasteriser->masks_bounds = rasteriser->key->masks_bounds || shape->needs_bounds;

    IrValue signs = ir_int(b, 0);
    for (unsigned i = 0; i < shape->edge_count; i++)
        signs = ir_or(b, signs, set_up_edge(b, rasteriser, i, &shape->edges[i], origin, first_block));
    rasteriser->covers_tile = rasteriser->key->shape.class == CLASS_TRIANGLE
                                  ? ir_logical_not(b, is_negative(b, signs))
                                  : ir_bool(b, false);
}

static void set_up(IrBuilder *b, Rasteriser *rasteriser)
{
    static const IrType ints[] = {IR_INT, IR_INT, IR_INT, IR_INT};
    const RasterKey *key = rasteriser->key;
    IrValue origin[2] = {JOB_CONSTANT(b, IR_INT, TileJob, origin[0]),
                         JOB_CONSTANT(b, IR_INT, TileJob, origin[1])};
    IrValue records = ir_offset(b, JOB_CONSTANT(b, IR_POINTER, TileJob, primitives),
                                mul_constant(b, rasteriser->first, sizeof(TilePrimitive)));
    IrAddress record = {records, mul_constant(b, ir_lane(b), sizeof(TilePrimitive))};
    IrValue primitive[4];
    ir_load_row(b, 4, ints, record, primitive);
    Shape shape = shape_build(b, &key->shape, JOB_CONSTANT(b, IR_POINTER, TileJob, rows), primitive);
    rasteriser->setup.tag = key->test.mode.stencil_test ? primitive[3] : ir_int(b, 0);

    IrValue *slopes = rasteriser->setup.slopes;
    shape_slopes(b, &key->shape, &shape, origin, slopes);
    if (key->offsets)
        slopes[SLOPE_Z] = ir_fadd(b, slopes[SLOPE_Z], polygon_offset(b, key, &shape, slopes));
    for (size_t i = 0; key->queues && i < SLOPE_COUNT; i += 4)
        ir_store_row(b, 4, address_plus(record, offsetof(TilePrimitive, slopes[i])), slopes + i);
    for (unsigned i = 0; key->test.mode.depth_test && key->shape.samples > 1 && i < key->shape.samples; i++)
        rasteriser->setup.to_samples[i] = shape_depth_change(b, slopes, shape_sample_step(b, &key->shape, i));
    /* Testing needs only what leads to depth and coverage. */
    unsigned needed = 1 << SLOPE_X | 1 << SLOPE_Y | 1 << SLOPE_Z | 3 << SLOPE_DZ |
                      (key->shape.class == CLASS_LINE) << SLOPE_END_Z | key->shape.round << SLOPE_WEIGHTS;
    FOR_EACH_BIT (i, ~needed & ((1U << SLOPE_COUNT) - 1))
        slopes[i] = 0;
    set_up_coverage(b, rasteriser, &shape, origin);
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

static IrAddress job_address(IrBuilder *b, size_t member, IrValue offset)
{
    return (IrAddress){ir_argument(b, 1), offset, (int32_t)member};
}

#define WITHIN_BLOCK(b, lane, member) \
    job_address(b, offsetof(TileJob, within_block[0].member), mul_constant(b, lane, sizeof(Patch)))

static bool has_varying_depth(const RasterKey *key)
{
    return key->test.mode.depth_test && key->shape.class != CLASS_POINT;
}

/* From a block's first pixel to each lane's. */
static Place lane_step(IrBuilder *b)
{
    return (Place){tile_pixel_step(b, 0, ir_lane(b)), tile_pixel_step(b, 1, ir_lane(b))};
}

static IrValue column_of(IrBuilder *b, IrValue pixel)
{
    return shr_constant(b, and_constant(b, pixel, UINT16_MAX), 2);
}

static IrValue row_of(IrBuilder *b, IrValue pixel)
{
    return shr_constant(b, pixel, 16 + 1);
}

static IrValue first_fragment(IrBuilder *b, IrValue column, IrValue row)
{
    return ir_add(b, mul_constant(b, row, (int64_t)TILE_COLUMNS * BLOCK_PIXELS),
                  mul_constant(b, column, BLOCK_PIXELS));
}

/* ---- Finding blocks ---- */

typedef struct Search {
    IrVariable patch_bytes, candidate_bytes;
} Search;

/* The vectors that change from patch to patch. After the edges come the columns and rows that are left. */
enum { PATCH_BOUNDS = MAX_EDGES, PATCH_FRAGMENTS, PATCH_DX, PATCH_DY, PATCH_VALUES };

static void add_patch(IrBuilder *b, const Search *search, const IrValue values[PATCH_VALUES],
                      unsigned edge_count)
{
    IrValue patch = ir_get(b, search->patch_bytes), listed = ir_get(b, search->candidate_bytes);
    IrValue signs = ir_or(b, values[PATCH_BOUNDS], shl_constant(b, values[PATCH_BOUNDS], 16));
    ir_store_lanes(b, job_address(b, offsetof(TileJob, patches[0].fragments), patch),
                   values[PATCH_FRAGMENTS]);
    for (unsigned i = 0; i < edge_count; i++) {
        ir_store_lanes(b, job_address(b, offsetof(TileJob, patches[0].edges[i]), patch), values[i]);
        signs = ir_or(b, signs, values[i]);
    }
    IrValue mask = ir_ballot(b, ir_logical_not(b, is_negative(b, signs)));
    IrAddress lanes = {ir_table(b, lane_masks()->lanes), mul_constant(b, mask, sizeof(uint32_t[IR_LANES])),
                       .constant = true};
    ir_store_lanes(b, job_address(b, offsetof(TileJob, candidates), listed),
                   ir_add(b, mul_constant(b, ir_load_lanes(b, IR_INT, lanes), 4), patch));
    ir_set(b, search->patch_bytes, add_constant(b, patch, sizeof(Patch)));
    ir_set(b, search->candidate_bytes, ir_add(b, listed, mul_constant(b, ir_count_bits(b, mask), 4)));
}

/* A loop over patches along one axis. */
typedef struct PatchLoop {
    CountedLoop loop;
    IrVariable variables[PATCH_VALUES];
} PatchLoop;

static PatchLoop begin_patch_loop(IrBuilder *b, IrValue first, IrValue last, IrValue values[PATCH_VALUES])
{
    PatchLoop patches;
    for (unsigned i = 0; i < PATCH_VALUES; i++) {
        patches.variables[i] = ir_variable(b, ir_type(b, values[i]));
        ir_set(b, patches.variables[i], values[i]);
    }
    patches.loop = begin_counted_loop(b, first, add_constant(b, last, 1));
    for (unsigned i = 0; i < PATCH_VALUES; i++)
        values[i] = ir_get(b, patches.variables[i]);

    return patches;
}

static void end_patch_loop(IrBuilder *b, const PatchLoop *patches, const IrValue steps[PATCH_VALUES],
                           unsigned step)
{
    for (unsigned i = 0; i < PATCH_VALUES; i++)
        ir_set(b, patches->variables[i],
               ir_operation(b,
                            i >= PATCH_DX       ? IR_FADD
                            : i == PATCH_BOUNDS ? IR_ADD16
                                                : IR_ADD,
                            ir_get(b, patches->variables[i]), steps[i], 0));
    end_counted_loop(b, &patches->loop, step);
}

static void find_blocks(IrBuilder *b, const Rasteriser *rasteriser, const Search *search, IrValue lane)
{
    Setup one = pass_through_memory(b, &rasteriser->setup, lane);
    IrValue x = tile_block_coordinate(b, 0, IR_INT, ir_int(b, 0)),
            y = tile_block_coordinate(b, 1, IR_INT, ir_int(b, 0));
    IrValue values[PATCH_VALUES], across[PATCH_VALUES], up[PATCH_VALUES];
    for (unsigned i = 0; i < MAX_EDGES; i++) {
        values[i] = across[i] = up[i] = ir_int(b, 0);
        if (i >= rasteriser->edge_count)
            continue;
        IrValue with_x = ir_mul(b, one.edges[i].a, x), with_y = ir_mul(b, one.edges[i].b, y);
        ir_store_lanes(b, WITHIN_BLOCK(b, lane, edges[i]),
                       ir_sub(b, ir_add(b, with_x, with_y), one.edges[i].reach));
        values[i] =
            ir_add(b, ir_add(b, mul_constant(b, with_x, BLOCK_WIDTH), mul_constant(b, with_y, BLOCK_HEIGHT)),
                   one.edges[i].start);
        across[i] = mul_constant(b, one.edges[i].a, (int64_t)PATCH_COLUMNS * BLOCK_WIDTH);
        up[i] = mul_constant(b, one.edges[i].b, (int64_t)PATCH_ROWS * BLOCK_HEIGHT);
    }
    IrValue column = column_of(b, one.first_pixel), row = row_of(b, one.first_pixel);
    IrValue last_column = column_of(b, one.last_pixel), last_row = row_of(b, one.last_pixel);
    IrValue more = pack_halves(b, ir_sub(b, last_column, column), ir_sub(b, last_row, row));
    values[PATCH_BOUNDS] = ir_sub16(b, more, pack_halves(b, x, y));
    across[PATCH_BOUNDS] = ir_int(b, (uint16_t)-PATCH_COLUMNS);
    up[PATCH_BOUNDS] = ir_int(b, (uint32_t)-PATCH_ROWS << 16);
    values[PATCH_FRAGMENTS] =
        ir_add(b, ir_add(b, first_fragment(b, column, row), shl_constant(b, lane, FRAGMENT_PRIMITIVE_SHIFT)),
               first_fragment(b, x, y));
    across[PATCH_FRAGMENTS] = first_fragment(b, ir_int(b, PATCH_COLUMNS), ir_int(b, 0));
    up[PATCH_FRAGMENTS] = first_fragment(b, ir_int(b, 0), ir_int(b, PATCH_ROWS));

    Place step = lane_step(b);
    IrValue corner[2] = {mul_constant(b, ir_add(b, column, x), BLOCK_WIDTH),
                         mul_constant(b, ir_add(b, row, y), BLOCK_HEIGHT)};
    for (unsigned axis = 0; axis < 2; axis++) {
        values[PATCH_DX + axis] = ir_fsub(b, ir_fadd(b, ir_int_to_float(b, corner[axis]), ir_float(b, 0.5F)),
                                          one.slopes[SLOPE_X + axis]);
        across[PATCH_DX + axis] = ir_float(b, axis ? -0.0F : PATCH_COLUMNS * BLOCK_WIDTH);
        up[PATCH_DX + axis] = ir_float(b, axis ? PATCH_ROWS * BLOCK_HEIGHT : -0.0F);
    }
    if (has_varying_depth(rasteriser->key))
        ir_store_lanes(b, WITHIN_BLOCK(b, lane, depths), shape_depth_change(b, one.slopes, step));

    PatchLoop columns = begin_patch_loop(b, column, last_column, values);
    PatchLoop rows = begin_patch_loop(b, row, last_row, values);
    if (has_varying_depth(rasteriser->key))
        ir_store_lanes(b,
                       job_address(b, offsetof(TileJob, patches[0].depths), ir_get(b, search->patch_bytes)),
                       shape_block_depth(b, one.slopes, (Place){values[PATCH_DX], values[PATCH_DY]}));
    add_patch(b, search, values, rasteriser->edge_count);
    end_patch_loop(b, &rows, up, PATCH_ROWS);
    end_patch_loop(b, &columns, across, PATCH_COLUMNS);
}

/* ---- Testing blocks ---- */

typedef struct Block {
    Setup primitive;
    IrValue fragment; /* of its first pixel, numbered from the first primitive of the vector */
    IrValue column, row;
    IrValue depth;            /* at the pixels' centres */
    IrValue edges[MAX_EDGES]; /* at the first sample; 0 (none) where they are known to hold */
} Block;

static IrValue sample_is_covered(IrBuilder *b, const Rasteriser *rasteriser, const Block *block,
                                 unsigned sample)
{
    const Setup *primitive = &block->primitive;
    IrValue is_covered = ir_bool(b, true), signs = ir_int(b, 0);
    for (unsigned i = 0; i < MAX_EDGES && block->edges[i]; i++)
        signs = ir_or(
            b, signs,
            ir_add(b, block->edges[i], primitive->edges[i].samples[sample % rasteriser->key->shape.samples]));
    if (rasteriser->masks_bounds) {
        IrValue pixel = pack_halves(b, tile_block_coordinate(b, 0, IR_INT, block->column),
                                    tile_block_coordinate(b, 1, IR_INT, block->row));
        is_covered =
            ir_eq(b, ir_imax16(b, ir_imin16(b, pixel, primitive->last_pixel), primitive->first_pixel), pixel);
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
    const IrValue *slopes = block->primitive.slopes;
    TilePixels pixels = {JOB_CONSTANT(b, IR_POINTER, TileJob, planes),
                         mul_constant(b, and_constant(b, block->fragment, TILE_PIXELS - 1), 4), true};
    Place centre = shape_place(b, slopes, tile_block_coordinate(b, 0, IR_FLOAT, block->column),
                               tile_block_coordinate(b, 1, IR_FLOAT, block->row));

    IrValue coverage[2] = {ir_int(b, 0), ir_int(b, 0)};
    for (unsigned i = 0; i < key->format.samples; i++) {
        Place place = place_add(b, centre, shape_sample_step(b, &key->shape, i));
        IrValue is_covered = ir_logical_and(b, sample_is_covered(b, rasteriser, block, i),
                                            shape_holds(b, &key->shape, slopes, place));
        TestedSample sample = {
            i, shape_depth(b, &key->shape, slopes, block->depth, block->primitive.to_samples[i]),
            is_negative(b, block->primitive.tag), is_covered};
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
    ir_store(b, entry,
             ir_add(b, block->fragment, shl_constant(b, rasteriser->first, FRAGMENT_PRIMITIVE_SHIFT)));
    for (size_t i = 0; i < key->format.samples; i += 4)
        ir_store(b, address_plus(entry, offsetof(QueuedBlock, coverage[i])), coverage[i / 4]);
    IrValue is_kept = is_not_zero(b, ir_or(b, coverage[0], coverage[1]));
    ir_set(b, rasteriser->queue_bytes,
           ir_select(b, is_kept, add_constant(b, entry.offset, sizeof(QueuedBlock)), entry.offset));
}

static void rasterise_by_edges(IrBuilder *b, const Rasteriser *rasteriser, IrValue lanes)
{
    Search search = {ir_variable(b, IR_INT), ir_variable(b, IR_INT)};
    ir_set(b, search.patch_bytes, ir_int(b, 0));
    ir_set(b, search.candidate_bytes, ir_int(b, 0));
    find_blocks(b, rasteriser, &search, begin_bit_loop(b, lanes).index);
    ir_end_loop(b);

    CountedLoop loop = begin_counted_loop(b, ir_int(b, 0), ir_get(b, search.candidate_bytes));
    IrValue candidate = ir_load(b, IR_INT, job_address(b, offsetof(TileJob, candidates), loop.index));
    IrValue fragment = ir_load(b, IR_INT, job_address(b, offsetof(TileJob, patches[0].fragments), candidate));
    IrValue lane = shr_constant(b, fragment, FRAGMENT_PRIMITIVE_SHIFT);
    Block block = {pass_through_memory(b, &rasteriser->setup, lane), fragment,
                   tile_pixel_block(b, 0, fragment), tile_pixel_block(b, 1, fragment)};
    block.depth =
        ir_fadd(b, ir_load(b, IR_FLOAT, job_address(b, offsetof(TileJob, patches[0].depths), candidate)),
                ir_load_lanes(b, IR_FLOAT, WITHIN_BLOCK(b, lane, depths)));
    for (unsigned i = 0; i < rasteriser->edge_count; i++)
        block.edges[i] =
            ir_add(b, ir_load(b, IR_INT, job_address(b, offsetof(TileJob, patches[0].edges[i]), candidate)),
                   ir_load_lanes(b, IR_INT, WITHIN_BLOCK(b, lane, edges[i])));
    test_block(b, rasteriser, &block);
    end_counted_loop(b, &loop, 4);
}

static void rasterise_bounds(IrBuilder *b, const Rasteriser *rasteriser, IrValue lane)
{
    Setup one = pass_through_memory(b, &rasteriser->setup, lane);
    CountedLoop rows =
        begin_counted_loop(b, row_of(b, one.first_pixel), add_constant(b, row_of(b, one.last_pixel), 1));
    CountedLoop columns = begin_counted_loop(b, column_of(b, one.first_pixel),
                                             add_constant(b, column_of(b, one.last_pixel), 1));
    IrValue fragment = ir_add(b, first_fragment(b, columns.index, rows.index),
                              shl_constant(b, lane, FRAGMENT_PRIMITIVE_SHIFT));
    Place step = lane_step(b);
    Place first_pixel = {ir_fsub(b, tile_block_coordinate(b, 0, IR_FLOAT, columns.index),
                                 ir_fadd(b, one.slopes[SLOPE_X], step.dx)),
                         ir_fsub(b, tile_block_coordinate(b, 1, IR_FLOAT, rows.index),
                                 ir_fadd(b, one.slopes[SLOPE_Y], step.dy))};
    IrValue depth =
        ir_fadd(b, shape_block_depth(b, one.slopes, first_pixel), shape_depth_change(b, one.slopes, step));
    test_block(b, rasteriser, &(Block){one, fragment, columns.index, rows.index, depth});
    end_counted_loop(b, &columns, 1);
    end_counted_loop(b, &rows, 1);
}

/* Takes the lanes up to each that covers the tile together, and then that one. */
static void rasterise_in_order(IrBuilder *b, const Rasteriser *rasteriser, IrValue lanes)
{
    IrValue covering = ir_ballot(b, rasteriser->covers_tile);
    IrVariable left = ir_variable(b, IR_INT);
    ir_set(b, left, lanes);
    IrLabel loop = ir_loop(b);
    IrValue next = ir_and(b, ir_get(b, left), covering);
    IrValue before = ir_and_not(b, add_constant(b, next, -1), next);
    rasterise_by_edges(b, rasteriser, ir_and(b, ir_get(b, left), before));
    ir_leave_if(b, ir_eq(b, next, ir_int(b, 0)), loop);
    rasterise_bounds(b, rasteriser, ir_find_low_bit(b, next));
    ir_set(b, left, ir_and_not(b, ir_get(b, left), add_constant(b, shl_constant(b, before, 1), 1)));
    ir_end_loop(b);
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
    rasteriser.first = vectors.index;
    set_up(b, &rasteriser);
    pass_through_memory(b, &rasteriser.setup, 0);
    IrValue exists = lane_exists(b, vectors.index, end);
    rasterise_in_order(b, &rasteriser, ir_ballot(b, ir_logical_and(b, rasteriser.has_pixels, exists)));
    end_counted_loop(b, &vectors, IR_LANES);

    ir_store(b, MEMBER_AT(job, TileJob, first), ir_imin(b, ir_get(b, vectors.counter), end));
    ir_store(b, MEMBER_AT(job, TileJob, queue_bytes), ir_get(b, rasteriser.queue_bytes));
    ir_store(b, MEMBER_AT(job, TileJob, samples_passed), ir_get(b, rasteriser.samples_passed));
}

const KernelKind raster_kernel = {"raster", sizeof(RasterKey), build};
