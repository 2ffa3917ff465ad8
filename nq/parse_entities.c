/* Snapshots: the time, the entities and the player's own state. */
#include "nq/parse.h"

/* Across a longer silence, only the end is interpolated. */
#define LONGEST_GAP 0.1

_Static_assert((int)EFFECT_SWARM == NQ_EFFECT_BRIGHT_FIELD &&
                   (int)EFFECT_MUZZLE_FLASH == NQ_EFFECT_MUZZLE_FLASH &&
                   (int)EFFECT_BRIGHT_LIGHT == NQ_EFFECT_BRIGHT_LIGHT &&
                   (int)EFFECT_DIM_LIGHT == NQ_EFFECT_DIM_LIGHT,
               "effects are passed on as they come");

bool parse_time(parser *p)
{
    session_level *level = &p->session->level;
    const double time = read_f32(&p->in);
    if (!(time >= 0 && time <= SCENE_TIME_LIMIT))
        return error_set(p->error, "the time %g is out of range", time);
    level->gap = (float)CLAMP(time - level->time, 0, LONGEST_GAP);
    level->gap = MIN(level->gap, (float)time);
    level->time = time;
    const double start = p->session->stepwise ? time : time - level->gap;
    entities_begin_snapshot(&p->scene->entities, start, level->gap);
    return true;
}

static bool check_entity(parser *p, uint32_t number)
{
    return number < NQ_MAX_ENTITIES ||
           error_set(p->error, "entity %u is beyond the limit of %d", number, NQ_MAX_ENTITIES);
}

static inline bool translate(parser *p, const nq_entity_state *sent, entity_state *state)
{
    const session *s = p->session;
    if (sent->model >= s->models.count)
        return error_set(p->error, "model %u is not among the %zu of this level", sent->model,
                         s->models.count);
    const bool colored = sent->colormap > 0 && sent->colormap <= s->level.player_count;
    *state = (entity_state){
        .model = s->models.items[sent->model],
        .place = {sent->origin, sent->angles},
        .alpha = nq_decode_alpha(sent->alpha),
        .scale = nq_decode_scale(sent->scale),
        .interval = sent->has_interval ? MAX(sent->interval, 1) / 255.0f : DEFAULT_INTERVAL,
        .frame = sent->frame,
        .skin = sent->skin,
        .effects = sent->effects,
        .flags = colored ? Q_ENTITY_COLORS : 0,
        .colors = colored ? s->level.colors[sent->colormap - 1] : 0,
        .steps = sent->steps,
    };
    return true;
}

bool parse_update(parser *p)
{
    static const nq_entity_state no_baseline = {.scale = NQ_DEFAULT_SCALE};
    session *s = p->session;
    const nq_update update = nq_read_update_header(s->level.protocol, &p->in, p->command);
    const uint32_t number = update.number;
    nq_entity_state sent;
    nq_read_update(s->level.protocol, &p->in, update,
                   number < s->baselines.count ? &s->baselines.items[number] : &no_baseline, &sent);
    entity_state state;
    if (!check_entity(p, number) || !translate(p, &sent, &state))
        return false;

    if (s->level.signon == NQ_SIGNON_DONE - 1)
        s->level.signon = NQ_SIGNON_DONE;
    if (number == 0) /* the world, which the view draws */
        return true;
    if (number <= s->level.player_count)
        state.flags |= Q_ENTITY_PLAYER;
    scene_level *shown = &p->scene->level;
    if (number == shown->player.entity) {
        shown->player.weapon_interval = state.interval;
        shown->fired |= (state.effects & EFFECT_MUZZLE_FLASH) != 0;
    }
    entities_update(&p->scene->entities, number, &state);
    return true;
}

bool parse_baseline(parser *p)
{
    session *s = p->session;
    const uint32_t number = read_u16(&p->in);
    if (!check_entity(p, number))
        return false;
    while (s->baselines.count <= number)
        array_push(&s->baselines, NQ_NO_BASELINE);
    s->baselines.items[number] =
        nq_read_baseline(s->level.protocol, &p->in, p->command == SVC_SPAWN_BASELINE2);
    return true;
}

bool parse_static(parser *p)
{
    const nq_entity_state sent =
        nq_read_baseline(p->session->level.protocol, &p->in, p->command == SVC_SPAWN_STATIC2);
    entity_state state;
    if (!translate(p, &sent, &state))
        return false;
    entities_add_static(&p->scene->entities, &state);
    return true;
}

bool parse_set_view(parser *p)
{
    const uint32_t number = read_u16(&p->in);
    if (!check_entity(p, number))
        return false;
    p->scene->level.player.entity = number;
    return true;
}

static uint32_t read_client_data_bits(parser *p)
{
    uint32_t bits = read_u16(&p->in);
    if (bits & DATA_EXTEND1)
        bits |= (uint32_t)read_u8(&p->in) << 16;
    if (bits & DATA_EXTEND2)
        bits |= (uint32_t)read_u8(&p->in) << 24;
    return bits;
}

static uint32_t read_if(reader *in, uint32_t present)
{
    return present ? read_u8(in) : 0;
}

static void read_client_motion(parser *p, uint32_t bits)
{
    player_state *player = &p->scene->level.player;
    q_vec3 *velocities = p->session->level.velocities;
    player->view_height = bits & DATA_VIEW_HEIGHT ? read_i8(&p->in) : NQ_DEFAULT_VIEW_HEIGHT;
    read_if(&p->in, bits & DATA_IDEAL_PITCH);
    velocities[0] = velocities[1];
    for (int axis = 0; axis < 3; axis++) {
        player->punch.v[axis] = bits & DATA_PUNCH << axis ? read_i8(&p->in) : 0;
        velocities[1].v[axis] = bits & DATA_VELOCITY << axis ? 16 * read_i8(&p->in) : 0;
    }
    player->on_ground = bits & DATA_ON_GROUND;
}

bool parse_client_data(parser *p)
{
    enum { AMMO_KINDS = 4 };
    reader *in = &p->in;
    player_state *player = &p->scene->level.player;
    const uint32_t bits = read_client_data_bits(p);
    read_client_motion(p, bits);

    player->items = read_u32(in);
    uint32_t frame = read_if(in, bits & DATA_WEAPON_FRAME);
    uint32_t armor = read_if(in, bits & DATA_ARMOR);
    uint32_t weapon = read_if(in, bits & DATA_WEAPON);
    player->health = read_i16(in);
    uint32_t ammo = read_u8(in);
    read_bytes(in, AMMO_KINDS + 1); /* each kind's count, and which weapon is in use */

    weapon |= read_if(in, bits & DATA_WEAPON_HIGH) << 8;
    armor |= read_if(in, bits & DATA_ARMOR_HIGH) << 8;
    ammo |= read_if(in, bits & DATA_AMMO_HIGH) << 8;
    for (int kind = 0; kind < AMMO_KINDS; kind++)
        read_if(in, bits & DATA_SHELLS_HIGH << kind);
    frame |= read_if(in, bits & DATA_WEAPON_FRAME_HIGH) << 8;
    player->weapon_alpha = nq_decode_alpha(read_if(in, bits & DATA_WEAPON_ALPHA));

    if (weapon >= p->session->models.count)
        return error_set(p->error, "the weapon's model %u is not among the %zu of this level",
                         weapon, p->session->models.count);
    player->weapon = p->session->models.items[weapon];
    player->weapon_frame = (uint16_t)frame;
    player->armor = (int32_t)armor;
    player->ammo = (int32_t)ammo;
    return true;
}
