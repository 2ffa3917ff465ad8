/* The engine's functions that QuakeC calls by number. */
#ifndef NQ_SERVER_BUILTINS_H
#define NQ_SERVER_BUILTINS_H

#include "nq/server/level.h"

/* A qc_builtin_handler whose context is a level. */
bool builtins_run(void *context, uint32_t number);

/* ---- For the builtins themselves ---- */

typedef void builtin(level *lv);

/* Indexed by number, with gaps. */
typedef struct builtin_table {
    builtin *const *functions;
    size_t count;
} builtin_table;

extern const builtin_table builtins_maths, builtins_entities, builtins_messages, builtins_system;

static inline float arg_number(const level *lv, uint32_t index)
{
    return qc_argument(lv->vm, index)->number;
}

static inline q_vec3 arg_vector(const level *lv, uint32_t index)
{
    return qc_get_vector(qc_argument(lv->vm, index));
}

static inline const char *arg_text(const level *lv, uint32_t index)
{
    return qc_text(lv->vm, qc_argument(lv->vm, index)->string);
}

/* A bad reference is a fault, and gives the world. */
entity *arg_entity(level *lv, uint32_t index);
/* The arguments from `first` on as one text, which lasts until lv->text is next used. */
const char *arg_joined_text(level *lv, uint32_t first);

static inline entity *builtin_self(const level *lv)
{
    return entity_at(lv, lv->globals->self);
}

static inline void return_number(level *lv, double value)
{
    qc_result(lv->vm)->number = (float)value;
}

static inline void return_vector(level *lv, q_vec3 value)
{
    qc_set_vector(qc_result(lv->vm), value);
}

static inline void return_entity(level *lv, const entity *e)
{
    qc_result(lv->vm)->entity = e ? e->number : 0;
}

static inline void return_string(level *lv, qc_string string)
{
    qc_result(lv->vm)->string = string;
}

#endif
