#include "testsuite/renderer/studio.h"

#include <string.h>

#include "formats/bsp.h"

enum { TEXTURE_SIDE = 64, SPRITE_SIDE = 32, MAX_SETTINGS = 32 };

const q_palette studio_palette = {{
    [GREY] = {100, 100, 100, 255},
    [RED] = {200, 0, 0, 255},
    [GREEN] = {0, 200, 0, 255},
    [BLUE] = {0, 0, 200, 255},
    [Q_PALETTE_SHIRT] = {90, 0, 90, 255},
    [2 * 16] = {0, 40, 0, 255},
    [Q_PALETTE_PANTS] = {0, 90, 90, 255},
    [9 * 16] = {0, 240, 0, 255},
    [9 * 16 + 15] = {0, 120, 0, 255},
    [GLOW] = {240, 240, 0, 255},
    [CLEAR] = {255, 0, 255, 255},
}};

static studio the_studio;
static q_key_value values[MAX_SETTINGS];
static size_t value_count;

static const char *find_value(q_host_context *context, const char *name)
{
    (void)context;
    for (size_t i = value_count; i-- > 0;)
        if (strcmp(values[i].key, name) == 0)
            return values[i].value;
    return NULL;
}

void studio_close(void)
{
    if (the_studio.renderer)
        the_studio.module->destroy(the_studio.renderer);
    the_studio.renderer = NULL;
    arena_free(&the_studio.pool);
}

studio *studio_open(void)
{
    studio_close();
    studio *set = memset(&the_studio, 0, sizeof the_studio);
    set->module = studio_connect(&set->host);
    set->host.value = find_value;
    value_count = 0;
    values[value_count++] = (q_key_value){"gl_texturemode", "GL_NEAREST"};
    values[value_count++] = (q_key_value){"r_clearcolor", "0"};
    q_error error;
    set->renderer = set->module->create(&set->host, &studio_palette, &error);
    REQUIRE_THAT(set->renderer, "%s", error.text);

    for (size_t i = 0; i < Q_STYLES; i++)
        set->styles[i] = 1;
    set->view = (q_view){.viewport = {0, 0, WIDTH, HEIGHT}, .fov_x = 90, .fov_y = 90};
    set->frame = (q_frame){WIDTH,
                           HEIGHT,
                           0,
                           &set->view,
                           set->entities,
                           set->lights,
                           set->particles,
                           set->quads,
                           set->styles,
                           .view_count = 1,
                           .style_count = Q_STYLES};
    return set;
}

void studio_set(studio *set, const char *name, const char *value)
{
    REQUIRE(value_count < MAX_SETTINGS);
    values[value_count++] = (q_key_value){name, value};
    set->module->configure(set->renderer);
}

/* Upright stripes of equal width. */
static q_image stripes(arena *pool, uint32_t width, uint32_t height, const uint8_t colors[4])
{
    uint8_t *pixels = arena_new(pool, uint8_t, (size_t)width * height);
    for (uint32_t i = 0; i < width * height; i++)
        pixels[i] = colors[i % width * 4 / width];
    return (q_image){width, height, Q_PIXELS_INDEXED, pixels};
}

static q_image plain(arena *pool, uint32_t side, uint8_t color)
{
    return stripes(pool, side, side, (uint8_t[]){color, color, color, color});
}

q_bsp *studio_compile(arena *pool, mapbuild_input input)
{
    const uint32_t side = TEXTURE_SIDE;
    const q_image halves = stripes(pool, side, side, (uint8_t[]){RED, RED, GREEN, GREEN});
    const mapbuild_texture textures[] = {
        {"grey", plain(pool, side, GREY)},
        {"red", plain(pool, side, RED)},
        {"green", plain(pool, side, GREEN)},
        {"blue", plain(pool, side, BLUE)},
        {"halves", halves},
        {"lamp", stripes(pool, side, side, (uint8_t[]){GREY, GREY, GLOW, GLOW})},
        {"{fence", stripes(pool, side, side, (uint8_t[]){RED, RED, CLEAR, CLEAR})},
        {"{neon", stripes(pool, side, side, (uint8_t[]){RED, GLOW, CLEAR, CLEAR})},
        {"+0sign", plain(pool, side, RED)},
        {"+1sign", plain(pool, side, GREEN)},
        {"+2sign", plain(pool, side, BLUE)},
        {"+asign", plain(pool, side, GREY)},
        {"*water", plain(pool, side, BLUE)},
        {"*lava", plain(pool, side, RED)},
        {"*stripes", halves},
        {"sky1", stripes(pool, 4 * side, 2 * side, (uint8_t[]){RED, BLACK, BLUE, BLUE})},
    };
    input.textures = textures;
    input.texture_count = COUNT_OF(textures);
    mapbuild_output built;
    q_error error;
    REQUIRE_THAT(mapbuild_compile(&input, &built, &error), "%s", error.text);
    const q_bsp *map = bsp_load(pool, "studio.bsp", writer_bytes(&built.bsp),
                                writer_bytes(&built.lit), NULL, &error);
    mapbuild_output_free(&built);
    REQUIRE_THAT(map, "%s", error.text);
    return (q_bsp *)map;
}

const q_model *studio_show(studio *set, const q_bsp *map)
{
    q_error error;
    set->view.world = set->module->load_bsp(set->renderer, map, &error);
    REQUIRE_THAT(set->view.world, "%s", error.text);
    return set->view.world;
}

const q_model *studio_world(studio *set, const char *text, uint8_t light)
{
    char *lit_text =
        mem_printf("%s\n{ \"classname\" \"worldspawn\" \"_minlight\" \"50\" }\n", text);
    const char *kept = arena_string(&set->pool, lit_text, strlen(lit_text));
    free(lit_text);
    q_bsp *map = studio_compile(&set->pool, (mapbuild_input){.text = kept});
    memset((uint8_t *)map->luxels, light, 3 * (size_t)map->luxel_count);
    return studio_show(set, map);
}

static const float tenths[] = {0.1f, 0.2f};

q_mdl *studio_mdl(studio *set, const uint8_t *skins, uint32_t skin_count)
{
#define CORNER(y, z)                                                                               \
    {                                                                                              \
        {0, y, z},                                                                                 \
        {                                                                                          \
            0, 0, 127                                                                              \
        }                                                                                          \
    }
    static const q_mdl_vertex poses[] = {CORNER(32, 32), CORNER(0, 32),  CORNER(0, 0),
                                         CORNER(32, 0),  CORNER(64, 32), CORNER(32, 32),
                                         CORNER(32, 0),  CORNER(64, 0)};
    static const q_uv uvs[] = {{0.1f, 0.1f}, {0.9f, 0.1f}, {0.9f, 0.9f}, {0.1f, 0.9f}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    static const q_group frames[] = {{0, 1, NULL}, {1, 1, NULL}, {0, 2, tenths}};
    q_image *images = arena_new(&set->pool, q_image, skin_count);
    q_group *groups = arena_new(&set->pool, q_group, skin_count + 1);
    for (uint32_t i = 0; i < skin_count; i++) {
        images[i] = plain(&set->pool, 12, skins[i]);
        groups[i] = (q_group){i, 1, NULL};
    }
    groups[skin_count] = (q_group){0, MIN(skin_count, 2), tenths};
    const q_mdl mdl = {
        "square.mdl",
        .scale = v3(1, 1, 1),
        .offset = v3(0, -16, -16),
        .bounds = {v3(0, -16, -16), v3(0, 48, 16)},
        .uvs = uvs,
        .poses = poses,
        .indices = indices,
        .frames = frames,
        .images = images,
        .skins = groups,
        .vertex_count = 4,
        .pose_count = 2,
        .index_count = 6,
        .frame_count = 3,
        .image_count = skin_count,
        .skin_count = skin_count + 1,
    };
    return arena_copy(&set->pool, &mdl, sizeof mdl);
}

q_sprite *studio_sprite(studio *set, q_sprite_orientation orientation)
{
    const float half = SPRITE_SIDE / 2.0f;
    const q_sprite_picture pictures[] = {
        {stripes(&set->pool, SPRITE_SIDE, SPRITE_SIDE, (uint8_t[]){RED, RED, GREEN, GREEN}), -half,
         half},
        {plain(&set->pool, SPRITE_SIDE, BLUE), -half, half},
    };
    for (int y = 0; y < SPRITE_SIDE / 4; y++)
        memset((uint8_t *)pictures[0].image.pixels + y * SPRITE_SIDE + SPRITE_SIDE * 3 / 4, CLEAR,
               SPRITE_SIDE / 4);
    static const q_sprite_frame frames[] = {{{0, 1, NULL}, false}, {{0, 2, tenths}, false}};
    const q_sprite sprite = {"card.spr",
                             orientation,
                             false,
                             box_around(v3(0, 0, 0), SPRITE_SIDE),
                             arena_copy(&set->pool, pictures, sizeof pictures),
                             frames,
                             2,
                             2};
    return arena_copy(&set->pool, &sprite, sizeof sprite);
}

const q_model *studio_load_mdl(studio *set, const q_mdl *mdl)
{
    q_error error;
    const q_model *model = set->module->load_mdl(set->renderer, mdl, &error);
    REQUIRE_THAT(model, "%s", error.text);
    return model;
}

const q_model *studio_load_sprite(studio *set, const q_sprite *sprite)
{
    q_error error;
    const q_model *model = set->module->load_sprite(set->renderer, sprite, &error);
    REQUIRE_THAT(model, "%s", error.text);
    return model;
}

const q_picture *studio_picture(studio *set)
{
    const q_image image = {2, 2, Q_PIXELS_INDEXED, (uint8_t[]){RED, GREEN, BLUE, CLEAR}};
    q_error error;
    const q_picture *picture = set->module->load_picture(set->renderer, &image, &error);
    REQUIRE_THAT(picture, "%s", error.text);
    return picture;
}

q_entity *studio_place(studio *set, const q_model *model, uint32_t submodel, q_vec3 origin)
{
    q_entity *entity = &set->entities[set->frame.entity_count++];
    *entity = (q_entity){model,
                         submodel,
                         set->frame.entity_count,
                         .origin = origin,
                         .scale = 1,
                         .colormod = {1, 1, 1, 1}};
    return entity;
}

void studio_render(studio *set)
{
    q_error error;
    REQUIRE_THAT(set->module->read_pixels(set->renderer, &set->frame, &set->pixels[0][0], &error),
                 "%s", error.text);
}
