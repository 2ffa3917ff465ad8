#include "testsuite/server/trial.h"

#include "formats/write.h"
#include "tools/mapbuild/mapbuild.h"

enum { RUN_SPEED = 400, SIGNON_FRAMES = 4 };

static trial current;
static FILE *stream;
static char *logged;
static size_t logged_size;

static void end_trial(void)
{
    for (int i = 0; i < TRIAL_CLIENTS; i++)
        viewer_destroy(current.clients[i]);
    server_destroy(current.server);
    host_destroy(current.host);
    if (stream)
        fclose(stream);
    free(logged);
    current = (trial){.frame_rate = SERVER_TICK_RATE};
    stream = NULL;
    logged = NULL;
}

static void on_changelevel(void *context, const command *line)
{
    trial *t = context;
    t->failed |= !server_change_level(t->server, command_word(line, 1), &t->error);
}

static trial *open_host(const char *base_folder)
{
    static const char *argv[] = {"quench", "-offscreen", "-basedir", NULL};
    static const command_spec changelevel = {"changelevel", on_changelevel, "", ORIGIN_GAME};
    argv[3] = base_folder;
    stream = open_memstream(&logged, &logged_size);
    current.host = host_create(COUNT_OF(argv), argv, stream, &current.error);
    REQUIRE_THAT(current.host, "%s", current.error.text);
    current.server = server_create(current.host);
    shell_register(current.host->shell, &changelevel, 1, &current);
    trial_set(&current, "sv_random_seed", "1");
    return &current;
}

trial *trial_begin_on(const char *base_folder)
{
    end_trial();
    scratch_begin();
    return open_host(base_folder);
}

trial *trial_begin(void)
{
    static const uint8_t palette[256 * 3];
    end_trial();
    scratch_begin();
    scratch_write("game/id1/gfx/palette.lmp", (q_bytes){palette, sizeof palette});
    return open_host(scratch_path("game"));
}

q_bytes trial_probe_code(void)
{
    REQUIRE(getenv("QUENCH_DATA_PATH"));
    if (!scratch_read("probe.dat").data) {
        char *built = mem_printf("%s/../generated/probe.dat", getenv("QUENCH_DATA_PATH"));
        scratch_link("probe.dat", built);
        free(built);
    }
    const q_bytes code = scratch_read("probe.dat");
    REQUIRE(code.data);
    return code;
}

trial *trial_begin_probe(void)
{
    trial *t = trial_begin();
    scratch_write("game/id1/progs.dat", trial_probe_code());
    trial_add_model("progs/thing.spr");
    trial_set(t, "developer", "1");
    return t;
}

static void write_game_file(char *path, q_bytes bytes)
{
    scratch_write(path, bytes);
    free(path);
}

static void write_brush_entity(writer *out, const command *line)
{
    enum { FIRST_CORNER = 2, FIRST_KEY = 8 };
    write_text(out, "{\n\"classname\" \"%s\"\n", command_word(line, 1));
    for (size_t i = FIRST_KEY; i < line->count; i++) {
        const char *pair = line->words[i];
        const int key_length = (int)strcspn(pair, "=");
        write_text(out, "\"%.*s\" \"%s\"\n", key_length, pair, pair + key_length + 1);
    }
    write_text(out, "box");
    for (size_t i = FIRST_CORNER; i < FIRST_KEY; i++)
        write_text(out, " %s", command_word(line, i));
    write_text(out, " wall\n}\n");
}

static const char *expand_brushes(const char *text, writer *out)
{
    arena pool = {0};
    while (*text) {
        if (strncmp(text, "brush ", strlen("brush ")) == 0) {
            const command line = command_parse(&text, ORIGIN_USER, &pool);
            write_brush_entity(out, &line);
        } else {
            const char *end = strchrnul(text, '\n');
            write_text(out, "%.*s\n", (int)(end - text), text);
            text = *end ? end + 1 : end;
        }
    }
    arena_free(&pool);
    return writer_text(out);
}

void trial_add_map(const char *name, const char *text)
{
    mapbuild_output built;
    q_error error;
    writer expanded = {0};
    const mapbuild_input input = {
        .name = name, .text = expand_brushes(text, &expanded), .no_light = true};
    const bool compiled = mapbuild_compile(&input, &built, &error);
    array_free(&expanded);
    REQUIRE_THAT(compiled, "%s", error.text);
    write_game_file(mem_printf("game/id1/maps/%s.bsp", name), writer_bytes(&built.bsp));
    mapbuild_output_free(&built);
}

/* Models are told apart by content, so a sprite serves under any name. */
void trial_add_model(const char *name)
{
    static const uint8_t pixels[8 * 8];
    const q_sprite_picture picture = {{8, 8, Q_PIXELS_INDEXED, pixels}, -4, 4};
    writer file = {0};
    write_sprite(&file, &(sprite_source){.pictures = &picture, .picture_count = 1});
    write_game_file(mem_printf("game/id1/%s", name), writer_bytes(&file));
    array_free(&file);
}

static void run_frame(trial *t, double seconds)
{
    shell_run(t->host->shell);
    for (int i = 0; i < TRIAL_CLIENTS && t->clients[i]; i++)
        if (t->clients[i]->level.signon == NQ_SIGNON_DONE)
            viewer_send_move(t->clients[i]);
    t->failed |= !server_advance(t->server, seconds, &t->error);
    for (int i = 0; i < TRIAL_CLIENTS && t->clients[i]; i++)
        viewer_receive(t->clients[i]);
}

viewer *trial_join(trial *t)
{
    nq_link *link = server_connect_local(t->server, &t->error);
    REQUIRE_THAT(link, "%s", t->error.text);
    int slot = 0;
    while (slot < TRIAL_CLIENTS - 1 && t->clients[slot])
        slot++;
    viewer *client = t->clients[slot] = viewer_create(link);
    t->client = t->clients[0];
    for (int i = 0; i < SIGNON_FRAMES; i++)
        run_frame(t, 0);
    REQUIRE_THAT(client->level.signon == NQ_SIGNON_DONE, "not signed on: %s", t->error.text);
    return client;
}

void trial_start(trial *t, const char *map)
{
    REQUIRE_THAT(server_start(t->server, map, &t->error), "%s", t->error.text);
    for (int i = 0; i < TRIAL_CLIENTS; i++) {
        viewer_destroy(t->clients[i]);
        t->clients[i] = NULL;
    }
    t->failed = false;
    trial_join(t);
}

void trial_play(trial *t, const char *map_text)
{
    trial_add_map("test", map_text);
    trial_start(t, "test");
}

void trial_run(trial *t, double seconds)
{
    for (long frames = lround(seconds * t->frame_rate); frames > 0; frames--)
        run_frame(t, 1 / t->frame_rate);
}

void trial_set(trial *t, const char *name, const char *value)
{
    cvar_set(cvar_obtain(t->host->cvars, name), value);
}

void trial_command(trial *t, const char *text)
{
    viewer_command(t->client, text);
    run_frame(t, 0);
}

void trial_place(trial *t, float x, float y, float z)
{
    char text[128];
    snprintf(text, sizeof text, "setpos %g %g %g 0 0 0", x, y, z);
    viewer_command(t->client, text);
    trial_command(t, "noclip 0");
    trial_heard(t);
}

void trial_walk(trial *t, double seconds)
{
    t->client->input.forward = RUN_SPEED;
    trial_run(t, seconds);
    t->client->input.forward = 0;
}

const char *trial_log(void)
{
    fflush(stream);
    return logged;
}

const char *trial_heard(trial *t)
{
    viewer *client = t->client;
    const char *heard = writer_text(&client->heard);
    const char *text = arena_string(&client->memory, heard, strlen(heard));
    client->heard.count = 0;
    return text;
}
