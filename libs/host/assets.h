/* Models and pictures, loaded by name once and shared by all who ask for them.
 *
 * Each load is paired with a release, and the last release frees the asset. Pointers stay the same
 * when the renderer changes but handles do not, so read `model` and `picture` anew in each frame,
 * after video_begin_frame. */
#ifndef HOST_ASSETS_H
#define HOST_ASSETS_H

#include "host/files.h"
#include "quench/plugin.h"

typedef struct assets assets;

/* Exactly one of bsp, mdl and sprite is set. */
typedef struct model_asset {
    const char *name;
    const q_bsp *bsp;
    const q_mdl *mdl;
    const q_sprite *sprite;
    uint32_t submodel; /* of the bsp: n for "*n" */
    q_box bounds;
    const q_model *model; /* NULL until it is shown and a renderer has taken it */
} model_asset;

typedef struct picture_asset {
    uint32_t width, height;
    const q_picture *picture; /* NULL until a renderer has taken it */
} picture_asset;

/* Fails if there is no palette. */
assets *assets_create(files *fs, logger *log, q_error *error);
/* Also frees what was not released. */
void assets_destroy(assets *store);
const q_palette *assets_palette(const assets *store);

/* A BSP with its .lit, an MDL or a sprite, told apart by content. "*n" is a submodel of `map`,
 * which may otherwise be NULL. The error names the file. */
const model_asset *assets_load_model(assets *store, const char *name, const model_asset *map,
                                     q_error *error);
/* Makes the next load of this name read the file again. Those who hold the old model keep it. */
void assets_expire_model(assets *store, const char *name);
/* Says that the model will be drawn: hands it to the renderer, and to each later one. If a renderer
 * refuses it, that is logged and `model` stays NULL. */
void assets_show_model(assets *store, const model_asset *asset);
/* Accepts NULL. */
void assets_release_model(assets *store, const model_asset *asset);

/* A name that ends in ".lmp" is a file; any other is an entry of gfx.wad, such as "conchars". */
const picture_asset *assets_load_picture(assets *store, const char *name, q_error *error);
/* Copies the image. */
const picture_asset *assets_make_picture(assets *store, const q_image *image);
/* Accepts NULL. */
void assets_release_picture(assets *store, const picture_asset *asset);

/* Hands a new renderer all that is shown. Both NULL when the renderer is destroyed. */
void assets_set_renderer(assets *store, const q_module *module, q_renderer *renderer);

#endif
