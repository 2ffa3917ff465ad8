/* A map's textures, and how they lie on faces. No fault here is fatal. */
#include "formats/bsp_loader.h"

enum { MIP_LEVELS = 4, TEXTURE_HEADER_SIZE = 40, TEXINFO_SPECIAL = 1 };

static const q_bsp_texture placeholder = {"notexture", {.width = 32, .height = 32}};

/* `budget` is how many more pixels may be allocated. */
static void load_texture(bsp_loader *loader, reader in, q_bsp_texture *texture, uint64_t *budget)
{
    const q_bytes record = {in.data + in.at, reader_left(&in)};
    field_read_name(&in, texture->name);
    const uint32_t width = read_u32(&in), height = read_u32(&in);
    uint32_t start = read_u32(&in);
    bool external = !start;
    for (int level = 1; level < MIP_LEVELS; level++)
        external &= !read_u32(&in);

    q_error cause;
    if (!field_check_size(width, height, &cause)) {
        bsp_warn(loader, "texture %s: %s", texture->name, cause.text);
        return;
    }
    texture->image = (q_image){.width = width, .height = height};
    if (external)
        return;

    /* Other engines take the pixels to follow the header, so a wrong offset goes unnoticed. */
    if (start < TEXTURE_HEADER_SIZE || start >= record.size)
        start = TEXTURE_HEADER_SIZE;
    const size_t size = (size_t)width * height, stored = MIN(size, record.size - start);
    if (stored < size || size > *budget)
        bsp_warn(loader, "texture %s is cut short", texture->name);
    if (size > *budget)
        return;
    *budget -= size;
    texture->image.pixels = memcpy(arena_alloc(loader->pool, size, 1), record.data + start, stored);
}

static void load_images(bsp_loader *loader)
{
    const q_bytes lump = loader->lumps[LUMP_TEXTURES].bytes;
    reader offsets = reader_of(lump);
    uint32_t count;
    if (!field_read_count(&offsets, sizeof(uint32_t), &count) && count) {
        bsp_warn(loader, "the list of textures is cut short");
        count = 0;
    }
    /* The spare one is for texinfos that name no texture. */
    q_bsp_texture *textures = arena_new(loader->pool, q_bsp_texture, count + 1);
    textures[count] = placeholder;
    uint64_t budget = (uint64_t)lump.size * BSP_MAX_REUSE;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t offset = read_u32(&offsets);
        textures[i] = placeholder;
        if (field_range_fits(offset, TEXTURE_HEADER_SIZE, lump.size))
            load_texture(loader, (reader){.data = lump.data, .size = lump.size, .at = offset},
                         &textures[i], &budget);
    }
    loader->map->textures = textures;
    loader->map->texture_count = count;
}

static q_projection read_projection(bsp_loader *loader, reader *in)
{
    const q_vec3 axis = read_vec3(in);
    const float offset = read_f32(in);
    if (field_is_sane_vector(axis) && field_is_sane(offset))
        return (q_projection){axis, offset};
    bsp_warn(loader, "a texture's axis has a number out of range");
    return (q_projection){0};
}

void bsp_load_textures(bsp_loader *loader)
{
    load_images(loader);

    q_bsp *map = loader->map;
    const uint32_t spare = map->texture_count;
    map->texinfo_count = loader->lumps[LUMP_TEXINFOS].count;
    q_bsp_texinfo *texinfos = arena_new(loader->pool, q_bsp_texinfo, map->texinfo_count);
    reader in = bsp_lump_reader(loader, LUMP_TEXINFOS);
    for (q_bsp_texinfo *info = texinfos; info < texinfos + map->texinfo_count; info++) {
        info->texels[0] = read_projection(loader, &in);
        info->texels[1] = read_projection(loader, &in);
        const uint32_t texture = read_u32(&in), flags = read_u32(&in);
        info->texture = MIN(texture, spare);
        map->texture_count = MAX(map->texture_count, info->texture + 1);
        info->special =
            flags & TEXINFO_SPECIAL || strncmp(map->textures[info->texture].name, "sky", 3) == 0;
    }
    map->texinfos = texinfos;
}
