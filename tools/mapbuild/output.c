/* Writes a level as a BSP file and a .lit file. */
#include "formats/bsp_lumps.h"
#include "tools/mapbuild/level.h"

enum {
    MIP_LEVELS = 4,
    MIPTEX_HEADER_SIZE = 40,
    TEXINFO_SPECIAL = 1,
    NARROW_LIMIT = INT16_MAX, /* of indices in version 29, which old engines read as signed */
    LIT_VERSION = 1,
};

static const q_contents contents_of[] = {
    [MATTER_AIR] = Q_CONTENTS_EMPTY,   [MATTER_WATER] = Q_CONTENTS_WATER,
    [MATTER_SLIME] = Q_CONTENTS_SLIME, [MATTER_LAVA] = Q_CONTENTS_LAVA,
    [MATTER_SKY] = Q_CONTENTS_SKY,     [MATTER_SOLID] = Q_CONTENTS_SOLID,
};

/* A node or a clip node, whose children are known only after it has its number. */
typedef struct branch {
    const tree_node *source;
    int32_t children[2];
    q_box bounds;
} branch;

typedef ARRAY(branch) branch_list;

typedef struct packer {
    const level *built;
    mapbuild_format format;
    writer lumps[LUMP_COUNT];
    table planes, edges;
    branch_list nodes, clipnodes;
    int32_t *rows; /* where each cluster's visibility starts */
    uint32_t leaf_count, mark_count;
    bool overflowed;
} packer;

/* 16 bits in version 29, and 32 in the others. */
static void write_index(packer *pack, bsp_lump_id to, int64_t value)
{
    if (pack->format == MAPBUILD_BSP29) {
        pack->overflowed |= llabs(value) > NARROW_LIMIT;
        write_u16(&pack->lumps[to], (uint32_t)value);
    } else {
        write_u32(&pack->lumps[to], (uint32_t)value);
    }
}

static void write_bounds(packer *pack, bsp_lump_id to, q_box bounds)
{
    for (int i = 0; i < 6; i++) {
        const float value = i < 3 ? floorf(bounds.min.v[i]) : ceilf(bounds.max.v[i - 3]);
        if (pack->format == MAPBUILD_BSP2)
            write_f32(&pack->lumps[to], value);
        else
            write_u16(&pack->lumps[to], (uint32_t)(int32_t)CLAMP(value, INT16_MIN, INT16_MAX));
    }
}

static uint32_t plane_number(packer *pack, dplane plane)
{
    const struct {
        q_plane plane;
        int32_t type;
    } record = {{v3_add(d3_narrow(plane.normal), v3(0, 0, 0)), (float)plane.dist + 0.0f},
                d3_major_axis(plane.normal) + (dplane_is_axial(plane) ? 0 : 3)};
    const size_t known = pack->planes.count;
    const uint32_t number = table_number(&pack->planes, &record, sizeof record);
    if (number == known) {
        write_vec3(&pack->lumps[LUMP_PLANES], record.plane.normal);
        write_f32(&pack->lumps[LUMP_PLANES], record.plane.dist);
        write_u32(&pack->lumps[LUMP_PLANES], (uint32_t)record.type);
    }
    return number;
}

/* ---- Entities and textures ---- */

static void pack_entities(const map_source *map, writer *out)
{
    ARRAY_EACH (entity, &map->entities) {
        write_text(out, "{\n");
        ARRAY_EACH (pair, &entity->keys)
            write_text(out, "\"%s\" \"%s\"\n", pair->key, pair->value);
        write_text(out, "}\n");
    }
    write_u8(out, 0);
}

static uint32_t mip_offset(const q_image *image, int mip)
{
    uint32_t offset = MIPTEX_HEADER_SIZE;
    for (int i = 0; i < mip; i++)
        offset += (image->width >> i) * (image->height >> i);
    return offset;
}

/* The smaller mips are only picked from the largest: engines with filtering make their own. */
static void pack_texture(const mapbuild_texture *texture, writer *out)
{
    const q_image *image = &texture->image;
    char name[TEXTURE_NAME_SIZE] = {0};
    memcpy(name, texture->name, strlen(texture->name) + 1);
    write_bytes(out, name, sizeof name);
    write_u32(out, image->width);
    write_u32(out, image->height);
    for (int mip = 0; mip < MIP_LEVELS; mip++)
        write_u32(out, mip_offset(image, mip));
    for (int mip = 0; mip < MIP_LEVELS; mip++)
        for (uint32_t y = 0; y < image->height; y += 1 << mip)
            for (uint32_t x = 0; x < image->width; x += 1 << mip)
                write_u8(out, image->pixels[y * image->width + x]);
}

static void pack_textures(const map_source *map, writer *out)
{
    uint32_t offset = sizeof(uint32_t) * ((uint32_t)map->textures.count + 1);
    write_u32(out, (uint32_t)map->textures.count);
    ARRAY_EACH (texture, &map->textures) {
        write_u32(out, offset);
        offset += mip_offset(&texture->image, MIP_LEVELS);
    }
    ARRAY_EACH (texture, &map->textures)
        pack_texture(texture, out);
}

static void pack_texinfos(const map_source *map, writer *out)
{
    for (int32_t i = 0; i < (int32_t)map->texinfos.count; i++) {
        const map_texinfo *info = map_texinfo_at(map, i);
        for (int j = 0; j < 2; j++) {
            write_vec3(out, info->texels[j].axis);
            write_f32(out, info->texels[j].offset);
        }
        write_u32(out, info->texture);
        write_u32(out, map_is_lit(map, i) ? 0 : TEXINFO_SPECIAL);
    }
}

/* ---- Faces ---- */

static uint32_t edge_number(packer *pack, uint32_t low, uint32_t high)
{
    const uint32_t ends[2] = {low, high};
    const size_t known = pack->edges.count;
    const uint32_t number = table_number(&pack->edges, ends, sizeof ends);
    for (int i = 0; i < 2 && number == known; i++)
        write_index(pack, LUMP_EDGES, ends[i]);
    return number;
}

static void pack_face(packer *pack, const level_face *face)
{
    const bool flipped = face->plane.normal.v[d3_major_axis(face->plane.normal)] < 0;
    writer *out = &pack->lumps[LUMP_FACES];
    write_index(pack, LUMP_FACES,
                plane_number(pack, flipped ? dplane_flip(face->plane) : face->plane));
    write_index(pack, LUMP_FACES, flipped);
    write_u32(out, face->first_corner);
    write_index(pack, LUMP_FACES, face->corner_count);
    write_index(pack, LUMP_FACES, face->texinfo);
    write_bytes(out, face->styles, sizeof face->styles);
    write_u32(out, (uint32_t)face->first_luxel);

    const uint32_t *corners = pack->built->corners.items + face->first_corner;
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const uint32_t from = corners[i], to = corners[(i + 1) % face->corner_count];
        const uint32_t edge = edge_number(pack, MIN(from, to), MAX(from, to));
        write_u32(&pack->lumps[LUMP_FACE_EDGES], from <= to ? edge : -edge);
    }
}

static void pack_light(const writer *luxels, writer *grey, writer *lit)
{
    for (size_t i = 0; i < luxels->count; i += 3)
        write_u8(grey, MAX(luxels->items[i], MAX(luxels->items[i + 1], luxels->items[i + 2])));
    write_text(lit, "QLIT");
    write_u32(lit, LIT_VERSION);
    write_bytes(lit, luxels->items, luxels->count);
}

/* ---- Trees ---- */

/* A run of zero bytes is a zero and its length. */
static void pack_row(const visibility *vis, uint32_t cluster, const leaf_list *leafs, writer *out)
{
    bool in_run = false;
    for (size_t first = 0; first < leafs->count; first += 8) {
        uint8_t bits = 0;
        for (size_t i = first; i < MIN(first + 8, leafs->count); i++)
            bits |= (matter_is_clear(leafs->items[i]->matter) &&
                     vis_sees(vis, cluster, leafs->items[i]->cluster))
                    << (i - first);
        if (!bits && in_run && out->items[out->count - 1] < UINT8_MAX) {
            out->items[out->count - 1]++;
            continue;
        }
        write_u8(out, bits);
        in_run = !bits;
        if (in_run)
            write_u8(out, 1);
    }
}

/* Returns how many leafs a row has. */
static uint32_t pack_visibility(packer *pack)
{
    const visibility *vis = &pack->built->vis;
    leaf_list leafs = {0};
    tree_leafs(pack->built->models.items[0].trees[0], &leafs);
    pack->rows = mem_new(int32_t, vis->cluster_count);
    for (uint32_t i = 0; i < vis->cluster_count; i++) {
        pack->rows[i] = (int32_t)pack->lumps[LUMP_VISIBILITY].count;
        pack_row(vis, i, &leafs, &pack->lumps[LUMP_VISIBILITY]);
    }
    const size_t count = leafs.count;
    array_free(&leafs);
    return (uint32_t)count;
}

static int32_t pack_leaf(packer *pack, const tree_node *leaf, bool has_row)
{
    const uint32_t first_mark = pack->mark_count;
    for (const leaf_mark *mark = leaf->marks; mark; mark = mark->next, pack->mark_count++)
        write_index(pack, LUMP_MARKS, mark->face);
    writer *out = &pack->lumps[LUMP_LEAFS];
    write_u32(out, (uint32_t)contents_of[leaf->matter]);
    write_u32(out, has_row && matter_is_clear(leaf->matter) ? pack->rows[leaf->cluster] : -1);
    write_bounds(pack, LUMP_LEAFS, leaf->volume.bounds);
    write_index(pack, LUMP_LEAFS, first_mark);
    write_index(pack, LUMP_LEAFS, pack->mark_count - first_mark);
    write_u32(out, 0); /* ambient sounds */
    return ~(int32_t)pack->leaf_count++;
}

/* Returns the node as its parent refers to it, and adds what is not solid in it to `bounds`. */
static int32_t add_node(packer *pack, const tree_node *node, bool has_rows, q_box *bounds)
{
    if (tree_is_solid(node))
        return ~0;
    if (tree_is_leaf(node)) {
        *bounds = box_union(*bounds, node->volume.bounds);
        return pack_leaf(pack, node, has_rows);
    }
    const size_t index = pack->nodes.count;
    branch added = {.source = node, .bounds = box_empty()};
    array_push(&pack->nodes, added);
    for (int side = 0; side < 2; side++)
        added.children[side] = add_node(pack, node->children[side], has_rows, &added.bounds);
    pack->nodes.items[index] = added;
    *bounds = box_union(*bounds, added.bounds);
    return (int32_t)index;
}

static int32_t add_clipnode(packer *pack, const tree_node *node)
{
    if (tree_is_leaf(node))
        return contents_of[node->matter];
    const size_t index = pack->clipnodes.count;
    branch added = {.source = node};
    array_push(&pack->clipnodes, added);
    for (int side = 0; side < 2; side++)
        added.children[side] = add_clipnode(pack, node->children[side]);
    pack->clipnodes.items[index] = added;
    return (int32_t)index;
}

/* Engines expect every tree to start with a node, so a lone leaf gets one. */
static int32_t add_root(packer *pack, const level_model *model, int hull)
{
    static const tree_node level_cut = {.plane.normal.z = 1};
    const bool has_rows = model == pack->built->models.items && pack->built->vis.rows;
    branch_list *list = hull ? &pack->clipnodes : &pack->nodes;
    q_box bounds = model->bounds;
    const int32_t root = hull ? add_clipnode(pack, model->trees[hull])
                              : add_node(pack, model->trees[0], has_rows, &bounds);
    if (root >= 0)
        return root;
    const int32_t twin = hull ? root : add_node(pack, model->trees[0], has_rows, &bounds);
    array_push(list, (branch){&level_cut, {root, twin}, bounds});
    return (int32_t)list->count - 1;
}

static void pack_model(packer *pack, const level_model *model, uint32_t row_leafs)
{
    writer *out = &pack->lumps[LUMP_SUBMODELS];
    const q_box bounds = box_grow(model->bounds, -1); /* engines add it back */
    write_vec3(out, bounds.min);
    write_vec3(out, bounds.max);
    write_vec3(out, v3(0, 0, 0));
    for (int hull = 0; hull < Q_HULLS; hull++)
        write_u32(out, (uint32_t)add_root(pack, model, hull));
    write_u32(out, 0); /* a fourth hull */
    write_u32(out, row_leafs);
    write_u32(out, model->first_face);
    write_u32(out, model->face_count);
}

static void pack_branches(packer *pack, const branch_list *list, bsp_lump_id to)
{
    ARRAY_EACH (node, list) {
        write_u32(&pack->lumps[to], plane_number(pack, node->source->plane));
        write_index(pack, to, node->children[0]);
        write_index(pack, to, node->children[1]);
        if (to == LUMP_NODES) {
            write_bounds(pack, to, node->bounds);
            write_index(pack, to, node->source->first_face);
            write_index(pack, to, node->source->face_count);
        }
    }
}

/* ---- The file ---- */

static void pack_lumps(packer *pack, writer *lit)
{
    const level *built = pack->built;
    pack_entities(&built->map, &pack->lumps[LUMP_ENTITIES]);
    pack_textures(&built->map, &pack->lumps[LUMP_TEXTURES]);
    pack_texinfos(&built->map, &pack->lumps[LUMP_TEXINFOS]);
    ARRAY_EACH (vertex, &built->vertices)
        write_vec3(&pack->lumps[LUMP_VERTICES], *vertex);
    edge_number(pack, 0, 0); /* edge 0 could not be given a direction */
    ARRAY_EACH (face, &built->faces)
        pack_face(pack, face);
    if (!built->map.input->no_light)
        pack_light(&built->luxels, &pack->lumps[LUMP_LIGHT], lit);

    const uint32_t row_leafs = pack_visibility(pack);
    pack_leaf(pack, &(tree_node){.matter = MATTER_SOLID}, false);
    ARRAY_EACH (model, &built->models)
        pack_model(pack, model, model == built->models.items ? row_leafs : 0);
    pack_branches(pack, &pack->nodes, LUMP_NODES);
    pack_branches(pack, &pack->clipnodes, LUMP_CLIPNODES);
}

static size_t padded(size_t size)
{
    return (size + 3) / 4 * 4;
}

static void write_file(const packer *pack, writer *out)
{
    static const char magics[][4] = {[MAPBUILD_BSP29] = {29},
                                     [MAPBUILD_BSP2] = {'B', 'S', 'P', '2'},
                                     [MAPBUILD_2PSB] = {'2', 'P', 'S', 'B'}};
    write_bytes(out, magics[pack->format], sizeof *magics);
    size_t offset = sizeof *magics + 2 * sizeof(uint32_t) * LUMP_COUNT;
    for (int i = 0; i < LUMP_COUNT; i++) {
        write_u32(out, (uint32_t)offset);
        write_u32(out, (uint32_t)pack->lumps[i].count);
        offset += padded(pack->lumps[i].count);
    }
    for (int i = 0; i < LUMP_COUNT; i++) {
        write_bytes(out, pack->lumps[i].items, pack->lumps[i].count);
        while (out->count < padded(out->count))
            write_u8(out, 0);
    }
}

bool level_write(const level *built, mapbuild_output *output, q_error *error)
{
    packer pack = {.built = built, .format = built->map.input->format};
    pack_lumps(&pack, &output->lit);
    write_file(&pack, &output->bsp);
    for (int i = 0; i < LUMP_COUNT; i++)
        array_free(&pack.lumps[i]);
    table_free(&pack.planes);
    table_free(&pack.edges);
    array_free(&pack.nodes);
    array_free(&pack.clipnodes);
    free(pack.rows);
    return !pack.overflowed || error_set(error, "the map is too large for version 29; use BSP2");
}
