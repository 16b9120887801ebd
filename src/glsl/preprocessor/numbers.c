/* The values of integer and floating-point literals. */
#include "glsl/preprocessor/state.h"

#include <fenv.h>
#include <locale.h>
#include <stdlib.h>

enum { NOT_A_DIGIT = 16 };

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    char lower = (char)(c | 0x20);
    return lower >= 'a' && lower <= 'f' ? (unsigned)(lower - 'a' + 10) : NOT_A_DIGIT;
}

static bool ends_with_letter(Lexeme lexeme, char lower)
{
    return (lexeme.text[lexeme.length - 1] | 0x20) == lower;
}

static bool is_hexadecimal(Lexeme lexeme)
{
    return lexeme.length > 1 && lexeme.text[0] == '0' && (lexeme.text[1] | 0x20) == 'x';
}

bool number_integer(Preprocessor *pp, Lexeme lexeme, Operand *value)
{
    if (lexeme.kind != LEXEME_NUMBER)
        return false;
    *value = (Operand){.is_unsigned = ends_with_letter(lexeme, 'u')};
    unsigned radix = is_hexadecimal(lexeme) ? 16 : lexeme.text[0] == '0' ? 8 : 10;
    uint32_t first = radix == 16 ? 2 : 0, end = lexeme.length - value->is_unsigned;
    bool overflows = false;
    for (uint32_t i = first; i < end; i++) {
        unsigned digit = digit_value(lexeme.text[i]);
        if (digit >= radix)
            return false;
        overflows |= __builtin_mul_overflow(value->bits, radix, &value->bits);
        overflows |= __builtin_add_overflow(value->bits, digit, &value->bits);
    }
    if (overflows)
        glsl_error(pp, lexeme.location, "the integer %.*s is too large", SPELLING(lexeme));
    return first < end;
}

/* False unless all the text is a number. The caller's locale and rounding mode have no part in it. */
static bool parse_float(Preprocessor *pp, const char *text, uint32_t length, Token *token)
{
    if (!ARRAY_RESERVE(pp->arena, pp->digits, length + 1))
        return false;
    memcpy(pp->digits.items, text, length);
    pp->digits.items[length] = '\0';
    if (!strpbrk(pp->digits.items, ".eE"))
        return false;

    locale_t locale = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    if (!locale)
        longjmp(*pp->arena->escape, ARENA_OUT_OF_MEMORY);
    fenv_t callers;
    fegetenv(&callers);
    fesetenv(FE_DFL_ENV);
    char *end;
    if (token->kind == TOKEN_DOUBLE) {
        double value = strtod_l(pp->digits.items, &end, locale);
        uint64_t bits;
        memcpy(&bits, &value, sizeof bits);
        token->value = (uint32_t)bits;
        token->high = (uint32_t)(bits >> 32);
    } else {
        token->value = float_bits(strtof_l(pp->digits.items, &end, locale));
    }
    fesetenv(&callers);
    freelocale(locale);
    return !*end;
}

static void require(Preprocessor *pp, Availability availability, const char *subject, Lexeme lexeme)
{
    if (!dialect_has(&pp->dialect, availability))
        glsl_error(pp, lexeme.location, "%s %.*s %s", subject, SPELLING(lexeme),
                   preprocessor_needs(pp, availability));
}

static void convert_integer(Preprocessor *pp, Lexeme lexeme, Operand value, Token *token)
{
    static const Availability whole_integers = {130, ES(300)};
    if (value.is_unsigned)
        require(pp, whole_integers, "the unsigned integer", lexeme);
    if (value.bits > UINT32_MAX && dialect_has(&pp->dialect, whole_integers))
        glsl_error(pp, lexeme.location, "the integer %.*s does not fit in 32 bits", SPELLING(lexeme));
    if (value.bits > UINT32_MAX)
        glsl_warning(pp, lexeme.location, "the integer %.*s is cut to 32 bits", SPELLING(lexeme));
    token->kind = value.is_unsigned ? TOKEN_UINT : TOKEN_INT;
    token->value = (uint32_t)value.bits;
}

void number_convert(Preprocessor *pp, Lexeme lexeme, Token *token)
{
    Operand integer;
    if (number_integer(pp, lexeme, &integer)) {
        convert_integer(pp, lexeme, integer, token);
        return;
    }
    const char *last_two = lexeme.text + lexeme.length - MIN(lexeme.length, 2);
    bool is_double = lexeme.length > 2 && (!memcmp(last_two, "lf", 2) || !memcmp(last_two, "LF", 2));
    uint32_t suffix = is_double ? 2 : ends_with_letter(lexeme, 'f');
    token->kind = is_double ? TOKEN_DOUBLE : TOKEN_FLOAT;
    if (is_hexadecimal(lexeme) || !parse_float(pp, lexeme.text, lexeme.length - suffix, token))
        glsl_error(pp, lexeme.location, "%.*s is not a valid number", SPELLING(lexeme));
    if (is_double)
        require(pp, (Availability){400, EXTENSION(ARB_gpu_shader_fp64)}, "the double", lexeme);
    if (suffix)
        require(pp, (Availability){ES(300)}, "the suffix of", lexeme);
    /* Other drivers take it too, and many shaders with no #version have it. */
    if (suffix && pp->dialect.version < 120)
        glsl_warning(pp, lexeme.location, "the suffix of %.*s needs #version 120", SPELLING(lexeme));
}
