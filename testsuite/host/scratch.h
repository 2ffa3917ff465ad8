/* A temporary folder for one test case, which also stands in for the user's own folders. */
#ifndef TESTSUITE_SCRATCH_H
#define TESTSUITE_SCRATCH_H

#include "quench/types.h"

/* Empties the folder, and points XDG_DATA_HOME and XDG_CACHE_HOME at "data" and "cache" in it. It
 * is removed when the program ends. */
void scratch_begin(void);
/* This and what scratch_read gives last until the next scratch_begin. */
const char *scratch_path(const char *relative);
void scratch_write(const char *relative, q_bytes bytes);
void scratch_write_text(const char *relative, const char *text);
void scratch_link(const char *relative, const char *target);
/* Terminated; the data is NULL if there is no such file. */
q_bytes scratch_read(const char *relative);

#endif
