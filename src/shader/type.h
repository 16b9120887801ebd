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
    TYPE_DOUBLE,
    /* The opaque types. */
    TYPE_SAMPLER,
    TYPE_IMAGE,
    TYPE_COUNTER, /* atomic_uint */
    TYPE_SUBROUTINE,

    TYPE_STRUCT,
    TYPE_ARRAY,
} BaseType;

typedef enum MemoryQualifier {
    MEMORY_COHERENT = 1 << 0,
    MEMORY_VOLATILE = 1 << 1,
    MEMORY_RESTRICT = 1 << 2,
    MEMORY_READ_ONLY = 1 << 3,
    MEMORY_WRITE_ONLY = 1 << 4,
} MemoryQualifier;

/* Of GLSL ES. Every precision has 32 bits, so these are only compared. */
typedef enum Precision { PRECISION_NONE, PRECISION_LOW, PRECISION_MEDIUM, PRECISION_HIGH } Precision;

typedef struct Type Type;

/* All after the precision is for the members of blocks, and zero means that nothing was declared. */
typedef struct Field {
    const char *name;
    const Type *type;
    uint8_t precision; /* Precision */
    /* In a uniform or storage block. */
    bool row_major; /* holds for all the matrices inside the field, and so does their stride */
    bool has_offset;
    uint8_t memory;                            /* MemoryQualifier */
    uint32_t offset, alignment, matrix_stride; /* bytes, as declared; see type_offset for the outcome */
    /* In an input or output block. */
    uint8_t interpolation; /* Interpolation */
    bool invariant, precise, patch;
    bool has_location, has_component, has_xfb_offset;
    uint8_t component, stream;
    uint32_t location, xfb_offset;
} Field;

typedef struct FieldPlace FieldPlace;

/* All but arrays, structs and subroutine types are static, so equal ones have one address. */
struct Type {
    BaseType base;
    const char *name;      /* as GLSL spells it; NULL for an array */
    uint8_t rows, columns; /* a vector has one column */
    /* The size of a value, which is flattened in the order of fields, elements, columns and rows. A double
     * takes two, the low one first, and any other scalar or opaque type one. Saturates at UINT32_MAX. */
    uint32_t words;
    /* A sampler or an image. */
    TextureTarget target;
    BaseType sampled;
    bool shadow;
    /* An array or a struct. */
    uint32_t length; /* elements or fields; 0 for an array that has no size yet */
    uint32_t stride; /* an array's declared stride in a buffer, or 0 */
    uint16_t bases;  /* a bit for each BaseType inside it */
    const Type *element;
    const Field *fields;
    const FieldPlace *places;
};

/* These return NULL if there is no such type. */
const Type *type_matrix(BaseType base, unsigned columns, unsigned rows); /* also void, scalars and vectors */
const Type *type_sampler(TextureTarget target, BaseType sampled, bool shadow);
const Type *type_image(TextureTarget target, BaseType sampled);
const Type *type_named(const char *name, size_t length); /* a static type; mat2x2 is mat2 */
const Type *type_gather_offsets(void);                   /* ivec2[4] */

static inline const Type *type_vector(BaseType base, unsigned rows)
{
    return type_matrix(base, 1, rows);
}

/* Also gives atomic_uint. */
static inline const Type *type_scalar(BaseType base)
{
    return type_matrix(base, 1, 1);
}

/* The words of one component of a scalar, vector or matrix. */
static inline unsigned type_component_words(const Type *type)
{
    return type->base == TYPE_DOUBLE ? 2 : 1;
}

static inline bool type_is_opaque(const Type *type)
{
    return type->base >= TYPE_SAMPLER && type->base <= TYPE_SUBROUTINE;
}

/* The elements of all the arrays around a type together; 1 if there are none. Saturates. */
static inline uint32_t type_element_count(const Type *type)
{
    uint64_t count = 1;
    for (; type->base == TYPE_ARRAY; type = type->element)
        count = MIN(count * type->length, UINT32_MAX);
    return (uint32_t)count;
}

/* These allocate in an arena that escapes. type_copy keeps nothing of its argument, and the others keep
 * theirs. type_struct lays its fields out at once, so what decides their places must not change later. */
const Type *type_strided_array(Arena *arena, const Type *element, uint32_t length, uint32_t stride);
const Type *type_struct(Arena *arena, const char *name, const Field *fields, uint32_t count);
const Type *type_subroutine(Arena *arena, const char *name);
const Type *type_copy(Arena *arena, const Type *type);
const char *type_spelling(Arena *arena, const Type *type); /* such as "vec3[4]" */

static inline const Type *type_array(Arena *arena, const Type *element, uint32_t length)
{
    return type_strided_array(arena, element, length, 0);
}

/* The same shape and names, as types in different shaders must have to match. */
bool type_matches(const Type *a, const Type *b);
/* For two that match: whether their members have the same precisions too. */
bool type_precisions_match(const Type *a, const Type *b);
bool type_contains(const Type *type, BaseType base);
bool type_contains_opaque(const Type *type);
/* What is left without any of the arrays around a type. */
const Type *type_innermost(const Type *type);
/* The scalar or opaque type at a word of a flattened value, and the word where a field begins. */
const Type *type_at_word(const Type *type, uint32_t word);
uint32_t type_field_word(const Type *type, uint32_t field);
/* The locations that an input or output takes. A dvec3 or dvec4 takes two, but one as a vertex attribute. */
uint32_t type_locations(const Type *type, bool is_attribute);

/* How a part of a block lies in its buffer. The shared and packed layouts are std140. A block itself starts
 * with only `std430` set, if that, and type_field_layout leads to its parts. */
typedef struct BufferLayout {
    bool std430, row_major;
    uint32_t matrix_stride; /* as declared, or 0 */
} BufferLayout;

static inline BufferLayout type_field_layout(const Field *field, BufferLayout outer)
{
    return (BufferLayout){outer.std430, outer.row_major || field->row_major, field->matrix_stride};
}

/* In bytes, saturating. The stride is between the elements of an array, or the columns (or rows) of a matrix.
 * An array without a length has a size of 0. The alignment is the base one, whatever a field declares. */
uint32_t type_alignment(const Type *type, BufferLayout layout);
uint32_t type_size(const Type *type, BufferLayout layout);
uint32_t type_stride(const Type *type, BufferLayout layout);
uint32_t type_offset(const Type *type, uint32_t field, BufferLayout layout);
