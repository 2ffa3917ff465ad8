/* A material in words. */
#ifndef TOOLS_MATERIAL_EXPLAIN_H
#define TOOLS_MATERIAL_EXPLAIN_H

#include "renderer/material/script/mtr.h"

/* To standard output. */
void explain_material(const mtr_material *material);

#endif
