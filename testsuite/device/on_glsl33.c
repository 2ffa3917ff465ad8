#include "renderer/glsl/backend.h"
#include "testsuite/device/rig.h"

const rig_target device_under_test = {
    .create = glsl_backend_create, .window = Q_WINDOW_GL_CORE, .plain_gl = "3.3"};
