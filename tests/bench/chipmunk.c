/* The same world in Chipmunk2D. README.md lists its settings. */
#include <chipmunk/chipmunk.h>
#include <stdlib.h>

#include "base/array.h"
#include "bench/engine.h"

static const double CELL_RADII = 5;
static const double SLEEP_SECONDS = 0.5;
static const double IDLE_SPEED = 0.05; /* m/s; with its default, a pile never sleeps */
/* m; the default of 0.1 is meant for pixels, and would be most of a ball. */
static const double SLOP = 0.005;
static const double WALL_THICKNESS = 1; /* m; thick enough that nothing gets through */
enum { CELLS_PER_BALL = 10 };

static cpVect vect(Vec2 v)
{
    return cpv(v.x, v.y);
}

/* Chipmunk2D multiplies the coefficients of the two shapes in a contact. */
static cpShape *add_shape(cpSpace *space, cpShape *shape, const Surface *surface)
{
    cpShapeSetElasticity(shape, sqrt(surface->bounce));
    cpShapeSetFriction(shape, sqrt(surface->friction));
    return cpSpaceAddShape(space, shape);
}

static cpShape *add_wall(cpSpace *space, const World *world, int side)
{
    const Fixture *walls = world->stage->fixtures + world->stage->fixture_count;
    const Vec2 outward = vec_scale(vec_left(walls[side].axis), -WALL_THICKNESS / 2);
    const cpVect from = vect(vec_add(walls[side].origin, outward));
    const cpVect to = vect(vec_add(walls[(side + 1) % WALL_COUNT].origin, outward));
    cpShape *wall =
        need(cpSegmentShapeNew(cpSpaceGetStaticBody(space), from, to, WALL_THICKNESS / 2));
    return add_shape(space, wall, &world->balls[0].surface);
}

static cpShape *add_ball(cpSpace *space, const Ball *ball)
{
    cpBody *body = cpSpaceAddBody(
        space, need(cpBodyNew(ball->mass, ball->inertia > 0 ? ball_moment(ball) : INFINITY)));
    cpBodySetPosition(body, vect(ball->centre.position));
    cpBodySetVelocity(body, vect(ball->centre.velocity));
    return add_shape(space, need(cpCircleShapeNew(body, ball->radius, cpvzero)), &ball->surface);
}

static void read_back(const cpBody *body, Ball *ball)
{
    const cpVect position = cpBodyGetPosition(body);
    const cpVect velocity = cpBodyGetVelocity(body);
    ball->centre =
        (Particle){.position = {position.x, position.y}, .velocity = {velocity.x, velocity.y}};
    ball->spin = cpBodyGetAngularVelocity(body);
}

static cpConstraint *add_rod(cpSpace *space, cpShape *const *shapes, const Link *rod)
{
    const bool is_pinned = rod->other == NO_BALL;
    cpBody *other = is_pinned ? cpSpaceGetStaticBody(space) : cpShapeGetBody(shapes[rod->other]);
    return cpSpaceAddConstraint(
        space, need(cpPinJointNew(cpShapeGetBody(shapes[rod->ball]), other, cpvzero,
                                  is_pinned ? vect(rod->anchor) : cpvzero)));
}

static cpSpace *new_space(const World *world)
{
    cpSpace *space = need(cpSpaceNew());
    cpSpaceSetGravity(space, vect(world->stage->gravity));
    cpSpaceSetSleepTimeThreshold(space, SLEEP_SECONDS);
    cpSpaceSetIdleSpeedThreshold(space, IDLE_SPEED);
    cpSpaceSetCollisionSlop(space, SLOP);
    cpSpaceUseSpatialHash(space, CELL_RADII * world->balls[0].radius,
                          CELLS_PER_BALL * world->ball_count);
    return space;
}

double run_chipmunk(World *world, int steps)
{
    const int count = world->ball_count;
    const int shape_count = count + (world->stage->walls ? WALL_COUNT : 0);
    cpSpace *space = new_space(world);
    cpShape **shapes = need(array_new(shape_count, sizeof(cpShape *)));
    cpConstraint **rods = need(array_new(world->link_count, sizeof(cpConstraint *)));
    for (int i = 0; i < shape_count; i++)
        shapes[i] =
            i < count ? add_ball(space, &world->balls[i]) : add_wall(space, world, i - count);
    for (int i = 0; i < world->link_count; i++)
        rods[i] = add_rod(space, shapes, &world->links[i]);

    const double start = processor_seconds();
    for (int step = 0; step < steps; step++)
        cpSpaceStep(space, 1 / world->rate);
    const double seconds = processor_seconds() - start;

    for (int i = 0; i < count; i++)
        read_back(cpShapeGetBody(shapes[i]), &world->balls[i]);
    cpSpaceFree(space);
    for (int i = 0; i < world->link_count; i++)
        cpConstraintFree(rods[i]);
    for (int i = 0; i < shape_count; i++) {
        if (i < count)
            cpBodyFree(cpShapeGetBody(shapes[i]));
        cpShapeFree(shapes[i]);
    }
    free(rods);
    free(shapes);
    return seconds;
}
