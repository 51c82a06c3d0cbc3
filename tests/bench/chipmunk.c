/* The same world in Chipmunk2D. README.md lists its settings. */
#include <chipmunk/chipmunk.h>
#include <stdlib.h>

#include "base/array.h"
#include "bench/engine.h"

static const double CELL_RADII = 5;
static const double SLEEP_SECONDS = 0.5;
/* Radii; as fallterm allows. The default of 0.1 is meant for pixels, and would be most of a ball.
 */
static const double SLOP_RADII = 0.01;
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
    cpBody *body = cpSpaceAddBody(space, need(cpBodyNew(ball->mass, ball_moment(ball))));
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

double run_chipmunk(World *world, int steps)
{
    const int count = world->ball_count;
    const double radius = world->balls[0].radius;
    cpSpace *space = need(cpSpaceNew());
    cpSpaceSetGravity(space, vect(world->stage->gravity));
    cpSpaceSetSleepTimeThreshold(space, SLEEP_SECONDS);
    cpSpaceSetCollisionSlop(space, SLOP_RADII * radius);
    cpSpaceUseSpatialHash(space, CELL_RADII * radius, CELLS_PER_BALL * count);
    cpShape **shapes = need(array_new(count + WALL_COUNT, sizeof(cpShape *)));
    for (int i = 0; i < count + WALL_COUNT; i++)
        shapes[i] =
            i < count ? add_ball(space, &world->balls[i]) : add_wall(space, world, i - count);

    const double start = processor_seconds();
    for (int step = 0; step < steps; step++)
        cpSpaceStep(space, 1 / world->rate);
    const double seconds = processor_seconds() - start;

    for (int i = 0; i < count; i++)
        read_back(cpShapeGetBody(shapes[i]), &world->balls[i]);
    cpSpaceFree(space);
    for (int i = 0; i < count + WALL_COUNT; i++) {
        if (i < count)
            cpBodyFree(cpShapeGetBody(shapes[i]));
        cpShapeFree(shapes[i]);
    }
    free(shapes);
    return seconds;
}
