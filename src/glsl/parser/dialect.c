/* What each version of the language has: its keywords, reserved words, types and features. */
#include "glsl/parser/parser.h"

/* clang-format off */
#define IN_OUT_EXTENSIONS (EXTENSION(ARB_explicit_attrib_location) | EXTENSION(ARB_fragment_coord_conventions) | \
                           EXTENSION(ARB_separate_shader_objects))
#define LAYOUT_EXTENSIONS (IN_OUT_EXTENSIONS | EXTENSION(ARB_uniform_buffer_object) | \
                           EXTENSION(ARB_conservative_depth) | EXTENSION(AMD_conservative_depth) | \
                           EXTENSION(ARB_shader_image_load_store) | EXTENSION(ARB_shader_atomic_counters) | \
                           EXTENSION(ARB_shader_storage_buffer_object) | EXTENSION(ARB_shading_language_420pack) | \
                           EXTENSION(ARB_explicit_uniform_location) | EXTENSION(ARB_compute_shader) | \
                           EXTENSION(ARB_tessellation_shader))
#define MEMORY {420, EXTENSION(ARB_shader_image_load_store) | EXTENSION(ARB_shader_storage_buffer_object)}
#define PACK {420, EXTENSION(ARB_shading_language_420pack)}
#define PRECISIONS {130, .es_version = 100}
/* clang-format on */

typedef struct Keyword {
    const char *text;
    int kind;
    Availability availability;
} Keyword;

static const Keyword keywords[] = {
    {"attribute", KEYWORD_ATTRIBUTE},
    {"break", KEYWORD_BREAK},
    {"buffer", KEYWORD_BUFFER, STORAGE_BLOCKS},
    {"case", KEYWORD_CASE, {130}},
    {"centroid", KEYWORD_CENTROID, {120}},
    {"coherent", KEYWORD_COHERENT, MEMORY},
    {"const", KEYWORD_CONST},
    {"continue", KEYWORD_CONTINUE},
    {"default", KEYWORD_DEFAULT, {130}},
    {"discard", KEYWORD_DISCARD},
    {"do", KEYWORD_DO},
    {"else", KEYWORD_ELSE},
    {"false", KEYWORD_FALSE},
    {"flat", KEYWORD_FLAT, {130}},
    {"for", KEYWORD_FOR},
    {"highp", KEYWORD_PRECISION_QUALIFIER, PRECISIONS},
    {"if", KEYWORD_IF},
    {"in", KEYWORD_IN},
    {"inout", KEYWORD_INOUT},
    {"invariant", KEYWORD_INVARIANT, {120}},
    {"layout", KEYWORD_LAYOUT, {140, LAYOUT_EXTENSIONS}},
    {"lowp", KEYWORD_PRECISION_QUALIFIER, PRECISIONS},
    {"mediump", KEYWORD_PRECISION_QUALIFIER, PRECISIONS},
    {"noperspective", KEYWORD_NOPERSPECTIVE, {130}},
    {"out", KEYWORD_OUT},
    {"patch", KEYWORD_PATCH, TESSELLATION},
    {"precise", KEYWORD_PRECISE, {400, EXTENSION(ARB_gpu_shader5), .es_version = 320}},
    {"precision", KEYWORD_PRECISION, PRECISIONS},
    {"readonly", KEYWORD_READONLY, MEMORY},
    {"restrict", KEYWORD_RESTRICT, MEMORY},
    {"return", KEYWORD_RETURN},
    {"sample", KEYWORD_SAMPLE, {400, EXTENSION(ARB_gpu_shader5), .es_version = 320}},
    {"shared", KEYWORD_SHARED, COMPUTING},
    {"smooth", KEYWORD_SMOOTH, {130}},
    {"struct", KEYWORD_STRUCT},
    {"subroutine", KEYWORD_SUBROUTINE, {400, EXTENSION(ARB_shader_subroutine), .es_version = NO_VERSION}},
    {"switch", KEYWORD_SWITCH, {130}},
    {"true", KEYWORD_TRUE},
    {"uniform", KEYWORD_UNIFORM},
    {"varying", KEYWORD_VARYING},
    {"volatile", KEYWORD_VOLATILE, MEMORY},
    {"while", KEYWORD_WHILE},
    {"writeonly", KEYWORD_WRITEONLY, MEMORY},
};

/* Words that are reserved in a range of versions, unless they are keywords. Each has a space on both sides.
 */
static const struct {
    unsigned since, until;
    const char *words;
} reserved[] = {
    {110, NO_VERSION,
     " asm class union enum typedef template this goto switch default inline noinline volatile"
     " public static extern external interface long short double half fixed unsigned input output"
     " hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler2DRect sampler3DRect"
     " sampler2DRectShadow sizeof cast namespace using "},
    {110, 410, " packed "},
    {120, NO_VERSION, " lowp mediump highp precision "},
    {130, NO_VERSION,
     " common partition active superp samplerBuffer filter"
     " image1D image2D image3D imageCube iimage1D iimage2D iimage3D iimageCube"
     " uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray iimage1DArray iimage2DArray"
     " uimage1DArray uimage2DArray imageBuffer iimageBuffer uimageBuffer "},
    {130, 410, " row_major image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow "},
    {420, NO_VERSION, " resource "},
};

/* Those with no description only restrict, or change a rule, and are never required. */
static const struct {
    Availability availability;
    const char *description;
} features[] = {
    [FEATURE_ARRAY_VALUES] = {{120}, "using a whole array as a value"},
    [FEATURE_CONVERSIONS] = {{120, .es_version = NO_VERSION}},
    [FEATURE_MATRIX_FROM_MATRIX] = {{120}, "constructing a matrix from a matrix"},
    [FEATURE_UNIFORM_INITIALISERS] = {{120}, "initialising a uniform"},
    [FEATURE_CONSTANT_BUILTINS] = {{120}},
    [FEATURE_ONE_NAME_SPACE] = {{120}},
    [FEATURE_SEPARATE_STRUCTS] = {{120}},
    [FEATURE_INTEGER_OPERATORS] = {{130}, "a remainder, shift or bitwise operator"},
    [FEATURE_INTEGER_INTERFACE] = {{130}, "an integer input or output"},
    [FEATURE_IN_OUT] = {{130, IN_OUT_EXTENSIONS}, "'in' or 'out' in place of 'attribute' or 'varying'"},
    [FEATURE_CONSTANT_SAMPLER_INDICES] = {{130}},
    [FEATURE_INVARIANT_FRAGMENT_OUTPUTS] = {{130}, "an invariant fragment output"},
    [FEATURE_UNIFORM_BLOCKS] = {{140, EXTENSION(ARB_uniform_buffer_object)}, "a uniform block"},
    [FEATURE_INTERFACE_BLOCKS] = {{150}, "an input or output block"},
    [FEATURE_INSTANCE_NAMES] = {{150, EXTENSION(ARB_shader_storage_buffer_object)},
                                "a block's instance name"},
    [FEATURE_STRUCT_INTERFACE] = {{150}, "a struct as an input or output"},
    [FEATURE_ATTRIBUTE_ARRAYS] = {{150}, "an array as a vertex input"},
    [FEATURE_FRAG_COORD_LAYOUT] = {{150, EXTENSION(ARB_fragment_coord_conventions)},
                                   "redeclaring gl_FragCoord"},
    [FEATURE_COLOUR_INTERPOLATION] = {{130}, "redeclaring a built-in colour"},
    [FEATURE_LOCATIONS] = {{330, EXTENSION(ARB_explicit_attrib_location)}, "an explicit location"},
    [FEATURE_UINT_CONVERSIONS] = {SHADER5},
    [FEATURE_BEST_OVERLOADS] = {{400, EXTENSION(ARB_gpu_shader5) | EXTENSION(ARB_gpu_shader_fp64)}},
    [FEATURE_DYNAMIC_INDICES] =
        {SHADER5, "indexing an array of samplers or of uniform blocks by what is not constant"},
    [FEATURE_VARYING_LOCATIONS] = {{410, EXTENSION(ARB_separate_shader_objects)},
                                   "a location between stages"},
    [FEATURE_DOUBLE_ATTRIBUTES] = {{410, EXTENSION(ARB_vertex_attrib_64bit)}, "a double as a vertex input"},
    [FEATURE_NO_FRAG_COLOR] = {{420, .es_version = 300}},
    [FEATURE_FRAG_DEPTH_LAYOUT] = {{420,
                                    EXTENSION(ARB_conservative_depth) | EXTENSION(AMD_conservative_depth)},
                                   "redeclaring gl_FragDepth"},
    [FEATURE_ANY_QUALIFIER_ORDER] = {PACK},
    [FEATURE_REPEATED_LAYOUTS] = {{420, EXTENSION(ARB_shading_language_420pack) |
                                            EXTENSION(ARB_enhanced_layouts)}},
    [FEATURE_INITIALISER_LISTS] = {PACK, "an initialiser list"},
    [FEATURE_RUN_TIME_CONSTS] = {PACK},
    [FEATURE_RETURN_CONVERSIONS] = {PACK},
    [FEATURE_SCALAR_SWIZZLES] = {PACK, "a swizzle of a scalar"},
    [FEATURE_VECTOR_LENGTHS] = {PACK, "the length() of a vector or a matrix"},
    [FEATURE_ARRAYS_OF_ARRAYS] = {{430, EXTENSION(ARB_arrays_of_arrays)}, "an array of arrays"},
    [FEATURE_DROPPING_RESTRICT] = {{420}},
    [FEATURE_NO_CONSTANT_SEQUENCES] = {{430, .es_version = 300}},
    [FEATURE_COUNTER_DEFAULTS] = {{NO_VERSION, EXTENSION(ARB_shader_atomic_counters)}},
    [FEATURE_LATE_LENGTHS] = {STORAGE_BLOCKS},
    [FEATURE_UNIFORM_LOCATIONS] = {{430, EXTENSION(ARB_explicit_uniform_location)},
                                   "a uniform's location or a subroutine's index"},
    [FEATURE_ENHANCED_LAYOUTS] = {ENHANCED_LAYOUTS, "a location, an offset or an alignment on a member"},
    [FEATURE_SWIZZLED_INTERPOLANTS] = {{440}, "interpolating a swizzle"},
};

static Availability type_availability(const Type *type, const char *spelling)
{
    static const Availability bases[TYPE_STRUCT] = {
        [TYPE_UINT] = {130},
        [TYPE_DOUBLE] = {400, EXTENSION(ARB_gpu_shader_fp64) | EXTENSION(ARB_vertex_attrib_64bit),
                         .es_version = NO_VERSION},
        [TYPE_IMAGE] = IMAGES,
        [TYPE_COUNTER] = COUNTERS,
    };
    if (bases[type->base].version)
        return bases[type->base];
    if (type->base != TYPE_SAMPLER)
        return (Availability){strchr(spelling, 'x') ? 120 : 110};

    Availability availability = builtin_sampler_availability(type->target);
    if (type->sampled != TYPE_FLOAT || (type->shadow && type->target == TARGET_CUBE))
        availability.version = MAX(availability.version, 130);
    if (type->sampled != TYPE_FLOAT)
        availability.extensions &= ~(EXTENSION(ARB_texture_rectangle) | EXTENSION(EXT_texture_array));
    return availability;
}

/* The meaning that a word has in some version, or a kind of TOKEN_NAME. */
static Keyword find_keyword(const char *text, size_t length, const Type **type)
{
    for (const Keyword *keyword = keywords; keyword < keywords + COUNT(keywords); keyword++)
        if (keyword->text[0] == text[0] && !strcmp(keyword->text, text))
            return *keyword;
    *type = type_named(text, length);
    return *type ? (Keyword){text, KEYWORD_TYPE, type_availability(*type, text)}
                 : (Keyword){text, TOKEN_NAME};
}

static bool is_reserved(const Dialect *dialect, const char *text, size_t length)
{
    enum { SHORTEST = 3 };
    for (size_t i = 0; length >= SHORTEST && i < COUNT(reserved); i++) {
        if (dialect->version < reserved[i].since || dialect->version > reserved[i].until)
            continue;
        for (const char *at = reserved[i].words; (at = strstr(at + 1, text));)
            if (at[-1] == ' ' && at[length] == ' ')
                return true;
    }
    return false;
}

void dialect_classify(const Dialect *dialect, Name *name, size_t length)
{
    Keyword keyword = find_keyword(name->text, length, &name->type);
    if (keyword.kind != TOKEN_NAME && dialect_has(dialect, keyword.availability))
        name->kind = keyword.kind;
    else
        name->kind = is_reserved(dialect, name->text, length) ? KEYWORD_RESERVED : TOKEN_NAME;
}

unsigned dialect_keyword_version(const Name *name)
{
    const Type *type;
    return find_keyword(name->text, strlen(name->text), &type).availability.version;
}

bool parser_has(const Parser *p, Feature feature)
{
    return dialect_has(p->dialect, features[feature].availability);
}

void parser_require_available(Parser *p, Availability availability, Location location, const char *subject)
{
    CHECK(p, dialect_has(p->dialect, availability), location,
          "%s needs #version %u, but this shader is version %u", subject, availability.version,
          p->dialect->es_version ? p->dialect->es_version : p->dialect->version);
    preprocessor_note_use(p->preprocessor, location, availability, subject);
}

void parser_require(Parser *p, Feature feature, Location location)
{
    parser_require_available(p, features[feature].availability, location, features[feature].description);
}
