/* What `smalti run --explain`, `--frames` and `--profile` ask of a context. Unless one is on, a context has
 * no watcher, and none of the functions that take one is called. */
#pragma once

#include "base/trace.h"
#include "gl/door.h"
#include "gl/object.h"
#include "render/copy.h"
#include "render/render.h"

typedef struct Watcher Watcher;

/* Gives the context its watcher, if it needs one. False when memory has run out. */
bool watch_begin(Context *ctx);
void watch_end(Context *ctx);

/* These two stand in for draw_submit and draw_from_arrays, and do their work through the functions given. */
typedef void DrawStep(Context *ctx, const Draw *draw);
void watch_draw(Context *ctx, const Draw *draw, DrawStep *record);
void watch_array_draw(Context *ctx, const Draw *draw, DrawStep *submit);
/* Likewise for render_dispatch. */
bool watch_dispatch(Context *ctx, const uint32_t groups[3]);

/* Each comes after what it names. */
void watch_skipped_draw(Context *ctx);
void watch_pixel_rectangle(Context *ctx);
void watch_clear(Context *ctx, GLuint framebuffer, const Clear *clear);
void watch_read(Context *ctx, const Pixels *pixels, Extent size);
/* Comes before the front buffer is shown. */
void watch_flush(Context *ctx, bool is_finish);

/* Comes after a compile or a link, which began at the time from trace_clock. `log` is NULL if it succeeded.
 */
void watch_build(Context *ctx, const char *kind, const Object *object, uint64_t start, const char *log);
