/* Maps, models and pictures as a host hands them to a renderer.
 *
 * The loaders have checked every index, count and tree in them, and every number is finite, so
 * readers check nothing. */
#ifndef QUENCH_ASSETS_H
#define QUENCH_ASSETS_H

#include "quench/types.h"

/* ---- Pictures ---- */

enum {
    Q_PALETTE_SHIRT = 16,       /* first of the 16 indices that take a player's top colour */
    Q_PALETTE_PANTS = 96,       /* and of those that take the bottom colour */
    Q_PALETTE_FULLBRIGHT = 224, /* indices from here on ignore light */
    Q_PALETTE_CLEAR = 255,      /* see-through, in pictures that have holes */
};

typedef struct q_palette {
    q_rgba colors[256];
} q_palette;

typedef enum q_pixel_format { Q_PIXELS_INDEXED, Q_PIXELS_RGBA } q_pixel_format;

/* Rows run from the top, with no padding. */
typedef struct q_image {
    uint32_t width, height;
    q_pixel_format format;
    const uint8_t *pixels;
} q_image;

/* ---- Maps ---- */

enum {
    Q_FACE_STYLES = 4,
    Q_STYLE_NONE = 255,
    Q_HULLS = 3, /* a point, the player, a large monster */
};

typedef enum q_contents {
    Q_CONTENTS_EMPTY = -1,
    Q_CONTENTS_SOLID = -2,
    Q_CONTENTS_WATER = -3,
    Q_CONTENTS_SLIME = -4,
    Q_CONTENTS_LAVA = -5,
    Q_CONTENTS_SKY = -6,
} q_contents;

typedef struct q_key_value {
    const char *key, *value;
} q_key_value;

/* One block of the entity lump, with its pairs in written order. */
typedef struct q_map_entity {
    const q_key_value *pairs;
    uint32_t pair_count;
} q_map_entity;

/* A coordinate across a face: dot(axis, p) + offset. */
typedef struct q_projection {
    q_vec3 axis;
    float offset;
} q_projection;

typedef struct q_bsp_texture {
    char name[17]; /* lower case */
    q_image image; /* indexed; a missing texture has a size but no pixels */
} q_bsp_texture;

typedef struct q_bsp_texinfo {
    q_projection texels[2];
    uint32_t texture;
    bool special; /* sky or unlit liquid: its faces have no lightmap */
} q_bsp_texinfo;

typedef struct q_bsp_face {
    q_plane plane;                       /* its normal points to the side that is drawn */
    uint32_t first_corner, corner_count; /* clockwise from that side; the count is 0, or 3 and up */
    uint32_t texinfo;
    q_projection luxels[2];             /* luxel centres lie at whole numbers, from 0 */
    uint16_t light_width, light_height; /* 1 and up */
    int32_t first_luxel;                /* of one width x height block per style, or -1 */
    uint8_t styles[Q_FACE_STYLES];      /* used ones first, then Q_STYLE_NONE */
} q_bsp_face;

/* A child is a node if it is 0 or more, otherwise the leaf ~child. children[0] is in front. */
typedef struct q_bsp_node {
    q_plane plane;
    int32_t children[2];
    q_box bounds;
    uint32_t first_face, face_count; /* those on the plane */
} q_bsp_node;

/* Leaf 0 stands for all solid space. Bit n of a visibility row is leaf n + 1. */
typedef struct q_bsp_leaf {
    q_contents contents;
    int32_t visibility; /* where its run-length coded row starts, or -1 if it sees everything */
    q_box bounds;
    uint32_t first_mark, mark_count;
    uint8_t ambient_sound[4];
} q_bsp_leaf;

/* A child is a clip node if it is 0 or more, otherwise a q_contents. */
typedef struct q_bsp_clipnode {
    q_plane plane;
    int32_t children[2];
} q_bsp_clipnode;

typedef struct q_bsp_submodel {
    q_box bounds;
    int32_t roots[Q_HULLS]; /* [0] reads as a node's child, the others as a clip node's */
    uint32_t first_face, face_count;
} q_bsp_submodel;

typedef struct q_bsp {
    const char *name;
    const q_map_entity *entities; /* worldspawn first, if there are any */
    const q_bsp_texture *textures;
    const q_bsp_texinfo *texinfos;
    const q_vec3 *vertices;
    const uint32_t *corners; /* indices of vertices */
    const q_bsp_face *faces;
    const uint32_t *marks; /* indices of the faces that touch each leaf */
    const q_bsp_node *nodes;
    const q_bsp_leaf *leafs;
    const q_bsp_clipnode *clipnodes;
    const q_bsp_submodel *submodels; /* at least one: the world */
    const uint8_t *luxels;           /* RGB, three bytes each; a map with none is fully bright */
    q_bytes visibility;
    uint32_t entity_count, texture_count, texinfo_count, vertex_count, corner_count, face_count;
    uint32_t mark_count, node_count, leaf_count, clipnode_count, submodel_count, luxel_count;
    uint32_t visible_leaf_count; /* bits in a visibility row; below leaf_count */
} q_bsp;

/* ---- Models and sprites ---- */

/* A frame or a skin: one item, or several that play in a loop. */
typedef struct q_group {
    uint32_t first, count;
    const float *ends; /* when each item ends, in rising seconds above 0; NULL if count is 1 */
} q_group;

typedef enum q_mdl_flags {
    Q_MDL_ROCKET = 1 << 0,
    Q_MDL_GRENADE = 1 << 1,
    Q_MDL_GIB = 1 << 2,
    Q_MDL_ROTATE = 1 << 3,
    Q_MDL_TRACER = 1 << 4,
    Q_MDL_ZOMBIE_GIB = 1 << 5,
    Q_MDL_TRACER2 = 1 << 6,
    Q_MDL_TRACER3 = 1 << 7,
    Q_MDL_HOLEY = 1 << 14, /* Q_PALETTE_CLEAR cuts holes in the skins */
} q_mdl_flags;

typedef struct q_mdl_vertex {
    uint8_t position[4]; /* xyz: times scale, plus offset, gives model space */
    int8_t normal[4];    /* xyz, of length 127 */
} q_mdl_vertex;

typedef struct q_uv {
    float u, v;
} q_uv;

/* Vertices on the skin's seam are already split, so each has one texture coordinate. There is at
 * least one of everything. */
typedef struct q_mdl {
    const char *name;
    q_mdl_flags flags;
    bool random_phase; /* each entity should start its groups at a time of its own */
    q_vec3 scale, offset;
    q_box bounds;              /* of all poses */
    const q_uv *uvs;           /* 0 to 1 over the skin */
    const q_mdl_vertex *poses; /* pose_count runs of vertex_count */
    const uint32_t *indices;   /* triangles, clockwise from outside */
    const q_group *frames;     /* of poses */
    const q_image *images;     /* indexed, all of one size */
    const q_group *skins;      /* of images */
    uint32_t vertex_count, pose_count, index_count, frame_count, image_count, skin_count;
} q_mdl;

typedef enum q_sprite_orientation {
    Q_SPRITE_PARALLEL_UPRIGHT,
    Q_SPRITE_FACING_UPRIGHT,
    Q_SPRITE_PARALLEL,
    Q_SPRITE_ORIENTED,
    Q_SPRITE_PARALLEL_ORIENTED,
} q_sprite_orientation;

typedef struct q_sprite_picture {
    q_image image;   /* indexed, with holes; one unit a texel */
    float left, top; /* of the picture, measured right and up from the entity's origin */
} q_sprite_picture;

typedef struct q_sprite_frame {
    q_group pictures;
    bool directional; /* eight pictures, chosen by the side it is seen from instead of by time */
} q_sprite_frame;

typedef struct q_sprite {
    const char *name;
    q_sprite_orientation orientation;
    bool random_phase;
    q_box bounds; /* holds every picture in every orientation */
    const q_sprite_picture *pictures;
    const q_sprite_frame *frames;
    uint32_t picture_count, frame_count; /* at least one of each */
} q_sprite;

#endif
