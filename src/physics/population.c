#include "physics/population.h"

#include <stdlib.h>
#include <string.h>

/* The working memory is sized for one stage and the room that there is for balls. */
static void drop_step(World *world)
{
    step_free(world->step);
    world->step = NULL;
}

bool population_reserve(World *world, const Stage *stage, int balls)
{
    if (balls > world->ball_capacity || stage != world->stage)
        drop_step(world);
    return ARRAY_RESERVE(world->balls, world->ball_capacity, balls) &&
           ARRAY_RESERVE(world->planks, world->plank_capacity, stage->mount_count) &&
           ARRAY_RESERVE(world->links, world->link_capacity, stage->link_count) &&
           ARRAY_RESERVE(world->tallies, world->tally_capacity,
                         stage->source_count + stage->drain_count);
}

int population_reactions(const World *world)
{
    int count = 0;
    for (int i = 0; i < population_count(world); i++)
        count += population_state(world, i)->reaction_count;
    return count;
}

void population_take_reactions(World *world, Store *to, const Store *from)
{
    to->count = 0;
    for (int i = 0; i < population_count(world); i++)
        store_move(to, from, population_state(world, i));
    to->live = to->count;
}

bool population_tidy_store(World *world)
{
    enum { FEW_REACTIONS = 1024 };
    if (2 * world->store.count <= 3 * world->store.live + population_count(world) + FEW_REACTIONS)
        return true;
    Store *tidy = &world->spare_store;
    if (!ARRAY_RESERVE(tidy->items, tidy->capacity, world->store.count))
        return false;
    const Store untidy = world->store;
    population_take_reactions(world, tidy, &untidy);
    world->store = *tidy;
    world->spare_store = untidy;
    step_follow_store(world->step);
    return true;
}

static void tie_end(World *world, int link, int end, int ball)
{
    Link *tie = &world->links[link];
    tie->next[end] = world->balls[ball].first_link;
    world->balls[ball].first_link = link;
    world->balls[ball].tied |= link_is_rigid(tie) || tie->other != NO_BALL;
    world->balls[ball].is_sprung |= !link_is_rigid(tie);
}

/* Chains each ball's links together, in their order. */
static void tie_links(World *world)
{
    for (int i = 0; i < world->ball_count; i++) {
        world->balls[i].first_link = NO_LINK;
        world->balls[i].tied = world->balls[i].is_sprung = false;
    }
    for (int i = world->link_count - 1; i >= 0; i--) {
        tie_end(world, i, 0, world->links[i].ball);
        if (world->links[i].other != NO_BALL)
            tie_end(world, i, 1, world->links[i].other);
    }
}

/* Reactions name their partners by index. This gives the owner's those that the function returns,
 * and drops the ones for which it returns a negative one. */
static void rename_partners(World *world, BodyState *owner,
                            int (*renamed)(const World *, Partner, const void *),
                            const void *change)
{
    const int count = owner->reaction_count;
    owner->reaction_count = 0;
    for (int i = 0; i < count; i++) {
        Reaction reaction = world->store.items[owner->first_reaction + i];
        const int index = renamed(world, reaction.partner, change);
        reaction.partner = partner_of(partner_kind(reaction.partner), int_max(index, 0));
        if (index >= 0)
            world->store.items[owner->first_reaction + owner->reaction_count++] = reaction;
    }
}

Ball population_newcomer(const World *world, const Ball *ball)
{
    const Forces forces = world_forces(world);
    Ball newcomer = *ball;
    newcomer.id = 0;
    newcomer.first_link = NO_LINK;
    newcomer.origin = NO_BALL;
    newcomer.tied = newcomer.is_sprung = false;
    newcomer.state = (BodyState){0};
    newcomer.centre.memory = KNOWS_NOTHING;
    newcomer.well = forces_well(&forces, ball->centre.position);
    return newcomer;
}

/* For a gap of gap[1] places that opens at gap[0]. */
static int after_gap(const World *world, Partner partner, const void *change)
{
    const int *gap = change;
    (void)world;
    return partner_index(partner) +
           (partner_kind(partner) == PARTNER_BALL && partner_index(partner) >= gap[0] ? gap[1] : 0);
}

void population_insert(World *world, int index, const Ball *balls, int count)
{
    const int gap[] = {index, count};
    for (int i = 0; index < world->ball_count && i < world->ball_count; i++)
        rename_partners(world, &world->balls[i].state, after_gap, gap);
    for (Link *link = world->links; link < world->links + world->link_count; link++) {
        link->ball += link->ball >= index ? count : 0;
        link->other += link->other >= index ? count : 0;
    }
    memmove(world->balls + index + count, world->balls + index,
            (size_t)(world->ball_count - index) * sizeof(Ball));
    world->ball_count += count;
    for (int i = 0; i < count; i++) {
        world->balls[index + i] = population_newcomer(world, &balls[i]);
        world->balls[index + i].id = ++world->last_id;
    }
}

/* During a sweep, a ball's first_link and a link's next[0] hold their new indices, or -1. */
static int after_sweep(const World *world, Partner partner, const void *change)
{
    const int index = partner_index(partner);
    (void)change;
    if (partner_kind(partner) == PARTNER_LINK || partner_kind(partner) == PARTNER_WHEEL)
        return world->links[index].next[0];
    return partner_kind(partner) == PARTNER_BALL ? world->balls[index].first_link : index;
}

void population_sweep(World *world)
{
    Ball *balls = world->balls;
    int ball_count = 0;
    int link_count = 0;
    for (int i = 0; i < world->ball_count; i++)
        balls[i].first_link = balls[i].id != 0 ? ball_count++ : NO_BALL;
    for (Link *link = world->links; link < world->links + world->link_count; link++) {
        const bool stays =
            balls[link->ball].id != 0 && (link->other == NO_BALL || balls[link->other].id != 0);
        link->ball = balls[link->ball].first_link;
        link->other = link->other == NO_BALL ? NO_BALL : balls[link->other].first_link;
        link->next[0] = stays ? link_count++ : NO_LINK;
    }
    for (int i = 0; i < world->ball_count; i++)
        rename_partners(world, &balls[i].state, after_sweep, NULL);
    for (int i = 0; i < world->link_count; i++) {
        if (world->links[i].next[0] != NO_LINK)
            world->links[world->links[i].next[0]] = world->links[i];
    }
    for (int i = 0; i < world->ball_count; i++) {
        if (balls[i].id != 0)
            balls[balls[i].first_link] = balls[i];
    }
    world->ball_count = ball_count;
    world->link_count = link_count;
    tie_links(world);
}

void population_remove(World *world, int first, int count)
{
    for (int i = first; i < first + count; i++)
        world->balls[i].id = 0;
    population_sweep(world);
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

static bool same_mount(const Stage *old_stage, const Mount *a, const Stage *stage, const Mount *b)
{
    const Fixture *planks[] = {&old_stage->fixtures[a->fixture], &stage->fixtures[b->fixture]};
    return same_place(planks[0]->origin, planks[1]->origin) &&
           same_place(fixture_end(planks[0]), fixture_end(planks[1])) &&
           same_place(vec3_xy(a->home), vec3_xy(b->home)) &&
           same_place(vec3_xy(a->axis), vec3_xy(b->axis)) && a->spin == b->spin &&
           a->mass == b->mass && a->stops[0] == b->stops[0] && a->stops[1] == b->stops[1] &&
           a->amplitude == b->amplitude && a->pulsation == b->pulsation;
}

/* An edit adds, removes or changes one thing, so what was there before is at most
 * one place away. */
enum { NEIGHBOURHOOD = 1 };

static MovingPlank carried_plank(const World *world, const Stage *stage, int index)
{
    const Mount *mount = &stage->mounts[index];
    for (int i = int_max(index - NEIGHBOURHOOD, 0);
         i <= index + NEIGHBOURHOOD && i < world_plank_count(world); i++) {
        if (same_mount(world->stage, &world->stage->mounts[i], stage, mount))
            return (MovingPlank){world->planks[i].position, .velocity = world->planks[i].velocity};
    }
    const double speed = mount->spin + mount->amplitude * mount->pulsation;
    return (MovingPlank){
        mount->home, .velocity = vec3_scale(
                         mount->axis, mount->mass > 0 ? speed : world->clock.direction * speed)};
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

static void carry_over(World *world, const Stage *stage, MovingPlank *planks, Tally *tallies)
{
    for (int i = 0; i < stage->mount_count; i++)
        planks[i] = carried_plank(world, stage, i);
    for (int i = 0; i < stage->source_count; i++)
        tallies[i] = carried_source(world, &stage->sources[i], i);
    for (int i = 0; i < stage->drain_count; i++)
        tallies[stage->source_count + i] = carried_drain(world, &stage->drains[i], i);
    memcpy(world->planks, planks, (size_t)stage->mount_count * sizeof *planks);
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

/* Only its contacts with other balls mean anything on a new stage. */
static int after_restaging(const World *world, Partner partner, const void *change)
{
    (void)world;
    (void)change;
    return partner_kind(partner) == PARTNER_BALL ? partner_index(partner) : -1;
}

bool population_restage(World *world, Stage *stage)
{
    MovingPlank *planks = array_new(stage->mount_count, sizeof *planks);
    Tally *tallies = array_new(stage->source_count + stage->drain_count, sizeof *tallies);
    const bool room = planks && tallies;
    if (room) {
        carry_over(world, stage, planks, tallies);
        Stage *old = world->stage;
        world->stage = stage_share(stage);
        const Forces forces = world_forces(world);
        const bool same_wells = !old || same_attractors(old, stage);
        for (Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
            rename_partners(world, &ball->state, after_restaging, NULL);
            ball->well = same_wells ? ball->well : forces_well(&forces, ball->centre.position);
        }
        stage_release(old);
    }
    free(planks);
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

static Fixture moving_plank(const World *world, int mount)
{
    return stage_plank_at(world->stage, &world->stage->mounts[mount],
                          world->planks[mount].position);
}

Fixture world_fixture(const World *world, int index)
{
    const Fixture *fixture = &world->stage->fixtures[index];
    for (int i = 0; fixture_moves(fixture) && i < world_plank_count(world); i++) {
        if (world->stage->mounts[i].fixture == index)
            return moving_plank(world, i);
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
    for (int i = 0; i < stage->mount_count; i++) {
        const Fixture plank = moving_plank(world, i);
        if (overlaps(&plank, ball))
            return false;
    }
    for (int i = 0; i < stage->fixture_count + (stage->walls ? WALL_COUNT : 0); i++) {
        if (!fixture_moves(&stage->fixtures[i]) && overlaps(&stage->fixtures[i], ball))
            return false;
    }
    return true;
}
