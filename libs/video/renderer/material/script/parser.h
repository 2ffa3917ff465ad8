/* What the parts of the .mtr parser share.
 *
 * After its first error a declaration reads as if its text had ended and says no more, so callers
 * carry on with the harmless values that they get, and only loops need to look at `failed`. */
#ifndef RENDERER_MATERIAL_SCRIPT_PARSER_H
#define RENDERER_MATERIAL_SCRIPT_PARSER_H

#include "renderer/material/script/lexer.h"
#include "renderer/material/script/library.h"

/* An expression's result. A constant takes a register only when something needs it in one. */
typedef struct operand {
    bool varies;
    mtr_register where; /* if it varies */
    float value;        /* if not */
} operand;

typedef struct program_draft {
    ARRAY(float) constants;
    ARRAY(mtr_operation) operations;
} program_draft;

typedef struct stage_draft {
    mtr_stage stage;
    operand matrix[2][3];
    mtr_parallax parallax;
    operand lowest, highest, softness;
    bool has_softness;
} stage_draft;

typedef struct written_stage {
    mtr_stage stage;
    size_t separators_before;
} written_stage;

typedef struct global_draft {
    mtr_material material;
    mtr_wrap wrap; /* for the stages to come */
    size_t separators;
    bool has_sort, has_coverage, has_translucency;
} global_draft;

/* A message whose line and column are not counted yet. */
typedef struct note {
    mtr_message message;
    size_t file, order;
    const char *at;
} note;

typedef struct source_file {
    const char *path; /* in the library */
    lexer whole;
} source_file;

typedef struct parser {
    mtr_library *library;
    source_file *files;
    size_t file;
    ARRAY(note) notes;

    lexer lexer;
    lexeme next;
    lexeme keyword; /* the last one read */
    bool failed;
    int nesting;

    global_draft draft;
    stage_draft stage;
    ARRAY(written_stage) stages;
    ARRAY(float) table_values;
    program_draft frame_code, vertex_code;
    program_draft *code; /* the one of those two being written */
} parser;

/* All but the first get a warning. */
typedef enum support {
    SUPPORTED = 0,
    NOT_DRAWN = 1,
    FOREIGN = 2,
    LOSES_STAGE = 4,
    SKIPS_STAGE = NOT_DRAWN | LOSES_STAGE,
    FOREIGN_STAGE = FOREIGN | LOSES_STAGE,
} support;

typedef struct keyword {
    const char *name;
    void (*read)(parser *in, int value); /* or NULL */
    int value;
    support support;
    /* Arguments to check and drop, a letter each: e expression, i image, n number, w name,
     * t text, v number or (numbers), ? number if the line has one, l the rest of the line, `,`
     * itself. */
    const char *dropped;
} keyword;

typedef struct vocabulary {
    const char *noun; /* what one of its words is called in messages */
    const keyword *words;
    size_t count;
} vocabulary;

/* The second parameter of a `read` that has no use for it. */
#define UNUSED_VALUE __attribute__((unused)) int unused
#define VOCABULARY(noun, words)                                                                    \
    {                                                                                              \
        noun, words, COUNT_OF(words)                                                               \
    }
/* The arguments for "%.*s". */
#define LEXEME_TEXT(word) (int)((word).length < 80 ? (word).length : 80), (word).text

/* messages.c */
void parser_report(parser *in, mtr_severity severity, const lexeme *at, const char *format, ...)
    PRINTF_LIKE(4);
/* An error that ends the declaration. */
#define parser_fail(in, ...) (parser_report(in, MTR_ERROR, __VA_ARGS__), parser_stop(in))
/* Fails at the next lexeme. */
void parser_fail_expecting(parser *in, const char *wanted);
/* Reports an unknown word, with the likeliest of the words and names, either of which may be NULL.
 */
void parser_report_unknown(parser *in, mtr_severity severity, const lexeme *word, const char *noun,
                           const vocabulary *words, const mtr_index *names);
/* Moves the notes to the library's messages. */
void parser_place_notes(parser *in);

/* parser.c */
void parser_start(parser *in, lexer text);
void parser_stop(parser *in);
lexeme parser_take(parser *in);
bool parser_accept(parser *in, char symbol);
void parser_expect(parser *in, char symbol);
/* False once it has passed the '}' that closes `open`, or has failed. */
bool parser_in_block(parser *in, const lexeme *open);
/* Goes a level deeper, unless that is too deep. The caller lowers `nesting` again. */
bool parser_nest(parser *in);
bool parser_at_number(const parser *in);
float parser_number(parser *in);
float parser_optional_number(parser *in, float otherwise);
int parser_integer(parser *in, int low, int high);
lexeme parser_name(parser *in, const char *wanted);
/* Terminated and normalised. The name is within MTR_MAX_NAME. */
void parser_spell(const lexeme *name, char spelled[MTR_MAX_NAME + 1]);
const keyword *vocabulary_find(const vocabulary *words, const lexeme *word);
/* Warns of a keyword that is not supported, and marks the stage if it is lost. */
void parser_heed_support(parser *in, const keyword *row, const lexeme *at);
/* Reads one of the words and its arguments, and gives its value. */
int parser_keyword(parser *in, const vocabulary *words);

/* expression.c */
static inline operand operand_of(float value)
{
    return (operand){.value = value};
}

operand parser_expression(parser *in);
operand parser_operate(parser *in, mtr_operator what, operand left, operand right);
operand parser_look_up(parser *in, const mtr_table *table, operand x);
mtr_register parser_register(parser *in, operand value);
/* Reads an expression into a register. */
mtr_register parser_value(parser *in);
/* Reads expressions with commas between them, and keeps no code for them. */
void parser_drop_expressions(parser *in, int most);
/* NULL after an error. */
const mtr_table *parser_table_named(parser *in, const lexeme *name);
/* Moves the code that is being written into the library. */
mtr_program parser_finish_program(parser *in);

/* image.c */
const mtr_image *parser_image(parser *in);
const mtr_image *image_default(void);

/* stage.c. These add to `stages`. */
extern const vocabulary stage_keywords;
void parser_stage(parser *in);
/* A stage of one image. Its purpose is a kind, or one of the two below. */
void parser_short_stage(parser *in, int purpose);
void parser_default_stage(parser *in);
enum { PURPOSE_PACKED = MTR_AMBIENT + 1, PURPOSE_EMISSION };

/* groups.c: from `stages` to the draft's groups and ambient stages. */
void parser_group_stages(parser *in);

/* global.c */
extern const vocabulary global_keywords;
/* Reads from '{' to '}'. */
mtr_material parser_material(parser *in);

#endif
