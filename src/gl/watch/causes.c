/* The words for why a draw left no pixel, with the state that bears on each cause. */
#include "gl/watch/watcher.h"

#include "gl/framebuffer_object.h"

static const char *const phrases[] = {
    [FATE_NO_PRIMITIVES] = "it makes no primitive: its mode needs more vertices, or a shader emits none",
    [FATE_NO_POSITION] = "the last shader before the rasteriser does not write gl_Position",
    [FATE_NOT_A_NUMBER] = "every primitive has a position that is NaN or infinite",
    [FATE_ZERO_POSITIONS] = "every position is (0, 0, 0, 0), as from a matrix uniform that was never set",
    [FATE_ONE_POSITION] = "every vertex has the same position",
    [FATE_BEHIND_THE_EYE] = "every primitive is clipped, as it lies behind the eye, where w is not above 0",
    [FATE_OUT_OF_VIEW] = "every primitive is clipped, as it lies outside the view",
    [FATE_TOO_SMALL] = "no primitive covers a sample: each is too small, has no area, or is clipped",
    [FATE_DEPTH_CLIPPED] = "all that is in view is clipped by the near or the far plane",
    [FATE_USER_CLIPPED] = "all that is in view is clipped by gl_ClipDistance or a clip plane",
    [FATE_CULLED] = "every triangle in view is culled",
    [FATE_SCISSORED] = "every fragment fails the scissor test",
    [FATE_DISCARDED] = "every fragment is discarded by the fragment shader",
    [FATE_SAMPLE_MASKED] =
        "every sample is removed by the sample mask, the sample coverage or alpha to coverage",
    [FATE_STENCIL_FAILS] = "every fragment fails the stencil test",
    [FATE_DEPTH_FAILS] = "every fragment fails the depth test",
    [FATE_DISCARD_IS_ON] = "GL_RASTERIZER_DISCARD is enabled, and no transform feedback or query is active",
    [FATE_EMPTY_VIEWPORT] = "the viewport is empty; call glViewport",
    [FATE_VIEWPORT_OUTSIDE] = "the viewport lies outside the framebuffer",
    [CAUSE_NOTHING_WRITTEN] = "it writes no colour, depth or stencil",
    [CAUSE_DEPTH_ALONE] = "it writes only depth or stencil, and no other draw has written a colour",
    [CAUSE_NO_PROGRAM] = "no program with a vertex shader is in use; call glUseProgram",
    [CAUSE_NO_VERTEX_ARRAY] = "it reads gl_Vertex, but neither GL_VERTEX_ARRAY nor array 0 is enabled",
};

static void describe_box(Text *text, const char *name, Rectangle box, const RenderTargets *targets)
{
    text_printf(text, " (the %s is %lldx%lld at %d, %d, and the framebuffer %ux%u)", name,
                (long long)box.x1 - box.x0, (long long)box.y1 - box.y0, box.x0, box.y0, targets->width,
                targets->height);
}

static void describe_masking(Text *text, const RenderState *state)
{
    bool has_target = false, is_unmasked = false;
    for (unsigned i = 0; i < MAX_COLOUR_TARGETS; i++) {
        unsigned buffer = targets_draw_buffer(&state->targets, i);
        has_target |= state->targets.colour[i].storage != NULL;
        is_unmasked |= state->targets.colour[i].storage && state->fragment.colour.targets[buffer].write_mask;
    }
    text_printf(text, " (%s)",
                !has_target    ? "no draw buffer has an image; see glDrawBuffers"
                : !is_unmasked ? "glColorMask has masked every channel"
                               : "the fragment shader writes no output for a draw buffer that has an image");
}

static const char *compare_name(uint8_t compare)
{
    return enum_name(GL_NEVER + compare);
}

static void describe_state(Text *text, const RenderState *state, unsigned cause)
{
    const RasterState *raster = &state->raster;
    const FragmentState *fragment = &state->fragment;
    if (cause == FATE_CULLED)
        text_printf(text, " (glCullFace is %s, and glFrontFace is %s)",
                    !raster->cull[FACE_FRONT] ? "GL_BACK"
                    : raster->cull[FACE_BACK] ? "GL_FRONT_AND_BACK"
                                              : "GL_FRONT",
                    raster->front_is_clockwise ? "GL_CW" : "GL_CCW");
    else if (cause == FATE_SCISSORED)
        describe_box(text, "scissor box", raster->viewports[0].scissor, &state->targets);
    else if (cause == FATE_EMPTY_VIEWPORT || cause == FATE_VIEWPORT_OUTSIDE)
        describe_box(text, "viewport", raster->viewports[0].box, &state->targets);
    else if (cause == FATE_DEPTH_FAILS)
        text_printf(text, " (glDepthFunc is %s)", compare_name(fragment->depth_stencil.depth_compare));
    else if (cause == FATE_STENCIL_FAILS)
        text_printf(text, " (glStencilFunc for front faces is %s, %u, %#x)",
                    compare_name(fragment->depth_stencil.faces[FACE_FRONT].compare),
                    fragment->stencil[FACE_FRONT].reference, fragment->stencil[FACE_FRONT].compare_mask);
    else if (cause == CAUSE_NOTHING_WRITTEN || cause == CAUSE_DEPTH_ALONE)
        describe_masking(text, state);
}

void cause_describe(Text *text, const Context *ctx, unsigned cause, const Findings *findings)
{
    text_printf(text, "%s", phrases[cause]);
    if (cause == FATE_DISCARDED && ctx->legacy)
        text_printf(text, ", the alpha test or a stipple");
    if (cause == FATE_NOT_A_NUMBER || cause == FATE_ONE_POSITION || cause == FATE_BEHIND_THE_EYE)
        describe_numbers(text, " (the first gl_Position is %g, %g, %g, %g)", findings->first[0],
                         findings->first[1], findings->first[2], findings->first[3]);
    else if ((cause == FATE_OUT_OF_VIEW || cause == FATE_TOO_SMALL) && findings->low[0] <= findings->high[0])
        describe_numbers(text, " (x/w is from %g to %g, and y/w from %g to %g; the view is from -1 to 1)",
                         findings->low[0], findings->high[0], findings->low[1], findings->high[1]);
    else
        describe_state(text, &ctx->render, cause);
}
