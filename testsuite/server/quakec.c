#include "nq/server/qc/machine.h"
#include "testsuite/server/trial.h"

#define COURSE                                                                                     \
    HALL "box -512 -512 0 -300 -300 64 *water\n"                                                   \
         "room 2048 -64 0 2176 64 128 wall\n"                                                      \
         "entity thing 2100 0 64\n"
#define OBSTACLES COURSE "box 100 -50 0 200 50 16 wall\nbox -50 200 0 50 300 64 wall\n"

static void run_check(const char *map_text, double seconds)
{
    trial *t = trial_begin_probe();
    trial_play(t, map_text);
    trial_run(t, seconds);
    CHECK_THAT(!t->failed, "%s", t->error.text);
    CHECK_THAT(strstr(trial_log(), "finished") && !strstr(trial_log(), "FAILED"), "%s",
               trial_log());
    CHECK(host_is_running(t->host));
}

TEST(opcodes)
{
    run_check(HALL "entity check_opcodes 0 0 99\n", 0.1);
}

TEST(the_probe_uses_every_opcode)
{
    trial_begin();
    q_error error;
    qc_program *program = qc_program_load("probe.dat", trial_probe_code(), &error);
    REQUIRE_THAT(program, "%s", error.text);
    bool used[OP_BIT_OR + 1] = {false};
    for (uint32_t i = 0; i < program->statement_count; i++)
        used[program->statements[i].opcode] = true;
    for (int opcode = 0; opcode <= OP_BIT_OR; opcode++)
        CHECK_THAT(used[opcode], "opcode %d is not used", opcode);
    qc_program_destroy(program);
}

TEST(builtins_on_numbers)
{
    run_check(HALL "entity check_maths 0 0 99\n", 0);
}

TEST(builtins_on_entities)
{
    run_check(HALL "entity check_entities 0 0 99\n", 2);
}

TEST(builtins_that_trace)
{
    run_check(COURSE "entity check_traces 0 0 99\n", 0);
}

TEST(builtins_that_look)
{
    run_check(COURSE "entity check_sight 0 0 99\n", 0.5);
}

TEST(builtins_reach_only_the_games_part_of_the_host)
{
    run_check(HALL "entity check_host 0 0 99\n", 0.5);
}

TEST(awkward_keys)
{
    run_check(HALL "entity check_keys 0 0 99 angle=90 velocity=\"1  2\" health=\"  7\" "
                   "message=\"one\\ntwo\" use=finish unheard_of=1 _color=red\n",
              0);
}

TEST(movetypes)
{
    run_check(COURSE "entity check_movetypes 0 0 99\n", 3.5);
}

TEST(monsters_step)
{
    run_check(OBSTACLES "entity check_stepping 0 0 99\n", 0);
}

TEST(monsters_chase)
{
    run_check(OBSTACLES "entity check_chasing 0 0 99\n", 0.5);
}

TEST(triggers)
{
    run_check(HALL "entity check_triggers 0 0 99\n", 0.5);
}

TEST(pushers_carry_and_are_blocked)
{
    run_check(HALL "brush check_pusher 150 150 0 250 250 16\n", 3);
}

TEST(objerror_removes_one_entity)
{
    trial *t = trial_begin_probe();
    trial_play(t, HALL "entity describe_self 10 20 30\n");
    CHECK_CONTAINS(trial_log(), "velocity        '1 2 3'");
    CHECK_CONTAINS(trial_log(), "finish()");
    CHECK_CONTAINS(trial_log(), "\"worldspawn\"");
    CHECK_CONTAINS(trial_log(), "describe_self at 10 20 30: is unhappy");
}

TEST(a_fault_ends_the_map_and_says_where)
{
    static const struct {
        const char *function, *message;
    } faults[] = {
        {"fault_loop", "runaway loop"},
        {"fault_recursion", "nested too deeply"},
        {"fault_nested", "nested too deeply"},
        {"fault_null_call", "function that does not exist"},
        {"fault_world", "assignment to the world"},
        {"fault_unknown_builtin", "unknown builtin #777 (unknown_builtin)"},
        {"fault_error", "the game gave up"},
        {"fault_break", "break"},
        {"fault_bad_entity", "bad entity"},
        {"fault_bad_argument", "bad entity"},
        {"fault_late_precache", "late.wav: precached after"},
        {"fault_setmodel", "\"progs/none.mdl\" was not precached"},
        {"fault_setsize", "mins above maxs"},
        {"fault_destination", "unknown destination 9"},
        {"fault_movetype", "(doomed) has the bad movetype 77"},
        {"fault_too_many", "more than 32000 entities"},
    };
    trial *t = trial_begin_probe();
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        char map[256];
        snprintf(map, sizeof map, HALL "entity doomed 0 0 99 enemy=9999 use=%s\n",
                 faults[i].function);
        trial_play(t, map);
        trial_run(t, 0.5);
        REQUIRE_THAT(t->failed, "%s did not fault", faults[i].function);
        CHECK_CONTAINS(t->error.text, "progs.dat: ");
        CHECK_CONTAINS(t->error.text, faults[i].message);
        CHECK(!server_map(t->server) && t->client->closed);
        CHECK_EQUAL(t->client->received[SVC_DISCONNECT], 1);
    }
    CHECK_CONTAINS(trial_log(), "  in fault_error (faults.qc)\n  in doomed_think (faults.qc)\n");
    CHECK_CONTAINS(trial_log(), "and 1000 more");
}

TEST(a_missing_model_is_named)
{
    trial *t = trial_begin_probe();
    trial_add_map("test", HALL "entity fault_missing_model 0 0 99\n");
    CHECK(!server_start(t->server, "test", &t->error));
    CHECK_CONTAINS(t->error.text, "progs/none.mdl");
    CHECK(!server_map(t->server));
}

TEST(foreign_game_code_is_refused)
{
    static const struct {
        size_t offset;
        const char *message;
    } changes[] = {{0, "version"}, {4, "system variables"}, {11, "statements"}, {59, "fields"}};
    trial *t = trial_begin_probe();
    trial_play(t, HALL);
    const q_bytes code = trial_probe_code();
    uint8_t *copy = mem_alloc(code.size, 1);
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        memcpy(copy, code.data, code.size);
        copy[changes[i].offset] ^= 1;
        scratch_write("game/id1/progs.dat", (q_bytes){copy, code.size});
        CHECK(!server_start(t->server, "test", &t->error));
        CHECK_CONTAINS(t->error.text, "progs.dat: ");
        CHECK_CONTAINS(t->error.text, changes[i].message);
        CHECK(server_map(t->server));
    }
    free(copy);
}

/* A client that reads nothing, since damaged code may send anything. */
static bool play_blindly(trial *t)
{
    if (!server_start(t->server, "test", &t->error))
        return false;
    nq_link *link = server_connect_local(t->server, &t->error);
    if (!link)
        return false;
    static const uint8_t signon[] = "\4prespawn\0\4spawn\0\4begin";
    nq_link_send(link, NQ_RELIABLE, (q_bytes){signon, sizeof signon});
    bool healthy = true;
    for (int i = 0; i < 5 && healthy; i++)
        healthy = server_advance(t->server, 0.1, &t->error);
    nq_link_destroy(link);
    return healthy;
}

TEST(damaged_game_code_runs_or_is_named)
{
    enum { ROUNDS = 150, CHANGES = 6 };
    trial *t = trial_begin_probe();
    trial_add_map("test", OBSTACLES "entity check_stepping 0 0 99\nentity check_traces 0 0 99\n"
                                    "entity check_movetypes 0 0 99\nentity speaker 0 0 99\n"
                                    "entity check_entities 0 0 99\nentity check_sight 0 0 99\n");
    const q_bytes code = trial_probe_code();
    uint8_t *copy = mem_alloc(code.size, 1);
    rng random = {1};
    int survived = 0;
    for (int round = 0; round < ROUNDS; round++) {
        memcpy(copy, code.data, code.size);
        for (int i = 0; i < CHANGES; i++)
            copy[rng_next(&random) % code.size] ^= (uint8_t)(1 << rng_next(&random) % 8);
        const size_t size = round % 10 ? code.size : rng_next(&random) % code.size;
        scratch_write("game/id1/progs.dat", (q_bytes){copy, size});
        if (play_blindly(t))
            survived++;
        else
            CHECK_CONTAINS(t->error.text, "progs.dat: ");
    }
    CHECK_THAT(survived > 0 && survived < ROUNDS, "%d survived", survived);
    free(copy);
}
