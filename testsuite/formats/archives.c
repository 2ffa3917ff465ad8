/* WAD and PAK files, and the pictures in them. */
#include <physfs.h>
#include <png.h>
#include <stdio.h>
#include <unistd.h>

#include "formats/picture.h"
#include "formats/write.h"
#include "testsuite/formats/samples.h"
#include "testsuite/support/test.h"

static const q_image small = {3, 2, Q_PIXELS_INDEXED, (const uint8_t *)"abcde"};

TEST(a_written_wad_reads_back)
{
    static const uint8_t glyphs[WAD_FONT_SIDE * WAD_FONT_SIDE] = {0, 7, Q_PALETTE_CLEAR};
    const q_image font = {WAD_FONT_SIDE, WAD_FONT_SIDE, Q_PIXELS_INDEXED, glyphs};
    arena pool = {0};
    writer file = {0};
    q_error error;
    write_wad(&file, (wad_picture_source[]){{"CONCHARS", font}, {"Num_1", small}}, 2);
    const wad *archive = wad_load(&pool, "gfx.wad", writer_bytes(&file), &error);
    array_free(&file);
    REQUIRE(archive && archive->lump_count == 2);

    q_image image;
    REQUIRE(wad_picture(&pool, archive, "NUM_1", &image, &error));
    CHECK(image.width == 3 && image.height == 2 && memcmp(image.pixels, "abcde", 6) == 0);
    REQUIRE(wad_picture(&pool, archive, "conchars", &image, &error));
    CHECK(image.width == WAD_FONT_SIDE && memcmp(image.pixels, "\377\7\377", 3) == 0);
    CHECK(!wad_picture(&pool, archive, "num_", &image, &error));
    CHECK_TEXT(error.text, "gfx.wad: there is no lump num_");
    arena_free(&pool);
}

TEST(bad_wads_are_refused_by_name)
{
    arena pool = {0};
    writer file = {0};
    q_error error;
    sample_wad(&file);
    sample_set(&file, 3, 4000); /* the picture's width */
    const wad *archive = wad_load(&pool, "gfx.wad", writer_bytes(&file), &error);
    REQUIRE(archive);
    CHECK(!wad_picture(&pool, archive, "face1", &(q_image){0}, &error));
    CHECK_TEXT(error.text, "gfx.wad: face1: a picture is cut short");
    sample_set(&file, 1, 2); /* the count of lumps */
    CHECK(!wad_load(&pool, "gfx.wad", writer_bytes(&file), &error));
    CHECK_TEXT(error.text, "gfx.wad: its list of lumps is cut short");
    array_free(&file);
    arena_free(&pool);
}

TEST(written_pictures_and_palettes_read_back)
{
    arena pool = {0};
    writer file = {0};
    q_error error;
    q_image image;
    write_lmp(&file, &small);
    REQUIRE(picture_load(&pool, "a.lmp", writer_bytes(&file), &image, &error));
    CHECK(image.width == 3 && image.height == 2 && memcmp(image.pixels, "abcde", 6) == 0);
    file.count--;
    CHECK(!picture_load(&pool, "a.lmp", writer_bytes(&file), &image, &error));
    CHECK_TEXT(error.text, "a.lmp: a picture is cut short");

    q_palette written, read;
    for (int i = 0; i < 256; i++)
        written.colors[i] = (q_rgba){(uint8_t)i, (uint8_t)~i, (uint8_t)(i * 7), 255};
    file.count = 0;
    write_palette(&file, &written);
    REQUIRE(palette_load("palette.lmp", writer_bytes(&file), &read, &error));
    CHECK(memcmp(&read, &written, sizeof read) == 0);
    file.count--;
    CHECK(!palette_load("palette.lmp", writer_bytes(&file), &read, &error));
    CHECK_TEXT(error.text, "palette.lmp: 767 bytes, but a palette has 768");
    array_free(&file);
    arena_free(&pool);
}

TEST(a_png_keeps_colours_and_drops_alpha)
{
    enum { WIDTH = 37, HEIGHT = 21 };
    uint8_t written[WIDTH * HEIGHT * 4], read[sizeof written];
    rng random = {3};
    for (size_t i = 0; i < sizeof written; i++)
        written[i] = (uint8_t)rng_next(&random);
    writer file = {0};
    q_error error;
    REQUIRE(picture_write_png(&file, &(q_image){WIDTH, HEIGHT, Q_PIXELS_RGBA, written}, &error));

    png_image png = {.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_memory(&png, file.items, file.count));
    REQUIRE(png.width == WIDTH && png.height == HEIGHT);
    png.format = PNG_FORMAT_RGBA;
    REQUIRE(png_image_finish_read(&png, NULL, read, 0, NULL));
    for (size_t i = 3; i < sizeof written; i += 4)
        written[i] = 255;
    CHECK(memcmp(read, written, sizeof read) == 0);
    CHECK(!picture_write_png(&file, &(q_image){.format = Q_PIXELS_RGBA}, &error));
    array_free(&file);
}

TEST(physicsfs_reads_a_written_pak)
{
    const pak_file_source files[] = {{"a.cfg", {(const uint8_t *)"one", 3}},
                                     {"maps/b.bsp", {(const uint8_t *)"second", 6}}};
    writer pak = {0};
    write_pak(&pak, files, COUNT_OF(files));
    char path[] =
        P_tmpdir "/quench-pak-XXXXXX"; /* PhysicsFS 3.0 leaks what it mounts from memory */
    const int descriptor = mkstemp(path);
    REQUIRE(descriptor >= 0);
    CHECK_EQUAL(write(descriptor, pak.items, pak.count), pak.count);
    close(descriptor);
    CHECK(PHYSFS_init(NULL) && PHYSFS_mount(path, "", false));
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        char text[16] = "";
        PHYSFS_File *file = PHYSFS_openRead(files[i].path);
        REQUIRE(file);
        PHYSFS_readBytes(file, text, sizeof text - 1);
        PHYSFS_close(file);
        CHECK_TEXT(text, (const char *)files[i].data.data);
    }
    PHYSFS_deinit();
    unlink(path);
    array_free(&pak);
}
