#include "formats/skin.h"

#include "base/maths.h"
#include "base/memory.h"

enum {
    BLACK = 0,
    WORN_SHARE = 4, /* paint is on more than one triangle in this many */
    SAMPLED_TRIANGLES = 1024,
};

typedef enum texel_state { PAINTED, BACKGROUND, QUEUED } texel_state;

typedef struct flood {
    uint8_t *pixels;
    uint8_t *states;
    uint32_t *queue;
    uint32_t width, size, queued;
} flood;

static bool is_worn(const q_mdl *model, const uint8_t *pixels, uint32_t width, uint32_t height)
{
    const uint32_t step = 3 * (1 + model->index_count / 3 / SAMPLED_TRIANGLES);
    uint32_t sampled = 0, wearing = 0;
    for (uint32_t i = 0; i < model->index_count; i += step, sampled++) {
        q_uv middle = {0};
        for (uint32_t corner = i; corner < i + 3; corner++) {
            middle.u += model->uvs[model->indices[corner]].u / 3;
            middle.v += model->uvs[model->indices[corner]].v / 3;
        }
        const uint32_t x = (uint32_t)CLAMP(middle.u * (float)width, 0, (float)width - 1);
        const uint32_t y = (uint32_t)CLAMP(middle.v * (float)height, 0, (float)height - 1);
        wearing += pixels[y * width + x] == pixels[0];
    }
    return wearing > sampled / WORN_SHARE;
}

/* Beyond an edge, a texel is its own neighbour. */
static inline void find_neighbours(const flood *fill, uint32_t at, uint32_t neighbours[4])
{
    const uint32_t x = at % fill->width;
    neighbours[0] = x > 0 ? at - 1 : at;
    neighbours[1] = x + 1 < fill->width ? at + 1 : at;
    neighbours[2] = at >= fill->width ? at - fill->width : at;
    neighbours[3] = at + fill->width < fill->size ? at + fill->width : at;
}

static void enqueue(flood *fill, uint32_t at, texel_state state)
{
    fill->states[at] = state;
    fill->queue[fill->queued++] = at;
}

/* Marks the background, and leaves queued those of its texels that took a neighbour's paint. */
static void find_background(flood *fill)
{
    const uint8_t colour = fill->pixels[0];
    uint32_t shore_count = 0;
    enqueue(fill, 0, BACKGROUND);
    for (uint32_t next = 0; next < fill->queued; next++) {
        const uint32_t at = fill->queue[next];
        uint32_t neighbours[4];
        find_neighbours(fill, at, neighbours);
        for (int i = 0; i < 4; i++) {
            const uint8_t found = fill->pixels[neighbours[i]];
            if (fill->states[neighbours[i]] != PAINTED || found == Q_PALETTE_CLEAR)
                continue;
            if (found == colour)
                enqueue(fill, neighbours[i], BACKGROUND);
            else
                fill->pixels[at] = found;
        }
        if (fill->pixels[at] != colour) {
            fill->states[at] = QUEUED;
            fill->queue[shore_count++] = at;
        }
    }
    fill->queued = shore_count;
}

static void spread_paint(flood *fill)
{
    for (uint32_t next = 0; next < fill->queued; next++) {
        const uint32_t at = fill->queue[next];
        uint32_t neighbours[4];
        find_neighbours(fill, at, neighbours);
        for (int i = 0; i < 4; i++) {
            if (fill->states[neighbours[i]] == BACKGROUND) {
                fill->pixels[neighbours[i]] = fill->pixels[at];
                enqueue(fill, neighbours[i], QUEUED);
            }
        }
    }
}

void skin_fill_background(const q_mdl *model, uint8_t *pixels, uint32_t width, uint32_t height)
{
    if (pixels[0] == BLACK || pixels[0] == Q_PALETTE_CLEAR || is_worn(model, pixels, width, height))
        return;
    flood fill = {.pixels = pixels, .width = width, .size = width * height};
    fill.states = mem_new(uint8_t, fill.size);
    fill.queue = mem_new(uint32_t, fill.size);
    find_background(&fill);
    spread_paint(&fill);
    free(fill.states);
    free(fill.queue);
}
