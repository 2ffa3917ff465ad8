/* Which item of a frame group or a skin group shows. */
#ifndef RENDERER_SCENE_GROUPS_H
#define RENDERER_SCENE_GROUPS_H

#include <math.h>

#include "quench/assets.h"

typedef struct group_moment {
    uint32_t item, previous;
    float progress; /* through the item's time, 0 to 1 */
} group_moment;

static inline group_moment group_at(const q_group *group, double time)
{
    if (group->count == 1)
        return (group_moment){group->first, group->first, 1};
    const uint32_t last = group->count - 1;
    const float into = (float)(time - floor(time / group->ends[last]) * group->ends[last]);
    uint32_t at = 0;
    while (at < last && group->ends[at] <= into)
        at++;
    const float start = at ? group->ends[at - 1] : 0;
    return (group_moment){group->first + at, group->first + (at ? at - 1 : last),
                          (into - start) / (group->ends[at] - start)};
}

#endif
