/* A context: the state of each topic, and the objects that it shares with others. */
#pragma once

#include "gl/buffer.h"
#include "gl/call.h"
#include "gl/commands.h"
#include "gl/debug.h"
#include "gl/door.h"
#include "gl/feedback.h"
#include "gl/fixed_state.h"
#include "gl/framebuffer.h"
#include "gl/legacy/immediate.h"
#include "gl/legacy/list.h"
#include "gl/pixel_store.h"
#include "gl/program.h"
#include "gl/query.h"
#include "gl/reset.h"
#include "gl/texture.h"
#include "gl/upload.h"
#include "gl/vertex_array.h"
#include "gl/watch/watch.h"
#include "render/render.h"

/* The lock guards the group, its objects and its contexts. */
typedef struct ShareGroup {
    References references;
    CallLock lock;
    Context *contexts;
    NameTable buffers, textures, samplers, renderbuffers, syncs, lists;
    NameTable programs; /* shaders too */
} ShareGroup;

typedef struct LegacyState LegacyState;

struct Context {
    unsigned version;
    bool compatibility; /* the profile */
    bool es;            /* OpenGL ES, which `version` is then a version of */
    GLbitfield flags;   /* GL_CONTEXT_FLAGS */
    GLenum reset_strategy, release_behaviour;
    ShareGroup *shared;
    Context *next_in_group;
    Call *call; /* in progress */
    atomic_bool is_current;
    bool has_been_current;
    FindSharedImage *find_shared_image;

    Renderer *renderer;
    RenderState render;   /* derived from the rest, but for the parts in `dirty` */
    unsigned dirty;       /* StatePart bits */
    unsigned unsent;      /* parts that have been derived since the renderer's last draw */
    bool dispatching;     /* the state was last derived for a dispatch, and not for a draw */
    uint64_t completions; /* counts the calls of context_complete */
    size_t retired_bytes; /* since the last completion */

    Watcher *watcher; /* usually NULL */
    DebugState debug;
    ResetState reset;
    FixedState fixed;
    BufferBindings buffers;
    VertexState vertices;
    FeedbackObjects feedbacks;
    TransformFeedback *feedback; /* the bound one */
    QueryState queries;
    TextureState textures;
    FramebufferState framebuffers;
    PixelStore pack, unpack;
    ProgramState programs;

    Immediate immediate;
    ListState lists;
    Uploads uploads;
    LegacyState *legacy; /* NULL in the core profile */
};

/* False in OpenGL ES for an enum that neither it nor its extensions have. The entry points have already made
 * this check of most GLenum arguments, by the second function, which records an error. */
bool context_has_enum(const Context *ctx, GLenum value);
bool context_check_es_enum(Context *ctx, const char *argument, GLenum value);

/* Says that a change to a shared object affects these StatePart bits, in every context that shares it. Any
 * change that frees or replaces something that a RenderState borrows must be announced. */
void context_shared_change(Context *ctx, unsigned parts);

/* Completes all recorded work, from within a command. */
void context_complete(Context *ctx);
void context_complete_with_mirror(Context *ctx, Mirror *mirror);
/* Accounts for memory that only recorded work still holds, and completes the work if there is too much. */
void context_retire(Context *ctx, size_t bytes);

/* Bring ctx->render up to date, wholly or in its targets alone. False after recording an error. */
bool context_derive(Context *ctx);
bool context_derive_targets(Context *ctx);
/* Only the stages, what they read but for attributes, and the raster state. Needs no framebuffer. */
bool context_derive_stages(Context *ctx);
/* The same but for the attributes, which the caller supplies, and adds to `unsent`. */
bool context_derive_without_arrays(Context *ctx);

/* The same for what a dispatch reads. */
bool context_derive_compute(Context *ctx);

/* The first scissor box, or one that holds any framebuffer when the test is off. */
Rectangle context_scissor(const Context *ctx);
/* False while conditional rendering says to skip draws, clears and blits. */
bool context_condition_passes(Context *ctx);

/* True while the bound transform feedback object is active and not paused. */
bool context_feedback_is_running(const Context *ctx);
/* True while any transform feedback object that began with this program is active, even if paused. */
bool context_feedback_uses(const Context *ctx, const Program *program);
