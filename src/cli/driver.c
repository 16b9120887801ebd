/* The driver that lies beside the command. */
#include <err.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/commands.h"
#include "select/select.h"

char *format_text(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    if (vasprintf(&text, format, arguments) < 0)
        err(EXIT_NO_DRIVER, NULL);
    va_end(arguments);
    return text;
}

const char *driver_folder(void)
{
    static char folder[PATH_MAX];
    if (!*folder) {
        if (!realpath("/proc/self/exe", folder))
            err(EXIT_NO_DRIVER, "cannot find the driver's folder through /proc/self/exe");
        *strrchr(folder, '/') = '\0';
    }
    return folder;
}

static bool set_variable(const char *name, const char *value)
{
    return (value ? setenv(name, value, true) : unsetenv(name)) == 0;
}

bool select_driver(void)
{
    Selection selection = {driver_folder(), set_variable};
    if (select_environment(&selection))
        return true;
    warnx("%s", selection.problem);
    return false;
}
