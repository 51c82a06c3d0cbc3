/* The part of a world that a run never changes, and that copies of the world therefore share. */
#ifndef PHYSICS_STAGE_H
#define PHYSICS_STAGE_H

#include "physics/collision/fixture.h"
#include "physics/collision/grid.h"
#include "physics/motion/forces.h"

typedef struct {
    Vec2 size;         /* m; the room runs from the origin to here */
    Vec2 gravity;      /* m/s² */
    double attraction; /* m³/(kg s²) */
    bool walls;
    double ball_radius; /* m; a typical one, to tune the search for fixtures */
    const Fixture *fixtures;
    int fixture_count;
    const Link *links;
    int link_count;
} StageDef;

enum { WALL_COUNT = 4 };

typedef struct {
    Vec2 size, gravity;
    double attraction;
    bool walls;
    Fixture *fixtures; /* those of the definition, in order; then the four walls */
    int fixture_count; /* without the walls */
    Attractor *attractors;
    int attractor_count;
    Link *links; /* as defined; a world ties its own copies to its balls */
    int link_count;
    Grid index;    /* of the fixtures, without the walls */
    Box bounds;    /* likewise */
    double extent; /* m; the largest coordinate of any fixture, which sets their rounding error */
    int users;
} Stage;

/* NULL if out of memory. The caller is the first user. */
Stage *stage_new(const StageDef *def);
Stage *stage_share(Stage *stage);
void stage_release(Stage *stage);

/* Whether the box is plainly clear of every fixture and wall. */
static inline bool stage_is_clear(const Stage *stage, const Box *box)
{
    const double to_walls =
        lesser(lesser(box->low.x, box->low.y),
               lesser(stage->size.x - box->high.x, stage->size.y - box->high.y));
    return (!stage->walls || to_walls > 0) &&
           (stage->fixture_count == 0 || !box_overlaps(&stage->bounds, box));
}

/* The number of places that stage_search needs in `found`. */
static inline int stage_search_room(const Stage *stage)
{
    return stage->fixture_count + WALL_COUNT + 1;
}

/* Lists the fixtures and walls that may reach into `box`, and returns their number. */
static inline int stage_search(const Stage *stage, const Box *box, int *found)
{
    int count = box_overlaps(&stage->bounds, box) ? grid_search(&stage->index, box, found) : 0;
    if (!stage->walls)
        return count;
    if (box->low.y <= 0)
        found[count++] = stage->fixture_count;
    if (box->high.x >= stage->size.x)
        found[count++] = stage->fixture_count + 1;
    if (box->high.y >= stage->size.y)
        found[count++] = stage->fixture_count + 2;
    if (box->low.x <= 0)
        found[count++] = stage->fixture_count + 3;
    return count;
}

#endif
