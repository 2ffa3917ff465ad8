#include "formats/fields.h"

#include "formats/picture.h"

static const float DEFAULT_INTERVAL = 0.1f;
static const float MAX_TIME = 3600;

bool field_read_magic(reader *in, const char *magic)
{
    const uint8_t *found = read_bytes(in, MAGIC_SIZE);
    return found && memcmp(found, magic, MAGIC_SIZE) == 0;
}

void field_read_name(reader *in, char name[NAME_SIZE + 1])
{
    const uint8_t *stored = read_bytes(in, NAME_SIZE);
    memset(name, 0, NAME_SIZE + 1);
    for (int i = 0; stored && i < NAME_SIZE && stored[i]; i++)
        name[i] = (char)(stored[i] >= 'A' && stored[i] <= 'Z' ? stored[i] - 'A' + 'a' : stored[i]);
}

bool field_read_count(reader *in, size_t item_size, uint32_t *count)
{
    *count = read_u32(in);
    return *count > 0 && *count <= reader_left(in) / item_size;
}

float field_read_time(reader *in, float previous)
{
    const float time = read_f32(in);
    return isnormal(time) && time > previous && time <= MAX_TIME ? time
                                                                 : previous + DEFAULT_INTERVAL;
}

bool field_check_size(uint32_t width, uint32_t height, q_error *error)
{
    if (width < 1 || height < 1 || width > PICTURE_MAX_SIDE || height > PICTURE_MAX_SIDE)
        return error_set(error, "a picture is %u x %u, but a side must be 1 to %d", width, height,
                         PICTURE_MAX_SIDE);
    return true;
}

bool field_read_picture(reader *in, arena *pool, q_image *image, q_error *error)
{
    const uint32_t width = read_u32(in), height = read_u32(in);
    if (!in->overrun && !field_check_size(width, height, error))
        return false;
    const size_t size = (size_t)width * height;
    const uint8_t *pixels = read_bytes(in, size);
    if (in->overrun)
        return error_set(error, "a picture is cut short");
    *image = (q_image){width, height, Q_PIXELS_INDEXED, arena_copy(pool, pixels, size)};
    return true;
}
