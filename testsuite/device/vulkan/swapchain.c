/* All that can befall a window, and the device, between two frames. */
#include <string.h>

#include "testsuite/device/rig.h"
#include "testsuite/device/vulkan/spy.h"

static void draw_unseen(rig *r)
{
    q_error error;
    CHECK_THAT(rig_try(r, NULL, false, &error), "%s", error.text);
}

/* With one frame presented. */
static rig *open_shown(void)
{
    if (!getenv("DISPLAY"))
        test_skip("there is no display");
    spy = (spy_state){0};
    rig *r = rig_open(NEEDS_DISPLAY);
    r->pass.clear_color = (q_color){0, 0, 1, 1};
    draw_unseen(r);
    CHECK_EQUAL(spy.presents, 1);
    return r;
}

TEST(a_stale_swapchain_is_replaced_and_no_frame_is_dropped)
{
    rig *r = open_shown();
    const VkResult results[] = {VK_SUBOPTIMAL_KHR, VK_ERROR_OUT_OF_DATE_KHR,
                                VK_ERROR_SURFACE_LOST_KHR};
    for (size_t i = 0; i < 2 * COUNT_OF(results); i++) {
        spy.swapchains = spy.presents = 0;
        *(i % 2 ? &spy.present_result : &spy.acquire_result) = results[i / 2];
        for (int frame = 0; frame < 4; frame++)
            draw_unseen(r);
        CHECK_EQUAL(spy.swapchains, 1);
        CHECK_EQUAL(spy.presents, 4);
    }
    rig_close(r);
}

static int blue_frames_shown;

static void show_pixels(q_host_context *context, const uint8_t *pixels, uint32_t width,
                        uint32_t height)
{
    const rig *r = context->owner;
    const uint8_t *last = pixels + ((size_t)width * height - 1) * sizeof(q_rgba);
    blue_frames_shown += width == r->width && height == r->height && last[0] == 255 && last[2] == 0;
}

TEST(the_host_shows_a_software_devices_frames_unless_they_must_wait)
{
    rig *r = open_shown();
    if (!strstr(r->caps->name, "llvmpipe")) {
        rig_close(r);
        test_skip("the device is not lavapipe");
    }
    r->host.vulkan_show_pixels = show_pixels;
    draw_unseen(r);
    draw_unseen(r);
    CHECK(blue_frames_shown == 2 && spy.presents == 1);
    r->vsync = true;
    draw_unseen(r);
    CHECK(blue_frames_shown == 2 && spy.presents == 2);
    rig_close(r);
}

static uint64_t no_surface(q_host_context *context, struct VkInstance_T *instance)
{
    (void)context, (void)instance;
    return 0;
}

TEST(a_window_that_is_lost_for_good_is_an_error)
{
    rig *r = open_shown();
    r->host.vulkan_create_surface = no_surface;
    spy.acquire_result = VK_ERROR_SURFACE_LOST_KHR;
    q_error error;
    CHECK(!rig_try(r, NULL, false, &error));
    CHECK_CONTAINS(error.text, "cannot make a surface");
    rig_close(r);
}

TEST(a_hidden_window_shows_nothing_but_is_captured)
{
    rig *r = open_shown();
    spy.acquire_result = VK_TIMEOUT;
    draw_unseen(r);
    spy.acquire_result = VK_ERROR_OUT_OF_DATE_KHR;
    spy.surface_size = &(VkExtent2D){0, 0};
    draw_unseen(r);
    rig_show(r);
    CHECK_PIXELS(r, WHOLE, BLUE);
    CHECK_EQUAL(spy.presents, 1);

    spy.surface_size = NULL;
    draw_unseen(r);
    CHECK_EQUAL(spy.presents, 2);
    rig_close(r);
}

TEST(a_frame_need_not_have_the_size_of_the_window)
{
    rig *r = open_shown();
    const gpu_pipeline *flat = rig_flat(r, (gpu_state){0});
    const int32_t sides[] = {3 * SIDE, HALF};
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        const int32_t half = sides[i] / 2;
        r->width = r->height = sides[i];
        r->view.viewport = pixel(0, 0);
        spy.swapchains = spy.presents = 0;
        draw_unseen(r);
        rig_rect(r, flat, BOTTOM_RIGHT, 0, RED);
        rig_show(r);
        CHECK_PIXELS(r, (q_rect){0, 0, sides[i], half}, BLUE);
        CHECK_PIXELS(r, (q_rect){half, half, half, half}, RED);
        CHECK_EQUAL(spy.swapchains, 1);
        CHECK_EQUAL(spy.presents, 2);
    }
    rig_close(r);
}

/* As on Wayland. */
TEST(a_window_may_leave_its_size_to_the_swapchain)
{
    rig *r = open_shown();
    spy.surface_size = &(VkExtent2D){UINT32_MAX, UINT32_MAX};
    spy.acquire_result = VK_ERROR_OUT_OF_DATE_KHR;
    draw_unseen(r);
    CHECK_EQUAL(spy.presents, 2);
    rig_close(r);
}

TEST(vsync_chooses_the_present_mode)
{
    rig *r = open_shown();
    CHECK(spy.present_mode != VK_PRESENT_MODE_FIFO_KHR);
    r->vsync = true;
    draw_unseen(r);
    CHECK_EQUAL(spy.present_mode, VK_PRESENT_MODE_FIFO_KHR);
    rig_close(r);
}

TEST(a_lost_device_is_an_error_from_then_on)
{
    spy = (spy_state){0};
    rig *r = rig_open(NEEDS_NOTHING);
    gpu_texture *texture = rig_solid(r, RED);
    spy.submit_result = VK_ERROR_DEVICE_LOST;
    for (int frame = 0; frame < 2; frame++) {
        gpu_texture_upload(r->device, texture, &(gpu_upload){.rect = pixel(0, 0), .texels = &BLUE});
        q_error error;
        CHECK(!rig_try(r, NULL, frame == 0, &error));
        CHECK_CONTAINS(error.text, "the device was lost");
    }
    rig_close(r);
    CHECK_EQUAL(spy.allocations, 0);
}
