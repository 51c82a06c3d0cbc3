/* Which places are taken, while balls are put into a world one by one. */
#ifndef SCENE_PLACE_ROOM_H
#define SCENE_PLACE_ROOM_H

#include "physics/world.h"

typedef struct {
    const Stage *stage;
    const Ball *balls;
    int *placed; /* indices of the balls that are in so far */
    int placed_count;
    Grid grid;          /* of the first of those; later ones are tested one by one */
    bool hinges_turned; /* so that hinged planks are not where the stage has them, and are left out
                         */
    int *found, *found_fixtures;
    int blocker; /* the fixture that was last in the way, or -1; the next place is likely under it
                    too */
    long long tests; /* made so far, so that a hopeless search can give up */
} Room;

typedef enum { OBSTACLE_NONE, OBSTACLE_WALL, OBSTACLE_FIXTURE, OBSTACLE_BALL } ObstacleKind;

typedef struct {
    ObstacleKind kind;
    int index;
    double depth; /* m; a ball that moves less than this still has it in its way */
} Obstacle;

/* An empty room for some of `balls`. False if out of memory; room_free is due either way. */
bool room_init(Room *room, const Stage *stage, const Ball *balls, int ball_count);
/* Likewise, with all the balls of a running world in it, but not its hinged planks. */
bool room_fill(Room *room, const World *world);
void room_free(Room *room);

void room_add(Room *room, int ball);

/* Keeps only the first `kept` balls that were added, and counts tests from zero again. */
void room_start_over(Room *room, int kept);

/* The number of balls added since room_index, each of which every search must test. */
int room_unindexed(const Room *room);

/* Makes searches among the balls added so far quick. They may still move by `leeway` radii. */
void room_index(Room *room, double leeway);

/* Something that the ball overlaps by more than `tolerance` radii; never the ball itself. A
 * ghost and another ball are not in each other's way. */
Obstacle room_obstacle(Room *room, const Ball *ball, double tolerance);
/* The same among the things that never move. */
Obstacle room_lasting_obstacle(Room *room, const Ball *ball, double tolerance);

#endif
