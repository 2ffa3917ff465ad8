#include "testsuite/renderer/pixels.h"

/* At 64 units, a unit is a pixel. */
static q_entity *place_square(studio *set, const uint8_t *skins, uint32_t count)
{
    q_entity *entity =
        studio_place(set, studio_load_mdl(set, studio_mdl(set, skins, count)), 0, v3(64, 0, 0));
    entity->flags = Q_ENTITY_FULLBRIGHT;
    return entity;
}

static q_rect render_and_find(studio *set, q_vec3 color)
{
    q_rect bounds;
    studio_render(set);
    find_color(set, color, &bounds);
    return bounds;
}

TEST(poses_blend)
{
    studio *set = studio_open();
    q_entity *square = place_square(set, (uint8_t[]){RED}, 1);
    const q_rect first = render_and_find(set, v3(200, 0, 0));
    CHECK(first.x == 48 && first.y == 48 && first.width == 32 && first.height == 32);
    square->frame = 1;
    CHECK_EQUAL(render_and_find(set, v3(200, 0, 0)).x, 16);
    square->previous_weight = 0.25f;
    CHECK_EQUAL(render_and_find(set, v3(200, 0, 0)).x, 24);
    square->flags |= Q_ENTITY_NO_BLEND;
    CHECK_EQUAL(render_and_find(set, v3(200, 0, 0)).x, 16);
    square->frame = 99;
    CHECK_EQUAL(render_and_find(set, v3(200, 0, 0)).x, 48);
}

TEST(frame_and_skin_groups_play)
{
    studio *set = studio_open();
    q_entity *square = place_square(set, (uint8_t[]){RED, GREEN}, 2);
    square->frame = square->skin = 2;
    set->frame.time = 10.025;
    CHECK_EQUAL(render_and_find(set, v3(200, 0, 0)).x, 24);
    square->phase = 0.1f;
    CHECK_EQUAL(render_and_find(set, v3(0, 200, 0)).x, 40);
}

TEST(instances_keep_their_own_pose_place_and_skin)
{
    studio *set = studio_open();
    const q_entity *first = place_square(set, (uint8_t[]){RED, GREEN}, 2);
    for (uint32_t i = 0; i < 2; i++) {
        q_entity *other = studio_place(set, first->model, 0, v3(64, 0, i ? 40 : -40));
        other->flags = Q_ENTITY_FULLBRIGHT;
        other->frame = 1;
        other->skin = i;
    }
    CHECK_MIDDLE(set, 200, 0, 0);
    CHECK_PIXEL(set, 32, 104, 200, 0, 0);
    CHECK_PIXEL(set, 32, 24, 0, 200, 0);
    CHECK_PIXEL(set, 32, MIDDLE, 0, 0, 0);
}

TEST(models_tip_up_and_have_no_back)
{
    studio *set = studio_open();
    q_entity *square = place_square(set, (uint8_t[]){RED}, 1);
    square->angles.v[PITCH] = 45; /* the top comes towards the eye */
    const q_rect tipped = render_and_find(set, v3(200, 0, 0));
    CHECK(MIDDLE - tipped.y > tipped.y + tipped.height - MIDDLE + 2);
    square->angles = v3(0, 180, 0);
    CHECK_MIDDLE(set, 0, 0, 0);
}

TEST(models_take_the_floors_light_and_dynamic_light)
{
    studio *set = studio_open();
    studio_world(set, HALL "blue", 40);
    q_entity *square = place_square(set, (uint8_t[]){GREY, GLOW}, 2);
    square->flags = 0;
    const float shade = 1 + sqrtf(0.5f);
    CHECK_MIDDLE(set, 40 * shade, 40 * shade, 40 * shade);
    set->styles[0] = 0.5f;
    set->lights[0] = (q_light){.origin = v3(64, 0, 50), .color = v3(1, 0, 0), .radius = 100};
    set->frame.light_count = 1;
    CHECK_MIDDLE(set, 70 * shade, 20 * shade, 20 * shade);
    square->skin = 1;
    CHECK_MIDDLE(set, 240, 240, 0);
}

TEST(players_wear_their_colours)
{
    studio *set = studio_open();
    q_entity *player = place_square(set, (uint8_t[]){Q_PALETTE_SHIRT, Q_PALETTE_PANTS}, 2);
    player->top_color = 2;
    player->bottom_color = 9;
    CHECK_MIDDLE(set, 90, 0, 90);
    player->flags |= Q_ENTITY_COLORS;
    CHECK_MIDDLE(set, 0, 40, 0);
    player->skin = 1;
    CHECK_MIDDLE(set, 0, 120, 0);
}

TEST(skins_have_holes_only_if_the_model_asks)
{
    studio *set = studio_open();
    q_entity *square = place_square(set, (uint8_t[]){CLEAR}, 1);
    CHECK_MIDDLE(set, 255, 0, 255);
    q_mdl *holey = studio_mdl(set, (uint8_t[]){CLEAR}, 1);
    holey->flags = Q_MDL_HOLEY;
    square->model = studio_load_mdl(set, holey);
    CHECK_MIDDLE(set, 0, 0, 0);
}

TEST(the_weapon_shows_through_walls_and_in_the_dark)
{
    studio *set = studio_open();
    studio_world(set, HALL "blue\nroom 136 -256 -256 256 256 256 blue", 0);
    q_entity *weapon = place_square(set, (uint8_t[]){GREY}, 1);
    set->view.origin.x = 112;
    weapon->origin.x = 140;
    CHECK_MIDDLE(set, 0, 0, 0);
    weapon->flags = Q_ENTITY_WEAPON;
    const float least = 24 * (1 + sqrtf(0.5f));
    CHECK_MIDDLE(set, least, least, least);
}

static q_entity *place_card(studio *set, q_sprite_orientation orientation, q_vec3 origin)
{
    set->frame.entity_count = 0;
    return studio_place(set, studio_load_sprite(set, studio_sprite(set, orientation)), 0, origin);
}

TEST(sprites_have_holes_and_groups)
{
    studio *set = studio_open();
    q_entity *card = place_card(set, Q_SPRITE_PARALLEL, v3(64, 0, 0));
    const q_rect left = render_and_find(set, v3(200, 0, 0));
    CHECK(left.x == 48 && left.y == 48 && left.width == 16 && left.height == 32);
    CHECK_PIXEL(set, 76, 76, 0, 200, 0);
    CHECK_PIXEL(set, 76, 52, 0, 0, 0);
    card->frame = 1;
    set->frame.time = 0.15;
    CHECK_MIDDLE(set, 0, 0, 200);
}

TEST(sprites_turn_as_their_orientation_says)
{
    studio *set = studio_open();
    const q_vec3 red = v3(200, 0, 0), below = v3(32, 0, -55.43f), aside = v3(64, 40, 0);

    set->view.angles.v[PITCH] = 60;
    place_card(set, Q_SPRITE_PARALLEL, below);
    CHECK_EQUAL(render_and_find(set, red).height, 32);
    place_card(set, Q_SPRITE_PARALLEL_UPRIGHT, below);
    CHECK_NEAR(render_and_find(set, red).height, 17, 1);
    place_card(set, Q_SPRITE_FACING_UPRIGHT, below);
    CHECK_NEAR(render_and_find(set, red).height, 17, 1);

    set->view.angles.v[PITCH] = 0;
    place_card(set, Q_SPRITE_PARALLEL_UPRIGHT, aside);
    CHECK_EQUAL(render_and_find(set, red).width, 16);
    place_card(set, Q_SPRITE_FACING_UPRIGHT, aside);
    CHECK_NEAR(render_and_find(set, red).width, 22, 1);

    place_card(set, Q_SPRITE_ORIENTED, v3(64, 0, 0))->angles.v[YAW] = 60;
    CHECK_NEAR(render_and_find(set, red).width, 10, 1);
    place_card(set, Q_SPRITE_PARALLEL_ORIENTED, v3(64, 0, 0))->angles = v3(0, 60, 90);
    const q_rect rolled = render_and_find(set, red);
    CHECK(rolled.width == 32 && rolled.height == 16 && rolled.y == MIDDLE);
}

TEST(particles_are_square_or_round_and_hide_behind_walls)
{
    studio *set = studio_open();
    studio_world(set, HALL "blue", 128);
    set->view.fov_x = set->view.fov_y = 5;
    set->particles[0] = (q_particle){v3(50, 0, 0), {255, 0, 0, 255}};
    set->particles[1] = (q_particle){v3(150, 2, -2), {0, 255, 0, 255}};
    set->frame.particle_count = 2;
    q_rect bounds;
    studio_render(set);
    const int disc = find_color(set, v3(255, 0, 0), &bounds);
    CHECK(disc > 400 && disc < 0.85 * bounds.width * bounds.height);
    CHECK_EQUAL(find_color(set, v3(0, 255, 0), NULL), 0);
    studio_set(set, "r_particles", "2");
    studio_render(set);
    const int square = find_color(set, v3(255, 0, 0), &bounds);
    CHECK(square > 400 && square == bounds.width * bounds.height);
    studio_set(set, "r_particles", "0");
    CHECK_EQUAL(render_and_find(set, v3(255, 0, 0)).width, 0);
}

TEST(tints_cover_their_view_and_quads_cover_tints)
{
    studio *set = studio_open();
    studio_world(set, HALL "blue", 128);
    set->view.viewport.height = 100;
    set->view.tint = (q_color){1, 0, 0, 0.5f};
    set->quads[0] = (q_quad){studio_picture(set), 0, 0, 20, 20, 0, 0, 1, 1, {255, 255, 255, 255}};
    set->quads[1] = (q_quad){NULL, 0, 0, 5, 5, .color = {0, 0, 0, 128}};
    set->frame.quad_count = 2;
    CHECK_MIDDLE(set, 128, 0, 100);
    CHECK_PIXEL(set, MIDDLE, 100, 0, 0, 0);
    CHECK_PIXEL(set, 2, 2, 100, 0, 0);
    CHECK_PIXEL(set, 9, 9, 200, 0, 0);
    CHECK_PIXEL(set, 10, 9, 0, 200, 0);
    CHECK_PIXEL(set, 9, 10, 0, 0, 200);
    CHECK_PIXEL(set, 15, 15, 128, 0, 100);
}

TEST(two_views_share_a_frame)
{
    studio *set = studio_open();
    studio_world(set, HALL "blue top=red", 128);
    q_view views[] = {set->view, set->view};
    views[0].viewport = (q_rect){0, 0, WIDTH, MIDDLE};
    views[1].viewport = (q_rect){0, MIDDLE, WIDTH, MIDDLE};
    views[1].angles.v[PITCH] = -90;
    set->frame.views = views;
    set->frame.view_count = 2;
    studio_render(set);
    CHECK_PIXEL(set, MIDDLE, 32, 0, 0, 200);
    CHECK_PIXEL(set, MIDDLE, 96, 200, 0, 0);
}

TEST(gamma_and_contrast_apply_to_all_of_the_frame)
{
    studio *set = studio_open();
    studio_world(set, HALL "grey", 128);
    set->quads[set->frame.quad_count++] = (q_quad){NULL, 0, 0, 8, 8, .color = {16, 0, 200, 255}};
    studio_set(set, "gamma", "0.5");
    CHECK_MIDDLE(set, 160, 160, 160);
    CHECK_PIXEL(set, 4, 4, 64, 0, 226);
    studio_set(set, "contrast", "1.5");
    CHECK_MIDDLE(set, 196, 196, 196);
    CHECK_PIXEL(set, 4, 4, 78, 0, 255);
    studio_set(set, "gamma", "1");
    studio_set(set, "contrast", "1");
    CHECK_MIDDLE(set, 100, 100, 100);
}
