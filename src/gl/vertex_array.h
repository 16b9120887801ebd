/* Vertex array objects, and the current values that stand in for disabled arrays. */
#pragma once

#include "gl/buffer.h"
#include "shader/legacy.h"

/* No memory lies below this address, so such a "pointer" is an offset that has lost its buffer. */
enum { LOWEST_ADDRESS = 1 << 16 };

enum { MAX_VERTEX_BINDINGS = MAX_ATTRIBUTES, MAX_RELATIVE_OFFSET = 2047, MAX_VERTEX_STRIDE = 2048 };

enum {
    /* The arrays of a vertex array object are the generic ones, those of each LegacyAttribute that has one,
     * and that of colour indices, which nothing draws from. */
    ARRAY_OF_INDICES = LEGACY_MATERIAL,
    ALL_ARRAYS,
    POSITION_ARRAYS = 1 << 0 | 1 << LEGACY_VERTEX, /* of the compatibility profile, which prefers the first */
};

/* The four words of a current value: the bits of floats, or ints. */
typedef uint32_t AttributeValue __attribute__((vector_size(16)));
typedef float FloatValue __attribute__((vector_size(16)));

/* A format as the application states it. */
typedef struct FormatRequest {
    GLint size;
    GLenum type;
    bool normalized, integer, is_long;
} FormatRequest;

typedef struct VertexBinding {
    Buffer *buffer;
    const uint8_t *client_memory; /* in place of a buffer, or NULL */
    GLintptr offset;
    GLsizei stride;
    GLuint divisor;
} VertexBinding;

typedef struct AttributeArray {
    AttributeFormat format;
    bool is_long;      /* its doubles reach the shader as doubles */
    bool has_oes_type; /* its halves were given as GL_HALF_FLOAT_OES, which queries repeat */
    GLuint relative_offset, binding;
    /* As glVertexAttribPointer gave them, for queries alone. */
    GLsizei stride;
    const void *pointer;
} AttributeArray;

typedef struct VertexArray {
    Object object;
    Buffer *elements;
    uint32_t enabled, ever_enabled; /* a bit for each array */
    AttributeArray attributes[ALL_ARRAYS];
    VertexBinding bindings[ALL_ARRAYS];
} VertexArray;

typedef struct VertexState {
    NameTable names;
    VertexArray *bound; /* never NULL */
    /* Has the name 0. The core profile cannot draw from it, but programs do bind element buffers to it to
     * fill them. */
    VertexArray *none;
    union { /* by index or LegacyAttribute */
        uint32_t current[ALL_ATTRIBUTES][4];
        AttributeValue values[ALL_ATTRIBUTES];
    };
    uint64_t from_client; /* a bit for each derived attribute that still needs a copy of client memory */
    /* The materials that the draw in progress takes from its vertices: bit 0 is LEGACY_MATERIAL. */
    unsigned varying_materials;
    GLfloat current_index; /* of glIndex */
    unsigned client_unit;  /* of glClientActiveTexture */
    bool restart, fixed_restart;
    GLuint restart_index;
} VertexState;

/* False when memory has run out. vertex_state_free copes with that too. */
bool vertex_state_init(VertexState *vertices);
void vertex_state_free(VertexState *vertices);
/* Derives PART_ATTRIBUTES, once the stages have been. False after recording an error. */
bool vertex_derive(Context *ctx);
/* The array that feeds an attribute, if it is enabled. */
unsigned vertex_source_of(const Context *ctx, unsigned attribute);
/* What the offset of an attribute in `from_client` counts from. */
const uint8_t *vertex_client_memory(const Context *ctx, unsigned attribute);

static inline VertexAttribute vertex_constant(AttributeValue value)
{
    return (VertexAttribute){.value = {value[0], value[1], value[2], value[3]}};
}

/* The vertex array that a command names, or the bound one. NULL after recording an error. */
VertexArray *vertex_array_named(Context *ctx, GLuint name);
VertexArray *vertex_array_bound(Context *ctx);
/* The same for the commands that OpenGL ES keeps from its default vertex array. */
VertexArray *vertex_array_bound_object(Context *ctx);
/* Takes a deleted buffer out of the bound vertex array. */
void vertex_array_detach(Context *ctx, const Buffer *buffer);
void vertex_array_release_buffers(VertexArray *array);

/* These record an error for an index past the limit. */
bool vertex_check_attribute(Context *ctx, GLuint index);
bool vertex_check_binding(Context *ctx, GLuint index);

/* These too record an error: for an enabled array whose buffer is mapped, and a type that is not packed. */
bool vertex_check_unmapped(Context *ctx);
bool vertex_check_packed(Context *ctx, GLenum type);

GLenum vertex_type_enum(AttributeType type);
/* An AttributeType, or -1. */
int vertex_type_find(GLenum type);

/* These take any index below ALL_ARRAYS. The second is for the bound vertex array. */
void vertex_set_enabled(Context *ctx, VertexArray *array, unsigned index, bool enabled);
void vertex_set_pointer(Context *ctx, unsigned index, FormatRequest request, GLsizei stride,
                        const void *pointer);

/* The components that are not given are those of (0, 0, 0, 1). */
AttributeValue vertex_value_convert(GLenum type, unsigned components, bool normalized, const void *values);
AttributeValue vertex_value_integers(GLenum type, unsigned components, const void *values);
AttributeValue vertex_value_unpack(GLenum type, unsigned components, bool normalized, GLuint packed);
