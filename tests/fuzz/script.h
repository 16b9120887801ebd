/* Reading a script of calls, whose form commands.h describes. */
#pragma once

#include "base/text.h"
#include "commands.h"
#include "target.h"

typedef struct Slice {
    const char *start, *end;
} Slice;

static inline size_t slice_length(Slice slice)
{
    return (size_t)(slice.end - slice.start);
}

/* script.c */

/* Takes all that comes before the separator off the front, and the separator. */
Slice slice_take(Slice *rest, char separator);
/* NULL if there is none of that name. */
const Command *script_command(Slice name);
/* What is neither a number nor an enum is 0. An integer is cut to the size of the element, with its sign. */
Value script_number(Slice item, Element element);
/* Writes at most `size` bytes of an item, and gives their number. */
size_t script_bytes(Slice item, uint8_t *bytes, size_t size);
/* Repeats an argument's items until they fill the memory. */
void script_fill(Slice argument, Element element, uint8_t *memory, size_t size);

/* arguments.c */

/* False if the call would need more memory than is lent to one, and must be left out. */
bool arguments_make(Context *ctx, const Command *command, Slice line, Value *values);
/* The first follows each call, and the second the script. */
void arguments_end_call(void);
void arguments_end_script(void);

/* invent.c: these append to a script. A call ends with its newline. */
void invent_argument(Text *text, const Parameter *parameter, uint64_t *seed);
void invent_call(Text *script, const Command *command, uint64_t *seed);
