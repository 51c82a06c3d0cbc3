/* The same world in Chipmunk2D: balls of one size and surface, walls, planks that stand still or
 * are turned by a motor, rods and ropes. README.md lists its settings. */
#include <chipmunk/chipmunk.h>

#include "bench/engine.h"
#include "support/check.h"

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

static cpShape *new_wall(cpSpace *space, const Stage *stage, int side)
{
    const Fixture *walls = stage->fixtures + stage->fixture_count;
    const Vec2 outward = vec_scale(vec_left(walls[side].axis), -WALL_THICKNESS / 2);
    const cpVect from = vect(vec_add(walls[side].origin, outward));
    const cpVect to = vect(vec_add(walls[(side + 1) % WALL_COUNT].origin, outward));
    return need(cpSegmentShapeNew(cpSpaceGetStaticBody(space), from, to, WALL_THICKNESS / 2));
}

/* A motor's plank has a body of its own, whose origin is the pivot. */
static cpShape *new_plank(cpSpace *space, const Fixture *plank)
{
    cpBody *body = cpSpaceGetStaticBody(space);
    if (plank->kind != FIXTURE_PLANK) {
        require(plank->kind == FIXTURE_HINGED && plank->pivot.mass == 0,
                "no such fixture is made in Chipmunk2D");
        body = cpSpaceAddBody(space, need(cpBodyNewKinematic()));
        cpBodySetPosition(body, vect(fixture_point(plank, plank->pivot.share)));
        cpBodySetAngularVelocity(body, plank->pivot.spin);
    }
    return need(cpSegmentShapeNew(body, cpBodyWorldToLocal(body, vect(plank->origin)),
                                  cpBodyWorldToLocal(body, vect(fixture_end(plank))), 0));
}

static cpShape *add_fixture(cpSpace *space, const World *world, int index)
{
    const Stage *stage = world->stage;
    cpShape *shape = index < stage->fixture_count
                         ? new_plank(space, &stage->fixtures[index])
                         : new_wall(space, stage, index - stage->fixture_count);
    return add_shape(space, shape, &world->balls[0].surface);
}

static cpShape *add_ball(cpSpace *space, const Ball *ball)
{
    cpBody *body = cpSpaceAddBody(
        space, need(cpBodyNew(ball->mass, ball->inertia > 0 ? ball_moment(ball) : INFINITY)));
    cpBodySetPosition(body, vect(ball->centre.position));
    cpBodySetVelocity(body, vect(ball->centre.velocity));
    return add_shape(space, need(cpCircleShapeNew(body, ball->radius, cpvzero)), &ball->surface);
}

static cpConstraint *add_link(cpSpace *space, cpShape *const *shapes, const Link *link)
{
    require(link->kind == LINK_ROD || link->kind == LINK_ROPE,
            "no such link is made in Chipmunk2D");
    const bool is_pinned = link->other == NO_BALL;
    cpBody *ball = cpShapeGetBody(shapes[link->ball]);
    cpBody *other = is_pinned ? cpSpaceGetStaticBody(space) : cpShapeGetBody(shapes[link->other]);
    const cpVect end = is_pinned ? vect(link->anchor) : cpvzero;
    return cpSpaceAddConstraint(
        space,
        need(link->kind == LINK_ROD ? cpPinJointNew(ball, other, cpvzero, end)
                                    : cpSlideJointNew(ball, other, cpvzero, end, 0, link->length)));
}

/* Moves the world's balls and planks to where their shapes are: the balls', then the fixtures'. */
static void read_back(cpShape *const *shapes, World *world)
{
    for (int i = 0; i < world->ball_count; i++) {
        const cpVect position = cpBodyGetPosition(cpShapeGetBody(shapes[i]));
        world->balls[i].centre.position = (Vec2){position.x, position.y};
    }
    for (int i = 0; i < world_plank_count(world); i++) {
        const Mount *mount = &world->stage->mounts[i];
        const cpBody *body = cpShapeGetBody(shapes[world->ball_count + mount->fixture]);
        world->planks[i].position.angle = mount->home.angle + cpBodyGetAngle(body);
    }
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

void announce_chipmunk(void)
{
    cpSpaceFree(need(cpSpaceNew()));
}

double run_chipmunk(World *world, int steps, Errors *errors)
{
    const Stage *stage = world->stage;
    const int count = world->ball_count;
    const int shape_count = count + stage->fixture_count + (stage->walls ? WALL_COUNT : 0);
    cpSpace *space = new_space(world);
    cpShape **shapes = need(array_new(shape_count, sizeof(cpShape *)));
    cpConstraint **links = need(array_new(world->link_count, sizeof(cpConstraint *)));
    for (int i = 0; i < shape_count; i++)
        shapes[i] =
            i < count ? add_ball(space, &world->balls[i]) : add_fixture(space, world, i - count);
    for (int i = 0; i < world->link_count; i++)
        links[i] = add_link(space, shapes, &world->links[i]);

    double start = processor_seconds();
    for (int step = 0; step < steps; step++) {
        cpSpaceStep(space, 1 / world->rate);
        if (errors) {
            const double stopped = processor_seconds();
            read_back(shapes, world);
            note_errors(errors, world);
            start += processor_seconds() - stopped;
        }
    }
    const double seconds = processor_seconds() - start;

    cpSpaceFree(space);
    for (int i = 0; i < world->link_count; i++)
        cpConstraintFree(links[i]);
    for (int i = 0; i < shape_count; i++) {
        if (i < count || fixture_moves(&stage->fixtures[i - count]))
            cpBodyFree(cpShapeGetBody(shapes[i]));
        cpShapeFree(shapes[i]);
    }
    free(links);
    free(shapes);
    return seconds;
}
