#include "renderer/glsl/backend.h"
#include "renderer/renderer.h"

RENDERER_MODULE("glsl", Q_WINDOW_GL_CORE, glsl_backend_create)
