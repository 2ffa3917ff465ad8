#include "host/video.h"

#include "base/maths.h"
#include "host/cache.h"
#include "host/plugin.h"
#include "host/screenshot.h"

enum {
    MIN_SIDE = 64,
    MAX_SIDE = 16384,
    FRAMES_TO_TRUST = 600, /* a renderer that fails again sooner is given up */
};

/* In the order that they are tried. */
static const char *const stock_modules[] = {"glsl", "vulkan", "gl"};

struct video {
    video_spec with;
    cvar *module_name, *width, *height, *fullscreen, *debug;
    q_host services;
    cache cache;

    const q_module *module;
    window *window;
    q_renderer *renderer;
    window_mode mode; /* as last asked for, or as the user has left it */

    bool wants_restart, wants_mode, wants_configure;
    char *screenshot_name;   /* of one that is due, or NULL */
    unsigned probation;      /* frames left in which a second failure drops the module */
    unsigned failed_modules; /* a bit for each stock one that fallback passes over */
    bool has_failed, is_hidden;
};

/* ---- What the module borrows ---- */

static void module_log(q_host_context *context, q_log_level level, const char *text)
{
    const video *vid = context->owner;
    if (level == Q_LOG_INFO)
        log_info(vid->with.log, "%s", text);
    else
        log_warning(vid->with.log, "%s%s", level == Q_LOG_DRIVER ? "driver: " : "", text);
}

static const char *module_value(q_host_context *context, const char *name)
{
    const video *vid = context->owner;
    const cvar *variable = cvar_find(vid->with.cvars, name);
    return variable ? variable->text : NULL;
}

static q_bytes module_cache_load(q_host_context *context, const char *key)
{
    video *vid = context->owner;
    return cache_load(&vid->cache, key);
}

static void module_cache_store(q_host_context *context, const char *key, q_bytes blob)
{
    const video *vid = context->owner;
    q_error error;
    if (!cache_store(key, blob, &error))
        log_debug(vid->with.log, "%s", error.text);
}

static void on_setting(void *context, const cvar *variable)
{
    (void)variable;
    ((video *)context)->wants_configure = true;
}

/* Games set the look of their maps, as r_skyfog does, but never the video mode. */
static const q_module *load_module(video *vid, const char *name, q_error *error)
{
    const q_module *module = plugin_load(name, error);
    for (const q_setting *setting = module ? module->settings : NULL; setting && setting->name;
         setting++) {
        const bool is_look = strncmp(setting->name, "r_", 2) == 0;
        cvar_register(vid->with.cvars,
                      &(cvar_spec){setting->name, setting->default_value, setting->help,
                                   setting->saved, is_look ? ORIGIN_SERVER : ORIGIN_USER,
                                   on_setting, vid});
    }
    return module;
}

/* ---- Starting and stopping ---- */

static void stop(video *vid)
{
    assets_set_renderer(vid->with.assets, NULL, NULL);
    if (vid->renderer)
        vid->module->destroy(vid->renderer);
    window_close(vid->window);
    vid->renderer = NULL;
    vid->window = NULL;
}

static window_mode wanted_mode(const video *vid)
{
    return (window_mode){(uint32_t)CLAMP(vid->width->integer, MIN_SIDE, MAX_SIDE),
                         (uint32_t)CLAMP(vid->height->integer, MIN_SIDE, MAX_SIDE),
                         vid->fullscreen->value != 0};
}

static bool open_module(video *vid, const char *name, q_error *error)
{
    if (!(vid->module = load_module(vid, name, error)))
        return false;
    vid->mode = wanted_mode(vid);
    const window_spec spec = {vid->module->window, vid->mode, vid->with.offscreen,
                              vid->debug->value != 0, vid};
    if (!(vid->window = window_open(&spec, &vid->services, error)))
        return false;
    vid->renderer = vid->module->create(&vid->services, assets_palette(vid->with.assets), error);
    return vid->renderer;
}

static bool try_module(video *vid, const char *name)
{
    q_error error;
    if (!open_module(vid, name, &error)) {
        log_warning(vid->with.log, "the %s renderer cannot start: %s", name, error.text);
        stop(vid);
        return false;
    }
    const pixel_size size = window_pixel_size(vid->window);
    log_info(vid->with.log, "Renderer %s at %ux%u", name, size.width, size.height);
    assets_set_renderer(vid->with.assets, vid->module, vid->renderer);
    return true;
}

/* vid_render names what is running, while the config keeps what the user chose. */
static void restart(video *vid, bool try_chosen)
{
    stop(vid);
    bool started = try_chosen && try_module(vid, vid->module_name->text);
    unsigned failed = vid->failed_modules;
    for (size_t i = 0; !started && i < COUNT_OF(stock_modules); i++)
        if (strcmp(stock_modules[i], vid->module_name->text) == 0)
            failed |= 1u << i;
    for (size_t i = 0; !started && i < COUNT_OF(stock_modules); i++)
        if (!(failed & 1u << i) && (started = try_module(vid, stock_modules[i])))
            cvar_set_unsaved(vid->module_name, stock_modules[i]);
    if (!started)
        log_warning(vid->with.log, "no renderer will start");
    vid->failed_modules = failed;
    vid->has_failed = !started;
    vid->wants_restart = vid->wants_mode = vid->wants_configure = false;
}

static void recover(video *vid, const q_error *error)
{
    const bool is_first = vid->probation == 0;
    log_warning(vid->with.log, "the %s renderer failed: %s; %s", vid->module_name->text,
                error->text, is_first ? "restarting it" : "trying another");
    restart(vid, is_first);
    vid->probation = is_first ? FRAMES_TO_TRUST : 0;
}

/* ---- Frames ---- */

static void set_unsaved_side(cvar *variable, uint32_t side)
{
    char text[16];
    snprintf(text, sizeof text, "%u", side);
    cvar_set_unsaved(variable, text);
}

/* So that a restart, or a return from fullscreen, keeps the size that the user dragged to. */
static void follow_window(video *vid)
{
    const window_mode now = window_current_mode(vid->window);
    if (now.width == vid->mode.width && now.height == vid->mode.height)
        return;
    vid->mode = now;
    set_unsaved_side(vid->width, now.width);
    set_unsaved_side(vid->height, now.height);
    vid->wants_mode = false;
}

static void apply_changes(video *vid)
{
    if (vid->wants_mode && !vid->wants_restart && vid->window) {
        vid->mode = wanted_mode(vid);
        vid->wants_mode = false;
        vid->wants_restart = !window_set_mode(vid->window, vid->mode);
    }
    if (vid->wants_restart) {
        vid->failed_modules = vid->probation = 0;
        restart(vid, true);
    }
    if (vid->wants_configure && vid->renderer)
        vid->module->configure(vid->renderer);
    vid->wants_configure = false;
}

/* The commands that follow a screenshot wait for it, however long a map takes to show. */
static void set_due_screenshot(video *vid, const char *name)
{
    free(vid->screenshot_name);
    vid->screenshot_name = name ? mem_string(name) : NULL;
    shell_hold(vid->with.shell, name != NULL);
}

bool video_begin_frame(video *vid, pixel_size *size)
{
    apply_changes(vid);
    *size = (pixel_size){0};
    if (vid->renderer && !window_is_minimized(vid->window)) {
        follow_window(vid);
        *size = window_pixel_size(vid->window);
    }
    vid->is_hidden = !size->width || !size->height;
    if (vid->is_hidden && vid->screenshot_name) {
        log_warning(vid->with.log, "no screenshot: the window is not shown");
        set_due_screenshot(vid, NULL);
    }
    return !vid->is_hidden;
}

static bool render_and_save(video *vid, const q_frame *frame, q_error *error)
{
    q_rgba *pixels = mem_new(q_rgba, (size_t)frame->width * frame->height);
    const bool drawn = vid->module->read_pixels(vid->renderer, frame, pixels, error);
    if (drawn)
        screenshot_save(vid->with.files, vid->with.log, vid->screenshot_name,
                        &(q_image){frame->width, frame->height, Q_PIXELS_RGBA, (uint8_t *)pixels});
    free(pixels);
    set_due_screenshot(vid, NULL);
    return drawn;
}

void video_render(video *vid, const q_frame *frame)
{
    q_error error;
    const bool drawn = vid->screenshot_name ? render_and_save(vid, frame, &error)
                                            : vid->module->render(vid->renderer, frame, &error);
    if (!drawn)
        recover(vid, &error);
    else if (vid->probation)
        vid->probation--;
}

bool video_has_failed(const video *vid)
{
    return vid->has_failed;
}

bool video_is_hidden(const video *vid)
{
    return vid->is_hidden;
}

q_statistics video_statistics(const video *vid)
{
    return vid->renderer ? vid->module->statistics(vid->renderer) : (q_statistics){0};
}

void video_toggle_fullscreen(video *vid)
{
    cvar_set_number(vid->fullscreen, vid->fullscreen->value == 0);
}

/* ---- Cvars and commands ---- */

static void on_mode(void *context, const cvar *variable)
{
    (void)variable;
    ((video *)context)->wants_mode = true;
}

/* Loading the module now makes its settings known to the rest of a config. */
static void on_module(void *context, const cvar *variable)
{
    (void)variable;
    video *vid = context;
    q_error reported_at_start;
    if (!load_module(vid, vid->module_name->text, &reported_at_start))
        for (size_t i = 0; i < COUNT_OF(stock_modules); i++)
            if (load_module(vid, stock_modules[i], &reported_at_start))
                break;
    vid->wants_restart = true;
}

static void run_restart(void *context, const command *line)
{
    (void)line;
    ((video *)context)->wants_restart = true;
}

static void run_screenshot(void *context, const command *line)
{
    video *vid = context;
    const char *name = command_word(line, 1);
    if (*name && !files_is_plain_name(name)) {
        log_warning(vid->with.log, "no screenshot: \"%s\" is not a plain file name", name);
        return;
    }
    set_due_screenshot(vid, name);
}

static cvar *add_cvar(video *vid, cvar_spec spec)
{
    spec.context = vid;
    return cvar_register(vid->with.cvars, &spec);
}

video *video_create(const video_spec *spec)
{
    static const command_spec commands[] = {
        {"vid_restart", run_restart, "start the renderer again", ORIGIN_USER},
        {"screenshot", run_screenshot, "[NAME]: save the next frame as a PNG file", ORIGIN_USER},
    };
    video *vid = mem_new(video, 1);
    vid->with = *spec;
    vid->services = (q_host){.log = module_log,
                             .value = module_value,
                             .cache_load = module_cache_load,
                             .cache_store = module_cache_store};
    vid->module_name =
        add_cvar(vid, (cvar_spec){"vid_render", stock_modules[0],
                                  "the renderer: glsl, vulkan or gl", true, .changed = on_module});
    vid->width = add_cvar(
        vid, (cvar_spec){"vid_width", "1280", "the window's width", true, .changed = on_mode});
    vid->height = add_cvar(
        vid, (cvar_spec){"vid_height", "720", "the window's height", true, .changed = on_mode});
    vid->fullscreen = add_cvar(
        vid, (cvar_spec){"vid_fullscreen", "0", "fill the desktop", true, .changed = on_mode});
    vid->debug =
        add_cvar(vid, (cvar_spec){"vid_debug", "0", "turn on the graphics driver's own checks",
                                  .changed = on_module});
    shell_register(spec->shell, commands, COUNT_OF(commands), vid);
    on_module(vid, vid->module_name);
    return vid;
}

void video_destroy(video *vid)
{
    if (!vid)
        return;
    stop(vid);
    shell_forget(vid->with.shell, vid);
    cvar_forget(vid->with.cvars, vid);
    cache_release(&vid->cache);
    set_due_screenshot(vid, NULL);
    free(vid);
}
