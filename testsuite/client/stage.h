/* An engine over a small game of our own, with no window, and demos written for it. */
#ifndef TESTSUITE_STAGE_H
#define TESTSUITE_STAGE_H

#include "nq/engine.h"
#include "testsuite/host/scratch.h"
#include "testsuite/support/test.h"

/* The models of the level that take_begin starts. Its map is a room from -256 to 256 on each axis,
 * with water where x is above 128, and fog. */
typedef enum stage_model {
    MODEL_MAP = 1,
    MODEL_DOOR,
    MODEL_MONSTER,
    MODEL_GUN,
    MODEL_FLAME,
    MODEL_ROCKET,
    MODEL_ITEM,
    MODEL_SPRITE,
    MODEL_MISSING,
    MODEL_WIDE = 300, /* the monster again; not in protocol 15 */
} stage_model;

enum { STAGE_WIDTH = 640, STAGE_HEIGHT = 480, PLAYER = 1 };

extern const nq_protocol stage_protocols[3];

/* Ends the last engine and starts another. A colour's red is its palette index. */
engine *stage_begin(void);
void stage_end(void);
/* Queues commands for the next frame. */
void stage_type(const char *text);
const q_frame *stage_frame(double seconds);
const q_frame *stage_frame_with(double seconds, input_state in);
/* What has been printed since the last call; it lasts until the next. */
const char *stage_output(void);

/* NULL if the frame does not show it. */
const q_entity *frame_entity(const q_frame *frame, uint32_t number);
const q_entity *frame_weapon(const q_frame *frame);
const char *entity_model_name(const q_entity *entity);
/* The letters drawn, with no spaces and a newline between rows; it lasts until the next call. */
const char *frame_text(const q_frame *frame);

/* A demo being written. Add to `out`, the present message, with the protocol's functions. */
typedef struct take {
    nq_protocol protocol;
    writer file, out;
    q_vec3 aim;
} take;

/* Signs on for two players, all but the last stage, which leaves room for baselines. */
take take_begin(nq_protocol protocol);
/* Ends the present message, and starts one with the time and the living player at the origin. */
void take_snapshot(take *film, float time);
void take_entity(take *film, uint32_t number, nq_entity_state state);
void take_text(take *film, nq_svc command, const char *text);
#define take_bytes(film, ...)                                                                      \
    write_bytes(&(film)->out, (const uint8_t[]){__VA_ARGS__},                                      \
                sizeof((const uint8_t[]){__VA_ARGS__}))
void take_end_message(take *film);
/* Saves it as NAME.dem, and frees it. */
void take_save(take *film, const char *name);
/* Saves it, and queues "playdemo" or "timedemo". */
void take_play(take *film, const char *how);

#define CHECK_VECTOR(actual, wanted_x, wanted_y, wanted_z)                                         \
    (CHECK_NEAR((actual).x, wanted_x, 0.05), CHECK_NEAR((actual).y, wanted_y, 0.05),               \
     CHECK_NEAR((actual).z, wanted_z, 0.05))

#endif
