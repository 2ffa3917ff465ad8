#include "renderer/light/luxels.h"

#include <string.h>

#include "base/lanes.h"
#include "base/maths.h"

enum { LUXEL_TEXELS = 16, QUARTER = LUXEL_TEXELS / 4 };

/* Of a q_rgba read as a word. */
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
enum { RED_SHIFT = 0, GREEN_SHIFT = 8, BLUE_SHIFT = 16, ALPHA_SHIFT = 24 };
#else
enum { RED_SHIFT = 24, GREEN_SHIFT = 16, BLUE_SHIFT = 8, ALPHA_SHIFT = 0 };
#endif

/* Four luxels of a row are lit at a time; x, y and z are red, green and blue. */
typedef vec3_lanes color_lanes;

bool luxels_find_patch(const q_bsp_face *face, const q_light *light, light_patch *patch)
{
    const float height = plane_distance(face->plane, light->origin);
    patch->strength = light->radius - fabsf(height);
    patch->reach = patch->strength - light->minimum;
    if (!(patch->reach > 0))
        return false;

    const q_vec3 foot = v3_step(light->origin, face->plane.normal, -height);
    const float last[2] = {face->light_width - 1, face->light_height - 1};
    for (int i = 0; i < 2; i++) {
        patch->center[i] = v3_dot(face->luxels[i].axis, foot) + face->luxels[i].offset;
        if (!(fabsf(patch->center[i] - CLAMP(patch->center[i], 0, last[i])) * LUXEL_TEXELS <
              patch->reach))
            return false;
    }
    patch->color = light->color;
    return true;
}

static int32_t luxel_word(const uint8_t *rgb)
{
    int32_t word;
    memcpy(&word, rgb, sizeof word);
    return word;
}

/* Reads one byte more than the luxels hold. */
static void add_baked(color_lanes *sum, const uint8_t rgb[3 * LANES + 1], float value)
{
    const int_lanes words = {luxel_word(rgb), luxel_word(rgb + 3), luxel_word(rgb + 6),
                             luxel_word(rgb + 9)};
    sum->x += value * __builtin_convertvector(words >> RED_SHIFT & 255, lanes);
    sum->y += value * __builtin_convertvector(words >> GREEN_SHIFT & 255, lanes);
    sum->z += value * __builtin_convertvector(words >> BLUE_SHIFT & 255, lanes);
}

/* A patch along one row of luxels. `across` and `down` are a quarter of the way in texels. */
typedef struct patch_row {
    lanes across, down, strength, reach;
    color_lanes color;
} patch_row;

static lanes spread(float value)
{
    return (lanes){value, value, value, value};
}

/* Gives how many of the patches reach the row. */
static size_t find_patch_rows(const light_patch *patches, size_t patch_count, uint32_t y,
                              patch_row *rows)
{
    size_t count = 0;
    for (const light_patch *patch = patches; patch < patches + patch_count; patch++) {
        const float down = fabsf((float)y - patch->center[1]) * QUARTER;
        rows[count] =
            (patch_row){((lanes){0, 1, 2, 3} - patch->center[0]) * QUARTER,
                        spread(down),
                        spread(patch->strength),
                        spread(patch->reach),
                        {spread(patch->color.x), spread(patch->color.y), spread(patch->color.z)}};
        count += 4 * down < patch->reach;
    }
    return count;
}

/* Quake's lights are octagons: distance is the longer way plus half of the shorter. */
static void add_patch(color_lanes *sum, const patch_row *patch, float x)
{
    const lanes across = lanes_abs(patch->across + x * QUARTER);
    const lanes distance = 3 * (across + patch->down) + lanes_abs(across - patch->down);
    const lanes light = lanes_where(distance < patch->reach, patch->strength - distance);
    sum->x += light * patch->color.x;
    sum->y += light * patch->color.y;
    sum->z += light * patch->color.z;
}

static int_lanes to_bytes(lanes light)
{
    const int_lanes over = light > 255;
    return __builtin_convertvector(lanes_where(~over & (light > 0), light), int_lanes) |
           (over & 255);
}

static void store(q_rgba *texels, color_lanes sum, uint32_t count)
{
    const int_lanes r = to_bytes(sum.x), g = to_bytes(sum.y), b = to_bytes(sum.z);
    const int_lanes words =
        r << RED_SHIFT | g << GREEN_SHIFT | b << BLUE_SHIFT | (int32_t)(255u << ALPHA_SHIFT);
    if (count >= LANES)
        memcpy(texels, &words, sizeof words);
    else
        for (uint32_t i = 0; i < count; i++)
            memcpy(&texels[i], &(int32_t){words[i]}, sizeof *texels);
}

void luxels_build(const q_bsp *map, const q_bsp_face *face, const light_styles *styles,
                  const light_patch *patches, size_t patch_count, q_rgba *texels, size_t row_length)
{
    const uint32_t width = face->light_width, height = face->light_height;
    uint32_t style_count = 0;
    while (face->first_luxel >= 0 && style_count < Q_FACE_STYLES &&
           face->styles[style_count] != Q_STYLE_NONE)
        style_count++;

    for (uint32_t y = 0; y < height; y++, texels += row_length) {
        patch_row rows[LIGHTMAP_MAX_LIGHTS];
        const size_t row_count = find_patch_rows(patches, patch_count, y, rows);
        for (uint32_t x = 0; x < width; x += LANES) {
            color_lanes sum = {0};
            for (size_t slot = 0; slot < style_count; slot++) {
                const size_t luxel = face->first_luxel + (slot * height + y) * width + x;
                const float value = styles->values[face->styles[slot]];
                if (luxel + LANES < map->luxel_count)
                    add_baked(&sum, map->luxels + 3 * luxel, value);
                else
                    add_baked(&sum,
                              memcpy((uint8_t[3 *LANES + 1]){0}, map->luxels + 3 * luxel,
                                     3 * (map->luxel_count - luxel)),
                              value);
            }
            for (size_t i = 0; i < row_count; i++)
                add_patch(&sum, &rows[i], (float)x);
            store(texels + x, sum, width - x);
        }
    }
}
