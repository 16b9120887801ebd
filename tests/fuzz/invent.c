/* Random arguments that suit their parameters: mostly enums of the right group, small numbers, and extremes.
 */
#include "script.h"

enum { MOST_ITEMS = 8 };

#define PICK(list, seed) (list)[random_below(seed, COUNT(list))]

static void invent_enum(Text *text, const Parameter *parameter, uint64_t *seed)
{
    size_t place = parameter->group && random_below(seed, 8)
                       ? parameter->group[random_below(seed, parameter->group_size)]
                       : random_below(seed, enum_count);
    if (strstr(enums[place].name, "_BIT") && parameter->group && random_below(seed, 2)) {
        GLenum bits = enums[place].value;
        for (uint32_t more = random_below(seed, 4); more; more--)
            bits |= enums[parameter->group[random_below(seed, parameter->group_size)]].value;
        text_printf(text, "%#x", bits);
    } else {
        text_printf(text, "%s", enums[place].name);
    }
}

static void invent_number(Text *text, const Parameter *parameter, uint64_t *seed)
{
    static const char *const reals[] = {"0.0",   "0.5",  "1.0", "-1.0", "0.25", "2.0",    "16.0",   "1.0e-40",
                                        "1.0e9", "-3e9", "inf", "-inf", "nan",  "3.0e38", "1.0e300"};
    static const char *const extremes[] = {
        "-1",         "-2",          "0x7fffffff",         "0x7ffffffe",         "0x80000000",
        "0x40000000", "0x100000000", "0x7fffffffffffffff", "0x7ffffffffffffff0", "-0x8000000000000000"};
    uint32_t choice = random_below(seed, 16);
    bool may_be_enum = strncmp(parameter->name, "param", strlen("param")) == 0;
    if (choice < (parameter->group_size > 2 ? 14 : may_be_enum ? 5 : 1))
        invent_enum(text, parameter, seed);
    else if ((element_is_real(parameter->element) && choice < 13) ||
             (parameter->element == ELEMENT_VOID && choice < 6))
        text_printf(text, "%s", PICK(reals, seed));
    else if (choice < 11)
        text_printf(text, "%u", random_below(seed, choice < 8 ? 3 : 9));
    else if (choice < 14)
        text_printf(text, "%u",
                    (1U << random_below(seed, choice < 13 ? 7 : 18)) + random_below(seed, 3) / 2 -
                        random_below(seed, 3) / 2);
    else
        text_printf(text, "%s", PICK(extremes, seed));
}

void invent_argument(Text *text, const Parameter *parameter, uint64_t *seed)
{
    static const char *const strings[] = {"",
                                          "main",
                                          "a",
                                          "a[0]",
                                          "a[1].b",
                                          "a[4294967296]",
                                          "colour",
                                          "gl_Position",
                                          "gl_NextBuffer",
                                          "gl_SkipComponents1",
                                          "%25s%25n"};
    bool is_list = parameter->shape != SHAPE_VALUE;
    if (is_list && random_below(seed, 8) == 0) {
        text_printf(text, "-");
        return;
    }
    for (uint32_t left = is_list && !parameter->is_written ? 1 + random_below(seed, MOST_ITEMS) : 1;
         left--;) {
        if (parameter->element == ELEMENT_CHAR)
            text_printf(text, "\"%s", PICK(strings, seed));
        else
            invent_number(text, parameter, seed);
        if (parameter->element == ELEMENT_CHAR && parameter->shape != SHAPE_STRINGS)
            break;
        text_printf(text, "%s", left ? "," : "");
    }
}

void invent_call(Text *script, const Command *command, uint64_t *seed)
{
    text_printf(script, "%s", command->name);
    for (unsigned i = 0; i < command->parameter_count; i++) {
        text_printf(script, " ");
        invent_argument(script, &command->parameters[i], seed);
    }
    text_printf(script, "\n");
}
