/* The short ways for balls that feel gravity alone: against closed forms, against the integrators'
 * own steps, and against a copy that remembers nothing of the last step. */
#include "support/chance.h"
#include "support/worlds.h"

#define SMOOTH "world walls=no friction=0 rolling=0 "

static void assert_vec_near(Vec2 got, Vec2 want, double tolerance)
{
    assert_near(got.x, want.x, tolerance);
    assert_near(got.y, want.y, tolerance);
}

TEST(a_throw_costs_one_evaluation_a_step_and_keeps_turning)
{
    World world = world_from(SMOOTH "gravity-x=2\nball x=0 y=0 vx=3 vy=4 spin=5 gravity-scale=3");
    run_for(&world, 1);
    assert_vec_near(world.balls[0].centre.position, (Vec2){3 + 3, 4 - 1.5 * G}, 1e-12);
    assert_near(world.balls[0].angle, 5, 1e-12);
    assert_int_equal(world.ledger.evaluations, 1 + 120);
    world_free(&world);
}

/* Each second of `euler` leaves a falling ball g h / 2 too high. */
TEST(a_throw_follows_a_change_of_rate_or_integrator)
{
    World world = world_from(SMOOTH "\nball x=0 y=0 vx=1");
    run_for(&world, 0.5);
    world_set_rate(&world, 10);
    run_for(&world, 0.5);
    world_set_integrator(&world, INTEGRATOR_EULER);
    run_for(&world, 0.5);
    assert_near(world.balls[0].centre.position.y, -G * square(1.5) / 2 + G * 0.1 / 4, 1e-12);
    world_free(&world);
}

TEST(a_ball_that_takes_the_place_of_another_falls_as_itself)
{
    World world = world_from(SMOOTH "\nball x=0 y=0 vx=1\nball x=9 y=0 vx=1 gravity-scale=-2");
    run_for(&world, 0.5);
    world_remove_ball(&world, 0);
    run_for(&world, 0.5);
    assert_near(world.balls[0].centre.position.y, G, 1e-12);
    world_free(&world);
}

/* They meet 0.305 s in, along the normal (0.8, 0.6), at 1.6 m/s. The reduced mass is 3/4. */
TEST(a_smooth_impact_gives_and_logs_the_textbook_impulse)
{
    static const char *const BALLS[] = {"ball x=0 y=0 vx=2 spin=7 radius=0.3 bounce=0.5\n",
                                        "ball x=1.01 y=0.3 mass=3 radius=0.2 bounce=0.9\n"};
    const double impulse = 1.5 * 0.75 * 1.6;
    for (int first = 0; first < 2; first++) {
        World world = world_from(formatted(SMOOTH "rate=2\n%s%s", BALLS[first], BALLS[1 - first]));
        world.logs_impacts = true;
        world_step(&world);
        assert_vec_near(world.balls[first].centre.velocity,
                        (Vec2){2 - 0.8 * impulse, -0.6 * impulse - G / 2}, 1e-8);
        assert_vec_near(world.balls[1 - first].centre.velocity,
                        (Vec2){0.8 * impulse / 3, 0.6 * impulse / 3 - G / 2}, 1e-8);
        assert_near(world.balls[first].angle, 3.5, 1e-12);
        assert_near(world.ledger.lost, (1 - 0.25) * 0.75 * square(1.6) / 2, 1e-8);
        assert_int_equal(world.impacts.count, 1);
        const ImpactRecord *impact = &world.impacts.items[0];
        assert_near(impact->time, 0.305, 1e-8);
        assert_near(impact->impulse, impulse, 1e-8);
        assert_vec_near(impact->point, (Vec2){0.85, 0.18 - G * square(0.305) / 2}, 1e-8);
        world_free(&world);
    }
}

/* The two that are hit together go off at 30 degrees, and the first comes back at a fifth of its
 * speed. Taken one after the other, the impacts would be lopsided. */
TEST(a_smooth_impact_gives_way_when_a_third_ball_touches)
{
    const Ending end = ending_of(SMOOTH "bounce=1 gravity=0\nball x=0 y=0 vx=5 radius=0.35\n"
                                        "ball x=2 y=0.3\nball x=2 y=-0.3",
                                 INTEGRATOR_VERLET, 1);
    assert_vec_near(end.velocity[0], (Vec2){-1, 0}, 1e-7);
    assert_vec_near(end.velocity[1], (Vec2){3, sqrt(3)}, 1e-7);
}

/* The light ball takes 0.25 s to fall on the other, so it bounces at 0.25 and 0.75 s. */
TEST(balls_that_fall_differently_meet_again_within_a_step)
{
    const Ending end = ending_of(SMOOTH "bounce=1 gravity=1 rate=1\n"
                                        "ball x=0 y=0 mass=1e12 gravity-scale=0\n"
                                        "ball x=0 y=1 gravity-scale=16",
                                 INTEGRATOR_VERLET, 1);
    assert_int_equal(end.ledger.impacts, 2);
    assert_near(end.position[1].y, 1, 1e-7);
}

static const char *random_gas(char *buffer, Random *random, double friction)
{
    const double far = PICK(random, 0, 0, 999000);
    const double gravity = PICK(random, 0, 9.81);
    const double bounce = PICK(random, 1, 1, 0.8);
    const double scale = PICK(random, 1, 1, -1);
    return formatted_in(buffer,
                        "world walls=no rolling=0 gravity=%g bounce=%g friction=%g seed=%d\n"
                        "peg x=%.1f y=-1 radius=0.9\n"
                        "balls count=30 x=%.1f y=0 width=3 height=3 radius=0.1 speed=3\n"
                        "balls count=8 x=%.1f y=0 width=3 height=3 radius=0.2 speed=1 mass=5 "
                        "gravity-scale=%g\n",
                        gravity, bounce, friction, (int)(random_bits(random) % 1000), far + 1.5,
                        far, far, scale);
}

/* Any drag at all takes the integrator. The runs are short, since each impact magnifies the
 * difference in rounding. */
TEST(a_gas_takes_the_same_course_the_long_way)
{
    for (long seed = 0; seed < scene_count(40); seed++) {
        Random random = {(uint64_t)seed};
        const char *scene = random_gas((char[FORMATTED_SIZE]){0}, &random, seed % 4 ? 0 : 0.3);
        const Ending quick = ending_of(scene, INTEGRATOR_VERLET, 0.2);
        const Ending slow = ending_of(formatted("world drag=1e-300%s", scene + strlen("world")),
                                      INTEGRATOR_VERLET, 0.2);
        require(quick.ledger.impacts == slow.ledger.impacts, "impacts differ:\n%s", scene);
        assert_near(quick.ledger.lost, slow.ledger.lost, 1e-3);
        for (int i = 0; i < KEPT_BALLS; i++)
            assert_vec_near(quick.position[i], slow.position[i], 1e-4);
    }
}

static void meddle(World *world, Random random)
{
    const int ball = (int)(random_bits(&random) % (uint64_t)world->ball_count);
    switch (random_bits(&random) % 200) {
    case 0:
        world_set_integrator(world, (IntegratorId)(random_bits(&random) % INTEGRATOR_COUNT));
        break;
    case 1:
    case 2:
        world_set_integrator(world, INTEGRATOR_VERLET);
        break;
    case 3:
        world_set_rate(world, PICK(&random, 30, 120));
        break;
    case 4:
        world_reverse(world);
        break;
    case 5:
        if (world->ball_count > 1)
            world_remove_ball(world, ball);
        break;
    default:
        break;
    }
}

static bool same_books(const Ledger *a, const Ledger *b)
{
    return a->lost == b->lost && a->added == b->added && a->impacts == b->impacts &&
           a->evaluations == b->evaluations;
}

/* The fresh copy has no working memory at all. The rewound one has that of a later step. */
static void check_copies(const char *scene, Random *random)
{
    World world = world_from(scene);
    World rewound = {0};
    for (int step = 0; step < 240; step++) {
        World fresh = {0};
        meddle(&world, (Random){random_bits(random)});
        assert_true(world_copy(&fresh, &world) && world_copy(&rewound, &world));
        world_step(&world);
        world_step(&fresh);
        world_step(&rewound);
        require(same_state(&world, &fresh) && same_books(&world.ledger, &fresh.ledger) &&
                    same_state(&world, &rewound) && same_books(&world.ledger, &rewound.ledger),
                "step %d of:\n%s", step, scene);
        world_step(&rewound);
        world_free(&fresh);
    }
    world_free(&rewound);
    world_free(&world);
}

/* These balls land, sleep, wake, form piles, come and go, and meet others that are not ballistic.
 */
TEST(working_memory_never_changes_a_run)
{
    static const char *const OTHERS[] = {
        "",
        "balls count=6 radius=0.1 speed=2 drag=1",
        "source x=2 y=3.8 radius=0.1 vx=1 every=0.2\ndrain x=0 y=0 width=1 height=1",
        "ball x=2 y=3.5\nrod x=1 y=3.5",
        "plank x=1 y=2 length=2 pivot=0.5 spin=2\nattractor x=3.5 y=3.5 radius=0.1 strength=1",
    };
    for (long seed = 0; seed < scene_count(10); seed++) {
        Random random = {(uint64_t)seed};
        const double gravity = PICK(&random, 0, 9.81, 9.81);
        const double bounce = PICK(&random, 0, 0.5, 1, 1);
        const double friction = PICK(&random, 0, 0, 0.3);
        check_copies(formatted("world width=4 height=4 gravity=%g bounce=%g friction=%g\n%s\n"
                               "balls count=20 radius=0.15 speed=3\nballs count=5 radius=0.1",
                               gravity, bounce, friction, OTHERS[seed % COUNT_OF(OTHERS)]),
                     &random);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_throw_costs_one_evaluation_a_step_and_keeps_turning),
        cmocka_unit_test(a_throw_follows_a_change_of_rate_or_integrator),
        cmocka_unit_test(a_ball_that_takes_the_place_of_another_falls_as_itself),
        cmocka_unit_test(a_smooth_impact_gives_and_logs_the_textbook_impulse),
        cmocka_unit_test(a_smooth_impact_gives_way_when_a_third_ball_touches),
        cmocka_unit_test(balls_that_fall_differently_meet_again_within_a_step),
        cmocka_unit_test(a_gas_takes_the_same_course_the_long_way),
        cmocka_unit_test(working_memory_never_changes_a_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
