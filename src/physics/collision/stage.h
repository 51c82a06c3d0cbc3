/* The part of a world that a run never changes, and that copies of the world therefore share. */
#ifndef PHYSICS_STAGE_H
#define PHYSICS_STAGE_H

#include "physics/collision/fixture.h"
#include "physics/collision/grid.h"
#include "physics/motion/forces.h"

enum { SOURCE_COLORS = 8 };

typedef struct {
    Ball ball;                   /* as each one starts */
    double every;                /* s */
    long long count;             /* of balls in all; 0 for no end */
    double spread;               /* rad; each velocity is turned by up to this, either way */
    uint64_t seed;               /* for that */
    Color colors[SOURCE_COLORS]; /* that the balls take in turn */
    int color_count;             /* 0 for all in the colour of `ball` */
} Source;

typedef struct {
    Box box;
    bool is_goal;
    Color color;
} Drain;

typedef struct {
    Vec2 size;         /* m; the room runs from the origin to here */
    Vec2 gravity;      /* m/s² */
    double attraction; /* m³/(kg s²) */
    bool walls;
    double ball_radius; /* m; a typical one, to tune the search for fixtures */
    const Fixture *fixtures;
    int fixture_count;
    const Link *links; /* by the indices of the scene's balls */
    int link_count;
    const Source *sources;
    int source_count;
    const Drain *drains;
    int drain_count;
} StageDef;

enum { WALL_COUNT = 4 };

typedef struct {
    Vec2 size, gravity;
    double attraction;
    bool walls, has_belts;
    int users;
    /* Those of the definition, in order; the four walls; then the ends of arcs. */
    Fixture *fixtures;
    int fixture_count; /* of the definition */
    int part_count;    /* of all those */
    Attractor *attractors;
    Mount *mounts; /* of the planks that move, in order */
    Link *links;   /* as defined; a world ties its own copies to its balls */
    Source *sources;
    Drain *drains;
    int attractor_count, mount_count, link_count, source_count, drain_count;

    Grid index; /* of short pieces of the fixtures, so that a long slanted one fills few cells */
    Grid drain_index;
    PackedBox room; /* inside the walls; without them, everywhere */
    PackedBox packed_bounds;
    Box bounds;    /* of the fixtures, without the walls */
    int *owners;   /* by piece: its fixture */
    double extent; /* m; the largest coordinate of any fixture, which sets their rounding error */
} Stage;

/* NULL if out of memory. The caller is the first user. */
Stage *stage_new(const StageDef *def);
Stage *stage_share(Stage *stage);
void stage_release(Stage *stage);

/* Whether the box is plainly clear of every fixture and wall. */
static inline bool stage_is_clear(const Stage *stage, PackedBox box)
{
    return packed_surrounds(stage->room, box) && !packed_overlaps(stage->packed_bounds, box);
}

/* The number of places that a search needs in `found`. They must have been zeroed once. */
static inline int stage_search_room(const Stage *stage)
{
    return stage->index.count + stage->drain_count + GRID_SPARE_ROOM + WALL_COUNT +
           stage->part_count;
}

/* These list fixtures in `found`, and return their number. */

/* The fixtures and walls that may reach into `box`, with the planks that move as they start. */
int stage_search(const Stage *stage, const Box *box, int *found);
/* The same for a step: with the ends of arcs, and without the planks that move. */
int stage_search_solids(const Stage *stage, const Box *box, int *found);

/* The plank of a mount, when it has the given position. */
Fixture stage_plank_at(const Stage *stage, const Mount *mount, Vec3 position);

#endif
