/* The lives of entities. */
#include "nq/server/peer.h"

/* A number rests before it is used again, or clients would slide the old entity into the new.
 * Nobody has seen those that went while the map was starting. */
#define REST_SECONDS 0.5
#define UNSEEN_UNTIL 2.0

static entity *find_rested(level *lv)
{
    while (lv->first_free < lv->vm->entity_count && !lv->entities[lv->first_free].free)
        lv->first_free++;
    for (uint32_t i = lv->first_free; i < lv->vm->entity_count; i++) {
        entity *e = &lv->entities[i];
        if (e->free && (e->freed_at < UNSEEN_UNTIL || lv->time - e->freed_at > REST_SECONDS))
            return e;
    }
    return NULL;
}

entity *entity_create(level *lv)
{
    entity *e = find_rested(lv);
    if (e) {
        entity_clear(lv, e);
        return e;
    }
    qc_entity number;
    if (!qc_add_entity(lv->vm, &number)) {
        qc_fault(lv->vm, "more than %d entities", NQ_MAX_ENTITIES);
        return NULL;
    }
    e = &lv->entities[number];
    e->v = (game_fields *)qc_fields(lv->vm, number);
    e->number = number;
    e->baseline = NQ_NO_BASELINE;
    return e;
}

void entity_clear(level *lv, entity *e)
{
    grid_remove(&e->place);
    memset(e->v, 0, lv->program->field_words * sizeof(qc_word));
    *e = (entity){.v = e->v, .number = e->number, .baseline = e->baseline};
}

void entity_remove(level *lv, entity *e)
{
    game_fields *v = e->v;
    if (e->number <= lv->players->count)
        return;
    grid_remove(&e->place);
    v->model = 0;
    v->modelindex = v->colormap = v->skin = v->frame = v->takedamage = 0;
    v->origin = v->angles = v3(0, 0, 0);
    v->nextthink = -1;
    v->solid = SOLID_NOT;
    e->free = true;
    e->freed_at = lv->time;
    lv->first_free = MIN(lv->first_free, e->number);
}

const model_asset *entity_model(const level *lv, const entity *e)
{
    const uint32_t index = (uint32_t)qc_integer(e->v->modelindex);
    return index < lv->models.count ? lv->models.items[index] : NULL;
}

void entity_call(level *lv, qc_function function, const entity *self, const entity *other)
{
    lv->globals->time = (float)lv->time;
    lv->globals->self = self->number;
    lv->globals->other = other->number;
    qc_call(lv->vm, function);
}

void entity_interrupt(level *lv, qc_function function, const entity *self, const entity *other)
{
    const qc_entity old_self = lv->globals->self, old_other = lv->globals->other;
    entity_call(lv, function, self, other);
    lv->globals->self = old_self;
    lv->globals->other = old_other;
}
