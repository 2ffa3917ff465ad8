/* Expressions and tables. */
#include "base/maths.h"
#include "testsuite/material/loading.h"

#define TABLES                                                                                     \
    "table ramp { { 0, 10, 20, 40 } } table held { clamp { 0, 10, 20 } }\n"                        \
    "table steps { snap { 1, 2, 3, -4 } } table both { clamp snap { 5, 6, 7 } } table one {{9}}"

static const mtr_material *compile(const char *expression)
{
    char *text = mem_printf("m { { map _white red %s } }\n" TABLES, expression);
    const mtr_material *material = load_m(text);
    free(text);
    return material;
}

static float red_of(const mtr_material *material)
{
    return value_of(&material->program, material->ambient.items->color[0]);
}

TEST(constant_expressions_fold_to_their_values)
{
    static const struct {
        const char *text;
        float value;
    } cases[] = {
        {"8-2-1", 5},
        {"8 / 4 / 2", 1},
        {"1+2*3", 7},
        {"(1+2)*3", 9},
        {"2*-3", -6},
        {"1 - -1", 2},
        {".5", 0.5f},
        {"25e-2", 0.25f},
        {"0x1F", 31},
        {"010", 8},
        {"010.5", 10.5f},
        {"3.", 3},
        {"7.9 % 3.9", 1},
        {"-7 % 3", -1},
        {"7 % -3", 1},
        {"7 % 0.5", 0},
        {"1 / 0", 0},
        {"3 < 2 == 0", 1},
        {"1 || 0 && 0", 1},
        {"6 || 0", 1},
        {"2 >= 2", 1},
        {"2 != 2", 0},
        {"min(3, 1, 2)", 1},
        {"MAX(3, 1+4)", 5},
        {"fragmentPrograms", 1},
        {"ramp[.125]", 5},
        {"ramp[.875]", 20},
        {"ramp[-.25]", 40},
        {"ramp[3.25]", 10},
        {"held[.25]", 5},
        {"held[-1]", 0},
        {"held[1]", 20},
        {"held[7]", 20},
        {"steps[.49]", 2},
        {"steps[-.01]", -4},
        {"both[.99]", 6},
        {"both[1]", 7},
        {"one[.3]", 1},
        {"sinTable[.25]", 1},
        {"COSTABLE[.5]", -1},
        {"sinTable[.5]", 0},
        {"ramp[1e38*1e38]", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const mtr_material *material = compile(cases[i].text);
        CHECK_THAT(red_of(material) == cases[i].value, "%s is %g", cases[i].text, red_of(material));
        CHECK_EQUAL(material->program.operation_count, 0);
    }
}

TEST(only_what_varies_is_left_to_run)
{
    const mtr_material *material = compile("time * (2 + 3 * ramp[.25]) + (1 - 1)");
    CHECK_EQUAL(material->program.operation_count, 1);
    CHECK_EQUAL(material->program.constant_count, 2);
    test_registers()[MTR_TIME] = 2;
    CHECK_EQUAL(red_of(material), 64);
}

TEST(the_built_in_waves_are_close_and_can_be_replaced)
{
    const mtr_material *material = compile("sinTable[time] + 2 * cosTable[time]");
    for (int step = -100; step < 100; step++) {
        const float time = test_registers()[MTR_TIME] = (float)step / 37;
        CHECK_NEAR(red_of(material), sinf(2 * PI * time) + 2 * cosf(2 * PI * time), 3e-4);
    }
    CHECK_EQUAL(red_of(load_m("m {{ map a red sinTable[0] }} table sinTable {{ 3, 4 }}")), 3);
    CHECK_TEXT(loaded_messages(), "");
}

/* The reference: a random tree is written out, with the fewest brackets, as its value is found. */
typedef struct sample {
    rng random;
    writer text;
    float inputs[MTR_FIXED_REGISTERS];
} sample;

static const char *const levels[][5] = {
    {"||"}, {"&&"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*", "/", "%"},
};

static float plain_binary(const char *symbol, float a, float b)
{
    const long long divisor = (long long)b ? (long long)b : 1;
    const struct {
        const char *symbol;
        float value;
    } results[] = {
        {"||", a != 0 || b != 0},
        {"&&", a != 0 && b != 0},
        {"==", a == b},
        {"!=", a != b},
        {"<", a < b},
        {"<=", a <= b},
        {">", a > b},
        {">=", a >= b},
        {"+", a + b},
        {"-", a - b},
        {"*", a * b},
        {"/", b == 0 ? 0 : a / b},
        {"%", (float)((long long)a % divisor)},
    };
    size_t i = 0;
    while (strcmp(results[i].symbol, symbol) != 0)
        i++;
    return results[i].value;
}

static float plain_steps(float x)
{
    static const float values[] = {1, 2, 3, -4};
    return values[((long long)floorf(x * 4) % 4 + 4) % 4];
}

static float write_leaf(sample *out)
{
    const uint32_t pick = rng_next(&out->random) % 48;
    if (pick < 12) {
        write_text(&out->text, "parm%u", pick);
        return out->inputs[MTR_PARM + pick];
    }
    if (pick < 20) {
        write_text(&out->text, "global%u", pick - 12);
        return out->inputs[MTR_GLOBAL + pick - 12];
    }
    if (pick < 24) {
        write_text(&out->text, "%s", pick % 2 ? "time" : "sound");
        return out->inputs[pick % 2 ? MTR_TIME : MTR_SOUND];
    }
    const float value = ((float)pick - 32) / 2;
    write_text(&out->text, "%g", value);
    return value;
}

static float write_tree(sample *out, int depth, size_t lowest_level)
{
    const uint32_t pick = depth ? rng_next(&out->random) % 12 : 0;
    if (pick == 0)
        return write_leaf(out);
    if (pick == 1) {
        write_text(&out->text, "steps[");
        const float x = write_tree(out, depth - 1, 0);
        write_text(&out->text, "]");
        return plain_steps(x);
    }
    if (pick < 4) {
        write_text(&out->text, "%s(", pick == 2 ? "min" : "max");
        const float a = write_tree(out, depth - 1, 0);
        write_text(&out->text, ",");
        const float b = write_tree(out, depth - 1, 0);
        write_text(&out->text, ")");
        return pick == 2 ? fminf(a, b) : fmaxf(a, b);
    }
    const size_t level = MIN(pick - 4, 4 + pick % 2);
    const char *symbol = NULL;
    while (!symbol)
        symbol = levels[level][rng_next(&out->random) % COUNT_OF(*levels)];
    write_text(&out->text, "%s", level < lowest_level ? "(" : "");
    const float left = write_tree(out, depth - 1, level);
    write_text(&out->text, *symbol == '/' ? " %s " : "%s", symbol);
    const float right = write_tree(out, depth - 1, level + 1);
    write_text(&out->text, "%s", level < lowest_level ? ")" : "");
    return plain_binary(symbol, left, right);
}

TEST(random_expressions_agree_with_the_reference)
{
    sample out = {.random = {7}};
    for (int round = 0; round < 3000; round++) {
        for (size_t i = MTR_TIME; i < MTR_FIXED_REGISTERS; i++)
            out.inputs[i] = (float)(rng_next(&out.random) % 33) / 4 - 4;
        out.text.count = 0;
        const float expected = write_tree(&out, 1 + round % 4, 0);
        const mtr_material *material = compile(writer_text(&out.text));
        memcpy(test_registers(), out.inputs, sizeof out.inputs);
        if (!CHECK_THAT(red_of(material) == expected, "%s is %g, not %g", writer_text(&out.text),
                        red_of(material), expected))
            break;
    }
    array_free(&out.text);
}
