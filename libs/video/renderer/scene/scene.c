#include "renderer/scene/scene.h"

#include "renderer/scene/brush_draw.h"
#include "renderer/scene/mdl.h"
#include "renderer/scene/overlay.h"
#include "renderer/scene/particles.h"
#include "renderer/scene/sprite.h"
#include "renderer/scene/views.h"

struct scene {
    const loader *loader;
    draw_list *draws;
    ARRAY(q_model *) models;
    ARRAY(q_picture *) pictures;
    uint32_t models_loaded;
    material white, round_particle;
    /* Whether all programs are made that the models need, without fog and with it. */
    bool prepared[2];

    light_styles styles;
    light_list lights;
    floor_cache floors;
    ARRAY(draw_view) views;
    bsp_pass pass;
    uint32_t leaf_hints[LEAF_HINTS];
    brush_drawer brushes;
    mdl_drawer mdls;
    order_list translucent;
};

/* ---- Models and pictures ---- */

static void destroy_model(scene *self, q_model *model)
{
    if (model->kind == MODEL_BRUSH)
        brush_model_release(model->brush);
    if (model->kind == MODEL_MDL)
        mdl_model_release(model->mdl, self->loader->device);
    model_destroy(model, self->loader->device);
}

static void destroy_picture(scene *self, q_picture *picture)
{
    textures_release(self->loader->device, &picture->material);
    free(picture);
}

static void forget_preparation(scene *self)
{
    self->prepared[false] = self->prepared[true] = false;
}

static q_model *keep_model(scene *self, q_model *model, bool loaded, q_error *error)
{
    if (!loaded) {
        error_format_prefix(error, "%s", model->name);
        destroy_model(self, model);
        return NULL;
    }
    model->serial = self->models_loaded++;
    array_push(&self->models, model);
    forget_preparation(self);
    return model;
}

q_model *scene_load_bsp(scene *self, const q_bsp *map, q_error *error)
{
    q_model *model = model_create(MODEL_BRUSH, map->name);
    return keep_model(self, model, brush_model_load(model, self->loader, map, error), error);
}

q_model *scene_load_mdl(scene *self, const q_mdl *mdl, q_error *error)
{
    q_model *model = model_create(MODEL_MDL, mdl->name);
    return keep_model(self, model, mdl_model_load(model, self->loader, mdl, error), error);
}

q_model *scene_load_sprite(scene *self, const q_sprite *sprite, q_error *error)
{
    q_model *model = model_create(MODEL_SPRITE, sprite->name);
    return keep_model(self, model, sprite_model_load(model, self->loader, sprite, error), error);
}

void scene_release_model(scene *self, q_model *model)
{
    array_remove_value(&self->models, model);
    self->floors.count = 0;
    self->pass.tree = NULL;
    destroy_model(self, model);
}

q_picture *scene_load_picture(scene *self, const q_image *image, q_error *error)
{
    q_picture *picture = mem_new(q_picture, 1);
    array_push(&self->pictures, picture);
    if (textures_upload(self->loader, material_for_picture(image, self->loader->palette), "picture",
                        &picture->material, error))
        return picture;
    scene_release_picture(self, picture);
    return NULL;
}

void scene_release_picture(scene *self, q_picture *picture)
{
    array_remove_value(&self->pictures, picture);
    destroy_picture(self, picture);
}

scene *scene_create(const loader *with, draw_list *draws, q_error *error)
{
    scene *self = mem_new(scene, 1);
    self->loader = with;
    self->draws = draws;
    if (textures_upload(with, material_for_white(), "white", &self->white, error) &&
        textures_upload(with, material_for_round_particle(), "particle", &self->round_particle,
                        error))
        return self;
    scene_destroy(self);
    return NULL;
}

void scene_destroy(scene *self)
{
    if (!self)
        return;
    ARRAY_EACH (model, &self->models)
        destroy_model(self, *model);
    ARRAY_EACH (picture, &self->pictures)
        destroy_picture(self, *picture);
    textures_release(self->loader->device, &self->white);
    textures_release(self->loader->device, &self->round_particle);
    array_free(&self->models);
    array_free(&self->pictures);
    array_free(&self->floors);
    array_free(&self->views);
    bsp_pass_free(&self->pass);
    brush_draw_free(&self->brushes);
    mdl_draw_free(&self->mdls);
    order_free(&self->translucent);
    free(self);
}

void scene_configure(scene *self)
{
    ARRAY_EACH (model, &self->models)
        ARRAY_EACH (loaded, &(*model)->materials)
            textures_set_filter(self->loader, *loaded);
    forget_preparation(self);
}

/* ---- Frames ---- */

/* Makes programs on the first frame after a load, so that none is made when a thing appears. */
static void prepare(scene *self, const sight *seen, const draw_view *window)
{
    bool *prepared = &self->prepared[seen->view->uniforms.fog_density > 0];
    if (*prepared)
        return;
    *prepared = true;
    ARRAY_EACH (model, &self->models) {
        if ((*model)->kind == MODEL_BRUSH)
            brush_draw_prepare(seen, *model);
        else if ((*model)->kind == MODEL_MDL)
            mdl_draw_prepare(seen, *model);
        else
            sprite_draw_prepare(seen, *model);
    }
    particles_prepare(seen, &self->round_particle);
    overlay_prepare(self->draws, window, NULL);
    ARRAY_EACH (picture, &self->pictures)
        overlay_prepare(self->draws, window, *picture);
}

static void gather_lights(scene *self, const q_frame *frame, const camera *from)
{
    light_list *kept = &self->lights;
    kept->count = 0;
    if (!self->loader->settings->dynamic_lights)
        return;
    for (uint32_t i = 0; i < frame->light_count && kept->count < LIGHTMAP_MAX_LIGHTS; i++)
        if (camera_sees_box(from, box_around(frame->lights[i].origin, frame->lights[i].radius)))
            kept->lights[kept->count++] = frame->lights[i];
}

static void add_entities(scene *self, const sight *seen)
{
    for (uint32_t i = 0; i < seen->frame->entity_count; i++) {
        const q_entity *entity = &seen->frame->entities[i];
        if (!entity->model || !(entity->colormod.a > 0) || !(entity->scale > 0))
            continue;
        if (entity->model->kind == MODEL_BRUSH)
            brush_draw_add(&self->brushes, seen, entity);
        else if (entity->model->kind == MODEL_MDL)
            mdl_draw_add(&self->mdls, seen, entity);
        else
            sprite_draw_add(seen, entity);
    }
}

static void draw_translucent(scene *self, const sight *seen)
{
    order_sort(&self->translucent, seen->camera.eye);
    const order_item *items = self->translucent.items.items;
    for (size_t left = self->translucent.items.count, run; left; items += run, left -= run) {
        for (run = 1; run < left && items[run].kind == items->kind;)
            run++;
        switch ((translucent_kind)items->kind) {
        case TRANSLUCENT_FACE:
            brush_draw_translucent(&self->brushes, seen, items, run);
            break;
        case TRANSLUCENT_MDL:
            mdl_draw_translucent(&self->mdls, seen, items, run);
            break;
        case TRANSLUCENT_SPRITE:
            sprite_draw_translucent(seen, items, run);
            break;
        case TRANSLUCENT_PARTICLE:
            particles_draw_translucent(seen, &self->round_particle, items, run);
            break;
        }
    }
    self->translucent.items.count = 0;
}

/* Takes two of `views`. */
static void draw_view_of(scene *self, const q_frame *frame, const q_view *view, draw_view *views,
                         const draw_view *window)
{
    const settings *user = self->loader->settings;
    const q_model *world = view->world && view->world->kind == MODEL_BRUSH ? view->world : NULL;
    const brush_model *brush = world ? world->brush : NULL;
    const sight seen = {
        .frame = frame,
        .loader = self->loader,
        .camera = camera_of(view),
        .view = &views[0],
        .weapon_view = &views[1],
        .world = world,
        .pass = world ? &self->pass : NULL,
        .leaf_hints = self->leaf_hints,
        .lighting = {brush ? brush->map : NULL, &self->styles, &self->lights, &self->floors,
                     user->overbright_models},
        .opacity = liquids_opacity(brush ? &brush->liquids : NULL, user),
        .white = &self->white,
        .draws = self->draws,
        .translucent = &self->translucent,
    };
    views[0] = views_of_camera(self->loader, frame, view, &seen.camera,
                               brush && brush->sky_fog >= 0 ? brush->sky_fog : user->sky_fog);
    views[1] = views_of_weapon(views[0]);
    if (!views[0].device.viewport.width)
        return;
    prepare(self, &seen, window);

    gather_lights(self, frame, &seen.camera);
    if (brush)
        bsp_pass_run(&self->pass, &brush->tree, &seen.camera, user->no_vis);
    brush_draw_begin(&self->brushes, &seen);
    mdl_draw_begin(&self->mdls);
    add_entities(self, &seen);
    brush_draw_flush(&self->brushes, &seen);
    mdl_draw_flush(&self->mdls, &seen);
    particles_draw(&seen);
    draw_translucent(self, &seen);
}

const draw_view *scene_draw(scene *self, const q_frame *frame)
{
    light_styles_update(&self->styles, frame);
    array_reserve(&self->views, 1 + 2 * (size_t)frame->view_count);
    draw_view *window = self->views.items;
    *window = views_of_window(self->loader, frame);
    for (size_t i = 0; i < frame->view_count; i++)
        draw_view_of(self, frame, &frame->views[i], window + 1 + 2 * i, window);
    overlay_draw(self->draws, window, frame);
    return window;
}
