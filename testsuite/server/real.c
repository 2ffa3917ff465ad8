#include "testsuite/server/trial.h"

TEST(every_librequake_map_can_be_entered)
{
    static const char *const maps[] = {
        "start",   "lq_e0m1",    "lq_e0m2",   "lq_e0m3",         "lq_e0m4",
        "lq_e1m1", "lq_e1m8",    "lq_e4m3",   "lqdm3",           "lqdm13",
        "dev",     "start_bspx", "start_hdr", "start_decoupled", "start_unlit",
    };
    trial *t = trial_begin_on(test_data("librequake"));
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        trial_start(t, maps[i]);
        trial_run(t, 2);
        const q_vec3 start = viewer_origin(t->client);
        CHECK_THAT(t->client->level.on_ground || t->client->level.in_water, "%s: no floor",
                   maps[i]);
        float furthest = 0;
        for (int turn = 0; turn < 8; turn++) {
            t->client->input.buttons = turn % 2 ? NQ_BUTTON_ATTACK : NQ_BUTTON_JUMP;
            trial_walk(t, 0.5);
            t->client->input.aim.v[YAW] += 45;
            furthest = MAX(furthest, v3_distance(viewer_origin(t->client), start));
        }
        CHECK_THAT(furthest > 64, "%s: stuck", maps[i]);
        CHECK_THAT(!t->failed, "%s: %s", maps[i], t->error.text);
    }
    CHECK_THAT(!strstr(trial_log(), "does not know"), "%s", trial_log());
}
