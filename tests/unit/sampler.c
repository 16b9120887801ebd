/* Random textures, states and accesses, against the specification's equations in doubles. */
#include "kernel/sampler.h"

#include "pixel_reference.h"

typedef struct Inputs {
    uint32_t operands[TEXTURE_OPERAND_COUNT][IR_LANES];
    TextureDescriptor descriptor;
} Inputs;

typedef struct Case {
    TextureTarget target;
    TextureOperation operation;
    unsigned dimensions, coordinates;
    bool has_lod, has_offset;
    SamplerState state;
    ImageLayout layout;
    const PixelLayout *pixel;
    Storage *storage;
    unsigned first_level, level_count;
    SamplerKey key;
    Inputs inputs;
} Case;

typedef struct Colour {
    double channels[4];
} Colour;

static bool has_layers(const Case *c)
{
    return c->target == TARGET_1D_ARRAY || c->target == TARGET_2D_ARRAY ||
           c->target == TARGET_2D_MULTISAMPLE_ARRAY;
}

static bool is_sampled(const Case *c)
{
    return c->operation < TEXTURE_FETCH;
}

static double float_operand(const Case *c, unsigned index, unsigned lane)
{
    return bits_float(c->inputs.operands[index][lane]);
}

static int int_operand(const Case *c, unsigned index, unsigned lane)
{
    return (int)c->inputs.operands[index][lane];
}

/* ---- The reference ---- */

static int border_of(const Case *c, unsigned axis)
{
    return axis < c->layout.shape.borders;
}

static int axis_size(const Case *c, unsigned level, unsigned axis)
{
    const ImageLevel *sizes = &c->layout.levels[c->first_level + level];
    /* NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): there are three axes */
    return (int)(uint32_t[]){sizes->width, sizes->height, sizes->depth}[axis] - 2 * border_of(c, axis);
}

static Colour stored_texel(const Case *c, unsigned level, const int at[3], int sample)
{
    Surface surface = surface_of(c->storage, &c->layout, c->first_level + level);
    const uint8_t *texel = surface_texel(&surface, at[0] + border_of(c, 0), at[1] + border_of(c, 1),
                                         at[2] + border_of(c, 2), sample);
    Colour colour;
    for (unsigned i = 0; i < 4; i++)
        colour.channels[i] = reference_channel(c->pixel, texel, i);
    if (c->pixel->depth_stencil)
        colour.channels[1] = 0;
    return colour;
}

static void add_weighted(Colour *sum, Colour colour, double weight)
{
    for (unsigned i = 0; i < 4; i++)
        sum->channels[i] += weight * colour.channels[i];
}

static Colour compared(const Case *c, Colour colour, unsigned lane)
{
    if (c->state.compares) {
        double reference = reference_clamp(c->pixel->channels[0], float_operand(c, TEXTURE_REFERENCE, lane));
        double depth = colour.channels[0];
        colour.channels[0] = c->state.compare >> ((reference >= depth) + (reference > depth)) & 1;
    }
    return colour;
}

/* The directions of sc, tc and ma on each face, as signed axes from 1. */
static const int face_axes[6][3] = {{-3, -2, 1}, {3, -2, -1}, {1, 3, 2},
                                    {1, -3, -2}, {1, -2, 3},  {-1, -2, -3}};

static double along(const double vector[3], int axis)
{
    return axis < 0 ? -vector[-axis - 1] : vector[axis - 1];
}

static int major_face(const double direction[3])
{
    int best = 0;
    for (int face = 1; face < 6; face++)
        if (along(direction, face_axes[face][2]) > along(direction, face_axes[best][2]))
            best = face;
    return best;
}

static double face_coordinate(const double direction[3], int face, unsigned axis)
{
    return (along(direction, face_axes[face][axis]) / along(direction, face_axes[face][2]) + 1) / 2;
}

/* A texel just past one edge of a face is the one in that direction. */
static Colour seamless_texel(const Case *c, unsigned level, int x, int y, int face, unsigned lane)
{
    int size = axis_size(c, level, 0);
    double on_face[3] = {(2 * x + 1.0) / size - 1, (2 * y + 1.0) / size - 1, 1}, direction[3];
    for (unsigned i = 0; i < 3; i++)
        direction[abs(face_axes[face][i]) - 1] =
            CLAMP(on_face[i], -1.001, 1.001) * (face_axes[face][i] < 0 ? -1 : 1);
    int at[3] = {0, 0, major_face(direction)};
    for (unsigned i = 0; i < 2; i++)
        at[i] = (int)(face_coordinate(direction, at[2], i) * size);
    return compared(c, stored_texel(c, level, at, 0), lane);
}

static Colour cube_texel(const Case *c, unsigned level, const int at[3], unsigned lane)
{
    int last = axis_size(c, level, 0) - 1, x = CLAMP(at[0], 0, last), y = CLAMP(at[1], 0, last);
    if (x == at[0] || y == at[1])
        return seamless_texel(c, level, at[0], at[1], at[2], lane);
    Colour mean = {0};
    add_weighted(&mean, seamless_texel(c, level, x, y, at[2], lane), 1.0 / 3);
    add_weighted(&mean, seamless_texel(c, level, at[0], y, at[2], lane), 1.0 / 3);
    add_weighted(&mean, seamless_texel(c, level, x, at[1], at[2], lane), 1.0 / 3);
    return mean;
}

static int wrapped(Wrap wrap, int i, int size)
{
    int twice = (i % (2 * size) + 2 * size) % (2 * size);
    switch (wrap) {
    case WRAP_REPEAT:
        return twice % size;
    case WRAP_MIRRORED_REPEAT:
        return twice < size ? twice : 2 * size - 1 - twice;
    case WRAP_MIRROR_CLAMP_TO_EDGE:
        return MIN(i < 0 ? -1 - i : i, size - 1);
    case WRAP_CLAMP_TO_EDGE:
        return CLAMP(i, 0, size - 1);
    default:
        return CLAMP(i, -1, size);
    }
}

static Colour wrapped_texel(const Case *c, unsigned level, int at[3], unsigned lane)
{
    if (c->target == TARGET_CUBE && c->state.seamless)
        return cube_texel(c, level, at, lane);
    bool is_stored = true;
    for (unsigned i = 0; i < c->dimensions; i++) {
        at[i] = wrapped(c->state.wrap[i], at[i], axis_size(c, level, i));
        is_stored &= border_of(c, i) || (at[i] >= 0 && at[i] < axis_size(c, level, i));
    }
    if (is_stored)
        return compared(c, stored_texel(c, level, at, 0), lane);
    Colour border = {{0, 0, 0, 1}};
    FOR_EACH_BIT (i, c->pixel->depth_stencil ? 1 : layout_channels(c->pixel)) {
        Channel channel = c->pixel->channels[i];
        uint32_t word = c->state.border[layout_own_channels(c->pixel) >> i & 1 ? i : 0];
        border.channels[i] = reference_clamp(channel, word_value(channel, word));
    }
    return compared(c, border, lane);
}

typedef struct Point {
    double coordinates[3];
    int layer;
} Point;

static Colour filtered(const Case *c, Point point, unsigned level, Filter filter, unsigned lane)
{
    Colour sum = {0};
    for (unsigned corner = 0; corner < (filter == FILTER_LINEAR ? 1U << c->dimensions : 1); corner++) {
        int at[3] = {0, 0, point.layer};
        double weight = 1;
        for (unsigned i = 0; i < c->dimensions; i++) {
            double x = point.coordinates[i] * (c->target == TARGET_RECTANGLE ? 1 : axis_size(c, level, i));
            x += int_operand(c, TEXTURE_OFFSET + i, lane);
            if (c->state.wrap[i] == WRAP_CLAMP)
                x = CLAMP(x, 0, axis_size(c, level, i) - 1e-9);
            x -= filter == FILTER_LINEAR ? 0.5 : 0;
            at[i] = (int)floor(x) + (int)(corner >> i & 1);
            weight *= filter == FILTER_LINEAR ? 1 - fabs(x - at[i]) : 1;
        }
        add_weighted(&sum, wrapped_texel(c, level, at, lane), weight);
    }
    return sum;
}

static Point lane_point(const Case *c, unsigned lane, const double nudge[3])
{
    Point point = {0};
    double direction[3];
    for (unsigned i = 0; i < 3; i++)
        point.coordinates[i] = direction[i] = float_operand(c, i, lane) + nudge[i];
    if (has_layers(c))
        point.layer = CLAMP((int)floor(direction[c->dimensions] + 0.5), 0, axis_size(c, 0, 2) - 1);
    if (c->target == TARGET_CUBE) {
        point.layer = major_face(direction);
        for (unsigned i = 0; i < 2; i++)
            point.coordinates[i] = face_coordinate(direction, point.layer, i);
    }
    return point;
}

static double squared_scale(const Case *c, unsigned lane, unsigned direction)
{
    const double step = 1e-7;
    double nudge[3] = {0}, sum = 0;
    /* A cube map's pixels each have their own level. */
    if (c->operation == TEXTURE_SAMPLE && c->target != TARGET_CUBE)
        lane &= ~3U;
    Point here = lane_point(c, lane, nudge);
    for (unsigned i = 0; i < 3; i++) {
        double across_quad =
            float_operand(c, i, lane | (1U << direction)) - float_operand(c, i, lane & ~(1U << direction));
        nudge[i] =
            step * (c->operation == TEXTURE_SAMPLE ? across_quad
                                                   : float_operand(c, TEXTURE_DDX + 3 * direction + i, lane));
    }
    Point there = lane_point(c, lane, nudge);
    for (unsigned i = 0; i < c->dimensions; i++)
        sum += pow((there.coordinates[i] - here.coordinates[i]) / step *
                       (c->target == TARGET_RECTANGLE ? 1 : axis_size(c, 0, i)),
                   2);
    return sum;
}

static double level_of_detail(const Case *c, unsigned lane)
{
    double lod = c->state.lod_bias + float_operand(c, TEXTURE_LOD, lane);
    if (c->operation != TEXTURE_SAMPLE_LOD) {
        /* The driver's logarithm is straight between powers of two. */
        int exponent;
        double fraction = frexp(fmax(squared_scale(c, lane, 0), squared_scale(c, lane, 1)), &exponent);
        lod += (exponent + 2 * fraction - 2) / 2;
    }
    return CLAMP(lod, c->state.min_lod, c->state.max_lod);
}

static Colour expected_sample(const Case *c, unsigned lane)
{
    Point point = lane_point(c, lane, (double[3]){0});
    double lod = level_of_detail(c, lane);
    if (lod <= 0 || c->state.mip_filter == FILTER_NONE)
        return filtered(c, point, 0, lod <= 0 ? c->state.mag_filter : c->state.min_filter, lane);
    lod = fmin(lod, c->level_count - 1);
    if (c->state.mip_filter == FILTER_NEAREST)
        return filtered(c, point, (unsigned)ceil(lod + 0.5) - 1, c->state.min_filter, lane);
    Colour sum = {0};
    add_weighted(&sum, filtered(c, point, (unsigned)lod, c->state.min_filter, lane), 1 - fmod(lod, 1));
    add_weighted(&sum, filtered(c, point, (unsigned)ceil(lod), c->state.min_filter, lane), fmod(lod, 1));
    return sum;
}

static Colour expected_fetch(const Case *c, unsigned lane)
{
    Colour nothing = {{0, 0, 0, c->pixel->channels[3].type == CHANNEL_NONE}};
    unsigned index = c->inputs.operands[TEXTURE_LOD][lane], samples = c->layout.shape.samples;
    if (index >= (samples > 1 ? samples : c->level_count))
        return nothing;
    unsigned level = samples > 1 ? 0 : index;
    int at[3] = {0, 0, has_layers(c) ? int_operand(c, c->dimensions, lane) : 0};
    for (unsigned i = 0; i < 3; i++) {
        if (i < c->dimensions)
            at[i] = int_operand(c, i, lane) + int_operand(c, TEXTURE_OFFSET + i, lane);
        if (at[i] < -border_of(c, i) || at[i] >= axis_size(c, level, i) + border_of(c, i))
            return nothing;
    }
    return stored_texel(c, level, at, samples > 1 ? (int)index : 0);
}

/* ---- Random cases ---- */

static void choose_image(Case *c)
{
    static const Format favourites[] = {FORMAT_RGBA8, FORMAT_R8,      FORMAT_RG8,
                                        FORMAT_R16,   FORMAT_RGBA16F, FORMAT_DEPTH24};
    static const unsigned dimensions[TARGET_COUNT] = {1, 2, 3, 2, 2, 1, 2, 1, 2, 2};
    c->dimensions = dimensions[c->target];
    c->coordinates = c->dimensions + (has_layers(c) || c->target == TARGET_CUBE);
    uint32_t sizes[3] = {1, 1, has_layers(c) ? 1 + random_below(3) : 1}, largest = 1;
    bool power_of_two = random_below(2);
    for (unsigned i = 0; i < c->dimensions; i++) {
        sizes[i] = power_of_two ? 1U << random_below(5) : 1 + random_below(13);
        largest = MAX(largest, sizes[i]);
    }
    ImageShape shape = {
        .format = random_below(2) ? favourites[random_below(COUNT(favourites))]
                                  : 1 + random_below(FORMAT_COUNT - 1),
        .width = c->target == TARGET_CUBE ? largest : sizes[0],
        .height = c->target == TARGET_CUBE ? largest : sizes[1],
        .depth = c->target == TARGET_CUBE ? 6 : sizes[2],
        .levels =
            c->target == TARGET_RECTANGLE || c->target >= TARGET_BUFFER ? 1 : 32 - __builtin_clz(largest),
        .samples = c->target > TARGET_BUFFER ? 4 : 1,
        .is_volume = c->target == TARGET_3D,
    };
    if (c->target <= TARGET_CUBE && !random_below(5)) {
        shape.borders = c->dimensions;
        shape.width += 2;
        shape.height += c->dimensions > 1 ? 2 : 0;
        shape.depth += c->dimensions > 2 ? 2 : 0;
    }
    if (shape.format == FORMAT_STENCIL8 ||
        (c->target == TARGET_BUFFER && layout_own_channels(format_layout(shape.format)) == 7))
        shape.format = FORMAT_DEPTH16;
    c->pixel = format_layout(shape.format);
    c->storage = random_image(&c->layout, shape);
    c->first_level = random_below(3) ? 0 : random_below(shape.levels);
    c->level_count =
        random_below(3) ? shape.levels - c->first_level : 1 + random_below(shape.levels - c->first_level);
}

static void choose_state(Case *c)
{
    SamplerState *state = &c->state;
    bool is_integer = layout_is_integer(c->pixel), is_plain = random_below(2);
    for (unsigned i = 0; i < 3; i++)
        state->wrap[i] =
            c->target == TARGET_RECTANGLE ? WRAP_CLAMP_TO_EDGE + random_below(3) : random_below(6);
    for (unsigned i = 0; i < 4; i++) {
        state->swizzle[i] = is_plain ? i : random_below(6);
        if (c->pixel->depth_stencil && state->swizzle[i] == SWIZZLE_G) /* that would be stencil */
            state->swizzle[i] = SWIZZLE_B;
        state->border[i] = is_integer ? random_below(600) - 300 : float_bits(random_between(-0.5, 1.5));
    }
    state->min_filter = is_integer || !random_below(3) ? FILTER_NEAREST : FILTER_LINEAR;
    state->mag_filter = is_integer || !random_below(3) ? FILTER_NEAREST : FILTER_LINEAR;
    state->mip_filter = random_below(is_integer ? 2 : 3);
    state->compares = c->pixel->depth_stencil && is_sampled(c) && random_below(4);
    state->compare = random_below(8);
    state->seamless = random_below(2);
    state->min_lod = is_plain ? -1000 : random_between(-2, 1.5);
    state->max_lod = is_plain ? 1000 : state->min_lod + random_between(0, 4);
    state->lod_bias = is_plain ? 0 : random_between(-1, 1);
}

static bool has_operand(const Case *c, unsigned index)
{
    if (index >= TEXTURE_OFFSET)
        return c->has_offset && index - TEXTURE_OFFSET < c->dimensions;
    if (index >= TEXTURE_DDX)
        return c->operation == TEXTURE_SAMPLE_GRADIENT &&
               (index - TEXTURE_DDX) % 3 < c->coordinates - has_layers(c);
    if (index >= TEXTURE_REFERENCE)
        return index == TEXTURE_LOD ? c->has_lod : c->state.compares;
    return index < c->coordinates;
}

static bool is_int_operand(const Case *c, unsigned index)
{
    return !is_sampled(c) || index >= TEXTURE_OFFSET;
}

static uint32_t random_operand(const Case *c, unsigned index, unsigned lane)
{
    double unit = c->target == TARGET_RECTANGLE ? 8 : 1, step = ldexp(unit, -(int)(lane / 4 * 3));
    if (index >= TEXTURE_OFFSET)
        return random_below(9) - 4;
    if (!is_sampled(c))
        return random_below(index == TEXTURE_LOD ? 5 : 8) - (random_below(8) == 0);
    if (index >= TEXTURE_DDX)
        return float_bits(random_between(-step / 2, step / 2));
    if (index >= TEXTURE_REFERENCE)
        return float_bits(index == TEXTURE_LOD ? random_between(-1, 3) : random_between(-0.2, 1.2));
    if (lane % 4)
        return float_bits((float)float_operand(c, index, lane & ~3U) + random_between(-step / 2, step / 2));
    return float_bits(random_between(-1.5 * unit, 2 * unit));
}

static void build_access(IrBuilder *b, const void *key)
{
    const Case *c = key;
    IrValue operands[TEXTURE_OPERAND_COUNT] = {0}, results[4];
    for (unsigned i = 0; i < TEXTURE_OPERAND_COUNT; i++)
        if (has_operand(c, i))
            operands[i] = lane_input(b, is_int_operand(c, i) ? IR_INT : IR_FLOAT, i);
    TextureAccess access = {c->operation, c->target, layout_is_integer(c->pixel) ? IR_INT : IR_FLOAT,
                            operands};
    sampler_build(b, &c->key,
                  (IrAddress){ir_argument(b, 0), 0, offsetof(Inputs, descriptor), .constant = true}, &access,
                  results);
    for (unsigned i = 0; i < 4; i++)
        lane_output(b, i, results[i]);
}

static BothBackends compile_case(Case *c)
{
    TextureSource source = {c->storage->data, &c->layout, c->layout.shape.format, c->first_level,
                            c->level_count};
    sampler_describe(c->target, &source, &c->state, &c->key, &c->inputs.descriptor);
    return compile_both(build_access, c);
}

static BothBackends begin_case(Case *c, TextureOperation operation, float max_anisotropy)
{
    *c = (Case){.operation = operation};
    do
        c->target = random_below(is_sampled(c) ? TARGET_BUFFER : TARGET_CUBE_ARRAY);
    while (operation == TEXTURE_FETCH && c->target == TARGET_CUBE);
    choose_image(c);
    choose_state(c);
    c->state.max_anisotropy = max_anisotropy;
    c->has_lod = operation == TEXTURE_SAMPLE ? random_below(2) : operation != TEXTURE_SAMPLE_GRADIENT;
    c->has_offset = c->target != TARGET_CUBE && !random_below(3);
    return compile_case(c);
}

static void choose_operands(Case *c)
{
    for (unsigned i = 0; i < TEXTURE_OPERAND_COUNT; i++)
        for (unsigned lane = 0; lane < IR_LANES && has_operand(c, i); lane++)
            c->inputs.operands[i][lane] = random_operand(c, i, lane);
}

static void end_case(Case *c, BothBackends *both)
{
    release_both(both);
    storage_release(c->storage);
}

/* ---- Tests ---- */

static void check_lane(const Case *c, LaneWords results, unsigned lane)
{
    Colour colour = is_sampled(c) ? expected_sample(c, lane) : expected_fetch(c, lane);
    double tolerance = c->pixel->channels[0].type == CHANNEL_SRGB ? 1.5e-3 : 3e-4;
    for (unsigned i = 0; i < 4; i++) {
        Swizzle swizzle = c->state.swizzle[i];
        double expected = swizzle <= SWIZZLE_A ? colour.channels[swizzle] : swizzle == SWIZZLE_ONE;
        double actual = word_value(c->pixel->channels[0], results[i][lane]);
        if (!(fabs(actual - expected) < tolerance))
            fail_msg("target %d, format %d, wraps %d %d %d, filters %d %d %d: channel %u is %g, not %g",
                     c->target, c->key.format, c->state.wrap[0], c->state.wrap[1], c->state.wrap[2],
                     c->state.min_filter, c->state.mag_filter, c->state.mip_filter, i, actual, expected);
    }
}

static void check_lanes(const Case *c, const BothBackends *both)
{
    LaneWords results;
    run_both(both, &c->inputs, results);
    for (unsigned lane = 0; lane < IR_LANES; lane++)
        check_lane(c, results, lane);
}

static void check_operation(TextureOperation operation)
{
    for (unsigned turn = 0; turn < 400; turn++) {
        Case c;
        BothBackends both = begin_case(&c, operation, 1);
        for (unsigned run = 0; run < 4; run++) {
            choose_operands(&c);
            check_lanes(&c, &both);
        }
        end_case(&c, &both);
    }
}

static void sampling_matches_the_equations(void **state)
{
    (void)state;
    check_operation(TEXTURE_SAMPLE_LOD);
    check_operation(TEXTURE_SAMPLE_GRADIENT);
    check_operation(TEXTURE_SAMPLE);
}

static void the_centres_of_wide_texels_match_them_too(void **state)
{
    (void)state;
    for (unsigned wraps = 0; wraps < 25; wraps++) {
        Case c = {TARGET_2D,
                  .dimensions = 2,
                  .coordinates = 2,
                  .pixel = format_layout(FORMAT_RGBA16F),
                  .level_count = 1,
                  .state = {{wraps % 5, wraps / 5}, FILTER_LINEAR, FILTER_LINEAR, .swizzle = {0, 1, 2, 3}}};
        c.storage = random_image(&c.layout, (ImageShape){FORMAT_RGBA16F, 3, 3, 1, 1, 1});
        BothBackends both = compile_case(&c);
        for (unsigned run = 0; run < 8; run++) {
            for (unsigned i = 0; i < 2 * IR_LANES; i++)
                c.inputs.operands[i / IR_LANES][i % IR_LANES] =
                    float_bits(((float)random_below(9) - (random_below(8) ? 2.5F : 2.2F)) / 3);
            check_lanes(&c, &both);
        }
        end_case(&c, &both);
    }
}

static void squares_of_neighbouring_texels_match_them_too(void **state)
{
    (void)state;
    enum { SIZE = 6 };
    for (unsigned turn = 0; turn < 100; turn++) {
        Format format = turn / 50 ? FORMAT_RGBA16F : FORMAT_RGBA8;
        Filter filter = turn / 25 % 2 ? FILTER_LINEAR : FILTER_NEAREST;
        Case c = {
            TARGET_2D,        .dimensions = 2,
            .coordinates = 2, .pixel = format_layout(format),
            .level_count = 1, .state = {{turn % 5, turn / 5 % 5}, filter, filter, .swizzle = {0, 1, 2, 3}}};
        c.storage = random_image(&c.layout, (ImageShape){format, SIZE, SIZE, 1, 1, 1});
        BothBackends both = compile_case(&c);
        for (unsigned run = 0; run < 24; run++) {
            for (unsigned quad = 0; quad < IR_LANES / 2; quad++) {
                unsigned axis = quad % 2;
                float corner = (float)random_below(SIZE + 2) - (random_below(2) ? 0.8F : 0.3F);
                for (unsigned i = 0; i < 4; i++)
                    c.inputs.operands[axis][quad / 2 * 4 + i] =
                        float_bits((corner + (float)(i >> axis & 1)) / SIZE);
            }
            check_lanes(&c, &both);
        }
        end_case(&c, &both);
    }
}

static void fetches_read_one_texel_or_zero(void **state)
{
    (void)state;
    check_operation(TEXTURE_FETCH);
}

static void sizes_are_those_of_the_level(void **state)
{
    (void)state;
    for (unsigned turn = 0; turn < 60; turn++) {
        Case c;
        LaneWords results;
        BothBackends both = begin_case(&c, TEXTURE_SIZE, 1);
        for (unsigned lane = 0; lane < IR_LANES; lane++)
            c.inputs.operands[TEXTURE_LOD][lane] = lane % c.level_count;
        run_both(&both, &c.inputs, results);
        for (unsigned lane = 0; lane < IR_LANES; lane++)
            for (unsigned i = 0; i < c.dimensions + has_layers(&c); i++)
                assert_int_equal(results[i][lane],
                                 axis_size(&c, lane % c.level_count, i < c.dimensions ? i : 2));
        end_case(&c, &both);
    }
}

/* The sanitizers see any load that leaves the image. */
static void wild_operands_are_safe_and_stay_in_their_quad(void **state)
{
    (void)state;
    static const uint32_t wild[] = {0x7fc00000, 0xffc12345, 0x7f800000, 0xff800000, 0x7f7fffff, 0x4f000000,
                                    0xcf000001, 0x80000000, 0,          0x80000001, 0xb0000000, 0x7fffffff};
    for (unsigned turn = 0; turn < 400; turn++) {
        Case c;
        LaneWords calm, disturbed;
        BothBackends both = begin_case(&c, random_below(TEXTURE_SIZE), turn % 3 ? 1 : 16);
        choose_operands(&c);
        run_both(&both, &c.inputs, calm);
        for (unsigned run = 0; run < 8; run++) {
            for (unsigned i = 0; i < 24; i++)
                c.inputs.operands[random_below(TEXTURE_OPERAND_COUNT)][4 + random_below(4)] =
                    wild[random_below(COUNT(wild))];
            run_both(&both, &c.inputs, disturbed);
            for (unsigned i = 0; i < 4; i++)
                assert_memory_equal(calm[i], disturbed[i], sizeof(uint32_t[4]));
        }
        end_case(&c, &both);
    }
}

static void an_incomplete_texture_is_opaque_black(void **state)
{
    (void)state;
    Case c = {.target = TARGET_2D, .dimensions = 2, .coordinates = 2, .pixel = format_layout(FORMAT_RGBA8)};
    LaneWords results;
    sampler_describe(c.target, &(TextureSource){0}, &c.state, &c.key, &c.inputs.descriptor);
    BothBackends both = compile_both(build_access, &c);
    run_both(&both, &c.inputs, results);
    for (unsigned i = 0; i < 4; i++)
        assert_int_equal(results[i][0], float_bits(i == 3));
    end_case(&c, &both);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sampling_matches_the_equations),
        cmocka_unit_test(the_centres_of_wide_texels_match_them_too),
        cmocka_unit_test(squares_of_neighbouring_texels_match_them_too),
        cmocka_unit_test(fetches_read_one_texel_or_zero),
        cmocka_unit_test(sizes_are_those_of_the_level),
        cmocka_unit_test(wild_operands_are_safe_and_stay_in_their_quad),
        cmocka_unit_test(an_incomplete_texture_is_opaque_black),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
