/* The device on OpenGL 1.5's fixed function, for a Q_WINDOW_GL_COMPATIBILITY window. */
#ifndef RENDERER_GL_BACKEND_H
#define RENDERER_GL_BACKEND_H

#include "renderer/device/gpu.h"

gpu_backend_create gl_backend_create;

#endif
