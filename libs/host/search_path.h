/* Folders and paks, searched by priority, and within one from the last added to the first. */
#ifndef HOST_SEARCH_PATH_H
#define HOST_SEARCH_PATH_H

#include "base/array.h"
#include "host/files.h"

/* Each has a PhysicsFS mount point to itself, so that the order and the case rule are ours. */
typedef struct search_source {
    char *path;
    char mount_point[16];
    int priority;
} search_source;

/* A zeroed one is empty. PhysicsFS must be running. */
typedef struct search_path {
    ARRAY(search_source) sources;
    unsigned mounts;
} search_path;

/* Adds a folder, if it exists, and then its paks from pak0 up to the first that is missing. */
void search_add_game_folder(search_path *search, const char *folder, int priority, logger *log);
/* Unmounts everything. */
void search_clear(search_path *search);

bool search_has(const search_path *search, const char *name);
bool search_read(const search_path *search, const char *name, game_file *file, q_error *error);

/* The path of what a real folder holds under that name, in any case, to be freed; or NULL. */
char *search_real_folder(const char *folder, const char *name);

#endif
