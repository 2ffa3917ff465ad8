#include "tools/material/files.h"

#include <errno.h>
#include <fts.h>
#include <stdio.h>
#include <strings.h>

typedef struct collection {
    ARRAY(mtr_source) sources;
    arena pool;
    size_t failures;
} collection;

static void report(collection *found, const char *path, int cause)
{
    fprintf(stderr, "%s: error: %s\n", path, strerror(cause));
    found->failures++;
}

/* Stops just past the size limit, which is enough for the parser to refuse the file. */
static void add_file(collection *found, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file) {
        report(found, path, errno);
        return;
    }
    writer text = {0};
    uint8_t block[BUFSIZ];
    for (size_t size; text.count <= MTR_MAX_FILE_SIZE && (size = fread(block, 1, BUFSIZ, file));)
        write_bytes(&text, block, size);
    if (ferror(file)) {
        report(found, path, errno);
    } else {
        const mtr_source source = {arena_string(&found->pool, path, strlen(path)),
                                   {arena_copy(&found->pool, text.items, text.count), text.count}};
        array_push(&found->sources, source);
    }
    array_free(&text);
    fclose(file);
}

static int compare_entries(const FTSENT **a, const FTSENT **b)
{
    const int order = strcasecmp((*a)->fts_name, (*b)->fts_name);
    return order ? order : strcmp((*a)->fts_name, (*b)->fts_name);
}

static void add_entry(collection *found, const FTSENT *entry)
{
    const char *extension = strrchr(entry->fts_name, '.');
    const bool named = entry->fts_level == FTS_ROOTLEVEL;
    const bool wanted = named || (extension && strcasecmp(extension, ".mtr") == 0);
    const int kind = entry->fts_info;
    if (kind == FTS_DNR || kind == FTS_ERR || (kind == FTS_NS && wanted))
        report(found, entry->fts_path, entry->fts_errno);
    else if ((wanted && (kind == FTS_F || kind == FTS_SLNONE)) || (named && kind == FTS_DEFAULT))
        add_file(found, entry->fts_path);
}

static void add_path(collection *found, char *path)
{
    FTS *walk = fts_open((char *[]){path, NULL}, FTS_LOGICAL, compare_entries);
    if (!walk) {
        report(found, path, errno);
        return;
    }
    for (const FTSENT *entry; (entry = fts_read(walk));)
        add_entry(found, entry);
    fts_close(walk);
}

mtr_library *files_load(char *const *paths, size_t count, size_t *failures)
{
    collection found = {0};
    for (size_t i = 0; i < count; i++)
        add_path(&found, paths[i]);
    mtr_library *library = mtr_library_create(found.sources.items, found.sources.count);
    *failures = found.failures;
    array_free(&found.sources);
    arena_free(&found.pool);
    return library;
}
