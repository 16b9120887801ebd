/* Clips lines and triangles, and draws polygons as their edges or corners.
 *
 * A new vertex is always found from the inside end of its edge, so triangles that share an edge get the
 * same one, and no crack opens between them.
 */
#include <float.h>
#include <math.h>

#include "render/geometry.h"

enum { CLIP_VALUES = sizeof(ClipRow) / sizeof(float), MOST_POLYGON_CORNERS = 3 + PLANE_COUNT };

typedef struct ClipVertex {
    double values[CLIP_VALUES]; /* as in a ClipRow */
    double weights[3];          /* of the primitive's corners */
    int corner;                 /* the corner that it is, or -1 */
} ClipVertex;

typedef struct Clipper {
    GeometryWorker *worker;
    const Pipeline *pipeline;
    const RasterConstants *raster;
    const Primitive *primitive;
    ClipVertex corners[3];
} Clipper;

static uint32_t planes_in_use(const RowKey *key)
{
    uint32_t planes = ((1U << PLANE_USER) - 1) | (uint32_t)key->clip_distances << PLANE_USER;
    return key->depth_clamp ? planes & ~(1U << PLANE_NEAR | 1U << PLANE_FAR) : planes;
}

/* Negative outside, exactly where the vertex kernel says so. */
static double distance(const Clipper *clipper, const ClipVertex *vertex, ClipPlane plane)
{
    const double *values = vertex->values, w = values[3];
    if (plane == PLANE_EYE)
        return w - SMALLEST_W;
    if (plane == PLANE_NEAR)
        return clipper->pipeline->row.zero_to_one_depth ? values[2] : values[2] + w;
    if (plane == PLANE_FAR)
        return w - values[2];
    if (plane >= PLANE_USER)
        return values[4 + plane - PLANE_USER];
    unsigned axis = (plane - PLANE_LEFT) / 2;
    double limit = w * clipper->raster->guard[axis];
    if (vertex->corner >= 0 && isfinite((float)limit))
        limit = (float)limit;
    return (plane - PLANE_LEFT) % 2 ? limit - values[axis] : limit + values[axis];
}

static ClipVertex cut(const ClipVertex *inside, double inside_distance, const ClipVertex *outside,
                      double outside_distance)
{
    double t = inside_distance / (inside_distance - outside_distance);
    ClipVertex vertex = {.corner = -1};
    for (unsigned i = 0; i < CLIP_VALUES; i++)
        vertex.values[i] = inside->values[i] + t * (outside->values[i] - inside->values[i]);
    for (unsigned i = 0; i < 3; i++)
        vertex.weights[i] = inside->weights[i] + t * (outside->weights[i] - inside->weights[i]);
    return vertex;
}

/* Cuts a polygon, or a line if there are two vertices, and returns how many are left. */
static unsigned cut_by_plane(const Clipper *clipper, ClipPlane plane, ClipVertex *vertices, unsigned count)
{
    double distances[MOST_POLYGON_CORNERS];
    bool any_outside = false;
    for (unsigned i = 0; i < count; i++) {
        distances[i] = distance(clipper, &vertices[i], plane);
        any_outside |= distances[i] < 0;
    }
    if (!any_outside)
        return count;

    ClipVertex kept[MOST_POLYGON_CORNERS];
    unsigned kept_count = 0;
    for (unsigned i = 0; i < count && kept_count + 2 <= MOST_POLYGON_CORNERS; i++) {
        unsigned next = (i + 1) % count;
        if (distances[i] >= 0)
            kept[kept_count++] = vertices[i];
        if ((distances[i] < 0) != (distances[next] < 0) && (count > 2 || next)) {
            unsigned inside = distances[i] < 0 ? next : i, outside = i + next - inside;
            kept[kept_count++] =
                cut(&vertices[inside], distances[inside], &vertices[outside], distances[outside]);
        }
    }
    memcpy(vertices, kept, kept_count * sizeof *kept);
    return kept_count;
}

/* False if the primitive has no place in the window. */
static bool load_corners(Clipper *clipper, unsigned count)
{
    const GeometryWorker *worker = clipper->worker;
    size_t size = clip_row_size(&clipper->pipeline->row);
    for (unsigned i = 0; i < count; i++) {
        size_t number =
            (clipper->primitive->corners[i] - worker->list.first_row) / clipper->pipeline->row_size;
        float values[CLIP_VALUES] = {0};
        memcpy(values, worker->clip_rows + number * size, size);
        ClipVertex *vertex = &clipper->corners[i];
        *vertex = (ClipVertex){.corner = (int)i};
        vertex->weights[i] = 1;
        FOR_EACH_BIT (k, 0xfU | (unsigned)clipper->pipeline->row.clip_distances << 4) {
            if (isnan(values[k]) || (k < 4 && isinf(values[k])))
                return false;
            vertex->values[k] = CLAMP(values[k], -FLT_MAX, FLT_MAX);
        }
    }
    return true;
}

static void project(const Clipper *clipper, const ClipVertex *vertex, VertexRow *row)
{
    const RasterConstants *raster = clipper->raster;
    double w = MAX(vertex->values[3], SMALLEST_W), limit = (double)GUARD_BAND * SUBPIXELS;
    int32_t window[2];
    for (unsigned axis = 0; axis < 2; axis++) {
        double from_centre = vertex->values[axis] / w * raster->scale[axis];
        window[axis] = (int32_t)floor(CLAMP(from_centre, -limit, limit) + 0.5) + raster->centre[axis];
    }
    float z = (float)(vertex->values[2] / w * raster->depth_scale + raster->depth_offset);
    *row = (VertexRow){window[0], window[1], z, (float)(1 / w)};
}

static void interpolate(const Clipper *clipper, const ClipVertex *vertex, VertexRow *row)
{
    const RowKey *key = &clipper->pipeline->row;
    const VertexRow *corners[3];
    double on_screen[3];
    for (unsigned i = 0; i < 3; i++) {
        corners[i] = geometry_row(clipper->worker, clipper->primitive->corners[i]);
        on_screen[i] =
            vertex->weights[i] * clipper->corners[i].values[3] / MAX(vertex->values[3], SMALLEST_W);
    }
    unsigned rank = 0;
    for (unsigned word = 0; word < COUNT(key->kept.bits); word++) {
        FOR_EACH_BIT (bit, key->kept.bits[word]) {
            unsigned slot = 64 * word + (unsigned)bit;
            uint32_t bits =
                corners[slot == SLOT_POINT_SIZE && vertex->corner >= 0 ? vertex->corner : 2]->slots[rank];
            if (slots_have(&key->interpolated, slot)) {
                const double *weights =
                    slots_have(&clipper->pipeline->noperspective, slot) ? on_screen : vertex->weights;
                double value = 0;
                for (unsigned i = 0; i < 3; i++)
                    value += weights[i] != 0 ? weights[i] * bits_float(corners[i]->slots[rank]) : 0;
                bits = float_bits((float)value);
            }
            row->slots[rank++] = bits;
        }
    }
}

/* Gives each vertex a new row, with the primitive's flat values. False when memory has run out. */
static bool make_rows(const Clipper *clipper, const ClipVertex *vertices, unsigned count, uint32_t *offsets)
{
    GeometryWorker *worker = clipper->worker;
    size_t row_size = clipper->pipeline->row_size;
    uint8_t *rows = geometry_reserve_rows(worker, count * row_size);
    for (unsigned i = 0; rows && i < count; i++) {
        offsets[i] = (uint32_t)(rows + i * row_size - worker->space->rows);
        VertexRow *row = geometry_row(worker, offsets[i]);
        int corner = vertices[i].corner;
        const VertexRow *original =
            corner < 0 ? NULL : geometry_row(worker, clipper->primitive->corners[corner]);
        if (original && original->x != NEEDS_CLIPPING)
            *row = *original;
        else
            project(clipper, &vertices[i], row);
        interpolate(clipper, &vertices[i], row);
    }
    return rows;
}

/* The offset of a polygon that is not filled, which the rasteriser no longer sees as one. */
static float polygon_offset(const Clipper *clipper, const uint32_t *offsets, unsigned count, int64_t area)
{
    double slope_x = 0, slope_y = 0;
    float deepest = 0;
    for (unsigned i = 0; i < count; i++) {
        const VertexRow *from = geometry_row(clipper->worker, offsets[i]);
        const VertexRow *to = geometry_row(clipper->worker, offsets[(i + 1) % count]);
        slope_x += ((double)from->z + to->z) * (to->y - from->y);
        slope_y += ((double)from->z + to->z) * (to->x - from->x);
        deepest = MAX(deepest, fabsf(from->z));
    }
    double slope = area ? MAX(fabs(slope_x), fabs(slope_y)) * SUBPIXELS / fabs((double)area) : 0;
    float resolution = clipper->pipeline->depth_resolution;
    if (resolution == 0)
        resolution = bits_float(float_bits(deepest) & 0x7f800000) * 0x1p-23F;
    return (float)(slope * clipper->raster->offset_factor) + resolution * clipper->raster->offset_units;
}

/* Replaces rows by copies at another depth. False when memory has run out. */
static bool move_in_depth(const Clipper *clipper, uint32_t *offsets, unsigned count, float change)
{
    GeometryWorker *worker = clipper->worker;
    size_t row_size = clipper->pipeline->row_size;
    uint8_t *rows = geometry_reserve_rows(worker, count * row_size);
    for (unsigned i = 0; rows && i < count; i++, rows += row_size) {
        memcpy(rows, geometry_row(worker, offsets[i]), row_size);
        offsets[i] = (uint32_t)(rows - worker->space->rows);
        geometry_row(worker, offsets[i])->z += change;
    }
    return rows;
}

static void derive_polygon(const Clipper *clipper, uint32_t *offsets, unsigned count)
{
    GeometryWorker *worker = clipper->worker;
    const Pipeline *pipeline = clipper->pipeline;
    int64_t area = 0;
    for (unsigned i = 2; i < count; i++)
        area += rows_area(geometry_row(worker, offsets[0]), geometry_row(worker, offsets[i - 1]),
                          geometry_row(worker, offsets[i]));
    uint32_t side =
        area ? (area < 0 ? PRIMITIVE_BACK : 0) ^ clipper->raster->clockwise_is_front : PRIMITIVE_BACK;
    unsigned face = side ? FACE_BACK : FACE_FRONT;
    if (clipper->raster->culls[face])
        return;

    PolygonMode mode = pipeline->polygon_modes[face];
    uint32_t id = clipper->primitive->tag & ~PRIMITIVE_BACK, provoking = clipper->primitive->corners[2];
    if (mode == POLYGON_FILL) {
        for (unsigned i = 2; i < count; i++)
            geometry_derive(worker, CLASS_TRIANGLE,
                            &(Primitive){{offsets[0], offsets[i - 1], offsets[i]}, id});
        return;
    }
    if (pipeline->offsets[mode] &&
        !move_in_depth(clipper, offsets, count, polygon_offset(clipper, offsets, count, area)))
        return;
    for (unsigned i = 0; i < count; i++)
        geometry_derive(worker, (PrimitiveClass)mode,
                        &(Primitive){{offsets[i], offsets[(i + 1) % count], provoking}, id | side});
}

void geometry_clip(GeometryWorker *worker, const Primitive *primitive)
{
    Clipper clipper = {worker, worker->draw->pipeline, worker->draw->data.raster, primitive};
    unsigned corner_count = worker->list.class + 1U, count = corner_count;
    uint32_t offsets[MOST_POLYGON_CORNERS];
    memcpy(offsets, primitive->corners, sizeof primitive->corners);

    bool crosses = false;
    for (unsigned i = 0; i < count; i++)
        crosses |= geometry_row(worker, offsets[i])->x == NEEDS_CLIPPING;
    if (crosses) {
        if (!load_corners(&clipper, count))
            return;
        ClipVertex vertices[MOST_POLYGON_CORNERS];
        memcpy(vertices, clipper.corners, sizeof clipper.corners);
        FOR_EACH_BIT (plane, planes_in_use(&clipper.pipeline->row))
            if ((count = cut_by_plane(&clipper, (ClipPlane)plane, vertices, count)) < corner_count)
                return;
        if (!make_rows(&clipper, vertices, count, offsets))
            return;
    }

    if (worker->list.class == CLASS_LINE)
        geometry_derive(worker, CLASS_LINE,
                        &(Primitive){{offsets[0], offsets[1], offsets[1]}, primitive->tag});
    else
        derive_polygon(&clipper, offsets, count);
}
