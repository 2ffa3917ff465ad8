#include "nq/server/server.h"

#include "nq/server/messages.h"

#define TICK_SECONDS (1.0 / SERVER_TICK_RATE)
#define MAX_CATCH_UP 0.1
#define ROUNDING 1e-9 /* so that frames which add up to a tick run it */
#define SETTLE_SECONDS 0.1

enum { SETTLE_TICKS = 2 };

struct server {
    host *host;
    server_settings settings;
    roster players;
    level *level;       /* NULL if no game runs */
    float server_flags; /* what the game carries from level to level, as of this one's start */
    double unspent;     /* real time towards the next tick */
    bool held;
    writer update;
};

server *server_create(host *h)
{
    server *sv = mem_new(server, 1);
    sv->host = h;
    sv->settings = settings_register(h->cvars);
    return sv;
}

void server_destroy(server *sv)
{
    if (!sv)
        return;
    server_stop(sv);
    array_free(&sv->update);
    free(sv);
}

void server_stop(server *sv)
{
    if (!sv->level)
        return;
    ROSTER_EACH (client, &sv->players)
        peer_drop(sv->level, client);
    level_close(sv->level);
    sv->level = NULL;
}

/* Ends the game if its code has faulted. */
static bool check_health(server *sv, q_error *error)
{
    qc_machine *vm = sv->level->vm;
    if (!vm->faulted)
        return true;
    if (vm->fault_stack.count) {
        log_info(sv->host->log, "QuakeC stopped:");
        log_text(sv->host->log, writer_text(&vm->fault_stack));
    }
    error_format(error, "%s: %s", vm->program->name, vm->fault.text);
    server_stop(sv);
    return false;
}

static level *open_level(server *sv, const char *map, q_error *error)
{
    return level_open(&(level_context){sv->host, &sv->settings, &sv->players}, map, error);
}

static bool enter_level(server *sv, level *next, q_error *error)
{
    level_close(sv->level);
    sv->level = next;
    sv->unspent = 0;
    sv->players.paused = false;
    ROSTER_EACH (client, &sv->players)
        client->stage = STAGE_GREETED;

    level_populate(next, sv->server_flags);
    for (int i = 0; i < SETTLE_TICKS; i++)
        physics_tick(next, SETTLE_SECONDS);
    if (!check_health(sv, error))
        return false;
    signon_add_baselines(next);
    next->reliable.count = next->unreliable.count = 0;
    ROSTER_EACH (client, &sv->players) {
        client->reliable.count = 0;
        messages_text(&client->reliable, SVC_STUFF_TEXT, "reconnect\n");
        peer_flush(client);
        signon_greet(next, client);
    }
    return true;
}

bool server_start(server *sv, const char *map, q_error *error)
{
    level *first = open_level(sv, map, error);
    if (!first)
        return false;
    server_stop(sv);
    sv->server_flags = 0;
    sv->players.count = (uint32_t)CLAMP(sv->settings.max_players->integer, 1, NQ_MAX_PLAYERS);
    return enter_level(sv, first, error);
}

static bool require_game(const server *sv, q_error *error)
{
    return sv->level || error_set(error, "no map is running");
}

bool server_change_level(server *sv, const char *map, q_error *error)
{
    if (!require_game(sv, error))
        return false;
    level *next = open_level(sv, map, error);
    if (!next) {
        sv->level->leaving = false;
        return false;
    }
    sv->server_flags = sv->level->globals->serverflags;
    ROSTER_EACH (client, &sv->players)
        peer_keep_parms(sv->level, client);
    if (check_health(sv, error))
        return enter_level(sv, next, error);
    level_close(next);
    return false;
}

bool server_restart(server *sv, q_error *error)
{
    level *again = require_game(sv, error) ? open_level(sv, sv->level->name, error) : NULL;
    return again && enter_level(sv, again, error);
}

const char *server_map(const server *sv)
{
    return sv->level ? sv->level->name : NULL;
}

nq_link *server_connect_local(server *sv, q_error *error)
{
    if (!require_game(sv, error))
        return NULL;
    nq_link *ours, *theirs;
    nq_link_create_pair(&ours, &theirs);
    if (!peer_admit(sv->level, ours)) {
        nq_link_destroy(ours);
        error_format(error, "the server is full");
    } else if (check_health(sv, error)) {
        return theirs;
    }
    nq_link_destroy(theirs);
    return NULL;
}

/* Whether any came due. */
static bool run_ticks(server *sv, double seconds)
{
    if (sv->players.paused || (sv->held && sv->players.count == 1))
        return false;
    bool ran = false;
    for (sv->unspent += CLAMP(seconds, 0, MAX_CATCH_UP); sv->unspent + ROUNDING >= TICK_SECONDS;
         sv->unspent -= TICK_SECONDS) {
        ROSTER_EACH (client, &sv->players)
            peer_apply_buttons(sv->level, client);
        physics_tick(sv->level, TICK_SECONDS);
        ran = true;
    }
    return ran;
}

bool server_advance(server *sv, double seconds, q_error *error)
{
    level *lv = sv->level;
    if (!lv)
        return true;
    bool changed = false;
    ROSTER_EACH (client, &sv->players) {
        peer_receive(lv, client);
        changed |= client->needs_update;
        client->needs_update = false;
    }
    changed |= run_ticks(sv, seconds);
    if (!check_health(sv, error))
        return false;
    if (!changed)
        return true;

    snapshot_send(lv, &sv->update);
    ROSTER_EACH (client, &sv->players) {
        write_bytes(&client->reliable, lv->reliable.items, lv->reliable.count);
        peer_flush(client);
    }
    lv->reliable.count = 0;
    return true;
}

void server_pause(server *sv, bool paused)
{
    sv->held = paused;
}

double server_time(const server *sv)
{
    return sv->level ? sv->level->time + sv->unspent : 0;
}
