#include "renderer/scene/liquids.h"

#include "base/bits.h"
#include "base/maths.h"
#include "base/memory.h"
#include "world/world.h"

static bool sees_out_of(const q_bsp *map, q_contents contents)
{
    const size_t words = world_set_words(map);
    uint64_t *seen = mem_new(uint64_t, words);
    bool present = false, sees_out = false;
    for (uint32_t leaf = 1; leaf <= map->visible_leaf_count; leaf++)
        if (map->leafs[leaf].contents == contents) {
            world_add_visible(map, leaf, seen);
            present = true;
        }
    for (uint32_t leaf = 1; leaf <= map->visible_leaf_count; leaf++)
        sees_out |= map->leafs[leaf].contents != contents && bits_test(seen, leaf - 1);
    free(seen);
    return sees_out || !present;
}

map_liquids liquids_read(const q_bsp *map)
{
    static const char *const keys[LIQUID_COUNT] = {[LIQUID_WATER] = "wateralpha",
                                                   [LIQUID_SLIME] = "slimealpha",
                                                   [LIQUID_LAVA] = "lavaalpha",
                                                   [LIQUID_TELEPORTER] = "telealpha"};
    map_liquids liquids = {0};
    for (liquid kind = LIQUID_WATER; kind < LIQUID_COUNT; kind++) {
        const char *value = world_setting(map, keys[kind]);
        liquids.alpha[kind] = value ? strtof(value, NULL) : -1;
    }
    liquids.see_through[LIQUID_WATER] = sees_out_of(map, Q_CONTENTS_WATER);
    liquids.see_through[LIQUID_SLIME] = sees_out_of(map, Q_CONTENTS_SLIME);
    liquids.see_through[LIQUID_LAVA] = sees_out_of(map, Q_CONTENTS_LAVA);
    liquids.see_through[LIQUID_TELEPORTER] = liquids.see_through[LIQUID_WATER];
    return liquids;
}

liquid_opacity liquids_opacity(const map_liquids *liquids, const settings *user)
{
    liquid_opacity opacity = {{[LIQUID_NONE] = 1,
                               [LIQUID_WATER] = user->water_alpha,
                               [LIQUID_SLIME] = user->slime_alpha,
                               [LIQUID_LAVA] = user->lava_alpha,
                               [LIQUID_TELEPORTER] = user->teleporter_alpha}};
    for (liquid kind = LIQUID_WATER; kind < LIQUID_COUNT; kind++) {
        if (liquids && liquids->alpha[kind] >= 0)
            opacity.of[kind] = liquids->alpha[kind];
        if (kind != LIQUID_WATER && opacity.of[kind] <= 0)
            opacity.of[kind] = opacity.of[LIQUID_WATER];
    }
    /* Where visibility stops at the surface, there would be nothing to see through it. */
    for (liquid kind = LIQUID_WATER; kind < LIQUID_COUNT; kind++) {
        const bool allowed = !liquids || liquids->see_through[kind] || user->no_vis;
        opacity.of[kind] = allowed ? CLAMP(opacity.of[kind], 0, 1) : 1;
    }
    return opacity;
}
