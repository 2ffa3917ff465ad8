/* The console's input line, with its history and completion. */
#ifndef CLIENT_PROMPT_H
#define CLIENT_PROMPT_H

#include "host/host.h"

enum { PROMPT_SIZE = 256, PROMPT_HISTORY = 64 };

/* A zeroed one is empty. */
typedef struct prompt {
    char text[PROMPT_SIZE];
    size_t cursor;
    char *history[PROMPT_HISTORY]; /* a ring */
    size_t entered;                /* lines so far */
    size_t recalled;               /* how far back in the history `text` is from; 0 for the draft */
    char draft[PROMPT_SIZE];
} prompt;

void prompt_free(prompt *line);
void prompt_type(prompt *line, char letter);
/* Enter echoes the line and queues it on the host's shell. */
void prompt_key(prompt *line, host *h, key_code key, bool control);

#endif
