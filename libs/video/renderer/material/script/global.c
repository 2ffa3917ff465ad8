/* A material's body: its global keywords, and what follows from its stages. */
#include "renderer/material/script/parser.h"

enum { DECAL = 1, TWO_SIDED = 2, TRANSLUCENT = 4 };

static void set_flags(parser *in, int flags)
{
    in->draft.material.flags |= (uint32_t)flags;
}

static void set_coverage(parser *in, int coverage)
{
    in->draft.material.coverage = (mtr_coverage)coverage;
    in->draft.has_coverage = true;
}

static void set_sides(parser *in, int sides)
{
    in->draft.material.sides = (mtr_sides)sides;
    set_flags(in, MTR_NO_SHADOWS);
}

static void set_wrap(parser *in, int wrap)
{
    in->draft.wrap = (mtr_wrap)wrap;
}

static void add_separator(parser *in, UNUSED_VALUE)
{
    in->draft.separators++;
}

static void read_polygon_offset(parser *in, UNUSED_VALUE)
{
    in->draft.material.polygon_offset = parser_optional_number(in, 1);
}

static void read_sort(parser *in, UNUSED_VALUE)
{
    static const keyword words[] = {
        {"subview", .value = MTR_SORT_SUBVIEW},
        {"opaque", .value = MTR_SORT_OPAQUE},
        {"portalSky", .value = MTR_SORT_PORTAL_SKY},
        {"decal", .value = MTR_SORT_DECAL},
        {"far", .value = MTR_SORT_FAR},
        {"medium", .value = MTR_SORT_MEDIUM},
        {"close", .value = MTR_SORT_CLOSE},
        {"almostNearest", .value = MTR_SORT_ALMOST_NEAREST},
        {"nearest", .value = MTR_SORT_NEAREST},
        {"afterFog", .value = MTR_SORT_AFTER_FOG},
        {"postProcess", .value = MTR_SORT_POST_PROCESS},
        {"last", .value = MTR_SORT_LAST},
    };
    static const vocabulary orders = VOCABULARY("sort order", words);
    in->draft.material.sort =
        parser_at_number(in) ? parser_number(in) : (float)parser_keyword(in, &orders);
    in->draft.has_sort = true;
}

static void apply_macro(parser *in, int parts)
{
    if (parts & DECAL) {
        in->draft.material.polygon_offset = 1;
        in->draft.material.sort = MTR_SORT_DECAL;
        in->draft.has_sort = true;
        set_flags(in, MTR_NO_SHADOWS);
    }
    if (parts & TWO_SIDED)
        set_sides(in, MTR_TWO_SIDED);
    if (parts & TRANSLUCENT)
        set_coverage(in, MTR_TRANSLUCENT);
}

static void read_deform_values(parser *in, int kind)
{
    mtr_deform *deform = &in->draft.material.deform;
    const bool turbulent = kind == MTR_DEFORM_TURBULENT;
    if (turbulent) {
        const lexeme name = parser_name(in, "a table");
        deform->table = parser_table_named(in, &name);
    }
    for (size_t i = 0; i < (turbulent ? COUNT_OF(deform->values) : 1); i++)
        deform->values[i] = parser_value(in);
}

static void read_deform(parser *in, UNUSED_VALUE)
{
    static const keyword words[] = {
        {"sprite", .value = MTR_DEFORM_SPRITE},
        {"tube", .value = MTR_DEFORM_TUBE},
        {"expand", read_deform_values, .value = MTR_DEFORM_EXPAND},
        {"move", read_deform_values, .value = MTR_DEFORM_MOVE},
        {"turbulent", read_deform_values, .value = MTR_DEFORM_TURBULENT},
        {"eyeBall", .support = NOT_DRAWN},
        {"flare", .support = NOT_DRAWN, .dropped = "e"},
        {"particle", .support = NOT_DRAWN, .dropped = "w"},
        {"particle2", .support = NOT_DRAWN, .dropped = "w"},
    };
    static const vocabulary deforms = VOCABULARY("deform", words);
    in->draft.material.deform.kind = (mtr_deform_kind)parser_keyword(in, &deforms);
}

static void read_vertex_colors(parser *in, UNUSED_VALUE)
{
    mtr_vertex_colors *colors = arena_new(&in->library->pool, mtr_vertex_colors, 1);
    in->code = &in->vertex_code;
    colors->color[0] = parser_value(in);
    const bool separate = lexeme_is_symbol(&in->next, ',');
    for (size_t i = 1; i < COUNT_OF(colors->color); i++) {
        if (separate)
            parser_expect(in, ',');
        colors->color[i] = separate ? parser_value(in) : colors->color[0];
    }
    colors->program = parser_finish_program(in);
    in->code = &in->frame_code;
    in->draft.material.vertex_colors = colors;
}

static void read_translucency(parser *in, UNUSED_VALUE)
{
    in->draft.material.translucency = parser_value(in);
    in->draft.has_translucency = true;
}

static void read_translucency_map(parser *in, UNUSED_VALUE)
{
    in->draft.material.translucency_map = parser_image(in);
    if (!in->draft.has_translucency)
        in->draft.material.translucency = MTR_ONE;
}

static const keyword global_words[] = {
    {"diffusemap", parser_short_stage, .value = MTR_DIFFUSE},
    {"bumpmap", parser_short_stage, .value = MTR_BUMP},
    {"specularmap", parser_short_stage, .value = MTR_SPECULAR},
    {"parallaxmap", parser_short_stage, .value = MTR_PARALLAX},
    {"basecolormap", parser_short_stage, .value = MTR_DIFFUSE},
    {"normalmap", parser_short_stage, .value = MTR_BUMP},
    {"rmaomap", parser_short_stage, .value = PURPOSE_PACKED},
    {"emissionmap", parser_short_stage, .value = PURPOSE_EMISSION},
    {"interactionSeparator", .read = add_separator},
    {"translucency", .read = read_translucency},
    {"translucencymap", .read = read_translucency_map},
    {"vertexColors", .read = read_vertex_colors},

    {"translucent", set_coverage, .value = MTR_TRANSLUCENT},
    {"forceOpaque", set_coverage, .value = MTR_OPAQUE},
    {"twoSided", set_sides, .value = MTR_TWO_SIDED},
    {"backSided", set_sides, .value = MTR_BACK_SIDED},
    {"noShadows", set_flags, .value = MTR_NO_SHADOWS},
    {"noSelfShadow", set_flags, .value = MTR_NO_SELF_SHADOW},
    {"forceShadows", set_flags, .value = MTR_FORCE_SHADOWS},
    {"noFog", set_flags, .value = MTR_NO_FOG},
    {"unsmoothedTangents", set_flags, .value = MTR_UNSMOOTHED_TANGENTS},
    {"clamp", set_wrap, .value = MTR_WRAP_CLAMP},
    {"zeroClamp", set_wrap, .value = MTR_WRAP_BLACK},
    {"alphaZeroClamp", set_wrap, .value = MTR_WRAP_CLEAR},
    {"polygonOffset", .read = read_polygon_offset},
    {"sort", .read = read_sort},
    {"deform", .read = read_deform},
    {"DECAL_MACRO", apply_macro, .value = DECAL},
    {"TWOSIDED_DECAL_MACRO", apply_macro, .value = DECAL | TWO_SIDED | TRANSLUCENT},
    {"PARTICLE_MACRO", apply_macro, .value = TRANSLUCENT},
    {"GLASS_MACRO", apply_macro, .value = TWO_SIDED | TRANSLUCENT},

    /* For editors, map compilers and games; nothing to do with drawing. */
    {"qer_editorimage", .dropped = "w"},
    {"description", .dropped = "t"},
    {"materialImage", .dropped = "w"},
    {"guiSurf", .dropped = "w"},
    {"fogAlpha", .dropped = "?"},
    {"renderBump", .dropped = "l"},
    {"decalInfo", .dropped = "nnvv"},
    {"frobstage_diffuse", .dropped = "vv"},
    {"frobstage_texture", .dropped = "wvv"},
    {.name = "frobstage_none"},
    {.name = "noOverlays"},
    {.name = "forceOverlays"},
    {.name = "noPortalFog"},
    {.name = "portalSky"},
    {.name = "suppressInSubview"},
    {.name = "isLightgemSurf"},
    {.name = "solid"},
    {.name = "nonsolid"},
    {.name = "water"},
    {.name = "playerclip"},
    {.name = "monsterclip"},
    {.name = "moveableclip"},
    {.name = "ikclip"},
    {.name = "blood"},
    {.name = "trigger"},
    {.name = "aassolid"},
    {.name = "aasobstacle"},
    {.name = "flashlight_trigger"},
    {.name = "nullNormal"},
    {.name = "areaportal"},
    {.name = "qer_nocarve"},
    {.name = "discrete"},
    {.name = "noFragment"},
    {.name = "slick"},
    {.name = "collision"},
    {.name = "noimpact"},
    {.name = "nodamage"},
    {.name = "ladder"},
    {.name = "nosteps"},
    {.name = "metal"},
    {.name = "stone"},
    {.name = "flesh"},
    {.name = "wood"},
    {.name = "cardboard"},
    {.name = "liquid"},
    {.name = "glass"},
    {.name = "plastic"},
    {.name = "ricochet"},
    {.name = "surftype10"},
    {.name = "surftype11"},
    {.name = "surftype12"},
    {.name = "surftype13"},
    {.name = "surftype14"},
    {.name = "surftype15"},

    {"mirror", .support = NOT_DRAWN},
    {"spectrum", .support = NOT_DRAWN, .dropped = "n"},
    {"ambientLight", .support = NOT_DRAWN},
    {"blendLight", .support = NOT_DRAWN},
    {"fogLight", .support = NOT_DRAWN},
    {"cubicLight", .support = NOT_DRAWN},
    {"lightFalloffImage", .support = NOT_DRAWN, .dropped = "i"},
    {"lightAmbientDiffuse", .support = NOT_DRAWN, .dropped = "i"},
    {"lightAmbientSpecular", .support = NOT_DRAWN, .dropped = "i"},

    /* Doom 3 and its descendants */
    {"renderBumpFlat", .support = FOREIGN, .dropped = "l"},
    {"ambientRimColor", .support = FOREIGN, .dropped = "e,e,e"},
    {"lightFalloffCubeMap", .support = FOREIGN, .dropped = "i"},
    {"mikktspace", .support = FOREIGN},
    {"directPortal", .support = FOREIGN, .dropped = "l"},
    /* Quake III */
    {"noDrop", .support = FOREIGN},
    {"surfaceParm", .support = FOREIGN, .dropped = "w"},
    {"cull", .support = FOREIGN, .dropped = "w"},
    {"deformVertexes", .support = FOREIGN, .dropped = "l"},
    {"qer_trans", .support = FOREIGN, .dropped = "n"},
};
const vocabulary global_keywords = VOCABULARY("keyword", global_words);

static mtr_coverage natural_coverage(const mtr_material *material)
{
    if (material->group_count)
        return MTR_OPAQUE;
    if (!material->ambient.count)
        return MTR_TRANSLUCENT;
    const mtr_stage *first = material->ambient.items;
    const bool blended =
        first->destination != MTR_FACTOR_ZERO || first->source >= MTR_FACTOR_DST_COLOR;
    return blended ? MTR_TRANSLUCENT : MTR_OPAQUE;
}

static void settle_defaults(global_draft *draft)
{
    mtr_material *material = &draft->material;
    if (!draft->has_coverage)
        material->coverage = natural_coverage(material);
    if (material->flags & MTR_READS_SCREEN) {
        material->coverage = MTR_TRANSLUCENT;
        material->sort = MTR_SORT_POST_PROCESS;
    } else if (!draft->has_sort && material->polygon_offset != 0) {
        material->sort = MTR_SORT_DECAL;
    } else if (!draft->has_sort && material->coverage == MTR_TRANSLUCENT) {
        material->sort = MTR_SORT_MEDIUM;
    }
    if (material->flags & MTR_FORCE_SHADOWS)
        material->flags &= ~(uint32_t)MTR_NO_SHADOWS;
    else if (material->coverage == MTR_TRANSLUCENT)
        material->flags |= MTR_NO_SHADOWS;
}

static void begin_material(parser *in, uint32_t flags)
{
    in->draft = (global_draft){.material.flags = flags};
    in->code = &in->frame_code;
    in->stages.count = in->code->constants.count = in->code->operations.count = 0;
}

mtr_material parser_material(parser *in)
{
    begin_material(in, 0);
    const lexeme open = parser_take(in);
    while (parser_in_block(in, &open)) {
        if (lexeme_is_symbol(&in->next, '{'))
            parser_stage(in);
        else
            parser_keyword(in, &global_keywords);
    }
    if (in->failed) {
        begin_material(in, MTR_BROKEN);
        parser_default_stage(in);
    }
    parser_group_stages(in);
    settle_defaults(&in->draft);
    in->draft.material.program = parser_finish_program(in);
    return in->draft.material;
}
