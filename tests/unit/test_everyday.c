/* Random scenes of the kind that people make: a few balls in stacks, wedges and bowls. */
#include "support/chance.h"
#include "support/measures.h"

enum { USUAL_SCENES = 120, MOST_BALLS = 8, MOST_FIXTURES = 36 };
#define WIDTH 16.0

typedef struct {
    Vec2 at, velocity;
    double radius, mass;
} BallSketch;

typedef struct {
    Vec2 from, to;
    double radius; /* of a peg; 0 for a plank */
} FixtureSketch;

typedef struct {
    Surface surface;
    BallSketch balls[MOST_BALLS];
    FixtureSketch fixtures[MOST_FIXTURES];
    int ball_count, fixture_count;
} Sketch;

static void add_plank(Sketch *sketch, Vec2 from, Vec2 to)
{
    sketch->fixtures[sketch->fixture_count++] = (FixtureSketch){from, to, 0};
}

static BallSketch *add_ball(Sketch *sketch, Random *random)
{
    BallSketch *ball = &sketch->balls[sketch->ball_count++];
    ball->radius = PICK(random, 0.15, 0.25, 0.25, 0.4);
    ball->mass = PICK(random, 0.5, 1, 1, 3, 10);
    return ball;
}

static void add_stack(Sketch *sketch, Random *random)
{
    double top = 0;
    for (int i = (int)PICK(random, 2, 3, 4); i > 0; i--) {
        BallSketch *ball = add_ball(sketch, random);
        ball->at = (Vec2){WIDTH / 2, top + ball->radius};
        top += 2 * ball->radius;
    }
}

static void add_wedge(Sketch *sketch, Random *random)
{
    const Vec2 tip = {WIDTH / 2, 1};
    add_plank(sketch, tip, vec_add(tip, vec_polar(4, random_between(random, 4, 75) * DEGREE)));
    add_plank(sketch, tip, vec_add(tip, vec_polar(4, random_between(random, 105, 176) * DEGREE)));
}

static void add_bowl(Sketch *sketch, Random *random)
{
    const Vec2 centre = {WIDTH / 2, 4.5};
    const int planks = (int)PICK(random, 5, 20, MOST_FIXTURES);
    for (int i = 0; i < planks; i++)
        add_plank(sketch, vec_add(centre, vec_polar(3, -PI * i / planks)),
                  vec_add(centre, vec_polar(3, -PI * (i + 1) / planks)));
}

/* A slope, with pegs that may catch a ball on its way down. */
static void add_chocks(Sketch *sketch, Random *random)
{
    const Vec2 top = {4, 4};
    const Vec2 down = vec_polar(1, -random_between(random, 3, 20) * DEGREE);
    add_plank(sketch, top, vec_step(top, down, 9));
    for (int i = 0; i < 2; i++) {
        const Vec2 at = vec_step(top, down, random_between(random, 3, 9));
        sketch->fixtures[sketch->fixture_count++] = (FixtureSketch){at, at, PICK(random, 0.1, 0.4)};
    }
}

static Sketch random_sketch(long seed)
{
    static void (*const SETTINGS[])(Sketch *, Random *) = {add_stack, add_wedge, add_bowl,
                                                           add_chocks};
    Random random = {(uint64_t)seed};
    Sketch sketch = {0};
    sketch.surface.bounce = PICK(&random, 0, 0.3, 0.6, 0.8);
    sketch.surface.friction = PICK(&random, 0.1, 0.3, 0.9);
    sketch.surface.rolling = PICK(&random, 0.02, 0.1);
    SETTINGS[seed % COUNT_OF(SETTINGS)](&sketch, &random);
    for (int i = (int)PICK(&random, 0, 0, 1, 2); i >= 0; i--) {
        BallSketch *ball = add_ball(&sketch, &random);
        ball->at = (Vec2){WIDTH / 2, 5.5 + i};
        if (random_bits(&random) % 4 > 0)
            ball->at.x += random_between(&random, -0.5, 0.5);
        if (random_bits(&random) % 2 > 0)
            ball->velocity = random_vec(&random, 2);
    }
    return sketch;
}

static Sketch mirrored(Sketch sketch)
{
    for (BallSketch *ball = sketch.balls; ball < sketch.balls + sketch.ball_count; ball++) {
        ball->at.x = WIDTH - ball->at.x;
        ball->velocity.x *= -1;
    }
    for (int i = 0; i < sketch.fixture_count; i++) {
        sketch.fixtures[i].from.x = WIDTH - sketch.fixtures[i].from.x;
        sketch.fixtures[i].to.x = WIDTH - sketch.fixtures[i].to.x;
    }
    return sketch;
}

static Sketch reversed(const Sketch *sketch)
{
    Sketch result = *sketch;
    for (int i = 0; i < sketch->ball_count; i++)
        result.balls[i] = sketch->balls[sketch->ball_count - 1 - i];
    for (int i = 0; i < sketch->fixture_count; i++) {
        const FixtureSketch *last = &sketch->fixtures[sketch->fixture_count - 1 - i];
        result.fixtures[i] = (FixtureSketch){last->to, last->from, last->radius};
    }
    return result;
}

/* A world, and the text to show if it fails. */
typedef struct {
    Text text;
    World world;
} Trial;

static Trial trial_of(const Sketch *sketch)
{
    Text text = {0};
    text_add(&text, formatted("world bounce=%g friction=%g rolling=%g\n", sketch->surface.bounce,
                              sketch->surface.friction, sketch->surface.rolling));
    for (const BallSketch *b = sketch->balls; b < sketch->balls + sketch->ball_count; b++)
        text_add(&text,
                 formatted("ball x=%.17g y=%.17g vx=%.17g vy=%.17g radius=%g mass=%g\n", b->at.x,
                           b->at.y, b->velocity.x, b->velocity.y, b->radius, b->mass));
    for (int i = 0; i < sketch->fixture_count; i++) {
        const FixtureSketch *f = &sketch->fixtures[i];
        text_add(&text, formatted("%s x=%.17g y=%.17g ", f->radius > 0 ? "peg" : "plank", f->from.x,
                                  f->from.y));
        text_add(&text, f->radius > 0 ? formatted("radius=%g\n", f->radius)
                                      : formatted("x2=%.17g y2=%.17g\n", f->to.x, f->to.y));
    }
    return (Trial){text, world_from(text_string(&text))};
}

static void trial_free(Trial *trial)
{
    text_free(&trial->text);
    world_free(&trial->world);
}

static void check_small(const Trial *trial, const char *what, double value, double limit)
{
    require(value <= limit, "%s is %g, over %g, at %g s under %s in:\n%s", what, value, limit,
            world_time(&trial->world), INTEGRATORS[trial->world.integrator].name,
            text_string(&trial->text));
}

/* J; from the balls alone, so that it owes nothing to the books. */
static double total_energy(const World *world)
{
    double sum = 0;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        sum += ball->mass * (G * ball->centre.position.y + vec_square(ball->centre.velocity) / 2 +
                             0.2 * square(ball->radius * ball->spin));
    return sum;
}

/* Verlet's error in contact is of the order of (g h)² a kilogram, against g times metres. */
#define ENERGY_ERROR 5e-4

/* Runs until all is at rest, or for so long, and returns the total energy over that
 * at the start. */
static double audit(Trial *trial, double seconds)
{
    World *world = &trial->world;
    const double initial = total_energy(world);
    double lowest = 1;
    double total = 1;
    while (world->status == WORLD_MOVING && world_time(world) < seconds) {
        world_step(world);
        total = total_energy(world) / initial;
        lowest = lesser(lowest, total);
        check_small(trial, "the climb of the total", total - lowest, ENERGY_ERROR);
        check_small(trial, "the drift", fabs(total + world->ledger.lost / initial - 1),
                    ENERGY_ERROR);
    }
    return total;
}

static void check_rest(const Trial *trial)
{
    const World *world = &trial->world;
    const char *name = INTEGRATORS[world->integrator].name;
    require(world->status == WORLD_RESTING, "no rest under %s in:\n%s", name,
            text_string(&trial->text));
    for (int i = 0; i < world->ball_count; i++)
        require(is_borne(world, &world->balls[i]), "ball %d hangs under %s in:\n%s", i + 1, name,
                text_string(&trial->text));
}

TEST(the_total_only_falls_and_the_books_say_where_it_went)
{
    for (long seed = 0; seed < scene_count(USUAL_SCENES); seed++) {
        const Sketch sketch = random_sketch(seed);
        Trial trial = trial_of(&sketch);
        audit(&trial, 200);
        check_rest(&trial);
        trial_free(&trial);
    }
}

TEST(with_nothing_to_take_it_the_total_stays)
{
    for (long seed = 0; seed < scene_count(USUAL_SCENES); seed++) {
        Sketch sketch = random_sketch(seed);
        sketch.surface = (Surface){.bounce = 1};
        Trial trial = trial_of(&sketch);
        check_small(&trial, "the change of the total", fabs(audit(&trial, 5) - 1), ENERGY_ERROR);
        trial_free(&trial);
    }
}

/* Euler's own gain of energy can keep a ball rocking in a corner. */
TEST(every_integrator_but_euler_comes_to_rest)
{
    for (long seed = 0; seed < scene_count(USUAL_SCENES); seed++) {
        const Sketch sketch = random_sketch(seed);
        Trial trial = trial_of(&sketch);
        world_set_integrator(&trial.world, (IntegratorId)(1 + seed / 4 % (INTEGRATOR_COUNT - 1)));
        run_for(&trial.world, 200);
        check_rest(&trial);
        trial_free(&trial);
    }
}

/* Each impact between balls magnifies rounding, so runs can be compared only through
 * the first few. */
static void check_twins(const Sketch *sketch, const Sketch *twin, bool is_mirror)
{
    Trial a = trial_of(sketch);
    Trial b = trial_of(twin);
    while (world_time(&a.world) < 2 && a.world.ledger.impacts < 10) {
        world_step(&a.world);
        world_step(&b.world);
        for (int i = 0; i < sketch->ball_count; i++) {
            Vec2 at = b.world.balls[is_mirror ? i : sketch->ball_count - 1 - i].centre.position;
            at.x = is_mirror ? WIDTH - at.x : at.x;
            check_small(&a, "the distance from its twin",
                        vec_distance(a.world.balls[i].centre.position, at), 1e-4);
        }
    }
    trial_free(&a);
    trial_free(&b);
}

TEST(a_mirrored_scene_gives_a_mirrored_run)
{
    for (long seed = 0; seed < scene_count(USUAL_SCENES); seed++) {
        const Sketch sketch = random_sketch(seed);
        const Sketch twin = mirrored(sketch);
        check_twins(&sketch, &twin, true);
    }
}

TEST(the_order_of_the_lines_makes_no_difference)
{
    for (long seed = 0; seed < scene_count(USUAL_SCENES); seed++) {
        const Sketch sketch = random_sketch(seed);
        const Sketch twin = reversed(&sketch);
        check_twins(&sketch, &twin, false);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_total_only_falls_and_the_books_say_where_it_went),
        cmocka_unit_test(with_nothing_to_take_it_the_total_stays),
        cmocka_unit_test(every_integrator_but_euler_comes_to_rest),
        cmocka_unit_test(a_mirrored_scene_gives_a_mirrored_run),
        cmocka_unit_test(the_order_of_the_lines_makes_no_difference),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
