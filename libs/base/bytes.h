/* Reading and writing little-endian bytes. */
#ifndef BASE_BYTES_H
#define BASE_BYTES_H

#include <string.h>

#include "base/array.h"

/* Reads past the end give zeros and set `overrun`, so a run of reads needs one check after it. */
typedef struct reader {
    const uint8_t *data;
    size_t size, at;
    bool overrun;
} reader;

static inline reader reader_of(q_bytes bytes)
{
    return (reader){.data = bytes.data, .size = bytes.size};
}

static inline size_t reader_left(const reader *in)
{
    return in->size - in->at;
}

/* The next `size` bytes, or NULL if there are fewer. */
static inline const uint8_t *read_bytes(reader *in, size_t size)
{
    if (size > reader_left(in) || !in->data) {
        in->at = in->size;
        in->overrun |= size > 0;
        return NULL;
    }
    in->at += size;
    return in->data + in->at - size;
}

static inline uint8_t read_u8(reader *in)
{
    const uint8_t *b = read_bytes(in, 1);
    return b ? b[0] : 0;
}

static inline uint16_t read_u16(reader *in)
{
    const uint8_t *b = read_bytes(in, 2);
    return b ? (uint16_t)(b[0] | b[1] << 8) : 0;
}

static inline uint32_t read_u32(reader *in)
{
    const uint8_t *b = read_bytes(in, 4);
    return b ? b[0] | (uint32_t)b[1] << 8 | (uint32_t)b[2] << 16 | (uint32_t)b[3] << 24 : 0;
}

static inline int read_i8(reader *in)
{
    return (read_u8(in) ^ 0x80) - 0x80;
}

static inline int16_t read_i16(reader *in)
{
    return (int16_t)read_u16(in);
}

static inline int32_t read_i32(reader *in)
{
    return (int32_t)read_u32(in);
}

static inline float read_f32(reader *in)
{
    const uint32_t bits = read_u32(in);
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

q_vec3 read_vec3(reader *in);
/* Points into the data. Text with no terminator is an overrun, and reads as "". */
const char *read_string(reader *in);

/* Bytes or text being built; release it with array_free. */
typedef ARRAY(uint8_t) writer;

static inline q_bytes writer_bytes(const writer *out)
{
    return (q_bytes){out->items, out->count};
}

void write_bytes(writer *out, const void *data, size_t size);
/* These keep the low bits, so they serve for signed numbers too. */
void write_u8(writer *out, uint32_t value);
void write_u16(writer *out, uint32_t value);
void write_u32(writer *out, uint32_t value);
void write_f32(writer *out, float value);
void write_vec3(writer *out, q_vec3 value);
/* With its terminator. */
void write_string(writer *out, const char *text);
/* With no terminator. */
void write_text(writer *out, const char *format, ...) PRINTF_LIKE(2);
/* All that was written, terminated; it lasts until the next write. */
const char *writer_text(writer *out);

#endif
