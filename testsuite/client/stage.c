#include "testsuite/client/stage.h"

#include "formats/write.h"
#include "tools/mapbuild/mapbuild.h"

const nq_protocol stage_protocols[3] = {
    {NQ_VERSION_ORIGINAL, 0},
    {NQ_VERSION_FITZ, 0},
    {NQ_VERSION_RMQ, NQ_INT32_COORDS | NQ_SHORT_ANGLES},
};

static struct {
    host *host;
    engine *game;
    FILE *stream;
    char *printed;
    size_t printed_size, read;
    writer text, map;
} stage;

/* ---- A renderer whose handles are the names of the assets ---- */

static q_model *name_bsp(q_renderer *renderer, const q_bsp *bsp, q_error *error)
{
    (void)renderer, (void)error;
    return (q_model *)bsp->name;
}

static q_model *name_mdl(q_renderer *renderer, const q_mdl *mdl, q_error *error)
{
    (void)renderer, (void)error;
    return (q_model *)mdl->name;
}

static q_model *name_sprite(q_renderer *renderer, const q_sprite *sprite, q_error *error)
{
    (void)renderer, (void)error;
    return (q_model *)sprite->name;
}

static q_picture *name_picture(q_renderer *renderer, const q_image *image, q_error *error)
{
    (void)renderer, (void)error;
    return (q_picture *)(image->width == WAD_FONT_SIDE ? "font" : "picture");
}

static void forget_model(q_renderer *renderer, q_model *model)
{
    (void)renderer, (void)model;
}

static void forget_picture(q_renderer *renderer, q_picture *picture)
{
    (void)renderer, (void)picture;
}

static const q_module naming_module = {
    .load_bsp = name_bsp,
    .load_mdl = name_mdl,
    .load_sprite = name_sprite,
    .release_model = forget_model,
    .load_picture = name_picture,
    .release_picture = forget_picture,
};

/* ---- The game ---- */

static const uint8_t blank[WAD_FONT_SIDE * WAD_FONT_SIDE];

static void save(const char *name, writer *out)
{
    char *path = mem_printf("game/id1/%s", name);
    scratch_write(path, writer_bytes(out));
    free(path);
    array_free(out);
}

static void save_mdl(const char *name, q_mdl_flags flags)
{
    const mdl_source model = {
        .flags = flags,
        .positions = (const q_vec3[]){{{0, 0, 0}}, {{0, 8, 0}}, {{8, 0, 8}}},
        .uvs = (const q_uv[]){{0, 0}, {0, 1}, {1, 0}},
        .indices = (const uint32_t[]){0, 1, 2},
        .images = &(const q_image){8, 8, Q_PIXELS_INDEXED, blank},
        .vertex_count = 3,
        .pose_count = 1,
        .index_count = 3,
        .image_count = 1,
    };
    writer out = {0};
    write_mdl(&out, &model);
    save(name, &out);
}

static void save_map(void)
{
    static const mapbuild_input input = {
        .text = "room -256 -256 -256 256 256 256 wall\n"
                "box 128 -256 -256 256 256 256 *water\n"
                "entity info_player_start 0 0 -200\n"
                "{ \"classname\" \"worldspawn\" \"_fog\" \"0.05 0.1 0.2\" }\n"
                "{\n\"classname\" \"func_wall\"\nbox -200 200 200 -190 210 210 wall\n}\n",
        .no_light = true,
    };
    if (!stage.map.count) {
        mapbuild_output output = {0};
        q_error error;
        REQUIRE_THAT(mapbuild_compile(&input, &output, &error), "%s", error.text);
        write_bytes(&stage.map, output.bsp.items, output.bsp.count);
        mapbuild_output_free(&output);
    }
    scratch_write("game/id1/maps/room.bsp", writer_bytes(&stage.map));
    scratch_write("game/id1/maps/roof.bsp", writer_bytes(&stage.map));
}

static void save_game(void)
{
    writer out = {0};
    q_palette palette;
    for (int i = 0; i < 256; i++)
        palette.colors[i] = (q_rgba){(uint8_t)i, 0, 0, 255};
    write_palette(&out, &palette);
    save("gfx/palette.lmp", &out);

    const q_image font = {WAD_FONT_SIDE, WAD_FONT_SIDE, Q_PIXELS_INDEXED, blank};
    write_wad(&out, &(wad_picture_source){"conchars", font}, 1);
    save("gfx.wad", &out);

    const q_sprite_picture picture = {.image = {8, 8, Q_PIXELS_INDEXED, blank}};
    write_sprite(&out,
                 &(sprite_source){.random_phase = true, .pictures = &picture, .picture_count = 1});
    save("progs/puff.spr", &out);

    save_mdl("progs/monster.mdl", 0);
    save_mdl("progs/gun.mdl", 0);
    save_mdl("progs/flame.mdl", 0);
    save_mdl("progs/bolt2.mdl", 0);
    save_mdl("progs/rocket.mdl", Q_MDL_ROCKET);
    save_mdl("progs/item.mdl", Q_MDL_ROTATE);
    save_map();
}

/* ---- The engine ---- */

void stage_end(void)
{
    engine_destroy(stage.game);
    host_destroy(stage.host);
    if (stage.stream)
        fclose(stage.stream);
    free(stage.printed);
    stage.game = NULL;
    stage.host = NULL;
    stage.stream = NULL;
    stage.printed = NULL;
    stage.read = 0;
}

engine *stage_begin(void)
{
    static const char *argv[] = {"quench-nq", "-offscreen", "-basedir", NULL};
    stage_end();
    scratch_begin();
    save_game();
    argv[COUNT_OF(argv) - 1] = scratch_path("game");

    q_error error;
    stage.stream = open_memstream(&stage.printed, &stage.printed_size);
    stage.host = host_create(COUNT_OF(argv), argv, stage.stream, &error);
    REQUIRE_THAT(stage.host, "%s", error.text);
    assets_set_renderer(stage.host->assets, &naming_module, (q_renderer *)&stage);
    stage.game = engine_create(stage.host);
    return stage.game;
}

void stage_type(const char *text)
{
    shell_add(stage.host->shell, text, ORIGIN_USER);
}

const q_frame *stage_frame_with(double seconds, input_state in)
{
    engine_update(stage.game, &(host_frame){seconds, in});
    return client_build_frame(stage.game->client, (pixel_size){STAGE_WIDTH, STAGE_HEIGHT},
                              stage.game->frame_seconds);
}

const q_frame *stage_frame(double seconds)
{
    return stage_frame_with(seconds, (input_state){0});
}

const char *stage_output(void)
{
    fflush(stage.stream);
    stage.text.count = 0;
    write_bytes(&stage.text, stage.printed + stage.read, stage.printed_size - stage.read);
    stage.read = stage.printed_size;
    return writer_text(&stage.text);
}

/* ---- Reading frames ---- */

static const q_entity *find_id(const q_frame *frame, uint32_t id)
{
    for (uint32_t i = 0; i < frame->entity_count; i++)
        if (frame->entities[i].id == id)
            return &frame->entities[i];
    return NULL;
}

const q_entity *frame_entity(const q_frame *frame, uint32_t number)
{
    return find_id(frame, 2 * number);
}

const q_entity *frame_weapon(const q_frame *frame)
{
    return find_id(frame, WEAPON_ENTITY_ID);
}

const char *entity_model_name(const q_entity *entity)
{
    return entity ? (const char *)entity->model : "";
}

const char *frame_text(const q_frame *frame)
{
    stage.text.count = 0;
    for (const q_quad *quad = frame->quads; quad && quad < frame->quads + frame->quad_count;
         quad++) {
        if (!quad->picture || strcmp((const char *)quad->picture, "font") != 0 || quad->y < 0)
            continue;
        if (stage.text.count && quad->y != quad[-1].y)
            write_u8(&stage.text, '\n');
        write_u8(&stage.text, (uint32_t)(quad->v0 * 256 + quad->u0 * 16));
    }
    return writer_text(&stage.text);
}

/* ---- Writing demos ---- */

void take_end_message(take *film)
{
    if (!film->out.count)
        return;
    write_u32(&film->file, (uint32_t)film->out.count);
    write_vec3(&film->file, film->aim);
    write_bytes(&film->file, film->out.items, film->out.count);
    film->out.count = 0;
}

take take_begin(nq_protocol protocol)
{
    static const char *const models[] = {
        "maps/room.bsp",     "*1",
        "progs/monster.mdl", "progs/gun.mdl",
        "progs/flame.mdl",   "progs/rocket.mdl",
        "progs/item.mdl",    "progs/puff.spr",
        "progs/missing.mdl",
    };
    take film = {.protocol = protocol};
    write_text(&film.file, "-1\n");
    take_bytes(&film, SVC_SERVER_INFO);
    write_u32(&film.out, protocol.version);
    if (protocol.version == NQ_VERSION_RMQ)
        write_u32(&film.out, protocol.flags);
    take_bytes(&film, 2, NQ_GAME_COOP);
    write_string(&film.out, "The Room");
    const size_t count = protocol.version == NQ_VERSION_ORIGINAL ? COUNT_OF(models) : MODEL_WIDE;
    for (size_t i = 0; i < count; i++)
        write_string(&film.out, models[i < COUNT_OF(models) ? i : MODEL_MONSTER - 1]);
    write_string(&film.out, "");
    write_string(&film.out, "misc/beep.wav");
    take_bytes(&film, 0, SVC_SET_VIEW, PLAYER, 0, SVC_SIGNON, 1);
    take_end_message(&film);
    take_bytes(&film, SVC_SIGNON, 2, SVC_SIGNON, 3);
    return film;
}

void take_snapshot(take *film, float time)
{
    take_end_message(film);
    take_bytes(film, SVC_TIME);
    write_f32(&film->out, time);
    take_bytes(film, SVC_CLIENT_DATA);
    write_u16(&film->out, DATA_WEAPON | DATA_ARMOR | DATA_ON_GROUND);
    write_u32(&film->out, 0);
    take_bytes(film, 50, MODEL_GUN, 100, 0, 25, 0, 0, 0, 0, 0);
    take_entity(film, PLAYER, (nq_entity_state){.model = MODEL_MONSTER});
}

void take_entity(take *film, uint32_t number, nq_entity_state state)
{
    if (!state.scale)
        state.scale = NQ_DEFAULT_SCALE;
    nq_write_update(film->protocol, &film->out, number, &NQ_NO_BASELINE, &state);
}

void take_text(take *film, nq_svc command, const char *text)
{
    write_u8(&film->out, command);
    write_string(&film->out, text);
}

void take_save(take *film, const char *name)
{
    take_end_message(film);
    char *file = mem_printf("%s.dem", name);
    save(file, &film->file);
    free(file);
    array_free(&film->out);
}

void take_play(take *film, const char *how)
{
    take_save(film, "take");
    char *line = mem_printf("%s take", how);
    stage_type(line);
    free(line);
}
