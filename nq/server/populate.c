/* Turning a map's entity list into the game's entities. */
#include "nq/server/level.h"
#include "nq/server/peer.h"

#define START_TIME 1.0

enum {
    NOT_ON_EASY = 1 << 8, /* spawnflags; the next two bits are for the next two skills */
    NOT_IN_DEATHMATCH = 1 << 11,
    HARD = 2,
    NIGHTMARE = 3,
    NAMED_CLASSES = 4,
};

/* Entities for which the game has no function. */
typedef struct skipped_classes {
    uint32_t entity_count, name_count;
    const char *names[NAMED_CLASSES];
} skipped_classes;

static qc_string parse_string(level *lv, const char *value)
{
    lv->text.count = 0;
    for (; *value; value++) {
        if (*value == '\\' && value[1])
            write_u8(&lv->text, *++value == 'n' ? '\n' : '\\');
        else
            write_u8(&lv->text, (uint8_t)*value);
    }
    return qc_copy_string(lv->vm, writer_text(&lv->text));
}

/* Missing parts are 0. */
static q_vec3 parse_vector(const char *value)
{
    q_vec3 vector;
    for (int axis = 0; axis < 3; axis++) {
        value += strspn(value, " \t");
        const float number = strtof(value, NULL);
        vector.v[axis] = isfinite(number) ? number : 0;
        value += strcspn(value, " \t");
    }
    return vector;
}

static float parse_number(const char *value)
{
    return parse_vector(value).x;
}

static void set_field(level *lv, entity *e, const qc_definition *field, const char *value)
{
    qc_word *word = qc_fields(lv->vm, e->number) + field->offset;
    if (field->type == QC_STRING)
        word->string = parse_string(lv, value);
    else if (field->type == QC_FLOAT)
        word->number = parse_number(value);
    else if (field->type == QC_VECTOR)
        qc_set_vector(word, parse_vector(value));
    else if (field->type == QC_FUNCTION)
        word->function = qc_find_function(lv->program, value);
    else if (field->type == QC_ENTITY)
        word->entity = (qc_entity)qc_integer(parse_number(value));
}

static void apply_pair(level *lv, entity *e, q_key_value pair)
{
    if (*pair.key == '_') /* for the map's compiler */
        return;
    if (!strcmp(pair.key, "angle")) {
        e->v->angles = v3(0, parse_number(pair.value), 0);
        return;
    }
    /* In QuakeC, "light" is taken by a function. */
    const char *name = strcmp(pair.key, "light") ? pair.key : "light_lev";
    const qc_definition *field = qc_find_field(lv->program, name);
    if (field)
        set_field(lv, e, field, pair.value);
    else if (!strcmp(name, "alpha"))
        e->alpha = parse_number(pair.value);
}

static bool is_left_out(const level *lv, const entity *e, const char *class_name)
{
    const server_settings *settings = lv->settings;
    if (settings->no_monsters->integer && !strncmp(class_name, "monster_", strlen("monster_")))
        return true;
    const int32_t unwanted = settings->deathmatch->integer
                                 ? NOT_IN_DEATHMATCH
                                 : NOT_ON_EASY << CLAMP(settings->skill->integer, 0, HARD);
    return qc_integer(e->v->spawnflags) & unwanted;
}

static void note_skipped(skipped_classes *skipped, const char *name)
{
    skipped->entity_count++;
    for (uint32_t i = 0; i < skipped->name_count; i++)
        if (!strcmp(skipped->names[i], name))
            return;
    if (skipped->name_count < NAMED_CLASSES)
        skipped->names[skipped->name_count++] = name;
}

static void report_skipped(level *lv, const skipped_classes *skipped)
{
    if (!skipped->entity_count)
        return;
    lv->text.count = 0;
    for (uint32_t i = 0; i < skipped->name_count; i++)
        write_text(&lv->text, "%s\"%.40s\"", i ? ", " : "", skipped->names[i]);
    log_info(lv->host->log, "Entities that the game does not know: %u, such as %s",
             skipped->entity_count, writer_text(&lv->text));
}

static void spawn(level *lv, entity *e, const q_map_entity *source, skipped_classes *skipped)
{
    for (uint32_t i = 0; i < source->pair_count; i++)
        apply_pair(lv, e, source->pairs[i]);
    const char *class_name = qc_text(lv->vm, e->v->classname);
    if (e != level_world(lv) && is_left_out(lv, e, class_name)) {
        entity_remove(lv, e);
        return;
    }
    const qc_function function = qc_find_function(lv->program, class_name);
    if (function && !lv->program->routines[function].is_builtin) {
        entity_call(lv, function, e, level_world(lv));
        return;
    }
    note_skipped(skipped, class_name);
    entity_remove(lv, e);
}

static void settle_rules(level *lv)
{
    const server_settings *settings = lv->settings;
    if (settings->coop->value != 0)
        cvar_set_number(settings->deathmatch, 0);
    cvar_set_number(settings->skill, floorf(CLAMP(settings->skill->value, 0, NIGHTMARE) + 0.5f));
    cvar_set_number(settings->registered, files_exists(lv->host->files, "gfx/pop.lmp"));
    lv->globals->coop = settings->coop->value;
    lv->globals->deathmatch = settings->deathmatch->value;
}

void level_populate(level *lv, float server_flags)
{
    settle_rules(lv);
    lv->time = START_TIME;
    lv->globals->mapname = qc_borrow_string(lv->vm, lv->name);
    lv->globals->serverflags = server_flags;
    for (uint32_t i = 0; i <= lv->players->count; i++)
        entity_create(lv);

    entity *world = level_world(lv);
    world->v->model = qc_borrow_string(lv->vm, lv->models.items[1]->name);
    world->v->modelindex = 1;
    world->v->solid = SOLID_BSP;
    world->v->movetype = MOVE_PUSH;

    skipped_classes skipped = {0};
    lv->loading = true;
    for (uint32_t i = 0; i < lv->map->entity_count && !lv->vm->faulted; i++) {
        entity *e = i ? entity_create(lv) : world;
        if (e)
            spawn(lv, e, &lv->map->entities[i], &skipped);
    }
    lv->loading = false;
    lv->vm->world_locked = true;
    report_skipped(lv, &skipped);
}
