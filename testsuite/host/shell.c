#include "base/maths.h"
#include "host/names.h"
#include "testsuite/host/fixture.h"

static const char *run_from(host *h, const char *text, command_origin origin)
{
    shell_add(h->shell, text, origin);
    return fixture_run(h, "");
}

static void count_change(void *context, const cvar *variable)
{
    (void)variable;
    ++*(int *)context;
}

TEST(names_agree_with_a_plain_list)
{
    enum { NAMES = 300 };
    char names[NAMES][16], upper[NAMES][16];
    bool present[NAMES] = {0};
    for (int i = 0; i < NAMES; i++) {
        snprintf(names[i], sizeof *names, "n%d", i);
        snprintf(upper[i], sizeof *upper, "N%d", i);
    }
    name_table table = {0};
    rng random = {1};
    for (int step = 0; step < 5000; step++) {
        const uint32_t i = rng_next(&random) % NAMES;
        CHECK(names_find(&table, upper[i]) == (present[i] ? names[i] : NULL));
        if (present[i])
            names_remove(&table, names[i]);
        else
            names_add(&table, names[i], names[i]);
        present[i] = !present[i];
    }
    names_free(&table);
}

TEST(text_splits_into_commands_and_words)
{
    arena pool = {0};
    const char *text = " say \"a; b // c\"  http://x // note; more\r\nnext\"\";last \"open";
    const command say = command_parse(&text, ORIGIN_USER, &pool);
    CHECK_EQUAL(say.count, 3);
    CHECK_TEXT(command_word(&say, 1), "a; b // c");
    CHECK_TEXT(say.rest, "\"a; b // c\"  http://x");
    CHECK_TEXT(command_word(&say, 3), "");
    CHECK_EQUAL(command_parse(&text, ORIGIN_USER, &pool).count, 0);
    CHECK_EQUAL(command_parse(&text, ORIGIN_USER, &pool).count, 2);
    const command last = command_parse(&text, ORIGIN_USER, &pool);
    CHECK_TEXT(command_word(&last, 1), "open");
    CHECK_TEXT(text, "");
    arena_free(&pool);
}

TEST(any_quoted_text_is_one_word)
{
    static const char alphabet[] = "\"\"; /\\a\xe9";
    rng random = {2};
    for (int round = 0; round < 500; round++) {
        char word[8] = "";
        for (uint32_t i = 0, length = rng_next(&random) % sizeof word; i < length; i++)
            word[i] = alphabet[rng_next(&random) % (sizeof alphabet - 1)];
        writer out = {0};
        arena pool = {0};
        command_quote(&out, word);
        const char *text = writer_text(&out);
        const command line = command_parse(&text, ORIGIN_USER, &pool);
        CHECK(line.count == 1 && !*text);
        CHECK_TEXT(command_word(&line, 0), word);
        arena_free(&pool);
        array_free(&out);
    }
}

TEST(aliases_run_in_place_and_wait_ends_the_frame)
{
    host *h = fixture_plain();
    CHECK_TEXT(fixture_run(h, "alias two \"echo a; wait; echo b\"; TWO; echo c"), "a\n");
    CHECK_TEXT(fixture_run(h, "echo d"), "b\nc\nd\n");
    CHECK_TEXT(fixture_run(h, "unalias two; two; echo on"), "Unknown command \"two\"\non\n");
}

TEST(endless_loops_are_stopped_but_one_that_waits_goes_on)
{
    host *h = fixture_plain();
    CHECK_CONTAINS(fixture_run(h, "alias deep \"deep; deep\"; deep"), "\"deep\" is in a loop");
    CHECK_CONTAINS(fixture_run(h, "alias flat flat; flat"), "\"flat\" is in a loop");
    scratch_write_text("game/id1/self.cfg", "exec self.cfg\necho after\n");
    CHECK_CONTAINS(fixture_run(h, "exec self.cfg"), "is in a loop");
    CHECK_TEXT(fixture_run(h, "alias tick \"echo t; wait; tick\"; tick"), "t\n");
    for (int frame = 0; frame < 200; frame++)
        CHECK_TEXT(fixture_run(h, ""), "t\n");
}

TEST(a_value_survives_registration_and_changes_call_back)
{
    host *h = fixture_plain();
    int changes = 0;
    fixture_run(h, "set size 2.5");
    const cvar *size = cvar_register(
        h->cvars, &(cvar_spec){"size", "7", .changed = count_change, .context = &changes});
    CHECK(size->value == 2.5f && size->integer == 2 && changes == 0);
    fixture_run(h, "size 2.5; SIZE -3");
    CHECK(size->integer == -3 && changes == 1);
    fixture_run(h, "size nan");
    CHECK_EQUAL(size->value, 0);
    cvar_forget(h->cvars, &changes);
    fixture_run(h, "size 1e30");
    CHECK(size->integer > 0 && changes == 2);
}

TEST(commands_change_and_list_cvars)
{
    host *h = fixture_plain();
    const cvar *size = cvar_register(h->cvars, &(cvar_spec){"size", "7", .help = "how big"});
    static const char *const steps[][2] = {
        {"inc size", "8"},         {"inc size -0.5", "7.5"},    {"toggle size", "0"},
        {"toggle size", "1"},      {"cycle size 1.0 x 3", "x"}, {"cycle size 1 x 3", "3"},
        {"cycle size 1 x 3", "1"}, {"cycle size 4 5", "4"},     {"reset size", "7"},
    };
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        CHECK_TEXT(fixture_run(h, steps[i][0]), "");
        CHECK_TEXT(size->text, steps[i][1]);
    }
    CHECK_TEXT(fixture_run(h, "size"), "\"size\" is \"7\" (default \"7\"): how big\n");
    CHECK_CONTAINS(fixture_run(h, "toggle"), "toggle NAME");
    CHECK_CONTAINS(fixture_run(h, "inc nothing"), "no cvar \"nothing\"");
    CHECK_CONTAINS(fixture_run(h, "cvarlist siz"), "\n1 cvars");
    CHECK_CONTAINS(fixture_run(h, "cmdlist unbind"), "\n2 commands");
    CHECK_CONTAINS(fixture_run(h, "apropos BIG"), "size");
}

TEST(a_server_gains_no_trust_through_alias_exec_or_wait)
{
    host *h = fixture_plain();
    scratch_write_text("game/id1/leave.cfg", "quit\n");
    fixture_run(h, "alias mine quit");
    static const char *const attempts[] = {
        "quit",
        "mine",
        "exec leave.cfg",
        "alias theirs quit; theirs",
        "bind x quit",
        "vid_width 99",
        "set vid_width 99",
        "seta r_fake 0",
        "alias mine echo",
        "unalias mine",
    };
    for (size_t i = 0; i < COUNT_OF(attempts); i++)
        CHECK_CONTAINS(run_from(h, attempts[i], ORIGIN_SERVER), "may not");
    CHECK_TEXT(run_from(h, "wait; quit", ORIGIN_SERVER), "");
    CHECK_CONTAINS(fixture_run(h, ""), "may not run \"quit\"");
    CHECK_CONTAINS(fixture_run(h, "theirs"), "may not run \"quit\"");
    CHECK(host_is_running(h) && !keys_binding(h->keys, 'x'));
    CHECK_TEXT(cvar_find(h->cvars, "vid_width")->text, "1280");
}

TEST(what_a_server_sets_is_not_saved_and_goes_with_it)
{
    host *h = fixture_plain();
    run_from(h, "r_fake 5; alias spin \"wait; spin\"; spin", ORIGIN_SERVER);
    CHECK_TEXT(cvar_find(h->cvars, "r_fake")->text, "5");
    CHECK_TEXT(cvar_find(h->cvars, "r_fake")->saved_text, "1");
    CHECK_TEXT(fixture_run(h, "echo free"), "free\n");
    shell_drop(h->shell, ORIGIN_SERVER);
    CHECK_CONTAINS(fixture_run(h, "spin"), "Unknown command");
}

TEST(stuffed_pieces_wait_for_their_newline_and_stay_apart)
{
    host *h = fixture_plain();
    shell_add_piece(h->shell, "echo a\necho b", ORIGIN_SERVER);
    CHECK_TEXT(fixture_run(h, "echo user"), "user\na\n");
    shell_add_piece(h->shell, "c\n", ORIGIN_SERVER);
    CHECK_TEXT(fixture_run(h, ""), "bc\n");
}

TEST(quit_leaves_the_rest_unrun)
{
    host *h = fixture_plain();
    CHECK_TEXT(fixture_run(h, "quit; echo late"), "");
    CHECK(!host_is_running(h));
}

TEST(a_servers_unknown_commands_are_shown_only_to_developers)
{
    host *h = fixture_plain();
    CHECK_TEXT(run_from(h, "play beep", ORIGIN_SERVER), "");
    fixture_run(h, "developer 1");
    CHECK_TEXT(run_from(h, "play beep", ORIGIN_SERVER), "Unknown command \"play\"\n");
}

TEST(a_server_fails_to_exec_at_most_once_a_frame)
{
    host *h = fixture_plain();
    CHECK_TEXT(run_from(h, "alias spin \"exec gone; spin\"; spin", ORIGIN_SERVER),
               "Warning: gone: not found\n");
}
