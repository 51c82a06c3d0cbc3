#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"

static bool reserve(World *world, int balls, int links)
{
    return ARRAY_RESERVE(world->balls, world->ball_capacity, balls) &&
           ARRAY_RESERVE(world->caches, world->cache_capacity, balls) &&
           ARRAY_RESERVE(world->links, world->link_capacity, links);
}

static void set_stage(World *world, Stage *stage)
{
    Stage *old = world->stage;
    world->stage = stage_share(stage);
    stage_release(old);
}

/* The working memory is sized for one stage and one number of balls. */
static void drop_step(World *world)
{
    step_free(world->step);
    world->step = NULL;
}

static void tie_end(World *world, int link, int end, int ball)
{
    Link *tie = &world->links[link];
    tie->next[end] = world->balls[ball].first_link;
    world->balls[ball].first_link = link;
    world->balls[ball].tied |= tie->kind != LINK_SPRING || tie->other != NO_BALL;
}

/* Chains each ball's links together, in their order. */
static void tie_links(World *world)
{
    for (int i = 0; i < world->ball_count; i++) {
        world->balls[i].first_link = NO_LINK;
        world->balls[i].tied = false;
    }
    for (int i = world->link_count - 1; i >= 0; i--) {
        tie_end(world, i, 0, world->links[i].ball);
        if (world->links[i].other != NO_BALL)
            tie_end(world, i, 1, world->links[i].other);
    }
}

/* Fixtures and links go by their indices, which a new stage changes. */
static void forget_stage(World *world)
{
    for (int i = 0; i < world->ball_count; i++)
        cache_keep_balls(&world->caches[i], &world->balls[i]);
}

static Forces forces_of(const World *world)
{
    const Stage *stage = world->stage;
    return (Forces){stage->gravity, stage->attraction, stage->attractors, stage->attractor_count,
                    world->links,   world->link_count, world->balls,      world->ball_count};
}

/* After any change from outside: the integrator's memory and a half-done step no longer hold. */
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
    for (int i = 0; i < world->ball_count; i++) {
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

bool world_copy(World *copy, const World *world)
{
    if (!reserve(copy, world->ball_count, world->link_count))
        return false;
    if (copy->stage != world->stage || copy->ball_count != world->ball_count)
        drop_step(copy);
    set_stage(copy, world->stage);
    const World own = *copy;
    *copy = *world;
    copy->balls = own.balls;
    copy->ball_capacity = own.ball_capacity;
    copy->caches = own.caches;
    copy->cache_capacity = own.cache_capacity;
    copy->links = own.links;
    copy->link_capacity = own.link_capacity;
    copy->step = own.step;
    step_abandon(copy->step);
    memcpy(copy->balls, world->balls, (size_t)world->ball_count * sizeof(Ball));
    memcpy(copy->links, world->links, (size_t)world->link_count * sizeof(Link));
    for (int i = 0; i < world->ball_count; i++) {
        if (world->balls[i].cached_contacts > 0)
            copy->caches[i] = world->caches[i];
    }
    return true;
}

void world_free(World *world)
{
    step_free(world->step);
    stage_release(world->stage);
    free(world->balls);
    free(world->caches);
    free(world->links);
    *world = (World){0};
}

static StepOutcome work(World *world)
{
    if (!world->step)
        world->step = step_new(world->stage, world->ball_count);
    if (!world->step)
        return STEP_OUT_OF_MEMORY;
    const StepInput input = {world->stage,      world->balls,    world->caches, forces_of(world),
                             world->integrator, 1 / world->rate, &world->ledger};
    return step_work(world->step, &input);
}

bool world_work(World *world)
{
    static const WorldStatus STATUS_AFTER[] = {
        [STEP_UNFINISHED] = WORLD_MOVING,           [STEP_DONE] = WORLD_MOVING,
        [STEP_DONE_AT_REST] = WORLD_RESTING,        [STEP_DIVERGED] = WORLD_DIVERGED,
        [STEP_OUT_OF_MEMORY] = WORLD_OUT_OF_MEMORY,
    };
    if (world->status == WORLD_MOVING) {
        const StepOutcome outcome = work(world);
        if (outcome == STEP_UNFINISHED)
            return false;
        world->status = STATUS_AFTER[outcome];
    }
    world->steps += !world_failed(world);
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

double world_time(const World *world)
{
    return world->epoch + (double)world->steps / world->rate;
}

Energy world_energy(const World *world)
{
    Energy energy = {0};
    for (int i = 0; i < world->ball_count; i++) {
        const Ball *ball = &world->balls[i];
        energy.kinetic += ball_kinetic(ball, ball->centre.velocity, ball->spin);
    }
    if (world->stage) {
        const Forces forces = forces_of(world);
        energy.potential = forces_potential(&forces);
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

bool world_change(World *world, const WorldChange *change)
{
    const int later = world->ball_count - change->first - change->removed;
    const int count = change->first + change->inserted_count + later;
    const double before = world_energy(world).total;
    if (!reserve(world, count, change->stage->link_count))
        return false;

    const int from = change->first + change->removed;
    const int to = change->first + change->inserted_count;
    memmove(world->balls + to, world->balls + from, (size_t)later * sizeof(Ball));
    memmove(world->caches + to, world->caches + from, (size_t)later * sizeof(ContactCache));
    for (int i = 0; i < change->inserted_count; i++) {
        Ball *ball = &world->balls[change->first + i];
        *ball = change->inserted[i];
        ball->id = ++world->last_id;
        ball->cached_contacts = 0;
        ball->in_pile = false;
    }
    world->ball_count = count;

    if (change->stage != world->stage)
        forget_stage(world);
    set_stage(world, change->stage);
    world->link_count = change->stage->link_count;
    memcpy(world->links, change->stage->links, (size_t)world->link_count * sizeof(Link));
    tie_links(world);
    drop_step(world);
    intervene(world, before);
    return true;
}
