/* Loading renderer modules. */
#ifndef HOST_PLUGIN_H
#define HOST_PLUGIN_H

#include "quench/plugin.h"

/* Opens vid_render_NAME.so in the folder QUENCH_MODULE_PATH, or else in the installed one. The
 * module stays loaded until the program ends, since drivers do not survive being unloaded. */
const q_module *plugin_load(const char *name, q_error *error);

#endif
