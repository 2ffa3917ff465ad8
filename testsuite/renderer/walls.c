#include "testsuite/renderer/pixels.h"

/* On the far wall s is the world's y, so it falls to the right: 64 at column 32, 0 at the middle.
 */
enum { FIRST_QUARTER = 60, SECOND_QUARTER = 52, SECOND_HALF = 40 };

TEST(textures_lie_where_the_map_puts_them)
{
    studio *set = studio_open();
    studio_world(set, HALL "halves", 128);
    studio_render(set);
    CHECK_PIXEL(set, FIRST_QUARTER, MIDDLE, 200, 0, 0);
    CHECK_PIXEL(set, SECOND_HALF, MIDDLE, 0, 200, 0);
    CHECK_EQUAL(find_color(set, v3(200, 0, 0), NULL), MIDDLE * HEIGHT);
}

TEST(up_is_up_and_left_is_left_in_every_format)
{
    for (mapbuild_format format = MAPBUILD_BSP29; format <= MAPBUILD_2PSB; format++) {
        studio *set = studio_open();
        const char *text = HALL "grey\nbox 120 32 32 128 128 128 red";
        studio_show(set, studio_compile(
                             &set->pool,
                             (mapbuild_input){.text = text, .format = format, .no_light = true}));
        studio_render(set);
        CHECK_PIXEL(set, 20, 20, 200, 0, 0);
        CHECK_PIXEL(set, WIDTH - 20, 20, 100, 100, 100);
        CHECK_PIXEL(set, 20, HEIGHT - 20, 100, 100, 100);
    }
}

TEST(light_darkens_and_overbrightens)
{
    studio *set = studio_open();
    studio_world(set, HALL "grey", 64);
    CHECK_MIDDLE(set, 50, 50, 50);
    studio_world(set, HALL "grey", 255);
    CHECK_MIDDLE(set, 200, 200, 200);
    studio_set(set, "r_fullbright", "1");
    CHECK_MIDDLE(set, 100, 100, 100);
}

TEST(lightmaps_fall_where_they_were_baked_and_in_colour)
{
    studio *set = studio_open();
    const char *text = HALL "grey\nentity light 96 64 64 light=150 wait=2 _color=\"1 0 0\"";
    studio_show(set, studio_compile(&set->pool, (mapbuild_input){.text = text}));
    studio_render(set);
    /* 150 - 2 * 32 at the foot of the light, halved by the compiler and doubled again. */
    CHECK_PIXEL(set, 32, 32, 86 * 100 / 255.0f, 0, 0);
    CHECK_NEAR(set->pixels[32][12].r, set->pixels[32][51].r, 1);
    CHECK_NEAR(set->pixels[12][32].r, set->pixels[51][32].r, 1);
    CHECK_PIXEL(set, 96, 96, 0, 0, 0);
}

TEST(styles_scale_their_own_light)
{
    studio *set = studio_open();
    const char *text =
        HALL "grey\n"
             "entity light 0 0 0 light=256 delay=3 _anglescale=0 _color=\"1 0 0\"\n"
             "entity light 0 0 0 light=256 delay=3 _anglescale=0 _color=\"0 1 0\" style=5";
    studio_show(set, studio_compile(&set->pool, (mapbuild_input){.text = text}));
    CHECK_MIDDLE(set, 100, 100, 0);
    set->styles[5] = 0.5f;
    CHECK_MIDDLE(set, 100, 50, 0);
    set->styles[5] = 0;
    set->styles[0] = 2;
    CHECK_MIDDLE(set, 200, 0, 0);
}

TEST(dynamic_lights_come_and_go)
{
    studio *set = studio_open();
    studio_world(set, HALL "grey", 0);
    set->lights[0] = (q_light){.origin = v3(100, 64, 0), .color = v3(1, 0.5f, 0), .radius = 156};
    set->frame.light_count = 1;
    studio_render(set);
    CHECK_PIXEL(set, 32, MIDDLE, 99, 49, 0);
    CHECK_PIXEL(set, MIDDLE, MIDDLE, 49, 25, 0);
    CHECK_PIXEL(set, 110, MIDDLE, 0, 0, 0);
    studio_set(set, "r_dynamic", "0");
    CHECK_MIDDLE(set, 0, 0, 0);
}

TEST(fullbright_texels_ignore_light)
{
    studio *set = studio_open();
    studio_world(set, HALL "lamp", 32);
    studio_render(set);
    CHECK_PIXEL(set, FIRST_QUARTER, MIDDLE, 25, 25, 25);
    CHECK_PIXEL(set, SECOND_HALF, MIDDLE, 240, 240, 0);
    studio_set(set, "gl_fullbrights", "0");
    studio_render(set);
    CHECK_PIXEL(set, SECOND_HALF, MIDDLE, 60, 60, 0);
}

TEST(fences_have_holes_and_can_glow)
{
    studio *set = studio_open();
    const q_model *map = studio_world(
        set, HALL "blue\n{\n\"classname\" \"func_wall\"\nbox 126 -128 -128 127 128 128 {neon\n}",
        64);
    q_entity *fence = studio_place(set, map, 1, v3(0, 0, 0));
    studio_render(set);
    CHECK_PIXEL(set, FIRST_QUARTER, MIDDLE, 100, 0, 0);
    CHECK_PIXEL(set, SECOND_QUARTER, MIDDLE, 240, 240, 0);
    CHECK_PIXEL(set, SECOND_HALF, MIDDLE, 0, 0, 100);

    fence->colormod.a = 0.5f;
    studio_render(set);
    CHECK_PIXEL(set, SECOND_QUARTER, MIDDLE, 120, 120, 50);
    CHECK_PIXEL(set, SECOND_HALF, MIDDLE, 0, 0, 100);
    studio_set(set, "gl_fullbrights", "0");
    studio_render(set);
    CHECK_PIXEL(set, SECOND_QUARTER, MIDDLE, 60, 60, 50);
}

TEST(textures_animate_and_alternate)
{
    studio *set = studio_open();
    const q_model *map =
        studio_world(set,
                     HALL "+0sign\nbox -64 0 0 -60 8 8 +1sign\nbox -64 16 0 -60 24 8 +2sign\n"
                          "box -64 32 0 -60 40 8 +asign\n"
                          "{\n\"classname\" \"func_button\"\nbox 100 -8 -8 108 8 8 +0sign\n}",
                     128);
    CHECK_MIDDLE(set, 200, 0, 0);
    set->frame.time = 0.25;
    CHECK_MIDDLE(set, 0, 200, 0);
    set->frame.time = 0.45;
    CHECK_MIDDLE(set, 0, 0, 200);
    set->frame.time = 0.65;
    CHECK_MIDDLE(set, 200, 0, 0);
    studio_place(set, map, 1, v3(0, 0, 0))->frame = 1;
    CHECK_MIDDLE(set, 100, 100, 100);
}

TEST(brush_entities_move_turn_scale_and_take_colour)
{
    studio *set = studio_open();
    const q_model *map = studio_world(
        set, HALL "blue\n{\n\"classname\" \"func_wall\"\nbox 0 0 -4 1 32 4 grey\n}", 128);
    studio_place(set, map, 1, v3(64, 0, 32))->colormod = (q_color){1, 0, 0, 1};
    q_entity *turned = studio_place(set, map, 1, v3(64, 0, -48));
    turned->angles.v[ROLL] = 90;
    turned->scale = 2;
    studio_render(set);
    q_rect red, grey;
    find_color(set, v3(100, 0, 0), &red);
    find_color(set, v3(100, 100, 100), &grey);
    CHECK(red.x == 32 && red.width == 32 && red.y == 28);
    CHECK(grey.x == 56 && grey.width == 16 && grey.y == 48 && grey.height == 64);
}

TEST(flush_entities_give_way_to_walls_but_scenery_does_not)
{
    studio *set = studio_open();
    const q_model *map = studio_world(
        set, HALL "blue\n{\n\"classname\" \"func_wall\"\nbox 0 -64 -64 8 64 64 red\n}", 128);
    q_entity *panel = studio_place(set, map, 1, v3(128, 0, 0));
    set->view.angles = v3(7, 13, 3);
    studio_render(set);
    CHECK_EQUAL(find_color(set, v3(200, 0, 0), NULL), 0);
    panel->flags = Q_ENTITY_STATIC;
    studio_render(set);
    CHECK(find_color(set, v3(200, 0, 0), NULL) > 64 * 64);
}

TEST(the_void_has_a_colour)
{
    studio *set = studio_open();
    studio_world(set, HALL "red", 128);
    set->view.origin.x = 200;
    studio_set(set, "r_clearcolor", "3");
    CHECK_MIDDLE(set, 0, 200, 0);
}

TEST(fog_thickens_with_depth)
{
    studio *set = studio_open();
    studio_world(set, HALL "red", 128);
    set->view.fog = (q_fog){0.5f, v3(0, 1, 0)};
    const float left = expf(-1);
    CHECK_MIDDLE(set, 200 * left, 255 * (1 - left), 0);
    set->view.origin.x = 64;
    const float nearer = expf(-0.25f);
    CHECK_MIDDLE(set, 200 * nearer, 255 * (1 - nearer), 0);
}

TEST(the_texture_mode_is_honoured)
{
    studio *set = studio_open();
    studio_world(set, HALL "halves", 128);
    set->view.origin.x = 120; /* eight pixels to a texel */
    studio_render(set);
    CHECK_PIXEL(set, MIDDLE - 1, MIDDLE, 200, 0, 0);
    studio_set(set, "gl_texturemode", "gl_linear_mipmap_linear");
    studio_render(set);
    CHECK_PIXEL(set, MIDDLE - 1, MIDDLE, 112, 88, 0);

    set->view.origin.x = 0;
    set->view.viewport = (q_rect){0, 0, 2, 2}; /* two repeats to a pixel */
    studio_render(set);
    CHECK_PIXEL(set, 0, 0, 100, 100, 0);
}
