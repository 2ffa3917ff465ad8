/* Config files, and the commands and video flags of the command line. */
#ifndef HOST_CONFIGS_H
#define HOST_CONFIGS_H

#include "host/host.h"

typedef struct config config;

/* Applies each +set, before anything is registered. */
void config_apply_sets(cvar_table *cvars, arguments line);

/* Adds exec and stuffcmds. */
config *config_create(const host *h);
void config_destroy(config *settings);

void config_queue_startup(config *settings);
/* Writes config.cfg, unless it was never asked for or could not be read, which would lose what it
 * holds. */
void config_save(const config *settings);

#endif
