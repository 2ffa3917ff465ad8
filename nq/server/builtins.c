#include "nq/server/builtins.h"

bool builtins_run(void *context, uint32_t number)
{
    static const builtin_table *const tables[] = {&builtins_maths, &builtins_entities,
                                                  &builtins_messages, &builtins_system};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        if (number < tables[i]->count && tables[i]->functions[number]) {
            tables[i]->functions[number](context);
            return true;
        }
    }
    return false;
}

entity *arg_entity(level *lv, uint32_t index)
{
    const qc_entity number = qc_argument(lv->vm, index)->entity;
    if (number >= lv->vm->entity_count)
        qc_fault(lv->vm, "use of a bad entity");
    return entity_at(lv, number);
}

const char *arg_joined_text(level *lv, uint32_t first)
{
    lv->text.count = 0;
    for (uint32_t i = first; i < lv->vm->argument_count; i++)
        write_bytes(&lv->text, arg_text(lv, i), strlen(arg_text(lv, i)));
    return writer_text(&lv->text);
}
