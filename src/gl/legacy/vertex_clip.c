/* Clips and projects captured vertices. The renderer clips only to a guard band, and only what it must, but
 * selection and feedback report the primitives as they are at the edges of the view volume. */
#include "gl/fixed_state.h"
#include "gl/legacy/vertex_capture.h"

/* A plane of the view volume is 2 * axis + side, and the clip distances follow. */
enum { PLANE_NEAR = 4, PLANE_FAR, VIEW_PLANES };

/* Negative outside. */
static float plane_distance(const RasterState *raster, const CapturedVertex *vertex, unsigned plane)
{
    if (plane >= VIEW_PLANES)
        return vertex->clip_distances[plane - VIEW_PLANES];
    float coordinate = vertex->position[plane / 2], w = vertex->position[3];
    if (plane == PLANE_NEAR && raster->zero_to_one_depth)
        return coordinate;
    return plane % 2 ? w - coordinate : w + coordinate;
}

static CapturedVertex interpolate(const CapturedVertex *inside, const CapturedVertex *outside, float fraction)
{
    float from[sizeof *inside / sizeof(float)], to[COUNT(from)];
    memcpy(from, inside, sizeof from);
    memcpy(to, outside, sizeof to);
    for (size_t i = 0; i < COUNT(from); i++)
        from[i] += fraction * (to[i] - from[i]);
    CapturedVertex result;
    memcpy(&result, from, sizeof result);
    return result;
}

static unsigned clip_to_plane(const RasterState *raster, unsigned plane, CapturedVertex *corners,
                              unsigned count)
{
    float distances[MAX_CLIPPED_CORNERS];
    unsigned inside = 0;
    for (unsigned i = 0; i < count; i++) {
        distances[i] = plane_distance(raster, &corners[i], plane);
        inside += distances[i] >= 0;
    }
    if (inside == count || !inside)
        return inside;

    CapturedVertex kept[MAX_CLIPPED_CORNERS];
    unsigned left = 0;
    for (unsigned i = 0; i < count && left < MAX_CLIPPED_CORNERS; i++) {
        unsigned next = (i + 1) % count;
        bool is_inside = distances[i] >= 0, has_edge = count > 2 || i == 0;
        if (is_inside)
            kept[left++] = corners[i];
        if (!has_edge || is_inside == (distances[next] >= 0) || left == MAX_CLIPPED_CORNERS)
            continue;
        unsigned in = is_inside ? i : next, out = is_inside ? next : i;
        kept[left] =
            interpolate(&corners[in], &corners[out], distances[in] / (distances[in] - distances[out]));
        /* Section 13.7: an edge that clipping makes is a boundary. */
        kept[left++].edge_flag = is_inside ? 1 : corners[i].edge_flag;
    }
    memcpy(corners, kept, left * sizeof *kept);
    return left;
}

unsigned captured_clip(const RasterState *raster, CapturedVertex corners[MAX_CLIPPED_CORNERS], unsigned count)
{
    unsigned planes = (1U << (raster->depth_clamp ? PLANE_NEAR : VIEW_PLANES)) - 1;
    FOR_EACH_BIT (plane, planes | raster->clip_distances << VIEW_PLANES)
        count = clip_to_plane(raster, (unsigned)plane, corners, count);
    return count;
}

static float to_range(float fraction, float from, float to)
{
    return from + fraction * (to - from);
}

void captured_project(const RasterState *raster, CapturedVertex *vertex)
{
    float *position = vertex->position, w = position[3] ? position[3] : 1;
    float x = position[0] / w, y = position[1] / w, z = position[2] / w;
    const Rectangle *viewport = &raster->viewports[0].box;
    float half_width = (float)(viewport->x1 - viewport->x0) / 2,
          half_height = (float)(viewport->y1 - viewport->y0) / 2;
    position[0] = x * half_width + ((float)viewport->x0 + half_width);
    position[1] = (raster->upper_left_origin ? -y : y) * half_height + ((float)viewport->y0 + half_height);

    float depth = raster->zero_to_one_depth ? z : z / 2 + 0.5F;
    position[2] =
        to_range(clamp_to_unit(depth), raster->viewports[0].depth_near, raster->viewports[0].depth_far);
}
