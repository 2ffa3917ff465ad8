#include "renderer/gl/backend.h"
#include "renderer/renderer.h"

RENDERER_MODULE("gl", Q_WINDOW_GL_COMPATIBILITY, gl_backend_create)
