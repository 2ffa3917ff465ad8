/* The models of a level, with what their flags and names ask of the client. */
#ifndef CLIENT_MODELS_H
#define CLIENT_MODELS_H

#include "client/particles.h"
#include "host/assets.h"

typedef struct client_model {
    const model_asset *asset;
    q_entity_flags flags; /* Q_ENTITY_NO_BLEND and Q_ENTITY_FULLBRIGHT, if the cvars allow them */
    trail_kind trail;
    bool is_mdl, rotates, random_phase;
} client_model;

/* Zero it and set the store. */
typedef struct model_set {
    assets *store;
    ARRAY(client_model *) loaded;
    size_t retired; /* how many at the start of `loaded` belong to the last level */
} model_set;

/* "*n" is a part of `map`. The result lasts until the level is retired. */
const client_model *models_load(model_set *set, const char *name, const model_asset *map,
                                const char *nolerp_list, q_error *error);
/* Ends a level. Its models stay in memory for the next one to share until they are swept. */
void models_retire(model_set *set);
void models_sweep(model_set *set);
void models_free(model_set *set);
/* The list holds names with commas between. */
void models_apply_nolerp_list(model_set *set, const char *nolerp_list);

#endif
