/* The cheap tests that rule impacts out. They may let too much through, but never too little. */
#include "physics/collision/packed_box.h"
#include "physics/collision/time_of_impact.h"
#include "support/chance.h"

static const Box UNIT = {{1, 2}, {2, 3}};

static PackedBox unit_moved_by(Vec2 shift)
{
    return box_pack((Box){vec_add(UNIT.low, shift), vec_add(UNIT.high, shift)});
}

TEST(packed_boxes_overlap_up_to_their_very_sides)
{
    static const Vec2 SIDES[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const PackedBox unit = box_pack(UNIT);
    for (int i = 0; i < COUNT_OF(SIDES); i++) {
        assert_true(packed_overlaps(unit, unit_moved_by(SIDES[i])));
        assert_false(packed_overlaps(unit, unit_moved_by(vec_scale(SIDES[i], 1.001))));
        assert_false(packed_contains(unit, unit_moved_by(vec_scale(SIDES[i], 0.001))));
    }
    assert_true(packed_contains(unit, unit));
    assert_false(packed_surrounds(unit, unit));
    assert_true(packed_surrounds(PACKED_EVERYWHERE, unit));
    assert_false(packed_overlaps(PACKED_EMPTY, unit));
}

TEST(a_join_of_packed_boxes_is_the_least_that_holds_both)
{
    const PackedBox both = packed_join(box_pack(UNIT), unit_moved_by((Vec2){3, -5}));
    assert_near(packed_size(both)[0], 4, 0);
    assert_near(packed_size(both)[1], 6, 0);
    assert_true(lanes_all(packed_join(both, PACKED_EMPTY) == both));
}

TEST(rounding_neither_parts_boxes_nor_shrinks_them_at_any_distance)
{
    Random random = {1};
    for (int round = 0; round < 2000; round++) {
        const Box box = box_around(random_vec(&random, pow(10, round % 13)), 1e-3);
        const Box at_corner = {box.high, vec_add(box.high, box_size(box))};
        const Box unpacked = box_unpack(box_pack(box));
        assert_true(packed_overlaps(box_pack(box), box_pack(at_corner)));
        assert_true(box_contains(&unpacked, &box));
        assert_near(unpacked.low.x, box.low.x, 3 * FLT_EPSILON * fabs(box.low.x));
    }
}

/* The throw is back at its own height after 2 s. Its tangents meet 10 m up, twice its peak. */
TEST(a_sweep_holds_the_top_of_an_arc)
{
    const Parabola throw = {{1, 2}, {-3, 10}, {0, -5}};
    const Box expected = {{-5.5, 1.5}, {1.5, 12.5}};
    assert_true(lanes_all(packed_sweep(duo_of(throw.start), duo_of(throw.velocity),
                                       duo_of(throw.bend), 2, 0.5) == box_pack(expected)));
}

TEST(balls_on_a_bent_approach_are_never_said_to_miss)
{
    Random random = {2};
    int misses = 0;
    for (int round = 0; round < 2000; round++) {
        Parabola path = {.start = random_vec(&random, 3)};
        path.velocity = random_vec(&random, round % 4 ? 5 : 0);
        path.bend = random_vec(&random, 2);
        double nearest = INFINITY;
        for (int i = 0; i <= 100; i++)
            nearest = lesser(nearest, vec_length(parabola_at(&path, i * 0.015)));
        const bool misses_it = toi_balls_miss(&path, nearest + 1e-9, 1.5);
        assert_true(!misses_it || nearest == vec_length(path.start));
        misses += misses_it;
    }
    assert_true(misses > 100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(packed_boxes_overlap_up_to_their_very_sides),
        cmocka_unit_test(a_join_of_packed_boxes_is_the_least_that_holds_both),
        cmocka_unit_test(rounding_neither_parts_boxes_nor_shrinks_them_at_any_distance),
        cmocka_unit_test(a_sweep_holds_the_top_of_an_arc),
        cmocka_unit_test(balls_on_a_bent_approach_are_never_said_to_miss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
