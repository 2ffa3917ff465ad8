#include "renderer/embedded.h"

#include <string.h>

#include "base/memory.h"

static const struct {
    const char *name, *text;
} files[] = {
#include "embedded.inc"
};

const char *embedded_text(const char *name, const char *extension)
{
    const size_t length = strlen(name);
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        const char *file = files[i].name;
        if (strncmp(file, name, length) == 0 && file[length] == '.' &&
            strcmp(file + length + 1, extension) == 0)
            return files[i].text;
    }
    return NULL;
}
