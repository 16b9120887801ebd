/* glRenderMode, the name stack, and the buffers that selection and feedback fill. */
#include "gl/legacy/render_mode.h"

#include "gl/context.h"
#include "gl/legacy/stages.h"
#include "gl/legacy/state.h"
#include "gl/state_value.h"

static const GLenum feedback_types[] = {GL_2D, GL_3D, GL_3D_COLOR, GL_3D_COLOR_TEXTURE, GL_4D_COLOR_TEXTURE};

static RenderModeState *state_of(const Context *ctx)
{
    return &ctx->legacy->render_mode;
}

bool render_mode_create(Context *ctx)
{
    *state_of(ctx) = (RenderModeState){GL_RENDER, .feedback_type = GL_2D};
    return true;
}

void render_mode_destroy(Context *ctx)
{
    if (ctx->legacy)
        vertex_capture_free(state_of(ctx)->capture);
}

bool render_mode_diverts(const Context *ctx)
{
    return ctx->legacy && state_of(ctx)->mode != GL_RENDER;
}

bool render_mode_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const RenderModeState *state = state_of(ctx);
    const Property properties[] = {
        {GL_RENDER_MODE, state->mode},
        {GL_FEEDBACK_BUFFER_SIZE, state->feedback.size},
        {GL_FEEDBACK_BUFFER_TYPE, state->feedback_type},
        {GL_SELECTION_BUFFER_SIZE, state->selection.size},
        {GL_NAME_STACK_DEPTH, state->name_count},
        {GL_MAX_NAME_STACK_DEPTH, MAX_NAME_STACK_DEPTH},
    };
    GLint64 value;
    if (!property_find(properties, COUNT(properties), pname, &value))
        return false;
    state_value_convert(VALUE_INT64, &value, 1, type, data);
    return true;
}

bool render_mode_get_pointer(const Context *ctx, GLenum pname, void **pointer)
{
    if (pname != GL_FEEDBACK_BUFFER_POINTER && pname != GL_SELECTION_BUFFER_POINTER)
        return false;
    *pointer =
        pname == GL_FEEDBACK_BUFFER_POINTER ? state_of(ctx)->feedback.words : state_of(ctx)->selection.words;
    return true;
}

static void append(ModeBuffer *buffer, const void *words, size_t count)
{
    size_t size = (size_t)buffer->size;
    if (buffer->used < size)
        memcpy((uint32_t *)buffer->words + buffer->used, words,
               MIN(count, size - buffer->used) * sizeof(uint32_t));
    buffer->used += count;
}

/* ---- Selection ---- */

void render_mode_hit(Context *ctx, float depth)
{
    RenderModeState *state = state_of(ctx);
    if (state->mode != GL_SELECT)
        return;
    state->nearest = state->has_hit ? MIN(state->nearest, depth) : depth;
    state->farthest = state->has_hit ? MAX(state->farthest, depth) : depth;
    state->has_hit = true;
}

static GLuint scale_depth(float depth)
{
    return (GLuint)((double)clamp_to_unit(depth) * UINT32_MAX + 0.5);
}

static void record_hit(RenderModeState *state)
{
    if (!state->has_hit)
        return;
    GLuint header[] = {(GLuint)state->name_count, scale_depth(state->nearest), scale_depth(state->farthest)};
    append(&state->selection, header, COUNT(header));
    append(&state->selection, state->names, (size_t)state->name_count);
    state->hit_count++;
    state->has_hit = false;
}

void gl_SelectBuffer(Context *ctx, GLsizei size, GLuint *buffer)
{
    RenderModeState *state = state_of(ctx);
    REQUIRE(size >= 0, GL_INVALID_VALUE, "size %d is negative", size);
    REQUIRE(buffer || !size, GL_INVALID_VALUE, "buffer is NULL");
    REQUIRE(state->mode != GL_SELECT, GL_INVALID_OPERATION, "the render mode is GL_SELECT");
    state->selection = (ModeBuffer){buffer, size, .is_given = true};
}

void gl_InitNames(Context *ctx)
{
    RenderModeState *state = state_of(ctx);
    record_hit(state);
    state->name_count = 0;
}

void gl_PushName(Context *ctx, GLuint name)
{
    RenderModeState *state = state_of(ctx);
    if (state->mode != GL_SELECT)
        return;
    REQUIRE(state->name_count < MAX_NAME_STACK_DEPTH, GL_STACK_OVERFLOW,
            "the name stack already has %d names", MAX_NAME_STACK_DEPTH);
    record_hit(state);
    state->names[state->name_count++] = name;
}

void gl_PopName(Context *ctx)
{
    RenderModeState *state = state_of(ctx);
    if (state->mode != GL_SELECT)
        return;
    REQUIRE(state->name_count, GL_STACK_UNDERFLOW, "the name stack is empty");
    record_hit(state);
    state->name_count--;
}

void gl_LoadName(Context *ctx, GLuint name)
{
    RenderModeState *state = state_of(ctx);
    if (state->mode != GL_SELECT)
        return;
    REQUIRE(state->name_count, GL_INVALID_OPERATION, "the name stack is empty");
    record_hit(state);
    state->names[state->name_count - 1] = name;
}

/* ---- Feedback ---- */

void render_mode_token(Context *ctx, GLfloat token)
{
    RenderModeState *state = state_of(ctx);
    if (state->mode == GL_FEEDBACK)
        append(&state->feedback, &token, 1);
}

void render_mode_vertex(Context *ctx, const CapturedVertex *vertex)
{
    /* How many coordinates, colour components and texture coordinates each of feedback_types has. */
    static const uint8_t counts[][3] = {{2}, {3}, {3, 4}, {3, 4, 4}, {4, 4, 4}};
    RenderModeState *state = state_of(ctx);
    const uint8_t *count = counts[ENUM_INDEX(feedback_types, state->feedback_type)];
    append(&state->feedback, vertex->position, count[0]);
    append(&state->feedback, vertex->colours[0], count[1]);
    append(&state->feedback, vertex->texture_coordinates[0], count[2]);
}

bool render_mode_pixels(Context *ctx, GLenum token)
{
    if (ctx->legacy && state_of(ctx)->mode == GL_FEEDBACK) {
        const RasterPosition *raster = &ctx->legacy->raster;
        CapturedVertex vertex;
        memcpy(vertex.position, raster->position, sizeof vertex.position);
        memcpy(vertex.colours[0], raster->colour, sizeof raster->colour);
        memcpy(vertex.texture_coordinates, raster->texture_coordinates, sizeof vertex.texture_coordinates);
        render_mode_token(ctx, (GLfloat)token);
        render_mode_vertex(ctx, &vertex);
    }
    return render_mode_diverts(ctx);
}

void gl_FeedbackBuffer(Context *ctx, GLsizei size, GLenum type, GLfloat *buffer)
{
    RenderModeState *state = state_of(ctx);
    REQUIRE(size >= 0, GL_INVALID_VALUE, "size %d is negative", size);
    REQUIRE(buffer || !size, GL_INVALID_VALUE, "buffer is NULL");
    REQUIRE(ENUM_INDEX(feedback_types, type) >= 0, GL_INVALID_ENUM, "type %s is not a type of feedback",
            enum_name(type));
    REQUIRE(state->mode != GL_FEEDBACK, GL_INVALID_OPERATION, "the render mode is GL_FEEDBACK");
    state->feedback = (ModeBuffer){buffer, size, .is_given = true};
    state->feedback_type = type;
}

void gl_PassThrough(Context *ctx, GLfloat token)
{
    render_mode_token(ctx, GL_PASS_THROUGH_TOKEN);
    render_mode_token(ctx, token);
}

/* ---- The mode ---- */

/* What glRenderMode returns of the mode that ends. */
static GLint finish_mode(RenderModeState *state)
{
    record_hit(state);
    ModeBuffer *buffer = state->mode == GL_SELECT ? &state->selection : &state->feedback;
    GLint result = buffer->used > (size_t)buffer->size ? -1
                   : state->mode == GL_SELECT          ? state->hit_count
                                                       : (GLint)buffer->used;
    buffer->used = 0;
    state->name_count = state->hit_count = 0;
    return result;
}

GLint gl_RenderMode(Context *ctx, GLenum mode)
{
    RenderModeState *state = state_of(ctx);
    REQUIRE_OR(0, mode == GL_RENDER || mode == GL_SELECT || mode == GL_FEEDBACK, GL_INVALID_ENUM,
               "mode is %s, not GL_RENDER, GL_SELECT or GL_FEEDBACK", enum_name(mode));
    REQUIRE_OR(0, mode != GL_SELECT || state->selection.is_given, GL_INVALID_OPERATION,
               "glSelectBuffer has not been called");
    REQUIRE_OR(0, mode != GL_FEEDBACK || state->feedback.is_given, GL_INVALID_OPERATION,
               "glFeedbackBuffer has not been called");

    GLint result = finish_mode(state);
    state->mode = mode;
    legacy_stages_set_purpose(ctx, mode == GL_RENDER ? PURPOSE_DRAW : PURPOSE_VERTICES);
    return result;
}
