/* The device on OpenGL 3.3's core profile, for a Q_WINDOW_GL_CORE window. */
#ifndef RENDERER_GLSL_BACKEND_H
#define RENDERER_GLSL_BACKEND_H

#include "renderer/device/gpu.h"

gpu_backend_create glsl_backend_create;

#endif
