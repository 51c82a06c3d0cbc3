/* Attraction between balls, air and ghosts, against closed forms and published orbits. */
#include "support/measures.h"

/* Chenciner and Montgomery, "A remarkable periodic solution of the three-body problem in the case
 * of equal masses", 2000, with Simó's values. */
TEST(the_figure_of_eight_closes)
{
    const double period = 6.32591398;
    const Ending end = ending_of(
        formatted("world gravity=0 walls=no attraction=1 rate=%.17g\n"
                  "ball x=0.97000436 y=-0.24308753 vx=0.466203685 vy=0.43236573 radius=0.05\n"
                  "ball x=-0.97000436 y=0.24308753 vx=0.466203685 vy=0.43236573 radius=0.05\n"
                  "ball x=0 y=0 vx=-0.93240737 vy=-0.86473146 radius=0.05",
                  1000 / period),
        INTEGRATOR_RK4, period);
    assert_near(vec_distance(end.position[0], (Vec2){0.97000436, -0.24308753}), 0, 1e-6);
    assert_near(vec_length(end.position[2]), 0, 1e-6);
    assert_near(end.energy.total, -1.28714199, 1e-7);
}

/* 4 m apart at 1 m/s, with a total pull of 8 m³/s², so 1 / a = 2 / 4 - 1 / 8. */
static const char BINARY[] = "ball x=3 y=0 vy=0.75 radius=0.05\n"
                             "ball x=-1 y=0 vy=-0.25 mass=3 radius=0.05";

TEST(a_binary_obeys_keplers_third_law)
{
    const double axis = 1 / (2.0 / 4 - 1.0 / 8);
    const double half_period = PI * sqrt(axis * axis * axis / 8);
    const Ending end = ending_of(formatted("world gravity=0 walls=no attraction=2 rate=%.17g\n%s",
                                           500 / half_period, BINARY),
                                 INTEGRATOR_RK4, half_period);
    assert_near(end.position[0].x, -0.75 * (2 * axis - 4), 1e-6);
    assert_near(end.position[0].y, 0, 1e-6);
}

TEST(verlet_keeps_a_binarys_angular_momentum_and_euler_unbinds_it)
{
    const char *scene = formatted("world gravity=0 walls=no attraction=2\n%s", BINARY);
    World world = world_from(scene);
    const double early = run_watching(&world, 10).drift;
    assert_true(run_watching(&world, 100).drift < 1.01 * early);
    assert_near(angular_momentum_of(&world), 3, 1e-9);
    assert_near(vec_length(momentum_of(&world)), 0, 1e-9);
    assert_true(ending_of(scene, INTEGRATOR_EULER, 110).energy.drift > 1000 * early);
    world_free(&world);
}

TEST(two_stars_that_fall_together_lose_the_depth_of_the_well)
{
    const Ending end = ending_of("world gravity=0 walls=no attraction=2 bounce=0 rate=1000\n"
                                 "ball x=0 y=0\nball x=2 y=0 mass=3",
                                 INTEGRATOR_VERLET, 3);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.position[0].x, 1.5 - 0.75 * 0.5, 1e-7);
    assert_near(end.ledger.lost, 2 * 3 * (1 / 0.5 - 1 / 2.0), 1e-3);
}

TEST(air_gives_every_integrator_the_terminal_speed_whatever_the_mass)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending end = ending_of("world walls=no\nball x=0 y=0 vx=5 mass=7 air=0.5", id, 10);
        assert_near(end.velocity[0].y, -sqrt(G / 0.5), 1e-7);
        assert_near(end.velocity[0].x, 0, 1e-7);
    }
}

/* v = v0 / (1 + k v0 t), along the line of flight and not axis by axis. */
TEST(what_air_takes_is_lost)
{
    const Ending end = ending_of("world walls=no gravity=0\nball x=0 y=0 vx=3 vy=4 mass=2 air=0.4",
                                 INTEGRATOR_VERLET, 2);
    assert_near(end.velocity[0].x, 0.6, 1e-3);
    assert_near(end.velocity[0].y, 0.8, 1e-3);
    assert_near(end.ledger.lost, 25 - 1, 1e-2);
}

TEST(a_ghost_passes_through_a_ball_but_not_a_wall_or_a_hinged_plank)
{
    static const char *const BEYOND[] = {"", "plank x=10 y=1 x2=10 y2=7 pivot=0.5"};
    for (int i = 0; i < COUNT_OF(BEYOND); i++) {
        const Ending end = ending_of(
            formatted("world gravity=0 bounce=1\nball x=6 y=4.5 vx=5 ghost=yes\nball x=8 y=4.5\n%s",
                      BEYOND[i]),
            INTEGRATOR_VERLET, 2);
        assert_near(end.position[0].x, 2 * (i == 0 ? 15.75 : 9.75) - 16, 1e-7);
        assert_near(end.position[1].x, 8, 0);
    }
}

TEST(ghosts_that_attract_swing_through_each_other)
{
    const Worst worst =
        worst_of("world gravity=0 walls=no attraction=5 ghost=yes\nball x=0 y=0\nball x=2 y=0", 5);
    assert_near(worst.speed, sqrt(5 * (1.5 / 0.5 - 1 / 2.0)), 0.05);
    assert_near(worst.drift, 0, 0.05);
}

/* J, for balls of 1 kg and no gravity. */
static double potential_by_hand(const World *world)
{
    double energy = 0;
    for (int i = 0; i < world->ball_count; i++) {
        for (int k = 0; k < world->stage->attractor_count; k++)
            energy -=
                world->stage->attractors[k].strength /
                vec_distance(world->stage->attractors[k].centre, world->balls[i].centre.position);
    }
    return energy;
}

TEST(the_energy_of_attractors_follows_steps_drops_and_edits)
{
    World world =
        world_from("world gravity=0\nattractor x=8 y=4 strength=30\nballs count=80 radius=0.15");
    World edited = world_from("world gravity=0\nattractor x=80 y=4 strength=9\nball x=1 y=1");
    assert_near(world_energy(&world).potential, potential_by_hand(&world), 1e-9);
    run_for(&world, 5);
    assert_near(world_energy(&world).potential, potential_by_hand(&world), 1e-9);
    assert_true(world_add_ball(&world, &edited.balls[0]));
    assert_near(world_energy(&world).potential, potential_by_hand(&world), 1e-9);
    assert_true(world_change(&world, &(WorldChange){.stage = edited.stage}));
    assert_near(world_energy(&world).potential, potential_by_hand(&world), 1e-9);
    world_free(&edited);
    world_free(&world);
}

/* They fill two tiles and an odd part of a third, and the ghosts overlap the rest. */
TEST(a_crowd_of_stars_pulls_as_its_pairs_do)
{
    World world =
        world_from("world gravity=0 walls=no attraction=0.001 rate=120\n"
                   "balls count=250 radius=0.1\nballs count=51 radius=0.5 mass=3 ghost=yes");
    world_step(&world);
    const Forces forces = world_forces(&world);
    for (int i = 0; i < world.ball_count; i++) {
        Vec2 sum = {0, 0};
        for (int other = 0; other < world.ball_count; other++)
            sum = vec_add(sum, forces_between(&forces, &world.balls[i], &world.balls[other]));
        assert_near(vec_distance(vec_scale(world.balls[i].centre.pull, world.balls[i].mass), sum),
                    0, 1e-14);
    }
    world_free(&world);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_energy_of_attractors_follows_steps_drops_and_edits),
        cmocka_unit_test(the_figure_of_eight_closes),
        cmocka_unit_test(a_crowd_of_stars_pulls_as_its_pairs_do),
        cmocka_unit_test(a_binary_obeys_keplers_third_law),
        cmocka_unit_test(verlet_keeps_a_binarys_angular_momentum_and_euler_unbinds_it),
        cmocka_unit_test(two_stars_that_fall_together_lose_the_depth_of_the_well),
        cmocka_unit_test(air_gives_every_integrator_the_terminal_speed_whatever_the_mass),
        cmocka_unit_test(what_air_takes_is_lost),
        cmocka_unit_test(a_ghost_passes_through_a_ball_but_not_a_wall_or_a_hinged_plank),
        cmocka_unit_test(ghosts_that_attract_swing_through_each_other),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
