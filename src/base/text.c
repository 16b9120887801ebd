#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

/* Lengthens the text, and returns where the new bytes go, or NULL. */
static char *extend(Text *text, size_t length)
{
    size_t needed = text->length + length + 1;
    if (needed > text->capacity) {
        size_t capacity = MAX(needed, text->capacity * 2);
        char *data = realloc(text->data, capacity);
        if (!data) {
            text->failed = true;
            return NULL;
        }
        text->data = data;
        text->capacity = capacity;
    }
    text->length += length;
    text->data[text->length] = '\0';
    return text->data + text->length - length;
}

void text_append(Text *text, const char *bytes, size_t length)
{
    char *end = extend(text, length);
    if (end && length)
        memcpy(end, bytes, length);
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    va_list measured;
    va_copy(measured, arguments);
    int length = vsnprintf(NULL, 0, format, measured);
    va_end(measured);

    char *end = length > 0 ? extend(text, (size_t)length) : NULL;
    if (end)
        vsnprintf(end, (size_t)length + 1, format, arguments);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}
