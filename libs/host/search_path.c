#include "host/search_path.h"

#include <dirent.h>
#include <errno.h>
#include <physfs.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/bytes.h"

enum { PAK_HEADER_SIZE = 12, PAK_ENTRY_SIZE = 64, PAK_NAME_SIZE = 56, MAX_FILE_SIZE = INT32_MAX };

static const char *physfs_reason(void)
{
    return PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode());
}

char *search_real_folder(const char *folder, const char *name)
{
    char *path = mem_printf("%s/%s", folder, name);
    if (access(path, F_OK) == 0)
        return path;
    free(path);
    path = NULL;
    DIR *listing = opendir(folder);
    if (!listing)
        return NULL;
    for (const struct dirent *entry; !path && (entry = readdir(listing));)
        if (strcasecmp(entry->d_name, name) == 0)
            path = mem_printf("%s/%s", folder, entry->d_name);
    closedir(listing);
    return path;
}

/* ---- Mounting ---- */

static bool check_pak_entry(const uint8_t *entry, uint64_t pak_size, q_error *error)
{
    if (!memchr(entry, 0, PAK_NAME_SIZE))
        return error_set(error, "a name in its directory has no end");
    reader in = reader_of((q_bytes){entry + PAK_NAME_SIZE, PAK_ENTRY_SIZE - PAK_NAME_SIZE});
    const uint64_t start = read_u32(&in), size = read_u32(&in);
    return start + size <= pak_size ||
           error_set(error, "%s lies beyond its end", (const char *)entry);
}

/* PhysicsFS trusts a pak's directory. */
static bool check_pak(FILE *pak, q_error *error)
{
    struct stat status;
    uint8_t header[PAK_HEADER_SIZE];
    if (fstat(fileno(pak), &status) != 0 || fread(header, sizeof header, 1, pak) != 1 ||
        memcmp(header, "PACK", 4) != 0)
        return error_set(error, "not a pak file");

    reader in = reader_of((q_bytes){header + 4, sizeof header - 4});
    const uint32_t start = read_u32(&in), size = read_u32(&in);
    if (size % PAK_ENTRY_SIZE || fseeko(pak, (off_t)start, SEEK_SET) != 0)
        return error_set(error, "its directory is damaged");
    for (uint32_t i = 0; i < size / PAK_ENTRY_SIZE; i++) {
        uint8_t entry[PAK_ENTRY_SIZE];
        if (fread(entry, sizeof entry, 1, pak) != 1)
            return error_set(error, "its directory is cut short");
        if (!check_pak_entry(entry, (uint64_t)status.st_size, error))
            return false;
    }
    return true;
}

static bool mount(search_path *search, const char *path, int priority, q_error *error)
{
    if (PHYSFS_getMountPoint(path))
        return true;
    search_source source = {.priority = priority};
    snprintf(source.mount_point, sizeof source.mount_point, "%u", search->mounts++);
    if (!PHYSFS_mount(path, source.mount_point, 0))
        return error_set(error, "%s", physfs_reason());
    source.path = mem_string(path);
    search_source *place = array_extend(&search->sources, 1);
    for (; place > search->sources.items && place[-1].priority > priority; place--)
        *place = place[-1];
    *place = source;
    return true;
}

static bool mount_pak(search_path *search, const char *path, int priority, q_error *error)
{
    FILE *pak = fopen(path, "rbe");
    if (!pak)
        return error_set(error, "%s", strerror(errno));
    const bool sound = check_pak(pak, error);
    fclose(pak);
    return sound && mount(search, path, priority, error);
}

void search_add_game_folder(search_path *search, const char *folder, int priority, logger *log)
{
    q_error error;
    if (access(folder, F_OK) != 0)
        return;
    if (!mount(search, folder, priority, &error))
        log_warning(log, "%s: %s", folder, error.text);
    for (int number = 0;; number++) {
        char name[32];
        snprintf(name, sizeof name, "pak%d.pak", number);
        char *path = search_real_folder(folder, name);
        if (!path)
            return;
        if (!mount_pak(search, path, priority, &error))
            log_warning(log, "%s: %s; leaving it out", path, error.text);
        free(path);
    }
}

void search_clear(search_path *search)
{
    ARRAY_EACH (source, &search->sources) {
        PHYSFS_unmount(source->path);
        free(source->path);
    }
    array_free(&search->sources);
}

/* ---- Finding ---- */

static bool is_file(const char *path)
{
    PHYSFS_Stat status;
    return PHYSFS_stat(path, &status) && status.filetype != PHYSFS_FILETYPE_DIRECTORY &&
           status.filetype != PHYSFS_FILETYPE_OTHER;
}

typedef struct case_search {
    const char *rest; /* of the name, below the folder that is being listed */
    char *found;
} case_search;

/* Goes into every match, since a pak may hold both "maps" and "MAPS". */
static PHYSFS_EnumerateCallbackResult match_any_case(void *context, const char *folder,
                                                     const char *entry)
{
    case_search *search = context;
    const size_t length = strcspn(search->rest, "/");
    if (strncasecmp(search->rest, entry, length) != 0 || entry[length])
        return PHYSFS_ENUM_OK;
    char *path = mem_printf("%s/%s", folder, entry);
    if (search->rest[length]) {
        case_search below = {.rest = search->rest + length + 1};
        PHYSFS_enumerate(path, match_any_case, &below);
        search->found = below.found;
    } else if (is_file(path)) {
        search->found = mem_string(path);
    }
    free(path);
    return search->found ? PHYSFS_ENUM_STOP : PHYSFS_ENUM_OK;
}

static char *locate_in(const search_source *source, const char *name)
{
    char *path = mem_printf("%s/%s", source->mount_point, name);
    if (is_file(path))
        return path;
    free(path);
    case_search search = {.rest = name};
    PHYSFS_enumerate(source->mount_point, match_any_case, &search);
    return search.found;
}

/* The file's PhysicsFS path, to be freed; or NULL. */
static char *locate(const search_path *search, const char *name, int *priority)
{
    for (size_t i = search->sources.count; i-- > 0;) {
        char *path = locate_in(&search->sources.items[i], name);
        if (path) {
            *priority = search->sources.items[i].priority;
            return path;
        }
    }
    return NULL;
}

bool search_has(const search_path *search, const char *name)
{
    int priority;
    char *path = locate(search, name, &priority);
    const bool found = path != NULL;
    free(path);
    return found;
}

static bool read_whole(PHYSFS_File *handle, q_bytes *bytes, q_error *error)
{
    const PHYSFS_sint64 size = PHYSFS_fileLength(handle);
    if (size < 0 || size >= MAX_FILE_SIZE)
        return error_set(error, "larger than 2 GB");
    uint8_t *data = mem_resize(NULL, (size_t)size + 1, 1);
    if (PHYSFS_readBytes(handle, data, (PHYSFS_uint64)size) != size) {
        free(data);
        return error_set(error, "cannot be read to its end");
    }
    data[size] = 0;
    *bytes = (q_bytes){data, (size_t)size};
    return true;
}

bool search_read(const search_path *search, const char *name, game_file *file, q_error *error)
{
    char *path = locate(search, name, &file->priority);
    if (!path)
        return error_set(error, "%s: not found", name);
    PHYSFS_File *handle = PHYSFS_openRead(path);
    free(path);
    if (!handle)
        return error_set(error, "%s: %s", name, physfs_reason());
    const bool done = read_whole(handle, &file->bytes, error);
    PHYSFS_close(handle);
    return done || error_prefix(error, "%s", name);
}
