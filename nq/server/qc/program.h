/* Compiled QuakeC: a progs.dat of version 6.
 *
 * The loader has checked every operand, jump, function and name, so the machine checks only what
 * a program computes as it runs. */
#ifndef QC_PROGRAM_H
#define QC_PROGRAM_H

#include "base/arena.h"

enum {
    QC_MAX_PARAMETERS = 8,
    QC_MAX_FIELD_WORDS = 8192,
    QC_VECTOR_WORDS = 3,
    QC_RETURN = 1, /* where in the globals a function's result goes */
    QC_FIRST_PARAMETER = 4,
    QC_RESERVED_GLOBALS = QC_FIRST_PARAMETER + QC_MAX_PARAMETERS * QC_VECTOR_WORDS,
};

/* Programs may store any bits in these, so they are checked where they are used. */
typedef uint32_t qc_entity;   /* its number; 0 is the world */
typedef uint32_t qc_function; /* 0 is none */
typedef int32_t qc_string;    /* 0 is empty */

/* For structs that are laid over globals or fields. */
#define QC_OVERLAY __attribute__((may_alias))

typedef union QC_OVERLAY qc_word {
    float number;
    uint32_t bits; /* also a field's offset, or a field's address in the entities' memory */
    qc_entity entity;
    qc_function function;
    qc_string string;
} qc_word;

typedef enum qc_type {
    QC_VOID,
    QC_STRING,
    QC_FLOAT,
    QC_VECTOR,
    QC_ENTITY,
    QC_FIELD,
    QC_FUNCTION,
    QC_POINTER,
} qc_type;

/* In the order of their numbers. Operands a and b are read and c is written, except in stores,
 * which write b, and in jumps. */
// clang-format off
typedef enum qc_opcode {
    OP_DONE,
    OP_MUL_F, OP_MUL_V, OP_MUL_FV, OP_MUL_VF, OP_DIV_F,
    OP_ADD_F, OP_ADD_V, OP_SUB_F, OP_SUB_V,
    OP_EQ_F, OP_EQ_V, OP_EQ_S, OP_EQ_E, OP_EQ_FUNCTION,
    OP_NE_F, OP_NE_V, OP_NE_S, OP_NE_E, OP_NE_FUNCTION,
    OP_LE, OP_GE, OP_LT, OP_GT,
    OP_LOAD_F, OP_LOAD_V, OP_LOAD_S, OP_LOAD_E, OP_LOAD_FIELD, OP_LOAD_FUNCTION,
    OP_ADDRESS,
    OP_STORE_F, OP_STORE_V, OP_STORE_S, OP_STORE_E, OP_STORE_FIELD, OP_STORE_FUNCTION,
    OP_STOREP_F, OP_STOREP_V, OP_STOREP_S, OP_STOREP_E, OP_STOREP_FIELD, OP_STOREP_FUNCTION,
    OP_RETURN,
    OP_NOT_F, OP_NOT_V, OP_NOT_S, OP_NOT_E, OP_NOT_FUNCTION,
    OP_IF, OP_IFNOT,
    OP_CALL0, OP_CALL1, OP_CALL2, OP_CALL3, OP_CALL4, OP_CALL5, OP_CALL6, OP_CALL7, OP_CALL8,
    OP_STATE, OP_GOTO, OP_AND, OP_OR, OP_BIT_AND, OP_BIT_OR,
} qc_opcode;
// clang-format on

/* Operands are offsets in the globals. A jump's distance is signed: b in OP_IF and OP_IFNOT, a in
 * OP_GOTO. */
typedef struct qc_statement {
    uint16_t opcode, a, b, c;
} qc_statement;

typedef struct qc_routine {
    const char *name, *file;
    bool is_builtin;
    uint32_t entry;                    /* a statement, or a builtin's number */
    uint32_t first_local, local_count; /* in the globals; the parameters come first */
    uint32_t parameter_count;
    uint8_t parameter_words[QC_MAX_PARAMETERS];
} qc_routine;

typedef struct qc_definition {
    const char *name;
    qc_type type;
    uint32_t offset; /* in words; the whole value lies within the globals or the fields */
} qc_definition;

typedef struct qc_program {
    const char *name;
    uint32_t layout_checksum; /* of the globals and fields that it shares with the engine */
    const qc_statement *statements;
    const qc_routine *routines;
    const qc_definition *globals, *fields;
    const qc_word *initial_globals;
    const char *strings; /* the last is terminated */
    uint32_t statement_count, routine_count, global_count, field_count;
    uint32_t global_words, field_words, string_bytes;
    arena memory;
} qc_program;

/* Copies what it needs. The error begins with the name. */
qc_program *qc_program_load(const char *name, q_bytes file, q_error *error);
/* Accepts NULL. */
void qc_program_destroy(qc_program *program);

/* These search by name, so they suit loading. NULL or 0 if there is none. */
const qc_definition *qc_find_field(const qc_program *program, const char *name);
qc_function qc_find_function(const qc_program *program, const char *name);

#endif
