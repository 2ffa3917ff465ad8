#include "formats/sprite.h"

#include "formats/fields.h"

enum { PICTURE_HEADER_SIZE = 16, DIRECTIONS = 8, MAX_PICTURES = 65536 };

typedef struct sprite_loader {
    arena *pool;
    reader in;
    ARRAY(q_sprite_picture) pictures;
    q_error *error;
} sprite_loader;

static bool read_picture(sprite_loader *loader)
{
    q_sprite_picture picture = {0};
    picture.left = (float)read_i32(&loader->in);
    picture.top = (float)read_i32(&loader->in);
    if (!field_read_picture(&loader->in, loader->pool, &picture.image, loader->error))
        return false;
    array_push(&loader->pictures, picture);
    return true;
}

static bool read_frame(sprite_loader *loader, q_sprite_frame *frame)
{
    reader *in = &loader->in;
    q_group *group = &frame->pictures;
    *group = (q_group){.first = (uint32_t)loader->pictures.count, .count = 1};
    const uint32_t type = read_u32(in);
    frame->directional = type == GROUP_DIRECTIONAL;
    if (type != GROUP_SINGLE && !field_read_count(in, PICTURE_HEADER_SIZE, &group->count))
        return error_set(loader->error, "its group is empty or cut short");
    if (frame->directional && group->count != DIRECTIONS)
        return error_set(loader->error, "%u directions instead of %d", group->count, DIRECTIONS);
    if (!field_range_fits(group->first, group->count, MAX_PICTURES))
        return error_set(loader->error, "more than %d pictures", MAX_PICTURES);

    if (type != GROUP_SINGLE) {
        float *ends = arena_new(loader->pool, float, group->count);
        for (uint32_t i = 0; i < group->count; i++)
            ends[i] = field_read_time(in, i ? ends[i - 1] : 0);
        group->ends = group->count > 1 ? ends : NULL;
    }
    for (uint32_t i = 0; i < group->count; i++)
        if (!read_picture(loader))
            return false;
    return true;
}

/* From the origin to the farthest corner. */
static float picture_reach(const q_sprite_picture *picture)
{
    const float right = picture->left + (float)picture->image.width;
    const float bottom = picture->top - (float)picture->image.height;
    return hypotf(MAX(-picture->left, right), MAX(picture->top, -bottom));
}

static bool load_sprite(sprite_loader *loader, q_sprite *sprite)
{
    reader *in = &loader->in;
    if (!field_read_magic(in, SPRITE_MAGIC) || read_u32(in) != SPRITE_VERSION)
        return error_set(loader->error, "not an SPR file of version %d", SPRITE_VERSION);
    const uint32_t orientation = read_u32(in);
    if (orientation > Q_SPRITE_PARALLEL_ORIENTED)
        return error_set(loader->error, "there is no orientation %u", orientation);
    sprite->orientation = orientation;
    read_bytes(in, sizeof(float) + 2 * sizeof(uint32_t)); /* radius, greatest width and height */
    if (!field_read_count(in, PICTURE_HEADER_SIZE, &sprite->frame_count))
        return error_set(loader->error, "it has no frames, or is cut short");
    read_f32(in); /* beam length */
    sprite->random_phase = read_u32(in) != 0;

    q_sprite_frame *frames = arena_new(loader->pool, q_sprite_frame, sprite->frame_count);
    for (uint32_t i = 0; i < sprite->frame_count; i++)
        if (!read_frame(loader, &frames[i]))
            return error_prefix(loader->error, "frame %u", i);
    sprite->frames = frames;
    sprite->picture_count = (uint32_t)loader->pictures.count;
    sprite->pictures = arena_copy(loader->pool, loader->pictures.items,
                                  loader->pictures.count * sizeof *sprite->pictures);
    float reach = 0;
    ARRAY_EACH (picture, &loader->pictures)
        reach = fmaxf(reach, picture_reach(picture));
    sprite->bounds = box_around(v3(0, 0, 0), reach);
    return true;
}

const q_sprite *sprite_load(arena *pool, const char *name, q_bytes file, q_error *error)
{
    q_sprite *sprite = arena_new(pool, q_sprite, 1);
    sprite->name = arena_string(pool, name, strlen(name));
    sprite_loader loader = {.pool = pool, .in = reader_of(file), .error = error};
    const bool loaded = load_sprite(&loader, sprite);
    array_free(&loader.pictures);
    if (!loaded)
        error_format_prefix(error, "%s", name);
    return loaded ? sprite : NULL;
}
