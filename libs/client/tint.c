#include "client/tint.h"

void tint_damage(tint *state, float force, int armor_lost, int health_lost)
{
    const float strength = MIN(state->damage.strength + 3 * force, 150);
    if (armor_lost > health_lost)
        state->damage = (tint_layer){200, 100, 100, strength};
    else if (armor_lost > 0)
        state->damage = (tint_layer){220, 50, 50, strength};
    else
        state->damage = (tint_layer){255, 0, 0, strength};
}

void tint_bonus(tint *state)
{
    state->bonus = (tint_layer){215, 186, 69, 50};
}

void tint_fade(tint *state, float seconds)
{
    state->damage.strength = MAX(state->damage.strength - 150 * seconds, 0);
    state->bonus.strength = MAX(state->bonus.strength - 100 * seconds, 0);
}

static tint_layer contents_layer(const tint *state, q_contents contents)
{
    switch (contents) {
    case Q_CONTENTS_EMPTY:
    case Q_CONTENTS_SOLID:
    case Q_CONTENTS_SKY:
        return state->air;
    case Q_CONTENTS_LAVA:
        return (tint_layer){255, 80, 0, 150};
    case Q_CONTENTS_SLIME:
        return (tint_layer){0, 25, 5, 150};
    default:
        return (tint_layer){130, 80, 50, 128};
    }
}

static tint_layer powerup_layer(uint32_t items)
{
    if (items & ITEM_QUAD)
        return (tint_layer){0, 0, 255, 30};
    if (items & ITEM_SUIT)
        return (tint_layer){0, 255, 0, 20};
    if (items & ITEM_INVISIBILITY)
        return (tint_layer){100, 100, 100, 100};
    if (items & ITEM_INVULNERABILITY)
        return (tint_layer){255, 255, 0, 30};
    return (tint_layer){0};
}

static float unit(float value)
{
    return CLAMP(value / 255, 0, 1);
}

static q_color cover(q_color below, tint_layer layer, float scale)
{
    const float opacity = unit(layer.strength * scale);
    if (opacity == 0)
        return below;
    const float total = lerp(below.a, 1, opacity), share = opacity / total;
    return (q_color){lerp(below.r, unit(layer.red), share), lerp(below.g, unit(layer.green), share),
                     lerp(below.b, unit(layer.blue), share), total};
}

q_color tint_blend(const tint *state, const player_state *player, q_contents contents, float scale)
{
    q_color blend = cover((q_color){0}, contents_layer(state, contents), scale);
    if (player->stage != STAGE_PLAYING)
        return blend;
    blend = cover(blend, state->damage, scale);
    blend = cover(blend, state->bonus, scale);
    return cover(blend, powerup_layer(player->items), scale);
}
