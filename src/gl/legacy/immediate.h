/* Immediate mode. The vertices of glBegin and glEnd wait, with those of the pairs that follow, until a
 * command comes that could affect them or see them. */
#pragma once

#include "gl/legacy/mesh.h"

typedef struct Immediate {
    bool is_open; /* between glBegin and glEnd */
    GLenum mode;
    Topology topology;
    Mesh mesh;
    /* The materials that the open primitive has changed, as they were before it. */
    unsigned changed_materials;
    GLfloat earlier_materials[2 * MATERIAL_PROPERTIES][4];
} Immediate;

bool immediate_is_open(const Context *ctx);
/* Draws the vertices that wait, unless a primitive is open. */
void immediate_flush(Context *ctx);
/* Makes way for a command with these CommandTrait bits. False after recording that it may not come now. */
bool immediate_admits(Context *ctx, unsigned traits);

/* Set a current value, or add to the display list that is being compiled. LEGACY_VERTEX makes a vertex. */
void immediate_set(Context *ctx, unsigned attribute, unsigned components, AttributeValue value);
void immediate_value(Context *ctx, unsigned attribute, const GLfloat value[4]);
/* Gives the vertices that follow another material, while a primitive is open. */
void immediate_material(Context *ctx, unsigned attribute, const GLfloat old[4], const GLfloat new[4]);

/* The whole of glVertex*, glColor* and the like, which seldom need what call_begin does. */
void immediate_call(const char *name, unsigned attribute, unsigned components, FloatValue value);
void immediate_call_converting(const char *name, unsigned attribute, GLenum type, unsigned components,
                               bool normalized, const void *values);
void immediate_call_unit(const char *name, GLenum target, GLenum type, unsigned components,
                         const void *values);

void immediate_destroy(Context *ctx);
bool immediate_get(Context *ctx, GLenum pname, GLenum type, void *data);
