/* The functions here recurse through arrays and structs. A front end limits how deep those nest. */
#include "shader/type.h"

#define NUMERIC(BASE, spelling, column_count, row_count) \
    { \
        .base = TYPE_##BASE, .name = (spelling), .columns = (column_count), .rows = (row_count), \
        .words = (column_count) * (row_count) * (TYPE_##BASE == TYPE_DOUBLE ? 2 : 1) \
    }
#define VECTORS(BASE, scalar, prefix) \
    NUMERIC(BASE, scalar, 1, 1), NUMERIC(BASE, prefix "vec2", 1, 2), NUMERIC(BASE, prefix "vec3", 1, 3), \
        NUMERIC(BASE, prefix "vec4", 1, 4)

#define MATRICES(BASE, prefix) \
    NUMERIC(BASE, prefix "2", 2, 2), NUMERIC(BASE, prefix "2x3", 2, 3), NUMERIC(BASE, prefix "2x4", 2, 4), \
        NUMERIC(BASE, prefix "3x2", 3, 2), NUMERIC(BASE, prefix "3", 3, 3), \
        NUMERIC(BASE, prefix "3x4", 3, 4), NUMERIC(BASE, prefix "4x2", 4, 2), \
        NUMERIC(BASE, prefix "4x3", 4, 3), NUMERIC(BASE, prefix "4", 4, 4)

#define TEXTURE(KIND, BASE, spelling, TARGET, is_shadow) \
    { \
        .base = TYPE_##KIND, .name = (spelling), .columns = 1, .rows = 1, .words = 1, \
        .target = TARGET_##TARGET, .sampled = TYPE_##BASE, .shadow = (is_shadow) \
    }
#define TEXTURES(KIND, spelling, TARGET) \
    TEXTURE(KIND, FLOAT, spelling, TARGET, false), TEXTURE(KIND, INT, "i" spelling, TARGET, false), \
        TEXTURE(KIND, UINT, "u" spelling, TARGET, false)
#define TARGET_TYPES(suffix, TARGET) \
    TEXTURES(SAMPLER, "sampler" suffix, TARGET), TEXTURES(IMAGE, "image" suffix, TARGET)
#define TARGET_TYPES_WITH_SHADOW(suffix, TARGET) \
    TARGET_TYPES(suffix, TARGET), TEXTURE(SAMPLER, FLOAT, "sampler" suffix "Shadow", TARGET, true)

static const Type void_type = {.base = TYPE_VOID, .name = "void", .columns = 1, .rows = 1};
static const Type counter_type = NUMERIC(COUNTER, "atomic_uint", 1, 1);

/* In the order of BaseType, then by rows. */
static const Type vectors[] = {
    VECTORS(BOOL, "bool", "b"),  VECTORS(INT, "int", "i"),       VECTORS(UINT, "uint", "u"),
    VECTORS(FLOAT, "float", ""), VECTORS(DOUBLE, "double", "d"),
};

/* In the order of BaseType, then by columns, then by rows. */
static const Type matrices[] = {MATRICES(FLOAT, "mat"), MATRICES(DOUBLE, "dmat")};

static const Type textures[] = {
    TARGET_TYPES_WITH_SHADOW("2D", 2D),
    TARGET_TYPES("3D", 3D),
    TARGET_TYPES_WITH_SHADOW("Cube", CUBE),
    TARGET_TYPES_WITH_SHADOW("1D", 1D),
    TARGET_TYPES_WITH_SHADOW("2DRect", RECTANGLE),
    TARGET_TYPES_WITH_SHADOW("1DArray", 1D_ARRAY),
    TARGET_TYPES_WITH_SHADOW("2DArray", 2D_ARRAY),
    TARGET_TYPES_WITH_SHADOW("CubeArray", CUBE_ARRAY),
    TARGET_TYPES("Buffer", BUFFER),
    TARGET_TYPES("2DMS", 2D_MULTISAMPLE),
    TARGET_TYPES("2DMSArray", 2D_MULTISAMPLE_ARRAY),
};

/* std140 and std430, each with either order of matrices. */
enum { LAYOUT_COUNT = 4 };

/* Where a field begins. A struct has one more of these, for its end. */
struct FieldPlace {
    uint32_t word, location, offsets[LAYOUT_COUNT];
    uint32_t alignments[LAYOUT_COUNT]; /* the largest base alignment of the fields before */
};

static uint32_t saturate(uint64_t value)
{
    return (uint32_t)MIN(value, UINT32_MAX);
}

const Type *type_matrix(BaseType base, unsigned columns, unsigned rows)
{
    if (columns == 1 && rows == 1 && (base == TYPE_VOID || base == TYPE_COUNTER))
        return base == TYPE_VOID ? &void_type : &counter_type;
    if (base < TYPE_BOOL || base > TYPE_DOUBLE || columns < 1 || columns > 4 || rows < 1 || rows > 4)
        return NULL;
    if (columns == 1)
        return &vectors[(base - TYPE_BOOL) * 4 + rows - 1];
    return base >= TYPE_FLOAT && rows > 1 ? &matrices[(base - TYPE_FLOAT) * 9 + (columns - 2) * 3 + rows - 2]
                                          : NULL;
}

static const Type *find_texture(BaseType base, TextureTarget target, BaseType sampled, bool shadow)
{
    for (const Type *type = textures; type < textures + COUNT(textures); type++)
        if (type->target == target && type->base == base && type->sampled == sampled &&
            type->shadow == shadow)
            return type;
    return NULL;
}

const Type *type_sampler(TextureTarget target, BaseType sampled, bool shadow)
{
    return find_texture(TYPE_SAMPLER, target, sampled, shadow);
}

const Type *type_image(TextureTarget target, BaseType sampled)
{
    return find_texture(TYPE_IMAGE, target, sampled, false);
}

const Type *type_gather_offsets(void)
{
    static const Type offsets = {.base = TYPE_ARRAY,
                                 .words = 8,
                                 .length = 4,
                                 .bases = 1U << TYPE_INT,
                                 .element = &vectors[(TYPE_INT - TYPE_BOOL) * 4 + 1]};
    return &offsets;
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
    if (!memcmp(name, "mat", 3) || !memcmp(name, "dma", 3)) {
        bool is_square = length == 6U + (name[0] == 'd') && name[length - 2] == 'x' &&
                         name[length - 3] == name[length - 1];
        return find_named(matrices, COUNT(matrices), name, is_square ? length - 2 : length);
    }
    if (name[0] == 'a')
        return find_named(&counter_type, 1, name, length);
    if (length > strlen("double"))
        return find_named(textures, COUNT(textures), name, length);
    const Type *vector = find_named(vectors, COUNT(vectors), name, length);
    return vector ? vector : find_named(&void_type, 1, name, length);
}

static uint16_t bases_of(const Type *type)
{
    return (uint16_t)(type->bases | 1U << type->base);
}

const Type *type_strided_array(Arena *arena, const Type *element, uint32_t length, uint32_t stride)
{
    Type array = {
        .base = TYPE_ARRAY,
        .words = saturate((uint64_t)element->words * length),
        .length = length,
        .stride = stride,
        .bases = bases_of(element),
        .element = element,
    };
    return arena_copy(arena, &array, sizeof array);
}

/* Moves the field's offset on from the end of the one before, and starts the next at its own end. */
static void place_field(const Field *field, FieldPlace *place, unsigned index)
{
    BufferLayout layout = type_field_layout(field, (BufferLayout){index & 1, index >> 1});
    uint32_t base_alignment = type_alignment(field->type, layout);
    uint64_t alignment = MAX(field->alignment, field->has_offset ? 1 : base_alignment);
    uint64_t offset =
        ALIGN_UP((uint64_t)(field->has_offset ? field->offset : place->offsets[index]), alignment);
    place[1].offsets[index] = saturate(offset + type_size(field->type, layout));
    place[1].alignments[index] = MAX(place->alignments[index], base_alignment);
    place->offsets[index] = saturate(offset);
}

const Type *type_struct(Arena *arena, const char *name, const Field *fields, uint32_t count)
{
    FieldPlace *places = ARENA_ARRAY(arena, FieldPlace, count + 1);
    Type structure = {.base = TYPE_STRUCT, .name = name, .length = count, .fields = fields, .places = places};
    uint32_t ends[LAYOUT_COUNT] = {0}; /* declared offsets need not rise */
    for (uint32_t i = 0; i < count; i++) {
        structure.bases |= bases_of(fields[i].type);
        places[i + 1].word = saturate((uint64_t)places[i].word + fields[i].type->words);
        places[i + 1].location =
            saturate((uint64_t)places[i].location + type_locations(fields[i].type, false));
        for (unsigned layout = 0; layout < LAYOUT_COUNT; layout++) {
            place_field(&fields[i], &places[i], layout);
            ends[layout] = MAX(ends[layout], places[i + 1].offsets[layout]);
        }
    }
    memcpy(places[count].offsets, ends, sizeof ends);
    structure.words = places[count].word;
    return arena_copy(arena, &structure, sizeof structure);
}

const Type *type_subroutine(Arena *arena, const char *name)
{
    Type subroutine = NUMERIC(SUBROUTINE, name, 1, 1);
    return arena_copy(arena, &subroutine, sizeof subroutine);
}

static const char *copy_name(Arena *arena, const char *name)
{
    return name ? arena_string(arena, name, strlen(name)) : NULL;
}

const Type *type_copy(Arena *arena, const Type *type)
{
    if (type->base == TYPE_ARRAY)
        return type_strided_array(arena, type_copy(arena, type->element), type->length, type->stride);
    if (type->base == TYPE_SUBROUTINE)
        return type_subroutine(arena, copy_name(arena, type->name));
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
    if ((a->base != TYPE_STRUCT && a->base != TYPE_SUBROUTINE) || !names_match(a->name, b->name))
        return false;
    for (uint32_t i = 0; i < a->length; i++)
        if (!names_match(a->fields[i].name, b->fields[i].name) ||
            !type_matches(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

bool type_precisions_match(const Type *a, const Type *b)
{
    a = type_innermost(a);
    b = type_innermost(b);
    for (uint32_t i = 0; a->base == TYPE_STRUCT && i < a->length; i++)
        if (a->fields[i].precision != b->fields[i].precision ||
            !type_precisions_match(a->fields[i].type, b->fields[i].type))
            return false;
    return true;
}

bool type_contains(const Type *type, BaseType base)
{
    return bases_of(type) >> base & 1;
}

bool type_contains_opaque(const Type *type)
{
    return bases_of(type) &
           (1U << TYPE_SAMPLER | 1U << TYPE_IMAGE | 1U << TYPE_COUNTER | 1U << TYPE_SUBROUTINE);
}

const Type *type_innermost(const Type *type)
{
    while (type->base == TYPE_ARRAY)
        type = type->element;
    return type;
}

static uint32_t field_at_word(const Type *type, uint32_t word)
{
    uint32_t low = 0;
    for (uint32_t high = type->length; high - low > 1;) {
        uint32_t middle = low + (high - low) / 2;
        *(type->places[middle].word <= word ? &low : &high) = middle;
    }
    return low;
}

const Type *type_at_word(const Type *type, uint32_t word)
{
    while (type->base == TYPE_ARRAY || type->base == TYPE_STRUCT) {
        if (type->base == TYPE_ARRAY) {
            type = type->element;
            word %= MAX(type->words, 1);
        } else {
            uint32_t field = field_at_word(type, word);
            word -= type->places[field].word;
            type = type->fields[field].type;
        }
    }
    return type_is_opaque(type) ? type : type_scalar(type->base);
}

uint32_t type_field_word(const Type *type, uint32_t field)
{
    return type->places[field].word;
}

uint32_t type_locations(const Type *type, bool is_attribute)
{
    if (type->base == TYPE_ARRAY)
        return saturate((uint64_t)type_locations(type->element, is_attribute) * type->length);
    if (type->base == TYPE_STRUCT)
        return type->places[type->length].location;
    return type->columns * (type->base == TYPE_DOUBLE && type->rows > 2 && !is_attribute ? 2U : 1U);
}

/* ---- Buffers: section 7.6.2.2 of OpenGL 4.6, "Standard Uniform Block Layout" ---- */

enum { VEC4_BYTES = 16 };

static unsigned layout_index(BufferLayout layout)
{
    return (layout.std430 ? 1U : 0) | (layout.row_major ? 2U : 0);
}

uint32_t type_alignment(const Type *type, BufferLayout layout)
{
    bool is_vector = type->columns == 1;
    type = type_innermost(type);
    unsigned components = type->columns > 1 && layout.row_major ? type->columns : type->rows;
    uint32_t alignment = type->base == TYPE_STRUCT
                             ? type->places[type->length].alignments[layout_index(layout)]
                             : (components == 3 ? 4 : components) * type_component_words(type) * 4;
    return MAX(alignment, is_vector || layout.std430 ? 1 : VEC4_BYTES);
}

uint32_t type_size(const Type *type, BufferLayout layout)
{
    if (type->base == TYPE_ARRAY)
        return saturate((uint64_t)type_stride(type, layout) * type->length);
    if (type->base == TYPE_STRUCT)
        return saturate(ALIGN_UP((uint64_t)type_offset(type, type->length, layout),
                                 (uint64_t)type_alignment(type, layout)));
    if (type->columns > 1)
        return saturate((uint64_t)type_stride(type, layout) *
                        (layout.row_major ? type->rows : type->columns));
    return type->words * 4;
}

uint32_t type_stride(const Type *type, BufferLayout layout)
{
    if (type->base == TYPE_ARRAY && !type->stride)
        return saturate(
            ALIGN_UP((uint64_t)type_size(type->element, layout), (uint64_t)type_alignment(type, layout)));
    if (type->columns > 1)
        return layout.matrix_stride ? layout.matrix_stride : type_alignment(type, layout);
    return type->stride;
}

uint32_t type_offset(const Type *type, uint32_t field, BufferLayout layout)
{
    return type->places[field].offsets[layout_index(layout)];
}
