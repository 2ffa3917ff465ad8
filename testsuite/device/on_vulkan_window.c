#include "renderer/vulkan/backend.h"
#include "testsuite/device/rig.h"

const rig_target device_under_test = {
    .create = vulkan_backend_create, .window = Q_WINDOW_VULKAN, .shown = true};
