#include "renderer/gl/backend.h"
#include "testsuite/device/rig.h"

const rig_target device_under_test = {
    .create = gl_backend_create, .window = Q_WINDOW_GL_COMPATIBILITY, .plain_gl = "1.5"};
