#include "host/storage.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/memory.h"

/* The XDG specification says to ignore a relative path. */
static char *xdg_folder(const char *variable, const char *under_home)
{
    const char *folder = getenv(variable), *home = getenv("HOME");
    if (folder && *folder == '/')
        return mem_string(folder);
    return home && *home ? mem_printf("%s/%s", home, under_home) : NULL;
}

char *storage_data_home(void)
{
    return xdg_folder("XDG_DATA_HOME", ".local/share");
}

char *storage_cache_home(void)
{
    return xdg_folder("XDG_CACHE_HOME", ".cache");
}

/* A folder that cannot be made shows when the file is opened. */
static void make_parents(char *path)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
}

static bool write_new_file(const char *path, q_bytes bytes, bool durable)
{
    FILE *file = fopen(path, "wbe");
    if (!file)
        return false;
    const bool written = (!bytes.size || fwrite(bytes.data, bytes.size, 1, file) == 1) &&
                         fflush(file) == 0 && (!durable || fsync(fileno(file)) == 0);
    return fclose(file) == 0 && written;
}

bool storage_write(const char *path, q_bytes bytes, bool durable, q_error *error)
{
    /* A config that the user keeps elsewhere stays linked. */
    char *target = realpath(path, NULL);
    char *draft = mem_printf("%s.%ld.tmp", target ? target : path, (long)getpid());
    make_parents(draft);
    const bool done =
        write_new_file(draft, bytes, durable) && rename(draft, target ? target : path) == 0;
    if (!done) {
        error_format(error, "cannot write %s: %s", path, strerror(errno));
        unlink(draft);
    }
    free(draft);
    free(target);
    return done;
}
