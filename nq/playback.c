#include "nq/playback.h"

static bool read_message(playback *player, session *s, q_error *error)
{
    demo_block block;
    const size_t offset = player->demo.in.at;
    const demo_status status = demo_read(&player->demo, &block, error);
    if (status == DEMO_END) {
        s->ended = true;
        return player->frames > 0 ||
               error_set(error, "%s: it ends before its first frame", player->demo.name);
    }
    if (status == DEMO_BAD || !session_parse(s, block.message, error))
        return error_prefix(error, "%s, byte %zu", player->demo.name, offset);
    player->aims[0] = player->aims[1];
    player->aims[1] = block.aim;
    return true;
}

bool playback_advance(playback *player, session *s, double seconds, q_error *error)
{
    scene_level *shown = &s->client->scene.level;
    double time = shown->time + (player->paused ? 0 : seconds);
    bool due = s->stepwise;
    if (player->frames == 1)
        player->start = clock_now();

    while (!s->ended && (due || !session_is_signed_on(s) || time > s->level.time)) {
        if (!read_message(player, s, error))
            return false;
        due = false;
        if (s->stepwise || !shown->shown) /* a new level has a clock of its own */
            time = s->level.time;
    }
    if (s->ended)
        return true;

    session_show(s, time);
    for (int axis = 0; axis < 3; axis++)
        shown->player.aim.v[axis] =
            angle_lerp(player->aims[0].v[axis], player->aims[1].v[axis], shown->fraction);
    player->frames++;
    return true;
}

void playback_report(const playback *player, logger *log)
{
    const uint32_t frames = player->frames > 1 ? player->frames - 1 : 0;
    const double seconds = frames ? clock_now() - player->start : 0;
    log_info(log, "%u frames %.3f seconds %.1f fps", frames, seconds,
             seconds > 0 ? frames / seconds : 0);
}
