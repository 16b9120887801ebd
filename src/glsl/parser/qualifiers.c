/* Reads the qualifiers before a type. What each may apply to is checked where it is used. */
#include "glsl/parser/parser.h"

typedef struct QualifierWord {
    int keyword;
    QualifierKind kind;
    int value;
} QualifierWord;

enum { PATCH = -1 };

static const QualifierWord qualifier_words[] = {
    {KEYWORD_IN, QUALIFIER_STORAGE, STORAGE_IN},
    {KEYWORD_OUT, QUALIFIER_STORAGE, STORAGE_OUT},
    {KEYWORD_INOUT, QUALIFIER_STORAGE, STORAGE_INOUT},
    {KEYWORD_UNIFORM, QUALIFIER_STORAGE, STORAGE_UNIFORM},
    {KEYWORD_BUFFER, QUALIFIER_STORAGE, STORAGE_BUFFER},
    {KEYWORD_SHARED, QUALIFIER_STORAGE, STORAGE_SHARED},
    {KEYWORD_ATTRIBUTE, QUALIFIER_STORAGE, STORAGE_ATTRIBUTE},
    {KEYWORD_VARYING, QUALIFIER_STORAGE, STORAGE_VARYING},
    {KEYWORD_CONST, QUALIFIER_CONST},
    {KEYWORD_LAYOUT, QUALIFIER_LAYOUT},
    {KEYWORD_PRECISE, QUALIFIER_PRECISE},
    {KEYWORD_INVARIANT, QUALIFIER_INVARIANT},
    {KEYWORD_SMOOTH, QUALIFIER_INTERPOLATION, INTERPOLATE_SMOOTH},
    {KEYWORD_FLAT, QUALIFIER_INTERPOLATION, INTERPOLATE_FLAT},
    {KEYWORD_NOPERSPECTIVE, QUALIFIER_INTERPOLATION, INTERPOLATE_NOPERSPECTIVE},
    {KEYWORD_CENTROID, QUALIFIER_AUXILIARY, INTERPOLATE_CENTROID},
    {KEYWORD_SAMPLE, QUALIFIER_AUXILIARY, INTERPOLATE_SAMPLE},
    {KEYWORD_PATCH, QUALIFIER_AUXILIARY, PATCH},
    {KEYWORD_COHERENT, QUALIFIER_MEMORY, MEMORY_COHERENT},
    {KEYWORD_VOLATILE, QUALIFIER_MEMORY, MEMORY_VOLATILE},
    {KEYWORD_RESTRICT, QUALIFIER_MEMORY, MEMORY_RESTRICT},
    {KEYWORD_READONLY, QUALIFIER_MEMORY, MEMORY_READ_ONLY},
    {KEYWORD_WRITEONLY, QUALIFIER_MEMORY, MEMORY_WRITE_ONLY},
    {KEYWORD_SUBROUTINE, QUALIFIER_SUBROUTINE},
    {KEYWORD_LOWP, QUALIFIER_PRECISION, PRECISION_LOW},
    {KEYWORD_MEDIUMP, QUALIFIER_PRECISION, PRECISION_MEDIUM},
    {KEYWORD_HIGHP, QUALIFIER_PRECISION, PRECISION_HIGH},
};

const char *storage_name(StorageClass storage)
{
    static const char *const names[] = {"",        "const",  "in",     "out",       "inout",
                                        "uniform", "buffer", "shared", "attribute", "varying"};
    return names[storage];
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

/* Before GLSL 4.20 the kinds come in their order, but a layout may be anywhere before the storage, and memory
 * qualifiers anywhere at all. */
static void check_order(Parser *p, const Qualifiers *qualifiers, QualifierKind kind)
{
    bool is_free = parser_has(p, FEATURE_ANY_QUALIFIER_ORDER);
    if (kind == QUALIFIER_MEMORY || (kind == QUALIFIER_LAYOUT && is_free))
        return;
    CHECK(p, !(qualifiers->kinds >> kind & 1), p->token.location,
          "'%s' follows another qualifier of its kind", p->name->text);
    CHECK(p, is_free || !(qualifiers->kinds >> (kind == QUALIFIER_LAYOUT ? QUALIFIER_AUXILIARY : kind)),
          p->token.location,
          "'%s' is out of order: before #version %s, write layout, precise, invariant, interpolation, "
          "centroid, storage, precision",
          p->name->text, p->dialect->is_es ? "310 es" : "420");
}

static void apply_qualifier(Parser *p, const QualifierWord *word, Qualifiers *qualifiers)
{
    if (word->kind == QUALIFIER_LAYOUT)
        parse_layout(p, qualifiers);
    else if (word->kind == QUALIFIER_SUBROUTINE)
        parse_subroutine_types(p, qualifiers);
    else if (word->kind == QUALIFIER_STORAGE)
        qualifiers->storage = (StorageClass)word->value;
    else if (word->kind == QUALIFIER_MEMORY)
        qualifiers->memory |= (uint8_t)word->value;
    else if (word->kind == QUALIFIER_PRECISION)
        qualifiers->precision = (Precision)word->value;
    else if (word->value == PATCH)
        qualifiers->is_patch = true;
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
    for (const QualifierWord *word; (word = qualifier_at(p));) {
        check_order(p, qualifiers, word->kind);
        qualifiers->kinds |= 1U << word->kind;
        qualifiers->names[word->kind] = p->name->text;
        parser_advance(p);
        apply_qualifier(p, word, qualifiers);
    }
    return qualifiers;
}

void check_qualifiers(Parser *p, const Qualifiers *qualifiers, unsigned allowed, const char *subject)
{
    unsigned others = qualifiers->kinds & ~allowed;
    if (others & QUALIFIER_BIT(LAYOUT))
        check_layouts(p, qualifiers, 0, subject);
    CHECK(p, !others, qualifiers->location, "%s cannot be '%s'", subject,
          qualifiers->names[__builtin_ctz(others)]);
}
