#include "cli/tables.h"

#include "base/array.h"
#include "base/number.h"
#include "cli/progress.h"
#include "lab/lab.h"
#include "lab/measures.h"
#include "physics/prediction.h"
#include "physics/reactions.h"

/* A comparison measures its errors from rk4 at this many times the rate. */
enum { REFERENCE_REFINEMENT = 16 };

static void output_header(const TableSpec *spec, const char *names)
{
    if (spec->has_header)
        output("%s%s", names, spec->header_end);
}

/* The last cells of a row. One that is NAN stays empty. */
static void output_row(const TableSpec *spec, const double *values, int count)
{
    for (int i = 0; i < count; i++) {
        if (!isnan(values[i])) /* adding 0 turns -0 into 0 */
            output_bytes(slice_of(numeral_of(values[i] + 0.0).text));
        output_bytes(slice_of(i + 1 < count ? "," : spec->row_end));
    }
}

/* A sweep shows its own. */
static Progress progress_of(const TableSpec *spec, long long steps)
{
    return progress_begin(spec->is_swept ? 0 : (double)steps);
}

static bool is_wanted(const TableSpec *spec, int ball)
{
    return !spec->only_ball || ball == spec->ball;
}

static bool trace_rows(const World *world, const TableSpec *spec)
{
    const Numeral time = numeral_of(world_time(world));
    for (int i = 0; i < world->ball_count; i++) {
        if (!is_wanted(spec, world->balls[i].id))
            continue;
        const Particle *centre = &world->balls[i].centre;
        const double cells[] = {centre->position.x, centre->position.y, centre->velocity.x,
                                centre->velocity.y, world->balls[i].spin};
        output("%s,%d,", time.text, world->balls[i].id);
        output_row(spec, cells, COUNT_OF(cells));
    }
    return true;
}

static bool energy_row(const World *world, const TableSpec *spec)
{
    const Energy energy = world_energy(world);
    const Vec3 momentum = world_momentum(world);
    const double cells[] = {
        world_time(world),  energy.kinetic,      energy.potential, energy.total,
        world->ledger.lost, world->ledger.added, energy.drift,     (double)world->ledger.impacts,
        momentum.x,         momentum.y,          momentum.angle};
    output_row(spec, cells, COUNT_OF(cells));
    return true;
}

static bool plank_rows(const World *world, const TableSpec *spec)
{
    for (int i = 0; i < world_plank_count(world); i++) {
        const Mount *mount = &world->stage->mounts[i];
        const MovingPlank *plank = &world->planks[i];
        const double cells[] = {world_time(world),
                                i + 1,
                                (plank->wound + plank->position.angle) / DEGREE,
                                plank->velocity.angle,
                                mount->turns ? 0 : mount_travel(mount, plank->position),
                                mount->turns ? 0 : vec3_dot(mount->axis, plank->velocity)};
        output_row(spec, cells, COUNT_OF(cells));
    }
    return true;
}

static bool force_rows(const World *world, const TableSpec *spec)
{
    const int ball = spec->only_ball ? world_find_ball(world, spec->ball) : NO_BALL;
    if (spec->only_ball && ball == NO_BALL)
        return true;
    ForceList list = {0};
    const bool listed = world_list_forces(world, ball, &list);
    const Numeral time = numeral_of(world_time(world));
    for (int i = 0; listed && i < list.count; i++) {
        const Force *force = &list.items[i];
        output("%s,%d,%s,%d,", time.text, force->ball, force_kind_name(force->kind), force->other);
        output_row(spec, (const double[]){force->force.x, force->force.y}, 2);
    }
    force_list_free(&list);
    return listed;
}

/* Those of the step that has just ended. */
static bool impact_rows(const World *world, const TableSpec *spec)
{

    for (int i = 0; i < world->impacts.count; i++) {
        const ImpactRecord *impact = &world->impacts.items[i];
        if (!is_wanted(spec, impact->ball) && !is_wanted(spec, impact->other))
            continue;
        const double cells[] = {impact->point.x, impact->point.y, impact->approach,
                                impact->impulse};
        output("%s,%d,%d,", numeral_of(impact_time(world, impact)).text, impact->ball,
               impact->other);
        output_row(spec, cells, COUNT_OF(cells));
    }
    return true;
}

ExitCode report_run(const World *world)
{
    if (!world_failed(world) && world->ledger.rough_steps == 0)
        return EXIT_OK;
    const ExitCode written = output_finish(EXIT_OK); /* so that the message comes after the rows */
    if (world->ledger.rough_steps > 0)
        complain("ROUGH: in %lld steps up to t = %g s, even the shortest part of a step was too "
                 "long to be accurate; try a higher --rate",
                 world->ledger.rough_steps, world->rough_at);
    if (!world_failed(world))
        return written;
    if (world->status == WORLD_OUT_OF_MEMORY)
        return complain("out of memory at t = %g s", world_time(world));
    return complain(
        "the run diverged under %s after t = %g s: a speed passed 1e6 m/s; try a higher "
        "--rate or another --integrator",
        INTEGRATORS[world->integrator].name, world_time(world));
}

/* `rows` returns false if out of memory. */
static ExitCode stream(World *world, const TableSpec *spec,
                       bool (*rows)(const World *, const TableSpec *))
{
    const long long steps = spec->steps;
    Progress progress = progress_of(spec, steps);
    bool good = rows(world, spec);
    for (long long step = 1; step <= steps && good && !output_is_broken(); step++) {
        world_step(world);
        if (world_failed(world))
            break;
        if (step % spec->stride == 0 || step == steps)
            good = rows(world, spec);
        progress_step(&progress);
    }
    progress_end(&progress);
    return good ? report_run(world) : complain("out of memory");
}

ExitCode table_trace(World *world, const TableSpec *spec)
{
    output_header(spec, "t,ball,x,y,vx,vy,spin");
    return stream(world, spec, trace_rows);
}

ExitCode table_energy(World *world, const TableSpec *spec)
{
    output_header(spec, "t,kinetic,potential,total,lost,added,drift,impacts,px,py,angular");
    return stream(world, spec, energy_row);
}

ExitCode table_impacts(World *world, const TableSpec *spec)
{
    TableSpec each_step = *spec;
    each_step.stride = 1;
    world->logs_impacts = true;
    output_header(spec, "t,ball,other,x,y,approach,impulse");
    return stream(world, &each_step, impact_rows);
}

ExitCode table_forces(World *world, const TableSpec *spec)
{
    output_header(spec, "t,ball,kind,other,fx,fy");
    return stream(world, spec, force_rows);
}

ExitCode table_planks(World *world, const TableSpec *spec)
{
    output_header(spec, "t,plank,angle,spin,travel,speed");
    return stream(world, spec, plank_rows);
}

ExitCode table_measures(World *world, const TableSpec *spec)
{
    Progress progress = progress_of(spec, spec->steps);
    Measurer measurer = measurer_new(spec->ball, (double)spec->steps / world->rate / 2);
    world->logs_impacts = true;
    measurer_add(&measurer, world);
    for (long long step = 0; step < spec->steps && !world_failed(world); step++) {
        world_step(world);
        measurer_add(&measurer, world);
        progress_step(&progress);
    }
    progress_end(&progress);
    Measures found;
    if (!measurer_finish(&measurer, &found))
        return complain("out of memory");
    output_header(spec, "period,amplitude,highest,impact_t,impact_x");
    const double cells[] = {found.period, found.amplitude, found.highest, found.impact_t,
                            found.impact_x};
    if (!world_failed(world))
        output_row(spec, cells, COUNT_OF(cells));
    return report_run(world);
}

static void predict(Prediction *prediction, const TableSpec *spec)
{
    Progress progress = progress_of(spec, prediction_steps(prediction, PREDICTION_DOTS - 1));
    while (!prediction_is_done(prediction)) {
        const long long steps = prediction->world.steps;
        prediction_work(prediction);
        if (prediction->world.steps > steps)
            progress_step(&progress);
    }
    progress_end(&progress);
}

ExitCode table_prediction(World *world, const TableSpec *spec)
{
    const int ball = world_find_ball(world, spec->ball);
    if (world->ball_count == 0)
        return complain("the scene has no ball to predict");
    if (ball == NO_BALL)
        return complain("ball %d is not there at the start, so it has no aiming dots", spec->ball);
    Prediction prediction = {0};
    if (prediction_start(&prediction, world, ball))
        predict(&prediction, spec);
    output_header(spec, "t,x,y");
    for (int dot = 0; dot < prediction.count; dot++) {
        const double cells[] = {(double)prediction_steps(&prediction, dot) / world->rate,
                                prediction.dots[dot].x, prediction.dots[dot].y};
        output_row(spec, cells, COUNT_OF(cells));
    }
    const ExitCode code = report_run(&prediction.world);
    prediction_free(&prediction);
    return code;
}

/* How one integrator's run ended. */
typedef struct {
    WorldStatus status;
    double drift;
    Phase ball; /* the chosen one */
    long long evaluations;
} Outcome;

/* Takes `steps` steps to reach the moment at which the table ends. */
static Outcome run_copy(const World *start, const TableSpec *spec, IntegratorId id, long long steps,
                        Progress *progress)
{
    World world = {0};
    Outcome outcome = {.status = WORLD_OUT_OF_MEMORY};
    if (world_copy(&world, start)) {
        world_set_integrator(&world, id);
        world.is_compared = true;
        if (steps != spec->steps)
            world_set_rate(&world, start->rate * ((double)steps / (double)spec->steps));
        for (long long step = 0; step < steps && !world_failed(&world); step++) {
            world_step(&world);
            progress_step(progress);
        }
        outcome = (Outcome){world.status, world_energy(&world).drift, phase_of(&world, spec->ball),
                            world.ledger.evaluations};
    }
    world_free(&world);
    return outcome;
}

static long long steps_under(IntegratorId id, const TableSpec *spec)
{
    const int cost = spec->equal_cost ? INTEGRATORS[id].cost : 1;
    return (spec->steps + cost - 1) / cost;
}

static void comparison_row(const TableSpec *spec, IntegratorId id, const Outcome *outcome,
                           const Outcome *reference)
{
    const bool measurable =
        reference->status != WORLD_DIVERGED && reference->ball.ball && outcome->ball.ball;
    const double error = vec_distance(outcome->ball.position, reference->ball.position);
    const double cells[] = {outcome->drift, measurable ? error : NAN, (double)outcome->evaluations};
    const double empty[] = {NAN, NAN, NAN};
    output("%s,", INTEGRATORS[id].name);
    output_row(spec, outcome->status == WORLD_DIVERGED ? empty : cells, COUNT_OF(cells));
}

ExitCode table_comparison(World *world, const TableSpec *spec)
{
    const long long reference_steps = spec->steps * REFERENCE_REFINEMENT;
    long long all_steps = reference_steps;
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        all_steps += steps_under(id, spec);
    Progress progress = progress_of(spec, all_steps);
    const Outcome reference = run_copy(world, spec, INTEGRATOR_RK4, reference_steps, &progress);
    bool starved = reference.status == WORLD_OUT_OF_MEMORY;
    Outcome outcomes[INTEGRATOR_COUNT];
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++) {
        outcomes[id] = run_copy(world, spec, id, steps_under(id, spec), &progress);
        starved |= outcomes[id].status == WORLD_OUT_OF_MEMORY;
    }
    progress_end(&progress);
    if (starved)
        return complain("out of memory");
    output_header(spec, "integrator,drift,error,evaluations");
    for (IntegratorId id = 0; id < INTEGRATOR_COUNT; id++)
        comparison_row(spec, id, &outcomes[id], &reference);
    return EXIT_OK;
}
