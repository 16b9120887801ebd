/* Reads the list inside layout(...). What each identifier may apply to is checked where it is used. */
#include "glsl/parser/parser.h"

enum { TAKES_NUMBER = -1 };

typedef struct LayoutWord {
    const char *text;
    LayoutKind kind;
    int value;
    Availability availability;
} LayoutWord;

/* clang-format off */
#define BINDINGS {420, EXTENSION(ARB_shading_language_420pack) | EXTENSION(ARB_shader_atomic_counters) | \
                       EXTENSION(ARB_shader_storage_buffer_object), ES(310)}
#define OFFSETS {420, EXTENSION(ARB_shader_atomic_counters) | EXTENSION(ARB_enhanced_layouts), ES(310)}
#define DEPTHS {420, EXTENSION(ARB_conservative_depth) | EXTENSION(AMD_conservative_depth), ES_WITH(EXT_conservative_depth)}
#define FORMAT(name, BASE, es_version) {name, LAYOUT_FORMAT, TYPE_##BASE, IMAGES(ES(es_version, ES_EXTENSION(NV_image_formats)))}
/* With the versions of GLSL ES that have the formats of four channels and of one. */
#define FORMATS(suffix, BASE, es_rgba, es_r) \
    FORMAT("rgba" suffix, BASE, es_rgba), FORMAT("rg" suffix, BASE, NO_VERSION), FORMAT("r" suffix, BASE, es_r)
#define BLEND(name, equations) \
    {"blend_support_" name, LAYOUT_BLEND_SUPPORT, equations, \
     {NO_VERSION, EXTENSION(KHR_blend_equation_advanced), ES(320, ES_EXTENSION(KHR_blend_equation_advanced))}}
/* clang-format on */

static const LayoutWord identifiers[] = {
    {"location", LAYOUT_LOCATION, TAKES_NUMBER},
    {"index", LAYOUT_INDEX, TAKES_NUMBER, {ES_WITH(EXT_blend_func_extended)}},
    {"component", LAYOUT_COMPONENT, TAKES_NUMBER, ENHANCED_LAYOUTS},
    {"binding", LAYOUT_BINDING, TAKES_NUMBER, BINDINGS},
    {"offset", LAYOUT_OFFSET, TAKES_NUMBER, OFFSETS},
    {"align", LAYOUT_ALIGN, TAKES_NUMBER, ENHANCED_LAYOUTS},
    {"shared", LAYOUT_PACKING, PACKING_SHARED},
    {"packed", LAYOUT_PACKING, PACKING_PACKED},
    {"std140", LAYOUT_PACKING, PACKING_STD140},
    {"std430", LAYOUT_PACKING, PACKING_STD430, STORAGE_BLOCKS},
    {"row_major", LAYOUT_ROW_MAJOR, true},
    {"column_major", LAYOUT_ROW_MAJOR, false},
    {"xfb_buffer", LAYOUT_XFB_BUFFER, TAKES_NUMBER, ENHANCED_LAYOUTS},
    {"xfb_offset", LAYOUT_XFB_OFFSET, TAKES_NUMBER, ENHANCED_LAYOUTS},
    {"xfb_stride", LAYOUT_XFB_STRIDE, TAKES_NUMBER, ENHANCED_LAYOUTS},

    {"vertices", LAYOUT_VERTICES, TAKES_NUMBER},
    {"quads", LAYOUT_TOPOLOGY, TOPOLOGY_QUADS},
    {"isolines", LAYOUT_TOPOLOGY, TOPOLOGY_ISOLINES},
    {"equal_spacing", LAYOUT_SPACING, SPACING_EQUAL},
    {"fractional_even_spacing", LAYOUT_SPACING, SPACING_FRACTIONAL_EVEN},
    {"fractional_odd_spacing", LAYOUT_SPACING, SPACING_FRACTIONAL_ODD},
    {"cw", LAYOUT_CLOCKWISE, true},
    {"ccw", LAYOUT_CLOCKWISE, false},
    {"point_mode", LAYOUT_POINT_MODE, true},

    {"points", LAYOUT_TOPOLOGY, TOPOLOGY_POINTS},
    {"lines", LAYOUT_TOPOLOGY, TOPOLOGY_LINES},
    {"lines_adjacency", LAYOUT_TOPOLOGY, TOPOLOGY_LINES_ADJACENCY},
    {"triangles", LAYOUT_TOPOLOGY, TOPOLOGY_TRIANGLES},
    {"triangles_adjacency", LAYOUT_TOPOLOGY, TOPOLOGY_TRIANGLES_ADJACENCY},
    {"line_strip", LAYOUT_TOPOLOGY, TOPOLOGY_LINE_STRIP},
    {"triangle_strip", LAYOUT_TOPOLOGY, TOPOLOGY_TRIANGLE_STRIP},
    {"max_vertices", LAYOUT_MAX_VERTICES, TAKES_NUMBER},
    {"invocations", LAYOUT_INVOCATIONS, TAKES_NUMBER, SHADER5(ES_GEOMETRY)},
    {"stream", LAYOUT_STREAM, TAKES_NUMBER, SHADER5()},

    {"origin_upper_left", LAYOUT_ORIGIN_UPPER_LEFT, true},
    {"pixel_center_integer", LAYOUT_PIXEL_CENTER_INTEGER, true},
    {"early_fragment_tests", LAYOUT_EARLY_TESTS, true, IMAGES(ES(310))},
    {"depth_any", LAYOUT_DEPTH, 1, DEPTHS},
    {"depth_greater", LAYOUT_DEPTH, 2, DEPTHS},
    {"depth_less", LAYOUT_DEPTH, 3, DEPTHS},
    {"depth_unchanged", LAYOUT_DEPTH, 4, DEPTHS},

    {"local_size_x", LAYOUT_LOCAL_SIZE_X, TAKES_NUMBER},
    {"local_size_y", LAYOUT_LOCAL_SIZE_Y, TAKES_NUMBER},
    {"local_size_z", LAYOUT_LOCAL_SIZE_Z, TAKES_NUMBER},

    /* clang-format off */
    FORMATS("32f", FLOAT, 310, 310), FORMATS("16f", FLOAT, 310, NO_VERSION),
    FORMATS("16", FLOAT, NO_VERSION, NO_VERSION), FORMATS("16_snorm", FLOAT, NO_VERSION, NO_VERSION),
    FORMATS("8", FLOAT, 310, NO_VERSION), FORMATS("8_snorm", FLOAT, 310, NO_VERSION),
    FORMAT("r11f_g11f_b10f", FLOAT, NO_VERSION), FORMAT("rgb10_a2", FLOAT, NO_VERSION),
    FORMATS("32i", INT, 310, 310), FORMATS("16i", INT, 310, NO_VERSION), FORMATS("8i", INT, 310, NO_VERSION),
    FORMATS("32ui", UINT, 310, 310), FORMATS("16ui", UINT, 310, NO_VERSION), FORMATS("8ui", UINT, 310, NO_VERSION),
    FORMAT("rgb10_a2ui", UINT, NO_VERSION),

    BLEND("multiply", 1 << 0), BLEND("screen", 1 << 1), BLEND("overlay", 1 << 2), BLEND("darken", 1 << 3),
    BLEND("lighten", 1 << 4), BLEND("colordodge", 1 << 5), BLEND("colorburn", 1 << 6), BLEND("hardlight", 1 << 7),
    BLEND("softlight", 1 << 8), BLEND("difference", 1 << 9), BLEND("exclusion", 1 << 10), BLEND("hsl_hue", 1 << 11),
    BLEND("hsl_saturation", 1 << 12), BLEND("hsl_color", 1 << 13), BLEND("hsl_luminosity", 1 << 14),
    BLEND("all_equations", (1 << 15) - 1),
    /* clang-format on */
};

/* A later one of these overrides an earlier one, or adds to it, in every version. */
static const unsigned overriding_layouts =
    LAYOUT_BIT(PACKING) | LAYOUT_BIT(ROW_MAJOR) | LAYOUT_BIT(BLEND_SUPPORT);
/* And these never contradict an earlier one. */
static const unsigned exclusive_layouts = LAYOUT_BIT(TOPOLOGY) | LAYOUT_BIT(SPACING) | LAYOUT_BIT(CLOCKWISE);

/* strcasecmp would depend on the locale. */
static bool matches_lower_case(const char *text, const char *lower)
{
    for (; *text; text++, lower++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower)
            return false;
    return !*lower;
}

static const LayoutWord *parse_identifier(Parser *p)
{
    if (!p->name)
        parser_unexpected(p, "a layout qualifier");
    bool ignores_case = parser_has(p, FEATURE_LAYOUTS_IGNORE_CASE);
    for (const LayoutWord *word = identifiers; word < identifiers + COUNT(identifiers); word++) {
        if (ignores_case ? matches_lower_case(p->name->text, word->text)
                         : !strcmp(p->name->text, word->text)) {
            parser_require_available(p, word->availability, p->token.location, word->text);
            parser_advance(p);
            return word;
        }
    }
    FAIL(p, p->token.location, "'%s' is not a layout qualifier", p->name->text);
}

static int parse_number(Parser *p, const LayoutWord *word)
{
    parser_expect(p, '=');
    Location location = p->token.location;
    int64_t value = p->token.value;
    if (parser_has(p, FEATURE_ENHANCED_LAYOUTS))
        value = parse_integer(p, word->text);
    else if (!parser_accept(p, TOKEN_INT) && !parser_accept(p, TOKEN_UINT))
        parser_unexpected(p, "an integer literal");
    CHECK(p, value >= 0 && value <= INT32_MAX, location, "%s cannot be %lld", word->text, (long long)value);
    return (int)value;
}

static bool may_repeat(const Parser *p, const Qualifiers *qualifiers, LayoutKind kind, int value)
{
    bool is_counters = kind == LAYOUT_BINDING || kind == LAYOUT_OFFSET;
    if (overriding_layouts >> kind & 1 || (is_counters && parser_has(p, FEATURE_COUNTER_DEFAULTS)))
        return true;
    if ((exclusive_layouts >> kind & 1 && qualifiers->layout[kind] != value) ||
        (kind == LAYOUT_FORMAT && p->dialect->is_es))
        return false;
    return parser_has(p, FEATURE_REPEATED_LAYOUTS) || p->dialect->stage == STAGE_EVALUATION;
}

void parse_layout(Parser *p, Qualifiers *qualifiers)
{
    parser_expect(p, '(');
    do {
        Location location = p->token.location;
        const LayoutWord *word = parse_identifier(p);
        int value = word->value == TAKES_NUMBER ? parse_number(p, word) : word->value;
        CHECK(p, !qualifiers_have(qualifiers, word->kind) || may_repeat(p, qualifiers, word->kind, value),
              location, "'%s' cannot follow '%s' in one declaration", word->text,
              qualifiers->layout_names[word->kind]);
        qualifiers->layouts |= 1U << word->kind;
        qualifiers->layout[word->kind] = value;
        qualifiers->layout_names[word->kind] = word->text;
        if (word->kind == LAYOUT_BLEND_SUPPORT)
            qualifiers->blend_support |= (uint16_t)value;
        if (word->kind == LAYOUT_FORMAT)
            qualifiers->image_format = (uint32_t)(word - identifiers);
    } while (parser_accept(p, ','));
    parser_expect(p, ')');
}

int qualifiers_layout(const Qualifiers *qualifiers, LayoutKind kind, int otherwise)
{
    return qualifiers_have(qualifiers, kind) ? qualifiers->layout[kind] : otherwise;
}

void check_layouts(Parser *p, const Qualifiers *qualifiers, unsigned allowed, const char *subject)
{
    unsigned others = qualifiers->layouts & ~allowed;
    CHECK(p, !others, qualifiers->location, "the layout qualifier '%s' does not apply to %s",
          qualifiers->layout_names[__builtin_ctz(others)], subject);
}
