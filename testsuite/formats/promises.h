/* Checks of everything that quench/assets.h lets a reader assume. */
#ifndef TESTSUITE_FORMATS_PROMISES_H
#define TESTSUITE_FORMATS_PROMISES_H

#include "quench/assets.h"

void promises_check_image(const q_image *image);
void promises_check_bsp(const q_bsp *map);
void promises_check_mdl(const q_mdl *model);
void promises_check_sprite(const q_sprite *sprite);

#endif
