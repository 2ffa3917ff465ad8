#include "client/hud.h"

#include <inttypes.h>
#include <string.h>

enum { HIDDEN_STATUS_SIZE = 120, SHORT_MESSAGE_ROWS = 4 };

void hud_center_print(hud *display, const char *text)
{
    snprintf(display->message, sizeof display->message, "%s", text);
    display->message_age = 0;
}

void hud_advance(hud *display, const client_settings *settings, host *h, double seconds)
{
    const double longest_step = 0.1; /* so that no message runs out while a level loads */
    display->message_age += (float)MIN(seconds, longest_step);
    display->counted_frames++;
    display->counted_seconds += seconds;
    if (display->counted_seconds < 1)
        return;
    display->frame_rate = (float)(display->counted_frames / display->counted_seconds);
    display->counted_frames = 0;
    display->counted_seconds = 0;
    if (settings->r_speeds->integer) {
        const q_statistics last = video_statistics(h->video);
        log_aside(h->log, "%.1f fps, %u passes, %u draws, %u triangles, %" PRIu64 " bytes uploaded",
                  display->frame_rate, last.passes, last.draws, last.triangles,
                  last.uploaded_bytes);
    }
}

/* Only its first `shown` characters, laid out as the whole will be. */
static void draw_message(const hud *display, canvas *page, size_t shown)
{
    text_span text = {display->message, strlen(display->message)};
    const size_t columns = canvas_columns(page), rows = text_count_rows(text, columns);
    float y = rows <= SHORT_MESSAGE_ROWS ? 0.35f * page->height
                                         : (page->height - (float)rows * GLYPH_SIZE) / 2;
    while (text.length > 0 && shown > 0) {
        text_span row = text_take_row(&text, columns);
        const float x = (page->width - (float)row.length * GLYPH_SIZE) / 2;
        row.length = MIN(row.length, shown);
        shown -= row.length;
        canvas_span(page, x, y, row);
        y += GLYPH_SIZE;
    }
}

static void draw_tally(const level_tally *tally, const char *title, double time, canvas *page)
{
    const float x = page->width / 2 - 10 * GLYPH_SIZE, y = 0.35f * page->height;
    const int seconds = (int)time;
    canvas_print(page, page->width / 2, y, 0.5f, "%s", title);
    canvas_print(page, x, y + 3 * GLYPH_SIZE, 0, "Time    %8d:%02d", seconds / 60, seconds % 60);
    canvas_print(page, x, y + 5 * GLYPH_SIZE, 0, "Secrets %5d /%4d", tally->secrets,
                 tally->total_secrets);
    canvas_print(page, x, y + 7 * GLYPH_SIZE, 0, "Kills   %5d /%4d", tally->monsters,
                 tally->total_monsters);
}

static void draw_play(const hud *display, const scene *world, canvas *page)
{
    const client_settings *settings = world->settings;
    const player_state *player = &world->level.player;
    const float middle = page->width / 2;
    if (settings->crosshair->integer)
        canvas_glyph(page, middle - GLYPH_SIZE / 2.0f, (page->height - GLYPH_SIZE) / 2, '+');
    if (settings->viewsize->value < HIDDEN_STATUS_SIZE)
        canvas_print(page, middle, page->height - 2 * GLYPH_SIZE, 0.5f,
                     "Health %-3d   Armor %-3d   Ammo %-3d", player->health, player->armor,
                     player->ammo);
    if (world->level.paused)
        canvas_print(page, middle, 0.25f * page->height, 0.5f, "PAUSED");
    if (*display->message && display->message_age < settings->scr_centertime->value)
        draw_message(display, page, HUD_MESSAGE_SIZE);
}

void hud_draw_game(const hud *display, const scene *world, bool show_scores, canvas *page)
{
    const level_tally *tally = &world->level.player.tally;
    const float typed = display->message_age * world->settings->scr_printspeed->value;
    switch (world->level.player.stage) {
    case STAGE_PLAYING:
        if (show_scores)
            draw_tally(tally, world->level.map->name, world->level.time, page);
        else
            draw_play(display, world, page);
        break;
    case STAGE_INTERMISSION:
        draw_tally(tally, "COMPLETED", tally->seconds, page);
        break;
    case STAGE_FINALE:
        draw_message(display, page, (size_t)CLAMP(typed, 0, HUD_MESSAGE_SIZE));
        break;
    }
}

void hud_draw_counters(const hud *display, const client_settings *settings, const host *h,
                       canvas *page)
{
    const float right = page->width - GLYPH_SIZE, bottom = page->height - 4 * GLYPH_SIZE;
    if (settings->r_speeds->integer) {
        const q_statistics last = video_statistics(h->video);
        const float top = bottom - 4 * GLYPH_SIZE;
        const uint64_t counts[] = {last.passes, last.draws, last.triangles, last.uploaded_bytes};
        static const char *const names[] = {"passes", "draws", "triangles", "bytes up"};
        for (size_t i = 0; i < COUNT_OF(counts); i++)
            canvas_print(page, right, top + (float)i * GLYPH_SIZE, 1, "%" PRIu64 " %-9s", counts[i],
                         names[i]);
    }
    if (settings->scr_showfps->integer)
        canvas_print(page, right, bottom, 1, "%.0f fps", display->frame_rate);
}
