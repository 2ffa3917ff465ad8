/* From each protocol's messages to frames. */
#include "testsuite/client/stage.h"

TEST(each_protocol_places_entities)
{
    for (size_t i = 0; i < COUNT_OF(stage_protocols); i++) {
        stage_begin();
        take film = take_begin(stage_protocols[i]);
        take_snapshot(&film, 5);
        take_entity(
            &film, 500,
            (nq_entity_state){v3(10.5f, -20, 30), v3(45, 90, -45), MODEL_MONSTER, 7, .skin = 2});
        take_entity(&film, 3, (nq_entity_state){.model = MODEL_DOOR});
        take_play(&film, "timedemo");

        const q_frame *frame = stage_frame(0);
        const q_entity *monster = frame_entity(frame, 500), *door = frame_entity(frame, 3);
        REQUIRE(monster && door && frame->view_count == 1);
        CHECK_EQUAL(frame->time, 5);
        CHECK_TEXT((const char *)frame->views->world, "maps/room.bsp");
        CHECK_TEXT(entity_model_name(monster), "progs/monster.mdl");
        CHECK_VECTOR(monster->origin, 10.5, -20, 30);
        CHECK_VECTOR(monster->angles, 45, 90, -45);
        CHECK(monster->frame == 7 && monster->skin == 2 && monster->flags == 0);
        CHECK(monster->scale == 1 && monster->colormod.a == 1);
        CHECK(door->model == frame->views->world && door->submodel == 1);
        CHECK(!frame_entity(frame, PLAYER));
    }
}

TEST(later_protocols_carry_wide_numbers_alpha_and_scale)
{
    stage_begin();
    take film = take_begin(stage_protocols[2]);
    take_snapshot(&film, 1);
    take_entity(&film, 31999,
                (nq_entity_state){.origin = v3(100000, 0, 0),
                                  .model = MODEL_WIDE,
                                  .frame = 1000,
                                  .alpha = nq_encode_alpha(0.5f),
                                  .scale = nq_encode_scale(2)});
    take_play(&film, "timedemo");

    const q_entity *monster = frame_entity(stage_frame(0), 31999);
    REQUIRE(monster);
    CHECK_TEXT(entity_model_name(monster), "progs/monster.mdl");
    CHECK(monster->origin.x == 100000 && monster->frame == 1000 && monster->scale == 2);
    CHECK_NEAR(monster->colormod.a, 0.5, 0.01);
}

TEST(baselines_fill_in_updates_and_statics_stay)
{
    stage_begin();
    take film = take_begin(stage_protocols[1]);
    const nq_entity_state item = {v3(1, 2, 3), .model = MODEL_WIDE, .scale = NQ_DEFAULT_SCALE};
    const nq_entity_state torch = {v3(4, 5, 6), .model = MODEL_FLAME, .scale = NQ_DEFAULT_SCALE};
    nq_write_baseline(film.protocol, &film.out, 9, &item);
    nq_write_static(film.protocol, &film.out, &torch);
    take_snapshot(&film, 1);
    take_bytes(&film, SVC_UPDATE, 9);
    take_snapshot(&film, 2);
    take_play(&film, "timedemo");

    const q_entity *shown = frame_entity(stage_frame(0), 9);
    REQUIRE(shown);
    CHECK_VECTOR(shown->origin, 1, 2, 3);
    const q_frame *frame = stage_frame(0);
    CHECK(!frame_entity(frame, 9));
    CHECK_TEXT(entity_model_name(frame->entities), "progs/flame.mdl");
    CHECK_EQUAL(frame->entities->flags, Q_ENTITY_STATIC | Q_ENTITY_NO_BLEND);
    CHECK_VECTOR(frame->entities->origin, 4, 5, 6);
}

TEST(players_wear_their_colors)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_bytes(&film, SVC_UPDATE_COLORS, 1, 0x4d);
    take_snapshot(&film, 1);
    take_entity(&film, 2, (nq_entity_state){.model = MODEL_MONSTER, .colormap = 2});
    take_play(&film, "timedemo");

    const q_entity *other = frame_entity(stage_frame(0), 2);
    REQUIRE(other);
    CHECK_EQUAL(other->flags, Q_ENTITY_PLAYER | Q_ENTITY_COLORS);
    CHECK(other->top_color == 4 && other->bottom_color == 13);
}

TEST(a_missing_model_is_a_warning)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_entity(&film, 5, (nq_entity_state){.model = MODEL_MISSING});
    take_play(&film, "timedemo");

    const q_frame *frame = stage_frame(0);
    CHECK(frame->view_count == 1 && !frame_entity(frame, 5));
    CHECK_CONTAINS(stage_output(), "progs/missing.mdl");
}

TEST(commands_with_no_effect_are_read_past)
{
    for (size_t i = 0; i < COUNT_OF(stage_protocols); i++) {
        stage_begin();
        take film = take_begin(stage_protocols[i]);
        const q_vec3 place = v3(-1, -1, -1);
        take_snapshot(&film, 1);
        take_bytes(&film, SVC_SOUND, 0, 255, 255, 255);
        nq_write_position(film.protocol, &film.out, place);
        take_bytes(&film, SVC_SOUND, 27, 255, 255, 255, 255, 255, 255, 255);
        nq_write_position(film.protocol, &film.out, place);
        take_bytes(&film, SVC_STATIC_SOUND);
        nq_write_position(film.protocol, &film.out, place);
        take_bytes(&film, 255, 255, 255, SVC_STATIC_SOUND2);
        nq_write_position(film.protocol, &film.out, place);
        take_bytes(&film, 255, 255, 255, 255, SVC_STOP_SOUND, 255, 255, SVC_CD_TRACK, 255, 255);
        take_bytes(&film, SVC_LOCAL_SOUND, SOUND_LONG_INDEX, 255, 255, SVC_NOP, SVC_SELL_SCREEN);
        take_bytes(&film, SVC_UPDATE_NAME, 0, 'x', 0, SVC_UPDATE_FRAGS, 0, 255, 255);
        take_bytes(&film, SVC_VERSION, 15, 0, 0, 0, SVC_UPDATE_STAT, 255, 255, 255, 255, 255);
        take_text(&film, SVC_SKYBOX, "dusk_");
        take_text(&film, SVC_ACHIEVEMENT, "WON");
        take_text(&film, SVC_PRINT, "still in step\n");
        take_play(&film, "timedemo");
        CHECK_EQUAL(stage_frame(0)->view_count, 1);
        CHECK_CONTAINS(stage_output(), "still in step\n");
    }
}

TEST(wide_client_data_reaches_the_weapon_and_the_status_line)
{
    stage_begin();
    take film = take_begin(stage_protocols[1]);
    take_snapshot(&film, 1);
    take_bytes(&film, SVC_CLIENT_DATA);
    write_u32(&film.out, (DATA_WEAPON_ALPHA << 1) - 1);
    take_bytes(&film, 22, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0);
    take_bytes(&film, 2, 1, MODEL_WIDE & 255, 99, 0, 3, 0, 0, 0, 0, 0);
    take_bytes(&film, MODEL_WIDE >> 8, 1, 2, 0, 0, 0, 0, 1, nq_encode_alpha(0.25f));
    take_play(&film, "timedemo");

    const q_frame *frame = stage_frame(0);
    const q_entity *weapon = frame_weapon(frame);
    REQUIRE(weapon);
    CHECK_TEXT(entity_model_name(weapon), "progs/monster.mdl");
    CHECK_EQUAL(weapon->frame, 258);
    CHECK_NEAR(weapon->colormod.a, 0.25, 0.01);
    CHECK_TEXT(frame_text(frame), "Health99Armor257Ammo515");
}

TEST(the_end_of_a_level_shows_the_tally_and_then_types_the_finale)
{
    stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 75);
    take_bytes(&film, SVC_UPDATE_STAT, STAT_TOTAL_MONSTERS, 9, 0, 0, 0);
    take_bytes(&film, SVC_KILLED_MONSTER, SVC_KILLED_MONSTER, SVC_FOUND_SECRET, SVC_INTERMISSION);
    take_snapshot(&film, 76);
    take_text(&film, SVC_FINALE, "Victory");
    take_snapshot(&film, 77);
    take_play(&film, "scr_printspeed 35; timedemo");

    CHECK_TEXT(frame_text(stage_frame(0)), "COMPLETED\nTime1:15\nSecrets1/0\nKills2/9");
    CHECK_TEXT(frame_text(stage_frame(0.1)), "");
    CHECK_TEXT(frame_text(stage_frame(0.1)), "Vic");
}

TEST(stuffed_commands_act_at_once_but_only_the_harmless)
{
    engine *game = stage_begin();
    take film = take_begin(stage_protocols[0]);
    take_snapshot(&film, 1);
    take_text(&film, SVC_STUFF_TEXT, "bind x quit; quit; map room; playdemo other; name x; fog ");
    take_text(&film, SVC_STUFF_TEXT, "0.5\nsensitivity 99; disconnect; reconnect; cmd kill\n");
    take_snapshot(&film, 2);
    take_play(&film, "timedemo");

    CHECK_EQUAL(stage_frame(0)->views->fog.density, 0.5);
    CHECK_EQUAL(stage_frame(0)->time, 2);
    CHECK(host_is_running(game->host) && !keys_binding(game->host->keys, 'x'));
    CHECK_EQUAL(game->client->settings.sensitivity->value, 3);
    CHECK_TEXT(game->identity.name->text, "player");
}
