/* Preloaded into every test. Graphics drivers keep memory in their globals, and once they are
 * unloaded LeakSanitizer can neither see those nor tell whose the memory was. */
#include <dlfcn.h>

int dlclose(void *handle)
{
    (void)handle;
    return 0;
}
