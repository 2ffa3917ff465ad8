#include "host/window.h"

#include <SDL.h>
#include <SDL_vulkan.h>

#include "base/maths.h"
#include "base/memory.h"

struct window {
    q_host_context context;
    window_spec spec;
    bool holds_video; /* a reference to SDL's video subsystem */
    SDL_Window *sdl;  /* NULL for offscreen Vulkan */
    SDL_GLContext gl;
    bool is_enlarged; /* to its display's size, for fullscreen */
    const char **vulkan_extensions;
};

static q_gl_function gl_function(q_host_context *context, const char *name)
{
    (void)context;
    return (q_gl_function)SDL_GL_GetProcAddress(name);
}

static void gl_set_vsync(q_host_context *context, bool vsync)
{
    if (!context->window->spec.offscreen)
        SDL_GL_SetSwapInterval(vsync);
}

static void gl_swap(q_host_context *context)
{
    SDL_GL_SwapWindow(context->window->sdl);
}

static const char *const *vulkan_extensions(q_host_context *context)
{
    return context->window->vulkan_extensions;
}

static uint64_t vulkan_create_surface(q_host_context *context, struct VkInstance_T *instance)
{
    VkSurfaceKHR surface;
    return SDL_Vulkan_CreateSurface(context->window->sdl, instance, &surface) ? (uint64_t)surface
                                                                              : 0;
}

/* Through memory shared with the X server, where Mesa's software swapchain uses its socket. */
static void vulkan_show_pixels(q_host_context *context, const uint8_t *pixels, uint32_t width,
                               uint32_t height)
{
    SDL_Surface *surface = SDL_GetWindowSurface(context->window->sdl);
    if (!surface)
        return;
    SDL_ConvertPixels(MIN((int)width, surface->w), MIN((int)height, surface->h),
                      SDL_PIXELFORMAT_XRGB8888, pixels, (int)(width * sizeof(q_rgba)),
                      surface->format->format, surface->pixels, surface->pitch);
    SDL_UpdateWindowSurface(context->window->sdl);
}

static bool can_show_pixels(const window *win)
{
    /* Otherwise SDL would put a GL context of its own on the window. */
    return win->vulkan_extensions && SDL_BYTEORDER == SDL_LIL_ENDIAN &&
           strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 &&
           SDL_SetHintWithPriority(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0", SDL_HINT_OVERRIDE);
}

static bool start_video(window *win, q_error *error)
{
    if (win->spec.offscreen)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    else
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, getenv("SDL_VIDEODRIVER"), SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return error_set(error, "cannot start video: %s", SDL_GetError());
    win->holds_video = true;

    /* With no display SDL falls back to a driver that shows nothing. */
    const char *driver = SDL_GetCurrentVideoDriver();
    if (!win->spec.offscreen && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy")))
        return error_set(error, "there is no display; -offscreen runs without one");
    return true;
}

static void ask_for_gl_framebuffer(const window_spec *spec)
{
    SDL_GL_ResetAttributes();
    SDL_GL_SetAttribute(SDL_GL_RED_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_GREEN_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_BLUE_SIZE, 8);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    SDL_GL_SetAttribute(SDL_GL_DOUBLEBUFFER, 1);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_FLAGS, spec->debug ? SDL_GL_CONTEXT_DEBUG_FLAG : 0);
}

static SDL_GLContext create_core_context(SDL_Window *sdl, int major, int minor)
{
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, minor);
    return SDL_GL_CreateContext(sdl);
}

static bool create_gl_context(window *win, q_error *error)
{
    if (win->spec.kind == Q_WINDOW_GL_CORE) {
        /* Some drivers give exactly the version that is asked for. */
        win->gl = create_core_context(win->sdl, 4, 3);
        if (!win->gl)
            win->gl = create_core_context(win->sdl, 3, 3);
    } else {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 1);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 5);
        win->gl = SDL_GL_CreateContext(win->sdl);
    }
    return win->gl || error_set(error, "cannot make an OpenGL context: %s", SDL_GetError());
}

static bool list_vulkan_extensions(window *win, q_error *error)
{
    unsigned count = 0;
    if (SDL_Vulkan_GetInstanceExtensions(win->sdl, &count, NULL)) {
        win->vulkan_extensions = mem_new(const char *, count + 1);
        if (SDL_Vulkan_GetInstanceExtensions(win->sdl, &count, win->vulkan_extensions))
            return true;
    }
    return error_set(error, "Vulkan cannot draw on this window: %s", SDL_GetError());
}

/* Only a window manager makes a window fullscreen, so where there may be none the window is also
 * given its display's size. */
static window_mode enlarge(window *win, int display)
{
    SDL_Rect bounds;
    win->is_enlarged = SDL_GetDisplayBounds(display, &bounds) == 0;
    return win->is_enlarged ? (window_mode){(uint32_t)bounds.w, (uint32_t)bounds.h, true}
                            : win->spec.mode;
}

static bool create_window(window *win, q_error *error)
{
    const window_spec *spec = &win->spec;
    const bool vulkan = spec->kind == Q_WINDOW_VULKAN;
    if (vulkan && spec->offscreen)
        return true;
    if (!start_video(win, error))
        return false;

    uint32_t flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    flags |= vulkan ? SDL_WINDOW_VULKAN : SDL_WINDOW_OPENGL;
    window_mode mode = spec->mode;
    if (mode.fullscreen && !spec->offscreen) {
        flags |= SDL_WINDOW_FULLSCREEN_DESKTOP;
        mode = enlarge(win, 0);
    }
    if (!vulkan)
        ask_for_gl_framebuffer(spec);
    win->sdl = SDL_CreateWindow("Quench", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                (int)mode.width, (int)mode.height, flags);
    if (!win->sdl)
        return error_set(error, "cannot open a window: %s", SDL_GetError());
    return vulkan ? list_vulkan_extensions(win, error) : create_gl_context(win, error);
}

window *window_open(const window_spec *spec, q_host *services, q_error *error)
{
    window *win = mem_new(window, 1);
    win->spec = *spec;
    win->context = (q_host_context){.window = win, .owner = spec->owner};
    if (!create_window(win, error)) {
        window_close(win);
        return NULL;
    }
    services->context = &win->context;
    services->debug = spec->debug;
    services->gl_function = win->gl ? gl_function : NULL;
    services->gl_set_vsync = win->gl ? gl_set_vsync : NULL;
    services->gl_swap = win->gl ? gl_swap : NULL;
    services->vulkan_extensions = win->vulkan_extensions ? vulkan_extensions : NULL;
    services->vulkan_create_surface = win->vulkan_extensions ? vulkan_create_surface : NULL;
    services->vulkan_show_pixels = can_show_pixels(win) ? vulkan_show_pixels : NULL;
    return win;
}

void window_close(window *win)
{
    if (!win)
        return;
    if (win->gl)
        SDL_GL_DeleteContext(win->gl);
    if (win->sdl)
        SDL_DestroyWindow(win->sdl);
    if (win->holds_video)
        SDL_QuitSubSystem(SDL_INIT_VIDEO);
    free(win->vulkan_extensions);
    free(win);
}

static void resize(const window *win, window_mode mode)
{
    const int center = (int)SDL_WINDOWPOS_CENTERED_DISPLAY(SDL_GetWindowDisplayIndex(win->sdl));
    SDL_SetWindowSize(win->sdl, (int)mode.width, (int)mode.height);
    if (win->is_enlarged)
        SDL_SetWindowPosition(win->sdl, center, center);
}

static bool enter_fullscreen(window *win)
{
    int title_bar = 0;
    SDL_GetWindowBordersSize(win->sdl, &title_bar, NULL, NULL, NULL);
    if (!title_bar && !win->spec.mode.fullscreen)
        resize(win, enlarge(win, SDL_GetWindowDisplayIndex(win->sdl)));
    return SDL_SetWindowFullscreen(win->sdl, SDL_WINDOW_FULLSCREEN_DESKTOP) == 0;
}

static bool enter_windowed(window *win, window_mode mode)
{
    if (SDL_SetWindowFullscreen(win->sdl, 0) != 0)
        return false;
    resize(win, mode);
    win->is_enlarged = false;
    return true;
}

bool window_set_mode(window *win, window_mode mode)
{
    if (win->spec.offscreen) {
        if (win->gl && (mode.width != win->spec.mode.width || mode.height != win->spec.mode.height))
            return false;
    } else if (!(mode.fullscreen ? enter_fullscreen(win) : enter_windowed(win, mode))) {
        return false;
    }
    win->spec.mode = mode;
    return true;
}

window_mode window_current_mode(const window *win)
{
    window_mode mode = win->spec.mode;
    if (!win->spec.offscreen && !mode.fullscreen) {
        int width, height;
        SDL_GetWindowSize(win->sdl, &width, &height);
        mode.width = (uint32_t)width;
        mode.height = (uint32_t)height;
    }
    return mode;
}

pixel_size window_pixel_size(const window *win)
{
    if (win->spec.offscreen)
        return (pixel_size){win->spec.mode.width, win->spec.mode.height};
    int width, height;
    if (win->gl)
        SDL_GL_GetDrawableSize(win->sdl, &width, &height);
    else
        SDL_Vulkan_GetDrawableSize(win->sdl, &width, &height);
    return (pixel_size){(uint32_t)width, (uint32_t)height};
}

bool window_is_minimized(const window *win)
{
    return win->sdl && SDL_GetWindowFlags(win->sdl) & SDL_WINDOW_MINIMIZED;
}
