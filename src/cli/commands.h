/* The parts of the smalti command. Each prints why it failed. */
#pragma once

#include <stdbool.h>

/* As in env(1) and the shell, apart from the statuses that programs commonly use. */
enum { EXIT_USAGE = 2, EXIT_NO_DRIVER = 125, EXIT_CANNOT_RUN = 126, EXIT_NOT_FOUND = 127 };

/* Both give the exit status. */
int usage_error(const char *problem, const char *argument);
int print_help(void);
bool is_help(const char *word);

/* `smalti run`, given the words after it. Returns the exit status, unless the program replaces the process.
 */
int run_program(char **arguments);
/* The program replaces this process, so it keeps its own exit status and signals. */
int become_program(char **command);
/* Runs the program as a child, and then sums up the trace. */
int profile_program(char **command, const char *path);

/* `smalti info` and `smalti doctor`; each gives the exit status. */
int print_info(void);
int run_doctor(void);

/* The folder of this command, which is the driver's too. Ends the process if it is unknown. */
const char *driver_folder(void);
/* Sets the environment so that the programs which this process starts find Smalti, and no other driver. */
bool select_driver(void);

/* A new string. Ends the process if memory has run out. */
__attribute__((format(printf, 1, 2))) char *format_text(const char *format, ...);
