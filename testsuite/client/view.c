/* The eye, the weapon and the tints. */
#include "testsuite/client/stage.h"

/* A level that holds still, for the test to change by hand. */
static scene *begin(const char *settings)
{
    engine *game = stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 0.15f);
    stage_type(settings);
    take_play(&film, "playdemo");
    stage_frame(0);
    return &game->client->scene;
}

static const q_frame *show_in(scene *world, pixel_size window, float seconds)
{
    static q_frame frame;
    scene_show(world, window, seconds, &frame);
    return &frame;
}

static const q_frame *show(scene *world, float seconds)
{
    return show_in(world, (pixel_size){STAGE_WIDTH, STAGE_HEIGHT}, seconds);
}

static void move_player(scene *world, q_vec3 origin, q_vec3 angles)
{
    const entity_state state = {.place = {origin, angles}, .interval = 1};
    entities_update(&world->entities, PLAYER, &state);
}

TEST(the_eye_and_the_weapon_follow_the_aim)
{
    scene *world = begin("");
    world->level.player.aim = v3(30, 60, 0);
    world->level.player.punch = v3(-2, 0, 0);
    const q_frame *frame = show(world, 0);
    const q_entity *weapon = frame_weapon(frame);
    REQUIRE(weapon && weapon->flags == Q_ENTITY_WEAPON);
    CHECK_NEAR(frame->views->origin.z, 22 + 1 / 32.0, 0.001);
    CHECK_VECTOR(frame->views->angles, 28, 60, 0);
    CHECK_VECTOR(weapon->origin, 0, 0, 22);
    CHECK_VECTOR(weapon->angles, -30, 60, 0);
}

TEST(running_bobs_and_sidestepping_leans)
{
    scene *world = begin("");
    world->level.player.velocity = v3(0, -100, 0);
    const q_frame *frame = show(world, 0);
    CHECK_NEAR(frame->views->origin.z, 24.03, 0.01);
    CHECK_NEAR(frame->views->angles.v[ROLL], 1, 0.001);
    CHECK_VECTOR(frame_weapon(frame)->origin, 0.8, 0, 24);

    world->level.player.velocity = v3(0, 2000, 0);
    world->level.time = 0.45;
    frame = show(world, 0);
    CHECK_NEAR(frame->views->origin.z, 15.03, 0.01);
    CHECK_NEAR(frame->views->angles.v[ROLL], -2, 0.001);
}

TEST(the_eye_climbs_stairs_smoothly_but_not_in_the_air)
{
    scene *world = begin("");
    move_player(world, v3(0, 0, 16), v3(0, 0, 0));
    CHECK_NEAR(show(world, 0)->views->origin.z, 22 + 4, 0.05);
    world->level.time += 0.1;
    CHECK_NEAR(show(world, 0)->views->origin.z, 22 + 12, 0.05);
    world->level.player.on_ground = false;
    CHECK_NEAR(show(world, 0)->views->origin.z, 22 + 16, 0.05);
}

TEST(damage_kicks_and_reddens_and_wears_off)
{
    scene *world = begin("");
    scene_damage(world, 0, 40, v3(0, -100, 0));
    const q_view *view = show(world, 0)->views;
    CHECK_VECTOR(view->angles, 0, 0, 12);
    CHECK(view->tint.r == 1 && view->tint.g == 0);
    CHECK_NEAR(view->tint.a, 60 / 255.0, 0.001);
    CHECK_NEAR(show(world, 0.25f)->views->tint.a, 22.5 / 255, 0.001);
    CHECK_NEAR(show(world, 0.25f)->views->angles.v[ROLL], 6, 0.001);
    view = show(world, 0)->views;
    CHECK(view->tint.a == 0 && view->angles.v[ROLL] == 0);
}

TEST(liquids_powerups_and_commands_tint_the_view)
{
    scene *world = begin("");
    const q_color *tinted = &world->view.tint;
    stage_type("bf");
    stage_frame(0);
    CHECK_NEAR(tinted->a, 50 / 255.0, 0.001);
    show(world, 1);
    stage_type("v_cshift 0 255 0 102; gl_cshiftpercent 50");
    stage_frame(0);
    CHECK(tinted->g == 1 && fabsf(tinted->a - 0.2f) < 0.001f);

    stage_type("gl_cshiftpercent 100");
    stage_frame(0);
    move_player(world, v3(200, 0, 0), v3(0, 0, 0));
    CHECK(show(world, 0)->views->fov_x < 89);
    CHECK_NEAR(tinted->r, 130 / 255.0, 0.001);
    world->level.player.items = ITEM_QUAD;
    show(world, 0);
    CHECK_NEAR(tinted->a, 1 - (127 / 255.0) * (225 / 255.0), 0.001);
    CHECK(tinted->b > 0.3);

    stage_type("gl_polyblend 0; r_waterwarp 0");
    CHECK_NEAR(stage_frame(0)->views->fov_x, 90, 0.001);
    CHECK_EQUAL(tinted->a, 0);
}

TEST(the_dead_and_the_invisible_hold_no_weapon)
{
    scene *world = begin("");
    world->level.player.items = ITEM_INVISIBILITY;
    CHECK(!frame_weapon(show(world, 0)));
    world->level.player.items = 0;
    world->level.player.health = 0;
    CHECK(!frame_weapon(show(world, 0)));
    CHECK_EQUAL(world->view.angles.v[ROLL], 80);
}

TEST(the_weapon_blends_its_poses_but_not_around_a_shot)
{
    scene *world = begin("");
    const float weights[] = {0.5f, 0, 0, 0.5f};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        world->level.player.weapon_frame = i + 1;
        world->level.fired = i == 1;
        show(world, 0);
        world->level.time += 0.05;
        CHECK_NEAR(frame_weapon(show(world, 0))->previous_weight, weights[i], 0.001);
    }
}

TEST(an_intermission_looks_from_the_players_entity_and_sways)
{
    scene *world = begin("viewsize 50");
    move_player(world, v3(10, 20, 30), v3(20, 90, 0));
    world->level.player.stage = STAGE_INTERMISSION;
    world->level.time = PI / 2;
    const q_frame *frame = show(world, 0);
    CHECK_VECTOR(frame->views->origin, 10, 20, 30);
    CHECK_VECTOR(frame->views->angles, 20.3, 90, 0.07);
    CHECK(!frame_weapon(frame) && frame->views->viewport.width == STAGE_WIDTH);
}

TEST(fov_means_a_4_by_3_window)
{
    const pixel_size wide = {1280, 720};
    const q_view *view = show_in(begin(""), wide, 0)->views;
    CHECK_NEAR(view->fov_x, 106.26, 0.01);
    CHECK_NEAR(view->fov_y, 73.74, 0.01);
    view = show_in(begin("fov_adapt 0; fov 500; viewsize 60; sizedown"), wide, 0)->views;
    CHECK_EQUAL(view->fov_x, 170);
    CHECK(memcmp(&view->viewport, &(q_rect){320, 180, 640, 360}, sizeof(q_rect)) == 0);
}

TEST(the_chase_camera_shows_the_player_and_stops_at_walls)
{
    scene *world = begin("chase_active 1");
    const q_frame *frame = show(world, 0);
    CHECK(frame_entity(frame, PLAYER) && !frame_weapon(frame));
    CHECK_VECTOR(frame->views->origin, -100, 0, 38);
    CHECK_NEAR(frame->views->angles.v[PITCH], degrees(atanf(16 / 356.0f)), 0.05);
    stage_type("chase_back 1000");
    CHECK_NEAR(stage_frame(0)->views->origin.x, -252, 0.1);
}
