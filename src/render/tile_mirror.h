/* Writes a tile's first colour target to a mirror. */
#pragma once

#include "render/mirror.h"
#include "render/tile_memory.h"

bool tile_mirror_suits(const Mirror *mirror, const Pass *pass);
/* Comes after tile_memory_close. */
void tile_mirror_write(const Mirror *mirror, TileMemory *tile);
