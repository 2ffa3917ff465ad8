#include "nq/server/qc/machine.h"

#include <stdarg.h>
#include <stdio.h>

enum { MAX_STACK_LINES = 24 };

qc_machine *qc_machine_create(const qc_program *program, const qc_options *options)
{
    qc_machine *vm = mem_new(qc_machine, 1);
    vm->program = program;
    vm->options = *options;
    /* With a vector's room to spare, only the first word of any value needs checking. Pages of the
     * entities cost nothing until they are used. */
    vm->globals = mem_new(qc_word, (size_t)program->global_words + QC_VECTOR_WORDS);
    vm->entities =
        mem_new(qc_word, (size_t)options->max_entities * program->field_words + QC_VECTOR_WORDS);
    memcpy(vm->globals, program->initial_globals, program->global_words * sizeof(qc_word));
    for (int i = 0; i < QC_SCRATCH_STRINGS; i++)
        qc_borrow_string(vm, vm->scratch[i]);
    return vm;
}

void qc_machine_destroy(qc_machine *vm)
{
    if (!vm)
        return;
    array_free(&vm->fault_stack);
    array_free(&vm->engine_strings);
    arena_free(&vm->string_memory);
    free(vm->entities);
    free(vm->globals);
    free(vm);
}

void qc_fault(qc_machine *vm, const char *format, ...)
{
    if (vm->faulted)
        return;
    vm->faulted = true;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(vm->fault.text, sizeof vm->fault.text, format, arguments);
    va_end(arguments);

    for (uint32_t line = 0; line < vm->depth && line < MAX_STACK_LINES; line++) {
        const qc_routine *routine = vm->frames[vm->depth - 1 - line].routine;
        write_text(&vm->fault_stack, "  in %s (%s)\n", routine->name, routine->file);
    }
    if (vm->depth > MAX_STACK_LINES)
        write_text(&vm->fault_stack, "  and %u more\n", vm->depth - MAX_STACK_LINES);
}

const char *qc_running_function(const qc_machine *vm)
{
    return vm->depth ? vm->frames[vm->depth - 1].routine->name : "";
}

bool qc_add_entity(qc_machine *vm, qc_entity *entity)
{
    if (vm->entity_count == vm->options.max_entities)
        return false;
    *entity = vm->entity_count++;
    return true;
}

qc_string qc_borrow_string(qc_machine *vm, const char *text)
{
    array_push(&vm->engine_strings, text);
    return -(qc_string)vm->engine_strings.count;
}

qc_string qc_copy_string(qc_machine *vm, const char *text)
{
    return qc_borrow_string(vm, arena_string(&vm->string_memory, text, strlen(text)));
}

qc_string qc_scratch_string(qc_machine *vm, const char *format, ...)
{
    const uint32_t slot = vm->next_scratch++ % QC_SCRATCH_STRINGS;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(vm->scratch[slot], QC_SCRATCH_SIZE, format, arguments);
    va_end(arguments);
    return -1 - (qc_string)slot;
}

void qc_describe(const qc_machine *vm, qc_type type, const qc_word *value, writer *out)
{
    if (type == QC_STRING)
        write_text(out, "\"%s\"", qc_text(vm, value->string));
    else if (type == QC_FLOAT)
        write_text(out, "%g", value->number);
    else if (type == QC_VECTOR)
        write_text(out, "'%g %g %g'", value[0].number, value[1].number, value[2].number);
    else if (type == QC_ENTITY)
        write_text(out, "entity %u", value->entity);
    else if (type == QC_FUNCTION && value->function < vm->program->routine_count)
        write_text(out, "%s()", vm->program->routines[value->function].name);
    else
        write_text(out, "%#x", value->bits);
}
