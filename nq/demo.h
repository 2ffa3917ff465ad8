/* Reading .dem files: a line with the music track, and then the messages that a client got. */
#ifndef NQ_DEMO_H
#define NQ_DEMO_H

#include "base/bytes.h"
#include "host/files.h"

/* A zeroed one is closed. */
typedef struct demo {
    char *name;
    game_file file;
    reader in;
} demo;

typedef struct demo_block {
    q_vec3 aim; /* finite */
    q_bytes message;
} demo_block;

typedef enum demo_status { DEMO_BLOCK, DEMO_END, DEMO_BAD } demo_status;

/* Adds ".dem" to a name that lacks it. */
bool demo_open(demo *film, files *fs, const char *name, q_error *error);
void demo_close(demo *film);
/* The message lasts until the demo is closed. A file that is cut short simply ends. */
demo_status demo_read(demo *film, demo_block *block, q_error *error);

#endif
