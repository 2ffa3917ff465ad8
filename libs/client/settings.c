#include "client/settings.h"

typedef enum setting_kind { PLAIN, SAVED, SHARED } setting_kind;

static cvar *add(cvar_table *cvars, const char *name, const char *value, setting_kind kind,
                 const char *help)
{
    return cvar_register(cvars, &(cvar_spec){
                                    .name = name,
                                    .default_value = value,
                                    .help = help,
                                    .saved = kind == SAVED,
                                    .open_to = kind == SHARED ? ORIGIN_SERVER : ORIGIN_GAME,
                                });
}

void client_settings_register(client_settings *settings, cvar_table *cvars)
{
#define REGISTER(name, ...) settings->name = add(cvars, #name, __VA_ARGS__);
    CLIENT_SETTINGS(REGISTER)
#undef REGISTER
    settings->gl_fullbrights = cvar_obtain(cvars, "gl_fullbrights");
    settings->gl_overbright_models = cvar_obtain(cvars, "gl_overbright_models");
    settings->sv_gravity = cvar_obtain(cvars, "sv_gravity");
}
