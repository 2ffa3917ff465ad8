#include "host/cvar.h"

#include <stdio.h>

#include "base/maths.h"
#include "host/command.h"
#include "host/names.h"

/* Large, and held exactly by both a float and an int. */
#define INTEGER_LIMIT 0x1p30f

struct cvar_table {
    name_table by_name;
    arena pool; /* the cvars and their specs' strings */
};

cvar_table *cvar_table_create(void)
{
    return mem_new(cvar_table, 1);
}

void cvar_table_destroy(cvar_table *cvars)
{
    if (!cvars)
        return;
    for (size_t i = 0; i < cvars->by_name.capacity; i++) {
        const cvar *variable = cvars->by_name.slots[i].item;
        if (variable) {
            free((char *)variable->text);
            free((char *)variable->saved_text);
        }
    }
    names_free(&cvars->by_name);
    arena_free(&cvars->pool);
    free(cvars);
}

/* The new text may be the old one. */
static void replace_text(const char **slot, const char *text)
{
    char *old = (char *)*slot;
    *slot = mem_string(text);
    free(old);
}

static const char *keep_text(cvar_table *cvars, const char *text)
{
    return text ? arena_string(&cvars->pool, text, strlen(text)) : "";
}

cvar *cvar_find(const cvar_table *cvars, const char *name)
{
    return names_find(&cvars->by_name, name);
}

cvar *cvar_obtain(cvar_table *cvars, const char *name)
{
    cvar *variable = cvar_find(cvars, name);
    if (!variable) {
        variable = arena_new(&cvars->pool, cvar, 1);
        variable->spec =
            (cvar_spec){.name = keep_text(cvars, name), .default_value = "", .help = ""};
        variable->text = mem_string("");
        variable->saved_text = mem_string("");
        names_add(&cvars->by_name, variable->spec.name, variable);
    }
    return variable;
}

cvar *cvar_register(cvar_table *cvars, const cvar_spec *spec)
{
    cvar *variable = cvar_obtain(cvars, spec->name);
    if (!variable->registered) {
        variable->registered = true;
        variable->spec.default_value = keep_text(cvars, spec->default_value);
        variable->spec.help = keep_text(cvars, spec->help);
        variable->spec.saved |= spec->saved;
        variable->spec.open_to = spec->open_to;
        if (!*variable->text)
            cvar_set(variable, variable->spec.default_value);
    }
    if (!variable->spec.changed) {
        variable->spec.changed = spec->changed;
        variable->spec.context = spec->context;
    }
    return variable;
}

void cvar_forget(cvar_table *cvars, const void *context)
{
    for (size_t i = 0; i < cvars->by_name.capacity; i++) {
        cvar *variable = cvars->by_name.slots[i].item;
        if (variable && variable->spec.context == context)
            variable->spec.changed = NULL;
    }
}

cvar **cvar_list(const cvar_table *cvars)
{
    name_entry *sorted = names_sorted(&cvars->by_name);
    cvar **list = mem_new(cvar *, cvars->by_name.count + 1);
    for (size_t i = 0; i < cvars->by_name.count; i++)
        list[i] = sorted[i].item;
    free(sorted);
    return list;
}

void cvar_mark_saved(cvar *variable)
{
    variable->spec.saved = true;
}

void cvar_set_unsaved(cvar *variable, const char *text)
{
    variable->set_by_server = false;
    if (strcmp(variable->text, text) == 0)
        return;
    replace_text(&variable->text, text);
    variable->value = command_text_number(variable->text);
    variable->integer = (int)CLAMP(variable->value, -INTEGER_LIMIT, INTEGER_LIMIT);
    if (variable->spec.changed)
        variable->spec.changed(variable->spec.context, variable);
}

void cvar_set(cvar *variable, const char *text)
{
    replace_text(&variable->saved_text, text);
    cvar_set_unsaved(variable, variable->saved_text);
}

void cvar_set_number(cvar *variable, float value)
{
    char text[32];
    snprintf(text, sizeof text, "%.7g", (double)value);
    cvar_set(variable, text);
}

bool cvar_set_from(cvar *variable, const char *text, command_origin origin)
{
    if (origin > variable->spec.open_to)
        return false;
    (origin == ORIGIN_USER ? cvar_set : cvar_set_unsaved)(variable, text);
    variable->set_by_server = origin == ORIGIN_SERVER;
    return true;
}

void cvar_undo_server(cvar_table *cvars)
{
    /* A callback may add cvars, and so move the table. */
    cvar **list = cvar_list(cvars);
    for (cvar **at = list; *at; at++)
        if ((*at)->set_by_server)
            cvar_set_unsaved(*at, (*at)->saved_text);
    free(list);
}
