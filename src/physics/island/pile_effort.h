/* How long a pile is solved for: longer the deeper it is, and the fewer balls its world has. */
#ifndef PHYSICS_PILE_EFFORT_H
#define PHYSICS_PILE_EFFORT_H

#include "physics/contact/pile_solver.h"
#include "physics/island/context.h"

/* The stretch of a pile along gravity. */
typedef struct {
    Vec2 down;
    double lowest, highest; /* m, downwards */
    double diameters;       /* m; of all its balls together */
} Depth;

static inline Depth depth_of_nothing(const StepContext *context)
{
    const Vec2 gravity = context->forces.gravity;
    const double strength = vec_length(gravity);
    return (Depth){strength > 0 ? vec_scale(gravity, 1 / strength) : (Vec2){0, -1}, -INFINITY,
                   INFINITY, 0};
}

static inline void depth_include(Depth *depth, Vec2 centre, double radius)
{
    depth->lowest = greater(depth->lowest, vec_dot(centre, depth->down));
    depth->highest = lesser(depth->highest, vec_dot(centre, depth->down));
    depth->diameters += 2 * radius;
}

/* For a depth that includes `count` balls. */
static inline PileEffort pile_effort_for(const StepContext *context, const Depth *depth, int count)
{
    const double layers = (depth->lowest - depth->highest) * count / depth->diameters;
    const int sweeps = (int)clamp(layers / LAYERS_PER_SWEEP, PILE_SWEEPS, MOST_PILE_SWEEPS);
    const int shared = int_min(SHARED_SWEEPS / context->forces.ball_count, MOST_SHARED_SWEEPS);
    const int rounds = int_max(PILE_ROUNDS, shared);
    return (PileEffort){rounds, int_max(sweeps / rounds, 1), 0};
}

/* Over its pairs, to ease them apart. */
static inline int pile_correction_sweeps(PileEffort effort, bool is_squashed)
{
    return is_squashed ? int_clamp(effort.rounds / PILE_ROUNDS, 1, CORRECTION_SWEEPS) : 1;
}

#endif
