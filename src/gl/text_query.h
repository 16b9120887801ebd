/* How a query returns a string. */
#pragma once

#include "base/text.h"
#include "gl/api.h"

/* Writes as much of the text as fits, terminated, and its length without the terminator. The outputs may be
 * NULL. False after recording an error for a negative size; the outputs are then as they were. */
static inline bool text_query(Context *ctx, const char *text, size_t text_length, GLsizei bufSize,
                              GLsizei *length, GLchar *buffer)
{
    REQUIRE_OR(false, bufSize >= 0, GL_INVALID_VALUE, "bufSize is %d, which is negative", bufSize);
    size_t written = 0;
    if (bufSize && buffer) {
        written = MIN(text_length, (size_t)bufSize - 1);
        memcpy(buffer, text, written);
        buffer[written] = '\0';
    }
    if (length)
        *length = (GLsizei)written;
    return true;
}

/* The size of buffer that a log or a source needs, or 0 if there is none. */
static inline GLint text_query_size(const Text *text)
{
    return text->length ? (GLint)MIN(text->length + 1, INT32_MAX) : 0;
}
