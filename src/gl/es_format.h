/* OpenGL ES's formats, and the few conversions between them that it allows. Tables and sections are those of
 * OpenGL ES 3.2. A check that fails has recorded an error, and all pass on the desktop. */
#pragma once

#include "gl/internal_format.h"

/* Any format but those compressed ones that OpenGL has too, or NULL. An unsized one has its usual size. */
const InternalFormat *es_format_find(GLenum name);
/* The smallest format for an unsized name that holds all that it takes from another format, or NULL. */
const InternalFormat *es_format_holding(GLenum name, const InternalFormat *source);
/* Whether any texture can be made from this `format`. */
bool es_format_is_uploaded(GLenum format);

/* Checks that an image of a format may be given pixels, and gives an unsized one the size that they imply. */
bool es_check_upload(Context *ctx, const InternalFormat **internal, GLenum format, GLenum type);

/* es_reading.c. These take a read framebuffer that read_source_find has accepted. */

bool es_check_read(Context *ctx, GLenum format, GLenum type);
/* Checks that the read buffer may be copied to part of an image. */
bool es_check_copy(Context *ctx, const InternalFormat *internal);
/* The same for a new image. An unsized format is given the size that suits the read buffer. */
bool es_check_new_copy(Context *ctx, const InternalFormat **internal);
