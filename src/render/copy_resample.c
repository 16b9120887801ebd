/* Blits, resolves and mipmaps. Each is a filter that is separable: along every axis, a pixel reads a few
 * weighted texels. The columns' taps are listed once, and each row names its source rows. */
#include "render/copy.h"

#include <math.h>
#include <stdlib.h>

#include "base/float_state.h"
#include "kernel/convert.h"
#include "kernel/resample.h"
#include "render/copy_rows.h"

typedef enum AxisFilter { AXIS_NEAREST, AXIS_LINEAR, AXIS_REDUCE } AxisFilter;

typedef struct Axis {
    AxisFilter filter;
    int32_t first, end; /* the pixels to write */
    uint32_t source_size;
    bool has_border;
    /* A blit maps `to_length` pixels from `to_start` on `from_length` texels. Either may be negative. */
    double to_start, to_length, from_start, from_length;
} Axis;

typedef struct Taps {
    unsigned count;
    uint32_t texels[RESAMPLE_MAX_TAPS];
    float weights[RESAMPLE_MAX_TAPS];
} Taps;

typedef struct Resample {
    Surface to, from;
    Axis axes[3];
    unsigned channels;
    unsigned mixed_samples; /* how many of a texel's samples make each one written */
    /* Derived. */
    ResampleColumns *columns; /* NULL if the kernel reads texels in their order */
    size_t source_start;      /* bytes into a source row */
} Resample;

/* ---- Axes ---- */

static double source_position(const Axis *axis, int32_t pixel)
{
    return axis->from_start + (pixel + 0.5 - axis->to_start) * axis->from_length / axis->to_length;
}

static uint32_t clamp_texel(const Axis *axis, double texel)
{
    return (uint32_t)CLAMP(texel, 0, axis->source_size - 1);
}

/* A box filter. Of an odd count of texels, each pixel covers a little more than two. */
static Taps reduce_taps(uint32_t size, uint32_t pixel)
{
    uint32_t half = size / 2, first = 2 * pixel;
    if (size == 1)
        return (Taps){1, {0}, {1}};
    if (size % 2 == 0)
        return (Taps){2, {first, first + 1}, {0.5F, 0.5F}};
    float total = (float)size;
    return (Taps){3,
                  {first, first + 1, first + 2},
                  {(float)(half - pixel) / total, (float)half / total, (float)(pixel + 1) / total}};
}

/* A border's texels come from the border before, with as many taps as the others have. */
static Taps reduce_bordered_taps(const Axis *axis, int32_t pixel)
{
    bool is_border = pixel == 0 || pixel == axis->end - 1;
    Taps taps = reduce_taps(axis->source_size - 2, is_border ? 0 : (uint32_t)pixel - 1);
    for (unsigned i = 0; i < taps.count; i++)
        taps.texels[i] = is_border ? (pixel ? axis->source_size - 1 : 0) : taps.texels[i] + 1;
    return taps;
}

static Taps axis_taps(const Axis *axis, int32_t pixel)
{
    if (axis->filter == AXIS_REDUCE)
        return axis->has_border ? reduce_bordered_taps(axis, pixel)
                                : reduce_taps(axis->source_size, (uint32_t)pixel);
    double position = source_position(axis, pixel);
    if (axis->filter == AXIS_NEAREST)
        return (Taps){1, {clamp_texel(axis, position)}, {1}};
    double first = floor(position - 0.5);
    float weight = (float)(position - 0.5 - first);
    return (Taps){2, {clamp_texel(axis, first), clamp_texel(axis, first + 1)}, {1 - weight, weight}};
}

static unsigned tap_count(const Axis *axis)
{
    return axis_taps(axis, axis->first).count;
}

static bool has_equal_weights(const Axis *axis)
{
    return axis->filter != AXIS_LINEAR && tap_count(axis) < 3;
}

static uint32_t axis_length(const Axis *axis)
{
    return (uint32_t)(axis->end - axis->first);
}

static Axis whole_axis(uint32_t size)
{
    return (Axis){AXIS_NEAREST, 0, (int32_t)size, size, .to_length = 1, .from_length = 1};
}

/* ---- Rows ---- */

static void resample_row(const void *user, size_t index, const Code *code, void *scratch)
{
    const Resample *job = user;
    const ImageLevel *to = &job->to.level, *from = &job->from.level;
    size_t height = axis_length(&job->axes[1]), plane = index / height;
    size_t y = (size_t)job->axes[1].first + index % height, z = plane / job->to.samples,
           sample = plane % job->to.samples;

    ResampleRow row = {job->columns, axis_length(&job->axes[0])};
    const uint8_t *source = job->from.storage->data + from->offset + job->source_start +
                            sample % job->from.samples * from->sample_stride;
    Taps rows = axis_taps(&job->axes[1], (int32_t)y), slices = axis_taps(&job->axes[2], (int32_t)z);
    for (unsigned i = 0; i < rows.count * slices.count; i++) {
        unsigned j = i % rows.count, k = i / rows.count;
        const uint8_t *first =
            source + rows.texels[j] * from->row_stride + slices.texels[k] * from->slice_stride;
        float weight = rows.weights[j] * slices.weights[k] / (float)job->mixed_samples;
        for (unsigned mixed = 0; mixed < job->mixed_samples; mixed++)
            row.sources[row.source_count++] =
                (struct ResampleSource){first + mixed * from->sample_stride, weight};
    }

    size_t bytes = format_layout(job->to.format)->bytes;
    uint8_t *target = job->to.storage->data + to->offset + z * to->slice_stride + sample * to->sample_stride +
                      y * to->row_stride + (size_t)job->axes[0].first * bytes;
    if (code)
        code_run(code, &row, target, scratch);
    else
        memcpy(target, row.sources[0].row, row.count * bytes);
}

static ResampleColumns *list_columns(const Axis *axis, uint32_t texel_bytes)
{
    ResampleColumns *columns = calloc(DIVIDE_UP(axis_length(axis), IR_LANES), sizeof *columns);
    for (uint32_t i = 0; columns && i < axis_length(axis); i++) {
        Taps taps = axis_taps(axis, axis->first + (int32_t)i);
        for (unsigned tap = 0; tap < taps.count; tap++) {
            columns[i / IR_LANES].offsets[tap][i % IR_LANES] = taps.texels[tap] * texel_bytes;
            columns[i / IR_LANES].weights[tap][i % IR_LANES] = taps.weights[tap];
        }
    }
    return columns;
}

static bool resample(Resample *job)
{
    const Axis *axes = job->axes;
    const PixelLayout *to = format_layout(job->to.format), *from = format_layout(job->from.format);
    unsigned taps = tap_count(&axes[0]),
             rows = tap_count(&axes[1]) * tap_count(&axes[2]) * job->mixed_samples;
    bool is_even = axes[0].to_length == axes[0].from_length && !axes[0].has_border;
    for (unsigned i = 0; i < 3; i++)
        is_even &= has_equal_weights(&axes[i]);
    if (is_even)
        job->source_start = (size_t)axis_taps(&axes[0], axes[0].first).texels[0] * from->bytes;
    else if (!(job->columns = list_columns(&axes[0], from->bytes)))
        return false;

    ResampleKey key = {
        .to = (uint8_t)job->to.format,
        .from = (uint8_t)job->from.format,
        .channels = (uint8_t)(job->channels & layout_own_channels(to)),
        .taps = (uint8_t)taps,
        .even_rows = (uint8_t)(is_even ? rows : 0),
        .mixes = taps * rows > 1,
    };
    bool is_copy = is_even && !key.mixes && key.channels == layout_own_channels(to) &&
                   convert_is_copy(&(ConvertKey){*to, *from});
    bool done = copy_rows(&(RowJob){
        .kind = is_copy ? NULL : &resample_kernel,
        .key = &key,
        .rows = (size_t)axis_length(&axes[1]) * axis_length(&axes[2]) * job->to.samples,
        .row_bytes = (size_t)axis_length(&axes[0]) * (to->bytes + taps * rows * from->bytes),
        .copy_row = resample_row,
        .user = job,
    });
    free(job->columns);
    return done;
}

/* ---- Blits ---- */

static bool reads_inside(const Axis *axis, int32_t pixel)
{
    double position = source_position(axis, pixel);
    return position >= 0 && position < axis->source_size;
}

/* Each pair is an area's two edges. Pixels whose centres map outside the source are left alone. */
static Axis blit_axis(const int32_t to[2], const int32_t from[2], const int32_t scissor[2],
                      uint32_t source_size, bool linear)
{
    Axis axis = {
        .first = MAX(MIN(to[0], to[1]), scissor[0]),
        .end = MIN(MAX(to[0], to[1]), scissor[1]),
        .source_size = source_size,
        .to_start = to[0],
        .to_length = (double)to[1] - to[0],
        .from_start = from[0],
        .from_length = (double)from[1] - from[0],
    };
    axis.filter = linear && fabs(axis.to_length) != fabs(axis.from_length) ? AXIS_LINEAR : AXIS_NEAREST;
    if (from[0] == from[1])
        axis.end = axis.first;
    while (axis.first < axis.end && !reads_inside(&axis, axis.first))
        axis.first++;
    while (axis.first < axis.end && !reads_inside(&axis, axis.end - 1))
        axis.end--;
    return axis;
}

/* The texels that an axis reads, as an axis that copies them to the start of an image. */
static Axis source_span(const Axis *axis)
{
    Taps first = axis_taps(axis, axis->first), last = axis_taps(axis, axis->end - 1);
    uint32_t low = MIN(first.texels[0], last.texels[0]);
    uint32_t high = MAX(first.texels[first.count - 1], last.texels[last.count - 1]);
    Axis span = whole_axis(axis->source_size);
    span.end = (int32_t)(high - low + 1);
    span.from_start = low;
    return span;
}

static bool overlaps(const Resample *job)
{
    bool overlap = job->to.storage == job->from.storage && job->to.level.offset == job->from.level.offset;
    for (unsigned i = 0; i < 2 && overlap; i++) {
        Axis span = source_span(&job->axes[i]);
        overlap = span.from_start < job->axes[i].end && job->axes[i].first < span.from_start + span.end;
    }
    return overlap;
}

static bool resample_from_snapshot(Resample *job)
{
    Resample snapshot = {
        .from = job->from,
        .axes = {source_span(&job->axes[0]), source_span(&job->axes[1]), whole_axis(1)},
        .channels = ~0U,
        .mixed_samples = 1,
    };
    ImageShape shape = {
        job->from.format, axis_length(&snapshot.axes[0]), axis_length(&snapshot.axes[1]), 1, 1,
        job->from.samples};
    ImageLayout layout;
    Storage *storage = image_layout(&layout, &shape) ? storage_create(layout.size) : NULL;
    if (!storage)
        return false;
    job->from = snapshot.to = surface_of(storage, &layout, 0);
    for (unsigned i = 0; i < 2; i++) {
        job->axes[i].from_start -= snapshot.axes[i].from_start;
        job->axes[i].source_size = axis_length(&snapshot.axes[i]);
    }
    bool done = resample(&snapshot) && resample(job);
    storage_release(storage);
    return done;
}

static bool blit_in_default_state(const Blit *blit)
{
    const PixelLayout *layout = format_layout(blit->from.format);
    bool can_mix = !layout->depth_stencil && !layout_is_integer(layout), linear = blit->linear && can_mix;
    Rectangle to = blit->to_area, from = blit->from_area, scissor = blit->scissor;
    Resample job = {
        .to = blit->to,
        .from = blit->from,
        .axes = {blit_axis((int32_t[]){to.x0, to.x1}, (int32_t[]){from.x0, from.x1},
                           (int32_t[]){scissor.x0, scissor.x1}, blit->from.level.width, linear),
                 blit_axis((int32_t[]){to.y0, to.y1}, (int32_t[]){from.y0, from.y1},
                           (int32_t[]){scissor.y0, scissor.y1}, blit->from.level.height, linear),
                 whole_axis(1)},
        .channels = layout->depth_stencil ? blit->channels & layout_channels(layout) : blit->channels,
        .mixed_samples = can_mix && blit->to.samples == 1 ? blit->from.samples : 1,
    };
    if (job.axes[0].first >= job.axes[0].end || job.axes[1].first >= job.axes[1].end)
        return true;
    return overlaps(&job) ? resample_from_snapshot(&job) : resample(&job);
}

bool copy_blit(const Blit *blit)
{
    FloatState callers = float_state_enter();
    bool done = blit_in_default_state(blit);
    float_state_leave(callers);
    return done;
}

/* ---- Mipmaps ---- */

static Axis reduce_axis(uint32_t size, uint32_t source_size, bool has_border)
{
    return (Axis){AXIS_REDUCE, 0, (int32_t)size, source_size, has_border};
}

bool copy_reduce(const Surface *to, const Surface *from, bool is_volume)
{
    Resample job = {
        .to = *to,
        .from = *from,
        .axes = {reduce_axis(to->level.width, from->level.width, to->level.borders > 0),
                 reduce_axis(to->level.height, from->level.height, to->level.borders > 1),
                 is_volume ? reduce_axis(to->level.depth, from->level.depth, to->level.borders > 2)
                           : whole_axis(to->level.depth)},
        .channels = ~0U,
        .mixed_samples = 1,
    };
    FloatState callers = float_state_enter();
    bool done = resample(&job);
    float_state_leave(callers);
    return done;
}
