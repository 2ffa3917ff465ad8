/* Compiles a map, and loads it as an engine does. */
#ifndef TESTSUITE_MAPBUILD_COMPILED_H
#define TESTSUITE_MAPBUILD_COMPILED_H

#include "base/maths.h"
#include "testsuite/support/test.h"
#include "tools/mapbuild/mapbuild.h"
#include "world/world.h"

/* The map lasts until the next call. Ends the case on an error or a warning. */
const q_bsp *compiled_with(mapbuild_input input);
const q_bsp *compiled(const char *text);
/* The message for a map that must fail, until the next call. */
const char *compile_error(const char *text);
const char *face_texture(const q_bsp *map, const q_bsp_face *face);

#endif
