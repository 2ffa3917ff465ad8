#include "renderer/material/texels.h"

#include <string.h>

#include "base/maths.h"
#include "base/memory.h"

texels texels_from_image(const q_image *image, uint32_t left, uint32_t width,
                         const q_palette *colors)
{
    texels made = {width, image->height,
                   mem_resize(NULL, (size_t)width * image->height, sizeof(q_rgba))};
    for (size_t y = 0; y < made.height; y++) {
        q_rgba *row = made.pixels + y * width;
        const size_t first = y * image->width + left;
        if (image->format == Q_PIXELS_RGBA) {
            memcpy(row, image->pixels + first * sizeof *row, width * sizeof *row);
            continue;
        }
        const uint8_t *indices = image->pixels + first;
        for (size_t x = 0; x < width; x++)
            row[x] = colors->colors[indices[x]];
    }
    return made;
}

static q_rgba average_around(const texels *image, uint32_t x, uint32_t y)
{
    const uint32_t columns[] = {(x ? x : image->width) - 1, x, x + 1 < image->width ? x + 1 : 0};
    const uint32_t rows[] = {(y ? y : image->height) - 1, y, y + 1 < image->height ? y + 1 : 0};
    uint32_t r = 0, g = 0, b = 0, count = 0;
    for (size_t row = 0; row < COUNT_OF(rows); row++)
        for (size_t column = 0; column < COUNT_OF(columns); column++) {
            const q_rgba near = image->pixels[(size_t)rows[row] * image->width + columns[column]];
            if (near.a)
                r += near.r, g += near.g, b += near.b, count++;
        }
    return count ? (q_rgba){r / count, g / count, b / count, 0} : (q_rgba){0};
}

void texels_bleed(texels *image)
{
    q_rgba *pixel = image->pixels;
    for (uint32_t y = 0; y < image->height; y++)
        for (uint32_t x = 0; x < image->width; x++, pixel++)
            if (!pixel->a)
                *pixel = average_around(image, x, y);
}

/* Two channels at a time, each with room to carry. */
static q_rgba average_of_four(const q_rgba corners[4])
{
    const uint32_t mask = 0x00ff00ff, half = 0x00020002;
    uint32_t words[4], even = half, odd = half;
    memcpy(words, corners, sizeof words);
    for (int i = 0; i < 4; i++) {
        even += words[i] & mask;
        odd += words[i] >> 8 & mask;
    }
    const uint32_t word = (even >> 2 & mask) | (odd >> 2 & mask) << 8;
    q_rgba average;
    memcpy(&average, &word, sizeof average);
    return average;
}

void texels_halve(texels *image)
{
    const uint32_t width = MAX(image->width / 2, 1), height = MAX(image->height / 2, 1);
    const size_t right = image->width > 1, down = image->height > 1 ? image->width : 0;
    q_rgba *out = image->pixels;
    for (size_t y = 0; y < height; y++) {
        const q_rgba *in = image->pixels + 2 * y * image->width;
        for (size_t x = 0; x < width; x++, in += 2)
            *out++ = average_of_four((q_rgba[]){in[0], in[right], in[down], in[down + right]});
    }
    image->width = width;
    image->height = height;
}

/* Averages while it can, and then picks the nearest pixel, which keeps Quake's art crisp. */
void texels_resize(texels *image, uint32_t width, uint32_t height)
{
    while (image->width >= 2 * width && image->height >= 2 * height)
        texels_halve(image);
    if (image->width == width && image->height == height)
        return;
    q_rgba *pixels = mem_new(q_rgba, (size_t)width * height), *out = pixels;
    for (size_t y = 0; y < height; y++) {
        const q_rgba *row = image->pixels + (2 * y + 1) * image->height / 2 / height * image->width;
        for (size_t x = 0; x < width; x++)
            *out++ = row[(2 * x + 1) * image->width / 2 / width];
    }
    free(image->pixels);
    *image = (texels){width, height, pixels};
}
