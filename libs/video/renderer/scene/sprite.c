#include "renderer/scene/sprite.h"

#include "renderer/scene/groups.h"
#include "renderer/scene/placement.h"
#include "renderer/scene/quads.h"

bool sprite_model_load(q_model *model, const loader *with, const q_sprite *sprite, q_error *error)
{
    model->sprite = sprite;
    for (uint32_t i = 0; i < sprite->picture_count; i++)
        if (!model_add_material(model, with,
                                material_for_sprite(&sprite->pictures[i].image, with->palette),
                                sprite->name, error))
            return false;
    return true;
}

static uint32_t picture_of(const sight *seen, const q_entity *entity)
{
    const q_sprite *sprite = entity->model->sprite;
    const q_sprite_frame *frame =
        &sprite->frames[entity->frame < sprite->frame_count ? entity->frame : 0];
    if (!frame->directional)
        return group_at(&frame->pictures, seen->frame->time + entity->phase).item;
    /* The first picture shows its front. */
    const q_vec3 facing = basis_from_angles(entity->angles).forward;
    const float turn =
        atan2f(v3_dot(facing, seen->camera.axes.right), v3_dot(facing, seen->camera.axes.forward));
    const float sides = (float)frame->pictures.count;
    return frame->pictures.first +
           (uint32_t)((turn + PI) / (2 * PI) * sides + 0.5f) % frame->pictures.count;
}

static basis upright(q_vec3 forward)
{
    const q_vec3 up = v3(0, 0, 1);
    return (basis){forward, v3_normalize(v3_cross(forward, up)), up};
}

static basis axes_of(const camera *from, const q_entity *entity)
{
    switch (entity->model->sprite->orientation) {
    case Q_SPRITE_PARALLEL_UPRIGHT:
        return upright(from->axes.forward);
    case Q_SPRITE_FACING_UPRIGHT:
        return upright(v3_sub(entity->origin, from->eye));
    case Q_SPRITE_ORIENTED:
        return basis_from_angles(entity->angles);
    case Q_SPRITE_PARALLEL_ORIENTED: {
        const float sine = sinf(radians(entity->angles.v[ROLL])),
                    cosine = cosf(radians(entity->angles.v[ROLL]));
        return (basis){from->axes.forward,
                       v3_step(v3_scale(from->axes.right, cosine), from->axes.up, sine),
                       v3_step(v3_scale(from->axes.up, cosine), from->axes.right, -sine)};
    }
    case Q_SPRITE_PARALLEL:
        break;
    }
    return from->axes;
}

static batch batch_of(const sight *seen, const material *shown, q_color tint)
{
    const bool blended = tint.a < 1;
    return (batch){seen->view, shown, blended || is_tinted(tint) ? QUAD_FEATURES : FEATURE_MESH,
                   blended ? QUEUE_TRANSLUCENT : shown->queue, NULL};
}

static void draw(const sight *seen, const q_entity *entity)
{
    const uint32_t index = picture_of(seen, entity);
    const q_sprite_picture *picture = &entity->model->sprite->pictures[index];
    const basis axes = axes_of(&seen->camera, entity);
    /* Oriented ones are often decals, flush with a wall. */
    const float nearer = 1 - DEPTH_NUDGE, scale = entity->scale * nearer;
    const q_vec3 origin = v3_lerp(seen->camera.eye, entity->origin, nearer);
    quad_writer out = quads_begin(
        seen->draws, batch_of(seen, entity->model->materials.items[index], entity->colormod), 1);
    quads_add(&out, &(quad){
                        .corner = v3_step(v3_step(origin, axes.right, picture->left * scale),
                                          axes.up, picture->top * scale),
                        .across = v3_scale(axes.right, (float)picture->image.width * scale),
                        .down = v3_scale(axes.up, -(float)picture->image.height * scale),
                        .u1 = 1,
                        .v1 = 1,
                        .color = rgba_of(entity->colormod),
                    });
    quads_finish(&out);
}

void sprite_draw_prepare(const sight *seen, const q_model *model)
{
    for (int blended = 0; blended < 2; blended++) {
        const batch shading =
            batch_of(seen, model->materials.items[0], (q_color){1, 1, 1, !blended});
        draws_prepare(seen->draws, &shading);
    }
}

void sprite_draw_add(const sight *seen, const q_entity *entity)
{
    const q_box bounds = entity->model->sprite->bounds;
    const q_box scaled = {v3_scale(bounds.min, entity->scale), v3_scale(bounds.max, entity->scale)};
    if (!sight_sees(seen, entity, box_move(scaled, entity->origin)))
        return;
    if (entity->colormod.a < 1)
        sight_defer(seen, TRANSLUCENT_SPRITE, (size_t)(entity - seen->frame->entities),
                    entity->origin);
    else
        draw(seen, entity);
}

void sprite_draw_translucent(const sight *seen, const order_item *items, size_t count)
{
    for (size_t i = 0; i < count; i++)
        draw(seen, &seen->frame->entities[items[i].index]);
}
