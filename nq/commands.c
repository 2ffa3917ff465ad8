/* The console commands that start, steer and end games and demos. */
#include "nq/engine.h"

#include <strings.h>

enum { NAME_LIMIT = 15, LAST_COLOR = 13 };

/* Logs how to use a command that was given no name. */
static bool has_name(const engine *game, const command *line)
{
    if (line->count < 2)
        log_info(game->host->log, "usage: %s NAME", line->words[0]);
    return line->count >= 2;
}

static bool has_server(const engine *game, const command *line)
{
    if (!server_map(game->server))
        log_info(game->host->log, "%s: no game is running", line->words[0]);
    return server_map(game->server) != NULL;
}

static bool is_connected(const engine *game)
{
    return game->session && game->session->link;
}

/* ---- Maps ---- */

/* Game code that asks for a level whenever one starts must not keep the user from quitting. */
static void pace_game(const engine *game, const command *line)
{
    if (line->origin != ORIGIN_USER)
        shell_wait(game->host->shell);
}

static void run_map(void *context, const command *line)
{
    engine *game = context;
    if (line->count < 2 && game->client->scene.level.map) {
        log_info(game->host->log, "The map is %s", game->client->scene.level.map->name);
    } else if (has_name(game, line)) {
        game->user_chose = true;
        engine_start_map(game, line->words[1]);
        pace_game(game, line);
    }
}

static void run_maps(void *context, const command *line)
{
    const engine *game = context;
    arena pool = {0};
    const name_list maps = files_list(game->host->files, "maps", ".bsp", &pool);
    size_t shown = 0;
    for (size_t i = 0; i < maps.count; i++) {
        const bool is_item_box = strncasecmp(maps.names[i], "b_", 2) == 0;
        if (!is_item_box && strcasestr(maps.names[i], command_word(line, 1))) {
            log_info(game->host->log, "  %s", maps.names[i]);
            shown++;
        }
    }
    log_info(game->host->log, "%zu found", shown);
    arena_free(&pool);
}

static void run_changelevel(void *context, const command *line)
{
    engine *game = context;
    q_error error;
    if (has_name(game, line) && has_server(game, line) &&
        !server_change_level(game->server, line->words[1], &error))
        log_warning(game->host->log, "%s", error.text);
    engine_follow_server(game);
    pace_game(game, line);
}

static void run_restart(void *context, const command *line)
{
    engine *game = context;
    q_error error;
    if (has_server(game, line) && !server_restart(game->server, &error))
        log_warning(game->host->log, "%s", error.text);
    engine_follow_server(game);
    pace_game(game, line);
}

static void run_disconnect(void *context, const command *line)
{
    (void)line;
    engine *game = context;
    engine_clear_playlist(game);
    engine_disconnect(game);
    game->user_chose = false;
}

static void run_reconnect(void *context, const command *line)
{
    /* A server says this before a new level, whose SVC_SERVER_INFO is all that it takes. */
    if (line->origin == ORIGIN_USER && has_server(context, line))
        engine_connect(context);
}

/* ---- Demos ---- */

static void run_playdemo(void *context, const command *line)
{
    engine *game = context;
    if (!has_name(game, line))
        return;
    game->user_chose = true;
    engine_play_demo(game, line->words[1], strcasecmp(line->words[0], "timedemo") == 0);
}

static void run_stopdemo(void *context, const command *line)
{
    if (engine_plays_demo(context))
        run_disconnect(context, line);
}

static void run_startdemos(void *context, const command *line)
{
    engine *game = context;
    engine_clear_playlist(game);
    for (size_t i = 1; game->cl_startdemos->integer && i < line->count; i++)
        array_push(&game->playlist, mem_string(line->words[i]));
    if (!game->session)
        engine_play_next_demo(game);
}

/* ---- Talking to the server ---- */

static void run_forwarded(void *context, const command *line)
{
    engine *game = context;
    if (!is_connected(game)) {
        if (line->origin == ORIGIN_USER)
            log_info(game->host->log, "%s: no game is running", line->words[0]);
    } else if (strcasecmp(line->words[0], "cmd") == 0) {
        session_send_command(game->session, "%s", line->rest);
    } else {
        session_send_command(game->session, "%s %s", line->words[0], line->rest);
    }
}

static void run_pause(void *context, const command *line)
{
    engine *game = context;
    if (engine_plays_demo(game))
        game->client->scene.level.paused = game->playback.paused = !game->playback.paused;
    else
        run_forwarded(game, line);
}

static void run_name(void *context, const command *line)
{
    engine *game = context;
    if (line->count < 2) {
        log_info(game->host->log, "name is \"%s\"", game->identity.name->text);
        return;
    }
    arena pool = {0};
    const char *name = command_join(line, 1, &pool);
    cvar_set(game->identity.name, arena_string(&pool, name, strnlen(name, NAME_LIMIT)));
    arena_free(&pool);
    if (is_connected(game))
        session_send_name(game->session);
}

static int color_at(const command *line, size_t index)
{
    const float number = command_number(line, index);
    return (int)CLAMP(number, 0, LAST_COLOR);
}

static void run_color(void *context, const command *line)
{
    engine *game = context;
    const uint8_t colors = (uint8_t)game->identity.colors->integer;
    if (line->count < 2) {
        log_info(game->host->log, "color is %d %d", colors >> 4, colors & 15);
        return;
    }
    const int top = color_at(line, 1), bottom = color_at(line, line->count > 2 ? 2 : 1);
    cvar_set_number(game->identity.colors, (float)(top << 4 | bottom));
    if (is_connected(game))
        session_send_colors(game->session);
}

void engine_add_commands(engine *game)
{
    static const command_spec commands[] = {
        {"map", run_map, "NAME: start a new game", ORIGIN_GAME},
        {"maps", run_maps, "[TEXT]: list maps", ORIGIN_USER},
        {"changelevel", run_changelevel, "NAME: go on to another map", ORIGIN_GAME},
        {"restart", run_restart, "start this map again", ORIGIN_GAME},
        {"disconnect", run_disconnect, "end the game or the demo", ORIGIN_GAME},
        {"reconnect", run_reconnect, "join the game again", ORIGIN_SERVER},
        {"playdemo", run_playdemo, "NAME: play a demo", ORIGIN_USER},
        {"timedemo", run_playdemo, "NAME: time a demo, at one frame a message", ORIGIN_USER},
        {"stopdemo", run_stopdemo, "end the demo", ORIGIN_USER},
        {"startdemos", run_startdemos, "NAME...: play demos in a loop when idle", ORIGIN_USER},
        {"pause", run_pause, "hold or resume the game or the demo", ORIGIN_USER},
        {"name", run_name, "[NAME]: show or set the player's name", ORIGIN_USER},
        {"color", run_color, "[TOP [BOTTOM]]: show or set the player's colours", ORIGIN_USER},
        {"cmd", run_forwarded, "COMMAND: have the server run it", ORIGIN_SERVER},
        {"say", run_forwarded, "TEXT: talk to all players", ORIGIN_USER},
        {"say_team", run_forwarded, "TEXT: talk to the team", ORIGIN_USER},
        {"kill", run_forwarded, "give up this life", ORIGIN_USER},
        {"god", run_forwarded, "take no damage", ORIGIN_USER},
        {"noclip", run_forwarded, "fly through walls", ORIGIN_USER},
        {"fly", run_forwarded, "fly", ORIGIN_USER},
        {"notarget", run_forwarded, "go unseen by monsters", ORIGIN_USER},
        {"give", run_forwarded, "WHAT [AMOUNT]: get a weapon, ammunition or health", ORIGIN_USER},
        {"setpos", run_forwarded, "X Y Z [PITCH YAW ROLL]: move the player", ORIGIN_USER},
    };
    shell_register(game->host->shell, commands, COUNT_OF(commands), game);
}
