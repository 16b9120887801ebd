/* Vertex array objects, and the current values that stand in for disabled arrays. */
#pragma once

#include "gl/buffer.h"
#include "shader/legacy.h"

enum { MAX_VERTEX_BINDINGS = MAX_ATTRIBUTES, MAX_RELATIVE_OFFSET = 2047 };

typedef struct VertexBinding {
    Buffer *buffer;
    GLintptr offset;
    GLsizei stride;
    GLuint divisor;
} VertexBinding;

typedef struct AttributeArray {
    bool enabled;
    AttributeFormat format;
    GLuint relative_offset, binding;
    /* As glVertexAttribPointer gave them, for queries alone. */
    GLsizei stride;
    const void *pointer;
} AttributeArray;

typedef struct VertexArray {
    Object object;
    Buffer *elements;
    AttributeArray attributes[MAX_ATTRIBUTES];
    VertexBinding bindings[MAX_VERTEX_BINDINGS];
} VertexArray;

typedef struct VertexState {
    NameTable names;
    VertexArray *bound; /* never NULL */
    /* Has the name 0. The core profile cannot draw from it, but programs do bind element buffers to it to
     * fill them. */
    VertexArray *none;
    uint32_t current[ALL_ATTRIBUTES][4]; /* the bits of floats, or ints; by index or LegacyAttribute */
    /* The materials that the draw in progress takes from its vertices: bit 0 is LEGACY_MATERIAL. */
    unsigned varying_materials;
    GLfloat current_index; /* of glIndex */
    unsigned client_unit;  /* of glClientActiveTexture */
    bool restart;
    GLuint restart_index;
} VertexState;

/* False when memory has run out. vertex_state_free copes with that too. */
bool vertex_state_init(VertexState *vertices);
void vertex_state_free(VertexState *vertices);
/* Derives PART_ATTRIBUTES, once the stages have been. False after recording an error. */
bool vertex_derive(Context *ctx);

/* The vertex array that a command names, or the bound one. NULL after recording an error. */
VertexArray *vertex_array_named(Context *ctx, GLuint name);
VertexArray *vertex_array_bound(Context *ctx);
/* Takes a deleted buffer out of the bound vertex array. */
void vertex_array_detach(Context *ctx, const Buffer *buffer);

/* These record an error for an index past the limit. */
bool vertex_check_attribute(Context *ctx, GLuint index);
bool vertex_check_binding(Context *ctx, GLuint index);

GLenum vertex_type_enum(AttributeType type);
