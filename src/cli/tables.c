#include "cli/tables.h"

#include "base/array.h"
#include "base/number.h"
#include "cli/progress.h"
#include "physics/prediction.h"

/* A comparison measures its errors from rk4 at this many times the rate. */
enum { REFERENCE_REFINEMENT = 16 };

/* The cells before the last of a row. */
static void output_cells(const double *values, int count)
{
    for (int i = 0; i < count; i++)
        output("%s,", numeral_of(values[i] + 0.0).text); /* adding 0 turns -0 into 0 */
}

static void output_row(const double *values, int count)
{
    output_cells(values, count - 1);
    output("%s\n", numeral_of(values[count - 1] + 0.0).text);
}

static void trace_rows(const World *world)
{
    const Numeral time = numeral_of(world_time(world));
    for (int i = 0; i < world->ball_count; i++) {
        const Particle *centre = &world->balls[i].centre;
        const double cells[] = {centre->position.x, centre->position.y, centre->velocity.x,
                                centre->velocity.y, world->balls[i].spin};
        output("%s,%d,", time.text, i + 1);
        output_row(cells, COUNT_OF(cells));
    }
}

static void energy_row(const World *world)
{
    const Energy energy = world_energy(world);
    const double cells[] = {world_time(world),  energy.kinetic,      energy.potential, energy.total,
                            world->ledger.lost, world->ledger.added, energy.drift};
    output_cells(cells, COUNT_OF(cells));
    output("%lld\n", world->ledger.impacts);
}

ExitCode table_verdict(const World *world)
{
    if (!world_failed(world))
        return EXIT_OK;
    output_finish(EXIT_OK); /* so that the message comes after the rows */
    if (world->status == WORLD_OUT_OF_MEMORY)
        return complain("out of memory at t = %g s", world_time(world));
    return complain(
        "the run diverged under %s after t = %g s: a speed passed 1e6 m/s; try a higher "
        "--rate or another --integrator",
        INTEGRATORS[world->integrator].name, world_time(world));
}

static ExitCode stream(World *world, long long steps, long long stride, void (*rows)(const World *))
{
    Progress progress = progress_begin((double)steps);
    rows(world);
    for (long long step = 1; step <= steps && !output_is_broken(); step++) {
        world_step(world);
        if (world_failed(world))
            break;
        if (step % stride == 0 || step == steps)
            rows(world);
        progress_step(&progress);
    }
    progress_end(&progress);
    return table_verdict(world);
}

ExitCode table_trace(World *world, long long steps, long long stride)
{
    output("t,ball,x,y,vx,vy,spin\n");
    return stream(world, steps, stride, trace_rows);
}

ExitCode table_energy(World *world, long long steps, long long stride)
{
    output("t,kinetic,potential,total,lost,added,drift,impacts\n");
    return stream(world, steps, stride, energy_row);
}

static void predict(Prediction *prediction)
{
    Progress progress = progress_begin((double)prediction_steps(prediction, PREDICTION_DOTS - 1));
    while (!prediction_is_done(prediction)) {
        const long long steps = prediction->world.steps;
        prediction_work(prediction);
        if (prediction->world.steps > steps)
            progress_step(&progress);
    }
    progress_end(&progress);
}

ExitCode table_prediction(const World *world)
{
    if (world->ball_count == 0)
        return complain("the scene has no ball to predict");
    Prediction prediction = {0};
    if (prediction_start(&prediction, world, 0))
        predict(&prediction);
    output("t,x,y\n");
    for (int dot = 0; dot < prediction.count; dot++) {
        const double cells[] = {(double)prediction_steps(&prediction, dot) / world->rate,
                                prediction.dots[dot].x, prediction.dots[dot].y};
        output_row(cells, COUNT_OF(cells));
    }
    const ExitCode code = table_verdict(&prediction.world);
    prediction_free(&prediction);
    return code;
}

/* How one integrator's run ended. */
typedef struct {
    WorldStatus status;
    double drift;
    Vec2 place; /* of ball 1 */
    long long evaluations;
} Outcome;

static Outcome run_copy(const World *start, IntegratorId id, int refinement, long long steps,
                        Progress *progress)
{
    World world = {0};
    Outcome outcome = {.status = WORLD_OUT_OF_MEMORY};
    if (world_copy(&world, start)) {
        world_set_integrator(&world, id);
        world_set_rate(&world, start->rate * refinement);
        for (long long step = 0; step < steps * refinement && !world_failed(&world); step++) {
            world_step(&world);
            progress_step(progress);
        }
        outcome = (Outcome){world.status, world_energy(&world).drift,
                            .evaluations = world.ledger.evaluations};
        if (world.ball_count > 0)
            outcome.place = world.balls[0].centre.position;
    }
    world_free(&world);
    return outcome;
}

static void comparison_row(IntegratorId id, const Outcome *outcome, const Outcome *reference)
{
    if (outcome->status == WORLD_DIVERGED) {
        output("%s,,,\n", INTEGRATORS[id].name);
        return;
    }
    output("%s,%s,%s,%lld\n", INTEGRATORS[id].name, numeral_of(outcome->drift).text,
           reference ? numeral_of(vec_distance(outcome->place, reference->place)).text : "",
           outcome->evaluations);
}

ExitCode table_comparison(const World *world, long long steps)
{
    Progress progress = progress_begin((double)steps * (REFERENCE_REFINEMENT + INTEGRATOR_COUNT));
    const Outcome reference =
        run_copy(world, INTEGRATOR_RK4, REFERENCE_REFINEMENT, steps, &progress);
    bool starved = reference.status == WORLD_OUT_OF_MEMORY;
    Outcome outcomes[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        outcomes[id] = run_copy(world, id, 1, steps, &progress);
        starved |= outcomes[id].status == WORLD_OUT_OF_MEMORY;
    }
    progress_end(&progress);
    if (starved)
        return complain("out of memory");
    const bool measurable = reference.status != WORLD_DIVERGED && world->ball_count > 0;
    output("integrator,drift,error,evaluations\n");
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        comparison_row(id, &outcomes[id], measurable ? &reference : NULL);
    return EXIT_OK;
}
