/* A renderer with a small world to look at, driven through the plugin interface alone. */
#ifndef TESTSUITE_RENDERER_STUDIO_H
#define TESTSUITE_RENDERER_STUDIO_H

#include "base/arena.h"
#include "base/maths.h"
#include "quench/plugin.h"
#include "testsuite/support/test.h"
#include "tools/mapbuild/mapbuild.h"

enum { WIDTH = 128, HEIGHT = 128, MIDDLE = 64, MAX_THINGS = 64 };

/* The palette's colours. Rows 2 and 9 are ramps of green, the second running bright to dark. */
enum { BLACK, GREY, RED, GREEN, BLUE, GLOW = Q_PALETTE_FULLBRIGHT, CLEAR = Q_PALETTE_CLEAR };
extern const q_palette studio_palette;

/* Seen from the origin along +X, with a 90 degree view, its far wall has two units to a pixel. */
#define HALL "room -64 -256 -256 128 256 256 "

/* The frame holds the view and the arrays; they start empty, and the styles at 1. */
typedef struct studio {
    const q_module *module;
    q_host host;
    q_renderer *renderer;
    arena pool;
    q_frame frame;
    q_view view;
    q_entity entities[MAX_THINGS];
    q_light lights[MAX_THINGS];
    q_particle particles[MAX_THINGS];
    q_quad quads[MAX_THINGS];
    float styles[Q_STYLES];
    q_rgba pixels[HEIGHT][WIDTH];
} studio;

/* Each test program supplies this: the module, and a host with all but `value` filled in. */
const q_module *studio_connect(q_host *host);

/* There is one studio; opening it again closes it first. */
studio *studio_open(void);
void studio_close(void);
/* Both strings must last. */
void studio_set(studio *set, const char *name, const char *value);

/* Textures: grey, red, green, blue; halves (red, then green along s); lamp (grey, then glowing);
 * {fence (red, then clear); {neon (red, glowing, then clear); +0sign +1sign +2sign (red, green,
 * blue) and +asign (grey); *water (blue), *lava (red), *stripes (as halves); sky1 (a front sheet
 * that is red, then clear, over blue). All repeat every 64 units. */
q_bsp *studio_compile(arena *pool, mapbuild_input input);
/* Makes the map the view's world. */
const q_model *studio_show(studio *set, const q_bsp *map);
/* Compiles and shows a map whose every luxel is `light`. */
const q_model *studio_world(studio *set, const char *text, uint8_t light);

/* A square of 32 units that faces -X, and whose normals point up. Frame 1 has it 32 units further
 * along +Y, and frame 2 is a group of both poses. Skin n is all skins[n]; the last is a group of
 * the first two. Groups change every tenth of a second. */
q_mdl *studio_mdl(studio *set, const uint8_t *skins, uint32_t skin_count);
/* 32 units square about its origin. Frame 0 is red on the left and green on the right, with a hole
 * in the top right corner; frame 1 is a group of that and a blue picture. */
q_sprite *studio_sprite(studio *set, q_sprite_orientation orientation);
const q_model *studio_load_mdl(studio *set, const q_mdl *mdl);
const q_model *studio_load_sprite(studio *set, const q_sprite *sprite);
/* 2 x 2: red, green; blue, clear. */
const q_picture *studio_picture(studio *set);

q_entity *studio_place(studio *set, const q_model *model, uint32_t submodel, q_vec3 origin);
void studio_render(studio *set);

#endif
