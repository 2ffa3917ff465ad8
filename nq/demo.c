#include "nq/demo.h"

#include <strings.h>

#include "base/maths.h"
#include "nq/protocol.h"

/* Some engines record larger messages than ours sends. */
enum { TRACK_LINE_LIMIT = 16, BLOCK_LIMIT = 16 * NQ_MAX_MESSAGE };

bool demo_open(demo *film, files *fs, const char *name, q_error *error)
{
    const char *dot = strrchr(name, '.');
    *film = (demo){.name = mem_printf("%s%s", name, dot && !strcasecmp(dot, ".dem") ? "" : ".dem")};
    if (files_read(fs, film->name, &film->file, error)) {
        const char *text = (const char *)film->file.bytes.data;
        const size_t length = strspn(text, " \t\r-0123456789");
        film->in = reader_of(film->file.bytes);
        if (length < TRACK_LINE_LIMIT && text[length] == '\n')
            return read_bytes(&film->in, length + 1);
        error_format(error, "%s: not a demo: it starts with no track number", film->name);
    }
    demo_close(film);
    return false;
}

void demo_close(demo *film)
{
    free(film->name);
    files_release(&film->file);
    *film = (demo){0};
}

demo_status demo_read(demo *film, demo_block *block, q_error *error)
{
    const uint32_t size = read_u32(&film->in);
    block->aim = read_vec3(&film->in);
    if (film->in.overrun)
        return DEMO_END;
    if (size > BLOCK_LIMIT) {
        error_format(error, "a message of %u bytes is too long", size);
        return DEMO_BAD;
    }
    if (!(v3_length(block->aim) <= NQ_MAX_FLOAT)) {
        error_format(error, "the view angles are out of range");
        return DEMO_BAD;
    }
    block->message = (q_bytes){read_bytes(&film->in, size), size};
    return film->in.overrun ? DEMO_END : DEMO_BLOCK;
}
