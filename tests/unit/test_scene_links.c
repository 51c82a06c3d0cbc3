/* The statements that tie balls together: what they make, and how they can be wrong. */
#include "base/random.h"
#include "scene/parts/build.h"
#include "support/scenes.h"

static Vec2 place(const World *world, int ball)
{
    return world->balls[ball].centre.position;
}

static double span(const World *world, const Link *link)
{
    return vec_distance(place(world, link->ball), link_other_end(link, world->balls));
}

TEST(lengths_default_to_the_distance_except_for_a_spring_to_a_point)
{
    World world = world_from("rod ball=Far x=4 y=7\nball x=1 y=1\nball x=4 y=5 name=far\n"
                             "rope ball2=2\nrope x=1 y=2 length=3 bounce=0.5\n"
                             "spring ball2=FAR stiffness=2\nspring x=1 y=2 stiffness=2");
    static const struct {
        LinkKind kind;
        int ball, other;
        double length, bounce;
    } WANT[] = {{LINK_ROD, 1, NO_BALL, 2, 0},
                {LINK_ROPE, 0, 1, 5, 0},
                {LINK_ROPE, 0, NO_BALL, 3, 0.5},
                {LINK_SPRING, 0, 1, 5, 0},
                {LINK_SPRING, 0, NO_BALL, 0, 0}};
    assert_int_equal(world.link_count, COUNT_OF(WANT));
    for (int i = 0; i < COUNT_OF(WANT); i++) {
        const Link *link = &world.links[i];
        assert_true(link->kind == WANT[i].kind && link->ball == WANT[i].ball &&
                    link->other == WANT[i].other);
        assert_near(link->length, WANT[i].length, 0);
        assert_near(link->bounce, WANT[i].bounce, 0);
    }
    world_free(&world);
}

TEST(a_pinned_end_is_a_point_and_a_free_end_is_a_ball)
{
    static const struct {
        const char *pin;
        int links;
        double first, last;
    } PINS[] = {{"start", 3, 5, 13}, {"end", 3, 1, 9}, {"both", 4, 4, 10}, {"none", 2, 1, 13}};
    for (int i = 0; i < COUNT_OF(PINS); i++) {
        World world =
            world_from(formatted("chain x=1 y=8 x2=13 y2=8 count=3 spin=2 pin=%s", PINS[i].pin));
        assert_int_equal(world.link_count, PINS[i].links);
        assert_near(place(&world, 0).x, PINS[i].first, 1e-12);
        assert_near(place(&world, 2).x, PINS[i].last, 1e-12);
        assert_true(world.balls[1].inertia == 0 && world.balls[1].spin == 0);
        world_free(&world);
    }
}

/* At rest each ball's weight adds the same amount to the slope. */
TEST(a_long_chain_starts_as_it_would_hang)
{
    World world = world_from("chain x=13 y=6 x2=3 y2=8 count=20 length=13 pin=both");
    double gains[18];
    for (int i = 0; i < COUNT_OF(gains); i++) {
        const Vec2 before = vec_sub(place(&world, i + 1), place(&world, i));
        const Vec2 after = vec_sub(place(&world, i + 2), place(&world, i + 1));
        gains[i] = before.y / before.x - after.y / after.x;
        assert_true(gains[i] > 0);
        assert_near(gains[i], gains[0], 1e-9);
    }
    run_for(&world, 1);
    assert_near(world_energy(&world).kinetic, 0, 1e-9);
    world_free(&world);
}

TEST(any_chain_has_equal_links_and_room_for_its_balls)
{
    Random random = {12};
    for (int trial = 0; trial < 300; trial++) {
        const Vec2 end = {trial % 5 ? random_between(&random, -9, 9) : 0,
                          trial % 7 ? random_between(&random, -9, 9) : 0};
        const double slack = pow(10, random_between(&random, vec_length(end) > 1 ? -13 : 0, 1.5));
        const int count = 3 + (int)(random_bits(&random) % 60);
        World world = world_from(formatted(
            "world walls=no\nchain x=0 y=0 x2=%.17g y2=%.17g length=%.17g count=%d pin=both", end.x,
            end.y, vec_length(end) + slack, count));
        for (const Link *link = world.links; link <= world.links + count; link++) {
            assert_near(link->length, (vec_length(end) + slack) / (count + 1), 1e-9);
            assert_near(span(&world, link), link->length, 0);
        }
        world_free(&world);
    }
}

TEST(a_cloth_fills_its_box_and_hangs_from_its_pins)
{
    static const struct {
        const char *pin;
        int pins;
    } PINS[] = {{"top", 4}, {"corners", 2}, {"none", 0}};
    for (int i = 0; i < COUNT_OF(PINS); i++) {
        World world = world_from(formatted(
            "ball x=9 y=1\ncloth x=1 y=2 width=3 height=4 columns=4 rows=3 pin=%s", PINS[i].pin));
        assert_near(vec_distance(place(&world, 1), (Vec2){1, 6}), 0, 0);
        assert_near(vec_distance(place(&world, 12), (Vec2){4, 2}), 0, 0);
        assert_int_equal(world.link_count, 3 * 3 + 4 * 2 + PINS[i].pins);
        for (const Link *link = world.links; link < world.links + world.link_count; link++) {
            const Vec2 along =
                vec_sub(link_other_end(link, world.balls), place(&world, link->ball));
            assert_int_equal(link->kind, LINK_ROPE);
            assert_near(link->length, link->other == NO_BALL ? 0.5 : along.y == 0 ? 1 : 2, 0);
            assert_true(link->other != NO_BALL || along.y == 0.5);
        }
        world_free(&world);
    }
}

TEST(ghosts_may_overlap_balls_but_nothing_else)
{
    World world = world_from("world ghost=yes air=0.5 attraction=2\nball x=1 y=1\nball x=1.1 y=1 "
                             "ghost=no air=0\nball x=1.2 y=1");
    assert_true(world.balls[0].ghost && !world.balls[1].ghost);
    assert_true(world.balls[0].air == 0.5 && world.balls[1].air == 0);
    assert_near(world.stage->attraction, 2, 0);
    world_free(&world);
    assert_refused(BYTES("peg x=1 y=1\nball x=1 y=1 ghost=yes"), 2, "overlaps the peg");
}

TEST(names_and_links_lead_back_to_their_balls_and_lines)
{
    Scene scene;
    Error error;
    assert_true(scene_read(&scene,
                           BYTES("ball x=1 y=1 name=\xc3\xa9t\xc3\xa9_2\nchain x=2 y=8 x2=9 y2=8 "
                                 "count=5 name=Tip\nrod ball2=tip"),
                           &error));
    int number = 0;
    assert_true(scene_find_ball(&scene, slice_of("TIP"), &number, &error) && number == 6);
    assert_false(scene_find_ball(&scene, slice_of("top"), &number, &error));
    assert_contains(error.cause, "has \xc3\xa9t\xc3\xa9_2 or Tip");
    assert_int_equal(statement_of_link(&scene, 4)->line, 2);
    assert_int_equal(statement_of_link(&scene, 5)->line, 3);
    scene_free(&scene);
}

TEST(a_view_may_be_a_list)
{
    assert_reads_as(BYTES("world view=Plot,trails"), "world view=trails,plot\n");
    assert_reads_as(BYTES("world view=draw, phase,\tspeeds, loop = on"),
                    "world loop=yes view=phase,speeds,draw\n");
    assert_reads_as(BYTES("world view=plain, # note"), "world view=plain\n");
    Scene scene;
    Error error;
    assert_true(scene_read(&scene, BYTES("world view=aim,readout"), &error));
    assert_true(settings_has_view(&scene.world, VIEW_AIM) &&
                settings_has_view(&scene.world, VIEW_READOUT));
    assert_false(settings_has_view(&scene.world, VIEW_PLOT) ||
                 settings_has_view(&scene.world, VIEW_PLAIN));
    scene_free(&scene);
    assert_refused(BYTES("world view=trails,plto"), 1, "forces or motion, not 'plto'");
}

TEST(a_statement_holds_all_its_keys_in_whatever_order_they_come)
{
    for (StatementKind kind = 0; kind < STATEMENT_KINDS; kind++) {
        KeySet allowed = STATEMENTS[kind].allowed;
        Statement statement = {.kind = kind};
        for (int i = 0; i < 2 * 128; i++) {
            const SceneKey key = (SceneKey)(i * 37 % 128);
            if (key < SK_TOTAL && keys_have(allowed, key))
                statement_set(&statement, key, key + 0.5);
            assert_true(statement.count <= MOST_PAIRS);
        }
        statement_unset(&statement, SK_Y);
        for (SceneKey key = 0; key < SK_TOTAL; key++)
            assert_near(statement_get_or(&statement, key, -1),
                        keys_have(allowed, key) && key != SK_Y ? key + 0.5 : -1, 0);
    }
}

TEST(mistakes_are_named_with_their_line)
{
    static const char *const MISTAKES[][2] = {
        {"rod ball=bbo x=1 y=1", "no ball is named 'bbo'; the scene has bob"},
        {"ball x=1 y=1 name=BOB", "'BOB' is already taken on line 1"},
        {"ball x=1 y=1 name=2nd", "must start with a letter"},
        {"ball x=1 y=1 name=a\033b", "not 'a?b'"},
        {"rod ball=bob ball2=1", "rod ties ball 1 to itself"},
        {"spring ball2=1 stiffness=1", "spring ties ball 1 to itself"},
        {"rope ball2=3", "rope ties ball 3, but the scene has 2"},
        {"rod ball=0 x=1 y=1", "whole number from 1"},
        {"rod x=8 y=8", "a rod's length must be from 0.001"},
        {"rope x=8 y=8", "a rope's length must be"},
        {"rope ball2=2 length=2.9", "shorter than its span of 3 m"},
        {"rod ball=1", "needs x and y, or ball2"},
        {"rod x=1", "rod needs y"},
        {"rod ball2=2 x=1 y=1", "not both"},
        {"rod ball2=2 length=3", "rod has no key 'length'"},
        {"chain x=1 y=1 x2=3 y2=1 count=5 radius=0.3", "overlap; they are 0.4 m apart"},
        {"chain x=1 y=1 x2=3 y2=1 count=5 length=1", "shorter than its span of 2 m"},
        {"chain x=1 y=1 x2=3 y2=1 count=9 length=5", "chain is outside the walls"},
        {"chain x=1 y=1 x2=3 y2=1 count=1 pin=none", "at least 2"},
        {"chain x=1 y=1 x2=3 y2=1 count=1 length=3", "cannot sag"},
        {"chain x=1 y=1 x2=1 y2=1 count=5", "a link's length must be"},
        {"chain x=1 y=1 x2=3 y2=1 count=5 pin=top", "start, end, both or none"},
        {"chain x=6 y=8 x2=10 y2=8 count=4", "chain overlaps the ball on line 1"},
        {"chain x=1 y=1 x2=15 y2=1 count=10000 pin=both", "too many rods and ropes"},
        {"cloth x=1 y=1 width=14 height=3 columns=101 rows=50", "too many rods and ropes"},
        {"cloth x=1 y=1 width=99 height=99 columns=10000 rows=10000", "too many balls"},
        {"cloth x=1 y=1 width=1 height=1 columns=4", "cloth needs rows"},
        {"cloth x=1 y=1 width=1 height=1 columns=4 rows=2 radius=0.2", "of this cloth overlap"},
        {"string ball2=2", "did you mean 'rope'"},
    };
    for (int i = 0; i < COUNT_OF(MISTAKES); i++)
        assert_refused(
            slice_of(formatted("ball x=8 y=8 name=bob\nball x=11 y=8\n%s\n", MISTAKES[i][0])), 3,
            MISTAKES[i][1]);
    assert_refused(BYTES("balls count=2001\nworld attraction=1"), 2,
                   "for attraction; the limit is 2000");
    assert_refused(BYTES("world attraction=1\nballs count=2001"), 2,
                   "for attraction; the limit is 2000");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_default_to_the_distance_except_for_a_spring_to_a_point),
        cmocka_unit_test(a_pinned_end_is_a_point_and_a_free_end_is_a_ball),
        cmocka_unit_test(a_long_chain_starts_as_it_would_hang),
        cmocka_unit_test(any_chain_has_equal_links_and_room_for_its_balls),
        cmocka_unit_test(a_cloth_fills_its_box_and_hangs_from_its_pins),
        cmocka_unit_test(ghosts_may_overlap_balls_but_nothing_else),
        cmocka_unit_test(names_and_links_lead_back_to_their_balls_and_lines),
        cmocka_unit_test(a_view_may_be_a_list),
        cmocka_unit_test(a_statement_holds_all_its_keys_in_whatever_order_they_come),
        cmocka_unit_test(mistakes_are_named_with_their_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
