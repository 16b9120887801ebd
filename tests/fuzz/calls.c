/* Sequences of OpenGL calls, each in a fresh context. An input is a script, whose form commands.h describes.
 */
#include "script.h"

bool fuzz_run(const uint8_t *data, size_t size)
{
    Session session;
    session_open(&session, session_take_profile(&data, &size));
    bool is_whole = true;
    for (Slice script = {(const char *)data, (const char *)data + size}; slice_length(script);) {
        Slice line = slice_take(&script, '\n');
        const Command *command = script_command(slice_take(&line, ' '));
        Value values[MOST_PARAMETERS] = {0};
        if (command && arguments_make(session.ctx, command, line, values))
            command->call(dispatch_find(command->name), values);
        else
            is_whole = false;
        arguments_end_call();
    }
    bool is_valid = is_whole && !GL(GetError)();
    session_close(&session);
    arguments_end_script();
    return is_valid;
}
