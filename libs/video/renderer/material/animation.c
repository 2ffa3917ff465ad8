#include "renderer/material/animation.h"

#include <math.h>
#include <string.h>

#include "base/array.h"
#include "renderer/log.h"

enum { FRAMES_A_SECOND = 5, MAX_FRAMES = 10 };

typedef struct chain_link {
    const char *name;
    uint32_t texture;
    bool lettered;
    uint32_t number;
} chain_link;

static int compare_links(const void *left, const void *right)
{
    const chain_link *a = left, *b = right;
    const int by_stem = strcmp(a->name + 2, b->name + 2);
    return by_stem ? by_stem : a->name[1] - b->name[1];
}

static bool read_link(const char *name, uint32_t texture, chain_link *link)
{
    const bool lettered = name[0] && name[1] >= 'a';
    *link = (chain_link){name, texture, lettered, (uint32_t)(name[1] - (lettered ? 'a' : '0'))};
    return link->number < MAX_FRAMES;
}

/* Takes the links of one stem, sorted, and appends their frames. */
static bool join_chain(const chain_link *links, size_t count, texture_cycle (*cycles)[2],
                       uint32_t *frames, uint32_t *frame_count)
{
    texture_cycle runs[2] = {0};
    for (size_t i = 0; i < count; i++) {
        texture_cycle *run = &runs[links[i].lettered];
        if (links[i].number > run->count)
            return false;
        if (links[i].number < run->count)
            continue; /* the name is there twice */
        if (!run->count++)
            run->first = *frame_count;
        frames[(*frame_count)++] = links[i].texture;
    }
    for (size_t i = 0; i < count; i++) {
        const texture_cycle own = runs[links[i].lettered], other = runs[!links[i].lettered];
        cycles[links[i].texture][0] = own;
        cycles[links[i].texture][1] = other.count ? other : own;
    }
    return true;
}

texture_animations animations_build(const q_bsp *map, const q_host *host, arena *pool)
{
    texture_cycle(*cycles)[2] = arena_alloc(pool, map->texture_count, sizeof *cycles);
    uint32_t *frames = arena_new(pool, uint32_t, 2 * (size_t)map->texture_count);
    uint32_t frame_count = map->texture_count;
    ARRAY(chain_link) links = {0};
    for (uint32_t i = 0; i < map->texture_count; i++) {
        const char *name = map->textures[i].name;
        frames[i] = i;
        cycles[i][0] = cycles[i][1] = (texture_cycle){i, 1};
        chain_link link;
        if (name[0] == '+' && read_link(name, i, &link))
            array_push(&links, link);
        else if (name[0] == '+')
            renderer_log(host, Q_LOG_WARNING, "%s: %s is no frame's name", map->name, name);
    }
    if (links.count)
        qsort(links.items, links.count, sizeof *links.items, compare_links);

    for (size_t start = 0, end = 0; start < links.count; start = end) {
        const char *stem = links.items[start].name + 2;
        while (end < links.count && strcmp(links.items[end].name + 2, stem) == 0)
            end++;
        if (!join_chain(links.items + start, end - start, cycles, frames, &frame_count))
            renderer_log(host, Q_LOG_WARNING, "%s: the animation of %s lacks a frame", map->name,
                         links.items[start].name);
    }
    array_free(&links);
    return (texture_animations){(const texture_cycle(*)[2])cycles, frames};
}

uint32_t animation_tick(double time)
{
    return time > 0 ? (uint32_t)fmod(time * FRAMES_A_SECOND, UINT32_MAX) : 0;
}
