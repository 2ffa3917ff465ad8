#include "nq/engine.h"

/* After a stall the game slows down instead of leaping ahead. */
#define LONGEST_FRAME 0.1

static cvar *add_cvar(host *h, const char *name, const char *value, bool saved, const char *help)
{
    const cvar_spec spec = {.name = name, .default_value = value, .help = help, .saved = saved};
    return cvar_register(h->cvars, &spec);
}

engine *engine_create(host *h)
{
    engine *game = mem_new(engine, 1);
    game->host = h;
    game->client = client_create(h);
    game->server = server_create(h);
    game->identity.name = add_cvar(h, "_cl_name", "player", true, "set by the command name");
    game->identity.colors = add_cvar(h, "_cl_color", "0", true, "set by the command color");
    game->cl_startdemos = add_cvar(h, "cl_startdemos", "1", true, "play demos at start-up");
    game->host_framerate =
        add_cvar(h, "host_framerate", "0", false, "if above 0, game seconds in every frame");
    game->host_timescale =
        add_cvar(h, "host_timescale", "0", false, "if above 0, the speed of the game");
    engine_add_commands(game);
    return game;
}

void engine_clear_playlist(engine *game)
{
    ARRAY_EACH (name, &game->playlist)
        free(*name);
    array_free(&game->playlist);
    game->next_demo = 0;
}

void engine_destroy(engine *game)
{
    if (!game)
        return;
    engine_disconnect(game);
    engine_clear_playlist(game);
    shell_forget(game->host->shell, game);
    server_destroy(game->server);
    client_destroy(game->client);
    free(game);
}

/* ---- The local server ---- */

static bool receive(engine *game, q_error *error)
{
    session *s = game->session;
    q_bytes message;
    while (!s->ended) {
        const nq_link_status status = nq_link_receive(s->link, &message);
        if (status == NQ_LINK_IDLE)
            break;
        if (status == NQ_LINK_CLOSED)
            s->ended = true;
        else if (!session_parse(s, message, error))
            return error_prefix(error, "the local server");
    }
    return true;
}

/* Signing on takes a few round trips, which all happen now: the commands that follow `map` need a
 * player to act on. */
static bool exchange(engine *game, double seconds, q_error *error)
{
    for (int trip = 0; trip <= NQ_SIGNON_DONE; trip++) {
        if (!server_advance(game->server, trip == 0 ? seconds : 0, error) || !receive(game, error))
            return false;
        if (session_is_signed_on(game->session))
            break;
    }
    return true;
}

/* ---- Starting and stopping ---- */

static void end_session(engine *game)
{
    if (game->session && game->session->stepwise)
        playback_report(&game->playback, game->host->log);
    session_destroy(game->session);
    game->session = NULL;
    demo_close(&game->playback.demo);
}

void engine_disconnect(engine *game)
{
    end_session(game);
    server_stop(game->server);
}

static void fail(engine *game, const q_error *error)
{
    log_warning(game->host->log, "%s", error->text);
    engine_clear_playlist(game);
    engine_disconnect(game);
}

static void begin_session(engine *game, nq_link *link)
{
    game->session = session_create(game->client, game->identity, link);
    console_close(&game->client->console);
}

void engine_connect(engine *game)
{
    q_error error;
    end_session(game);
    /* The server must see the old connection close before it has room for a new one. */
    nq_link *link =
        server_advance(game->server, 0, &error) ? server_connect_local(game->server, &error) : NULL;
    if (link)
        begin_session(game, link);
    if (!link || !exchange(game, 0, &error))
        fail(game, &error);
}

void engine_follow_server(engine *game)
{
    q_error error;
    if (game->session && game->session->link && !exchange(game, 0, &error))
        fail(game, &error);
}

void engine_start_map(engine *game, const char *name)
{
    q_error error;
    if (server_start(game->server, name, &error))
        engine_connect(game);
    else
        log_warning(game->host->log, "%s", error.text);
}

void engine_play_demo(engine *game, const char *name, bool timed)
{
    q_error error;
    demo film;
    if (!demo_open(&film, game->host->files, name, &error)) {
        log_warning(game->host->log, "%s", error.text);
        return;
    }
    engine_disconnect(game);
    log_info(game->host->log, "Playing %s", film.name);
    game->playback = (playback){.demo = film};
    begin_session(game, NULL);
    game->session->stepwise = timed;
}

void engine_play_next_demo(engine *game)
{
    if (game->playlist.count > 0 && !game->user_chose)
        engine_play_demo(game, game->playlist.items[game->next_demo++ % game->playlist.count],
                         false);
}

/* ---- Frames ---- */

static bool advance_local_game(engine *game, const input_state *in, q_error *error)
{
    session *s = game->session;
    client *cl = game->client;
    if (session_is_signed_on(s)) {
        const player_move move =
            controls_take(&cl->controls, in, game->frame_seconds, &cl->scene.level.player.aim);
        session_send_move(s, &move);
    }
    server_pause(game->server, session_is_signed_on(s) && cl->console.open);
    if (!exchange(game, game->frame_seconds, error))
        return false;
    session_show(s, server_time(game->server) - 1.0 / SERVER_TICK_RATE);
    return true;
}

static void advance_session(engine *game, const input_state *in)
{
    q_error error;
    session *s = game->session;
    const bool advanced = s->link
                              ? advance_local_game(game, in, &error)
                              : playback_advance(&game->playback, s, game->frame_seconds, &error);
    if (!advanced) {
        fail(game, &error);
    } else if (s->ended) {
        engine_disconnect(game);
        engine_play_next_demo(game);
    } else if (s->stuffed) {
        s->stuffed = false;
        shell_run_origin(game->host->shell, ORIGIN_SERVER);
    }
}

static void finish_startup(engine *game)
{
    game->started = true;
    controls_bind_defaults(game->host);
    if (!game->session && !game->user_chose && files_is_showcase(game->host->files))
        engine_start_map(game, "showcase");
}

static float game_seconds(const engine *game, double real_seconds)
{
    const double longest_step = 10;
    double seconds = MIN(real_seconds, LONGEST_FRAME);
    if (game->host_timescale->value > 0)
        seconds *= game->host_timescale->value;
    else if (game->host_framerate->value > 0)
        seconds = game->host_framerate->value;
    return (float)MIN(seconds, longest_step);
}

bool engine_update(engine *game, const host_frame *now)
{
    client_begin_frame(game->client, now);
    shell_run(game->host->shell);
    if (!host_is_running(game->host))
        return false;
    if (!game->started)
        finish_startup(game);

    game->frame_seconds = game_seconds(game, now->seconds);
    if (game->session)
        advance_session(game, &now->input);
    if (!game->session)
        models_sweep(&game->client->scene.models);
    return !game->session || session_is_signed_on(game->session);
}

void engine_run(engine *game)
{
    host *h = game->host;
    while (host_is_running(h)) {
        const host_frame now = host_next_frame(h, game->session && game->session->stepwise);
        if (engine_update(game, &now))
            client_draw(game->client, game->frame_seconds);
        input_grab_mouse(h->input, game->session && game->session->link &&
                                       !console_is_active(&game->client->console));
    }
}
