/* A running QuakeC program: its globals, entities, strings and call stack.
 *
 * A fault is sticky. It unwinds every call in progress, and later calls do nothing, so the owner
 * may finish its work and check `faulted` once. */
#ifndef QC_MACHINE_H
#define QC_MACHINE_H

#include "base/bytes.h"
#include "nq/server/qc/program.h"

enum {
    QC_MAX_DEPTH = 1024,
    QC_MAX_SAVED_LOCALS = 16384,
    QC_MAX_STEPS = 1 << 24, /* in one call from the engine */
    QC_SCRATCH_STRINGS = 256,
    QC_SCRATCH_SIZE = 128,
};

/* False if there is no builtin of that number. */
typedef bool qc_builtin_handler(void *context, uint32_t number);

typedef struct qc_options {
    uint32_t max_entities;
    qc_builtin_handler *builtin;
    void *context;
    /* For OP_STATE: offsets in words, which must lie within the program's globals and fields. */
    uint32_t self_global, time_global, frame_field, think_field, next_think_field;
} qc_options;

typedef struct qc_frame {
    const qc_routine *routine;
    const qc_statement *resume; /* in the caller; NULL if that is the engine */
} qc_frame;

typedef struct qc_machine {
    const qc_program *program;
    qc_options options;
    qc_word *globals;
    qc_word *entities; /* runs of field_words, which never move */
    uint32_t entity_count;
    bool world_locked;       /* assignments to entity 0 are faults */
    uint32_t argument_count; /* of the builtin that is running */

    bool faulted;
    q_error fault;
    writer fault_stack; /* a line for each function, innermost first */

    ARRAY(const char *) engine_strings; /* string -1 - n is item n; the scratch ones come first */
    arena string_memory;
    uint32_t next_scratch;
    char scratch[QC_SCRATCH_STRINGS][QC_SCRATCH_SIZE];

    int64_t steps_left;
    uint32_t depth, saved_count;
    qc_frame frames[QC_MAX_DEPTH];
    qc_word saved_locals[QC_MAX_SAVED_LOCALS];
} qc_machine;

/* Borrows the program. There are no entities yet. */
qc_machine *qc_machine_create(const qc_program *program, const qc_options *options);
/* Accepts NULL. */
void qc_machine_destroy(qc_machine *vm);

/* Runs a function to its end; builtins may use it too. No function, or a bad one, is a fault. */
void qc_call(qc_machine *vm, qc_function function);
/* Only the first is kept. */
void qc_fault(qc_machine *vm, const char *format, ...) PRINTF_LIKE(2);
/* The innermost function of the program that is running, or "". */
const char *qc_running_function(const qc_machine *vm);

/* Adds one with zeroed fields; false at the limit. Entities are never taken away. */
bool qc_add_entity(qc_machine *vm, qc_entity *entity);

/* The number must be below entity_count. */
static inline qc_word *qc_fields(const qc_machine *vm, qc_entity entity)
{
    return vm->entities + (size_t)entity * vm->program->field_words;
}

/* "" for a bad reference. */
static inline const char *qc_text(const qc_machine *vm, qc_string string)
{
    if (string >= 0)
        return (uint32_t)string < vm->program->string_bytes ? vm->program->strings + string : "";
    const size_t index = ~(uint32_t)string;
    return index < vm->engine_strings.count ? vm->engine_strings.items[index] : "";
}

/* For text that outlives the machine. It may change, and the program then sees the change. */
qc_string qc_borrow_string(qc_machine *vm, const char *text);
qc_string qc_copy_string(qc_machine *vm, const char *text);
/* For results of builtins: it is overwritten after QC_SCRATCH_STRINGS more. */
qc_string qc_scratch_string(qc_machine *vm, const char *format, ...) PRINTF_LIKE(2);

/* Writes a value for a person to read. */
void qc_describe(const qc_machine *vm, qc_type type, const qc_word *value, writer *out);

static inline q_vec3 qc_get_vector(const qc_word *words)
{
    return (q_vec3){{words[0].number, words[1].number, words[2].number}};
}

static inline void qc_set_vector(qc_word *words, q_vec3 value)
{
    words[0].number = value.x;
    words[1].number = value.y;
    words[2].number = value.z;
}

/* Cuts off the fraction. What does not fit gives INT32_MIN, as on the processors that games were
 * written for. */
static inline int32_t qc_integer(float number)
{
    return number >= -0x1p31f && number < 0x1p31f ? (int32_t)number : INT32_MIN;
}

/* The index must be below QC_MAX_PARAMETERS. */
static inline qc_word *qc_argument(const qc_machine *vm, uint32_t index)
{
    return &vm->globals[QC_FIRST_PARAMETER + index * QC_VECTOR_WORDS];
}

static inline qc_word *qc_result(const qc_machine *vm)
{
    return &vm->globals[QC_RETURN];
}

#endif
