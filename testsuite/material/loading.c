#include "testsuite/material/loading.h"

static mtr_library *loaded;
static writer messages;
static float registers[MTR_MAX_REGISTERS];

static void unload(void)
{
    mtr_library_destroy(loaded);
    loaded = NULL;
    array_free(&messages);
}

const mtr_library *load_sources(const mtr_source *sources, size_t count)
{
    test_after_each(unload);
    unload();
    memset(registers, 0, MTR_FIXED_REGISTERS * sizeof *registers);
    loaded = mtr_library_create(sources, count);
    ARRAY_EACH (message, &loaded->messages)
        mtr_write_message(&messages, message);
    return loaded;
}

/* From a copy of the exact size that is freed at once, so that a sanitizer sees any misuse. */
const mtr_library *load_bytes(const void *text, size_t size)
{
    uint8_t *copy = memcpy(mem_new(uint8_t, size), text, size);
    const mtr_library *library = load_sources(&(mtr_source){"t.mtr", {copy, size}}, 1);
    free(copy);
    return library;
}

const mtr_library *load_text(const char *text)
{
    return load_bytes(text, strlen(text));
}

const mtr_material *load_m(const char *text)
{
    const mtr_library *library = load_text(text);
    const mtr_material *material = mtr_find(library, "m");
    REQUIRE_THAT(material && !library->message_counts[MTR_ERROR], "%s: %s", text,
                 loaded_messages());
    return material;
}

const char *loaded_messages(void)
{
    return writer_text(&messages);
}

float *test_registers(void)
{
    return registers;
}

float value_of(const mtr_program *program, mtr_register which)
{
    REQUIRE(which < mtr_register_count(program));
    mtr_evaluate(program, registers);
    return registers[which];
}
