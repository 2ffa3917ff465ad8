/* Comparing the answers of libs/world with slow, plain ways to get them. */
#ifndef TESTSUITE_FORMATS_REFERENCES_H
#define TESTSUITE_FORMATS_REFERENCES_H

#include "quench/assets.h"

/* Asks seeded questions of every kind about `rounds` places in a lit, sealed map. */
void references_compare(const q_bsp *map, int rounds);

#endif
