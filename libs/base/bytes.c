#include "base/bytes.h"

#include <stdarg.h>
#include <stdio.h>

q_vec3 read_vec3(reader *in)
{
    q_vec3 value;
    for (int axis = 0; axis < 3; axis++)
        value.v[axis] = read_f32(in);
    return value;
}

const char *read_string(reader *in)
{
    const size_t left = reader_left(in);
    const size_t length = left ? strnlen((const char *)in->data + in->at, left) : 0;
    const uint8_t *text = read_bytes(in, length + 1);
    return text ? (const char *)text : "";
}

void write_bytes(writer *out, const void *data, size_t size)
{
    if (size)
        memcpy(array_extend(out, size), data, size);
}

void write_u8(writer *out, uint32_t value)
{
    array_push(out, (uint8_t)value);
}

void write_u16(writer *out, uint32_t value)
{
    write_u8(out, value);
    write_u8(out, value >> 8);
}

void write_u32(writer *out, uint32_t value)
{
    write_u16(out, value);
    write_u16(out, value >> 16);
}

void write_f32(writer *out, float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    write_u32(out, bits);
}

void write_vec3(writer *out, q_vec3 value)
{
    for (int axis = 0; axis < 3; axis++)
        write_f32(out, value.v[axis]);
}

void write_string(writer *out, const char *text)
{
    write_bytes(out, text, strlen(text) + 1);
}

void write_text(writer *out, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length <= 0)
        return;
    array_reserve(out, out->count + (size_t)length + 1);
    va_start(arguments, format);
    vsnprintf((char *)out->items + out->count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    out->count += (size_t)length;
}

const char *writer_text(writer *out)
{
    array_reserve(out, out->count + 1);
    out->items[out->count] = 0;
    return (const char *)out->items;
}
