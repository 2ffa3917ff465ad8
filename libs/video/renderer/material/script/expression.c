/* Compiling expressions, and folding what is constant. */
#include "renderer/material/script/parser.h"

static const struct binary {
    const char *symbol;
    mtr_operator what;
    int precedence;
} binaries[] = {
    {"*", MTR_MULTIPLY, 6},    {"/", MTR_DIVIDE, 6},   {"%", MTR_REMAINDER, 6},
    {"+", MTR_ADD, 5},         {"-", MTR_SUBTRACT, 5}, {"<", MTR_LESS, 4},
    {"<=", MTR_LESS_EQUAL, 4}, {">", MTR_GREATER, 4},  {">=", MTR_GREATER_EQUAL, 4},
    {"==", MTR_EQUAL, 3},      {"!=", MTR_UNEQUAL, 3}, {"&&", MTR_AND, 2},
    {"||", MTR_OR, 1},
};

// clang-format off
static const keyword term_words[] = {
    {"time", .value = MTR_TIME},
    {"parm0", .value = MTR_PARM},
    {"parm1", .value = MTR_PARM + 1},
    {"parm2", .value = MTR_PARM + 2},
    {"parm3", .value = MTR_PARM + 3},
    {"parm4", .value = MTR_PARM + 4},
    {"parm5", .value = MTR_PARM + 5},
    {"parm6", .value = MTR_PARM + 6},
    {"parm7", .value = MTR_PARM + 7},
    {"parm8", .value = MTR_PARM + 8},
    {"parm9", .value = MTR_PARM + 9},
    {"parm10", .value = MTR_PARM + 10},
    {"parm11", .value = MTR_PARM + 11},
    {"global0", .value = MTR_GLOBAL},
    {"global1", .value = MTR_GLOBAL + 1},
    {"global2", .value = MTR_GLOBAL + 2},
    {"global3", .value = MTR_GLOBAL + 3},
    {"global4", .value = MTR_GLOBAL + 4},
    {"global5", .value = MTR_GLOBAL + 5},
    {"global6", .value = MTR_GLOBAL + 6},
    {"global7", .value = MTR_GLOBAL + 7},
    {"sound", .value = MTR_SOUND},
    {"fragmentPrograms", .value = MTR_ONE},
    {"positionX", .value = MTR_POSITION},
    {"positionY", .value = MTR_POSITION + 1},
    {"positionZ", .value = MTR_POSITION + 2},
    {"normalX", .value = MTR_NORMAL},
    {"normalY", .value = MTR_NORMAL + 1},
    {"normalZ", .value = MTR_NORMAL + 2},
};
// clang-format on
static const vocabulary terms = VOCABULARY("term", term_words);

static mtr_register new_register(parser *in, float value)
{
    const size_t index = MTR_FIXED_REGISTERS + in->code->constants.count;
    if (index == MTR_MAX_REGISTERS) {
        parser_fail(in, &in->next, "a material may have at most %d constants and operations",
                    MTR_MAX_REGISTERS - MTR_FIXED_REGISTERS);
        return MTR_ZERO;
    }
    array_push(&in->code->constants, value);
    return (mtr_register)index;
}

mtr_register parser_register(parser *in, operand value)
{
    if (value.varies)
        return value.where;
    return value.value == 0 ? MTR_ZERO : value.value == 1 ? MTR_ONE : new_register(in, value.value);
}

static operand emit(parser *in, mtr_operation operation, operand left, operand right)
{
    if (!left.varies && !right.varies)
        return operand_of(mtr_operate(&operation, left.value, right.value));
    operation.left = parser_register(in, left);
    operation.right = parser_register(in, right);
    operation.result = new_register(in, 0);
    array_push(&in->code->operations, operation);
    return (operand){.varies = true, .where = operation.result};
}

operand parser_operate(parser *in, mtr_operator what, operand left, operand right)
{
    if (what == MTR_ADD || what == MTR_MULTIPLY) {
        const float neutral = what == MTR_MULTIPLY;
        if (!left.varies && left.value == neutral)
            return right;
        if (!right.varies && right.value == neutral)
            return left;
    }
    return emit(in, (mtr_operation){.what = what}, left, right);
}

operand parser_look_up(parser *in, const mtr_table *table, operand x)
{
    return emit(in, (mtr_operation){.what = MTR_LOOK_UP, .table = table}, x, operand_of(0));
}

static const mtr_table *find_table(const parser *in, const lexeme *name)
{
    char spelled[MTR_MAX_NAME + 1];
    if (name->length > MTR_MAX_NAME)
        return NULL;
    parser_spell(name, spelled);
    return mtr_index_find(&in->library->tables, spelled);
}

const mtr_table *parser_table_named(parser *in, const lexeme *name)
{
    const mtr_table *table = find_table(in, name);
    if (!table)
        parser_report_unknown(in, MTR_ERROR, name, "table", NULL, &in->library->tables);
    return table;
}

static operand read_look_up(parser *in, const lexeme *name)
{
    const mtr_table *table = parser_table_named(in, name);
    parser_expect(in, '[');
    const operand x = parser_expression(in);
    parser_expect(in, ']');
    return table ? parser_look_up(in, table, x) : x;
}

static operand read_extreme(parser *in, mtr_operator what)
{
    parser_expect(in, '(');
    operand result = parser_expression(in);
    while (parser_accept(in, ','))
        result = parser_operate(in, what, result, parser_expression(in));
    parser_expect(in, ')');
    return result;
}

static operand input_operand(parser *in, const keyword *term, const lexeme *word)
{
    if (term->value == MTR_ONE)
        return operand_of(1);
    const bool of_vertex = term->value >= MTR_POSITION;
    if (of_vertex != (in->code == &in->vertex_code))
        parser_fail(in, word, "'%s' %s vertexColors", term->name,
                    of_vertex ? "is known only in" : "is not known in");
    return (operand){.varies = true, .where = (mtr_register)term->value};
}

static operand read_named_term(parser *in)
{
    const lexeme word = parser_take(in);
    if (lexeme_is_symbol(&in->next, '['))
        return read_look_up(in, &word);
    const keyword *term = vocabulary_find(&terms, &word);
    if (term)
        return input_operand(in, term, &word);
    if (lexeme_is(&word, "min") || lexeme_is(&word, "max"))
        return read_extreme(in, lexeme_is(&word, "min") ? MTR_MIN : MTR_MAX);

    if (find_table(in, &word))
        parser_fail_expecting(in, "'[' after a table's name");
    else if (memchr(word.text, '/', word.length))
        parser_fail(in, &word, "'%.*s' is one word; division needs spaces around '/'",
                    LEXEME_TEXT(word));
    else
        parser_report_unknown(in, MTR_ERROR, &word, terms.noun, &terms, NULL);
    return operand_of(0);
}

static operand read_term(parser *in)
{
    if (parser_at_number(in))
        return operand_of(parser_number(in));
    if (in->next.kind == LEXEME_WORD || in->next.kind == LEXEME_STRING)
        return read_named_term(in);
    if (!parser_accept(in, '(')) {
        parser_fail_expecting(in, "an expression");
        return operand_of(0);
    }
    const operand inner = parser_expression(in);
    parser_expect(in, ')');
    return inner;
}

static const struct binary *next_binary(const parser *in)
{
    for (size_t i = 0; in->next.kind == LEXEME_SYMBOL && i < COUNT_OF(binaries); i++)
        if (*in->next.text == *binaries[i].symbol && lexeme_is(&in->next, binaries[i].symbol))
            return &binaries[i];
    return NULL;
}

static operand read_tighter_than(parser *in, int precedence)
{
    operand left = read_term(in);
    for (const struct binary *next; (next = next_binary(in)) && next->precedence > precedence;) {
        parser_take(in);
        left = parser_operate(in, next->what, left, read_tighter_than(in, next->precedence));
    }
    return left;
}

operand parser_expression(parser *in)
{
    if (!parser_nest(in))
        return operand_of(0);
    const operand result = read_tighter_than(in, 0);
    in->nesting--;
    return result;
}

mtr_register parser_value(parser *in)
{
    return parser_register(in, parser_expression(in));
}

void parser_drop_expressions(parser *in, int most)
{
    const size_t constants = in->code->constants.count, operations = in->code->operations.count;
    do
        parser_expression(in);
    while (--most && parser_accept(in, ','));
    in->code->constants.count = constants;
    in->code->operations.count = operations;
}

mtr_program parser_finish_program(parser *in)
{
    arena *pool = &in->library->pool;
    const size_t constants = in->code->constants.count, operations = in->code->operations.count;
    in->code->constants.count = in->code->operations.count = 0;
    return (mtr_program){
        arena_copy(pool, in->code->constants.items, constants * sizeof(float)),
        arena_copy(pool, in->code->operations.items, operations * sizeof(mtr_operation)),
        (uint32_t)constants,
        (uint32_t)operations,
    };
}
