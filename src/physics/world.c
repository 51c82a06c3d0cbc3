#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

static void disturb(World *world)
{
    population_settle(world);
    if (world_failed(world))
        world->status = WORLD_MOVING;
}

/* Books the change since the total energy was `before`, and wakes the world. */
static void intervene(World *world, double before)
{
    disturb(world);
    world->ledger.added += world_energy(world).total - before;
    world->status = WORLD_MOVING;
    for (int i = 0; i < world_body_count(world); i++) {
        world->balls[i].asleep = false;
        world->balls[i].calm_steps = 0;
    }
}

bool world_init(World *world, Stage *stage, const Ball *balls, int ball_count,
                IntegratorId integrator, double rate)
{
    *world = (World){.integrator = integrator, .rate = rate};
    const WorldChange fill = {.stage = stage, .inserted = balls, .inserted_count = ball_count};
    if (!world_change(world, &fill))
        return false;
    world->ledger = (Ledger){.initial = world_energy(world).total};
    return true;
}

static int tally_count(const World *world)
{
    return world->stage->source_count + world->stage->drain_count;
}

static void copy_arrays(World *copy, const World *world)
{
    memcpy(copy->balls, world->balls, (size_t)world_body_count(world) * sizeof(Ball));
    memcpy(copy->links, world->links, (size_t)world->link_count * sizeof(Link));
    memcpy(copy->tallies, world->tallies, (size_t)tally_count(world) * sizeof(Tally));
    for (int i = 0; world->caches && copy->caches && i < world_body_count(world); i++) {
        if (world->balls[i].cached_contacts > 0)
            copy->caches[i] = world->caches[i];
    }
}

bool world_copy(World *copy, const World *world)
{
    if (!population_reserve(copy, world->stage, world->ball_count) ||
        (world->caches && !population_reserve_caches(copy)) ||
        !pack_reserve(&copy->pack, world->pack.state.count, world->pack.state.watch_count,
                      world->pack.rows.count))
        return false;
    Stage *old = copy->stage;
    copy->stage = stage_share(world->stage);
    stage_release(old);
    copy_arrays(copy, world);
    pack_copy(&copy->pack, &world->pack);
    copy->ball_count = world->ball_count;
    copy->link_count = world->link_count;
    copy->last_id = world->last_id;
    copy->integrator = world->integrator;
    copy->rate = world->rate;
    copy->epoch = world->epoch;
    copy->steps = world->steps;
    copy->status = world->status;
    copy->ledger = world->ledger;
    copy->impacts.count = 0;
    step_abandon(copy->step);
    return true;
}

void world_free(World *world)
{
    step_free(world->step);
    stage_release(world->stage);
    free(world->balls);
    free(world->caches);
    pack_free(&world->pack);
    free(world->links);
    free(world->tallies);
    free(world->impacts.items);
    *world = (World){0};
}

size_t world_footprint(const World *world)
{
    return sizeof *world + pack_footprint(&world->pack) +
           ((size_t)world_body_count(world) + 1) * (sizeof(Ball) + sizeof(ContactCache)) +
           ((size_t)world->stage->link_count + 1) * sizeof(Link) +
           ((size_t)tally_count(world) + 1) * sizeof(Tally);
}

static StepOutcome work(World *world)
{
    if (!world->step)
        world->step = step_new(world->stage, world->ball_capacity);
    if (!world->step || !population_reserve_caches(world))
        return STEP_OUT_OF_MEMORY;
    const StepInput input = {
        world->stage,    world->balls,        world->caches,
        &world->pack,    world_forces(world), world->integrator,
        1 / world->rate, &world->ledger,      world->logs_impacts ? &world->impacts : NULL};
    return step_work(world->step, &input);
}

bool world_work(World *world)
{
    static const WorldStatus STATUS_AFTER[] = {
        [STEP_UNFINISHED] = WORLD_MOVING,           [STEP_DONE] = WORLD_MOVING,
        [STEP_DONE_AT_REST] = WORLD_RESTING,        [STEP_DIVERGED] = WORLD_DIVERGED,
        [STEP_OUT_OF_MEMORY] = WORLD_OUT_OF_MEMORY,
    };
    if (world->status != WORLD_MOVING) {
        world->steps += world->status == WORLD_RESTING;
        world->impacts.count = 0;
        return true;
    }
    const StepOutcome outcome = work(world);
    if (outcome == STEP_UNFINISHED)
        return false;
    world->status = STATUS_AFTER[outcome];
    if (world_failed(world)) {
        world->impacts.count = 0;
        return true;
    }
    world->steps++;
    if (tally_count(world) > 0)
        traffic_update(world);
    return true;
}

void world_step(World *world)
{
    for (bool done = false; !done;)
        done = world_work(world);
}

int world_find_ball(const World *world, int id)
{
    for (int i = 0; i < world->ball_count; i++) {
        if (world->balls[i].id == id)
            return i;
    }
    return NO_BALL;
}

/* J; the forces count a hinged plank's height from its pivot. */
static double potential_of_pivots(const World *world)
{
    double energy = 0;
    for (int i = world->ball_count; i < world_body_count(world); i++) {
        const Hinge *hinge = stage_hinge_of(world->stage, &world->balls[i]);
        energy -= world->stage->fixtures[hinge->fixture].pivot.mass *
                  vec_dot(world->stage->gravity, hinge->pivot);
    }
    return energy;
}

Energy world_energy(const World *world)
{
    Energy energy = {0};
    for (int i = 0; i < world_body_count(world); i++) {
        const Ball *ball = &world->balls[i];
        energy.kinetic += ball_kinetic(ball, ball->centre.velocity, ball->spin);
    }
    if (world->stage) {
        const Forces forces = world_forces(world);
        energy.potential = forces_potential(&forces) + potential_of_pivots(world);
    }
    energy.total = energy.kinetic + energy.potential;
    energy.drift = energy.total + world->ledger.lost - world->ledger.added - world->ledger.initial;
    return energy;
}

void world_set_integrator(World *world, IntegratorId integrator)
{
    world->integrator = integrator;
    world->ledger.initial = world_energy(world).total + world->ledger.lost - world->ledger.added;
    disturb(world);
}

void world_set_rate(World *world, double rate)
{
    world->epoch = world_time(world);
    world->steps = 0;
    world->rate = rate;
    disturb(world);
}

void world_launch(World *world, int ball, Vec2 velocity)
{
    const double before = world_energy(world).total;
    world->balls[ball].centre.velocity = velocity;
    world->balls[ball].in_pile = false;
    intervene(world, before);
}

void world_kick(World *world, Vec2 (*gain)(const Ball *ball, void *context), void *context)
{
    const double before = world_energy(world).total;
    for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        ball->centre.velocity = vec_add(ball->centre.velocity, gain(ball, context));
        ball->in_pile = false;
    }
    intervene(world, before);
}

void world_reverse(World *world)
{
    const double before = world_energy(world).total;
    for (Ball *ball = world->balls; ball < world->balls + world_body_count(world); ball++) {
        ball->centre.velocity = vec_scale(ball->centre.velocity, -1);
        ball->spin = -ball->spin;
        ball->reversed = !ball->reversed;
    }
    intervene(world, before);
}

bool world_add_ball(World *world, const Ball *ball)
{
    const double before = world_energy(world).total;
    if (!population_reserve(world, world->stage, world->ball_count + 1))
        return false;
    population_insert(world, world->ball_count, ball, 1);
    intervene(world, before);
    return true;
}

void world_remove_ball(World *world, int ball)
{
    const double before = world_energy(world).total;
    population_remove(world, ball, 1);
    intervene(world, before);
}

bool world_change(World *world, const WorldChange *change)
{
    const double before = world_energy(world).total;
    if (!population_reserve(world, change->stage, world->ball_count + change->inserted_count) ||
        !population_restage(world, change->stage))
        return false;
    population_splice(world, change->first, change->removed, change->inserted,
                      change->inserted_count);
    intervene(world, before);
    return true;
}
