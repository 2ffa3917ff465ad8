/* Screenshots that the engine has saved of the showcase, named without ".png". */
#ifndef TESTSUITE_SHOT_H
#define TESTSUITE_SHOT_H

#include "quench/types.h"

/* Checks its size, and that it shows a scene and not a few flat colours. */
void shot_check(const char *name, uint32_t width, uint32_t height);
/* The mean difference of their channels, 0 to 255. */
double shot_difference(const char *first, const char *second);

#endif
