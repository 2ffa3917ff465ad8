#include "nq/server/space.h"

#define ITEM_REACH 15.0f /* sideways, so that items on shelves can be taken */
#define MISSILE_REACH 15.0f
#define MARGIN 1.0f /* moves stop just short of what they hit */

static q_box grown(q_box box, q_vec3 margin)
{
    return (q_box){v3_sub(box.min, margin), v3_add(box.max, margin)};
}

void space_place(level *lv, entity *e)
{
    grid_remove(&e->place);
    if (e->free || e == level_world(lv))
        return;
    const q_vec3 margin =
        entity_has(e, FLAG_ITEM) ? v3(ITEM_REACH, ITEM_REACH, 0) : v3(MARGIN, MARGIN, MARGIN);
    const q_box box = grown(box_move(entity_size(e), e->v->origin), margin);
    e->leafs_known &= v3_equal(box.min, e->place.box.min) && v3_equal(box.max, e->place.box.max);
    e->place.box = box;
    e->v->absmin = box.min;
    e->v->absmax = box.max;
    if (e->v->solid != SOLID_NOT)
        grid_insert(e->v->solid == SOLID_TRIGGER ? &lv->triggers : &lv->solids, &e->place);
}

void space_arrive(level *lv, entity *e)
{
    space_place(lv, e);
    if (!e->place.slot)
        return;
    const size_t first = lv->found.count;
    grid_find(&lv->triggers, e->place.box, &lv->found);
    for (size_t i = first; i < lv->found.count; i++) {
        /* Each touch may move or remove either party. */
        const entity *trigger = (entity *)lv->found.items[i];
        if (trigger != e && trigger->v->touch && trigger->v->solid == SOLID_TRIGGER &&
            box_overlaps(trigger->place.box, e->place.box))
            entity_interrupt(lv, trigger->v->touch, trigger, e);
    }
    lv->found.count = first;
}

static bool can_block(const entity *e, const sweep *path)
{
    const entity *mover = path->mover;
    if (e == mover || e->v->solid == SOLID_NOT || e->v->solid == SOLID_TRIGGER)
        return false;
    if (path->kind == SWEEP_SCENERY && e->v->solid != SOLID_BSP)
        return false;
    if (mover->v->size.x != 0 && e->v->size.x == 0)
        return false;
    return e->v->owner != mover->number && mover->v->owner != e->number;
}

static hull_shape hull_of_entity(const level *lv, const entity *e, q_box mover)
{
    const model_asset *model = e->v->solid == SOLID_BSP ? entity_model(lv, e) : NULL;
    return model && model->bsp ? hull_of_submodel(model->bsp, model->submodel, e->v->origin, mover)
                               : hull_of_box(entity_size(e), e->v->origin, mover);
}

sweep_result space_sweep(level *lv, const sweep *path)
{
    const hull_shape world = hull_of_submodel(lv->map, 0, v3(0, 0, 0), path->size);
    sweep_result best = {.hit = hull_trace(&world, path->from, path->to)};
    if (best.hit.fraction < 1 || best.hit.start_solid)
        best.obstacle = level_world(lv);

    const q_box against_monsters =
        path->kind == SWEEP_MISSILE ? box_around(v3(0, 0, 0), MISSILE_REACH) : path->size;
    const q_box swept =
        box_union(box_move(against_monsters, path->from), box_move(against_monsters, path->to));
    const size_t first = lv->found.count;
    grid_find(&lv->solids, grown(swept, v3(MARGIN, MARGIN, MARGIN)), &lv->found);
    for (size_t i = first; i < lv->found.count && !best.hit.all_solid; i++) {
        entity *e = (entity *)lv->found.items[i];
        if (!can_block(e, path))
            continue;
        const hull_shape hull =
            hull_of_entity(lv, e, entity_has(e, FLAG_MONSTER) ? against_monsters : path->size);
        hull_hit hit = hull_trace(&hull, path->from, path->to);
        if (hit.all_solid || hit.start_solid || hit.fraction < best.hit.fraction) {
            hit.start_solid |= best.hit.start_solid;
            best = (sweep_result){hit, e};
        }
    }
    lv->found.count = first;
    return best;
}

sweep_result space_sweep_entity(level *lv, const entity *e, q_vec3 from, q_vec3 to)
{
    return space_sweep(lv, &(sweep){from, to, entity_size(e), SWEEP_ALL, e});
}

hull_hit space_probe(level *lv, const entity *e, q_vec3 from, q_vec3 to)
{
    return space_sweep(lv, &(sweep){.from = from, .to = to, .kind = SWEEP_SCENERY, .mover = e}).hit;
}

bool space_is_stuck(level *lv, const entity *e)
{
    return space_sweep_entity(lv, e, e->v->origin, e->v->origin).hit.start_solid;
}
