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
} Result;

static Result run_once(const char *scene, int steps, double (*engine)(World *, int))
{
    World world = world_from(scene);
    const double before = world_energy(&world).total;
    Result result = {.seconds = engine(&world, steps)};
    result.energy_change = 100 * (world_energy(&world).total / before - 1);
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
}

static void settle(const char *name, const char *scene)
{
    enum { PATIENCE = 40 * RATE };
    World world = world_from(scene);
    while (world.status == WORLD_MOVING && world.steps < PATIENCE)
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
    } PARTS[] = {
        {"footprint", footprint}, {"race", race}, {"scaling", scaling}, {"settling", settling}};
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        if (argc > 1 && strcmp(argv[1], PARTS[i].name) != 0)
            continue;
        output("\n%s\n", PARTS[i].name);
        PARTS[i].run();
        output_finish(EXIT_OK);
    }
    return (int)output_finish(EXIT_OK);
}
