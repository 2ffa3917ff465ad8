#include "formats/write.h"
#include "testsuite/host/fixture.h"
#include "tools/mapbuild/mapbuild.h"

static const uint8_t pixels[8] = {1, 2, 3, 4, 5, 6, 7, 8};
static const q_image image = {4, 2, Q_PIXELS_INDEXED, pixels};

static void save(const char *relative, writer *file)
{
    scratch_write(relative, writer_bytes(file));
    array_free(file);
}

/* Lit in red alone. */
static void save_map(const char *bsp, const char *lit)
{
    const mapbuild_input source = {.text =
                                       "room 0 0 0 64 64 64 wall\n"
                                       "entity light 32 32 32 _color=\"1 0 0\"\n"
                                       "{\n\"classname\" \"func_wall\"\nbox 0 0 0 8 8 8 wall\n}\n"};
    mapbuild_output map;
    q_error error;
    REQUIRE_THAT(mapbuild_compile(&source, &map, &error), "%s", error.text);
    scratch_write(bsp, writer_bytes(&map.bsp));
    scratch_write(lit, writer_bytes(&map.lit));
    mapbuild_output_free(&map);
}

static void save_sprite(const char *relative)
{
    writer file = {0};
    write_sprite(&file, &(sprite_source){.pictures = &(q_sprite_picture){.image = image},
                                         .picture_count = 1});
    save(relative, &file);
}

static const model_asset *load(const host *h, const char *name, const model_asset *map)
{
    q_error error;
    const model_asset *asset = assets_load_model(h->assets, name, map, &error);
    REQUIRE_THAT(asset, "%s", error.text);
    return asset;
}

static bool is_coloured(const q_bsp *map)
{
    for (uint32_t i = 0; i < map->luxel_count; i++)
        if (map->luxels[i * 3] != map->luxels[i * 3 + 1])
            return true;
    return false;
}

TEST(models_are_told_apart_by_content)
{
    const host *h = fixture_plain();
    save_sprite("game/id1/sprite.mdl");
    writer file = {0};
    write_mdl(&file, &(mdl_source){.positions = (q_vec3[3]){{{0, 0, 0}}, {{9, 0, 0}}, {{0, 9, 9}}},
                                   .uvs = (q_uv[3]){{0}},
                                   .indices = (uint32_t[]){0, 1, 2},
                                   .images = &image,
                                   .vertex_count = 3,
                                   .pose_count = 1,
                                   .index_count = 3,
                                   .image_count = 1});
    save("game/id1/model.spr", &file);
    CHECK(load(h, "sprite.mdl", NULL)->sprite);
    CHECK(load(h, "model.spr", NULL)->mdl);
    CHECK_NEAR(load(h, "model.spr", NULL)->bounds.max.x, 9, 0.1);

    q_error error;
    scratch_write_text("game/id1/bad.mdl", "");
    CHECK(!assets_load_model(h->assets, "bad.mdl", NULL, &error));
    CHECK_CONTAINS(error.text, "bad.mdl: not a Quake model");
}

TEST(a_model_is_shared_and_handed_over_only_when_shown)
{
    host *h = fixture_plain();
    save_sprite("game/id1/a.spr");
    fixture_draw(h);
    const model_asset *sprite = load(h, "a.spr", NULL);
    CHECK(load(h, "A.spr", NULL) == sprite && !sprite->model);
    assets_show_model(h->assets, sprite);
    assets_show_model(h->assets, sprite);
    assets_release_model(h->assets, sprite);
    CHECK_TEXT(fixture_output(), "a.spr\n");
    CHECK(sprite->model);
    CHECK_EQUAL(video_statistics(h->video).draws, 1);

    fixture_run(h, "vid_render gl; fake_fail a.spr");
    CHECK_CONTAINS(fixture_draw(h), "cannot draw a.spr: told to fail");
    CHECK(!sprite->model);
    fixture_run(h, "vid_restart; reset fake_fail");
    CHECK_CONTAINS(fixture_draw(h), "\na.spr\nrender");
    assets_release_model(h->assets, sprite);
    CHECK_TEXT(fixture_output(), "release_model\n");
}

TEST(a_submodel_shares_its_maps_handle_and_keeps_it_alive)
{
    host *h = fixture_plain();
    save_map("game/id1/m.bsp", "game/id1/m.lit");
    const model_asset *map = load(h, "m.bsp", NULL), *wall = load(h, "*1", map);
    CHECK(wall->bsp == map->bsp && wall->submodel == 1);
    CHECK_NEAR(wall->bounds.max.x, 8, 1);
    q_error error;
    static const char *const absent[] = {"*2", "*", "*-1", "*1x", "*99999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(absent); i++)
        CHECK(!assets_load_model(h->assets, absent[i], map, &error));
    CHECK(!assets_load_model(h->assets, "*1", NULL, &error));

    assets_show_model(h->assets, map);
    fixture_draw(h);
    CHECK(map->model && wall->model == map->model);
    assets_release_model(h->assets, map);
    CHECK_TEXT(fixture_output(), "");
    assets_release_model(h->assets, wall);
    CHECK_TEXT(fixture_output(), "release_model\n");
}

TEST(a_lit_file_from_a_lower_game_is_ignored)
{
    fixture_begin();
    save_map("game/id1/low.bsp", "game/mod/low.lit");
    save_map("game/mod/high.bsp", "game/id1/high.lit");
    const host *h = fixture_host("-game", "mod");
    CHECK(is_coloured(load(h, "low.bsp", NULL)->bsp));
    CHECK(!is_coloured(load(h, "high.bsp", NULL)->bsp));
}

TEST(pictures_come_from_files_the_wad_or_pixels)
{
    host *h = fixture_plain();
    writer file = {0};
    write_lmp(&file, &image);
    save("game/id1/gfx/a.lmp", &file);
    write_wad(&file, &(wad_picture_source){"face", image}, 1);
    save("game/id1/gfx.wad", &file);
    q_error error;
    const picture_asset *pictures[] = {assets_load_picture(h->assets, "gfx/a.lmp", &error),
                                       assets_load_picture(h->assets, "face", &error),
                                       assets_make_picture(h->assets, &image)};
    CHECK(!assets_load_picture(h->assets, "absent", &error));
    CHECK_CONTAINS(error.text, "absent");
    fixture_draw(h);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) {
        REQUIRE(pictures[i]);
        CHECK(pictures[i]->picture && pictures[i]->width == 4 && pictures[i]->height == 2);
        assets_release_picture(h->assets, pictures[i]);
        CHECK_TEXT(fixture_output(), "release_picture\n");
    }
    CHECK_EQUAL(assets_palette(h->assets)->colors[1].b, 30);
}
