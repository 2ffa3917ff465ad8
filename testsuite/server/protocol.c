#include "testsuite/server/trial.h"

static const struct {
    nq_protocol protocol;
    float coord_step, angle_step;
} encodings[] = {
    {{NQ_VERSION_ORIGINAL, 0}, 1.0f / 8, 360.0f / 256},
    {{NQ_VERSION_FITZ, 0}, 1.0f / 8, 360.0f / 256},
    {{NQ_VERSION_RMQ, NQ_INT32_COORDS | NQ_SHORT_ANGLES}, 1.0f / 16, 360.0f / 65536},
    {{NQ_VERSION_RMQ, NQ_24_BIT_COORDS}, 1.0f / 200, 360.0f / 256},
    {{NQ_VERSION_RMQ, NQ_FLOAT_COORDS | NQ_FLOAT_ANGLES}, 0, 0},
};

static nq_entity_state random_state(rng *random, nq_version version)
{
    const uint32_t indices = version == NQ_VERSION_ORIGINAL ? 256 : 1024;
    nq_entity_state state = NQ_NO_BASELINE;
    for (int axis = 0; axis < 3; axis++) {
        state.origin.v[axis] = rng_next(random) % 2 ? rng_between(random, -4000, 4000) : 0;
        state.angles.v[axis] = rng_next(random) % 2 ? rng_between(random, -179, 179) : 0;
    }
    state.model = (uint16_t)(rng_next(random) % indices);
    state.frame = (uint16_t)(rng_next(random) % indices);
    state.skin = rng_next(random) % 2;
    state.colormap = rng_next(random) % 2;
    if (version != NQ_VERSION_ORIGINAL)
        state.alpha = rng_next(random) % 3;
    if (version == NQ_VERSION_RMQ)
        state.scale += rng_next(random) % 2;
    return state;
}

static void check_same(const nq_entity_state *a, const nq_entity_state *b, size_t encoding)
{
    for (int axis = 0; axis < 3; axis++) {
        CHECK_NEAR(a->origin.v[axis], b->origin.v[axis], encodings[encoding].coord_step * 0.51);
        CHECK_NEAR(a->angles.v[axis], b->angles.v[axis], encodings[encoding].angle_step * 0.51);
    }
    CHECK(a->model == b->model && a->frame == b->frame && a->skin == b->skin);
    CHECK(a->colormap == b->colormap && a->alpha == b->alpha && a->scale == b->scale);
    CHECK(a->effects == b->effects && a->steps == b->steps && a->interval == b->interval);
}

TEST(entities_survive_every_encoding)
{
    rng random = {2};
    writer out = {0};
    for (size_t round = 0; round < 500; round++) {
        const size_t encoding = round % COUNT_OF(encodings);
        const nq_protocol protocol = encodings[encoding].protocol;
        const nq_entity_state baseline = random_state(&random, protocol.version);
        nq_entity_state state = random_state(&random, protocol.version);
        state.effects = rng_next(&random) % 2;
        state.steps = rng_next(&random) % 2;
        state.has_interval = protocol.version != NQ_VERSION_ORIGINAL && rng_next(&random) % 2;
        state.interval = state.has_interval ? 13 : 0;
        const uint32_t number = rng_next(&random) % 512;
        out.count = 0;
        nq_write_baseline(protocol, &out, number, &baseline);
        nq_write_update(protocol, &out, number, &baseline, &state);

        reader in = reader_of(writer_bytes(&out));
        const bool extended = read_u8(&in) == SVC_SPAWN_BASELINE2;
        CHECK_EQUAL(read_u16(&in), number);
        const nq_entity_state got_baseline = nq_read_baseline(protocol, &in, extended);
        const nq_update update = nq_read_update_header(protocol, &in, read_u8(&in));
        nq_entity_state got;
        nq_read_update(protocol, &in, update, &got_baseline, &got);
        check_same(&got_baseline, &baseline, encoding);
        check_same(&got, &state, encoding);
        CHECK(update.number == number && !in.overrun && !reader_left(&in));
    }
    array_free(&out);
}

TEST(an_update_has_the_documented_bytes)
{
    static const uint8_t expected[] = {0xc3, 0x80, 0x03, 7, 0x2c, 0xf4, 0xff, 128, 0x01};
    nq_entity_state state = NQ_NO_BASELINE;
    state.origin.x = -1.5f;
    state.frame = 300;
    state.alpha = nq_encode_alpha(0.5f);
    writer out = {0};
    nq_write_update((nq_protocol){NQ_VERSION_FITZ, 0}, &out, 7, &NQ_NO_BASELINE, &state);
    CHECK(out.count == sizeof expected && !memcmp(out.items, expected, sizeof expected));
    array_free(&out);
}

TEST(a_link_keeps_order_and_then_closes)
{
    nq_link *near, *far;
    q_bytes first, second;
    nq_link_create_pair(&near, &far);
    CHECK_EQUAL(nq_link_receive(far, &first), NQ_LINK_IDLE);
    nq_link_send(near, NQ_RELIABLE, (q_bytes){(const uint8_t *)"one", 4});
    CHECK_EQUAL(nq_link_receive(far, &first), NQ_LINK_MESSAGE);

    static const uint8_t large[NQ_MAX_MESSAGE];
    nq_link_send(near, NQ_UNRELIABLE, (q_bytes){large, sizeof large});
    nq_link_destroy(near);
    CHECK_TEXT((const char *)first.data, "one");
    CHECK_EQUAL(nq_link_receive(far, &second), NQ_LINK_MESSAGE);
    CHECK_EQUAL(second.size, sizeof large);
    nq_link_send(far, NQ_RELIABLE, second);
    CHECK_EQUAL(nq_link_receive(far, &second), NQ_LINK_CLOSED);
    nq_link_destroy(far);
}
