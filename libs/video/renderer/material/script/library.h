/* The materials and tables of a set of .mtr files, and what was wrong with them. */
#ifndef RENDERER_MATERIAL_SCRIPT_LIBRARY_H
#define RENDERER_MATERIAL_SCRIPT_LIBRARY_H

#include "base/arena.h"
#include "base/bytes.h"
#include "renderer/material/script/mtr.h"
#include "renderer/material/script/names.h"

typedef struct mtr_source {
    const char *path; /* for messages */
    q_bytes text;
} mtr_source;

typedef enum mtr_severity { MTR_ERROR, MTR_WARNING, MTR_SEVERITIES } mtr_severity;

typedef struct mtr_message {
    mtr_severity severity;
    const char *path, *text;
    uint32_t line, column; /* from 1, in characters; a tab is one */
} mtr_message;

/* Read only. */
typedef struct mtr_library {
    size_t material_count, table_count; /* declarations, with the repeated and the broken */
    size_t message_counts[MTR_SEVERITIES];
    ARRAY(mtr_message) messages;          /* by file, then by position */
    mtr_index materials, tables;          /* the first of each name */
    ARRAY(const mtr_material *) patterns; /* in written order */
    arena pool;
} mtr_library;

/* Never fails, and keeps nothing of the sources. Of two declarations of a name the first wins. */
mtr_library *mtr_library_create(const mtr_source *sources, size_t count);
void mtr_library_destroy(mtr_library *library);

/* These give the material of that name, or else the first whose pattern covers it, or NULL. */
const mtr_material *mtr_find(const mtr_library *library, const char *name);
/* textures/MAP/TEXTURE, then textures/TEXTURE. `map` has no folder and no extension. */
const mtr_material *mtr_find_texture(const mtr_library *library, const char *map,
                                     const char *texture);
/* MODEL_INDEX, as in progs/player.mdl_0. */
const mtr_material *mtr_find_skin(const mtr_library *library, const char *model, unsigned index);

/* One line: `path:line:column: error: text`. */
void mtr_write_message(writer *out, const mtr_message *message);

#endif
