#include <stdio.h>
#include <stdlib.h>

#include "gl/api.h"
#include "gl/names.h"

static int compare_value(const void *wanted, const void *listed)
{
    GLenum a = *(const GLenum *)wanted, b = *(const uint16_t *)listed;
    return (a > b) - (a < b);
}

const char *enum_name(GLenum value)
{
    const uint16_t *found =
        bsearch(&value, enum_values, enum_names.count, sizeof *enum_values, compare_value);
    if (found)
        return name_at(&enum_names, (size_t)(found - enum_values));

    static _Thread_local char numbers[4][sizeof "0xffffffff"];
    static _Thread_local unsigned used;
    char *number = numbers[used++ % COUNT(numbers)];
    (void)snprintf(number, sizeof numbers[0], "%#x", value);
    return number;
}
