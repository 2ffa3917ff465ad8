#include "client/models.h"

#include <string.h>

static bool list_holds(const char *list, const char *name)
{
    const size_t length = strlen(name);
    while (*list) {
        const size_t span = strcspn(list, ",");
        if (span == length && strncmp(list, name, length) == 0)
            return true;
        list += span + (list[span] == ',');
    }
    return false;
}

static q_entity_flags flags_of(const model_asset *asset, const char *nolerp_list)
{
    static const char glowing[] = "progs/flame.mdl,progs/flame2.mdl,progs/boss.mdl";
    if (!asset->mdl)
        return 0;
    return (list_holds(nolerp_list, asset->name) ? Q_ENTITY_NO_BLEND : 0) |
           (list_holds(glowing, asset->name) ? Q_ENTITY_FULLBRIGHT : 0);
}

static trail_kind trail_of(q_mdl_flags flags)
{
    static const struct {
        q_mdl_flags flag;
        trail_kind trail;
    } by_precedence[] = {
        {Q_MDL_GIB, TRAIL_BLOOD},           {Q_MDL_ZOMBIE_GIB, TRAIL_THIN_BLOOD},
        {Q_MDL_TRACER, TRAIL_GREEN_TRACER}, {Q_MDL_TRACER2, TRAIL_ORANGE_TRACER},
        {Q_MDL_ROCKET, TRAIL_ROCKET},       {Q_MDL_GRENADE, TRAIL_GRENADE},
        {Q_MDL_TRACER3, TRAIL_PURPLE},
    };
    for (size_t i = 0; i < COUNT_OF(by_precedence); i++)
        if (flags & by_precedence[i].flag)
            return by_precedence[i].trail;
    return TRAIL_NONE;
}

const client_model *models_load(model_set *set, const char *name, const model_asset *map,
                                const char *nolerp_list, q_error *error)
{
    const model_asset *asset = assets_load_model(set->store, name, map, error);
    if (!asset)
        return NULL;
    assets_show_model(set->store, asset);

    const q_mdl_flags flags = asset->mdl ? asset->mdl->flags : 0;
    client_model *model = mem_new(client_model, 1);
    *model = (client_model){
        .asset = asset,
        .flags = flags_of(asset, nolerp_list),
        .trail = trail_of(flags),
        .is_mdl = asset->mdl != NULL,
        .rotates = flags & Q_MDL_ROTATE,
        /* QuakeSpasm keeps all MDL groups in step, whatever the file says. */
        .random_phase = asset->sprite && asset->sprite->random_phase,
    };
    array_push(&set->loaded, model);
    return model;
}

void models_retire(model_set *set)
{
    set->retired = set->loaded.count;
}

void models_sweep(model_set *set)
{
    if (set->retired == 0)
        return;
    client_model **models = set->loaded.items;
    for (size_t i = set->retired; i-- > 0;) {
        assets_release_model(set->store, models[i]->asset);
        free(models[i]);
    }
    set->loaded.count -= set->retired;
    memmove(models, models + set->retired, set->loaded.count * sizeof *models);
    set->retired = 0;
}

void models_free(model_set *set)
{
    models_retire(set);
    models_sweep(set);
    array_free(&set->loaded);
}

void models_apply_nolerp_list(model_set *set, const char *nolerp_list)
{
    ARRAY_EACH (model, &set->loaded)
        (*model)->flags = flags_of((*model)->asset, nolerp_list);
}
