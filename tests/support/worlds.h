/* Worlds from scene text. */
#ifndef SUPPORT_WORLDS_H
#define SUPPORT_WORLDS_H

#include "physics/world.h"
#include "support/check.h"

#define G 9.81
#define H (1.0 / 120)

/* The text of a scene, or the name of a built-in one, whose text is that for seed 1 at 80x24 and
 * lasts until the next call. */
Slice scene_text(const char *scene);
World world_from(const char *scene);

void run_for(World *world, double seconds);

/* Adds an arc of a circle, made of planks, to the text of a scene. The angles are in radians. */
void add_arc(Text *scene, Vec2 centre, double radius, double from, double to, int planks);

/* How a run ends. */
enum { KEPT_BALLS = 12 };
typedef struct {
    Vec2 position[KEPT_BALLS], velocity[KEPT_BALLS];
    double spin[KEPT_BALLS];
    Energy energy;
    Ledger ledger;
    WorldStatus status;
} Ending;

Ending ending_of(const char *scene, IntegratorId integrator, double seconds);

/* Whether every ball is in the same place and has the same motion, bit for bit. */
bool same_state(const World *a, const World *b);

/* Between two balls, in radii of the smaller. */
double worst_overlap(const World *world);

#endif
