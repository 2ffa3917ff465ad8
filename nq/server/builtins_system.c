/* Builtins that reach the host: files, cvars, commands and the console. */
#include "nq/server/builtins.h"
#include "nq/server/peer.h"

typedef uint32_t precache_finder(const level *lv, const char *name);
typedef bool precache_adder(level *lv, const char *name, q_error *error);

static void return_first_argument(level *lv)
{
    return_string(lv, qc_argument(lv->vm, 0)->string);
}

static void precache(level *lv, precache_finder *find, precache_adder *add)
{
    const char *name = arg_text(lv, 0);
    q_error error;
    return_first_argument(lv);
    if (find(lv, name))
        return;
    if (!*name)
        qc_fault(lv->vm, "precache of an empty name");
    else if (!lv->loading)
        qc_fault(lv->vm, "%s: precached after the map has started", name);
    else if (!add(lv, name, &error))
        qc_fault(lv->vm, "%s", error.text);
}

static void do_precache_model(level *lv)
{
    precache(lv, level_model_index, level_add_model);
}

static void do_precache_sound(level *lv)
{
    precache(lv, level_sound_index, level_add_sound);
}

static void do_model_exists(level *lv)
{
    const char *name = arg_text(lv, 0);
    return_number(lv, level_model_index(lv, name) || files_exists(lv->host->files, name));
}

static void do_map_exists(level *lv)
{
    char *path = level_map_path(arg_text(lv, 0));
    return_number(lv, files_exists(lv->host->files, path));
    free(path);
}

static void do_checkextension(level *lv)
{
    const char *name = arg_text(lv, 0);
    const nq_version version = lv->protocol.version;
    return_number(lv, !strcasecmp(name, "QUENCH_EXISTS") ||
                          (!strcasecmp(name, "DP_ENT_ALPHA") && version != NQ_VERSION_ORIGINAL) ||
                          (!strcasecmp(name, "DP_ENT_SCALE") && version == NQ_VERSION_RMQ));
}

static void do_cvar(level *lv)
{
    const cvar *variable = cvar_find(lv->host->cvars, arg_text(lv, 0));
    return_number(lv, variable ? variable->value : 0);
}

static void do_cvar_set(level *lv)
{
    const char *name = arg_text(lv, 0);
    cvar *variable = cvar_find(lv->host->cvars, name);
    if (!variable)
        log_debug(lv->host->log, "The game set the unknown cvar %s", name);
    else if (!cvar_set_from(variable, arg_text(lv, 1), ORIGIN_GAME))
        log_debug(lv->host->log, "The game may not set %s", name);
}

static void do_localcmd(level *lv)
{
    shell_add_piece(lv->host->shell, arg_joined_text(lv, 0), ORIGIN_GAME);
}

static void do_changelevel(level *lv)
{
    if (lv->leaving)
        return;
    lv->leaving = true;
    lv->text.count = 0;
    write_text(&lv->text, "changelevel ");
    command_quote(&lv->text, arg_text(lv, 0));
    shell_add(lv->host->shell, writer_text(&lv->text), ORIGIN_GAME);
}

static void do_setspawnparms(level *lv)
{
    const peer *client = roster_of_entity(lv->players, arg_entity(lv, 0)->number);
    if (client)
        memcpy(lv->globals->parms, client->parms, sizeof client->parms);
    else
        qc_fault(lv->vm, "setspawnparms of an entity that is no client");
}

static void do_dprint(level *lv)
{
    const cvar *developer = cvar_find(lv->host->cvars, "developer");
    if (developer && developer->value != 0)
        log_text(lv->host->log, arg_joined_text(lv, 0));
}

/* The parts of a vector are also declared as fields, named with _x, _y and _z. */
static bool is_worth_showing(const qc_definition *field, const qc_word *value)
{
    const size_t length = strlen(field->name);
    if (field->type == QC_VOID || (length > 2 && field->name[length - 2] == '_'))
        return false;
    return field->type == QC_VECTOR ? !v3_is_zero(qc_get_vector(value)) : value->bits != 0;
}

static void print_entity(level *lv, const entity *e)
{
    writer *out = &lv->text;
    out->count = 0;
    write_text(out, "entity %u%s\n", e->number, e->free ? " (removed)" : "");
    for (uint32_t i = 0; i < lv->program->field_count && !e->free; i++) {
        const qc_definition *field = &lv->program->fields[i];
        const qc_word *value = qc_fields(lv->vm, e->number) + field->offset;
        if (is_worth_showing(field, value)) {
            write_text(out, "  %-16s", field->name);
            qc_describe(lv->vm, field->type, value, out);
            write_text(out, "\n");
        }
    }
    log_text(lv->host->log, writer_text(out));
}

static void do_eprint(level *lv)
{
    print_entity(lv, arg_entity(lv, 0));
}

static void do_coredump(level *lv)
{
    for (uint32_t i = 0; i < lv->vm->entity_count; i++)
        print_entity(lv, &lv->entities[i]);
}

static void do_error(level *lv)
{
    const char *text = arg_joined_text(lv, 0);
    qc_fault(lv->vm, "%.*s", (int)strcspn(text, "\n"), text);
}

static void do_break(level *lv)
{
    qc_fault(lv->vm, "break statement");
}

/* The entity goes, and the map plays on. */
static void do_objerror(level *lv)
{
    entity *e = builtin_self(lv);
    const char *text = arg_joined_text(lv, 0);
    const q_vec3 at = entity_center(e);
    log_warning(lv->host->log, "%s at %.0f %.0f %.0f: %.*s", qc_text(lv->vm, e->v->classname), at.x,
                at.y, at.z, (int)strcspn(text, "\n"), text);
    entity_remove(lv, e);
}

/* precache_file (68, 77) speaks to the compiler, and traceon and traceoff (29, 30) to a debugger.
 */
static builtin *const functions[] = {
    [6] = do_break,
    [10] = do_error,
    [11] = do_objerror,
    [19] = do_precache_sound,
    [20] = do_precache_model,
    [25] = do_dprint,
    [28] = do_coredump,
    [29] = return_first_argument,
    [30] = return_first_argument,
    [31] = do_eprint,
    [45] = do_cvar,
    [46] = do_localcmd,
    [68] = return_first_argument,
    [70] = do_changelevel,
    [72] = do_cvar_set,
    [75] = do_precache_model,
    [76] = do_precache_sound,
    [77] = return_first_argument,
    [78] = do_setspawnparms,
    [99] = do_checkextension,
    [190] = do_model_exists,
    [191] = do_map_exists,
};

const builtin_table builtins_system = {functions, COUNT_OF(functions)};
