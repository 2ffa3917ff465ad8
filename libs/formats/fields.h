/* Fields that several formats have, and the constants that their readers and writers share. */
#ifndef FORMATS_FIELDS_H
#define FORMATS_FIELDS_H

#include "base/arena.h"
#include "base/bytes.h"
#include "base/maths.h"
#include "quench/assets.h"

#define MDL_MAGIC "IDPO"
#define SPRITE_MAGIC "IDSP"
#define WAD_MAGIC "WAD2"
#define WAD_FONT_NAME "conchars"

/* Far beyond any real coordinate, yet small enough that products of a few stay finite. */
#define FIELD_MAX_NUMBER 1e9f

enum { MAGIC_SIZE = 4, NAME_SIZE = 16, MDL_VERSION = 6, SPRITE_VERSION = 1 };

/* What starts a frame or a skin. */
typedef enum group_type { GROUP_SINGLE, GROUP_TIMED, GROUP_DIRECTIONAL } group_type;

static inline bool field_is_sane(float value)
{
    return fabsf(value) <= FIELD_MAX_NUMBER;
}

static inline bool field_is_sane_vector(q_vec3 value)
{
    return field_is_sane(value.x) && field_is_sane(value.y) && field_is_sane(value.z);
}

/* Whether items [first, first + count) lie within `total`. */
static inline bool field_range_fits(size_t first, size_t count, size_t total)
{
    return first <= total && count <= total - first;
}

bool field_read_magic(reader *in, const char *magic);
/* Takes NAME_SIZE bytes, and gives them terminated and in lower case. */
void field_read_name(reader *in, char name[NAME_SIZE + 1]);
/* Takes the count of a list whose items have at least `item_size` bytes each. False if it is 0, or
 * if that many cannot follow. */
bool field_read_count(reader *in, size_t item_size, uint32_t *count);
/* Takes a time in seconds. One that is not usably later than `previous` gives a tenth after it. */
float field_read_time(reader *in, float previous);
bool field_check_size(uint32_t width, uint32_t height, q_error *error);
/* Takes a width, a height and indices, and copies them. */
bool field_read_picture(reader *in, arena *pool, q_image *image, q_error *error);

#endif
