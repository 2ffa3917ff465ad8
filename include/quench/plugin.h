/* The interface between an engine (the host) and a renderer module.
 *
 * A module is the file vid_render_NAME.so. Its one symbol, Q_MODULE_ENTRY, is a q_module_entry.
 * All calls on one renderer, and its calls back to the host, happen on one thread. */
#ifndef QUENCH_PLUGIN_H
#define QUENCH_PLUGIN_H

#include "quench/assets.h"
#include "quench/frame.h"

#define Q_MODULE_ENTRY "quench_module"
enum { Q_ABI_VERSION = 1 };

typedef struct q_renderer q_renderer;
typedef struct q_host_context q_host_context; /* the host defines it as it likes */

typedef enum q_log_level {
    Q_LOG_INFO,
    Q_LOG_WARNING,
    Q_LOG_DRIVER, /* from the Vulkan validation layer or GL's debug output: always our fault */
} q_log_level;

/* What the host must open before it creates a renderer. GL windows are double-buffered, with
 * 8 bits a colour, no alpha and 24 bits of depth, and their context is current. */
typedef enum q_window_kind {
    Q_WINDOW_GL_COMPATIBILITY, /* 1.5 or later */
    Q_WINDOW_GL_CORE,          /* 3.3 or later */
    Q_WINDOW_VULKAN,
} q_window_kind;

typedef void (*q_gl_function)(void);
struct VkInstance_T;

/* What the host lends. It must outlive the renderer. */
typedef struct q_host {
    q_host_context *context;
    bool debug; /* turn on the driver's own checks, and report them as Q_LOG_DRIVER */

    /* One line, with no newline. */
    void (*log)(q_host_context *context, q_log_level level, const char *text);
    /* The text of one of the module's settings, or NULL for its default. */
    const char *(*value)(q_host_context *context, const char *name);

    /* Blobs that outlast the program; both may be NULL. A key is a plain file name. What
     * cache_load returns is whole or empty, and lasts until the next cache call. */
    q_bytes (*cache_load)(q_host_context *context, const char *key);
    void (*cache_store)(q_host_context *context, const char *key, q_bytes blob);

    /* For GL windows. */
    q_gl_function (*gl_function)(q_host_context *context, const char *name);
    void (*gl_set_vsync)(q_host_context *context, bool vsync);
    void (*gl_swap)(q_host_context *context);

    /* For Vulkan windows; both NULL to draw with no window. The list of instance extensions ends
     * with NULL. The renderer owns the VkSurfaceKHR; 0 means failure. */
    const char *const *(*vulkan_extensions)(q_host_context *context);
    uint64_t (*vulkan_create_surface)(q_host_context *context, struct VkInstance_T *instance);
    /* Puts BGRA pixels, top row first, in that window at once. Offer it only where that is quicker
     * than a software driver's swapchain, as on X11; otherwise NULL. */
    void (*vulkan_show_pixels)(q_host_context *context, const uint8_t *pixels, uint32_t width,
                               uint32_t height);
} q_host;

/* A named value that a module reads; an engine makes a cvar of it. */
typedef struct q_setting {
    const char *name, *default_value, *help;
    bool saved; /* belongs in the user's config */
} q_setting;

/* Of the last frame. */
typedef struct q_statistics {
    uint32_t passes, draws, triangles;
    uint64_t uploaded_bytes;
} q_statistics;

/* Calls that take a q_error fill it in when they return false or NULL. */
typedef struct q_module {
    const char *name;
    q_window_kind window;
    const q_setting *settings; /* ends with a NULL name */

    /* Copies the palette. */
    q_renderer *(*create)(const q_host *host, const q_palette *palette, q_error *error);
    /* Also releases every model and picture. Accepts NULL. */
    void (*destroy)(q_renderer *renderer);
    /* Reads the settings again; call it after one has changed. */
    void (*configure)(q_renderer *renderer);

    /* The asset must stay alive and unchanged until its model is released. A map serves as a
     * view's world and as the model of brush entities. */
    q_model *(*load_bsp)(q_renderer *renderer, const q_bsp *bsp, q_error *error);
    q_model *(*load_mdl)(q_renderer *renderer, const q_mdl *mdl, q_error *error);
    q_model *(*load_sprite)(q_renderer *renderer, const q_sprite *sprite, q_error *error);
    void (*release_model)(q_renderer *renderer, q_model *model);
    /* Copies the image, for quads. Q_PALETTE_CLEAR is see-through. */
    q_picture *(*load_picture)(q_renderer *renderer, const q_image *image, q_error *error);
    void (*release_picture)(q_renderer *renderer, q_picture *picture);

    /* Draws and presents. A window that is hidden or has changed size is no failure; after a
     * failure, destroy the renderer. */
    bool (*render)(q_renderer *renderer, const q_frame *frame, q_error *error);
    /* Renders, and also stores the frame's width x height pixels, top row first. */
    bool (*read_pixels)(q_renderer *renderer, const q_frame *frame, q_rgba *pixels, q_error *error);
    q_statistics (*statistics)(const q_renderer *renderer);
} q_module;

/* Returns NULL if the module was built for another Q_ABI_VERSION. */
typedef const q_module *q_module_entry(uint32_t abi_version);

#endif
