/* Writing a program's own text, which may hold any bytes, so that it stays text. Control characters, those
 * that reorder text, and bytes that are not UTF-8 become JSON's escapes, which are harmless on a terminal
 * too. */
#pragma once

#include "base/text.h"

/* For the inside of a JSON string, or of one line. */
void escape_string(Text *text, const char *string);
/* For a terminal: line feeds, tabs, quotes and backslashes are left as they are. */
void escape_lines(Text *text, const char *lines);
