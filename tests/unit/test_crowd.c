/* Many balls: exact impacts, gases and piles. */
#include <malloc.h>

#include "support/measures.h"

#define ELASTIC "world bounce=1 friction=0 "

TEST(two_balls_exchange_the_textbook_impulse)
{
    /* The normal is (0.8, 0.6), and the reduced mass 3/4. The smaller restitution counts. */
    const Ending end = ending_of("world gravity=0 walls=no friction=0\nball x=0 y=0 vx=1e4 "
                                 "bounce=0.5\nball x=5 y=0.3 mass=3 bounce=0.9",
                                 INTEGRATOR_VERLET, 0.1);
    const double impulse = 1.5 * 0.75 * 8000;
    assert_near(end.velocity[0].x, 1e4 - impulse * 0.8, 1e-6);
    assert_near(end.velocity[1].y, impulse * 0.6 / 3, 1e-6);
    assert_near(end.ledger.lost, 0.75 * square(8000) * (1 - 0.25) / 2, 1e-2);
}

TEST(a_cradle_passes_on_one_ball_or_two)
{
    for (int moving = 1; moving <= 2; moving++) {
        Text scene = {0};
        text_add(&scene, ELASTIC "width=30\n");
        for (int i = 0; i < 6; i++)
            text_add(&scene, formatted("ball x=%g y=0.25 vx=%d\n", (i < moving ? 5 : 7) + i * 0.5,
                                       i < moving ? 2 : 0));
        const Ending end = ending_of(text_string(&scene), INTEGRATOR_VERLET, 2);
        for (int i = 0; i < 6; i++)
            assert_near(end.velocity[i].x, i >= 6 - moving ? 2 : 0, 1e-10);
        text_free(&scene);
    }
}

/* G. Galperin, "Playing pool with pi", 2003. */
TEST(galperins_balls_count_pi_in_space_and_on_a_floor)
{
    assert_int_equal(ending_of("pi", INTEGRATOR_VERLET, 30).ledger.impacts, 3141);
    for (int gravity = 0; gravity <= 10; gravity += 10) {
        const char *scene = formatted(
            ELASTIC "width=999 gravity=%d\nball x=2 y=0.25\nball x=4 y=0.25 vx=-1 mass=1e8",
            gravity);
        assert_int_equal(ending_of(scene, INTEGRATOR_VERLET, 20).ledger.impacts, 31415);
    }
}

TEST(momentum_is_conserved_with_friction_and_spin)
{
    World world = world_from("world gravity=0 walls=no bounce=0.8 friction=0.5 rolling=0.1\n"
                             "balls count=40 width=6 height=6 radius=0.2 speed=5 spin=9\n"
                             "balls count=6 width=6 height=6 radius=0.5 speed=2 mass=7");
    const Vec2 before = momentum_of(&world);
    const double angular = angular_momentum_of(&world);
    run_for(&world, 3);
    assert_true(world.ledger.impacts > 30);
    assert_near(vec_distance(momentum_of(&world), before), 0, 1e-10);
    assert_near(angular_momentum_of(&world), angular, 1e-8);
    world_free(&world);
}

TEST(a_light_ball_that_is_squeezed_in_free_space_keeps_the_momentum)
{
    World world = world_from("world gravity=0 walls=no friction=0 rolling=0\n"
                             "ball x=0 y=0 radius=0.5 mass=0.01\n"
                             "ball x=1.22 y=0.17 radius=0.1 vx=-19.8 vy=-2.8\n"
                             "ball x=0.77 y=1.01 radius=0.1 vx=-12.1 vy=-15.9\n"
                             "ball x=-0.05 y=1.23 radius=0.1 vx=0.7 vy=-20\n"
                             "ball x=-0.71 y=0.84 radius=0.1 vx=12.9 vy=-15.2\n"
                             "ball x=-1.3 y=-0.07 radius=0.1 vx=20 vy=1.1\n"
                             "ball x=-0.75 y=-0.74 radius=0.1 vx=14.3 vy=14\n"
                             "ball x=0.07 y=-1.24 radius=0.1 vx=-1.1 vy=20\n"
                             "ball x=1 y=-0.79 radius=0.1 vx=-15.7 vy=12.4");
    const Vec2 before = momentum_of(&world);
    run_for(&world, 1);
    assert_near(vec_distance(momentum_of(&world), before), 0, 1e-9);
    world_free(&world);
}

TEST(a_clump_of_stars_keeps_spinning)
{
    World world = world_from("world seed=76 gravity=0 bounce=0.2 walls=no attraction=1\n"
                             "balls count=100 radius=0.3 speed=1");
    run_for(&world, 10);
    const double clumped = angular_momentum_of(&world);
    run_for(&world, 10);
    assert_near(angular_momentum_of(&world), clumped, 0.01);
    world_free(&world);
}

/* In two dimensions Maxwell's speeds have a mean of sqrt(pi) / 2 times their root mean square. */
TEST(a_gas_keeps_its_energy_and_becomes_maxwellian)
{
    World world = world_from(ELASTIC "gravity=0\nballs count=1000 radius=0.1 speed=3");
    run_for(&world, 3);
    double sum = 0;
    for (int i = 0; i < 1000; i++)
        sum += vec_length(world.balls[i].centre.velocity);
    assert_near(sum / 3000, sqrt(PI) / 2, 0.02);
    assert_near(world_energy(&world).total, 4500, 4500 * 1e-12);
    assert_near(worst_overlap(&world), 0, 1e-6);
    world_free(&world);
}

TEST(a_gas_at_ten_kilometres_a_second_stays_apart)
{
    World world = world_from(ELASTIC "gravity=0\nballs count=150 radius=0.15 speed=1e4");
    for (int step = 0; step < 3; step++) {
        world_step(&world);
        assert_near(worst_overlap(&world), 0, 1e-6);
    }
    /* Enskog: each of 150 balls meets n 4r v_rel g others a second, and two share each impact. Each
     * metre of wall takes n Z v / pi, where Z = 1.17 at this density and v is the mean speed. */
    const double n = 150 / (15.7 * 8.7);
    const double pairs = 150 * (n * 0.6 * 1e4 * sqrt(PI / 2) * 1.13) / 2;
    const double walls = 2 * (15.7 + 8.7) * n * 1.17 * (1e4 * sqrt(PI) / 2) / PI;
    assert_near((double)world.ledger.impacts / ((pairs + walls) * 3 * H), 1, 0.06);
    assert_near(world_energy(&world).total / 75e8, 1, 1e-12);
    world_free(&world);
}

TEST(a_pile_comes_to_true_rest)
{
    World world = world_from("world height=10 bounce=0.3\nballs count=1000 radius=0.15");
    run_for(&world, 20);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_near(worst_overlap(&world), 0, 0.02);
    assert_near(world_energy(&world).drift / world.ledger.initial, 0, 0.01);
    world_free(&world);
}

TEST(a_ball_rests_on_one_a_thousand_times_lighter)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending end = ending_of("ball x=8 y=0.25\nball x=8 y=0.75 mass=1000", id, 5);
        assert_int_equal(end.status, WORLD_RESTING);
        assert_near(end.position[1].y, 0.75, 1e-6);
    }
}

TEST(a_boulder_dropped_on_a_grain_rests_on_it)
{
    const Ending end = ending_of("ball x=8 y=0.02 radius=0.02\nball x=8 y=2 radius=1 mass=1000",
                                 INTEGRATOR_VERLET, 5);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[1].y, 1.04, 1e-6);
}

TEST(sizes_of_fifty_to_one_mix)
{
    World world = world_from("world width=3 height=4 bounce=0.3\nball x=1.5 y=2.9 radius=1 "
                             "mass=100\nballs count=300 height=1 radius=0.02");
    run_for(&world, 5);
    assert_near(worst_overlap(&world), 0, 0.02);
    assert_near(world.balls[0].centre.position.y, 1.08, 0.085);
    world_free(&world);
}

TEST(nothing_is_squeezed_through_a_plank)
{
    World world = world_from("world width=4\nplank x=0 y=1.5 x2=4 y2=1\nball x=2 y=8 radius=0.8 "
                             "mass=500 vy=-40\nballs count=150 y=1.6 height=3 radius=0.12");
    for (int step = 0; step < 360; step++) {
        world_step(&world);
        for (const Ball *ball = world.balls; ball < world.balls + world.ball_count; ball++)
            assert_true(ball->centre.position.y - (1.5 - ball->centre.position.x / 8) >
                        0.9 * ball->radius);
    }
    world_free(&world);
}

TEST(resting_balls_wake_when_hit_or_when_their_support_goes)
{
    World world = world_from(
        "world friction=0\nball x=8 y=0.25\nball x=8 y=0.75\nball x=2 y=0.25\nball x=4 y=0.25");
    run_for(&world, 2);
    assert_int_equal(world.status, WORLD_RESTING);
    assert_true(world_change(&world, &(WorldChange){.stage = world.stage, .removed = 1}));
    world_launch(&world, 1, (Vec2){2, 0});
    run_for(&world, 2);
    assert_near(world.balls[0].centre.position.y, 0.25, 1e-6);
    assert_near(world.balls[2].centre.velocity.x, 2 * 1.6 / 2, 1e-9);
    world_free(&world);
}

TEST(a_fast_ball_bounces_off_a_pile)
{
    const Ending end =
        ending_of("ball x=8 y=0.25 mass=1e3\nball x=8 y=0.75 mass=1e3\nball x=8 y=6.25",
                  INTEGRATOR_VERLET, 1.2);
    const double fall = sqrt(2 * 5 / G);
    assert_near(end.velocity[2].y, 0.6 * G * fall - G * (1.2 - fall), 0.05);
}

TEST(a_warm_step_allocates_nothing)
{
    World world = world_from("world width=4\nballs count=200 radius=0.15 speed=2");
    run_for(&world, 3);
    const size_t warm = mallinfo2().uordblks;
    run_for(&world, 3);
    assert_int_equal(mallinfo2().uordblks, warm);
    world_free(&world);
}

TEST(a_step_may_be_abandoned_halfway)
{
    World world = world_from(ELASTIC "\nballs count=200 radius=0.2 speed=30000");
    World untouched = {0};
    assert_true(world_copy(&untouched, &world));
    assert_false(world_work(&world));
    assert_true(same_state(&world, &untouched));
    world_set_rate(&world, world.rate);
    world_step(&world);
    world_step(&untouched);
    assert_true(same_state(&world, &untouched));
    world_free(&world);
    world_free(&untouched);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_balls_exchange_the_textbook_impulse),
        cmocka_unit_test(a_cradle_passes_on_one_ball_or_two),
        cmocka_unit_test(galperins_balls_count_pi_in_space_and_on_a_floor),
        cmocka_unit_test(momentum_is_conserved_with_friction_and_spin),
        cmocka_unit_test(a_light_ball_that_is_squeezed_in_free_space_keeps_the_momentum),
        cmocka_unit_test(a_clump_of_stars_keeps_spinning),
        cmocka_unit_test(a_gas_keeps_its_energy_and_becomes_maxwellian),
        cmocka_unit_test(a_gas_at_ten_kilometres_a_second_stays_apart),
        cmocka_unit_test(a_pile_comes_to_true_rest),
        cmocka_unit_test(a_ball_rests_on_one_a_thousand_times_lighter),
        cmocka_unit_test(a_boulder_dropped_on_a_grain_rests_on_it),
        cmocka_unit_test(sizes_of_fifty_to_one_mix),
        cmocka_unit_test(nothing_is_squeezed_through_a_plank),
        cmocka_unit_test(resting_balls_wake_when_hit_or_when_their_support_goes),
        cmocka_unit_test(a_fast_ball_bounces_off_a_pile),
        cmocka_unit_test(a_warm_step_allocates_nothing),
        cmocka_unit_test(a_step_may_be_abandoned_halfway),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
