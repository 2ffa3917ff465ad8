#include "formats/wad.h"

#include <strings.h>

#include "formats/fields.h"

enum { ENTRY_SIZE = 32 };

static bool read_entry(reader *in, q_bytes file, wad_lump *lump, q_error *error)
{
    const uint32_t offset = read_u32(in), size = read_u32(in);
    read_u32(in); /* size when unpacked */
    lump->type = read_u8(in);
    const bool compressed = read_u8(in) != 0;
    read_u16(in); /* padding */
    field_read_name(in, lump->name);
    if (compressed)
        return error_set(error, "lump %s is compressed", lump->name);
    if (offset > file.size)
        return error_set(error, "lump %s starts past the end of the file", lump->name);
    /* Some editors store too large a size, and other engines never look at it. */
    lump->data = (q_bytes){file.data + offset, MIN(size, file.size - offset)};
    return true;
}

static bool load_archive(arena *pool, q_bytes file, wad *archive, q_error *error)
{
    file.data = arena_copy(pool, file.data, file.size);
    reader in = reader_of(file);
    if (!field_read_magic(&in, WAD_MAGIC))
        return error_set(error, "not a WAD2 file");
    const uint32_t count = read_u32(&in), directory = read_u32(&in);
    if (in.overrun || directory > file.size || count > (file.size - directory) / ENTRY_SIZE)
        return error_set(error, "its list of lumps is cut short");

    in.at = directory;
    wad_lump *lumps = arena_new(pool, wad_lump, count);
    for (uint32_t i = 0; i < count; i++)
        if (!read_entry(&in, file, &lumps[i], error))
            return false;
    archive->lumps = lumps;
    archive->lump_count = count;
    return true;
}

const wad *wad_load(arena *pool, const char *name, q_bytes file, q_error *error)
{
    wad *archive = arena_new(pool, wad, 1);
    archive->name = arena_string(pool, name, strlen(name));
    if (load_archive(pool, file, archive, error))
        return archive;
    error_format_prefix(error, "%s", name);
    return NULL;
}

const wad_lump *wad_find(const wad *archive, const char *name)
{
    for (uint32_t i = 0; i < archive->lump_count; i++)
        if (strcasecmp(archive->lumps[i].name, name) == 0)
            return &archive->lumps[i];
    return NULL;
}

static bool read_font(reader *in, arena *pool, q_image *image, q_error *error)
{
    const size_t size = (size_t)WAD_FONT_SIDE * WAD_FONT_SIDE;
    const uint8_t *stored = read_bytes(in, size);
    if (!stored)
        return error_set(error, "the font is cut short");
    uint8_t *pixels = arena_new(pool, uint8_t, size);
    for (size_t i = 0; i < size; i++)
        pixels[i] = stored[i] ? stored[i] : Q_PALETTE_CLEAR;
    *image = (q_image){WAD_FONT_SIDE, WAD_FONT_SIDE, Q_PIXELS_INDEXED, pixels};
    return true;
}

bool wad_picture(arena *pool, const wad *archive, const char *name, q_image *image, q_error *error)
{
    const wad_lump *lump = wad_find(archive, name);
    if (!lump)
        return error_set(error, "%s: there is no lump %s", archive->name, name);
    reader in = reader_of(lump->data);
    const bool loaded = strcmp(lump->name, WAD_FONT_NAME) == 0
                            ? read_font(&in, pool, image, error)
                            : field_read_picture(&in, pool, image, error);
    return loaded || error_prefix(error, "%s: %s", archive->name, name);
}
