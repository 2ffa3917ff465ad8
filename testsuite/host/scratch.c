#include "testsuite/host/scratch.h"

#include <ftw.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/arena.h"
#include "host/storage.h"
#include "testsuite/support/test.h"

static char *root;
static arena pool;

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
    (void)status, (void)type, (void)walk;
    return remove(path);
}

static void remove_root(void)
{
    if (root)
        nftw(root, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
    free(root);
    arena_free(&pool);
}

void scratch_begin(void)
{
    if (!root)
        atexit(remove_root);
    remove_root();
    const char *parent = getenv("TMPDIR");
    root = mem_printf("%s/quench-test-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(root));
    setenv("XDG_DATA_HOME", scratch_path("data"), 1);
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
}

const char *scratch_path(const char *relative)
{
    char *path = arena_alloc(&pool, strlen(root) + strlen(relative) + 2, 1);
    sprintf(path, "%s/%s", root, relative);
    return path;
}

void scratch_write(const char *relative, q_bytes bytes)
{
    q_error error;
    REQUIRE_THAT(storage_write(scratch_path(relative), bytes, false, &error), "%s", error.text);
}

void scratch_write_text(const char *relative, const char *text)
{
    scratch_write(relative, (q_bytes){(const uint8_t *)text, strlen(text)});
}

void scratch_link(const char *relative, const char *target)
{
    scratch_write_text(relative, ""); /* makes its folders */
    REQUIRE(remove(scratch_path(relative)) == 0 && symlink(target, scratch_path(relative)) == 0);
}

q_bytes scratch_read(const char *relative)
{
    struct stat status;
    FILE *file = stat(scratch_path(relative), &status) ? NULL : fopen(scratch_path(relative), "rb");
    if (!file)
        return (q_bytes){0};
    uint8_t *data = arena_alloc(&pool, (size_t)status.st_size + 1, 1);
    const size_t size = fread(data, 1, (size_t)status.st_size, file);
    fclose(file);
    return (q_bytes){data, size};
}
