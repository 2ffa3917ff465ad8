#include "renderer/device/null.h"
#include "testsuite/device/rig.h"

const rig_target device_under_test = {.create = null_backend_create};
