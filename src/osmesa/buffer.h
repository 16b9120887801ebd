/* The client's buffer, and the images behind it. OpenGL draws to images of the driver's own layout, and
 * glFlush and glFinish copy them out. Nothing else writes to the buffer, because clients commonly free it
 * before they release or destroy its context. */
#pragma once

#include "gl/door.h"

/* What a context was created with. */
typedef struct BufferFormat {
    GLenum order; /* OSMESA_RGBA and the like */
    Format depth_stencil;
    bool accumulation;
} BufferFormat;

typedef struct ClientBuffer {
    Drawable drawable; /* empty until the context is first current */
    BufferFormat format;
    void *pixels; /* may be NULL */
    GLenum type;
    GLint row_length; /* 0 for the width */
    bool y_down;
    void *depths; /* once the client has asked for them */
} ClientBuffer;

bool client_buffer_order_exists(GLenum order);

/* Whether the drawable already has this type and size. */
bool client_buffer_fits(const ClientBuffer *buffer, GLenum type, GLsizei width, GLsizei height);
/* False for a type or size that the buffer cannot have, or when memory has run out. */
bool client_buffer_make_drawable(const ClientBuffer *buffer, GLenum type, GLsizei width, GLsizei height,
                                 Drawable *made);
void client_buffer_free_drawable(ClientBuffer *buffer);

/* Fills `depths` from finished work, and gives the bytes in each; 0 if there is no depth buffer or no memory.
 */
unsigned client_buffer_copy_depths(ClientBuffer *buffer);
