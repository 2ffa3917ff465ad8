/* Splitting lit stages into interaction groups, whatever their conditions are. */
#include "renderer/material/script/parser.h"

typedef struct grouping {
    const written_stage *written;
    mtr_stage *placed; /* where the next stage goes */
} grouping;

/* Where the group ends that starts with the lit stage `first`. */
static size_t group_end(const parser *in, size_t first)
{
    const written_stage *written = in->stages.items;
    bool seen[MTR_LIT_KINDS] = {false};
    for (size_t i = first; i < in->stages.count; i++) {
        const mtr_stage_kind kind = written[i].stage.kind;
        if (kind == MTR_AMBIENT)
            continue;
        if (in->draft.separators ? written[i].separators_before != written[first].separators_before
                                 : seen[kind])
            return i;
        seen[kind] = true;
    }
    return in->stages.count;
}

static mtr_stages place_kind(grouping *work, size_t first, size_t end, mtr_stage_kind kind)
{
    const mtr_stage *start = work->placed;
    for (size_t i = first; i < end; i++)
        if (work->written[i].stage.kind == kind)
            *work->placed++ = work->written[i].stage;
    return (mtr_stages){start, (size_t)(work->placed - start)};
}

static mtr_group place_group(grouping *work, size_t first, size_t end, arena *pool)
{
    static const char letter_of[MTR_LIT_KINDS] = {
        [MTR_BUMP] = 'B', [MTR_DIFFUSE] = 'D', [MTR_SPECULAR] = 'S', [MTR_PARALLAX] = 'P'};
    char *letters = arena_new(pool, char, end - first + 1);
    mtr_group group = {.letters = letters};
    for (size_t i = first; i < end; i++)
        if (work->written[i].stage.kind != MTR_AMBIENT)
            *letters++ = letter_of[work->written[i].stage.kind];
    for (int kind = 0; kind < MTR_LIT_KINDS; kind++)
        group.of_kind[kind] = place_kind(work, first, end, (mtr_stage_kind)kind);
    return group;
}

void parser_group_stages(parser *in)
{
    arena *pool = &in->library->pool;
    mtr_material *material = &in->draft.material;
    const size_t count = in->stages.count;
    grouping work = {in->stages.items, arena_new(pool, mtr_stage, count)};

    size_t first_lit = 0;
    while (first_lit < count && work.written[first_lit].stage.kind == MTR_AMBIENT)
        first_lit++;
    for (size_t first = first_lit; first < count; first = group_end(in, first))
        material->group_count++;

    mtr_group *groups = arena_new(pool, mtr_group, material->group_count);
    material->groups = groups;
    for (size_t first = first_lit, end; first < count; first = end) {
        end = group_end(in, first);
        *groups++ = place_group(&work, first, end, pool);
    }
    material->ambient = place_kind(&work, 0, count, MTR_AMBIENT);
}
