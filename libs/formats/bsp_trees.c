/* A map's nodes, leafs, clip nodes and submodels. */
#include "base/bits.h"
#include "formats/bsp_loader.h"

/* Contents between the sky and this are kinds of water: currents, mostly. */
enum { LAST_CONTENTS = -16, STORED_HULLS = 4 };

static bool check_contents(bsp_loader *loader, int32_t *contents)
{
    if (*contents >= 0 || *contents < LAST_CONTENTS)
        return error_set(loader->error, "there are no contents of type %d", *contents);
    if (*contents < Q_CONTENTS_SKY)
        *contents = Q_CONTENTS_WATER;
    return true;
}

/* Compilers leave infinities in the bounds of empty things. */
static q_box read_bounds(reader *in, bool floats)
{
    q_vec3 corners[2];
    for (int i = 0; i < 2 * 3; i++) {
        const float value = floats ? read_f32(in) : (float)read_i16(in);
        corners[i / 3].v[i % 3] = CLAMP(value, -FIELD_MAX_NUMBER, FIELD_MAX_NUMBER);
    }
    return (q_box){corners[0], corners[1]};
}

/* What nodes and clip nodes start with. In version 29, children below `count` are unsigned. */
static bool read_split(bsp_loader *loader, reader *in, uint32_t count, q_plane *plane,
                       int32_t children[2])
{
    const uint32_t plane_index = read_u32(in);
    if (plane_index >= loader->lumps[LUMP_PLANES].count)
        return error_set(loader->error, "there is no plane %u", plane_index);
    *plane = loader->planes[plane_index];
    for (int side = 0; side < 2; side++) {
        const uint32_t child = bsp_read_index(loader, in);
        children[side] = (int32_t)child;
        if (loader->dialect == BSP_29 && child >= count)
            children[side] -= UINT16_MAX + 1;
        if (children[side] >= (int32_t)count)
            return error_set(loader->error, "there is no child %u", child);
    }
    return true;
}

/* ---- Leafs ---- */

static bool load_marks(bsp_loader *loader)
{
    q_bsp *map = loader->map;
    map->mark_count = loader->lumps[LUMP_MARKS].count;
    uint32_t *marks = arena_new(loader->pool, uint32_t, map->mark_count);
    reader in = bsp_lump_reader(loader, LUMP_MARKS);
    for (uint32_t i = 0; i < map->mark_count; i++) {
        marks[i] = bsp_read_index(loader, &in);
        if (marks[i] >= map->face_count)
            return error_set(loader->error, "a leaf lists face %u, which is not there", marks[i]);
    }
    map->marks = marks;
    return true;
}

static bool read_leaf(bsp_loader *loader, reader *in, q_bsp_leaf *leaf)
{
    int32_t contents = read_i32(in);
    const uint32_t row = read_u32(in);
    leaf->visibility = row < loader->map->visibility.size ? (int32_t)row : -1;
    leaf->bounds = read_bounds(in, loader->dialect == BSP_BSP2);
    leaf->first_mark = bsp_read_index(loader, in);
    leaf->mark_count = bsp_read_index(loader, in);
    for (size_t i = 0; i < COUNT_OF(leaf->ambient_sound); i++)
        leaf->ambient_sound[i] = read_u8(in);

    if (!leaf->mark_count)
        leaf->first_mark = 0;
    if (!field_range_fits(leaf->first_mark, leaf->mark_count, loader->map->mark_count))
        return error_set(loader->error, "its faces are out of range");
    if (!check_contents(loader, &contents))
        return false;
    leaf->contents = contents;
    return true;
}

static bool load_leafs(bsp_loader *loader)
{
    q_bsp *map = loader->map;
    map->leaf_count = loader->lumps[LUMP_LEAFS].count;
    if (!map->leaf_count)
        return error_set(loader->error, "there are no leafs");
    q_bsp_leaf *leafs = arena_new(loader->pool, q_bsp_leaf, map->leaf_count);
    leafs[0] = (q_bsp_leaf){.contents = Q_CONTENTS_SOLID, .visibility = -1};
    reader in = bsp_lump_reader(loader, LUMP_LEAFS);
    read_bytes(&in, in.size / map->leaf_count);
    uint64_t marks_used = 0;
    for (uint32_t i = 1; i < map->leaf_count; i++) {
        if (!read_leaf(loader, &in, &leafs[i]))
            return error_prefix(loader->error, "leaf %u", i);
        marks_used += leafs[i].mark_count;
    }
    if (marks_used > (uint64_t)map->mark_count * BSP_MAX_REUSE)
        return error_set(loader->error, "too many leafs share their lists of faces");
    map->leafs = leafs;
    return true;
}

/* ---- Nodes ---- */

/* Bit sets of what already belongs to a node. */
typedef struct claims {
    uint64_t *nodes, *faces;
} claims;

static bool claim(uint64_t *taken, uint32_t index)
{
    const bool was_free = !bits_test(taken, index);
    bits_set(taken, index);
    return was_free;
}

static bool read_node(bsp_loader *loader, reader *in, const claims *taken, q_bsp_node *node)
{
    const q_bsp *map = loader->map;
    if (!read_split(loader, in, map->node_count, &node->plane, node->children))
        return false;
    node->bounds = read_bounds(in, loader->dialect == BSP_BSP2);
    node->first_face = bsp_read_index(loader, in);
    node->face_count = bsp_read_index(loader, in);

    for (int side = 0; side < 2; side++) {
        const int32_t child = node->children[side];
        if (child < 0 && (uint32_t)~child >= map->leaf_count)
            return error_set(loader->error, "there is no leaf %d", ~child);
        if (child >= 0 && !claim(taken->nodes, (uint32_t)child))
            return error_set(loader->error, "its child %d has another parent", child);
    }
    if (!node->face_count)
        node->first_face = 0;
    if (!field_range_fits(node->first_face, node->face_count, map->face_count))
        return error_set(loader->error, "its faces are out of range");
    for (uint32_t face = node->first_face; face < node->first_face + node->face_count; face++)
        if (!claim(taken->faces, face))
            return error_set(loader->error, "its face %u is on another node too", face);
    return true;
}

static bool load_nodes(bsp_loader *loader)
{
    q_bsp *map = loader->map;
    map->node_count = loader->lumps[LUMP_NODES].count;
    q_bsp_node *nodes = arena_new(loader->pool, q_bsp_node, map->node_count);
    const claims taken = {arena_new(&loader->scratch, uint64_t, bits_words(map->node_count)),
                          arena_new(&loader->scratch, uint64_t, bits_words(map->face_count))};
    reader in = bsp_lump_reader(loader, LUMP_NODES);
    for (uint32_t i = 0; i < map->node_count; i++)
        if (!read_node(loader, &in, &taken, &nodes[i]))
            return error_prefix(loader->error, "node %u", i);
    map->nodes = nodes;
    return true;
}

static bool load_clipnodes(bsp_loader *loader)
{
    const uint32_t count = loader->lumps[LUMP_CLIPNODES].count;
    q_bsp_clipnode *nodes = arena_new(loader->pool, q_bsp_clipnode, count);
    reader in = bsp_lump_reader(loader, LUMP_CLIPNODES);
    for (uint32_t i = 0; i < count; i++) {
        int32_t *children = nodes[i].children;
        if (!read_split(loader, &in, count, &nodes[i].plane, children) ||
            (children[0] < 0 && !check_contents(loader, &children[0])) ||
            (children[1] < 0 && !check_contents(loader, &children[1])))
            return error_prefix(loader->error, "clip node %u", i);
    }
    loader->map->clipnodes = nodes;
    loader->map->clipnode_count = count;
    return true;
}

/* ---- The shape of the trees ---- */

typedef struct survey {
    const q_bsp *map;
    bool clip;
    uint16_t *heights; /* of each node, or 0 until known: clip nodes share subtrees */
} survey;

/* The most nodes on a way down, or more than `room` if that is exceeded, as it is in a cycle. */
static int height_of(const survey *tree, int32_t node, int room)
{
    if (node < 0)
        return 0;
    if (tree->heights[node])
        return tree->heights[node];
    if (!room)
        return 1;
    const int32_t *children =
        tree->clip ? tree->map->clipnodes[node].children : tree->map->nodes[node].children;
    const int front = height_of(tree, children[0], room - 1);
    const int back = front < room ? height_of(tree, children[1], room - 1) : 0;
    return tree->heights[node] = (uint16_t)(1 + MAX(front, back));
}

static bool check_depth(bsp_loader *loader, bool clip)
{
    const uint32_t count = clip ? loader->map->clipnode_count : loader->map->node_count;
    const survey tree = {loader->map, clip, arena_new(&loader->scratch, uint16_t, count)};
    for (uint32_t i = 0; i < count; i++)
        if (height_of(&tree, (int32_t)i, BSP_MAX_DEPTH) > BSP_MAX_DEPTH)
            return error_set(loader->error, "the tree below %s %u has a cycle, or is over %d deep",
                             clip ? "clip node" : "node", i, BSP_MAX_DEPTH);
    return true;
}

static uint32_t highest_leaf(const q_bsp *map, int32_t node)
{
    if (node < 0)
        return (uint32_t)~node;
    const uint32_t front = highest_leaf(map, map->nodes[node].children[0]);
    const uint32_t back = highest_leaf(map, map->nodes[node].children[1]);
    return MAX(front, back);
}

/* ---- Submodels ---- */

static bool read_submodel(bsp_loader *loader, reader *in, q_bsp_submodel *model, uint32_t *leafs)
{
    const q_bsp *map = loader->map;
    const q_box stored = read_bounds(in, true);
    model->bounds = (q_box){v3_sub(stored.min, v3(1, 1, 1)), v3_add(stored.max, v3(1, 1, 1))};
    read_vec3(in); /* an origin that is always zero */
    for (int hull = 0; hull < Q_HULLS; hull++)
        model->roots[hull] = read_i32(in);
    read_bytes(in, (STORED_HULLS - Q_HULLS) * sizeof(int32_t));
    *leafs = read_u32(in);
    model->first_face = read_u32(in);
    model->face_count = read_u32(in);

    const int32_t root = model->roots[0];
    if (root < 0 ? (uint32_t)~root >= map->leaf_count : (uint32_t)root >= map->node_count)
        return error_set(loader->error, "there is no node %d", root);
    for (int hull = 1; hull < Q_HULLS; hull++) {
        /* For a hull with no nodes, some compilers write the index that the next would have had. */
        if (model->roots[hull] == (int32_t)map->clipnode_count)
            model->roots[hull] = Q_CONTENTS_EMPTY;
        if (model->roots[hull] > (int32_t)map->clipnode_count)
            return error_set(loader->error, "there is no clip node %d", model->roots[hull]);
        if (model->roots[hull] < 0 && !check_contents(loader, &model->roots[hull]))
            return false;
    }
    if (!model->face_count)
        model->first_face = 0;
    if (!field_range_fits(model->first_face, model->face_count, map->face_count))
        return error_set(loader->error, "its faces are out of range");
    return true;
}

static bool load_submodels(bsp_loader *loader)
{
    q_bsp *map = loader->map;
    map->submodel_count = loader->lumps[LUMP_SUBMODELS].count;
    if (!map->submodel_count)
        return error_set(loader->error, "there is no world model");
    q_bsp_submodel *models = arena_new(loader->pool, q_bsp_submodel, map->submodel_count);
    reader in = bsp_lump_reader(loader, LUMP_SUBMODELS);
    uint64_t faces_used = 0;
    for (uint32_t i = 0; i < map->submodel_count; i++) {
        uint32_t leafs;
        if (!read_submodel(loader, &in, &models[i], &leafs))
            return error_prefix(loader->error, "model %u", i);
        faces_used += models[i].face_count;
        if (i == 0) {
            const uint32_t needed = highest_leaf(map, models[i].roots[0]);
            map->visible_leaf_count = CLAMP(leafs, needed, map->leaf_count - 1);
        }
    }
    if (faces_used > (uint64_t)map->face_count * BSP_MAX_REUSE)
        return error_set(loader->error, "too many models share their faces");
    map->submodels = models;
    return true;
}

bool bsp_load_trees(bsp_loader *loader)
{
    return load_marks(loader) && load_leafs(loader) && load_nodes(loader) &&
           load_clipnodes(loader) && check_depth(loader, false) && check_depth(loader, true) &&
           load_submodels(loader);
}
