#include "formats/bsp_loader.h"
#include "formats/entities.h"

enum { BSP_VERSION = 29, LIT_VERSION = 1, MAX_FILE_SIZE = INT32_MAX };

static const struct {
    const char *name;
    uint8_t record_size[BSP_DIALECTS];
} lump_layouts[LUMP_COUNT] = {
    [LUMP_ENTITIES] = {"entity", {1, 1, 1}},
    [LUMP_PLANES] = {"plane", {20, 20, 20}},
    [LUMP_TEXTURES] = {"texture", {1, 1, 1}},
    [LUMP_VERTICES] = {"vertex", {12, 12, 12}},
    [LUMP_VISIBILITY] = {"visibility", {1, 1, 1}},
    [LUMP_NODES] = {"node", {24, 32, 44}},
    [LUMP_TEXINFOS] = {"texinfo", {40, 40, 40}},
    [LUMP_FACES] = {"face", {20, 28, 28}},
    [LUMP_LIGHT] = {"light", {1, 1, 1}},
    [LUMP_CLIPNODES] = {"clip node", {8, 12, 12}},
    [LUMP_LEAFS] = {"leaf", {28, 32, 44}},
    [LUMP_MARKS] = {"leaf face", {2, 4, 4}},
    [LUMP_EDGES] = {"edge", {4, 8, 8}},
    [LUMP_FACE_EDGES] = {"face edge", {4, 4, 4}},
    [LUMP_SUBMODELS] = {"model", {64, 64, 64}},
};

static bool read_dialect(bsp_loader *loader, reader *in)
{
    static const char magics[BSP_DIALECTS][MAGIC_SIZE + 1] = {{BSP_VERSION}, "2PSB", "BSP2"};
    const uint8_t *magic = read_bytes(in, MAGIC_SIZE);
    for (bsp_dialect dialect = 0; magic && dialect < BSP_DIALECTS; dialect++) {
        if (memcmp(magic, magics[dialect], MAGIC_SIZE) == 0) {
            loader->dialect = dialect;
            return true;
        }
    }
    return error_set(loader->error, "not a BSP file of version 29, BSP2 or 2PSB");
}

static bool read_header(bsp_loader *loader, q_bytes file)
{
    reader in = reader_of(file);
    if (!read_dialect(loader, &in))
        return false;
    if (file.size > MAX_FILE_SIZE)
        return error_set(loader->error, "larger than 2 GB");
    for (bsp_lump_id id = 0; id < LUMP_COUNT; id++) {
        const char *name = lump_layouts[id].name;
        const uint32_t record_size = lump_layouts[id].record_size[loader->dialect];
        const uint32_t offset = read_u32(&in), size = read_u32(&in);
        if (in.overrun)
            return error_set(loader->error, "the header is cut short");
        if (!size)
            continue;
        if (!field_range_fits(offset, size, file.size))
            return error_set(loader->error, "the %s lump runs past the end of the file", name);
        if (size % record_size)
            return error_set(loader->error, "the %s lump ends within a record", name);
        loader->lumps[id] = (bsp_lump){{file.data + offset, size}, size / record_size};
    }
    return true;
}

static bool load_planes(bsp_loader *loader)
{
    const uint32_t count = loader->lumps[LUMP_PLANES].count;
    q_plane *planes = arena_new(&loader->scratch, q_plane, count);
    reader in = bsp_lump_reader(loader, LUMP_PLANES);
    for (uint32_t i = 0; i < count; i++) {
        planes[i].normal = read_vec3(&in);
        planes[i].dist = read_f32(&in);
        read_u32(&in); /* its nearest axis */
        if (!field_is_sane_vector(planes[i].normal) || !field_is_sane(planes[i].dist))
            return error_set(loader->error, "plane %u has a number out of range", i);
    }
    loader->planes = planes;
    return true;
}

/* NULL if there is no usable .lit file. */
static const uint8_t *coloured_luxels(bsp_loader *loader, q_bytes lit, size_t size)
{
    reader in = reader_of(lit);
    if (!lit.size)
        return NULL;
    if (!field_read_magic(&in, "QLIT") || read_u32(&in) != LIT_VERSION)
        bsp_warn(loader, "ignoring its .lit file, which is not QLIT version 1");
    else if (reader_left(&in) != size)
        bsp_warn(loader, "ignoring its .lit file, which has %zu bytes of light instead of %zu",
                 reader_left(&in), size);
    else
        return arena_copy(loader->pool, read_bytes(&in, size), size);
    return NULL;
}

static void load_light(bsp_loader *loader, q_bytes lit)
{
    const q_bytes grey = loader->lumps[LUMP_LIGHT].bytes;
    loader->map->luxel_count = (uint32_t)grey.size;
    loader->map->luxels = coloured_luxels(loader, lit, grey.size * 3);
    if (loader->map->luxels)
        return;
    uint8_t *luxels = arena_alloc(loader->pool, grey.size, 3);
    for (size_t i = 0; i < grey.size; i++)
        memset(luxels + i * 3, grey.data[i], 3);
    loader->map->luxels = luxels;
}

static bool load_map(bsp_loader *loader, q_bytes file, q_bytes lit)
{
    if (!read_header(loader, file) || !load_planes(loader))
        return false;
    q_bsp *map = loader->map;
    const q_bytes rows = loader->lumps[LUMP_VISIBILITY].bytes;
    map->visibility = (q_bytes){arena_copy(loader->pool, rows.data, rows.size), rows.size};
    load_light(loader, lit);
    bsp_load_textures(loader);
    if (!bsp_load_faces(loader) || !bsp_load_trees(loader))
        return false;
    map->entities = entities_parse(loader->pool, "entities", loader->lumps[LUMP_ENTITIES].bytes,
                                   &map->entity_count, loader->error);
    return map->entities != NULL;
}

const q_bsp *bsp_load(arena *pool, const char *name, q_bytes file, q_bytes lit, q_error *warning,
                      q_error *error)
{
    q_bsp *map = arena_new(pool, q_bsp, 1);
    map->name = arena_string(pool, name, strlen(name));
    q_error first_warning = {0};
    bsp_loader loader = {.pool = pool, .map = map, .warning = &first_warning, .error = error};
    const bool loaded = load_map(&loader, file, lit);
    arena_free(&loader.scratch);

    if (first_warning.text[0])
        error_format_prefix(&first_warning, "%s", name);
    if (warning)
        *warning = first_warning;
    if (!loaded)
        error_format_prefix(error, "%s", name);
    return loaded ? map : NULL;
}
