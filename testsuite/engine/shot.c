#include "testsuite/engine/shot.h"

#include <png.h>
#include <string.h>

#include "base/bits.h"
#include "testsuite/engine/program.h"

enum { COLOR_BITS = 15, FEWEST_COLORS = 60 };

typedef struct shot {
    uint32_t width, height;
    q_rgba pixels[SCREEN_WIDTH * SCREEN_HEIGHT];
} shot;

static shot shots[2];

static void load(const char *name, shot *result)
{
    char path[128];
    snprintf(path, sizeof path, "data/quench/showcase/%s.png", name);
    png_image png = {.version = PNG_IMAGE_VERSION};
    REQUIRE_THAT(png_image_begin_read_from_file(&png, scratch_path(path)), "%s: %s", path,
                 png.message);
    png.format = PNG_FORMAT_RGBA;
    REQUIRE(png.width <= SCREEN_WIDTH && png.height <= SCREEN_HEIGHT);
    REQUIRE(png_image_finish_read(&png, NULL, result->pixels, 0, NULL));
    result->width = png.width;
    result->height = png.height;
}

void shot_check(const char *name, uint32_t width, uint32_t height)
{
    load(name, shots);
    CHECK_EQUAL(shots->width, width);
    CHECK_EQUAL(shots->height, height);
    uint64_t seen[(1 << COLOR_BITS) / 64] = {0};
    unsigned colors = 0;
    for (size_t i = 0; i < shots->width * shots->height; i++) {
        const q_rgba pixel = shots->pixels[i];
        const size_t color = (size_t)(pixel.r >> 3 << 10 | pixel.g >> 3 << 5 | pixel.b >> 3);
        colors += !bits_test(seen, color);
        bits_set(seen, color);
    }
    CHECK_THAT(colors >= FEWEST_COLORS, "%s has only %u colours", name, colors);
}

double shot_difference(const char *first, const char *second)
{
    load(first, &shots[0]);
    load(second, &shots[1]);
    REQUIRE(shots[0].width == shots[1].width && shots[0].height == shots[1].height);
    const size_t count = shots->width * shots->height;
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        const q_rgba a = shots[0].pixels[i], b = shots[1].pixels[i];
        sum += abs(a.r - b.r) + abs(a.g - b.g) + abs(a.b - b.b);
    }
    return sum / (3.0 * (double)count);
}
