#include "nq/server/level.h"

#include "nq/server/builtins.h"
#include "world/world.h"

#define WORD_OF(type, member) (offsetof(type, member) / sizeof(qc_word))

static const char GAME_CODE[] = "progs.dat", EXPLORE_CODE[] = "explore.dat";

char *level_map_path(const char *name)
{
    return mem_printf("maps/%s.bsp", name);
}

static bool load_map(level *lv, q_error *error)
{
    char *path = level_map_path(lv->name);
    assets_expire_model(lv->host->assets, path); /* it may have been compiled again */
    const bool loaded = level_add_model(lv, path, error);
    free(path);
    if (!loaded)
        return false;
    const model_asset *world = lv->models.items[1];
    lv->map = world->bsp;
    if (!lv->map)
        return error_set(error, "%s: not a map", world->name);
    for (uint32_t i = 1; i < lv->map->submodel_count; i++) {
        char name[sizeof "*4294967295"];
        snprintf(name, sizeof name, "*%u", i);
        if (!level_add_model(lv, name, error))
            return error_prefix(error, "%s", world->name);
    }
    return true;
}

static bool load_program(level *lv, q_error *error)
{
    const char *name = files_exists(lv->host->files, GAME_CODE) ? GAME_CODE : EXPLORE_CODE;
    game_file file;
    if (!files_read(lv->host->files, name, &file, error))
        return false;
    lv->program = qc_program_load(name, file.bytes, error);
    files_release(&file);
    if (!lv->program)
        return false;
    if (lv->program->layout_checksum != GAME_LAYOUT_CHECKSUM ||
        lv->program->global_words < sizeof(game_globals) / sizeof(qc_word) ||
        lv->program->field_words < sizeof(game_fields) / sizeof(qc_word))
        return error_set(error, "%s: its system variables are not those of NetQuake", name);
    return true;
}

static const qc_definition *find_number_field(const level *lv, const char *name)
{
    const qc_definition *field = qc_find_field(lv->program, name);
    return field && field->type == QC_FLOAT ? field : NULL;
}

static void start_machine(level *lv)
{
    const qc_options options = {
        .max_entities = NQ_MAX_ENTITIES,
        .builtin = builtins_run,
        .context = lv,
        .self_global = WORD_OF(game_globals, self),
        .time_global = WORD_OF(game_globals, time),
        .frame_field = WORD_OF(game_fields, frame),
        .think_field = WORD_OF(game_fields, think),
        .next_think_field = WORD_OF(game_fields, nextthink),
    };
    lv->vm = qc_machine_create(lv->program, &options);
    lv->globals = (game_globals *)lv->vm->globals;
    lv->entities = mem_new(entity, NQ_MAX_ENTITIES);
    lv->alpha_field = find_number_field(lv, "alpha");
    lv->scale_field = find_number_field(lv, "scale");
    lv->gravity_field = find_number_field(lv, "gravity");
    lv->items2_field = find_number_field(lv, "items2");
}

static bool choose_protocol(level *lv, q_error *error)
{
    const int version = lv->settings->protocol->integer;
    if (version != NQ_VERSION_ORIGINAL && version != NQ_VERSION_FITZ && version != NQ_VERSION_RMQ)
        return error_set(error, "sv_protocol must be 15, 666 or 999");
    lv->protocol.version = (nq_version)version;
    lv->protocol.flags = version == NQ_VERSION_RMQ ? NQ_FLOAT_COORDS | NQ_SHORT_ANGLES : 0;
    const arguments line = lv->host->arguments;
    lv->weapon_as_index = arguments_has(line, "-hipnotic") || arguments_has(line, "-rogue") ||
                          arguments_has(line, "-quoth");
    return true;
}

level *level_open(const level_context *context, const char *name, q_error *error)
{
    level *lv = mem_new(level, 1);
    lv->host = context->host;
    lv->settings = context->settings;
    lv->players = context->players;
    const char *dot = strrchr(name, '.');
    const bool has_extension = dot && !strcasecmp(dot, ".bsp");
    lv->name = arena_string(&lv->memory, name, has_extension ? (size_t)(dot - name) : strlen(name));
    const cvar *seed = lv->settings->random_seed;
    lv->random.state = *seed->text ? (uint64_t)seed->integer : (uint64_t)(clock_now() * 1e6);
    array_push(&lv->models, NULL);
    array_push(&lv->sounds, "");
    if (!choose_protocol(lv, error) || !load_map(lv, error) || !load_program(lv, error)) {
        level_close(lv);
        return NULL;
    }
    start_machine(lv);
    grid_init(&lv->solids, lv->map->submodels[0].bounds, &lv->memory);
    grid_init(&lv->triggers, lv->map->submodels[0].bounds, &lv->memory);
    lv->visible = arena_new(&lv->memory, uint64_t, world_set_words(lv->map));
    lv->watched.visible = arena_new(&lv->memory, uint64_t, world_set_words(lv->map));
    return lv;
}

void level_close(level *lv)
{
    if (!lv)
        return;
    while (lv->models.count)
        assets_release_model(lv->host->assets, lv->models.items[--lv->models.count]);
    for (int i = 0; i < NQ_MAX_STYLES; i++)
        array_free(&lv->styles[i]);
    array_free(&lv->models);
    array_free(&lv->sounds);
    array_free(&lv->signon.bytes);
    array_free(&lv->signon.cuts);
    array_free(&lv->reliable);
    array_free(&lv->unreliable);
    array_free(&lv->found);
    array_free(&lv->pushed);
    array_free(&lv->text);
    free(lv->entities);
    qc_machine_destroy(lv->vm);
    qc_program_destroy(lv->program);
    arena_free(&lv->memory);
    free(lv);
}

uint32_t level_model_index(const level *lv, const char *name)
{
    /* Submodels follow the world in order, and there may be thousands. */
    const uint32_t submodels = lv->map ? lv->map->submodel_count : 0;
    if (*name == '*') {
        const unsigned long number = strtoul(name + 1, NULL, 10);
        return number && number < submodels ? (uint32_t)number + 1 : 0;
    }
    for (uint32_t i = 1; i < lv->models.count; i = MAX(i, submodels) + 1)
        if (!strcasecmp(lv->models.items[i]->name, name))
            return i;
    return 0;
}

uint32_t level_sound_index(const level *lv, const char *name)
{
    for (uint32_t i = 1; i < lv->sounds.count; i++)
        if (!strcmp(lv->sounds.items[i], name))
            return i;
    return 0;
}

bool level_add_model(level *lv, const char *name, q_error *error)
{
    if (lv->models.count == NQ_MAX_MODELS)
        return error_set(error, "%s: more than %d models", name, NQ_MAX_MODELS);
    const model_asset *world = lv->map ? lv->models.items[1] : NULL;
    const model_asset *model = assets_load_model(lv->host->assets, name, world, error);
    if (model)
        array_push(&lv->models, model);
    return model;
}

bool level_add_sound(level *lv, const char *name, q_error *error)
{
    if (lv->sounds.count == NQ_MAX_SOUNDS)
        return error_set(error, "%s: more than %d sounds", name, NQ_MAX_SOUNDS);
    array_push(&lv->sounds, arena_string(&lv->memory, name, strlen(name)));
    return true;
}
