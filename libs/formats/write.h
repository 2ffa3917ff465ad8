/* Writing Quake's files, for tools and tests (libwriters.la, which needs libformats.la).
 *
 * Each function appends one whole file. Images are indexed. Descriptions are trusted. */
#ifndef FORMATS_WRITE_H
#define FORMATS_WRITE_H

#include "base/bytes.h"
#include "formats/wad.h"

/* Takes the next `count` poses or images, as one frame or skin. */
typedef struct group_source {
    uint32_t count;
    float interval; /* seconds that each is shown, if there are several */
} group_source;

/* Normals are averaged over the triangles that meet at a position. */
typedef struct mdl_source {
    q_mdl_flags flags;
    bool random_phase;
    const q_vec3 *positions;    /* pose_count runs of vertex_count */
    const q_uv *uvs;            /* 0 to 1; they move to the centre of a texel */
    const uint32_t *indices;    /* triangles, clockwise from outside */
    const q_image *images;      /* all of one size */
    const group_source *frames; /* NULL: a frame for each pose */
    const group_source *skins;  /* NULL: a skin for each image */
    uint32_t vertex_count, pose_count, index_count, image_count, frame_count, skin_count;
} mdl_source;

typedef struct sprite_source {
    q_sprite_orientation orientation;
    bool random_phase;
    const q_sprite_picture *pictures;
    const group_source *frames; /* NULL: a frame for each picture */
    uint32_t picture_count, frame_count;
} sprite_source;

/* A lump named "conchars" is stored as the font: WAD_FONT_SIDE square, with holes given as index 0
 * or Q_PALETTE_CLEAR. */
typedef struct wad_picture_source {
    const char *name; /* up to 15 characters */
    q_image image;
} wad_picture_source;

typedef struct pak_file_source {
    const char *path; /* up to 55 characters */
    q_bytes data;
} pak_file_source;

void write_mdl(writer *out, const mdl_source *model);
void write_sprite(writer *out, const sprite_source *sprite);
void write_wad(writer *out, const wad_picture_source *pictures, size_t count);
void write_lmp(writer *out, const q_image *image);
void write_palette(writer *out, const q_palette *palette);
void write_pak(writer *out, const pak_file_source *files, size_t count);

#endif
