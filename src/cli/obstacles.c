#include "cli/obstacles.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/prefix.h"
#include "cli/commands.h"
#include "cli/probe.h"
#include "select/select.h"

static unsigned count;

void report_obstacle(char *problem, char *fix)
{
    if (!count++)
        puts("\nIn the way");
    printf("  %s\n      %s\n", problem, fix);
    free(problem);
    free(fix);
}

unsigned obstacle_count(void)
{
    return count;
}

/* A new string that a shell reads as this one word. */
static char *quote_for_shell(const char *text)
{
    char *quoted = format_text("'%*s'", 4 * (int)strlen(text), ""), *end = quoted + 1;
    for (; *text; text++)
        end = *text == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, text, 1);
    stpcpy(end, "'");
    return quoted;
}

/* ---- Variables ---- */

static const char *judge_vendor_files(const char *value)
{
    if (!strchr(value, ':') && access(value, R_OK) != 0)
        return "names a file that cannot be read, which leaves EGL no driver";
    return strstr(value, "smalti") ? NULL : "gives EGL to another driver";
}

static const char *judge_vendor_folders(const char *value)
{
    /* conda sets it, to folders that add to the usual ones. */
    return strstr(value, "/usr/share/glvnd") ? NULL : "hides the EGL drivers that are installed";
}

static const char *judge_vendor_name(const char *value)
{
    return strcmp(value, "smalti") == 0 ? NULL : "gives GLX to another driver";
}

static const char *judge_mesa_setting(const char *value)
{
    (void)value;
    return "is for Mesa, and means nothing to Smalti";
}

static const struct {
    const char *prefix;
    const char *(*judge)(const char *value); /* gives the harm, or NULL */
} variables[] = {
    {EGL_VENDOR_VARIABLE "=", judge_vendor_files}, {"__EGL_VENDOR_LIBRARY_DIRS=", judge_vendor_folders},
    {GLX_VENDOR_VARIABLE "=", judge_vendor_name},  {GLX_FORCE_PREFIX, judge_vendor_name},
    {"GALLIUM_DRIVER=", judge_mesa_setting},       {"LIBGL_ALWAYS_SOFTWARE=", judge_mesa_setting},
    {"LP_NUM_THREADS=", judge_mesa_setting},       {"MESA_GL_VERSION_OVERRIDE=", judge_mesa_setting},
};

static void find_stale_variables(void)
{
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    for (char **entry = environ; *entry; entry++) {
        int length = (int)strspn(*entry, letters);
        for (size_t i = 0; i < COUNT(variables) && (*entry)[length] == '='; i++) {
            const char *harm =
                begins_with(*entry, variables[i].prefix) ? variables[i].judge(*entry + length + 1) : NULL;
            if (harm)
                report_obstacle(format_text("%s %s.", *entry, harm),
                                format_text("unset %.*s", length, *entry));
        }
    }
}

/* ---- Libraries ---- */

static bool is_foreign(const char *file)
{
    Verdict verdict = probe(file, false).verdict;
    return verdict == VERDICT_OTHER_DRIVER || verdict == VERDICT_CRASHED;
}

/* A new string: the path of another driver's library in a folder. NULL if there is none. */
static char *find_foreign_in(const char *folder)
{
    for (size_t i = 0; i <= FRONT_LIBRARY_COUNT; i++) {
        char *path = format_text("%s/%s", folder, i ? front_libraries[i - 1].name : "libOSMesa.so.8");
        if (access(path, F_OK) == 0 && is_foreign(path))
            return path;
        free(path);
    }
    return NULL;
}

static char *find_foreign_file(const char *file)
{
    return library_has_gl_name(file) && is_foreign(file) ? format_text("%s", file) : NULL;
}

/* The fix leaves out every entry of the list that brings another driver. */
static void examine_list(const char *variable, const char *separators,
                         char *(*find_foreign)(const char *entry))
{
    const char *value = getenv(variable);
    char *entries = format_text("%s", value ? value : ""), *kept = format_text("%s:", entries);
    char *end = kept, *rest = NULL, *culprit = NULL;
    *end = '\0';
    for (char *entry = strtok_r(entries, separators, &rest); entry;
         entry = strtok_r(NULL, separators, &rest)) {
        char *found = find_foreign(entry);
        if (!found)
            end += sprintf(end, "%s%s", end == kept ? "" : ":", entry);
        else if (culprit)
            free(found);
        else
            culprit = found;
    }
    if (culprit) {
        char *quoted = quote_for_shell(kept);
        report_obstacle(format_text("%s is another driver's, and %s puts it first.", culprit, variable),
                        *kept ? format_text("export %s=%s", variable, quoted)
                              : format_text("unset %s", variable));
        free(quoted);
    }
    free(culprit);
    free(kept);
    free(entries);
}

static void examine_conda(void)
{
    const char *prefix = getenv("CONDA_PREFIX");
    if (!prefix || !*prefix)
        return;
    char *folder = format_text("%s/lib", prefix), *culprit = find_foreign_in(folder);
    if (culprit)
        report_obstacle(
            format_text("%s is another driver's, and the conda environment's programs look there first.",
                        culprit),
            format_text("smalti run COMMAND"));
    free(culprit);
    free(folder);
}

void find_obstacles(void)
{
    find_stale_variables();
    examine_list("LD_PRELOAD", ": ", find_foreign_file);
    examine_list("LD_LIBRARY_PATH", ":;", find_foreign_in);
    examine_conda();
}
