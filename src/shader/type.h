/* The types of a shading language, and their layouts in memory. */
#pragma once

#include "base/arena.h"
#include "kernel/sampler.h"

typedef enum BaseType {
    TYPE_VOID,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_UINT,
    TYPE_FLOAT,
    TYPE_SAMPLER,
    TYPE_STRUCT,
    TYPE_ARRAY,
} BaseType;

typedef struct Type Type;

typedef struct Field {
    const char *name;
    const Type *type;
    bool row_major;        /* in a uniform block; holds for all the matrices inside the field */
    uint8_t interpolation; /* Interpolation, in an input or output block */
    bool invariant;
} Field;

/* Scalar, vector, matrix and sampler types are static, so equal ones have one address. */
struct Type {
    BaseType base;
    const char *name;      /* as GLSL spells it; NULL for an array */
    uint8_t rows, columns; /* a vector has one column */
    /* The scalars in a value, which is flattened in the order of fields, elements, columns and rows. A
     * sampler counts as one. Saturates at UINT32_MAX. */
    uint32_t words;
    /* A sampler. */
    TextureTarget target;
    BaseType sampled;
    bool shadow;
    /* An array or a struct. */
    uint32_t length; /* elements or fields; 0 for an array that has no size yet */
    const Type *element;
    const Field *fields;
};

/* These return NULL if there is no such type. */
const Type *type_matrix(BaseType base, unsigned columns, unsigned rows); /* also void, scalars and vectors */
const Type *type_sampler(TextureTarget target, BaseType sampled, bool shadow);
const Type *type_named(const char *name, size_t length); /* a static type; mat2x2 is mat2 */

static inline const Type *type_vector(BaseType base, unsigned rows)
{
    return type_matrix(base, 1, rows);
}

static inline const Type *type_scalar(BaseType base)
{
    return type_matrix(base, 1, 1);
}

/* These allocate in an arena that escapes. type_struct keeps its arguments, and type_copy keeps nothing. */
const Type *type_array(Arena *arena, const Type *element, uint32_t length);
const Type *type_struct(Arena *arena, const char *name, const Field *fields, uint32_t count);
const Type *type_copy(Arena *arena, const Type *type);
const char *type_spelling(Arena *arena, const Type *type); /* such as "vec3[4]" */

/* The same shape and names, as types in different shaders must have to match. */
bool type_matches(const Type *a, const Type *b);
bool type_contains(const Type *type, BaseType base);
/* The scalar or sampler type at a word of a flattened value, and the word where a field begins. */
const Type *type_at_word(const Type *type, uint32_t word);
uint32_t type_field_word(const Type *type, uint32_t field);

/* The std140 layout, in bytes, which shared and packed blocks use too. The stride is between the elements
 * of an array, or the columns (or rows) of a matrix. */
uint32_t type_std140_size(const Type *type, bool row_major);
uint32_t type_std140_stride(const Type *type, bool row_major);
uint32_t type_std140_offset(const Type *type, uint32_t field, bool row_major);
