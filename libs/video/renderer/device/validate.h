/* The rules of gpu.h as checks, for the device's use. Descriptors have their defaults filled in. */
#ifndef RENDERER_DEVICE_VALIDATE_H
#define RENDERER_DEVICE_VALIDATE_H

#include "renderer/device/gpu.h"

/* Knows which objects are alive, and what each is for. */
typedef struct validator validator;

/* Keeps the pointer. */
validator *validator_create(const gpu_caps *caps);
void validator_destroy(validator *checks);

void validator_add_buffer(validator *checks, const gpu_buffer *buffer, gpu_usage usage);
void validator_add_texture(validator *checks, const gpu_texture *texture);
void validator_add_pipeline(validator *checks, const gpu_pipeline *pipeline);
void validator_remove(validator *checks, const void *object);
size_t validator_object_count(const validator *checks);
/* The next frame, and no later one, may use so many bytes of this ring buffer. */
void validator_ring_written(validator *checks, const gpu_buffer *buffer, size_t size);

bool validate_sampler(gpu_format format, gpu_sampler sampler, q_error *error);
bool validate_texture(const validator *checks, const gpu_texture_desc *desc, q_error *error);
bool validate_upload(const validator *checks, const gpu_texture *texture, const gpu_upload *upload,
                     q_error *error);
bool validate_pipeline(const validator *checks, const gpu_pipeline_desc *desc, q_error *error);
bool validate_frame(validator *checks, const gpu_frame *frame, q_error *error);

#endif
