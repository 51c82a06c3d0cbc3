/* Speed and size, as Markdown tables. tests/bench/README.md has the method and the figures. */
#include <stdio.h>

#include "bench/engine.h"
#include "bench/footprint.h"
#include "cli/output.h"
#include "support/worlds.h"

enum { RATE = 120, SEEDS = 3 };
static const double REPEAT_SECONDS = 0.5; /* of processor time, that one timing is given */

#define ELASTIC "gravity=0 bounce=1 friction=0\n"
#define GAS "height=10 rolling=0 " ELASTIC "balls speed=4 "
#define PILE "height=10 bounce=0.3\n"
#define DISCS "rolling=0 " PILE "balls inertia=0.5 "

typedef struct {
    const char *name;
    double seconds;
    Engine *ours, *theirs; /* NULL if Chipmunk2D lacks the parts */
    const char *scene;     /* what follows "world seed=N" */
} Case;

static const Case RACES[] = {
    {"gas of 1,000", 5, run_fallterm, run_chipmunk, GAS "count=1000 radius=0.1 inertia=0.5"},
    {"gas of 10,000", 2, run_fallterm, run_chipmunk, GAS "count=10000 radius=0.03 inertia=0.5"},
    {"pile of 50", 10, run_fallterm, run_chipmunk, PILE "balls count=50 radius=0.4"},
    {"pile of 150", 10, run_fallterm, run_chipmunk, PILE "balls count=150 radius=0.3"},
    {"pile of 400", 10, run_fallterm, run_chipmunk, PILE "balls count=400 radius=0.2"},
    {"pile of 1,000", 10, run_fallterm, run_chipmunk, DISCS "count=1000 radius=0.15"},
    {"pile of 10,000", 3, run_fallterm, run_chipmunk, DISCS "count=10000 radius=0.05"},
    {"wheel in 1,000", 5, run_fallterm, run_chipmunk,
     PILE "plank x=5.5 y=3.1 x2=10.5 y2=3.1 pivot=0.5 spin=1.5\n"
          "plank x=8 y=0.6 x2=8 y2=5.6 pivot=0.5 spin=1.5\n"
          "balls count=1000 radius=0.12"},
    {"bridge under 100", 10, run_fallterm, run_chipmunk,
     "width=10 height=12 bounce=0.3\n"
     "chain x=0 y=6 x2=10 y2=6 count=39 length=10.6 pin=both radius=0.106\n"
     "balls count=100 radius=0.2 y=6.3 height=4"},
    {"cloth of 40 by 25", 5, run_fallterm, run_chipmunk,
     "gravity-x=3\ncloth x=2 y=2 width=11.7 height=6 columns=40 rows=25 radius=0.05"},
    {"chain of 100", 10, run_fallterm, run_chipmunk,
     "walls=no\nchain x=0 y=20 x2=20 y2=20 count=100 radius=0.05"},
    {"2,000 stars", 0.25, run_fallterm, NULL,
     "gravity=0 walls=no attraction=0.001 rate=120\nballs count=2000 radius=0.02 speed=0.2"},
    {"trace of 1,000", 0.5, run_traced, NULL, GAS "count=1000 radius=0.1"},
};

/* The least time of as many runs as REPEAT_SECONDS allow. Only the first is searched for errors,
 * since that would leave the caches cold for the steps of a short run. */
static double best_time(Engine *engine, const char *scene, int steps, Errors *errors)
{
    double best = INFINITY;
    double spent = 0;
    while (spent < REPEAT_SECONDS) {
        World world = world_from(scene);
        const double seconds = engine(&world, steps, spent == 0 ? errors : NULL);
        world_free(&world);
        best = lesser(best, seconds);
        spent += seconds;
    }
    return best;
}

/* Over the seeds: the mean time, and the worst errors. */
typedef struct {
    double seconds;
    Errors errors;
} Score;

static void add_run(Score *score, Engine *engine, const Case *c, int seed)
{
    Errors errors = score->errors;
    const char *scene = formatted("world seed=%d %s", seed, c->scene);
    score->seconds += best_time(engine, scene, (int)lround(c->seconds * RATE), &errors) / SEEDS;
    errors.last_overlap = greater(errors.last_overlap, score->errors.last_overlap);
    score->errors = errors;
}

static void output_score(const char *engine, const Score *score)
{
    output(" %s | %.1f | %.1f%% | %.1f%% | %.3g%% |", engine, 1e3 * score->seconds,
           100 * score->errors.overlap, 100 * score->errors.last_overlap,
           100 * score->errors.stretch);
}

static void race(void)
{
    output("| Case | Engine | Time, ms | Overlap | At the end | Stretch | Ratio |\n"
           "|---|---|--:|--:|--:|--:|--:|\n");
    for (const Case *c = RACES; c < RACES + COUNT_OF(RACES); c++) {
        Score ours = {0};
        Score theirs = {0};
        for (int seed = 1; seed <= SEEDS; seed++) {
            add_run(&ours, c->ours, c, seed);
            if (c->theirs)
                add_run(&theirs, c->theirs, c, seed);
        }
        output("| %s, %g s |", c->name, c->seconds);
        output_score("fallterm", &ours);
        if (c->theirs) {
            output(" **%.2f** |\n| |", theirs.seconds / ours.seconds);
            output_score("Chipmunk2D", &theirs);
        }
        output(" |\n");
        output_finish(EXIT_OK);
    }
}

static void time_per_ball(const char *name, const char *scene, int balls, int steps)
{
    output("| %s | %.0f |\n", name,
           1e9 * best_time(run_fallterm, scene, steps, NULL) / balls / steps);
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
    output("| Balls | ns a ball and step |\n|---|--:|\n");
    time_per_ball("gas of 1,000", "world width=16 height=10 " ELASTIC SPARSE "count=1000", 1000,
                  2 * RATE);
    time_per_ball("gas of 100,000, as dense",
                  "world width=160 height=100 " ELASTIC SPARSE "count=100000", 100000, 2 * RATE);
    time_per_ball("open gas of 10,000", OPEN_GAS, 10000, RATE);
    time_per_ball("and a ball 1,000 km away", OPEN_GAS "ball x=1e6 y=1e6 vx=1e4", 10000, RATE);
    time_with_pegs("and 10,000 pegs beside it", 100, 0.5);
    time_with_pegs("and 10,000 pegs among it, which it hits", 0, 0.5);
    time_with_planks();
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } PARTS[] = {
        {"race", race}, {"scaling", scaling}, {"footprint", footprint}, {"memory", memory}};
    /* On a terminal the trace would otherwise be written a line at a time. */
    require(setvbuf(stdout, NULL, _IOFBF, BUFSIZ) == 0, "cannot buffer the output");
    announce_chipmunk();
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        if (argc > 1 && strcmp(argv[1], PARTS[i].name) != 0)
            continue;
        output("\n### %s\n\n", PARTS[i].name);
        PARTS[i].run();
        output_finish(EXIT_OK);
    }
    return (int)output_finish(EXIT_OK);
}
