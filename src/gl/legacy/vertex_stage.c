/* Builds a stage that gives vertices, for the compatibility profile: a program's or the fixed function's,
 * with colour clamping, clip planes and edge flags after it. */
#include "gl/legacy/stage_builder.h"

typedef struct VertexStage {
    const VertexStageKey *key;
    bool has_clip_vertex; /* or else gl_Position stands for it (GLSL 1.30, section 7.1) */
    IrVariable clipped[4];
} VertexStage;

static void write_slot(IrBuilder *b, const VertexStage *stage, unsigned slot, IrValue value)
{
    unsigned component = slot - (stage->has_clip_vertex ? SLOT_CLIP_VERTEX : SLOT_POSITION);
    if (component < 4)
        ir_set(b, stage->clipped[component], value);
    bool is_colour = slot >= SLOT_FRONT_COLOUR && slot < SLOT_CLIP_VERTEX;
    write_output(b, slot, is_colour && stage->key->clamps_colours ? ir_saturate(b, value) : value);
}

static void write_clip_distances(IrBuilder *b, const VertexStage *stage)
{
    IrVector vertex;
    for (unsigned i = 0; i < 4; i++)
        vertex.at[i] = ir_get(b, stage->clipped[i]);
    FOR_EACH_BIT (i, stage->key->clip_planes)
        write_output(
            b, SLOT_CLIP_DISTANCE + (unsigned)i,
            vector_dot(b, read_state_vector(b, LEGACY_WORD(clip_planes) + 4 * (uint32_t)i, 4), vertex, 4));
}

static void fill_hole(IrBuilder *b, const IrHole *hole, IrValue *results, void *user)
{
    if (hole->kind == HOLE_EMIT_VERTEX)
        write_clip_distances(b, user);
    if (hole->kind == HOLE_OUTPUT)
        write_slot(b, user, hole->details[0], hole->operands[0]);
    else
        ir_hole(b, hole, results);
}

/* A slot that a shader leaves unwritten is undefined. It gets what fixed function would pass on. */
static void write_fixed_slots(IrBuilder *b, const VertexStage *stage, const Stage *source)
{
    IrValue *values = ARENA_ARRAY(ir_arena(b), IrValue, SLOT_COUNT);
    fixed_vertex_build(b, &stage->key->fixed, values);
    for (unsigned slot = 0; !source && slot < SLOT_USER; slot++)
        if (values[slot])
            write_slot(b, stage, slot, values[slot]);

    uint64_t wanted = stage->key->wanted;
    if (!source && stage->key->clip_planes)
        wanted |= fixed_slots(SLOT_CLIP_VERTEX, 4);
    FOR_EACH_BIT (i, wanted)
        write_slot(b, stage, SLOT_FIXED + (unsigned)i, values[SLOT_FIXED + i]);
}

void vertex_stage_build(IrBuilder *b, const VertexStageKey *key, const Stage *source)
{
    VertexStage stage = {key, !source || fixed_slots_of(&source->outputs) & fixed_slots(SLOT_CLIP_VERTEX, 4)};
    for (unsigned i = 0; i < 4; i++) {
        stage.clipped[i] = ir_variable(b, IR_FLOAT);
        ir_set(b, stage.clipped[i], ir_float(b, 0));
    }
    if (!source || key->wanted)
        write_fixed_slots(b, &stage, source);
    if (source)
        ir_inline(b, source->body, fill_hole, &stage);
    if (!source || source->kind != STAGE_GEOMETRY)
        write_clip_distances(b, &stage);
    if (key->passes_edge_flag)
        write_output(b, SLOT_EDGE_FLAG, read_attribute(b, LEGACY_EDGE_FLAG).at[0]);
}
