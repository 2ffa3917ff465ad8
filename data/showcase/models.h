/* The showcase's models and sprite. Each function appends a whole file. */
#ifndef SHOWCASE_MODELS_H
#define SHOWCASE_MODELS_H

#include "base/bytes.h"
#include "data/showcase/paint.h"

void models_write_torch(studio *art, writer *out);
/* Frame 0 is a small fire, and frame 1 a large one. */
void models_write_fire(studio *art, writer *out);
/* An item that turns by itself. */
void models_write_crystal(studio *art, writer *out);
/* Rings that tumble round a glowing globe. */
void models_write_orrery(studio *art, writer *out);
void models_write_glow(studio *art, writer *out);

#endif
