#include "testsuite/engine/program.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/bytes.h"
#include "host/clock.h"

enum { PATIENCE_SECONDS = 40, SHOWN_BYTES = 800 };

typedef struct child {
    pid_t pid; /* 0 if none is running */
    int pipe;
    writer output;
} child;

static child engine, tool, server, manager;
static size_t passed; /* of the engine's output */

/* ---- Children ---- */

/* Its wait status. */
static int reap(child *process, int signal_number)
{
    int status = 0;
    if (process->pid) {
        kill(process->pid, signal_number);
        waitpid(process->pid, &status, 0);
        close(process->pipe);
    }
    process->pid = 0;
    return status;
}

static void end_children(void)
{
    reap(&engine, SIGKILL);
    reap(&tool, SIGKILL);
    reap(&manager, SIGKILL);
    reap(&server, SIGTERM);
}

static void spawn(child *process, const char *const *words)
{
    int ends[2];
    REQUIRE(pipe2(ends, O_CLOEXEC) == 0);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDERR_FILENO);
    pid_t pid;
    const int failure = posix_spawnp(&pid, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (failure) {
        close(ends[0]);
        char reason[64];
        snprintf(reason, sizeof reason, "there is no %s", words[0]);
        REQUIRE_THAT(failure == ENOENT && process != &engine, "%s", reason);
        test_skip(reason);
    }
    process->pid = pid;
    process->pipe = ends[0];
    process->output.count = 0;
}

static const char *last_output(child *process)
{
    const size_t size = process->output.count;
    return writer_text(&process->output) + (size > SHOWN_BYTES ? size - SHOWN_BYTES : 0);
}

/* False at the end of the output, or at the deadline. */
static bool read_more(child *process, double deadline)
{
    const double seconds = deadline - clock_now();
    char chunk[4096];
    if (seconds <= 0 ||
        poll(&(struct pollfd){process->pipe, POLLIN, 0}, 1, (int)(seconds * 1000)) < 1)
        return false;
    const ssize_t size = read(process->pipe, chunk, sizeof chunk);
    if (size > 0)
        write_bytes(&process->output, chunk, (size_t)size);
    return size > 0;
}

static void await_success(child *process)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    while (read_more(process, deadline)) {
    }
    const int status = reap(process, clock_now() + 1 < deadline ? 0 : SIGKILL);
    CHECK_THAT(status == 0, "ended with wait status %d after: %s", status, last_output(process));
}

const char *program_tool(const char *const *words)
{
    spawn(&tool, words);
    await_success(&tool);
    return writer_text(&tool.output);
}

/* ---- Starting ---- */

static void start_engine(const char *mode, const char *const *words)
{
    static bool will_clean_up;
    if (!will_clean_up)
        will_clean_up = atexit(end_children) == 0;
    const char *const *first =
        WORDS("quench-nq", mode, "-basedir", scratch_path("game"), "-width", "160", "-height",
              "120", "+set", "vid_debug", "1", "+bind", "F1", "exec next.cfg");
    const char *all[64] = {0};
    size_t count = 0;
    while (*first)
        all[count++] = *first++;
    while (*words && count + 1 < COUNT_OF(all))
        all[count++] = *words++;
    passed = 0;
    spawn(&engine, all);
}

static void leave_displays(void)
{
    end_children();
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    setenv("XDG_RUNTIME_DIR", scratch_path(""), 1);
}

void program_start_offscreen(const char *const *words)
{
    leave_displays();
    start_engine("-offscreen", words);
}

/* Where the text ends in the output from `start` on, once its line is whole; or 0. */
static size_t await_line(child *process, size_t start, const char *text)
{
    const double deadline = clock_now() + PATIENCE_SECONDS;
    do {
        const char *all = writer_text(&process->output), *found = strstr(all + start, text);
        if (found && strchr(found, '\n'))
            return (size_t)(found - all) + strlen(text);
    } while (read_more(process, deadline));
    return 0;
}

static void start_server(void)
{
    char screen[32], display[32];
    snprintf(screen, sizeof screen, "%dx%dx24", SCREEN_WIDTH, SCREEN_HEIGHT);
    /* Its complaints about displays in use must not be mistaken for the number. */
    spawn(&server, WORDS("sh", "-c", "exec \"$@\" 2>/dev/null", "sh", "Xvfb", "-displayfd", "1",
                         "-nolisten", "tcp", "-noreset", "-screen", "0", screen));
    if (!await_line(&server, 0, "\n"))
        test_skip("Xvfb is missing or cannot start");
    snprintf(display, sizeof display, ":%ld", strtol(writer_text(&server.output), NULL, 10));
    setenv("DISPLAY", display, 1);
}

void program_start_on_screen(const char *const *words, bool window_manager)
{
    leave_displays();
    start_server();
    program_tool(WORDS("xdotool", "version"));
    if (window_manager) {
        spawn(&manager, WORDS("openbox", "--sm-disable", "--startup", "echo managing"));
        REQUIRE(await_line(&manager, 0, "managing"));
    }
    scratch_write_text("game/id1/next.cfg", ""); /* only folders that exist are searched */
    start_engine("-window", words);
}

/* ---- Watching ---- */

const char *program_expect(const char *text)
{
    static char rest[512];
    const size_t end = await_line(&engine, passed, text);
    REQUIRE_THAT(end, "\"%s\" did not come; the last was: %s", text, last_output(&engine));
    const char *after = program_output() + end;
    snprintf(rest, sizeof rest, "%.*s", (int)strcspn(after, "\n"), after);
    passed = end;
    return rest;
}

void program_expect_module(const char *name)
{
    static const char *const excuses[] = {"cannot open shared object file", "cannot open a window",
                                          "cannot make an OpenGL context",
                                          "no driver is installed"};
    char refusal[64], start[64];
    snprintf(refusal, sizeof refusal, "the %s renderer cannot start: ", name);
    snprintf(start, sizeof start, "%s at ", name);
    await_line(&engine, passed, "Renderer ");
    if (strstr(program_output() + passed, refusal)) {
        const char *reason = program_expect(refusal);
        for (size_t i = 0; i < COUNT_OF(excuses); i++)
            if (strstr(reason, excuses[i]))
                test_skip(reason);
        CHECK_THAT(false, "%s%s", refusal, reason);
    }
    REQUIRE(strncmp(program_expect("Renderer "), start, strlen(start)) == 0);
}

const char *program_output(void)
{
    return writer_text(&engine.output);
}

void program_finish(void)
{
    await_success(&engine);
    const char *complaint = strstr(program_output(), "driver: ");
    CHECK_THAT(!complaint, "%s", complaint ? complaint : "");
}

void program_stop(void)
{
    REQUIRE(engine.pid);
    kill(engine.pid, SIGTERM);
    program_finish();
}

void program_command(const char *text)
{
    char script[512];
    snprintf(script, sizeof script, "%s\necho script done\n", text);
    scratch_write_text("game/id1/next.cfg", script);
    const size_t start = engine.output.count;
    program_tool(WORDS("xdotool", "key", "F1"));
    REQUIRE_THAT(await_line(&engine, start, "script done"), "\"%s\" did not run; the last was: %s",
                 text, last_output(&engine));
}
