#include "testsuite/host/fixture.h"

static void collect(void *context, const char *text)
{
    write_text(context, "%s", text);
}

TEST(lines_reach_the_stream_whole)
{
    const host *h = fixture_plain();
    log_text(h->log, "one ");
    CHECK_TEXT(fixture_output(), "");
    log_text(h->log, "line\nand");
    CHECK_TEXT(fixture_output(), "one line\n");
}

TEST(the_stream_gets_plain_ascii)
{
    const host *h = fixture_plain();
    log_text(h->log, "\x01\xc8\xe9 \x90\x13\x1b\x91 \x1b[31;1mred\x07\r\x7f\x1d\x1e\x1f\n");
    CHECK_TEXT(fixture_output(), "Hi [19] red<->\n");
    for (int byte = 1; byte < 256; byte++)
        log_text(h->log, (char[]){(char)byte, '\n', 0});
    for (const char *at = fixture_output(); *at; at++)
        CHECK(*at == '\n' || (*at >= ' ' && *at <= '~'));
}

TEST(a_listener_gets_earlier_text_unfiltered)
{
    const host *h = fixture_plain();
    writer heard = {0};
    log_info(h->log, "\xc8%d", 1);
    log_listen(h->log, collect, &heard);
    log_warning(h->log, "late");
    log_listen(h->log, NULL, NULL);
    CHECK_TEXT(writer_text(&heard), "\xc8"
                                    "1\nWarning: late\n");
    array_free(&heard);
}

TEST(debug_lines_need_developer)
{
    host *h = fixture_plain();
    log_debug(h->log, "hidden");
    CHECK_TEXT(fixture_run(h, "developer 1"), "");
    log_debug(h->log, "shown");
    CHECK_TEXT(fixture_output(), "shown\n");
}
