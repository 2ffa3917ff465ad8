#include "host/assets.h"

#include <ctype.h>

#include "formats/bsp.h"
#include "formats/mdl.h"
#include "formats/picture.h"
#include "formats/sprite.h"
#include "formats/wad.h"
#include "host/names.h"

#define PALETTE_FILE "gfx/palette.lmp"
#define WAD_FILE "gfx.wad"

/* Each entry lies in its own pool, and starts with what callers see of it. */
typedef struct model_entry {
    model_asset asset;
    arena pool;
    const char *key; /* in the table of models */
    unsigned references;
    bool is_shown;
    struct model_entry **submodels; /* of a map, made as they are asked for */
    struct model_entry *map;        /* of a submodel: it has the pool, the count and the handle */
} model_entry;

typedef struct picture_entry {
    picture_asset asset;
    arena pool;
    unsigned references;
    const char *name;
    q_image image;
} picture_entry;

struct assets {
    files *files;
    logger *log;
    q_palette palette;
    name_table models, pictures;
    unsigned expired_models, made_pictures;
    arena wad_pool;
    const wad *wad; /* read when first needed */
    const q_module *module;
    q_renderer *renderer;
};

assets *assets_create(files *fs, logger *log, q_error *error)
{
    assets *store = mem_new(assets, 1);
    store->files = fs;
    store->log = log;
    game_file file;
    const bool loaded = files_read(fs, PALETTE_FILE, &file, error) &&
                        palette_load(PALETTE_FILE, file.bytes, &store->palette, error);
    files_release(&file);
    if (loaded)
        return store;
    error_format_prefix(error, "nothing can be drawn without a palette");
    free(store);
    return NULL;
}

void assets_destroy(assets *store)
{
    if (!store)
        return;
    for (size_t i = 0; i < store->models.capacity; i++)
        if (store->models.slots[i].item)
            arena_free(&((model_entry *)store->models.slots[i].item)->pool);
    for (size_t i = 0; i < store->pictures.capacity; i++)
        if (store->pictures.slots[i].item)
            arena_free(&((picture_entry *)store->pictures.slots[i].item)->pool);
    names_free(&store->models);
    names_free(&store->pictures);
    arena_free(&store->wad_pool);
    free(store);
}

const q_palette *assets_palette(const assets *store)
{
    return &store->palette;
}

/* ---- Models ---- */

/* A mod's map must not take the colours of a map of the same name below it. */
static game_file read_lit(assets *store, const char *map_name, int map_priority)
{
    const char *dot = strrchr(map_name, '.');
    char *name =
        mem_printf("%.*s.lit", (int)(dot ? (size_t)(dot - map_name) : strlen(map_name)), map_name);
    game_file lit;
    q_error missing;
    if (files_read(store->files, name, &lit, &missing) && lit.priority < map_priority)
        files_release(&lit);
    free(name);
    return lit;
}

static const q_bsp *parse_map(assets *store, arena *pool, const char *name, const game_file *file,
                              q_error *error)
{
    game_file lit = read_lit(store, name, file->priority);
    q_error warning = {""};
    const q_bsp *bsp = bsp_load(pool, name, file->bytes, lit.bytes, &warning, error);
    files_release(&lit);
    if (bsp && *warning.text)
        log_warning(store->log, "%s", warning.text);
    return bsp;
}

static bool has_magic(const game_file *file, const char *magic)
{
    return strncmp((const char *)file->bytes.data, magic, strlen(magic)) == 0;
}

static bool has_extension(const char *name, const char *extension)
{
    const char *dot = strrchr(name, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

static bool parse_model(assets *store, model_entry *entry, const game_file *file, q_error *error)
{
    model_asset *asset = &entry->asset;
    if (has_magic(file, "IDPO")) {
        if (!(asset->mdl = mdl_load(&entry->pool, asset->name, file->bytes, error)))
            return false;
        asset->bounds = asset->mdl->bounds;
    } else if (has_magic(file, "IDSP")) {
        if (!(asset->sprite = sprite_load(&entry->pool, asset->name, file->bytes, error)))
            return false;
        asset->bounds = asset->sprite->bounds;
    } else if (has_extension(asset->name, ".mdl") || has_extension(asset->name, ".spr")) {
        return error_set(error, "%s: not a Quake model or sprite", asset->name);
    } else {
        if (!(asset->bsp = parse_map(store, &entry->pool, asset->name, file, error)))
            return false;
        asset->bounds = asset->bsp->submodels[0].bounds;
        entry->submodels = arena_new(&entry->pool, model_entry *, asset->bsp->submodel_count);
    }
    return true;
}

static model_entry *read_model(assets *store, const char *name, q_error *error)
{
    game_file file;
    if (!files_read(store->files, name, &file, error))
        return NULL;
    arena pool = {0};
    model_entry *entry = arena_new(&pool, model_entry, 1);
    entry->key = entry->asset.name = arena_string(&pool, name, strlen(name));
    entry->pool = pool;
    const bool parsed = parse_model(store, entry, &file, error);
    files_release(&file);
    if (!parsed) {
        arena_free(&entry->pool);
        return NULL;
    }
    names_add(&store->models, entry->key, entry);
    return entry;
}

static model_entry *owner_of(const model_asset *asset)
{
    model_entry *entry = (model_entry *)asset;
    return entry->map ? entry->map : entry;
}

static model_entry *find_submodel(const char *name, const model_asset *map, q_error *error)
{
    char *end;
    const unsigned long index = strtoul(name + 1, &end, 10);
    if (!map || !map->bsp || !isdigit((unsigned char)name[1]) || *end ||
        index >= map->bsp->submodel_count) {
        error_format(error, "%s: %s has no such submodel", name, map ? map->name : "the map");
        return NULL;
    }
    model_entry *owner = owner_of(map);
    if (!owner->submodels[index]) {
        model_entry *entry = arena_new(&owner->pool, model_entry, 1);
        entry->map = owner;
        entry->asset = owner->asset;
        entry->asset.name = arena_string(&owner->pool, name, strlen(name));
        entry->asset.submodel = (uint32_t)index;
        entry->asset.bounds = map->bsp->submodels[index].bounds;
        owner->submodels[index] = entry;
    }
    return owner->submodels[index];
}

const model_asset *assets_load_model(assets *store, const char *name, const model_asset *map,
                                     q_error *error)
{
    model_entry *entry = NULL;
    if (name[0] == '*')
        entry = find_submodel(name, map, error);
    else if (!(entry = names_find(&store->models, name)))
        entry = read_model(store, name, error);
    if (!entry)
        return NULL;
    owner_of(&entry->asset)->references++;
    return &entry->asset;
}

void assets_expire_model(assets *store, const char *name)
{
    model_entry *entry = names_find(&store->models, name);
    if (!entry)
        return;
    char key[32]; /* a load never looks in the table for a name with a star */
    const int length = snprintf(key, sizeof key, "*expired %u", ++store->expired_models);
    names_remove(&store->models, entry->key);
    entry->key = arena_string(&entry->pool, key, (size_t)length);
    names_add(&store->models, entry->key, entry);
}

static void hand_over_model(const assets *store, model_entry *entry)
{
    model_asset *asset = &entry->asset;
    q_error error;
    if (!store->renderer)
        asset->model = NULL;
    else if (asset->bsp)
        asset->model = store->module->load_bsp(store->renderer, asset->bsp, &error);
    else if (asset->mdl)
        asset->model = store->module->load_mdl(store->renderer, asset->mdl, &error);
    else
        asset->model = store->module->load_sprite(store->renderer, asset->sprite, &error);
    if (store->renderer && !asset->model)
        log_warning(store->log, "cannot draw %s: %s", asset->name, error.text);

    for (uint32_t i = 0; asset->bsp && i < asset->bsp->submodel_count; i++)
        if (entry->submodels[i])
            entry->submodels[i]->asset.model = asset->model;
}

void assets_show_model(assets *store, const model_asset *asset)
{
    model_entry *entry = owner_of(asset);
    if (!entry->is_shown)
        hand_over_model(store, entry);
    entry->is_shown = true;
}

void assets_release_model(assets *store, const model_asset *asset)
{
    model_entry *entry = asset ? owner_of(asset) : NULL;
    if (!entry || --entry->references)
        return;
    if (entry->asset.model)
        store->module->release_model(store->renderer, (q_model *)entry->asset.model);
    names_remove(&store->models, entry->key);
    arena_free(&entry->pool);
}

/* ---- Pictures ---- */

static void hand_over_picture(const assets *store, picture_entry *entry)
{
    q_error error;
    entry->asset.picture = store->renderer
                               ? store->module->load_picture(store->renderer, &entry->image, &error)
                               : NULL;
    if (store->renderer && !entry->asset.picture)
        log_warning(store->log, "cannot draw %s: %s", entry->name, error.text);
}

/* Takes over the pool, which holds the pixels. */
static picture_entry *add_picture(assets *store, arena pool, const char *name, q_image image)
{
    picture_entry *entry = arena_new(&pool, picture_entry, 1);
    entry->asset = (picture_asset){.width = image.width, .height = image.height};
    entry->name = arena_string(&pool, name, strlen(name));
    entry->image = image;
    entry->references = 1;
    entry->pool = pool;
    names_add(&store->pictures, entry->name, entry);
    hand_over_picture(store, entry);
    return entry;
}

static bool read_wad(assets *store, q_error *error)
{
    game_file file;
    if (!store->wad && files_read(store->files, WAD_FILE, &file, error)) {
        arena_free(&store->wad_pool);
        store->wad = wad_load(&store->wad_pool, WAD_FILE, file.bytes, error);
        files_release(&file);
    }
    return store->wad;
}

static bool read_picture(assets *store, arena *pool, const char *name, q_image *image,
                         q_error *error)
{
    if (!has_extension(name, ".lmp"))
        return read_wad(store, error) && wad_picture(pool, store->wad, name, image, error);
    game_file file;
    const bool loaded = files_read(store->files, name, &file, error) &&
                        picture_load(pool, name, file.bytes, image, error);
    files_release(&file);
    return loaded;
}

const picture_asset *assets_load_picture(assets *store, const char *name, q_error *error)
{
    picture_entry *entry = names_find(&store->pictures, name);
    if (entry) {
        entry->references++;
        return &entry->asset;
    }
    arena pool = {0};
    q_image image;
    if (read_picture(store, &pool, name, &image, error))
        return &add_picture(store, pool, name, image)->asset;
    arena_free(&pool);
    return NULL;
}

const picture_asset *assets_make_picture(assets *store, const q_image *image)
{
    const size_t pixel_bytes = image->format == Q_PIXELS_RGBA ? sizeof(q_rgba) : 1;
    arena pool = {0};
    q_image copy = *image;
    copy.pixels = arena_copy(&pool, image->pixels, pixel_bytes * image->width * image->height);
    char name[32]; /* too long for a wad's entry, and no file */
    snprintf(name, sizeof name, "generated picture %u", ++store->made_pictures);
    return &add_picture(store, pool, name, copy)->asset;
}

void assets_release_picture(assets *store, const picture_asset *asset)
{
    picture_entry *entry = (picture_entry *)asset;
    if (!entry || --entry->references)
        return;
    if (asset->picture)
        store->module->release_picture(store->renderer, (q_picture *)asset->picture);
    names_remove(&store->pictures, entry->name);
    arena_free(&entry->pool);
}

void assets_set_renderer(assets *store, const q_module *module, q_renderer *renderer)
{
    store->module = module;
    store->renderer = renderer;
    for (size_t i = 0; i < store->models.capacity; i++) {
        model_entry *entry = store->models.slots[i].item;
        if (entry && entry->is_shown)
            hand_over_model(store, entry);
    }
    for (size_t i = 0; i < store->pictures.capacity; i++)
        if (store->pictures.slots[i].item)
            hand_over_picture(store, store->pictures.slots[i].item);
}
