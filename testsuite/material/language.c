/* What keywords and names mean. */
#include "testsuite/material/loading.h"

static const mtr_material *current;

static const mtr_material *load_body(const char *body)
{
    char *text = mem_printf("m { %s }", body);
    current = load_m(text);
    free(text);
    return current;
}

static const mtr_stage *load_ambient(const char *keywords)
{
    char *body = mem_printf("{ map a %s }", keywords);
    load_body(body);
    free(body);
    REQUIRE(current->ambient.count == 1);
    return current->ambient.items;
}

static float value(mtr_register which)
{
    return value_of(&current->program, which);
}

TEST(coverage_sort_and_shadows_follow_from_the_body)
{
    static const struct {
        const char *body;
        mtr_coverage coverage;
        float sort, offset;
        mtr_sides sides;
        bool shadows;
    } cases[] = {
        {"", MTR_TRANSLUCENT, 4, 0, MTR_FRONT_SIDED, false},
        {"diffusemap a { blend add map b }", MTR_OPAQUE, 0, 0, MTR_FRONT_SIDED, true},
        {"{ map a } { blend add map b }", MTR_OPAQUE, 0, 0, MTR_FRONT_SIDED, true},
        {"{ blend filter map a }", MTR_TRANSLUCENT, 4, 0, MTR_FRONT_SIDED, false},
        {"forceOpaque { blend add map a }", MTR_OPAQUE, 0, 0, MTR_FRONT_SIDED, true},
        {"{ map a alphaTest .5 } twoSided", MTR_PERFORATED, 0, 0, MTR_TWO_SIDED, false},
        {"forceShadows backSided bumpmap a", MTR_OPAQUE, 0, 0, MTR_BACK_SIDED, true},
        {"polygonOffset\nbumpmap a", MTR_OPAQUE, 2, 1, MTR_FRONT_SIDED, true},
        {"polygonOffset -3 sort -1.5", MTR_TRANSLUCENT, -1.5f, -3, MTR_FRONT_SIDED, false},
        {"DECAL_MACRO diffusemap a", MTR_OPAQUE, 2, 1, MTR_FRONT_SIDED, false},
        {"twosided_decal_macro bumpmap a", MTR_TRANSLUCENT, 2, 1, MTR_TWO_SIDED, false},
        {"GLASS_MACRO sort afterFog bumpmap a", MTR_TRANSLUCENT, 90, 0, MTR_TWO_SIDED, false},
        {"sort far { map _currentRender }", MTR_TRANSLUCENT, 100, 0, MTR_FRONT_SIDED, false},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mtr_material *m = load_body(cases[i].body);
        CHECK_THAT(m->coverage == cases[i].coverage && m->sort == cases[i].sort &&
                       m->polygon_offset == cases[i].offset && m->sides == cases[i].sides &&
                       !(m->flags & MTR_NO_SHADOWS) == cases[i].shadows,
                   "%s", cases[i].body);
    }
}

TEST(blend_modes_are_pairs_of_factors)
{
    static const struct {
        const char *text;
        mtr_factor source, destination;
    } cases[] = {
        {"", MTR_FACTOR_ONE, MTR_FACTOR_ZERO},
        {"blend blend", MTR_FACTOR_SRC_ALPHA, MTR_FACTOR_ONE_MINUS_SRC_ALPHA},
        {"blend add", MTR_FACTOR_ONE, MTR_FACTOR_ONE},
        {"blend modulate", MTR_FACTOR_DST_COLOR, MTR_FACTOR_ZERO},
        {"blend none", MTR_FACTOR_ZERO, MTR_FACTOR_ONE},
        {"blend GL_SRC_ALPHA_SATURATE,GL_SRC_COLOR", MTR_FACTOR_SRC_ALPHA_SATURATE,
         MTR_FACTOR_SRC_COLOR},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mtr_stage *stage = load_ambient(cases[i].text);
        CHECK_THAT(stage->source == cases[i].source && stage->destination == cases[i].destination,
                   "%s", cases[i].text);
    }
}

TEST(stage_settings_are_kept)
{
    const mtr_stage *stage = load_ambient("color 2, 3, 4, 5 green 6 alphaTest .25 maskColor");
    CHECK(value(stage->color[0]) == 2 && value(stage->color[1]) == 6);
    CHECK(value(stage->color[2]) == 4 && value(stage->color[3]) == 5);
    CHECK_EQUAL(value(stage->alpha_test), 0.25);
    CHECK_EQUAL(stage->flags, MTR_ALPHA_TESTED | MTR_MASK_RED | MTR_MASK_GREEN | MTR_MASK_BLUE);

    stage = load_ambient("colored rgb 0 cameraCubeMap sky texGen skybox nearest");
    CHECK(stage->color[2] == MTR_ZERO && stage->color[3] == MTR_PARM + 3);
    CHECK(stage->layout == MTR_LAYOUT_CAMERA_CUBE && stage->texgen == MTR_TEXGEN_SKYBOX);
    CHECK(stage->filter == MTR_FILTER_NEAREST);

    stage = load_body("{ map a } zeroClamp { map b } { map c noClamp }")->ambient.items;
    CHECK(stage[0].wrap == MTR_WRAP_REPEAT && stage[1].wrap == MTR_WRAP_BLACK);
    CHECK(stage[2].wrap == MTR_WRAP_REPEAT);

    CHECK(load_ambient("videoMap loop a.roq")->flags & MTR_SKIPPED);
    load_ambient("vertexParm 1 time * 2, 3 fragmentMap 7 cubeMap linear clamp sky");
    CHECK_EQUAL(current->program.constant_count, 0);
}

TEST(the_transform_written_last_acts_first)
{
    static const struct {
        const char *text;
        float s, t; /* where (1, 2) goes when the time is 0.25 */
    } cases[] = {
        {"", 1, 2},
        {"scroll time, 3", 1.25f, 5},
        {"scale 2, 3", 2, 6},
        {"centerScale 2, 3", 1.5f, 5},
        {"shear 2, time", 4, 2.125f},
        {"rotate time", -1, 1},
        {"rotate time rotate -.25", 1, 2},
        {"translate 1, 1 scale 2, time", 3, 1.5f},
        {"scale 2, time translate 1, 1", 4, 0.75f},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mtr_stage *stage = load_ambient(cases[i].text);
        test_registers()[MTR_TIME] = 0.25f;
        for (size_t row = 0; row < 2; row++) {
            const mtr_register *cells = stage->matrix[row];
            const float moved = value(cells[0]) + 2 * value(cells[1]) + value(cells[2]);
            CHECK_THAT(moved == (row ? cases[i].t : cases[i].s), "%s: %g", cases[i].text, moved);
        }
    }
    load_ambient("scale 2, 2 rotate .1 shear 1, 2");
    CHECK_EQUAL(current->program.operation_count, 0);
}

TEST(image_programs_are_trees)
{
    const mtr_image *image =
        load_ambient("map addnormals(A\\B.TGA, heightmap(scale(_Albedo, 1, 2, 3, -4), 5))")->image;
    REQUIRE(image->kind == MTR_IMAGE_ADD_NORMALS && image->input_count == 2);
    CHECK(image->inputs[0]->kind == MTR_IMAGE_FILE);
    CHECK_TEXT(image->inputs[0]->name, "a/b");
    image = image->inputs[1];
    REQUIRE(image->kind == MTR_IMAGE_HEIGHTMAP && image->numbers[0] == 5);
    image = image->inputs[0];
    REQUIRE(image->kind == MTR_IMAGE_SCALE && image->numbers[3] == -4);
    CHECK(image->inputs[0]->kind == MTR_IMAGE_ALBEDO);

    CHECK(load_ambient("map _white.tga")->image->kind == MTR_IMAGE_WHITE);
    CHECK(load_ambient("map add")->image->kind == MTR_IMAGE_FILE);
    CHECK_TEXT(load_ambient("map 2d/+0a-b.v2// note\n")->image->name, "2d/+0a-b.v2");
    CHECK_TEXT(load_ambient("map \"{my fence}.png\"")->image->name, "{my fence}");
}

TEST(parallax_has_defaults_and_settings)
{
    const mtr_parallax *p =
        load_body("parallaxmap a")->groups->of_kind[MTR_PARALLAX].items->parallax;
    CHECK(value(p->min) == -0.1f && value(p->max) == 0 && p->grazing_angle == 0.3f);
    CHECK(p->linear_steps == 20 && p->refine_steps == 5 && p->shadow_steps == 20);
    CHECK_NEAR(value(p->shadow_softness), 0.015, 1e-6);

    load_body("{ blend parallaxmap map a min min(-1, 0) max parm4 linearSteps 8 refineSteps 2\n"
              "shadowSteps 6 grazingAngle .5 offsetExternalShadows 1 }");
    p = current->groups->of_kind[MTR_PARALLAX].items->parallax;
    test_registers()[MTR_PARM + 4] = 3;
    CHECK(value(p->min) == -1 && value(p->max) == 3 && value(p->shadow_softness) == 2);
    CHECK(p->linear_steps == 8 && p->refine_steps == 2 && p->shadow_steps == 6);
    CHECK(p->grazing_angle == 0.5f && p->offset_external_shadows);
}

TEST(physically_based_stages_join_the_groups)
{
    const mtr_material *m = load_body("basecolormap a normalmap b { blend rmaomap map c gloss .5 }"
                                      "emissionmap _emission translucencymap d");
    REQUIRE(m->group_count == 1 && m->ambient.count == 1);
    CHECK_TEXT(m->groups->letters, "DBS");
    const mtr_stage *packed = m->groups->of_kind[MTR_SPECULAR].items;
    CHECK(packed->flags == MTR_PACKED && value(packed->gloss) == 0.5f);
    CHECK(m->ambient.items->flags == MTR_EMISSIVE);
    CHECK(m->ambient.items->destination == MTR_FACTOR_ONE);
    CHECK(m->translucency_map && value(m->translucency) == 1);
    CHECK_EQUAL(value(load_body("translucency 0 translucencymap d")->translucency), 0);
}

TEST(deforms_keep_their_arguments)
{
    CHECK(load_body("deform tube")->deform.kind == MTR_DEFORM_TUBE);
    CHECK(load_body("deform flare 2")->deform.kind == MTR_DEFORM_NONE);
    CHECK_EQUAL(value(load_body("deform expand 2 * 3")->deform.values[0]), 6);
    const mtr_deform deform = load_body("deform turbulent sinTable 2 (time - 3) 4")->deform;
    REQUIRE(deform.kind == MTR_DEFORM_TURBULENT && deform.table);
    CHECK(value(deform.values[0]) == 2 && value(deform.values[1]) == -3);
    CHECK(value(deform.values[2]) == 4);
}

TEST(vertex_colors_have_a_program_of_their_own)
{
    load_body("vertexColors positionZ / 64, normalX, 0, 1 { map a red time * 2 }");
    const mtr_vertex_colors *colors = current->vertex_colors;
    REQUIRE(colors);
    CHECK(colors->program.operation_count == 1 && current->program.operation_count == 1);
    test_registers()[MTR_POSITION + 2] = 16;
    CHECK_EQUAL(value_of(&colors->program, colors->color[0]), 0.25);
    CHECK(colors->color[1] == MTR_NORMAL && colors->color[3] == MTR_ONE);
    CHECK_EQUAL(load_body("vertexColors normalY")->vertex_colors->color[3], MTR_NORMAL + 1);
}

static const char *name_of(const mtr_material *material)
{
    return material ? material->name : "";
}

TEST(names_come_before_patterns_and_maps_before_the_game)
{
    const mtr_library *all = load_text(
        "textures/wood* {} \"textures/e1/*\" {} Textures\\Wood1.TGA {} textures/w?od3 {}\n"
        "material textures/e2/wood1 {} textures/#lava {} textures/+0pad {}\n"
        "\"textures/{bars\" {} progs/dog.mdl_0 {} progs/dog.mdl_1 {}");
    CHECK_TEXT(loaded_messages(), "");
    CHECK_TEXT(name_of(mtr_find(all, "TEXTURES/wood1.png")), "textures/wood1");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e2", "WOOD1")), "textures/e2/wood1");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e1", "wood1")), "textures/wood1");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e1", "wood3")), "textures/wood*");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e1", "rock")), "textures/e1/*");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e2", "wxod3")), "textures/w?od3");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e2", "rock")), "");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e2", "*lava")), "textures/#lava");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e2", "+0pad")), "textures/+0pad");
    CHECK_TEXT(name_of(mtr_find_texture(all, "e2", "{bars")), "textures/{bars");
    CHECK_TEXT(name_of(mtr_find_skin(all, "progs/dog.mdl", 1)), "progs/dog.mdl_1");
    CHECK_TEXT(name_of(mtr_find_skin(all, "progs/dog.mdl", 2)), "");
}

TEST(the_first_declaration_wins_and_tables_serve_all_files)
{
    static const char first[] = "m { { map a red later[0] } }";
    static const char second[] = "M.png { }\ntable later {{ 7, 8 }}\ntable Later {{ 1, 2 }}";
    const mtr_source sources[] = {{"a.mtr", {(const uint8_t *)first, sizeof first}},
                                  {"b.mtr", {(const uint8_t *)second, sizeof second}}};
    const mtr_library *library = load_sources(sources, COUNT_OF(sources));
    CHECK(library->material_count == 2 && library->table_count == 2);
    CHECK_TEXT(loaded_messages(),
               "b.mtr:1:1: warning: 'm' is already declared in a.mtr, and that one wins\n"
               "b.mtr:3:7: warning: table 'later' is already declared, and the first one wins\n");
    current = mtr_find(library, "m");
    CHECK_EQUAL(value(current->ambient.items->color[0]), 7);
}

TEST(files_read_alike_however_they_were_saved)
{
    static const char *const texts[] = {
        "m // }\n{\npolygonOffset\n/* { */ diffusemap a/b\n}\n",
        "\xef\xbb\xbfm // }\r\n{\r\npolygonOffset\r\ndiffusemap a/b\r\n}",
        "M // }\r{\rPOLYGONOFFSET\r\"DiffuseMap\" \"A\\B.Jpg\"\r}\r",
    };
    for (size_t i = 0; i < 2 * COUNT_OF(texts); i++) {
        const mtr_material *m =
            mtr_find(load_bytes(texts[i / 2], strlen(texts[i / 2]) + i % 2), "m");
        CHECK_TEXT(loaded_messages(), "");
        REQUIRE(m && m->group_count == 1 && m->polygon_offset == 1);
        CHECK_TEXT(m->groups->of_kind[MTR_DIFFUSE].items->image->name, "a/b");
    }
    CHECK_EQUAL(load_text("")->material_count, 0);
}
