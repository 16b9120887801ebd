#include "base/log.h"

#include <stdarg.h>
#include <stdio.h>

#include "base/escape.h"
#include "base/map.h"

void log_line(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("smalti: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

void log_once(MessageKey key, const char *lines)
{
    static Repeats printed;
    unsigned place = repeats_admit(&printed, key);
    if (!place)
        return;
    Text text = {0};
    escape_lines(&text, lines);
    log_line("%s%s", text_string(&text),
             place == REPEATS_OF_A_KIND ? "\n  (no more of this kind will be shown)" : "");
    text_free(&text);
}

void log_error(const char *call, const char *rule, const char *message)
{
    const char *const kind[] = {call, rule};
    log_once((MessageKey){hash_bytes((const void *)kind, sizeof kind), repeats_hash_words(message)}, message);
}

void log_door_error(const char *prefix, const char *call, const char *rule)
{
    char message[256];
    (void)snprintf(message, sizeof message, "%s%s: %s", prefix, call, rule);
    log_error(call, rule, message);
}
