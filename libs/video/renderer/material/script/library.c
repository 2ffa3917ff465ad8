#include "renderer/material/script/library.h"

#include <fnmatch.h>
#include <stdio.h>

/* With room for an extension, and for one character that marks a longer name as too long. */
typedef char name_buffer[MTR_MAX_NAME + sizeof ".jpeg" + 1];

void mtr_library_destroy(mtr_library *library)
{
    if (!library)
        return;
    array_free(&library->messages);
    array_free(&library->patterns);
    mtr_index_free(&library->materials);
    mtr_index_free(&library->tables);
    arena_free(&library->pool);
}

/* Any of the names, which it normalises, comes before any pattern. */
static const mtr_material *find_any(const mtr_library *library, name_buffer *names, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        mtr_normalize_name(names[i]);
        const mtr_material *found = mtr_index_find(&library->materials, names[i]);
        if (found)
            return found;
    }
    ARRAY_EACH (pattern, &library->patterns)
        for (size_t i = 0; i < count; i++)
            if (fnmatch((*pattern)->name, names[i], 0) == 0)
                return *pattern;
    return NULL;
}

const mtr_material *mtr_find(const mtr_library *library, const char *name)
{
    name_buffer copy;
    snprintf(copy, sizeof copy, "%s", name);
    return find_any(library, &copy, 1);
}

const mtr_material *mtr_find_texture(const mtr_library *library, const char *map,
                                     const char *texture)
{
    const bool liquid = *texture == '*';
    const char *mark = liquid ? "#" : "";
    name_buffer names[2];
    snprintf(names[0], sizeof *names, "textures/%s/%s%s", map, mark, texture + liquid);
    snprintf(names[1], sizeof *names, "textures/%s%s", mark, texture + liquid);
    return find_any(library, names, COUNT_OF(names));
}

const mtr_material *mtr_find_skin(const mtr_library *library, const char *model, unsigned index)
{
    name_buffer name;
    snprintf(name, sizeof name, "%s_%u", model, index);
    return find_any(library, &name, 1);
}
