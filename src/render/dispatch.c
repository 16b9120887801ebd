/* Runs a compute shader's work groups on all threads. */
#include "base/pool.h"
#include "kernel/compute.h"
#include "render/lockstep.h"
#include "render/pipeline.h"
#include "render/renderer.h"
#include "render/watch/profile.h"

/* A thread takes groups with about this many invocations at a time. */
enum { INVOCATIONS_AT_ONCE = 1024 };

typedef struct Dispatch {
    const DrawData *data;
    const Code *kernel;
    const StageLayout *layout;
    const uint32_t *groups;
    uint64_t total, step;
    _Atomic uint64_t next;
    Profile profile;
} Dispatch;

static void run_groups(Dispatch *dispatch)
{
    const uint32_t *groups = dispatch->groups;
    uint32_t invocations = group_invocations(dispatch->layout);
    size_t scratch_size = lockstep_scratch_size(dispatch->kernel, invocations),
           shared_size = dispatch->layout->shared_bytes;
    uint8_t *scratch = pool_scratch(scratch_size + shared_size + STORAGE_PADDING);
    if (!scratch)
        return;

    WorkGroup group = {scratch + scratch_size, .count = {groups[0], groups[1], groups[2]}};
    ComputeJob jobs[MAX_GROUP_INVOCATIONS / IR_LANES];
    for (uint32_t first = 0, lanes = code_width(dispatch->kernel); first < invocations; first += lanes)
        jobs[first / lanes] = (ComputeJob){first, &group};
    for (uint64_t first; (first = atomic_fetch_add(&dispatch->next, dispatch->step)) < dispatch->total;) {
        for (uint64_t i = first; i < MIN(first + dispatch->step, dispatch->total); i++) {
            if (*dispatch->data->is_abandoned)
                return;
            group.id[0] = (uint32_t)(i % groups[0]);
            group.id[1] = (uint32_t)(i / groups[0] % groups[1]);
            group.id[2] = (uint32_t)(i / groups[0] / groups[1]);
            memset(group.shared, 0, shared_size);
            lockstep_run(dispatch->kernel, dispatch->data, jobs, sizeof *jobs, invocations, scratch);
        }
    }
}

static void work(void *data, unsigned worker)
{
    Dispatch *dispatch = data;
    Stint *stint = profile_begin_stint(&dispatch->profile, "work groups");
    run_groups(dispatch);
    if (stint)
        stint_charge(stint, 0, stint->start, worker == 0);
    profile_end_stint(&dispatch->profile, stint);
}

static bool run(Renderer *renderer, const RenderState *state, const uint32_t groups[3],
                const DrawLabel *label)
{
    const Stage *stage = state->stages[STAGE_COMPUTE];
    ShaderKey key;
    memset(&key, 0, sizeof key);
    pipeline_describe_shader(state, stage, &key);
    Code *kernel = kernel_get(&compute_kernel, &key, stage);
    if (!pass_keep_kernel(&renderer->pass, kernel) || !renderer_record_resources(renderer, state))
        return false;

    /* The built-in uniforms. A dispatch has no framebuffer, which counts as one without multisampling. */
    const Viewport *viewport = &state->raster.viewports[0];
    RasterConstants raster = {
        .depth_near = viewport->depth_near, .depth_far = viewport->depth_far, .samples = 1};
    DrawData data = renderer->draw.data;
    data.raster = &raster;
    _Atomic uint32_t is_abandoned = renderer->watchdog->stops_all ? renderer->watchdog->has_fired : 0;
    data.is_abandoned = &is_abandoned;

    uint64_t total = (uint64_t)groups[0] * groups[1] * groups[2],
             invocations = group_invocations(&stage->layout);
    /* Few groups may each be long, so every thread gets several turns. */
    uint64_t step = CLAMP(total / (8 * (uint64_t)pool_width()), 1, INVOCATIONS_AT_ONCE / invocations);
    Dispatch dispatch = {&data, kernel, &stage->layout, groups, total, step};
    if (label)
        dispatch.profile = (Profile){label, 1, 1, trace_now()};
    pool_run(work, &dispatch, (unsigned)MIN(total, MAX_THREADS));
    if (label)
        profile_end(&dispatch.profile, "pass", "dispatch");
    if (state->counters[COUNT_INVOCATIONS + STAGE_COMPUTE])
        *counter_value(state->counters[COUNT_INVOCATIONS + STAGE_COMPUTE]) += total * invocations;
    renderer->watchdog->has_fired |= is_abandoned;
    return is_abandoned || dispatch.next >= total;
}

bool render_dispatch(Renderer *renderer, const RenderState *state, const uint32_t groups[3],
                     const DrawLabel *label)
{
    bool is_complete = render_finish(renderer);
    is_complete &= run(renderer, state, groups, label);
    return render_finish(renderer) && is_complete;
}
