#include "host/files.h"

#include <ctype.h>
#include <physfs.h>
#include <unistd.h>

#include "base/bytes.h"
#include "host/search_path.h"
#include "host/storage.h"

#define BASE_GAME "id1"
#define SHOWCASE "showcase"
#define PALETTE_FILE "gfx/palette.lmp" /* where there is one, there is a game */

enum { MAX_PATH_LENGTH = 255 };
enum { PRIORITY_ENGINE, PRIORITY_SHOWCASE, PRIORITY_FIRST_GAME };

struct files {
    logger *log;
    search_path search;
    char *user_folder;
    ARRAY(const char *) games; /* from the lowest up */
    bool is_showcase;
};

/* ---- Names ---- */

static bool is_device_name(const char *part)
{
    static const char *const plain[] = {"con", "prn", "aux", "nul"};
    const size_t length = strcspn(part, "./ ");
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        if (length == 3 && strncasecmp(part, plain[i], 3) == 0)
            return true;
    return length == 4 && isdigit((unsigned char)part[3]) &&
           (strncasecmp(part, "com", 3) == 0 || strncasecmp(part, "lpt", 3) == 0);
}

bool files_is_safe_path(const char *name)
{
    if (strlen(name) > MAX_PATH_LENGTH || strpbrk(name, "\\:") || strstr(name, ".."))
        return false;
    for (const char *at = name;; at++) {
        const bool starts_part = at == name || at[-1] == '/';
        if (starts_part && (!*at || *at == '/' || *at == '.' || is_device_name(at)))
            return false;
        if (iscntrl((unsigned char)*at))
            return !*at;
    }
}

bool files_is_plain_name(const char *name)
{
    return files_is_safe_path(name) && !strchr(name, '/');
}

/* ---- Setting up ---- */

static bool holds_base_game(const char *folder)
{
    char *game = search_real_folder(folder, BASE_GAME);
    const bool found = game != NULL;
    free(game);
    return found;
}

/* Lists in `tried` the folders that it looks in. */
static char *find_base_folder(arguments line, const char *data_home, writer *tried)
{
    const char *given = arguments_value(line, "-basedir");
    if (given) {
        write_text(tried, "%s", given);
        return mem_string(given);
    }
    char *candidates[] = {
        getcwd(NULL, 0),
        data_home ? mem_printf("%s/games/quake", data_home) : NULL,
        mem_string("/usr/local/share/games/quake"),
        mem_string("/usr/share/games/quake"),
    };
    char *found = NULL;
    for (size_t i = 0; i < COUNT_OF(candidates); i++) {
        if (!found && candidates[i]) {
            write_text(tried, "%s%s", tried->count ? ", " : "", candidates[i]);
            if (holds_base_game(candidates[i]))
                found = mem_string(candidates[i]);
        }
        free(candidates[i]);
    }
    return found ? found : mem_string(".");
}

static bool add_game(files *fs, const char *name, q_error *error)
{
    if (!files_is_plain_name(name))
        return error_set(error, "-game takes the name of a folder beside id1, not \"%s\"", name);
    ARRAY_EACH (game, &fs->games)
        if (strcasecmp(*game, name) == 0)
            return true;
    array_push(&fs->games, name);
    return true;
}

static bool list_games(files *fs, arguments line, q_error *error)
{
    static const char *const packs[] = {"-rogue", "-hipnotic", "-quoth"};
    array_push(&fs->games, BASE_GAME);
    for (size_t i = 0; i < COUNT_OF(packs); i++)
        if (arguments_has(line, packs[i]))
            array_push(&fs->games, packs[i] + 1);
    for (arguments group; arguments_next(&line, &group);)
        if (strcmp(group.words[0], "-game") == 0 &&
            !add_game(fs, group.count > 1 ? group.words[1] : "", error))
            return false;
    return true;
}

/* False if there is no such folder. */
static bool mount_folder(files *fs, const char *parent, const char *name, int priority)
{
    char *folder = parent ? search_real_folder(parent, name) : NULL;
    if (!folder)
        return false;
    search_add_game_folder(&fs->search, folder, priority, fs->log);
    free(folder);
    return true;
}

static void mount_user_folder(files *fs)
{
    const int priority = PRIORITY_FIRST_GAME + (int)fs->games.count - 1;
    if (fs->user_folder)
        search_add_game_folder(&fs->search, fs->user_folder, priority, fs->log);
}

/* A missing game is dropped, or saving the config would make a folder of a misspelt name. */
static void mount_games(files *fs, const char *base_folder, const char *user_root)
{
    size_t kept = 0;
    for (size_t i = 0; i < fs->games.count; i++) {
        const char *game = fs->games.items[i];
        const int priority = PRIORITY_FIRST_GAME + (int)kept;
        const bool installed = mount_folder(fs, base_folder, game, priority);
        if (mount_folder(fs, user_root, game, priority) || installed || i == 0)
            fs->games.items[kept++] = game;
        else
            log_warning(fs->log, "there is no game folder %s/%s", base_folder, game);
    }
    fs->games.count = kept;
}

static void mount_all(files *fs, arguments line)
{
    const char *engine_data = getenv("QUENCH_DATA_PATH");
    if (!engine_data || !*engine_data)
        engine_data = QUENCH_DATA_DIR;
    char *data_home = storage_data_home();
    char *user_root = data_home ? mem_printf("%s/quench", data_home) : NULL;
    writer tried = {0};
    char *base_folder = find_base_folder(line, data_home, &tried);

    mount_folder(fs, engine_data, "base", PRIORITY_ENGINE);
    mount_games(fs, base_folder, user_root);
    fs->is_showcase = !files_exists(fs, PALETTE_FILE);
    if (fs->is_showcase) {
        log_info(fs->log, "Found no game data (" BASE_GAME "/pak0.pak) in %s%s%s",
                 writer_text(&tried), user_root ? " or " : "", user_root ? user_root : "");
        if (mount_folder(fs, engine_data, SHOWCASE, PRIORITY_SHOWCASE))
            log_info(fs->log, "Opening the showcase; -basedir FOLDER says where a game is");
        else
            log_warning(fs->log, "the showcase is missing from %s", engine_data);
        if (fs->games.count == 1)
            fs->games.items[0] = SHOWCASE;
    }
    if (user_root)
        fs->user_folder = mem_printf("%s/%s", user_root, files_game(fs));
    if (fs->is_showcase)
        mount_user_folder(fs);

    array_free(&tried);
    free(base_folder);
    free(user_root);
    free(data_home);
}

files *files_create(arguments line, logger *log, q_error *error)
{
    if (!PHYSFS_init(NULL)) {
        error_format(error, "cannot start PhysicsFS: %s",
                     PHYSFS_getErrorByCode(PHYSFS_getLastErrorCode()));
        return NULL;
    }
    PHYSFS_permitSymbolicLinks(1);
    files *fs = mem_new(files, 1);
    fs->log = log;
    if (!list_games(fs, line, error)) {
        files_destroy(fs);
        return NULL;
    }
    mount_all(fs, line);
    return fs;
}

void files_destroy(files *fs)
{
    if (!fs)
        return;
    search_clear(&fs->search);
    PHYSFS_deinit();
    array_free(&fs->games);
    free(fs->user_folder);
    free(fs);
}

/* ---- Reading and writing ---- */

static bool check_name(const char *name, q_error *error)
{
    return files_is_safe_path(name) || error_set(error, "%s: not a safe file name", name);
}

bool files_read(files *fs, const char *name, game_file *file, q_error *error)
{
    *file = (game_file){0};
    return check_name(name, error) && search_read(&fs->search, name, file, error);
}

void files_release(game_file *file)
{
    free((void *)file->bytes.data);
    *file = (game_file){0};
}

bool files_exists(files *fs, const char *name)
{
    return files_is_safe_path(name) && search_has(&fs->search, name);
}

name_list files_list(files *fs, const char *folder, const char *extension, arena *pool)
{
    name_table found = {0};
    ARRAY_EACH (source, &fs->search.sources) {
        char *path = mem_printf("%s/%s", source->mount_point, folder);
        char **listing = PHYSFS_enumerateFiles(path);
        for (char **file = listing; file && *file; file++) {
            const char *dot = strrchr(*file, '.');
            if (!dot || strcasecmp(dot, extension) != 0 || !files_is_plain_name(*file))
                continue;
            char *name = arena_string(pool, *file, (size_t)(dot - *file));
            if (!names_find(&found, name))
                names_add(&found, name, name);
        }
        PHYSFS_freeList(listing);
        free(path);
    }
    const name_list list = names_list(&found, pool);
    names_free(&found);
    return list;
}

const char *files_game(const files *fs)
{
    return fs->games.items[fs->games.count - 1];
}

bool files_is_showcase(const files *fs)
{
    return fs->is_showcase;
}

const char *files_user_folder(const files *fs)
{
    return fs->user_folder;
}

bool files_write(files *fs, const char *name, q_bytes bytes, q_error *error)
{
    if (!check_name(name, error))
        return false;
    if (!fs->user_folder)
        return error_set(error, "cannot write %s: neither XDG_DATA_HOME nor HOME is set", name);
    char *path = mem_printf("%s/%s", fs->user_folder, name);
    const bool written = storage_write(path, bytes, true, error);
    free(path);
    mount_user_folder(fs); /* it may be new */
    return written;
}
