/* Image names, special images and image programs. */
#include "renderer/material/script/parser.h"

static const keyword special_words[] = {
    {"_albedo", .value = MTR_IMAGE_ALBEDO},
    {"_emission", .value = MTR_IMAGE_EMISSION},
    {"_white", .value = MTR_IMAGE_WHITE},
    {"_black", .value = MTR_IMAGE_BLACK},
    {"_flat", .value = MTR_IMAGE_FLAT},
    {"_default", .value = MTR_IMAGE_DEFAULT},
    {"_currentRender", .value = MTR_IMAGE_CURRENT_RENDER},
    {"_currentDepth", .value = MTR_IMAGE_CURRENT_DEPTH},
    {"_scratch", .value = MTR_IMAGE_SCRATCH},
    {"_quadratic", .value = MTR_IMAGE_QUADRATIC},
    {"_noFalloff", .value = MTR_IMAGE_NO_FALLOFF},
    {"_fog", .value = MTR_IMAGE_FOG},
    {"_fogEnter", .value = MTR_IMAGE_FOG_ENTER},
};
static const vocabulary specials = VOCABULARY("special image", special_words);

static const mtr_image signatures[] = {
    [MTR_IMAGE_HEIGHTMAP] = {.input_count = 1, .number_count = 1},
    [MTR_IMAGE_ADD_NORMALS] = {.input_count = 2},
    [MTR_IMAGE_SMOOTH_NORMALS] = {.input_count = 1},
    [MTR_IMAGE_ADD] = {.input_count = 2},
    [MTR_IMAGE_SCALE] = {.input_count = 1, .number_count = 4},
    [MTR_IMAGE_INVERT_ALPHA] = {.input_count = 1},
    [MTR_IMAGE_INVERT_COLOR] = {.input_count = 1},
    [MTR_IMAGE_MAKE_INTENSITY] = {.input_count = 1},
    [MTR_IMAGE_MAKE_ALPHA] = {.input_count = 1},
};

static const keyword program_words[] = {
    {"heightmap", .value = MTR_IMAGE_HEIGHTMAP},
    {"addNormals", .value = MTR_IMAGE_ADD_NORMALS},
    {"smoothNormals", .value = MTR_IMAGE_SMOOTH_NORMALS},
    {"add", .value = MTR_IMAGE_ADD},
    {"scale", .value = MTR_IMAGE_SCALE},
    {"invertAlpha", .value = MTR_IMAGE_INVERT_ALPHA},
    {"invertColor", .value = MTR_IMAGE_INVERT_COLOR},
    {"makeIntensity", .value = MTR_IMAGE_MAKE_INTENSITY},
    {"makeAlpha", .value = MTR_IMAGE_MAKE_ALPHA},
    {"combineRgba", .support = FOREIGN_STAGE},
};
static const vocabulary programs = VOCABULARY("image program", program_words);

const mtr_image *image_default(void)
{
    static const mtr_image image = {MTR_IMAGE_DEFAULT, .name = "_default"};
    return &image;
}

static mtr_image drop_program(parser *in)
{
    parser_expect(in, '(');
    do
        parser_image(in);
    while (parser_accept(in, ','));
    parser_expect(in, ')');
    return *image_default();
}

static mtr_image read_program(parser *in, const keyword *program, const lexeme *name)
{
    parser_heed_support(in, program, name);
    if (program->support != SUPPORTED)
        return drop_program(in);
    mtr_image image = signatures[program->value];
    image.kind = (mtr_image_kind)program->value;
    image.name = program->name;
    for (size_t i = 0; i < image.input_count; i++) {
        parser_expect(in, i ? ',' : '(');
        image.inputs[i] = parser_image(in);
    }
    for (size_t i = 0; i < image.number_count; i++) {
        parser_expect(in, ',');
        image.numbers[i] = parser_number(in);
    }
    parser_expect(in, ')');
    return image;
}

static mtr_image named_image(parser *in, const lexeme *name)
{
    char spelled[MTR_MAX_NAME + 1];
    parser_spell(name, spelled);
    const lexeme word = {.text = spelled, .length = (uint32_t)strlen(spelled)};
    if (*spelled == '_' && !strchr(spelled, '/')) {
        const keyword *special = vocabulary_find(&specials, &word);
        if (special && special->value == MTR_IMAGE_CURRENT_RENDER)
            in->draft.material.flags |= MTR_READS_SCREEN;
        if (special)
            return (mtr_image){(mtr_image_kind)special->value, .name = special->name};
        parser_report_unknown(in, MTR_WARNING, name, specials.noun, &specials, NULL);
    }
    return (mtr_image){MTR_IMAGE_FILE,
                       .name = arena_string(&in->library->pool, spelled, word.length)};
}

const mtr_image *parser_image(parser *in)
{
    if (!parser_nest(in))
        return image_default();
    const lexeme name = parser_name(in, "an image");
    const bool called = lexeme_is_symbol(&in->next, '(');
    const keyword *program = called ? vocabulary_find(&programs, &name) : NULL;
    if (called && !program)
        parser_report_unknown(in, MTR_ERROR, &name, programs.noun, &programs, NULL);
    const mtr_image image = program ? read_program(in, program, &name) : named_image(in, &name);
    in->nesting--;
    return arena_copy(&in->library->pool, &image, sizeof image);
}
