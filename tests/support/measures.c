#include "support/measures.h"

double link_error(const World *world)
{
    double worst = 0;
    for (const Link *link = world->links; link < world->links + world->link_count; link++) {
        const double stretch =
            vec_distance(position_of(world, link->ball), link_other_end(link, world->balls)) -
            link->length;
        if (link->kind != LINK_SPRING)
            worst = greater(worst, link->kind == LINK_ROD ? fabs(stretch) : stretch);
    }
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

bool is_borne(const World *world, const Ball *ball)
{
    const Vec2 at = ball->centre.position;
    const double reach = (1 + PILE_HOLD) * ball->radius;
    bool borne = at.y < reach;
    for (const Ball *below = world->balls; below < world->balls + world->ball_count; below++)
        borne |= below != ball &&
                 below->centre.position.y - at.y <
                     ball->surface.friction * fabs(below->centre.position.x - at.x) &&
                 vec_distance(at, below->centre.position) < reach + 1.01 * below->radius;
    for (int i = 0; i < world->stage->fixture_count; i++) {
        const Fixture plank = world_fixture(world, i);
        const Separation apart = fixture_separation(&plank, at, reach);
        borne |= apart.gap < 0 && apart.normal.y > 0;
    }
    return borne;
}
