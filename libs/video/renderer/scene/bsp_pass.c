#include "renderer/scene/bsp_pass.h"

#include <string.h>

#include "base/bits.h"
#include "world/world.h"

enum { ALL_SIDES = (1 << FRUSTUM_SIDES) - 1, OUTSIDE = -1 };

/* Bits of a visibility set, first to last; empty if first > last. */
typedef struct leaf_range {
    uint32_t first, last;
} leaf_range;

typedef struct bsp_branch {
    leaf_range leafs[2]; /* all that lie under each child, and perhaps more */
} bsp_branch;

static leaf_range measure(const q_bsp *map, bsp_branch *branches, uint64_t *back_faces,
                          int32_t child)
{
    if (child < 0) {
        const uint32_t bit = (uint32_t)~child - 1;
        return bit < map->visible_leaf_count ? (leaf_range){bit, bit} : (leaf_range){UINT32_MAX, 0};
    }
    const q_bsp_node *node = &map->nodes[child];
    for (uint32_t face = node->first_face; face < node->first_face + node->face_count; face++)
        if (v3_dot(map->faces[face].plane.normal, node->plane.normal) < 0)
            bits_set(back_faces, face);
    leaf_range *leafs = branches[child].leafs;
    for (int side = 0; side < 2; side++)
        leafs[side] = measure(map, branches, back_faces, node->children[side]);
    return (leaf_range){MIN(leafs[0].first, leafs[1].first), MAX(leafs[0].last, leafs[1].last)};
}

bsp_tree bsp_tree_build(const q_bsp *map, arena *pool)
{
    bsp_branch *branches = arena_new(pool, bsp_branch, map->node_count);
    uint64_t *back_faces = arena_new(pool, uint64_t, bits_words(map->face_count));
    measure(map, branches, back_faces, map->submodels[0].roots[0]);
    return (bsp_tree){map, branches, back_faces};
}

/* Of one word, the bits from `first` to `last`. */
static uint64_t range_mask(uint32_t word, uint32_t first, uint32_t last)
{
    const uint64_t from = word == first / 64 ? UINT64_MAX << first % 64 : UINT64_MAX;
    return word == last / 64 ? from & UINT64_MAX >> (63 - last % 64) : from;
}

static bool any_visible(const bsp_pass *pass, leaf_range range)
{
    for (uint32_t word = range.first / 64; word <= range.last / 64; word++)
        if (pass->visible_leafs.items[word] & range_mask(word, range.first, range.last))
            return true;
    return false;
}

/* Takes and gives the frustum's sides that may still cut a box. */
static int clip(const camera *from, q_box box, int sides)
{
    const q_vec3 center = box_center(box), extent = box_extent(box);
    for (int rest = sides; rest; rest &= rest - 1) {
        const q_plane *side = &from->sides[__builtin_ctz(rest)];
        const float distance = plane_distance(*side, center),
                    reach = extent_along(extent, side->normal);
        if (distance < -reach)
            return OUTSIDE;
        if (distance > reach)
            sides ^= rest & -rest;
    }
    return sides;
}

static void visit_leaf(bsp_pass *pass, uint32_t index, int sides)
{
    const q_bsp *map = pass->tree->map;
    const q_bsp_leaf *leaf = &map->leafs[index];
    if (sides && clip(&pass->camera, leaf->bounds, sides) == OUTSIDE)
        return;
    bits_set(pass->reached_leafs.items, index);
    for (uint32_t i = 0; i < leaf->mark_count; i++)
        bits_set(pass->marked_faces.items, map->marks[leaf->first_mark + i]);
}

/* A face is seen through the leafs in front of it, which the walk has been to by now. */
static void take_faces(bsp_pass *pass, const q_bsp_node *node, bool behind)
{
    const uint32_t first = node->first_face, last = first + node->face_count - 1;
    for (uint32_t word = first / 64; word <= last / 64; word++) {
        const uint64_t facing =
            behind ? pass->tree->back_faces[word] : ~pass->tree->back_faces[word];
        uint64_t taken = pass->marked_faces.items[word] & facing & range_mask(word, first, last);
        for (; taken; taken &= taken - 1)
            array_push(&pass->faces, word * 64 + (uint32_t)__builtin_ctzll(taken));
    }
}

static void visit(bsp_pass *pass, int32_t child, int sides)
{
    while (child >= 0) {
        const q_bsp_node *node = &pass->tree->map->nodes[child];
        const bsp_branch *branch = &pass->tree->branches[child];
        if (sides && (sides = clip(&pass->camera, node->bounds, sides)) == OUTSIDE)
            return;
        bits_set(pass->reached_nodes.items, (uint32_t)child);
        const bool behind = plane_distance(node->plane, pass->camera.eye) < 0;
        if (any_visible(pass, branch->leafs[behind])) {
            visit(pass, node->children[behind], sides);
            if (node->face_count)
                take_faces(pass, node, behind);
        }
        if (!any_visible(pass, branch->leafs[!behind]))
            return;
        child = node->children[!behind];
    }
    visit_leaf(pass, (uint32_t)~child, sides);
}

static void clear_bits(bit_array *bits, size_t words)
{
    array_reserve(bits, words);
    memset(bits->items, 0, words * sizeof *bits->items);
}

void bsp_pass_run(bsp_pass *pass, const bsp_tree *tree, const camera *from, bool ignore_vis)
{
    const q_bsp *map = tree->map;
    pass->tree = tree;
    pass->camera = *from;
    pass->faces.count = 0;
    clear_bits(&pass->visible_leafs, world_set_words(map));
    clear_bits(&pass->reached_nodes, bits_words(map->node_count));
    clear_bits(&pass->reached_leafs, bits_words(map->leaf_count));
    clear_bits(&pass->marked_faces, bits_words(map->face_count));
    /* Neighbours count, so that nothing vanishes when the near plane dips through a liquid. */
    if (ignore_vis)
        world_add_visible(map, 0, pass->visible_leafs.items);
    else
        world_add_visible_near(map, from->eye, pass->visible_leafs.items);
    visit(pass, map->submodels[0].roots[0], ALL_SIDES);
}

static bool reaches(const bsp_pass *pass, int32_t child, q_vec3 center, q_vec3 extent)
{
    while (child >= 0) {
        if (!bits_test(pass->reached_nodes.items, (uint32_t)child))
            return false;
        const q_bsp_node *node = &pass->tree->map->nodes[child];
        const float distance = plane_distance(node->plane, center);
        const bool behind = distance < 0;
        if (fabsf(distance) > extent_along(extent, node->plane.normal))
            child = node->children[behind];
        else if (reaches(pass, node->children[behind], center, extent))
            return true;
        else
            child = node->children[!behind];
    }
    return bits_test(pass->reached_leafs.items, (uint32_t)~child);
}

bool bsp_pass_reaches(const bsp_pass *pass, q_box box)
{
    return reaches(pass, pass->tree->map->submodels[0].roots[0], box_center(box), box_extent(box));
}

void bsp_pass_free(bsp_pass *pass)
{
    array_free(&pass->faces);
    array_free(&pass->visible_leafs);
    array_free(&pass->reached_nodes);
    array_free(&pass->reached_leafs);
    array_free(&pass->marked_faces);
}
