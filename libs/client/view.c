#include "client/view.h"

#include "world/hull.h"

/* Keeps the eye off the planes of a map, which lie on a coarser grid: a water surface seen
 * exactly edge on would vanish. */
#define PLANE_CLEARANCE (1 / 32.0f)
#define DEATH_ROLL 80.0f
#define STAIR_SPEED 80.0f
#define STAIR_LAG_LIMIT 12.0f
#define PUNCH_SPEED 40.0f /* degrees a second */

/* Servers may set these cvars, and no value must make the view infinite. */
static float bounded(const cvar *variable)
{
    return CLAMP(variable->value, -1e5f, 1e5f);
}

float view_damage_force(int armor_lost, int health_lost)
{
    return MAX((armor_lost + health_lost) / 2.0f, 10);
}

void view_kick(view_motion *motion, const client_settings *settings, q_vec3 aim, q_vec3 direction,
               float force)
{
    const basis facing = basis_from_angles(v3(-aim.v[PITCH], aim.v[YAW], 0));
    const q_vec3 push = v3_scale(v3_normalize(direction), force);
    motion->kick = v3(v3_dot(push, facing.forward) * bounded(settings->v_kickpitch), 0,
                      v3_dot(push, facing.right) * bounded(settings->v_kickroll));
    motion->kick_left = settings->v_kicktime->value;
}

static float bob_height(const view_input *in)
{
    const q_vec3 velocity = in->player->velocity;
    const float period = in->settings->cl_bobcycle->value, rising = in->settings->cl_bobup->value;
    const float reach =
        sqrtf(velocity.x * velocity.x + velocity.y * velocity.y) * in->settings->cl_bob->value;
    if (reach == 0 || period <= 0)
        return 0;
    const float cycle = (float)(fmod(in->time, period) / period);
    const float half_turns = cycle < rising ? cycle / rising : 1 + (cycle - rising) / (1 - rising);
    const float height = reach * (0.3f + 0.7f * sinf(PI * half_turns));
    return CLAMP(height, -7, 4);
}

static float lean(const view_input *in, q_vec3 right)
{
    const float speed = v3_dot(in->player->velocity, right);
    const float full_speed = in->settings->cl_rollspeed->value;
    const float share = fabsf(speed) < full_speed ? fabsf(speed) / full_speed : 1;
    return copysignf(share, speed) * bounded(in->settings->cl_rollangle);
}

static q_vec3 idle_sway(double time, float scale)
{
    if (scale == 0)
        return v3(0, 0, 0);
    return v3_scale(v3(0.3 * sin(time), 0.3 * sin(time * 2), 0.1 * sin(time * 0.5)), scale);
}

static q_vec3 take_kick(view_motion *motion, const view_input *in)
{
    const float left = motion->kick_left, whole = in->settings->v_kicktime->value;
    if (left <= 0 || whole <= 0)
        return v3(0, 0, 0);
    motion->kick_left -= in->real_seconds;
    return v3_scale(motion->kick, MIN(left / whole, 1));
}

static q_vec3 take_punch(view_motion *motion, const view_input *in)
{
    const int mode = in->settings->v_gunkick->integer;
    const float reach = mode == 2 ? PUNCH_SPEED * in->real_seconds : FLT_MAX;
    const q_vec3 wanted = mode ? in->player->punch : v3(0, 0, 0);
    for (int axis = 0; axis < 3; axis++)
        motion->punch.v[axis] += CLAMP(wanted.v[axis] - motion->punch.v[axis], -reach, reach);
    return motion->punch;
}

/* How far below its place the eye still is after a step up. */
static float take_stair_lag(view_motion *motion, const view_input *in)
{
    const float height = in->body.origin.z;
    const float risen = motion->feet + STAIR_SPEED * in->game_seconds;
    const bool climbs = motion->has_feet && in->player->on_ground;
    motion->feet = climbs ? CLAMP(risen, height - STAIR_LAG_LIMIT, height) : height;
    motion->has_feet = true;
    return height - motion->feet;
}

static float weapon_lift(const client_settings *settings)
{
    static const float by_view_size[] = {[8] = 0.5f, [9] = 1, [10] = 2, [11] = 1};
    const int size = settings->viewsize->integer;
    const bool listed = size % 10 == 0 && size >= 0 && size / 10 < (int)COUNT_OF(by_view_size);
    return settings->r_viewmodel_quake->integer && listed ? by_view_size[size / 10] : 0;
}

/* Behind the player as far as walls allow, and turned to what the player aims at. */
static placement chase(const view_input *in, q_vec3 head)
{
    const float wall_clearance = 4, far_away = 1 << 20;
    const client_settings *settings = in->settings;
    const basis facing = basis_from_angles(in->player->aim);
    const hull_shape world = hull_of_submodel(in->map, 0, v3(0, 0, 0), (q_box){0});

    q_vec3 wanted = v3_step(head, facing.forward, -bounded(settings->chase_back));
    wanted = v3_step(wanted, facing.right, bounded(settings->chase_right));
    wanted.z += bounded(settings->chase_up);
    const hull_hit behind = hull_trace(&world, head, wanted);
    const q_vec3 origin = v3_step(behind.end, behind.plane.normal, wall_clearance);

    const q_vec3 target = hull_trace(&world, head, v3_step(head, facing.forward, far_away)).end;
    const q_vec3 sight = v3_sub(target, origin);
    const float level = hypotf(sight.x, sight.y);
    const float yaw = level > 1 ? degrees(atan2f(sight.y, sight.x)) : in->player->aim.v[YAW];
    return (placement){origin, v3(-degrees(atan2f(sight.z, level)), yaw, 0)};
}

view_result view_place(view_motion *motion, const view_input *in)
{
    const player_state *player = in->player;
    if (player->stage != STAGE_PLAYING)
        return (view_result){
            .eye = {in->body.origin, v3_add(in->body.angles, idle_sway(in->time, 1))}};

    const basis facing = basis_from_angles(v3(player->aim.v[PITCH], player->aim.v[YAW], 0));
    const q_vec3 sway = idle_sway(in->time, bounded(in->settings->v_idlescale));
    q_vec3 angles = v3_add(player->aim, take_kick(motion, in));
    angles.v[ROLL] = player->health > 0 ? angles.v[ROLL] + lean(in, facing.right) : DEATH_ROLL;
    angles = v3_add(angles, sway);

    const float bob = bob_height(in), lag = take_stair_lag(motion, in);
    const float height = player->view_height + bob;
    view_result result = {
        .eye = {in->body.origin, v3_add(angles, take_punch(motion, in))},
        .weapon = {v3_step(in->body.origin, facing.forward, 0.4f * bob),
                   v3_sub(v3(-angles.v[PITCH], angles.v[YAW], player->aim.v[ROLL]), sway)},
    };
    result.eye.origin = v3_add(result.eye.origin, v3(PLANE_CLEARANCE, PLANE_CLEARANCE, -lag));
    result.eye.origin.z += CLAMP(height + PLANE_CLEARANCE, -22, 30);
    result.weapon.origin.z += height - lag + weapon_lift(in->settings);
    if (in->settings->chase_active->integer)
        result.eye = chase(in, result.weapon.origin);
    return result;
}

static float scale_fov(float fov, float scale)
{
    return 2 * degrees(atanf(tanf(radians(fov) / 2) * scale));
}

void view_fit(q_view *view, const client_settings *settings, pixel_size window, bool whole_window)
{
    const float share = whole_window ? 1 : CLAMP(settings->viewsize->value, 30, 100) / 100;
    const int32_t width = MAX((int32_t)(window.width * share), 1);
    const int32_t height = MAX((int32_t)(window.height * share), 1);
    view->viewport = (q_rect){((int32_t)window.width - width) / 2,
                              ((int32_t)window.height - height) / 2, width, height};

    const float fov = CLAMP(settings->fov->value, 10, 170), aspect = (float)width / height;
    view->fov_x = settings->fov_adapt->integer ? scale_fov(fov, 0.75f * aspect) : fov;
    view->fov_y = scale_fov(view->fov_x, 1 / aspect);
}

void view_warp(q_view *view, double time)
{
    const float squeeze = 0.03f * (1 - (float)sin(time * 1.5));
    view->fov_x = scale_fov(view->fov_x, 1 - squeeze);
    view->fov_y = scale_fov(view->fov_y, 1 + squeeze);
}
