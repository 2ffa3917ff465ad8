/* Builtins on numbers and vectors. */
#include "nq/server/builtins.h"

/* Maps rely on the last bit of these lengths. */
static double precise_length(q_vec3 a)
{
    return sqrt((double)a.x * a.x + (double)a.y * a.y + (double)a.z * a.z);
}

/* In whole degrees, from 0 to 359. */
static float bearing(double y, double x)
{
    const float angle = x == 0 && y == 0 ? 0 : (float)trunc(atan2(y, x) * 180 / M_PI);
    return angle < 0 ? angle + 360 : fabsf(angle);
}

static void do_makevectors(level *lv)
{
    const basis axes = basis_from_angles(arg_vector(lv, 0));
    lv->globals->v_forward = axes.forward;
    lv->globals->v_right = axes.right;
    lv->globals->v_up = axes.up;
}

/* Never 0 or 1, at which game code picks from outside its lists. */
static void do_random(level *lv)
{
    enum { STEPS = 1 << 15 };
    return_number(lv, (rng_next(&lv->random) % STEPS + 0.5) / STEPS);
}

static void do_normalize(level *lv)
{
    const q_vec3 a = arg_vector(lv, 0);
    const double length = precise_length(a), scale = length > 0 ? 1 / length : 0;
    return_vector(lv, v3((float)(a.x * scale), (float)(a.y * scale), (float)(a.z * scale)));
}

static void do_vlen(level *lv)
{
    return_number(lv, precise_length(arg_vector(lv, 0)));
}

static void do_vectoyaw(level *lv)
{
    const q_vec3 a = arg_vector(lv, 0);
    return_number(lv, bearing(a.y, a.x));
}

static void do_vectoangles(level *lv)
{
    const q_vec3 a = arg_vector(lv, 0);
    const float level_length = v3_length(v3(a.x, a.y, 0));
    const float upright = a.z > 0 ? 90 : 270;
    return_vector(
        lv, v3(level_length > 0 ? bearing(a.z, level_length) : upright, bearing(a.y, a.x), 0));
}

static void do_rint(level *lv)
{
    return_number(lv, roundf(arg_number(lv, 0)));
}

static void do_floor(level *lv)
{
    return_number(lv, floorf(arg_number(lv, 0)));
}

static void do_ceil(level *lv)
{
    return_number(lv, ceilf(arg_number(lv, 0)));
}

static void do_fabs(level *lv)
{
    return_number(lv, fabsf(arg_number(lv, 0)));
}

static void do_ftos(level *lv)
{
    const float value = arg_number(lv, 0);
    const int32_t whole = qc_integer(value);
    return_string(lv, value == (float)whole ? qc_scratch_string(lv->vm, "%d", whole)
                                            : qc_scratch_string(lv->vm, "%5.1f", value));
}

static void do_vtos(level *lv)
{
    const q_vec3 a = arg_vector(lv, 0);
    return_string(lv, qc_scratch_string(lv->vm, "'%5.1f %5.1f %5.1f'", a.x, a.y, a.z));
}

static builtin *const functions[] = {
    [1] = do_makevectors, [7] = do_random, [9] = do_normalize, [12] = do_vlen,
    [13] = do_vectoyaw,   [26] = do_ftos,  [27] = do_vtos,     [36] = do_rint,
    [37] = do_floor,      [38] = do_ceil,  [43] = do_fabs,     [51] = do_vectoangles,
};

const builtin_table builtins_maths = {functions, COUNT_OF(functions)};
