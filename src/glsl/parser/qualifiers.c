/* Reads the qualifiers before a type. What each may apply to is checked where it is used. */
#include "glsl/parser/parser.h"

/* Qualifiers come in this order, with one of each at most. A layout may be anywhere before the storage. */
typedef enum Rank {
    RANK_LAYOUT,
    RANK_INVARIANT,
    RANK_INTERPOLATION,
    RANK_CENTROID,
    RANK_CONST,
    RANK_STORAGE,
    RANK_PRECISION,
} Rank;

typedef struct QualifierWord {
    int keyword;
    Rank rank;
    int value;
} QualifierWord;

static const QualifierWord qualifier_words[] = {
    {KEYWORD_LAYOUT, RANK_LAYOUT},
    {KEYWORD_INVARIANT, RANK_INVARIANT},
    {KEYWORD_SMOOTH, RANK_INTERPOLATION, INTERPOLATE_SMOOTH},
    {KEYWORD_FLAT, RANK_INTERPOLATION, INTERPOLATE_FLAT},
    {KEYWORD_NOPERSPECTIVE, RANK_INTERPOLATION, INTERPOLATE_NOPERSPECTIVE},
    {KEYWORD_CENTROID, RANK_CENTROID, INTERPOLATE_CENTROID},
    {KEYWORD_CONST, RANK_CONST},
    {KEYWORD_IN, RANK_STORAGE, STORAGE_IN},
    {KEYWORD_OUT, RANK_STORAGE, STORAGE_OUT},
    {KEYWORD_INOUT, RANK_STORAGE, STORAGE_INOUT},
    {KEYWORD_UNIFORM, RANK_STORAGE, STORAGE_UNIFORM},
    {KEYWORD_ATTRIBUTE, RANK_STORAGE, STORAGE_ATTRIBUTE},
    {KEYWORD_VARYING, RANK_STORAGE, STORAGE_VARYING},
    {KEYWORD_PRECISION_QUALIFIER, RANK_PRECISION},
};

enum { TAKES_NUMBER = -1 };

typedef struct LayoutWord {
    const char *text;
    LayoutKind kind;
    int value;
} LayoutWord;

static const LayoutWord layout_identifiers[] = {
    {"location", LAYOUT_LOCATION, TAKES_NUMBER},
    {"index", LAYOUT_INDEX, TAKES_NUMBER},
    {"shared", LAYOUT_PACKING, PACKING_SHARED},
    {"packed", LAYOUT_PACKING, PACKING_PACKED},
    {"std140", LAYOUT_PACKING, PACKING_STD140},
    {"row_major", LAYOUT_ROW_MAJOR, true},
    {"column_major", LAYOUT_ROW_MAJOR, false},
    {"origin_upper_left", LAYOUT_ORIGIN_UPPER_LEFT, true},
    {"pixel_center_integer", LAYOUT_PIXEL_CENTER_INTEGER, true},
    {"points", LAYOUT_TOPOLOGY, TOPOLOGY_POINTS},
    {"lines", LAYOUT_TOPOLOGY, TOPOLOGY_LINES},
    {"lines_adjacency", LAYOUT_TOPOLOGY, TOPOLOGY_LINES_ADJACENCY},
    {"triangles", LAYOUT_TOPOLOGY, TOPOLOGY_TRIANGLES},
    {"triangles_adjacency", LAYOUT_TOPOLOGY, TOPOLOGY_TRIANGLES_ADJACENCY},
    {"line_strip", LAYOUT_TOPOLOGY, TOPOLOGY_LINE_STRIP},
    {"triangle_strip", LAYOUT_TOPOLOGY, TOPOLOGY_TRIANGLE_STRIP},
    {"max_vertices", LAYOUT_MAX_VERTICES, TAKES_NUMBER},
};

/* A later one of these in a list overrides an earlier one. */
static const unsigned overriding_layouts = LAYOUT_BIT(PACKING) | LAYOUT_BIT(ROW_MAJOR);

const char *storage_name(StorageClass storage)
{
    static const char *const names[] = {"", "const", "in", "out", "inout", "uniform", "attribute", "varying"};
    return names[storage];
}

/* Layout qualifiers ignore case. strcasecmp would depend on the locale. */
static bool matches_lower_case(const char *text, const char *lower)
{
    for (; *text; text++, lower++)
        if ((*text >= 'A' && *text <= 'Z' ? *text - 'A' + 'a' : *text) != *lower)
            return false;
    return !*lower;
}

static const LayoutWord *parse_layout_word(Parser *p)
{
    if (!p->name)
        parser_unexpected(p, "a layout qualifier");
    for (const LayoutWord *word = layout_identifiers; word < layout_identifiers + COUNT(layout_identifiers);
         word++) {
        if (matches_lower_case(p->name->text, word->text)) {
            parser_advance(p);
            return word;
        }
    }
    FAIL(p, p->token.location, "'%s' is not a layout qualifier of #version %u", p->name->text,
         p->dialect->version);
}

static int parse_layout_number(Parser *p, const LayoutWord *word)
{
    parser_expect(p, '=');
    if (p->kind != TOKEN_INT && p->kind != TOKEN_UINT)
        parser_unexpected(p, "an integer literal");
    uint32_t value = p->token.value;
    CHECK(p, value <= INT32_MAX, p->token.location, "%s %u is too large", word->text, value);
    parser_advance(p);
    return (int)value;
}

static void parse_layout(Parser *p, Qualifiers *qualifiers)
{
    parser_expect(p, '(');
    do {
        Location location = p->token.location;
        const LayoutWord *word = parse_layout_word(p);
        int value = word->value == TAKES_NUMBER ? parse_layout_number(p, word) : word->value;
        unsigned bit = 1U << word->kind;
        CHECK(p, !(qualifiers->layouts & bit & ~overriding_layouts), location,
              "'%s' cannot follow '%s' in one layout", word->text, qualifiers->layout_names[word->kind]);
        qualifiers->layouts |= bit;
        qualifiers->layout[word->kind] = value;
        qualifiers->layout_names[word->kind] = word->text;
    } while (parser_accept(p, ','));
    parser_expect(p, ')');
}

static const QualifierWord *qualifier_at(const Parser *p)
{
    for (size_t i = 0; p->kind > KEYWORD_TYPE && i < COUNT(qualifier_words); i++)
        if (qualifier_words[i].keyword == p->kind)
            return &qualifier_words[i];
    return NULL;
}

bool parser_at_qualifier(const Parser *p)
{
    return qualifier_at(p);
}

static void apply_qualifier(Parser *p, const QualifierWord *word, Qualifiers *qualifiers)
{
    if (word->rank == RANK_LAYOUT)
        parse_layout(p, qualifiers);
    else if (word->rank == RANK_STORAGE)
        qualifiers->storage = (StorageClass)word->value;
    else
        qualifiers->interpolation |= (uint8_t)word->value;
}

const Qualifiers *parse_qualifiers(Parser *p)
{
    static const Qualifiers none;
    if (!parser_at_qualifier(p))
        return &none;

    Qualifiers *qualifiers = ARENA_NEW(p->scratch, Qualifiers);
    qualifiers->location = p->token.location;
    unsigned seen = 0;
    for (const QualifierWord *word; (word = qualifier_at(p));) {
        CHECK(p, !(seen >> word->rank & 1), p->token.location, "'%s' follows another qualifier of its kind",
              p->name->text);
        CHECK(p, !(seen >> (word->rank == RANK_LAYOUT ? RANK_CENTROID : word->rank)), p->token.location,
              "'%s' is out of order: write layout, invariant, interpolation, centroid, storage, precision",
              p->name->text);
        seen |= 1U << word->rank;
        parser_advance(p);
        apply_qualifier(p, word, qualifiers);
    }
    qualifiers->any = true;
    qualifiers->is_const = seen >> RANK_CONST & 1;
    qualifiers->invariant = seen >> RANK_INVARIANT & 1;
    qualifiers->has_interpolation = seen >> RANK_INTERPOLATION & 1;
    qualifiers->has_precision = seen >> RANK_PRECISION & 1;
    return qualifiers;
}

int qualifiers_layout(const Qualifiers *qualifiers, LayoutKind kind, int otherwise)
{
    return qualifiers->layouts >> kind & 1 ? qualifiers->layout[kind] : otherwise;
}

void check_layouts(Parser *p, const Qualifiers *qualifiers, unsigned allowed, const char *subject)
{
    unsigned others = qualifiers->layouts & ~allowed;
    CHECK(p, !others, qualifiers->location, "the layout qualifier '%s' does not apply to %s",
          qualifiers->layout_names[__builtin_ctz(others)], subject);
}

void check_precision(Parser *p, const Qualifiers *qualifiers, const Type *type)
{
    BaseType base = type_without_array(type)->base;
    CHECK(p, !qualifiers->has_precision || (base >= TYPE_INT && base <= TYPE_SAMPLER), qualifiers->location,
          "a precision qualifier does not apply to %s", parser_spell(p, type));
}

void check_plain(Parser *p, const Qualifiers *qualifiers, bool allows_storage, const char *subject)
{
    Location location = qualifiers->location;
    check_layouts(p, qualifiers, 0, subject);
    CHECK(p, !qualifiers->invariant, location, "%s cannot be invariant", subject);
    CHECK(p, !qualifiers->has_interpolation && !qualifiers->interpolation, location,
          "%s cannot have an interpolation qualifier", subject);
    CHECK(p, allows_storage || (!qualifiers->storage && !qualifiers->is_const), location, "%s cannot be '%s'",
          subject, storage_name(qualifiers->storage ? qualifiers->storage : STORAGE_CONST));
}
