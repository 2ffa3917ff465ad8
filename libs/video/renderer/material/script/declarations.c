/* Cutting files into declarations. Tables are read first, so that any material may use any. */
#include "base/maths.h"
#include "renderer/material/script/parser.h"

enum { WAVE_VALUES = 256, DEEPEST_BRACE = 2 };

typedef struct declaration {
    size_t file;
    lexeme name;
    lexer body; /* from its '{' */
} declaration;

typedef ARRAY(declaration) declarations;

/* Whether `[table|material] NAME {` starts with `first`, which `text` has just given. Among
 * mistakes, a keyword before a '{' is more likely the line before a stage. */
static bool starts_declaration(lexer text, lexeme first)
{
    if (lexeme_is(&first, "table") || lexeme_is(&first, "material"))
        first = lexer_next(&text);
    if (!lexeme_starts_name(&first))
        return false;
    lexer_widen(&text, &first);
    const lexeme after = lexer_next(&text);
    return lexeme_is_symbol(&after, '{') && !vocabulary_find(&global_keywords, &first) &&
           !vocabulary_find(&stage_keywords, &first) && !lexeme_is(&first, "snap");
}

/* The first line in a body that reads as the start of another declaration, or NULL. */
static const char *find_stray_declaration(lexer body)
{
    for (lexeme word; (word = lexer_next(&body)).kind != LEXEME_END;)
        if (word.starts_line && starts_declaration(body, word))
            return lexeme_start(&word);
    return NULL;
}

/* Where the body ends that `text` starts with. If a '}' is missing, that is before the next
 * declaration, which is so kept whole. */
static const char *find_body_end(lexer text)
{
    const char *unsearched = text.at;
    for (int depth = 0;;) {
        const lexeme word = lexer_next(&text);
        const bool opens = lexeme_is_symbol(&word, '{'), ends = word.kind == LEXEME_END;
        depth += opens - lexeme_is_symbol(&word, '}');
        if (!depth)
            return text.at;
        if (ends || (opens && depth > DEEPEST_BRACE)) {
            const char *stray = find_stray_declaration((lexer){unsearched, text.at});
            if (stray || ends)
                return stray ? stray : text.at;
            unsearched = text.at;
        }
    }
}

static void resume_at(parser *in, const char *at)
{
    parser_start(in, (lexer){at, in->files[in->file].whole.end});
}

/* From text that is no declaration to the next that is. */
static void skip_junk(parser *in, const char *junk)
{
    resume_at(in, junk);
    while (in->next.kind != LEXEME_END) {
        const lexeme passed = parser_take(in);
        const bool opens = lexeme_is_symbol(&passed, '{');
        if (opens)
            resume_at(in, find_body_end((lexer){passed.text, in->lexer.end}));
        if ((in->next.starts_line || opens || lexeme_is_symbol(&passed, '}')) &&
            starts_declaration(in->lexer, in->next))
            return;
    }
}

static const char *keep_name(parser *in, const lexeme *name)
{
    char spelled[MTR_MAX_NAME + 1];
    parser_spell(name, spelled);
    return arena_string(&in->library->pool, spelled, strlen(spelled));
}

static void read_table_values(parser *in, mtr_table *table)
{
    in->table_values.count = 0;
    parser_expect(in, '{');
    do {
        if (in->table_values.count == MTR_MAX_TABLE_VALUES)
            parser_fail(in, &in->next, "a table may have at most %d values", MTR_MAX_TABLE_VALUES);
        const float value = parser_number(in);
        array_push(&in->table_values, value);
    } while (parser_accept(in, ','));
    if (!parser_accept(in, '}'))
        parser_fail_expecting(in, "',' or '}'");
    table->count = (uint32_t)in->table_values.count;
    table->values =
        arena_copy(&in->library->pool, in->table_values.items, table->count * sizeof(float));
}

static void read_table(parser *in, const declaration *declared)
{
    static const keyword words[] = {{"snap", .value = true}, {"clamp", .value = false}};
    static const vocabulary options = VOCABULARY("table option", words);
    mtr_table *table = arena_new(&in->library->pool, mtr_table, 1);
    table->name = keep_name(in, &declared->name);
    parser_start(in, declared->body);
    const lexeme open = parser_take(in);
    while (in->next.kind == LEXEME_WORD)
        *(parser_keyword(in, &options) ? &table->snap : &table->clamp) = true;
    read_table_values(in, table);
    if (parser_in_block(in, &open))
        parser_fail_expecting(in, "'}'");
    if (in->failed) /* its users are spared a second error */
        table->count = 1;
    if (mtr_index_add(&in->library->tables, table->name, table))
        parser_report(in, MTR_WARNING, &declared->name,
                      "table '%s' is already declared, and the first one wins", table->name);
}

static void read_material(parser *in, const declaration *declared)
{
    mtr_library *library = in->library;
    mtr_material *material = arena_new(&library->pool, mtr_material, 1);
    const char *name = keep_name(in, &declared->name);
    in->file = declared->file;
    parser_start(in, declared->body);
    const mtr_material *first = mtr_index_add(&library->materials, name, material);
    if (first)
        parser_report(in, MTR_WARNING, &declared->name,
                      "'%s' is already declared in %s, and that one wins", name, first->path);
    else if (strpbrk(name, "*?"))
        array_push(&library->patterns, material);
    *material = parser_material(in);
    material->name = name;
    material->path = in->files[in->file].path;
}

/* False if there are too many. */
static bool cut_declaration(parser *in, declarations *materials)
{
    mtr_library *library = in->library;
    const char *start = lexeme_start(&in->next);
    if (library->material_count + library->table_count == MTR_MAX_DECLARATIONS) {
        parser_fail(in, &in->next, "there may be at most %d materials and tables",
                    MTR_MAX_DECLARATIONS);
        return false;
    }
    declaration found = {.file = in->file, .name = parser_name(in, "a material or a table")};
    const bool is_table = lexeme_is(&found.name, "table");
    if (is_table || lexeme_is(&found.name, "material"))
        found.name = parser_name(in, "a name");
    if (!lexeme_is_symbol(&in->next, '{'))
        parser_fail(in, &found.name, "expected '{' after the name '%.*s'", LEXEME_TEXT(found.name));
    if (in->failed) {
        skip_junk(in, start);
        return true;
    }

    found.body = (lexer){in->next.text, find_body_end((lexer){in->next.text, in->lexer.end})};
    if (is_table)
        read_table(in, &found);
    else
        array_push(materials, found);
    ++*(is_table ? &library->table_count : &library->material_count);
    resume_at(in, found.body.end);
    return true;
}

static bool starts_with(q_bytes bytes, const char *start)
{
    return bytes.size >= strlen(start) && memcmp(bytes.data, start, strlen(start)) == 0;
}

/* Starts on the text between any byte-order mark and the first NUL. */
static void open_file(parser *in, const mtr_source *source)
{
    static const char byte_order_mark[] = "\xef\xbb\xbf";
    const q_bytes bytes = source->text;
    const char *text = bytes.size ? (const char *)bytes.data : "";
    const size_t mark = starts_with(bytes, byte_order_mark) ? strlen(byte_order_mark) : 0;
    const size_t length = strnlen(text, bytes.size);
    in->files[in->file] = (source_file){
        arena_string(&in->library->pool, source->path, strlen(source->path)),
        {text + mark, text + length},
    };
    resume_at(in, text + mark);

    const lexeme start = {.text = text + mark}, end = {.text = text + length};
    lexer after_nul = {end.text, text + bytes.size};
    if (bytes.size > MTR_MAX_FILE_SIZE)
        parser_fail(in, &start, "a file may have at most %d MiB", MTR_MAX_FILE_SIZE >> 20);
    else if (starts_with(bytes, "\xff\xfe") || starts_with(bytes, "\xfe\xff"))
        parser_fail(in, &start, "this file is in UTF-16; save it as UTF-8");
    else if (lexer_next(&after_nul).kind != LEXEME_END)
        parser_report(in, MTR_WARNING, &end, "a NUL byte ends the file here; the rest is ignored");
}

/* Unless the files have a table of that name. */
static void add_wave(mtr_library *library, const char *name, double (*wave)(double))
{
    float *values = arena_new(&library->pool, float, WAVE_VALUES);
    for (int i = 0; i < WAVE_VALUES; i++) {
        const double value = wave(2 * M_PI * i / WAVE_VALUES);
        values[i] = fabs(value) < FLT_EPSILON ? 0 : (float)value;
    }
    const mtr_table table = {.name = name, .values = values, .count = WAVE_VALUES};
    mtr_index_add(&library->tables, name, arena_copy(&library->pool, &table, sizeof table));
}

static void release_parser(parser *in)
{
    free(in->files);
    array_free(&in->notes);
    array_free(&in->stages);
    array_free(&in->table_values);
    array_free(&in->frame_code.constants);
    array_free(&in->frame_code.operations);
    array_free(&in->vertex_code.constants);
    array_free(&in->vertex_code.operations);
}

mtr_library *mtr_library_create(const mtr_source *sources, size_t count)
{
    arena pool = {0};
    mtr_library *library = arena_new(&pool, mtr_library, 1);
    library->pool = pool;
    parser in = {.library = library, .files = mem_new(source_file, count)};

    declarations materials = {0};
    for (bool has_room = true; has_room && in.file < count; in.file++) {
        open_file(&in, &sources[in.file]);
        while (in.next.kind != LEXEME_END)
            has_room = cut_declaration(&in, &materials);
    }
    add_wave(library, "sintable", sin);
    add_wave(library, "costable", cos);
    ARRAY_EACH (declared, &materials)
        read_material(&in, declared);

    parser_place_notes(&in);
    array_free(&materials);
    release_parser(&in);
    return library;
}
