#include "formats/picture.h"

#include <png.h>

#include "formats/fields.h"

bool palette_load(const char *name, q_bytes file, q_palette *palette, q_error *error)
{
    const size_t size = COUNT_OF(palette->colors) * 3;
    if (file.size < size)
        return error_set(error, "%s: %zu bytes, but a palette has %zu", name, file.size, size);
    for (size_t i = 0; i < COUNT_OF(palette->colors); i++) {
        const uint8_t *rgb = file.data + i * 3;
        palette->colors[i] = (q_rgba){rgb[0], rgb[1], rgb[2], UINT8_MAX};
    }
    return true;
}

bool picture_load(arena *pool, const char *name, q_bytes file, q_image *image, q_error *error)
{
    reader in = reader_of(file);
    return field_read_picture(&in, pool, image, error) || error_prefix(error, "%s", name);
}

bool picture_write_png(writer *out, const q_image *image, q_error *error)
{
    if (image->format != Q_PIXELS_RGBA)
        return error_set(error, "cannot write an indexed image as PNG");
    const size_t pixel_count = (size_t)image->width * image->height;
    uint8_t *rgb = mem_alloc(pixel_count, 3);
    for (size_t i = 0; i < pixel_count; i++)
        memcpy(rgb + i * 3, image->pixels + i * sizeof(q_rgba), 3);

    png_image png = {.version = PNG_IMAGE_VERSION,
                     .width = image->width,
                     .height = image->height,
                     .format = PNG_FORMAT_RGB,
                     .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    array_reserve(out, out->count + size);
    const bool written =
        png_image_write_to_memory(&png, out->items + out->count, &size, false, rgb, 0, NULL);
    free(rgb);
    if (!written)
        return error_set(error, "cannot write PNG: %s", png.message);
    out->count += size;
    return true;
}
