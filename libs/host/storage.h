/* The user's own folders, and whole files in them. */
#ifndef HOST_STORAGE_H
#define HOST_STORAGE_H

#include "base/error.h"

/* XDG_DATA_HOME and XDG_CACHE_HOME, or their defaults; to be freed. NULL if there is no home. */
char *storage_data_home(void);
char *storage_cache_home(void);

/* Makes the folders on the way. Whatever happens, the path holds the old file or the new one. With
 * `durable` that is so even if the power fails, which takes longer. */
bool storage_write(const char *path, q_bytes bytes, bool durable, q_error *error);

#endif
