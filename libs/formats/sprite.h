/* Sprites: SPR version 1. */
#ifndef FORMATS_SPRITE_H
#define FORMATS_SPRITE_H

#include "base/arena.h"
#include "quench/assets.h"

/* Returns NULL on failure. */
const q_sprite *sprite_load(arena *pool, const char *name, q_bytes file, q_error *error);

#endif
