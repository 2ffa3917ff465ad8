#include "testsuite/mapbuild/compiled.h"

#define HALL "room -256 -256 0 256 256 256 wall\n"
#define OPEN_BRUSH                                                                                 \
    "{\n\"classname\" \"worldspawn\"\n{\n"                                                         \
    "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) side 0 0 0 1 1\n"                                               \
    "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) side 0 0 0 1 1\n"                                               \
    "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) side 0 0 0 1 1\n"                                               \
    "( 64 64 32 ) ( 64 65 32 ) ( 65 64 32 ) lid 8 4 90 2 0.5\n"                                    \
    "( 64 64 32 ) ( 65 64 32 ) ( 64 64 33 ) valve [ 1 0 0 3 ] [ 0 0 -1 5 ] 0 4 1\r\n"

static const q_projection *projections_of(const q_bsp *map, const char *texture)
{
    for (const q_bsp_face *face = map->faces; face < map->faces + map->face_count; face++)
        if (strcmp(face_texture(map, face), texture) == 0)
            return map->texinfos[face->texinfo].texels;
    REQUIRE_THAT(false, "no face has %s", texture);
    return NULL;
}

static float texel(q_projection texels, q_vec3 point)
{
    return v3_dot(texels.axis, point) + texels.offset;
}

TEST(standard_brushes_are_read)
{
    const q_bsp *map = compiled("\xef\xbb\xbf// comment\r\n" HALL OPEN_BRUSH
                                "( 64 64 32 ) ( 64 64 33 ) ( 64 65 32 ) side 0 0 0 1 1\n}\n}");
    CHECK_EQUAL(world_contents_at(map, v3(63, 63, 31)), Q_CONTENTS_SOLID);
    CHECK_EQUAL(world_contents_at(map, v3(65, 63, 31)), Q_CONTENTS_EMPTY);
    CHECK_EQUAL(texel(projections_of(map, "lid")[0], v3(10, 20, 32)), 18);
    CHECK_EQUAL(texel(projections_of(map, "lid")[1], v3(10, 20, 32)), 24);
    CHECK_EQUAL(texel(projections_of(map, "valve")[0], v3(8, 64, 2)), 5);
    CHECK_EQUAL(texel(projections_of(map, "valve")[1], v3(8, 64, 2)), 3);
}

TEST(a_fitted_texture_spans_its_face_and_brings_its_animation)
{
    static const uint8_t pixels[32 * 16] = {7};
    const q_image image = {32, 16, Q_PIXELS_INDEXED, pixels};
    const mapbuild_texture textures[] = {{"+0key", image}, {"+aKEY", image}, {"+0other", image}};
    const q_bsp *map =
        compiled_with((mapbuild_input){.text = HALL "box 10 0 20 110 8 70 wall south=+0key fit=uv",
                                       .textures = textures,
                                       .texture_count = COUNT_OF(textures)});
    const q_projection *texels = projections_of(map, "+0key");
    for (int i = 0; i < 2; i++) {
        CHECK_NEAR(texel(texels[i], v3(10, 0, 70)), 0, 1e-3);
        CHECK_NEAR(texel(texels[i], v3(110, 0, 20)), i ? 16 : 32, 1e-3);
    }
    REQUIRE(map->texture_count == 3);
    CHECK_TEXT(map->textures[2].name, "+akey");
    CHECK_EQUAL(map->textures[2].image.pixels[0], 7);
}

TEST(prefabs_are_moved_turned_and_repeated)
{
    const mapbuild_file parts = {"parts", "prefab post\nbox 10 0 0 40 8 64 stone\n"
                                          "carve 30 -99 0 99 99 99 stone\n"
                                          "entity thing 20 0 80 angle=300\nend"};
    const q_bsp *map = compiled_with(
        (mapbuild_input){.text = HALL "box 90 50 0 110 60 8 kept\ninclude parts\n"
                                      "place post 0 0 0 yaw=90 count=2 step=\"100 0 0\"",
                         .includes = &parts,
                         .include_count = 1});
    CHECK_EQUAL(world_contents_at(map, v3(96, 20, 8)), Q_CONTENTS_SOLID);
    CHECK_EQUAL(world_contents_at(map, v3(96, 35, 8)), Q_CONTENTS_EMPTY);
    CHECK_EQUAL(world_contents_at(map, v3(96, 55, 4)), Q_CONTENTS_SOLID);
    REQUIRE(map->entity_count == 3);
    CHECK_TEXT(world_entity_value(&map->entities[2], "origin"), "100 20 80");
    CHECK_TEXT(world_entity_value(&map->entities[2], "angle"), "30");
}

TEST(faults_are_named_with_their_line)
{
    static const char *const cases[][2] = {
        {"", "bad.map: the world has no brushes"},
        {HALL "bx 1", "bad.map:2: \"bx\" starts no statement"},
        {HALL "box 0 0 0 8 8\n8 wall", "bad.map:2: a number is missing"},
        {"box 0 0 0 8 8 nan wall", "bad.map:1: \"nan\" is not a number"},
        {"box 0 0 0 8 8 0 wall", "the shape is flat"},
        {"box 0 0 0 8 8 8 wall tpo=x", "no option \"tpo\""},
        {"cylinder 0 0 0 8 8 8 wall sides=1e9", "3 to 64 sides"},
        {"cylinder 0 0 0 8 8 8 wall axis=\"\"", "the axis must be"},
        {"room 0 0 0 8 8 8 a_very_long_name_indeed", "is too long"},
        {"{ \"key\" \"value", "a quote is not closed"},
        {"{ \"key\" \"value\"", "\"}\" is missing"},
        {OPEN_BRUSH "}}", "\"(\" is missing"},
        {OPEN_BRUSH "} }", "the brush is open"},
        {OPEN_BRUSH "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 ) side 0 0 0 1 1", "bad.map:9: the three points"},
        {"room 0 0 0 99999 99999 8 wall scale=0.02", "the map has over"},
        {"include nothing", "there is no file \"nothing\""},
        {"place nothing 0 0 0", "there is no prefab"},
        {"prefab loop\nplace loop 0 0 0\nend\nplace loop 0 0 0", "bad.map:2: prefabs and"},
        {"prefab none\nend\nplace none 0 0 0 count=1e30", "statements"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        CHECK_CONTAINS(compile_error(cases[i][0]), cases[i][1]);
}

TEST(damaged_text_compiles_or_is_refused)
{
    static const char whole[] = "room 0 0 0 96 96 96 wall top=sky\nprefab a\n"
                                "arch 8 8 0 48 16 40 b sides=3 fit=uv\nentity light 9 9 50 wait=2\n"
                                "end\nplace a 1 2 3 yaw=30\n{\nbox 1 1 1 9 9 9 *c taper=0.5\n}\n";
    static const char letters[] = "0123456789-. \n\"{}=e";
    rng random = {4};
    for (int round = 0; round < 150; round++) {
        char text[sizeof whole];
        memcpy(text, whole, sizeof whole);
        const size_t at = rng_next(&random) % strlen(whole);
        text[at] = letters[rng_next(&random) % strlen(letters)];
        const char *message = compile_error(text);
        CHECK_THAT(strstr(message, "bad.map:") || strstr(message, "it compiled"), "%s", message);
    }
}
