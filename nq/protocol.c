#include "nq/protocol.h"

#include "base/maths.h"

static const uint32_t origin_bits[3] = {UPDATE_X, UPDATE_Y, UPDATE_Z};
static const uint32_t angle_bits[3] = {UPDATE_PITCH, UPDATE_YAW, UPDATE_ROLL};

/* ---- Numbers ---- */

/* In two's complement, for writers that keep the low bits. */
static uint32_t rounded(float value)
{
    return (uint32_t)(int32_t)roundf(CLAMP(value, -2e9f, 2e9f));
}

static float read_finite(reader *in)
{
    const float value = read_f32(in);
    return fabsf(value) <= NQ_MAX_FLOAT ? value : 0;
}

float nq_read_coord(nq_protocol protocol, reader *in)
{
    if (protocol.flags & NQ_FLOAT_COORDS)
        return read_finite(in);
    if (protocol.flags & NQ_INT32_COORDS)
        return (float)read_i32(in) / 16;
    const float whole = read_i16(in);
    return protocol.flags & NQ_24_BIT_COORDS ? whole + (float)read_u8(in) / 255 : whole / 8;
}

void nq_write_coord(nq_protocol protocol, writer *out, float value)
{
    if (protocol.flags & NQ_FLOAT_COORDS) {
        write_f32(out, value);
    } else if (protocol.flags & NQ_INT32_COORDS) {
        write_u32(out, rounded(value * 16));
    } else if (protocol.flags & NQ_24_BIT_COORDS) {
        write_u16(out, rounded(floorf(value)));
        write_u8(out, rounded((value - floorf(value)) * 255));
    } else {
        write_u16(out, rounded(value * 8));
    }
}

float nq_read_angle(nq_protocol protocol, reader *in)
{
    if (protocol.flags & NQ_FLOAT_ANGLES)
        return read_finite(in);
    if (protocol.flags & NQ_SHORT_ANGLES)
        return (float)read_i16(in) * (360.0f / 65536);
    return (float)read_i8(in) * (360.0f / 256);
}

void nq_write_angle(nq_protocol protocol, writer *out, float value)
{
    if (protocol.flags & NQ_FLOAT_ANGLES)
        write_f32(out, value);
    else if (protocol.flags & NQ_SHORT_ANGLES)
        write_u16(out, rounded(value * (65536.0f / 360)));
    else
        write_u8(out, rounded(value * (256.0f / 360)));
}

static nq_protocol for_aim(nq_protocol protocol)
{
    if (protocol.version != NQ_VERSION_ORIGINAL)
        protocol.flags |= NQ_SHORT_ANGLES;
    return protocol;
}

float nq_read_aim(nq_protocol protocol, reader *in)
{
    return nq_read_angle(for_aim(protocol), in);
}

void nq_write_aim(nq_protocol protocol, writer *out, float value)
{
    nq_write_angle(for_aim(protocol), out, value);
}

q_vec3 nq_read_position(nq_protocol protocol, reader *in)
{
    q_vec3 value;
    for (int axis = 0; axis < 3; axis++)
        value.v[axis] = nq_read_coord(protocol, in);
    return value;
}

q_vec3 nq_read_angles(nq_protocol protocol, reader *in)
{
    q_vec3 value;
    for (int axis = 0; axis < 3; axis++)
        value.v[axis] = nq_read_angle(protocol, in);
    return value;
}

void nq_write_position(nq_protocol protocol, writer *out, q_vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        nq_write_coord(protocol, out, value.v[axis]);
}

void nq_write_angles(nq_protocol protocol, writer *out, q_vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        nq_write_angle(protocol, out, value.v[axis]);
}

uint8_t nq_encode_alpha(float opacity)
{
    return opacity == 0 ? NQ_DEFAULT_ALPHA : (uint8_t)rounded(CLAMP(opacity, 0, 1) * 254 + 1);
}

float nq_decode_alpha(uint8_t alpha)
{
    return alpha == NQ_DEFAULT_ALPHA ? 1 : (float)(alpha - 1) / 254;
}

uint8_t nq_encode_scale(float scale)
{
    return scale == 0 ? NQ_DEFAULT_SCALE : (uint8_t)CLAMP(scale * NQ_DEFAULT_SCALE, 1, 255);
}

float nq_decode_scale(uint8_t scale)
{
    return (float)scale / NQ_DEFAULT_SCALE;
}

/* ---- Baselines ---- */

nq_entity_state nq_read_baseline(nq_protocol protocol, reader *in, bool extended)
{
    const uint32_t bits = extended ? read_u8(in) : 0;
    nq_entity_state state = NQ_NO_BASELINE;
    state.model = bits & BASELINE_LONG_MODEL ? read_u16(in) : read_u8(in);
    state.frame = bits & BASELINE_LONG_FRAME ? read_u16(in) : read_u8(in);
    state.colormap = read_u8(in);
    state.skin = read_u8(in);
    for (int axis = 0; axis < 3; axis++) {
        state.origin.v[axis] = nq_read_coord(protocol, in);
        state.angles.v[axis] = nq_read_angle(protocol, in);
    }
    if (bits & BASELINE_ALPHA)
        state.alpha = read_u8(in);
    if (bits & BASELINE_SCALE)
        state.scale = read_u8(in);
    return state;
}

static uint32_t baseline_bits(nq_protocol protocol, const nq_entity_state *state)
{
    if (protocol.version == NQ_VERSION_ORIGINAL)
        return 0;
    const bool scaled = protocol.version == NQ_VERSION_RMQ && state->scale != NQ_DEFAULT_SCALE;
    return (state->model > UINT8_MAX ? BASELINE_LONG_MODEL : 0) |
           (state->frame > UINT8_MAX ? BASELINE_LONG_FRAME : 0) |
           (state->alpha != NQ_DEFAULT_ALPHA ? BASELINE_ALPHA : 0) | (scaled ? BASELINE_SCALE : 0);
}

static void write_index(writer *out, uint32_t value, bool is_long)
{
    if (is_long)
        write_u16(out, value);
    else
        write_u8(out, value);
}

static void write_baseline_body(nq_protocol protocol, writer *out, uint32_t bits,
                                const nq_entity_state *state)
{
    if (bits)
        write_u8(out, bits);
    write_index(out, state->model, bits & BASELINE_LONG_MODEL);
    write_index(out, state->frame, bits & BASELINE_LONG_FRAME);
    write_u8(out, state->colormap);
    write_u8(out, state->skin);
    for (int axis = 0; axis < 3; axis++) {
        nq_write_coord(protocol, out, state->origin.v[axis]);
        nq_write_angle(protocol, out, state->angles.v[axis]);
    }
    if (bits & BASELINE_ALPHA)
        write_u8(out, state->alpha);
    if (bits & BASELINE_SCALE)
        write_u8(out, state->scale);
}

void nq_write_baseline(nq_protocol protocol, writer *out, uint32_t number,
                       const nq_entity_state *state)
{
    const uint32_t bits = baseline_bits(protocol, state);
    write_u8(out, bits ? SVC_SPAWN_BASELINE2 : SVC_SPAWN_BASELINE);
    write_u16(out, number);
    write_baseline_body(protocol, out, bits, state);
}

void nq_write_static(nq_protocol protocol, writer *out, const nq_entity_state *state)
{
    const uint32_t bits = baseline_bits(protocol, state);
    write_u8(out, bits ? SVC_SPAWN_STATIC2 : SVC_SPAWN_STATIC);
    write_baseline_body(protocol, out, bits, state);
}

/* ---- Updates ---- */

nq_update nq_read_update_header(nq_protocol protocol, reader *in, uint8_t command)
{
    uint32_t bits = command & ~SVC_UPDATE;
    if (bits & UPDATE_MORE)
        bits |= (uint32_t)read_u8(in) << 8;
    if (protocol.version != NQ_VERSION_ORIGINAL && bits & UPDATE_EXTEND1)
        bits |= (uint32_t)read_u8(in) << 16;
    if (bits & UPDATE_EXTEND2)
        bits |= (uint32_t)read_u8(in) << 24;
    return (nq_update){bits, bits & UPDATE_LONG_NUMBER ? read_u16(in) : read_u8(in)};
}

/* A count of floats, the opacity, and if the count is 2 a fullbright switch. */
static uint8_t read_nehahra_alpha(reader *in)
{
    const float count = read_f32(in), opacity = read_f32(in);
    if (count == 2)
        read_f32(in);
    return nq_encode_alpha(opacity);
}

/* A frame may hold thousands. With every read inlined on a copy of the reader, that stays in
 * registers. */
__attribute__((flatten)) void nq_read_update(nq_protocol protocol, reader *message,
                                             nq_update update, const nq_entity_state *baseline,
                                             nq_entity_state *state)
{
    const uint32_t bits = update.bits;
    reader copy = *message, *in = &copy;
    *state = *baseline;
    if (bits & UPDATE_MODEL)
        state->model = read_u8(in);
    if (bits & UPDATE_FRAME)
        state->frame = read_u8(in);
    if (bits & UPDATE_COLORMAP)
        state->colormap = read_u8(in);
    if (bits & UPDATE_SKIN)
        state->skin = read_u8(in);
    if (bits & UPDATE_EFFECTS)
        state->effects = read_u8(in);
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        if (bits & origin_bits[axis])
            state->origin.v[axis] = nq_read_coord(protocol, in);
        if (bits & angle_bits[axis])
            state->angles.v[axis] = nq_read_angle(protocol, in);
    }
    if (protocol.version == NQ_VERSION_ORIGINAL && bits & UPDATE_EXTEND1)
        state->alpha = read_nehahra_alpha(in);
    if (bits & UPDATE_ALPHA)
        state->alpha = read_u8(in);
    if (bits & UPDATE_SCALE)
        state->scale = read_u8(in);
    if (bits & UPDATE_FRAME_HIGH)
        state->frame = (uint16_t)((state->frame & UINT8_MAX) | read_u8(in) << 8);
    if (bits & UPDATE_MODEL_HIGH)
        state->model = (uint16_t)((state->model & UINT8_MAX) | read_u8(in) << 8);
    state->steps = bits & UPDATE_STEP;
    state->has_interval = bits & UPDATE_INTERVAL;
    state->interval = state->has_interval ? read_u8(in) : 0;
    message->at = in->at;
    message->overrun = in->overrun;
}

static uint32_t extended_bits(nq_protocol protocol, const nq_entity_state *baseline,
                              const nq_entity_state *state)
{
    uint32_t bits = state->has_interval ? UPDATE_INTERVAL : 0;
    if (state->alpha != baseline->alpha)
        bits |= UPDATE_ALPHA;
    if (state->scale != baseline->scale && protocol.version == NQ_VERSION_RMQ)
        bits |= UPDATE_SCALE;
    if (state->frame != baseline->frame && state->frame > UINT8_MAX)
        bits |= UPDATE_FRAME_HIGH;
    if (state->model != baseline->model && state->model > UINT8_MAX)
        bits |= UPDATE_MODEL_HIGH;
    return bits ? bits | UPDATE_EXTEND1 : 0;
}

static uint32_t update_bits(nq_protocol protocol, uint32_t number, const nq_entity_state *baseline,
                            const nq_entity_state *state)
{
    uint32_t bits = (state->steps ? UPDATE_STEP : 0) |
                    (state->model != baseline->model ? UPDATE_MODEL : 0) |
                    (state->frame != baseline->frame ? UPDATE_FRAME : 0) |
                    (state->colormap != baseline->colormap ? UPDATE_COLORMAP : 0) |
                    (state->skin != baseline->skin ? UPDATE_SKIN : 0) |
                    (state->effects != baseline->effects ? UPDATE_EFFECTS : 0) |
                    (number > UINT8_MAX ? UPDATE_LONG_NUMBER : 0);
    for (int axis = 0; axis < 3; axis++) {
        if (state->origin.v[axis] != baseline->origin.v[axis])
            bits |= origin_bits[axis];
        if (state->angles.v[axis] != baseline->angles.v[axis])
            bits |= angle_bits[axis];
    }
    if (protocol.version != NQ_VERSION_ORIGINAL)
        bits |= extended_bits(protocol, baseline, state);
    return bits > UINT8_MAX ? bits | UPDATE_MORE : bits;
}

void nq_write_update(nq_protocol protocol, writer *out, uint32_t number,
                     const nq_entity_state *baseline, const nq_entity_state *state)
{
    const uint32_t bits = update_bits(protocol, number, baseline, state);
    write_u8(out, bits | SVC_UPDATE);
    if (bits & UPDATE_MORE)
        write_u8(out, bits >> 8);
    if (bits & UPDATE_EXTEND1)
        write_u8(out, bits >> 16);
    write_index(out, number, bits & UPDATE_LONG_NUMBER);
    if (bits & UPDATE_MODEL)
        write_u8(out, state->model);
    if (bits & UPDATE_FRAME)
        write_u8(out, state->frame);
    if (bits & UPDATE_COLORMAP)
        write_u8(out, state->colormap);
    if (bits & UPDATE_SKIN)
        write_u8(out, state->skin);
    if (bits & UPDATE_EFFECTS)
        write_u8(out, state->effects);
    for (int axis = 0; axis < 3; axis++) {
        if (bits & origin_bits[axis])
            nq_write_coord(protocol, out, state->origin.v[axis]);
        if (bits & angle_bits[axis])
            nq_write_angle(protocol, out, state->angles.v[axis]);
    }
    if (bits & UPDATE_ALPHA)
        write_u8(out, state->alpha);
    if (bits & UPDATE_SCALE)
        write_u8(out, state->scale);
    if (bits & UPDATE_FRAME_HIGH)
        write_u8(out, state->frame >> 8);
    if (bits & UPDATE_MODEL_HIGH)
        write_u8(out, state->model >> 8);
    if (bits & UPDATE_INTERVAL)
        write_u8(out, state->interval);
}
