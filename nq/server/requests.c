/* The commands that clients send. */
#include "nq/server/messages.h"

enum {
    MAX_COLOR = 13, /* the palette's last two rows ignore light */
    MAX_CHAT = 200,
    CHAT_MARK = 1, /* makes a client beep, and colour the line */
};

typedef struct request {
    const char *name;
    void (*run)(level *lv, peer *client, const command *line);
    peer_stage earliest, latest;
} request;

/* Control characters would let a player forge lines of the server's. */
static void copy_printable(char *to, size_t size, const char *text)
{
    snprintf(to, size, "%s", text);
    for (; *to; to++)
        if (*to == '\n' || *to == '\r' || *to == CHAT_MARK)
            *to = ' ';
}

static void copy_words(char *to, size_t size, const command *line)
{
    copy_printable(to, size, line->count == 2 ? line->words[1] : line->rest);
}

static void on_prespawn(level *lv, peer *client, const command *line)
{
    (void)line;
    signon_prime(lv, client);
}

static void on_spawn(level *lv, peer *client, const command *line)
{
    (void)line;
    signon_spawn(lv, client);
}

static void on_begin(level *lv, peer *client, const command *line)
{
    (void)lv, (void)line;
    client->stage = STAGE_PLAYING;
}

static void on_name(level *lv, peer *client, const command *line)
{
    if (!*command_word(line, 1))
        return;
    copy_words(client->name, sizeof client->name, line);
    messages_describe_player(&lv->reliable, client);
}

static void on_color(level *lv, peer *client, const command *line)
{
    const int shirt = (int)CLAMP(command_number(line, 1), 0, MAX_COLOR);
    const int pants = line->count > 2 ? (int)CLAMP(command_number(line, 2), 0, MAX_COLOR) : shirt;
    client->colors = (uint8_t)(shirt << 4 | pants);
    peer_entity(lv, client)->v->team = (float)(pants + 1);
    messages_describe_player(&lv->reliable, client);
}

static void on_say(level *lv, peer *client, const command *line)
{
    if (line->count < 2)
        return;
    char text[MAX_CHAT];
    copy_words(text, sizeof text, line);
    const bool to_team = !strcasecmp(line->words[0], "say_team") && lv->settings->teamplay->integer;
    const float team = peer_entity(lv, client)->v->team;
    ROSTER_EACH (listener, lv->players)
        if (listener->stage == STAGE_PLAYING &&
            (!to_team || peer_entity(lv, listener)->v->team == team))
            messages_print(&listener->reliable, "%c%s: %s\n", CHAT_MARK, client->name, text);
}

static void on_kill(level *lv, peer *client, const command *line)
{
    (void)line;
    const entity *player = peer_entity(lv, client);
    if (player->v->health > 0)
        entity_call(lv, lv->globals->ClientKill, player, level_world(lv));
    else
        messages_print(&client->reliable, "You are dead already\n");
}

static void on_pause(level *lv, peer *client, const command *line)
{
    (void)line;
    roster *players = lv->players;
    if (!players->paused && !lv->settings->pausable->integer) {
        messages_print(&client->reliable, "This game cannot be paused\n");
        return;
    }
    players->paused = !players->paused;
    messages_print(&lv->reliable, "%s %s the game\n", client->name,
                   players->paused ? "paused" : "unpaused");
    write_u8(&lv->reliable, SVC_SET_PAUSE);
    write_u8(&lv->reliable, players->paused);
}

static const request requests[] = {
    {"prespawn", on_prespawn, STAGE_GREETED, STAGE_GREETED},
    {"spawn", on_spawn, STAGE_PRIMED, STAGE_PRIMED},
    {"begin", on_begin, STAGE_SPAWNED, STAGE_SPAWNED},
    {"name", on_name, STAGE_GREETED, STAGE_PLAYING},
    {"color", on_color, STAGE_GREETED, STAGE_PLAYING},
    {"say", on_say, STAGE_SPAWNED, STAGE_PLAYING},
    {"say_team", on_say, STAGE_SPAWNED, STAGE_PLAYING},
    {"kill", on_kill, STAGE_SPAWNED, STAGE_PLAYING},
    {"pause", on_pause, STAGE_SPAWNED, STAGE_PLAYING},
};

static void dispatch(level *lv, peer *client, const command *line)
{
    const char *name = line->words[0];
    for (const request *known = requests; known < requests + COUNT_OF(requests); known++) {
        if (strcasecmp(known->name, name) != 0)
            continue;
        if (client->stage >= known->earliest && client->stage <= known->latest)
            known->run(lv, client, line);
        else
            messages_print(&client->reliable, "\"%s\" cannot be used now\n", known->name);
        return;
    }
    if (!peer_cheat(lv, client, line))
        messages_print(&client->reliable, "The server has no command \"%.40s\"\n", name);
}

void peer_command(level *lv, peer *client, const char *text)
{
    arena pool = {0};
    const command line = command_parse(&text, ORIGIN_SERVER, &pool);
    if (line.count)
        dispatch(lv, client, &line);
    client->needs_update = true;
    arena_free(&pool);
}
