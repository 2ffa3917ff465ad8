/* Dispatching a message's commands, and those that run the connection. */
#include "nq/parse.h"

/* ---- Signing on ---- */

static bool check_version(parser *p, uint32_t version)
{
    return version == NQ_VERSION_ORIGINAL || version == NQ_VERSION_FITZ ||
           version == NQ_VERSION_RMQ ||
           error_set(p->error, "protocol %u is none of 15, 666 and 999", version);
}

static bool parse_version(parser *p)
{
    return check_version(p, read_u32(&p->in));
}

/* Reads past a list of names that ends with an empty one. */
static bool skip_names(parser *p, const char *what, size_t limit)
{
    for (size_t count = 1; *read_string(&p->in); count++)
        if (count >= limit)
            return error_set(p->error, "there are more than %zu %s", limit - 1, what);
    return !p->in.overrun;
}

static bool load_models(parser *p, reader names)
{
    session *s = p->session;
    const char *map_name = read_string(&names);
    if (!*map_name)
        return error_set(p->error, "the level has no map");
    const client_model *map = scene_load_map(p->scene, map_name, p->error);
    if (!map)
        return false;
    array_push(&s->models, NULL);
    array_push(&s->models, map);
    for (const char *name = read_string(&names); *name; name = read_string(&names))
        array_push(&s->models, scene_load_model(p->scene, name));
    models_sweep(&p->scene->models);
    return true;
}

static bool parse_server_info(parser *p)
{
    session *s = p->session;
    scene_clear(p->scene);
    hud_center_print(&s->client->hud, "");
    s->models.count = s->baselines.count = 0;
    s->level = (session_level){0};

    const uint32_t version = read_u32(&p->in);
    if (!check_version(p, version))
        return false;
    s->level.protocol = (nq_protocol){version, version == NQ_VERSION_RMQ ? read_u32(&p->in) : 0};
    s->level.player_count = read_u8(&p->in);
    if (s->level.player_count < 1 || s->level.player_count > NQ_MAX_PLAYERS)
        return error_set(p->error, "a game has 1 to %d players, not %u", NQ_MAX_PLAYERS,
                         s->level.player_count);
    read_u8(&p->in); /* nq_game_type */
    const char *title = read_string(&p->in);
    const reader model_names = p->in;
    if (!skip_names(p, "models", NQ_MAX_MODELS) || !skip_names(p, "sounds", NQ_MAX_SOUNDS))
        return false;
    log_info(s->client->host->log, "\n%s", title);
    return load_models(p, model_names);
}

static bool parse_signon(parser *p)
{
    session *s = p->session;
    const uint32_t stage = read_u8(&p->in);
    if (stage <= s->level.signon || stage > NQ_SIGNON_DONE)
        return error_set(p->error, "sign-on stage %u follows stage %u", stage, s->level.signon);
    s->level.signon = stage;
    if (stage == 1) {
        session_send_command(s, "prespawn");
    } else if (stage == 2) {
        session_send_name(s);
        session_send_colors(s);
        session_send_command(s, "spawn");
    } else if (stage == 3) {
        session_send_command(s, "begin");
    }
    return true;
}

static bool parse_disconnect(parser *p)
{
    p->session->ended = true;
    return true;
}

/* ---- Text ---- */

static bool parse_print(parser *p)
{
    log_text(p->session->client->host->log, read_string(&p->in));
    return true;
}

static bool parse_center_print(parser *p)
{
    hud_center_print(&p->session->client->hud, read_string(&p->in));
    return true;
}

static bool parse_stuff_text(parser *p)
{
    shell_add_piece(p->session->client->host->shell, read_string(&p->in), ORIGIN_SERVER);
    p->session->stuffed = true;
    return true;
}

/* ---- The state of the game ---- */

static bool parse_player_detail(parser *p)
{
    session_level *level = &p->session->level;
    const uint32_t player = read_u8(&p->in);
    if (player >= level->player_count)
        return error_set(p->error, "there is no player %u in a game of %u", player + 1,
                         level->player_count);
    if (p->command == SVC_UPDATE_COLORS)
        level->colors[player] = read_u8(&p->in);
    else if (p->command == SVC_UPDATE_FRAGS)
        read_i16(&p->in);
    else
        read_string(&p->in);
    return true;
}

static int32_t *shown_stat(player_state *player, nq_stat stat)
{
    switch (stat) {
    case STAT_HEALTH:
        return &player->health;
    case STAT_ARMOR:
        return &player->armor;
    case STAT_AMMO:
        return &player->ammo;
    case STAT_TOTAL_SECRETS:
        return &player->tally.total_secrets;
    case STAT_TOTAL_MONSTERS:
        return &player->tally.total_monsters;
    case STAT_SECRETS:
        return &player->tally.secrets;
    case STAT_MONSTERS:
        return &player->tally.monsters;
    default:
        return NULL;
    }
}

static bool parse_stat(parser *p)
{
    int32_t *stat = shown_stat(&p->scene->level.player, read_u8(&p->in));
    const int32_t value = read_i32(&p->in);
    if (stat)
        *stat = value;
    return true;
}

static bool parse_tally(parser *p)
{
    level_tally *tally = &p->scene->level.player.tally;
    int32_t *count = p->command == SVC_KILLED_MONSTER ? &tally->monsters : &tally->secrets;
    *count += *count < INT32_MAX;
    return true;
}

static bool parse_set_angle(parser *p)
{
    p->scene->level.player.aim = nq_read_angles(p->session->level.protocol, &p->in);
    return true;
}

static bool parse_set_pause(parser *p)
{
    p->scene->level.paused = read_u8(&p->in);
    return true;
}

static bool parse_level_end(parser *p)
{
    player_state *player = &p->scene->level.player;
    player->tally.seconds = p->session->level.time;
    player->stage = p->command == SVC_INTERMISSION ? STAGE_INTERMISSION : STAGE_FINALE;
    return p->command == SVC_INTERMISSION || parse_center_print(p);
}

/* ---- What has no effect on this client ---- */

static bool skip_nothing(parser *p)
{
    (void)p;
    return true;
}

static bool skip_two_bytes(parser *p)
{
    read_u16(&p->in);
    return true;
}

static bool skip_string(parser *p)
{
    read_string(&p->in);
    return true;
}

/* ---- Dispatch ---- */

typedef struct svc_entry {
    svc_handler *parse;
    bool before_level; /* may come before SVC_SERVER_INFO */
} svc_entry;

static const svc_entry entries[SVC_UPDATE + 1] = {
    [SVC_NOP] = {skip_nothing, true},
    [SVC_DISCONNECT] = {parse_disconnect, true},
    [SVC_UPDATE_STAT] = {parse_stat},
    [SVC_VERSION] = {parse_version, true},
    [SVC_SET_VIEW] = {parse_set_view},
    [SVC_SOUND] = {parse_sound},
    [SVC_TIME] = {parse_time},
    [SVC_PRINT] = {parse_print, true},
    [SVC_STUFF_TEXT] = {parse_stuff_text, true},
    [SVC_SET_ANGLE] = {parse_set_angle},
    [SVC_SERVER_INFO] = {parse_server_info, true},
    [SVC_LIGHT_STYLE] = {parse_light_style},
    [SVC_UPDATE_NAME] = {parse_player_detail},
    [SVC_UPDATE_FRAGS] = {parse_player_detail},
    [SVC_CLIENT_DATA] = {parse_client_data},
    [SVC_STOP_SOUND] = {skip_two_bytes},
    [SVC_UPDATE_COLORS] = {parse_player_detail},
    [SVC_PARTICLE] = {parse_particle},
    [SVC_DAMAGE] = {parse_damage},
    [SVC_SPAWN_STATIC] = {parse_static},
    [SVC_SPAWN_BASELINE] = {parse_baseline},
    [SVC_TEMP_ENTITY] = {parse_temp_entity},
    [SVC_SET_PAUSE] = {parse_set_pause},
    [SVC_SIGNON] = {parse_signon},
    [SVC_CENTER_PRINT] = {parse_center_print, true},
    [SVC_KILLED_MONSTER] = {parse_tally},
    [SVC_FOUND_SECRET] = {parse_tally},
    [SVC_STATIC_SOUND] = {parse_static_sound},
    [SVC_INTERMISSION] = {parse_level_end},
    [SVC_FINALE] = {parse_level_end},
    [SVC_CD_TRACK] = {skip_two_bytes, true},
    [SVC_SELL_SCREEN] = {skip_nothing},
    [SVC_CUTSCENE] = {parse_level_end},
    [SVC_SKYBOX] = {skip_string},
    [SVC_BONUS_FLASH] = {parse_bonus_flash},
    [SVC_FOG] = {parse_fog},
    [SVC_SPAWN_BASELINE2] = {parse_baseline},
    [SVC_SPAWN_STATIC2] = {parse_static},
    [SVC_STATIC_SOUND2] = {parse_static_sound},
    [SVC_ACHIEVEMENT] = {skip_string},
    [SVC_LOCAL_SOUND] = {parse_local_sound},
    [SVC_UPDATE] = {parse_update},
};

bool session_parse(session *s, q_bytes message, q_error *error)
{
    parser p = {.session = s, .scene = &s->client->scene, .in = reader_of(message), .error = error};
    while (reader_left(&p.in) > 0 && !s->ended) {
        p.command = read_u8(&p.in);
        const svc_entry *entry = &entries[MIN(p.command, SVC_UPDATE)];
        if (!entry->parse)
            return error_set(error, "unknown command %u", p.command);
        if (!p.scene->level.map && !entry->before_level)
            return error_set(error, "command %u comes before any level", p.command);
        const bool parsed = entry->parse(&p);
        if (p.in.overrun)
            return error_set(error, "a message ends within command %u", p.command);
        if (!parsed)
            return false;
    }
    return true;
}
