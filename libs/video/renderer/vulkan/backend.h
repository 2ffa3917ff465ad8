/* The device on Vulkan 1.3. It draws with no window if the host has no Vulkan functions. */
#ifndef RENDERER_VULKAN_BACKEND_H
#define RENDERER_VULKAN_BACKEND_H

#include "renderer/device/gpu.h"

gpu_backend_create vulkan_backend_create;

#endif
