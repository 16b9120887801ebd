/* Changes a script of calls by whole arguments and lines, with values that suit their parameters. */
#include <stdlib.h>

#include "script.h"

enum { MOST_TRIES = 8, MOST_LINES_MOVED = 24, MOST_LINE_GROWTH = 64 };

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *result, size_t max_size, unsigned seed);

static void append(Text *text, Slice slice)
{
    text_append(text, slice.start, slice_length(slice));
}

/* From 1 to `most` whole lines, or none at the script's end. */
static Slice pick_lines(Slice script, unsigned most, uint64_t *seed)
{
    size_t count = 0;
    for (Slice rest = script; slice_length(rest); slice_take(&rest, '\n'))
        count++;
    for (uint32_t skipped = random_below(seed, count + 1); skipped; skipped--)
        slice_take(&script, '\n');
    const char *start = script.start;
    for (uint32_t taken = 1 + random_below(seed, most); taken; taken--)
        slice_take(&script, '\n');
    return (Slice){start, script.start};
}

/* Mostly one that the profile has. */
static const Command *pick_command(Profile profile, uint64_t *seed)
{
    for (;;) {
        const Command *command = &commands[random_below(seed, command_count)];
        if (command->profiles >> profile & 1 || random_below(seed, 32) == 0)
            return command;
    }
}

/* An argument is invented afresh, or taken from a parameter of the same name elsewhere in the script. */
static void change_argument(Text *text, const Parameter *parameter, Slice script, uint64_t *seed)
{
    for (uint32_t tries = random_below(seed, 3) ? 0 : MOST_TRIES; tries; tries--) {
        Slice lines = pick_lines(script, 1, seed), line = slice_take(&lines, '\n');
        const Command *other = script_command(slice_take(&line, ' '));
        for (unsigned i = 0; other && i < other->parameter_count; i++) {
            Slice argument = slice_take(&line, ' ');
            if (strcmp(other->parameters[i].name, parameter->name) == 0) {
                append(text, argument);
                return;
            }
        }
    }
    invent_argument(text, parameter, seed);
}

static void change_call(Text *text, Slice lines, Slice script, uint64_t *seed)
{
    Slice line = slice_take(&lines, '\n');
    const Command *command = script_command(slice_take(&line, ' '));
    if (!command)
        return;
    text_printf(text, "%s", command->name);
    unsigned changed = random_below(seed, MAX(command->parameter_count, 1));
    for (unsigned i = 0; i < command->parameter_count; i++) {
        Slice argument = slice_take(&line, ' ');
        text_printf(text, " ");
        if (i == changed || random_below(seed, 16) == 0)
            change_argument(text, &command->parameters[i], script, seed);
        else
            append(text, argument);
    }
    text_printf(text, "\n");
}

static void change_bytes(Text *text, Slice lines)
{
    Slice line = slice_take(&lines, '\n');
    uint8_t *bytes = malloc(slice_length(line) + MOST_LINE_GROWTH);
    EXPECT(bytes);
    memcpy(bytes, line.start, slice_length(line));
    size_t size = LLVMFuzzerMutate(bytes, slice_length(line), slice_length(line) + MOST_LINE_GROWTH);
    text_append(text, (const char *)bytes, size);
    text_printf(text, "\n");
    free(bytes);
}

static Slice body_of(const uint8_t *data, size_t size, Profile *profile)
{
    *profile = session_take_profile(&data, &size);
    return (Slice){(const char *)data, (const char *)data + size};
}

/* Writes the script with `new` in the place of `old`, and cuts it off where it is too long. */
static size_t splice(uint8_t *result, size_t max_size, Profile profile, Slice script, Slice old, Slice new)
{
    Text text = {0};
    text_printf(&text, "%s", session_profile_lines[profile]);
    append(&text, (Slice){script.start, old.start});
    append(&text, new);
    append(&text, (Slice){old.end, script.end});
    size_t size = MIN(text.length, max_size);
    memcpy(result, text.data, size);
    text_free(&text);
    return size;
}

static size_t mutate(uint8_t *data, size_t size, size_t max_size, uint64_t *seed)
{
    Profile profile;
    Slice script = body_of(data, size, &profile);
    uint32_t choice = random_below(seed, 32);
    Slice old = pick_lines(script, choice == 0 ? MOST_LINES_MOVED : 1, seed);
    Text new = {0};
    if (choice < 4) {
        /* The lines go. */
    } else if (choice < 16) {
        change_call(&new, old, script, seed);
    } else if (choice < 18) {
        change_bytes(&new, old);
    } else {
        old.end = old.start;
        if (choice < 27)
            invent_call(&new, pick_command(profile, seed), seed);
        else if (choice < 29)
            change_call(&new, pick_lines(script, 1, seed), script, seed);
        else if (choice < 31)
            append(&new, pick_lines(script, 3, seed));
        else
            profile = random_below(seed, PROFILE_COUNT);
    }
    size = splice(data, max_size, profile, script, old,
                  (Slice){text_string(&new), text_string(&new) + new.length});
    text_free(&new);
    return size;
}

/* A script takes long to run, and a wrong call seldom spoils the next. So a mutant often has many changes. */
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed)
{
    uint64_t state = seed;
    for (unsigned left = 1U << random_below(&state, 6); left; left--)
        size = mutate(data, size, max_size, &state);
    return size;
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *first, size_t first_size, const uint8_t *second,
                                 size_t second_size, uint8_t *result, size_t max_size, unsigned seed)
{
    uint64_t state = seed;
    Profile profile, other_profile;
    Slice script = body_of(first, first_size, &profile), place = pick_lines(script, 1, &state);
    unsigned most = random_below(&state, 2) ? 2 : MOST_LINES_MOVED;
    return splice(result, max_size, profile, script, (Slice){place.start, place.start},
                  pick_lines(body_of(second, second_size, &other_profile), most, &state));
}
