#include "support/measures.h"

/* m */
static double error_of(const World *world, const Link *link)
{
    const Vec2 ends[] = {position_of(world, link->ball), link_other_end(link, world->balls)};
    const double length = link->kind == LINK_PULLEY ? vec_distance(ends[0], link->anchor) +
                                                          vec_distance(ends[1], link->anchor2)
                                                    : vec_distance(ends[0], ends[1]);
    return link->kind == LINK_ROD ? fabs(length - link->length) : length - link->length;
}

double link_error(const World *world)
{
    double worst = 0;
    for (const Link *link = world->links; link < world->links + world->link_count; link++)
        worst = link_is_rigid(link) ? greater(worst, error_of(world, link)) : worst;
    return worst;
}

double depth_in_fixtures(const World *world)
{
    const int count = world->stage->fixture_count + (world->stage->walls ? WALL_COUNT : 0);
    double worst = 0;
    for (int k = 0; k < count; k++) {
        const Fixture fixture = world_fixture(world, k);
        for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++) {
            const double gap =
                fixture_separation(&fixture, ball->centre.position, ball->radius).gap;
            worst = greater(worst, -gap / ball->radius);
        }
    }
    return worst;
}

Vec2 momentum_of(const World *world)
{
    Vec2 sum = {0, 0};
    for (int i = 0; i < world->ball_count; i++)
        sum = vec_step(sum, velocity_of(world, i), world->balls[i].mass);
    return sum;
}

double angular_momentum_of(const World *world)
{
    double sum = 0;
    for (const Ball *ball = world->balls; ball < world->balls + world->ball_count; ball++)
        sum += ball->mass * vec_cross(ball->centre.position, ball->centre.velocity) +
               ball_moment(ball) * ball->spin;
    return sum;
}

Worst run_watching(World *world, double seconds)
{
    Worst worst = {0};
    for (long steps = lround(seconds * world->rate); steps > 0; steps--) {
        world_step(world);
        require(!world_failed(world), "%s failed at %g s", INTEGRATORS[world->integrator].name,
                world_time(world));
        worst.link_error = greater(worst.link_error, link_error(world));
        worst.depth = greater(worst.depth, depth_in_fixtures(world));
        worst.drift = greater(worst.drift, fabs(world_energy(world).drift));
        for (int i = 0; i < world->ball_count; i++)
            worst.speed = greater(worst.speed, vec_length(velocity_of(world, i)));
    }
    return worst;
}

Worst worst_of(const char *scene, double seconds)
{
    World world = world_from(scene);
    const Worst worst = run_watching(&world, seconds);
    world_free(&world);
    return worst;
}

/* Whether a gap of so many metres is a contact. One at rest may overlap by 2% of the radius. */
static bool is_contact(const Ball *ball, double gap)
{
    return gap > -0.02 * ball->radius && gap < 0.015 * ball->radius;
}

/* Another ball's force may lean from their normal by the angle of friction. A wall's may too, so
 * against one a ball is wedged by another that is up to twice that angle above it. */
bool is_borne(const World *world, const Ball *ball)
{
    const Vec2 at = ball->centre.position;
    const double reach = 1.015 * ball->radius;
    const bool is_at_wall = at.x < reach || at.x > world->stage->size.x - reach;
    const double steepest = (is_at_wall ? 2 : 1) * atan(ball->surface.friction);
    bool borne = is_contact(ball, at.y - ball->radius);
    for (const Ball *other = world->balls; other < world->balls + world->ball_count; other++) {
        const Vec2 span = vec_sub(other->centre.position, at);
        borne |= other != ball && atan2(span.y, fabs(span.x)) < steepest &&
                 is_contact(ball, vec_length(span) - ball->radius - other->radius);
    }
    for (int i = 0; i < world->stage->fixture_count; i++) {
        const Fixture plank = world_fixture(world, i);
        const Separation apart = fixture_separation(&plank, at, ball->radius);
        borne |= is_contact(ball, apart.gap) && apart.normal.y > 0;
    }
    return borne;
}

Bounds bounds_of(const World *world, const char *scene)
{
    const double total = world_energy(world).total;
    return (Bounds){scene, total, total - world->ledger.added, fabs(total), world->ledger.lost};
}

double worst_stretch(const World *world)
{
    double worst = 0;
    for (const Link *link = world->links; link < world->links + world->link_count; link++)
        worst = link_is_rigid(link) ? greater(worst, error_of(world, link) / link->length) : worst;
    return worst;
}

/* rad or m */
static double furthest_past_a_stop(const World *world)
{
    double worst = 0;
    for (int i = 0; i < world->stage->mount_count; i++) {
        const Mount *mount = &world->stage->mounts[i];
        const double travel = mount_travel(mount, world->planks[i].position);
        if (mount->mass > 0)
            worst = greater(worst, greater(mount->stops[0] - travel, travel - mount->stops[1]));
    }
    return worst;
}

static void require_at_most(const World *world, const Bounds *bounds, const char *what,
                            double value, double most)
{
    require(value <= most, "%s at %g s: %s is %g, and over %g, in:\n%s",
            INTEGRATORS[world->integrator].name, world_time(world), what, value, most,
            bounds->scene);
}

/* The first-order methods are meant to drift. A large world's overlaps are dear to look for. */
void step_within(World *world, Bounds *bounds)
{
    enum { BALLS_PER_STEP_SKIPPED = 50 };
    world_step(world);
    const bool rests = world->status == WORLD_RESTING;
    const Energy energy = world_energy(world);
    require_at_most(world, bounds, "failure", world_failed(world) || world->ledger.rough_steps > 0,
                    0);
    require_at_most(world, bounds, "the fall in the losses", bounds->lost - world->ledger.lost, 0);
    require_at_most(world, bounds, "stretch", worst_stretch(world), 0.02);
    require_at_most(world, bounds, "the way past a stop", furthest_past_a_stop(world),
                    0.5 * DEGREE);
    if (rests || world->steps % (1 + world->ball_count / BALLS_PER_STEP_SKIPPED) == 0)
        require_at_most(world, bounds, "overlap",
                        greater(worst_overlap(world), depth_in_fixtures(world)),
                        rests ? 0.02 : 0.1);
    bounds->lost = world->ledger.lost;
    bounds->turnover = greater(
        bounds->turnover, greater(energy.kinetic, fabs(bounds->start) + fabs(world->ledger.added)));
    bounds->lowest = lesser(bounds->lowest, energy.total - world->ledger.added);
    if (INTEGRATORS[world->integrator].order == 1)
        return;
    require_at_most(world, bounds, "the climb", energy.total - world->ledger.added - bounds->lowest,
                    0.01 * bounds->turnover);
    require_at_most(world, bounds, "drift", fabs(energy.drift), 0.02 * bounds->turnover);
}

World run_within_bounds(const char *scene, double seconds)
{
    World world = world_from(scene);
    Bounds bounds = bounds_of(&world, scene);
    while (world_time(&world) < seconds && world.status != WORLD_RESTING)
        step_within(&world, &bounds);
    return world;
}
