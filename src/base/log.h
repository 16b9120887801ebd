/* Lines on standard error, for what the user asked to see. */
#pragma once

#include "base/macros.h"

/* Prints "smalti: ", the message and a newline in one piece. */
void log_line(const char *format, ...) PRINTF_LIKE(1);
