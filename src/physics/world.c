#include "physics/world.h"

#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "physics/step.h"

static bool reserve_balls(World *world, int count)
{
    Ball *balls = array_reserve(world->balls, &world->ball_capacity, count, sizeof *balls);
    if (balls)
        world->balls = balls;
    return balls != NULL;
}

bool world_reserve_loads(World *world, int count)
{
    Load *loads = array_reserve(world->loads, &world->load_capacity, count, sizeof *loads);
    if (loads)
        world->loads = loads;
    return loads != NULL;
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

static void tie_springs(World *world)
{
    for (int i = 0; i < world->ball_count; i++)
        world->balls[i].spring_count = 0;
    for (int i = world->stage->spring_count - 1; i >= 0; i--) {
        Ball *ball = &world->balls[world->stage->springs[i].ball];
        ball->first_spring = i;
        ball->spring_count++;
    }
}

static void forget_loads(World *world, int first, int count)
{
    for (int i = first; i < first + count; i++)
        world->balls[i].first_load = NO_LOAD;
}

/* After any change from outside: the integrator's memory and a half-done step no longer hold. */
static void disturb(World *world)
{
    for (int i = 0; i < world->ball_count; i++)
        world->balls[i].centre.primed = false;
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
    world->calm_steps = 0;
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
    if (!reserve_balls(copy, world->ball_count) || !world_reserve_loads(copy, world->load_count))
        return false;
    if (copy->stage != world->stage || copy->ball_count != world->ball_count)
        drop_step(copy);
    set_stage(copy, world->stage);
    const World own = *copy;
    *copy = *world;
    copy->balls = own.balls;
    copy->ball_capacity = own.ball_capacity;
    copy->loads = own.loads;
    copy->load_capacity = own.load_capacity;
    copy->step = own.step;
    step_abandon(copy->step);
    memcpy(copy->balls, world->balls, (size_t)world->ball_count * sizeof(Ball));
    if (world->load_count > 0)
        memcpy(copy->loads, world->loads, (size_t)world->load_count * sizeof(Load));
    return true;
}

void world_free(World *world)
{
    step_free(world->step);
    stage_release(world->stage);
    free(world->balls);
    free(world->loads);
    *world = (World){0};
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
        energy.potential += field_potential(world->stage, ball);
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
    /* A steady force gives each step an impulse in proportion to its length. */
    const double ratio = world->rate / rate;
    for (int i = 0; i < world->load_count; i++) {
        Impulse *impulse = &world->loads[i].impulse;
        *impulse =
            (Impulse){impulse->normal * ratio, impulse->slide * ratio, impulse->roll * ratio};
    }
    world->epoch = world_time(world);
    world->steps = 0;
    world->rate = rate;
    disturb(world);
}

void world_launch(World *world, int ball, Vec2 velocity)
{
    const double before = world_energy(world).total;
    world->balls[ball].centre.velocity = velocity;
    world->balls[ball].crowded = false;
    intervene(world, before);
}

bool world_change(World *world, const WorldChange *change)
{
    const int later = world->ball_count - change->first - change->removed;
    const int count = change->first + change->inserted_count + later;
    const double before = world_energy(world).total;
    if (!reserve_balls(world, count))
        return false;

    Ball *gap = world->balls + change->first;
    memmove(gap + change->inserted_count, gap + change->removed, (size_t)later * sizeof(Ball));
    for (int i = 0; i < change->inserted_count; i++)
        gap[i] = change->inserted[i];
    world->ball_count = count;
    if (later > 0 && change->removed !=
                         change->inserted_count) /* they were renumbered, and loads go by number */
        forget_loads(world, 0, count);
    else
        forget_loads(world, change->first, change->inserted_count);

    set_stage(world, change->stage);
    tie_springs(world);
    drop_step(world);
    intervene(world, before);
    return true;
}
