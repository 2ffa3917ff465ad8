/* Console variables. Names are compared without regard to case. */
#ifndef HOST_CVAR_H
#define HOST_CVAR_H

#include "base/memory.h"
#include "host/origin.h"

typedef struct cvar_table cvar_table;
typedef struct cvar cvar;

typedef void cvar_callback(void *context, const cvar *variable);

typedef struct cvar_spec {
    const char *name, *default_value, *help; /* copied; help may be NULL */
    bool saved;                              /* belongs in the user's config */
    command_origin open_to;                  /* the least trusted origin that may set it */
    cvar_callback *changed;                  /* called after the text has changed; may be NULL */
    void *context;
} cvar_spec;

/* Lasts as long as its table. Read the members directly; change them through the functions. */
struct cvar {
    const char *text;       /* lasts until the next change */
    float value;            /* the number that the text starts with, or 0; always finite */
    int integer;            /* the same, cut to a whole number */
    const char *saved_text; /* what the user last chose */
    cvar_spec spec;
    bool set_by_server;
    bool registered; /* false while it has only been set, by `set` or by a config */
};

cvar_table *cvar_table_create(void);
void cvar_table_destroy(cvar_table *cvars);

/* A value that was set before survives, and the callback is not called for it. Registering a name
 * again gives the same cvar, and adds the callback if it had none. */
cvar *cvar_register(cvar_table *cvars, const cvar_spec *spec) NEVER_NULL;
/* Drops the callbacks that have this context, for an owner that goes before the table. */
void cvar_forget(cvar_table *cvars, const void *context);
/* NULL if there is none. */
cvar *cvar_find(const cvar_table *cvars, const char *name);
/* Finds it, or makes an unregistered one that is empty, and gets its default once registered. */
cvar *cvar_obtain(cvar_table *cvars, const char *name) NEVER_NULL;
/* All of them in alphabetical order, ending with NULL; free the list. */
cvar **cvar_list(const cvar_table *cvars) NEVER_NULL;
/* Makes it belong in the user's config. */
void cvar_mark_saved(cvar *variable);

void cvar_set(cvar *variable, const char *text);
void cvar_set_number(cvar *variable, float value);
/* For this run only: the config keeps what the user last chose. */
void cvar_set_unsaved(cvar *variable, const char *text);
/* False if the origin may not set it. Only what the user sets is saved. */
bool cvar_set_from(cvar *variable, const char *text, command_origin origin);
/* Gives back the user's choice to those that a server was the last to set. */
void cvar_undo_server(cvar_table *cvars);

#endif
