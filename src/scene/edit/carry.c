#include "scene/edit/carry.h"

#include "base/array.h"
#include "scene/place/occupancy.h"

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

static bool is_clear(Occupancy *taken, const World *world, const Ball *ball)
{
    for (int i = 0; i < world->stage->mount_count; i++) {
        const Fixture plank = world_fixture(world, world->stage->mounts[i].fixture);
        if (overlaps(&plank, ball))
            return false;
    }
    return occupancy_obstacle(taken, ball, STARTING_OVERLAP).kind == OBSTACLE_NONE;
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
    Occupancy taken;
    Fit fit = occupancy_fill(&taken, changed) ? FIT_GOOD : FIT_OUT_OF_MEMORY;
    for (int i = 0; fit == FIT_GOOD && i < changed->ball_count; i++) {
        const Ball *ball = &changed->balls[i];
        if (is_inserted(change->balls, ball->origin) && !is_clear(&taken, changed, ball))
            fit = FIT_BLOCKED;
    }
    occupancy_free(&taken);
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

static bool is_law(const Statement *statement, SceneKey key)
{
    if (statement->kind == STATEMENT_PARAM ||
        (statement->kind == STATEMENT_LABEL && key != SK_BALL))
        return true;
    /* A world knows these by all that they are, so that a changed one would start afresh. */
    if (statement->kind == STATEMENT_SOURCE ||
        statement_any(statement, KEYS(SK_PIVOT, SK_SLIDE)) != SK_TOTAL)
        return false;
    return keys_have(KEYS(SK_GRAVITY, SK_GRAVITY_X, SK_ATTRACTION, SK_STRENGTH, SK_STIFFNESS,
                          SK_DAMPING, SK_REST_LENGTH, SK_REST, SK_FX, SK_FY, SK_FREQUENCY, SK_BELT,
                          SK_BOUNCE, SK_FRICTION, SK_ROLLING, SK_DRAG, SK_AIR, SK_TRAIL,
                          SK_DURATION),
                     key);
}

static bool differ_in_laws_alone(const Statement *before, const Statement *after)
{
    for (SceneKey key = 0; key < SK_TOTAL; key++) {
        if (statement_get(before, key) != statement_get(after, key) && !is_law(before, key))
            return false;
    }
    return true;
}

bool laws_are_all_that_differ(const Scene *before, const Scene *after)
{
    for (int i = 0; i < before->count; i++) {
        if (!differ_in_laws_alone(before->statements[i], after->statements[i]))
            return false;
    }
    return differ_in_laws_alone(&before->world, &after->world);
}

/* A ball that came later has no line, and follows the world's in what it had from that. */
static void inherit(Ball *ball, const Statement *before, const Statement *after)
{
    const struct {
        SceneKey key;
        double *value;
    } laws[] = {{SK_BOUNCE, &ball->surface.bounce},
                {SK_FRICTION, &ball->surface.friction},
                {SK_ROLLING, &ball->surface.rolling},
                {SK_DRAG, &ball->drag},
                {SK_AIR, &ball->air}};
    for (int i = 0; i < COUNT_OF(laws); i++) {
        if (*laws[i].value == statement_get(before, laws[i].key))
            *laws[i].value = statement_get(after, laws[i].key);
    }
}

bool laws_carry(World *running, const World *start, const Statement *before, const Statement *after)
{
    if (!world_change(running, &(WorldChange){.stage = start->stage}))
        return false;
    for (Ball *ball = running->balls; ball < running->balls + running->ball_count; ball++) {
        if (ball->origin == NO_BALL) {
            inherit(ball, before, after);
            continue;
        }
        ball->surface = start->balls[ball->origin].surface;
        ball->drag = start->balls[ball->origin].drag;
        ball->air = start->balls[ball->origin].air;
    }
    return true;
}
