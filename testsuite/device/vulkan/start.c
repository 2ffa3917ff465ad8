/* The choice of a device, and the cache of compiled shaders. */
#include <string.h>

#include "testsuite/device/rig.h"
#include "testsuite/device/vulkan/spy.h"

static const spy_adapter adapters[] = {
    {"old card", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_API_VERSION_1_2},
    {"software", VK_PHYSICAL_DEVICE_TYPE_CPU, VK_API_VERSION_1_3},
    {"built in", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, VK_API_VERSION_1_3},
    {"card", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, VK_API_VERSION_1_3},
    {"virtual", VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, VK_API_VERSION_1_3},
};

TEST(the_best_device_that_will_do_is_chosen)
{
    spy = (spy_state){0};
    rig *r = rig_open(NEEDS_NOTHING);
    const char *outcomes[] = {
        "Vulkan has no usable device",
        "no usable device; old card lacks Vulkan 1.3",
        "on software",
        "on built in",
        "on card",
        "on card",
    };
    for (uint32_t count = 0; count < COUNT_OF(outcomes); count++) {
        spy.adapters = adapters;
        spy.adapter_count = count;
        spy.adapters_seen = 0;
        q_error error;
        gpu *device = gpu_create(device_under_test.create, &r->host, &error);
        CHECK_CONTAINS(device ? gpu_capabilities(device)->name : error.text, outcomes[count]);
        gpu_destroy(device);
    }
    rig_close(r);
}

typedef struct cached_blob {
    char *key;
    uint8_t *bytes;
    size_t size;
} cached_blob;

static ARRAY(cached_blob) cache;
static int shaders_stored;

static q_bytes cache_load(q_host_context *context, const char *key)
{
    (void)context;
    q_bytes newest = {0};
    ARRAY_EACH (blob, &cache)
        if (strcmp(blob->key, key) == 0)
            newest = (q_bytes){blob->bytes, blob->size};
    return newest;
}

static void cache_store(q_host_context *context, const char *key, q_bytes blob)
{
    (void)context;
    uint8_t *bytes = memcpy(mem_new(uint8_t, blob.size), blob.data, blob.size);
    array_push(&cache, (cached_blob){mem_string(key), bytes, blob.size});
    shaders_stored += strstr(key, ".spv") != NULL;
}

/* On a new device. Gives the number of shaders that it had to compile. */
static int draw_with(rig *r, const char *fragment_main, q_rgba expected)
{
    rig_restart(r);
    shaders_stored = 0;
    rig_rect(r, rig_pipeline(r, rig_shaders(r, NULL, fragment_main)), WHOLE, 0, WHITE);
    rig_show(r);
    CHECK_PIXELS(r, WHOLE, expected);
    return shaders_stored;
}

TEST(a_shader_is_compiled_once_unless_the_cache_is_damaged)
{
    spy = (spy_state){0};
    rig *r = rig_open(NEEDS_SHADERS);
    r->host.cache_load = cache_load;
    r->host.cache_store = cache_store;
    const char *red = "void main() { result = vec4(1, 0, 0, 1); }";
    CHECK_EQUAL(draw_with(r, red, RED), 2);
    CHECK_EQUAL(draw_with(r, red, RED), 0);
    CHECK_EQUAL(draw_with(r, "void main() { result = vec4(0, 1, 0, 1); }", GREEN), 1);

    ARRAY_EACH (blob, &cache)
        blob->bytes[0] ^= 1;
    CHECK_EQUAL(draw_with(r, red, RED), 2);
    rig_close(r);
    ARRAY_EACH (blob, &cache) {
        free(blob->key);
        free(blob->bytes);
    }
    array_free(&cache);
}
