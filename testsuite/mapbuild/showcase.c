/* The built showcase, read through the engine's loaders. */
#include <physfs.h>

#include "formats/bsp.h"
#include "formats/entities.h"
#include "formats/mdl.h"
#include "formats/picture.h"
#include "formats/sprite.h"
#include "formats/wad.h"
#include "testsuite/mapbuild/compiled.h"
#include "world/hull.h"

static q_bytes pak_file(arena *pool, const char *name)
{
    const char *folder = getenv("QUENCH_DATA_PATH");
    if (!folder)
        test_skip("QUENCH_DATA_PATH is not set");
    char *path = mem_printf("%s/showcase/pak0.pak", folder);
    const bool mounted = PHYSFS_init(NULL) && PHYSFS_mount(path, NULL, 0);
    free(path);
    PHYSFS_File *file = mounted ? PHYSFS_openRead(name) : NULL;
    const size_t size = file ? (size_t)PHYSFS_fileLength(file) : 0;
    uint8_t *data = arena_new(pool, uint8_t, size);
    const bool whole = file && (size_t)PHYSFS_readBytes(file, data, size) == size;
    PHYSFS_deinit();
    REQUIRE_THAT(whole, "cannot read %s", name);
    return (q_bytes){data, size};
}

static int brightness(q_rgba color)
{
    return color.r + color.g + color.b;
}

TEST(the_palette_has_quake_s_layout)
{
    arena pool = {0};
    q_palette palette;
    q_error error;
    REQUIRE(palette_load("palette", pak_file(&pool, "gfx/palette.lmp"), &palette, &error));
    for (int i = 0; i < Q_PALETTE_FULLBRIGHT; i++)
        if (i % 16)
            CHECK((brightness(palette.colors[i]) > brightness(palette.colors[i - 1])) == (i < 128));
    arena_free(&pool);
}

TEST(every_printable_character_has_ink)
{
    arena pool = {0};
    q_error error;
    q_image font;
    const wad *archive = wad_load(&pool, "gfx.wad", pak_file(&pool, "gfx.wad"), &error);
    REQUIRE(archive && wad_picture(&pool, archive, "conchars", &font, &error));
    int ink[256] = {0};
    for (int i = 0; i < WAD_FONT_SIDE * WAD_FONT_SIDE; i++)
        ink[i / WAD_FONT_SIDE / 8 * 16 + i % WAD_FONT_SIDE / 8] +=
            font.pixels[i] != Q_PALETTE_CLEAR;
    for (int code = ' '; code <= '~'; code++)
        CHECK_THAT((ink[code] > 0) == (code != ' ') && ink[code + 128] == ink[code], "%c", code);
    arena_free(&pool);
}

TEST(the_models_load)
{
    static const char *const names[] = {"progs/flame.mdl", "progs/flame2.mdl", "progs/orrery.mdl"};
    arena pool = {0};
    q_error error;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const q_mdl *model = mdl_load(&pool, names[i], pak_file(&pool, names[i]), &error);
        CHECK_THAT(model && model->frames[0].count > 1, "%s does not move", names[i]);
    }
    const q_mdl *item = mdl_load(&pool, "item", pak_file(&pool, "progs/quaddama.mdl"), &error);
    CHECK(item && item->flags & Q_MDL_ROTATE);
    CHECK(sprite_load(&pool, "sprite", pak_file(&pool, "progs/s_light.spr"), &error) != NULL);
    arena_free(&pool);
}

TEST(nothing_in_the_map_is_buried_or_untextured)
{
    arena pool = {0};
    q_error warning, error;
    const q_bsp *map = bsp_load(&pool, "showcase", pak_file(&pool, "maps/showcase.bsp"),
                                pak_file(&pool, "maps/showcase.lit"), &warning, &error);
    REQUIRE_THAT(map, "%s", error.text);
    CHECK_TEXT(warning.text, "");
    const hull_shape player =
        hull_of_submodel(map, 0, v3(0, 0, 0), (q_box){v3(-16, -16, -24), v3(16, 16, 32)});
    for (uint32_t i = 0; i < map->entity_count; i++) {
        const char *class = world_entity_value(&map->entities[i], "classname");
        const char *origin = world_entity_value(&map->entities[i], "origin");
        const q_vec3 above = v3_add(entities_vector(origin), v3(0, 0, 27)); /* as teleporters do */
        if (strncmp(class, "info_", strlen("info_")) == 0)
            CHECK_THAT(hull_contents(&player, above) == Q_CONTENTS_EMPTY, "%s is stuck", class);
        else if (origin)
            CHECK_THAT(world_leaf_at(map, entities_vector(origin)), "%s at %s", class, origin);
    }
    /* A misspelt name gets a chequered picture, which has two colours. */
    for (uint32_t i = 0; i < map->texture_count; i++) {
        const q_image image = map->textures[i].image;
        bool used[256] = {0};
        int colors = 0;
        for (uint32_t j = 0; j < image.width * image.height; j++) {
            colors += !used[image.pixels[j]];
            used[image.pixels[j]] = true;
        }
        CHECK_THAT(colors > 2, "%s is not painted", map->textures[i].name);
    }
    arena_free(&pool);
}
