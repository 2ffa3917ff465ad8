#include "config.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "nq/engine.h"

static const char usage[] =
    "Usage: quench-nq [FLAG]... [+COMMAND [WORD]...]...\n"
    "Plays Quake maps and NetQuake demos. With no game data, it opens its own showcase.\n"
    "\n"
    "  -basedir FOLDER      the folder that holds id1\n"
    "  -game NAME           a mod's folder in it; also -hipnotic, -rogue and -quoth\n"
    "  -width N, -height N  the size of the window\n"
    "  -window, -fullscreen\n"
    "  -offscreen           draw with no window or display\n"
    "  --help, --version\n"
    "\n"
    "  +map NAME            start a game\n"
    "  +playdemo NAME       play a demo\n"
    "  +timedemo NAME       play it as fast as it goes, and report the frame rate\n"
    "  +set vid_render gl|glsl|vulkan\n"
    "\n"
    "Escape opens the console, where cmdlist and cvarlist show the rest.\n";

/* Drivers allocate and free megabytes each frame, which glibc would hand back to the system each
 * time, to be faulted in again. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 32 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}

int main(int argc, char **argv)
{
    const char *const *words = (const char *const *)argv;
    const arguments line = {words + (argc > 0), argc > 0 ? argc - 1 : 0};
    if (arguments_has(line, "--help") || arguments_has(line, "-help") || arguments_has(line, "-h"))
        return fputs(usage, stdout) < 0;
    if (arguments_has(line, "--version") || arguments_has(line, "-version"))
        return puts("quench-nq " PACKAGE_VERSION) < 0;

    keep_freed_memory();
    q_error error;
    host *h = host_create(argc, words, stdout, &error);
    if (!h) {
        fprintf(stderr, "quench-nq: %s\n", error.text);
        return EXIT_FAILURE;
    }
    engine *game = engine_create(h);
    host_queue_startup(h);
    engine_run(game);
    const int status = host_finish(h);
    engine_destroy(game);
    host_destroy(h);
    return status;
}
