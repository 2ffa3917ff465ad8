#include "client/client.h"

#include <strings.h>

/* ---- Commands ---- */

static void run_toggleconsole(void *context, const command *line)
{
    (void)line;
    console_toggle(&((client *)context)->console);
}

static void run_clear(void *context, const command *line)
{
    (void)line;
    console_clear(&((client *)context)->console);
}

static void run_resize(void *context, const command *line)
{
    cvar *size = ((client *)context)->settings.viewsize;
    const float wanted = size->value + (strcasecmp(line->words[0], "sizeup") == 0 ? 10 : -10);
    cvar_set_number(size, CLAMP(wanted, 30, 120));
}

static void run_bf(void *context, const command *line)
{
    (void)line;
    tint_bonus(&((client *)context)->scene.level.tint);
}

static void run_v_cshift(void *context, const command *line)
{
    ((client *)context)->scene.level.tint.air =
        (tint_layer){command_number(line, 1), command_number(line, 2), command_number(line, 3),
                     command_number(line, 4)};
}

static void run_fog(void *context, const command *line)
{
    client *cl = context;
    scene_level *level = &cl->scene.level;
    q_fog target = level->fog.to;
    const size_t values = line->count - 1;
    if (values == 0) {
        log_info(cl->host->log, "fog is %g %g %g %g", target.density, target.color.x,
                 target.color.y, target.color.z);
        return;
    }
    size_t next = 1;
    if (values != 3)
        target.density = command_number(line, next++);
    for (int i = 0; values >= 3 && i < 3; i++)
        target.color.v[i] = command_number(line, next++);
    fog_fade(&level->fog, target, level->time, command_number(line, next));
}

static void run_viewpos(void *context, const command *line)
{
    (void)line;
    const client *cl = context;
    const player_state *player = &cl->scene.level.player;
    const q_vec3 at = entities_locate(&cl->scene.entities, player->entity, 1).origin;
    if (cl->scene.level.map)
        log_info(cl->host->log, "Viewpos: (%.0f %.0f %.0f) %.0f %.0f %.0f", at.x, at.y, at.z,
                 player->aim.v[PITCH], player->aim.v[YAW], player->aim.v[ROLL]);
    else
        log_info(cl->host->log, "viewpos: no map is running");
}

static const command_spec commands[] = {
    {"toggleconsole", run_toggleconsole, "open or close the console", ORIGIN_USER},
    {"clear", run_clear, "empty the console", ORIGIN_USER},
    {"sizeup", run_resize, "raise viewsize", ORIGIN_USER},
    {"sizedown", run_resize, "lower viewsize", ORIGIN_USER},
    {"bf", run_bf, "flash the view, as a pickup does", ORIGIN_SERVER},
    {"v_cshift", run_v_cshift, "R G B STRENGTH: tint the view; each 0 to 255", ORIGIN_SERVER},
    {"fog", run_fog, "[DENSITY] [R G B] [SECONDS]: show, set or fade the fog", ORIGIN_SERVER},
    {"viewpos", run_viewpos, "show where the player is, for setpos", ORIGIN_USER},
};

static void nolerp_list_changed(void *context, const cvar *list)
{
    models_apply_nolerp_list(&((client *)context)->scene.models, list->text);
}

/* ---- Life ---- */

client *client_create(host *h)
{
    client *cl = mem_new(client, 1);
    cl->host = h;
    client_settings_register(&cl->settings, h->cvars);
    console_init(&cl->console, h, &cl->settings);
    scene_init(&cl->scene, &cl->settings, h->assets, h->log);
    controls_init(&cl->controls, h->shell, &cl->settings);
    shell_register(h->shell, commands, COUNT_OF(commands), cl);

    cvar_spec watched = cl->settings.r_nolerp_list->spec;
    watched.changed = nolerp_list_changed;
    watched.context = cl;
    cvar_register(h->cvars, &watched);

    q_error error;
    cl->canvas.font = assets_load_picture(h->assets, "conchars", &error);
    if (!cl->canvas.font)
        log_warning(h->log, "no text can be drawn: %s", error.text);
    return cl;
}

void client_destroy(client *cl)
{
    if (!cl)
        return;
    host *h = cl->host;
    assets_release_picture(h->assets, cl->canvas.font);
    canvas_free(&cl->canvas);
    cvar_forget(h->cvars, cl);
    shell_forget(h->shell, cl);
    controls_free(&cl->controls, h->shell);
    scene_free(&cl->scene);
    console_free(&cl->console);
    free(cl);
}

/* ---- Frames ---- */

static void handle_event(client *cl, const input_event *event)
{
    host *h = cl->host;
    const bool down = event->kind == INPUT_KEY_DOWN;
    const bool function_key =
        down && ((event->key >= KEY_F1 && event->key <= KEY_F12) || event->key == KEY_PRINT_SCREEN);
    if (event->kind == INPUT_KEY_UP) {
        keys_release(h->keys, event->key);
    } else if (down && (event->key == KEY_ESCAPE || event->key == KEY_CONSOLE)) {
        if (!event->repeat)
            console_toggle(&cl->console);
    } else if (console_is_active(&cl->console) && !function_key) {
        console_handle(&cl->console, event, input_is_down(h->input, KEY_CTRL));
    } else if (down && !event->repeat) {
        keys_press(h->keys, event->key);
    }
}

void client_begin_frame(client *cl, const host_frame *now)
{
    scene_age(&cl->scene);
    hud_advance(&cl->hud, &cl->settings, cl->host, now->seconds);
    for (size_t i = 0; i < now->input.event_count; i++)
        handle_event(cl, &now->input.events[i]);
}

const q_frame *client_build_frame(client *cl, pixel_size window, float seconds)
{
    const bool in_level = cl->scene.level.map;
    cl->frame = (q_frame){.width = window.width, .height = window.height};
    canvas_begin(&cl->canvas, window, cl->settings.scr_conscale->value);
    if (in_level) {
        scene_show(&cl->scene, window, seconds, &cl->frame);
        hud_draw_game(&cl->hud, &cl->scene, controls_is_held(&cl->controls, BUTTON_SHOW_SCORES),
                      &cl->canvas);
    }
    console_advance(&cl->console, seconds, !in_level);
    console_draw(&cl->console, &cl->canvas);
    hud_draw_counters(&cl->hud, &cl->settings, cl->host, &cl->canvas);
    cl->frame.quads = cl->canvas.quads.items;
    cl->frame.quad_count = (uint32_t)cl->canvas.quads.count;
    return &cl->frame;
}

void client_draw(client *cl, float seconds)
{
    pixel_size window;
    if (video_begin_frame(cl->host->video, &window))
        video_render(cl->host->video, client_build_frame(cl, window, seconds));
    else /* Effects must still run their course. */
        client_build_frame(cl, (pixel_size){1, 1}, seconds);
}
