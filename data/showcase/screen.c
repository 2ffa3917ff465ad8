#include "data/showcase/screen.h"

#include "formats/write.h"

enum { GLYPH = 8, COLUMNS = WAD_FONT_SIDE / GLYPH, INK_ROWS = WAD_FONT_SIDE / 2 };
enum { FIRST_GOLD = 16, LAST_GOLD = 27 }; /* brackets and digits, gold in both halves */
enum { BACKDROP_WIDTH = 640, BACKDROP_HEIGHT = 400 };

static bool read_ink(const char *text, bool ink[INK_ROWS][WAD_FONT_SIDE], q_error *error)
{
    int row = 0;
    for (int line = 1; *text; line++) {
        const size_t length = strcspn(text, "\n");
        if (*text == '|') {
            if (row == INK_ROWS || length < COLUMNS * (GLYPH + 1))
                return error_set(error, "font.txt:%d: the row is short, or one too many", line);
            for (int x = 0; x < WAD_FONT_SIDE; x++)
                ink[row][x] = text[1 + x + x / GLYPH] == '#';
            row++;
        }
        text += length + (text[length] == '\n');
    }
    return row == INK_ROWS || error_set(error, "font.txt has %d rows, not %d", row, INK_ROWS);
}

bool screen_write_wad(studio *art, const char *glyphs, writer *out, q_error *error)
{
    bool ink[INK_ROWS][WAD_FONT_SIDE];
    if (!read_ink(glyphs, ink, error))
        return false;
    uint8_t pixels[WAD_FONT_SIDE * WAD_FONT_SIDE] = {0};
    for (int y = 0; y < WAD_FONT_SIDE; y++)
        for (int x = 0; x < WAD_FONT_SIDE; x++) {
            const int row = y % INK_ROWS, code = row / GLYPH * COLUMNS + x / GLYPH;
            const bool gold = y >= INK_ROWS || (code >= FIRST_GOLD && code <= LAST_GOLD);
            const q_vec3 color = shade(gold ? HUE_BRASS : HUE_CHALK, 1 - 0.03f * (y % GLYPH));
            if (ink[row][x])
                pixels[y * WAD_FONT_SIDE + x] = palette_nearest(&art->palette, color, false);
            else if (x % GLYPH && y % GLYPH && ink[row - 1][x - 1])
                pixels[y * WAD_FONT_SIDE + x] = palette_nearest(&art->palette, v3(0, 0, 0), false);
        }
    const q_image font = {WAD_FONT_SIDE, WAD_FONT_SIDE, Q_PIXELS_INDEXED, pixels};
    write_wad(out, &(wad_picture_source){"conchars", font}, 1);
    return true;
}

/* The last of the dusk through a dark arcade; dim, so that text stands out. */
static texel backdrop(spot at)
{
    const float x = fabsf(centered(at.x, 128)), below = at.y - 250;
    const float opening = below > 0 ? MIN(46 - x, 372 - at.y) : 86 - hypotf(x + 40, below);
    const float grain = rough_noise(at, 20, 12, 1);
    if (opening < 0)
        return (texel){.color = shade(HUE_SLATE, 0.12f + 0.04f * grain),
                       .height = 4 * ease(opening, -14, -11) - 4 * ease(opening, -4, 0) + grain};
    if (at.y > 338 + 22 * rough_noise(at, 7, 1, 2))
        return (texel){.color = shade(HUE_VIOLET, 0.02f)};
    const float glow = ease(at.y + 40 * rough_noise(at, 4, 24, 3), 200, 380);
    return (texel){.color = v3_lerp(shade(HUE_VIOLET, 0.1f), shade(HUE_ROSE, 0.3f), glow)};
}

void screen_write_backdrop(studio *art, writer *out)
{
    const q_image image = paint(art, backdrop, BACKDROP_WIDTH, BACKDROP_HEIGHT, 0);
    write_lmp(out, &image);
}
