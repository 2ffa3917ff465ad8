/* Finding leafs, and what they see. */
#include "base/bits.h"
#include "base/maths.h"
#include "world/world.h"

static const float NEAR_DISTANCE = 8;

uint32_t world_leaf_at(const q_bsp *map, q_vec3 point)
{
    int32_t at = map->submodels[0].roots[0];
    while (at >= 0)
        at = map->nodes[at].children[plane_distance(map->nodes[at].plane, point) <= 0];
    return (uint32_t)~at;
}

q_contents world_contents_at(const q_bsp *map, q_vec3 point)
{
    return map->leafs[world_leaf_at(map, point)].contents;
}

typedef struct box_search {
    const q_bsp_node *nodes;
    q_vec3 center, extent;
    uint32_t *leafs;
    size_t count, capacity;
} box_search;

/* False once there is no more room. */
static bool gather_leafs(box_search *search, int32_t at)
{
    const q_vec3 center = search->center, extent = search->extent;
    while (at >= 0) {
        const q_bsp_node *node = &search->nodes[at];
        const float distance = plane_distance(node->plane, center);
        const float reach = extent_along(extent, node->plane.normal);
        if (distance >= reach) {
            at = node->children[0];
            continue;
        }
        if (distance > -reach && !gather_leafs(search, node->children[0]))
            return false;
        at = node->children[1];
    }
    if (~at == 0)
        return true;
    if (search->count == search->capacity)
        return false;
    search->leafs[search->count++] = (uint32_t)~at;
    return true;
}

size_t world_box_leafs(const q_bsp *map, q_box box, uint32_t *leafs, size_t capacity)
{
    box_search search = {map->nodes, box_center(box), box_extent(box), .capacity = capacity};
    search.leafs = leafs;
    return gather_leafs(&search, map->submodels[0].roots[0]) ? search.count : capacity + 1;
}

size_t world_set_words(const q_bsp *map)
{
    return bits_words(map->visible_leaf_count);
}

static void clear_spare_bits(const q_bsp *map, uint64_t *set)
{
    const uint32_t used = map->visible_leaf_count % 64;
    if (used)
        set[map->visible_leaf_count / 64] &= (UINT64_C(1) << used) - 1;
}

/* In a row, a zero byte is followed by the number of zero bytes that it stands for. */
static void add_row(const q_bsp *map, size_t start, uint64_t *set)
{
    const uint8_t *code = map->visibility.data + start;
    const uint8_t *end = map->visibility.data + map->visibility.size;
    const size_t row_size = (map->visible_leaf_count + 7) / 8;
    for (size_t byte = 0; byte < row_size && code < end;) {
        const uint64_t bits = *code++;
        if (bits) {
            set[byte / 8] |= bits << (byte % 8 * 8);
            byte++;
        } else if (code < end) {
            byte += *code++;
        }
    }
}

void world_add_visible(const q_bsp *map, uint32_t leaf, uint64_t *set)
{
    const int32_t start = leaf ? map->leafs[leaf].visibility : -1;
    if (start >= 0)
        add_row(map, (size_t)start, set);
    else
        for (size_t i = 0; i < world_set_words(map); i++)
            set[i] = UINT64_MAX;
    clear_spare_bits(map, set);
}

/* False if it met only leaf 0. */
static bool add_near(const q_bsp *map, int32_t at, q_vec3 point, uint64_t *set)
{
    bool found = false;
    while (at >= 0) {
        const q_bsp_node *node = &map->nodes[at];
        const float distance = plane_distance(node->plane, point);
        if (fabsf(distance) <= NEAR_DISTANCE)
            found |= add_near(map, node->children[0], point, set);
        at = node->children[distance <= NEAR_DISTANCE];
    }
    if (~at == 0)
        return found;
    world_add_visible(map, (uint32_t)~at, set);
    return true;
}

void world_add_visible_near(const q_bsp *map, q_vec3 point, uint64_t *set)
{
    if (!add_near(map, map->submodels[0].roots[0], point, set))
        world_add_visible(map, 0, set);
}

bool world_set_holds_any(const uint64_t *set, const uint32_t *leafs, size_t count, size_t capacity)
{
    if (count > capacity)
        return true;
    for (size_t i = 0; i < count; i++)
        if (bits_test(set, leafs[i] - 1))
            return true;
    return false;
}
