/* A small map compiler: convex brushes to a sealed, lit BSP with hulls and vis.
 *
 * It reads Quake's .map text, and a shorthand with one statement to a line, which
 * docs/showcase.md describes in full:
 *
 *     room 0 0 0 256 256 128 wall bottom=floor top=sky1
 *     room 256 96 0 512 160 96 wall
 *     box 32 32 0 96 96 24 *water
 *     entity info_player_start 128 128 24 angle=90
 *     entity light 128 128 96 light=200 _color="1 0.5 0"
 *     {
 *     "classname" "func_door"
 *     "angle" "-1"
 *     box 256 96 0 272 160 96 door
 *     }
 *     { "classname" "worldspawn" "_sunlight" "200" }
 *
 * A room is a box of air. A world with rooms is solid everywhere else, so it cannot leak, and rooms
 * that touch are joined. Brushes outside braces belong to the world. The same input always gives
 * the same bytes. Programs that link this need libformats.la and libbase.la. */
#ifndef MAPBUILD_MAPBUILD_H
#define MAPBUILD_MAPBUILD_H

#include "base/bytes.h"
#include "quench/assets.h"

typedef enum mapbuild_format { MAPBUILD_BSP29, MAPBUILD_BSP2, MAPBUILD_2PSB } mapbuild_format;

typedef struct mapbuild_texture {
    const char *name;
    q_image image; /* indexed, with sides that are multiples of 8 */
} mapbuild_texture;

/* Text that the statement `include NAME` reads. */
typedef struct mapbuild_file {
    const char *name, *text;
} mapbuild_file;

/* All but `text` may be left zero. */
typedef struct mapbuild_input {
    const char *name; /* for messages */
    const char *text;
    const mapbuild_file *includes;
    size_t include_count;
    const mapbuild_texture *textures; /* a name that is not among them gets a chequered picture */
    size_t texture_count;
    const q_palette *palette; /* colours bounced light */
    mapbuild_format format;
    bool no_vis, no_light; /* leave that lump empty */
    bool lit_water;        /* give lightmaps to liquids other than *lava and *tele */
} mapbuild_input;

typedef struct mapbuild_output {
    writer bsp;
    writer lit; /* empty with no_light */
} mapbuild_output;

/* Overwrites `output`, which is empty after a failure. */
bool mapbuild_compile(const mapbuild_input *input, mapbuild_output *output, q_error *error);
void mapbuild_output_free(mapbuild_output *output);

#endif
