/* A window or pixmap of some window system, as a place where frames go. One thread uses it at a time. */
#pragma once

#include "render/storage.h"

/* Memory that the window system can read, with rows from the top down. */
typedef struct Frame {
    uint8_t *pixels;
    size_t stride;
    uint32_t width, height;
    PixelLayout layout; /* the bytes blue, green, red and alpha, unless the presenter sets another */
    uint8_t swap_bytes; /* the size of a pixel, if it is big-endian */
} Frame;

/* What has changed since the last frame, in OpenGL's coordinates. No rectangles means everything. */
typedef struct Damage {
    const Rectangle *rectangles;
    unsigned count;
} Damage;

typedef enum PresentResult { PRESENT_OK, PRESENT_NO_MEMORY, PRESENT_GONE } PresentResult;

/* The first member of each window system's own struct. */
typedef struct Presenter Presenter;
struct Presenter {
    /* The size that the window has now. False if it is gone. */
    bool (*measure)(Presenter *presenter, uint32_t *width, uint32_t *height);
    /* Gives memory, with any contents, for a frame whose size is set. It waits until nothing reads that.
     * The caller may read it until the next call. */
    PresentResult (*acquire)(Presenter *presenter, Frame *frame);
    /* Shows the frame that was acquired last, `interval` refreshes after the one before it. */
    PresentResult (*show)(Presenter *presenter, Damage damage, unsigned interval);
    /* Optional: fills the frame that was acquired last with what the window or pixmap holds. */
    PresentResult (*fetch)(Presenter *presenter);
    /* Optional: returns when all that was shown has reached the window. */
    void (*wait)(Presenter *presenter);
    void (*destroy)(Presenter *presenter);
};
