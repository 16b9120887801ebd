/* The plain values that each bit of glPushAttrib saves, as one run of bytes. */
#pragma once

#include "gl/api.h"

size_t attrib_groups_size(GLbitfield mask);
void attrib_groups_save(Context *ctx, GLbitfield mask, uint8_t *bytes);
void attrib_groups_restore(Context *ctx, GLbitfield mask, const uint8_t *bytes);
