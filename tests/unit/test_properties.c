/* What must hold in any scene at all, however extreme. test_everyday.c asks more of milder ones. */
#include "support/chance.h"
#include "support/worlds.h"

enum { USUAL_SCENES = 100, STEPS = 120 };

static void add_pair(Text *text, const char *key, double value)
{
    text_add(text, formatted(" %s=%.9g", key, value));
}

/* A room 16 by 9 units, with extremes mixed in. A plank from wall to wall divides it. */
static void add_room(Text *text, Random *random, double unit)
{
    text_add(text, "world");
    add_pair(text, "width", 16 * unit);
    add_pair(text, "height", 9 * unit);
    add_pair(text, "rate", PICK(random, 1, 10, 120, 120, 120, 120, 1e5));
    add_pair(text, "gravity", PICK(random, 0, 9.81, 9.81, 9.81, -3, 1e4));
    add_pair(text, "gravity-x", PICK(random, 0, 0, 2));
    add_pair(text, "bounce", PICK(random, 0, 0.3, 0.6, 0.95, 1));
    add_pair(text, "friction", PICK(random, 0, 0.3, 10));
    add_pair(text, "rolling", PICK(random, 0, 0.02, 1));
    add_pair(text, "drag", PICK(random, 0, 0, 0, 0.5));
    add_pair(text, "seed", (double)(random_bits(random) % 1000));
    text_add(text, "\nplank x=0");
    add_pair(text, "y", random_between(random, 2, 7) * unit);
    add_pair(text, "x2", 16 * unit);
    add_pair(text, "y2", random_between(random, 2, 7) * unit);
}

static void add_fixture(Text *text, Random *random, double unit)
{
    const bool peg = random_bits(random) % 2;
    text_add(text, peg ? "\npeg" : "\nplank");
    add_pair(text, "x", random_between(random, 0, 16) * unit);
    add_pair(text, "y", random_between(random, 0, 9) * unit);
    add_pair(text, peg ? "radius" : "length", random_between(random, 0.1, peg ? 0.5 : 6) * unit);
    if (!peg)
        add_pair(text, "angle", random_between(random, 0, 360));
}

static void add_balls(Text *text, Random *random, double unit)
{
    text_add(text, "\nballs");
    add_pair(text, "count", PICK(random, 1, 1, 3, 12));
    add_pair(text, "radius", PICK(random, 0.1, 0.25, 0.5) * unit);
    add_pair(text, "mass", PICK(random, 1, 1, 1, 30, 1e-6, 1e12));
    add_pair(text, "speed", PICK(random, 0, 3, 3, 40) * unit);
    add_pair(text, "spin", PICK(random, 0, 0, 50));
    add_pair(text, "inertia", PICK(random, 0.01, 0.4, 1));
}

static Text random_scene(Random *random)
{
    const double unit = PICK(random, 0.01, 1, 1, 1, 2000); /* for radii from 1e-3 to 1e3 */
    Text text = {0};
    add_room(&text, random, unit);
    for (int i = (int)PICK(random, 0, 2, 6); i > 0; i--)
        add_fixture(&text, random, unit);
    for (int i = (int)PICK(random, 0, 1, 1, 2, 3); i > 0; i--)
        add_balls(&text, random, unit);
    return text;
}

static bool is_above_divider(const World *world, int ball)
{
    const Fixture *divider = &world->stage->fixtures[0];
    return vec_cross(divider->axis, vec_sub(world->balls[ball].centre.position, divider->origin)) >
           0;
}

static void check_balls(const World *world, const World *start, const char *scene)
{
    const Stage *stage = world->stage;
    for (int i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        require(isfinite(ball_kinetic(ball, ball->centre.velocity, ball->spin)), "not finite:\n%s",
                scene);
        require(is_above_divider(world, i) == is_above_divider(start, i), "through a plank:\n%s",
                scene);
        for (int k = 0; k < stage->fixture_count + WALL_COUNT; k++) {
            const double gap =
                fixture_separation(&stage->fixtures[k], ball->centre.position, ball->radius).gap;
            require(gap > -0.1 * ball->radius, "%s, step %lld: %g radii into fixture %d:\n%s",
                    INTEGRATORS[world->integrator].name, world->steps, -gap / ball->radius, k,
                    scene);
        }
    }
}

/* m/s; the speed that the lightest ball would have with all the energy that there is. */
static double fastest_possible(const World *world)
{
    double lightest = INFINITY;
    double energy = world_energy(world).kinetic;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        lightest = lesser(lightest, ball->mass);
        energy += ball->mass * vec_length(world->stage->gravity) * vec_length(world->stage->size);
    }
    return sqrt(2 * energy / lightest);
}

/* A feather between two boulders may truly pass the limit of speed, and Euler may bring any ball
 * there. Nothing else may fail. */
static void check_scene(const char *scene, IntegratorId id)
{
    World start = world_from(scene);
    World world = {0};
    assert_true(world_copy(&world, &start));
    world_set_integrator(&world, id);
    /* At the lowest rates, a step holds as many impacts as a long run does. */
    for (int step = 0; step < lesser(STEPS, 3 * world.rate); step++) {
        const double lost = world.ledger.lost;
        world_step(&world);
        check_balls(&world, &start, scene);
        require(world.ledger.lost >= lost, "step %d: the losses fell:\n%s", step, scene);
    }
    require(!world_failed(&world) ||
                (world.status == WORLD_DIVERGED &&
                 fastest_possible(id == INTEGRATOR_EULER ? &world : &start) > DIVERGED_SPEED),
            "%s has failed:\n%s", INTEGRATORS[id].name, scene);
    world_free(&world);
    world_free(&start);
}

TEST(random_scenes_keep_every_promise)
{
    for (long seed = first_scene(); seed < scene_count(USUAL_SCENES); seed++) {
        Random random = {(uint64_t)seed};
        Text scene = random_scene(&random);
        check_scene(text_string(&scene), (IntegratorId)(seed % INTEGRATOR_COUNT));
        check_scene(text_string(&scene), INTEGRATOR_VERLET);
        text_free(&scene);
    }
}

TEST(a_jammed_row_ends_its_step)
{
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        const Ending end = ending_of(
            "world width=4 height=0.5 gravity=0 bounce=1 friction=0\nballs count=8 vx=3", id, 0.05);
        assert_near(end.energy.kinetic, 0, 1e-6);
        assert_near(end.ledger.lost, 8 * 9.0 / 2, 1e-6);
    }
}

TEST(the_stiffest_forces_end_in_a_verdict_and_never_in_nan)
{
    static const char *const FORCES[] = {
        "spring x=1 y=1 stiffness=1e9", "attractor x=8 y=2 radius=1e-3 strength=1e9",
        "attractor x=8 y=2 strength=-1e9", "ball x=2 y=2 vx=9 drag=1000"};
    for (int i = 0; i < COUNT_OF(FORCES) * INTEGRATOR_COUNT * 2; i++) {
        const char *scene = formatted("world rate=%d\nball x=8 y=4 mass=1e-6\n%s",
                                      i % 2 ? 1 : 100000, FORCES[i / 2 % COUNT_OF(FORCES)]);
        const Ending end =
            ending_of(scene, (IntegratorId)(i / 2 / COUNT_OF(FORCES)), i % 2 ? 3 : 1e-3);
        require(isfinite(end.energy.total + end.energy.drift), "not finite:\n%s", scene);
        require(end.position[0].x > 0 && end.position[0].x < 16 && end.position[0].y > 0 &&
                    end.position[0].y < 9,
                "outside:\n%s", scene);
    }
}

TEST(no_balls_at_all_is_a_world_at_rest)
{
    const Ending end = ending_of("plank x=1 y=1 length=2", INTEGRATOR_VERLET, 1);
    assert_int_equal(end.status, WORLD_RESTING);
    assert_near(end.energy.total, 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_scenes_keep_every_promise),
        cmocka_unit_test(a_jammed_row_ends_its_step),
        cmocka_unit_test(the_stiffest_forces_end_in_a_verdict_and_never_in_nan),
        cmocka_unit_test(no_balls_at_all_is_a_world_at_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
