#include "renderer/scene/quads.h"

enum { QUADS_IN_A_DRAW = 4096, CORNERS = 4, INDICES = 6 };

gpu_buffer *quads_create_indices(gpu *device, q_error *error)
{
    static const uint32_t pattern[INDICES] = {0, 1, 2, 0, 2, 3};
    const size_t count = QUADS_IN_A_DRAW * INDICES;
    uint32_t *indices = mem_new(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        indices[i] = i / INDICES * CORNERS + pattern[i % INDICES];
    gpu_buffer *buffer = gpu_buffer_create(
        device, GPU_INDICES, (q_bytes){(const uint8_t *)indices, count * sizeof *indices}, error);
    free(indices);
    return buffer;
}

quad_writer quads_begin(draw_list *draws, batch shading, size_t count)
{
    return (quad_writer){.draws = draws, .shading = shading, .expected = count};
}

void quads_make_room(quad_writer *out)
{
    quads_finish(out);
    const size_t count = MIN(out->expected, QUADS_IN_A_DRAW);
    out->expected -= count;
    out->first = out->next = gpu_ring(out->draws->device, GPU_VERTICES,
                                      count * CORNERS * sizeof(mesh_vertex), &out->slice);
    out->end = out->first + count * CORNERS;
}

void quads_finish(quad_writer *out)
{
    if (out->next == out->first)
        return;
    const geometry shape = {.vertex_slice = out->slice,
                            .index_slice = {out->draws->quad_indices},
                            .index_count = (uint32_t)(out->next - out->first) / CORNERS * INDICES};
    draws_add(out->draws, &out->shading, &shape);
}
