#include "testsuite/host/fixture.h"

#include <stdarg.h>

#include "formats/write.h"

enum { MAX_WORDS = 32, MAX_PAK_FILES = 8 };

static host *current;
static FILE *stream;
static char *printed;
static size_t printed_size, already_read;
static char *fake_module;

static void end_host(void)
{
    host_destroy(current);
    if (stream)
        fclose(stream);
    free(printed);
    current = NULL;
    stream = NULL;
    printed = NULL;
    already_read = 0;
}

void fixture_write_palette(const char *relative)
{
    const uint8_t colors[256 * 3] = {[3] = 10, 20, 30};
    scratch_write(relative, (q_bytes){colors, sizeof colors});
}

void fixture_begin(void)
{
    end_host();
    if (!fake_module) {
        REQUIRE(getenv("QUENCH_MODULE_PATH"));
        fake_module = mem_printf("%s/vid_render_fake.so", getenv("QUENCH_MODULE_PATH"));
    }
    scratch_begin();
    fixture_write_palette("game/id1/gfx/palette.lmp");
    scratch_link("modules/vid_render_glsl.so", fake_module);
    scratch_link("modules/vid_render_vulkan.so", fake_module);
    scratch_link("modules/vid_render_gl.so", fake_module);
    setenv("QUENCH_MODULE_PATH", scratch_path("modules"), 1);
    setenv("QUENCH_DATA_PATH", scratch_path("share"), 1);
}

host *fixture_try_words(const char *const *words)
{
    static const char *argv[MAX_WORDS];
    end_host();
    int argc = 0;
    argv[argc++] = "quench";
    argv[argc++] = "-basedir";
    argv[argc++] = scratch_path("game");
    while (*words)
        argv[argc++] = *words++;
    stream = open_memstream(&printed, &printed_size);
    q_error error;
    current = host_create(argc, argv, stream, &error);
    if (!current)
        fputs(error.text, stream);
    return current;
}

host *fixture_require(host *h)
{
    REQUIRE_THAT(h, "%s", fixture_output());
    return h;
}

host *fixture_plain(void)
{
    fixture_begin();
    return fixture_host("-offscreen");
}

const char *fixture_output(void)
{
    fflush(stream);
    const char *fresh = printed + already_read;
    already_read = printed_size;
    return fresh;
}

const char *fixture_run(host *h, const char *text)
{
    shell_add(h->shell, text, ORIGIN_USER);
    shell_run(h->shell);
    return fixture_output();
}

const char *fixture_draw(host *h)
{
    pixel_size size;
    if (video_begin_frame(h->video, &size))
        video_render(h->video, &(q_frame){.width = size.width, .height = size.height});
    return fixture_output();
}

void fixture_write_pak(const char *relative, ...)
{
    pak_file_source entries[MAX_PAK_FILES];
    size_t count = 0;
    va_list pairs;
    va_start(pairs, relative);
    for (const char *path; (path = va_arg(pairs, const char *));) {
        const char *text = va_arg(pairs, const char *);
        entries[count++] = (pak_file_source){path, {(const uint8_t *)text, strlen(text)}};
    }
    va_end(pairs);
    writer pak = {0};
    write_pak(&pak, entries, count);
    scratch_write(relative, writer_bytes(&pak));
    array_free(&pak);
}
