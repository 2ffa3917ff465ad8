/* Stages and their keywords. */
#include "renderer/material/script/parser.h"

enum { MAX_PARALLAX_STEPS = 1000, VERTEX_PARMS = 4, FRAGMENT_MAPS = 8 };
enum { RED = 1, GREEN = 2, BLUE = 4, ALPHA = 8, RGB = RED | GREEN | BLUE, CHANNELS = 4 };
enum { TRANSLATE, SCALE, CENTER_SCALE, SHEAR, ROTATE };
enum { LOWEST, HIGHEST, SOFTNESS, LINEAR_STEPS, REFINE_STEPS, SHADOW_STEPS, GRAZING, EXTERNAL };
enum { FACTORS = MTR_FACTOR_SRC_ALPHA_SATURATE + 1 };

#define FACTOR_PAIR(source, destination) (MTR_FACTOR_##source * FACTORS + MTR_FACTOR_##destination)

static void set_factors(parser *in, int pair)
{
    in->stage.stage.source = (mtr_factor)(pair / FACTORS);
    in->stage.stage.destination = (mtr_factor)(pair % FACTORS);
}

static void set_purpose(parser *in, int purpose)
{
    mtr_stage *stage = &in->stage.stage;
    if (purpose == PURPOSE_PACKED) {
        stage->kind = MTR_SPECULAR;
        stage->flags |= MTR_PACKED;
    } else if (purpose == PURPOSE_EMISSION) {
        set_factors(in, FACTOR_PAIR(ONE, ONE));
        stage->flags |= MTR_EMISSIVE;
    } else {
        stage->kind = (mtr_stage_kind)purpose;
    }
}

static const keyword destination_words[] = {
    {"gl_zero", .value = MTR_FACTOR_ZERO},
    {"gl_one", .value = MTR_FACTOR_ONE},
    {"gl_src_color", .value = MTR_FACTOR_SRC_COLOR},
    {"gl_one_minus_src_color", .value = MTR_FACTOR_ONE_MINUS_SRC_COLOR},
    {"gl_src_alpha", .value = MTR_FACTOR_SRC_ALPHA},
    {"gl_one_minus_src_alpha", .value = MTR_FACTOR_ONE_MINUS_SRC_ALPHA},
    {"gl_dst_alpha", .value = MTR_FACTOR_DST_ALPHA},
    {"gl_one_minus_dst_alpha", .value = MTR_FACTOR_ONE_MINUS_DST_ALPHA},
};
static const vocabulary destinations = VOCABULARY("destination factor", destination_words);

static void read_destination(parser *in, int source)
{
    parser_expect(in, ',');
    set_factors(in, source * FACTORS + parser_keyword(in, &destinations));
}

static const keyword blend_words[] = {
    {"diffusemap", set_purpose, .value = MTR_DIFFUSE},
    {"bumpmap", set_purpose, .value = MTR_BUMP},
    {"specularmap", set_purpose, .value = MTR_SPECULAR},
    {"parallaxmap", set_purpose, .value = MTR_PARALLAX},
    {"basecolormap", set_purpose, .value = MTR_DIFFUSE},
    {"normalmap", set_purpose, .value = MTR_BUMP},
    {"rmaomap", set_purpose, .value = PURPOSE_PACKED},
    {"emissionmap", set_purpose, .value = PURPOSE_EMISSION},
    {"blend", set_factors, .value = FACTOR_PAIR(SRC_ALPHA, ONE_MINUS_SRC_ALPHA)},
    {"add", set_factors, .value = FACTOR_PAIR(ONE, ONE)},
    {"filter", set_factors, .value = FACTOR_PAIR(DST_COLOR, ZERO)},
    {"modulate", set_factors, .value = FACTOR_PAIR(DST_COLOR, ZERO)},
    {"none", set_factors, .value = FACTOR_PAIR(ZERO, ONE)},
    {"gl_zero", read_destination, .value = MTR_FACTOR_ZERO},
    {"gl_one", read_destination, .value = MTR_FACTOR_ONE},
    {"gl_dst_color", read_destination, .value = MTR_FACTOR_DST_COLOR},
    {"gl_one_minus_dst_color", read_destination, .value = MTR_FACTOR_ONE_MINUS_DST_COLOR},
    {"gl_src_alpha", read_destination, .value = MTR_FACTOR_SRC_ALPHA},
    {"gl_one_minus_src_alpha", read_destination, .value = MTR_FACTOR_ONE_MINUS_SRC_ALPHA},
    {"gl_dst_alpha", read_destination, .value = MTR_FACTOR_DST_ALPHA},
    {"gl_one_minus_dst_alpha", read_destination, .value = MTR_FACTOR_ONE_MINUS_DST_ALPHA},
    {"gl_src_alpha_saturate", read_destination, .value = MTR_FACTOR_SRC_ALPHA_SATURATE},
};
static const vocabulary blends = VOCABULARY("blend mode", blend_words);

static void read_blend(parser *in, UNUSED_VALUE)
{
    in->stage.stage.kind = MTR_AMBIENT;
    in->stage.stage.flags &= ~(uint32_t)(MTR_PACKED | MTR_EMISSIVE);
    parser_keyword(in, &blends);
}

static void read_map(parser *in, int layout)
{
    in->stage.stage.layout = (mtr_layout)layout;
    in->stage.stage.image = parser_image(in);
}

static void read_condition(parser *in, UNUSED_VALUE)
{
    in->stage.stage.condition = parser_value(in);
}

static void read_gloss(parser *in, UNUSED_VALUE)
{
    in->stage.stage.gloss = parser_value(in);
}

static void read_alpha_test(parser *in, UNUSED_VALUE)
{
    in->stage.stage.alpha_test = parser_value(in);
    in->stage.stage.flags |= MTR_ALPHA_TESTED;
    in->draft.material.coverage = MTR_PERFORATED;
    in->draft.has_coverage = true;
}

static void read_channels(parser *in, int channels)
{
    const mtr_register value = parser_value(in);
    for (int i = 0; i < CHANNELS; i++)
        if (channels >> i & 1)
            in->stage.stage.color[i] = value;
}

static void read_color(parser *in, UNUSED_VALUE)
{
    for (int i = 0; i < CHANNELS; i++) {
        if (i)
            parser_expect(in, ',');
        in->stage.stage.color[i] = parser_value(in);
    }
}

static void set_colored(parser *in, UNUSED_VALUE)
{
    for (int i = 0; i < CHANNELS; i++)
        in->stage.stage.color[i] = (mtr_register)(MTR_PARM + i);
}

static void set_flags(parser *in, int flags)
{
    in->stage.stage.flags |= (uint32_t)flags;
}

static void set_wrap(parser *in, int wrap)
{
    in->stage.stage.wrap = (mtr_wrap)wrap;
}

static void set_filter(parser *in, int filter)
{
    in->stage.stage.filter = (mtr_filter)filter;
}

static void set_vertex_color(parser *in, int use)
{
    in->stage.stage.vertex_color = (mtr_vertex_color)use;
}

static void read_texgen(parser *in, UNUSED_VALUE)
{
    static const keyword words[] = {
        {"reflect", .value = MTR_TEXGEN_REFLECT},
        {"skybox", .value = MTR_TEXGEN_SKYBOX},
        {"wobbleSky", .value = MTR_TEXGEN_SKYBOX, .support = NOT_DRAWN, .dropped = "eee"},
        {"screen", .support = SKIPS_STAGE},
        {"screen2", .support = SKIPS_STAGE},
        {"normal", .support = FOREIGN},
    };
    static const vocabulary modes = VOCABULARY("texGen mode", words);
    in->stage.stage.texgen = (mtr_texgen)parser_keyword(in, &modes);
}

/* sum + a * b. Most of a matrix is zeros, which need no code. */
static operand add_product(parser *in, operand sum, operand a, operand b)
{
    if ((!a.varies && a.value == 0) || (!b.varies && b.value == 0))
        return sum;
    return parser_operate(in, MTR_ADD, sum, parser_operate(in, MTR_MULTIPLY, a, b));
}

/* The new transform acts before those that are there. */
static void append_transform(parser *in, operand transform[2][3])
{
    for (int row = 0; row < 2; row++) {
        operand *cells = in->stage.matrix[row];
        const operand s = cells[0], t = cells[1];
        cells[0] = cells[1] = operand_of(0);
        for (int column = 0; column < 3; column++) {
            cells[column] = add_product(in, cells[column], s, transform[0][column]);
            cells[column] = add_product(in, cells[column], t, transform[1][column]);
        }
    }
    set_flags(in, MTR_TRANSFORMED);
}

static void read_transform(parser *in, int kind)
{
    operand m[2][3] = {[0][0] = operand_of(1), [1][1] = operand_of(1)};
    const operand first = parser_expression(in);
    if (kind == ROTATE) {
        const mtr_index *tables = &in->library->tables;
        m[0][0] = m[1][1] = parser_look_up(in, mtr_index_find(tables, "costable"), first);
        m[1][0] = parser_look_up(in, mtr_index_find(tables, "sintable"), first);
        m[0][1] = parser_operate(in, MTR_SUBTRACT, operand_of(0), m[1][0]);
    } else {
        parser_expect(in, ',');
        m[0][kind == TRANSLATE ? 2 : kind == SHEAR] = first;
        m[1][kind == TRANSLATE ? 2 : kind != SHEAR] = parser_expression(in);
    }
    if (kind != TRANSLATE && kind != SCALE) /* the middle of the image stays where it is */
        for (int row = 0; row < 2; row++)
            m[row][2] = add_product(in, operand_of(0.5f), operand_of(-0.5f),
                                    parser_operate(in, MTR_ADD, m[row][0], m[row][1]));
    append_transform(in, m);
}

static void read_parallax(parser *in, int setting)
{
    stage_draft *draft = &in->stage;
    if (draft->stage.kind != MTR_PARALLAX)
        parser_fail(in, &in->keyword, "'%.*s' must come after 'blend parallaxmap'",
                    LEXEME_TEXT(in->keyword));
    switch (setting) {
    case LOWEST:
        draft->lowest = parser_expression(in);
        break;
    case HIGHEST:
        draft->highest = parser_expression(in);
        break;
    case SOFTNESS:
        draft->softness = parser_expression(in);
        draft->has_softness = true;
        break;
    case LINEAR_STEPS:
        draft->parallax.linear_steps = (uint16_t)parser_integer(in, 1, MAX_PARALLAX_STEPS);
        break;
    case REFINE_STEPS:
        draft->parallax.refine_steps = (uint16_t)parser_integer(in, 0, MAX_PARALLAX_STEPS);
        break;
    case SHADOW_STEPS:
        draft->parallax.shadow_steps = (uint16_t)parser_integer(in, 0, MAX_PARALLAX_STEPS);
        break;
    case GRAZING:
        draft->parallax.grazing_angle = parser_number(in);
        break;
    default:
        draft->parallax.offset_external_shadows = parser_integer(in, 0, 1);
    }
}

static void drop_vertex_parm(parser *in, UNUSED_VALUE)
{
    parser_integer(in, 0, VERTEX_PARMS - 1);
    parser_drop_expressions(in, CHANNELS);
}

static void drop_fragment_map(parser *in, UNUSED_VALUE)
{
    parser_integer(in, 0, FRAGMENT_MAPS - 1);
    for (const keyword *option; (option = vocabulary_find(&stage_keywords, &in->next));) {
        if (option->read != read_map && option->read != set_wrap && option->read != set_filter &&
            option->read != set_flags)
            break;
        parser_take(in);
    }
    parser_image(in);
}

static void drop_loop(parser *in, UNUSED_VALUE)
{
    if (lexeme_is(&in->next, "loop"))
        parser_take(in);
}

static const keyword stage_words[] = {
    {"map", read_map, .value = MTR_LAYOUT_FLAT},
    {"cubeMap", read_map, .value = MTR_LAYOUT_CUBE},
    {"cameraCubeMap", read_map, .value = MTR_LAYOUT_CAMERA_CUBE},
    {"blend", .read = read_blend},
    {"if", .read = read_condition},
    {"rgb", read_channels, .value = RGB},
    {"rgba", read_channels, .value = RGB | ALPHA},
    {"red", read_channels, .value = RED},
    {"green", read_channels, .value = GREEN},
    {"blue", read_channels, .value = BLUE},
    {"alpha", read_channels, .value = ALPHA},
    {"color", .read = read_color},
    {"colored", .read = set_colored},
    {"vertexColor", set_vertex_color, .value = MTR_VERTEX_COLOR_DIRECT},
    {"inverseVertexColor", set_vertex_color, .value = MTR_VERTEX_COLOR_INVERSE},
    {"alphaTest", .read = read_alpha_test},
    {"gloss", .read = read_gloss},

    {"scroll", read_transform, .value = TRANSLATE},
    {"translate", read_transform, .value = TRANSLATE},
    {"scale", read_transform, .value = SCALE},
    {"centerScale", read_transform, .value = CENTER_SCALE},
    {"shear", read_transform, .value = SHEAR},
    {"rotate", read_transform, .value = ROTATE},
    {"texGen", .read = read_texgen},

    {"clamp", set_wrap, .value = MTR_WRAP_CLAMP},
    {"noClamp", set_wrap, .value = MTR_WRAP_REPEAT},
    {"zeroClamp", set_wrap, .value = MTR_WRAP_BLACK},
    {"alphaZeroClamp", set_wrap, .value = MTR_WRAP_CLEAR},
    {"nearest", set_filter, .value = MTR_FILTER_NEAREST},
    {"linear", set_filter, .value = MTR_FILTER_LINEAR},
    {"highQuality", set_flags, .value = MTR_UNCOMPRESSED},
    {"forceHighQuality", set_flags, .value = MTR_UNCOMPRESSED},
    {"uncompressed", set_flags, .value = MTR_UNCOMPRESSED},
    {"noPicmip", set_flags, .value = MTR_FULL_SIZE},

    {"ignoreAlphaTest", set_flags, .value = MTR_IGNORE_ALPHA_TEST},
    {"ignoreDepth", set_flags, .value = MTR_IGNORE_DEPTH},
    {"maskRed", set_flags, .value = MTR_MASK_RED},
    {"maskGreen", set_flags, .value = MTR_MASK_GREEN},
    {"maskBlue", set_flags, .value = MTR_MASK_BLUE},
    {"maskAlpha", set_flags, .value = MTR_MASK_ALPHA},
    {"maskColor", set_flags, .value = MTR_MASK_RED | MTR_MASK_GREEN | MTR_MASK_BLUE},
    {"maskDepth", set_flags, .value = MTR_MASK_DEPTH},

    {"min", read_parallax, .value = LOWEST},
    {"max", read_parallax, .value = HIGHEST},
    {"linearSteps", read_parallax, .value = LINEAR_STEPS},
    {"refineSteps", read_parallax, .value = REFINE_STEPS},
    {"grazingAngle", read_parallax, .value = GRAZING},
    {"shadowSteps", read_parallax, .value = SHADOW_STEPS},
    {"shadowSoftness", read_parallax, .value = SOFTNESS},
    {"offsetExternalShadows", read_parallax, .value = EXTERNAL},

    {"name", .dropped = "l"},
    {"vertexParm", .read = drop_vertex_parm},
    {"fragmentMap", .read = drop_fragment_map},
    {"program", .support = SKIPS_STAGE, .dropped = "w"},
    {"vertexProgram", .support = SKIPS_STAGE, .dropped = "w"},
    {"fragmentProgram", .support = SKIPS_STAGE, .dropped = "w"},
    {"videoMap", drop_loop, .support = SKIPS_STAGE, .dropped = "w"},
    {"soundMap", .support = SKIPS_STAGE, .dropped = "w"},
    {"remoteRenderMap", .support = SKIPS_STAGE, .dropped = "nn"},
    {"mirrorRenderMap", .support = SKIPS_STAGE, .dropped = "l"},
    {"xrayRenderMap", .support = SKIPS_STAGE, .dropped = "l"},
    {"portalRenderMap", .support = SKIPS_STAGE, .dropped = "??"},
    {"screen", .support = SKIPS_STAGE},
    {"screen2", .support = SKIPS_STAGE},

    /* Doom 3 and its descendants */
    {"privatePolygonOffset", .support = FOREIGN, .dropped = "?"},
    {"glassWarp", .support = FOREIGN},
    {"megaTexture", .support = FOREIGN_STAGE, .dropped = "w"},
    {"cubeMapSingle", .support = FOREIGN_STAGE, .dropped = "i"},
    {"cubeMapSize", .support = FOREIGN, .dropped = "n"},
    {"uncompressedCubeMap", .support = FOREIGN},
    /* Quake III */
    {"blendFunc", .support = FOREIGN, .dropped = "l"},
    {"alphaFunc", .support = FOREIGN, .dropped = "l"},
    {"rgbGen", .support = FOREIGN, .dropped = "l"},
    {"alphaGen", .support = FOREIGN, .dropped = "l"},
    {"tcGen", .support = FOREIGN, .dropped = "l"},
    {"tcMod", .support = FOREIGN, .dropped = "l"},
    {"depthWrite", .support = FOREIGN},
};
const vocabulary stage_keywords = VOCABULARY("stage keyword", stage_words);

static void begin_stage(parser *in)
{
    static const stage_draft defaults = {
        .stage = {.kind = MTR_AMBIENT,
                  .source = MTR_FACTOR_ONE,
                  .condition = MTR_ONE,
                  .color = {MTR_ONE, MTR_ONE, MTR_ONE, MTR_ONE},
                  .gloss = MTR_ONE},
        .matrix = {[0][0].value = 1, [1][1].value = 1},
        .parallax = {.linear_steps = 20,
                     .refine_steps = 5,
                     .shadow_steps = 20,
                     .grazing_angle = 0.3f},
        .lowest.value = -0.1f,
    };
    if (in->stages.count == MTR_MAX_STAGES)
        parser_fail(in, &in->next, "a material may have at most %d stages", MTR_MAX_STAGES);
    in->stage = defaults;
    in->stage.stage.wrap = in->draft.wrap;
}

static const mtr_parallax *finish_parallax(parser *in)
{
    enum { STEPS_OF_SOFTNESS = 3 };
    stage_draft *draft = &in->stage;
    mtr_parallax *parallax = &draft->parallax;
    if (!draft->has_softness && parallax->shadow_steps)
        draft->softness = parser_operate(
            in, MTR_MULTIPLY, operand_of((float)STEPS_OF_SOFTNESS / (float)parallax->shadow_steps),
            parser_operate(in, MTR_SUBTRACT, draft->highest, draft->lowest));
    parallax->min = parser_register(in, draft->lowest);
    parallax->max = parser_register(in, draft->highest);
    parallax->shadow_softness = parser_register(in, draft->softness);
    return arena_copy(&in->library->pool, parallax, sizeof *parallax);
}

static void finish_stage(parser *in)
{
    mtr_stage *stage = &in->stage.stage;
    for (int row = 0; row < 2; row++)
        for (int column = 0; column < 3; column++)
            stage->matrix[row][column] = parser_register(in, in->stage.matrix[row][column]);
    if (stage->kind == MTR_PARALLAX)
        stage->parallax = finish_parallax(in);
    if (!stage->image)
        stage->image = image_default();
    array_push(&in->stages, (written_stage){*stage, in->draft.separators});
}

void parser_stage(parser *in)
{
    begin_stage(in);
    const lexeme open = parser_take(in);
    while (parser_in_block(in, &open)) {
        if (lexeme_is_symbol(&in->next, '{'))
            parser_fail(in, &open, "this stage is not closed before the next '{'");
        parser_keyword(in, &stage_keywords);
    }
    if (!in->stage.stage.image && !(in->stage.stage.flags & MTR_SKIPPED))
        parser_report(in, MTR_WARNING, &open, "this stage has no map, and shows _default");
    finish_stage(in);
}

void parser_short_stage(parser *in, int purpose)
{
    begin_stage(in);
    set_purpose(in, purpose);
    read_map(in, MTR_LAYOUT_FLAT);
    finish_stage(in);
}

void parser_default_stage(parser *in)
{
    begin_stage(in);
    finish_stage(in);
}
