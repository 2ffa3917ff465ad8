#include "testsuite/renderer/pixels.h"

#include <string.h>

#include "base/array.h"
#include "host/plugin.h"
#include "host/window.h"

enum { TOLERANCE = 4 };

typedef struct blob {
    const char *key;
    q_bytes bytes;
} blob;

static window *the_window;
static arena kept;
static ARRAY(blob) cache;

static void log_line(q_host_context *context, q_log_level level, const char *text)
{
    (void)context;
    CHECK_THAT(level == Q_LOG_INFO, "%s", text);
}

static q_bytes cache_load(q_host_context *context, const char *key)
{
    (void)context;
    ARRAY_EACH (stored, &cache)
        if (strcmp(stored->key, key) == 0)
            return stored->bytes;
    return (q_bytes){0};
}

static void cache_store(q_host_context *context, const char *key, q_bytes bytes)
{
    (void)context;
    array_push(&cache, (blob){arena_string(&kept, key, strlen(key)),
                              {arena_copy(&kept, bytes.data, bytes.size), bytes.size}});
}

static void disconnect(void)
{
    studio_close();
    window_close(the_window);
    the_window = NULL;
}

const q_module *studio_connect(q_host *host)
{
    disconnect();
    test_after_each(disconnect);
    q_error error;
    const q_module *module = plugin_load(tested_module, &error);
    REQUIRE_THAT(module, "%s", error.text);
    *host = (q_host){.log = log_line, .cache_load = cache_load, .cache_store = cache_store};
    const window_spec spec = {
        module->window, {WIDTH, HEIGHT, false}, .offscreen = !getenv("DISPLAY"), .debug = true};
    the_window = window_open(&spec, host, &error);
    if (!the_window)
        test_skip(error.text);
    return module;
}

static bool matches(q_rgba pixel, q_vec3 color)
{
    return fabsf(pixel.r - color.x) <= TOLERANCE && fabsf(pixel.g - color.y) <= TOLERANCE &&
           fabsf(pixel.b - color.z) <= TOLERANCE;
}

bool check_pixel(const studio *set, int x, int y, q_vec3 expected, const char *file, int line)
{
    const q_rgba pixel = set->pixels[y][x];
    return test_check(matches(pixel, expected), file, line,
                      "pixel %d, %d is %d %d %d, not %.0f %.0f %.0f", x, y, pixel.r, pixel.g,
                      pixel.b, expected.x, expected.y, expected.z);
}

int find_color(const studio *set, q_vec3 color, q_rect *bounds)
{
    q_box box = box_empty();
    int count = 0;
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            if (matches(set->pixels[y][x], color)) {
                box = box_add(box, v3(x, y, 0));
                count++;
            }
    if (bounds)
        *bounds = count ? (q_rect){box.min.x, box.min.y, box.max.x - box.min.x + 1,
                                   box.max.y - box.min.y + 1}
                        : (q_rect){0};
    return count;
}
