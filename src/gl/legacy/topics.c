#include "gl/legacy/topics.h"

#include "gl/context.h"
#include "gl/framebuffer_bits.h"
#include "gl/legacy/accum.h"
#include "gl/legacy/arrays.h"
#include "gl/legacy/attrib_stacks.h"
#include "gl/legacy/render_mode.h"
#include "gl/legacy/stages.h"
#include "gl/legacy/state.h"

/* Any member may be NULL. `destroy` also follows a `create` that failed, or that was never reached. */
typedef struct Topic {
    bool (*create)(Context *ctx);
    void (*destroy)(Context *ctx);
    bool (*enable)(Context *ctx, GLenum cap, bool enabled);
    bool (*is_enabled)(const Context *ctx, GLenum cap, bool *enabled);
    bool (*get)(Context *ctx, GLenum pname, GLenum type, void *data);
} Topic;

/* Created from the top down, and destroyed from the bottom up. */
static const Topic topics[] = {
    {legacy_state_create, legacy_state_destroy, legacy_state_enable, legacy_state_is_enabled,
     legacy_state_get},
    {legacy_stages_create, legacy_stages_destroy},
    {.destroy = attrib_stacks_free},
    {render_mode_create, render_mode_destroy, .get = render_mode_get},
    {.get = accum_get},
    {.get = pixel_state_get},
    {.get = framebuffer_bits_get},
    {.destroy = immediate_destroy, .get = immediate_get},
    {.destroy = list_state_destroy, .get = list_get},
    {.enable = arrays_enable, .is_enabled = arrays_is_enabled, .get = arrays_get},
};

bool legacy_create(Context *ctx)
{
    for (size_t i = 0; i < COUNT(topics); i++)
        if (topics[i].create && !topics[i].create(ctx))
            return false;
    return true;
}

void legacy_destroy(Context *ctx)
{
    for (size_t i = COUNT(topics); i-- > 0;)
        if (topics[i].destroy)
            topics[i].destroy(ctx);
}

bool legacy_enable(Context *ctx, GLenum cap, bool enabled)
{
    for (size_t i = 0; i < COUNT(topics); i++)
        if (topics[i].enable && topics[i].enable(ctx, cap, enabled))
            return true;
    return false;
}

bool legacy_is_enabled(const Context *ctx, GLenum cap, bool *enabled)
{
    for (size_t i = 0; i < COUNT(topics); i++)
        if (topics[i].is_enabled && topics[i].is_enabled(ctx, cap, enabled))
            return true;
    return false;
}

bool legacy_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    for (size_t i = 0; i < COUNT(topics); i++)
        if (topics[i].get && topics[i].get(ctx, pname, type, data))
            return true;
    return false;
}

bool legacy_get_pointer(const Context *ctx, GLenum pname, void **pointer)
{
    return arrays_get_pointer(ctx, pname, pointer) || render_mode_get_pointer(ctx, pname, pointer);
}
