/* Interaction groups. */
#include <stdio.h>

#include "base/maths.h"
#include "testsuite/material/loading.h"

enum { MAX_PLAN = 24, MAX_SUMMARY = 4 * MTR_MAX_STAGES };

static const char kind_letters[] = "BDSPA";

/* A plan has a letter for each stage and | for a separator. Each image is named by its place. */
static const mtr_material *load_plan(const char *plan)
{
    static const char *const blends[] = {"bumpmap", "diffusemap", "specularmap", "parallaxmap",
                                         "emissionmap"};
    writer text = {0};
    write_text(&text, "m {\n");
    for (size_t i = 0; plan[i]; i++) {
        if (plan[i] == '|')
            write_text(&text, "interactionSeparator\n");
        else
            write_text(&text, i % 3 ? "{ if 0 blend %s map %zu }\n" : "%s %zu\n",
                       blends[strchr(kind_letters, plan[i]) - kind_letters], i);
    }
    write_text(&text, "}");
    const mtr_material *material = load_m(writer_text(&text));
    array_free(&text);
    return material;
}

static const char *summary_of(const mtr_material *material)
{
    static char summary[MAX_SUMMARY];
    char *end = summary;
    *end = '\0';
    for (size_t i = 0; i < material->group_count; i++)
        end += sprintf(end, "[%s]", material->groups[i].letters);
    return summary;
}

TEST(a_repeated_kind_or_a_separator_starts_a_group)
{
    CHECK_TEXT(summary_of(load_plan("DSBBDDSBSD")), "[DSB][BD][DSB][SD]");
    CHECK_TEXT(summary_of(load_plan("DSBBDDSBSD|")), "[DSBBDDSBSD]");
    CHECK_TEXT(summary_of(load_plan("ADAPABP")), "[DPB][P]");
    CHECK_TEXT(summary_of(load_plan("||D|A|B||")), "[D][B]");
    CHECK_TEXT(summary_of(load_plan("A|A")), "");
}

TEST(moss_blends_into_rock_with_or_without_a_separator)
{
    for (int separated = 0; separated < 2; separated++) {
        char *text = mem_printf("m { stone vertexColors max(normalZ, 0)\n"
                                "{ blend diffusemap map moss vertexColor }\n"
                                "{ blend bumpmap map moss_n vertexColor } %s\n"
                                "{ blend diffusemap map rock inverseVertexColor }\n"
                                "{ blend bumpmap map rock_n inverseVertexColor } }",
                                separated ? "interactionSeparator" : "");
        const mtr_material *material = load_m(text);
        free(text);
        REQUIRE(CHECK_TEXT(summary_of(material), "[DB][DB]"));
        const mtr_stage *moss = material->groups[0].of_kind[MTR_DIFFUSE].items;
        const mtr_stage *rock = material->groups[1].of_kind[MTR_DIFFUSE].items;
        CHECK(moss->vertex_color == MTR_VERTEX_COLOR_DIRECT);
        CHECK(rock->vertex_color == MTR_VERTEX_COLOR_INVERSE);
        CHECK_TEXT(material->groups[1].of_kind[MTR_BUMP].items->image->name, "rock_n");
    }
}

enum { POND_FRAMES = 60 };

static const mtr_material *load_pond(const char *separator)
{
    writer text = {0};
    write_text(&text, "m { %s { blend specularmap map _white rgb 0.2 }\n", separator);
    for (int i = 0; i < POND_FRAMES; i++)
        write_text(&text,
                   "{ if ((time * 20) %% 60 == %d) program ripple.vfp vertexParm 0 time * 0, 1\n"
                   "fragmentMap 0 _currentRender fragmentMap 1 pond/%02d.png }\n",
                   i, i);
    write_text(&text, "{ blend diffusemap map pond/green colored }\n");
    for (int i = 0; i < POND_FRAMES; i++)
        write_text(&text, "{ if ((time * 20) %% 60 == %d) blend bumpmap map pond/%02d.png }\n", i,
                   i);
    write_text(&text, "%s { blend gl_dst_alpha, gl_one cubeMap sky texgen reflect } }", separator);
    const mtr_material *material = load_m(writer_text(&text));
    array_free(&text);
    return material;
}

TEST(a_pond_keeps_its_frames_in_one_group_and_shows_one_at_a_time)
{
    const mtr_material *pond = load_pond("");
    CHECK_EQUAL(pond->group_count, POND_FRAMES);
    CHECK(strncmp(summary_of(pond), "[SDB][B][B]", 11) == 0);

    pond = load_pond("interactionSeparator");
    REQUIRE(pond->group_count == 1 && pond->ambient.count == POND_FRAMES + 1);
    const mtr_stages frames = pond->groups->of_kind[MTR_BUMP];
    REQUIRE(frames.count == POND_FRAMES);
    for (size_t tick = 0; tick < 2 * POND_FRAMES; tick++) {
        test_registers()[MTR_TIME] = ((float)tick + 0.5f) / 20;
        mtr_evaluate(&pond->program, test_registers());
        for (size_t i = 0; i < frames.count; i++)
            CHECK_EQUAL(test_registers()[frames.items[i].condition], i == tick % POND_FRAMES);
    }
}

/* The reference: the group of each lit stage, and the summary, worked out on the letters. */
static void plain_groups(const char *plan, size_t group_of[], char *summary)
{
    char groups[MAX_PLAN + 1][MAX_PLAN + 1] = {{0}};
    size_t last = 0;
    for (size_t i = 0; plan[i]; i++) {
        if (strchr(plan, '|') ? plan[i] == '|' && *groups[last] : !!strchr(groups[last], plan[i]))
            last++;
        group_of[i] = plan[i] == 'A' ? 0 : last;
        if (plan[i] != '|' && plan[i] != 'A')
            groups[last][strlen(groups[last])] = plan[i];
    }
    *summary = '\0';
    for (size_t i = 0; i <= last && *groups[i]; i++)
        summary += sprintf(summary, "[%s]", groups[i]);
}

static void check_places(const mtr_material *material, const char *plan, const size_t group_of[])
{
    size_t seen[MAX_PLAN][MTR_AMBIENT + 1] = {{0}}, expected = 0, total = material->ambient.count;
    for (size_t i = 0; plan[i]; i++) {
        if (plan[i] == '|')
            continue;
        const size_t kind = (size_t)(strchr(kind_letters, plan[i]) - kind_letters);
        const mtr_stages list =
            kind == MTR_AMBIENT ? material->ambient : material->groups[group_of[i]].of_kind[kind];
        const size_t place = seen[group_of[i]][kind]++;
        REQUIRE_THAT(place < list.count && strtoul(list.items[place].image->name, NULL, 10) == i,
                     "stage %zu of %s is out of place", i, plan);
        expected++;
    }
    for (size_t i = 0; i < material->group_count; i++)
        for (size_t kind = 0; kind < MTR_LIT_KINDS; kind++)
            total += material->groups[i].of_kind[kind].count;
    CHECK_EQUAL(total, expected);
}

TEST(random_stages_group_as_the_reference_does)
{
    rng random = {11};
    for (uint32_t round = 0; round < 2000; round++) {
        char plan[MAX_PLAN + 1] = {0}, summary[MAX_SUMMARY];
        size_t group_of[MAX_PLAN] = {0};
        for (size_t i = 0; i < round / 2 % MAX_PLAN; i++)
            plan[i] = "BDSPA|"[rng_next(&random) % (5 + round % 2)];
        plain_groups(plan, group_of, summary);
        const mtr_material *material = load_plan(plan);
        REQUIRE_THAT(strcmp(summary_of(material), summary) == 0, "%s gives %s, not %s", plan,
                     summary_of(material), summary);
        check_places(material, plan, group_of);
    }
}
