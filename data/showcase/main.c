/* make-showcase SOURCE... >pak0.pak: builds the showcase. Sources go by their last names. */
#include <errno.h>
#include <stdio.h>

#include "data/showcase/models.h"
#include "data/showcase/screen.h"
#include "data/showcase/textures.h"
#include "formats/write.h"

typedef struct workshop {
    studio art;
    ARRAY(mapbuild_file) sources;
    ARRAY(pak_file_source) files;
    q_error error;
} workshop;

static bool read_source(workshop *shop, const char *path)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return error_set(&shop->error, "%s: %s", path, strerror(errno));
    char *text = NULL;
    size_t capacity = 0;
    const ssize_t length = getdelim(&text, &capacity, '\0', file);
    const char *slash = strrchr(path, '/');
    if (length > 0)
        array_push(&shop->sources, (mapbuild_file){slash ? slash + 1 : path,
                                                   arena_string(&shop->art.pool, text, length)});
    free(text);
    fclose(file);
    return length > 0 || error_set(&shop->error, "%s is empty, or cannot be read", path);
}

static bool find_source(workshop *shop, const char *name, const char **text)
{
    ARRAY_EACH (source, &shop->sources)
        if (strcmp(source->name, name) == 0) {
            *text = source->text;
            return true;
        }
    return error_set(&shop->error, "%s is not among the sources", name);
}

/* Empties the writer. */
static void add_file(workshop *shop, const char *path, writer *bytes)
{
    const q_bytes copy = {arena_copy(&shop->art.pool, bytes->items, bytes->count), bytes->count};
    array_push(&shop->files, (pak_file_source){path, copy});
    array_free(bytes);
}

static bool add_text(workshop *shop, const char *name)
{
    const char *text;
    if (!find_source(shop, name, &text))
        return false;
    array_push(&shop->files, (pak_file_source){name, {(const uint8_t *)text, strlen(text)}});
    return true;
}

static void write_studio_palette(studio *art, writer *out)
{
    write_palette(out, &art->palette);
}

static bool add_art(workshop *shop)
{
    static const struct {
        const char *path;
        void (*write)(studio *art, writer *out);
    } list[] = {
        {"gfx/palette.lmp", write_studio_palette},    {"gfx/conback.lmp", screen_write_backdrop},
        {"progs/flame.mdl", models_write_torch},      {"progs/flame2.mdl", models_write_fire},
        {"progs/quaddama.mdl", models_write_crystal}, {"progs/orrery.mdl", models_write_orrery},
        {"progs/s_light.spr", models_write_glow},
    };
    writer out = {0};
    for (size_t i = 0; i < COUNT_OF(list); i++) {
        list[i].write(&shop->art, &out);
        add_file(shop, list[i].path, &out);
    }
    const char *glyphs;
    if (!find_source(shop, "font.txt", &glyphs) ||
        !screen_write_wad(&shop->art, glyphs, &out, &shop->error))
        return false;
    add_file(shop, "gfx.wad", &out);
    return true;
}

static bool add_map(workshop *shop)
{
    mapbuild_input input = {.name = "showcase.map",
                            .includes = shop->sources.items,
                            .include_count = shop->sources.count,
                            .palette = &shop->art.palette,
                            .format = MAPBUILD_BSP2,
                            .lit_water = true};
    input.textures = textures_paint(&shop->art, &input.texture_count);
    mapbuild_output output;
    if (!find_source(shop, input.name, &input.text) ||
        !mapbuild_compile(&input, &output, &shop->error))
        return false;
    add_file(shop, "maps/showcase.bsp", &output.bsp);
    add_file(shop, "maps/showcase.lit", &output.lit);
    return true;
}

static bool print_pak(workshop *shop)
{
    writer pak = {0};
    write_pak(&pak, shop->files.items, shop->files.count);
    const bool ok = (fwrite(pak.items, pak.count, 1, stdout) == 1 && fflush(stdout) == 0) ||
                    error_set(&shop->error, "cannot write the pak: %s", strerror(errno));
    array_free(&pak);
    return ok;
}

int main(int argc, char **argv)
{
    workshop shop = {0};
    studio_open(&shop.art);
    bool ok = true;
    for (int i = 1; ok && i < argc; i++)
        ok = read_source(&shop, argv[i]);
    ok = ok && add_text(&shop, "quake.rc") && add_text(&shop, "default.cfg") && add_art(&shop) &&
         add_map(&shop) && print_pak(&shop);
    if (!ok)
        fprintf(stderr, "make-showcase: %s\n", shop.error.text);
    array_free(&shop.sources);
    array_free(&shop.files);
    arena_free(&shop.art.pool);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
