/* What the demo shows: a tiled knot and some beads on a mosaic of the sun. */
#pragma once

#include "kit/client.h"

/* Uploads the meshes and their instances. */
void still_life_build(void);
/* Draws them with the program in use. */
void still_life_draw(void);
