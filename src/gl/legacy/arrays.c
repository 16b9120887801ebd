/* The state of the vertex arrays with fixed meanings (section 10.3.1 of OpenGL 4.6). They follow the generic
 * ones in a vertex array object, each with a binding of its own. */
#include "gl/legacy/arrays.h"

#include <stdlib.h>

#include "gl/context.h"

enum {
    BYTES = 1 << ATTRIBUTE_BYTE,
    UNSIGNED_BYTES = 1 << ATTRIBUTE_UNSIGNED_BYTE,
    INTEGERS = 1 << ATTRIBUTE_SHORT | 1 << ATTRIBUTE_INT,
    REALS = 1 << ATTRIBUTE_FLOAT | 1 << ATTRIBUTE_DOUBLE,
    HALVES = 1 << ATTRIBUTE_HALF,
    PACKED = 1 << ATTRIBUTE_INT_2_10_10_10 | 1 << ATTRIBUTE_UNSIGNED_INT_2_10_10_10,
    COORDINATES = INTEGERS | HALVES | REALS | PACKED,
    ANY_TYPE = (1 << ATTRIBUTE_FIXED) - 1,
};

/* What a query can ask of an array. */
typedef enum Field {
    FIELD_ENABLED,
    FIELD_STRIDE,
    FIELD_POINTER,
    FIELD_BUFFER,
    FIELD_TYPE,
    FIELD_SIZE,
    FIELD_COUNT
} Field;

typedef struct ArrayKind {
    unsigned attribute;
    unsigned types; /* a bit for each AttributeType */
    GLint least_size, greatest_size;
    bool normalized;
    GLenum names[FIELD_COUNT]; /* 0 where there is no such query */
} ArrayKind;

#define NAMES(array) array, array##_STRIDE, array##_POINTER, array##_BUFFER_BINDING

/* clang-format off */
static const ArrayKind kinds[] = {
    {LEGACY_VERTEX, COORDINATES, 2, 4, false,
     {NAMES(GL_VERTEX_ARRAY), GL_VERTEX_ARRAY_TYPE, GL_VERTEX_ARRAY_SIZE}},
    {LEGACY_NORMAL, BYTES | COORDINATES, 3, 3, true,
     {NAMES(GL_NORMAL_ARRAY), GL_NORMAL_ARRAY_TYPE}},
    {LEGACY_COLOUR, ANY_TYPE, 3, 4, true,
     {NAMES(GL_COLOR_ARRAY), GL_COLOR_ARRAY_TYPE, GL_COLOR_ARRAY_SIZE}},
    {LEGACY_SECONDARY_COLOUR, ANY_TYPE, 3, 4, true,
     {NAMES(GL_SECONDARY_COLOR_ARRAY), GL_SECONDARY_COLOR_ARRAY_TYPE, GL_SECONDARY_COLOR_ARRAY_SIZE}},
    {LEGACY_FOG_COORDINATE, HALVES | REALS, 1, 1, false,
     {NAMES(GL_FOG_COORD_ARRAY), GL_FOG_COORD_ARRAY_TYPE}},
    {LEGACY_EDGE_FLAG, UNSIGNED_BYTES, 1, 1, false,
     {NAMES(GL_EDGE_FLAG_ARRAY)}},
    {LEGACY_TEXTURE_COORDINATES, COORDINATES, 1, 4, false,
     {NAMES(GL_TEXTURE_COORD_ARRAY), GL_TEXTURE_COORD_ARRAY_TYPE, GL_TEXTURE_COORD_ARRAY_SIZE}},
    {ARRAY_OF_INDICES, UNSIGNED_BYTES | INTEGERS | REALS, 1, 1, false,
     {NAMES(GL_INDEX_ARRAY), GL_INDEX_ARRAY_TYPE}},
};
/* clang-format on */

static const ArrayKind *find_kind(GLenum name, Field field)
{
    for (size_t i = 0; name && i < COUNT(kinds); i++)
        if (kinds[i].names[field] == name)
            return &kinds[i];
    return NULL;
}

static unsigned array_index(const Context *ctx, const ArrayKind *kind)
{
    return kind->attribute + (kind->attribute == LEGACY_TEXTURE_COORDINATES ? ctx->vertices.client_unit : 0);
}

static void set_pointer(Context *ctx, GLenum cap, GLint size, GLenum type, GLsizei stride,
                        const void *pointer)
{
    const ArrayKind *kind = find_kind(cap, FIELD_ENABLED);
    int found = vertex_type_find(type);
    bool takes_bgra = kind->types == ANY_TYPE;
    REQUIRE(found >= 0 && kind->types >> found & 1, GL_INVALID_ENUM, "type %s is not a type for %s",
            enum_name(type), enum_name(cap));
    REQUIRE((size >= kind->least_size && size <= kind->greatest_size) || (size == GL_BGRA && takes_bgra),
            GL_INVALID_VALUE, "size %d is not from %d to %d", size, kind->least_size, kind->greatest_size);
    /* A packed normal has no size to state, and a fourth component that nothing reads. */
    if (cap == GL_NORMAL_ARRAY && PACKED >> found & 1)
        size = 4;
    vertex_set_pointer(ctx, array_index(ctx, kind), (FormatRequest){size, type, kind->normalized}, stride,
                       pointer);
}

void gl_VertexPointer(Context *ctx, GLint size, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_VERTEX_ARRAY, size, type, stride, pointer);
}

void gl_NormalPointer(Context *ctx, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_NORMAL_ARRAY, 3, type, stride, pointer);
}

void gl_ColorPointer(Context *ctx, GLint size, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_COLOR_ARRAY, size, type, stride, pointer);
}

void gl_SecondaryColorPointer(Context *ctx, GLint size, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_SECONDARY_COLOR_ARRAY, size, type, stride, pointer);
}

void gl_FogCoordPointer(Context *ctx, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_FOG_COORD_ARRAY, 1, type, stride, pointer);
}

void gl_EdgeFlagPointer(Context *ctx, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_EDGE_FLAG_ARRAY, 1, GL_UNSIGNED_BYTE, stride, pointer);
}

void gl_TexCoordPointer(Context *ctx, GLint size, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_TEXTURE_COORD_ARRAY, size, type, stride, pointer);
}

void gl_IndexPointer(Context *ctx, GLenum type, GLsizei stride, const void *pointer)
{
    set_pointer(ctx, GL_INDEX_ARRAY, 1, type, stride, pointer);
}

/* The specification leaves these out of glEnable, but programs rely on other drivers taking them there. */
bool arrays_enable(Context *ctx, GLenum cap, bool enabled)
{
    const ArrayKind *kind = find_kind(cap, FIELD_ENABLED);
    if (kind)
        vertex_set_enabled(ctx, ctx->vertices.bound, array_index(ctx, kind), enabled);
    else if (cap == GL_PRIMITIVE_RESTART_NV)
        ctx->vertices.restart = enabled;
    return kind || cap == GL_PRIMITIVE_RESTART_NV;
}

bool arrays_is_enabled(const Context *ctx, GLenum cap, bool *enabled)
{
    const ArrayKind *kind = find_kind(cap, FIELD_ENABLED);
    *enabled = kind ? ctx->vertices.bound->enabled >> array_index(ctx, kind) & 1 : ctx->vertices.restart;
    return kind || cap == GL_PRIMITIVE_RESTART_NV;
}

static void set_client_state(Context *ctx, GLenum array, bool enabled)
{
    REQUIRE(arrays_enable(ctx, array, enabled), GL_INVALID_ENUM, "%s is not an array", enum_name(array));
}

void gl_EnableClientState(Context *ctx, GLenum array)
{
    set_client_state(ctx, array, true);
}

void gl_DisableClientState(Context *ctx, GLenum array)
{
    set_client_state(ctx, array, false);
}

bool arrays_get(Context *ctx, GLenum pname, GLenum type, void *data)
{
    const VertexState *vertices = &ctx->vertices;
    for (const ArrayKind *kind = kinds; pname && kind < kinds + COUNT(kinds); kind++) {
        const AttributeArray *array = &vertices->bound->attributes[array_index(ctx, kind)];
        const Property fields[] = {
            {kind->names[FIELD_STRIDE], array->stride},
            {kind->names[FIELD_BUFFER], object_name(vertices->bound->bindings[array->binding].buffer)},
            {kind->names[FIELD_TYPE], vertex_type_enum(array->format.type)},
            {kind->names[FIELD_SIZE], array->format.bgra ? GL_BGRA : array->format.components},
        };
        if (state_value_of_property(fields, COUNT(fields), pname, type, data))
            return true;
    }
    const Property others[] = {
        {GL_CLIENT_ACTIVE_TEXTURE, GL_TEXTURE0 + vertices->client_unit},
        {GL_PRIMITIVE_RESTART_INDEX_NV, vertices->restart_index},
    };
    return state_value_of_property(others, COUNT(others), pname, type, data);
}

bool arrays_get_pointer(const Context *ctx, GLenum pname, void **pointer)
{
    const ArrayKind *kind = find_kind(pname, FIELD_POINTER);
    if (kind)
        *pointer = (void *)ctx->vertices.bound->attributes[array_index(ctx, kind)].pointer;
    return kind;
}

void gl_InterleavedArrays(Context *ctx, GLenum format, GLsizei stride, const void *pointer)
{
    static const GLenum order[] = {GL_TEXTURE_COORD_ARRAY, GL_COLOR_ARRAY, GL_NORMAL_ARRAY, GL_VERTEX_ARRAY};
    static const GLenum unused[] = {GL_EDGE_FLAG_ARRAY, GL_INDEX_ARRAY, GL_SECONDARY_COLOR_ARRAY,
                                    GL_FOG_COORD_ARRAY};
    /* The words of each array, from GL_V2F on. A colour of one word is four bytes. */
    static const uint8_t formats[][COUNT(order)] = {
        {0, 0, 0, 2}, {0, 0, 0, 3}, {0, 1, 0, 2}, {0, 1, 0, 3}, {0, 3, 0, 3}, {0, 0, 3, 3}, {0, 4, 3, 3},
        {2, 0, 0, 3}, {4, 0, 0, 4}, {2, 1, 0, 3}, {2, 3, 0, 3}, {2, 0, 3, 3}, {2, 4, 3, 3}, {4, 4, 3, 4},
    };
    REQUIRE(stride >= 0, GL_INVALID_VALUE, "stride %d is negative", stride);
    REQUIRE(format - GL_V2F < COUNT(formats), GL_INVALID_ENUM, "format %s is not one of interleaved arrays",
            enum_name(format));

    const uint8_t *words = formats[format - GL_V2F];
    stride = stride ? stride : 4 * (words[0] + words[1] + words[2] + words[3]);
    uintptr_t address = (uintptr_t)pointer;
    for (size_t i = 0; i < COUNT(order); address += words[i++] * sizeof(GLfloat)) {
        arrays_enable(ctx, order[i], words[i]);
        if (words[i])
            set_pointer(ctx, order[i], words[i] == 1 ? 4 : words[i],
                        words[i] == 1 ? GL_UNSIGNED_BYTE : GL_FLOAT, stride, (const void *)address);
    }
    for (size_t i = 0; i < COUNT(unused); i++)
        arrays_enable(ctx, unused[i], false);
}

struct SavedArrays {
    VertexArray *bound;
    VertexArray contents; /* holds its buffers */
    Buffer *array_buffer;
    unsigned client_unit;
    bool restart, fixed_restart;
    GLuint restart_index;
};

/* A buffer that has been deleted since it was saved would have been unbound. */
static Buffer *if_alive(Context *ctx, Buffer *buffer)
{
    return buffer_find(ctx, object_name(buffer)) == buffer ? buffer : NULL;
}

static void copy_contents(VertexArray *to, const VertexArray *from)
{
    to->enabled = from->enabled;
    OBJECT_BIND(to->elements, from->elements);
    for (unsigned i = 0; i < ALL_ARRAYS; i++) {
        OBJECT_BIND(to->bindings[i].buffer, from->bindings[i].buffer);
        to->bindings[i] = from->bindings[i];
        to->attributes[i] = from->attributes[i];
    }
}

SavedArrays *arrays_save(Context *ctx)
{
    const VertexState *vertices = &ctx->vertices;
    SavedArrays *saved = malloc(sizeof *saved);
    if (!saved)
        return NULL;
    *saved = (SavedArrays){
        .bound = object_retain(vertices->bound),
        .array_buffer = object_retain(ctx->buffers.array),
        .client_unit = vertices->client_unit,
        .restart = vertices->restart,
        .fixed_restart = vertices->fixed_restart,
        .restart_index = vertices->restart_index,
    };
    copy_contents(&saved->contents, vertices->bound);
    return saved;
}

void arrays_restore(Context *ctx, const SavedArrays *saved)
{
    VertexState *vertices = &ctx->vertices;
    vertices->client_unit = saved->client_unit;
    vertices->restart = saved->restart;
    vertices->fixed_restart = saved->fixed_restart;
    vertices->restart_index = saved->restart_index;
    OBJECT_BIND(ctx->buffers.array, if_alive(ctx, saved->array_buffer));
    GLuint name = object_name(saved->bound);
    if (name && names_find(&vertices->names, name) != saved->bound)
        return;
    vertices->bound = saved->bound;
    copy_contents(vertices->bound, &saved->contents);
    OBJECT_BIND(vertices->bound->elements, if_alive(ctx, saved->contents.elements));
    ctx->dirty |= PART_ATTRIBUTES;
}

void arrays_free_saved(SavedArrays *saved)
{
    if (!saved)
        return;
    vertex_array_release_buffers(&saved->contents);
    object_release(saved->bound);
    object_release(saved->array_buffer);
    free(saved);
}
