#include "testsuite/mapbuild/compiled.h"

#include "formats/bsp.h"

const q_bsp *compiled_with(mapbuild_input input)
{
    static arena pool;
    arena_free(&pool);
    mapbuild_output output;
    q_error error, warning;
    REQUIRE_THAT(mapbuild_compile(&input, &output, &error), "%s", error.text);
    const q_bsp *map = bsp_load(&pool, "test.bsp", writer_bytes(&output.bsp),
                                writer_bytes(&output.lit), &warning, &error);
    mapbuild_output_free(&output);
    REQUIRE_THAT(map, "%s", error.text);
    REQUIRE_THAT(!warning.text[0], "%s", warning.text);
    return map;
}

const q_bsp *compiled(const char *text)
{
    return compiled_with((mapbuild_input){.text = text});
}

const char *compile_error(const char *text)
{
    static q_error error;
    mapbuild_output output;
    if (mapbuild_compile(&(mapbuild_input){.name = "bad.map", .text = text}, &output, &error))
        error_format(&error, "it compiled");
    mapbuild_output_free(&output);
    return error.text;
}

const char *face_texture(const q_bsp *map, const q_bsp_face *face)
{
    return map->textures[map->texinfos[face->texinfo].texture].name;
}
