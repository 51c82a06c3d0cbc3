#include "physics/traffic.h"

#include <stdlib.h>

#include "base/random.h"
#include "physics/population.h"

/* Steps; a ball that is due no later than this after the end of one is made in it. */
static const double ROUNDING = 1e-6;

static int ball_limit(const World *world)
{
    return world->stage->attraction != 0 ? BALL_LIMIT_WITH_ATTRACTION : BALL_LIMIT;
}

bool world_is_full(const World *world)
{
    return world->ball_count >= ball_limit(world);
}

bool world_is_won(const World *world)
{
    for (int i = 0; i < world->stage->drain_count; i++) {
        if (world->stage->drains[i].is_goal && world_drained(world, i) > 0)
            return true;
    }
    return false;
}

static Ball next_ball(const Source *source, long long made)
{
    Random random = {source->seed};
    random.state = random_bits(&random) ^ (uint64_t)made;
    const Vec2 turn = vec_polar(1, random_between(&random, -source->spread, source->spread));
    Ball ball = source->ball;
    const Vec2 velocity = ball.centre.velocity;
    ball.centre.velocity = vec_step(vec_scale(velocity, turn.x), vec_left(velocity), turn.y);
    if (source->color_count > 0)
        ball.color = source->colors[made % source->color_count];
    return ball;
}

static bool has_more(const World *world, int source, long long made)
{
    const long long count = world->stage->sources[source].count;
    return count == 0 || made < count;
}

/* A source that has had to wait tries again at the end of the step. */
static bool list_births(World *world, int source)
{
    Births *births = &world->births;
    const double length = 1 / world->rate;
    const Tally tally = world->tallies[source];
    const double first = tally.due < world_time(world) ? length : tally.due - world_time(world);
    for (int i = 0; has_more(world, source, tally.balls + i); i++) {
        const double time = first + i * world->stage->sources[source].every;
        if (time > length * (1 + ROUNDING) ||
            world->ball_count + births->count >= ball_limit(world))
            break;
        if (!ARRAY_RESERVE(births->items, births->capacity, births->count + 1))
            return false;
        births->items[births->count++] = (Birth){lesser(time, length), source, tally.balls + i};
    }
    return true;
}

static int compare_births(const void *first, const void *second)
{
    const Birth *a = first;
    const Birth *b = second;
    if (a->time != b->time)
        return a->time < b->time ? -1 : 1;
    return a->source - b->source;
}

bool traffic_prepare(World *world)
{
    Births *births = &world->births;
    births->count = 0;
    for (int i = 0; i < world->stage->source_count; i++) {
        if (!list_births(world, i))
            return false;
    }
    if (births->count == 0)
        return true;
    if (!population_reserve(world, world->stage, world->ball_count + births->count))
        return false;
    qsort(births->items, (size_t)births->count, sizeof *births->items, compare_births);
    for (int i = 0; i < births->count; i++) {
        const Ball ball =
            next_ball(&world->stage->sources[births->items[i].source], births->items[i].serial);
        world->balls[world->ball_count + i] = population_newcomer(world, &ball);
    }
    return true;
}

/* After a wait, the next ball comes `every` later. */
void traffic_admit(World *world)
{
    const Body *bodies = step_bodies(world->step);
    for (const Birth *birth = world->births.items;
         birth < world->births.items + world->births.count; birth++) {
        const int index = world->ball_count++;
        Tally *tally = &world->tallies[birth->source];
        if (bodies[index].is_unborn)
            continue;
        world->balls[index].id = ++world->last_id;
        const double from = tally->due < world_time(world) || birth->serial > tally->balls
                                ? world_time(world) + birth->time
                                : tally->due;
        *tally = (Tally){tally->balls + 1, from + world->stage->sources[birth->source].every};
    }
}

/* J; of the balls. */
static double energy_of(const World *world)
{
    const Forces forces = world_forces(world);
    double energy = forces_potential(&forces, world->balls, world->ball_count);
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        energy += ball_kinetic(ball, ball->centre.velocity, ball->spin);
    return energy;
}

/* Marks the drained balls with negative ids. Returns whether there were any. */
static bool count_drained(World *world)
{
    const Body *bodies = step_bodies(world->step);
    bool any = false;
    for (int i = 0; world->stage->drain_count > 0 && i < world->ball_count; i++) {
        if (bodies[i].drain == NO_DRAIN)
            continue;
        world->tallies[world->stage->source_count + bodies[i].drain].balls++;
        world->balls[i].id = -world->balls[i].id;
        any = true;
    }
    return any;
}

/* What the drained balls leave behind feels other forces now. */
static void remove_drained(World *world)
{
    bool were_tied = world->stage->attraction != 0;
    world->ledger.added -= energy_of(world);
    for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        were_tied |= ball->id < 0 && ball->tied;
        ball->id = int_max(ball->id, 0);
    }
    population_sweep(world);
    world->ledger.added += energy_of(world);
    for (Ball *ball = world->balls; were_tied && ball < world->balls + world->ball_count; ball++) {
        if (ball->first_link != NO_LINK || world->stage->attraction != 0)
            ball->centre.memory = KNOWS_NOTHING;
    }
}

void traffic_update(World *world)
{
    const int before = world->ball_count - world->births.count;
    const bool drains = count_drained(world);
    int unborn = 0;
    for (int i = before; i < world->ball_count; i++)
        unborn += world->balls[i].id == 0;
    if (unborn == world->births.count)
        world->ball_count = before;
    else if (unborn > 0)
        population_sweep(world);
    const bool changed = drains || world->ball_count > before;
    if (drains)
        remove_drained(world);
    if (changed)
        step_abandon(world->step);
    bool pending = false;
    for (int i = 0; i < world->stage->source_count; i++)
        pending |= has_more(world, i, world->tallies[i].balls) &&
                   world->tallies[i].due > world_time(world) && !world_is_full(world);
    if ((changed || pending) && world->status == WORLD_RESTING)
        world->status = WORLD_MOVING;
}
