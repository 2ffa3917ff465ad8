/* The directions that an MDL vertex's normal byte stands for. */
#ifndef FORMATS_NORMALS_H
#define FORMATS_NORMALS_H

#include "quench/types.h"

enum { MDL_NORMAL_COUNT = 162 };

/* Of length 1, spread evenly over the sphere. */
extern const q_vec3 mdl_normals[MDL_NORMAL_COUNT];

#endif
