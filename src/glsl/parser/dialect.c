/* What each version of the language has: its keywords, reserved words, types and features. */
#include "glsl/parser/parser.h"

#define LAYOUT_EXTENSIONS \
    (EXTENSION(ARB_explicit_attrib_location) | EXTENSION(ARB_fragment_coord_conventions))

typedef struct Keyword {
    const char *text;
    int kind;
    Availability availability;
} Keyword;

static const Keyword keywords[] = {
    {"attribute", KEYWORD_ATTRIBUTE},
    {"break", KEYWORD_BREAK},
    {"case", KEYWORD_CASE, {130}},
    {"centroid", KEYWORD_CENTROID, {120}},
    {"const", KEYWORD_CONST},
    {"continue", KEYWORD_CONTINUE},
    {"default", KEYWORD_DEFAULT, {130}},
    {"discard", KEYWORD_DISCARD},
    {"do", KEYWORD_DO},
    {"else", KEYWORD_ELSE},
    {"false", KEYWORD_FALSE},
    {"flat", KEYWORD_FLAT, {130}},
    {"for", KEYWORD_FOR},
    {"highp", KEYWORD_PRECISION_QUALIFIER, {130}},
    {"if", KEYWORD_IF},
    {"in", KEYWORD_IN},
    {"inout", KEYWORD_INOUT},
    {"invariant", KEYWORD_INVARIANT, {120}},
    {"layout", KEYWORD_LAYOUT, {140, LAYOUT_EXTENSIONS | EXTENSION(ARB_uniform_buffer_object)}},
    {"lowp", KEYWORD_PRECISION_QUALIFIER, {130}},
    {"mediump", KEYWORD_PRECISION_QUALIFIER, {130}},
    {"noperspective", KEYWORD_NOPERSPECTIVE, {130}},
    {"out", KEYWORD_OUT},
    {"precision", KEYWORD_PRECISION, {130}},
    {"return", KEYWORD_RETURN},
    {"smooth", KEYWORD_SMOOTH, {130}},
    {"struct", KEYWORD_STRUCT},
    {"switch", KEYWORD_SWITCH, {130}},
    {"true", KEYWORD_TRUE},
    {"uniform", KEYWORD_UNIFORM},
    {"varying", KEYWORD_VARYING},
    {"while", KEYWORD_WHILE},
};

/* Words that are reserved from a version on, until they become keywords. Each has a space on both sides. */
static const struct {
    unsigned version;
    const char *words;
} reserved[] = {
    {110, " asm class union enum typedef template this packed goto switch default inline noinline volatile"
          " public static extern external interface long short double half fixed unsigned input output"
          " hvec2 hvec3 hvec4 dvec2 dvec3 dvec4 fvec2 fvec3 fvec4 sampler2DRect sampler3DRect"
          " sampler2DRectShadow sizeof cast namespace using "},
    {120, " lowp mediump highp precision "},
    {130, " common partition active superp samplerBuffer filter row_major"
          " image1D image2D image3D imageCube iimage1D iimage2D iimage3D iimageCube"
          " uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray iimage1DArray iimage2DArray"
          " uimage1DArray uimage2DArray image1DShadow image2DShadow image1DArrayShadow image2DArrayShadow"
          " imageBuffer iimageBuffer uimageBuffer "},
};

/* Those with no description only restrict, or change a rule, and are never required. */
static const struct {
    Availability availability;
    const char *description;
} features[] = {
    [FEATURE_ARRAY_VALUES] = {{120}, "using a whole array as a value"},
    [FEATURE_CONVERSIONS] = {{120}},
    [FEATURE_MATRIX_FROM_MATRIX] = {{120}, "constructing a matrix from a matrix"},
    [FEATURE_UNIFORM_INITIALISERS] = {{120}, "initialising a uniform"},
    [FEATURE_CONSTANT_BUILTINS] = {{120}},
    [FEATURE_ONE_NAME_SPACE] = {{120}},
    [FEATURE_SEPARATE_STRUCTS] = {{120}},
    [FEATURE_INTEGER_OPERATORS] = {{130}, "a remainder, shift or bitwise operator"},
    [FEATURE_INTEGER_INTERFACE] = {{130}, "an integer input or output"},
    [FEATURE_IN_OUT] = {{130, LAYOUT_EXTENSIONS}, "'in' or 'out' in place of 'attribute' or 'varying'"},
    [FEATURE_CONSTANT_SAMPLER_INDICES] = {{130}},
    [FEATURE_INVARIANT_FRAGMENT_OUTPUTS] = {{130}, "an invariant fragment output"},
    [FEATURE_UNIFORM_BLOCKS] = {{140, EXTENSION(ARB_uniform_buffer_object)}, "a uniform block"},
    [FEATURE_INTERFACE_BLOCKS] = {{150}, "an input or output block"},
    [FEATURE_INSTANCE_NAMES] = {{150}, "a block's instance name"},
    [FEATURE_STRUCT_INTERFACE] = {{150}, "a struct as an input or output"},
    [FEATURE_ATTRIBUTE_ARRAYS] = {{150}, "an array as a vertex input"},
    [FEATURE_FRAG_COORD_LAYOUT] = {{150, EXTENSION(ARB_fragment_coord_conventions)},
                                   "redeclaring gl_FragCoord"},
    [FEATURE_COLOUR_INTERPOLATION] = {{130}, "redeclaring a built-in colour"},
    [FEATURE_LOCATIONS] = {{330, EXTENSION(ARB_explicit_attrib_location)}, "an explicit location"},
};

static Availability type_availability(const Type *type, const char *spelling)
{
    if (type->base == TYPE_UINT)
        return (Availability){130};
    if (type->base != TYPE_SAMPLER)
        return (Availability){strchr(spelling, 'x') ? 120 : 110};

    Availability availability = builtin_sampler_availability(type->target);
    if (type->sampled != TYPE_FLOAT || (type->shadow && type->target == TARGET_CUBE))
        availability.version = MAX(availability.version, 130);
    if (type->sampled != TYPE_FLOAT && type->target < TARGET_2D_MULTISAMPLE)
        availability.extensions = 0;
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
    for (size_t i = 0; length >= SHORTEST && i < COUNT(reserved) && dialect->version >= reserved[i].version;
         i++)
        for (const char *at = reserved[i].words; (at = strstr(at + 1, text));)
            if (at[-1] == ' ' && at[length] == ' ')
                return true;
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

void parser_require(Parser *p, Feature feature, Location location)
{
    CHECK(p, parser_has(p, feature), location, "%s needs #version %u, but this shader is version %u",
          features[feature].description, features[feature].availability.version, p->dialect->version);
}
