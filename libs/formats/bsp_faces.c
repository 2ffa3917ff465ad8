/* A map's polygons, and where their lightmaps are. */
#include "formats/bsp_loader.h"

enum { MAX_CORNERS = INT32_MAX };

static bool load_vertices(bsp_loader *loader)
{
    const uint32_t count = loader->lumps[LUMP_VERTICES].count;
    q_vec3 *vertices = arena_new(loader->pool, q_vec3, count);
    reader in = bsp_lump_reader(loader, LUMP_VERTICES);
    for (uint32_t i = 0; i < count; i++) {
        vertices[i] = read_vec3(&in);
        if (!field_is_sane_vector(vertices[i]))
            return error_set(loader->error, "vertex %u has a number out of range", i);
    }
    loader->map->vertices = vertices;
    loader->map->vertex_count = count;
    return true;
}

/* Leaves first_corner as the file has it: an index into the face edges. */
static bool read_face(bsp_loader *loader, reader *in, q_bsp_face *face)
{
    const uint32_t plane = bsp_read_index(loader, in);
    const bool flipped = bsp_read_index(loader, in) != 0;
    face->first_corner = read_u32(in);
    face->corner_count = bsp_read_index(loader, in);
    face->texinfo = bsp_read_index(loader, in);
    bool ended = false;
    for (int slot = 0; slot < Q_FACE_STYLES; slot++) {
        const uint8_t style = read_u8(in);
        ended |= style == Q_STYLE_NONE;
        face->styles[slot] = ended ? Q_STYLE_NONE : style;
    }
    face->first_luxel = read_i32(in);

    if (face->corner_count < 3)
        face->first_corner = face->corner_count = 0;
    if (plane >= loader->lumps[LUMP_PLANES].count)
        return error_set(loader->error, "there is no plane %u", plane);
    if (face->texinfo >= loader->map->texinfo_count)
        return error_set(loader->error, "there is no texinfo %u", face->texinfo);
    if (!field_range_fits(face->first_corner, face->corner_count,
                          loader->lumps[LUMP_FACE_EDGES].count))
        return error_set(loader->error, "its edges are out of range");
    face->plane = loader->planes[plane];
    if (flipped)
        face->plane = plane_flip(face->plane);
    return true;
}

/* A face lists edges; a negative one is walked from its second vertex. */
static bool find_corners(bsp_loader *loader, const q_bsp_face *face, uint32_t *corners)
{
    const size_t index_size = loader->dialect == BSP_29 ? sizeof(uint16_t) : sizeof(uint32_t);
    reader face_edges = bsp_lump_reader(loader, LUMP_FACE_EDGES);
    reader edges = bsp_lump_reader(loader, LUMP_EDGES);
    face_edges.at = face->first_corner * sizeof(int32_t);
    for (uint32_t i = 0; i < face->corner_count; i++) {
        const int64_t signed_edge = read_i32(&face_edges);
        const uint32_t edge = (uint32_t)llabs(signed_edge);
        if (edge >= loader->lumps[LUMP_EDGES].count)
            return error_set(loader->error, "there is no edge %u", edge);
        edges.at = ((size_t)edge * 2 + (signed_edge < 0)) * index_size;
        corners[i] = bsp_read_index(loader, &edges);
        if (corners[i] >= loader->map->vertex_count)
            return error_set(loader->error, "there is no vertex %u", corners[i]);
    }
    return true;
}

/* The file does not store a lightmap's size, so this must round exactly as light compilers do. */
static float project_exactly(q_projection texels, q_vec3 point)
{
    return (float)((double)point.x * texels.axis.x + (double)point.y * texels.axis.y +
                   (double)point.z * texels.axis.z + (double)texels.offset);
}

/* False, with a size of 1 x 1, if the face is too large for a lightmap. */
static bool measure_lightmap(const q_bsp *map, q_bsp_face *face)
{
    const uint32_t *corners = map->corners + face->first_corner;
    float sides[2];
    for (int axis = 0; axis < 2; axis++) {
        const q_projection texels = map->texinfos[face->texinfo].texels[axis];
        float low = face->corner_count ? FLT_MAX : 0, high = -low;
        for (uint32_t i = 0; i < face->corner_count; i++) {
            const float texel = project_exactly(texels, map->vertices[corners[i]]);
            low = MIN(low, texel);
            high = MAX(high, texel);
        }
        const float first = floorf(low / BSP_LUXEL_TEXELS);
        sides[axis] = ceilf(high / BSP_LUXEL_TEXELS) - first + 1;
        face->luxels[axis] = (q_projection){v3_scale(texels.axis, 1.0f / BSP_LUXEL_TEXELS),
                                            texels.offset / BSP_LUXEL_TEXELS - first};
    }
    const bool fits = sides[0] <= BSP_MAX_LIGHT_SIDE && sides[1] <= BSP_MAX_LIGHT_SIDE;
    face->light_width = fits ? (uint16_t)sides[0] : 1;
    face->light_height = fits ? (uint16_t)sides[1] : 1;
    return fits;
}

/* `budget` is how many more luxels faces may claim. */
static void place_lightmap(bsp_loader *loader, q_bsp_face *face, uint64_t *budget)
{
    const q_bsp *map = loader->map;
    const bool fits = measure_lightmap(map, face);
    size_t size = 0;
    for (int slot = 0; slot < Q_FACE_STYLES && face->styles[slot] != Q_STYLE_NONE; slot++)
        size += (size_t)face->light_width * face->light_height;

    if (size && face->first_luxel >= 0 && face->corner_count && map->luxel_count &&
        !map->texinfos[face->texinfo].special) {
        if (fits && size <= *budget &&
            field_range_fits((size_t)face->first_luxel, size, map->luxel_count)) {
            *budget -= size;
            return;
        }
        bsp_warn(loader, "the lightmap of face %td is %s", face - map->faces,
                 fits ? "not within the light lump" : "too large");
    }
    face->first_luxel = -1;
    memset(face->styles, Q_STYLE_NONE, sizeof face->styles);
}

bool bsp_load_faces(bsp_loader *loader)
{
    if (!load_vertices(loader))
        return false;
    q_bsp *map = loader->map;
    map->face_count = loader->lumps[LUMP_FACES].count;
    q_bsp_face *faces = arena_new(loader->pool, q_bsp_face, map->face_count);
    map->faces = faces;

    reader in = bsp_lump_reader(loader, LUMP_FACES);
    uint64_t corner_count = 0;
    for (uint32_t i = 0; i < map->face_count; i++) {
        if (!read_face(loader, &in, &faces[i]))
            return error_prefix(loader->error, "face %u", i);
        corner_count += faces[i].corner_count;
    }
    if (corner_count > (uint64_t)loader->lumps[LUMP_FACE_EDGES].count * BSP_MAX_REUSE ||
        corner_count > MAX_CORNERS)
        return error_set(loader->error, "too many faces share their edges");

    uint32_t *corners = arena_new(loader->pool, uint32_t, corner_count);
    map->corners = corners;
    uint64_t luxel_budget = (uint64_t)map->luxel_count * BSP_MAX_REUSE;
    for (uint32_t i = 0; i < map->face_count; i++) {
        if (!find_corners(loader, &faces[i], corners + map->corner_count))
            return error_prefix(loader->error, "face %u", i);
        faces[i].first_corner = map->corner_count;
        map->corner_count += faces[i].corner_count;
        place_lightmap(loader, &faces[i], &luxel_budget);
    }
    return true;
}
