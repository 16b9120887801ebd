/* A context: the state of each topic, and the objects that it shares with others. */
#pragma once

#include "gl/buffer.h"
#include "gl/call.h"
#include "gl/commands.h"
#include "gl/door.h"
#include "gl/framebuffer.h"
#include "gl/pixel_store.h"
#include "gl/program.h"
#include "gl/texture.h"
#include "render/render.h"

typedef struct ShareGroup {
    References references;
    CallLock lock;
    NameTable buffers, textures, samplers, renderbuffers;
    NameTable programs; /* shaders too */
} ShareGroup;

struct Context {
    unsigned version;
    ShareGroup *shared;
    Call *call; /* in progress */
    atomic_bool is_current;
    FindSharedImage *find_shared_image;

    Renderer *renderer;
    RenderState render; /* derived from the rest, but for the parts in `dirty` */
    unsigned dirty;     /* StatePart bits */

    BufferBindings buffers;
    TextureState textures;
    FramebufferState framebuffers;
    PixelStore pack, unpack;
    ProgramState programs;
};

/* Says that a change to a shared object affects these StatePart bits, in every context that shares it. Any
 * change that frees or replaces something that a RenderState borrows must be announced. */
void context_shared_change(Context *ctx, unsigned parts);

/* The scissor box, or one that holds any framebuffer when the test is off. */
Rectangle context_scissor(const Context *ctx);
/* False while conditional rendering says to skip draws, clears and blits. */
bool context_condition_passes(Context *ctx);
bool context_is_enabled(const Context *ctx, GLenum capability);
/* True while a transform feedback that began with this program is active; NULL asks about any program. */
bool context_feedback_uses(const Context *ctx, const Program *program);
