#include "renderer/light/luxels.h"

#include <string.h>

#include "base/lanes.h"
#include "base/maths.h"

enum { LUXEL_TEXELS = 16 };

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

static void add_baked(color_lanes *sum, const uint8_t rgb[3 * LANES], float value)
{
    sum->x += value * __builtin_convertvector((int_lanes){rgb[0], rgb[3], rgb[6], rgb[9]}, lanes);
    sum->y += value * __builtin_convertvector((int_lanes){rgb[1], rgb[4], rgb[7], rgb[10]}, lanes);
    sum->z += value * __builtin_convertvector((int_lanes){rgb[2], rgb[5], rgb[8], rgb[11]}, lanes);
}

/* Quake's lights are octagons: distance is the longer way plus half of the shorter. */
static void add_patch(color_lanes *sum, const light_patch *patch, uint32_t x, uint32_t y)
{
    const lanes across = lanes_abs((lanes){0, 1, 2, 3} + ((float)x - patch->center[0]));
    const float down = fabsf((float)y - patch->center[1]);
    const lanes distance = (3 * (across + down) + lanes_abs(across - down)) * (LUXEL_TEXELS / 4.0f);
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

    for (uint32_t y = 0; y < height; y++, texels += row_length)
        for (uint32_t x = 0; x < width; x += LANES) {
            color_lanes sum = {0};
            for (size_t slot = 0; slot < style_count; slot++) {
                const size_t luxel = face->first_luxel + (slot * height + y) * width + x;
                const uint8_t *rgb = map->luxels + 3 * luxel;
                uint8_t last[3 * LANES] = {0};
                if (luxel + LANES > map->luxel_count)
                    rgb = memcpy(last, rgb, 3 * (map->luxel_count - luxel));
                add_baked(&sum, rgb, styles->values[face->styles[slot]]);
            }
            for (size_t i = 0; i < patch_count; i++)
                add_patch(&sum, &patches[i], x, y);
            store(texels + x, sum, width - x);
        }
}
