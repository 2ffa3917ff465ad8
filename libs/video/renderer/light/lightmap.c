#include "renderer/light/lightmap.h"

#include <string.h>

#include "base/array.h"
#include "base/lanes.h"
#include "base/maths.h"
#include "base/sort.h"
#include "renderer/light/luxels.h"

enum { MAX_PAGE_SIZE = 4096, NO_PAGE = -1, FACES_IN_A_RUN = 16 };

/* A face's place in the atlas. */
typedef struct tile {
    uint32_t built_at; /* when it was last right, by the styles' clock; 0 with dynamic light */
    uint8_t styles[Q_FACE_STYLES];
    uint16_t x, y;
    int32_t page;
} tile;

typedef struct page {
    gpu_texture *texture;
    uint32_t width, height;
} page;

struct lightmap {
    gpu *device;
    const q_bsp *map;
    const q_box *face_bounds;
    tile *tiles;
    ARRAY(page) pages;
    ARRAY(q_rgba) scratch;
    bool filled;
};

static bool takes_light(const q_bsp *map, const q_bsp_face *face)
{
    const q_bsp_texinfo *texinfo = &map->texinfos[face->texinfo];
    const bool unlit_liquid =
        map->textures[texinfo->texture].name[0] == '*' && face->first_luxel < 0;
    return map->luxel_count && face->corner_count && !texinfo->special && !unlit_liquid;
}

/* Shelves, tallest faces first, on pages that are about square. */
static void pack(lightmap *atlas, const uint64_t *order, size_t count, uint32_t width,
                 uint32_t max_height)
{
    uint32_t x = width, y = 0, shelf_height = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t index = (uint32_t)order[i];
        const q_bsp_face *face = &atlas->map->faces[index];
        if (x + face->light_width > width) {
            x = 0;
            y += shelf_height;
            shelf_height = face->light_height;
        }
        if (!atlas->pages.count || y + shelf_height > max_height) {
            array_push(&atlas->pages, (page){.width = width});
            y = 0;
        }
        atlas->pages.items[atlas->pages.count - 1].height = y + shelf_height;
        tile *place = &atlas->tiles[index];
        *place = (tile){.x = x, .y = y, .page = (int32_t)atlas->pages.count - 1};
        memcpy(place->styles, face->styles, sizeof place->styles);
        x += face->light_width;
    }
}

static bool lay_out(lightmap *atlas, q_error *error)
{
    const q_bsp *map = atlas->map;
    const uint32_t limit = MIN(gpu_capabilities(atlas->device)->max_texture_size, MAX_PAGE_SIZE);
    sort_keys order = {0};
    uint64_t area = 0;
    uint32_t longest = 1;
    for (uint32_t i = 0; i < map->face_count; i++) {
        const q_bsp_face *face = &map->faces[i];
        atlas->tiles[i] = (tile){.page = NO_PAGE};
        if (!takes_light(map, face))
            continue;
        array_push(&order, sort_key(UINT16_MAX - face->light_height, i));
        area += (uint64_t)face->light_width * face->light_height;
        longest = MAX(longest, MAX(face->light_width, face->light_height));
    }
    if (longest <= limit) {
        const uint32_t width = power_of_two_above(MAX(longest, (uint32_t)sqrt((double)area)));
        sort_by_rank(&order);
        pack(atlas, order.items, order.count, MIN(width, limit), limit);
    }
    array_free(&order);
    return longest <= limit ||
           error_set(error, "a lightmap is %u luxels long; the limit is %u", longest, limit);
}

static bool create_pages(lightmap *atlas, q_error *error)
{
    ARRAY_EACH (sheet, &atlas->pages) {
        if (!gpu_capabilities(atlas->device)->any_texture_size)
            sheet->height = power_of_two_above(sheet->height);
        const gpu_texture_desc desc = {
            .label = "lightmap",
            .width = sheet->width,
            .height = sheet->height,
            .sampler = {.filter = GPU_LINEAR, .clamp = true},
        };
        sheet->texture = gpu_texture_create(atlas->device, &desc, error);
        if (!sheet->texture)
            return false;
    }
    return true;
}

lightmap *lightmap_create(gpu *device, const q_bsp *map, const q_box *face_bounds, q_error *error)
{
    lightmap *atlas = mem_new(lightmap, 1);
    *atlas = (lightmap){.device = device,
                        .map = map,
                        .face_bounds = face_bounds,
                        .tiles = mem_new(tile, map->face_count)};
    if (lay_out(atlas, error) && create_pages(atlas, error))
        return atlas;
    lightmap_destroy(atlas);
    return NULL;
}

void lightmap_destroy(lightmap *atlas)
{
    if (!atlas)
        return;
    ARRAY_EACH (sheet, &atlas->pages)
        gpu_texture_destroy(atlas->device, sheet->texture);
    array_free(&atlas->pages);
    array_free(&atlas->scratch);
    free(atlas->tiles);
    free(atlas);
}

int lightmap_page_of(const lightmap *atlas, uint32_t face)
{
    return atlas->tiles[face].page;
}

uint32_t lightmap_page_count(const lightmap *atlas)
{
    return (uint32_t)atlas->pages.count;
}

const gpu_texture *lightmap_page(const lightmap *atlas, int page)
{
    return atlas->pages.items[page].texture;
}

q_uv lightmap_uv(const lightmap *atlas, uint32_t face, q_vec3 point)
{
    const tile *place = &atlas->tiles[face];
    const page *sheet = &atlas->pages.items[place->page];
    const q_projection *axes = atlas->map->faces[face].luxels;
    return (q_uv){(v3_dot(axes[0].axis, point) + axes[0].offset + 0.5f + place->x) / sheet->width,
                  (v3_dot(axes[1].axis, point) + axes[1].offset + 0.5f + place->y) / sheet->height};
}

static void fill(lightmap *atlas, const light_styles *styles)
{
    for (int32_t n = 0; n < (int32_t)atlas->pages.count; n++) {
        const page *sheet = &atlas->pages.items[n];
        q_rgba *texels = mem_new(q_rgba, (size_t)sheet->width * sheet->height);
        for (uint32_t i = 0; i < atlas->map->face_count; i++) {
            tile *place = &atlas->tiles[i];
            if (place->page != n)
                continue;
            luxels_build(atlas->map, &atlas->map->faces[i], styles, NULL, 0,
                         texels + (size_t)place->y * sheet->width + place->x, sheet->width);
            place->built_at = styles->now;
        }
        const gpu_upload whole = {.rect = {0, 0, sheet->width, sheet->height}, .texels = texels};
        gpu_texture_upload(atlas->device, sheet->texture, &whole);
        free(texels);
    }
    atlas->filled = true;
}

static bool is_stale(tile *place, const light_styles *styles)
{
    if (place->built_at == styles->now)
        return false;
    uint32_t changed_at = 1;
    for (int slot = 0; slot < Q_FACE_STYLES; slot++)
        changed_at = MAX(changed_at, styles->changed_at[place->styles[slot]]);
    if (changed_at > place->built_at && place->page != NO_PAGE)
        return true;
    place->built_at = styles->now;
    return false;
}

static void rebuild(lightmap *atlas, const light_styles *styles, uint32_t index,
                    const light_patch *patches, size_t patch_count)
{
    tile *place = &atlas->tiles[index];
    const q_bsp_face *face = &atlas->map->faces[index];
    array_reserve(&atlas->scratch, (size_t)face->light_width * face->light_height);
    luxels_build(atlas->map, face, styles, patches, patch_count, atlas->scratch.items,
                 face->light_width);
    const gpu_upload upload = {.rect = {place->x, place->y, face->light_width, face->light_height},
                               .texels = atlas->scratch.items};
    gpu_texture_upload(atlas->device, atlas->pages.items[place->page].texture, &upload);
    place->built_at = patch_count ? 0 : styles->now;
}

/* The lights of a list, four at a time. Spare lanes have no radius. */
typedef struct light_spheres {
    struct {
        vec3_lanes centers;
        lanes radii_squared;
    } fours[LIGHTMAP_MAX_LIGHTS / LANES];
    const q_light *lights[LIGHTMAP_MAX_LIGHTS];
    size_t count;
} light_spheres;

static void add_sphere(light_spheres *spheres, const q_light *light)
{
    const size_t four = spheres->count / LANES, lane = spheres->count % LANES;
    if (!lane)
        memset(&spheres->fours[four], 0, sizeof spheres->fours[four]);
    lanes_set(&spheres->fours[four].centers, lane, light->origin);
    spheres->fours[four].radii_squared[lane] = light->radius * light->radius;
    spheres->lights[spheres->count++] = light;
}

static lanes gap_squared(lanes center, float low, float high)
{
    const lanes gap =
        lanes_where(center < low, low - center) + lanes_where(center > high, center - high);
    return gap * gap;
}

/* Gives how many it put in `found`, which has room for all. */
static size_t find_touching(const light_spheres *spheres, q_box box, const q_light **found)
{
    size_t count = 0;
    for (size_t four = 0; four * LANES < spheres->count; four++) {
        const vec3_lanes *at = &spheres->fours[four].centers;
        const int_lanes touching = gap_squared(at->x, box.min.x, box.max.x) +
                                       gap_squared(at->y, box.min.y, box.max.y) +
                                       gap_squared(at->z, box.min.z, box.max.z) <
                                   spheres->fours[four].radii_squared;
        for (size_t lane = 0; !lanes_all(~touching) && lane < LANES; lane++)
            if (touching[lane])
                found[count++] = spheres->lights[four * LANES + lane];
    }
    return count;
}

/* Faces that follow each other in a list lie near each other, so they share a short list of lights.
 */
static void refresh_run(lightmap *atlas, const light_styles *styles, const light_spheres *all,
                        const uint32_t *faces, size_t face_count)
{
    q_box bounds = box_empty();
    for (size_t i = 0; all->count && i < face_count; i++)
        bounds = box_union(bounds, atlas->face_bounds[faces[i]]);
    const q_light *lights[LIGHTMAP_MAX_LIGHTS];
    light_spheres near;
    near.count = 0;
    for (size_t i = 0, count = find_touching(all, bounds, lights); i < count; i++)
        add_sphere(&near, lights[i]);

    for (const uint32_t *face = faces; face < faces + face_count; face++) {
        tile *place = &atlas->tiles[*face];
        const size_t light_count = near.count && place->page != NO_PAGE
                                       ? find_touching(&near, atlas->face_bounds[*face], lights)
                                       : 0;
        light_patch patches[LIGHTMAP_MAX_LIGHTS];
        size_t patch_count = 0;
        for (size_t i = 0; i < light_count; i++)
            patch_count +=
                luxels_find_patch(&atlas->map->faces[*face], lights[i], &patches[patch_count]);
        if (patch_count || is_stale(place, styles))
            rebuild(atlas, styles, *face, patches, patch_count);
    }
}

void lightmap_refresh(lightmap *atlas, const light_styles *styles, const light_list *lights,
                      const uint32_t *faces, size_t face_count)
{
    if (!atlas->filled)
        fill(atlas, styles);
    light_spheres all;
    all.count = 0;
    for (uint32_t i = 0; i < lights->count; i++)
        add_sphere(&all, &lights->lights[i]);
    for (size_t i = 0; i < face_count; i += FACES_IN_A_RUN)
        refresh_run(atlas, styles, &all, faces + i, MIN(face_count - i, FACES_IN_A_RUN));
}
