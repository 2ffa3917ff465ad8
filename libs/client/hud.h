/* What is written over the view: crosshair, status, centred messages, scores and counters. */
#ifndef CLIENT_HUD_H
#define CLIENT_HUD_H

#include "client/canvas.h"
#include "client/scene.h"
#include "host/host.h"

/* A longer centred message is cut. */
enum { HUD_MESSAGE_SIZE = 2048 };

/* A zeroed one is ready for use. */
typedef struct hud {
    char message[HUD_MESSAGE_SIZE];
    float message_age; /* seconds */
    uint32_t counted_frames;
    double counted_seconds;
    float frame_rate;
} hud;

/* "" removes it. */
void hud_center_print(hud *display, const char *text);
/* Call it once a frame, with unscaled real time. Logs r_speeds once a second. */
void hud_advance(hud *display, const client_settings *settings, host *h, double seconds);

void hud_draw_game(const hud *display, const scene *world, bool show_scores, canvas *page);
/* scr_showfps and r_speeds. */
void hud_draw_counters(const hud *display, const client_settings *settings, const host *h,
                       canvas *page);

#endif
