#include "tools/mapbuild/shape.h"

#include <strings.h>

enum { USUAL_SIDES = 8, MOST_SIDES = 64, RING_ROOM = MOST_SIDES + 3, USUAL_ARCH_WIDTH = 16 };
#define SMALLEST_SCALE (1.0f / 64)

/* A convex outline at each end of an axis, in the shape's own space. */
typedef struct loft {
    dvec ends[2][RING_ROOM];
    size_t count;
    dvec up; /* of its textures */
} loft;

typedef struct shaper {
    map_source *map;
    const shape *form;
    brush_list *brushes;
    int axis;   /* that the outline is drawn along */
    int across; /* the outline's x */
    int rising; /* and its y */
    size_t sides;
} shaper;

static dvec turn(dvec point, double yaw)
{
    const double sine = sin(yaw * M_PI / 180), cosine = cos(yaw * M_PI / 180);
    const bool square = fmod(yaw, 90) == 0;
    const double s = square ? rint(sine) : sine, c = square ? rint(cosine) : cosine;
    return d3(point.x * c - point.y * s, point.x * s + point.y * c, point.z);
}

dvec placement_apply(placement place, dvec point)
{
    return d3_step(place.origin, turn(point, place.yaw), 1);
}

void shape_standard_axes(dvec normal, double turn_degrees, dvec axes[2])
{
    const int major = d3_major_axis(normal);
    const int right = major == 0 ? 1 : 0, up = major == 2 ? 1 : 2;
    const dvec turned = turn(d3(1, 0, 0), turn_degrees);
    axes[0] = d3_step(d3_scale(d3_axis(right), turned.x), d3_axis(up), turned.y);
    axes[1] = d3_step(d3_scale(d3_axis(right), turned.y), d3_axis(up), -turned.x);
}

void shape_set_matter(brush *solid, const char *texture)
{
    solid->matter = texture_matter(texture);
    if (strcasecmp(texture, "clip") == 0)
        solid->role = BRUSH_CLIP;
}

/* ---- Textures ---- */

static const char *side_texture(const shape *form, dvec normal)
{
    static const char *const names[3][2] = {
        {"west", "east"}, {"south", "north"}, {"bottom", "top"}};
    const dvec own = turn(normal, -form->place.yaw);
    const int axis = d3_major_axis(own);
    const char *name = keys_text(form->options, names[axis][own.v[axis] > 0]);
    return name ? name : form->texture;
}

/* Right and down on a face, as seen from outside with `up` above; or, on a face that looks straight
 * along `up`, with `ahead` above. */
static void upright_axes(dvec normal, dvec up, dvec ahead, dvec axes[2])
{
    const dvec right = d3_cross(up, normal);
    axes[0] = d3_normalize(d3_length(right) > ON_PLANE ? right : d3_cross(ahead, normal));
    axes[1] = d3_cross(axes[0], normal);
}

static int32_t side_texinfo(const shaper *work, const brush_side *side, dvec up)
{
    const shape *form = work->form;
    const char *name = side_texture(form, side->plane.normal);
    if (!texture_is_drawn(name))
        return TEXINFO_NONE;
    map_texinfo info = {.texture = map_use_texture(work->map, name)};
    const q_image image = work->map->textures.items[info.texture].image;
    const char *fit = keys_text(form->options, "fit");
    const float scale = keys_number(form->options, "scale", form->scale);

    dvec axes[2];
    if (!fit && dplane_is_axial(side->plane))
        shape_standard_axes(side->plane.normal, 0, axes);
    else
        upright_axes(side->plane.normal, up,
                     turn(d3_axis(work->axis == 0 ? 0 : 1), form->place.yaw), axes);
    for (int i = 0; i < 2; i++) {
        double low = 0, high, density = 1 / MAX(scale, SMALLEST_SCALE);
        /* A top or a bottom is fitted both ways or not at all: a trim's height means nothing
         * there. */
        const bool level = fabs(side->plane.normal.z) == 1;
        if (fit && strchr(fit, "uv"[i]) && (!level || strchr(fit, "vu"[i]))) {
            winding_span(side->polygon, axes[i], &low, &high);
            density = (i ? image.height : image.width) / MAX(high - low, 1);
        }
        info.texels[i] = (q_projection){d3_narrow(d3_scale(axes[i], density)), -low * density};
    }
    return map_add_texinfo(work->map, info);
}

/* ---- Outlines ---- */

/* Adds a point, given across and up from the middle of the box, to both ends. The far end shrinks
 * by the taper. */
static void add_point(const shaper *work, loft *solid, double across, double up)
{
    const q_box box = work->form->box;
    const double taper = keys_number(work->form->options, "taper", 1);
    for (int end = 0; end < 2; end++) {
        dvec point = d3_widen(box_center(box));
        point.v[work->axis] = (end ? box.max : box.min).v[work->axis];
        point.v[work->across] += across * (end ? taper : 1);
        point.v[work->rising] += up * (end ? taper : 1);
        solid->ends[end][solid->count] = placement_apply(work->form->place, point);
    }
    solid->count++;
}

static void add_brush(const shaper *work, const loft *solid)
{
    arena *pool = &work->map->pool;
    brush result = brush_of_rings(pool, solid->ends[0], solid->ends[1], solid->count);
    brush_side *sides = arena_copy(pool, result.sides, result.side_count * sizeof *sides);
    for (size_t i = 0; i < result.side_count; i++)
        sides[i].texinfo = side_texinfo(work, &sides[i], turn(solid->up, work->form->place.yaw));
    result.sides = sides;
    shape_set_matter(&result, work->form->texture);
    array_push(work->brushes, result);
}

/* Half the box's size, across and up. */
static dvec half_size(const shaper *work)
{
    const q_vec3 extent = box_extent(work->form->box);
    return d3(extent.v[work->across], extent.v[work->rising], 0);
}

static void add_polygon(const shaper *work, const dvec *corners, size_t count)
{
    const dvec half = half_size(work);
    loft solid = {.up = d3_axis(2)};
    for (size_t i = 0; i < count; i++)
        add_point(work, &solid, corners[i].x * half.x, corners[i].y * half.y);
    add_brush(work, &solid);
}

static void build_box(const shaper *work)
{
    add_polygon(work, (dvec[]){d3(-1, -1, 0), d3(1, -1, 0), d3(1, 1, 0), d3(-1, 1, 0)}, 4);
}

static void build_ramp(const shaper *work)
{
    add_polygon(work, (dvec[]){d3(-1, -1, 0), d3(1, -1, 0), d3(1, 1, 0)}, 3);
}

static void build_cylinder(const shaper *work)
{
    const double step = 2 * M_PI / (double)work->sides;
    dvec corners[MOST_SIDES] = {0};
    for (size_t i = 0; i < work->sides; i++) {
        const double angle = ((double)i + 0.5) * step;
        corners[i] = d3_scale(d3(cos(angle), sin(angle), 0), 1 / cos(step / 2));
    }
    add_polygon(work, corners, work->sides);
}

/* Point `index` of the curve over a vault, from right to left, moved out by a margin. Each half is
 * an arc about a centre on the springing line: a rise above half the span makes the top pointed,
 * and one below squashes a half circle. */
static dvec vault_point(const shaper *work, size_t index, double margin)
{
    const dvec half = half_size(work);
    const double rise = CLAMP(keys_number(work->form->options, "rise", half.x), 1, 2 * half.y);
    const double offset = MAX(0, (rise * rise - half.x * half.x) / (2 * half.x));
    const double radius = half.x + offset + margin;
    const double squash = MIN(1, (rise + margin) / (half.x + margin));
    const double along = 2 * (double)index / (double)work->sides;
    const double angle = acos(offset / radius) * (1 - fabs(1 - along));
    return d3((radius * cos(angle) - offset) * (along > 1 ? -1 : 1),
              half.y - rise + radius * sin(angle) * squash, 0);
}

static void build_vault(const shaper *work)
{
    const dvec half = half_size(work);
    loft solid = {.up = d3_axis(2)};
    add_point(work, &solid, -half.x, -half.y);
    add_point(work, &solid, half.x, -half.y);
    for (size_t i = 0; i <= work->sides; i++) {
        const dvec point = vault_point(work, i, 0);
        add_point(work, &solid, point.x, point.y);
    }
    add_brush(work, &solid);
}

static void build_arch(const shaper *work)
{
    const double width = MAX(1, keys_number(work->form->options, "width", USUAL_ARCH_WIDTH));
    for (size_t i = 0; i < work->sides; i++) {
        const dvec corners[] = {vault_point(work, i, 0), vault_point(work, i, width),
                                vault_point(work, i + 1, width), vault_point(work, i + 1, 0)};
        const dvec chord = d3_normalize(d3_sub(corners[3], corners[0]));
        loft stone = {0};
        stone.up.v[work->across] = chord.y;
        stone.up.v[work->rising] = -chord.x;
        for (size_t j = 0; j < COUNT_OF(corners); j++)
            add_point(work, &stone, corners[j].x, corners[j].y);
        add_brush(work, &stone);
    }
}

/* ---- Statements ---- */

typedef struct shape_kind {
    const char *name;
    void (*build)(const shaper *work);
    const char *axis;
} shape_kind;

static const shape_kind *find_kind(const char *name)
{
    static const shape_kind kinds[] = {
        {"box", build_box, "z"},     {"cylinder", build_cylinder, "z"}, {"ramp", build_ramp, "y"},
        {"vault", build_vault, "y"}, {"arch", build_arch, "y"},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
    return NULL;
}

bool shape_is_kind(const char *word)
{
    return find_kind(word) != NULL;
}

static bool check_options(const key_list *options, q_error *error)
{
    static const char *const known[] = {"top",   "bottom", "north", "south", "east", "west", "fit",
                                        "scale", "axis",   "sides", "taper", "rise", "width"};
    ARRAY_EACH (option, options) {
        size_t i = 0;
        while (i < COUNT_OF(known) && strcmp(known[i], option->key) != 0)
            i++;
        if (i == COUNT_OF(known))
            return error_set(error, "a shape has no option \"%s\"", option->key);
    }
    return true;
}

bool shape_build(map_source *map, const shape *form, brush_list *brushes, q_error *error)
{
    if (!check_options(form->options, error))
        return false;
    const shape_kind *kind = find_kind(form->kind);
    const char *axis = keys_text(form->options, "axis");
    const int along = (axis ? axis : kind->axis)[0] - 'x';
    const float sides = keys_number(form->options, "sides", USUAL_SIDES);
    const q_vec3 extent = box_extent(form->box);
    if (along < 0 || along > 2)
        return error_set(error, "the axis must be x, y or z");
    if (sides < 3 || sides > MOST_SIDES)
        return error_set(error, "a shape has 3 to %d sides", MOST_SIDES);
    if (extent.x == 0 || extent.y == 0 || extent.z == 0)
        return error_set(error, "the shape is flat");
    kind->build(&(shaper){.map = map,
                          .form = form,
                          .brushes = brushes,
                          .axis = along,
                          .across = along == 0 ? 1 : 0,
                          .rising = along == 2 ? 1 : 2,
                          .sides = (size_t)sides});
    return true;
}
