#include <unistd.h>

#include "host/cache.h"
#include "testsuite/host/fixture.h"

/* The file's text, or the error. */
static const char *text_of(const host *h, const char *name)
{
    static q_error result;
    game_file file;
    if (files_read(h->files, name, &file, &result))
        snprintf(result.text, sizeof result.text, "%s", (const char *)file.bytes.data);
    files_release(&file);
    return result.text;
}

TEST(later_paks_and_games_win)
{
    fixture_begin();
    fixture_write_pak("share/base/pak0.pak", "a", "engine", "e", "engine", NULL);
    scratch_write_text("game/id1/a", "loose");
    scratch_write_text("game/id1/b", "loose");
    fixture_write_pak("game/id1/pak0.pak", "b", "pak0", "c", "pak0", "d", "pak0", NULL);
    fixture_write_pak("game/id1/pak1.pak", NULL);
    fixture_write_pak("elsewhere.pak", "c", "pak2", "f", "pak2", NULL);
    scratch_link("game/id1/pak2.pak", scratch_path("elsewhere.pak"));
    fixture_write_pak("game/id1/pak4.pak", "c", "after the gap", NULL);
    scratch_write_text("game/hipnotic/d", "hipnotic");
    scratch_write_text("game/hipnotic/f", "hipnotic");
    scratch_write_text("game/mod/f", "mod");
    scratch_write_text("game/mod/g", "mod");
    scratch_write_text("data/quench/mod/g", "user");
    const host *h = fixture_host("-game", "mod", "-hipnotic", "-game", "id1");
    CHECK_TEXT(fixture_output(), "");
    static const char *const winners[] = {"loose",  "pak0", "pak2", "hipnotic",
                                          "engine", "mod",  "user"};
    for (size_t i = 0; i < COUNT_OF(winners); i++)
        CHECK_TEXT(text_of(h, (char[]){(char)('a' + i), 0}), winners[i]);
    CHECK_TEXT(files_game(h->files), "mod");
}

TEST(names_match_exactly_and_then_in_any_case)
{
    fixture_begin();
    fixture_write_pak("game/id1/PAK0.PAK", "Maps/MINI.BSP", "packed", "maps/over.bsp", "id1", NULL);
    scratch_write_text("game/MOD/MAPS/Over.bsp", "mod");
    scratch_write_text("game/MOD/twin", "lower");
    scratch_write_text("game/MOD/Twin", "upper");
    const host *h = fixture_host("-game", "mod");
    CHECK_TEXT(text_of(h, "maps/mini.bsp"), "packed");
    CHECK_TEXT(text_of(h, "maps/over.bsp"), "mod");
    CHECK_TEXT(text_of(h, "twin"), "lower");
    CHECK_TEXT(text_of(h, "Twin"), "upper");
    CHECK_TEXT(text_of(h, "maps"), "maps: not found");
}

TEST(a_damaged_pak_is_named_and_left_out)
{
    fixture_begin();
    fixture_write_pak("whole.pak", "a", "text", NULL);
    fixture_write_pak("game/id1/pak1.pak", "b", "fine", NULL);
    const q_bytes whole = scratch_read("whole.pak");
    reader header = reader_of((q_bytes){whole.data + 4, 4});
    const size_t entry = read_u32(&header);
    const struct {
        size_t at, length, kept;
        const char *message;
    } faults[] = {
        {0, 1, whole.size, "not a pak file"},  {0, 0, 5, "not a pak file"},
        {0, 0, whole.size - 1, "cut short"},   {8, 1, whole.size, "directory is damaged"},
        {entry, 56, whole.size, "has no end"}, {entry + 60, 4, whole.size, "a lies beyond"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        uint8_t damaged[256];
        memcpy(damaged, whole.data, whole.size);
        memset(damaged + faults[i].at, 0xff, faults[i].length);
        scratch_write("game/id1/pak0.pak", (q_bytes){damaged, faults[i].kept});
        const host *h = fixture_host("-offscreen");
        const char *output = fixture_output();
        CHECK_CONTAINS(output, "id1/pak0.pak: ");
        CHECK_CONTAINS(output, faults[i].message);
        CHECK(!files_exists(h->files, "a") && files_exists(h->files, "b"));
    }
}

TEST(unsafe_names_are_refused)
{
    static const char *const unsafe[] = {"",     "/etc/x", "../x",  "a/../x",    "a\\b",
                                         "c:x",  "a\nb",   "a\x1b", ".x",        "a/.x",
                                         "a//b", "a/",     "con",   "a/NUL.txt", "com1.cfg"};
    static const char *const safe[] = {"maps/e1m1.bsp", "console.cfg", "a b", "comb.mdl", "\xe9"};
    for (size_t i = 0; i < COUNT_OF(unsafe); i++)
        CHECK_THAT(!files_is_safe_path(unsafe[i]), "%s", unsafe[i]);
    for (size_t i = 0; i < COUNT_OF(safe); i++)
        CHECK_THAT(files_is_safe_path(safe[i]), "%s", safe[i]);

    const host *h = fixture_plain();
    q_error error;
    scratch_write_text("game/outside", "text");
    CHECK_TEXT(text_of(h, "../outside"), "../outside: not a safe file name");
    CHECK(!files_write(h->files, "../outside", (q_bytes){0}, &error));
    CHECK(!fixture_try("-game", "a/b"));
    CHECK_CONTAINS(fixture_output(), "\"a/b\"");
}

TEST(with_no_game_the_showcase_opens_or_the_palette_is_missed)
{
    fixture_begin();
    CHECK(!fixture_try("-basedir", scratch_path("empty")));
    CHECK_CONTAINS(fixture_output(), "gfx/palette.lmp: not found");

    fixture_write_palette("share/showcase/gfx/palette.lmp");
    const host *h = fixture_host("-basedir", scratch_path("empty"));
    CHECK_CONTAINS(fixture_output(), scratch_path("empty"));
    CHECK(files_is_showcase(h->files));
    CHECK_TEXT(files_user_folder(h->files), scratch_path("data/quench/showcase"));

    h = fixture_host("-game", "absent");
    CHECK_CONTAINS(fixture_output(), "no game folder");
    CHECK(!files_is_showcase(h->files));
}

TEST(writes_go_to_the_users_folder_and_can_be_read_back)
{
    const host *h = fixture_plain();
    q_error error;
    CHECK(files_write(h->files, "saves/one", (q_bytes){(const uint8_t *)"new", 3}, &error));
    CHECK_TEXT((const char *)scratch_read("data/quench/id1/saves/one").data, "new");
    CHECK_TEXT(text_of(h, "saves/one"), "new");
    CHECK(!scratch_read("game/id1/saves/one").data);
    CHECK(!files_write(h->files, "saves/one/two", (q_bytes){0}, &error));
    CHECK_CONTAINS(error.text, "saves/one/two: Not a directory");
}

TEST(the_cache_gives_a_blob_whole_or_not_at_all)
{
    fixture_begin();
    cache blobs = {0};
    q_error error;
    CHECK_EQUAL(cache_load(&blobs, "key").size, 0);
    CHECK(cache_store("key", (q_bytes){(const uint8_t *)"blob", 5}, &error));
    CHECK_TEXT((const char *)cache_load(&blobs, "key").data, "blob");
    CHECK(!cache_store("../key", (q_bytes){0}, &error));
    for (off_t size = (off_t)scratch_read("cache/quench/key").size; size-- > 0;) {
        REQUIRE(truncate(scratch_path("cache/quench/key"), size) == 0);
        CHECK_EQUAL(cache_load(&blobs, "key").size, 0);
    }
    cache_release(&blobs);
}
