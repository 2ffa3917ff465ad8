/* Materials as .mtr files declare them (docs/materials.md), with nothing left to parse. A library
 * owns all of it. Every mtr_register is one of its material's `program`, unless noted. */
#ifndef RENDERER_MATERIAL_SCRIPT_MTR_H
#define RENDERER_MATERIAL_SCRIPT_MTR_H

#include "renderer/material/script/program.h"

enum {
    MTR_MAX_FILE_SIZE = 16 << 20,
    MTR_MAX_DECLARATIONS = 200000, /* materials and tables, in all files */
    MTR_MAX_NAME = 255,
    MTR_MAX_STAGES = 256,
    MTR_MAX_NESTING = 64, /* of an expression or an image program */
    MTR_MAX_TABLE_VALUES = 65536,
    MTR_MAX_MESSAGES = 1000, /* kept of each severity; the rest are only counted */
};

typedef enum mtr_image_kind {
    MTR_IMAGE_FILE,

    MTR_IMAGE_ALBEDO, /* this and the next are the surface's own layers */
    MTR_IMAGE_EMISSION,
    MTR_IMAGE_WHITE,
    MTR_IMAGE_BLACK,
    MTR_IMAGE_FLAT,
    MTR_IMAGE_DEFAULT,
    MTR_IMAGE_CURRENT_RENDER,
    MTR_IMAGE_CURRENT_DEPTH,
    MTR_IMAGE_SCRATCH,
    MTR_IMAGE_QUADRATIC,
    MTR_IMAGE_NO_FALLOFF,
    MTR_IMAGE_FOG,
    MTR_IMAGE_FOG_ENTER,

    MTR_IMAGE_HEIGHTMAP, /* the programs, from here on */
    MTR_IMAGE_ADD_NORMALS,
    MTR_IMAGE_SMOOTH_NORMALS,
    MTR_IMAGE_ADD,
    MTR_IMAGE_SCALE,
    MTR_IMAGE_INVERT_ALPHA,
    MTR_IMAGE_INVERT_COLOR,
    MTR_IMAGE_MAKE_INTENSITY,
    MTR_IMAGE_MAKE_ALPHA,
} mtr_image_kind;

typedef struct mtr_image {
    mtr_image_kind kind;
    uint8_t input_count, number_count; /* a program's arguments: images, then numbers */
    const char *name;                  /* a file's normalised path, or else the keyword */
    const struct mtr_image *inputs[2];
    float numbers[4];
} mtr_image;

typedef enum mtr_layout {
    MTR_LAYOUT_FLAT,
    MTR_LAYOUT_CUBE,        /* six files: _px _nx _py _ny _pz _nz */
    MTR_LAYOUT_CAMERA_CUBE, /* _forward _back _left _right _up _down */
} mtr_layout;

typedef enum mtr_wrap {
    MTR_WRAP_REPEAT,
    MTR_WRAP_CLAMP,
    MTR_WRAP_BLACK, /* opaque black outside */
    MTR_WRAP_CLEAR, /* alpha 0 outside */
} mtr_wrap;

typedef enum mtr_filter { MTR_FILTER_USER, MTR_FILTER_NEAREST, MTR_FILTER_LINEAR } mtr_filter;
typedef enum mtr_texgen { MTR_TEXGEN_NONE, MTR_TEXGEN_REFLECT, MTR_TEXGEN_SKYBOX } mtr_texgen;

typedef enum mtr_vertex_color {
    MTR_VERTEX_COLOR_UNUSED,
    MTR_VERTEX_COLOR_DIRECT,
    MTR_VERTEX_COLOR_INVERSE,
} mtr_vertex_color;

typedef enum mtr_factor {
    MTR_FACTOR_ZERO,
    MTR_FACTOR_ONE,
    MTR_FACTOR_SRC_COLOR,
    MTR_FACTOR_ONE_MINUS_SRC_COLOR,
    MTR_FACTOR_SRC_ALPHA,
    MTR_FACTOR_ONE_MINUS_SRC_ALPHA,
    MTR_FACTOR_DST_COLOR, /* those that read the framebuffer, from here on */
    MTR_FACTOR_ONE_MINUS_DST_COLOR,
    MTR_FACTOR_DST_ALPHA,
    MTR_FACTOR_ONE_MINUS_DST_ALPHA,
    MTR_FACTOR_SRC_ALPHA_SATURATE,
} mtr_factor;

typedef enum mtr_stage_kind {
    MTR_BUMP,
    MTR_DIFFUSE,
    MTR_SPECULAR,
    MTR_PARALLAX,
    MTR_AMBIENT,
    MTR_LIT_KINDS = MTR_AMBIENT,
} mtr_stage_kind;

typedef enum mtr_stage_flag {
    MTR_MASK_RED = 1 << 0, /* a masked channel is not written */
    MTR_MASK_GREEN = 1 << 1,
    MTR_MASK_BLUE = 1 << 2,
    MTR_MASK_ALPHA = 1 << 3,
    MTR_MASK_DEPTH = 1 << 4,
    MTR_ALPHA_TESTED = 1 << 5,
    MTR_IGNORE_ALPHA_TEST = 1 << 6,
    MTR_IGNORE_DEPTH = 1 << 7,
    MTR_TRANSFORMED = 1 << 8,
    MTR_UNCOMPRESSED = 1 << 9,
    MTR_FULL_SIZE = 1 << 10,
    MTR_PACKED = 1 << 11,   /* a specular stage of roughness, metalness and occlusion */
    MTR_EMISSIVE = 1 << 12, /* an added ambient stage that is the surface's own light */
    MTR_SKIPPED = 1 << 13,  /* it needs what Quench lacks, and is not to be drawn */
} mtr_stage_flag;

typedef struct mtr_parallax {
    mtr_register min, max; /* the heights of black and white, in tiles, outwards */
    mtr_register shadow_softness;
    uint16_t linear_steps, refine_steps, shadow_steps;
    float grazing_angle;
    bool offset_external_shadows;
} mtr_parallax;

typedef struct mtr_stage {
    mtr_stage_kind kind;
    uint32_t flags; /* of mtr_stage_flag */
    const mtr_image *image;
    const mtr_parallax *parallax; /* in parallax stages */
    mtr_layout layout;
    mtr_wrap wrap;
    mtr_filter filter;
    mtr_texgen texgen;
    mtr_vertex_color vertex_color;
    mtr_factor source, destination; /* in ambient stages */
    mtr_register condition;         /* the stage is on while this is not 0 */
    mtr_register color[4];
    mtr_register alpha_test;
    mtr_register gloss;
    mtr_register matrix[2][3]; /* each row times (s, t, 1) */
} mtr_stage;

typedef struct mtr_stages {
    const mtr_stage *items;
    size_t count;
} mtr_stages;

/* One draw, from the stages that are on. Without a bump stage it is flat, and without a diffuse or
 * a specular one that part is black. */
typedef struct mtr_group {
    mtr_stages of_kind[MTR_LIT_KINDS];
    const char *letters; /* B, D, S or P for each stage, in written order */
} mtr_group;

typedef enum mtr_coverage { MTR_OPAQUE, MTR_PERFORATED, MTR_TRANSLUCENT } mtr_coverage;
typedef enum mtr_sides { MTR_FRONT_SIDED, MTR_BACK_SIDED, MTR_TWO_SIDED } mtr_sides;

typedef enum mtr_sort {
    MTR_SORT_SUBVIEW = -3,
    MTR_SORT_OPAQUE = 0,
    MTR_SORT_PORTAL_SKY,
    MTR_SORT_DECAL,
    MTR_SORT_FAR,
    MTR_SORT_MEDIUM,
    MTR_SORT_CLOSE,
    MTR_SORT_ALMOST_NEAREST,
    MTR_SORT_NEAREST,
    MTR_SORT_AFTER_FOG = 90,
    MTR_SORT_POST_PROCESS = 100,
    MTR_SORT_LAST = 200,
} mtr_sort;

typedef enum mtr_deform_kind {
    MTR_DEFORM_NONE,
    MTR_DEFORM_SPRITE,
    MTR_DEFORM_TUBE,
    MTR_DEFORM_EXPAND,
    MTR_DEFORM_MOVE,
    MTR_DEFORM_TURBULENT,
} mtr_deform_kind;

typedef struct mtr_deform {
    mtr_deform_kind kind;
    mtr_register values[3]; /* as written: one for expand and move, three for turbulent */
    const mtr_table *table; /* for turbulent */
} mtr_deform;

typedef enum mtr_material_flag {
    MTR_NO_SHADOWS = 1 << 0,
    MTR_NO_SELF_SHADOW = 1 << 1,
    MTR_FORCE_SHADOWS = 1 << 2, /* never with MTR_NO_SHADOWS */
    MTR_NO_FOG = 1 << 3,
    MTR_UNSMOOTHED_TANGENTS = 1 << 4,
    MTR_READS_SCREEN = 1 << 5,
    MTR_BROKEN = 1 << 6, /* it has an error, and shows _default */
} mtr_material_flag;

/* Colours for geometry that has none. They depend on position and normal alone. */
typedef struct mtr_vertex_colors {
    mtr_program program;
    mtr_register color[4]; /* of this program */
} mtr_vertex_colors;

typedef struct mtr_material {
    const char *name; /* normalised */
    const char *path; /* of its file */
    uint32_t flags;   /* of mtr_material_flag */
    mtr_coverage coverage;
    mtr_sides sides;
    float sort;           /* lower draws first; see mtr_sort */
    float polygon_offset; /* 0 for none */
    mtr_deform deform;
    mtr_register translucency;              /* how much light comes through from behind */
    const mtr_image *translucency_map;      /* scales that; or NULL */
    const mtr_vertex_colors *vertex_colors; /* or NULL */
    mtr_program program;
    const mtr_group *groups;
    size_t group_count;
    mtr_stages ambient; /* drawn after the groups */
} mtr_material;

#endif
