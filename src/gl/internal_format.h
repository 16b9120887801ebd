/* The internal formats of textures and renderbuffers. */
#pragma once

#include "gl/api.h"
#include "image/compressed.h"

/* What a pixel holds, which decides what it may be converted to. */
typedef enum PixelKind { KIND_COLOUR, KIND_INTEGER, KIND_DEPTH, KIND_STENCIL, KIND_DEPTH_STENCIL } PixelKind;

static inline bool kind_has_depth(PixelKind kind)
{
    return kind == KIND_DEPTH || kind == KIND_DEPTH_STENCIL;
}

static inline bool kind_has_stencil(PixelKind kind)
{
    return kind == KIND_STENCIL || kind == KIND_DEPTH_STENCIL;
}

static inline bool kind_has_colour(PixelKind kind)
{
    return kind == KIND_COLOUR || kind == KIND_INTEGER;
}

/* Such as "integer colour", for messages. */
const char *kind_name(PixelKind kind);

typedef enum FormatUse {
    USE_TEXTURE = 1 << 0,
    USE_STORAGE = 1 << 1, /* it is sized, so glTexStorage* takes it */
    USE_RENDER = 1 << 2,
    USE_BUFFER = 1 << 3,
    USE_ANY_PICTURE = 1 << 4, /* a compressed format that GL_COMPRESSED_TEXTURE_FORMATS recommends */
    USE_GENERIC =
        1 << 5, /* a generic compressed format that is not compressed, and so reports its base format */
    USE_VIEW = 1 << 6,  /* it is not compressed, and may be seen as others of its size */
    USE_IMAGE = 1 << 7, /* in an image unit */
    USE_ATTACHMENT =
        1 << 8,      /* a texture that has it can be attached, though no renderbuffer may be given it */
    USE_ES = 1 << 9, /* it is in OpenGL ES's own table */
} FormatUse;

typedef struct InternalFormat {
    uint16_t name, base;
    uint8_t stored;      /* Format; none if it is compressed */
    uint16_t uses;       /* FormatUse bits */
    uint8_t compression; /* Compression */
} InternalFormat;

/* NULL unless the profile has the format for one of the uses. A generic compressed format gives its base
 * format. */
const InternalFormat *internal_format_find(const Context *ctx, GLenum name, unsigned uses);
/* The sized format that is stored in exactly this way. */
const InternalFormat *internal_format_of(Format stored);
/* The sized format that any other stands for. */
const InternalFormat *internal_format_effective(const InternalFormat *format);
/* The format with the same bits and no alpha, or else the same format. */
const InternalFormat *internal_format_without_alpha(const InternalFormat *format);

/* How its pixels are kept, once decoded. */
Format internal_format_stored(const InternalFormat *format);
/* The same without the padding of three channels, as a texel lies in a buffer. */
PixelLayout internal_format_texel(const InternalFormat *format);
/* Whether an image that has the format can be attached, even if no renderbuffer may be given it. */
bool internal_format_renders(const InternalFormat *format);
/* Whether mipmaps can be generated. */
bool internal_format_reduces(const Context *ctx, const InternalFormat *format);
/* Whether they can be levels of one complete texture. Takes NULL. */
bool internal_formats_match(const InternalFormat *a, const InternalFormat *b);
bool internal_format_is_rgtc(const InternalFormat *format);
/* Takes NULL. */
bool internal_format_is_srgb(const InternalFormat *format);
PixelKind internal_format_kind(const InternalFormat *format);
/* The ChannelType of its colours, or of its depth. */
ChannelType internal_format_channel_type(const InternalFormat *format);

typedef enum Component {
    COMPONENT_RED,
    COMPONENT_GREEN,
    COMPONENT_BLUE,
    COMPONENT_ALPHA,
    COMPONENT_DEPTH,
    COMPONENT_STENCIL,
    COMPONENT_LUMINANCE,
    COMPONENT_INTENSITY,
} Component;

/* These give 0 and GL_NONE for a component that is missing, and for a NULL format. */
GLint internal_format_bits(const InternalFormat *format, Component component);
GLint internal_format_shared_bits(const InternalFormat *format);
GLenum internal_format_type(const InternalFormat *format, Component component);
/* The type that its components share. Depth comes before stencil. */
GLenum internal_format_common_type(const InternalFormat *format);

/* format_class.c */

/* GL_NONE for a format that can be seen as no other. */
GLenum internal_format_view_class(const InternalFormat *format);
/* A format shares a class with itself, even if it has none. */
bool internal_formats_share_class(const InternalFormat *a, const InternalFormat *b);
/* Of a format for image units. */
GLenum internal_format_image_class(const InternalFormat *format);
