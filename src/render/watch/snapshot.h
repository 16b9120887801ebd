/* Saves pictures in SMALTI_FRAMES's folder, which must be set. The first failure is printed. */
#pragma once

#include "render/copy.h"

/* One slice, whose first row is the bottom one. Depth, or else stencil, comes out grey. */
void snapshot_save(const Pixels *pixels, uint32_t width, uint32_t height);
/* As a screen shows it: resolved, and without alpha. No work may be waiting on it. */
void snapshot_save_shown(const Surface *surface);
