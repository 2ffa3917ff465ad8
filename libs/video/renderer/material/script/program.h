/* A material's expressions, compiled to operations on a flat array of registers. */
#ifndef RENDERER_MATERIAL_SCRIPT_PROGRAM_H
#define RENDERER_MATERIAL_SCRIPT_PROGRAM_H

#include "quench/types.h"

enum { MTR_MAX_REGISTERS = 16384 };

/* An index into the registers that mtr_evaluate fills. */
typedef uint16_t mtr_register;

/* The registers that every program starts with. */
enum {
    MTR_ZERO,
    MTR_ONE,
    MTR_TIME,                      /* seconds */
    MTR_PARM,                      /* 12 of the entity's; the first four are its RGBA */
    MTR_GLOBAL = MTR_PARM + 12,    /* 8 */
    MTR_SOUND = MTR_GLOBAL + 8,    /* amplitude */
    MTR_POSITION,                  /* 3, of a vertex, in its model's space */
    MTR_NORMAL = MTR_POSITION + 3, /* 3, likewise */
    MTR_FIXED_REGISTERS = MTR_NORMAL + 3,
};

typedef struct mtr_table {
    const char *name;
    const float *values;
    uint32_t count; /* at least 1 */
    bool snap, clamp;
} mtr_table;

typedef enum mtr_operator {
    MTR_ADD,
    MTR_SUBTRACT,
    MTR_MULTIPLY,
    MTR_DIVIDE,
    MTR_REMAINDER,
    MTR_LESS,
    MTR_LESS_EQUAL,
    MTR_GREATER,
    MTR_GREATER_EQUAL,
    MTR_EQUAL,
    MTR_UNEQUAL,
    MTR_AND,
    MTR_OR,
    MTR_MIN,
    MTR_MAX,
    MTR_LOOK_UP, /* table[left] */
} mtr_operator;

typedef struct mtr_operation {
    mtr_operator what;
    mtr_register result, left, right;
    const mtr_table *table;
} mtr_operation;

/* With no operations, and no use of the fixed registers past MTR_ONE, nothing in it varies. */
typedef struct mtr_program {
    const float *constants; /* what the registers after the fixed ones start as */
    const mtr_operation *operations;
    uint32_t constant_count, operation_count;
} mtr_program;

static inline size_t mtr_register_count(const mtr_program *program)
{
    return MTR_FIXED_REGISTERS + (size_t)program->constant_count;
}

/* `registers` has room for mtr_register_count. The caller sets those from MTR_TIME up to
 * MTR_FIXED_REGISTERS, which stay as they are; this fills all others. */
void mtr_evaluate(const mtr_program *program, float *registers);
float mtr_operate(const mtr_operation *operation, float left, float right);
/* One period runs from 0 to 1. */
float mtr_table_at(const mtr_table *table, float x);

#endif
