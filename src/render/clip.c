/* Clips lines and triangles, and draws polygons as their edges or corners.
 *
 * A new vertex is always found from the inside end of its edge, so triangles that share an edge get the
 * same one, and no crack opens between them.
 */
#include <float.h>
#include <math.h>
#include <stdlib.h>

#include "render/geometry.h"

enum { CLIP_VALUES = sizeof(ClipRow) / sizeof(float), MOST_POLYGON_CORNERS = 3 + PLANE_CULL };

/* Distances wrap before a float stops telling pixels apart, at a multiple of most stipple patterns' lengths.
 */
enum { LINE_DISTANCE_PERIOD = 16 * 5040 };

typedef struct ClipVertex {
    double values[CLIP_VALUES]; /* as in a ClipRow */
    double weights[3];          /* of the primitive's corners */
    int corner;                 /* the corner that it is, or -1 */
    bool hides_edge;            /* the one that starts here */
} ClipVertex;

typedef struct Clipper {
    GeometryWorker *worker;
    const Pipeline *pipeline;
    const RasterConstants *raster;
    const Primitive *primitive;
    unsigned viewport;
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
    double limit = clipper->pipeline->row.clips_at_viewport ? w : w * clipper->raster->guard[axis];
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
            kept[kept_count] =
                cut(&vertices[inside], distances[inside], &vertices[outside], distances[outside]);
            kept[kept_count++].hides_edge = inside == next && vertices[i].hides_edge;
        }
    }
    memcpy(vertices, kept, kept_count * sizeof *kept);
    return kept_count;
}

/* False if the primitive has no place in the window. */
static bool load_corners(Clipper *clipper, unsigned count, uint32_t hidden_edges)
{
    const GeometryWorker *worker = clipper->worker;
    size_t size = clip_row_size(&clipper->pipeline->row);
    for (unsigned i = 0; i < count; i++) {
        size_t number = (clipper->primitive->corners[i] - worker->first_row) / clipper->pipeline->row_size;
        float values[CLIP_VALUES] = {0};
        memcpy(values, worker->clip_rows + number * size, size);
        ClipVertex *vertex = &clipper->corners[i];
        *vertex = (ClipVertex){.corner = (int)i, .hides_edge = hidden_edges >> i & 1};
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
        if (original && original->x != NEEDS_CLIPPING && !clipper->viewport)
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
    float offset =
        (float)(slope * clipper->raster->offset_factor) + resolution * clipper->raster->offset_units;
    return CLAMP(offset, clipper->raster->offset_low, clipper->raster->offset_high);
}

/* Replaces rows by copies that can be changed. False when memory has run out. */
static bool copy_rows(const Clipper *clipper, uint32_t *offsets, unsigned count)
{
    GeometryWorker *worker = clipper->worker;
    size_t row_size = clipper->pipeline->row_size;
    uint8_t *rows = geometry_reserve_rows(worker, count * row_size);
    for (unsigned i = 0; rows && i < count; i++, rows += row_size) {
        memcpy(rows, geometry_row(worker, offsets[i]), row_size);
        offsets[i] = (uint32_t)(rows - worker->space->rows);
    }
    return rows;
}

/* Gives a line's ends distances such that each pixel's centre is halfway through its own number. */
static void measure_line(const Clipper *clipper, const uint32_t ends[2])
{
    VertexRow *rows[2] = {geometry_row(clipper->worker, ends[0]), geometry_row(clipper->worker, ends[1])};
    bool is_steep = abs(rows[1]->x - rows[0]->x) < abs(rows[1]->y - rows[0]->y);
    int32_t from = is_steep ? rows[0]->y : rows[0]->x, to = is_steep ? rows[1]->y : rows[1]->x;
    if (to < from) {
        from = -from;
        to = -to;
    }
    int32_t *distance = &clipper->worker->turns->line_distance,
            first_pixel = (from + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS;
    for (unsigned i = 0; i < 2; i++)
        rows[i]->slots[clipper->pipeline->line_distance_word - ROW_HEADER_WORDS] =
            float_bits((float)(*distance - first_pixel) + (float)(i ? to : from) / SUBPIXELS);
    *distance =
        (*distance + ((to + SUBPIXELS / 2 - 1) >> SUBPIXEL_BITS) - first_pixel) % LINE_DISTANCE_PERIOD;
}

static void derive_part(const Clipper *clipper, PrimitiveClass class, Primitive part)
{
    if (class == CLASS_LINE && clipper->pipeline->line_distance_word) {
        if (!copy_rows(clipper, part.corners, 2))
            return;
        measure_line(clipper, part.corners);
    }
    geometry_derive(clipper->worker, class, clipper->viewport, &part);
}

static void derive_polygon(const Clipper *clipper, uint32_t *offsets, unsigned count, uint32_t hidden_edges)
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
            geometry_derive(worker, CLASS_TRIANGLE, clipper->viewport,
                            &(Primitive){{offsets[0], offsets[i - 1], offsets[i]}, id});
        return;
    }
    if (pipeline->offsets[mode]) {
        float change = polygon_offset(clipper, offsets, count, area);
        if (!copy_rows(clipper, offsets, count))
            return;
        for (unsigned i = 0; i < count; i++)
            geometry_row(worker, offsets[i])->z += change;
    }
    for (unsigned i = 0; i < count; i++)
        if (!(hidden_edges >> i & 1))
            derive_part(clipper, (PrimitiveClass)mode,
                        (Primitive){{offsets[i], offsets[(i + 1) % count], provoking}, id | side});
}

/* A bit for each edge of a triangle that lies inside its polygon, or whose edge flag is off. */
static uint32_t find_hidden_edges(const Clipper *clipper)
{
    const Primitive *primitive = clipper->primitive;
    uint32_t hidden =
        (primitive->tag & TAG_UNFINISHED ? 1 << 1 : 0) | (primitive->tag & TAG_CONTINUES ? 1 << 2 : 0);
    unsigned word = clipper->worker->draw->has_edge_flags ? clipper->pipeline->edge_flag_word : 0;
    for (unsigned i = 0; word && i < 3; i++) {
        const VertexRow *row = geometry_row(clipper->worker, primitive->corners[i]);
        hidden |= (uint32_t)(bits_float(row->slots[word - ROW_HEADER_WORDS]) == 0) << i;
    }
    return hidden;
}

void geometry_clip(GeometryWorker *worker, const Primitive *primitive)
{
    Clipper clipper = {worker, worker->draw->pipeline, worker->draw->data.raster, primitive};
    unsigned corner_count = worker->class + 1U, count = corner_count;
    uint32_t offsets[MOST_POLYGON_CORNERS];
    memcpy(offsets, primitive->corners, sizeof primitive->corners);

    uint32_t hidden_edges = find_hidden_edges(&clipper);
    if (clipper.pipeline->line_distance_word && !(primitive->tag & TAG_CONTINUES))
        worker->turns->line_distance = 0;

    /* A viewport that does not exist is the first, which is what the rows were projected for. */
    const VertexRow *provoking = geometry_row(worker, primitive->corners[2]);
    unsigned word = clipper.pipeline->viewport_word;
    if (word && provoking->slots[word - ROW_HEADER_WORDS] < MAX_VIEWPORTS)
        clipper.viewport = provoking->slots[word - ROW_HEADER_WORDS];
    clipper.raster += clipper.viewport;

    bool crosses = false;
    uint32_t shared_planes = UINT32_MAX;
    for (unsigned i = 0; i < count; i++) {
        const VertexRow *row = geometry_row(worker, offsets[i]);
        crosses |= row->x == NEEDS_CLIPPING;
        shared_planes &= row->x == NEEDS_CLIPPING ? (uint32_t)row->y : 0;
    }
    if (shared_planes >> PLANE_USER)
        return;
    if (crosses || clipper.viewport) {
        if (!load_corners(&clipper, count, hidden_edges))
            return;
        ClipVertex vertices[MOST_POLYGON_CORNERS];
        memcpy(vertices, clipper.corners, sizeof clipper.corners);
        FOR_EACH_BIT (plane, planes_in_use(&clipper.pipeline->row))
            if ((count = cut_by_plane(&clipper, (ClipPlane)plane, vertices, count)) < corner_count)
                return;
        if (!make_rows(&clipper, vertices, count, offsets))
            return;
        hidden_edges = 0;
        for (unsigned i = 0; i < count; i++)
            hidden_edges |= (uint32_t)vertices[i].hides_edge << i;
    }

    if (worker->class != CLASS_TRIANGLE)
        derive_part(&clipper, worker->class,
                    (Primitive){{offsets[0], offsets[count - 1], primitive->corners[2]}, primitive->tag});
    else
        derive_polygon(&clipper, offsets, count, hidden_edges);
}
