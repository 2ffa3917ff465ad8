/* Dependencies point one way: every include in the sources is held to the table below. */
#include <ftw.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"
#include "testsuite/support/test.h"

enum { MAX_USES = 8, OPEN_FOLDERS = 16 };

#define RENDERER "libs/video/renderer/"

/* A file belongs to the first layer whose folder starts its path. It may include from that layer,
 * from those it uses, and from the public headers. */
static const struct layer {
    const char *name, *folder;
    const char *uses[MAX_USES];
} layers[] = {
    {"public", "include/", {NULL}},
    {"base", "libs/base/", {NULL}},
    {"formats", "libs/formats/", {"base"}},
    {"world", "libs/world/", {"base", "formats"}},
    {"device", RENDERER "device/", {"base"}},
    {"gl", RENDERER "gl/module.c", {"base", "device", "renderer"}},
    {"glsl", RENDERER "glsl/module.c", {"base", "device", "renderer"}},
    {"vulkan", RENDERER "vulkan/module.c", {"base", "device", "renderer"}},
    {"gl", RENDERER "gl/", {"base", "device", "OpenGL"}},
    {"glsl", RENDERER "glsl/", {"base", "device", "gl", "OpenGL"}},
    {"vulkan", RENDERER "vulkan/", {"base", "device", "Vulkan"}},
    {"mtr", RENDERER "material/script/", {"base"}},
    {"renderer", RENDERER, {"base", "formats", "world", "device", "mtr"}},
    {"host", "libs/host/", {"base", "formats", "world", "SDL"}},
    {"client", "libs/client/", {"base", "formats", "world", "host"}},
    {"nq", "nq/", {"base", "formats", "world", "host", "client"}},
    {"tools", "tools/", {"base", "formats", "world", "host", "mtr"}},
};

/* Where an include leads, by how its name starts: to a folder of ours, or to an outside layer. */
static const struct {
    const char *start, *folder, *outside;
} origins[] = {
    {"quench/", "include/", NULL},
    {"renderer/", "libs/video/", NULL},
    {"nq/", "", NULL},
    {"tools/", "", NULL},
    {"testsuite/", NULL, "tests"},
    {"..", NULL, "a relative path"},
    {"libs/", "", NULL},
    {"glad/", NULL, "OpenGL"},
    {"GL", NULL, "OpenGL"},
    {"EGL/", NULL, "OpenGL"},
    {"SDL_opengl", NULL, "OpenGL"},
    {"SDL", NULL, "SDL"},
    {"vulkan/", NULL, "Vulkan"},
    {"glslang/", NULL, "Vulkan"},
    {"", "libs/", NULL},
};

static size_t root_length, includes_seen;

static bool starts_with(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

static const struct layer *layer_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (starts_with(path, layers[i].folder))
            return &layers[i];
    return NULL;
}

/* NULL for a header that is open to all, such as the C library's. */
static const char *layer_included(const char *header)
{
    size_t i = 0;
    while (!starts_with(header, origins[i].start))
        i++;
    if (origins[i].outside)
        return origins[i].outside;
    char *path = mem_printf("%s%s", origins[i].folder, header);
    const struct layer *layer = layer_of(path);
    free(path);
    return layer && layer != layers ? layer->name : NULL;
}

static bool may_include(const char *path, const char *header)
{
    const struct layer *from = layer_of(path);
    const char *to = layer_included(header);
    if (!from)
        return false;
    for (size_t i = 0; to && i < MAX_USES && from->uses[i]; i++)
        if (strcmp(from->uses[i], to) == 0)
            return true;
    return !to || strcmp(from->name, to) == 0;
}

static int check_file(const char *path, const struct stat *status, int kind)
{
    (void)status;
    const char *extension = strrchr(path, '.');
    if (kind != FTW_F || !extension ||
        (strcmp(extension, ".c") != 0 && strcmp(extension, ".h") != 0))
        return 0;
    FILE *file = fopen(path, "r");
    if (!file)
        return -1;
    for (char line[256], header[sizeof line]; fgets(line, sizeof line, file);) {
        if (sscanf(line, " # include %*[\"<]%255[^\">]", header) != 1)
            continue;
        includes_seen++;
        CHECK_THAT(may_include(path + root_length, header), "%s may not include %s",
                   path + root_length, header);
    }
    fclose(file);
    return 0;
}

TEST(the_table_forbids_what_it_should)
{
    CHECK(may_include(RENDERER "glsl/backend.c", "glad/gl.h"));
    CHECK(may_include(RENDERER "scene/world.c", "renderer/device/gpu.h"));
    CHECK(!may_include(RENDERER "scene/world.c", "glad/gl.h"));
    CHECK(!may_include(RENDERER "scene/world.c", "renderer/gl/context.h"));
    CHECK(!may_include(RENDERER "scene/world.c", "host/cvar.h"));
    CHECK(!may_include(RENDERER "device/gpu.c", "vulkan/vulkan.h"));
    CHECK(!may_include(RENDERER "gl/backend.c", "renderer/material/material.h"));
    CHECK(!may_include(RENDERER "vulkan/backend.c", "formats/bsp.h"));
    CHECK(!may_include("libs/host/window.c", "SDL_opengl.h"));
    CHECK(!may_include("libs/client/view.c", "nq/protocol.h"));
    CHECK(!may_include("libs/formats/bsp.c", "world/world.h"));
    CHECK(!may_include("include/quench/frame.h", "base/maths.h"));
    CHECK(!may_include("libs/unlisted/file.c", "stdio.h"));
}

TEST(the_sources_keep_to_the_table)
{
    static const char *const folders[] = {"include", "libs", "nq", "tools"};
    const char *root = getenv("QUENCH_SOURCE_DIR");
    if (!root)
        test_skip("QUENCH_SOURCE_DIR is not set");
    root_length = strlen(root) + 1;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char *path = mem_printf("%s/%s", root, folders[i]);
        CHECK_THAT(ftw(path, check_file, OPEN_FOLDERS) == 0, "cannot read %s", path);
        free(path);
    }
    CHECK(includes_seen > 0);
}
