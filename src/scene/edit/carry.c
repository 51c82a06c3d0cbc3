#include "scene/edit/carry.h"

#include "scene/place/room.h"

/* m; by which a new rod or rope may miss its length. */
static const double LINK_ROUNDING = 1e-9;

static Splice splice_undone(Splice splice)
{
    return (Splice){splice.first, splice.inserted, splice.removed};
}

SceneChange change_undone(const SceneChange *change)
{
    return (SceneChange){splice_undone(change->balls), splice_undone(change->fixtures),
                         change->reseats};
}

static bool is_inserted(Splice splice, int index)
{
    return index >= splice.first && index < splice.first + splice.inserted;
}

static bool overlaps(const Fixture *fixture, const Ball *ball)
{
    return fixture_separation(fixture, ball->centre.position, ball->radius).gap <
           -STARTING_OVERLAP * ball->radius;
}

static bool is_in_the_way(const Fixture *fixture, const World *world)
{
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
        if (overlaps(fixture, ball))
            return true;
    }
    return false;
}

static bool has_room(Room *room, const World *world, const Ball *ball)
{
    for (int i = 0; i < world->stage->mount_count; i++) {
        const Fixture plank = world_fixture(world, world->stage->mounts[i].fixture);
        if (overlaps(&plank, ball))
            return false;
    }
    return room_obstacle(room, ball, STARTING_OVERLAP).kind == OBSTACLE_NONE;
}

static Fit fit_things(const World *changed, const SceneChange *change)
{
    for (int i = change->fixtures.first; is_inserted(change->fixtures, i); i++) {
        const Fixture fixture = world_fixture(changed, i);
        if (is_in_the_way(&fixture, changed))
            return FIT_BLOCKED;
    }
    if (change->balls.inserted == 0)
        return FIT_GOOD;
    Room room;
    Fit fit = room_fill(&room, changed) ? FIT_GOOD : FIT_OUT_OF_MEMORY;
    for (int i = 0; fit == FIT_GOOD && i < changed->ball_count; i++) {
        const Ball *ball = &changed->balls[i];
        if (is_inserted(change->balls, ball->origin) && !has_room(&room, changed, ball))
            fit = FIT_BLOCKED;
    }
    room_free(&room);
    return fit;
}

static int id_of(const World *world, int ball)
{
    return ball == NO_BALL ? 0 : world->balls[ball].id;
}

/* Whether the running world has this link of the changed one already, stretched as it may be. */
static bool is_old(const Link *link, const World *changed, const World *running)
{
    const int ball = world_find_ball(running, id_of(changed, link->ball));
    for (int i = ball == NO_BALL ? NO_LINK : running->balls[ball].first_link; i != NO_LINK;
         i = link_next(&running->links[i], ball)) {
        const Link *old = &running->links[i];
        if (old->kind == link->kind && old->length == link->length &&
            id_of(running, link_far_ball(old, ball)) == id_of(changed, link->other) &&
            vec_distance(old->anchor, link->anchor) == 0)
            return true;
    }
    return false;
}

/* m */
static double span_of(const Link *link, const Ball *balls)
{
    const Vec2 near = balls[link->ball].centre.position;
    const Vec2 far = link_other_end(link, balls);
    return link->kind == LINK_PULLEY
               ? vec_distance(near, link->anchor) + vec_distance(far, link->anchor2)
               : vec_distance(near, far);
}

static Fit fit_links(const World *changed, const World *running)
{
    for (const Link *link = changed->links; link < changed->links + changed->link_count; link++) {
        const double stretch = span_of(link, changed->balls) - link->length;
        const double strain = link->kind == LINK_ROD ? fabs(stretch) : stretch;
        if (link_is_rigid(link) && strain > LINK_ROUNDING && !is_old(link, changed, running))
            return FIT_STRAINED;
    }
    return FIT_GOOD;
}

Fit carry_fit(const World *running, const World *start, const SceneChange *change)
{
    if (change->reseats)
        return FIT_STRAINED;
    World changed = {0};
    Fit fit = world_copy(&changed, running) && carry_change(&changed, start, change)
                  ? fit_things(&changed, change)
                  : FIT_OUT_OF_MEMORY;
    if (fit == FIT_GOOD)
        fit = fit_links(&changed, running);
    world_free(&changed);
    return fit;
}

bool carry_change(World *running, const World *start, const SceneChange *change)
{
    const WorldChange splice = {
        .stage = start->stage,
        .first = change->balls.first,
        .removed = change->balls.removed,
        .inserted = start->balls + change->balls.first,
        .inserted_count = change->balls.inserted,
    };
    return world_change(running, &splice);
}
