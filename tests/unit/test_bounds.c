/* The bounds of accuracy, in random scenes of the kind that people write, with every default. */
#include "support/chance.h"
#include "support/measures.h"

enum { USUAL_SCENES = 14, SECONDS = 12, MACHINES = 14 };

static const char *mechanism_at(char *buffer, int kind, double x, double light, int count,
                                double any)
{
    switch (kind) {
    case 7:
        return formatted_in(buffer, "plank x=0 y=1.5 length=16 slide=90 amplitude=%g frequency=%g",
                            1.4 * any * light, 0.3 / light);
    case 8:
        return formatted_in(buffer, "plank x=0 y=4 length=16 slide=90 mass=%g min-travel=-3",
                            20 * light);
    case 9:
        return formatted_in(buffer, "plank x=%g y=0 x2=%g y2=3 slide=0 amplitude=%g frequency=0.2",
                            x, x, x * any);
    case 10:
        return formatted_in(
            buffer,
            "cloth x=%g y=2 width=3 height=2 columns=4 rows=3 pin=none stiffness=%g damping=%g", x,
            300 + 2000 * any, 2 * light);
    case 11:
        return formatted_in(
            buffer,
            "ball name=a x=%g y=3 mass=%g\nball name=b x=%g y=3\npulley ball=a x=%g "
            "y=9 x2=%g y2=9 ball2=b",
            x, 1 + 3 * any, x + 4, x, x + 4);
    case 12:
        return formatted_in(buffer,
                            "chain x=%g y=4 x2=%g y2=4 count=%d pin=both stiffness=2000 damping=1 "
                            "rest=0.7\nforce fy=%g frequency=1",
                            x, x + 8, count, 20 * any);
    default:
        return formatted_in(buffer,
                            "plank x=%g y=4 length=8 angle=-20\nballs count=%d x=%g y=4.2 width=8 "
                            "height=1.5 spins=no radius=0.2",
                            x, count, x);
    }
}

/* Each stays under y = 5.9, and between x and x + 9. */
static const char *machine_at(char *buffer, Random *random, int kind, double x)
{
    const double light = PICK(random, 0.1, 1, 1);
    const int count = (int)random_between(random, 8, 26);
    const double any = random_between(random, 0, 1);
    switch (kind) {
    case 0:
        return formatted_in(buffer, "chain x=%g y=5 x2=%g y2=5 count=%d length=%g pin=both mass=%g",
                            x, x + 8, count, 8.1 + 2 * any, light);
    case 1:
        return formatted_in(buffer, "chain x=%g y=5.5 x2=%g y2=5.5 count=%d mass=%g", x + 4, x + 9,
                            count, light);
    case 2:
        return formatted_in(
            buffer, "cloth x=%g y=2.5 width=%g height=2 columns=%d rows=5 mass=%g pin=%s", x,
            floor(count / 2.0) * 0.5, count / 2 + 1, light, any < 0.5 ? "top" : "corners");
    case 3:
        return formatted_in(buffer, "plank x=%g y=%g length=4 pivot=0.5 spin=%g", x, 1.5 + light,
                            6 * any - 3);
    case 4:
        return formatted_in(buffer, "arc x=%g y=5 radius=4 from=180 to=360", x + 4);
    case 5:
        return formatted_in(buffer,
                            "plank x=%g y=3 length=7 pivot=%g mass=%g min-angle=-20 max-angle=20",
                            x, any, 5 * light);
    case 6:
        return formatted_in(buffer, "plank x=0 y=%g length=16 belt=%g", any, 8 * any - 4);
    default:
        return mechanism_at(buffer, kind, x, light, count, any);
    }
}

static Text random_scene(long seed)
{
    Random random = {(uint64_t)seed};
    Text text = {0};
    const double x = random_between(&random, 2, 5);
    text_add(&text,
             formatted("world seed=%ld bounce=%g\n", seed, PICK(&random, 0.2, 0.6, 0.6, 0.9)));
    text_add(&text, machine_at((char[FORMATTED_SIZE]){0}, &random, (int)(seed % MACHINES), x));
    const double mass = PICK(&random, 1, 10, 100);
    const Vec2 shift = random_vec(&random, 3);
    text_add(&text, formatted("\nball radius=0.4 mass=%g x=%g y=8.4 vx=%g", mass, x + 4 + shift.x,
                              shift.y));
    const double radius = PICK(&random, 0.12, 0.2);
    text_add(&text, formatted("\nballs count=%d radius=%g x=%g y=6 width=8 height=1.9",
                              (int)random_between(&random, 5, 60), radius, x));
    return text;
}

TEST(ordinary_scenes_keep_the_bounds)
{
    for (long seed = first_scene(); seed < scene_count(USUAL_SCENES); seed++) {
        Text scene = random_scene(seed);
        World world = run_within_bounds(text_string(&scene), SECONDS);
        assert_true(world.ledger.lost > 0);
        world_free(&world);
        text_free(&scene);
    }
}

/* The far ones are a gas, a heap, and a source with its drain. All are in a box of their own. */
TEST(far_balls_change_nothing)
{
    static const char ROOM[] =
        "\nplank x=0 y=0 length=16\nplank x=0 y=0 x2=0 y2=40\nplank x=16 y=0 x2=16 y2=40";
    static const char FAR[] =
        "\nplank x=100 y=0 length=4\nplank x=100 y=0 x2=100 y2=40\nplank x=104 y=0 x2=104 y2=40\n"
        "balls count=90 x=100 y=0 width=4 height=4 radius=0.15\n"
        "balls count=200 x=200 y=100 width=20 height=20 radius=0.05 speed=1 gravity-scale=0\n"
        "source x=300 y=0 every=0.3\ndrain x=299 y=-3 width=2 height=1";
    for (long seed = first_scene(); seed < scene_count(USUAL_SCENES); seed++) {
        Text scene = random_scene(seed);
        Text near = {0};
        text_add(&near, "world walls=no");
        text_add(&near, text_string(&scene) + strlen("world"));
        text_add(&near, ROOM);
        World alone = world_from(text_string(&near));
        text_add(&near, FAR);
        World among = world_from(text_string(&near));
        for (int i = 0; i < alone.ball_count;
             i++) /* the scattering is the only thing that may differ */
            among.balls[i].centre = alone.balls[i].centre;
        run_for(&alone, 3);
        run_for(&among, 3);
        for (int i = 0; i < alone.ball_count; i++)
            require(vec_distance(position_of(&alone, i), position_of(&among, i)) <= 1e-4,
                    "ball %d is off by %g m in:\n%s", i + 1,
                    vec_distance(position_of(&alone, i), position_of(&among, i)),
                    text_string(&near));
        world_free(&alone);
        world_free(&among);
        text_free(&near);
        text_free(&scene);
    }
}

/* A pile's list of near touches lasts from step to step, and a copy of the world has none. */
TEST(working_memory_changes_no_result)
{
    for (long seed = first_scene(); seed < scene_count(USUAL_SCENES); seed++) {
        Text scene = random_scene(seed);
        text_add(&scene, "\nballs count=80 radius=0.1 x=5 y=9.1 width=4 height=3\n"
                         "plank x=4 y=0 x2=4.1 y2=1\npeg x=7 y=0.5 radius=0.2");
        Text tall = {0};
        text_add(&tall, formatted("world height=13%s", text_string(&scene) + strlen("world")));
        World kept = world_from(text_string(&tall));
        World forgetful = world_from(text_string(&tall));
        for (int step = 0; step < 3 / H; step++) {
            for (int i = 0; step == 150 && i < kept.ball_count; i++)
                kept.balls[i].state.pile_steps = forgetful.balls[i].state.pile_steps = PILE_STEPS;
            world_step(&kept);
            world_step(&forgetful);
            step_abandon(forgetful.step);
        }
        require(same_state(&kept, &forgetful), "they differ in:\n%s", text_string(&tall));
        world_free(&kept);
        world_free(&forgetful);
        text_free(&tall);
        text_free(&scene);
    }
}

/* The force turns right round there, however soft the spring. */
TEST(a_spring_that_passes_its_anchor_keeps_the_energy)
{
    static const char *const SCENES[] = {
        "world gravity=0\nball x=10.4 y=4.5\nspring x=8 y=4.5 stiffness=100 length=1",
        "world gravity=0\nball x=10.4 y=4.6 vy=1\nspring x=8 y=4.5 stiffness=100 length=1",
        "ball x=8.3 y=5.4\nspring x=8 y=3 stiffness=1000 length=1",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        World world = run_within_bounds(SCENES[i], 60);
        assert_near(world_energy(&world).drift / world.ledger.initial, 0, 0.01);
        world_free(&world);
    }
}

/* What the solver leaves undone, easing lifts back, and that could go on for ever. */
TEST(a_loaded_net_has_no_steady_source_of_energy)
{
    World world = run_within_bounds(
        "world bounce=0.2\ncloth x=5 y=3 width=6 height=3 columns=10 rows=3 pin=corners\n"
        "ball x=7.9 y=8.2 mass=10",
        60);
    assert_near(world_energy(&world).drift / world.ledger.initial, 0, 0.005);
    world_free(&world);
}

/* The gap closes on it, so an ideal drive would bring it to any speed. */
TEST(a_slide_stalls_on_an_elastic_ball)
{
    World world =
        run_within_bounds("world bounce=1 friction=0 rolling=0 width=6\n"
                          "plank x=3 y=0 length=9 angle=90 slide=0 amplitude=2.5 frequency=0.5\n"
                          "balls count=1 radius=0.3 width=2.8 height=2.8",
                          1.5);
    assert_near(world_fixture(&world, 0).origin.x, 0.6, 0.03);
    world_free(&world);
}

/* It is one island, with a contact for every ball and a matrix as full as can be. */
TEST(loose_balls_on_a_moving_plank_become_a_pile)
{
    World world = run_within_bounds("balls count=30 y=3\n"
                                    "plank x=0 y=1.2 length=16 slide=90 amplitude=1 frequency=0.3",
                                    5);
    assert_true(world.planks[0].state.was_piled);
    world_free(&world);
}

TEST(a_wheel_that_hooks_a_chain_or_a_rope_keeps_the_bounds)
{
    static const char *const SCENES[] = {
        "world bounce=0\nplank x=6 y=3.3 length=6 pivot=0 spin=-5\n"
        "chain x=8.6 y=7.8 x2=11.8 y2=8 count=5",
        "world drag=0.5\nplank x=7 y=0 length=5 angle=90 slide=0 amplitude=6 frequency=0.3\n"
        "chain x=3 y=5.5 x2=13 y2=5.5 count=20 pin=both length=10.2",
        "world bounce=0\nplank x=6.1 y=2.3 length=3.8 pivot=0.5 spin=6\nball x=5 y=7\n"
        "ball x=6.5 y=7.5\nrope x=7 y=6 length=4 bounce=0.5\nrope ball=1 ball2=2",
        "world width=8 friction=1\nplank x=2 y=2 length=4 pivot=0.5 spin=2\n"
        "chain count=20 x=1 y=7 x2=7 y2=7 pin=none",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        World world = run_within_bounds(SCENES[i], 6);
        assert_true(world.ledger.added > 100);
        world_free(&world);
    }
}

/* The wheel jams its chain time and again. Each jam uses up a slice of a step, and it would take 45
 * to come to MOST_CHATTER by their contacts alone. */
TEST(a_chain_that_keeps_jamming_does_not_hold_up_a_step)
{
    World world =
        world_from("world width=8 friction=1\nplank x=2.5 y=2.5 length=3 pivot=0.5 spin=2\n"
                   "chain count=20 x=1.27 y=7.98 x2=7 y2=7 pin=none");
    while (world_time(&world) < 8) {
        int slices = 1;
        while (!world_work(&world))
            slices++;
        assert_in_range(slices, 1, 20);
    }
    assert_true(world.ledger.added > 100);
    world_free(&world);
}

/* A light cable of weight W and span L sags by W L / (8 T), and its links give way at T = 30 W. */
TEST(a_straight_chain_of_any_count_sags_as_its_strength_allows)
{
    static const int COUNTS[] = {5, 19, 49, 51, 101};
    for (int i = 0; i < COUNT_OF(COUNTS); i++) {
        World world = run_within_bounds(
            formatted("chain count=%d x=3 y=4 x2=13 y2=4 pin=both", COUNTS[i]), 1);
        assert_near(4 - position_of(&world, COUNTS[i] / 2).y, 10 / (8.0 * 30), 0.01);
        world_free(&world);
    }
}

/* A blow overloads it too, but only for a moment, and it must not give way to that. In the last
 * scene it is exactly straight, and has to. */
TEST(a_straight_chain_that_is_struck_keeps_the_bounds)
{
    static const char *const SCENES[] = {
        "chain count=3 x=3 y=2 x2=13 y2=2 pin=both\nball x=8 y=8",
        "chain count=2 x=3 y=4 x2=13 y2=5 pin=both\nball x=6.2 y=8 radius=0.6 mass=20",
        "world gravity=0\nchain count=3 x=5 y=4.5 x2=11 y2=4.5 pin=both\nball x=8.1 y=6 vy=-1",
        "world gravity=0 bounce=1 friction=0 rolling=0\n"
        "chain count=2 x=5 y=4.5 x2=11 y2=4.5 pin=both\n"
        "balls count=10 x=4 y=1 width=8 height=7 radius=0.25 speed=5\n"
        "ball x=2 y=4.4 vx=5 radius=0.5 mass=1000",
    };
    for (int i = 0; i < COUNT_OF(SCENES); i++) {
        World world = run_within_bounds(SCENES[i], 4);
        assert_true(world.ledger.impacts > 0);
        world_free(&world);
    }
}

/* It gives way in its first step, and then swings for ever at the length that it has come to. */
TEST(a_tightrope_does_not_lift_its_load)
{
    World world =
        run_within_bounds("ball x=3.167 y=3\nball x=4.833 y=3 mass=500\nrope ball=1 ball2=2\n"
                          "rope ball=1 x=1.5 y=3\nrope ball=2 x=6.5 y=3",
                          30);
    assert_near(world_energy(&world).drift / world.ledger.initial, 0, 5e-4);
    world_free(&world);
}

/* The 100 balls fall 2.4 m, and the rods must take none of that. */
TEST(the_rods_of_a_loaded_bridge_do_no_work)
{
    World world = run_within_bounds(
        "world width=10 height=12 bounce=0.3\nballs count=100 radius=0.2 y=6.3 height=4\n"
        "chain x=0 y=6 x2=10 y2=6 count=39 length=10.6 pin=both radius=0.106",
        3);
    assert_near(world_energy(&world).drift / world.ledger.lost, 0, 0.003);
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ordinary_scenes_keep_the_bounds),
        cmocka_unit_test(far_balls_change_nothing),
        cmocka_unit_test(a_spring_that_passes_its_anchor_keeps_the_energy),
        cmocka_unit_test(a_loaded_net_has_no_steady_source_of_energy),
        cmocka_unit_test(a_slide_stalls_on_an_elastic_ball),
        cmocka_unit_test(loose_balls_on_a_moving_plank_become_a_pile),
        cmocka_unit_test(a_chain_that_keeps_jamming_does_not_hold_up_a_step),
        cmocka_unit_test(a_straight_chain_of_any_count_sags_as_its_strength_allows),
        cmocka_unit_test(a_straight_chain_that_is_struck_keeps_the_bounds),
        cmocka_unit_test(a_tightrope_does_not_lift_its_load),
        cmocka_unit_test(the_rods_of_a_loaded_bridge_do_no_work),
        cmocka_unit_test(a_wheel_that_hooks_a_chain_or_a_rope_keeps_the_bounds),
        cmocka_unit_test(working_memory_changes_no_result),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
