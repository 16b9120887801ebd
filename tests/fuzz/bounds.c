/* Keeps each input's work small, so that a slow one is a finding.
 *
 * A draw of four billion vertices is valid and rightly takes minutes. So the linker routes a few functions
 * through here (see meson.build): OpenGL's checks see any value, but large work is dropped after them, and
 * large allocations fail. That also takes the fuzzers through the paths of GL_OUT_OF_MEMORY.
 */
#include <stdio.h>
#include <stdlib.h>

#include "ir/function.h"
#include "render/render.h"
#include "target.h"

enum {
    MOST_IMAGE_BYTES = 1 << 19,
    MOST_STORAGE_BYTES = 4 << 20,
    MOST_HEAP_BYTES = 32 << 20,
    MOST_VERTICES = 1024,
    MOST_GROUPS = 64,
    MOST_PIXELS = 1 << 18,
};

#define WRAP(Result, name, ...) \
    __typeof__(name) __real_##name, __wrap_##name; \
    Result __wrap_##name(__VA_ARGS__)

void fuzz_start(void)
{
    setenv("SMALTI_THREADS", "1", false);
    setenv("SMALTI_DEBUG", "validate", false);
    setenv("SMALTI_LOOP_BUDGET", "2000", false);
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: expected %s\n", file, line, condition);
    abort();
}

WRAP(void *, malloc, size_t size)
{
    return size <= MOST_HEAP_BYTES ? __real_malloc(size) : NULL;
}

WRAP(void *, calloc, size_t count, size_t size)
{
    return !size || count <= MOST_HEAP_BYTES / size ? __real_calloc(count, size) : NULL;
}

WRAP(void *, realloc, void *memory, size_t size)
{
    return size <= MOST_HEAP_BYTES ? __real_realloc(memory, size) : NULL;
}

WRAP(void *, aligned_alloc, size_t alignment, size_t size)
{
    return size <= MOST_HEAP_BYTES ? __real_aligned_alloc(alignment, size) : NULL;
}

WRAP(Storage *, storage_create, size_t size)
{
    return size <= MOST_STORAGE_BYTES ? __real_storage_create(size) : NULL;
}

WRAP(bool, image_layout, ImageLayout *layout, const ImageShape *shape)
{
    return __real_image_layout(layout, shape) && layout->size <= MOST_IMAGE_BYTES;
}

WRAP(bool, render_draw, Renderer *renderer, const RenderState *state, unsigned changed, const Draw *draw)
{
    /* A framebuffer without attachments can be large, since it needs no storage. */
    uint64_t pixels = (uint64_t)state->targets.width * state->targets.height;
    Draw small = *draw;
    small.count = MIN(draw->count, pixels > MOST_PIXELS ? 1 : MOST_VERTICES);
    small.instances = MIN(draw->instances, MOST_VERTICES / MAX(small.count, 16));
    return __real_render_draw(renderer, state, changed, &small);
}

WRAP(bool, render_dispatch, Renderer *renderer, const RenderState *state, const uint32_t groups[3],
     const DrawLabel *label)
{
    return (uint64_t)groups[0] * groups[1] * groups[2] > MOST_GROUPS ||
           __real_render_dispatch(renderer, state, groups, label);
}

/* The driver would only print the problem. */
WRAP(const char *, ir_validate, Arena *arena, const IrFunction *function, IrValue *at)
{
    const char *problem = __real_ir_validate(arena, function, at);
    if (problem)
        fuzz_fail("valid IR", (int)*at, problem);
    return NULL;
}
