/* Finding and reading the .mtr files that a user names. */
#ifndef TOOLS_MATERIAL_FILES_H
#define TOOLS_MATERIAL_FILES_H

#include "renderer/material/script/library.h"

/* Each path is a file, or a folder whose .mtr files, at any depth, are read in sorted order. What
 * cannot be read is named on standard error, and counted in `failures`. */
mtr_library *files_load(char *const *paths, size_t count, size_t *failures);

#endif
