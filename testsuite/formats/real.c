/* The LibreQuake game data. */
#include <physfs.h>
#include <stdio.h>

#include "formats/mdl.h"
#include "formats/picture.h"
#include "formats/sprite.h"
#include "formats/wad.h"
#include "testsuite/formats/promises.h"
#include "testsuite/formats/references.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

typedef void file_check(arena *pool, const char *path);

static void mount_paks(void)
{
    const char *first = test_data("librequake/id1/pak0.pak");
    REQUIRE(PHYSFS_init(NULL) && PHYSFS_mount(first, "", false));
    REQUIRE(PHYSFS_mount(test_data("librequake/id1/pak1.pak"), "", false));
}

/* Empty if it is not there. */
static q_bytes read_file(arena *pool, const char *path)
{
    PHYSFS_File *file = PHYSFS_openRead(path);
    if (!file)
        return (q_bytes){0};
    const size_t size = (size_t)PHYSFS_fileLength(file);
    uint8_t *data = arena_new(pool, uint8_t, size);
    CHECK_EQUAL(PHYSFS_readBytes(file, data, size), size);
    PHYSFS_close(file);
    return (q_bytes){data, size};
}

/* Returns how many files there were. */
static int check_each(const char *folder, const char *extension, file_check *check)
{
    int count = 0;
    char **names = PHYSFS_enumerateFiles(folder);
    for (char **name = names; *name; name++) {
        char path[128];
        snprintf(path, sizeof path, "%s/%s", folder, *name);
        if (!strchr(*name, '.')) {
            count += check_each(path, extension, check);
        } else if (strcmp(strrchr(*name, '.'), extension) == 0) {
            arena pool = {0};
            check(&pool, path);
            arena_free(&pool);
            count++;
        }
    }
    PHYSFS_freeList(names);
    return count;
}

static const q_bsp *load_map(arena *pool, const char *path)
{
    char lit[128];
    snprintf(lit, sizeof lit, "%.*s.lit", (int)strcspn(path, "."), path);
    q_error warning, error;
    const q_bsp *map =
        bsp_load(pool, path, read_file(pool, path), read_file(pool, lit), &warning, &error);
    REQUIRE_THAT(map, "%s", error.text);
    CHECK_THAT(!warning.text[0] || strstr(path, "start_hdr"), "%s", warning.text);
    return map;
}

/* The light compiler packed its lightmaps on multiples of 4, so a wrong size leaves an overlap or
 * a gap. */
static void check_lightmaps_tile(arena *pool, const q_bsp *map)
{
    uint32_t *sizes = arena_new(pool, uint32_t, map->luxel_count);
    int lit_faces = 0;
    for (const q_bsp_face *face = map->faces; face < map->faces + map->face_count; face++) {
        for (int slot = 0; slot < Q_FACE_STYLES && face->styles[slot] != Q_STYLE_NONE; slot++)
            sizes[face->first_luxel] += face->light_width * face->light_height;
        lit_faces += face->first_luxel >= 0;
    }
    for (uint32_t at = 0; at < map->luxel_count && sizes[at]; at += (sizes[at] + 3) / 4 * 4)
        lit_faces--;
    CHECK_THAT(lit_faces == 0, "%s: %d lightmaps out of place", map->name, lit_faces);
}

static void check_map(arena *pool, const char *path)
{
    const q_bsp *map = load_map(pool, path);
    promises_check_bsp(map);
    check_lightmaps_tile(pool, map);
}

static void check_model(arena *pool, const char *path)
{
    q_error error;
    const q_mdl *model = mdl_load(pool, path, read_file(pool, path), &error);
    REQUIRE_THAT(model, "%s", error.text);
    promises_check_mdl(model);
}

static void check_sprite(arena *pool, const char *path)
{
    q_error error;
    const q_sprite *sprite = sprite_load(pool, path, read_file(pool, path), &error);
    REQUIRE_THAT(sprite, "%s", error.text);
    promises_check_sprite(sprite);
}

static void check_wad(arena *pool, const char *path)
{
    q_error error;
    const wad *archive = wad_load(pool, path, read_file(pool, path), &error);
    REQUIRE_THAT(archive, "%s", error.text);
    q_image image;
    CHECK_THAT(wad_picture(pool, archive, "conchars", &image, &error), "%s", error.text);
    for (const wad_lump *it = archive->lumps; it < archive->lumps + archive->lump_count; it++)
        if (it->type == WAD_LUMP_PICTURE)
            CHECK_THAT(wad_picture(pool, archive, it->name, &image, &error), "%s", error.text);
}

TEST(every_map_model_sprite_and_wad_loads)
{
    mount_paks();
    CHECK(check_each("", ".bsp", check_map) >= 15);
    CHECK(check_each("", ".mdl", check_model) >= 50);
    CHECK(check_each("", ".spr", check_sprite) >= 3);
    CHECK(check_each("", ".wad", check_wad) >= 1);
    PHYSFS_deinit();
}

TEST(answers_about_real_maps_match_the_references)
{
    const char *paths[] = {"maps/lq_e1m1.bsp", "maps/lq_e1m8.bsp", "maps/lq_e4m3.bsp"};
    mount_paks();
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        arena pool = {0};
        references_compare(load_map(&pool, paths[i]), 100);
        arena_free(&pool);
    }
    PHYSFS_deinit();
}
