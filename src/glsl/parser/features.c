/* The features and the rules that only some versions of the language have. */
#include "glsl/parser/parser.h"

/* clang-format off */
#define PACK(...) {420, EXTENSION(ARB_shading_language_420pack), __VA_ARGS__}
#define ONLY_ES(...) {NO_VERSION, ES(__VA_ARGS__)}
#define ONLY_GLSL {110}
#define ES_BLOCKS ES(320, OES_OR_EXT(shader_io_blocks) | OES_OR_EXT(geometry_shader) | OES_OR_EXT(tessellation_shader))
#define ES_SEPARATE(version) ES(version, ES_EXTENSION(EXT_separate_shader_objects))

/* Those with no description only restrict, or change a rule, and are never required. */
static const struct {
    Availability availability;
    const char *description;
} features[] = {
    /* Declarations and qualifiers. */
    [FEATURE_ONE_NAME_SPACE] = {{120, ES(100)}},
    [FEATURE_SEPARATE_STRUCTS] = {{120, ES(100)}},
    [FEATURE_UNIFORM_INITIALISERS] = {{120}, "initialising a uniform"},
    [FEATURE_INITIALISER_LISTS] = {PACK(), "an initialiser list"},
    [FEATURE_RUN_TIME_CONSTS] = {PACK()},
    [FEATURE_RUN_TIME_GLOBALS] = {ONLY_GLSL},
    [FEATURE_IMPLICIT_SIZES] = {ONLY_GLSL, "an array with no size"},
    [FEATURE_ARRAY_TYPES] = {{120, ES(100)}, "an array's size after a type"},
    [FEATURE_ARRAYS_OF_ARRAYS] = {{430, EXTENSION(ARB_arrays_of_arrays), ES(310)}, "an array of arrays"},
    [FEATURE_PRECISIONS] = {ONLY_ES(100)},
    [FEATURE_PRECISE_TYPES] = {ONLY_GLSL},
    [FEATURE_ANY_QUALIFIER_ORDER] = {PACK(ES(310))},
    [FEATURE_REPEATED_LAYOUTS] = {{420, EXTENSION(ARB_shading_language_420pack) | EXTENSION(ARB_enhanced_layouts), ES(310)}},
    [FEATURE_LAYOUTS_IGNORE_CASE] = {ONLY_GLSL},
    [FEATURE_ENHANCED_LAYOUTS] = {ENHANCED_LAYOUTS, "an offset or an alignment on a member"},

    /* Expressions. */
    [FEATURE_ARRAY_VALUES] = {{120, ES(300)}, "using a whole array as a value"},
    [FEATURE_ARRAYS_IN_STRUCT_VALUES] = {{110, ES(300)}, "using a struct that holds an array as a value"},
    [FEATURE_CONVERSIONS] = {{120}},
    [FEATURE_UINT_CONVERSIONS] = {SHADER5()},
    [FEATURE_MATRIX_FROM_MATRIX] = {{120, ES(100)}, "constructing a matrix from a matrix"},
    [FEATURE_CONSTANT_BUILTINS] = {{120, ES(100)}},
    [FEATURE_NO_CONSTANT_SEQUENCES] = {{430, ES(300)}},
    [FEATURE_SEQUENCES_AS_SIZES] = {{NO_VERSION, ES_100_ONLY}},
    [FEATURE_INTEGER_OPERATORS] = {{130, ES(300)}, "a remainder, shift or bitwise operator"},
    [FEATURE_SCALAR_SWIZZLES] = {PACK(), "a swizzle of a scalar"},
    [FEATURE_VECTOR_LENGTHS] = {PACK(), "the length() of a vector or a matrix"},
    [FEATURE_LATE_LENGTHS] = {STORAGE_BLOCKS},
    [FEATURE_SWIZZLED_INTERPOLANTS] = {{440}, "interpolating a swizzle"},
    [FEATURE_MEMBER_INTERPOLANTS] = {ONLY_GLSL, "interpolating a selected member"},

    /* Indices that are not constant. */
    [FEATURE_CONSTANT_SAMPLER_INDICES] = {{130, ES(300)}},
    [FEATURE_DYNAMIC_INDICES] =
        {SHADER5(ES_SHADER5), "indexing an array of samplers or of uniform blocks by what is not constant"},
    [FEATURE_DYNAMIC_STORE_INDICES] = {ONLY_GLSL, "indexing an array of images or of buffer blocks by what is not constant"},
    [FEATURE_DYNAMIC_COLOUR_INDICES] = {{110, ES_100_ONLY}, "indexing an array of fragment outputs by what is not constant"},

    /* Functions. */
    [FEATURE_BEST_OVERLOADS] = {{400, EXTENSION(ARB_gpu_shader5) | EXTENSION(ARB_gpu_shader_fp64)}},
    [FEATURE_RETURN_CONVERSIONS] = {PACK()},
    [FEATURE_DROPPING_RESTRICT] = {{420, ES(310)}},
    [FEATURE_HIDING_BUILTINS] = {ONLY_GLSL},
    [FEATURE_OVERLOADING_BUILTINS] = {{110, ES_100_ONLY}, "overloading a built-in function"},
    [FEATURE_REPEATED_PROTOTYPES] = {{110, ES(300)}, "a second prototype of a function"},
    [FEATURE_ARRAY_RESULTS] = {{110, ES(300)}, "returning an array"},
    [FEATURE_WRITTEN_ARRAY_PARAMETERS] = {{120, ES(100)}, "an array as an 'out' or 'inout' parameter"},
    [FEATURE_UNNAMED_PARAMETERS] = {ONLY_ES(100)},
    [FEATURE_STRUCTS_IN_PROTOTYPES] = {ONLY_GLSL, "defining a struct in a function's prototype"},
    [FEATURE_BODY_SCOPES] = {{NO_VERSION, ES_100_ONLY}},

    /* Uniforms. */
    [FEATURE_UNIFORM_BLOCKS] = {{140, EXTENSION(ARB_uniform_buffer_object), ES(300)}, "a uniform block"},
    [FEATURE_INSTANCE_NAMES] = {{150, EXTENSION(ARB_shader_storage_buffer_object), ES(300)}, "a block's instance name"},
    [FEATURE_BLOCK_ARRAYS_OF_ARRAYS] = {ONLY_GLSL, "an array of arrays of blocks"},
    [FEATURE_UNIFORM_LOCATIONS] =
        {{430, EXTENSION(ARB_explicit_uniform_location), ES(310)}, "a uniform's location or a subroutine's index"},
    [FEATURE_COUNTER_DEFAULTS] = {{NO_VERSION, EXTENSION(ARB_shader_atomic_counters)}},
    [FEATURE_IMAGES_IN_STRUCTS] = {ONLY_GLSL, "an image in a struct"},
    [FEATURE_UNFORMATTED_IMAGES] = {ONLY_GLSL, "an image with no format"},
    [FEATURE_WIDE_READ_WRITE_IMAGES] =
        {ONLY_GLSL, "an image that is neither 'readonly' nor 'writeonly', in a format other than r32f, r32i or r32ui,"},

    /* Inputs and outputs. */
    [FEATURE_IN_OUT] = {{130, IN_OUT_EXTENSIONS, ES(300)}, "'in' or 'out' in place of 'attribute' or 'varying'"},
    [FEATURE_INTEGER_INTERFACE] = {{130, ES(300)}, "an integer input or output"},
    [FEATURE_FLAT_INTEGER_OUTPUTS] = {ONLY_ES(300, .last_version = 300)},
    [FEATURE_STRUCT_INTERFACE] = {{150, ES(300)}, "a struct as an input or output"},
    [FEATURE_NESTED_INTERFACE] = {ONLY_GLSL, "an input or output with arrays or structs inside each other"},
    [FEATURE_ATTRIBUTE_ARRAYS] = {{150}, "an array as a vertex input"},
    [FEATURE_DOUBLE_ATTRIBUTES] = {{410, EXTENSION(ARB_vertex_attrib_64bit)}, "a double as a vertex input"},
    [FEATURE_INTERFACE_BLOCKS] = {{150, ES_BLOCKS}, "an input or output block"},
    [FEATURE_LOCATIONS] = {{330, EXTENSION(ARB_explicit_attrib_location), ES_SEPARATE(300)}, "an explicit location"},
    [FEATURE_ATTRIBUTE_LOCATIONS] = {ONLY_ES(100)},
    [FEATURE_VARYING_LOCATIONS] = {{410, EXTENSION(ARB_separate_shader_objects), ES_SEPARATE(310)}, "a location between stages"},
    [FEATURE_MEMBER_LOCATIONS] = {{440, EXTENSION(ARB_enhanced_layouts), ES(310)}, "a location on a member"},
    [FEATURE_INTERPOLATED_PATCHES] = {ONLY_GLSL, "an interpolation qualifier with 'patch'"},
    [FEATURE_INVARIANT_INPUTS] = {{110, ES_100_ONLY}, "an invariant input"},
    [FEATURE_INVARIANT_FACING] = {ONLY_GLSL, "an invariant gl_FrontFacing"},
    [FEATURE_INVARIANT_FRAGMENT_OUTPUTS] = {{130, ES(100)}, "an invariant fragment output"},

    /* Built-in variables. */
    [FEATURE_NO_FRAG_COLOR] = {{420, ES(300)}},
    [FEATURE_COLOUR_INTERPOLATION] = {{130}, "redeclaring a built-in colour"},
    [FEATURE_FRAG_COORD_LAYOUT] = {{150, EXTENSION(ARB_fragment_coord_conventions)}, "redeclaring gl_FragCoord"},
    [FEATURE_FRAG_DEPTH_LAYOUT] = {{420, EXTENSION(ARB_conservative_depth) | EXTENSION(AMD_conservative_depth),
                                    ES(320, ES_EXTENSION(EXT_conservative_depth))}, "redeclaring gl_FragDepth"},
    [FEATURE_DEPTH_AFTER_EARLY_TESTS] = {ONLY_GLSL, "writing gl_FragDepth with early_fragment_tests"},
};
/* clang-format on */

bool parser_has(const Parser *p, Feature feature)
{
    return dialect_has(p->dialect, features[feature].availability);
}

void parser_require_available(Parser *p, Availability availability, Location location, const char *subject)
{
    CHECK(p, dialect_has(p->dialect, availability), location, "%s %s", subject,
          preprocessor_needs(p->preprocessor, availability));
    preprocessor_note_use(p->preprocessor, location, availability, subject);
}

void parser_require(Parser *p, Feature feature, Location location)
{
    parser_require_available(p, features[feature].availability, location, features[feature].description);
}
