/* Speed and size. tests/bench/README.md has the method and the figures. */
#include "bench/engine.h"
#include "bench/footprint.h"
#include "cli/output.h"
#include "support/worlds.h"

enum { RATE = 120, REPEATS = 5, FEWEST_RACES = 2, RACE_SECONDS = 30 };

#define BOX "world width=16 height=10 rolling=0 "
#define ELASTIC "gravity=0 bounce=1 friction=0\n"
#define GAS BOX ELASTIC "balls inertia=0.5 speed=4 "
#define PILE BOX "bounce=0.3 friction=0.3\nballs inertia=0.5 "

typedef struct {
    const char *name, *scene;
    int seconds;
} Case;

static const Case RACES[] = {
    {"gas, 1,000", GAS "count=1000 radius=0.1", 5},
    {"gas, 10,000", GAS "count=10000 radius=0.03", 2},
    {"pile, 1,000", PILE "count=1000 radius=0.15", 10},
    {"pile, 10,000", PILE "count=10000 radius=0.05", 3},
};

typedef struct {
    double seconds;
    Overlap overlap;
    double energy_change; /* per cent */
    double stretch;       /* of the worst link, as a share of its length */
} Result;

static double stretch_in(const World *world)
{
    double worst = 0;
    for (const Link *link = world->links; link < world->links + world->link_count; link++) {
        const double length = vec_distance(world->balls[link->ball].centre.position,
                                           link_other_end(link, world->balls));
        worst = greater(worst, length / link->length - 1);
    }
    return worst;
}

static Result run_once(const char *scene, int steps, double (*engine)(World *, int))
{
    World world = world_from(scene);
    const double before = world_energy(&world).total;
    Result result = {.seconds = engine(&world, steps)};
    result.energy_change = 100 * (world_energy(&world).total / before - 1);
    result.stretch = stretch_in(&world);
    result.overlap = overlap_in(&world);
    world_free(&world);
    return result;
}

static void keep_best(Result *best, Result result)
{
    if (best->seconds == 0 || result.seconds < best->seconds)
        *best = result;
}

static void race(void)
{
    output("%-13s %-9s %7s %17s %15s %7s\n", "case", "engine", "CPU s", "overlap mean/worst",
           "energy change", "ratio");
    for (int i = 0; i < COUNT_OF(RACES); i++) {
        const Case *c = &RACES[i];
        Result results[2] = {{0}};
        const double end = processor_seconds() + RACE_SECONDS;
        for (int repeat = 0; repeat < FEWEST_RACES || processor_seconds() < end; repeat++) {
            keep_best(&results[0], run_once(c->scene, c->seconds * RATE, run_chipmunk));
            keep_best(&results[1], run_once(c->scene, c->seconds * RATE, run_fallterm));
        }
        for (int ours = 0; ours < 2; ours++)
            output("%-13s %-9s %7.3f %8.2f%% %7.1f%% %14.3g%% %7.1f\n", c->name,
                   ours ? "fallterm" : "Chipmunk", results[ours].seconds,
                   100 * results[ours].overlap.mean, 100 * results[ours].overlap.worst,
                   results[ours].energy_change, results[0].seconds / results[ours].seconds);
    }
}

static void time_per_ball(const char *name, const char *scene, int balls, int steps)
{
    Result best = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++)
        keep_best(&best, run_once(scene, steps, run_fallterm));
    output("%-44s %5.0f ns a ball and step\n", name, 1e9 * best.seconds / balls / steps);
}

#define SPARSE "balls radius=0.1 speed=4 "
#define OPEN_GAS "world walls=no " ELASTIC SPARSE "count=10000 width=50 height=32\n"

static void time_with_pegs(const char *name, double left, double pitch)
{
    enum { SIDE = 100 };
    Text scene = {0};
    text_add(&scene, OPEN_GAS);
    for (int peg = 0; peg < SIDE * SIDE; peg++) {
        char line[64];
        const div_t place = div(peg, SIDE);
        format_into(line, sizeof line, "peg x=%g y=%g radius=0.01\n", left + pitch * place.rem,
                    pitch * place.quot);
        text_add(&scene, line);
    }
    time_per_ball(name, need(scene.failed ? NULL : scene.bytes), 10000, RATE);
    text_free(&scene);
}

static void time_with_planks(void)
{
    Text scene = {0};
    text_add(&scene, "world width=1100 height=100\nballs count=100 x=100 width=900 radius=0.01\n");
    for (int plank = 0; plank < 10000; plank++) {
        char line[64];
        format_into(line, sizeof line, "plank x=%g y=0 length=140 angle=45\n", 0.1 * plank);
        text_add(&scene, line);
    }
    time_per_ball("100 among 10,000 long slanted planks", need(scene.failed ? NULL : scene.bytes),
                  100, RATE);
    text_free(&scene);
}

static void scaling(void)
{
    time_per_ball("gas of 1,000", "world width=16 height=10 " ELASTIC SPARSE "count=1000", 1000,
                  2 * RATE);
    time_per_ball("gas of 100,000, as dense",
                  "world width=160 height=100 " ELASTIC SPARSE "count=100000", 100000, 2 * RATE);
    time_per_ball("open gas of 10,000", OPEN_GAS, 10000, RATE);
    time_per_ball("  and a ball 1,000 km away", OPEN_GAS "ball x=1e6 y=1e6 vx=1e4", 10000, RATE);
    time_with_pegs("  and 10,000 pegs beside it", 100, 0.5);
    time_with_pegs("  and 10,000 pegs among it, which it hits", 0, 0.5);
    time_with_planks();
}

static Result best_of(const char *scene, int seconds, double (*engine)(World *, int))
{
    Result best = {0};
    for (int repeat = 0; repeat < REPEATS; repeat++)
        keep_best(&best, run_once(scene, seconds * RATE, engine));
    return best;
}

/* Links of 0.2 m, let go 30 degrees from hanging; the pin is as high as the chain is long. */
static void time_chain(int links, double gravity)
{
    enum { SECONDS = 2 };
    char scene[160];
    const double length = 0.2 * links;
    format_into(scene, sizeof scene,
                "world walls=no gravity=%g\nchain x=0 y=%g x2=%.17g y2=%.17g count=%d radius=0.05",
                gravity, length, length / 2, length * (1 - sqrt(0.75)), links);
    for (int ours = 0; ours < 2; ours++) {
        const Result best = best_of(scene, SECONDS, ours ? run_fallterm : run_chipmunk);
        output("chain of %4d, gravity %4.2f, %-8s %5.0f ns a link and step, stretch %7.2g, energy "
               "%+.2g%%\n",
               links, gravity, ours ? "fallterm" : "Chipmunk",
               1e9 * best.seconds / links / (SECONDS * RATE), best.stretch, best.energy_change);
    }
}

static void share_of_real_time(const char *name, const char *scene)
{
    enum { SECONDS = 5 };
    const Result best = best_of(scene, SECONDS, run_fallterm);
    output("%-34s %5.1f%% of real time, stretch %.2g\n", name, 100 * best.seconds / SECONDS,
           best.stretch);
}

#define STARS                                                                                      \
    "world walls=no gravity=0 attraction=0.05 bounce=1 friction=0\nballs count=500 radius=0.05 "   \
    "speed=1"

/* A tension n times greater needs steps shorter by the root of n, which weaker gravity avoids. */
static void linkages(void)
{
    time_chain(100, G);
    time_chain(1000, G / 10);
    time_chain(1000, G);
    share_of_real_time("cloth of 40 by 25, swinging",
                       "world gravity-x=3\ncloth x=2 y=2 width=11.7 height=6 columns=40 rows=25");
    share_of_real_time("500 stars that bounce", STARS);
    share_of_real_time("500 ghosts", STARS " ghost=yes");
}

static void settle(const char *name, const char *scene)
{
    enum { MOST_STEPS = 40 * RATE };
    World world = world_from(scene);
    while (world.status == WORLD_MOVING && world.steps < MOST_STEPS)
        world_step(&world);
    const Overlap overlap = overlap_in(&world);
    output("%-24s %s at %4.1f s, overlap %.2f%% mean, %.1f%% worst, drift %.2f%%\n", name,
           world.status == WORLD_RESTING ? "rests" : "still moves", world_time(&world),
           100 * overlap.mean, 100 * overlap.worst,
           100 * world_energy(&world).drift / world.ledger.initial);
    world_free(&world);
}

static void settling(void)
{
    settle("pile of 1,000", "world height=10 bounce=0.3\nballs count=1000 radius=0.15");
    settle("pile of 10,000", "world height=10 bounce=0.3\nballs count=10000 radius=0.05");
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } PARTS[] = {{"footprint", footprint},
                 {"race", race},
                 {"scaling", scaling},
                 {"linkages", linkages},
                 {"settling", settling}};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        if (argc > 1 && strcmp(argv[1], PARTS[i].name) != 0)
            continue;
        output("\n%s\n", PARTS[i].name);
        PARTS[i].run();
        output_finish(EXIT_OK);
    }
    return (int)output_finish(EXIT_OK);
}
