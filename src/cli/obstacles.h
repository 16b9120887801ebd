/* What stands between programs and Smalti, each with the command that removes it. */
#pragma once

/* Prints one, and frees both strings. */
void report_obstacle(char *problem, char *fix);
unsigned obstacle_count(void);

/* Reports stale variables, and libraries that shadow ours. */
void find_obstacles(void);
