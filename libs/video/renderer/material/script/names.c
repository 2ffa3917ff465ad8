#include "renderer/material/script/names.h"

#include <string.h>
#include <xxhash.h>

#include "base/maths.h"
#include "base/memory.h"

enum { FIRST_CAPACITY = 16, MAX_EDITS = 2, LETTERS_PER_EDIT = 3 };

void mtr_normalize_name(char *name)
{
    static const char *const extensions[] = {".tga", ".png", ".jpg", ".jpeg", ".pcx", ".dds"};
    for (char *c = name; *c; c++)
        *c = *c == '\\' ? '/' : mtr_lower(*c);
    char *dot = strrchr(name, '.');
    for (size_t i = 0; dot && i < COUNT_OF(extensions); i++)
        if (strcmp(dot, extensions[i]) == 0)
            *dot = '\0';
}

static mtr_entry *slot_for(const mtr_index *index, const char *name)
{
    for (size_t i = XXH3_64bits(name, strlen(name));; i++) {
        mtr_entry *slot = &index->slots[i & (index->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0)
            return slot;
    }
}

static void grow(mtr_index *index)
{
    const mtr_index old = *index;
    index->capacity = MAX(2 * old.capacity, FIRST_CAPACITY);
    index->slots = mem_new(mtr_entry, index->capacity);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].name)
            *slot_for(index, old.slots[i].name) = old.slots[i];
    free(old.slots);
}

const void *mtr_index_add(mtr_index *index, const char *name, const void *value)
{
    if (2 * index->count >= index->capacity)
        grow(index);
    mtr_entry *slot = slot_for(index, name);
    if (slot->name)
        return slot->value;
    *slot = (mtr_entry){name, value};
    index->count++;
    return NULL;
}

const void *mtr_index_find(const mtr_index *index, const char *name)
{
    return index->count ? slot_for(index, name)->value : NULL;
}

void mtr_index_free(mtr_index *index)
{
    free(index->slots);
    *index = (mtr_index){0};
}

/* Whether so many letters added, dropped, changed or swapped turn the word into the other. */
static bool within_edits(const char *word, size_t length, const char *other, size_t edits)
{
    for (; length && mtr_lower(*word) == mtr_lower(*other); length--, word++)
        other++;
    if (!length || !*other)
        return length + strlen(other) <= edits;
    if (!edits--)
        return false;
    const bool swapped = length > 1 && mtr_lower(word[0]) == mtr_lower(other[1]) &&
                         mtr_lower(word[1]) == mtr_lower(other[0]);
    return (swapped && within_edits(word + 2, length - 2, other + 2, edits)) ||
           within_edits(word + 1, length - 1, other + 1, edits) ||
           within_edits(word + 1, length - 1, other, edits) ||
           within_edits(word, length, other + 1, edits);
}

void mtr_guess_consider(mtr_guess *guess, const char *candidate)
{
    const size_t beyond =
        guess->best ? guess->distance : MIN((guess->length + 1) / LETTERS_PER_EDIT, MAX_EDITS) + 1;
    for (size_t edits = 0; edits < beyond; edits++)
        if (within_edits(guess->word, guess->length, candidate, edits)) {
            guess->best = candidate;
            guess->distance = edits;
            return;
        }
}

void mtr_guess_consider_all(mtr_guess *guess, const mtr_index *index)
{
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].name)
            mtr_guess_consider(guess, index->slots[i].name);
}
