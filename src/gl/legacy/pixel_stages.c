#include "gl/legacy/pixel_stages.h"

#include <stdlib.h>

#include "gl/legacy/stage_builder.h"
#include "kernel/build.h"
#include "kernel/texel.h"
#include "shader/legacy.h"

enum { CACHED_STAGES = 16, SLOT_WINDOW = SLOT_USER };

typedef struct CachedStages {
    RectangleKind kind;
    uint64_t serial; /* of the fragment stage, or 0 */
    RectangleStages stages;
} CachedStages;

struct PixelStages {
    CachedStages entries[CACHED_STAGES];
    unsigned oldest;
};

const PixelLayout *rectangle_layout(RectangleKind kind)
{
    /* Stencil indices are masked, not clamped, so they keep all their bits. */
    static const PixelLayout stencil = {4, true, {[CHANNEL_STENCIL] = {CHANNEL_SINT, 32}}};
    static const PixelLayout depth_stencil = {8, true, {{CHANNEL_FLOAT, 32}, {CHANNEL_SINT, 32, 32}}};
    static const Format formats[] = {
        [RECTANGLE_COLOUR_BYTES] = FORMAT_RGBA8,
        [RECTANGLE_COLOUR_FLOATS] = FORMAT_RGBA32F,
        [RECTANGLE_DEPTH] = FORMAT_DEPTH32F,
        [RECTANGLE_BITS] = FORMAT_R8UI,
    };
    if (rectangle_has_stencil(kind))
        return kind == RECTANGLE_STENCIL ? &stencil : &depth_stencil;
    return format_layout(formats[kind]);
}

typedef struct Wrapper {
    RectangleKind kind;
    unsigned block;
    const Stage *inner;
    IrValue pixel[4];
} Wrapper;

static IrValue read_block(IrBuilder *b, const Wrapper *wrapper, IrType type, size_t offset, size_t word)
{
    return read_hole(b, (IrHole){HOLE_BLOCK, {offset + 4 * word, wrapper->block}, .result_type = type});
}

static void build_vertex(IrBuilder *b, Wrapper *wrapper)
{
    IrValue vertex = read_hole(b, (IrHole){HOLE_SYSTEM, {SYSTEM_VERTEX_ID}, .result_type = IR_INT});
    for (size_t axis = 0; axis < 2; axis++) {
        IrValue is_high = is_not_zero(b, and_constant(b, vertex, 1U << axis));
        const size_t members[] = {offsetof(RectangleBlock, clip), offsetof(RectangleBlock, window)};
        const unsigned slots[] = {SLOT_POSITION, SLOT_WINDOW};
        for (size_t i = 0; i < COUNT(slots); i++) {
            IrValue low = read_block(b, wrapper, IR_FLOAT, members[i], 2 * axis);
            IrValue high = read_block(b, wrapper, IR_FLOAT, members[i], 2 * axis + 1);
            write_output(b, slots[i] + axis, ir_select(b, is_high, high, low));
        }
    }
    write_output(b, SLOT_POSITION + 2, read_block(b, wrapper, IR_FLOAT, offsetof(RectangleBlock, depth), 0));
    write_output(b, SLOT_POSITION + 3, ir_float(b, 1));
}

/* The column or row of the rectangle under the fragment's centre. */
static IrValue find_coordinate(IrBuilder *b, const Wrapper *wrapper, unsigned axis)
{
    /* Rounding takes away the error of interpolation, which would show on the edges of zoomed pixels. */
    IrValue window = read_hole(
        b, (IrHole){HOLE_INPUT, {SLOT_WINDOW + axis, INTERPOLATE_NOPERSPECTIVE}, .result_type = IR_FLOAT});
    IrValue centre = ir_fadd(b, ir_floor(b, window), ir_float(b, 0.5F));
    IrValue origin = read_block(b, wrapper, IR_FLOAT, offsetof(RectangleBlock, origin), axis);
    IrValue zoom = read_block(b, wrapper, IR_FLOAT, offsetof(RectangleBlock, zoom), axis);
    IrValue distance = ir_fdiv(b, ir_fsub(b, centre, origin), zoom);
    /* A pixel owns its left and bottom edges, whichever way the zoom goes. */
    IrValue index = ir_select(b, ir_flt(b, zoom, ir_float(b, 0)),
                              ir_fsub(b, ir_ceil(b, distance), ir_float(b, 1)), ir_floor(b, distance));
    IrValue last = add_constant(b, read_block(b, wrapper, IR_INT, offsetof(RectangleBlock, size), axis), -1);
    return ir_imin(b, ir_imax(b, ir_float_to_int(b, index), ir_int(b, 0)), last);
}

static void read_pixel(IrBuilder *b, Wrapper *wrapper)
{
    const PixelLayout *layout = rectangle_layout(wrapper->kind);
    IrValue row = ir_mul(b, find_coordinate(b, wrapper, 1),
                         read_block(b, wrapper, IR_INT, offsetof(RectangleBlock, size), 0));
    IrValue offset = mul_constant(b, ir_add(b, row, find_coordinate(b, wrapper, 0)), layout->bytes);
    IrValue words[4] = {0};
    for (size_t i = 0; i < layout_words(layout); i++)
        words[i] = read_hole(b, (IrHole){HOLE_BLOCK,
                                         {sizeof(RectangleBlock) + 4 * i, wrapper->block},
                                         .result_type = IR_INT,
                                         .operand_count = 1,
                                         .operands = {and_constant(b, offset, ~3U)}});
    if (layout->bytes == 1)
        words[0] =
            and_constant(b, ir_shr(b, words[0], shl_constant(b, and_constant(b, offset, 3), 3)), UINT8_MAX);
    texel_unpack(b, layout, words, wrapper->pixel);
}

static IrValue fill_input(IrBuilder *b, const Wrapper *wrapper, const IrHole *hole)
{
    unsigned slot = hole->details[0];
    if (wrapper->kind <= RECTANGLE_COLOUR_FLOATS && slot - SLOT_FRONT_COLOUR < 4)
        return wrapper->pixel[slot - SLOT_FRONT_COLOUR];
    if (slot >= SLOT_FIXED)
        return read_block(b, wrapper, hole->result_type, offsetof(RectangleBlock, slots), slot - SLOT_FIXED);
    return ir_constant(b, hole->result_type, 0);
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    const Wrapper *wrapper = user;
    bool is_system = hole->kind == HOLE_SYSTEM;
    if (hole->kind == HOLE_INPUT)
        results[0] = fill_input(b, wrapper, hole);
    else if (is_system && hole->details[0] == SYSTEM_CORNERS)
        results[0] = ir_int(b, 0);
    else if (is_system && hole->details[0] == SYSTEM_FRAG_COORD + 2 && wrapper->kind == RECTANGLE_DEPTH)
        results[0] = wrapper->pixel[CHANNEL_DEPTH];
    else
        ir_hole(b, hole, results);
}

static void build_fragment(IrBuilder *b, Wrapper *wrapper)
{
    read_pixel(b, wrapper);
    if (wrapper->kind == RECTANGLE_BITS)
        discard_if(b, ir_eq(b, wrapper->pixel[0], ir_int(b, 0)));
    if (wrapper->kind == RECTANGLE_DEPTH || wrapper->kind == RECTANGLE_DEPTH_STENCIL)
        write_output(b, RESULT_DEPTH, wrapper->pixel[CHANNEL_DEPTH]);
    if (rectangle_has_stencil(wrapper->kind)) {
        IrValue wanted = read_hole(b, (IrHole){HOLE_UNIFORM, .result_type = IR_INT});
        discard_if(b, is_not_zero(b, ir_and_not(b, wanted, wrapper->pixel[CHANNEL_STENCIL])));
    }
    if (wrapper->inner)
        ir_inline(b, wrapper->inner->body, fill_hole, wrapper);
}

static IrFunction *build_in(Arena *arena, Wrapper *wrapper, void (*build)(IrBuilder *b, Wrapper *wrapper))
{
    jmp_buf escape;
    arena->escape = &escape;
    IrFunction *volatile body = NULL;
    if (setjmp(escape) == 0) {
        IrBuilder *b = ir_begin(arena);
        build(b, wrapper);
        body = ir_finish(b);
    }
    arena->escape = NULL;
    return body;
}

static Stage *build_stage(StageKind kind, Wrapper *wrapper)
{
    Arena arena = {0};
    IrFunction *body = build_in(&arena, wrapper, kind == STAGE_VERTEX ? build_vertex : build_fragment);
    arena_free(&arena);
    StageLayout layout = kind == STAGE_FRAGMENT && wrapper->inner ? wrapper->inner->layout : (StageLayout){0};
    return body ? stage_create(kind, &layout, body) : NULL;
}

static void note_block(const IrHole *hole, void *user)
{
    if (hole->kind == HOLE_BLOCK)
        *(uint64_t *)user |= UINT64_C(1) << hole->details[1];
}

static void release_stages(RectangleStages *stages)
{
    stage_free(stages->vertex);
    stage_free(stages->fragment);
    *stages = (RectangleStages){0};
}

const RectangleStages *pixel_stages_find(PixelStages **cache, RectangleKind kind, const Stage *fragment)
{
    if (!*cache)
        *cache = calloc(1, sizeof **cache);
    if (!*cache)
        return NULL;
    const Stage *inner = rectangle_has_stencil(kind) ? NULL : fragment;
    uint64_t serial = inner ? inner->serial : 0;
    for (CachedStages *entry = (*cache)->entries; entry < (*cache)->entries + CACHED_STAGES; entry++)
        if (entry->stages.vertex && entry->kind == kind && entry->serial == serial)
            return &entry->stages;

    uint64_t blocks = 0;
    if (inner)
        ir_visit_holes(inner->body, note_block, &blocks);
    Wrapper wrapper = {kind, __builtin_ctzll(~blocks), inner};
    CachedStages *entry = &(*cache)->entries[(*cache)->oldest++ % CACHED_STAGES];
    release_stages(&entry->stages);
    *entry = (CachedStages){
        kind,
        serial,
        {build_stage(STAGE_VERTEX, &wrapper), build_stage(STAGE_FRAGMENT, &wrapper), wrapper.block}};
    if (entry->stages.vertex && entry->stages.fragment)
        return &entry->stages;
    release_stages(&entry->stages);
    return NULL;
}

void pixel_stages_free(PixelStages *stages)
{
    for (unsigned i = 0; stages && i < CACHED_STAGES; i++)
        release_stages(&stages->entries[i].stages);
    free(stages);
}
