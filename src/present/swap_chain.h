/* The default framebuffer of a window or pixmap, which GLX and EGL share. */
#pragma once

#include "gl/door.h"
#include "present/presenter.h"

typedef struct SwapChain SwapChain;

typedef struct SwapChainOptions {
    /* With `front` alone the chain is single-buffered, and with `back` alone the front cannot be drawn to.
     * What is drawn to the front is shown by glFlush and glFinish. */
    DrawableFormats formats;
    uint32_t samples; /* at least 1 */
    bool holds_size;  /* from the first drawing of a frame, or the query of its age, until its swap */
} SwapChainOptions;

/* Takes the presenter, also when it fails. A chain follows its window's size at each swap and
 * swap_chain_refresh, when it is made current, and when the viewport does not fit it. It keeps the pixels
 * that both sizes have. Once the window is gone, drawing goes on at the last size. */
PresentResult swap_chain_create(Presenter *presenter, const SwapChainOptions *options, SwapChain **chain);
/* Lets go of the window, which is then as if gone. The chain may be current on any thread. */
void swap_chain_disconnect(SwapChain *chain);
/* It must not be current. Takes NULL. */
void swap_chain_destroy(SwapChain *chain);

/* For context_make_current. The address never changes. */
Drawable *swap_chain_drawable(SwapChain *chain);

/* The window's size, or false and its last if it is gone. The images stay, so any thread may be drawing to
 * them. */
bool swap_chain_measure(SwapChain *chain, uint32_t *width, uint32_t *height);

/* These may be called on any thread. Each first finishes the work of the calling thread's context. */

PresentResult swap_chain_refresh(SwapChain *chain);
/* Shows the back buffer, which keeps its contents. A single-buffered chain shows its front. */
PresentResult swap_chain_swap(SwapChain *chain, Damage damage, unsigned interval);
/* Shows what was drawn to the front, and waits until the window system has it. */
PresentResult swap_chain_finish(SwapChain *chain);
/* Reads into the front buffer what the window system has drawn. */
PresentResult swap_chain_fetch(SwapChain *chain);
/* 1 if the back buffer holds the last frame, and otherwise 0. */
unsigned swap_chain_age(SwapChain *chain);

/* Shows any colour image once, as eglCopyBuffers does. */
PresentResult present_image(Presenter *presenter, const Image *image);
