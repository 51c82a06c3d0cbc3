#include "physics/population.h"

#include <stdlib.h>
#include <string.h>

/* The working memory is sized for one stage and the room that there is for balls. */
static void drop_step(World *world)
{
    step_free(world->step);
    world->step = NULL;
}

bool population_reserve_caches(World *world)
{
    return ARRAY_RESERVE(world->caches, world->cache_capacity, world->ball_capacity);
}

bool population_reserve(World *world, const Stage *stage, int balls)
{
    const int bodies =
        balls + int_max(stage->hinge_count, world_body_count(world) - world->ball_count);
    if (bodies > world->ball_capacity || stage != world->stage)
        drop_step(world);
    return ARRAY_RESERVE(world->balls, world->ball_capacity, bodies) &&
           (!world->caches || population_reserve_caches(world)) &&
           ARRAY_RESERVE(world->links, world->link_capacity, stage->link_count) &&
           ARRAY_RESERVE(world->tallies, world->tally_capacity,
                         stage->source_count + stage->drain_count);
}

/* A pack knows its balls and fixtures by their indices, and has velocities of its own. */
static void unpack(World *world)
{
    pack_release(&world->pack, world->balls, world->caches);
}

static void tie_end(World *world, int link, int end, int ball)
{
    Link *tie = &world->links[link];
    tie->next[end] = world->balls[ball].first_link;
    world->balls[ball].first_link = link;
    world->balls[ball].tied |= tie->kind != LINK_SPRING || tie->other != NO_BALL;
}

/* Chains each ball's links together, in their order. Cached contacts name links and fixtures by
 * indices that no longer hold. */
static void tie_links(World *world)
{
    for (int i = 0; i < world->ball_count; i++) {
        world->balls[i].first_link = NO_LINK;
        world->balls[i].tied = false;
        if (world->caches)
            cache_keep_balls(&world->caches[i], &world->balls[i]);
    }
    for (int i = world->link_count - 1; i >= 0; i--) {
        tie_end(world, i, 0, world->links[i].ball);
        if (world->links[i].other != NO_BALL)
            tie_end(world, i, 1, world->links[i].other);
    }
}

/* Moves the balls from the index `from` on, and the hinges, so that they start at `to`. */
static void shift(World *world, int from, int to)
{
    unpack(world);
    const size_t later = (size_t)(world_body_count(world) - from);
    memmove(world->balls + to, world->balls + from, later * sizeof(Ball));
    if (world->caches)
        memmove(world->caches + to, world->caches + from, later * sizeof(ContactCache));
    world->ball_count += to - from;
    for (Link *link = world->links; link < world->links + world->link_count; link++) {
        link->ball += link->ball >= from ? to - from : 0;
        link->other += link->other >= from ? to - from : 0;
    }
}

static void weigh(World *world, int first, int end)
{
    const Forces forces = world_forces(world);
    for (Ball *ball = world->balls + first; ball < world->balls + end; ball++)
        ball->well = forces_well(&forces, ball->centre.position);
}

void population_insert(World *world, int index, const Ball *balls, int count)
{
    shift(world, index, index + count);
    for (int i = 0; i < count; i++) {
        Ball *ball = &world->balls[index + i];
        *ball = balls[i];
        ball->id = ++world->last_id;
        ball->first_link = NO_LINK;
        ball->origin = NO_BALL;
        ball->calm_steps = ball->packed = ball->cached_contacts = 0;
        ball->tied = ball->in_pile = ball->asleep = false;
    }
    weigh(world, index, index + count);
}

void population_remove(World *world, int first, int count)
{
    const int links = world->link_count;
    world->link_count = 0;
    for (const Link *link = world->links; link < world->links + links; link++) {
        if ((link->ball < first || link->ball >= first + count) &&
            (link->other < first || link->other >= first + count))
            world->links[world->link_count++] = *link;
    }
    shift(world, first + count, first);
    if (world->link_count < links)
        tie_links(world);
}

/* The index of the first ball that is not one of the scene's before `origin`. */
static int place_of_origin(const World *world, int origin)
{
    int low = 0;
    for (int high = world->ball_count; low < high;) {
        const int middle = (low + high) / 2;
        if (world->balls[middle].origin != NO_BALL && world->balls[middle].origin < origin)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int find_origin(const World *world, int origin)
{
    const int place = place_of_origin(world, origin);
    return place < world->ball_count && world->balls[place].origin == origin ? place : NO_BALL;
}

static void copy_links(World *world, const Stage *stage)
{
    world->link_count = 0;
    for (const Link *defined = stage->links; defined < stage->links + stage->link_count;
         defined++) {
        Link link = *defined;
        link.ball = find_origin(world, link.ball);
        link.other = link.other == NO_BALL ? NO_BALL : find_origin(world, link.other);
        if (link.ball != NO_BALL && (link.other != NO_BALL || defined->other == NO_BALL))
            world->links[world->link_count++] = link;
    }
    tie_links(world);
}

static bool same_place(Vec2 a, Vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static bool same_hinge(const Fixture *a, const Fixture *b)
{
    return same_place(a->origin, b->origin) && same_place(fixture_end(a), fixture_end(b)) &&
           a->pivot.share == b->pivot.share && a->pivot.spin == b->pivot.spin &&
           a->pivot.mass == b->pivot.mass && a->pivot.least == b->pivot.least &&
           a->pivot.most == b->pivot.most;
}

/* An edit adds, removes or changes one thing, so what was there before is at most
 * one place away. */
enum { NEIGHBOURHOOD = 1 };

static Ball carried_hinge(const World *world, const Stage *stage, int hinge)
{
    Ball ball = stage_hinge_ball(stage, hinge);
    const int count = world_body_count(world) - world->ball_count;
    for (int i = int_max(hinge - NEIGHBOURHOOD, 0); i <= hinge + NEIGHBOURHOOD && i < count; i++) {
        const Ball *old = &world->balls[world->ball_count + i];
        if (same_hinge(stage_plank_of(world->stage, old), stage_plank_of(stage, &ball))) {
            ball.centre = old->centre;
            ball.reversed = old->reversed;
        }
    }
    return ball;
}

static Tally carried_source(const World *world, const Source *source, int index)
{
    const double now = world->stage ? world_time(world) : 0;
    const int count = world->stage ? world->stage->source_count : 0;
    for (int i = int_max(index - NEIGHBOURHOOD, 0); i <= index + NEIGHBOURHOOD && i < count; i++) {
        const Source *old = &world->stage->sources[i];
        if (same_place(old->ball.centre.position, source->ball.centre.position) &&
            old->every == source->every)
            return world->tallies[i];
    }
    return (Tally){0, now + source->every};
}

static Tally carried_drain(const World *world, const Drain *drain, int index)
{
    const int count = world->stage ? world->stage->drain_count : 0;
    for (int i = int_max(index - NEIGHBOURHOOD, 0); i <= index + NEIGHBOURHOOD && i < count; i++) {
        const Box *old = &world->stage->drains[i].box;
        if (same_place(old->low, drain->box.low) && same_place(old->high, drain->box.high))
            return world->tallies[world->stage->source_count + i];
    }
    return (Tally){0, 0};
}

static void carry_over(World *world, const Stage *stage, Ball *hinges, Tally *tallies)
{
    for (int i = 0; i < stage->hinge_count; i++)
        hinges[i] = carried_hinge(world, stage, i);
    for (int i = 0; i < stage->source_count; i++)
        tallies[i] = carried_source(world, &stage->sources[i], i);
    for (int i = 0; i < stage->drain_count; i++)
        tallies[stage->source_count + i] = carried_drain(world, &stage->drains[i], i);
    memcpy(world->balls + world->ball_count, hinges, (size_t)stage->hinge_count * sizeof *hinges);
    memcpy(world->tallies, tallies,
           (size_t)(stage->source_count + stage->drain_count) * sizeof *tallies);
}

static bool same_attractors(const Stage *a, const Stage *b)
{
    bool same = a->attractor_count == b->attractor_count;
    for (int i = 0; same && i < a->attractor_count; i++)
        same = same_place(a->attractors[i].centre, b->attractors[i].centre) &&
               a->attractors[i].radius == b->attractors[i].radius &&
               a->attractors[i].strength == b->attractors[i].strength;
    return same;
}

bool population_restage(World *world, Stage *stage)
{
    Ball *hinges = array_new(stage->hinge_count, sizeof *hinges);
    Tally *tallies = array_new(stage->source_count + stage->drain_count, sizeof *tallies);
    const bool room = hinges && tallies;
    if (room) {
        carry_over(world, stage, hinges, tallies);
        Stage *old = world->stage;
        world->stage = stage_share(stage);
        if (old && !same_attractors(old, stage))
            weigh(world, 0, world->ball_count);
        stage_release(old);
    }
    free(hinges);
    free(tallies);
    return room;
}

void population_splice(World *world, int first, int removed, const Ball *inserted, int count)
{
    const int place = place_of_origin(world, first);
    population_remove(world, place, place_of_origin(world, first + removed) - place);
    for (int i = place; i < world->ball_count && world->balls[i].origin != NO_BALL; i++)
        world->balls[i].origin += count - removed;
    population_insert(world, place, inserted, count);
    for (int i = 0; i < count; i++)
        world->balls[place + i].origin = first + i;
    copy_links(world, world->stage);
}

void population_settle(World *world)
{
    unpack(world);
    for (int i = 0; i < world_body_count(world); i++)
        world->balls[i].centre.memory = KNOWS_NOTHING;
    step_abandon(world->step);
}

static Fixture hinged_plank(const World *world, const Ball *hinge)
{
    return fixture_turned(stage_plank_of(world->stage, hinge),
                          stage_hinge_of(world->stage, hinge)->pivot, hinge->centre.position.x);
}

Fixture world_fixture(const World *world, int index)
{
    const Fixture *fixture = &world->stage->fixtures[index];
    for (int i = world->ball_count; fixture->kind == FIXTURE_HINGED && i < world_body_count(world);
         i++) {
        if (stage_hinge_of(world->stage, &world->balls[i])->fixture == index)
            return hinged_plank(world, &world->balls[i]);
    }
    return *fixture;
}

static bool overlaps(const Fixture *fixture, const Ball *ball)
{
    return fixture_separation(fixture, ball->centre.position, ball->radius).gap <
           -STARTING_OVERLAP * ball->radius;
}

bool world_has_room(const World *world, const Ball *ball)
{
    const Stage *stage = world->stage;
    for (const Ball *other = world->balls; other < world->balls + world->ball_count; other++) {
        if (!ball->ghost && !other->ghost &&
            vec_square(vec_sub(ball->centre.position, other->centre.position)) <
                square(ball->radius + other->radius))
            return false;
    }
    for (int i = world->ball_count; i < world_body_count(world); i++) {
        const Fixture plank = hinged_plank(world, &world->balls[i]);
        if (overlaps(&plank, ball))
            return false;
    }
    for (int i = 0; i < stage->fixture_count + (stage->walls ? WALL_COUNT : 0); i++) {
        if (stage->fixtures[i].kind != FIXTURE_HINGED && overlaps(&stage->fixtures[i], ball))
            return false;
    }
    return true;
}
