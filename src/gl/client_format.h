/* The `format` and `type` that describe a pixel in client memory. */
#pragma once

#include "gl/internal_format.h"

typedef struct ClientFormat {
    PixelLayout layout;
    PixelKind kind;
    unsigned unit;  /* the bytes of the type, which is what alignment and byte swapping apply to */
    bool is_index;  /* its red is a colour index */
    bool is_bitmap; /* each pixel is a bit, and the layout is that of a byte which holds it */
} ClientFormat;

/* False after recording an error. */
bool client_format_find(Context *ctx, GLenum format, GLenum type, ClientFormat *client);

/* Whether client_format_find would succeed. */
bool client_format_exists(const Context *ctx, GLenum format, GLenum type);
/* Of a pixel; 0 if the pair does not exist. */
unsigned client_format_bytes(const Context *ctx, GLenum format, GLenum type);
bool client_format_is_integer(const Context *ctx, GLenum format);

/* The pair that reads a format with the least work. */
void client_format_preferred(const InternalFormat *internal, GLenum *format, GLenum *type);
