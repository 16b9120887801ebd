/* Fixed-function vertex processing (chapter 12 of the OpenGL 4.6 compatibility profile). Every value is
 * built, and those that no output takes are dead code. */
#include "gl/legacy/stage_builder.h"

typedef struct Vertex {
    IrVector object, eye, normal; /* the normal is in eye coordinates */
} Vertex;

static IrVector transform(IrBuilder *b, uint32_t matrix, unsigned size, IrVector vector)
{
    IrVector result = {0};
    for (unsigned i = 0; i < size; i++) {
        IrVector row = {0};
        for (unsigned column = 0; column < size; column++)
            row.at[column] = read_state(b, matrix + size * column + i);
        result.at[i] = vector_dot(b, row, vector, size);
    }
    return result;
}

static IrVector eye_normal(IrBuilder *b, const FixedVertexKey *key)
{
    IrVector normal = transform(b, LEGACY_WORD(normal_matrix), 3, read_attribute(b, LEGACY_NORMAL));
    if (key->normalizes)
        return vector_normalize(b, normal);
    return key->rescales ? vector_scale(b, normal, read_state(b, LEGACY_WORD(normal_scale))) : normal;
}

static IrVector reflection(IrBuilder *b, const Vertex *vertex)
{
    IrVector view = vector_normalize(b, vertex->eye);
    IrValue factor = ir_fmul(b, ir_float(b, -2), vector_dot(b, vertex->normal, view, 3));
    return vector_scale_add(b, vertex->normal, factor, view);
}

static IrValue generate(IrBuilder *b, const Vertex *vertex, GLenum mode, unsigned unit, unsigned coordinate)
{
    uint32_t plane = 4 * (LEGACY_TEXTURE_UNITS * coordinate + unit);
    switch (mode) {
    case GL_OBJECT_LINEAR:
        return vector_dot(b, read_state_vector(b, LEGACY_WORD(object_planes) + plane, 4), vertex->object, 4);
    case GL_EYE_LINEAR:
        return vector_dot(b, read_state_vector(b, LEGACY_WORD(eye_planes) + plane, 4), vertex->eye, 4);
    case GL_NORMAL_MAP:
        return vertex->normal.at[coordinate];
    case GL_REFLECTION_MAP:
        return reflection(b, vertex).at[coordinate];
    default: {
        IrVector sphere = reflection(b, vertex);
        sphere.at[2] = ir_fadd(b, sphere.at[2], ir_float(b, 1));
        return ir_fma(b, vector_normalize(b, sphere).at[coordinate], ir_float(b, 0.5F), ir_float(b, 0.5F));
    }
    }
}

static IrVector texture_coordinates(IrBuilder *b, const FixedVertexKey *key, const Vertex *vertex,
                                    unsigned unit)
{
    IrVector coordinates = read_attribute(b, LEGACY_TEXTURE_COORDINATES + unit);
    for (unsigned i = 0; i < 4; i++)
        if (key->generation[unit][i])
            coordinates.at[i] = generate(b, vertex, key->generation[unit][i], unit, i);
    if (key->texture_matrices >> unit & 1)
        return transform(b, LEGACY_WORD(texture_matrices) + 16 * unit, 4, coordinates);
    return coordinates;
}

static IrValue point_size(IrBuilder *b, const Vertex *vertex)
{
    IrVector factors = read_state_vector(b, LEGACY_WORD(point.attenuation), 3);
    IrValue size =
        ir_fmul(b, read_state(b, LEGACY_WORD(point.size)), ir_fsqrt(b, attenuate(b, factors, vertex->eye)));
    return ir_clamp(b, size, read_state(b, LEGACY_WORD(point.size_min)),
                    read_state(b, LEGACY_WORD(point.size_max)));
}

static void set_slots(IrValue *slots, IrVector vector)
{
    memcpy(slots, vector.at, sizeof vector.at);
}

void fixed_vertex_build(IrBuilder *b, const FixedVertexKey *key, IrValue slots[SLOT_COUNT])
{
    Vertex vertex = {.object = read_attribute(b, LEGACY_VERTEX), .normal = eye_normal(b, key)};
    vertex.eye = transform(b, LEGACY_WORD(model_view), 4, vertex.object);
    set_slots(slots + SLOT_POSITION, transform(b, LEGACY_WORD(model_view_projection), 4, vertex.object));
    set_slots(slots + SLOT_CLIP_VERTEX, vertex.eye);

    for (unsigned face = 0; face < 2; face++) {
        IrVector colours[] = {read_attribute(b, LEGACY_COLOUR), read_attribute(b, LEGACY_SECONDARY_COLOUR)};
        if (key->lighting.enabled)
            fixed_lighting_build(b, &key->lighting, face, vertex.eye, vertex.normal, colours);
        set_slots(slots + (face ? SLOT_BACK_COLOUR : SLOT_FRONT_COLOUR), colours[0]);
        set_slots(slots + (face ? SLOT_BACK_SECONDARY_COLOUR : SLOT_FRONT_SECONDARY_COLOUR), colours[1]);
    }
    for (size_t unit = 0; unit < LEGACY_TEXTURE_UNITS; unit++)
        set_slots(slots + SLOT_TEXTURE_COORDINATES + 4 * unit,
                  texture_coordinates(b, key, &vertex, (unsigned)unit));

    slots[SLOT_FOG_COORDINATE] = key->fog_from_attribute ? read_attribute(b, LEGACY_FOG_COORDINATE).at[0]
                                                         : ir_fabs(b, vertex.eye.at[2]);
    if (key->sizes_points)
        slots[SLOT_POINT_SIZE] = point_size(b, &vertex);
}
