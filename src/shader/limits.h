/* The implementation's limits that shaders and the API both report, beside those of kernel/stage.h. */
#pragma once

#include "kernel/stage.h"

enum {
    MAX_TEXTURE_UNITS = 192,
    MAX_UNIFORM_WORDS = 16384, /* in the default block, for each stage */
    MAX_BLOCK_SIZE = 65536,
    MAX_BLOCK_BINDINGS = 120,
    MAX_GEOMETRY_VERTICES = 1024,
    MAX_GEOMETRY_TOTAL_WORDS = 4096,
    MAX_FEEDBACK_INTERLEAVED_WORDS = 128,
    MAX_FEEDBACK_SEPARATE_WORDS = 64,
    MIN_TEXEL_OFFSET = -32,
    MAX_TEXEL_OFFSET = 31,
    MAX_DUAL_SOURCE_TARGETS = 1,
};
