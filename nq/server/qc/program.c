#include "nq/server/qc/program.h"

#include "base/bytes.h"

enum {
    PROGS_VERSION = 6,
    STATEMENT_SIZE = 8,
    DEFINITION_SIZE = 8,
    ROUTINE_SIZE = 36,
    SAVED_FLAG = 1 << 15, /* in a definition's type */
};

typedef struct section {
    reader in;
    uint32_t count;
} section;

typedef struct sections {
    section statements, globals, fields, routines, strings, values;
} sections;

static bool read_section(reader *header, size_t item_size, const char *what, section *out,
                         q_error *error)
{
    const uint32_t offset = read_u32(header), count = read_u32(header);
    if (offset > header->size || count > (header->size - offset) / item_size)
        return error_set(error, "its %s lie outside the file", what);
    *out = (section){reader_of((q_bytes){header->data + offset, count * item_size}), count};
    return true;
}

static bool read_header(qc_program *program, q_bytes file, sections *parts, q_error *error)
{
    reader in = reader_of(file);
    const uint32_t version = read_u32(&in);
    program->layout_checksum = read_u32(&in);
    if (version != PROGS_VERSION)
        return error_set(error, "version %u, not %d", version, PROGS_VERSION);
    if (!read_section(&in, STATEMENT_SIZE, "statements", &parts->statements, error) ||
        !read_section(&in, DEFINITION_SIZE, "globals", &parts->globals, error) ||
        !read_section(&in, DEFINITION_SIZE, "fields", &parts->fields, error) ||
        !read_section(&in, ROUTINE_SIZE, "functions", &parts->routines, error) ||
        !read_section(&in, 1, "strings", &parts->strings, error) ||
        !read_section(&in, sizeof(qc_word), "values", &parts->values, error))
        return false;
    program->field_words = read_u32(&in);
    if (in.overrun)
        return error_set(error, "its header is cut short");
    if (program->field_words > QC_MAX_FIELD_WORDS)
        return error_set(error, "%u words of fields; the limit is %d", program->field_words,
                         QC_MAX_FIELD_WORDS);
    if (parts->values.count < QC_RESERVED_GLOBALS)
        return error_set(error, "too few globals");
    return true;
}

static void read_data(qc_program *program, sections *parts)
{
    char *strings = arena_new(&program->memory, char, (size_t)parts->strings.count + 1);
    memcpy(strings, parts->strings.in.data, parts->strings.count);
    program->strings = strings;
    program->string_bytes = parts->strings.count + 1;

    qc_word *values = arena_new(&program->memory, qc_word, parts->values.count);
    for (uint32_t i = 0; i < parts->values.count; i++)
        values[i].bits = read_u32(&parts->values.in);
    program->initial_globals = values;
    program->global_words = parts->values.count;
}

/* Compilers strip names in several ways, so one that points nowhere is merely empty. */
static const char *read_name(const qc_program *program, reader *in)
{
    const uint32_t offset = read_u32(in);
    return offset < program->string_bytes ? program->strings + offset : "";
}

static bool statement_is_valid(const qc_program *program, qc_statement statement, uint32_t index)
{
    uint16_t *distance = NULL;
    if (statement.opcode == OP_GOTO)
        distance = &statement.a;
    else if (statement.opcode == OP_IF || statement.opcode == OP_IFNOT)
        distance = &statement.b;
    if (distance) {
        const int64_t target = (int64_t)index + (int16_t)*distance;
        if (target < 0 || target >= program->statement_count)
            return false;
        *distance = 0;
    }
    return statement.a < program->global_words && statement.b < program->global_words &&
           statement.c < program->global_words;
}

static bool read_statements(qc_program *program, section *part, q_error *error)
{
    /* The spare one is an OP_DONE, which stops code that runs off the end. */
    qc_statement *statements = arena_new(&program->memory, qc_statement, (size_t)part->count + 1);
    program->statements = statements;
    program->statement_count = part->count;
    for (uint32_t i = 0; i < part->count; i++) {
        qc_statement *statement = &statements[i];
        statement->opcode = read_u16(&part->in);
        statement->a = read_u16(&part->in);
        statement->b = read_u16(&part->in);
        statement->c = read_u16(&part->in);
        if (statement->opcode > OP_BIT_OR)
            return error_set(error, "statement %u has the unknown opcode %u", i, statement->opcode);
        if (!statement_is_valid(program, *statement, i))
            return error_set(error, "statement %u points outside the program", i);
    }
    return true;
}

static bool read_routine(const qc_program *program, reader *in, qc_routine *routine)
{
    const int32_t entry = read_i32(in);
    routine->is_builtin = entry <= 0;
    routine->entry = entry < 0 ? -(uint32_t)entry : (uint32_t)entry;
    routine->first_local = read_u32(in);
    routine->local_count = read_u32(in);
    read_u32(in); /* a profiler's counter */
    routine->name = read_name(program, in);
    routine->file = read_name(program, in);
    routine->parameter_count = read_u32(in);
    for (int i = 0; i < QC_MAX_PARAMETERS; i++)
        routine->parameter_words[i] = read_u8(in);
    if (routine->is_builtin)
        return true;

    /* Compilers write a negative count for a variable list, which has no named parameters. */
    if (routine->parameter_count > INT32_MAX)
        routine->parameter_count = 0;
    if (routine->entry >= program->statement_count || routine->parameter_count > QC_MAX_PARAMETERS)
        return false;
    uint64_t parameters_end = routine->first_local;
    for (uint32_t i = 0; i < routine->parameter_count; i++) {
        if (routine->parameter_words[i] > QC_VECTOR_WORDS)
            return false;
        parameters_end += routine->parameter_words[i];
    }
    return parameters_end <= program->global_words &&
           (uint64_t)routine->first_local + routine->local_count <= program->global_words;
}

static bool read_routines(qc_program *program, section *part, q_error *error)
{
    qc_routine *routines = arena_new(&program->memory, qc_routine, part->count);
    program->routines = routines;
    program->routine_count = part->count;
    for (uint32_t i = 0; i < part->count; i++)
        if (!read_routine(program, &part->in, &routines[i]))
            return error_set(error, "function %u (%s) points outside the program", i,
                             routines[i].name);
    return true;
}

static const qc_definition *read_definitions(qc_program *program, section *part, uint32_t words,
                                             q_error *error)
{
    qc_definition *definitions = arena_new(&program->memory, qc_definition, part->count);
    for (uint32_t i = 0; i < part->count; i++) {
        qc_definition *definition = &definitions[i];
        const uint32_t type = read_u16(&part->in) & ~SAVED_FLAG;
        definition->type = type <= QC_POINTER ? (qc_type)type : QC_VOID;
        definition->offset = read_u16(&part->in);
        definition->name = read_name(program, &part->in);
        const uint32_t size = definition->type == QC_VECTOR ? QC_VECTOR_WORDS : 1;
        if (definition->type != QC_VOID && definition->offset + size > words) {
            error_format(error, "the variable \"%s\" lies outside the program", definition->name);
            return NULL;
        }
    }
    return definitions;
}

static bool read_program(qc_program *program, q_bytes file, q_error *error)
{
    sections parts;
    if (!read_header(program, file, &parts, error))
        return false;
    read_data(program, &parts);
    if (!read_statements(program, &parts.statements, error) ||
        !read_routines(program, &parts.routines, error))
        return false;
    program->global_count = parts.globals.count;
    program->field_count = parts.fields.count;
    program->globals = read_definitions(program, &parts.globals, program->global_words, error);
    program->fields = read_definitions(program, &parts.fields, program->field_words, error);
    return program->globals && program->fields;
}

qc_program *qc_program_load(const char *name, q_bytes file, q_error *error)
{
    qc_program *program = mem_new(qc_program, 1);
    program->name = arena_string(&program->memory, name, strlen(name));
    if (read_program(program, file, error))
        return program;
    error_format_prefix(error, "%s", name);
    qc_program_destroy(program);
    return NULL;
}

void qc_program_destroy(qc_program *program)
{
    if (program)
        arena_free(&program->memory);
    free(program);
}

static bool same_name(const char *a, const char *b)
{
    return *a == *b && *a && !strcmp(a, b);
}

static const qc_definition *find_definition(const qc_definition *list, uint32_t count,
                                            const char *name)
{
    for (uint32_t i = 0; i < count; i++)
        if (list[i].type != QC_VOID && same_name(list[i].name, name))
            return &list[i];
    return NULL;
}

const qc_definition *qc_find_field(const qc_program *program, const char *name)
{
    return find_definition(program->fields, program->field_count, name);
}

qc_function qc_find_function(const qc_program *program, const char *name)
{
    for (uint32_t i = 1; i < program->routine_count; i++)
        if (same_name(program->routines[i].name, name))
            return i;
    return 0;
}
