/* Lines on standard error, for what the user asked to see. */
#pragma once

#include "base/repeats.h"

/* Prints "smalti: ", the message and a newline in one piece. */
void log_line(const char *format, ...) PRINTF_LIKE(1);
/* The same for lines that may hold a program's own bytes, unless the process has printed them or too many of
 * their kind. */
void log_once(MessageKey key, const char *lines);
/* A call broke a rule; both are static strings. Messages that differ only in numbers count as one. */
void log_error(const char *call, const char *rule, const char *message);
/* The same where the rule is the whole message. */
void log_door_error(const char *prefix, const char *call, const char *rule);
