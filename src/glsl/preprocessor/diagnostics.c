/* Finds the string and line of a location, and writes messages. A log holds printable ASCII only. */
#include "glsl/preprocessor/state.h"

#include <stdio.h>

enum {
    MAX_WARNINGS = 100,
    MAX_CAUSE_BYTES = 1024,
    EXCERPT_REACH = 100, /* the bytes of a source line that are shown on each side of the place */
};

/* The index of the last item that begins at or before `location`, plus one. Items begin with a Location. */
static uint32_t count_up_to(const void *items, size_t item_size, uint32_t count, Location location)
{
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        Location start;
        memcpy(&start, (const char *)items + middle * item_size, sizeof start);
        if (start <= location)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

#define COUNT_UP_TO(array, location) \
    count_up_to((array).items, sizeof *(array).items, (array).count, location)

static void index_lines(Preprocessor *pp)
{
    ARRAY_PUSH(pp->arena, pp->line_starts, 0);
    for (Location at = 0; at < pp->source_length;) {
        unsigned ending = lexer_line_ending(pp->source + at, pp->source + pp->source_length);
        at += MAX(ending, 1);
        if (ending)
            ARRAY_PUSH(pp->arena, pp->line_starts, at);
    }
}

/* Counts from 0 through the whole source. */
static uint32_t line_index(Preprocessor *pp, Location location)
{
    if (!pp->line_starts.count)
        index_lines(pp);
    return COUNT_UP_TO(pp->line_starts, location) - 1;
}

static uint32_t string_index(const Preprocessor *pp, Location location)
{
    return COUNT_UP_TO(pp->string_starts, location) - 1;
}

Location source_next_line(Preprocessor *pp, Location location)
{
    uint32_t next = line_index(pp, location) + 1;
    return next < pp->line_starts.count ? pp->line_starts.items[next] : pp->source_length;
}

/* Each string counts its own lines, and takes the number after that of the string before it. */
SourcePlace source_place(Preprocessor *pp, Location location)
{
    uint32_t string = string_index(pp, location);
    LineMark mark = {pp->string_starts.items[string], {string, 1}};
    uint32_t marks = COUNT_UP_TO(pp->line_marks, location);
    if (marks) {
        LineMark directive = pp->line_marks.items[marks - 1];
        uint32_t strings_since = string - string_index(pp, directive.location);
        if (strings_since)
            mark.place.string = directive.place.string + strings_since;
        else
            mark = directive;
    }
    mark.place.line += line_index(pp, location) - line_index(pp, mark.location);
    return mark.place;
}

/* Returns the width of what was appended. */
static int append_escaped(Text *log, const char *text, const char *end)
{
    size_t before = log->length;
    for (; text < end; text++) {
        if (*text >= ' ' && *text <= '~')
            text_append(log, text, 1);
        else if (*text == '\t')
            text_append(log, " ", 1);
        else
            text_printf(log, "\\x%02x", (unsigned char)*text);
    }
    return (int)(log->length - before);
}

static void append_excerpt(Preprocessor *pp, const char *line, const char *place)
{
    const char *source_end = pp->source + pp->source_length, *end = place;
    while (end < source_end && end - place < EXCERPT_REACH && !lexer_line_ending(end, source_end))
        end++;
    bool clips_start = place - line > EXCERPT_REACH;
    bool clips_end = end < source_end && !lexer_line_ending(end, source_end);

    const char *prefix = clips_start ? "    ..." : "    ";
    text_printf(pp->log, "%s", prefix);
    int indent =
        (int)strlen(prefix) + append_escaped(pp->log, clips_start ? place - EXCERPT_REACH : line, place);
    append_escaped(pp->log, place, end);
    text_printf(pp->log, "%s\n%*s^\n", clips_end ? "..." : "", indent, "");
}

static void report(Preprocessor *pp, Location location, const char *severity, const char *cause)
{
    location = MIN(location, pp->source_length);
    SourcePlace place = source_place(pp, location);
    const char *line = pp->source + pp->line_starts.items[line_index(pp, location)];
    const char *at = pp->source + location;
    size_t mark_length = strlen(BYTE_ORDER_MARK);
    if ((size_t)(at - line) >= mark_length && !memcmp(line, BYTE_ORDER_MARK, mark_length))
        line += mark_length;

    text_printf(pp->log, "%u:%u(%td): %s: ", place.string, place.line, at - line + 1, severity);
    append_escaped(pp->log, cause, cause + strlen(cause));
    text_append(pp->log, "\n", 1);
    append_excerpt(pp, line, at);
}

void glsl_error(Preprocessor *preprocessor, Location location, const char *format, ...)
{
    char cause[MAX_CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report(preprocessor, location, "error", cause);
    longjmp(*preprocessor->arena->escape, GLSL_ESCAPE_ERROR);
}

void glsl_warning(Preprocessor *preprocessor, Location location, const char *format, ...)
{
    if (++preprocessor->warning_count > MAX_WARNINGS)
        return;
    char cause[MAX_CAUSE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    report(preprocessor, location, "warning", cause);
    if (preprocessor->warning_count == MAX_WARNINGS)
        text_printf(preprocessor->log, "Further warnings are left out.\n");
}
