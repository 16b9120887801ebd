/* The words that each version of the language has: its keywords, its types and its reserved words. */
#include "glsl/parser/parser.h"

/* clang-format off */
#define LAYOUT_EXTENSIONS (IN_OUT_EXTENSIONS | EXTENSION(ARB_uniform_buffer_object) | \
                           EXTENSION(ARB_conservative_depth) | EXTENSION(AMD_conservative_depth) | \
                           EXTENSION(ARB_shader_image_load_store) | EXTENSION(ARB_shader_atomic_counters) | \
                           EXTENSION(ARB_shader_storage_buffer_object) | EXTENSION(ARB_shading_language_420pack) | \
                           EXTENSION(ARB_explicit_uniform_location) | EXTENSION(ARB_compute_shader) | \
                           EXTENSION(ARB_tessellation_shader) | EXTENSION(KHR_blend_equation_advanced))
#define ES_LAYOUT_EXTENSIONS (ES_EXTENSION(EXT_separate_shader_objects) | ES_EXTENSION(KHR_blend_equation_advanced))
#define MEMORY {420, EXTENSION(ARB_shader_image_load_store) | EXTENSION(ARB_shader_storage_buffer_object), ES(310)}
#define PRECISIONS {130, ES(100)}
/* clang-format on */

typedef struct Keyword {
    const char *text;
    int kind;
    Availability availability;
} Keyword;

static const Keyword keywords[] = {
    {"attribute", KEYWORD_ATTRIBUTE, {ES_100_ONLY}},
    {"break", KEYWORD_BREAK},
    {"buffer", KEYWORD_BUFFER, STORAGE_BLOCKS},
    {"case", KEYWORD_CASE, {130, ES(300)}},
    {"centroid", KEYWORD_CENTROID, {120, ES(300)}},
    {"coherent", KEYWORD_COHERENT, MEMORY},
    {"const", KEYWORD_CONST},
    {"continue", KEYWORD_CONTINUE},
    {"default", KEYWORD_DEFAULT, {130, ES(300)}},
    {"discard", KEYWORD_DISCARD},
    {"do", KEYWORD_DO},
    {"else", KEYWORD_ELSE},
    {"false", KEYWORD_FALSE},
    {"flat", KEYWORD_FLAT, {130, ES(300)}},
    {"for", KEYWORD_FOR},
    {"highp", KEYWORD_HIGHP, PRECISIONS},
    {"if", KEYWORD_IF},
    {"in", KEYWORD_IN},
    {"inout", KEYWORD_INOUT},
    {"invariant", KEYWORD_INVARIANT, {120, ES(100)}},
    {"layout", KEYWORD_LAYOUT, {140, LAYOUT_EXTENSIONS, ES(300, ES_LAYOUT_EXTENSIONS)}},
    {"lowp", KEYWORD_LOWP, PRECISIONS},
    {"mediump", KEYWORD_MEDIUMP, PRECISIONS},
    {"noperspective", KEYWORD_NOPERSPECTIVE, {130, ES_WITH(NV_shader_noperspective_interpolation)}},
    {"out", KEYWORD_OUT},
    {"patch", KEYWORD_PATCH, TESSELLATION},
    {"precise",
     KEYWORD_PRECISE,
     {400, EXTENSION(ARB_gpu_shader5), ES(320, OES_OR_EXT(gpu_shader5) | OES_OR_EXT(tessellation_shader))}},
    {"precision", KEYWORD_PRECISION, PRECISIONS},
    {"readonly", KEYWORD_READONLY, MEMORY},
    {"restrict", KEYWORD_RESTRICT, MEMORY},
    {"return", KEYWORD_RETURN},
    {"sample", KEYWORD_SAMPLE, {400, EXTENSION(ARB_gpu_shader5), ES_SAMPLE_INTERPOLATION}},
    {"shared", KEYWORD_SHARED, COMPUTING},
    {"smooth", KEYWORD_SMOOTH, {130, ES(300)}},
    {"struct", KEYWORD_STRUCT},
    {"subroutine", KEYWORD_SUBROUTINE, {400, EXTENSION(ARB_shader_subroutine)}},
    {"switch", KEYWORD_SWITCH, {130, ES(300)}},
    {"true", KEYWORD_TRUE},
    {"uniform", KEYWORD_UNIFORM},
    {"varying", KEYWORD_VARYING, {ES_100_ONLY}},
    {"volatile", KEYWORD_VOLATILE, MEMORY},
    {"while", KEYWORD_WHILE},
    {"writeonly", KEYWORD_WRITEONLY, MEMORY},
};

/* Words that are reserved in a range of versions, unless they are keywords. Each has a space on both sides.
 */
typedef struct Reservation {
    unsigned since, until;
    const char *words;
} Reservation;

static const Reservation reserved[] = {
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
    {0},
};

static const Reservation reserved_in_es[] = {
    {100, NO_VERSION,
     " asm class union enum typedef template this goto inline noinline volatile public static extern external"
     " interface long short double half fixed unsigned superp input output hvec2 hvec3 hvec4 dvec2 dvec3 "
     "dvec4"
     " fvec2 fvec3 fvec4 sampler1D sampler1DShadow sampler2DRect sampler3DRect sampler2DRectShadow"
     " sizeof cast namespace using "},
    {100, 100, " packed switch default flat sampler3D sampler2DShadow "},
    {300, NO_VERSION,
     " attribute varying coherent restrict readonly writeonly resource atomic_uint noperspective patch sample"
     " subroutine common partition active filter image1D image2D image3D imageCube iimage1D iimage2D iimage3D"
     " iimageCube uimage1D uimage2D uimage3D uimageCube image1DArray image2DArray iimage1DArray iimage2DArray"
     " uimage1DArray uimage2DArray imageBuffer iimageBuffer uimageBuffer sampler1DArray sampler1DArrayShadow"
     " isampler1D isampler1DArray usampler1D usampler1DArray isampler2DRect usampler2DRect samplerBuffer"
     " isamplerBuffer usamplerBuffer sampler2DMS isampler2DMS usampler2DMS sampler2DMSArray isampler2DMSArray"
     " usampler2DMSArray "},
    {310, NO_VERSION,
     " precise dmat2 dmat3 dmat4 dmat2x2 dmat2x3 dmat2x4 dmat3x2 dmat3x3 dmat3x4 dmat4x2 dmat4x3 dmat4x4"
     " samplerCubeArray samplerCubeArrayShadow isamplerCubeArray usamplerCubeArray "},
    {320, NO_VERSION,
     " image2DRect iimage2DRect uimage2DRect image2DMS iimage2DMS uimage2DMS image2DMSArray iimage2DMSArray"
     " uimage2DMSArray "},
    {0},
};

static Availability sampler_availability(const Type *type)
{
    Availability availability = builtin_sampler_availability(type->target);
    bool is_late = type->sampled != TYPE_FLOAT || (type->shadow && type->target == TARGET_CUBE);
    if (is_late || type->shadow)
        availability.es.version = MAX(dialect_first_version(&(Dialect){.is_es = true}, availability), 300);
    if (is_late) {
        availability.version = MAX(availability.version, 130);
        availability.es.extensions &= ~ES_EXTENSION(OES_texture_3D);
    }
    if (type->shadow && type->target == TARGET_2D)
        availability.es.extensions = ES_EXTENSION(EXT_shadow_samplers);
    if (type->sampled != TYPE_FLOAT)
        availability.extensions &= ~(EXTENSION(ARB_texture_rectangle) | EXTENSION(EXT_texture_array));
    return availability;
}

static Availability type_availability(const Type *type, const char *spelling)
{
    switch (type->base) {
    case TYPE_UINT:
        return (Availability){130, ES(300)};
    case TYPE_DOUBLE:
        return (Availability){400, EXTENSION(ARB_gpu_shader_fp64) | EXTENSION(ARB_vertex_attrib_64bit)};
    case TYPE_COUNTER:
        return (Availability)COUNTERS;
    case TYPE_IMAGE:
        return builtin_image_availability(type->target);
    case TYPE_SAMPLER:
        return sampler_availability(type);
    default:
        return strchr(spelling, 'x') ? (Availability){120, ES(300)} : (Availability){0};
    }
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
    for (const Reservation *row = dialect->is_es ? reserved_in_es : reserved;
         length >= SHORTEST && row->words; row++) {
        if (dialect->version < row->since || dialect->version > row->until)
            continue;
        for (const char *at = row->words; (at = strstr(at + 1, text));)
            if (at[-1] == ' ' && at[length] == ' ')
                return true;
    }
    return false;
}

void keyword_classify(const Dialect *dialect, Name *name, size_t length)
{
    Keyword keyword = find_keyword(name->text, length, &name->type);
    if (keyword.kind != TOKEN_NAME && dialect_has(dialect, keyword.availability))
        name->kind = keyword.kind;
    else
        name->kind = is_reserved(dialect, name->text, length) ? KEYWORD_RESERVED : TOKEN_NAME;
}

Availability keyword_availability(const Name *name)
{
    const Type *type;
    return find_keyword(name->text, strlen(name->text), &type).availability;
}
