#include "base/escape.h"

enum { NOT_UTF8 = 0x110000, REPLACEMENT_CHARACTER = 0xfffd };

/* Takes one character, or one byte that begins none. */
static uint32_t take_character(const uint8_t **next)
{
    static const uint32_t least[] = {0, NOT_UTF8, 0x80, 0x800, 0x10000};
    const uint8_t *bytes = (*next)++;
    unsigned length = (unsigned)__builtin_clz(~((uint32_t)bytes[0] << 24));
    if (!length || length >= COUNT(least))
        return length ? NOT_UTF8 : bytes[0];
    uint32_t character = bytes[0] & 0x7fU >> length;
    for (unsigned i = 1; i < length; i++) {
        if (bytes[i] >> 6 != 2)
            return NOT_UTF8;
        character = character << 6 | (bytes[i] & 0x3f);
    }
    if (character < least[length] || character >= NOT_UTF8 || (character >= 0xd800 && character <= 0xdfff))
        return NOT_UTF8;
    *next = bytes + length;
    return character;
}

static bool is_control(uint32_t character)
{
    static const uint16_t ranges[][2] = {{0, 0x1f},        {0x7f, 0x9f},     {0x61c, 0x61c},
                                         {0x200e, 0x200f}, {0x2028, 0x202e}, {0x2066, 0x2069}};
    for (size_t i = 0; i < COUNT(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1])
            return true;
    return false;
}

static void escape(Text *text, const char *string, bool keeps_lines)
{
    for (const uint8_t *next = (const uint8_t *)string; *next;) {
        const uint8_t *start = next;
        uint32_t character = take_character(&next);
        if (character == NOT_UTF8)
            text_printf(text, "\\u%04x", REPLACEMENT_CHARACTER);
        else if (!keeps_lines && (character == '"' || character == '\\'))
            text_printf(text, "\\%c", (char)character);
        else if (is_control(character) && !(keeps_lines && (character == '\n' || character == '\t')))
            text_printf(text, "\\u%04x", character);
        else
            text_append(text, (const char *)start, (size_t)(next - start));
    }
}

void escape_string(Text *text, const char *string)
{
    escape(text, string, false);
}

void escape_lines(Text *text, const char *lines)
{
    escape(text, lines, true);
}
