/* Blobs that outlast the program, under XDG_CACHE_HOME. Any of them may go missing. */
#ifndef HOST_CACHE_H
#define HOST_CACHE_H

#include "base/bytes.h"

/* A zeroed one is ready for use. */
typedef struct cache {
    writer file;
} cache;

/* A key is a plain file name. The result is whole or empty, and lasts until the next call. */
q_bytes cache_load(cache *blobs, const char *key);
bool cache_store(const char *key, q_bytes blob, q_error *error);
/* Frees the last result. */
void cache_release(cache *blobs);

#endif
