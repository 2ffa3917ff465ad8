#include "renderer/material/script/program.h"

#include <string.h>

#include "base/maths.h"

float mtr_table_at(const mtr_table *table, float x)
{
    if (table->count == 1)
        return 1;
    const double part = table->clamp ? x : (double)x - floorf(x);
    const double position = CLAMP(part, 0, 1) * (table->count - table->clamp);
    const uint32_t below = MIN((uint32_t)position, table->count - 1);
    if (table->snap)
        return table->values[below];
    return lerp(table->values[below], table->values[(below + 1) % table->count],
                (float)(position - below));
}

float mtr_operate(const mtr_operation *operation, float left, float right)
{
    switch (operation->what) {
    case MTR_ADD:
        return left + right;
    case MTR_SUBTRACT:
        return left - right;
    case MTR_MULTIPLY:
        return left * right;
    case MTR_DIVIDE:
        return right != 0 ? left / right : 0;
    case MTR_REMAINDER:
        return truncf(right) != 0 ? fmodf(truncf(left), truncf(right)) : 0;
    case MTR_LESS:
        return left < right;
    case MTR_LESS_EQUAL:
        return left <= right;
    case MTR_GREATER:
        return left > right;
    case MTR_GREATER_EQUAL:
        return left >= right;
    case MTR_EQUAL:
        return left == right;
    case MTR_UNEQUAL:
        return left != right;
    case MTR_AND:
        return left != 0 && right != 0;
    case MTR_OR:
        return left != 0 || right != 0;
    case MTR_MIN:
        return MIN(left, right);
    case MTR_MAX:
        return MAX(left, right);
    case MTR_LOOK_UP:
        break;
    }
    return mtr_table_at(operation->table, left);
}

void mtr_evaluate(const mtr_program *program, float *registers)
{
    registers[MTR_ZERO] = 0;
    registers[MTR_ONE] = 1;
    if (program->constant_count)
        memcpy(registers + MTR_FIXED_REGISTERS, program->constants,
               program->constant_count * sizeof *registers);
    for (uint32_t i = 0; i < program->operation_count; i++) {
        const mtr_operation *step = &program->operations[i];
        registers[step->result] = mtr_operate(step, registers[step->left], registers[step->right]);
    }
}
