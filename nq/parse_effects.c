/* Things to see and hear. Sounds are read past. */
#include "nq/parse.h"

static void skip_sound_index(parser *p, bool is_long)
{
    read_bytes(&p->in, is_long ? 2 : 1);
}

bool parse_sound(parser *p)
{
    const uint8_t bits = read_u8(&p->in);
    read_bytes(&p->in, (bits & SOUND_VOLUME ? 1 : 0) + (bits & SOUND_ATTENUATION ? 1 : 0));
    read_bytes(&p->in, bits & SOUND_LONG_ENTITY ? 3 : 2); /* the entity and its channel */
    skip_sound_index(p, bits & SOUND_LONG_INDEX);
    parse_position(p);
    return true;
}

bool parse_static_sound(parser *p)
{
    parse_position(p);
    skip_sound_index(p, p->command == SVC_STATIC_SOUND2);
    read_bytes(&p->in, 2); /* volume and attenuation */
    return true;
}

bool parse_local_sound(parser *p)
{
    skip_sound_index(p, read_u8(&p->in) & SOUND_LONG_INDEX);
    return true;
}

bool parse_particle(parser *p)
{
    const q_vec3 origin = parse_position(p);
    q_vec3 direction;
    for (int axis = 0; axis < 3; axis++)
        direction.v[axis] = (float)read_i8(&p->in) / 16;
    const uint8_t count = read_u8(&p->in), color = read_u8(&p->in);
    if (count == NQ_EXPLOSION_COUNT)
        particles_explosion(&p->scene->particles, origin);
    else
        particles_puff(&p->scene->particles, origin, direction, color, count);
    return true;
}

bool parse_damage(parser *p)
{
    const uint8_t armor = read_u8(&p->in), health = read_u8(&p->in);
    scene_damage(p->scene, armor, health, parse_position(p));
    return true;
}

static bool parse_burst(parser *p, burst_kind kind)
{
    scene_burst(p->scene, kind, parse_position(p));
    return true;
}

static bool parse_beam(parser *p, beam_kind kind)
{
    const uint32_t owner = read_u16(&p->in);
    const q_vec3 start = parse_position(p), end = parse_position(p);
    scene_beam(p->scene, kind, owner, start, end);
    return true;
}

static bool parse_colored_explosion(parser *p)
{
    const q_vec3 origin = parse_position(p);
    const uint8_t color = read_u8(&p->in), shades = read_u8(&p->in);
    scene_colored_explosion(p->scene, origin, color, shades);
    return true;
}

bool parse_temp_entity(parser *p)
{
    const uint8_t type = read_u8(&p->in);
    switch (type) {
    case TE_SPIKE:
        return parse_burst(p, BURST_SPIKE);
    case TE_SUPER_SPIKE:
    case TE_GUNSHOT:
        return parse_burst(p, BURST_GUNSHOT);
    case TE_WIZARD_SPIKE:
        return parse_burst(p, BURST_WIZARD_SPIKE);
    case TE_KNIGHT_SPIKE:
        return parse_burst(p, BURST_KNIGHT_SPIKE);
    case TE_EXPLOSION:
        return parse_burst(p, BURST_EXPLOSION);
    case TE_TAR_EXPLOSION:
        return parse_burst(p, BURST_TAR_EXPLOSION);
    case TE_LAVA_SPLASH:
        return parse_burst(p, BURST_LAVA_SPLASH);
    case TE_TELEPORT:
        return parse_burst(p, BURST_TELEPORT);
    case TE_COLOR_EXPLOSION:
        return parse_colored_explosion(p);
    case TE_LIGHTNING1:
        return parse_beam(p, BEAM_BOLT);
    case TE_LIGHTNING2:
        return parse_beam(p, BEAM_BOLT2);
    case TE_LIGHTNING3:
        return parse_beam(p, BEAM_BOLT3);
    case TE_BEAM:
        return parse_beam(p, BEAM_ROPE);
    default:
        return error_set(p->error, "unknown temporary entity %u", type);
    }
}

bool parse_light_style(parser *p)
{
    const uint8_t style = read_u8(&p->in);
    styles_set(&p->scene->level.styles, style, read_string(&p->in));
    return true;
}

bool parse_fog(parser *p)
{
    q_fog target = {.density = (float)read_u8(&p->in) / 255};
    for (int i = 0; i < 3; i++)
        target.color.v[i] = (float)read_u8(&p->in) / 255;
    fog_fade(&p->scene->level.fog, target, p->session->level.time, (float)read_i16(&p->in) / 100);
    return true;
}

bool parse_bonus_flash(parser *p)
{
    tint_bonus(&p->scene->level.tint);
    return true;
}
