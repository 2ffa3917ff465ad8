#include "formats/write.h"

#include <strings.h>

#include "formats/fields.h"
#include "formats/normals.h"

enum { ARCHIVE_HEADER_SIZE = 12, PAK_PATH_SIZE = 56, GRID_STEPS = UINT8_MAX };

static void write_padded(writer *out, const char *text, size_t size)
{
    const size_t length = strnlen(text, size - 1);
    memcpy(memset(array_extend(out, size), 0, size), text, length);
}

static void write_pixels(writer *out, const q_image *image)
{
    write_bytes(out, image->pixels, (size_t)image->width * image->height);
}

void write_lmp(writer *out, const q_image *image)
{
    write_u32(out, image->width);
    write_u32(out, image->height);
    write_pixels(out, image);
}

void write_palette(writer *out, const q_palette *palette)
{
    for (size_t i = 0; i < COUNT_OF(palette->colors); i++) {
        const q_rgba color = palette->colors[i];
        write_bytes(out, (uint8_t[]){color.r, color.g, color.b}, 3);
    }
}

/* ---- Groups ---- */

static group_source group_at(const group_source *groups, uint32_t index)
{
    return groups ? groups[index] : (group_source){.count = 1};
}

/* `bounds` is what the format has between a group's count and its times. */
static void write_group_header(writer *out, group_source group, q_bytes bounds)
{
    write_u32(out, group.count == 1 ? GROUP_SINGLE : GROUP_TIMED);
    if (group.count == 1)
        return;
    write_u32(out, group.count);
    write_bytes(out, bounds.data, bounds.size);
    for (uint32_t i = 0; i < group.count; i++)
        write_f32(out, (float)(i + 1) * group.interval);
}

/* ---- Models ---- */

static uint8_t nearest_normal(q_vec3 direction)
{
    uint8_t best = 0;
    for (int i = 1; i < MDL_NORMAL_COUNT; i++)
        if (v3_dot(mdl_normals[i], direction) > v3_dot(mdl_normals[best], direction))
            best = (uint8_t)i;
    return best;
}

/* Weighted by area. */
static q_vec3 normal_at(const mdl_source *model, const q_vec3 *pose, q_vec3 position)
{
    q_vec3 sum = {0};
    for (const uint32_t *at = model->indices; at < model->indices + model->index_count; at += 3) {
        const q_vec3 a = pose[at[0]], b = pose[at[1]], c = pose[at[2]];
        if (v3_equal(a, position) || v3_equal(b, position) || v3_equal(c, position))
            sum = v3_add(sum, v3_cross(v3_sub(c, a), v3_sub(b, a)));
    }
    return sum;
}

static void write_pose(writer *out, const mdl_source *model, const q_vec3 *pose, q_box bounds)
{
    const q_vec3 size = v3_sub(bounds.max, bounds.min);
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        const q_vec3 along = v3_sub(pose[i], bounds.min);
        for (int axis = 0; axis < 3; axis++) {
            const float fraction = size.v[axis] > 0 ? along.v[axis] / size.v[axis] : 0;
            write_u8(out, (uint32_t)lrintf(fraction * GRID_STEPS));
        }
        write_u8(out, nearest_normal(normal_at(model, pose, pose[i])));
    }
}

static void write_frames(writer *out, const mdl_source *model, uint32_t count, q_box bounds)
{
    static const uint8_t whole_grid[] = {0, 0, 0, 0, GRID_STEPS, GRID_STEPS, GRID_STEPS, 0};
    const q_vec3 *pose = model->positions;
    for (uint32_t i = 0; i < count; i++) {
        const group_source frame = group_at(model->frames, i);
        write_group_header(out, frame, (q_bytes){whole_grid, sizeof whole_grid});
        for (uint32_t j = 0; j < frame.count; j++, pose += model->vertex_count) {
            write_bytes(out, whole_grid, sizeof whole_grid);
            write_padded(out, "pose", NAME_SIZE);
            write_pose(out, model, pose, bounds);
        }
    }
}

static void write_skins(writer *out, const mdl_source *model, uint32_t count)
{
    const q_image *image = model->images;
    for (uint32_t i = 0; i < count; i++) {
        const group_source skin = group_at(model->skins, i);
        write_group_header(out, skin, (q_bytes){0});
        for (uint32_t j = 0; j < skin.count; j++)
            write_pixels(out, image++);
    }
}

static void write_texel(writer *out, float coordinate, uint32_t size)
{
    write_u32(out, (uint32_t)CLAMP(coordinate * (float)size, 0, (float)size - 1));
}

static void write_mesh(writer *out, const mdl_source *model)
{
    for (uint32_t i = 0; i < model->vertex_count; i++) {
        write_u32(out, false); /* on the seam */
        write_texel(out, model->uvs[i].u, model->images->width);
        write_texel(out, model->uvs[i].v, model->images->height);
    }
    for (uint32_t i = 0; i < model->index_count; i++) {
        if (i % 3 == 0)
            write_u32(out, true); /* on the front of the seam */
        write_u32(out, model->indices[i]);
    }
}

void write_mdl(writer *out, const mdl_source *model)
{
    const uint32_t skin_count = model->skins ? model->skin_count : model->image_count;
    const uint32_t frame_count = model->frames ? model->frame_count : model->pose_count;
    q_box bounds = box_empty();
    float radius = 0;
    for (size_t i = 0; i < (size_t)model->pose_count * model->vertex_count; i++) {
        bounds = box_add(bounds, model->positions[i]);
        radius = fmaxf(radius, v3_length(model->positions[i]));
    }

    write_bytes(out, MDL_MAGIC, MAGIC_SIZE);
    write_u32(out, MDL_VERSION);
    write_vec3(out, v3_scale(v3_sub(bounds.max, bounds.min), 1.0f / GRID_STEPS));
    write_vec3(out, bounds.min);
    write_f32(out, radius);
    write_vec3(out, v3(0, 0, 0)); /* eye position */
    write_u32(out, skin_count);
    write_u32(out, model->images->width);
    write_u32(out, model->images->height);
    write_u32(out, model->vertex_count);
    write_u32(out, model->index_count / 3);
    write_u32(out, frame_count);
    write_u32(out, model->random_phase);
    write_u32(out, model->flags);
    write_f32(out, 1); /* mean triangle size */
    write_skins(out, model, skin_count);
    write_mesh(out, model);
    write_frames(out, model, frame_count, bounds);
}

/* ---- Sprites ---- */

void write_sprite(writer *out, const sprite_source *sprite)
{
    const uint32_t frame_count = sprite->frames ? sprite->frame_count : sprite->picture_count;
    uint32_t width = 0, height = 0;
    for (uint32_t i = 0; i < sprite->picture_count; i++) {
        width = MAX(width, sprite->pictures[i].image.width);
        height = MAX(height, sprite->pictures[i].image.height);
    }
    write_bytes(out, SPRITE_MAGIC, MAGIC_SIZE);
    write_u32(out, SPRITE_VERSION);
    write_u32(out, sprite->orientation);
    write_f32(out, hypotf((float)width, (float)height) / 2);
    write_u32(out, width);
    write_u32(out, height);
    write_u32(out, frame_count);
    write_f32(out, 0); /* beam length */
    write_u32(out, sprite->random_phase);

    const q_sprite_picture *picture = sprite->pictures;
    for (uint32_t i = 0; i < frame_count; i++) {
        const group_source frame = group_at(sprite->frames, i);
        write_group_header(out, frame, (q_bytes){0});
        for (uint32_t j = 0; j < frame.count; j++, picture++) {
            write_u32(out, (uint32_t)lrintf(picture->left));
            write_u32(out, (uint32_t)lrintf(picture->top));
            write_lmp(out, &picture->image);
        }
    }
}

/* ---- Archives: a header, the data, then a directory ---- */

static void write_archive(writer *out, const char *magic, const uint32_t header[2], writer *data,
                          writer *directory)
{
    write_bytes(out, magic, MAGIC_SIZE);
    write_u32(out, header[0]);
    write_u32(out, header[1]);
    write_bytes(out, data->items, data->count);
    write_bytes(out, directory->items, directory->count);
    array_free(data);
    array_free(directory);
}

static void write_font(writer *out, const q_image *font)
{
    for (size_t i = 0; i < (size_t)font->width * font->height; i++)
        write_u8(out, font->pixels[i] == Q_PALETTE_CLEAR ? 0 : font->pixels[i]);
}

void write_wad(writer *out, const wad_picture_source *pictures, size_t count)
{
    writer data = {0}, directory = {0};
    for (size_t i = 0; i < count; i++) {
        const bool is_font = strcasecmp(pictures[i].name, WAD_FONT_NAME) == 0;
        const size_t start = data.count;
        (is_font ? write_font : write_lmp)(&data, &pictures[i].image);
        write_u32(&directory, (uint32_t)(ARCHIVE_HEADER_SIZE + start));
        write_u32(&directory, (uint32_t)(data.count - start));
        write_u32(&directory, (uint32_t)(data.count - start)); /* when unpacked */
        write_u32(&directory, is_font ? WAD_LUMP_TEXTURE : WAD_LUMP_PICTURE);
        write_padded(&directory, pictures[i].name, NAME_SIZE);
    }
    const uint32_t header[] = {(uint32_t)count, (uint32_t)(ARCHIVE_HEADER_SIZE + data.count)};
    write_archive(out, WAD_MAGIC, header, &data, &directory);
}

void write_pak(writer *out, const pak_file_source *files, size_t count)
{
    writer data = {0}, directory = {0};
    for (size_t i = 0; i < count; i++) {
        write_padded(&directory, files[i].path, PAK_PATH_SIZE);
        write_u32(&directory, (uint32_t)(ARCHIVE_HEADER_SIZE + data.count));
        write_u32(&directory, (uint32_t)files[i].data.size);
        write_bytes(&data, files[i].data.data, files[i].data.size);
    }
    const uint32_t header[] = {(uint32_t)(ARCHIVE_HEADER_SIZE + data.count),
                               (uint32_t)directory.count};
    write_archive(out, "PACK", header, &data, &directory);
}
