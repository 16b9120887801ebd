/* Scenes that go on whatever fails. Each makes all that it needs, and can follow a failed attempt. */
#pragma once

#include "harness.h"

enum { SCENE_WIDTH = 80, SCENE_HEIGHT = 24 };

typedef struct SceneResult {
    uint8_t pixels[SCENE_HEIGHT][SCENE_WIDTH][4];
    GLuint words[32]; /* what else the scene finds out */
} SceneResult;

void scene_core(SceneResult *result);
void scene_legacy(SceneResult *result);
