/* Evaluators: Bézier curves and surfaces that give the attributes of vertices. */
#pragma once

#include "gl/api.h"

/* Targets count from GL_MAP1_COLOR_4 or GL_MAP2_COLOR_4. */
enum { MAP_TARGETS = GL_MAP1_VERTEX_4 - GL_MAP1_COLOR_4 + 1, MAX_MAP_ORDER = 32 };

/* A curve is a surface of order 1 in v. */
typedef struct EvaluatorMap {
    GLint orders[2];
    GLfloat domains[2][2];
    GLfloat *points; /* by u, then v; NULL while the map has its initial value */
} EvaluatorMap;

typedef struct EvaluatorGrid {
    GLint segments[2];
    GLfloat domains[2][2];
} EvaluatorGrid;

/* Each pair is for curves and for surfaces. */
typedef struct Evaluators {
    struct {
        bool maps[2][MAP_TARGETS], auto_normal;
    } enables;
    EvaluatorGrid grids[2];
    EvaluatorMap maps[2][MAP_TARGETS];
} Evaluators;

void evaluators_init(Evaluators *evaluators);
void evaluators_free(Evaluators *evaluators);

/* The values in each of a target's points, and the points themselves. */
unsigned evaluator_components(unsigned target);
const GLfloat *evaluator_points(const EvaluatorMap *map, unsigned target);
