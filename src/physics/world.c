#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

/* The integrator's memory and a half-done step no longer hold. */
static void disturb(World *world)
{
    for (int i = 0; i < world->ball_count; i++)
        world->balls[i].centre.memory = KNOWS_NOTHING;
    step_abandon(world->step);
    if (world_failed(world))
        world->status = WORLD_MOVING;
}

/* Books the change since the total energy was `before`, and wakes the world. */
static void intervene(World *world, double before)
{
    disturb(world);
    world->ledger.added += world_energy(world).total - before;
    world->status = WORLD_MOVING;
    for (int i = 0; i < population_count(world); i++) {
        BodyState *state = population_state(world, i);
        state->asleep = state->knows_contacts = false;
        state->calm_steps = 0;
    }
}

bool world_init(World *world, Stage *stage, const Ball *balls, int ball_count,
                IntegratorId integrator, double rate)
{
    *world = (World){
        .integrator = integrator, .rate = rate, .clock.direction = 1, .rough_at = -INFINITY};
    const WorldChange fill = {.stage = stage, .inserted = balls, .inserted_count = ball_count};
    if (!world_change(world, &fill))
        return false;
    world->ledger = (Ledger){.initial = world->ledger.added}; /* which is all that it has */
    return true;
}

static int tally_count(const World *world)
{
    return world->stage->source_count + world->stage->drain_count;
}

static void copy_arrays(World *copy, const World *world)
{
    memcpy(copy->balls, world->balls, (size_t)world->ball_count * sizeof(Ball));
    memcpy(copy->planks, world->planks, (size_t)world_plank_count(world) * sizeof(MovingPlank));
    memcpy(copy->links, world->links, (size_t)world->link_count * sizeof(Link));
    memcpy(copy->tallies, world->tallies, (size_t)tally_count(world) * sizeof(Tally));
    copy->ball_count = world->ball_count;
    copy->link_count = world->link_count;
    population_take_reactions(copy, &copy->store, &world->store);
}

bool world_copy(World *copy, const World *world)
{
    if (!population_reserve(copy, world->stage, world->ball_count) ||
        !ARRAY_RESERVE(copy->store.items, copy->store.capacity, population_reactions(world)))
        return false;
    Stage *old = copy->stage;
    copy->stage = stage_share(world->stage);
    stage_release(old);
    copy_arrays(copy, world);
    copy->last_id = world->last_id;
    copy->integrator = world->integrator;
    copy->rate = world->rate;
    copy->rate_is_named = world->rate_is_named;
    copy->is_compared = world->is_compared;
    copy->clock = world->clock;
    copy->rough_at = world->rough_at;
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
    free(world->planks);
    free(world->store.items);
    free(world->spare_store.items);
    free(world->births.items);
    free(world->links);
    free(world->tallies);
    free(world->impacts.items);
    *world = (World){0};
}

size_t world_footprint(const World *world)
{
    return sizeof *world + ((size_t)world->ball_count + 1) * sizeof(Ball) +
           ((size_t)world_plank_count(world) + 1) * sizeof(MovingPlank) +
           ((size_t)population_reactions(world) + 1) * sizeof(Reaction) +
           ((size_t)world->stage->link_count + 1) * sizeof(Link) +
           ((size_t)tally_count(world) + 1) * sizeof(Tally);
}

static StepOutcome begin_step(World *world)
{
    if (!population_tidy_store(world) || !traffic_prepare(world))
        return STEP_OUT_OF_MEMORY;
    if (!world->step)
        world->step = step_new(world->stage, world->ball_capacity);
    if (!world->step)
        return STEP_OUT_OF_MEMORY;
    const StepInput input = world_step_input(world);
    return step_begin(world->step, &input);
}

static int compare_records(const void *first, const void *second)
{
    const ImpactRecord *a = first;
    const ImpactRecord *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->serial - b->serial;
}

/* A step's log names bodies by their indices, and has each pile's impacts after all the others. */
static void edit_log(World *world)
{
    ImpactLog *log = &world->impacts;
    for (int i = 0; i < log->count; i++) {
        ImpactRecord *record = &log->items[i];
        const int ids[] = {record->ball == NO_BODY ? 0 : world->balls[record->ball].id,
                           record->other == NO_BODY || record->other >= world->ball_count
                               ? 0
                               : world->balls[record->other].id};
        record->ball = ids[1] > 0 ? int_min(ids[0], ids[1]) : ids[0];
        record->other = ids[1] > 0 ? int_max(ids[0], ids[1]) : 0;
        record->serial = i;
    }
    if (log->count > 1)
        qsort(log->items, (size_t)log->count, sizeof *log->items, compare_records);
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
    const long long rough_steps = world->ledger.rough_steps;
    const StepOutcome outcome =
        step_is_under_way(world->step) ? step_resume(world->step) : begin_step(world);
    if (outcome == STEP_UNFINISHED)
        return false;
    world->status = STATUS_AFTER[outcome];
    if (world_failed(world)) {
        world->impacts.count = 0;
        return true;
    }
    traffic_admit(world);
    edit_log(world);
    world->steps++;
    if (tally_count(world) > 0)
        traffic_update(world);
    if (world->ledger.rough_steps > rough_steps)
        world->rough_at = world_time(world);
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

Energy world_energy(const World *world)
{
    Energy energy = {0};
    if (!world->stage)
        return energy;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        energy.kinetic += ball_kinetic(ball, ball->centre.velocity, ball->spin);
    const Forces forces = world_forces(world);
    energy.potential = forces_potential(&forces, world->balls, world->ball_count);
    for (int i = 0; i < world_plank_count(world); i++) {
        const Mount *mount = &world->stage->mounts[i];
        energy.kinetic += mount_kinetic(mount, world->planks[i].velocity);
        energy.potential -=
            mount->mass *
            vec_dot(world->stage->gravity, mount_centre_of_mass(mount, world->planks[i].position));
    }
    energy.total = energy.kinetic + energy.potential;
    energy.drift = energy.total + world->ledger.lost - world->ledger.added - world->ledger.initial;
    return energy;
}

Vec3 world_momentum(const World *world)
{
    Vec3 sum = VEC3_ZERO;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        const Vec2 momentum = vec_scale(ball->centre.velocity, ball->mass);
        sum = vec3_add(sum, vec3_of(momentum, vec_cross(ball->centre.position, momentum) +
                                                  ball_moment(ball) * ball->spin));
    }
    return sum;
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
    world->balls[ball].state.pile_steps = 0;
    intervene(world, before);
}

void world_kick(World *world, Vec2 (*gain)(const Ball *ball, void *context), void *context)
{
    const double before = world_energy(world).total;
    for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        ball->centre.velocity = vec_add(ball->centre.velocity, gain(ball, context));
    }
    intervene(world, before);
}

void world_reverse(World *world)
{
    const double before = world_energy(world).total;
    for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        ball->centre.velocity = vec_scale(ball->centre.velocity, -1);
        ball->spin = -ball->spin;
    }
    for (int i = 0; i < world_plank_count(world); i++)
        world->planks[i].velocity = vec3_scale(world->planks[i].velocity, -1);
    world->clock =
        (DriveClock){drive_time(world->clock, 2 * world_time(world)), -world->clock.direction};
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
