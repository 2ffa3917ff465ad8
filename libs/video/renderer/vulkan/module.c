#include "renderer/renderer.h"
#include "renderer/vulkan/backend.h"

RENDERER_MODULE("vulkan", Q_WINDOW_VULKAN, vulkan_backend_create)
