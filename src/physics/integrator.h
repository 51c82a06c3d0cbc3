/* Six ways to take one step of free flight. fallterm-physics(7) derives them. */
#ifndef PHYSICS_INTEGRATOR_H
#define PHYSICS_INTEGRATOR_H

#include "physics/field.h"

typedef enum {
    INTEGRATOR_EULER,
    INTEGRATOR_SYMPLECTIC,
    INTEGRATOR_TAYLOR,
    INTEGRATOR_VERLET,
    INTEGRATOR_VELOCITY_VERLET,
    INTEGRATOR_RK4,
    INTEGRATOR_COUNT,
} IntegratorId;

/* The outcome of a step. */
typedef struct {
    Particle end;
    double drag_work; /* J/kg */
} Leap;

typedef struct {
    const char *name;
    const char *summary;
    int order; /* the error after a fixed time shrinks as h to this power */
    /* Under a constant acceleration a, a step moves x by v h + bend_share * a h². */
    double bend_share;
    /* Takes a step of h seconds. Returns the bend of the parabola that leads to its end. */
    Vec2 (*step)(Field *field, const Particle *from, double h, Leap *leap);
} Integrator;

extern const Integrator INTEGRATORS[INTEGRATOR_COUNT];

#endif
