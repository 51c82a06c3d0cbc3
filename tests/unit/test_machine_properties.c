/* What must hold in everyday scenes that have links and the parts of machines. */
#include "support/chance.h"
#include "support/measures.h"

enum { USUAL_SCENES = 36, STEPS = 720 };

static void add_choice(Text *text, const char *key, double value)
{
    text_add(text, formatted(" %s=%.9g", key, value));
}

/* Everything starts above y = 4.5, and to the left of x = 11. */
static void add_linkage(Text *text, Random *random)
{
    static const char *const LINKAGES[] = {
        "ball x=5 y=7\nball x=6.5 y=7.5 mass=3\nrod x=4 y=6\nrod ball=1 ball2=2",
        "ball x=5 y=7\nball x=6.5 y=7.5\nrope x=7 y=6 length=4 bounce=0.5\nrope ball=1 ball2=2",
        "chain x=5 y=7 x2=7 y2=7 count=3 length=3 pin=none\nrod ball=1 ball2=3",
        "ball x=5 y=7\nball x=7 y=6\nspring ball=1 ball2=2 stiffness=40",
        "chain x=5 y=5 x2=9 y2=6 count=7",
        "cloth x=5 y=5 width=3 height=2 columns=3 rows=2 pin=none",
    };
    text_add(text, LINKAGES[random_bits(random) % COUNT_OF(LINKAGES)]);
}

/* Each stays within 2 m of (x, 2.3), so a wheel just reaches the balls on the floor. */
static void add_part(Text *text, Random *random, double x)
{
    const int kind = (int)PICK(random, 0, 1, 2, 3);
    if (kind == 0) {
        text_add(text, formatted("\narc x=%g y=2.3", x));
        add_choice(text, "radius", PICK(random, 0.2, 1, 1.7));
        add_choice(text, "from", PICK(random, 0, 135, 180, 200));
        add_choice(text, "to", PICK(random, 300, 360));
        return;
    }
    text_add(text, formatted("\nplank x=%g y=2.3 length=3.8 pivot=0.5", x - 1.9));
    if (kind == 1)
        add_choice(text, "spin", PICK(random, -3, -1, 1.5, 6));
    else
        add_choice(text, "mass", PICK(random, 0.3, 2, 20));
    if (kind == 3)
        text_add(text, " min-angle=-25 max-angle=15");
}

static Text random_machine(long seed)
{
    Random random = {(uint64_t)seed};
    Text text = {0};
    text_add(&text, "world");
    add_choice(&text, "bounce", PICK(&random, 0, 0.3, 0.6, 0.9));
    add_choice(&text, "friction", PICK(&random, 0, 0.3, 0.6));
    add_choice(&text, "air", PICK(&random, 0, 0, 0.05));
    add_choice(&text, "seed", (double)seed);
    text_add(&text, "\n");
    add_linkage(&text, &random);
    for (int i = 0; i < 3; i++) {
        const double x = 3.5 + 4.5 * i + random_between(&random, -0.3, 0.3);
        add_part(&text, &random, x);
        text_add(&text, formatted("\nball x=%g y=0.25", x));
    }
    text_add(&text, "\nsource x=13 y=8 vx=-3 spread=40 every=0.6 count=6\ndrain y=0 width=2 "
                    "height=0.6");
    add_choice(&text, "x", random_between(&random, 0, 14));
    return text;
}

/* Which side of the fixture the point is on, or 0 if it is not near a face. */
static int side_of(const Fixture *fixture, Vec2 point)
{
    if (fixture_nearest_feature(fixture, point) != FEATURE_FACE ||
        fixture_separation(fixture, point, 1).gap > 0)
        return 0;
    if (fixture->kind == FIXTURE_ARC)
        return vec_distance(point, fixture->arc.centre) > fixture->arc.radius ? 1 : -1;
    return fixture_frame(fixture, vec_sub(point, fixture->origin)).y > 0 ? 1 : -1;
}

static bool has_tunnelled(const World *before, const World *after, int ball)
{
    const int was = world_find_ball(before, after->balls[ball].id);
    for (int k = 0; was != NO_BALL && k < after->stage->fixture_count; k++) {
        const Fixture then = world_fixture(before, k);
        const Fixture now = world_fixture(after, k);
        if (side_of(&then, position_of(before, was)) * side_of(&now, position_of(after, ball)) < 0)
            return true;
    }
    return false;
}

/* Whether it has a link, or something touches it below its centre. */
static bool is_tied_or_propped(const World *world, int index)
{
    const Ball *ball = &world->balls[index];
    const double reach = 1.1 * ball->radius;
    bool borne = ball->first_link != NO_LINK;
    for (int k = 0; k < world->stage->fixture_count + WALL_COUNT; k++) {
        const Fixture fixture = world_fixture(world, k);
        const Separation apart = fixture_separation(&fixture, ball->centre.position, reach);
        borne |= apart.gap < 0 && apart.normal.y > 0;
    }
    for (int i = 0; i < world->ball_count; i++) {
        const Vec2 offset = vec_sub(ball->centre.position, position_of(world, i));
        borne |= vec_length(offset) < reach + world->balls[i].radius && offset.y > 0;
    }
    return borne;
}

/* What is wrong with the step, or NULL. */
static const char *fault_in(const World *before, const World *after)
{
    for (int i = 0; i < after->ball_count; i++) {
        if (has_tunnelled(before, after, i))
            return "a ball has tunnelled";
        if (after->balls[i].state.asleep && !is_tied_or_propped(after, i))
            return "a ball hangs in the air";
    }
    return NULL;
}

TEST(nothing_tunnels_stretches_or_hangs_in_the_air)
{
    int woken = 0;
    for (long seed = first_scene(); seed < scene_count(USUAL_SCENES); seed++) {
        Text scene = random_machine(seed);
        World world = world_from(text_string(&scene));
        World before = {0};
        Bounds bounds = bounds_of(&world, text_string(&scene));
        world_set_integrator(&world, (IntegratorId)(seed % INTEGRATOR_COUNT));
        for (int step = 0; step < STEPS; step++) {
            assert_true(world_copy(&before, &world));
            step_within(&world, &bounds);
            const char *fault = fault_in(&before, &world);
            require(!fault, "%s, step %d: %s in:\n%s", INTEGRATORS[world.integrator].name, step,
                    fault, text_string(&scene));
            for (int i = 0; before.ball_count == world.ball_count && i < world.ball_count; i++)
                woken += before.balls[i].state.asleep && !world.balls[i].state.asleep;
        }
        world_free(&before);
        world_free(&world);
        text_free(&scene);
    }
    assert_true(woken >= (scene_count(USUAL_SCENES) - first_scene()) / 2);
}

static bool same_machine(const World *a, const World *b)
{
    bool same = same_state(a, b) && a->link_count == b->link_count && a->last_id == b->last_id &&
                a->ledger.lost == b->ledger.lost && a->ledger.added == b->ledger.added &&
                world_drained(a, 0) == world_drained(b, 0);
    for (int i = 0; same && i < a->stage->mount_count; i++)
        same = hinge_angle(a, i) == hinge_angle(b, i) && hinge_spin(a, i) == hinge_spin(b, i);
    return same;
}

/* The copy runs on and is then reused, so anything stale in it would show. */
TEST(a_copy_has_the_same_future_bit_for_bit)
{
    World copy = {0};
    for (long seed = first_scene(); seed < scene_count(USUAL_SCENES) / 3; seed++) {
        Text scene = random_machine(seed);
        World world = world_from(text_string(&scene));
        world_set_integrator(&world, (IntegratorId)(seed % INTEGRATOR_COUNT));
        for (int round = 0; round < 7; round++) {
            assert_true(world_copy(&copy, &world));
            run_for(&world, 0.7);
            run_for(&copy, 0.7);
            require(same_machine(&copy, &world), "%s, round %d, in:\n%s",
                    INTEGRATORS[world.integrator].name, round, text_string(&scene));
            run_for(&copy, 0.3);
        }
        world_free(&world);
        text_free(&scene);
    }
    world_free(&copy);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_tunnels_stretches_or_hangs_in_the_air),
        cmocka_unit_test(a_copy_has_the_same_future_bit_for_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
