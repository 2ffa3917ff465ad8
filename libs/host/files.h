/* Game files: folders and paks in one search path, and the user's folder.
 *
 * PhysicsFS keeps global state, so only one `files` exists at a time. */
#ifndef HOST_FILES_H
#define HOST_FILES_H

#include "host/arguments.h"
#include "host/log.h"
#include "host/names.h"

typedef struct files files;

typedef struct game_file {
    q_bytes bytes; /* followed by a zero byte, so text is terminated */
    int priority;  /* of its game directory: a mod's is higher than id1's */
} game_file;

/* Reads -basedir, -game, -hipnotic, -rogue and -quoth. A damaged pak is named and left out. */
files *files_create(arguments line, logger *log, q_error *error);
void files_destroy(files *fs);

/* Whether a name from outside is a relative path that stays within a game directory. */
bool files_is_safe_path(const char *name);
/* The same, with no folders. */
bool files_is_plain_name(const char *name);

/* Names are tried as written and then in any case. Unsafe ones are refused. The error names the
 * file. Release the result with files_release, which accepts a zeroed one. */
bool files_read(files *fs, const char *name, game_file *file, q_error *error);
void files_release(game_file *file);
bool files_exists(files *fs, const char *name);
/* The names in a folder ("" for the top) that end in an extension such as ".bsp", without it, in
 * alphabetical order. */
name_list files_list(files *fs, const char *folder, const char *extension, arena *pool);

/* The topmost game directory: "id1", a mod's name, or "showcase". */
const char *files_game(const files *fs);
/* Whether the showcase stands in for missing game data. */
bool files_is_showcase(const files *fs);

/* Where this game's configs, saves and screenshots go; NULL if the user has no home. */
const char *files_user_folder(const files *fs);
/* Replaces a file there, whole or not at all. */
bool files_write(files *fs, const char *name, q_bytes bytes, q_error *error);

#endif
