/* The target of calls can reach every command in every profile, with pointers that the command survives. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "script.h"

enum { TRIES = 12 };

static bool call_at_random(Context *ctx, const Command *command, uint64_t *seed)
{
    Text text = {0};
    invent_call(&text, command, seed);
    Slice line = {text.data, text.data + text.length - 1};
    assert_ptr_equal(script_command(slice_take(&line, ' ')), command);
    Value values[MOST_PARAMETERS] = {0};
    bool is_made = arguments_make(ctx, command, line, values);
    if (is_made)
        command->call(dispatch_find(command->name), values);
    arguments_end_call();
    text_free(&text);
    return is_made;
}

static void every_command_is_called(void **state)
{
    (void)state;
    for (Profile profile = 0; profile < PROFILE_COUNT; profile++) {
        for (const Command *command = commands; command < commands + command_count; command++) {
            Session session;
            session_open(&session, profile);
            uint64_t seed = profile;
            unsigned calls = 0;
            for (unsigned i = 0; i < TRIES; i++)
                calls += call_at_random(session.ctx, command, &seed);
            session_close(&session);
            arguments_end_script();
            if (!calls)
                fail_msg("every call of %s was left out", command->name);
        }
    }
}

int main(void)
{
    fuzz_start();
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_command_is_called)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
