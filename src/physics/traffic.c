#include "physics/traffic.h"

#include "base/random.h"
#include "physics/population.h"

bool world_is_full(const World *world)
{
    return world->ball_count >=
           (world->stage->attraction != 0 ? BALL_LIMIT_WITH_ATTRACTION : BALL_LIMIT);
}

bool world_is_won(const World *world)
{
    for (int i = 0; i < world->stage->drain_count; i++) {
        if (world->stage->drains[i].is_goal && world_drained(world, i) > 0)
            return true;
    }
    return false;
}

/* J */
static double energy_of(const World *world, int index)
{
    const Forces forces = world_forces(world);
    const Ball *ball = &world->balls[index];
    return ball_kinetic(ball, ball->centre.velocity, ball->spin) +
           forces_potential_of(&forces, index);
}

static int drain_at(const Stage *stage, Vec2 point)
{
    for (int i = 0; i < stage->drain_count; i++) {
        if (box_contains(&stage->drains[i].box, &(Box){point, point}))
            return i;
    }
    return -1;
}

/* Returns whether it took any. A sleeper has already been looked at where it lies. */
static bool drain(World *world)
{
    const int before = world->ball_count;
    for (int i = world->ball_count - 1; i >= 0; i--) {
        const int taker =
            world->balls[i].asleep ? -1 : drain_at(world->stage, world->balls[i].centre.position);
        if (taker < 0)
            continue;
        world->tallies[world->stage->source_count + taker].balls++;
        world->ledger.added -= energy_of(world, i);
        population_remove(world, i, 1);
    }
    return world->ball_count < before;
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

typedef enum { SOURCE_IDLE, SOURCE_PENDING, SOURCE_MADE } SourceOutcome;

/* A ball is made at the step nearest to its time. After a wait, the next comes `every` later. */
static SourceOutcome run_source(World *world, int index)
{
    const Source *source = &world->stage->sources[index];
    const Tally tally = world->tallies[index];
    const double now = world_time(world);
    const double half_step = 0.5 / world->rate;
    if (source->count > 0 && tally.balls >= source->count)
        return SOURCE_IDLE;
    if (now + half_step < tally.due)
        return SOURCE_PENDING;
    if (world_is_full(world) || !world_has_room(world, &source->ball))
        return SOURCE_IDLE;
    if (!population_reserve(world, world->stage, world->ball_count + 1)) {
        world->status = WORLD_OUT_OF_MEMORY;
        return SOURCE_IDLE;
    }
    const Ball ball = next_ball(source, tally.balls);
    population_insert(world, world->ball_count, &ball, 1);
    world->ledger.added += energy_of(world, world->ball_count - 1);
    const double from = now - tally.due > 2 * half_step ? now : tally.due;
    world->tallies[index] = (Tally){tally.balls + 1, from + source->every};
    return SOURCE_MADE;
}

void traffic_update(World *world)
{
    bool changed = world->stage->drain_count > 0 && drain(world);
    bool pending = false;
    for (int i = 0; i < world->stage->source_count; i++) {
        const SourceOutcome outcome = run_source(world, i);
        changed |= outcome == SOURCE_MADE;
        pending |= outcome == SOURCE_PENDING;
    }
    if (changed)
        population_settle(world);
    /* Balls that attract each other sleep all together or not at all. */
    for (int i = 0; changed && world->stage->attraction != 0 && i < world_body_count(world); i++)
        world->balls[i].asleep = false;
    if ((changed || pending) && world->status == WORLD_RESTING)
        world->status = WORLD_MOVING;
}
