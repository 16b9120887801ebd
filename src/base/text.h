/* A growing string on the heap, for logs and dumps. A zeroed one is empty and ready. */
#pragma once

#include <stdarg.h>

#include "base/macros.h"

typedef struct Text {
    char *data; /* terminated, or NULL while empty */
    size_t length, capacity;
    bool failed; /* memory ran out, and something was dropped */
} Text;

void text_append(Text *text, const char *bytes, size_t length);
void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2);
void text_vprintf(Text *text, const char *format, va_list arguments);
void text_free(Text *text);

/* Keeps the memory. */
static inline void text_clear(Text *text)
{
    text->length = 0;
    text->failed = false;
    if (text->data)
        *text->data = '\0';
}

static inline const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}
