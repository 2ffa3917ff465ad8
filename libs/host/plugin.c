#include "host/plugin.h"

#include <dlfcn.h>
#include <string.h>

#include "base/memory.h"

static void *open_library(const char *name, q_error *error)
{
    const char *folder = getenv("QUENCH_MODULE_PATH");
    char *path =
        mem_printf("%s/vid_render_%s.so", folder && *folder ? folder : QUENCH_MODULE_DIR, name);
    void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    if (!library)
        error_format(error, "%s", dlerror());
    free(path);
    return library;
}

const q_module *plugin_load(const char *name, q_error *error)
{
    if (!*name || name[strspn(name, "abcdefghijklmnopqrstuvwxyz0123456789_")]) {
        error_format(error, "\"%s\" is not the name of a module", name);
        return NULL;
    }
    void *library = open_library(name, error);
    if (!library)
        return NULL;

    q_module_entry *entry = (q_module_entry *)dlsym(library, Q_MODULE_ENTRY);
    const q_module *module = entry ? entry(Q_ABI_VERSION) : NULL;
    if (!module)
        error_format(error, "vid_render_%s.so %s", name,
                     entry ? "was built for another version of Quench"
                           : "is not a renderer module");
    return module;
}
