/* Reads .map text and the shorthand. */
#include "formats/entities.h"
#include "formats/tokens.h"
#include "tools/mapbuild/shape.h"

enum { MAX_NESTING = 32, MAX_STATEMENTS = 1 << 20, MAX_BRUSH_SIDES = 256 };

typedef struct text_cursor {
    const char *name;
    tokenizer in;
} text_cursor;

typedef struct prefab {
    const char *name;
    text_cursor body;
} prefab;

/* What an include or a prefab may change, and gives back when it ends. */
typedef struct scope {
    text_cursor text;
    int line; /* of the statement being read */
    placement place;
    float scale;
    size_t first_carved; /* in the world; earlier brushes lie outside the prefab */
    int depth;
} scope;

typedef struct parser {
    map_source *map;
    q_error *error;
    scope now;
    map_entity *open; /* between braces */
    key_list options; /* of the statement being read */
    ARRAY(prefab) prefabs;
    size_t statements;
} parser;

static bool parse_statements(parser *p, const char *closer);

/* ---- Words ---- */

static token peek(const parser *p)
{
    tokenizer ahead = p->now.text.in;
    token word;
    token_next(&ahead, &word);
    return word;
}

static bool accept(parser *p, const char *text)
{
    token word;
    return token_is(peek(p), text) && token_next(&p->now.text.in, &word);
}

static bool expect(parser *p, const char *text)
{
    return accept(p, text) || error_set(p->error, "\"%s\" is missing", text);
}

static bool line_goes_on(const parser *p)
{
    const token word = peek(p);
    return (word.length || word.quoted) && word.line == p->now.line && !token_is(word, "}");
}

static bool read_word(parser *p, const char *what, const char **text)
{
    token word;
    if (!line_goes_on(p) || !token_next(&p->now.text.in, &word))
        return error_set(p->error, "%s is missing", what);
    *text = arena_string(&p->map->pool, word.text, word.length);
    return !word.unclosed || error_set(p->error, "a quote is not closed");
}

static bool read_numbers(parser *p, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        const char *text;
        char *end;
        if (!read_word(p, "a number", &text))
            return false;
        numbers[i] = strtod(text, &end);
        if (end == text || *end || !(fabs(numbers[i]) <= WORLD_LIMIT))
            return error_set(p->error, "\"%s\" is not a number within %g", text, WORLD_LIMIT);
    }
    return true;
}

/* KEY=VALUE, to the end of the line. */
static bool read_options(parser *p)
{
    p->options.count = 0;
    while (line_goes_on(p)) {
        const char *key, *value;
        if (!read_word(p, "a key", &key) || !expect(p, "=") || !read_word(p, "a value", &value))
            return false;
        keys_set(&p->options, key, value);
    }
    return true;
}

/* ---- Brushes ---- */

static map_entity *current_entity(const parser *p)
{
    return p->open ? p->open : &p->map->entities.items[0];
}

static bool check_brush(const parser *p, const brush *solid)
{
    if (!solid->side_count)
        return error_set(p->error, "the brush has no volume");
    for (int axis = 0; axis < 3; axis++)
        if (!(solid->bounds.min.v[axis] >= -WORLD_LIMIT &&
              solid->bounds.max.v[axis] <= WORLD_LIMIT))
            return error_set(p->error, "the brush is open, or reaches beyond %g", WORLD_LIMIT);
    return true;
}

/* Offsets, a turn and scales; or Valve's two bracketed axes in place of the offsets. */
static bool read_projections(parser *p, dvec normal, q_projection texels[2])
{
    dvec axes[2];
    double offsets[2], turn, scales[2];
    const bool has_axes = token_is(peek(p), "[");
    for (int i = 0; i < 2; i++)
        if ((has_axes && !(expect(p, "[") && read_numbers(p, axes[i].v, 3))) ||
            !read_numbers(p, &offsets[i], 1) || (has_axes && !expect(p, "]")))
            return false;
    if (!read_numbers(p, &turn, 1) || !read_numbers(p, scales, 2))
        return false;
    if (!has_axes)
        shape_standard_axes(normal, turn, axes);
    for (int i = 0; i < 2; i++) {
        const double density = fabs(scales[i]) < ON_PLANE ? 1 : 1 / scales[i];
        texels[i] = (q_projection){d3_narrow(d3_scale(axes[i], density)), (float)offsets[i]};
    }
    return true;
}

static bool read_side(parser *p, brush_side *side, const char **texture)
{
    dvec points[3];
    p->now.line = peek(p).line;
    for (int i = 0; i < 3; i++) {
        if (!expect(p, "(") || !read_numbers(p, points[i].v, 3) || !expect(p, ")"))
            return false;
        points[i] = placement_apply(p->now.place, points[i]);
    }
    side->plane = dplane_through(points[0], points[1], points[2]);
    if (d3_length(side->plane.normal) == 0)
        return error_set(p->error, "the three points are in line");
    map_texinfo info = {0};
    if (!read_word(p, "a texture", texture) ||
        !read_projections(p, side->plane.normal, info.texels))
        return false;
    side->texinfo = TEXINFO_NONE;
    if (texture_is_drawn(*texture)) {
        info.texture = map_use_texture(p->map, *texture);
        side->texinfo = map_add_texinfo(p->map, info);
    }
    return true;
}

static bool parse_brush(parser *p)
{
    brush_side sides[MAX_BRUSH_SIDES];
    size_t count = 0;
    const char *deciding = "skip";
    while (!accept(p, "}")) {
        const char *texture;
        if (count == MAX_BRUSH_SIDES)
            return error_set(p->error, "the brush has over %d sides", MAX_BRUSH_SIDES);
        if (!read_side(p, &sides[count++], &texture))
            return false;
        if (strcmp(deciding, "skip") == 0)
            deciding = texture;
    }
    brush solid = brush_create(&p->map->pool, sides, count);
    shape_set_matter(&solid, deciding);
    array_push(&p->open->brushes, solid);
    return check_brush(p, &solid);
}

static bool read_shape(parser *p, const char *kind, brush_list *brushes)
{
    shape form = {
        .kind = kind, .options = &p->options, .scale = p->now.scale, .place = p->now.place};
    dvec from, to;
    if (!read_numbers(p, from.v, 3) || !read_numbers(p, to.v, 3) ||
        !read_word(p, "a texture", &form.texture) || !read_options(p))
        return false;
    form.box = box_add(box_add(box_empty(), d3_narrow(from)), d3_narrow(to));
    if (!shape_build(p->map, &form, brushes, p->error))
        return false;
    ARRAY_EACH (solid, brushes)
        if (!check_brush(p, solid))
            return false;
    return true;
}

static void use_brush(const parser *p, const char *use, brush solid)
{
    brush_list *brushes = &current_entity(p)->brushes;
    if (strcmp(use, "room") == 0) {
        array_push(&p->map->rooms, solid);
    } else if (strcmp(use, "carve") == 0) {
        brush_carve(&p->map->pool, brushes, p->open ? 0 : p->now.first_carved, &solid);
    } else {
        if (solid.role != BRUSH_CLIP && *use)
            solid.role = strcmp(use, "decor") == 0 ? BRUSH_DECOR : BRUSH_DETAIL;
        array_push(brushes, solid);
    }
}

/* `word` is a kind of shape, or a use for the shape that follows. */
static bool parse_shape(parser *p, const char *word)
{
    const token next = peek(p);
    const char *use = shape_is_kind(word) ? "" : word, *kind = *use ? "box" : word;
    if (*use && shape_is_kind(arena_string(&p->map->pool, next.text, next.length)) &&
        !read_word(p, "a shape", &kind))
        return false;
    brush_list brushes = {0};
    const bool ok = read_shape(p, kind, &brushes);
    for (size_t i = 0; ok && i < brushes.count; i++)
        use_brush(p, use, brushes.items[i]);
    array_free(&brushes);
    return ok;
}

/* ---- Entities ---- */

static const char *numbers_text(const parser *p, const double *numbers, int count)
{
    writer out = {0};
    for (int i = 0; i < count; i++)
        write_text(&out, "%s%.9g", i ? " " : "", (float)numbers[i] + 0.0);
    const char *text = arena_string(&p->map->pool, (const char *)out.items, out.count);
    array_free(&out);
    return text;
}

/* Moves an entity to where its prefab stands. A negative angle means up or down. */
static void place_entity(const parser *p, map_entity *entity)
{
    const char *origin = keys_text(&entity->keys, "origin");
    if (origin && !entity->brushes.count) {
        const dvec placed = placement_apply(p->now.place, d3_widen(entities_vector(origin)));
        keys_set(&entity->keys, "origin", numbers_text(p, placed.v, 3));
    }
    const double angle = keys_number(&entity->keys, "angle", -1);
    const double turned = fmod(fmod(angle + p->now.place.yaw, 360) + 360, 360);
    const bool is_cone = keys_text(&entity->keys, "mangle") != NULL;
    if (angle >= 0 && p->now.place.yaw != 0 && !is_cone)
        keys_set(&entity->keys, "angle", numbers_text(p, &turned, 1));
}

/* Takes the entity's arrays over. */
static void add_entity(const parser *p, map_entity *entity)
{
    const char *given = keys_text(&entity->keys, "classname"), *class = given ? given : "";
    const bool is_world = strcmp(class, "worldspawn") == 0;
    const bool is_detail = strcmp(class, "func_detail") == 0;
    if (!is_world && !is_detail && strcmp(class, "func_group") != 0) {
        place_entity(p, entity);
        array_push(&p->map->entities, *entity);
        return;
    }
    map_entity *world = &p->map->entities.items[0];
    for (size_t i = 0; is_world && i < entity->keys.count; i++)
        keys_set(&world->keys, entity->keys.items[i].key, entity->keys.items[i].value);
    ARRAY_EACH (solid, &entity->brushes) {
        if (is_detail && solid->role == BRUSH_STRUCTURE)
            solid->role = BRUSH_DETAIL;
        array_push(&world->brushes, *solid);
    }
    array_free(&entity->keys);
    array_free(&entity->brushes);
}

static bool parse_braces(parser *p)
{
    if (p->open)
        return parse_brush(p);
    map_entity entity = {0};
    p->open = &entity;
    const bool ok = parse_statements(p, "}");
    p->open = NULL;
    add_entity(p, &entity);
    return ok;
}

static bool parse_point_entity(parser *p)
{
    const char *class;
    dvec origin;
    if (!read_word(p, "a class", &class) || !read_numbers(p, origin.v, 3) || !read_options(p))
        return false;
    map_entity entity = {0};
    keys_set(&entity.keys, "classname", class);
    keys_set(&entity.keys, "origin", numbers_text(p, origin.v, 3));
    ARRAY_EACH (option, &p->options)
        keys_set(&entity.keys, option->key, option->value);
    add_entity(p, &entity);
    return true;
}

/* ---- Prefabs and includes ---- */

static text_cursor cursor_of(const char *name, const char *text)
{
    return (text_cursor){name, tokenizer_of(text, strlen(text), "=()")};
}

/* After a failure the inner scope stays, for the message. */
static bool parse_nested(parser *p, scope inner, const char *closer)
{
    const scope outer = p->now;
    if (outer.depth == MAX_NESTING)
        return error_set(p->error, "prefabs and includes nest over %d deep", MAX_NESTING);
    p->now = inner;
    p->now.depth++;
    if (!parse_statements(p, closer))
        return false;
    p->now = outer;
    return true;
}

static bool parse_include(parser *p)
{
    const char *name;
    if (!read_word(p, "a name", &name))
        return false;
    const mapbuild_input *input = p->map->input;
    for (size_t i = 0; i < input->include_count; i++)
        if (strcmp(input->includes[i].name, name) == 0) {
            scope inner = p->now;
            inner.text = cursor_of(name, input->includes[i].text);
            return parse_nested(p, inner, NULL);
        }
    return error_set(p->error, "there is no file \"%s\"", name);
}

static bool parse_prefab(parser *p)
{
    const char *name;
    if (!read_word(p, "a name", &name))
        return false;
    array_push(&p->prefabs, (prefab){name, p->now.text});
    int line = p->now.line;
    for (token word; token_next(&p->now.text.in, &word); line = word.line)
        if (token_is(word, "end") && word.line != line)
            return true;
    return error_set(p->error, "\"end\" is missing");
}

static bool parse_place(parser *p)
{
    const char *name;
    dvec origin;
    if (!read_word(p, "a name", &name) || !read_numbers(p, origin.v, 3) || !read_options(p))
        return false;
    scope inner = p->now;
    inner.text.name = NULL;
    ARRAY_EACH (known, &p->prefabs)
        if (strcmp(known->name, name) == 0)
            inner.text = known->body;
    if (!inner.text.name)
        return error_set(p->error, "there is no prefab \"%s\"", name);

    const int count = (int)CLAMP(keys_number(&p->options, "count", 1), 0, MAX_STATEMENTS);
    const dvec step = d3_widen(entities_vector(keys_text(&p->options, "step")));
    const double yaw = keys_number(&p->options, "yaw", 0);
    const double turn = keys_number(&p->options, "turn", 0);
    for (int i = 0; i < count; i++) {
        inner.place.origin = placement_apply(p->now.place, d3_step(origin, step, i));
        inner.place.yaw = p->now.place.yaw + yaw + turn * i;
        inner.first_carved = p->map->entities.items[0].brushes.count;
        if (!parse_nested(p, inner, "end"))
            return false;
    }
    return true;
}

static bool parse_scale(parser *p)
{
    double scale;
    if (!read_numbers(p, &scale, 1))
        return false;
    p->now.scale = (float)scale;
    return true;
}

/* ---- Statements ---- */

static bool parse_statement(parser *p, const char *word)
{
    static const struct {
        const char *word;
        bool (*parse)(parser *p);
    } statements[] = {
        {"{", parse_braces},      {"entity", parse_point_entity}, {"include", parse_include},
        {"prefab", parse_prefab}, {"place", parse_place},         {"scale", parse_scale},
    };
    static const char *const uses[] = {"room", "carve", "detail", "decor"};
    for (size_t i = 0; i < COUNT_OF(statements); i++)
        if (strcmp(word, statements[i].word) == 0)
            return statements[i].parse(p);
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        if (strcmp(word, uses[i]) == 0)
            return parse_shape(p, word);
    if (shape_is_kind(word))
        return parse_shape(p, word);
    return error_set(p->error, "\"%s\" starts no statement", word);
}

static bool parse_key(parser *p, const char *key)
{
    const char *value;
    if (!p->open)
        return error_set(p->error, "the key \"%s\" is outside an entity", key);
    if (!read_word(p, "a value", &value))
        return false;
    keys_set(&p->open->keys, key, value);
    return true;
}

/* Up to a closing word, or with none to the end of the text. */
static bool parse_statements(parser *p, const char *closer)
{
    for (token word; token_next(&p->now.text.in, &word);) {
        p->now.line = word.line;
        if (++p->statements > MAX_STATEMENTS)
            return error_set(p->error, "the map has over %d statements", MAX_STATEMENTS);
        if (closer && token_is(word, closer))
            return true;
        const char *text = arena_string(&p->map->pool, word.text, word.length);
        if (!(word.quoted ? parse_key(p, text) : parse_statement(p, text)))
            return false;
    }
    return !closer || error_set(p->error, "\"%s\" is missing", closer);
}

bool map_parse(map_source *map, q_error *error)
{
    array_push(&map->entities, (map_entity){0});
    keys_set(&map->entities.items[0].keys, "classname", "worldspawn");
    parser p = {.map = map,
                .error = error,
                .now = {.text = cursor_of(map->input->name, map->input->text), .scale = 1}};
    const bool ok = parse_statements(&p, NULL);
    array_free(&p.options);
    array_free(&p.prefabs);
    return ok || error_prefix(error, "%s:%d", p.now.text.name, p.now.line);
}
