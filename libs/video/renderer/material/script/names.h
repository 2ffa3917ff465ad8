/* How names are spelled, looked up and told apart. */
#ifndef RENDERER_MATERIAL_SCRIPT_NAMES_H
#define RENDERER_MATERIAL_SCRIPT_NAMES_H

#include "quench/types.h"

static inline char mtr_lower(char c)
{
    return c >= 'A' && c <= 'Z' ? (char)(c - 'A' + 'a') : c;
}

/* In place: lower case, forward slashes, and no image extension. */
void mtr_normalize_name(char *name);

typedef struct mtr_entry {
    const char *name; /* NULL in an empty slot */
    const void *value;
} mtr_entry;

/* A hash table that borrows its names and values. A zeroed one is empty. */
typedef struct mtr_index {
    mtr_entry *slots;
    size_t count, capacity;
} mtr_index;

/* If the name is taken, changes nothing and gives what it stands for; otherwise NULL. */
const void *mtr_index_add(mtr_index *index, const char *name, const void *value);
const void *mtr_index_find(const mtr_index *index, const char *name);
void mtr_index_free(mtr_index *index);

/* The search for what a mistyped word was meant to be. Start with only the word set. */
typedef struct mtr_guess {
    const char *word;
    size_t length;
    const char *best; /* NULL while nothing is close */
    size_t distance;
} mtr_guess;

void mtr_guess_consider(mtr_guess *guess, const char *candidate);
void mtr_guess_consider_all(mtr_guess *guess, const mtr_index *index);

#endif
