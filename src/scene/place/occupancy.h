/* Which places are taken, while balls are put into a world one by one. */
#ifndef SCENE_PLACE_OCCUPANCY_H
#define SCENE_PLACE_OCCUPANCY_H

#include "physics/world.h"

typedef struct {
    const Stage *stage;
    const Ball *balls;
    int *placed; /* indices of the balls that are in so far */
    int placed_count;
    Grid grid;         /* of the first of those; later ones are tested one by one */
    bool planks_moved; /* from where the stage has them, so those that can move are left out */
    int *found, *found_fixtures;
    int blocker;     /* the fixture that was last in the way, and is tried first; or -1 */
    long long tests; /* made so far, so that a hopeless search can give up */
    long long toil;  /* what searches among fixtures have cost, in the time of one test of a ball */
} Occupancy;

typedef enum { OBSTACLE_NONE, OBSTACLE_WALL, OBSTACLE_FIXTURE, OBSTACLE_BALL } ObstacleKind;

typedef struct {
    ObstacleKind kind;
    int index;
    double depth; /* m; a ball that moves less than this still has it in its way */
} Obstacle;

/* With none of `balls` placed yet. False if out of memory; occupancy_free is due either way. */
bool occupancy_init(Occupancy *taken, const Stage *stage, const Ball *balls, int ball_count);
/* Likewise, with all the balls of a running world in it, but not the planks that move. */
bool occupancy_fill(Occupancy *taken, const World *world);
void occupancy_free(Occupancy *taken);

void occupancy_add(Occupancy *taken, int ball);

/* Keeps only the first `kept` balls that were added, and counts tests and toil from zero again. */
void occupancy_start_over(Occupancy *taken, int kept);

/* The number of balls added since occupancy_index, each of which every search must test. */
int occupancy_unindexed(const Occupancy *taken);

/* Makes searches among the balls added so far quick. They may still move by `leeway` radii. */
void occupancy_index(Occupancy *taken, double leeway);

/* Something that the ball overlaps by more than `tolerance` radii; never the ball itself. A
 * ghost and another ball are not in each other's way. */
Obstacle occupancy_obstacle(Occupancy *taken, const Ball *ball, double tolerance);
/* The same among the things that never move. */
Obstacle occupancy_lasting_obstacle(Occupancy *taken, const Ball *ball, double tolerance);

#endif
