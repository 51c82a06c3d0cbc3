/* A free ball that feels gravity alone. Both Verlets are exact for it, so its path is all that
 * there is to plan. Its flight's `end` is not kept: where a leg ends is read off the path. */
#ifndef PHYSICS_BALLISTIC_H
#define PHYSICS_BALLISTIC_H

#include "physics/body/duo.h"
#include "physics/motion/integrator.h"

/* The Verlets are exact on a parabola. Links, attraction, attractors and hinges rule
 * it out for the whole world, so a ballistic ball is never tied, and never meets a hinge. */
static inline bool ballistic_is_possible(IntegratorId integrator, const Forces *forces)
{
    return INTEGRATORS[integrator].is_verlet && !forces_vary(forces);
}

/* Where that is possible. */
static inline bool ballistic_suits(const Ball *ball)
{
    return ball->drag == 0 && ball->air == 0;
}

static inline bool flight_is_ballistic(const Flight *flight)
{
    return flight->regime == REGIME_FREE && flight->only_falls;
}

/* m/s, h seconds into the leg */
static inline Duo ballistic_velocity(const Flight *flight, double h)
{
    return duo_load(&flight->path.velocity) + duo_load(&flight->path.bend) * (2 * h);
}

/* m, likewise */
static inline Duo ballistic_position(const Flight *flight, double h)
{
    const Parabola *path = &flight->path;
    return duo_load(&path->start) + (duo_load(&path->velocity) + duo_load(&path->bend) * h) * h;
}

/* Leaves the ball where the leg ends after h seconds, as the Verlets would. */
static inline void ballistic_finish(const Flight *flight, double h, Particle *end)
{
    const Duo position = ballistic_position(flight, h);
    const Duo velocity = ballistic_velocity(flight, h);
    duo_store(&end->pull, duo_load(&flight->path.bend) * 2);
    duo_store(&end->position, position);
    duo_store(&end->velocity, velocity);
    end->memory = KNOWS_PULL;
}

/* Starts the next leg, at `time`, from where the ball then is. */
static inline void ballistic_cut(Flight *flight, double time)
{
    const double h = time - flight->since;
    const Duo position = ballistic_position(flight, h);
    const Duo velocity = ballistic_velocity(flight, h);
    duo_store(&flight->path.start, position);
    duo_store(&flight->path.velocity, velocity);
    flight->angle += flight->spin * h;
    flight->since = time;
    flight->legs++;
}

#endif
