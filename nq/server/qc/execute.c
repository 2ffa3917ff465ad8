/* The interpreter. */
#include "base/maths.h"
#include "nq/server/qc/machine.h"

#define STATE_INTERVAL 0.1

/* Helpers that choose the next statement give NULL when the call from the engine is over. */
typedef const qc_statement *next_statement;

static void copy_words(qc_word *to, const qc_word *from, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        to[i] = from[i];
}

/* Locals are globals, so a call saves the values that its own will replace. */
static next_statement enter(qc_machine *vm, const qc_routine *routine, next_statement resume)
{
    if (vm->depth == QC_MAX_DEPTH || routine->local_count > QC_MAX_SAVED_LOCALS - vm->saved_count) {
        qc_fault(vm, "calls are nested too deeply");
        return NULL;
    }
    vm->frames[vm->depth++] = (qc_frame){routine, resume};
    qc_word *local = vm->globals + routine->first_local;
    copy_words(vm->saved_locals + vm->saved_count, local, routine->local_count);
    vm->saved_count += routine->local_count;
    for (uint32_t i = 0; i < routine->parameter_count; i++) {
        copy_words(local, qc_argument(vm, i), routine->parameter_words[i]);
        local += routine->parameter_words[i];
    }
    return vm->program->statements + routine->entry;
}

static next_statement leave(qc_machine *vm, const qc_word *result)
{
    copy_words(qc_result(vm), result, QC_VECTOR_WORDS);
    const qc_frame frame = vm->frames[--vm->depth];
    vm->saved_count -= frame.routine->local_count;
    copy_words(vm->globals + frame.routine->first_local, vm->saved_locals + vm->saved_count,
               frame.routine->local_count);
    return frame.resume;
}

static next_statement call(qc_machine *vm, qc_function function, uint32_t argument_count,
                           next_statement resume)
{
    if (!function || function >= vm->program->routine_count) {
        qc_fault(vm, "call of a function that does not exist");
        return NULL;
    }
    const qc_routine *routine = &vm->program->routines[function];
    if (!routine->is_builtin)
        return enter(vm, routine, resume);
    vm->argument_count = argument_count;
    if (!vm->options.builtin(vm->options.context, routine->entry))
        qc_fault(vm, "call of the unknown builtin #%u (%s)", routine->entry, routine->name);
    return vm->faulted ? NULL : resume;
}

/* NULL after a fault. */
static qc_word *find_field(qc_machine *vm, qc_entity entity, uint32_t field)
{
    if (entity < vm->entity_count && field < vm->program->field_words)
        return qc_fields(vm, entity) + field;
    qc_fault(vm, "use of a bad %s", entity < vm->entity_count ? "field" : "entity");
    return NULL;
}

static inline bool load(qc_machine *vm, qc_entity entity, uint32_t field, qc_word *to,
                        uint32_t words)
{
    const qc_word *from = find_field(vm, entity, field);
    if (from)
        copy_words(to, from, words);
    return from;
}

static bool take_address(qc_machine *vm, qc_entity entity, uint32_t field, qc_word *to)
{
    if (!entity && vm->world_locked) {
        qc_fault(vm, "assignment to the world entity");
        return false;
    }
    const qc_word *place = find_field(vm, entity, field);
    if (place)
        to->bits = (uint32_t)(place - vm->entities);
    return place;
}

static inline bool store(qc_machine *vm, uint32_t address, const qc_word *from, uint32_t words)
{
    if (address >= vm->entity_count * vm->program->field_words) {
        qc_fault(vm, "assignment through a bad address");
        return false;
    }
    copy_words(vm->entities + address, from, words);
    return true;
}

static bool set_state(qc_machine *vm, float frame, qc_function think)
{
    const qc_options *where = &vm->options;
    qc_word *self = find_field(vm, vm->globals[where->self_global].entity, 0);
    if (!self)
        return false;
    const double now = vm->globals[where->time_global].number;
    self[where->next_think_field].number = (float)(now + STATE_INTERVAL);
    self[where->frame_field].number = frame;
    self[where->think_field].function = think;
    return true;
}

static bool same_text(const qc_machine *vm, qc_string a, qc_string b)
{
    return a == b || !strcmp(qc_text(vm, a), qc_text(vm, b));
}

/* Runs statements from `at` until a call, a return or a taken jump, which it gives back unrun;
 * NULL after a fault. One line an opcode reads best as a table. */
static inline const qc_statement *run_straight(qc_machine *vm, const qc_statement *at)
{
    qc_word *const globals = vm->globals;
#define A (globals + at->a)
#define B (globals + at->b)
#define C (globals + at->c)
#define VECTOR qc_get_vector
    for (;; at++) {
        // clang-format off
        switch ((qc_opcode)at->opcode) {
        case OP_ADD_F: C->number = A->number + B->number; break;
        case OP_SUB_F: C->number = A->number - B->number; break;
        case OP_MUL_F: C->number = A->number * B->number; break;
        case OP_DIV_F: C->number = A->number / B->number; break;
        case OP_ADD_V: qc_set_vector(C, v3_add(VECTOR(A), VECTOR(B))); break;
        case OP_SUB_V: qc_set_vector(C, v3_sub(VECTOR(A), VECTOR(B))); break;
        case OP_MUL_FV: qc_set_vector(C, v3_scale(VECTOR(B), A->number)); break;
        case OP_MUL_VF: qc_set_vector(C, v3_scale(VECTOR(A), B->number)); break;
        case OP_MUL_V: C->number = v3_dot(VECTOR(A), VECTOR(B)); break;
        case OP_BIT_AND: C->number = (float)(qc_integer(A->number) & qc_integer(B->number)); break;
        case OP_BIT_OR: C->number = (float)(qc_integer(A->number) | qc_integer(B->number)); break;
        case OP_AND: C->number = A->number != 0 && B->number != 0; break;
        case OP_OR: C->number = A->number != 0 || B->number != 0; break;

        case OP_LE: C->number = A->number <= B->number; break;
        case OP_GE: C->number = A->number >= B->number; break;
        case OP_LT: C->number = A->number < B->number; break;
        case OP_GT: C->number = A->number > B->number; break;
        case OP_EQ_F: C->number = A->number == B->number; break;
        case OP_NE_F: C->number = A->number != B->number; break;
        case OP_NOT_F: C->number = A->number == 0; break;
        case OP_EQ_V: C->number = v3_equal(VECTOR(A), VECTOR(B)); break;
        case OP_NE_V: C->number = !v3_equal(VECTOR(A), VECTOR(B)); break;
        case OP_NOT_V: C->number = v3_is_zero(VECTOR(A)); break;
        case OP_EQ_S: C->number = same_text(vm, A->string, B->string); break;
        case OP_NE_S: C->number = !same_text(vm, A->string, B->string); break;
        case OP_NOT_S: C->number = !*qc_text(vm, A->string); break;
        case OP_EQ_E: case OP_EQ_FUNCTION: C->number = A->bits == B->bits; break;
        case OP_NE_E: case OP_NE_FUNCTION: C->number = A->bits != B->bits; break;
        case OP_NOT_E: case OP_NOT_FUNCTION: C->number = !A->bits; break;

        case OP_STORE_F: case OP_STORE_S: case OP_STORE_E: case OP_STORE_FIELD:
        case OP_STORE_FUNCTION: *B = *A; break;
        case OP_STORE_V: copy_words(B, A, QC_VECTOR_WORDS); break;
        case OP_LOAD_F: case OP_LOAD_S: case OP_LOAD_E: case OP_LOAD_FIELD:
        case OP_LOAD_FUNCTION: if (load(vm, A->entity, B->bits, C, 1)) break; return NULL;
        case OP_LOAD_V: if (load(vm, A->entity, B->bits, C, QC_VECTOR_WORDS)) break; return NULL;
        case OP_ADDRESS: if (take_address(vm, A->entity, B->bits, C)) break; return NULL;
        case OP_STOREP_F: case OP_STOREP_S: case OP_STOREP_E: case OP_STOREP_FIELD:
        case OP_STOREP_FUNCTION: if (store(vm, B->bits, A, 1)) break; return NULL;
        case OP_STOREP_V: if (store(vm, B->bits, A, QC_VECTOR_WORDS)) break; return NULL;
        case OP_STATE: if (set_state(vm, A->number, B->function)) break; return NULL;

        case OP_IF: if (A->bits) return at; break;
        case OP_IFNOT: if (!A->bits) return at; break;
        default: return at;
        }
        // clang-format on
    }
#undef A
#undef B
#undef C
#undef VECTOR
}

static next_statement branch(qc_machine *vm, const qc_statement *at)
{
    switch (at->opcode) {
    case OP_IF:
    case OP_IFNOT:
        return at + (int16_t)at->b;
    case OP_GOTO:
        return at + (int16_t)at->a;
    case OP_DONE:
    case OP_RETURN:
        return leave(vm, vm->globals + at->a);
    default:
        return call(vm, vm->globals[at->a].function, at->opcode - OP_CALL0, at + 1);
    }
}

void qc_call(qc_machine *vm, qc_function function)
{
    if (vm->faulted)
        return;
    if (!vm->depth)
        vm->steps_left = QC_MAX_STEPS;
    for (next_statement start = call(vm, function, 0, NULL); start;) {
        const qc_statement *end = run_straight(vm, start);
        if (!end)
            return;
        vm->steps_left -= end - start + 1;
        if (vm->steps_left < 0) {
            qc_fault(vm, "runaway loop");
            return;
        }
        start = branch(vm, end);
    }
}
