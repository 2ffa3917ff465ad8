/* The NetQuake wire protocol, in versions 15, 666 and 999. */
#ifndef NQ_PROTOCOL_H
#define NQ_PROTOCOL_H

#include "base/bytes.h"

typedef enum nq_version {
    NQ_VERSION_ORIGINAL = 15,
    NQ_VERSION_FITZ = 666,
    NQ_VERSION_RMQ = 999, /* 666, with nq_flags after the version */
} nq_version;

typedef enum nq_flags {
    NQ_SHORT_ANGLES = 1 << 1,
    NQ_FLOAT_ANGLES = 1 << 2,
    NQ_24_BIT_COORDS = 1 << 3,
    NQ_FLOAT_COORDS = 1 << 4,
    NQ_ENTITY_SCALE = 1 << 5,
    NQ_ALPHA_SANITY = 1 << 6,
    NQ_INT32_COORDS = 1 << 7,
} nq_flags;

typedef struct nq_protocol {
    nq_version version;
    uint32_t flags; /* nq_flags; 0 below version 999 */
} nq_protocol;

enum {
    NQ_MAX_ENTITIES = 32000,
    NQ_MAX_MODELS = 8192,
    NQ_MAX_SOUNDS = 4096,
    NQ_MAX_STYLES = 256,
    NQ_MAX_PLAYERS = 16,
    NQ_MAX_STATS = 256,
    NQ_MAX_MESSAGE = 64000,
    NQ_SIGNON_DONE = 4, /* stages 1 to 3 are announced; the first entity update is the last */
    NQ_DEFAULT_VIEW_HEIGHT = 22,
    NQ_DEFAULT_VOLUME = 255,
    NQ_DEFAULT_ATTENUATION = 64, /* in 64ths */
    NQ_DEFAULT_ALPHA = 0,
    NQ_DEFAULT_SCALE = 16,    /* in 16ths */
    NQ_EXPLOSION_COUNT = 255, /* the particle count that stands for an explosion */
};

typedef enum nq_game_type { NQ_GAME_COOP, NQ_GAME_DEATHMATCH } nq_game_type;

/* From server to client. */
typedef enum nq_svc {
    SVC_NOP = 1,
    SVC_DISCONNECT = 2,
    SVC_UPDATE_STAT = 3,
    SVC_VERSION = 4,
    SVC_SET_VIEW = 5,
    SVC_SOUND = 6,
    SVC_TIME = 7,
    SVC_PRINT = 8,
    SVC_STUFF_TEXT = 9,
    SVC_SET_ANGLE = 10,
    SVC_SERVER_INFO = 11,
    SVC_LIGHT_STYLE = 12,
    SVC_UPDATE_NAME = 13,
    SVC_UPDATE_FRAGS = 14,
    SVC_CLIENT_DATA = 15,
    SVC_STOP_SOUND = 16,
    SVC_UPDATE_COLORS = 17,
    SVC_PARTICLE = 18,
    SVC_DAMAGE = 19,
    SVC_SPAWN_STATIC = 20,
    SVC_SPAWN_BASELINE = 22,
    SVC_TEMP_ENTITY = 23,
    SVC_SET_PAUSE = 24,
    SVC_SIGNON = 25,
    SVC_CENTER_PRINT = 26,
    SVC_KILLED_MONSTER = 27,
    SVC_FOUND_SECRET = 28,
    SVC_STATIC_SOUND = 29,
    SVC_INTERMISSION = 30,
    SVC_FINALE = 31,
    SVC_CD_TRACK = 32,
    SVC_SELL_SCREEN = 33,
    SVC_CUTSCENE = 34,
    SVC_SKYBOX = 37,
    SVC_BONUS_FLASH = 40,
    SVC_FOG = 41,
    SVC_SPAWN_BASELINE2 = 42,
    SVC_SPAWN_STATIC2 = 43,
    SVC_STATIC_SOUND2 = 44,
    SVC_ACHIEVEMENT = 52,
    SVC_LOCAL_SOUND = 56,
    SVC_UPDATE = 128, /* a flag: the rest of the byte begins nq_update_bits */
} nq_svc;

/* From client to server. CLC_MOVE holds the time of the last message (f32), three nq_write_aim
 * angles, forward, side and up speeds (i16), nq_buttons and an impulse (u8). */
typedef enum nq_clc { CLC_NOP = 1, CLC_DISCONNECT, CLC_MOVE, CLC_COMMAND } nq_clc;

typedef enum nq_buttons { NQ_BUTTON_ATTACK = 1 << 0, NQ_BUTTON_JUMP = 1 << 1 } nq_buttons;

typedef enum nq_update_bits {
    UPDATE_MORE = 1 << 0,
    UPDATE_X = 1 << 1,
    UPDATE_Y = 1 << 2,
    UPDATE_Z = 1 << 3,
    UPDATE_YAW = 1 << 4,
    UPDATE_STEP = 1 << 5,
    UPDATE_FRAME = 1 << 6,
    UPDATE_PITCH = 1 << 8,
    UPDATE_ROLL = 1 << 9,
    UPDATE_MODEL = 1 << 10,
    UPDATE_COLORMAP = 1 << 11,
    UPDATE_SKIN = 1 << 12,
    UPDATE_EFFECTS = 1 << 13,
    UPDATE_LONG_NUMBER = 1 << 14,
    UPDATE_EXTEND1 = 1 << 15, /* in version 15, Nehahra's alpha */
    UPDATE_ALPHA = 1 << 16,
    UPDATE_FRAME_HIGH = 1 << 17,
    UPDATE_MODEL_HIGH = 1 << 18,
    UPDATE_INTERVAL = 1 << 19,
    UPDATE_SCALE = 1 << 20,
    UPDATE_EXTEND2 = 1 << 23,
} nq_update_bits;

typedef enum nq_client_data_bits {
    DATA_VIEW_HEIGHT = 1 << 0,
    DATA_IDEAL_PITCH = 1 << 1,
    DATA_PUNCH = 1 << 2,    /* shifted left by the axis */
    DATA_VELOCITY = 1 << 5, /* likewise */
    DATA_ITEMS = 1 << 9,    /* the items are sent whether or not this is set */
    DATA_ON_GROUND = 1 << 10,
    DATA_IN_WATER = 1 << 11,
    DATA_WEAPON_FRAME = 1 << 12,
    DATA_ARMOR = 1 << 13,
    DATA_WEAPON = 1 << 14,
    DATA_EXTEND1 = 1 << 15,
    DATA_WEAPON_HIGH = 1 << 16,
    DATA_ARMOR_HIGH = 1 << 17,
    DATA_AMMO_HIGH = 1 << 18,
    DATA_SHELLS_HIGH = 1 << 19,
    DATA_NAILS_HIGH = 1 << 20,
    DATA_ROCKETS_HIGH = 1 << 21,
    DATA_CELLS_HIGH = 1 << 22,
    DATA_EXTEND2 = 1 << 23,
    DATA_WEAPON_FRAME_HIGH = 1 << 24,
    DATA_WEAPON_ALPHA = 1 << 25,
} nq_client_data_bits;

typedef enum nq_sound_bits {
    SOUND_VOLUME = 1 << 0,
    SOUND_ATTENUATION = 1 << 1,
    SOUND_LONG_ENTITY = 1 << 3,
    SOUND_LONG_INDEX = 1 << 4,
} nq_sound_bits;

typedef enum nq_baseline_bits {
    BASELINE_LONG_MODEL = 1 << 0,
    BASELINE_LONG_FRAME = 1 << 1,
    BASELINE_ALPHA = 1 << 2,
    BASELINE_SCALE = 1 << 3,
} nq_baseline_bits;

typedef enum nq_temp_entity {
    TE_SPIKE,
    TE_SUPER_SPIKE,
    TE_GUNSHOT,
    TE_EXPLOSION,
    TE_TAR_EXPLOSION,
    TE_LIGHTNING1,
    TE_LIGHTNING2,
    TE_WIZARD_SPIKE,
    TE_KNIGHT_SPIKE,
    TE_LIGHTNING3,
    TE_LAVA_SPLASH,
    TE_TELEPORT,
    TE_COLOR_EXPLOSION,
    TE_BEAM,
} nq_temp_entity;

typedef enum nq_stat {
    STAT_HEALTH,
    STAT_FRAGS,
    STAT_WEAPON,
    STAT_AMMO,
    STAT_ARMOR,
    STAT_WEAPON_FRAME,
    STAT_SHELLS,
    STAT_NAILS,
    STAT_ROCKETS,
    STAT_CELLS,
    STAT_ACTIVE_WEAPON,
    STAT_TOTAL_SECRETS,
    STAT_TOTAL_MONSTERS,
    STAT_SECRETS,
    STAT_MONSTERS,
} nq_stat;

typedef enum nq_effects {
    NQ_EFFECT_BRIGHT_FIELD = 1 << 0,
    NQ_EFFECT_MUZZLE_FLASH = 1 << 1,
    NQ_EFFECT_BRIGHT_LIGHT = 1 << 2,
    NQ_EFFECT_DIM_LIGHT = 1 << 3,
} nq_effects;

/* ---- Numbers ---- */

/* A larger coordinate or angle reads as 0, so that no sum or square of them overflows. */
#define NQ_MAX_FLOAT 1e9f

float nq_read_coord(nq_protocol protocol, reader *in);
float nq_read_angle(nq_protocol protocol, reader *in);
/* A view angle in CLC_MOVE, which has 16 bits from version 666 on. */
float nq_read_aim(nq_protocol protocol, reader *in);
q_vec3 nq_read_position(nq_protocol protocol, reader *in);
q_vec3 nq_read_angles(nq_protocol protocol, reader *in);

void nq_write_coord(nq_protocol protocol, writer *out, float value);
void nq_write_angle(nq_protocol protocol, writer *out, float value);
void nq_write_aim(nq_protocol protocol, writer *out, float value);
void nq_write_position(nq_protocol protocol, writer *out, q_vec3 value);
void nq_write_angles(nq_protocol protocol, writer *out, q_vec3 value);

/* An opacity of 0 means the default, as it does in QuakeC; so does a scale of 0. */
uint8_t nq_encode_alpha(float opacity);
float nq_decode_alpha(uint8_t alpha);
uint8_t nq_encode_scale(float scale);
float nq_decode_scale(uint8_t scale);

/* ---- Entities. Readers check no index against a table. ---- */

typedef struct nq_entity_state {
    q_vec3 origin, angles;
    uint16_t model, frame;
    uint8_t colormap; /* a player's number from 1, or 0 */
    uint8_t skin;
    uint8_t effects;      /* nq_effects */
    uint8_t alpha, scale; /* encoded */
    /* These are never in a baseline. */
    bool steps;        /* it moves in jumps, as monsters do */
    bool has_interval; /* otherwise the next step or frame is a tenth of a second away */
    uint8_t interval;  /* in 255ths of a second */
} nq_entity_state;

/* The baseline of an entity that was sent none. */
#define NQ_NO_BASELINE ((nq_entity_state){.scale = NQ_DEFAULT_SCALE})

/* What follows the command, and a baseline's entity number. `extended` is for
 * SVC_SPAWN_BASELINE2 and SVC_SPAWN_STATIC2. */
nq_entity_state nq_read_baseline(nq_protocol protocol, reader *in, bool extended);
/* These write the command too. */
void nq_write_baseline(nq_protocol protocol, writer *out, uint32_t number,
                       const nq_entity_state *state);
void nq_write_static(nq_protocol protocol, writer *out, const nq_entity_state *state);

/* An update is read in two steps, as its number chooses the baseline. */
typedef struct nq_update {
    uint32_t bits; /* nq_update_bits */
    uint32_t number;
} nq_update;

/* `command` is the byte that had SVC_UPDATE set. */
nq_update nq_read_update_header(nq_protocol protocol, reader *in, uint8_t command);
void nq_read_update(nq_protocol protocol, reader *message, nq_update update,
                    const nq_entity_state *baseline, nq_entity_state *state);
void nq_write_update(nq_protocol protocol, writer *out, uint32_t number,
                     const nq_entity_state *baseline, const nq_entity_state *state);

#endif
