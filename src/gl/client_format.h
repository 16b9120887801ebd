/* The `format` and `type` that describe a pixel in client memory. */
#pragma once

#include "gl/internal_format.h"

typedef struct ClientFormat {
    PixelLayout layout;
    PixelKind kind;
    unsigned unit; /* the bytes of the type, which is what alignment and byte swapping apply to */
} ClientFormat;

/* False after recording an error. */
bool client_format_find(Context *ctx, GLenum format, GLenum type, ClientFormat *client);

/* The pair that reads a colour format with the least work. */
void client_format_preferred(const InternalFormat *internal, GLenum *format, GLenum *type);
