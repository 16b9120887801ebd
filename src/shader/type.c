/* The functions here recurse through arrays and structs. A front end limits how deep those nest. */
#include "shader/type.h"

#define NUMERIC(BASE, spelling, column_count, row_count) \
    { \
        .base = TYPE_##BASE, .name = (spelling), .columns = (column_count), .rows = (row_count), \
        .words = (column_count) * (row_count) \
    }
#define VECTORS(BASE, scalar, prefix) \
    NUMERIC(BASE, scalar, 1, 1), NUMERIC(BASE, prefix "vec2", 1, 2), NUMERIC(BASE, prefix "vec3", 1, 3), \
        NUMERIC(BASE, prefix "vec4", 1, 4)

#define SAMPLER(BASE, spelling, TARGET, is_shadow) \
    { \
        .base = TYPE_SAMPLER, .name = (spelling), .columns = 1, .rows = 1, .words = 1, \
        .target = TARGET_##TARGET, .sampled = TYPE_##BASE, .shadow = (is_shadow) \
    }
#define SAMPLERS(suffix, TARGET) \
    SAMPLER(FLOAT, "sampler" suffix, TARGET, false), SAMPLER(INT, "isampler" suffix, TARGET, false), \
        SAMPLER(UINT, "usampler" suffix, TARGET, false)
#define SAMPLERS_WITH_SHADOW(suffix, TARGET) \
    SAMPLERS(suffix, TARGET), SAMPLER(FLOAT, "sampler" suffix "Shadow", TARGET, true)

static const Type void_type = {.base = TYPE_VOID, .name = "void", .columns = 1, .rows = 1};

/* In the order of BaseType, then by rows. */
static const Type vectors[] = {
    VECTORS(BOOL, "bool", "b"),
    VECTORS(INT, "int", "i"),
    VECTORS(UINT, "uint", "u"),
    VECTORS(FLOAT, "float", ""),
};

/* By columns, then by rows. */
static const Type matrices[] = {
    NUMERIC(FLOAT, "mat2", 2, 2),   NUMERIC(FLOAT, "mat2x3", 2, 3), NUMERIC(FLOAT, "mat2x4", 2, 4),
    NUMERIC(FLOAT, "mat3x2", 3, 2), NUMERIC(FLOAT, "mat3", 3, 3),   NUMERIC(FLOAT, "mat3x4", 3, 4),
    NUMERIC(FLOAT, "mat4x2", 4, 2), NUMERIC(FLOAT, "mat4x3", 4, 3), NUMERIC(FLOAT, "mat4", 4, 4),
};

static const Type samplers[] = {
    SAMPLERS_WITH_SHADOW("2D", 2D),
    SAMPLERS("3D", 3D),
    SAMPLERS_WITH_SHADOW("Cube", CUBE),
    SAMPLERS_WITH_SHADOW("1D", 1D),
    SAMPLERS_WITH_SHADOW("2DRect", RECTANGLE),
    SAMPLERS_WITH_SHADOW("1DArray", 1D_ARRAY),
    SAMPLERS_WITH_SHADOW("2DArray", 2D_ARRAY),
    SAMPLERS("Buffer", BUFFER),
    SAMPLERS("2DMS", 2D_MULTISAMPLE),
    SAMPLERS("2DMSArray", 2D_MULTISAMPLE_ARRAY),
};

static uint32_t saturate(uint64_t value)
{
    return (uint32_t)MIN(value, UINT32_MAX);
}

const Type *type_matrix(BaseType base, unsigned columns, unsigned rows)
{
    if (base == TYPE_VOID)
        return columns == 1 && rows == 1 ? &void_type : NULL;
    if (base > TYPE_FLOAT || columns < 1 || columns > 4 || rows < 1 || rows > 4)
        return NULL;
    if (columns == 1)
        return &vectors[(base - TYPE_BOOL) * 4 + rows - 1];
    return base == TYPE_FLOAT && rows > 1 ? &matrices[(columns - 2) * 3 + rows - 2] : NULL;
}

const Type *type_sampler(TextureTarget target, BaseType sampled, bool shadow)
{
    for (const Type *type = samplers; type < samplers + COUNT(samplers); type++)
        if (type->target == target && type->sampled == sampled && type->shadow == shadow)
            return type;
    return NULL;
}

static const Type *find_named(const Type *types, size_t count, const char *name, size_t length)
{
    for (const Type *type = types; type < types + count; type++)
        if (type->name[0] == name[0] && strlen(type->name) == length && !memcmp(type->name, name, length))
            return type;
    return NULL;
}

const Type *type_named(const char *name, size_t length)
{
    if (length < 3)
        return NULL;
    if (length == 6 && !memcmp(name, "mat", 3) && name[4] == 'x' && name[3] == name[5])
        length = 4;
    if (length > strlen("sampler"))
        return find_named(samplers, COUNT(samplers), name, length);
    if (name[0] == 'm')
        return find_named(matrices, COUNT(matrices), name, length);
    const Type *vector = find_named(vectors, COUNT(vectors), name, length);
    return vector ? vector : find_named(&void_type, 1, name, length);
}

const Type *type_array(Arena *arena, const Type *element, uint32_t length)
{
    Type array = {
        .base = TYPE_ARRAY,
        .words = saturate((uint64_t)element->words * length),
        .length = length,
        .element = element,
    };
    return arena_copy(arena, &array, sizeof array);
}

const Type *type_struct(Arena *arena, const char *name, const Field *fields, uint32_t count)
{
    Type structure = {.base = TYPE_STRUCT, .name = name, .length = count, .fields = fields};
    structure.words = type_field_word(&structure, count);
    return arena_copy(arena, &structure, sizeof structure);
}

static const char *copy_name(Arena *arena, const char *name)
{
    return name ? arena_string(arena, name, strlen(name)) : NULL;
}

const Type *type_copy(Arena *arena, const Type *type)
{
    if (type->base == TYPE_ARRAY)
        return type_array(arena, type_copy(arena, type->element), type->length);
    if (type->base != TYPE_STRUCT)
        return type;

    Field *fields = arena_copy(arena, type->fields, type->length * sizeof *fields);
    for (Field *field = fields; field < fields + type->length; field++) {
        field->name = copy_name(arena, field->name);
        field->type = type_copy(arena, field->type);
    }
    return type_struct(arena, copy_name(arena, type->name), fields, type->length);
}

const char *type_spelling(Arena *arena, const Type *type)
{
    const char *sizes = "";
    for (; type->base == TYPE_ARRAY; type = type->element)
        sizes = arena_printf(arena, "%s[%.0u]", sizes, type->length);
    return arena_printf(arena, "%s%s", type->name ? type->name : "struct", sizes);
}

static bool names_match(const char *a, const char *b)
{
    return a && b ? !strcmp(a, b) : a == b;
}

bool type_matches(const Type *a, const Type *b)
{
    if (a == b)
        return true;
    if (a->base != b->base || a->length != b->length)
        return false;
    if (a->base == TYPE_ARRAY)
        return type_matches(a->element, b->element);
    if (a->base != TYPE_STRUCT || !names_match(a->name, b->name))
        return false;
    for (uint32_t i = 0; i < a->length; i++)
        if (!names_match(a->fields[i].name, b->fields[i].name) ||
            !type_matches(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

bool type_contains(const Type *type, BaseType base)
{
    if (type->base == base)
        return true;
    if (type->base == TYPE_ARRAY)
        return type_contains(type->element, base);
    for (uint32_t i = 0; type->base == TYPE_STRUCT && i < type->length; i++)
        if (type_contains(type->fields[i].type, base))
            return true;
    return false;
}

const Type *type_at_word(const Type *type, uint32_t word)
{
    while (type->base == TYPE_ARRAY || type->base == TYPE_STRUCT) {
        if (type->base == TYPE_ARRAY) {
            type = type->element;
            word %= MAX(type->words, 1);
        } else {
            const Field *field = type->fields;
            for (; field + 1 < type->fields + type->length && word >= field->type->words; field++)
                word -= field->type->words;
            type = field->type;
        }
    }
    return type->base == TYPE_SAMPLER ? type : type_scalar(type->base);
}

uint32_t type_field_word(const Type *type, uint32_t field)
{
    uint64_t word = 0;
    for (uint32_t i = 0; i < field; i++)
        word += type->fields[i].type->words;
    return saturate(word);
}

/* ---- std140: section 2.11.4 of OpenGL 3.3, "Standard Uniform Block Layout" ---- */

enum { VEC4_BYTES = 16 };

static uint32_t std140_alignment(const Type *type)
{
    return type->columns == 1 && type->rows <= 2 ? type->rows * 4U : VEC4_BYTES;
}

/* Where the first `count` fields of a struct end. */
static uint64_t std140_fields_end(const Type *type, uint32_t count, bool row_major)
{
    uint64_t end = 0;
    for (const Field *field = type->fields; field < type->fields + count; field++)
        end = ALIGN_UP(end, std140_alignment(field->type)) +
              type_std140_size(field->type, row_major || field->row_major);
    return end;
}

uint32_t type_std140_size(const Type *type, bool row_major)
{
    if (type->base == TYPE_ARRAY)
        return saturate((uint64_t)type_std140_stride(type, row_major) * type->length);
    if (type->base == TYPE_STRUCT)
        return saturate(ALIGN_UP(std140_fields_end(type, type->length, row_major), VEC4_BYTES));
    if (type->columns > 1)
        return (row_major ? type->rows : type->columns) * VEC4_BYTES;
    return type->rows * 4U;
}

uint32_t type_std140_stride(const Type *type, bool row_major)
{
    if (type->base == TYPE_ARRAY)
        return saturate(ALIGN_UP((uint64_t)type_std140_size(type->element, row_major), VEC4_BYTES));
    return type->columns > 1 ? VEC4_BYTES : 0;
}

uint32_t type_std140_offset(const Type *type, uint32_t field, bool row_major)
{
    uint32_t alignment = std140_alignment(type->fields[field].type);
    return saturate(ALIGN_UP(std140_fields_end(type, field, row_major), alignment));
}
