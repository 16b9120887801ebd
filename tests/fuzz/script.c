#include "script.h"

#include <ctype.h>
#include <stdlib.h>

enum { WORD_SIZE = 96 };

Slice slice_take(Slice *rest, char separator)
{
    const char *end = memchr(rest->start, separator, slice_length(*rest));
    Slice taken = {rest->start, end ? end : rest->end};
    rest->start = end ? end + 1 : rest->end;
    return taken;
}

static void terminate(Slice slice, char word[WORD_SIZE])
{
    size_t length = MIN(slice_length(slice), WORD_SIZE - 1);
    memcpy(word, slice.start, length);
    word[length] = '\0';
}

/* A command and an enum both begin with their names. */
static int compare_name(const void *name, const void *entry)
{
    return strcmp(name, *(const char *const *)entry);
}

const Command *script_command(Slice name)
{
    char word[WORD_SIZE];
    terminate(name, word);
    return bsearch(word, commands, command_count, sizeof *commands, compare_name);
}

Value script_number(Slice item, Element element)
{
    char word[WORD_SIZE];
    terminate(item, word);
    const Enum *named = word[0] == 'G' ? bsearch(word, enums, enum_count, sizeof *enums, compare_name) : NULL;
    if (element_is_real(element))
        return (Value){.real = named ? named->value : strtod(word, NULL)};
    unsigned unused = 64 - 8 * (unsigned)element_size(element);
    uint64_t bits = named ? named->value : (uint64_t)strtoll(word, NULL, 0);
    return (Value){.integer = (int64_t)(bits << unused) >> unused};
}

size_t script_bytes(Slice item, uint8_t *bytes, size_t size)
{
    size_t count = 0;
    for (const char *at = item.start + (slice_length(item) && *item.start == '"');
         at < item.end && count < size;) {
        bool is_escape =
            *at == '%' && item.end - at >= 3 && isxdigit((uint8_t)at[1]) && isxdigit((uint8_t)at[2]);
        bytes[count++] = (uint8_t)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
        at += is_escape ? 3 : 1;
    }
    return count;
}

/* Numbers in untyped memory are ints, or floats if they have a point. */
static size_t write_item(Slice item, Element element, uint8_t *memory, size_t size)
{
    if (slice_length(item) && *item.start == '"')
        return script_bytes(item, memory, size);
    if (element == ELEMENT_VOID)
        element = memchr(item.start, '.', slice_length(item)) ? ELEMENT_FLOAT : ELEMENT_INT;
    Value value = script_number(item, element);
    if (element == ELEMENT_FLOAT)
        value.integer = float_bits((float)value.real);
    size = MIN(size, element_size(element));
    memcpy(memory, &value, size);
    return size;
}

void script_fill(Slice argument, Element element, uint8_t *memory, size_t size)
{
    size_t filled = 0;
    while (slice_length(argument) && filled < size)
        filled += write_item(slice_take(&argument, ','), element, memory + filled, size - filled);
    if (!filled)
        memset(memory, 0, size);
    for (; filled && filled < size; filled *= 2)
        memcpy(memory + filled, memory, MIN(filled, size - filled));
}
